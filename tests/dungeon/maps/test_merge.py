"""Merging a dungeon with its export. Each `.tmx` that is edited is saved by the real Tiled."""

import copy
import random
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import SubElement

import numpy as np
import pytest

import workbench
from tests.dungeon.maps import samples
from tests.dungeon.maps.editors import PLAIN_TILES, LdtkExport, TiledFloor, opened
from tests.dungeon.maps.samples import assert_alike, load, rich_dungeon
from tests.themed import cave_in, tiles_on
from tests.tiled_maps import read, saved_by_tiled, write_noise
from workbench import dungeon as dg
from workbench.core import DocumentError
from workbench.dungeon.example import planned_example
from workbench.dungeon.themes.dressing import dressed
from workbench.grid.cells import widened
from workbench_ui.cli import main

FORMATS = ["keep.tmx", "keep.ldtk"]
RELEASED = Path(__file__).parents[2] / "samples" / "44810a8"


def small(seed=1, floors=1, **more):
    return workbench.new("dungeon", seed=seed, width=32, height=24, depth=2, floors=floors, **more)


def exported(dungeon, path, **options):
    workbench.save(dungeon, path, **options)
    return opened(path)


def contents(dungeon):
    """All that is compared, with the things that were added told by their names."""

    def told(part):
        part = replace(part, pinned=False, id=0 if part.name.startswith("new") else part.id)
        return repr(replace(part, rows=()) if isinstance(part, dg.Room) else part)

    return [
        (floor.id, floor.tiles.tolist(), sorted(map(told, (*floor.rooms, *floor.things))))
        for floor in dungeon.floors
    ]


def random_edits(dungeon, dice, floors):
    """Edits that touch different things. Each can be made here, or in an export."""
    for index in floors:
        floor = dungeon.floors[index]
        loose = [it.id for it in floor.things if it.type in ("torch", "monster", "door")]
        moved, removed, described = dice.sample(loose, 3)
        cells = [(x, y) for x in range(floor.bounds.w) for y in range(floor.bounds.h)]
        *painted, place, new = dice.sample(cells, 8)
        for cell in painted:
            others = [name for name in PLAIN_TILES if name != dungeon.terrain_at(index, cell).name]
            yield index, "paint", cell, dice.choice(others)
        yield index, "move", moved, place
        yield index, "rename", moved, "Moved"
        yield index, "rename", dice.choice(floor.rooms).id, "Vault"
        yield index, "set", described, "text", "a\\note"
        yield index, "remove", removed
        yield index, "add", "note", new, f"new {dice.random()}"


def made_here(dungeon, edits):
    for index, verb, *values in edits:
        match verb, values:
            case "paint", [cell, terrain]:
                dungeon = dg.paint(dungeon, index, [cell], terrain)
            case "move", [key, cell]:
                dungeon = dg.revise(dungeon, key, cell=cell)
            case "rename", [key, name]:
                dungeon = dg.revise(dungeon, key, name=name)
            case "set", [key, name, value]:
                dungeon = dg.revise(dungeon, key, **{name: value})
            case "remove", [key]:
                dungeon = dg.remove(dungeon, [key])
            case "add", [type_name, cell, name]:
                dungeon = dg.add(dungeon, index, dg.Thing(0, cell, type=type_name, name=name))
    return dungeon


def make_there(path, edits):
    export = opened(path)
    for index, verb, *values in edits:
        getattr(export.floor(index), verb)(*values)
    export.save()


REARRANGEMENTS = [
    lambda dungeon: dg.tune(dungeon, 2, seed=77),
    lambda dungeon: dg.add_floor(dungeon, 1),
    lambda dungeon: dg.delete_floor(dungeon, 2),
]


@pytest.mark.parametrize(("seed", "name"), [*enumerate(["keep.tmx"] * 3), (2, "keep.ldtk")])
def test_edits_to_different_things_all_survive_in_either_order(tmp_path, name, seed):
    dice, path, rearrange = random.Random(seed), tmp_path / name, REARRANGEMENTS[seed]
    first = small(seed, floors=3, generator=("bsp", "templates", "bsp")[seed], monsters=100)
    edits = list(random_edits(first, dice, (0, 1)))
    dice.shuffle(edits)
    one, other = edits[::2], edits[1::2]
    expected = made_here(first, edits)
    for here, there in ((one, other), (other, one)):
        workbench.save(first, path, force=True)
        make_there(path, there)
        ours = made_here(first, here)
        assert contents(merged := workbench.merge(ours, path)) == contents(expected)
        assert workbench.merge(merged, path) is merged

    # A floor that is rolled, added or deleted meanwhile stays so, and the rest still comes in.
    ours = rearrange(ours)
    places = {floor.id: index for index, floor in enumerate(ours.floors)}
    again = [(places[first.floors[index].id], *edit) for index, *edit in there]
    merged = workbench.merge(ours, path)
    assert contents(merged) == contents(made_here(ours, again))

    workbench.save(merged, path)  # No force is needed: it has all that the maps had.
    assert workbench.merge(merged, path) is merged
    make_there(
        path,
        [
            (0, "rename", first.start.id, ""),
            (1, "rename", merged.floors[1].rooms[0].id, merged.floors[1].rooms[0].name),
        ],
    )
    later = dg.roll(merged, 5)
    assert workbench.merge(merged, path) is merged
    assert workbench.merge(later, path) is later


@pytest.mark.parametrize("name", FORMATS)
def test_the_command_writes_nothing_on_a_conflict_unless_told_who_wins(tmp_path, name, capsys):
    first, path, kept = small(), tmp_path / name, tmp_path / "keep.dungeon"
    room, torch = first.floors[0].rooms[0].id, first.of_type("torch")[0].id
    workbench.save(first, path)
    theirs = [(0, "paint", (0, 0), "lava"), (0, "rename", room, "B"), (0, "remove", torch)]
    make_there(path, [*theirs, (0, "paint", (5, 0), "floor")])
    ours = [(0, "paint", (0, 0), "corridor"), (0, "rename", room, "A"), (0, "rename", torch, "T")]
    workbench.save(made_here(first, ours), kept)
    before = kept.read_bytes()
    assert (main(["merge", str(kept), str(path)]), kept.read_bytes()) == (1, before)
    assert capsys.readouterr().out.splitlines() == [
        "conflict: 1 cell at 0, 0: corridor here, lava there",
        "conflict: A, name: “A” here, “B” there",
        "conflict: T: changed here, removed there",
    ]
    for prefer, edits in (("theirs", theirs), ("ours", ours)):
        out = ["-o", str(tmp_path / "out.dungeon")] if prefer == "theirs" else []
        assert main(["merge", str(kept), str(path), "--prefer", prefer, *out]) == 0
        expected = made_here(first, [*edits, (0, "paint", (5, 0), "floor")])
        assert contents(workbench.load(out[1] if out else kept)) == contents(expected)
    assert "The earlier keep.dungeon is kept as" in capsys.readouterr().err
    assert main(["merge", str(kept), str(path)]) == 0  # What was declined is not raised again.
    assert main(["merge", str(kept), str(path), "-o", str(tmp_path / "a.png")]) == 2


@pytest.mark.parametrize("name", FORMATS)
def test_another_dungeons_export_is_refused(tmp_path, name):
    workbench.save(small(1), path := tmp_path / name)
    for other in (small(2), replace(small(2), lineage=dg.Dungeon.lineage)):
        with pytest.raises(DocumentError, match="exported from another document"):
            workbench.merge(other, path)


def test_what_was_taken_can_be_changed_again_on_either_side(tmp_path):
    floor = exported(first := small(), path := tmp_path / "keep.tmx").floor(0)
    floor.paint((0, 0), "lava")
    key = floor.add("note", (1, 1), "first")
    floor.save(by_tiled=False)
    ours = dg.add(first, 0, dg.Thing(0, (2, 2), type="note", name="ours"))  # It takes that id.
    ours = dg.paint(workbench.merge(ours, path), 0, [(0, 0)], "corridor")
    floor.rename(key, "second")
    floor.save(by_tiled=False)
    workbench.save(ours, kept := tmp_path / "keep.dungeon")
    merged = workbench.merge(workbench.load(kept), path)
    assert [each.name for each in merged.of_type("note")] == ["ours", "second"]
    assert merged.terrain_at(0, (0, 0)).name == "corridor"


def test_a_floor_or_a_thing_that_has_left_here_can_still_be_changed_there(tmp_path):
    first, path = small(floors=2), tmp_path / "keep.tmx"
    torch = first.of_type("torch")[0].id
    workbench.save(first, path)
    make_there(path, [(0, "rename", torch, "Lamp"), (1, "paint", (0, 0), "lava")])
    merged = workbench.merge(dg.move_to_floor(first, torch, 1), path)
    assert (merged.floor_of(torch), merged.parts[torch].name) == (1, "Lamp")
    with pytest.raises(ValueError, match="Floor 2: removed here, changed there"):
        workbench.merge(dg.delete_floor(first, 1), path)
    back = workbench.merge(dg.delete_floor(first, 1), path, prefer="theirs")
    assert (
        back.floors[1].tiles.tolist()
        == dg.paint(first, 1, [(0, 0)], "lava").floors[1].tiles.tolist()
    )
    assert [each.cell for each in back.floors[1].things] == [e.cell for e in first.floors[1].things]


def test_terrain_follows_what_is_seen_on_renamed_reordered_and_added_layers(tmp_path):
    first = dg.paint(small(), 0, [(1, 0), (2, 0)], "lava")
    floor = exported(first, path := tmp_path / "keep.tmx").floor(0)
    surface = floor.layer("Surface")
    floor.root.remove(surface)
    floor.root.insert(list(floor.root).index(floor.layer("Ground")), surface)
    floor.layer("Ground").set("visible", "0")
    floor.save()
    assert contents(workbench.merge(first, path)) == contents(first)
    floor.layer("Ground").set("name", "Boden")
    floor.save()
    assert contents(workbench.merge(first, path)) == contents(first)

    floor = TiledFloor(path)
    floor.add_layer("Mine")
    floor.add_layer("Draft", visible="0")
    for name, x, terrain in (("Mine", 4, "lava"), ("Draft", 5, "lava"), ("Boden", 6, "corridor")):
        with floor.tiles(name) as gids:
            gids[0, x] = PLAIN_TILES[terrain] + 1
    with floor.tiles("Collision") as gids:
        gids[0, 7] = 0
    floor.save()
    merged = workbench.merge(first, path)
    names = [merged.terrain_at(0, (x, 0)).name for x in (1, 4, 5, 6, 7)]
    assert names == ["lava", "lava", "rock", "corridor", "floor"]
    merged = dg.paint(merged, 0, [(4, 0)], "floor")
    workbench.save(merged, path)
    layers = {
        each.name: each.gids.any() for each in read(saved_by_tiled(path, path.name)).tile_layers
    }
    assert (layers["Boden"], layers["Mine"], layers["Draft"]) == (True, False, True)
    assert workbench.merge(merged, path) is merged


def test_a_sheet_that_has_gained_a_column_changes_nothing(tmp_path):
    first = samples.with_a_png(small(), tmp_path)
    floor = exported(first, path := tmp_path / "keep.tmx").floor(0)
    tileset, start = tmp_path / "keep.tmx.1.tsx", floor.first_gid(".1.tsx")
    tileset.write_text(tileset.read_text().replace('width="192"', 'width="204"'))
    floor.root.findall("tileset")[-1].set("firstgid", "5000")
    with floor.tiles("Ground") as gids:  # As Tiled adjusts them.
        gids += (gids >= start) * ((gids - start) // 16)
    floor.root.remove(floor.layer("Terrain"))
    floor.root.remove(floor.layer("Things"))
    floor.save(by_tiled=False)
    assert workbench.merge(first, path).floors[0].tiles.tolist() == first.floors[0].tiles.tolist()
    tileset.unlink()
    with pytest.raises(DocumentError, match=r"its tileset keep\.tmx\.1\.tsx is missing"):
        workbench.merge(first, path)


def test_someones_own_layer_of_walls_is_painted_in_our_export(tmp_path):
    first, _ = load(samples.someones_map(tmp_path))
    floor = exported(first, path := tmp_path / "keep.tmx").floor(0)
    floor.save()
    assert workbench.merge(first, path) is first
    floor = TiledFloor(path)
    with floor.tiles("Walls") as gids:
        gids[1, 4], gids[3, 6] = 0, gids[0, 0] + 7
    floor.layer("Walls").set("name", "Mauern")
    floor.save()
    merged = workbench.merge(dg.paint(first, 0, [(1, 3)], "lava"), path)
    changed = np.argwhere(merged.floors[0].tiles != first.floors[0].tiles).tolist()
    assert changed == [[1, 4], [3, 1], [3, 6]]
    assert merged.floors[0].paint == ("", "", "", " ^")  # Their tiles are not drawn over.
    assert "Mauern" in [each.name for each in merged.floors[0].layers.read().layers]


def test_a_copy_of_the_last_chest_is_not_the_goal(tmp_path):
    floor = exported(first := small(), path := tmp_path / "keep.tmx").floor(0)
    twin = copy.deepcopy(floor.object(first.goal.id))
    twin.attrib |= {"id": floor.root.get("nextobjectid"), "x": "0"}
    floor.layer("Things").append(twin)
    floor.save(by_tiled=False)
    merged = workbench.merge(first, path)
    assert (len(merged.of_type("chest")), merged.goals) == (2, (first.goal,))


@pytest.mark.parametrize("style", [str.capitalize, str.upper])
def test_ldtk_may_restyle_and_rename_and_have_tiles_painted(tmp_path, style):
    first = rich_dungeon()
    export = exported(first, path := tmp_path / "keep.ldtk")
    export.floor(0).put_tile("Painted", (0, 0), PLAIN_TILES["lava"])
    export.project["levels"][1]["identifier"] = "Crypt"
    for each in export.project["defs"]["layers"]:
        each["identifier"] += "_mine"
    export.restyle(style)
    export.save()
    merged = workbench.merge(first, path)
    assert_alike(merged, dg.paint(first, 0, [(0, 0)], "lava"))
    assert [(each.name, each.layers) for each in merged.floors[:2]] == [
        ("", None),
        (style("Crypt"), None),
    ]


def test_levels_are_added_and_deleted_in_ldtk(tmp_path):
    first = small(floors=3)
    levels = (export := exported(first, path := tmp_path / "keep.ldtk")).project["levels"]
    twin = copy.deepcopy(levels[0]) | {"iid": "a copy", "identifier": "Annex"}
    for number, each in enumerate(
        e for at in twin["layerInstances"] for e in at["entityInstances"]
    ):
        each["iid"] = f"copy {number}"
    levels[:] = [twin, levels[0], levels[1]]
    export.save()
    merged = workbench.merge(first, path)
    assert [each.id for each in merged.floors[1:]] == [1, 2]
    assert (merged.floors[0].name, merged.floors[0].tiles.tolist()) == (
        "Annex",
        first.floors[0].tiles.tolist(),
    )
    assert workbench.merge(merged, path) is merged
    with pytest.raises(ValueError, match="Floor 3: changed here, removed there"):
        workbench.merge(dg.paint(first, 2, [(0, 0)], "lava"), path)


def test_a_reference_to_a_floor_that_was_not_exported_stays(tmp_path):
    first = rich_dungeon()
    trap = first.of_type("spike trap")[0]
    first = dg.revise(first, trap.id, properties=trap.properties | {"switch": first.goal.id})
    for name in FORMATS:
        exported(first, tmp_path / name, floor=1).floor(0)
        make_there(tmp_path / name, [(0, "rename", trap.id, trap.name)])
        assert workbench.merge(first, tmp_path / name) is first


@pytest.mark.parametrize("name", ["exported.tmx", "exported.ldtk"])
def test_an_export_of_release_2_takes_nothing_that_was_done_here(tmp_path, name):
    shutil.unpack_archive(RELEASED / "exports.zip", tmp_path)
    first, path = workbench.load(RELEASED / "exported.dungeon"), tmp_path / name
    room = next(each for each in first.floors[0].rooms if each in first.floors[0].base.rooms)
    export = opened(path)
    export.floor(0).rename(room.id, "Vault")
    if isinstance(export, LdtkExport):
        export.restyle(str.capitalize)
        for each in export.project["defs"]["layers"]:
            each["identifier"] = each["identifier"].replace("Terrain", "Walls")
    export.save()
    ours = dg.place(first, 0, "note", room.middle)
    assert contents(workbench.merge(ours, path)) == contents(dg.revise(ours, room.id, name="Vault"))
    for later in (dg.paint(first, 0, [(0, 0)], "lava"), dg.roll(first, 3)):
        with pytest.raises(ValueError, match="in conflict"):
            workbench.merge(later, path)
    with pytest.raises(DocumentError, match="exported from another document"):
        workbench.merge(small(9, floors=2), path)


def test_a_themes_layers_are_all_that_is_seen_and_can_be_repainted(tmp_path, moss):
    first = dressed(cave_in(moss))
    floor = exported(first, path := tmp_path / "keep.tmx").floor(0)
    tiled, walls = read(path), ~first.walkable(0)
    shown = [each for each in tiled.tile_layers if each.visible]
    used = {
        tiled.tileset_of(gid)[0].name for e in shown for gid in np.unique(e.gids).tolist() if gid
    }
    assert used.isdisjoint({"dungeon", "Terrain"})
    floor.save()
    assert workbench.merge(first, path) is first

    inside = np.argwhere(~widened(widened(walls))).tolist()
    (dug, source), other = ((0, 0), tuple(inside[0])), tuple(inside[-1])
    floor = TiledFloor(path)
    for each in shown:
        with floor.tiles(each.name) as gids:
            gids[dug], gids[other] = gids[source], gids[dug]
    floor.save()
    merged = workbench.merge(dg.paint(first, 0, [(20, 0)], "floor"), path)
    changed = np.argwhere(merged.walkable(0) == walls).tolist()
    assert changed == [[0, 0], [0, 20], list(other)]
    assert tiles_on(merged)[dug] == tiles_on(first)[source]
    assert (merged.floors[0].layers, workbench.merge(merged, path)) == (None, merged)

    opened_anew, _ = load(path)  # It lacks the theme, and so keeps the layers.
    assert [each.name for each in shown] == [
        e.name for e in opened_anew.floors[0].layers.read().tile_layers
    ]
    assert workbench.merge(opened_anew, path) is opened_anew
    exported(first, project := tmp_path / "keep.ldtk").save()
    assert workbench.merge(first, project) is first


@pytest.mark.parametrize("tileset", ["keep.tmx.tsx", "keep.tmx.terrain.tsx"])
def test_a_theme_that_was_painted_with_the_exports_own_tiles_exports_again(tmp_path, moss, tileset):
    dungeon, path, sizes = cave_in(moss), tmp_path / "keep.tmx", []
    for x in (0, 1):
        floor = exported(dungeon, path).floor(0)
        with floor.tiles(read(path).tile_layers[0].name) as gids:
            gids[0, x] = floor.first_gid(tileset) + 1
        floor.save(by_tiled=False)
        dungeon = workbench.merge(dungeon, path)
        sizes.append(len(dungeon.art))
    assert sizes == [len(cave_in(moss).art) + 1] * 2
    assert not dungeon.art[-1].path
    exported(dungeon, path)
    assert workbench.merge(dungeon, path) is dungeon


def test_a_planned_room_stays_in_its_plan_with_the_name_and_text_from_tiled(tmp_path):
    first = planned_example()
    rooms = {room.name: room.id for room in first.floors[0].rooms}
    floor = exported(first, path := tmp_path / "keep.tmx").floor(0)
    floor.rename(rooms["Armoury"], "Forge")
    floor.set(rooms["Armoury"], "text", "Still warm")
    floor.save(by_tiled=False)
    merged = workbench.merge(first, path)
    assert merged.plan == first.plan.revised("Armoury", text="Still warm").renamed(
        "Armoury", "Forge"
    )
    assert not workbench.check(merged)

    floor.rename(rooms["Armoury"], "Lair")  # A plan has no two rooms of one name.
    floor.save(by_tiled=False)
    assert workbench.merge(first, path).room(rooms["Armoury"]).name == "Lair"


def test_rock_that_a_brush_of_one_colour_erases_is_dug_and_erased_floor_is_rock(tmp_path):
    first = samples.with_a_png(small(), tmp_path)
    floor, (x, y) = exported(first, path := tmp_path / "keep.tmx").floor(0), first.goal.cell
    with floor.tiles("Ground") as gids:
        gids[0, 1:3] = gids[y, x] = 0
        gids[0, 0] = gids[1, 1]
    floor.save(by_tiled=False)
    changed = workbench.merge(first, path).walkable(0) != first.walkable(0)
    assert np.argwhere(changed).tolist() == [[0, 1], [0, 2], [y, x]]


def test_a_tileset_that_is_added_in_ldtk_is_kept_as_art_and_its_project_is_not_replaced(tmp_path):
    export = exported(first := small(), path := tmp_path / "keep.ldtk")
    write_noise(tmp_path / "noise.png")
    defined, floor = export.project["defs"], export.floor(0)
    defined["tilesets"].append(
        {"uid": 9000, "identifier": "Moss", "relPath": "noise.png", "tileGridSize": 16}
    )
    defined["layers"].insert(0, {"uid": 9001, "identifier": "Decor", "__type": "Tiles"})
    layer = floor.layers["Painted"] | {
        "layerDefUid": 9001,
        "__tilesetDefUid": 9000,
        "gridTiles": [],
    }
    floor.level["layerInstances"].insert(0, floor.layers.setdefault("Decor", layer))
    floor.put_tile("Decor", (3, 0), 1)
    export.save()
    with pytest.warns(UserWarning, match="Moss") as said:
        merged = workbench.merge(first, path)
    assert "1 tile of Moss on Decor is no terrain" in str(said[0].message)
    assert merged.floors[0].layers.read().tile_layers[0].gids.nonzero() == (0, 3)
    with pytest.raises(DocumentError, match="force"):
        workbench.save(merged, path)
    again = exported(merged, path, force=True)
    assert [each["px"] for each in again.floor(0).layers["Decor"]["gridTiles"]] == [[48, 0]]
    again.save()
    assert workbench.merge(merged, path) is merged


def test_shapes_and_the_types_of_properties_go_back_as_they_came(tmp_path):
    floor = exported(first := small(), path := tmp_path / "keep.tmx").floor(0)
    chest, room = first.of_type("chest")[0].id, first.floors[0].rooms[0].id
    typed = {
        "sound": ("file", "sounds/creak.wav"),
        "glow": ("color", "#80ff0000"),
        "weight": ("float", "2"),
        "home": ("object", str(room)),
        "patrol": ("object", "900"),
    }
    SubElement(SubElement(floor.root, "objectgroup", name="AI"), "object", id="900", x="9", y="9")
    for key in (chest, room):
        for name, (sort, value) in typed.items():
            floor.set(key, name, value)
            floor.object(key).find(f".//*[@name='{name}']").set("type", sort)
    way = floor.add("Way", (3, 3), "")
    SubElement(floor.object(way), "polyline", points="0,0 33,5")
    floor.save()
    merged = dg.revise(workbench.merge(first, path), chest, cell=(5, 5))
    for points in ("0,0 33,5", "0,0 33,6"):
        workbench.save(merged, tmp_path / "keep.dungeon")
        merged = workbench.load(tmp_path / "keep.dungeon")
        floor = exported(merged, path).floor(0)
        for key in (chest, room):
            found = floor.object(key).iter("property")
            written = {it.get("name"): (it.get("type"), it.get("value")) for it in found}
            assert {name: written[name] for name in typed} == typed
        assert (floor.object(chest).get("x"), floor.object(chest).get("y")) == ("80", "96")
        assert floor.object(way).find("polyline").get("points") == points
        floor.save()
        assert workbench.merge(merged, path) is merged
        floor.object(way).find("polyline").set("points", "0,0 33,6")
        floor.save()
        merged = workbench.merge(merged, path)


def test_a_list_outlasts_a_tiled_that_knows_none(tmp_path):
    items = '<property name="loot" type="list"><item type="int" value="7"/></property>'
    crate = f'<object id="9" type="Crate" x="9" y="9"><properties>{items}</properties></object>'
    first, _ = load(samples.someones_map(tmp_path, crate))
    assert first.of_type("Crate")[0].properties == {"loot.1": 7}
    exported(first, path := tmp_path / "keep.tmx").floor(0).save()
    assert workbench.merge(first, path) is first


def test_an_imported_ldtk_level_comes_back_unchanged_from_either_editor(tmp_path):
    first, _ = load(samples.FAULTS / "neighbours.ldtk")
    for name in FORMATS:
        export = exported(first, tmp_path / name)
        export.floor(0)
        export.save()
        assert workbench.merge(first, tmp_path / name) is first
