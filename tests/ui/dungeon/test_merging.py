"""Take Changes and the live link, in the window."""

import zipfile

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import workbench
from tests.dungeon.maps.editors import TiledFloor
from workbench import dungeon as dg
from workbench.core import Text
from workbench_ui.editor.merging import LiveLink
from workbench_ui.widgets.path_watch import PathWatch


def paint_here(user, cell, terrain):
    user.document.edit(Text("Paint"), lambda it: dg.paint(it, 0, [cell], terrain), wait=True)


def paint_there(path, *cells):
    floor = TiledFloor(path)
    for cell in cells:
        floor.paint(cell, "lava")
    floor.save(by_tiled=False)


def terrains(state, *columns):
    return [state.terrain_at(0, (x, 0)).name for x in columns]


def test_changes_and_conflicts_are_shown_on_the_map_and_taken_as_one_step(designer, tmp_path):
    user = designer
    workbench.save(user.state, path := tmp_path / "keep.tmx")
    paint_there(path, (2, 0), (6, 0), (10, 0), (14, 0))
    for x in (2, 6, 20):
        paint_here(user, (x, 0), "chasm")
    before = user.state

    def choose(dialog):
        def edge_of(x):
            place = dialog.picture.transform().map(QPointF(x + 0.5, 1)).toPoint()
            return dialog.picture.grab().toImage().pixelColor(place).name()

        user.wait_until(lambda: dialog.picture.view)
        assert dialog.list.item(0).text() == "1 cell at 2, 0: chasm here, lava there"
        assert [edge_of(x) for x in (6, 10)] == ["#ff3b5c", "#35d07f"]
        for row in (1, 3):
            user.click_row(dialog.list, row)
            QTest.keyClick(dialog.list, Qt.Key.Key_Space)
        user.click(dialog.accept_button)

    with user.answering(path, choose):
        user.run("take_changes")
    assert terrains(user.state, 2, 6, 10, 14, 20) == ["chasm", "lava", "lava", "rock", "chasm"]
    user.press("Ctrl+Z")
    assert user.state is before
    workbench.save(workbench.new("dungeon", seed=9), other := tmp_path / "other.tmx")
    with user.answering(other, "OK") as asked:
        user.run("take_changes")
    assert "exported from another document" in asked[-1]


def test_a_live_link_works_both_ways_and_asks_only_on_a_conflict(designer, tmp_path):
    user, path = designer, tmp_path / "keep.tmx"
    user.save_as(tmp_path / "keep.dungeon")
    with user.answering(path, "Export"):
        user.run("file.live_link")
    paint_here(user, (8, 0), "chasm")
    paint_there(path, (2, 0))
    user.wait_until(lambda: terrains(user.state, 2, 8) == ["lava", "chasm"])

    paint_there(path, (4, 0))  # A save here takes this first, even before it has been noticed.
    user.press("Ctrl+S")
    assert terrains(workbench.load(path), 2, 4, 8) == ["lava", "lava", "chasm"]

    tileset, added = tmp_path / "keep.tmx.tsx", '<property name="mood" value="dark" />'
    tileset.write_text(tileset.read_text().replace("<properties>", f"<properties>{added}", 1))
    user.wait_until(lambda: user.state.lineage.definitions)
    user.press("Ctrl+S")
    assert added in tileset.read_text()

    paint_here(user, (12, 0), "chasm")
    with user.answering("Take Changes"):
        paint_there(path, (12, 0), (14, 0))
        user.wait_until(lambda: terrains(user.state, 12, 14) == ["chasm", "lava"])
    user.press("Ctrl+Z", "Ctrl+S")
    assert (
        terrains(workbench.load(path), 12, 14) == terrains(user.state, 12, 14) == ["chasm", "rock"]
    )

    QTest.qWait(600)  # Else the link, woken by that export, may ask before the next save does.
    user.settle()
    paint_here(user, (16, 0), "chasm")
    paint_there(path, (16, 0))
    with user.answering("Cancel"):
        user.press("Ctrl+S")
    with user.answering():  # The link notices that save only now, and does not ask again.
        QTest.qWait(600)
        user.settle()
    assert terrains(workbench.load(path), 16) == ["lava"]
    user.run("file.live_link")
    assert not user.window.exporter.runs_on_save(user.document)


def test_a_conflict_that_was_taken_and_undone_at_once_is_not_asked_again(designer, tmp_path):
    user, path = designer, tmp_path / "keep.tmx"
    with user.answering(path, "Export"):
        user.run("file.live_link")
    paint_here(user, (12, 0), "chasm")

    def take_as_the_link_looks_again(dialog):
        user.click(dialog.accept_button)
        user.document.findChild(LiveLink).findChild(PathWatch).changed.emit()
        user.document.stepped.connect(user.document.undo, Qt.ConnectionType.SingleShotConnection)

    with user.answering(take_as_the_link_looks_again):
        paint_there(path, (12, 0), (14, 0))
        user.wait_until(lambda: user.document.can_redo)
        user.settle()
    assert terrains(user.state, 12, 14) == ["chasm", "rock"]


def test_export_for_a_game_writes_one_zip(designer, tmp_path):
    with designer.answering(tmp_path / "game", "Export"):
        designer.run("file.export_game")
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        assert {"game.js", "package.json", "maps/dungeon.tmj"} <= set(archive.namelist())


def test_a_map_to_edit_is_for_tiled_unless_it_is_named_otherwise(designer, tmp_path):
    with designer.answering(tmp_path / "edited", "Export"):
        designer.run("export_map")
    assert (tmp_path / "edited.tmx").exists()
