"""The window keeps the rule of `tests/io/test_exports.py`, with real dungeons."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

import workbench
from tests.io.test_exports import folder, on_disk  # noqa: F401
from workbench.kind_table import KINDS


@pytest.fixture
def catalog():
    return KINDS


def test_the_window_neither_suggests_nor_writes_a_file_of_the_imported_map(user):
    with user.answering("Open"):
        user.open(Path("desert.tmx").absolute())
    before, suggested = on_disk(), []

    def look(dialog):
        suggested.append(Path(dialog.selectedFiles()[0]).name)
        QDialog.reject(dialog)

    def refusal(box):
        assert "choose another name" in box.text()
        assert [each.text() for each in box.buttons()] == ["Export As…", "Cancel"]
        box.escapeButton().click()

    with user.answering(look):
        user.press("Ctrl+Shift+E")
    assert suggested == ["desert-export.png"]
    for name in ("desert.png", "desert.tmx"):
        with user.answering(Path(name).absolute(), refusal):
            user.press("Ctrl+Shift+E")
    assert on_disk() == before


def test_export_again_asks_about_an_edited_floor_and_names_its_backup(user):
    workbench.save(workbench.new("dungeon", floors=2), "k.tmx")
    user.open_state("dungeon", workbench.new("dungeon", floors=2, seed=5))
    with user.answering(Path("k.tmx").absolute(), "Export"):
        user.press("Ctrl+Shift+E")
    floor = Path("k.floor2.tmx")
    floor.write_bytes(edited := floor.read_bytes().replace(b'name="Things"', b'name="Stuff"'))
    with user.answering("Cancel") as seen:
        user.press("Ctrl+E")
    assert floor.read_bytes() == edited
    assert [line for line in seen[0].split("\n") if "•" in line] == [f"• {floor.name}"]
    assert "A backup of each is kept" in seen[0]
    with user.answering("Overwrite"):
        user.press("Ctrl+E")
    backup = workbench.backups(floor)[0]
    assert backup.read_bytes() == edited != floor.read_bytes()
    assert str(backup) in user.window.statusBar().currentMessage()
