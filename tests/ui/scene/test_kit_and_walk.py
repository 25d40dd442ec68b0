"""From a folder of pictures to a street that is walked, in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from tests.scene import kits
from tests.ui.driver import LEFT, PLAIN
from tests.ui.scene.gestures import choose, drag, picture, shows, spot
from tests.ui.scene.shots import shot
from workbench import scene
from workbench.art.rules import TileChoice, TileRule
from workbench.core.model.sheets import Frame, Sheet
from workbench.io.images import png_of
from workbench.scene import edits
from workbench_ui.editor.sheets import is_one_tile
from workbench_ui.scene.editor import PALETTE
from workbench_ui.widgets.form import Form
from workbench_ui.widgets.images import image_from_pixels

RED = (250, 0, 40)


@pytest.fixture
def street(user, tmp_path):
    user.new("scene")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(kits.written(tmp_path / "town")))])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
    user.wait_until(lambda: user.state.sprites)
    user.settle()
    return user


def listed(user):
    model = user.panel(PALETTE).list.model()
    return [
        model.index(row).data(Qt.ItemDataRole.AccessibleTextRole) for row in range(model.rowCount())
    ]


def hold(user, key, seconds):
    """Hold a key for so long by the scene's own time."""
    stroll = user.editor.stroll
    stroll.clock.stop()
    QTest.keyPress(user.editor.canvas, key)
    for _ in range(round(seconds * 10)):
        stroll.tick(0.1)
    QTest.keyRelease(user.editor.canvas, key)
    stroll.tick(0.1)
    return stroll.figure.box


def test_an_open_scene_follows_the_kit_that_it_saved(street, tmp_path):
    with street.answering(path := tmp_path / "town.kit"):
        street.run("scene.save_kit")
    street.settle()
    other = scene.add_kit(scene.Scene.empty(), path)
    scene.save_kit(edits.put_sprite(other, replace(other.sprites[0], size=(1, 1, 3))), path)
    street.wait_until(lambda: street.state.sprites[0].size == (1, 1, 3))
    street.press("Ctrl+Z")
    assert street.state.sprites[0].size == other.sprites[0].size


def test_a_dropped_folder_builds_two_storeys_whose_stairs_are_climbed(street):
    choose(street, "house")
    drag(street, (3.5, 6.5), (4.5, 6.5))
    drag(street, (3.5, 6.5, 1))
    choose(street, "stairs_wide")
    drag(street, (5.5, 6.5))
    assert [each.box[:3] for each in street.state.objects] == [
        (3, 6, 0),
        (4, 6, 0),
        (3, 6, 1),
        (5, 6, 0),
    ]
    assert street.problems == []
    built = street.state
    street.press("F5")
    hold(street, Qt.Key.Key_Right, 0.4)
    hold(street, Qt.Key.Key_Down, 0.4)
    assert hold(street, Qt.Key.Key_Left, 2)[:3] == pytest.approx((4, 6.3, 1), abs=0.06)
    street.press("Ctrl+Z")
    assert street.editor.stroll.figure.box[:3] == pytest.approx((6.3, 6.3, 0))
    street.press("Esc")
    assert (street.state, street.editor.view.stage.scene) == (built, built)


def test_what_hides_the_figure_turns_translucent_and_a_cutaway_shows_what_is_behind(user):
    town = scene.raise_ground(scene.Scene.empty(), [(x, 5) for x in range(3, 9)], 3)
    player = replace(scene.built_in("figure", 1.3, 4.3), name="Player")
    user.open_state("scene", scene.add(town, [player]))
    user.press("F5")
    assert user.editor.view.renderer.faded == set()
    hold(user, Qt.Key.Key_Right, 1.6)
    assert ~(5 * 12 + 6) in user.editor.view.renderer.faded
    user.press("F5")
    user.run("tool.brush")
    user.press(*["C"] * 5)
    assert "height 0.5" in user.editor.caption.text()
    drag(user, (5.5, 3.5))
    assert np.argwhere(user.state.terrain.materials == 2).tolist() == [[3, 5]]
    user.press(*["Shift+C"] * 5)
    assert not user.editor.caption.isVisible()


def test_a_search_shows_its_first_match(street):
    palette = street.panel(PALETTE)
    palette.list.setFixedHeight(60)
    palette.list.scrollToBottom()
    assert palette.list.verticalScrollBar().value() > 0
    QTest.keyClicks(palette.search, "u")
    palette.list.doItemsLayout()
    bar = palette.list.verticalScrollBar()
    assert bar.value() == 0 < bar.maximum()


def test_the_palette_searches_hides_the_toys_and_sets_many_boxes_at_once(street):
    palette = street.panel(PALETTE)
    assert {"stairs_wide", "Bus"} < set(listed(street))
    street.run("scene.toys")
    assert "Bus" not in listed(street)
    QTest.keyClicks(palette.search, "CENTER")
    assert listed(street) == ["grass_center", "water_center"]
    palette.list.setFocus()
    palette.list.selectAll()

    def lower(dialog):
        street.type_into(dialog.findChild(Form).fields["height"].focusProxy(), 0.75)
        dialog.accept()

    with street.answering(lower):
        street.run("scene.edit_sprite")
    street.settle()
    changed = [(each.name, each.walkable) for each in street.state.sprites if each.size[2] == 0.75]
    assert changed == [("grass_center", True), ("water_center", False)]


def test_sprites_that_differ_can_be_given_the_value_that_the_first_has(street):
    before = street.state.sprites
    palette = street.panel(PALETTE)
    palette.list.setFocus()
    palette.list.selectAll()

    def level(dialog):
        fields = dialog.findChild(Form).fields
        assert (fields["height"].spin.text(), fields["form"].combo.currentIndex()) == ("", -1)
        QTest.keyClick(fields["width"].spin, Qt.Key.Key_Tab)
        QTest.keyClicks(fields["height"].spin, f"{before[0].size[2]:g}")
        dialog.accept()

    with street.answering(level):
        street.run("scene.edit_sprite")
    street.settle()
    assert street.state.sprites == tuple(
        replace(each, size=(*each.size[:2], before[0].size[2])) for each in before
    )


def test_a_paste_lands_at_the_pointer(street):
    choose(street, "house")
    drag(street, (2.5, 2.5))
    street.press("Ctrl+C")
    for place, box in (((8.5, 5.5), (8, 5, 0)), ((8.5, 5.5, 1), (8, 5, 1))):
        street.hover(street.editor.canvas.viewport(), spot(street, *place))
        street.press("Ctrl+V")
        street.settle()
        assert street.state.objects[-1].box[:3] == box
    assert shows(street, RED)


def test_hand_drawn_blocks_leave_no_slit_as_objects_or_as_ground(qapp, tmp_path):
    town = scene.add_kit(scene.Scene.empty(scene.SceneSettings(4, 4)), kits.written(tmp_path / "a"))
    cells = np.argwhere(np.ones((4, 4)))
    house = next(each for each in town.sprites if each.name == "house")
    wall = [scene.of_sprite(house, x, 3, z) for x in range(4) for z in range(3)]
    # In a larger tile than its own, the ground is stretched until its outline meets the box.
    hill = scene.raise_ground(scene.tune(town, tile_width=128, tile_height=64), cells, 3)
    for each in (scene.add(scene.paint(town, cells, 0), wall), hill):
        pixels, frame = shot(each, 1)
        x, z = np.meshgrid(np.linspace(0.1, 3.9, 300), np.linspace(0.1, 2.9, 200))
        across, down = (at.astype(int) for at in each.layout.projection.to_screen(x, 4 + 0 * x, z))
        assert pixels[down - frame.y(), across - frame.x(), 3].min() == 255


def test_a_material_has_its_own_tiles_for_top_cliff_and_ramp(qapp):
    hill = scene.raise_ground(scene.Scene.empty(scene.SceneSettings(3, 1)), [(0, 0)], 1)
    hill, colors = scene.lay_ramp(hill, (1, 0), (0, 0)), np.eye(3, dtype=np.uint8) * 255
    art = tuple(
        Sheet(at + 1, data=png_of(np.full((8, 8, 4), (*colors[at], 255), np.uint8)))
        for at in range(3)
    )
    rules = hill.tileset
    for sheet, subject in enumerate(hill.materials[0].subjects, 1):
        rules = rules.with_rule(TileRule(subject, (TileChoice(Frame(sheet)),)))
    pixels, frame = shot(edits.set_tileset(hill, rules, art), 4)
    for ink, point in enumerate([(0.5, 0.5, 1), (0.5, 1, 0.5), (1.5, 0.5, 0.5)]):
        across, down = (int(4 * each) for each in hill.layout.projection.to_screen(*point))
        assert pixels[down - frame.y(), across - frame.x(), :3].argmax() == ink


@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize("rise", [0.5, 1])
def test_a_picture_of_a_slope_lies_on_the_ramp(qapp, rise, turn):
    settings = scene.SceneSettings(2, 1, tile_width=96, tile_height=48, height_step=48)
    hill = scene.raise_ground(scene.Scene.empty(settings), [(0, 0)], rise)
    hill = scene.lay_ramp(hill, (1, 0), (0, 0))
    art = (Sheet(1, data=png_of(np.array(kits.solid([1, 0, 0, 1], "red", rim=0)))),)
    rules = hill.tileset.with_rule(TileRule("ramp:grass", (TileChoice(Frame(1)),)))
    (plain, _), (own, own_frame) = (
        shot(each, 1, turn) for each in (hill, edits.set_tileset(hill, rules, art))
    )
    assert (own[..., 3] > 127).sum() == pytest.approx((plain[..., 3] > 127).sum(), rel=0.02)
    for x, is_red in ((0.85, False), (1.15, True), (1.85, True)):
        place = (0.5, x) if turn else (x, 0.5)
        across, down = hill.layout.projection.to_screen(*place, rise * min(2 - x, 1))
        pixel = own[int(down) - own_frame.y(), int(across) - own_frame.x()]
        assert (pixel.tolist() == [255, 0, 0, 255]) == is_red


@pytest.mark.parametrize("turn", range(4))
def test_a_fence_is_drawn_in_its_thin_box(qapp, tmp_path, turn):
    kits.solid([1] * 4, "red", rim=0).save(tmp_path / "block.png")
    kits.fence(2).save(tmp_path / "fence.png")
    street = scene.add_kit(scene.Scene.empty(scene.SceneSettings(1, 1)), tmp_path)
    street = scene.add(street, [scene.of_sprite(street.sprites[1])])
    pixels, frame = shot(street, 1, turn)
    rows, columns = np.nonzero((pixels == (255, 0, 255, 255)).all(axis=2))
    x, y = [(0.125, 0.5), (0.5, 0.125), (0.875, 0.5), (0.5, 0.875)][turn]
    middle = columns.mean() + frame.x(), rows.mean() + frame.y()
    assert middle == pytest.approx(street.layout.projection.to_screen(x, y, 0.3), abs=6)


def test_one_block_is_not_taken_for_a_sheet_of_tiles():
    block = np.array(kits.stairs(0))
    pictures = block, np.hstack([block] * 2), np.vstack([block] * 2), np.full_like(block, 255)
    assert [is_one_tile(image_from_pixels(each)) for each in pictures] == [
        True,
        False,
        False,
        False,
    ]


def test_a_zone_on_a_hill_is_seen_and_picked_but_not_through_a_house(user):
    hill = edits.raise_ground(scene.Scene.empty(), np.argwhere(np.ones((6, 6))), 2)
    hill = edits.add(hill, [scene.built_in("block", 3, 3, 2)])
    user.open_state("scene", hill)
    bare = picture(user)
    zone = replace(scene.built_in("zone"), box=scene.Box(1, 1, 2, 4, 4, 0))
    user.open_state("scene", edits.add(hill, [zone]))
    at = spot(user, 1.5, 3.5, 2)
    assert picture(user)[at.y(), at.x()].tolist() != bare[at.y(), at.x()].tolist()
    drag(user, (1.5, 3.5, 2))
    assert user.editor.selection.ids == (2,)
    user.press("Esc")
    drag(user, (3.5, 3.5, 3))
    assert user.editor.selection.ids == (1,)
