"""Files that are read through an import, with its questions, options and warnings."""

import gzip
import zipfile
from dataclasses import replace

import pytest

from workbench.core import Text
from workbench.kind_table import KINDS
from workbench.sokoban.formats.files import reinterpreted
from workbench_ui.widgets.form import ParameterForm

BOARD = b"#####\n#@$.#\n#####\n"


@pytest.fixture
def catalog():
    return KINDS


def test_an_imported_file_is_untitled_and_never_saved_over(user, tmp_path):
    packed = tmp_path / "pack.xsb.gz"
    packed.write_bytes(before := gzip.compress(BOARD))
    user.open(packed)
    user.document.edit(Text("Rename"), lambda state: replace(state, title="Mine"))
    with user.answering(tmp_path / "mine.sok"):
        user.press("Ctrl+S")
    assert (packed.read_bytes(), user.document.path) == (before, tmp_path / "mine.sok")


def test_an_archive_of_several_packs_asks_which(user, tmp_path):
    with zipfile.ZipFile(tmp_path / "packs.zip", "w") as archive:
        archive.writestr("one.xsb", BOARD)
        archive.writestr("two.xsb", BOARD + b"\n" + BOARD)

    def choose_two(dialog):
        (field,) = dialog.findChild(ParameterForm).fields.values()
        field.combo.setCurrentIndex(field.combo.findData("two.xsb"))
        field.combo.activated.emit(0)
        user.click(dialog.accept_button)

    with user.answering("Cancel"):
        user.open(tmp_path / "packs.zip")
    assert user.document is None
    with user.answering(choose_two):
        user.open(tmp_path / "packs.zip")
    assert len(user.state.levels) == 2


def test_a_guess_is_told_in_the_tab_and_a_reload_keeps_the_chosen_encoding(user, tmp_path):
    path = tmp_path / "pack.sok"
    path.write_bytes(BOARD + "Title: 推箱\n".encode("gbk"))
    user.open(path)
    assert user.editor.notice.isVisible()
    assert "guess" in user.editor.notice.text()
    user.click(user.editor.notice)
    assert not user.editor.notice.isVisible()
    user.document.edit(Text("Change encoding"), lambda state: reinterpreted(state, "gbk"))
    user.press("Ctrl+S")
    path.write_bytes(path.read_bytes() + b"\n" + BOARD)
    user.wait_until(lambda: len(user.state.levels) == 2)
    assert user.state.levels[0].title == "推箱"
