"""The checks on the user's own types and on floors that no generator made."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

import workbench
from tests.dungeon.drawing import drawn
from tests.dungeon.small_keys import castle, closets
from tests.tiled_maps import layer, tileset, write_tmx
from workbench.core.model.types import DROP, EntityType
from workbench.dungeon import Thing, build_dungeon, build_floor, route, walk_to_dead_end
from workbench.dungeon.analysis import play
from workbench.dungeon.analysis.walk_model import world_of
from workbench.dungeon.model.floor import Doubt, Origin
from workbench.walk import orders, reach
from workbench.walk.play import follow

TYPES = (
    EntityType("Hero", role="start"),
    EntityType("Exit", role="goal"),
    EntityType("Boss key", role="key", series="boss"),
    EntityType("Boss gate", role="lock", series="boss", height=2),
    EntityType("Trapdoor", role="link", travel=DROP, width=2),
    EntityType("Vase"),
)
LETTERS = dict(zip("sekLvx", (row.name for row in TYPES), strict=True))
LETTERS |= {"t": "torch", "d": "door", "p": "portal", "l": "lever", "g": "gate", "y": "key"}


def made(*pictures, **fields):
    """A capital, but for the boss gate's L, stands in a wall."""
    ids, floors = count(1), []
    for picture in pictures:
        rows, things = picture.split(), []
        for y, x in np.ndindex(len(rows), len(rows[0])):
            letter = {"V": "l"}.get(rows[y][x], rows[y][x])
            if name := LETTERS.get(letter) or LETTERS.get(letter.lower()):
                things.append(Thing(next(ids), (x, y), int(letter in "kKLlgy"), type=name))
        tiles = [[c not in "#SEKTDPXV" for c in row] for row in rows]
        floors.append(replace(build_floor(tiles, things=things), **fields))
    return build_dungeon(floors, types=TYPES)


def found(dungeon):
    return [f"{each.severity[0]} {each.code}" for each in workbench.check(dungeon)]


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    with pytest.warns(UserWarning, match="."):  # noqa: PT031
        path = write_tmx(tmp_path_factory.mktemp("map"), tileset(), layer(name="Walls"))
        return workbench.load(path).floors[0].layers


@pytest.mark.parametrize(
    ("pictures", "expected"),
    [
        (["sk.L.e ......"], []),
        (["s..Lke ......"], ["e chest-unreachable", "e key-behind-lock"]),
        (["sy.L.e ......"], ["e chest-unreachable", "e no-key", "n no-lock"]),
        (["sk.L.e ...... ......"], ["n lock-bypassed", "n stray-door"]),
        (["s.v..e", "###.##"], ["e chest-unreachable", "w unreachable", "n unreachable"]),
        (["s.e ###"], []),
        (["s.. ###"], ["n not-checked"]),
        (["..e ###"], ["n not-checked"]),
        (["s.e #T#"], []),
        (["s.D.e"], []),
        (["s.g.e #V###"], []),
        (["s.g.e ###V#"], ["e chest-unreachable", "e key-behind-lock"]),
        (["s.E.."], ["n unreachable"]),
        (["s.K.e"], ["e chest-unreachable", "w unreachable", "n no-lock"]),
        (["s.#E#"], ["e in-rock"]),
        (["S..e"], ["e in-rock"]),
        (["S.#e"], ["e chest-unreachable", "w unreachable", "e in-rock"]),
        (["s.e#.x#."], ["n unreachable"]),
        (["s.e#s.e"], []),
        (["s.e#s.."], ["w start-cut-off"]),
        (["s.e", "s.e"], []),
        (["s.e", "s#e"], ["e chest-unreachable", "w unreachable"]),
        (["s.e", "s.."], ["n not-checked"]),
        (["s..", "..e"], ["e chest-unreachable", "w unreachable"]),
    ],
)
def test_things_count_by_role_and_footprint_and_habits_are_no_errors(pictures, expected):
    assert found(made(*pictures)) == expected


def test_the_entrance_stairs_stand_in_a_wall_only_on_another_editor_s_map(art):
    things = [Thing(1, (0, 0), type="stairs"), Thing(2, (2, 0), type="chest")]
    floor = build_floor([[0, 1, 1]], things=things)
    assert found(build_dungeon([floor])) == ["e in-rock"]
    assert "e in-rock" not in found(build_dungeon([replace(floor, layers=art)]))


def test_pockets_that_lie_apart_are_not_called_one_area():
    (note,) = workbench.check(made("s.e#..#."))
    assert note.message == "2 areas, of 3 tiles in all, cannot be reached"


def test_on_a_generated_floor_the_habits_hold():
    dungeon = made("s.e#. #T###")
    floor = dungeon.floors[0]
    options = replace(floor.parameters, generator="bsp", width=18, height=14)
    dungeon = dungeon.with_floor(0, replace(floor, parameters=options))
    assert found(dungeon) == ["e unreachable", "e in-rock"]
    assert "e no-chest" in found(workbench.dungeon.remove(dungeon, [dungeon.goal.id]))


@pytest.mark.parametrize(
    ("pictures", "expected"),
    [
        (["s.ep#. ###### #X#T##"], []),
        (["s.ep#. ###### #X#T#P"], ["n in-rock"]),
        (["s.e## ###.# #####"], ["n unreachable"]),
        (["s.#.e"], ["e chest-unreachable", "w unreachable"]),
        (["sp#pe"], ["n chest-unreachable", "n not-checked"]),
        (["s..", "..e"], ["n not-checked", "n not-checked"]),
    ],
)
def test_another_editors_map_may_be_left_and_entered_in_its_own_ways(art, pictures, expected):
    assert found(made(*pictures, layers=art)) == expected


def test_floors_that_touch_are_joined_where_both_are_open():
    def side_by_side(origin, right="#.. ..e"):
        dungeon = made("s.. ###", right, origin=Origin(0, 0))
        return dungeon.with_floor(1, replace(dungeon.floors[1], origin=origin))

    dungeon = side_by_side(Origin(3, -1))
    assert found(dungeon) == []
    walk = play.start(dungeon)
    for _ in range(5):
        walk = play.step(dungeon, walk, (1, 0))
    assert (walk.won, walk.steps, len(route(dungeon))) == (True, 5, 6)
    for apart in (Origin(3, 0), Origin(4, -1), Origin(3, -1, plane=1)):
        assert "e chest-unreachable" in found(side_by_side(apart))


@pytest.mark.parametrize("about", ["blocking", "start", "view"])
def test_a_doubt_gives_no_error_and_no_clean_bill_until_it_is_settled(about):
    doubts = (Doubt(about, ("Stone",)),)
    assert found(made("s.e", doubts=doubts)) == ["n not-checked"]
    walled = made("s#e", doubts=doubts)
    problems = workbench.check(walled)
    assert all(each.is_note for each in problems)
    assert "e chest-unreachable" in found(problems[0].fix.apply(walled))


def test_a_start_that_is_marked_takes_the_place_of_the_guess():
    dungeon = made("s#xe", doubts=(Doubt("start", ("Hero",)),))
    assert found(workbench.dungeon.revise(dungeon, 2, start=True)) == ["n unreachable"]


def test_a_side_view_gets_only_the_checks_that_apply():
    dungeon = made("S#g.#e", side_view=True)
    assert found(dungeon) == ["e no-key", "n not-checked"]
    assert route(made("s.e", side_view=True)) == ()


def test_own_locks_and_keys_are_played():
    dungeon = made("ks.L.e ......")
    walk = play.start(dungeon)
    for step in ((0, 1), (1, 0), (1, 0)):
        walk = play.step(dungeon, walk, step)
    assert (walk.place.cell, str(walk.news)) == ((2, 1), "Locked. It needs Boss key 1.")
    assert [*follow(world_of(dungeon), route(dungeon))][-1].won


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize(
    ("keys", "culprits"),
    [((2, 1), 0), ((20, 0), 0), ((19, 0), 19), ((20, 0, True), 0)],
)
def test_twenty_doors_whose_keys_get_used_up_get_a_verdict(keys, culprits, at_once, monkeypatch):
    monkeypatch.setattr(orders, "MOST_BITS", orders.MOST_BITS * at_once)
    problems = workbench.check(closets(20, *keys, pit=True))
    assert {each.code for each in problems} <= {"dead-end"}
    assert sum(len(each.ids) for each in problems) == culprits


def test_a_pit_to_the_goal_changes_no_verdict_on_rooms_that_are_joined_at_random():
    plain, dropping = (workbench.check(castle(1, pit=pit)) for pit in (False, True))
    assert [each.ids for each in dropping] == [each.ids for each in plain] != []


def test_the_walk_to_a_wasted_key_can_be_played_and_leaves_none():
    dungeon = closets(20, 19, 0)
    way = walk_to_dead_end(dungeon, workbench.check(dungeon)[3])
    *_, walker = follow(world_of(dungeon), way)
    assert (walker.carried, len(walker.used), walker.won) == ((), 19 + 19, False)


def test_past_what_can_be_searched_there_is_a_note_and_what_is_certain(monkeypatch):
    monkeypatch.setattr(reach, "MOST_WORK", 5)
    monkeypatch.setattr(orders, "MOST_BITS", 0)
    assert found(castle(0)) == ["n not-checked"]
    walled = found(drawn("A1<1A.v#$", "......."))
    assert {"e chest-unreachable", "n not-checked"} <= set(walled)


def test_a_key_on_a_level_that_nothing_leads_to_is_noted(art):
    notes = [each.message for each in workbench.check(made("s.g.e", "l..", layers=art))]
    assert any("lies on a level that no known way leads to" in each for each in notes)
