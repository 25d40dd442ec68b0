"""An artist's job in the window: own tiles, hills, a bridge, and a figure from a sheet."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QCheckBox, QLineEdit

from tests.ui.driver import RIGHT
from tests.ui.scene.gestures import choose, cutting, drag, shows
from tests.ui.scene.shots import shot
from workbench.art.layouts import LAYOUTS
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.core.model.sheets import Frame, Sheet
from workbench.io.images import png_of
from workbench.scene import edits
from workbench.scene.ground import LEVEL
from workbench.scene.materials import WATER
from workbench.scene.model import COMPASS, Scene, SceneSettings
from workbench.scene.projection import Projection

ACROSS, DOWN = np.meshgrid(np.arange(30) - 14.5, np.arange(15) - 7)
DIAMOND = abs(ACROSS) / 15 + abs(DOWN) / 7.5 <= 1


def ink(column, row, blue=200):
    return 10 + 20 * column, 10 + 20 * row, blue


def sheet_of(mask, columns, rows, blue=200):
    """Each frame has its own ink."""
    frames = [
        np.hstack([mask[..., None] * (*ink(column, row, blue), 255) for column in range(columns)])
        for row in range(rows)
    ]
    return np.vstack(frames).astype(np.uint8)


def test_a_street_up_a_hill_with_a_figure_that_walks_over_a_bridge_and_under_it(user, tmp_path):
    tiles, walker = tmp_path / "tiles.png", tmp_path / "walker.png"
    Image.fromarray(sheet_of(DIAMOND, 2, 1, blue=90)).save(tiles)
    Image.fromarray(sheet_of(np.ones((16, 8), bool), 4, 8)).save(walker)
    user.new("scene")

    def lay_grass(dialog):
        user.click(dialog.open_button)
        dialog.editor.way.setCurrentText("Random variants")
        for column in range(2):
            user.click(dialog.editor.sheet.viewport(), dialog.editor.sheet.position_of((column, 0)))
        dialog.accept()

    with user.answering(lay_grass, tiles, cutting(user, 30, 15)):
        user.run("scene.tileset")
    user.settle()
    assert [shows(user, ink(column, 0, 90)) for column in range(2)] == [True, True]

    user.editor.canvas.setFocus()
    user.press("U")
    for z in (0, 0.5, 1, 1.5):
        drag(user, (0.5, 0.5, z), (3.5, 3.5, z))
    drag(user, (0.5, 0.5, 2), (3.5, 3.5, 2), button=RIGHT)
    user.press("F")
    drag(user, (3.5, 3.5, 1.5), (9.5, 3.5))
    drag(user, (4.5, 3.5, 1.5), (7.5, 3.5, 1.5), button=RIGHT)
    user.press("M")
    drag(user, (1.5, 7.5), (1.5, 3.5, 1.5))
    heights = user.state.terrain.feet * LEVEL
    assert heights[3, 2:11].tolist() == [1.5, 1.5, 0, 0, 0, 0, 1.5, 1.5, 0]
    assert heights[3:8, 1].tolist() == [1.5, 1.125, 0.75, 0.375, 0]
    choose(user, "bridge")
    drag(user, (5, 3.5), (7, 3.5))

    def animate(dialog):
        user.click(dialog.cut_button)
        dialog.form.fields["animated"].findChild(QCheckBox).click()
        dialog.accept()

    with user.answering(walker, animate, cutting(user, 8, 16)):
        user.press("Ctrl+I")
    user.settle()
    drag(user, (1.5, 8.5))
    user.press("W")
    top = 1.5, 3.5, 1.5
    for point in (top, (8.5, 3.5, 1.5), top, (1.5, 8.5), (5.5, 8.5), (5.5, 0.5)):
        drag(user, point)
    user.press("Esc")
    assert user.problems == []

    (sprite,) = user.state.sprites
    for tiles_walked, z, way in ((2, 0.75, "NE"), (9, 1.5, "SE"), (15, 1.5, "NW"), (33, 0, "NE")):
        user.editor.playback.go_to(seconds := tiles_walked / 1.5)
        assert user.editor.view.stage.things[-1].box.z == pytest.approx(z)
        frame = int(seconds * 8) % 4, sprite.facings.index(COMPASS.index(way))
        assert shows(user, ink(*frame))
    Image.fromarray(sheet_of(np.ones((16, 8), bool), 4, 8, blue=33)).save(walker)
    user.wait_until(lambda: shows(user, ink(*frame, blue=33)))


@pytest.mark.parametrize("size", [(8, 443), (443, 8), (3, 4000)])
def test_ground_tiles_of_any_shape_can_be_chosen_and_shown(user, tmp_path, size):
    pixels = np.zeros((*size[::-1], 4), np.uint8)
    pixels[1:, size[0] // 2] = (*ink(0, 0), 255)
    Image.fromarray(pixels).save(tiles := tmp_path / "tiles.png")
    user.new("scene")

    def lay_grass(dialog):
        user.click(dialog.open_button)
        user.click(dialog.editor.sheet.viewport(), dialog.editor.sheet.position_of((0, 0)))
        assert not dialog.message.text()
        dialog.accept()

    with user.answering(lay_grass, tiles, cutting(user, *size)):
        user.run("scene.tileset")
    for _ in range(12):
        user.run("view.zoom_in")
    user.settle()
    assert user.state.tileset.frames == (Frame(user.state.art[0].id),)


def test_a_renamed_picture_is_reported_and_found_again_in_three_ways(user, tmp_path):
    Image.fromarray(sheet_of(np.ones((16, 8), bool), 1, 1)).save(first := tmp_path / "a.png")
    user.new("scene")
    with user.answering(first, "Import"):
        user.press("Ctrl+I")
    user.settle()
    drag(user, (1.5, 1.5))
    second = first.rename(tmp_path / "b.png")
    user.wait_until(lambda: [each.code for each in user.problems] == ["missing-picture"])

    def is_mended():
        user.settle()
        user.wait_until(lambda: shows(user, ink(0, 0)) and user.problems == [])
        return user.state.art[0].path == second.as_posix()

    with user.answering(second):
        user.run("file.relink")
    assert is_mended()
    user.run("edit.undo")
    user.settle()
    panel = user.window.page.problems
    user.click_row(panel.list, 0)
    user.click(panel.fix_button)
    assert is_mended()
    user.run("edit.undo")
    user.settle()
    with user.answering(second, "Apply"):
        user.run("scene.edit_sprite")
    assert is_mended()


def test_a_new_material_is_painted_with(user):
    user.new("scene")

    def add_lava(dialog):
        user.click(dialog.editor.add_button)
        user.type_into(dialog.editor.details.fields["name"].focusProxy(), "lava")
        dialog.accept()

    with user.answering(add_lava):
        user.run("scene.materials")
    user.editor.canvas.setFocus()
    user.press("B")
    drag(user, (2.5, 2.5))
    assert user.state.materials[user.state.terrain.materials[2, 2] - 1].name == "lava"


def tiled_lawn(rule, pixels):
    art = (Sheet(1, data=png_of(pixels), frame_size=(30, 15)),)
    return edits.set_tileset(Scene.empty(SceneSettings(6, 6)), TileRules((rule,)), art)


@pytest.mark.parametrize("layout", LAYOUTS[:2], ids=lambda layout: str(layout.title))
def test_the_tileset_dialog_opens_on_the_layout_of_the_assigned_block(user, layout):
    rule = TileRule("material:grass", layout.tiles_at(Frame(1), 4, 4), layout.edges)
    user.open_state("scene", tiled_lawn(rule, sheet_of(DIAMOND, 4, 4)))

    def look(dialog):
        assert dialog.editor.way.currentText() == str(layout.title)
        dialog.reject()

    with user.answering(look):
        user.run("scene.tileset")


def test_a_pond_gets_the_edges_that_face_its_banks_from_every_side(qapp):
    patch = next(each for each in LAYOUTS if each.size == (3, 3))
    rule = TileRule(
        "material:water", edges=patch.edges, tiles=tuple(patch.tiles_at(Frame(1, 0), 3, 3))
    )
    pond = [(x, y) for x in (1, 2, 3) for y in (1, 2, 3)]
    scene = edits.paint(tiled_lawn(rule, sheet_of(DIAMOND, 3, 3)), pond, WATER)
    for turn, (left, back) in enumerate([(1, 1), (2, 1), (2, 2), (1, 2)]):
        pixels, frame = shot(scene, 2, turn)
        for column, row in np.ndindex(3, 3):
            x, y = Projection().to_screen(left + column + 0.5, back + row + 0.5, 0)
            assert tuple(pixels[int(2 * y) - frame.y(), int(2 * x) - frame.x(), :3]) == ink(
                column, row
            )


@pytest.mark.parametrize("scale", [0.7, 1.3, 2.45])
def test_own_tiles_leave_no_seam_between_whole_scales(qapp, scale):
    lawn = tiled_lawn(
        TileRule("material:grass", tiles=(TileChoice(Frame(1, 0)),)), sheet_of(DIAMOND, 1, 1)
    )
    alpha = shot(lawn, scale)[0][..., 3]
    height, width = alpha.shape
    assert alpha[height // 3 : -height // 3, width // 3 : -width // 3].min() > 245


def test_each_of_several_pictures_becomes_a_sprite(user, tmp_path):
    for blue, name in enumerate(("a", "c")):
        Image.fromarray(sheet_of(DIAMOND, 1, 1, blue)).save(tmp_path / f"{name}.png")
    (tmp_path / "b.png").write_text("no picture")
    user.new("scene")

    def pick_all(dialog):
        dialog.setDirectory(str(tmp_path))
        dialog.findChild(QLineEdit, "fileNameEdit").setText('"a.png" "b.png" "c.png"')
        dialog.accept()

    with user.answering(pick_all):
        user.run("scene.import_sprite")
    assert "b.png" in user.editor.notice.text()
    assert [each.name for each in user.state.sprites] == ["a", "c"]
    assert len({each.sheet for each in user.state.sprites}) == 2
