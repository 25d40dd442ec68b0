import numpy as np
import pytest

from tests.dungeon.drawing import drawn, first, top
from workbench.dungeon import ROOM, Place, Rect, Room, build_dungeon, build_floor, figures, place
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
