"""Other people's maps are judged fairly: what blocks, what each object is, and what is in doubt."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.dungeon.maps.samples import FAULTS, load
from tests.tiled_maps import layer, read, tileset, write_noise, write_tmx
from workbench.core import DocumentError, Severity
from workbench.dungeon import ROCK, ROOM, Thing, build_dungeon, build_floor, revise
from workbench.dungeon.edits import change_anywhere
from workbench.dungeon.formats.maps.imports import reloaded
from workbench.dungeon.model.floor import Doubt, Origin
from workbench.io.maps.guessing import guess_blocking
from workbench.io.maps.merge.painting import TileNames, columns_of
from workbench.io.maps.tiled.blocking import blocked_cells

HALL = np.pad(np.zeros((2, 7), int), 1, constant_values=1)
POST = np.pad([[1]], ((1, 2), (4, 4)))
SOLID = '<tile id="0"><properties><property name="solid" value="true"/></properties></tile>'
UNREACHED = "chest-unreachable"


def thing(kind="", x=1, y=1, name="", size=(1, 1), **properties):
    listed = "".join(f'<property name="{k}" value="{v}"/>' for k, v in properties.items())
    box = f'x="{8 * x}" y="{8 * y}" width="{8 * size[0]}" height="{8 * size[1]}"'
    return f'<object type="{kind}" name="{name}" {box}><properties>{listed}</properties></object>'


def objects(*things, name="Things"):
    numbered = (
        each.replace(" ", f' id="{k + len(name) * 99}" ', 1) for k, each in enumerate(things)
    )
    return f'<objectgroup name="{name}">{"".join(numbered)}</objectgroup>'


def hall(folder, *things, more=""):
    return write_tmx(
        folder, tileset(), layer(HALL, name="Walls"), more, objects(*things), size=(9, 4)
    )


def verdict(path, **options):
    """The codes of the errors, and whether anything is noted as not checked."""
    problems = workbench.check(load(path, **options)[0])
    errors = {each.code for each in problems if each.severity == Severity.ERROR}
    return errors, any(each.code == "not-checked" for each in problems)


START, GOAL = thing("start"), thing("goal", 7)


@pytest.mark.parametrize(
    ("name", "options", "errors", "noted"),
    [
        ("sealed-start-in-wall.tmx", {}, {"in-rock", UNREACHED}, False),
        ("sealed-monster-spawn.tmx", {}, {UNREACHED}, False),
        ("walled.tmj", {}, set(), True),
        ("wide_door.tmx", {}, {"key-behind-lock", UNREACHED}, False),
        ("two_wall_layers.tmx", {}, {UNREACHED}, False),
        ("two_wall_layers.tmx", {"blocking": "Walls, Walls2"}, {UNREACHED}, False),
        ("two_wall_layers.tmx", {"blocking": "Walls"}, set(), False),
        ("two_wall_layers.tmx", {"side_view": True}, set(), True),
        ("old_intgrid.ldtk", {}, {UNREACHED}, False),
        ("tiled-1.12/classes.tmx", {}, {"no-key", UNREACHED}, False),
        ("town.tmx", {}, set(), True),
        ("wall_torch.tmx", {}, set(), False),
        ("neighbours.ldtk", {}, set(), False),
        ("separate_levels.ldtk", {}, set(), False),
        ("ladder_value.ldtk", {}, set(), True),
        ("ladder_value.ldtk", {"top_down": True}, set(), False),
        ("ladder_value.ldtk", {"top_down": True, "blocking": "Collisions"}, {UNREACHED}, False),
    ],
)
def test_the_verdict(name, options, errors, noted):
    assert verdict(FAULTS / name, **options) == (errors, noted)


@pytest.mark.parametrize(
    "change", [{"worldLayout": "LinearHorizontal"}, {"worldDepth": 1}, {"worldX": 48}]
)
def test_levels_that_do_not_touch_are_not_joined(tmp_path, change):
    project = json.loads((FAULTS / "neighbours.ldtk").read_text())
    (project if "worldLayout" in change else project["levels"][1]).update(change)
    (path := tmp_path / "apart.ldtk").write_text(json.dumps(project))
    assert verdict(path) == (set(), True)


@pytest.mark.parametrize("blocking", ["shapes", "Props"])
def test_a_large_tile_blocks_all_its_cells(blocking):
    blocked = ~workbench.load(FAULTS / "big_tile.tmx", blocking=blocking).walkable(0)
    assert np.argwhere(blocked).tolist() == [[1, 2], [1, 3], [2, 2], [2, 3]]


def test_a_shape_is_flipped_with_its_tile_as_numpy_flips_it(tmp_path):
    chance = random.Random(0)
    for flips in range(8):
        x, y, (w, h) = chance.randrange(2), chance.randrange(2), chance.choice([(1, 2), (2, 1)])
        shape = f'<object x="{8 * x}" y="{8 * y}" width="{8 * w}" height="{8 * h}"/>'
        big = tileset(f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>', (32, 24))
        gids = np.zeros((4, 5), np.uint32)
        gids[3, 0] = 1 + (flips << 29)
        own = np.zeros((3, 4), bool)
        own[y : y + h, x : x + w] = True
        own = (own.T if flips & 1 else own)[:: -1 if flips & 2 else 1, :: -1 if flips & 4 else 1]
        expected = np.pad(own, ((4 - len(own), 0), (0, 5 - own.shape[1])))
        tiled = read(write_tmx(tmp_path, big, layer(gids)))
        assert blocked_cells(tiled, ["shapes"]).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("parts", "terms", "in_doubt"),
    [
        ([layer(HALL)], ["nothing"], ()),
        ([layer(HALL, name="Walls"), layer(POST, name="Wall shadows")], ["Walls"], None),
        ([layer(HALL, name="Walls"), layer(POST, name="Water")], ["Walls"], ("Water",)),
        ([layer(HALL, name="collision"), layer(POST, name="Walls")], ["collision"], None),
        ([layer(HALL, name="Solid"), layer(POST, name="enemy_collision")], ["Solid"], None),
        (
            [layer(HALL, name="Walls"), layer(POST, name="Behind walls")],
            ["Walls"],
            ("Behind walls",),
        ),
        ([f'<group name="Collision">{layer(HALL)}</group>'], ["Collision"], None),
        ([layer(HALL, name="NoWalk")], ["NoWalk"], None),
        ([layer(HALL, name="Walkable")], ["Walkable"], ("Walkable",)),
        ([layer(1 - HALL, name="Walkable")], ["outside:Walkable"], ("Walkable",)),
        ([objects(thing(), name="Collisions")], ["Collisions"], None),
        ([objects(thing(name="wall"), START, name="Obstacles")], ["objects:wall"], None),
    ],
)
def test_what_blocks_is_guessed(tmp_path, parts, terms, in_doubt):
    tiled = read(write_tmx(tmp_path, tileset(), *parts, size=(9, 4)))
    assert guess_blocking([tiled]) == (tuple(terms), in_doubt)


def test_tiles_that_say_so_block_and_other_walls_are_in_doubt(tmp_path):
    parts = tileset(SOLID), layer(HALL), layer(2 * POST, name="Walls")
    guess = guess_blocking([read(write_tmx(tmp_path, *parts, size=(9, 4)))])
    assert guess == (("property:solid", "Walls"), ("Walls",))


def test_a_name_may_hold_a_comma(tmp_path):
    path = hall(tmp_path, more=layer(POST, name="Posts, tall"))
    dungeon = workbench.load(path, blocking="Posts, tall,Walls")
    assert (dungeon.walkable(0) == (HALL + POST == 0)).all()


@pytest.mark.parametrize(
    ("things", "starts", "is_doubted"),
    [
        ([thing("PlayerStart"), thing("PlayerStart", 2)], [1, 2], False),
        ([thing("spawn", name="Slime"), thing("spawn", 2, name="Player")], [2], False),
        (
            [thing(name="NPC_START"), thing("EnemySpawn", 2), thing("spawn", 3, enemy="rat")],
            [],
            False,
        ),
        ([thing("SpawnPoint")], [1], False),
        ([thing("spawn"), thing("spawn", 2)], [1, 2], True),
        ([thing("spawn", size=(3, 2))], [1], True),
        ([thing(name="spawn_house")], [1], True),
    ],
)
def test_where_play_starts(tmp_path, things, starts, is_doubted):
    dungeon, _ = load(hall(tmp_path, *things))
    assert [each.cell[0] for each in dungeon.with_role("start")] == starts
    assert bool(dungeon.floors[0].doubts) == is_doubted


@pytest.mark.parametrize(
    ("door", "key"),
    [
        (("BossDoor", {}), ("Boss Key", {})),
        (("Door", {"locked": "true"}), ("Key", {})),
        (("Gate2", {"key": "red"}), ("KeyCard", {"key": "red"})),
        (("Door", {"lockedWith": "KeyA"}), ("Item", {"type": "KeyA"})),
        (("Door", {"locked": "true"}), ("Item", {"name": "Key"})),
        (("Door", {"locked": "true"}), ("NPC", {"gives": "key"})),
        (("Door", {"requires": "gold_key"}), ("Pickup", {"name": "GoldKey"})),
        (("Door", {"color": "red"}), ("Key", {"color": "red"})),
        (("LockedDoor", {}), ("SmallKey", {})),
    ],
)
def test_the_users_lock_and_key_are_paired_under_their_own_names(tmp_path, door, key):
    lock = thing(door[0], 4, size=(1, 2), **door[1])
    path = hall(tmp_path, START, GOAL, lock, thing(key[0], 2, **key[1]))
    rows = {row.name: (row.role, row.footprint) for row in load(path)[0].types}
    assert (rows[door[0]], rows[key[0]]) == (("lock", (1, 2)), ("key", (1, 1)))
    assert verdict(path) == (set(), False)
    behind = hall(tmp_path, START, GOAL, lock, thing(key[0], 6, **key[1]))
    assert verdict(behind) == ({"key-behind-lock", UNREACHED}, False)


@pytest.mark.parametrize(
    ("opener", "locked", "expected"),
    [
        ("Key", "false", ({"key-behind-lock", UNREACHED}, False)),
        ("Switch", "true", ({"key-behind-lock", UNREACHED}, False)),
        ("Switch", "false", (set(), True)),
    ],
)
def test_what_refers_to_a_door_opens_it(tmp_path, opener, locked, expected):
    door = thing("Door", 4, size=(1, 2), locked=locked)
    behind = referring(thing(opener, 6), target=FIRST)
    assert verdict(hall(tmp_path, door, START, GOAL, behind)) == expected


ACROSS = np.pad([[1], [1]], ((1, 1), (4, 4)))
SHUT = layer(ACROSS, name="Walls 2")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (objects(thing("Rock", 4, size=(1, 2), solid="true"), name="o"), (set(), True)),
        (objects(thing("Rock", 4, solid="true"), name="o"), (set(), False)),
        (objects(thing("", 4, size=(1, 2)), name="Trees"), (set(), True)),
        (layer(HALL, name="Collision") + SHUT, (set(), True)),
        (layer(HALL, name="Collision") + layer(POST, name="Walls 2"), (set(), False)),
        (layer(ACROSS + HALL, name="Collision") + layer(POST, name="Bridge"), (set(), True)),
        (SHUT + objects(thing("FakeWall", 4), name="o"), (set(), False)),
        (SHUT + objects(thing("BreakableWall", 4), name="o"), (set(), True)),
        (
            SHUT + objects(thing("Warp", 2, to="b"), thing("", 6, name="b"), name="o"),
            (set(), False),
        ),
        (SHUT + objects(thing("Warp", 2, destX=6, destY=1), name="o"), (set(), True)),
        (SHUT + objects(thing("Warp", 2, destX=6, map="cave"), name="o"), ({UNREACHED}, False)),
        (SHUT + objects(thing("", 6, name="start"), name="Guard path"), ({UNREACHED}, False)),
    ],
    ids=range(12),
)
def test_what_may_close_or_open_the_only_way(tmp_path, more, expected):
    assert verdict(hall(tmp_path, START, GOAL, more=more)) == expected


@pytest.mark.parametrize(("kind", "is_noted"), [("House", True), ("Player", False)])
def test_a_start_inside_a_solid_object_is_in_doubt_unless_it_is_the_player(
    tmp_path, kind, is_noted
):
    solid = thing(kind, 1, size=(2, 2), solid="true")
    assert verdict(hall(tmp_path, START, GOAL, solid)) == (set(), is_noted)


@pytest.mark.parametrize("name", ["out.tmx", "out.ldtk"])
def test_objects_without_ids_stay_what_they_are_in_an_export(tmp_path, name):
    walls = thing("wall", 3), thing("wall", 5, 2)
    old = f'<objectgroup name="Old">{"".join((START, *walls, GOAL))}</objectgroup>'
    dungeon = load(hall(tmp_path, more=old))[0]
    workbench.save(dungeon, tmp_path / name)
    back = load(tmp_path / name)[0]
    found = [(each.type, each.cell) for each in back.floors[0].things]
    assert found == [("start", (1, 1)), ("goal", (7, 1))]
    assert np.array_equal(back.walkable(0), dungeon.walkable(0))


def test_walls_come_back_where_two_pictures_have_one_name(tmp_path):
    (tmp_path / "other").mkdir()
    write_noise(tmp_path / "other" / "noise.png", 32)
    wide, narrow = (tileset(image=f'width="{width}" height="64"') for width in (64, 32))
    narrow = narrow.replace('"1"', '"65"').replace("noise.png", "other/noise.png")
    wall = objects(thing("wall", 4, size=(1, 2)))
    ground = layer(np.ones_like(HALL)) + layer(10 * ACROSS, name="Fence")
    path = write_tmx(tmp_path, wide, narrow, ground, wall, size=(9, 4))
    dungeon = load(path)[0]
    workbench.save(dungeon, tmp_path / "out.tmx")
    assert not dungeon.walkable(0).all()
    assert np.array_equal(load(tmp_path / "out.tmx")[0].walkable(0), dungeon.walkable(0))


def test_tiles_of_two_pictures_of_one_name_are_told_apart(tmp_path):
    (tmp_path / "other").mkdir()
    write_noise(tmp_path / "other" / "noise.png", 64)
    again, other = (tileset().replace('"1"', f'"{gid}"') for gid in (65, 129))
    other = other.replace("noise.png", "other/noise.png")
    tiled = read(write_tmx(tmp_path, tileset(), again, other, layer(ACROSS), size=(9, 4)))
    names = TileNames(tiled, columns_of(tiled))
    assert names.code_of(2) == names.code_of(66) != names.code_of(130)


def test_a_plain_door_may_be_what_a_plain_key_opens(tmp_path):
    things = START, GOAL, thing("Door", 4), thing("Key", 6)
    assert verdict(hall(tmp_path, *things, more=SHUT)) == (set(), True)


@pytest.mark.parametrize(("walls", "errors"), [("all round", {UNREACHED}), ("to the edge", set())])
def test_a_doubt_about_one_level_excuses_only_what_it_could_change_on_the_next(walls, errors):
    west, east = np.full((2, 5, 7), ROOM, np.uint8)
    east[1:4, 2 : 5 if walls == "all round" else 7] = ROCK
    east[2, 3 : 4 if walls == "all round" else 7] = ROOM
    start, goal = Thing(1, (0, 0), type="stairs"), Thing(2, (3, 2), type="chest")
    floors = [
        replace(build_floor(west, [], [start]), origin=Origin(0, 0), doubts=(Doubt("blocking"),)),
        replace(build_floor(east, [], [goal]), origin=Origin(7, 0)),
    ]
    problems = workbench.check(build_dungeon(floors))
    assert {each.code for each in problems if each.severity == Severity.ERROR} == errors


def test_a_bridge_can_be_excepted(tmp_path):
    path = hall(tmp_path, START, GOAL, more=SHUT + layer(POST, name="Bridge"))
    assert verdict(path, blocking="Walls,Walls 2") == ({UNREACHED}, False)
    assert verdict(path, blocking="except:Bridge,Walls,Walls 2") == (set(), False)


def test_an_entrance_in_the_wall_is_a_start_for_want_of_a_better_one(tmp_path):
    entrance = thing("entrance", 0)
    assert verdict(hall(tmp_path, entrance, GOAL)) == (set(), False)
    assert verdict(hall(tmp_path, entrance, GOAL, more=SHUT)) == ({UNREACHED}, False)
    assert load(hall(tmp_path, entrance, thing("Player", 3)))[0].start.cell == (3, 1)


def test_nameless_objects_take_their_layers_role(tmp_path):
    layers = objects(thing(), name="Player-Spawn") + objects(thing("", 7), name="Exit")
    assert verdict(hall(tmp_path, more=SHUT + layers)) == ({UNREACHED}, False)


def test_a_start_that_is_cut_off_from_every_way_out_is_warned_of(tmp_path):
    dungeon, _ = load(hall(tmp_path, START, more=SHUT + objects(thing("", 7), name="Portals")))
    assert [e.code for e in workbench.check(dungeon) if not e.is_note] == ["unreachable"]


def test_options_name_the_start_and_the_goal(tmp_path):
    path = hall(tmp_path, START, thing("Ann", 6), thing("", 7, name="Flag"), more=SHUT)
    assert verdict(path) == (set(), True)
    assert verdict(path, goal="Flag") == verdict(path, goal="7,2") == ({UNREACHED}, False)
    assert verdict(path, start="Ann", goal="Flag") == (set(), False)
    assert verdict(path, start="8,3", goal="Flag") == ({"in-rock"}, False)
    with pytest.raises(DocumentError, match=r"no object is called 'Bob'.*'Ann'"):
        load(path, start="Bob")
    with pytest.raises(DocumentError, match="Off the map: goal=9,1"):
        load(path, goal="9,1")


def test_every_object_keeps_its_id():
    dungeon, _ = load(FAULTS / "tiled-1.12" / "v112.tmx")
    assert {each.name: each.id for each in dungeon.floors[0].things} == {"box": 1, "pill": 2}


def test_a_lock_whose_key_may_be_in_a_chest_is_not_checked(tmp_path):
    lock = thing("LockedDoor", 4, size=(1, 2))
    assert verdict(hall(tmp_path, START, GOAL, lock)) == ({"no-key", UNREACHED}, False)
    assert verdict(hall(tmp_path, START, GOAL, lock, thing("Chest", 2))) == (set(), True)


def test_a_door_that_is_unlocked_in_the_map_is_unlocked_here(tmp_path):
    dungeon, _ = load(path := hall(tmp_path, thing("Door", 4, locked="true")))
    hall(tmp_path, thing("Door", 4, locked="false"))
    new = reloaded(dungeon, path.as_posix(), [])
    assert [(new.role_of(each), each.lock) for each in new.floors[0].things] == [("door", 0)]


def test_a_layer_that_blocked_and_is_gone_is_in_doubt(tmp_path):
    dungeon, _ = load(path := hall(tmp_path, START, GOAL))
    path.write_text(path.read_text().replace("Walls", "Stone"))
    assert reloaded(dungeon, path.as_posix(), []).floors[0].doubts == (
        Doubt("blocking", ("Walls",)),
    )


@pytest.mark.parametrize(
    ("walls", "expected"),
    [
        ([(4.1, 1, 0.2, 2)], ({UNREACHED}, False)),
        ([(4, 1, 1, 0.6), (4, 2.4, 1, 0.6)], (set(), True)),
        ([(1.8, 1, 0.2, 0.2)], (set(), True)),
    ],
    ids=["a thin wall", "a gap between two cells", "a pebble beside the start"],
)
def test_rounding_shapes_to_cells_gives_no_error_of_its_own(tmp_path, walls, expected):
    shapes = objects(*(thing("", x, y, size=size) for x, y, *size in walls), name="Stones")
    assert verdict(hall(tmp_path, START, GOAL, more=shapes), blocking="Walls,Stones") == expected


def test_things_that_all_stand_on_walls_suggest_a_side_view(tmp_path):
    standing = [thing("Coin", x, 2) for x in range(2, 7)]
    assert load(hall(tmp_path, *standing))[0].floors[0].doubts == (Doubt("view"),)
    assert not load(hall(tmp_path, *standing), top_down=True)[0].floors[0].doubts


@pytest.mark.parametrize(("name", "is_seen"), [("Trees", True), ("Loot", False)])
def test_players_see_a_nameless_picture_only_among_the_scenery(tmp_path, name, is_seen):
    picture = objects('<object gid="3" x="16" y="16"/>', name=name)
    (row,) = load(hall(tmp_path, more=picture))[0].types
    assert row.visible == is_seen


def referring(source, **references):
    listed = (f'<property name="{k}" type="object" value="{v}"/>' for k, v in references.items())
    return source.replace("<properties>", "<properties>" + "".join(listed))


FIRST = len("Things") * 99
"""The id of the first object of a hall."""
DOOR, WALL = thing("Door", 4, size=(1, 2)), thing("Wall", 4, size=(1, 2))


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([DOOR, referring(thing("Terminal", 6), disables=FIRST)], (set(), True)),
        ([DOOR, thing("Switch", 6, channel="a")], (set(), True)),
        ([thing("Marker", 6), referring(thing("Hole", 2), to=FIRST), WALL], (set(), True)),
        ([thing("Marker", 3), referring(thing("Hole", 2), to=FIRST), WALL], ({UNREACHED}, False)),
        ([thing("Entrance", 6), referring(thing("Exit", 2), next=FIRST), WALL], (set(), False)),
        ([thing("LaserBarrier", 4, size=(1, 2))], (set(), True)),
        ([thing("Door", 4, size=(1, 2), locked="true", open="true")], (set(), False)),
        ([thing("LockedDoor", 4, size=(1, 2)), thing("Player", 2, bag="Key")], (set(), True)),
        ([thing("Crate", 4)], (set(), False)),
        ([thing("Wall", 4, size=(1, 2), solid="false"), thing("Wall", 2, 2)], (set(), False)),
    ],
)
def test_what_objects_do_to_the_way(tmp_path, things, expected):
    path = write_tmx(
        tmp_path,
        tileset(),
        layer(HALL, name="Collision"),
        objects(*things, START, GOAL),
        size=(9, 4),
    )
    assert verdict(path) == expected


def test_an_end_in_rock_is_an_error_only_as_the_one_goal(tmp_path):
    end = thing("", 0, 0, "end")
    assert verdict(hall(tmp_path, START, GOAL, end)) == (set(), False)
    assert "in-rock" in verdict(hall(tmp_path, START, end))[0]


@pytest.mark.parametrize(("height", "errors"), [(1, set()), (2, {UNREACHED})])
def test_a_player_among_the_collision_shapes_is_no_wall(tmp_path, height, errors):
    shapes = objects(thing("", name="Player"), GOAL, thing("", 4, size=(1, height)), name="Solid")
    assert verdict(hall(tmp_path, more=shapes), blocking="Walls,Solid") == (errors, False)


def test_the_rest_of_a_map_is_no_outskirts_if_someone_is_met_only_there(tmp_path):
    walls = layer(np.pad(np.ones((4, 2), int), ((0, 0), (2, 5))), name="Walls")
    path = write_tmx(tmp_path, tileset(), walls, objects(START, thing("Nurse", 3)), size=(9, 4))
    assert "unreachable" in [each.code for each in workbench.check(load(path)[0])]


def test_what_comes_to_decide_the_verdict_is_in_doubt_until_it_is_answered_or_gone(tmp_path):
    dungeon, _ = load(path := hall(tmp_path, START, GOAL))
    link, boulder = path.as_posix(), thing("Boulder", 4, size=(1, 2))
    hall(tmp_path, START, GOAL, boulder)
    doubted = reloaded(dungeon, link, [])
    assert doubted.floors[0].doubts == (Doubt("blocking", ("objects:Boulder",)),)
    answered = reloaded(doubted, link, [], "Walls")
    hall(tmp_path, START, GOAL, boulder, thing("Coin", 2))
    assert not reloaded(answered, link, []).floors[0].doubts
    hall(tmp_path, START, GOAL)
    assert not reloaded(doubted, link, []).floors[0].doubts


@pytest.mark.parametrize(
    ("things", "noted"),
    [
        ([thing("Statue", 4, size=(1, 2))], True),
        ([thing("", 4, size=(1, 2))], True),
        ([thing("Statue", 4), thing("Golem", 4, 2)], True),
        ([thing("Statue", 4)], False),
        ([thing("Statue", 4, size=(1, 2), solid="false")], False),
        ([thing("MusicZone", 4, size=(1, 2))], False),
        ([thing("Swamp", size=(5, 2))], False),
    ],
)
def test_unknown_objects_across_the_only_way_are_noted(tmp_path, things, noted):
    path = hall(tmp_path, START, GOAL, more=objects(*things, name="Others"))
    assert verdict(path) == (set(), noted)
    assert verdict(path, blocking="Walls") == (set(), False)


def test_an_object_gains_a_class_only_if_it_is_given_a_type(tmp_path):
    dungeon, _ = load(hall(tmp_path, *(thing("", 2, name=n) for n in ("door", "box", "pot"))))
    pot = replace(dungeon.floors[0].things[-1], type="chest")
    dungeon = change_anywhere(dungeon, [pot])
    workbench.save(dungeon, out := tmp_path / "out.tmx")
    written = (each for group in read(out).object_layers for each in group.objects)
    assert {e.name: e.type for e in written} == {"door": "", "box": "", "pot": "chest"}
    types = {each.name: each.type for each in load(out)[0].floors[0].things}
    assert types == {"door": "door", "box": "object", "pot": "chest"}


def neighbours(folder, change):
    """The two levels that touch, after a change to the project and each level's layers."""
    project = json.loads((FAULTS / "neighbours.ldtk").read_text())
    change(project, *(level["layerInstances"] for level in project["levels"]))
    (path := folder / "world.ldtk").write_text(json.dumps(project))
    return path


@pytest.mark.parametrize(("cell", "is_noted"), [(7, True), (2, False)])
def test_a_second_int_grid_is_in_doubt_where_it_closes_the_way(tmp_path, cell, is_noted):
    def flood(project, west, east):
        values = [{"value": 1, "identifier": "water"}]
        project["defs"]["layers"].append({"uid": 4, "identifier": "Sea", "intGridValues": values})
        cells = [int(each == cell) for each in range(15)]
        west.append({**west[-1], "__identifier": "Sea", "layerDefUid": 4, "intGridCsv": cells})

    assert verdict(neighbours(tmp_path, flood)) == (set(), is_noted)


def test_an_int_grid_that_fills_its_levels_is_not_all_wall(tmp_path):
    def fill(project, west, east):
        project["defs"]["layers"][0]["intGridValues"].append({"value": 2, "identifier": "soil"})
        for layers in (west, east):
            layers[-1]["intGridCsv"] = [each or 2 for each in layers[-1]["intGridCsv"]]

    filled, plain = load(neighbours(tmp_path, fill))[0], load(FAULTS / "neighbours.ldtk")[0]
    assert np.array_equal(filled.walkable(0), plain.walkable(0))
    assert Doubt("blocking", ("soil",)) in filled.floors[0].doubts


def test_an_empty_cell_among_painted_floor_is_in_doubt(tmp_path):
    def pave(project, west, east):
        project["defs"]["layers"][0]["intGridValues"].append({"value": 2, "identifier": "floor"})
        west[-1]["intGridCsv"][6:10] = 2, 0, 2, 2
        east[-1]["intGridCsv"][5:9] = 2, 2, 2, 2

    path = neighbours(tmp_path, pave)
    assert verdict(path) == (set(), True)
    assert UNREACHED in verdict(path, blocking="class:wall,outside:Collisions")[0]


def test_a_key_may_be_brought_from_a_level_apart(tmp_path):
    def part(project, west, east):
        project["levels"][1]["worldX"] = 400
        for layers, name, x in ((west, "Key", 16), (east, "Player", 8), (east, "LockedDoor", 16)):
            entities = layers[0]["entityInstances"]
            entities.append({**entities[0], "__identifier": name, "iid": name, "px": [x, 8]})

    assert verdict(neighbours(tmp_path, part)) == (set(), True)


def keyed(folder, *keys, **properties):
    locks = (thing("LockedDoor", x, size=(1, 2)) for x in (3, 5))
    return hall(folder, START, GOAL, *locks, *(thing("SmallKey", *at, **properties) for at in keys))


@pytest.mark.parametrize(
    ("keys", "properties", "is_wrong", "is_noted"),
    [
        ([(2, 1)], {}, False, True),
        ([(2, 1), (6, 1)], {}, False, True),
        ([(2, 1), (4, 1)], {}, False, False),
        ([(2, 1)], {"single_use": "false"}, False, False),
        ([(2, 1)], {"single_use": "true"}, True, False),
        ([(6, 1)], {}, True, False),
    ],
)
def test_keys_are_in_doubt_where_using_them_up_decides(
    tmp_path, keys, properties, is_wrong, is_noted
):
    errors, noted = verdict(keyed(tmp_path, *keys, **properties))
    assert (bool(errors), noted) == (is_wrong, is_noted)


def test_the_doubt_about_keys_lasts_until_it_is_answered(tmp_path):
    dungeon, _ = load(path := keyed(tmp_path, (2, 1)))
    (note,) = (each for each in workbench.check(dungeon) if each.code == "not-checked")
    ticked = change_anywhere(dungeon, [replace(dungeon.parts[note.ids[0]], single_use=True)])
    keyed(tmp_path, (2, 2))
    for each, is_noted in ((dungeon, True), (ticked, False), (note.fix.apply(dungeon), False)):
        problems = workbench.check(reloaded(each, path.as_posix(), []))
        assert any(problem.code == "not-checked" for problem in problems) == is_noted


@pytest.mark.parametrize(
    ("x", "rows", "value", "is_noted"),
    [
        (4, (2, 3), "wall", True),
        (5, (3,), "wall", True),
        (4, (0, 1), "wall", False),
        (4, (2, 3), "carpet", False),
    ],
)
def test_a_partly_blocked_cell_is_in_doubt_where_it_decides(tmp_path, x, rows, value, is_noted):
    def build(project, west, east):
        values = [{"value": 1, "identifier": value}]
        project["defs"]["layers"].append({"uid": 4, "identifier": "Fine", "intGridValues": values})
        cells = [int(k % 10 == x and k // 10 in rows) for k in range(60)]
        grid = {"__gridSize": west[-1]["__gridSize"] // 2, "__cWid": 10, "__cHei": 6}
        fine = {"__identifier": "Fine", "layerDefUid": 4, "intGridCsv": cells}
        west.insert(1, west[-1] | grid | fine)

    dungeon, _ = load(path := neighbours(tmp_path, build))
    assert verdict(path) == (set(), is_noted)
    for name in ("out.ldtk", "out.tmx", "out.dungeon"):
        workbench.save(dungeon, tmp_path / name)
    assert verdict(tmp_path / "out.dungeon") == (set(), is_noted)
    if is_noted:
        assert UNREACHED in verdict(path, blocking="Collisions,Fine (partly wall)")[0]


def test_a_cell_is_said_to_be_on_the_first_of_several_levels(tmp_path):
    for path, is_said in ((FAULTS / "neighbours.ldtk", True), (hall(tmp_path, START), False)):
        assert any("first level" in each for each in load(path, goal="2,1")[1]) == is_said


@pytest.mark.parametrize(("name", "is_asked"), [("Stairs", True), ("Coin", False)])
def test_stairs_between_levels_apart_ask_where_they_lead(tmp_path, name, is_asked):
    def part(project, west, east):
        project["levels"][1]["worldX"] = 400
        entities = west[0]["entityInstances"]
        entities.append({**entities[0], "__identifier": name, "iid": name, "px": [16, 8]})

    problems = workbench.check(load(neighbours(tmp_path, part))[0])
    assert any("Set Leads To" in str(each.text) for each in problems) == is_asked


@pytest.mark.parametrize(
    ("kind", "cell", "severities"),
    [
        ("exit", (30, 1), [Severity.WARNING]),
        ("player", (3, -9), [Severity.WARNING]),
        ("key", (-9, 1), [Severity.WARNING]),
        ("portal", (3, 30), [Severity.WARNING]),
        ("enemy", (30, 1), [Severity.NOTE]),
        ("portal", (9, 1), []),
        ("cloud", (30, 1), []),
    ],
)
def test_an_object_well_off_the_map_is_reported(tmp_path, kind, cell, severities):
    def found(dungeon):
        return [each for each in workbench.check(dungeon) if each.code == "off-the-map"]

    workbench.save(load(hall(tmp_path, START, GOAL, thing(kind, *cell)))[0], tmp_path / "a.dungeon")
    dungeon = workbench.load(tmp_path / "a.dungeon")
    assert [each.severity for each in found(dungeon)] == severities
    for problem in found(dungeon):
        assert not found(revise(dungeon, problem.ids[0], cell=(4, 2)))


@pytest.mark.parametrize("kind", ["portal", "chest"])
def test_a_link_or_a_chest_deep_in_a_wall_gives_no_clean_bill(tmp_path, kind):
    dungeon = load(hall(tmp_path, START, GOAL, thing(kind, 0, 0)))[0]
    assert [(e.code, e.severity) for e in workbench.check(dungeon)] == [("in-rock", Severity.NOTE)]


def test_a_portal_whose_class_is_its_destination_is_a_link(tmp_path):
    dungeon = load(hall(tmp_path, START, GOAL, thing("cellar", 3, name="portal")))[0]
    assert [each.name for each in dungeon.with_role("link")] == ["portal"]


@pytest.mark.parametrize(("height", "noted"), [(1, False), (2, True)])
def test_walking_over_a_way_to_another_map_gives_no_clean_bill(tmp_path, height, noted):
    portal = thing("portal", 4, size=(1, height), map="town.tmx")
    assert verdict(hall(tmp_path, START, GOAL, portal)) == (set(), noted)


@pytest.mark.parametrize(
    ("things", "noted"),
    [
        ((START, GOAL), False),
        ((thing("start", 4), GOAL), True),
        ((START, GOAL, thing("LockedDoor", 4, 2), thing("Key", 6, single_use="false")), True),
    ],
)
def test_a_layer_of_walls_is_in_doubt_under_the_start_or_beside_a_lock(tmp_path, things, noted):
    layers = layer(HALL, name="Collision"), layer(POST, name="Walls")
    path = write_tmx(tmp_path, tileset(), *layers, objects(*things), size=(9, 4))
    assert verdict(path) == (set(), noted)
