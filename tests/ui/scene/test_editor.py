import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from tests.scene import scenes
from tests.scene.scenes import flat_town
from tests.ui.driver import RIGHT, SHIFT
from tests.ui.scene.gestures import choose, drag, picture, spot
from workbench.io import storage
from workbench.io.images import png_of
from workbench.scene import edits, stage
from workbench.scene.kind import KIND
from workbench.scene.materials import ROAD, SAND
from workbench.scene.model import Route
from workbench.scene.shapes import built_in
from workbench_ui.editor.docks import PROBLEMS, PROPERTIES, SELECTION, TOOLS
from workbench_ui.scene.editor import PALETTE

HOUSE, TOWER, HEDGE, TREE, CRATE, BUS = range(1, 7)


def is_ticking(playback):
    return playback.frames.timer.isActive() or playback.turns.timer.isActive()


def faults(user):
    return [each for each in user.problems if not each.is_note]


def test_the_example_plays_and_alternates_only_while_it_is_shown(user):
    user.open_state("scene", flat_town())
    editor, playback = user.editor, user.editor.playback
    user.wait_until(lambda: editor.view.stage.things[-1].box.x > 0)
    assert (playback.turns.timer.isActive(), playback.turns.timer.interval()) == (True, 3000)
    user.press("Ctrl+F5")
    assert not playback.frames.timer.isActive()
    captions = set()
    for _ in range(2):
        playback.turns.timer.timeout.emit()
        captions.add(editor.caption.text().split(":")[0])
    assert {each.split("\n")[0] for each in captions} == {"Exact order", "x + y order"}
    assert "for comparison" in editor.caption.text()
    user.press("Ctrl+F5")
    user.new("scene")
    assert not is_ticking(playback)
    assert not editor.document.modified


def test_the_bus_breaks_through_the_hedge_only_in_x_plus_y_order(town):
    editor = town.editor
    assert not is_ticking(editor.playback)
    editor.playback.go_to(2)
    on_hedge = spot(town, 3.8, 5.2, 0.75)
    red, green, *_ = picture(town)[on_hedge.y(), on_hedge.x()].tolist()
    assert (green > red + 40, editor.faults) == (True, [])
    town.press("O")
    red, green, *_ = picture(town)[on_hedge.y(), on_hedge.x()].tolist()
    assert (green > red + 40, editor.faults) == (False, [(BUS - 1, HEDGE - 1)])
    assert editor.caption.isVisible()
    assert "1 pair is drawn wrongly" in editor.caption.text()
    town.press("O")
    plain = picture(town)
    town.press("N")
    assert (picture(town) != plain).any(axis=2).sum() > 6 * 150


def test_repainting_what_changed_gives_the_same_picture_as_repainting_all(town, monkeypatch):
    editor, sizes, real = town.editor, [], stage.draw_list
    picture(town)
    monkeypatch.setattr(
        stage, "draw_list", lambda boxes, *rest: sizes.append(len(boxes)) or real(boxes, *rest)
    )
    for frame in range(1, 40):
        editor.playback.go_to(frame * 0.13)
        picture(town)
    assert (len(sizes), max(sizes) < 6) == (39, True)
    drag(town, (6.5, 2.5, 0.75), (3.5, 1.5, 0.75))
    town.press("Esc", "3")
    town.draw((3, 3), (3, 4))
    town.press("V")
    patched = picture(town)
    town.press("]", "[")
    assert (np.abs(picture(town).astype(int) - patched).max(axis=2) > 8).sum() == 0


@pytest.mark.parametrize("turns", range(4))
def test_editing_works_from_every_side(town, turns):
    town.press(*"]" * turns, "4")
    town.draw((3, 6))
    assert town.state.terrain.materials[6, 3] == SAND
    town.press("V")
    drag(town, (1.5, 5.5, 0.75), (1.5, 6.5, 0.75))
    assert town.state.find(HEDGE).box == (1, 6, 0, 4, 1, 0.75)
    handle = next(each for each in town.editor.canvas.tool.handles() if each.axis == 0)
    edge = 3 + 2 * handle.outward
    drag(town, (edge, 6.5), (edge + handle.outward, 6.5))
    drag(town, (3 + handle.outward / 2, 6.5, 0.75), (3 + handle.outward / 2, 6.5, 1.25))
    assert town.state.find(HEDGE).box == (min(1, 1 + handle.outward), 6, 0, 5, 1, 1.25)
    town.press(*["Ctrl+Z"] * 4)
    assert town.state == flat_town()


@pytest.mark.parametrize("ids", [(TOWER,), (BUS,), (HOUSE, HEDGE, BUS)])
def test_a_turn_anticlockwise_takes_back_one_clockwise(town, ids):
    town.editor.selection.select(ids)
    town.press("Shift+T")
    assert town.state.find(ids[0]).facing == (flat_town().find(ids[0]).facing - 1) % 4
    town.press("T")
    assert town.state == flat_town()


def test_a_click_selects_what_is_visible_and_changes_nothing(town):
    drag(town, (0.5, 2.5, 1.3))
    assert town.editor.selection.ids == (TREE,)
    drag(town, (0.05, 2.95, 0.3))  # In the tree's box, but beside its trunk.
    assert town.editor.selection.ids == ()
    drag(town, (6, 0.5, 2))
    drag(town, (6.5, 2.5, 0.75), modifiers=SHIFT)
    assert town.editor.selection.ids == (
        TOWER,
        CRATE,
    )
    drag(town, (1.8, -1.8, 1), (9, 2))
    assert (town.editor.selection.ids, town.document.can_undo) == ((TOWER, CRATE), False)


def test_a_drag_stacks_and_escape_cancels_it(town):
    drag(town, (6.5, 2.5, 0.75), (2.5, 5.5, 0.75), release=False)
    assert town.state.find(CRATE).box[:3] == (2, 5, 0.75)
    town.press("Esc")
    assert town.state == flat_town()


def test_with_stacking_off_a_drag_keeps_its_height(town):
    town.click(town.panel(TOOLS).findChild(QCheckBox), QPoint(6, 10))
    drag(town, (6.5, 2.5, 0.75), (2.5, 5.5, 0.75))
    assert town.state.find(CRATE).box[:3] == (2, 5, 0)


def test_the_ghost_shows_where_a_click_will_place(town):
    choose(town, "barrel")
    before = picture(town)
    town.hover(town.editor.canvas.viewport(), spot(town, 6.4, 2.6, 0.75))
    tool = town.editor.canvas.tool
    assert tool.ghost(tool.pointer).box[:3] == (6, 2, 0.75)
    assert (picture(town) != before).any()
    drag(town, (6.4, 2.6, 0.75))
    assert town.state.objects[-1].box[:3] == (6, 2, 0.75)
    drag(town, (6.5, 2.5, 1.5), button=RIGHT)
    assert town.state.objects == flat_town().objects


def test_arranging_from_the_keyboard(town):
    town.editor.setFocus()
    town.press(",", ",", "Up", "PgUp", "T")
    crate = town.state.find(CRATE)
    assert (crate.box[:3], crate.facing) == ((6, 1, 0.25), 1)
    town.press("End", "Ctrl+D", "Ctrl+X", "Ctrl+V", "Ctrl+V")
    QGuiApplication.clipboard().clear()
    assert ([each.id for each in town.state.objects[6:]], faults(town)) == ([8, 9], [])
    town.press("Ctrl+A", "Del")
    assert (town.state.objects, town.editor.selection.ids) == ((), ())


def test_an_intersection_is_listed_shown_and_fixed(town):
    drag(town, (6.5, 2.5, 0.75))
    town.type_into(town.panel(SELECTION).box.spins["x"], 0.5)
    assert [str(each.text) for each in faults(town)] == ["Tree and Crate intersect"]
    town.click_row(town.panel(PROBLEMS).list, 0)
    assert town.editor.selection.ids == (
        TREE,
        CRATE,
    )
    town.click(town.panel(PROBLEMS).fix_button)
    assert (faults(town), town.state.find(CRATE).box.z) == ([], 2)


def test_size_and_projection_are_properties(town):
    town.set_parameter("width", 9)
    town.click(town.panel(PROPERTIES).presets[2])
    wanted = replace(flat_town().layout, width=9, tile_width=64, tile_height=32, height_step=32)
    assert (town.state.layout, town.state.objects) == (wanted, flat_town().objects)
    assert town.editor.canvas.visible_scene().contains(town.editor.canvas.content)


def test_a_file_that_is_no_picture_is_refused(town, tmp_path):
    (tmp_path / "a.png").write_text("words")
    with town.answering(tmp_path / "a.png", "OK") as seen:
        town.press("Ctrl+I")
    assert "a.png: this is not a readable picture" in seen[1]
    assert not town.document.can_undo


def test_building_a_street_with_a_moving_bus_and_an_imported_sprite(user, tmp_path):
    user.new("scene")
    user.press("2", "R")
    user.draw((0, 5), (11, 6))
    choose(user, "house")
    drag(user, (2, 3), (6, 3))
    choose(user, "bus")
    drag(user, (1, 6.5))
    user.press("W")
    drag(user, (11, 6.5))
    inspector = user.panel(SELECTION)
    user.type_into(inspector.field("name"), "Night bus")
    user.type_into(inspector.field("color"), "#5b7fe8")
    user.type_into(inspector.motion.fields["speed"].spin, 4)
    user.click(inspector.properties.add_button)
    user.settle()
    assert not inspector.horizontalScrollBar().isVisible()
    user.type_into(inspector.properties.rows[0][1], "N7")
    (tmp_path / "sign.png").write_bytes(png_of(scenes.signpost()))

    def give_it_a_footprint(dialog):
        dialog.form.more.setChecked(True)
        user.type_into(dialog.form.fields["anchor_y"].spin, 22)
        dialog.accept()

    with user.answering(tmp_path / "sign.png", give_it_a_footprint):
        user.press("Ctrl+I")
    user.settle()
    drag(user, (8.5, 7.5))
    user.press("Esc", "Ctrl+F5")
    user.wait_until(lambda: user.editor.view.stage.things[3].box.x > 0)
    user.save_as(tmp_path / "street.scene")

    saved = storage.load(KIND, tmp_path / "street.scene")
    *houses, bus, sign = saved.objects
    assert (saved, user.problems) == (user.state, [])
    assert (saved.terrain.materials == ROAD).sum() == 24
    assert [each.box[:2] for each in houses] == [(1, 2), (3, 2), (5, 2)]
    assert (bus.name, bus.color, bus.properties) == ("Night bus", "#5b7fe8", {"key1": "N7"})
    assert bus.path == Route(((10, 0, 0),), speed=4)
    assert (sign.box[:2], saved.sprite(sign.sprite).anchor) == ((8, 7), (8, 22))
    assert user.panel(PALETTE).list.currentIndex().data() == "sign"
    assert (picture(user) == (30, 30, 230, 255)).all(axis=2).any()


def test_a_path_point_is_moved_lifted_and_removed(town):
    drag(town, (1, 4.5, 1))
    town.press("W")
    drag(town, (6, 4.5), (6, 3.5))
    drag(town, (1, 3.5))
    drag(town, (1, 3.5), (1, 3.5, 1), modifiers=SHIFT)
    assert town.state.find(BUS).path.points == ((5, -1, 0), (0, -1, 1))
    drag(town, (6, 3.5), button=RIGHT)
    assert town.state.find(BUS).path.points == ((0, -1, 1),)
    town.press("Ctrl+F5")
    town.run("scene.remove_path")
    assert (town.state.find(BUS).path, is_ticking(town.editor.playback)) == (None, False)


def test_a_sprite_is_edited_and_removed_with_its_objects(town):
    town.open_state("scene", scenes.with_sprite(KIND.new()))
    choose(town, "sign")

    def widen(dialog):
        town.type_into(dialog.form.fields["width"].spin, 2)
        dialog.accept()

    with town.answering(widen):
        town.run("scene.edit_sprite")
    town.settle()
    assert town.state.objects[0].box.w == town.state.sprites[0].size[0] == 2
    town.run("scene.remove_sprite")
    assert (town.state.objects, town.state.sprites) == ((), ())
    assert town.editor.palette_panel.chosen.shape == "house"


def test_a_quick_stroke_erases_what_lies_between_its_samples(town):
    town.press("E")
    drag(town, (7.5, 1.2, 0), (5.2, 3.5, 0))
    assert set(flat_town().rows) - set(town.state.rows) == {CRATE}


def test_the_outline_of_a_slow_selection_runs_ahead_of_it(user, impatient, monkeypatch):
    let_go, move = threading.Event(), edits.move
    monkeypatch.setattr(edits, "move", lambda *args, **how: let_go.wait(60) and move(*args, **how))
    user.new("scene")
    crates = edits.add(user.state, [built_in("crate", x, 2) for x in (2, 3)])
    user.open_state("scene", crates)
    user.press("V", "Ctrl+A")
    canvas, camera = user.editor.canvas, user.editor.view.stage.camera
    held, there = (canvas.mapFromScene(QPointF(*camera.to_screen(2.5, y, 0.3))) for y in (2.5, 5.5))
    user.drag(canvas.viewport(), held, there, release=False)
    assert (user.state, user.editor.selection.floating.lead) == (crates, (0, 3))
    let_go.set()
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=there)
    assert [
        each.box.y - old.box.y for each, old in zip(user.state.objects, crates.objects, strict=True)
    ] == [3, 3]
    user.press("Ctrl+Z")
    assert user.state is crates
