"""What players know of a room behind a wall, however the map says that it is secret."""

import numpy as np
import pytest

import workbench
from tests.tiled_maps import layer, tileset, write_tmx
from workbench.dungeon import ROOM, Rect, Room, Thing, add, build_dungeon, build_floor, paint
from workbench.dungeon.analysis.secrecy import known_cells
from workbench.dungeon.handouts.players import as_players_know, why_undecided
from workbench.dungeon.handouts.room_key import key_of

WALL, SAND, SPIKES = 1, 2, 3
DOOR = '<object id="2" type="Door" x="20" y="12"/>'
SECRET = '<properties><property name="secret" type="bool" value="true"/></properties>'


def midway(gid, name):
    return layer(np.pad([[gid]], ((1, 2), (2, 2))), name=name)


def passage(folder, part):
    """A passage of three cells, with the start at its left end."""
    walls = layer(np.pad([[0, 0, 0]], ((1, 2), (1, 1)), constant_values=WALL), name="Walls")
    start = '<objectgroup><object id="1" type="start" x="12" y="12"/></objectgroup>'
    path = write_tmx(folder, tileset(), layer(np.full((4, 5), SAND)), walls, start, part)
    return workbench.load(path, blocking="Walls", top_down=True)


def furniture(kind, properties=""):
    shape = f'<object id="2" type="{kind}" x="16" y="8" width="8" height="8">{properties}</object>'
    return f"<objectgroup>{shape}</objectgroup>"


def area(name):
    shape = f'<object id="2" name="{name}" x="16" y="8" width="16" height="8"/>'
    return f"<objectgroup>{shape}</objectgroup>"


@pytest.mark.parametrize(
    ("part", "known"),
    [
        (midway(WALL, "Secret walls"), 1),
        (midway(SPIKES, "FakeWalls"), 1),
        (midway(SPIKES, "Secret Doors"), 1),
        (midway(WALL, "Secrets"), 1),
        (midway(SPIKES, "Secrets"), 3),
        (f'<group name="GM only"><objectgroup name="Doors">{DOOR}</objectgroup></group>', 1),
        (f'<group name="Cellar"><objectgroup name="Doors">{DOOR}</objectgroup></group>', 3),
        (f'<objectgroup name="Doors">{SECRET}{DOOR}</objectgroup>', 1),
        (midway(SPIKES, "Secret cover"), 1),
        (midway(WALL, "Breakable"), 1),
        (midway(SPIKES, "Breakable"), 3),
        (midway(WALL, "Overlay").replace("<layer ", '<layer class="SecretWall" '), 1),
        (furniture("Bookcase", SECRET), 1),
        (furniture("SecretTapestry"), 1),
        (furniture("Bookcase"), 3),
        (furniture("Coin", SECRET), 3),
        (area("Secret room 2"), 1),
        (area("Hint of the secret room"), 3),
    ],
)
def test_a_layer_a_group_or_an_area_hides_what_lies_behind(tmp_path, part, known):
    assert known_cells(passage(tmp_path, part))[0].sum() == known


@pytest.mark.parametrize(("properties", "is_a_way"), [(SECRET, True), ("", False)])
def test_one_wall_object_adds_to_the_layer_of_walls(tmp_path, properties, is_a_way):
    walls = layer(np.pad([[0, 0, 0]], ((1, 2), (1, 1)), constant_values=WALL), name="Walls")
    ends = '<object id="1" type="start" x="12" y="12"/><object id="3" type="goal" x="28" y="12"/>'
    parts = walls, f"<objectgroup>{ends}</objectgroup>", furniture("Wall", properties)
    with pytest.warns(UserWarning, match="guessed: Walls"):
        dungeon = workbench.load(write_tmx(tmp_path, tileset(), *parts), top_down=True)
    assert known_cells(dungeon)[0].sum() == 1
    assert any(each.severity == "error" for each in workbench.check(dungeon)) != is_a_way


def test_a_wall_tile_with_the_property_secret_looks_like_the_others(tmp_path):
    odd = f'<tile id="{SPIKES - 1}">{SECRET}</tile></tileset>'
    walls = layer([[WALL] * 6 + [SPIKES, WALL, WALL], [0] * 9], name="Walls")
    start = '<objectgroup><object id="1" type="start" x="4" y="12"/></objectgroup>'
    path = write_tmx(tmp_path, tileset().replace("</tileset>", odd), walls, start, size=(9, 2))
    known = as_players_know(workbench.load(path, blocking="Walls", top_down=True))
    assert known.floors[0].layers.read().tile_layers[0].gids[0].tolist() == [WALL] * 9


@pytest.mark.parametrize(("group", "is_shown"), [("GM", False), ("Cellar", True)])
def test_the_tiles_of_the_game_masters_group_are_left_out(tmp_path, group, is_shown):
    dungeon = passage(tmp_path, f'<group name="{group}">{midway(SPIKES, "Marks")}</group>')
    art = as_players_know(dungeon).floors[0].layers.read()
    assert any(SPIKES in each.gids for each in art.tile_layers) == is_shown


@pytest.mark.parametrize("link", ["stairs", "portal"])
def test_a_sealed_room_is_unknown_even_with_a_way_out(link):
    things = [Thing(1, (0, 0), type="stairs"), Thing(2, (3, 0), type=link)]
    dungeon = build_dungeon([build_floor([[ROOM, ROOM, 0, ROOM]], (), things)])
    assert known_cells(dungeon)[0].tolist() == [[True, True, False, False]]


def test_a_torch_on_the_secret_side_of_a_wall_is_left_out():
    tiles = [[0] * 3, [ROOM] * 3, [ROOM, 0, 0], [ROOM] * 3]
    things = [Thing(1, (0, 1), type="stairs"), Thing(2, (0, 2), type="secret_door")]
    things += [Thing(3, (2, 0), type="torch"), Thing(4, (2, 2), type="torch")]
    known = as_players_know(build_dungeon([build_floor(tiles, (), things)]))
    assert {each.id for each in known.floors[0].things} == {1, 3}


def test_a_secret_door_does_not_copy_the_one_statue_in_its_wall(tmp_path):
    statue = 4
    walls = layer([[WALL] * 4 + [statue, WALL, 0, WALL, WALL], [0] * 9], name="Walls")
    things = '<object id="1" type="start" x="4" y="12"/>'
    things += '<object id="2" type="SecretDoor" x="52" y="4"/>'
    parts = tileset(), layer(np.full((2, 9), SAND)), walls, f"<objectgroup>{things}</objectgroup>"
    path = write_tmx(tmp_path, *parts, size=(9, 2))
    known = as_players_know(workbench.load(path, blocking="Walls", top_down=True))
    top = known.floors[0].layers.read().tile_layers[1].gids[0]
    assert top.tolist() == [WALL] * 4 + [statue] + [WALL] * 4


def test_the_tops_of_walls_have_no_gap_at_a_secret_door(tmp_path):
    top, end = 4, 5
    walls = layer([[0] * 9, [WALL] * 6 + [0, WALL, WALL]], name="Walls")
    tops = layer([[0] * 9, [top] * 5 + [end, 0, end, top]], name="Tops")
    tops = tops.replace("<layer ", '<layer offsety="-8" ')
    things = '<object id="1" type="start" x="4" y="4"/>'
    things += '<object id="2" type="SecretDoor" x="52" y="12"/>'
    parts = layer(np.full((2, 9), SAND)), walls, tops, f"<objectgroup>{things}</objectgroup>"
    path = write_tmx(tmp_path, tileset(), *parts, size=(9, 2))
    known = as_players_know(workbench.load(path, blocking="Walls", top_down=True))
    assert known.floors[0].layers.read().tile_layers[2].gids[0].tolist() == [top] * 9


def test_the_shadow_of_a_wall_has_no_gap_at_a_secret_door_and_a_rug_stays(tmp_path):
    shadow, end, rug = 4, 5, 6
    bare = [0] * 12
    walls = layer([[WALL] * 8 + [0] + [WALL] * 3, bare, bare, bare], name="Walls")
    shadows = layer([bare, [shadow] * 7 + [end, 0, end, shadow, shadow], bare, bare], name="Shade")
    rugs = [0] * 6 + [rug] + [0] * 5
    things = '<object id="1" type="start" x="4" y="20"/>'
    things += '<object id="2" type="SecretDoor" x="68" y="4"/>'
    parts = (
        layer(np.full((4, 12), SAND)),
        walls,
        shadows,
        layer([bare, rugs, bare, bare], name="Rugs"),
    )
    things = f"<objectgroup>{things}</objectgroup>"
    path = write_tmx(tmp_path, tileset(), *parts, things, size=(12, 4))
    known = as_players_know(workbench.load(path, blocking="Walls", top_down=True))
    layers = known.floors[0].layers.read().tile_layers
    assert layers[2].gids[1].tolist() == [shadow] * 12
    assert layers[3].gids[1].tolist() == rugs


@pytest.mark.parametrize("mat", [0, 7])
def test_the_ground_before_a_secret_door_gets_no_patch_from_further_along(tmp_path, mat):
    grass = 4
    ground, mats, walls = np.full((6, 14), grass), np.zeros((6, 14), int), np.zeros((6, 14), int)
    ground[:, 10:13] = SAND
    mats[1, 11] = mat
    walls[0] = [WALL] * 11 + [0, WALL, WALL]
    things = '<object id="1" type="start" x="4" y="20"/>'
    things += '<object id="2" type="SecretDoor" x="92" y="4"/>'
    parts = layer(ground), layer(mats, name="Rugs"), layer(walls, name="Walls")
    things = f"<objectgroup>{things}</objectgroup>"
    path = write_tmx(tmp_path, tileset(), *parts, things, size=(14, 6))
    known = as_players_know(workbench.load(path, blocking="Walls", top_down=True))
    layers = known.floors[0].layers.read().tile_layers
    assert layers[0].gids[1:].tolist() == ground[1:].tolist()
    assert layers[1].gids.tolist() == mats.tolist()


def walls_as_shown(folder, rows, things=""):
    """The players' walls of a map. Digits are tiles, `@` is a start and `S` a secret door."""
    for letter, name in ("@", "start"), ("S", "SecretDoor"):
        for y, x in np.argwhere(np.array(list(map(list, rows))) == letter):
            things += f'<object id="{ord(letter)}" type="{name}" x="{8 * x + 4}" y="{8 * y + 4}"/>'
    walls = np.array([[int(each) if each.isdigit() else 0 for each in row] for row in rows])
    parts = layer(np.full(walls.shape, SAND)), layer(walls, name="Walls")
    things = f"<objectgroup>{things}</objectgroup>"
    path = write_tmx(folder, tileset(), *parts, things, size=walls.shape[::-1])
    known = as_players_know(workbench.load(path, blocking="Walls", top_down=True))
    gids = known.floors[0].layers.read().tile_layers[1].gids
    return ["".join(map(str, row)).replace("0", ".") for row in gids]


def test_with_no_secret_every_wall_keeps_its_tile(tmp_path):
    chest = '<object id="2" type="chest" x="4" y="4"/>'
    shown = walls_as_shown(tmp_path, [".....", "11311", "@....", "44444"], chest)
    assert shown == [".....", "11311", ".....", "44444"]


def test_a_wall_runs_on_where_a_secret_room_joins_it(tmp_path):
    rows = ["1111......1111", "11131S11113111", "@.............", "44444444444444"]
    assert walls_as_shown(tmp_path, rows)[1:] == ["1" * 14, "." * 14, "4" * 14]


def test_a_wall_with_a_secret_behind_it_takes_no_tiles_from_another_wall(tmp_path):
    rows = [
        "........4444444",
        "1S1111144444444",
        "@......4.......",
        "...............",
        "444444444444444",
    ]
    assert walls_as_shown(tmp_path, rows)[1] == "111111144444444"


def test_a_wall_of_objects_has_no_gap_at_a_secret_door(tmp_path):
    block = '<object id="{}" name="blocker" gid="1" x="{}" y="8" width="8" height="8"/>'
    things = "".join(block.format(x + 1, 8 * x) for x in range(7) if x != 5)
    things += '<object id="8" type="start" x="4" y="12"/>'
    things += '<object id="9" type="SecretDoor" x="44" y="4"/>'
    parts = layer(np.full((2, 7), SAND)), f"<objectgroup>{things}</objectgroup>"
    path = write_tmx(tmp_path, tileset(), *parts, size=(7, 2))
    dungeon = workbench.load(path, blocking="objects:blocker", top_down=True)
    link = as_players_know(dungeon).floors[0].layers
    blocks = [each for each in link.read().object_layers[0].objects if each.id not in link.ids]
    assert sorted(each.x for each in blocks) == list(range(0, 56, 8))


@pytest.mark.parametrize("lock", ['type="LockedDoor"', 'type="Door" name="locked"'])
@pytest.mark.parametrize(("other", "seen"), [("", ["Door", "Door"]), (SECRET, ["door"])])
def test_a_lock_looks_like_the_plain_doors_that_players_know(tmp_path, lock, other, seen):
    doors = f'<object id="2" {lock} x="20" y="12"/>'
    doors += f'<object id="3" type="Door" x="28" y="12">{other}</object>'
    dungeon = passage(tmp_path, f"<objectgroup>{doors}</objectgroup>")
    assert len(dungeon.with_role("lock")) == 1
    assert [each.type for each in as_players_know(dungeon).with_role("door", "lock")] == seen


def test_the_order_of_doors_does_not_tell_which_is_locked():
    def shown(locked, plain):
        things = [Thing(1, (0, 0), type="stairs"), Thing(2, (locked, 0), type="locked_door")]
        things.append(Thing(3, (plain, 0), type="door"))
        known = as_players_know(build_dungeon([build_floor([[ROOM] * 6], (), things)]))
        return [(each.cell, each.type) for each in known.floors[0].things]

    assert shown(2, 4) == shown(4, 2) == [((0, 0), "stairs"), ((2, 0), "door"), ((4, 0), "door")]


HALL, VAULT = (0, 0), (5, 0)


def hall_and_vault(*things, names=("", "")):
    """A floor with a hall of two cells, a secret door, and a vault of four."""
    rooms = [Room(11, Rect(0, 0, 2, 1), name=names[0]), Room(12, Rect(3, 0, 4, 1), name=names[1])]
    return build_floor([[ROOM] * 7], rooms, [*things, Thing(10, (2, 0), type="secret_door")])


def side_shown(dungeon, floor=0):
    """The side that players get, or None if their version is refused."""
    count = int(known_cells(dungeon)[floor].sum())
    assert bool(why_undecided(dungeon, floor)) == (count == 0)
    return {0: None, 2: HALL, 4: VAULT}[count]


@pytest.mark.parametrize(
    ("things", "vault", "side"),
    [
        ([], "", None),
        ([Thing(1, VAULT, type="chest")], "", None),
        ([Thing(1, VAULT, type="pit")], "", None),
        ([Thing(1, VAULT, type="portal")], "", None),
        ([Thing(1, VAULT, type="stairs", secret=True)], "", None),
        ([Thing(1, HALL, type="ladder")], "", HALL),
        ([Thing(1, VAULT, type="stairs"), Thing(2, HALL, type="stairs")], "", None),
        ([Thing(1, VAULT, type="stairs"), Thing(2, HALL, type="ladder")], "", None),
        ([Thing(1, VAULT, type="stairs"), Thing(2, HALL, type="stairs", start=True)], "", HALL),
        ([], "Secret vault", HALL),
        ([Thing(1, VAULT, type="stairs")], "Secret vault", None),
        ([Thing(1, VAULT, type="stairs"), Thing(2, HALL, type="stairs")], "Secret vault", HALL),
    ],
)
def test_only_what_the_map_says_decides_the_players_side(things, vault, side):
    assert side_shown(build_dungeon([hall_and_vault(*things, names=("Hall", vault))])) == side


@pytest.mark.parametrize(("is_secret", "side"), [(False, HALL), (True, None)])
def test_stairs_from_the_top_floor_lead_to_the_players_side(is_secret, side):
    top = build_floor([[ROOM] * 3], (), [Thing(1, (0, 0), type="stairs", leads_to=2)])
    below = hall_and_vault(Thing(2, HALL, type="stairs", leads_to=1, secret=is_secret))
    assert side_shown(build_dungeon([top, below]), 1) == side


def test_a_start_on_another_floor_does_not_decide_a_floor_that_it_does_not_reach():
    top = build_floor([[ROOM] * 3], (), [Thing(1, (0, 0), type="stairs", start=True)])
    dungeon = build_dungeon([top, hall_and_vault()])
    assert (why_undecided(dungeon, 0), side_shown(dungeon, 1)) == (None, None)


def test_a_generated_entrance_stays_the_start_when_a_secret_room_gets_stairs():
    dungeon = workbench.new("dungeon", seed=7)
    x, y = dungeon.start.cell
    way = [*((at, 0) for at in range(x)), *((x, at) for at in range(y))]
    things = [Thing(901, (0, 0), type="stairs"), Thing(902, (1, 0), type="secret_door")]
    known = known_cells(add(paint(dungeon, 0, way, ROOM), 0, *things))[0]
    assert (known[y, x], known[0, 2], known[0, 0]) == (True, True, False)


def test_the_key_calls_no_room_secret_while_the_side_is_in_doubt():
    entries = key_of(build_dungeon([hall_and_vault()]), 0)
    assert [each.is_secret for each in entries] == [False, False]


@pytest.mark.parametrize(
    ("hall", "vault", "edge", "side"),
    [
        ("Portal", "Chest", WALL, HALL),
        ("Portal", "Stairs", WALL, None),
        ("Chest", "Stairs", 0, None),
        ("Chest", "spawn_point_a", WALL, None),
    ],
)
def test_the_players_side_of_a_map_from_tiled(tmp_path, hall, vault, edge, side):
    walls = np.pad([[0] * 7], 1, constant_values=WALL)
    walls[1, 0] = edge
    things = "".join(
        f'<object id="{x}" type="{name}" x="{8 * x + 4}" y="12"/>'
        for x, name in ((2, hall), (3, "SecretDoor"), (6, vault))
    )
    parts = layer(walls, name="Walls"), f"<objectgroup>{things}</objectgroup>"
    path = write_tmx(tmp_path, tileset(), *parts, size=(9, 3))
    assert side_shown(workbench.load(path, blocking="Walls", top_down=True)) == side
