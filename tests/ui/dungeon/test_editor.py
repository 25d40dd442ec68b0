import numpy as np
import pytmx
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from tests.dungeon.drawing import first, top
from tests.ui.driver import RIGHT
from tests.ui.dungeon.helpers import color_at, reopened, walk
from workbench.dungeon import CORRIDOR, ROCK, ROOM, generate, route
from workbench.grid.cells import Rect
from workbench_ui.dungeon.panels.seeds import SEEDS
from workbench_ui.editor.docks import ANALYSIS, PROBLEMS, PROPERTIES, SELECTION
from workbench_ui.editor.tools import POINTER
from workbench_ui.widgets.images import blank_image, png_bytes


def test_generate_paint_undo_save_and_reopen(designer, tmp_path):
    designer.set_parameter("seed", 2)
    designer.set_parameter("depth", 2)
    assert np.array_equal(top(designer.state).tiles, generate(2, 2).tiles)
    generated, spot = designer.state, top(designer.state).rooms[0].rect[:2]
    assert color_at(designer, (2, 0)).max() < 90
    designer.press("1")
    designer.draw((0, 0), (4, 0))
    designer.press("2")
    designer.draw((5, 0))
    designer.press("3")
    designer.draw(spot)
    painted = designer.state
    assert top(painted).tiles[0, :7].tolist() == [ROOM] * 5 + [CORRIDOR, ROCK]
    assert top(painted).tiles[spot[::-1]] == ROCK
    assert color_at(designer, (2, 0))[0] > 150
    designer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert designer.state is generated
    designer.press("Ctrl+Y", "Ctrl+Y", "Ctrl+Y")
    designer.set_parameter("depth", 9)
    assert top(designer.state).paint == top(painted).paint
    assert "caps the depth" in designer.panel(PROPERTIES).notice.text()
    state = designer.state
    assert reopened(designer, tmp_path / "a.dungeon") == state


def test_a_locked_treasure_room_is_pinned_rolled_round_played_and_exported(designer, tmp_path):
    designer.draw((55, 35))
    designer.press("Ctrl+L", "F2")
    designer.type_into(designer.editor.inspector.field("name"), "Treasury")
    treasury, before = top(designer.state).room_at((55, 35)), designer.state
    assert (treasury.name, treasury.pinned) == ("Treasury", True)
    gallery = designer.panel(SEEDS)
    designer.wait_until(lambda: gallery.count() and designer.window.is_settled())
    designer.click_row(gallery, 1)
    designer.settle()
    assert top(designer.state).parameters.seed == 3
    assert top(designer.state).room_at((55, 35)) == treasury
    assert top(designer.state).rooms[0] != top(before).rooms[0]
    assert list(designer.problems) == []

    rolled = designer.state
    designer.press("F5")
    designer.editor.canvas.fit()
    assert color_at(designer, (55, 35)).max() < 30
    way = route(rolled)
    walk(designer, way)
    assert "You reached the goal" in designer.editor.play_bar.news.text()
    assert "Key 1" in designer.editor.play_bar.tally.text()
    designer.press("Ctrl+Z")
    assert designer.editor.playing.test.walk.place == way[-2]
    designer.press("Esc")
    assert (designer.editor.playing.test, designer.state) == (None, rolled)

    with designer.answering(tmp_path / "a.tmx", "Export"):
        designer.press("Ctrl+Shift+E")
    assert pytmx.TiledMap(str(tmp_path / "a.tmx")).get_object_by_name("Treasury").id == treasury.id
    designer.press("Ctrl+R")
    designer.settle()
    assert top(designer.state).parameters.seed != 3
    designer.press("Ctrl+Z")
    assert reopened(designer, tmp_path / "a.dungeon") == rolled


def test_a_band_picks_the_rooms_inside_it(designer):
    designer.press("A")
    designer.draw((13, 2), (16, 5))
    made = designer.editor.toolkit.selection.ids
    designer.press("V", "Esc")
    assert designer.editor.toolkit.selection.ids == ()
    designer.draw((12, 1), (17, 6))
    assert designer.editor.toolkit.selection.ids == made != ()


def test_rooms_are_added_connected_moved_resized_and_deleted(designer):
    designer.press("A")
    designer.draw((13, 2), (16, 5))
    assert [problem.code for problem in designer.problems] == ["unreachable"]
    panel = designer.panel(PROBLEMS)
    designer.click_row(panel.list, 0)
    assert (14, 3) in designer.editor.canvas.highlighted
    designer.click(panel.fix_button)
    assert list(designer.problems) == []
    designer.editor.setFocus()
    designer.press("V")
    designer.draw((14, 3), (14, 5))
    canvas = designer.editor.canvas
    designer.drag(canvas.viewport(), *(canvas.mapFromScene(QPointF(15, y)) for y in (8, 10)))
    designer.press("Left")
    assert designer.editor.toolkit.room.rect == Rect(12, 4, 4, 6)
    assert list(designer.problems) == []
    designer.press("Del")
    assert np.array_equal(top(designer.state).tiles, generate(1).tiles)
    designer.draw((5, 15))
    designer.press("Shift+N")
    assert top(designer.state).room_at((5, 15)).pinned
    designer.press("Shift+C")
    designer.draw((1, 1), (12, 3))
    assert top(designer.state).corridors[-1].path == ((1, 1), (12, 1), (12, 3))
    designer.press("L", "1")
    designer.draw((20, 1), (22, 3), (24, 1))
    assert top(designer.state).tiles[1, 19:26].tolist() == [0, 1, 1, 1, 1, 1, 0]


def test_things_and_the_clipboard(designer):
    designer.press("M")
    designer.draw((5, 15))
    designer.press("K")
    designer.draw((6, 15))
    designer.draw((6, 15), button=RIGHT)
    assert designer.state.thing_at(0, (6, 15)) is None
    designer.press("S")
    designer.draw((4, 14), (6, 16))
    designer.press("Ctrl+C")
    designer.hover(designer.editor.canvas, designer.editor.canvas.position_of((13, 1)))
    designer.press("Ctrl+V", "Down")
    copy, original = designer.state.thing_at(0, (14, 3)), designer.state.thing_at(0, (5, 15))
    assert (copy.type, copy.id != original.id) == ("monster", True)
    designer.press("G", "2")
    designer.draw((13, 2))
    assert (top(designer.state).tiles[2:5, 13:16] == CORRIDOR).all()
    designer.press("E")
    designer.draw((14, 3))
    assert (designer.state.thing_at(0, (14, 3)), designer.state.is_passable(0, (14, 3))) == (
        None,
        True,
    )


def test_a_new_note_takes_the_keyboard(designer):
    designer.press("N")
    designer.draw((5, 15))
    designer.press("H", "I")
    designer.draw((6, 15))
    assert designer.state.thing_at(0, (5, 15)).text.lower() == "hi"
    designer.press("O", "Esc", "V")
    assert designer.state.thing_at(0, (6, 15)).text.lower() == "o"
    assert designer.editor.tools.current == POINTER


def test_an_edit_redraws_all_that_it_changes(designer):
    torch = first(designer.state, "torch").cell
    designer.press("B")
    designer.pixels(designer.editor.canvas)
    designer.draw((torch[0], torch[1] - 1), (40, 20))
    designer.press("F")
    designer.draw((5, 15))
    patched = designer.pixels(designer.editor.canvas)
    designer.press("X", "X")
    assert np.array_equal(patched, designer.pixels(designer.editor.canvas))


def test_a_type_is_defined_placed_and_given_properties(designer):
    def define(dialog):
        designer.click(dialog.editor.add_button)
        designer.click(dialog.details.fields.add_button)
        designer.type_into(dialog.details.form.fields["name"].focusProxy(), "trap")

    with designer.answering(define):
        designer.press("O")
    designer.draw((5, 15))
    designer.type_into(designer.panel(SELECTION).field("field"), "3")
    assert first(designer.state, "trap").properties == {"field": "3"}
    designer.editor.setFocus()
    designer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (designer.state.types, designer.editor.toolkit.placing) == ((), None)


def test_own_art_reloads_and_a_missing_file_leaves_the_map_intact(designer, tmp_path):
    art, built_in = tmp_path / "art.png", color_at(designer, (5, 17))
    designer.save_as(tmp_path / "a.dungeon")
    with designer.answering("Export", art):
        designer.run("dungeon.template")
    designer.settle()
    state = designer.state
    (tmp_path / "maps").mkdir()
    assert reopened(designer, tmp_path / "maps" / "a.dungeon") == state
    assert b'"path": "../art.png"' in (tmp_path / "maps" / "a.dungeon").read_bytes()
    designer.settle()
    painted = blank_image(8 * 24, 10 * 24)
    painted.fill(QColor("blue"))
    art.write_bytes(png_bytes(painted))
    designer.wait_until(lambda: designer.editor.tileset().side == 24)
    assert color_at(designer, (5, 17))[2] == 255
    art.unlink()
    designer.wait_until(designer.editor.art_store.notice.isVisible)
    assert np.abs(color_at(designer, (5, 17)) - built_in).max() < 20
    assert reopened(designer, tmp_path / "b.dungeon") == state


def test_timeline_overlays_and_analysis(designer):
    editor = designer.editor
    designer.press(",")
    assert editor.timeline.caption.text().startswith("Furnishing")
    designer.press(".", "F7", "F7")
    assert not top(editor.view.dungeon).rooms
    assert color_at(designer, (5, 17)).max() < 90
    editor.timeline.speed.setCurrentText("8×")
    designer.press("F7")
    designer.wait_until(lambda: not editor.timeline.running)
    assert editor.view.dungeon is designer.state
    plain = color_at(designer, (56, 35))
    designer.press("Shift+R", "Shift+S")
    designer.wait_until(lambda: editor.overlays.findings.heat)
    assert editor.overlays.findings.route[0][-1] == (59, 34)
    assert color_at(designer, (56, 35)).sum() < plain.sum() - 100
    analysis = designer.panel(ANALYSIS)
    designer.wait_until(lambda: analysis.plot)
    assert analysis.values[0].text() == "16"
    assert len(analysis.plot.item.listDataItems()[0].xData) == 16


def test_torches_flicker_until_they_are_switched_off(user):
    user.new("dungeon")
    still = user.pixels(user.editor.canvas)
    user.wait_until(lambda: (user.pixels(user.editor.canvas) != still).any())
    user.press("Shift+F")
    frame = user.editor.view.frame
    user.qtbot.wait(300)
    assert user.editor.view.frame == frame


def test_a_large_map_seen_from_afar_is_drawn_without_its_walls(designer, monkeypatch):
    monkeypatch.setattr("workbench_ui.dungeon.render.isometric._MOST_OBJECTS_FROM_AFAR", 10)
    canvas = designer.editor.canvas

    def shows_walls_at(zoom):
        canvas.zoom_by(zoom / canvas.zoom)
        red, _, blue = designer.pixels(canvas.viewport())[..., :3].astype(int).T
        return bool((blue - red > 35).any())

    designer.press("I")
    designer.settle()
    assert [shows_walls_at(zoom) for zoom in (0.5, 0.3, 0.5)] == [True, False, True]


def test_the_isometric_view_and_the_copy_as_a_scene(designer, tmp_path):
    dungeon, editor = designer.state, designer.editor
    designer.press("I")
    designer.settle()
    assert editor.canvas.cell_transform.isRotating()
    assert color_at(designer, (7, 16)).max() > 150
    designer.press("B")
    assert editor.canvas.cell_transform.isIdentity()
    designer.run("dungeon.copy_as_scene")
    designer.settle()
    scene = designer.state
    assert np.array_equal(scene.terrain.materials != 0, top(dungeon).tiles != ROCK)
    carried = {dict(each.properties).get("dungeon_id") for each in scene.objects} - {None}
    assert carried == {str(thing.id) for thing in top(dungeon).things}
    assert list(designer.problems) == []
    assert reopened(designer, tmp_path / "a.scene") == scene
