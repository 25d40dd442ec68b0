from dataclasses import replace

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import workbench
from tests.dungeon.maps import samples
from tests.dungeon.maps.samples import DOOR, GOAL, HERO, key_at, someones_map
from tests.ui.dungeon.helpers import color_at, reopened, walk
from workbench.art.rules import TileRules
from workbench.core.model.sheets import Sheet
from workbench.dungeon import route
from workbench_ui.dungeon.actions import tileset

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)


def write_sheet(path, *colors):
    Image.fromarray(np.array([colors], np.uint8).repeat(16, 0).repeat(16, 1)).save(path)
    return path


def click_tile(user, dialog, cell):
    sheet = dialog.editor.sheet
    user.click(sheet.viewport(), sheet.position_of(cell))


def test_tiles_are_assigned_by_clicking_and_reused_in_another_dungeon(designer, tmp_path):
    user, sheet = designer, write_sheet(tmp_path / "any.png", RED, GREEN, BLUE)
    user.window.settings.set("dungeon.torchlight", False)
    plain = user.state

    def assign(dialog):
        user.click(dialog.open_button)
        before = dialog.preview.image
        click_tile(user, dialog, (0, 0))
        assert dialog.preview.image != before
        user.click_row(dialog.subject_list, 1)
        QTest.keyClick(dialog.editor.way, Qt.Key.Key_Down)
        for cell in ((1, 0), (2, 0)):
            click_tile(user, dialog, cell)
        user.click(dialog.save_button)
        user.click(dialog.accept_button)

    with user.answering(assign, sheet, "OK", tmp_path / "mine"):
        user.run("dungeon.own_tiles")
    user.settle()
    assert tuple(color_at(user, (0, 0))) == RED
    floor = user.state.floors[0]
    cells = [room.middle for room in floor.rooms if not user.state.thing_at(0, room.middle)]
    assert {tuple(color_at(user, cell)) for cell in cells} == {GREEN, BLUE}
    write_sheet(sheet, BLUE, GREEN, BLUE)
    user.wait_until(lambda: tuple(color_at(user, (0, 0))) == BLUE)
    assigned = user.state.tileset.rules
    with user.answering("Export", tmp_path / "template.png"):
        user.run("dungeon.template")
    user.settle()
    assert user.state.tileset.rules == assigned
    assert tuple(color_at(user, (0, 0))) == BLUE
    tiled = user.state
    user.run("dungeon.built_in_tileset")
    assert replace(user.state, next_id=plain.next_id) == plain
    assert user.state.next_id > max(sheet.id for sheet in tiled.art)
    user.press("Ctrl+Z")
    assert reopened(user, tmp_path / "a.dungeon") == tiled

    def reuse(dialog):
        user.click(dialog.load_button)
        user.click(dialog.accept_button)

    user.new("dungeon")
    with user.answering(reuse, next(tmp_path.glob("mine.*"))):
        user.run("dungeon.own_tiles")
    assert (user.state.tileset, user.state.art) == (replace(tiled.tileset, preset=0), tiled.art[:1])


def test_a_sheet_that_the_tileset_dialog_drops_keeps_its_id_taken(designer, monkeypatch):
    for art in ((Sheet(5000, "Tiles", "tiles.png"),), ()):
        monkeypatch.setattr(tileset, "ask_own_tiles", lambda *_, art=art: (TileRules(), art))
        designer.run("dungeon.own_tiles")
        assert designer.state.art == art
    assert designer.state.next_id > 5000


def test_a_wang_set_gives_a_terrain_its_edges(designer, tmp_path):
    def assign(dialog):
        designer.click(dialog.open_button)
        menu = dialog.editor.wang_button.menu()
        menu.popup(dialog.pos())
        designer.click(menu, menu.actionGeometry(menu.actions()[1]).center())
        designer.click(dialog.accept_button)

    with designer.answering(assign, samples.write_tsx(tmp_path)):
        designer.run("dungeon.own_tiles")
    (rule,) = designer.state.tileset.rules
    assert (rule.subject, rule.edges, len(rule.tiles)) == ("terrain:rock", "corners", 15)
    assert designer.state.tileset.tilesets == ((tmp_path / "own.tsx").as_posix(),)


def opened(user, path):
    user.window.settings.set("reduced_motion", True)
    with user.answering("Open"):
        user.open(path)


def test_someones_map_is_played_and_what_blocks_it_is_chosen_again(user, tmp_path):
    opened(user, someones_map(tmp_path))
    assert not user.problems
    user.press("F5")
    walk(user, route(user.state))
    assert user.editor.playing.test.walk.place == (0, 7, 2)
    user.press("F5")

    def choose(dialog):
        before = dialog.preview.image
        user.click_row(dialog.list, 0)
        QTest.keyClick(dialog.list, Qt.Key.Key_Space)
        assert dialog.preview.image != before
        user.click(dialog.accept_button)

    with user.answering(choose):
        user.run("dungeon.blocking")
    user.settle()
    assert user.state.walkable(0).all()


def test_a_doubtful_guess_stays_in_doubt_when_it_is_only_let_stand(user):
    opened(user, samples.FAULTS / "walled.tmj")
    assert [each.code for each in workbench.check(user.state)] == ["not-checked"]


def test_the_map_and_its_pictures_reload_and_outlast_their_files(user, tmp_path):
    opened(user, path := someones_map(tmp_path))
    first = user.state
    someones_map(tmp_path, HERO, DOOR, key_at(6, 3), GOAL)
    user.wait_until(lambda: user.state is not first)
    assert user.problems
    user.press("Ctrl+Z")
    assert user.state is first
    Image.new("RGB", (64, 64), GREEN).save(tmp_path / "noise.png")
    user.wait_until(lambda: tuple(color_at(user, (6, 1))) == GREEN)
    assert reopened(user, tmp_path / "a.dungeon").of_type("key")[0].cell == (6, 3)
    path.unlink()
    user.wait_until(lambda: "as it was last read" in user.editor.notice.text())
    assert tuple(color_at(user, (6, 1))) == GREEN
