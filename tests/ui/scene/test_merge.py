"""A scene's export, edited and saved in Tiled, and merged back."""

from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.scene import kits, scenes
from tests.tiled_maps import GIDS, layer, saved_by_tiled
from tests.ui.scene.test_tiled_maps import OBJECTS, TALL, ZONES, isometric
from workbench import scene
from workbench.core import ImportRequest
from workbench.core.model.lineage import identified
from workbench.io.maps.tiled.reader import read_map
from workbench.io.maps.tiled.records import FLIPPED_X, MapObject, ObjectLayer, TileLayer
from workbench.io.maps.tiled.writer import write_map
from workbench.scene import edits
from workbench.scene.example import toy_town
from workbench.scene.kind import KIND

pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.filterwarnings("ignore:1 shape")]


def edited(path, changes, new_layers=()):
    """Change layers by their names, as a user of Tiled would, and have Tiled save the map."""
    tiled = read_map(path.read_bytes(), path.parent, [])
    tiled = tiled.with_layers(lambda each: changes.get(each.name, lambda same: same)(each))
    path.write_bytes(
        write_map(replace(tiled, layers=[*tiled.layers, *new_layers]), path.parent).data
    )
    return saved_by_tiled(path, f"saved{path.suffix}")


def painting(cell, gid):
    def paint(tiles):
        gids = tiles.gids.copy()
        gids[cell[::-1]] = gid(gids) if callable(gid) else gid
        return replace(tiles, gids=gids)

    return paint


def changing(**changes):
    """Give each object of a name the objects that its function makes of it."""
    return lambda held: replace(
        held,
        objects=[
            new
            for each in held.objects
            for new in changes.get(each.name, lambda same: [same])(each)
        ],
    )


def assert_settled(merged, saved):
    assert workbench.merge(merged, saved) == merged
    workbench.save(merged, saved.with_name("next.tmx"))
    assert (
        workbench.merge(merged, saved_by_tiled(saved.with_name("next.tmx"), "last.tmx")) is merged
    )


@pytest.mark.parametrize("turn", [0, 1])
def test_a_towns_changes_on_both_sides_survive(tmp_path, turn):
    town = identified(scenes.with_sprite(toy_town(), at=(3, 4)), "town")
    town = edits.set_fields(town, [town.objects[-1].id], name="Sign")
    workbench.save(town, tmp_path / "town.tmx", turn=turn)
    assert workbench.merge(town, saved_by_tiled(tmp_path / "town.tmx", "same.tmx")) is town
    objects = changing(
        Crate=lambda each: [
            replace(each, x=each.x + 30, name="Box", properties={**each.properties, "floats": True})
        ],
        Barrel=lambda each: [],
        Sign=lambda each: [each, replace(each, id=0, y=each.y + 30, name="Copy")],
        Lamp=lambda each: [replace(each, properties={**each.properties, "lit": True})],
    )
    cell = (2, 9) if turn else (9, 9)
    saved = edited(
        tmp_path / "town.tmx",
        {
            "Objects": objects,
            "Ground": painting(cell, lambda gids: gids[9, 0] if turn else gids[11, 9]),
        },
    )
    ours = scene.add(scene.revise(town, 5, color="#112233"), [scene.built_in("tree", 0, 9)])
    merged = workbench.merge(ours, saved)
    box, copy = merged.find(5), merged.objects[-1]
    assert (box.name, box.color, box.box[:2]) == ("Box", "#112233", (6, 4) if turn else (7, 5))
    assert (copy.name, copy.sprite, copy.box[:2], copy.facing) == (
        "Copy",
        scenes.SIGN.id,
        (4, 4) if turn else (3, 5),
        0,
    )
    assert (box.floats, box.properties) == (True, {})
    assert merged.by_id.keys() ^ ours.by_id.keys() == {10, copy.id}
    assert (merged.find(12).properties, merged.find(8)) == ({"lit": True}, town.find(8))
    assert np.argwhere(merged.ground.materials != town.ground.materials).tolist() == [[9, 9]]
    assert_settled(merged, saved)
    with pytest.raises(ValueError, match="Box"):
        workbench.merge(scene.revise(town, 5, name="Chest"), saved)
    with pytest.raises(ValueError, match="another document"):
        workbench.merge(identified(toy_town(), "other"), saved)


def test_a_maps_tiles_shapes_and_layers_come_back(tmp_path):
    opened = workbench.load(isometric(tmp_path, TALL, layer(name="Land"), OBJECTS, ZONES))
    workbench.save(opened, tmp_path / "out.tmx")
    assert workbench.merge(opened, saved_by_tiled(tmp_path / "out.tmx", "same.tmx")) is opened
    changes = {
        "Land": lambda tiles: replace(painting((1, 1), 3)(tiles), name="Meadow"),
        "Things": changing(Oak=lambda each: [replace(each, x=each.x + 8)]),
        "Zones": changing(**{"": lambda each: [replace(each, y=each.y + 8)]}),
    }
    new = [
        TileLayer("Roofs", (GIDS == 1).astype(np.uint32) * 4),
        ObjectLayer("Marks", [MapObject(8, 8, 8, 8, "Trap")]),
    ]
    saved = edited(tmp_path / "out.tmx", changes, new)
    tiles = {each.name: each.id for each in opened.sprites}
    ours = scene.paint_tiles(opened, 1, [(4, 0)], tiles["noise 6"])
    merged = workbench.merge(scene.revise(ours, 3, name="Elm"), saved)
    assert [each.name for each in merged.layers] == ["Meadow", "Things", "Zones", "Roofs", "Marks"]
    land, roofs = (each.sprites for each in merged.tiles)
    assert (land[1, 1], land[0, 4], roofs[0, 0]) == (
        tiles["noise 2"],
        tiles["noise 6"],
        tiles["noise 3"],
    )
    assert (merged.find(3).name, merged.find(3).box) == ("Elm", opened.find(3).box.moved(1, 0))
    zones = [
        [each.box for each in side.objects if each.shape == "zone"] for side in (opened, merged)
    ]
    assert set(zones[1]) == {(1, 1, 0, 1, 1, 0), *(each.moved(0, 1) for each in zones[0])}
    assert_settled(merged, saved)
    again = read_map((tmp_path / "next.tmx").read_bytes(), tmp_path, [])
    assert [each.shape for each in again.layers[2].objects] == ["rectangle", "polyline"]


def test_changes_name_layers_and_tiles_as_people_know_them(tmp_path):
    opened = workbench.load(isometric(tmp_path, TALL, layer(name="Land"), OBJECTS, ZONES))
    workbench.save(opened, path := tmp_path / "out.tmx")
    tiled = read_map(path.read_bytes(), tmp_path, [])
    land, things, zones = tiled.layers
    land = replace(painting((0, 0), 3 | FLIPPED_X)(land), locked=True)
    layers = replace(things, objects=things.objects[:1]), land, zones
    path.write_bytes(write_map(replace(tiled, layers=layers), tmp_path).data)
    merge = KIND.merge(opened, ImportRequest(path, path.read_bytes()))
    assert list(map(str, merge.changes)) == [
        "order of layers: (Land, Things, Zones) becomes (Things, Land, Zones)",
        "Land, locked: False becomes True",
        "Land, 1 cell at 0, 0: noise 0 becomes noise 2 ↔",
        "noise 4, id 4: removed",
    ]


def test_a_block_painted_on_a_storey_in_tiled_comes_back_solid(user, tmp_path):
    built = scene.make_storeys(kits.block_map(tmp_path, [{(1, 1): 1, (2, 1): 1}]))
    workbench.save(built, tmp_path / "out.tmx")
    saved = edited(
        tmp_path / "out.tmx",
        {"Storey 0": lambda tiles: painting((2, 1), 0)(painting((0, 2), 2)(tiles))},
    )
    user.open_state("scene", built)
    with user.answering(saved, lambda dialog: dialog.accept()):
        user.run("take_changes")
    user.settle()
    placed = [(each.box, user.state.sprite(each.sprite).form) for each in user.state.objects]
    assert placed == [((2, 2, 0, 1, 1, 1), "box"), ((1, 3, 0, 1, 1, 1), "slope")]


def test_layers_come_back_in_their_order_with_their_locks_and_tints(tmp_path):
    opened = workbench.load(isometric(tmp_path, TALL, layer(name="Land"), OBJECTS, ZONES))
    workbench.save(opened, path := tmp_path / "out.tmx")
    tiled = read_map(path.read_bytes(), tmp_path, [])
    land, things, zones = tiled.layers

    def merged_with(ours, *layers):
        path.write_bytes(write_map(replace(tiled, layers=layers), tmp_path).data)
        return workbench.merge(ours, path)

    def names(state):
        return [each.name for each in state.layers]

    moved, roofs = edits.shift_layer(opened, 3, -1), TileLayer("Roofs", GIDS.astype(np.uint32))
    assert names(merged_with(moved, roofs, *tiled.layers)) == ["Roofs", "Land", "Zones", "Things"]
    with pytest.raises(ValueError, match="order of layers"):
        merged_with(moved, things, land, zones)
    red = 1.0, 0.0, 0.0, 1.0
    changed = replace(things, tint=red), zones, replace(land, locked=True, tint=red)
    merged = merged_with(edits.add_layer(opened, "Mine"), *changed)
    assert names(merged) == ["Things", "Zones", "Land", "Mine"]
    assert [each.locked for each in merged.layers] == [False, False, True, False]
    assert (merged.tiles[0].color, merged.find(3).color) == ("#ff0000", "#ff0000")
    assert_settled(merged, path)
    again = read_map((tmp_path / "next.tmx").read_bytes(), tmp_path, []).layers
    assert [(e.name, e.locked, e.tint) for e in again] == [
        (e.name, e.locked, e.tint) for e in changed
    ]


def test_a_storey_goes_with_the_offset_of_its_layer(tmp_path):
    built = scene.make_storeys(kits.block_map(tmp_path, [{(1, 1): 1}]))
    workbench.save(built, tmp_path / "out.tmx")
    along_x = kits.WIDTH / 4, kits.DEPTH / 4
    saved = edited(tmp_path / "out.tmx", {"Storey 0": lambda each: replace(each, offset=along_x)})
    assert [each.box[:3] for each in workbench.merge(built, saved).objects] == [(2.5, 2, 0)]


def test_a_map_in_which_our_tiles_were_edited_is_not_replaced_unasked(tmp_path):
    workbench.save(first := workbench.new("scene"), path := tmp_path / "town.tmx")
    path.write_text(path.read_text().replace('<tile id="0"', '<tile id="0" probability="0.5"', 1))
    path = edited(path, {}, [ObjectLayer("Notes", [MapObject(8, 8, 16, 16, "Note")])])
    with pytest.warns(UserWarning, match="Not taken: the definition of Tileset Ground"):
        merged = workbench.merge(first, path)
    with pytest.raises(ValueError, match="force"):
        workbench.save(merged, path)
