import numpy as np
import pytest

import workbench
from tests.dungeon.drawing import drawn, first, top
from workbench.dungeon import (
    ROOM,
    Place,
    Rect,
    Room,
    Thing,
    add,
    add_room,
    build_dungeon,
    build_floor,
    figures,
    paint,
    place,
    remove,
    tune,
)
from workbench.dungeon.analysis import play
from workbench.dungeon.analysis.doorways import doorways
from workbench.dungeon.formats.plain import as_text
from workbench.dungeon.handouts.players import as_players_know
from workbench.dungeon.handouts.room_key import key_of
from workbench.dungeon.kind import KIND


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("<.a.A.b.B.$", []),
        ("<.$#..", ["unreachable"]),
        ("<.#.$", ["chest-unreachable", "unreachable"]),
        ("<.A.a.$", ["chest-unreachable", "key-behind-lock"]),
        ("bA.<.Ba$", ["chest-unreachable", "key-unreachable", "key-unreachable"]),
        ("<a.A.$ ##,#,# ##,,,#", ["lock-bypassed"]),
        ("<a.A.$ ...A..", []),
        ("<.A.$", ["chest-unreachable", "no-key"]),
        ("<.a.$", ["no-lock"]),
        ("...", ["not-checked"]),
    ],
)
def test_problems_are_found_and_their_fixes_work(picture, expected):
    dungeon = drawn(picture)
    found = KIND.problems(dungeon)
    assert [problem.code for problem in found] == expected
    for problem in (each for each in found if each.fix):
        assert KIND.problems(problem.fix.apply(dungeon)) == ()


def test_a_thing_in_rock_is_pointed_at_and_moved_out():
    dungeon = place(drawn("<..$"), 0, "monster", (3, 4))
    (problem,) = KIND.problems(dungeon)
    assert (str(problem.text), problem.cells) == ("Inside rock: Monster", ((3, 4),))
    assert first(problem.fix.apply(dungeon), "monster").cell == (3, 1)


@pytest.mark.parametrize(
    ("picture", "code", "words"),
    [
        ("<1.A.A.$", "never-passed", "never gets here"),
        ("<.A=!a.$", "item-unreachable", "This item cannot be reached: boat"),
        ("<.$ #+#", "stray-door", "Leads into rock"),
        ("<.$ H..", "link-to-nowhere", "Leads nowhere: Ladder"),
        ("<v. ..$/#", "link-blocked", "nowhere to stand"),
    ],
)
def test_the_rarer_problems_are_found(picture, code, words):
    assert words in messages(drawn(*picture.split("/")))[code]


def test_things_are_found_on_each_other_and_on_what_nobody_walks():
    monster = Thing(0, (2, 1), type="monster")
    assert "On one tile" in messages(add(drawn("<M$"), 0, monster))["same-tile"]
    assert "Out of reach on Chasm" in messages(add(drawn("<:$ ..."), 0, monster))["in-rock"]


def test_play_needs_stairs_at_which_empty_hands_can_stand():
    made = workbench.new("dungeon")
    assert "no stairs" in messages(remove(made, [made.start.id]))["no-stairs"]
    flooded = paint(made, 0, [made.start.cell], "deep_water")
    assert "cannot start here" in messages(flooded)["no-stairs"]


def test_rooms_and_paint_are_found_off_a_map_that_has_shrunk():
    made = add_room(paint(drawn("<.$"), 0, [(17, 13)], "floor"), 0, (12, 1, 4, 4))
    found = [each for each in KIND.problems(tune(made, 0, width=14)) if each.code == "off-the-map"]
    assert [str(each.fix.label) for each in found] == ["Move It onto the Map", "Remove Them"]


def test_very_many_areas_are_not_all_listed():
    made = workbench.new("dungeon", width=120, height=14, depth=1)
    pocked = paint(made, 0, [(x, 0) for x in range(0, 120, 2)], "floor")
    *areas, last = KIND.problems(pocked)
    assert (len(areas), last.message) == (50, "Further areas cannot be reached")


def messages(dungeon):
    return {problem.code: problem.message for problem in KIND.problems(dungeon)}


def test_a_graze_is_no_doorway():
    dungeon = drawn("...###... ...,,,... ...###... ,,,,,####")
    assert [way.cells for way in doorways(dungeon, 0)] == [((4, 2),), ((6, 2),)]


def test_figures_count_loops_dead_ends_and_the_way_round_by_the_key():
    found = figures(drawn("a,,<,A,$ ###,#### #,,,,,,# #,#,#### #,,,####"))
    assert (found.loops, found.dead_ends, found.route) == (1, 1, 10)


def test_links_side_by_side_make_no_loop():
    assert figures(drawn("<vv", "...")).loops == 0
    assert figures(drawn("v<v", "...")).loops == 1


def test_the_key_names_every_secret_door_on_the_way_and_each_door_in_a_wall():
    floor = drawn("..+.. ..### ..+.. ..### ..S,S.").floors[0]
    rooms = [Room(101, Rect(1, 1, 2, 5)), Room(102, Rect(4, 1, 2, 1), number=2)]
    rooms += [Room(103, Rect(4, 3, 2, 1), number=3), Room(104, Rect(6, 5, 1, 1), number=4)]
    dungeon = build_dungeon([build_floor(floor.tiles, rooms, floor.things)])
    assert list(map(str, key_of(dungeon, 0)[0].exits)) == [
        "East: Door → 2",
        "East: Door → 3",
        "East: Secret door, then Secret door → 4",
    ]


def test_a_walk_needs_the_key_and_doors_block_sight():
    dungeon = drawn("a<A.$")
    walk = play.step(dungeon, play.start(dungeon), (1, 0))
    assert (walk.place.cell, str(walk.news)) == ((2, 1), "Locked. It needs key 1.")
    assert {(3, 1), (4, 1)} & play.in_sight(dungeon, walk) == {(3, 1)}
    for dx in (-1, 1, 1):
        walk = play.step(dungeon, walk, (dx, 0))
    assert (5, 1) in play.in_sight(dungeon, walk)
    assert play.step(dungeon, walk, (0, 1)) is walk


def test_sight_is_mutual():
    dungeon = drawn("<...#... ..#..... .....#.. .#...... ....#..$")
    floor = [(x, y) for y, x in np.argwhere(top(dungeon).tiles == ROOM).tolist()]
    sight = {cell: play.in_sight(dungeon, play.Walk(Place(0, *cell))) for cell in floor}
    assert all((a in sight[b]) == (b in sight[a]) for a in floor for b in floor)
    assert (6, 1) not in sight[1, 1]


def test_players_see_no_secrets():
    text = as_text(as_players_know(drawn("<aMA..S.$")))
    assert text.splitlines()[1] == "#<..+..###########"
