"""Isometric maps of Tiled, opened as scenes."""

import random
import re
import warnings
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.scene import kits, scenes
from tests.tiled_maps import FLIPPED, GIDS, layer, rasterized, saved_by_tiled, tileset, write_tmx
from tests.ui.scene.gestures import choose, drag, spot
from tests.ui.scene.shots import share_that_differs, shot
from workbench.core.model.types import EntityType, TypedField
from workbench.grid.cells import Rect, cut_out, extent
from workbench.io.maps.tiled.reader import read_map
from workbench.io.maps.tiled.writer import write_map
from workbench.scene import add_kit, edits, make_storeys
from workbench.scene.example import toy_town
from workbench.scene.footing import walkable_tiles
from workbench.scene.materials import Material
from workbench.scene.model import Box, Scene, SceneSettings
from workbench.scene.shapes import built_in, of_sprite

pytestmark = pytest.mark.usefixtures("qapp")
TALL = tileset(size=(16, 20))
OBJECTS = """<objectgroup name="Things">
  <object id="3" gid="2" x="24" y="24" width="16" height="20" name="Oak" type="Tree">
    <properties><property name="age" type="int" value="70"/></properties></object>
  <object id="4" gid="5" x="16" y="16" width="16" height="20"/></objectgroup>"""
ZONES = """<objectgroup name="Zones"><object id="8" x="8" y="16" width="16" height="8"/>
  <object id="9" x="0" y="0"><polyline points="0,0 32,0 32,24"/></object></objectgroup>"""
CORNERS = "".join(
    '<wangtile tileid="{}" wangid="0,{},0,{},0,{},0,{}"/>'.format(
        n, *(1 + (n >> k & 1) for k in range(4))
    )
    for n in range(16)
)
WANG = tileset(
    '<wangsets><wangset name="Shore" type="corner"><wangcolor name="Grass" color="#00ff00"/>'
    f'<wangcolor name="Water" color="#0000ff"/>{CORNERS}</wangset></wangsets>'
)
MAPS = {
    "tall tiles": [TALL, layer()],
    "flipped": [tileset(size=(16, 16)), layer(FLIPPED)],
    "tile offset": [tileset('<tileoffset x="3" y="5"/>', (16, 20)), layer()],
    "layers": [TALL, layer(), layer(GIDS[::-1], 'opacity="0.5"'), layer(GIDS, 'visible="0"')],
    "objects": [TALL, layer(), OBJECTS],
    "picture": [TALL, layer(), '<imagelayer name="Sky"><image source="small.png"/></imagelayer>'],
}


def isometric(folder, *parts, cell=(16, 8)):
    return write_tmx(folder, *parts, cell=cell, orientation="isometric")


@pytest.mark.parametrize("name", MAPS)
def test_a_map_looks_as_it_does_in_tiled(tmp_path, name):
    path = isometric(tmp_path, *MAPS[name])
    assert_looks_as_in_tiled(workbench.load(path), path)


def trimmed(pixels):
    return pixels[extent(pixels[..., 3] > 0).slices]


def assert_looks_as_in_tiled(scene, path, left=-32, top=0):
    """`left` and `top` are where Tiled's picture begins on our screen."""
    theirs, (ours, frame) = rasterized(path), shot(scene, 1)
    area = Rect(left - frame.x(), top - frame.y(), *theirs.shape[1::-1])
    ours = np.dstack([cut_out(ours[..., band], area) for band in range(4)])
    assert share_that_differs(ours, theirs) == 0


def layers_of(path):
    tiled = read_map(path.read_bytes(), path.parent, [], staggered=True)
    layers = [(type(each), each.name, each.visible, each.opacity) for each in tiled.flat_layers]
    return (
        layers,
        [(each.name, [wang.tiles for wang in each.wang_sets]) for each in tiled.tilesets],
        [each.objects for each in tiled.object_layers],
    )


@pytest.mark.parametrize("name", [*MAPS, "shapes", "groups", "wang"])
@pytest.mark.filterwarnings("ignore:1 shape")
def test_a_map_that_is_exported_again_looks_the_same_and_has_the_same_layers(tmp_path, name):
    group = f'<group name="G" offsetx="3" opacity="0.5">{layer(GIDS[::-1])}{OBJECTS}</group>'
    others = {
        "shapes": [TALL, layer(), ZONES],
        "groups": [TALL, layer(), group],
        "wang": [WANG, layer()],
    }
    path = isometric(tmp_path, *(MAPS | others)[name])
    workbench.save(workbench.load(path), tmp_path / "kept.scene")
    assert workbench.save(workbench.load(tmp_path / "kept.scene"), tmp_path / "again.tmx") == []
    assert np.array_equal(rasterized(tmp_path / "again.tmx"), rasterized(path))
    assert layers_of(tmp_path / "again.tmx") == layers_of(path)


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
def test_a_staggered_map_opens_and_goes_back_staggered(tmp_path, axis, index):
    path = write_tmx(tmp_path, TALL, layer(), OBJECTS, cell=(16, 8), orientation="staggered")
    path.write_text(
        path.read_text().replace("<map ", f'<map staggeraxis="{axis}" staggerindex="{index}" ')
    )
    scene = workbench.load(path)
    assert_looks_as_in_tiled(scene, path, *(-int(each) for each in scene.source.corner))
    built = edits.add(scene, [built_in("crate", 2, 2), built_in("zone", 2, 2)])
    for name in ("again.tmx", "again.tmj"):
        workbench.save(built, tmp_path / name)
        assert_looks_as_in_tiled(
            built, tmp_path / name, *(-int(each) for each in scene.source.corner)
        )
        assert workbench.load(tmp_path / name).by_id.keys() == built.by_id.keys()


def test_objects_keep_their_fields_and_shapes_become_zones(tmp_path):
    path = isometric(tmp_path, TALL, layer(), OBJECTS, ZONES)
    with pytest.warns(UserWarning, match="1 shape became a rectangular zone"):
        scene, from_json = map(workbench.load, (path, saved_by_tiled(path, "map.tmj")))
    oak = scene.find(3)
    assert (oak.name, oak.type, oak.properties) == ("Oak", "Tree", {"age": 70})
    assert [each.box[:5] for each in scene.objects if each.shape == "zone"] == [
        (0, -0.125, 0, 4, 0.25),
        (3.875, 0, 0, 0.25, 3),
        (1, 2, 0, 2, 1),
    ]
    assert from_json.objects == scene.objects


def test_what_the_other_format_cannot_hold_is_warned_of(tmp_path):
    def animation(tile, *frames):
        steps = "".join(f'<frame tileid="{each}" duration="250"/>' for each in frames)
        return f'<tile id="{tile}"><animation>{steps}</animation></tile>'

    path = isometric(tmp_path, tileset(animation(0, 4, 5, 6) + animation(1, 9, 2)), layer())
    with pytest.warns(UserWarning, match="1 animated tile shows only its first frame"):
        scene = workbench.load(path)
    playing = scene.sprite(scene.tiles[0].sprites[0, 0])
    assert (playing.first, playing.frames, playing.frame_rate) == (4, 3, 4)
    assert not np.array_equal(shot(scene)[0], shot(scene, seconds=0.3)[0])
    loose = edits.add(scene, [of_sprite(playing, 0.5, 0), replace(built_in("tree"), hidden=True)])
    hidden, frames = workbench.save(loose, tmp_path / "b.tmx")
    assert (hidden, "other frames" in frames) == ("1 hidden object was left out", True)


def block_map(folder, *layers):
    """Tile 1 is a block, 2 is flat, and 3 and 4 are the top and the foot of a post."""
    path = isometric(folder, tileset(size=(64, 64)), *layers, cell=(64, 32))
    sheet, cell = Image.new("RGBA", (256, 64)), SceneSettings(1, 1, 64, 32, 32, shadows=False)
    for left, box in ((0, Box(0, 0, 0, 1, 1, 1)), (64, Box(0, 0, 0, 1, 1, 0))):
        alone = edits.paint(Scene.empty(cell), [(0, 0)], 0)
        pixels, frame = shot(edits.add(alone, [replace(built_in("block"), box=box)]), 1)
        sheet.paste(Image.fromarray(pixels), (left + 32 + frame.x(), 32 + frame.y()))
    sheet.paste("red", (152, 32, 168, 64))
    sheet.paste("blue", (216, 32, 232, 50))
    sheet.save(folder / "noise.png")
    return path


def give_footprint(user, *ids, action="scene.footprint"):
    user.editor.selection.select(ids)
    with user.answering("Apply"):
        user.run(action)
    user.settle()


def test_blocks_that_get_a_footprint_are_stacked_by_layer_and_look_the_same(user, tmp_path):
    tower = np.pad([[1]], ((0, 3), (0, 4)))
    user.open(block_map(tmp_path, layer(GIDS * 0 + 1), layer(np.roll(tower, 6)), layer(tower)))
    before = shot(user.state, 1)[0]
    choose(user, "0")
    give_footprint(user)
    assert [each.box for each in user.state.objects[-2:]] == [(2, 2, z, 1, 1, 1) for z in (1, 2)]
    assert [each for each in user.problems if each.code != "unreachable"] == []
    assert share_that_differs(trimmed(shot(user.state, 1)[0]), trimmed(before)) == 0


def test_a_post_of_two_tiles_is_joined_and_then_hides_what_is_behind_it(user, tmp_path):
    posts = np.zeros_like(GIDS)
    posts[[0, 1, 1, 2], [0, 1, 3, 4]] = 3, 4, 3, 4
    user.open(block_map(tmp_path, layer(GIDS * 0 + 2), layer(posts, name="Posts")))

    def post_pixels():
        behind = replace(built_in("block"), box=Box(0, 0, 0, 1, 1, 2))
        return (shot(edits.add(user.state, [behind]), 1)[0] == (255, 0, 0, 255)).all(axis=2).sum()

    assert post_pixels() < 1.1 * 16 * 32
    user.run("scene.loosen_tiles")
    drag(user, (0.5, 0.5))
    top, foot = (each.id for each in user.state.objects[:2])
    assert user.editor.selection.ids == (top,)
    before = shot(user.state, 1)[0]
    give_footprint(user, top, foot, action="scene.join_tiles")
    assert [each.box[:5] for each in user.state.objects] == [(1, 1, 0, 1, 1), (4, 2, 0, 1, 1)]
    assert share_that_differs(trimmed(shot(user.state, 1)[0]), trimmed(before)) == 0
    assert post_pixels() == 2 * 16 * 32


def test_our_own_export_comes_back_as_the_scene(tmp_path):
    town = scenes.with_sprite(toy_town(), at=(3, 4))
    town = edits.set_fields(town, [town.objects[-1].id], type="Sign", properties={"page": 3})
    town = replace(town, types=(EntityType("Sign", fields=(TypedField("page", "integer"),)),))
    workbench.save(town, tmp_path / "town.tmx")
    assert '<property name="page" type="int" value="3"' in (tmp_path / "town.tmx").read_text()
    back = workbench.load(tmp_path / "town.tmx")
    assert (back.ground, back.materials, back.sprites[0].name) == (
        town.ground,
        town.materials,
        "Sign",
    )

    def told(scene):
        layers = {each.id: each.name for each in scene.layers}
        return {
            each.id: replace(each, layer=layers[each.layer], sprite=None) for each in scene.objects
        }

    assert told(back) == told(town)


def test_stairs_in_a_kits_art_come_back_as_stairs(tmp_path):
    town = add_kit(Scene.empty(), kits.written(tmp_path / "art"))
    things = [
        replace(of_sprite(each, x, 2 * x % 9), facing=3, properties={"walkable": "no"})
        for x, each in enumerate(town.sprites)
        if len(each.facings) == 4
    ]
    workbench.save(town := edits.add(town, things), tmp_path / "town.tmx", scale=1)
    back = workbench.load(tmp_path / "town.tmx")
    for each in town.objects:
        ours, theirs = (
            (
                side.forms[side.rows[each.id]],
                side.platforms[side.rows[each.id]],
                side.find(each.id).properties,
            )
            for side in (town, back)
        )
        assert ours == theirs


def test_a_mutated_map_is_refused_cleanly_or_is_usable(tmp_path):
    workbench.save(edits.raise_ground(scenes.flat_town(), [(3, 2)], 1), tmp_path / "ours.tmx")
    paths = tmp_path / "ours.tmx", isometric(tmp_path, *MAPS["picture"], OBJECTS, ZONES)
    rng, opened = random.Random(0), 0
    for text in [each.read_text() for each in paths] * 60:
        value = rng.choice(list(re.finditer(r'(?<==")[^"]*', text)))
        odd = rng.choice(["", "0", "-1", "0.5", "nan", "1e30", "99999999999", "x"])
        (path := tmp_path / "odd.tmx").write_text(text[: value.start()] + odd + text[value.end() :])
        try:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                scene = workbench.load(path)
        except workbench.core.DocumentError as error:
            assert "odd.tmx" in str(error)  # noqa: PT017
        else:
            opened += 1
            workbench.check(scene)
            workbench.save(scene, tmp_path / "odd.scene")
            assert workbench.load(tmp_path / "odd.scene").objects == scene.objects
    assert 40 < opened < 120


def test_a_map_is_painted_with_tiles_terrain_and_heights_and_goes_back_as_layers(user, tmp_path):
    path = isometric(tmp_path, WANG, layer(GIDS * 0 + 1, name="Land"))
    user.open(path)
    names = [each.name for each in user.state.materials]
    user.editor.palette_panel.pick_material(names.index("Water") + 1)
    drag(user, (2.5, 1.5))
    choose(user, "17")
    drag(user, (4.5, 3.5))
    user.run("tool.raise")
    drag(user, (0.5, 3.5))
    scene = user.state
    assert (walkable_tiles(scene)[1].tolist(), scene.terrain.feet[3, 0]) == ([1, 1, 0, 1, 1], 32)
    workbench.save(scene, tmp_path / "painted.tmx")
    tiled = read_map((tmp_path / "painted.tmx").read_bytes(), tmp_path, [])
    assert [each.name for each in tiled.layers] == ["Land", "Objects"]
    # A tile's number has a bit for each corner that is water, clockwise from the top right.
    expected = [[0, 2, 6, 4, 0], [0, 3, 15, 12, 0], [0, 1, 9, 8, 0], [0, 0, 0, 0, 17]]
    assert (tiled.layers[0].gids - 1).tolist() == expected
    back = workbench.load(saved_by_tiled(tmp_path / "painted.tmx", "saved.tmx"))
    assert back.ground == scene.ground
    assert share_that_differs(shot(back, 1)[0], shot(scene, 1)[0]) == 0
    user.editor.palette_panel.pick_material(names.index("road") + 1)
    drag(user, (4.5, 0.5))
    assert user.state.tiles[0].sprites[0, 4] == 0


def test_stacked_blocks_become_ground_and_storeys_in_one_step(user, tmp_path):
    flat = kits.block_map(tmp_path, [{(1, 1): 1, (2, 1): 1, (3, 1): 2}, {(0, 0): 3, (0, 2): 3}])
    user.open_state("scene", flat)
    user.run("scene.storeys")
    user.settle()
    scene = user.state
    assert (scene.terrain.materials > 0).sum() == 20
    placed = [
        (*np.floor(each.box.middle).tolist(), scene.sprite(each.sprite).form)
        for each in scene.objects
    ]
    assert placed == [
        (2, 2, 0, "box"),
        (3, 2, 0, "box"),
        (4, 2, 0, "slope"),
        (2, 2, 1, "box"),
        (1, 3, 0, "box"),
    ]
    assert {each.code for each in user.problems} <= {"unreachable"}
    workbench.save(scene, tmp_path / "again.tmx")
    assert np.array_equal(rasterized(tmp_path / "again.tmx"), rasterized(tmp_path / "map.tmx"))
    assert layers_of(tmp_path / "again.tmx") == layers_of(tmp_path / "map.tmx")


def test_blocks_of_a_later_layer_that_extend_the_first_are_ground_too(tmp_path):
    wing = {(2, 0): 1, (3, 0): 1}
    built = make_storeys(kits.block_map(tmp_path, [wing], land=(2, 2)))
    assert (built.objects, built.terrain.materials.astype(bool).sum(axis=1).tolist()) == (
        (),
        [4, 2, 0, 0],
    )


def test_a_terrace_below_the_first_layer_is_joined_to_it_by_its_stairs(tmp_path):
    terrace = dict.fromkeys([(4, 1), (4, 2), (3, 2)], 1)
    built = make_storeys(kits.block_map(tmp_path, [{(2, 0): 2, **terrace}], land=(2, 2)))
    assert {(x, y) for y, x in np.argwhere(built.terrain.materials).tolist()} == set(terrace)
    assert [each.box[:3] for each in built.objects] == [
        (x, y, 0) for x, y in [(1, 1), (2, 1), (1, 2), (2, 2), (3, 1)]
    ]
    assert workbench.check(built) == []
    workbench.save(built, path := tmp_path / "again.tmx")
    assert np.array_equal(rasterized(path), rasterized(tmp_path / "map.tmx"))
    tiled = read_map(path.read_bytes(), tmp_path, [])
    land, storey = tiled.layers
    gids = storey.gids.copy()
    gids[2, 4] = 0
    path.write_bytes(
        write_map(replace(tiled, layers=[land, replace(storey, gids=gids)]), tmp_path).data
    )
    merged = workbench.merge(built, path)
    assert (merged.objects, merged.terrain.materials[2].nonzero()[0].tolist()) == (
        built.objects,
        [3],
    )


def test_a_zone_drawn_on_a_storey_lies_on_it_and_stays_there_through_tiled(tmp_path):
    kits.block_map(tmp_path, [{(1, 1): 1}])
    # Tiled counts both axes in tile heights. A block's top is seen one cell behind its own.
    side, path = kits.DEPTH, tmp_path / "map.tmx"
    zones = "".join(
        f'<object id="{n}" x="{x * side}" y="{y * side}" width="{side}" height="{side}"/>'
        for n, x, y in ((8, 0, 0), (9, 3, 1))
    )
    path.write_text(path.read_text().replace("</map>", f"<objectgroup>{zones}</objectgroup></map>"))
    built = make_storeys(workbench.load(path))
    middles = [np.floor(built.find(each).box.middle).tolist() for each in (8, 9)]
    assert middles == [[2, 2, 1], [4, 2, 0]]
    workbench.save(built, tmp_path / "again.tmx")
    again = read_map((tmp_path / "again.tmx").read_bytes(), tmp_path, [])
    assert [(each.x, each.y) for each in again.layers[2].objects] == [(0, 0), (3 * side, side)]
    text = (path := tmp_path / "again.tmx").read_text()
    path.write_text(text.replace('id="8" x="0"', f'id="8" x="{side}"'))
    moved = workbench.merge(built, path).find(8)
    assert moved.box == pytest.approx(built.find(8).box.moved(1, 0))


def test_an_image_layer_is_no_floor(tmp_path):
    opened = workbench.load(isometric(tmp_path, *MAPS["picture"]))
    (picture,) = opened.objects
    holed = edits.paint(opened, [(2, 2)], 0)
    over_the_hole = edits.revise(holed, [replace(picture, box=Box(2, 2, 0, 1, 1, 0))])
    assert np.array_equal(walkable_tiles(over_the_hole), walkable_tiles(holed))
    assert not walkable_tiles(holed)[2, 2]


@pytest.mark.parametrize("flag", ["locked", "hidden"])
def test_tiles_that_stay_behind_a_moved_area_keep_their_ground(tmp_path, flag):
    shore = workbench.load(isometric(tmp_path, WANG, layer(np.where(np.eye(4, 5), 16, 1))))
    shore = replace(shore, layers=tuple(replace(each, **{flag: True}) for each in shore.layers))
    assert walkable_tiles(shore)[0].tolist() == [0, 1, 1, 1, 1]
    assert edits.move_area(shore, Rect(0, 0, 2, 2), (3, 0)).ground == shore.ground
    assert edits.clear_area(shore, Rect(0, 0, 2, 2)).ground == shore.ground


def test_ground_is_moved_and_copied_with_its_heights_and_what_stands_on_it(user):
    hill = edits.raise_ground(edits.paint(Scene.empty(), [(2, 2)], 4), [(2, 2), (3, 2)], 1)
    user.open_state("scene", edits.add(hill, [built_in("tree", 2, 2, 1)]))
    user.press("S")
    drag(user, (2.5, 2.5, 1), (3.5, 2.5, 1))
    drag(user, (3.5, 2.5, 1), (3.5, 6.5))
    user.press("Ctrl+C")
    user.hover(user.editor.canvas.viewport(), spot(user, 9.5, 9.5))
    user.press("Ctrl+V", "Up")
    user.settle()
    scene = user.state
    assert np.argwhere(scene.terrain.feet.T).tolist() == [[2, 6], [3, 6], [8, 8], [9, 8]]
    assert np.argwhere(scene.terrain.materials.T == 4).tolist() == [[2, 6], [8, 8]]
    assert [(each.id, *each.box[:3]) for each in scene.objects] == [(1, 2, 6, 1), (2, 8, 8, 1)]
    user.press("Del")
    assert (len(user.state.objects), np.count_nonzero(user.state.terrain.feet)) == (1, 2)


def test_a_tile_never_takes_the_id_that_a_broken_reference_holds(tmp_path):
    door = OBJECTS.replace('name="age" type="int" value="70"', 'name="to" type="object" value="6"')
    scene = workbench.load(isometric(tmp_path, TALL, layer(), door))
    assert "broken-reference" in [each.code for each in workbench.check(scene)]


def test_zones_locks_layers_and_unused_materials_come_back_from_our_export(tmp_path):
    zone = replace(
        built_in("zone"), box=Box(1, 2, 3, 2, 1, 4), color="#123456", group="Traps", layer=2
    )
    town = edits.add(edits.add_layer(toy_town(), "Empty"), [zone])
    town = edits.revise_layer(edits.set_fields(town, [1], locked=True), 3, locked=True)
    town = replace(town, materials=(*town.materials, Material("lava", walkable=False)))
    workbench.save(town, tmp_path / "town.tmx")
    back = workbench.load(tmp_path / "town.tmx")
    assert (back.layers, back.materials, back.by_id) == (town.layers, town.materials, town.by_id)
