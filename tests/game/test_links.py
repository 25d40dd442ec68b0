"""Each part of the rule format, by the links that it gives."""

import json

import pytest

import workbench
from tests.game.games import (
    BY_CELL,
    ROOM,
    WALLS,
    door,
    entity,
    layer,
    level,
    load,
    thing,
    write_map,
    write_project,
    write_world,
)
from workbench import game as games
from workbench.game.walking import start_of

OPEN = "...... " * 5


def links(game):
    return [(e.from_map, e.cells[0], e.to_map, e.landings, e.fault) for e in games.links(game)]


@pytest.mark.parametrize(
    ("land", "landings"),
    [
        ("centre", {(3, 2)}),
        ("corner", {(2, 1)}),
        ("offset", {(2, 1), (3, 1)}),
        ("any", {(2, 1), (3, 1), (2, 2), (3, 2)}),
        ("beside", {(2, 0), (3, 0), (4, 1), (4, 2), (2, 3), (3, 3), (1, 1), (1, 2)}),
        ("beside:Facing", {(1, 1), (1, 2)}),
        ("beside:other", {(3, 2)}),
    ],
)
def test_where_on_its_target_a_link_lands(tmp_path, land, landings):
    write_map(tmp_path, "a", OPEN, thing(0, 0, "Door", size=(3, 1), map="B", entry="Gate"))
    write_map(tmp_path, "b", OPEN, thing(2, 1, "", "gate", size=(2, 2), facing="left"))
    rule = (
        '[[link]]\nfrom = { class = "door", has = { MAP = "{m}", entry = "{e}" } }\nmap = "{m}"\n'
    )
    (link,) = games.links(
        load(tmp_path, f'{WALLS}{rule}to = {{ name = "{{e}}" }}\nland = "{land}"')
    )
    assert (link.cells, set(link.landings)) == (((0, 0), (1, 0), (2, 0)), landings)


@pytest.mark.parametrize(
    ("element", "cells"),
    [
        ('x="7" y="9" width="32" height="16"/>', ((0, 1), (1, 1))),
        ('x="26" y="26" width="10" height="4"/>', ((1, 1),)),
        ('x="32" y="32" width="16" height="32" gid="1"/>', ((2, 0), (2, 1))),
        ('x="32" y="16" width="16" height="16" rotation="180"/>', ((2, 1),)),
        ('x="33" y="17"><point/></object>', ((2, 1),)),
    ],
)
def test_the_cells_that_a_door_covers(tmp_path, element, cells):
    write_map(tmp_path, "a", OPEN, f'<object name="a" {element}')
    rule = '[[link]]\nfrom = { layer = "Objects", name = "{m}" }\nmap = "{m}"\npixel = "40,63"'
    (link,) = games.links(load(tmp_path, WALLS + rule))
    assert (link.cells, link.landings) == (cells, ((2, 3),))


def test_the_names_of_maps_and_the_four_faults(tmp_path):
    written = [
        "./in/b.tmx,1,1",
        "Home,1,1",
        "Arms Shop,0,0",
        "b,1,1",
        "in/b,5,0",
        "in/b,0,0",
        "in/b,x,1",
    ]
    write_map(tmp_path, "a", OPEN, *(door(k % 6, k // 6, to) for k, to in enumerate(written)))
    write_map(tmp_path, "in/b", ROOM)
    rules = WALLS + 'external = ["* shop"]\nalias = { home = "in/b" }\n'
    game = load(tmp_path, rules + BY_CELL)
    assert game.maps == ["a", "in/b"]
    assert [(to, fault) for _, _, to, _, fault in links(game)] == [
        *[("in/b", None)] * 2,
        ("b", "missing-map"),
        *(("in/b", fault) for fault in ("outside", "blocked", "missing-target")),
    ]
    assert links(load(tmp_path, f'{rules}lookup = "near"{BY_CELL}'))[2][2:] == (
        "in/b",
        ((1, 1),),
        None,
    )


def test_one_door_has_a_link_for_each_destination(tmp_path):
    acts = {
        "act1": "fade,teleport a,1,1,0.3",
        "act2": "teleport player,a,2,2",
        "act3": "teleport a,1,1",
    }
    write_map(tmp_path, "a", OPEN, thing(0, 0, **acts))
    patterns = '["*teleport player,{m},{x},{y}*", "*teleport {m},{x},{y}*"]'
    rule = (
        f'[[link]]\nfrom = {{ has = {{ "*" = {patterns} }} }}\nmap = "{{m}}"\ncell = "{{x}},{{y}}"'
    )
    assert [each[3] for each in links(load(tmp_path, WALLS + rule))] == [((1, 1),), ((2, 2),)]


def write_layer_doors(folder):
    exits = [layer("out", "o.. ...", exit="b.json#side"), layer("on", "... ..o", exit="b.json")]
    write_map(folder, "a", "... ...", layers=[*exits, layer("start", ".o. ...")])
    back = layer("back", "o.. ...", exit="a.json")
    write_map(
        folder, "b", "... ...", layers=[layer("side", ".oo ..."), layer("start", "... o.."), back]
    )


LAYER_DOORS = [
    ("a", (0, 0), "b", ((1, 0), (2, 0)), None),
    ("a", (2, 1), "b", ((0, 1),), None),
    ("b", (0, 0), "a", ((1, 0),), None),
]


def test_a_tile_layer_is_a_door_and_a_capture_has_a_default(tmp_path):
    write_layer_doors(tmp_path)
    rule = '[[link]]\nfrom = { has = { exit = ["{m}#{e}", "{m}"] } }\nmap = "{m}"\n'
    assert (
        links(load(tmp_path, WALLS + rule + 'to = { layer = "{e|start}" }\nland = "any"'))
        == LAYER_DOORS
    )


def write_side_doors(folder):
    write_map(
        folder,
        "a",
        OPEN,
        thing(5, 2, "entry", "west"),
        thing(0, 2, "entry", "east"),
        eastExit="b",
        northExit="",
    )
    write_map(
        folder, "b", OPEN, thing(0, 1, "entry", "east"), thing(5, 1, "entry", "west"), westExit="a"
    )


SIDE_DOORS = [("a", (5, 0), "b", ((0, 1),), None), ("b", (0, 0), "a", ((5, 2),), None)]


def test_a_maps_properties_name_its_neighbours(tmp_path):
    write_side_doors(tmp_path)
    rule = '[[link]]\nfrom = { edge = "{side}Exit" }\nmap = "{value}"\n'
    assert (
        links(load(tmp_path, WALLS + rule + 'to = { layer = "Objects", name = "{side}" }'))
        == SIDE_DOORS
    )


def write_references(folder):
    first = entity("Door", "d1", 1, 1, target=("b", "d2"), second=None, facing="Down")
    second = entity("Door", "d2", 2, 2, target=None, second=("a", "d1"), facing="Up")
    lost = entity("Door", "d3", 3, 3, target=("a", "gone"), second=None)
    write_project(folder, level("A", ROOM, first), level("B", ROOM, second, lost, at=(9, 0)))


REFERENCES = [
    ("A", (1, 1), "B", ((2, 1),), None),
    ("B", (2, 2), "A", ((1, 2),), None),
    ("B", (3, 3), "A", (), "missing-target"),
]


def test_an_entity_refers_to_another(tmp_path):
    write_references(tmp_path)
    rule = '[[link]]\nfrom = { class = "Door" }\nref = ["target", "second"]\nland = "beside:facing"'
    game = load(tmp_path, 'maps = "game.ldtk"\n' + rule)
    assert links(game) == REFERENCES
    file, line = workbench.check(game)[0].source()
    assert '"iid": "d3"' in file.read_text().splitlines()[line + 1]
    file.write_text(file.read_text().replace('"gone"', '"d1"'))
    after = games.refresh(game)
    assert (links(after)[2][4], after.survey("A")) == (None, game.survey("A"))


def test_levels_touch_at_one_depth_and_a_fine_cell_is_blocked_if_all_its_parts_are(tmp_path):
    west, east = level("A", "...# ..#o ..## ..##", parts=2), level("B", ".. ..", at=(2, 0))
    write_project(tmp_path, west, east, level("C", ".. ..", at=(0, 2), depth=1))
    game = load(tmp_path, 'maps = "game.ldtk"\nedges = "jump"\nblocks = [{ layer = "Walls" }]')
    assert game.survey("A").ground.costs.tolist() == [[1, 1], [1, 0]]
    assert [(each[0], each[2], each[4]) for each in links(game)] == [
        ("A", "B", None),
        ("B", "A", None),
    ]
    (problem,) = (each for each in workbench.check(game) if each.severity == "error")
    assert (problem.code, problem.map, problem.cells) == ("edge-mismatch", "B", ((0, 1),))


@pytest.mark.parametrize(("edges", "fault"), [("walk", None), ("jump", "blocked")])
def test_a_wall_on_the_far_side_of_an_edge(tmp_path, edges, fault):
    write_map(tmp_path, "a", "### ... ###")
    write_map(tmp_path, "b", "#.. #.. #..")
    write_world(tmp_path, a=(0, 0), b=(48, 16))
    game = load(tmp_path, WALLS.replace("**/*.tmx", "all.world") + f'edges = "{edges}"')
    assert links(game) == [
        ("a", (2, 1), "b", ((0, 0), (0, 1)), fault),
        ("b", (0, 0), "a", ((2, 1), (2, 2)), None),
    ]


def test_a_bare_world_with_a_pattern(tmp_path):
    for name in ("m0_0", "m1_0", "m0_1"):
        write_map(tmp_path, name, ".. ..")
    pattern = {"regexp": r"m(\d)_(\d)\.tmx", "multiplierX": 32, "multiplierY": 32}
    (tmp_path / "grid.world").write_text(json.dumps({"patterns": [pattern]}))
    with pytest.warns(UserWarning, match="A world has no rules"):
        game = workbench.load(tmp_path / "grid.world")
    assert sorted(e[2] for e in links(game) if e[0] == "m0_0") == ["m0_1", "m1_0"]
    assert len(links(game)) == 4


def test_an_infinite_map_in_json_keeps_its_own_cells(tmp_path):
    chunk = {"x": -16, "y": -16, "width": 2, "height": 1, "data": [1, 0]}
    doors = [
        {"id": k, "x": -32, "y": -32, "type": "door", "properties": [{"name": "to", "value": to}]}
        for k, to in enumerate(["a,-15,-16", "a,-16,-16"], 1)
    ]
    layers = [
        {"id": 2, "type": "tilelayer", "name": "Walls", "chunks": [chunk]},
        {"id": 1, "type": "objectgroup", "objects": doors},
    ]
    tiled = {"infinite": True, "tilewidth": 16, "tileheight": 16, "layers": layers}
    (tmp_path / "a.json").write_text(json.dumps(tiled, indent=0))
    (tmp_path / "items.json").write_text("[]")
    game = load(tmp_path, 'maps = "*.json"\nblocks = [{ layer = "Walls" }]' + BY_CELL)
    assert [(e[1], e[4]) for e in links(game)] == [((-2, -2), None), ((-2, -2), "blocked")]
    file, line = workbench.check(game)[0].source()
    assert file.read_text().splitlines()[line : line + 2] == ['"id": 2,', '"x": -32,']


@pytest.mark.parametrize(
    ("selector", "blocked"),
    [
        ('{ layer = "w*", not = { id = [1, 2] } }', [0]),
        ('{ tile = { ledge = "*" } }', [2]),
        ('{ class = "rock", not = { has = { "*" = "*" } } }', [3]),
        ("{ has = { solid = true } }", [4]),
        ("{ object = 7 }", [3]),
    ],
)
def test_what_a_selector_blocks(tmp_path, selector, blocked):
    write_map(tmp_path, "a", "#ov..", thing(3, 0, "Rock", id=7), thing(4, 0, "Rock", solid="true"))
    game = load(tmp_path, f'maps = "*.tmx"\nblocks = [{selector}]')
    assert [x for x in range(5) if not game.survey("a").is_open((x, 0))] == blocked


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (write_layer_doors, LAYER_DOORS),
        (write_side_doors, SIDE_DOORS),
        (write_references, REFERENCES),
    ],
)
def test_each_convention_is_drafted(tmp_path, write, expected):
    write(tmp_path)
    assert links(games.draft(tmp_path)) == expected


def test_a_draft_tells_pixels_from_cells_and_doors_from_prose(tmp_path):
    for name, other in ("ab", "ba"):
        warp = thing(1, 3, "Warp", level=f"{other}.tmx", spawnX=16, spawnY=32)
        sign = thing(2, 1, "Sign", text=f"This is the way to {other}", music=name)
        write_map(tmp_path / "data" / "maps", name, ROOM, warp, sign)
    game = games.draft(tmp_path)
    assert links(game) == [("a", (1, 3), "b", ((1, 2),), None), ("b", (1, 3), "a", ((1, 2),), None)]
    assert games.fit(game)[1:3] == ["2 of 2 doors resolve", "walls in 2 of the maps"]
    assert list(tmp_path.iterdir()) == [tmp_path / "data"]


def test_a_drafted_start_in_a_wall_is_beside_it_as_the_landings_are(tmp_path):
    for name, other in ("ab", "ba"):
        gate = thing(2, 4, "door", f"by_{other}", map=other, entrance=f"by_{name}", side="up")
        statue = [thing(1, 0, "", "player_start", side="down")] if name == "a" else []
        write_map(tmp_path, name, ROOM, gate, *statue)
    game = games.draft(tmp_path)
    assert start_of(game) == ("a", (1, 1))
    assert workbench.check(game) == []


@pytest.mark.parametrize("marks", ["oooo o..o oooo", ".... .oo. ...."])
def test_a_draft_tells_by_the_landings_what_walkable_means(tmp_path, marks):
    for name, other in ("ab", "ba"):
        file = write_map(tmp_path, name, marks, door(1, 1, f"{other},2,1"))
        file.write_text(file.read_text().replace("Walls", "Walkable"))
    costs = games.draft(tmp_path).survey("a").ground.costs
    assert costs.tolist() == [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]


def test_the_cells_of_an_isometric_map(tmp_path):
    objects = door(1, 2, "a,3,0"), '<object type="door" gid="2" x="48" y="32" name="b"/>'
    file = write_map(tmp_path, "a", "...# .... ....", *objects)
    file.write_text(
        file.read_text().replace('tilewidth="16"', 'orientation="isometric" tilewidth="32"', 1)
    )
    game = load(tmp_path, WALLS + 'things = [{ name = "b" }]' + BY_CELL)
    assert links(game) == [("a", (1, 2), "a", ((3, 0),), "blocked")]
    assert game.survey("a").things[0][1] == ((2, 1),)
