from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import pytmx
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

import workbench
from tests.scene import scenes
from tests.tiled_maps import pixels_in, rasterized
from tests.ui.scene.shots import share_that_differs, shot
from workbench.core.model.sheets import Sheet
from workbench.io import storage
from workbench.io.images import png_of
from workbench.iso import Projection, draw_list
from workbench.scene import edits
from workbench.scene.example import toy_town
from workbench.scene.ground import Ground
from workbench.scene.kind import KIND
from workbench.scene.materials import Material
from workbench.scene.model import SPRITE, Box, Scene, SceneSettings
from workbench.scene.shapes import SHAPES, built_in
from workbench.scene.sorting import cycles
from workbench_ui.scene.render.art import Look, art_for
from workbench_ui.scene.render.models import BUILDERS
from workbench_ui.widgets.images import blank_image, pixels_of

SAMPLE = Path(__file__).parents[2] / "samples" / "scene-v1.scene"
pytestmark = pytest.mark.usefixtures("qapp")


def bare(*things):
    return edits.add(Scene(SceneSettings(1, 1), Ground.flat(np.zeros((1, 1), np.uint8))), things)


def around(points, distance):
    """The points, and then each way beside them. Edges are smoothed, so all must see one thing."""
    return [points, *(points + step * axis for axis in np.eye(3) for step in (distance, -distance))]


def inks_at(scene, points, scale, turn=0):
    """Whether the scene's picture is mostly red (0), green (1) or blue (2) at each point."""
    pixels, frame = shot(scene, scale, turn)
    across, down = np.floor(scale * np.array(scene.layout.projection.to_screen(*points.T)))
    return pixels[down.astype(int) - frame.y(), across.astype(int) - frame.x(), :3].argmax(axis=1)


@pytest.mark.parametrize("shape", sorted(SHAPES.keys() - {SPRITE}))
def test_art_stays_inside_its_box(shape):
    assert shape in BUILDERS
    sizes = [SHAPES[shape].size, (0.05, 0.05, 0), (5, 0.3, 1), (0.3, 5, 0.2), (1, 1, 9), (6, 6, 6)]
    for projection in (Projection(), Projection(64, 32, 32), Projection(40, 30, 10)):
        for facing in range(4):
            for w, d, h in sizes:
                facets = art_for(
                    Look(shape, (w, d, h), "#808080", facing, projection, None, facing + 1)
                ).facets
                points = np.array([point.toTuple() for each in facets for point in each.outline])
                x, y = projection.to_ground(*points.T)
                rise = h * projection.height_step / projection.tile_height
                beyond = np.max([x - y - w, y - x - d, x - w, y - d, -x - rise, -y - rise])
                assert beyond < 1e-6, (projection, facing, (w, d, h))


@pytest.mark.parametrize("seed", range(3))
def test_real_pixels_of_cut_boxes_agree_with_a_ray_cast(seed):
    rng = np.random.default_rng(seed)
    boxes = np.vstack([scenes.woven(rng), scenes.CYCLE + np.eye(6)[0] * 14])
    inks = rng.integers(0, 3, len(boxes))
    colors = ["#ff0000", "#00ff00", "#0000ff"]
    scene = bare(
        *(
            replace(built_in("block"), box=Box(*box), color=colors[ink])
            for box, ink in zip(boxes.tolist(), inks, strict=True)
        )
    )
    points = scenes.sample_rays(boxes, rng, 1500)
    seen = np.array(
        [scenes.hits(boxes, each, Projection()).argmax(axis=1) for each in around(points, 0.05)]
    )
    clear = (seen == seen[0]).all(axis=0)
    painted = inks_at(scene, points[clear], 4)
    assert clear.sum() > 1000
    assert (painted == inks[seen[0, clear]]).all()


def test_a_sprite_is_mirrored_by_a_turn_and_cut_off_at_its_box_unless_it_overhangs():
    sign = replace(scenes.SIGN, overhangs=False)
    scene = scenes.with_sprite(bare(), sign)

    def blue_columns(scene, turn=0):
        pixels = shot(scene, 1, turn)[0]
        return np.flatnonzero((pixels == (30, 30, 230, 255)).all(axis=2).any(axis=0)).tolist()

    assert (blue_columns(scene), blue_columns(scene, 1)) == ([7, 8, 9, 10], [19, 20, 21, 22])
    assert blue_columns(edits.put_sprite(scene, replace(sign, size=(1, 1, 0.25)))) == []
    low = replace(sign, size=(1, 1, 0.25), overhangs=True)
    assert blue_columns(edits.put_sprite(scene, low)) == [7, 8, 9, 10]


def test_a_sprite_whose_picture_is_missing_is_drawn_as_a_block(tmp_path):
    scene = scenes.with_sprite(bare(), sheet=Sheet(1, path=str(tmp_path / "gone.png")))
    block = bare(replace(built_in("block"), color="#ffffff", box=scene.objects[0].box))
    assert np.array_equal(shot(scene)[0], shot(block)[0])
    (warning,) = workbench.save(scene, tmp_path / "a.png")
    assert "gone.png" in warning


def test_a_crown_hides_a_long_wall_behind_it_that_its_trunk_does_not_overlap():
    crown = np.full((40, 150, 4), (0, 200, 0, 255), np.uint8)
    tree = replace(scenes.SIGN, size=(1.5, 1, 2), anchor=(75, 40))
    # It is behind the trunk along y, but by its far corner it would come later.
    wall = replace(built_in("block"), box=Box(1.45, -0.9, 0, 3, 0.5, 2))
    scene = scenes.with_sprite(bare(wall), tree, Sheet(1, data=png_of(crown)))
    assert draw_list(scene.boxes).owners.tolist() == [1, 0]
    assert (shot(scene, 1)[0] == (0, 200, 0, 255)).all(axis=2).sum() == 40 * 150


@pytest.mark.parametrize("seed", range(8))
def test_real_pixels_of_hills_and_ramps_agree_with_a_ray_cast(seed):
    """Objects are red or blue, and the ground is green, so each pixel tells what was seen."""
    rng = np.random.default_rng(seed)
    scene = scenes.hilly(rng)
    inks = np.append(rng.choice([0, 2], len(scene.objects)), [1] * scene.ground.levels.size)
    colors = ["#ff0000", "#00ff00", "#0000ff"]
    scene = edits.revise(
        scene, [replace(each, color=colors[inks[row]]) for row, each in enumerate(scene.objects)]
    )
    scene = replace(scene, materials=(Material("green", colors[1], cliff_color=colors[1]),))
    turn, projection = seed % 4, scene.layout.projection
    boxes = scene.layout.camera(turn).view_boxes(scene.boxes)
    points = scenes.sample_rays(boxes + np.repeat([-0.1, 0.2], 3), rng, 1500)
    ground = scene.ground.view(7, 7, turn)

    def seen_at(points):
        depths = np.hstack(
            [scenes.hits(boxes, points, projection), scenes.ground_hits(ground, points, projection)]
        )
        return np.where(depths.max(axis=1) > -np.inf, inks[depths.argmax(axis=1)], -1)

    seen = np.array([seen_at(each) for each in around(points, 0.03)])
    clear = (seen == seen[0]).all(axis=0) & (seen[0] >= 0)
    painted = inks_at(scene, points[clear], 6, turn)
    assert min(np.bincount(painted)) > 50
    assert (painted != seen[0, clear]).sum() == 0


@pytest.mark.parametrize("seed", range(8))
def test_real_pixels_of_slopes_and_arches_agree_with_a_ray_cast(seed):
    rng, turn = np.random.default_rng(seed), seed % 4
    scene = scenes.formed(rng)
    assert [each for each in workbench.check(scene) if not each.is_note] == []
    inks, colors = rng.integers(0, 3, len(scene.objects)), ["#ff0000", "#00ff00", "#0000ff"]
    scene = edits.revise(
        scene, [replace(each, color=colors[inks[each.id - 1]]) for each in scene.objects]
    )
    boxes = scene.layout.camera(turn).view_boxes(scene.boxes)
    points = scenes.sample_rays(boxes + np.repeat([-0.1, 0.2], 3), rng, 1500)
    depths = np.array([scenes.true_hits(scene, turn, each) for each in around(points, 0.03)])
    seen = np.where(depths.max(axis=2) > -np.inf, depths.argmax(axis=2), -1)
    clear = (seen == seen[0]).all(axis=0) & (seen[0] >= 0)
    painted = inks_at(scene, points[clear], 6, turn)
    assert clear.sum() > 700
    assert (painted != inks[seen[0, clear]]).sum() == 0


def test_a_figure_on_a_ramp_casts_no_square():
    hill = edits.raise_ground(Scene.empty(SceneSettings(4, 1)), [(0, 0)], 1.5)
    hill = edits.lay_ramp(hill, (3, 0), (0, 0))
    scene = edits.add(hill, [edits.rested(hill, built_in("figure", 1.3, 0.3))])
    plain = replace(scene, layout=replace(scene.layout, shadows=False))
    assert np.array_equal(shot(scene)[0], shot(plain)[0])


def test_a_raised_thing_darkens_the_ground_straight_below_it():
    hill = edits.raise_ground(Scene.empty(SceneSettings(6, 6)), [(4, 4)], 1)
    for x, z in ((1, 0), (4, 1)):
        scene = edits.add(hill, [built_in("block", x, x, z + 2)])
        plain = replace(scene, layout=replace(scene.layout, shadows=False))
        (pixels, frame), (unshaded, _) = shot(scene), shot(plain)
        down, across = np.nonzero(pixels[..., 1].astype(int) + 20 < unshaded[..., 1])
        middle = (across.mean() + frame.x()) / 2, (down.mean() + frame.y()) / 2
        assert middle == pytest.approx(Projection().to_screen(x + 0.5, x + 0.5, z), abs=0.6)


def as_tiled_would_draw(path):
    """From pytmx's reading, by the rules of Tiled's manual."""

    def loader(name, colorkey, **_):
        return lambda rect=None, flags=None: QImage(name).copy(*rect) if rect else QImage(name)

    tiled = pytmx.TiledMap(str(path), image_loader=loader, invert_y=False)
    half_w, half_h = tiled.tilewidth // 2, tiled.tileheight // 2
    offsets = np.array(
        [(0, 0)] + [(each.offsetx, each.offsety) for each in tiled.objectgroups], int
    )
    size = (tiled.width + tiled.height) * np.array([half_w, half_h]) + np.ptp(offsets, axis=0)
    image = blank_image(*size.tolist())
    with QPainter(image) as painter:
        painter.translate(
            tiled.height * half_w - int(offsets[:, 0].min()), -int(offsets[:, 1].min())
        )
        for x, y, tile in tiled.get_layer_by_name("Ground").tiles():
            bottom = (x + y + 2) * half_h + int(tiled.tilesets[0].offset[1])
            painter.drawImage((x - y - 1) * half_w, bottom - tile.height(), tile)
        for each in tiled.get_layer_by_name("Objects"):
            foot = QPointF((each.x - each.y) * half_w / half_h / 2, (each.x + each.y) / 2)
            painter.drawImage((foot - QPointF(each.width / 2, each.height)).toPoint(), each.image)
    return pixels_of(image)


@pytest.mark.parametrize("draw", [as_tiled_would_draw, rasterized])
@pytest.mark.parametrize(
    ("name", "turn"), [("town", 0), ("town", 3), ("sample", 0), ("sample", 1), ("empty", 0)]
)
def test_the_tiled_export_looks_like_our_picture(cli, tmp_path, draw, name, turn):
    scene = {"town": toy_town(), "sample": storage.load(KIND, SAMPLE), "empty": KIND.new()}[name]
    storage.save(KIND, scene, tmp_path / "a.scene")
    for target in ("a.tmx", "a.png"):
        status, _, errors = cli(
            "convert", tmp_path / "a.scene", tmp_path / target, "--option", f"turn={turn}"
        )
        assert (status, errors) == (0, "")
    assert share_that_differs(draw(tmp_path / "a.tmx"), pixels_in(tmp_path / "a.png")) < 1e-4


def test_the_tiled_export_carries_ids_names_properties_and_paths(cli, tmp_path):
    assert cli("convert", SAMPLE, tmp_path / "a.tmx")[0] == 0
    tiled = pytmx.TiledMap(str(tmp_path / "a.tmx"))
    house, barrel = tiled.get_object_by_id(2), tiled.get_object_by_id(6)
    assert (house.name, house.type, house.note) == ("Café <1> & 한글", "house", "two\nlines")
    assert (barrel.box_y, barrel.box_z) == (0.25, 0.75)
    assert [
        each.piece_of in (7, 8, 9) for each in tiled.objects if "piece_of" in each.properties
    ] == [True]
    (path,) = tiled.get_layer_by_name("Paths")
    assert (path.path_of, path.speed, tuple(path.points[1])) == (3, 2.5, (7 * 32, 3.5 * 32))


def test_tiles_that_tiled_would_misplace_are_refused(cli, tmp_path):
    status, _, errors = cli("new", "scene", "-o", tmp_path / "a.tmx", "--option", "scale=1")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "choose an even scale" in errors


@pytest.mark.parametrize("target", ["a.png", "a.tmx", "a.json"])
def test_an_order_that_cannot_be_exact_is_not_exported(cli, tmp_path, monkeypatch, target):
    monkeypatch.setattr(cycles, "MOST_CUTS", 0)
    status, _, errors = cli("convert", SAMPLE, tmp_path / target)
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "the number of cuts" in errors
