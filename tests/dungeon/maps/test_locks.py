"""What the properties of other people's doors and keys say about locks."""

import numpy as np
import pytest

import workbench
from tests.dungeon.maps.samples import load
from tests.dungeon.maps.test_verdicts import (
    FIRST,
    GOAL,
    START,
    UNREACHED,
    hall,
    objects,
    referring,
    thing,
    verdict,
)
from tests.tiled_maps import layer, tileset, write_tmx
from workbench.dungeon.handouts.players import players_warnings
from workbench.dungeon.model.by_hand import build_dungeon, build_floor
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.terrain import tiles_of

WON, NOTED = (set(), False), (set(), True)
WALL = layer([[int(x == 4) for x in range(9)]] * 4, name="Inner walls")
BEHIND = ({UNREACHED, "key-behind-lock"}, False)


def door(x=4, kind="Door", **properties):
    return thing(kind, x, size=(1, 2), **properties)


def key(x, y=1, **properties):
    return thing("Key", x, y, **properties)


def shown(source, gid):
    return source.replace("<object ", f'<object gid="{gid}" ')


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([GOAL, door(name="Locked door"), key(6)], BEHIND),
        ([GOAL, door(name="locked"), key(2)], WON),
        ([GOAL, door(name="Locked door", locked="false")], WON),
        ([GOAL, door(kind="UnlockedDoor")], WON),
        ([thing("Exit", 7, name="Locked exit")], NOTED),
    ],
)
def test_a_name_says_whether_a_way_is_locked(tmp_path, things, expected):
    assert verdict(hall(tmp_path, START, *things)) == expected


@pytest.mark.parametrize(
    "count", ["keys", "keysRequired", "keys_needed", "requiredKeys", "keyCount"]
)
@pytest.mark.parametrize(("second_at", "expected"), [(3, WON), (6, BEHIND)])
def test_a_door_takes_as_many_keys_as_it_says(tmp_path, count, second_at, expected):
    path = hall(tmp_path, START, GOAL, door(**{count: 2}), key(2), key(second_at))
    assert verdict(path) == expected
    workbench.save(load(path)[0], tmp_path / "out.tmx")
    assert verdict(tmp_path / "out.tmx") == expected


@pytest.mark.parametrize(
    ("of_doors", "of_keys"),
    [("keyId", "id"), ("key", "id"), ("id", "doorId"), ("type", "type"), ("keytype", "KeyType")],
)
@pytest.mark.parametrize(("first", "expected"), [(1, WON), (2, BEHIND)])
def test_properties_pair_locks_with_keys(tmp_path, of_doors, of_keys, first, expected):
    doors = (door(x, locked="true", **{of_doors: number}) for x, number in ((3, 1), (5, 2)))
    keys = key(2, **{of_keys: first}), key(4, **{of_keys: 3 - first})
    assert verdict(hall(tmp_path, START, GOAL, *doors, *keys)) == expected


@pytest.mark.parametrize(
    "things",
    [
        [door(locked="true"), key(6), thing("Chest", 2, contents="gold, key")],
        [door(key="red"), key(6, name="red"), thing("Enemy", 2, drops="RED_KEY")],
        [door(locked="true"), key(6), thing("Enemy", 2, hasKey="true")],
        [door(3, locked="true"), door(5, locked="true"), key(2, amount=2, single_use="true")],
        [door(3, keys=2), door(5, keys=2), key(2), key(2, 2)],
        [door(3, locked="true", id=1), door(5, locked="true", id=2), key(2, id=2), key(4, id=1)],
        [door(locked="true", color="red"), key(2, color="blue")],
        [door(locked="true", color="red"), thing("BlueKey", 2)],
        [door(locked="true", color="red"), key(2, name="blue")],
        [door(locked="true", channel=2), key(2, channel=1)],
        [door(locked="true", id=2), key(2, doorId=1)],
        [door(locked="true", channel=2), key(2, channel=1), key(6, channel=2)],
        [door(locked="true"), shown(key(2, 2), 1), shown(key(6, 2), 2)],
        [door(locked="false", key="red"), key(6, name="red")],
        [door(open="true", key="red"), key(6, name="red")],
        [door(locked="true", cost=50), key(2)],
        [door(coinsRequired=3)],
        [door(oneWay="true")],
        [door(kind="OneWayDoor")],
    ],
)
def test_a_lock_that_its_keys_alone_do_not_decide_is_noted(tmp_path, things):
    assert verdict(hall(tmp_path, START, GOAL, *things)) == NOTED


@pytest.mark.parametrize(("key_at", "expected"), [(2, WON), (6, BEHIND)])
@pytest.mark.parametrize(
    "says", [{"state": "locked"}, {"DoorType": "Locked"}, {"unlocked": "false"}]
)
def test_a_door_may_be_locked_by_its_state(tmp_path, says, key_at, expected):
    things = door(color="red", **says), key(key_at, color="Red")
    assert verdict(hall(tmp_path, START, GOAL, *things)) == expected


@pytest.mark.parametrize(("key_at", "expected"), [(2, WON), (6, BEHIND)])
@pytest.mark.parametrize("kind", ["Lock", "KeyDoor", "KeyBlock"])
def test_a_lock_has_many_names(tmp_path, kind, key_at, expected):
    assert verdict(hall(tmp_path, START, GOAL, door(kind=kind), key(key_at))) == expected


def test_the_colour_of_a_lock_finds_the_key_of_that_name(tmp_path):
    things = door(locked="true", color="red"), thing("BlueKey", 2)
    for red in (thing("RedKey", 6), key(6, name="red")):
        assert verdict(hall(tmp_path, START, GOAL, *things, red)) == BEHIND


def test_a_lock_that_says_it_is_not_locked_needs_no_key(tmp_path):
    assert verdict(hall(tmp_path, START, GOAL, door(kind="KeyDoor", locked="false"))) == WON


def test_a_key_that_may_fit_an_unpaired_lock_is_not_said_to_open_nothing(tmp_path):
    path = hall(tmp_path, START, GOAL, door(locked="true", cost=50), key(2))
    assert {each.code for each in workbench.check(load(path)[0])} == {"not-checked"}


def test_keys_that_differ_in_nothing_that_concerns_a_lock_are_alike(tmp_path):
    keys = shown(key(5, 2, glow="red"), 1), shown(key(6, 2, glow="blue"), 1 | 1 << 31)
    assert verdict(hall(tmp_path, START, GOAL, door(locked="true"), *keys)) == BEHIND


@pytest.mark.parametrize("held", ["gold", "blue key", "The key to this door is lost"])
def test_a_chest_that_holds_no_such_key_excuses_nothing(tmp_path, held):
    things = door(key="red"), key(6, name="red"), thing("Chest", 2, contents=held)
    assert verdict(hall(tmp_path, START, GOAL, *things)) == BEHIND


@pytest.mark.parametrize("kind", ["Exit", "ExitDoor"])
def test_a_locked_exit_must_be_opened(tmp_path, kind):
    way_out = thing(kind, 3, locked="true")
    assert workbench.check(load(hall(tmp_path, START, way_out, key(2)))[0]) == []
    for keys in ([key(6)], [key(2), thing("ExitKey", 6)]):
        assert UNREACHED in verdict(hall(tmp_path, START, way_out, *keys, more=WALL))[0]
    assert verdict(hall(tmp_path, START, way_out)) == NOTED


@pytest.mark.parametrize(
    ("kind", "target", "says", "expected"),
    [
        ("Stairs", "far", {}, WON),
        ("Stairs", "far", {"locked": "true"}, NOTED),
        ("Teleporter", "far", {"sound": "whoosh"}, NOTED),
        ("Teleporter", "far", {"map": "cellar"}, ({UNREACHED}, False)),
        ("Door", FIRST, {}, WON),
        ("Door", FIRST, {"locked": "true"}, NOTED),
    ],
)
def test_what_lies_beyond_a_locked_way_is_noted(tmp_path, kind, target, says, expected):
    if target == FIRST:
        near = referring(thing(kind, 2, **says), target=target)
    else:
        near = thing(kind, 2, target=target, **says)
    far = thing("Door" if kind == "Door" else "Marker", 6, name="far")
    assert verdict(hall(tmp_path, far, near, START, GOAL, more=WALL)) == expected


@pytest.mark.parametrize("name", ["locked", "requiresBossKey", "lockId"])
@pytest.mark.parametrize(("value", "expected"), [("true", NOTED), ("false", WON)])
def test_a_locked_chest_that_serves_as_the_goal_is_noted(tmp_path, name, value, expected):
    chest = thing("Chest", 6, **{name: value}).replace(" value=", ' type="bool" value=')
    assert verdict(hall(tmp_path, START, chest)) == expected


@pytest.mark.parametrize(
    "things",
    [
        [door(kind="SealedDoor")],
        [door(kind="bossdoor")],
        [door(kind="Portcullis")],
        [door(name="barred door")],
        [door(condition="has_amulet")],
        [door(enabled="false")],
        [door(state="jammed")],
        [door(requiresBossKey="true").replace(" value=", ' type="bool" value='), key(2)],
        [door(key="red", requires="amulet"), key(2, name="red")],
        [door(locked="true", tier="gold"), key(2, metal="iron")],
        [door(kind="RedDoor", minLevel=5), thing("RedKey", 2)],
    ],
)
def test_a_door_that_says_more_than_is_understood_is_noted(tmp_path, things):
    dungeon = load(hall(tmp_path, START, GOAL, *things))[0]
    (note,) = workbench.check(dungeon)
    assert note.code == "not-checked"
    assert "may_be_locked" in note.message
    assert workbench.check(note.fix.apply(dungeon)) == []
    workbench.save(dungeon, tmp_path / "out.tmx")
    assert verdict(tmp_path / "out.tmx") == NOTED


def test_an_exit_or_a_way_may_be_locked_too(tmp_path):
    assert verdict(hall(tmp_path, START, thing("Exit", 7, when="boss_dead"))) == NOTED
    stairs = referring(thing("Stairs", 2, when="boss_dead"), target=FIRST)
    assert verdict(hall(tmp_path, thing("Marker", 6), stairs, START, GOAL, more=WALL)) == NOTED


@pytest.mark.parametrize(
    "things",
    [
        [door(kind="WoodenDoor", name="door 2", state="closed", openSound="creak")],
        [door(kind="RedDoor"), thing("RedKey", 2)],
        [door(kind="SealedDoor", may_be_locked="false")],
        [thing("SealedDoor", 4)],
    ],
)
def test_a_door_that_is_plain_or_not_in_the_way_needs_no_note(tmp_path, things):
    assert verdict(hall(tmp_path, START, GOAL, *things)) == WON


def test_what_players_are_not_shown_in_doubt_is_named(tmp_path):
    things = door(kind="OddDoor"), thing("OddStairs", 2, secret="false"), thing("Barrel", 3)
    dungeon = load(hall(tmp_path, START, GOAL, *things))[0]
    in_doubt, unknown = map(str, players_warnings(dungeon, [0]))
    assert ": OddDoor." in in_doubt
    assert ": Barrel." in unknown


@pytest.mark.parametrize(
    ("one", "is_hidden"),
    [
        (door(tags="environment"), False),
        (door(kind="ShopDoor", name="Kitchen door"), False),
        (thing("Warp", 2, name="to_Karsk", destMap="karsk", player_position="down"), False),
        (thing("SpotLight", 2, falloff=2, tags="triggerable"), False),
        (thing("", 2, name="CANDLE_FLAME"), False),
        (door(tags="environment, disguised"), True),
        (thing("Warp", 2, name="to Karsk, veiled"), True),
        (thing("Warp", 2, destMap="karsk", spotDC=15), True),
        (thing("Torch", 2, state="invisible"), True),
    ],
)
def test_ordinary_doors_ways_and_lights_are_shown_to_players(tmp_path, one, is_hidden):
    dungeon = load(hall(tmp_path, START, GOAL, one))[0]
    assert any(each.may_be_secret for each in dungeon.floors[0].things) == is_hidden


@pytest.mark.parametrize(
    ("doors", "single_use", "expected"),
    [
        ([door(4, locked="true"), door(5, locked="true")], "true", NOTED),
        ([door(4, locked="true"), door(5, locked="true")], "false", WON),
        ([door(4, locked="true"), door(5, locked="true")], None, NOTED),
        ([thing("Door", 4, y, locked="true") for y in (1, 2)], "true", WON),
    ],
)
def test_locks_in_a_row_may_each_use_up_a_key(tmp_path, doors, single_use, expected):
    one = key(2, single_use=single_use) if single_use else key(2)
    assert verdict(hall(tmp_path, START, GOAL, *doors, one)) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([key(2, price=50)], NOTED),
        ([key(2, appearsAfter="boss")], NOTED),
        ([key(2, price=50), key(3)], WON),
        ([key(2, description="Cold to the touch", sprite="key.png")], WON),
    ],
)
def test_a_key_that_may_ask_for_more_gives_no_clean_bill(tmp_path, keys, expected):
    assert verdict(hall(tmp_path, START, GOAL, door(locked="true"), *keys)) == expected


def test_an_area_that_is_cut_off_names_its_chest(tmp_path):
    parts = START, thing("Goal", 2), thing("Chest", 6, name="Hoard"), thing("Wall", 4, size=(1, 2))
    dungeon = load(hall(tmp_path, *parts), blocking="Walls,objects:Wall")[0]
    (area,) = (each for each in workbench.check(dungeon) if each.code == "unreachable")
    assert "Hoard" in area.message


def test_a_guess_that_was_accepted_is_not_announced(tmp_path):
    path = hall(tmp_path, START, GOAL)
    assert "was guessed" in str(load(path)[1])
    assert "was guessed" not in str(load(path, blocking="")[1])


def drawn(folder, rows):
    """A map with sure walls (#), two layers that may block (1, 2), a statue (s) and locks."""
    cells = np.array([list(row) for row in rows])
    kinds = {"<": "start", ">": "goal", "A": "RedDoor", "a": "RedKey", "s": "Statue"}
    kinds |= {"B": "BlueDoor", "b": "BlueKey"}
    things = [thing(kinds[it], x, y) for (y, x), it in np.ndenumerate(cells) if it in kinds]
    names = {"#": "Collision", "1": "Walls", "2": "Inner walls"}
    layers = (layer((cells == it).astype(int), name=name) for it, name in names.items())
    return write_tmx(folder, tileset(), *layers, objects(*things), size=cells.shape[::-1])


@pytest.mark.parametrize(
    ("round_the_lock", "beside_it", "expected"),
    [(".", "#", WON), ("#", "#", BEHIND), ("1", "#", NOTED), ("s", "#", NOTED), ("1", "2", NOTED)],
)
def test_a_guess_is_doubted_if_it_decides_between_two_locks(
    tmp_path, round_the_lock, beside_it, expected
):
    rows = ["##########", f"####.{round_the_lock}.###", "####.#.###", "#<aA.B.b>#"]
    rows += ["####.#.###", f"####.{beside_it}.###", "##########"]
    assert verdict(drawn(tmp_path, rows), top_down=True) == expected


def test_a_way_round_a_lock_that_only_rounding_shuts_gives_no_error(tmp_path):
    post = '<object id="1" x="35" y="18" width="2" height="4"/>'
    things = START, GOAL, thing("RedDoor", 4), thing("RedKey", 6)
    walls = layer(np.pad(np.zeros((2, 7), int), 1, constant_values=1), name="Collision")
    parts = walls, f'<objectgroup name="Collision">{post}</objectgroup>', objects(*things)
    path = write_tmx(tmp_path, tileset(), *parts, size=(9, 4))
    assert verdict(path, top_down=True) == NOTED


@pytest.mark.parametrize(
    ("rows", "doors", "is_noted"),
    [
        (["......", "######"], [(2, 0), (3, 0)], True),
        (["....##", "###..."], [(2, 0), (3, 0)], True),
        (["......", "......"], [(2, 0), (2, 1)], False),
    ],
)
def test_locks_in_a_row_are_noted_round_a_corner_and_on_our_own_floors(rows, doors, is_noted):
    things = [
        Thing(1, (0, 0), type="stairs"),
        Thing(2, (1, 0), type="key", lock=1, single_use=True),
        Thing(3, (5, int(rows[1][5] == ".")), type="chest"),
        *(Thing(number, cell, type="locked_door", lock=1) for number, cell in enumerate(doors, 4)),
    ]
    problems = workbench.check(build_dungeon([build_floor(tiles_of(rows), (), things)]))
    assert [each.code for each in problems] == (["not-checked"] if is_noted else [])
