import json
from dataclasses import replace
from xml.etree.ElementTree import SubElement, fromstring

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.dungeon.maps import samples
from tests.dungeon.maps.editors import TiledFloor
from tests.dungeon.maps.samples import assert_alike, editing, load, rich_dungeon
from tests.tiled_maps import layer, pixels_in, rasterized, read, saved_by_tiled
from workbench.art.rules import TileRules
from workbench.art.themes import Theme
from workbench.core import DocumentError
from workbench.dungeon import ROCK, ROOM, build_dungeon, build_floor, place, roll, set_theme
from workbench.dungeon.drawing.tiling import Slot

ARTS = {
    "built in": lambda dungeon, folder: dungeon,
    "a picture": samples.with_a_png,
    "a tileset of Tiled": samples.with_a_tsx,
}
FILES = ("keep.tmx", "keep.floor2.tmx", "keep.floor3.tmx")


def as_tiled_reads(path):
    return json.loads(saved_by_tiled(path, "read.json").read_text("utf-8"))


def properties(holder):
    return {each["name"]: (each["type"], each["value"]) for each in holder.get("properties", ())}


def set_tiles(root, name, gids):
    old = root.find(f"layer[@name='{name}']")
    old.remove(old.find("data"))
    old.append(fromstring(layer(gids))[0])


@pytest.mark.parametrize(
    ("art", "generator"), [*zip(ARTS, ("templates", "cave", "bsp"), strict=True)]
)
def test_an_export_that_tiled_saved_again_is_the_same_dungeon(tmp_path, art, generator):
    dungeon = ARTS[art](rich_dungeon(generator=generator), tmp_path)
    workbench.save(dungeon, path := tmp_path / FILES[0])
    for name in FILES:
        saved_by_tiled(tmp_path / name, name)
    back, warnings = load(path)
    assert warnings == []
    assert_alike(back, dungeon)
    assert (back.title, back.types, back.tileset) == (dungeon.title, dungeon.types, dungeon.tileset)
    assert workbench.merge(dungeon, path) is dungeon
    assert_alike(load(saved_by_tiled(path, "keep.tmj"))[0], dungeon)


@pytest.mark.parametrize("art", ARTS)
def test_tiled_draws_what_we_draw_and_an_engine_finds_the_walls(tmp_path, art):
    dungeon = ARTS[art](rich_dungeon(), tmp_path)
    workbench.save(dungeon, path := tmp_path / "keep.tmx", floor=2)
    workbench.save(dungeon, picture := tmp_path / "ours.png", floor=2, things=False)
    assert np.abs(rasterized(path, "Things") - pixels_in(picture)).max() <= 2
    workbench.save(dungeon, embedded := tmp_path / "keep.tmj", floor=2)
    content = as_tiled_reads(embedded)
    solid = [
        each["firstgid"] + tile["id"]
        for each in content["tilesets"]
        for tile in each.get("tiles", ())
        if tile.get("objectgroup", {}).get("objects")
    ]
    layers = read(path).tile_layers
    shown = [each.gids for each in layers if each.visible or art == "a tileset of Tiled"]
    walls, (collision,) = ~dungeon.walkable(1), (e for e in layers if e.name == "Collision")
    assert np.isin(shown, solid).any(axis=0).tolist() == walls.tolist()
    assert (
        np.isin(collision.gids, solid).tolist() == (collision.gids != 0).tolist() == walls.tolist()
    )
    brushes = {w["name"] for each in content["tilesets"] for w in each.get("wangsets", ())}
    assert {"keep", "lava"} <= brushes
    assert ("rock" in brushes) == (art != "built in")
    sources = [each.get("source") for each in as_tiled_reads(path)["tilesets"]]
    assert ("own.tsx" in sources) == (art == "a tileset of Tiled")


def test_things_have_classes_and_typed_properties_and_stairs_name_their_map(tmp_path):
    dungeon = rich_dungeon()
    workbench.save(dungeon, path := tmp_path / "keep.tmx")
    content = as_tiled_reads(path)
    objects = {each["id"]: each for each in content["layers"][-1]["objects"]}
    trap = properties(objects[dungeon.of_type("spike trap")[0].id])
    assert trap["damage"] == ("int", 7)
    assert trap["delay"] == ("float", 0.5)
    assert trap["armed"] == ("bool", True)
    assert trap["tint"] == ("color", "#ff102030")
    assert trap["switch"] == ("object", dungeon.start.id)
    down = next(each for each in dungeon.floors[0].of_type("stairs") if each.leads_to)
    link, end = properties(objects[down.id]), dungeon.destination(down)
    assert objects[down.id]["type"] == "stairs"
    assert link["leads_to_map"] == ("file", FILES[1])
    assert [link[f"leads_to_{name}"][1] for name in ("floor", "x", "y")] == [2, end.x, end.y]
    assert properties(content)["floor_3"] == ("file", FILES[2])


def test_changes_come_back_by_id_and_added_layers_stay(tmp_path):
    dungeon = rich_dungeon()
    workbench.save(dungeon, path := tmp_path / "keep.tmx")
    first, ground = dungeon.floors[0], read(path).tile_layers[0].gids.copy()
    moved, deleted = [each for each in first.things if not each.leads_to][:2]
    ground[0, :3] = Slot.ROOM + 1
    with editing(path) as root:
        set_tiles(root, "Ground", ground)
        things = root.find("objectgroup[@name='Things']")
        things.find(f"object[@id='{moved.id}']").attrib |= {"x": "16", "y": "16"}
        things.remove(things.find(f"object[@id='{deleted.id}']"))
        new = {"id": root.get("nextobjectid"), "gid": str(Slot.MONSTER + 1), "x": "32", "y": "16"}
        SubElement(things, "object", new)
        root.find(f".//object[@id='{first.rooms[1].id}']").set("name", "Vault")
        root.append(fromstring(layer(np.eye(28, 40, dtype=int) * (Slot.CHEST + 1), name="Moss")))
    saved_by_tiled(path, path.name)
    meanwhile = place(dungeon, 0, "note", first.rooms[2].middle)
    with pytest.warns(UserWarning, match="28 tiles of dungeon on Moss"):
        back = workbench.merge(meanwhile, path)
    floor = back.floors[0]
    assert floor.tiles[0, :4].tolist() == [ROOM, ROOM, ROOM, ROCK]
    assert back.parts[moved.id].cell == (1, 0)
    assert deleted.id not in back.parts
    assert back.thing_at(0, (2, 0)).type == "monster"
    assert back.thing_at(0, first.rooms[2].middle).type == "note"
    assert back.parts[first.rooms[1].id].name == "Vault"
    assert (floor.parameters, floor.base) == (first.parameters, first.base)
    assert back.floors[1:] == dungeon.floors[1:]
    assert {"Hall", "Vault"} <= {room.name for room in roll(back, 99).floors[0].rooms}

    workbench.save(back, kept := tmp_path / "keep.dungeon")
    workbench.save(workbench.load(kept), again := tmp_path / "again.tmx")
    assert read(again).tile_layers[-1].name == "Moss"
    workbench.save(back, picture := tmp_path / "ours.png", things=False)
    assert np.abs(rasterized(again, "Things") - pixels_in(picture)).max() <= 2
    assert_alike(load(again)[0], back)


def test_painting_with_the_users_own_tiles_changes_the_terrain(tmp_path):
    dungeon = samples.with_a_png(rich_dungeon(), tmp_path)
    workbench.save(dungeon, path := tmp_path / "keep.tmx", floor=1)
    tiled = read(path)
    ground = next(each for each in tiled.tile_layers if each.name == "Ground").gids.copy()
    ground[0, :2] = tiled.tilesets[1].first_gid + np.array([66, 100])
    with editing(path) as root:
        set_tiles(root, "Ground", ground)
    with pytest.warns(UserWarning, match="1 tile of own on Ground is no terrain, and is kept as"):
        back = workbench.merge(dungeon, path)
    assert [back.terrain_at(0, (x, 0)).name for x in (0, 1)] == ["lava", "rock"]


def test_a_missing_floor_and_a_damaged_legend_are_warned_of(tmp_path):
    workbench.save(rich_dungeon(), path := tmp_path / "keep.tmx")
    (tmp_path / FILES[2]).unlink()
    back, (warning,) = load(path)
    assert len(back.floors) == 2
    assert "A floor is missing" in warning
    path.write_text(path.read_text("utf-8").replace("fresh_id", "other"), "utf-8")
    assert "property workbench is damaged" in load(path)[1][0]


def test_only_an_export_is_taken_into_a_dungeon(tmp_path):
    dungeon = replace(rich_dungeon(), title="")
    with pytest.raises(DocumentError, match=r"map\.tmx.*not exported from a dungeon"):
        workbench.merge(dungeon, samples.someones_map(tmp_path))


def with_flat_corners(dungeon, folder):
    """A corner set whose walls are white and whose ground is black, a quarter at a time."""
    dungeon = samples.with_a_tsx(dungeon, folder)
    sheet = np.zeros((16, 32), np.uint8)
    for bit, (x, y) in enumerate(((1, 0), (1, 1), (0, 1), (0, 0))):
        sheet[y, x::2] = (np.arange(16) >> bit & 1) * 255
    Image.fromarray(sheet.repeat(6, 0).repeat(6, 1)).convert("RGB").save(folder / "own.png")
    return dungeon


def test_a_corner_set_lines_up_with_the_cells_and_can_be_dug_with_either_brush(tmp_path):
    plan = ("#########", "#..###..#", "#..###.##", "#..###..#", "#########")
    walls = np.array([[each == "#" for each in row] for row in plan])
    dungeon = with_flat_corners(build_dungeon([build_floor(~walls)]), tmp_path)
    workbench.save(dungeon, path := tmp_path / "keep.tmx")
    workbench.save(dungeon, picture := tmp_path / "ours.png")
    for drawn in (rasterized(path), pixels_in(picture)):
        assert (drawn[..., 0] == 255).tolist() == walls.repeat(12, 0).repeat(12, 1).tolist()

    def dug(*rows):
        floor = TiledFloor(path)
        with floor.tiles("Ground") as gids:
            gids[1 : 1 + len(rows), 3:6] = np.array(rows)[:, None]
        floor.save()
        return np.argwhere(workbench.merge(dungeon, path).walkable(0) & walls).tolist()

    own, cut = (next(e for e in read(path).tilesets if e.name == n) for n in ("own", "corners"))
    (plain,) = (number for number, colors in cut.wang_sets[0].tiles.items() if set(colors) == {2})
    assert len(cut.wang_sets[0].tiles) > 40
    assert dug(cut.first_gid + plain) == [[1, 3], [1, 4], [1, 5]]
    # The user's own brush, along the line between two rows.
    assert dug(own.first_gid + 0b1001, own.first_gid + 0b0110) == [
        [y, x] for y in (1, 2) for x in (3, 4, 5)
    ]


def test_a_themes_corner_set_lies_on_a_shifted_layer_where_the_brush_digs_cells(tmp_path):
    walls = np.array(
        [[each == "#" for each in row] for row in ("#######", "#.#.#.#", *["#" * 7] * 2)]
    )
    plain = with_flat_corners(build_dungeon([build_floor(~walls)]), tmp_path)
    themed = replace(plain, tileset=TileRules(), themes=(Theme("flat", plain.tileset),))
    dungeon = set_theme(themed, 0, "flat")
    workbench.save(dungeon, picture := tmp_path / "ours.png")
    assert (pixels_in(picture)[..., 0] == 255).tolist() == walls.repeat(12, 0).repeat(
        12, 1
    ).tolist()
    workbench.save(dungeon, path := tmp_path / "keep.tmx")
    assert rasterized(path)[6:, 6:].tolist() == pixels_in(picture).tolist()
    floor = TiledFloor(path)
    with floor.tiles("Edges") as gids:  # The brush takes the wall off one corner of four tiles.
        gids[1:3, 2:4] -= np.array([[2, 4], [1, 8]], np.uint32)
    with floor.tiles("Tiles") as gids:
        gids[1, 4] = gids[1, 3]
    floor.save()
    assert np.argwhere(workbench.merge(dungeon, path).walkable(0) & walls).tolist() == [
        [1, 2],
        [1, 4],
    ]


def test_large_tiles_are_spread_over_pictures_of_2048_pixels(tmp_path):
    tiles = [
        [ROCK, ROOM, 4],
        [9, 7, 4],
    ]  # Deep water, a pillar and a bridge come late in the sheet.
    dungeon = build_dungeon([build_floor(tiles)])
    workbench.save(dungeon, path := tmp_path / "keep.tmx", tile_size=96)
    sizes = [Image.open(each).size for each in tmp_path.glob("*.png")]
    assert (len(sizes), max(map(max, sizes))) == (2, 2016)
    workbench.save(dungeon, picture := tmp_path / "ours.png", tile_size=96)
    assert np.abs(rasterized(path) - pixels_in(picture)).max() <= 2
    assert load(saved_by_tiled(path, path.name))[0].floors[0].tiles.tolist() == tiles
