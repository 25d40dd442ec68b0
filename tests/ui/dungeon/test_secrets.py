"""Two dungeons that differ only in what is secret give identical players' exports."""

import base64
import io
import json
import random
import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.dungeon.maps.samples import load
from tests.tiled_maps import layer, tileset, write_tmx
from tests.ui.dungeon.helpers import color_at
from workbench.core import DocumentError
from workbench.core.model.types import EntityType
from workbench.dungeon import Terrain, plan_of, revise, stock
from workbench.dungeon.analysis.secrecy import secret_doors
from workbench.dungeon.handouts.players import as_players_know, room_as_players_see
from workbench.dungeon.handouts.room_key import key_of
from workbench.dungeon.model.by_hand import build_dungeon, build_floor
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Origin
from workbench.dungeon.model.furnishings import FURNISHINGS
from workbench.dungeon.model.terrain import BUILT_IN_TERRAINS, CORRIDOR, LAVA, ROOM, tiles_of
from workbench.grid.cells import Rect
from workbench_ui.dungeon.panels.floors import FLOORS

pytestmark = pytest.mark.usefixtures("qapp")
EXPORTS = (
    (".png", {"tile_size": 8}),
    (".png", {"tile_size": 8, "style": "drawn"}),
    (".png", {"tile_size": 8, "style": "print", "grid": True}),
    (".svg", {}),
    (".svg", {"names": True}),
    (".pdf", {}),
    (".pdf", {"names": True, "scale": "inch"}),
    (".pdf", {"names": True, "layout": "key"}),
    (".pdf", {"rooms": "Hall, Porch"}),
    (".dd2vtt", {"tile_size": 8}),
    (".dd2vtt", {"tile_size": 8, "style": "drawn"}),
)
SECRET_STOCK = """
descriptions = ["> A {1d6} foot drop"]
encounters = ["{2d6} rats"]
traps = ["Darts"]
treasure = ["Gold"]
chance = { encounters = 100, traps = 100, treasure = 100 }
"""
BRICK = len(BUILT_IN_TERRAINS)


def adventure(seed, secrets):
    """`seed` decides what the players know, and `secrets` all else; with 0 there is none."""
    known, hidden = random.Random(seed), random.Random(secrets)
    ids = hidden.sample(range(1, 900), 12)
    tiles = np.zeros((14, 24), np.uint8)
    hall = Rect(2, 2, known.randint(4, 6), known.randint(5, 8))
    rooms = [Room(ids[0], hall, name="Hall"), Room(ids[1], Rect(10, 2, 3, 4), name="Porch")]
    tiles[3, 3:11] = CORRIDOR
    for room in rooms:
        tiles[room.rect.slices] = ROOM
    door = (
        {"type": "locked_door", "lock": secrets, "name": "Trapped", "one_way": "east"}
        if secrets
        else {}
    )
    things = [
        Thing(ids[2], (2, 2), type="stairs"),
        Thing(ids[3], (9, 3), **{"type": "door"} | door),
        Thing(ids[4], (4, 2), type="torch"),
        Thing(ids[5], (11, 2), type="stairs", leads_to=ids[6]),
        Thing(ids[8], (12, 5), type="torch"),
        Thing(ids[9], (10, 4), type="torch"),
        Thing(ids[10], (10, 4), type="lever", lock=1),
        Thing(ids[11], (9, 4), type="Rug", size=(3, 2)),
    ]
    cellar = [Thing(ids[6], (1, 1), type="stairs", leads_to=ids[5])]
    floors = [build_floor(np.pad([[ROOM] * 3] * 2, 1), [Room(ids[7], Rect(1, 1, 3, 2))], cellar)]
    if secrets:
        row, vault = hidden.randint(2, 5), Rect(15, 2, hidden.randint(3, 7), hidden.randint(4, 9))
        tiles[vault.grown(1).slices], tiles[vault.slices] = BRICK, ROOM
        tiles[row, 13:15], tiles[2, 16] = CORRIDOR, LAVA
        rooms = [replace(room, number=2 * n + 2, text="Beware") for n, room in enumerate(rooms)]
        rooms.insert(0, Room(901, vault, name="Mimic's Larder", number=1))
        way = hidden.choice([{"type": "secret_door"}, {"type": "gate", "lock": 1, "secret": True}])
        things += [Thing(902, (13, row), **way), Thing(903, (13, row), type="note")]
        things += [Thing(904, (15, 2), type="torch"), Thing(905, (17, 3), type="pit")]
        for number, name in enumerate(("Trap", "chest", "monster", "item", "pit", "torch"), 910):
            cell = hidden.randint(3, 5), hidden.randint(3, 6)
            things.append(Thing(number, cell, type=name, secret=name in ("pit", "torch")))
        lair = build_floor(np.full((9, 20), ROOM), [Room(920, Rect(0, 0, 9, 9))], name="Lair")
        floors.insert(0, lair)
        things += [Thing(930, (21, 12), type="Label", name="Here be loot")]
        things += [
            Thing(931, (8, 3), type="monster", text="A lurker"),
            Thing(932, (20, 0), type="Label"),
            Thing(933, (18, 2), type="stairs", secret=True),
        ]
        hidden.shuffle(things)
        hidden.shuffle(rooms)
    made = build_dungeon(
        [build_floor(tiles, rooms, things), *floors],
        terrains=(
            *BUILT_IN_TERRAINS,
            Terrain("brick", walkable=False, blocks_sight=True, look="rock"),
        ),
        types=(
            EntityType("Trap"),
            EntityType("Rug", visibility="seen"),
            *FURNISHINGS[-1:] * bool(secrets),
        ),
    )
    if not secrets:
        return made
    told = replace(made, story="The butler did it", plan=plan_of(made), tables=SECRET_STOCK)
    return stock(told, secrets)


def exported(dungeon, path, **options):
    """The file's bytes, less the time and the random id that Qt gives each PDF."""
    workbench.save(dungeon, path, **options)
    stamps = rb"D:\d{14}|\d{4}-\d\d-\d\dT[\d:]{8}|uuid:[-\w]+|/ID \[.*\]"
    return re.sub(stamps, b"", path.read_bytes())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("suffix", "options"), EXPORTS)
def test_secrets_make_no_difference(tmp_path, seed, suffix, options):
    plain, secret, other = (
        exported(adventure(*seeds), tmp_path / f"{number}{suffix}", players=True, **options)
        for number, seeds in enumerate(((seed, 0), (seed, seed + 1), (seed + 4, 0)))
    )
    assert plain == secret
    assert plain != other


def test_all_floors_go_to_a_tabletop_with_no_gap_for_a_secret_one(tmp_path):
    def files(secrets, **options):
        (folder := tmp_path / f"{secrets}{len(options)}").mkdir()
        workbench.save(adventure(0, secrets), folder / "a.dd2vtt", tile_size=8, **options)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    assert sorted(files(0)) == ["a.dd2vtt", "a.floor2.dd2vtt"]
    assert files(1) == files(0, floor=0)
    assert len(files(1, players=False)) == 3


def test_what_every_floor_loses_on_a_tabletop_is_said_once(tmp_path):
    dungeon = workbench.new("dungeon", floors=2, width=18, height=14, depth=1)
    said = list(map(str, workbench.save(dungeon, tmp_path / "a.dd2vtt", tile_size=8)))
    assert [each for each in said if "lead nowhere" in each] == [
        "Stairs, ladders, pits and portals are in the picture, but lead nowhere."
    ]


def test_a_battle_map_shows_a_secret_room_as_if_it_were_alone(tmp_path):
    def battle_map(*more):
        rows = [
            "###########",
            "#...#...#.#",
            f"#...,...{',' if more else '#'}.#",
            "#...#...#.#",
            "#" * 11,
        ]
        rooms = [
            Room(1, Rect(1, 1, 3, 3)),
            Room(2, Rect(5, 1, 3, 3), name="Vault", text="x" * len(more)),
        ]
        things = [Thing(3, (1, 1), type="stairs"), Thing(4, (4, 2), type="secret_door"), *more]
        dungeon = build_dungeon([build_floor(tiles_of(rows), rooms, things)], types=FURNISHINGS)
        return exported(dungeon, tmp_path / "a.pdf", rooms="vault")

    hidden = [
        Thing(5 + n, (5 + n, 1), type=name) for n, name in enumerate(("Trap", "monster", "Label"))
    ]
    hidden += [Thing(9, (8, 2), type="secret_door"), Thing(10, (9, 1), type="torch")]
    assert (
        battle_map() == battle_map(*hidden) != battle_map(*hidden, Thing(11, (6, 3), type="Altar"))
    )


def test_a_battle_map_leaves_a_passage_open_and_shows_nothing_behind_a_door():
    rows = ["###########", "####...####", "#,,,...,,,#", "####...####", "###########"]
    things = [Thing(2, (7, 2), type="door"), Thing(3, (2, 2), type="torch")]
    dungeon = build_dungeon([build_floor(tiles_of(rows), [Room(1, Rect(4, 1, 3, 3))], things)])
    view = room_as_players_see(dungeon, dungeon.floors[0].rooms)
    assert np.flatnonzero(~view.dungeon.walls(0)[2]).tolist() == [2, 3, 4, 5, 6, 7]
    assert np.flatnonzero(view.blank[2]).tolist() == [0, 1, 2]
    assert [each.type for each in view.dungeon.floors[0].things] == ["door"]


def test_the_tabletop_is_for_players_unless_told_otherwise(tmp_path):
    path = tmp_path / "a.dd2vtt"
    assert exported(adventure(0, 0), path) == exported(adventure(0, 1), path)
    whole = json.loads(exported(adventure(0, 1), path, players=False))
    assert (len(whole["line_of_sight"]), len(whole["lights"])) == (2, 4)
    assert [(door["name"], door["lock"]) for door in whole["portals"]] == [("Trapped", 1)]


def test_a_secret_floor_has_no_players_version(tmp_path):
    with pytest.raises(DocumentError, match="floor 2 is secret"):
        workbench.save(adventure(0, 1), tmp_path / "a.png", players=True, floor=2)


def _without_a_start():
    things = [Thing(1, (3, 1), type="secret_door"), Thing(2, (5, 1), type="chest")]
    tiles = tiles_of(["########", "#..,...#", "########"])
    return build_dungeon([build_floor(tiles, (), things)])


@pytest.mark.parametrize("suffix", [".pdf", ".svg", ".png", ".dd2vtt"])
def test_no_players_version_is_written_while_their_side_is_in_doubt(tmp_path, suffix):
    with pytest.raises(DocumentError, match=r"Floor 1 does not say on which side.*Tick Start"):
        workbench.save(_without_a_start(), tmp_path / f"a{suffix}", players=True)
    assert not (tmp_path / f"a{suffix}").exists()
    assert exported(_without_a_start(), tmp_path / f"a{suffix}", players=False)


def test_the_players_view_shows_neither_side_and_asks_for_a_start(user, tmp_path):
    workbench.save(_without_a_start(), tmp_path / "a.dungeon")
    user.open(tmp_path / "a.dungeon")
    user.run("dungeon.players")
    user.settle()
    assert not user.editor.view.floor.tiles.any()
    assert "tick Start" in user.editor.tool_bar.title.text()


def test_the_game_masters_key_says_what_is_secret():
    larder, hall, _ = key_of(adventure(0, 1), 0)
    assert (larder.is_secret, hall.is_secret) == (True, False)
    assert "Pit (secret)" in " ".join(map(str, hall.contents + hall.exits))


@pytest.mark.parametrize("suffix", [".png", ".dd2vtt"])
def test_a_secret_room_leaves_no_trace_in_the_users_art(tmp_path, suffix):
    colors = np.array([[(90, 60, 30), (0, 200, 0), (200, 0, 0)]], np.uint8)
    Image.fromarray(colors.repeat(8, 0).repeat(8, 1)).save(tmp_path / "t.png")

    def export(rows, *objects):
        def layer(name, gids):
            data = [gids.get(letter, 0) for letter in "".join(rows)]
            return {"type": "tilelayer", "name": name, "width": 9, "height": 5, "data": data}

        size = {"tilewidth": 8, "tileheight": 8}
        things = [{"id": 1, "type": "start", "x": 12, "y": 12}, *objects]
        layers = [layer("Floor", {".": 2}), layer("Walls", {"#": 1, "j": 3})]
        layers.append({"type": "objectgroup", "name": "Things", "objects": things})
        tileset = {"firstgid": 1, "name": "t", "image": "t.png", "imagewidth": 24, "imageheight": 8}
        tiled = {"type": "map", "orientation": "orthogonal", "width": 9, "height": 5, **size}
        tiled |= {"tilesets": [tileset | size], "layers": layers}
        (tmp_path / "a.tmj").write_text(json.dumps(tiled))
        dungeon = workbench.load(tmp_path / "a.tmj", blocking="Walls")
        return exported(dungeon, tmp_path / f"{len(objects)}{suffix}", players=True, tile_size=8)

    plain = export(["#####    ", "#...#    ", "#...#    ", "#...#    ", "#####    "])
    secret = export(
        ["#########", "#...j...#", "#.......#", "#...j...#", "#########"],
        {"id": 2, "type": "secret_door", "x": 36, "y": 20},
        {"id": 3, "gid": 3, "x": 48, "y": 16, "width": 8, "height": 8},
    )
    assert plain == secret


def test_a_wall_of_loose_tiles_has_no_gap_where_it_hides_something(tmp_path):
    def handout(last_row):
        walls = np.array([[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1], last_row])
        tiles = (
            f'<object gid="3" x="{8 * x}" y="{8 * y + 8}" width="8" height="8"/>'
            for y, x in np.argwhere(walls)
        )
        start = '<objectgroup><object id="1" type="start" x="12" y="12"/></objectgroup>'
        faces = f'<objectgroup name="Faces">{"".join(tiles)}</objectgroup>'
        path = write_tmx(tmp_path, tileset(), layer(walls, name="Walls"), faces, start)
        dungeon = workbench.load(path, blocking="Walls", top_down=True)
        return exported(dungeon, tmp_path / "a.png", players=True, tile_size=8)

    assert handout([0, 1, 1, 1, 1]) == handout([1, 1, 1, 1, 1])


def test_an_image_layer_is_only_on_the_game_masters_tabletop(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "t.png")
    (tmp_path / "a.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
        '<imagelayer name="Battle map"><image source="t.png"/></imagelayer></map>'
    )
    with warnings.catch_warnings(action="ignore"):
        dungeon = workbench.load(tmp_path / "a.tmx")
    for players in (True, False):
        warned = workbench.save(dungeon, tmp_path / "a.dd2vtt", players=players)
        png = base64.b64decode(json.loads((tmp_path / "a.dd2vtt").read_text())["image"])
        is_red = Image.open(io.BytesIO(png)).convert("RGB").getpixel((4, 4)) == (255, 0, 0)
        assert (is_red, "Image layers" in str(warned)) == (not players, players)


def test_floors_that_lie_side_by_side_keep_a_secret_between_them():
    def floor_ids(door):
        things = [Thing(1, (0, 0), type="stairs"), Thing(2, (1, 0), type=door)]
        west, east = build_floor([[ROOM] * 3], (), things), build_floor([[ROOM] * 3])
        placed = [replace(west, origin=Origin(0, 0)), replace(east, origin=Origin(3, 0))]
        return [floor.id for floor in as_players_know(build_dungeon(placed)).floors]

    assert (floor_ids("door"), floor_ids("secret_door")) == ([1, 2], [1])


def test_the_players_view_shows_no_difference_either(user, tmp_path):
    user.window.settings.set("reduced_motion", True)

    def shown(secrets):
        workbench.save(adventure(0, secrets), tmp_path / f"{secrets}.dungeon")
        user.open(tmp_path / f"{secrets}.dungeon")
        views = []
        for _ in range(2):
            user.settle()
            views.append(np.array([color_at(user, (x, 3)) for x in range(24)]))
            user.run("dungeon.players")
        return views

    (plain, plain_for_players), (secret, secret_for_players) = shown(0), shown(1)
    assert not np.array_equal(plain, secret)
    assert np.array_equal(plain_for_players, secret_for_players)
    user.run("dungeon.players")
    user.click_row(user.panel(FLOORS).list, 1)
    assert not user.editor.view.floor.tiles.any()


def _objects(attributes, inner="", of_layer='name="Things"'):
    one = f'<object id="2" x="20" y="12" {attributes}><properties>{inner}</properties></object>'
    return f"<objectgroup {of_layer}>{one}</objectgroup>"


def _handout(folder, *parts):
    """The players' picture of a passage of three cells, with the start at its left end."""
    walls = layer(np.pad([[0, 0, 0]], ((1, 2), (1, 1)), constant_values=1), name="Walls")
    start = '<objectgroup><object id="1" type="start" x="12" y="12"/></objectgroup>'
    path = write_tmx(folder, tileset(), layer(np.full((4, 5), 2)), walls, start, *parts)
    dungeon = workbench.load(path, blocking="Walls", top_down=True)
    return exported(dungeon, folder / "a.png", players=True, tile_size=8)


@pytest.mark.parametrize(
    "door",
    [
        _objects('type="HiddenDoor"'),
        _objects('type="TrapDoor"'),
        _objects('type="DisguisedDoor"'),
        _objects('type="Door"', '<property name="perceptionDC" value="15"/>'),
        _objects('type="Door" name="secret door"'),
        _objects('type="Door"', '<property name="isHidden" type="bool" value="true"/>'),
        _objects('type="Door"', of_layer='name="Secrets"'),
        _objects('type="Door"', '<property name="tags" value="wood, secret"/>'),
        _objects('type="Door"', '<property name="DoorKind" value="Hidden"/>'),
    ],
)
def test_a_map_may_call_a_door_secret_in_many_ways(tmp_path, door):
    assert _handout(tmp_path, door) == _handout(tmp_path, _objects('type="SecretDoor"'))


@pytest.mark.parametrize(
    ("part", "is_shown"),
    [
        (_objects('type="Lever"'), True),
        (_objects('type="Lever" visible="0"'), False),
        (_objects('type="Lever"', of_layer='visible="0"'), False),
        (_objects('type="HiddenStairs"'), False),
        (_objects('type="TeleportTrap"'), False),
        (_objects('type="Portal"', of_layer='name="Traps"'), False),
        (_objects('type="Door" name="north door"'), True),
        (_objects('type="CamouflagedStairs"'), False),
        (_objects('type="Stairs" visible="0"'), False),
        (_objects('type="Portal" name="unrevealed portal"'), False),
        (_objects('type="Portal"', of_layer='name="Referee"'), False),
        (_objects('type="Lever"', '<property name="spotDC" value="18"/>'), False),
        (_objects('gid="3" width="8" height="8"', of_layer='name="Illusory props"'), False),
        (_objects('type="Stairs"', '<property name="gmOnly" value="true"/>'), False),
        (_objects('type="Stairs"', '<property name="visible" value="false"/>'), False),
        (_objects('type="Stairs"', '<property name="visible" value="true"/>'), True),
        (_objects('type="Stairs" name="To the secret cove"', '<property name="secret"/>'), True),
        (_objects('gid="3" width="8" height="8"', of_layer='name="Secret props"'), False),
        (layer(np.full((4, 5), 3), name="Traps"), False),
        (layer(np.full((4, 5), 3), name="GM only"), False),
        (layer(np.full((4, 5), 3), name="Secret walls"), True),
        (layer(np.full((4, 5), 1), name="Secrets"), True),
    ],
)
def test_what_a_map_hides_is_not_on_the_handout_but_what_covers_it_is(tmp_path, part, is_shown):
    assert (_handout(tmp_path, part) != _handout(tmp_path)) == is_shown


def test_the_players_key_does_not_name_a_type_or_terrain_in_disguise(tmp_path):
    def handout(name):
        things = [Thing(2, (1, 1), type="stairs"), Thing(3, (3, 1), type=name)]
        floor = build_floor(np.pad([[ROOM, BRICK, ROOM]], 1), [Room(1, Rect(1, 1, 3, 1))], things)
        terrains = (*BUILT_IN_TERRAINS, Terrain(f"{name}'s pool", look="shallow_water"))
        row = EntityType(name, role="monster", look="chest", visibility="seen")
        dungeon = build_dungeon([floor], types=(row,), terrains=terrains)
        return exported(dungeon, tmp_path / "a.pdf", players=True, names=True)

    assert handout("Mimic") == handout("Strongbox")


@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_a_mimic_looks_just_like_a_chest(tmp_path, suffix):
    def handout(name):
        things = [Thing(2, (1, 1), type="stairs"), Thing(3, (3, 1), type=name)]
        floor = build_floor(np.pad([[ROOM] * 3], 1), [Room(1, Rect(1, 1, 3, 1))], things)
        box = EntityType("Strongbox", role="treasure", visibility="seen")
        mimic = replace(box, name="Mimic", color="#ff0000", role="monster", look="chest")
        dungeon = build_dungeon([floor], types=(mimic, box))
        return exported(dungeon, tmp_path / f"a{suffix}", players=True)

    assert handout("Mimic") == handout("Strongbox")


def _neighbours(folder, value, east="East"):
    """Two levels that touch, with a cell of this IntGrid value across the way between them."""
    project = json.loads((Path(__file__).parents[2] / "samples/maps/neighbours.ldtk").read_text())
    values = project["defs"]["layers"][0]["intGridValues"]
    values[0]["color"] = "#404040"
    values.append({"value": 2, "identifier": value, "color": "#ff0000"})
    project["levels"][0]["layerInstances"][2]["intGridCsv"][8] = 1 if value == "wall" else 2
    project["levels"][1]["identifier"] = east
    (folder / "a.ldtk").write_text(json.dumps(project))
    with warnings.catch_warnings(action="ignore"):
        return workbench.load(folder / "a.ldtk")


@pytest.mark.parametrize(
    "value", ["secret", "secret_wall", "HiddenPassage", "secret_door", "cracked_wall"]
)
def test_an_intgrid_value_that_is_called_secret_is_wall_and_hides_what_lies_behind(tmp_path, value):
    dungeon, walled = _neighbours(tmp_path, value), _neighbours(tmp_path, "wall", "Secret_Vault")
    assert len(as_players_know(dungeon).floors) == 1
    pictures = [exported(e, tmp_path / "a.png", players=True) for e in (dungeon, walled)]
    assert pictures[0] == pictures[1]


def test_an_intgrid_value_that_is_called_a_trap_is_floor_to_the_players(tmp_path):
    dungeons = [_neighbours(tmp_path, value) for value in ("spike_trap", "floor")]
    pictures = [exported(each, tmp_path / "a.png", players=True) for each in dungeons]
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize(("name", "floors"), [("Vault", 2), ("Secret_Vault", 1)])
def test_a_level_that_nothing_joins_is_left_out_if_it_is_called_secret(tmp_path, name, floors):
    assert len(as_players_know(_neighbours(tmp_path, "wall", name)).floors) == floors


def _from_watabou(folder, secrets):
    """The secret wing lies to the north-west, so that it moves all that is known."""
    rects, doors, notes = [(0, 0, 5, 4), (5, 1, 1, 1), (2, 4, 1, 1), (1, 5, 3, 3)], [(5, 1, 3)], []
    if secrets:
        rects, doors = [(-1, 1, 1, 1), (-4, -2, 3, 4), *rects[::-1]], [(-1, 1, 6), *doors]
        notes = [{"text": "A loose stone.", "pos": {"x": 3.5, "y": 2.5}}]
    page = {
        "rects": [dict(zip("xywh", each, strict=True)) for each in rects],
        "doors": [dict(zip(("x", "y", "type"), each, strict=True)) for each in doors],
        "notes": notes,
        "columns": [{"x": 3, "y": 2}],
    }
    (folder / "a.json").write_text(json.dumps(page))
    return workbench.load(folder / "a.json")


def _from_donjon(folder, secrets):
    """Two rooms lie equally far from the stairs, and have other numbers beside a secret one."""
    bits = {"room": 2, "corridor": 4, "room_id": 65472, "door": 1 << 17, "locked": 1 << 18}
    bits |= {"secret": 1 << 20, "stair_up": 1 << 23}
    west, east, vault = (3, 2, 1) if secrets else (1, 2, 0)
    cells = {"W": 2 + 64 * west, "E": 2 + 64 * east, "+": bits["door"], "<": bits["stair_up"]}
    cells["L"] = bits["locked" if secrets else "door"]
    cells |= {"V": 2 + 64 * vault, "S": bits["secret"]} if secrets else {}
    rows = ["#" * 12, "#WWL<+EESVV#", "#WW###EE#VV#", "#" * 12]
    contents = {"detail": {"trap": "Darts"}} if secrets else None
    rooms = [{"id": each, "contents": contents} for each in sorted({west, east, vault} - {0})]
    page = {"cell_bit": bits, "cells": [[cells.get(e, 0) for e in row] for row in rows]}
    (folder / "a.json").write_text(json.dumps(page | {"rooms": rooms}))
    return workbench.load(folder / "a.json")


def _from_tiled(folder, secrets):
    """An infinite map, which grows to the west for a secret room whose objects come first."""
    rows = ["##########", "#...#....#", "#........#", "#...#....#", "##########"]
    rows = rows if secrets else ["#" + row[5:] for row in rows]
    things = [("start", 1, 1), ("Torch", 2, 1), ("Torch", 4, 3), ("Statue", 3, 1)]
    if secrets:
        things = [("Mimic", -2, 1), ("SecretDoor", 0, 2), ("Trap", 2, 2), *things[::-1]]
    gids = ",".join("1" if letter == "#" else "0" for letter in "".join(rows))
    width = len(rows[0])

    def chunk(name, data):
        inner = f'<chunk x="{6 - width}" y="0" width="{width}" height="5">{data}</chunk>'
        return f'<layer name="{name}"><data encoding="csv">{inner}</data></layer>'

    objects = "".join(
        f'<object id="{number}" type="{name}" x="{8 * x + 4}" y="{8 * y + 4}"/>'
        for number, (name, x, y) in enumerate(things, 1)
    )
    layers = chunk("Floor", ",".join("2" * 5 * width)), chunk("Walls", gids)
    parts = tileset(), *layers, f"<objectgroup>{objects}</objectgroup>"
    path = write_tmx(folder, *parts, attributes='infinite="1"')
    dungeon = load(path, blocking="Walls", top_down=True)[0]
    seen = (replace(e, visibility="seen") if e.name == "Statue" else e for e in dungeon.types)
    return replace(dungeon, types=tuple(seen))


def _drawn_by_hand(folder, secrets):
    """With its secret room, it has just two tiles of rock on every side."""
    rows = ["...,..", "...#.."] if secrets else ["...###"] * 2
    things = [Thing(2, (2, 2), type="stairs")]
    things += [Thing(3, (5, 2), type="secret_door")] if secrets else []
    floor = build_floor(np.pad(tiles_of(rows), 2), [Room(1, Rect(2, 2, 3, 2))], things)
    return build_dungeon([floor])


@pytest.mark.parametrize("make", [_from_watabou, _from_donjon, _from_tiled, _drawn_by_hand])
def test_secrets_make_no_difference_wherever_the_map_came_from(tmp_path, make):
    plain, secret = make(tmp_path, secrets=False), make(tmp_path, secrets=True)
    assert secret_doors(secret, 0)
    for suffix, options in (each for each in EXPORTS if "rooms" not in each[1]):
        path = tmp_path / f"out{suffix}"
        files = [exported(each, path, players=True, **options) for each in (plain, secret)]
        assert files[0] == files[1], (suffix, options)


def test_a_battle_map_is_not_moved_by_a_secret_wing(tmp_path):
    def battle_map(secrets):
        dungeon = _from_watabou(tmp_path, secrets)
        hall = next(each for each in dungeon.floors[0].rooms if each.rect.w == 5)
        return exported(revise(dungeon, hall.id, name="Hall"), tmp_path / "a.pdf", rooms="Hall")

    assert battle_map(False) == battle_map(True)
