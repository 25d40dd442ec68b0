"""Plans: their file, their check, and layouts that honour them."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import workbench
from tests.dungeon.plans import HARD_GRAPHS, assert_honoured, flat_graph, plan_from, random_plan
from workbench import dungeon as api
from workbench.core import CancelledError, DocumentError, Progress
from workbench.dungeon import Plan, PlannedRoom, PlannedWay
from workbench.dungeon.analysis import play
from workbench.dungeon.edits.plans import draw_plan, revise_planned_room, take_plan
from workbench.dungeon.handouts.room_key import key_of
from workbench.dungeon.plan.embedding import knot
from workbench.dungeon.plan.file import load_plan

KEEP = """
[[room]]
name = "Gate"
role = "start"

[[room]]
name = "Armoury"
keys = [1]

[[room]]
name = "Throne"
role = "goal"

[[way]]
between = ["Gate", "Armoury"]

[[way]]
between = ["Gate", "Throne"]
lock = 1
"""
BLANK = workbench.new("dungeon")


@pytest.fixture
def keep(tmp_path):
    (path := tmp_path / "keep.toml").write_text(KEEP)
    return path


def codes(problems):
    return sorted({each.code for each in problems})


def room(dungeon, name):
    return next(each for floor in dungeon.floors for each in floor.rooms if each.name == name)


def places(dungeon):
    return {each.name: each.rect for floor in dungeon.floors for each in floor.rooms}


def test_a_file_is_laid_out_saved_and_written_again(keep, tmp_path):
    made = workbench.new("dungeon", plan=keep, seed=3, doors=True, monsters=50, water=30)
    assert_honoured(made, load_plan(keep)[0])
    assert workbench.check(made) == []
    workbench.save(made, tmp_path / "keep.dungeon")
    workbench.save(workbench.load(tmp_path / "keep.dungeon"), tmp_path / "again.toml")
    assert (tmp_path / "again.toml").read_text().split() == KEEP.split()
    assert workbench.new("dungeon", plan=keep, seed=3, doors=True, monsters=50, water=30) == made


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lock = 1", "lok = 1", r"way\[1\]: this has no field lok"),
        ("lock = 1", "lock = ", "line 19"),
        ("lock = 1", 'lock = "one"', r"way\[1\].lock: lock must be a whole number"),
        ('"Gate", "Throne"', '"Gate", "Thorne"', "no room called Thorne"),
        ('"Gate", "Throne"', '"Gate", "Gate"', "two different rooms"),
        ('name = "Armoury"', 'name = "Gate"', "Gate is used twice"),
        ('name = "Armoury"', 'name = ""', r"room\[1\]: every row needs a name"),
        ("keys = [1]", "", "Gate – Throne: Lock 1 has no key"),
        ('"Gate", "Armoury"', '"Throne", "Armoury"', "Key 1 in Armoury is behind its own lock"),
        ('[[way]]\nbetween = ["Gate", "Armoury"]', "", "No way leads from the start to: Armoury"),
        ("keys = [1]", 'keys = [1]\nholds = ["dragon"]', "Armoury: dragon is not a type .*Trap"),
        ("keys = [1]", 'keys = [1]\ntemplates = ["Attic"]', "Armoury: Attic is not in the table"),
        ("keys = [1]", "keys = [1, 1]\nwidth = 1\nheight = 1", "Armoury: the room is too small"),
        (KEEP, "", "at least one"),
    ],
)
def test_a_bad_file_is_refused_by_its_place_and_cause(keep, old, new, message):
    keep.write_text(KEEP.replace(old, new))
    with pytest.raises(DocumentError, match=f"keep.toml: .*{message}"):
        workbench.new("dungeon", plan=keep)


@pytest.mark.parametrize("seed", range(1, 7))
def test_every_roll_honours_its_plan_and_its_pins(seed):
    dice = random.Random(seed)
    plan = random_plan(seed, dice.randint(4, 30), dice.randint(0, 4), dice.choice([1, 1, 2, 3]))
    made = api.set_plan(BLANK, plan)
    assert_honoured(made, plan)
    assert codes(workbench.check(made)) == codes(api.check_plan(plan))
    pinned = dice.sample(sorted(plan.index), dice.choice([1, 2, 3, len(plan.rooms)]))
    for name in pinned:
        made = api.revise(made, room(made, name).id, pinned=True)
    rolled = api.roll(made, seed + 50)
    assert_honoured(rolled, plan)
    assert [room(rolled, name) for name in pinned] == [room(made, name) for name in pinned]
    assert codes(workbench.check(rolled)) == codes(api.check_plan(plan))


@pytest.mark.parametrize("liquid", ["water", "lava", "chasm"])
def test_a_flood_parts_no_planned_room_whose_way_round_is_locked_or_one_way(liquid):
    made = workbench.new("dungeon", generator="plan", seed=2, water=60, liquid=liquid)
    assert workbench.check(made) == []


@pytest.mark.parametrize("width", [2, 3])
def test_wide_ways_are_as_planned_and_their_doors_shut_them(width):
    plan = random_plan(width, 14, 2)
    made = api.tune(api.set_plan(BLANK, plan), 0, corridor_width=width)
    assert_honoured(made, plan)
    assert codes(workbench.check(made)) == codes(api.check_plan(plan))
    widths = [each.width for each in made.floors[0].corridors]
    assert widths.count(width) > 0.7 * len(widths)
    assert places(api.tune(made, 0, monsters=50)) == places(made)


@pytest.mark.parametrize("by_hand", ["corridors", "a lock", "a plain door"])
def test_a_lock_shuts_a_wide_way_that_was_worked_on(keep, by_hand):
    made = workbench.new("dungeon", plan=keep, corridor_width=3, doors=True)
    floor = made.floors[0]
    locks, doors = floor.of_type("locked_door"), floor.of_type("door")
    assert len(locks) == 3
    parts = {"corridors": floor.corridors, "a lock": locks[1:2], "a plain door": doors[-1:]}
    for each in parts[by_hand]:
        made = api.revise(made, each.id, pinned=True)
    rolled = api.roll(made, 9)
    assert_honoured(rolled, made.plan)
    assert workbench.check(rolled) == []


@pytest.mark.parametrize("name", HARD_GRAPHS)
def test_whatever_can_be_drawn_flat_is_laid_out(name):
    plan = plan_from(HARD_GRAPHS[name])
    assert_honoured(api.set_plan(BLANK, plan), plan)


def test_a_knot_is_found_just_where_a_graph_is_not_flat():
    five, three = list(combinations(range(5), 2)), [(a, b) for a in (0, 1, 2) for b in (3, 4, 5)]
    for seed in range(20):
        dice = random.Random(seed)
        flat = [(a + 5, b + 5) for a, b in flat_graph(25, 20, dice)]
        assert knot(flat) == []
        core = dice.choice([five, three])
        assert knot(flat + core) == list(range(len(flat), len(flat) + len(core)))


def test_ways_that_must_cross_are_named_and_another_floor_mends_it():
    plan = plan_from([*combinations(range(5), 2), (4, 5)])
    with pytest.raises(DocumentError, match=r"crossing: R0, R1, R2, R3, R4\. .* another floor"):
        api.set_plan(BLANK, plan)
    drawn = draw_plan(api.set_plan(BLANK, replace(plan, ways=plan.ways[1:])), plan)
    (problem,) = workbench.check(drawn)
    mended = problem.fix.apply(drawn)
    assert len(mended.floors) == 2
    assert_honoured(mended, mended.plan)


def test_sizes_templates_and_contents_are_as_planned():
    rooms = (
        PlannedRoom("Gate", "start", templates=("Entrance hall",)),
        PlannedRoom("Hall", width=12, height=4, holds=("monster", "monster", "trap"), text="Dark."),
        PlannedRoom("Seat", "goal", templates=("Throne room",)),
    )
    plan = Plan(rooms, (PlannedWay(("Gate", "Hall")), PlannedWay(("Hall", "Seat"))))
    made = api.set_plan(BLANK, plan)
    assert_honoured(made, plan)
    hall = room(made, "Hall")
    held = sorted(each.type for each in made.contents(0, hall) if each.type != "torch")
    assert (hall.rect[2:], hall.text, held) == ((12, 4), "Dark.", ["Trap", "monster", "monster"])
    assert len(made.of_type("chest")) == 1
    assert workbench.check(made) == []
    with pytest.raises(DocumentError, match="Seat has 2 ways, and none of its templates"):
        api.set_plan(made, replace(plan, ways=(*plan.ways, PlannedWay(("Gate", "Seat")))))


@pytest.mark.parametrize("pattern", ["hub", "loop", "two-keys"])
def test_a_pattern_makes_a_sound_adventure(pattern):
    for rooms in (8, 9, 15):
        plan = api.plan_pattern(pattern, rooms, seed=rooms)
        assert (len(plan.rooms), api.check_plan(plan)) == (rooms, [])
    made = api.set_plan(BLANK, plan)
    assert_honoured(made, plan)
    assert workbench.check(made) == []
    fetched = {made.thing_at(0, place.cell) for place in api.route(made)}
    assert fetched >= set(made.with_role("key"))


@pytest.mark.filterwarnings("ignore:.*that fit")
@pytest.mark.parametrize("generator", ["bsp", "cave", "templates"])
def test_the_plan_of_any_dungeon_is_taken_and_rolled(generator):
    old = workbench.new("dungeon", generator=generator, floors=2, locks=2, loops=2, width=44)
    taken = take_plan(old)
    assert all((a.tiles == b.tiles).all() for a, b in zip(old.floors, taken.floors, strict=True))
    assert len(taken.plan.rooms) >= api.figures(old).rooms
    rolled = api.roll(taken, 9)
    assert_honoured(rolled, taken.plan)
    assert workbench.check(rolled) == []


def test_a_plan_that_is_taken_keeps_the_rooms_texts():
    drawn = api.build_floor(
        np.pad([[1] * 3] * 3, 1), [api.Room(1, api.Rect(1, 1, 3, 3), text="Damp.")]
    )
    rolled = api.roll(take_plan(api.build_dungeon([drawn])), 2)
    assert [each.text for each in rolled.floors[0].rooms] == ["Damp."]


def drawn_with_doors():
    """Two rooms with three corridors between them, a dead end, and a pocket in the rock."""
    rows = [
        "################",
        "#...,,,,,...,,,#",
        "#...#####...####",
        "#...,,,,,...####",
        "#...#####...##,#",
        "#...,,,,,...####",
        "################",
    ]
    tiles = np.array([["#.,".index(each) for each in row] for row in rows])
    rooms = [api.Room(1, api.Rect(1, 1, 3, 5)), api.Room(2, api.Rect(9, 1, 3, 5))]
    things = [
        api.Thing(3, (2, 2), type="stairs", start=True),
        api.Thing(4, (5, 1), type="door"),
        api.Thing(5, (5, 3), type="locked_door"),
        api.Thing(6, (5, 5), type="locked_door"),
        api.Thing(7, (7, 5), type="locked_door"),
        api.Thing(8, (13, 1), type="door", text="Nailed shut."),
        api.Thing(9, (10, 3), type="door", text="It stands alone."),
    ]
    floor = api.build_floor(tiles, rooms)
    return api.build_dungeon([replace(floor, base=replace(floor.base, things=tuple(things)))])


def test_a_taken_plan_keeps_its_doors_and_their_texts_through_rolls():
    rolled = api.roll(api.roll(take_plan(drawn_with_doors()), 1), 2)
    assert sorted(door.text for door in rolled.of_type("door")) == ["", "Nailed shut."]
    assert len(rolled.with_role("lock")) == 3
    assert [note.text for note in rolled.of_type("note")] == ["It stands alone."]
    assert [problem.code for problem in workbench.check(rolled)] == ["not-checked"]


def test_a_drawn_floor_is_checked_as_drawn_until_its_plan_is_rolled(tmp_path):
    drawn = drawn_with_doors()
    workbench.save(take_plan(drawn), tmp_path / "taken.dungeon")
    taken = workbench.load(tmp_path / "taken.dungeon")
    assert workbench.check(taken) == workbench.check(drawn) != []
    assert api.roll(taken, 1).floors[0].is_rolled


def test_the_key_has_no_stand_in_names():
    plan = Plan((PlannedRoom("Gate"), PlannedRoom("Room 15")), (PlannedWay(("Gate", "Room 15")),))
    assert [entry.name for entry in key_of(api.set_plan(BLANK, plan), 0)] == ["Gate", ""]


@pytest.mark.parametrize("floor", [1, 2])
def test_a_barred_way_has_a_door_with_no_key_and_is_no_way_round_a_lock(floor):
    rooms = (PlannedRoom("Gate", keys=(1,)), PlannedRoom("Hall"), PlannedRoom("Den", floor=floor))
    barred = PlannedWay(("Gate", "Den"), barred=True)
    plan = Plan(rooms, (PlannedWay(("Gate", "Hall"), lock=1), PlannedWay(("Hall", "Den")), barred))
    assert api.check_plan(plan) == []
    made = api.set_plan(BLANK, plan)
    assert sorted(door.lock for door in made.with_role("lock")) == [0, 1]
    assert [set(way.between) for way in api.plan_of(made).ways if way.barred] == [{"Gate", "Den"}]
    assert [problem.code for problem in workbench.check(made)] == ["not-checked"]


@pytest.mark.parametrize(
    ("keys", "locks", "expected"),
    [
        (((1,), (), ()), (0, 0), ["no-lock"]),
        (((), (1,), ()), (1, 0), ["key-behind-lock", "never-passed"]),
        (((), (2,), (1,)), (1, 2), ["key-unreachable", "key-behind-lock", "never-passed"]),
    ],
)
def test_the_keys_of_a_plan_are_checked(keys, locks, expected):
    rooms = tuple(PlannedRoom(name, keys=own) for name, own in zip("ABC", keys, strict=True))
    ways = PlannedWay(("A", "B"), locks[0]), PlannedWay(("B", "C"), locks[1])
    assert sorted(codes(api.check_plan(Plan(rooms, ways)))) == sorted(expected)


def test_a_plan_with_too_many_ways_through_says_so(monkeypatch):
    monkeypatch.setattr("workbench.walk.reach.MOST_WORK", 0)
    assert codes(api.check_plan(api.plan_pattern("hub"))) == ["not-checked"]


def test_a_room_with_very_many_ways_is_refused_at_once():
    with pytest.raises(DocumentError, match="the number of ways is 51; the limit is 50"):
        api.set_plan(BLANK, plan_from([(0, room) for room in range(1, 52)]))


def test_a_layout_reports_its_progress_and_can_be_cancelled():
    class Impatient(Progress):
        def report(self, fraction=None):
            self.cancelled = fraction > 0.2
            super().report(fraction)

    with pytest.raises(CancelledError):
        api.roll(api.set_plan(BLANK, api.plan_pattern()), 2, progress := Impatient())
    assert 0 < progress.fraction <= 0.2


def test_small_changes_leave_the_layout_and_the_ids_alone():
    made = api.set_plan(BLANK, plan := api.plan_pattern("loop"))
    more = Plan((*plan.rooms, PlannedRoom("Den")), (*plan.ways, PlannedWay(("Gate", "Den"))))
    grown = api.tune(draw_plan(made, more), 0, doors=True)
    assert places(grown).items() > places(made).items()
    assert (grown.start, grown.goal) == (made.start, made.goal)
    assert_honoured(grown, more)


def test_a_name_follows_in_both_directions(keep):
    made = workbench.new("dungeon", plan=keep)
    made = api.revise(made, room(made, "Gate").id, name="Porch")
    made = revise_planned_room(made, "Porch", name="Postern")
    assert made.plan.ways[0].between == ("Postern", "Armoury")
    assert_honoured(api.roll(made, 4), made.plan)


def test_hand_work_outlasts_a_roll_and_adds_no_way(keep):
    made = workbench.new("dungeon", plan=keep)
    armoury = room(made, "Armoury")
    made = api.place(made, 0, "note", armoury.rect[:2])
    made = api.add_room(made, 0, (2, 2, 4, 4))
    rolled = api.roll(made, 8)
    assert room(rolled, "Armoury").rect == armoury.rect
    assert rolled.of_type("note") == made.of_type("note")
    assert [each.message for each in workbench.check(rolled)] == [
        "The room Room 1 is not in the plan"
    ]


def test_tiles_that_depart_from_the_plan_are_reported_and_laid_out_again(keep):
    made = workbench.new("dungeon", plan=keep)
    opened = api.remove(made, [made.with_role("lock")[0].id])
    problem = workbench.check(opened)[0]
    assert problem.message == "The way Gate – Throne is not as planned"
    assert_honoured(problem.fix.apply(opened), made.plan)
    fewer = replace(
        made,
        plan=replace(made.plan, ways=(*made.plan.ways[:1], PlannedWay(("Armoury", "Throne"), 1))),
    )
    assert "The way Gate – Throne is not in the plan" in [e.message for e in workbench.check(fewer)]


def test_too_few_keys_for_a_lock_and_missing_contents_are_reported():
    rooms = (PlannedRoom("Gate", keys=(1, 1), holds=("trap", "monster")), PlannedRoom("End"))
    made = api.set_plan(BLANK, Plan(rooms, (PlannedWay(("Gate", "End"), 1, pieces=2),)))
    assert workbench.check(made) == []
    assert "Locked door 1 (takes 2 to open) → 2" in str(key_of(made, 0)[0].exits[0])
    easier = api.revise(made, made.with_role("key")[0].id, pieces=1)
    assert "The way Gate – End is not as planned" in [e.message for e in workbench.check(easier)]
    emptied = api.remove(made, [made.with_role("trap")[0].id])
    (problem,) = workbench.check(emptied)
    assert problem.message == "Gate lacks what the plan puts in it: trap"
    assert len(problem.fix.apply(emptied).with_role("trap")) == 1
    assert take_plan(emptied).plan.rooms[0].holds == ("monster",)
    renamed = api.roll(api.revise_type(made, "Trap", name="Snare"), 2)
    assert len(renamed.of_type("Snare")) == 1


@pytest.mark.parametrize("way", [{"lock": 1}, {"secret": True}, {"one_way": True}])
def test_a_planned_door_steps_aside_for_hand_work_or_the_roll_is_refused(way):
    rooms = (PlannedRoom("Gate", keys=(1,) if "lock" in way else ()), PlannedRoom("End"))
    made = api.set_plan(
        api.tune_wishes(BLANK, route=30), Plan(rooms, (PlannedWay(("Gate", "End")),))
    )
    plan = Plan(rooms, (PlannedWay(("Gate", "End"), **way),))
    passage = [step.cell for step in api.route(made) if not made.floors[0].room_at(step.cell)]
    made = api.place(made, 0, "note", passage[0])
    assert_honoured(api.set_plan(made, plan), plan)
    for cell in passage[1:]:
        made = api.place(made, 0, "note", cell)
    with pytest.raises(DocumentError, match=r"The way Gate – End needs the tile at .*: Note"):
        api.set_plan(made, plan)


def test_loops_and_dead_ends_are_counted_through_the_floors():
    rooms = [
        PlannedRoom(name, floor=floor) for name, floor in zip("ABCDE", (1, 1, 2, 2, 3), strict=True)
    ]
    ways = [PlannedWay(tuple(ends)) for ends in ("AB", "BC", "CD", "DE")]
    chain = api.figures(api.set_plan(BLANK, Plan(tuple(rooms), tuple(ways))))
    assert (chain.loops, chain.dead_ends) == (0, 2)
    ways += [PlannedWay(("A", "D"), one_way=True)]
    made = api.set_plan(BLANK, Plan(tuple(rooms), tuple(ways)))
    assert (api.figures(made).loops, api.figures(made).dead_ends) == (1, 1)
    assert (api.figures(made, 0).loops, api.figures(made, 0).dead_ends) == (0, 0)


def test_stairs_and_locks_that_were_changed_by_hand_go_on_serving():
    rooms = (
        PlannedRoom("Gate", "start", keys=(1,)),
        PlannedRoom("Den"),
        PlannedRoom("End", "goal", 2),
    )
    plan = Plan(rooms, (PlannedWay(("Gate", "Den")), PlannedWay(("Gate", "End"), 1)))
    made = api.set_plan(BLANK, plan)
    made = api.revise(
        made, next(each for each in made.of_type("stairs") if each.leads_to).id, name="Mine"
    )
    assert_honoured(api.roll(made, 3), plan)
    locked = api.roll(api.lock_room(made, room(made, "Den")), 3)
    (problem,) = workbench.check(locked)
    assert workbench.check(api.roll(problem.fix.apply(locked), 4)) == []


def test_rooms_that_only_stairs_lead_to_share_a_floor():
    seats = [PlannedRoom(f"Seat {k}", floor=2, templates=("Throne room",)) for k in range(5)]
    plan = Plan(
        (PlannedRoom("Gate"), *seats), tuple(PlannedWay(("Gate", each.name)) for each in seats)
    )
    assert_honoured(api.set_plan(BLANK, plan), plan)


def test_a_floor_between_planned_ones_leads_round_no_lock():
    rooms = (PlannedRoom("Gate", "start", keys=(1,)), PlannedRoom("End", "goal", 2))
    made = api.set_plan(BLANK, Plan(rooms, (PlannedWay(("Gate", "End"), 1),)))
    assert workbench.check(api.roll(api.add_floor(made, 1), 2)) == []


def test_the_plan_follows_its_floors_and_other_floors_are_joined_to_it():
    plan = random_plan(1, 8, 0, floors=2)
    made = api.move_floor(api.set_plan(BLANK, plan), 0, 1)
    assert [3 - each.floor for each in made.plan.rooms] == [each.floor for each in plan.rooms]
    assert_honoured(api.roll(made, 2), made.plan)
    deeper = api.add_floor(made, 2, generator="cave")
    for each in (deeper, api.roll(deeper, 3), api.tune(deeper, 1, seed=7)):
        assert codes(workbench.check(each)) == []


def assert_both_find(expected, rooms, ways):
    plan = Plan(rooms, ways)
    assert set(codes(api.check_plan(plan))) == expected
    assert set(codes(workbench.check(api.set_plan(BLANK, plan)))) == expected


def test_a_key_that_is_left_lying_is_a_dead_end_in_the_plan_as_on_the_map():
    rooms = (PlannedRoom("Gate", "start", keys=(1,)), PlannedRoom("B"), PlannedRoom("End", "goal"))
    ways = (PlannedWay(("Gate", "B"), one_way=True), PlannedWay(("B", "End"), 1))
    assert_both_find({"dead-end"}, rooms, ways)


def test_a_goal_that_is_walked_past_is_a_dead_end_in_the_plan_as_on_the_map():
    rooms = (PlannedRoom("Gate", "start"), PlannedRoom("End", "goal"), PlannedRoom("Oubliette"))
    ways = (PlannedWay(("Gate", "End")), PlannedWay(("End", "Oubliette"), one_way=True))
    assert_both_find({"dead-end"}, rooms, ways)


@pytest.mark.parametrize("floors", [(1, 2), (2, 1)], ids=["pit", "portal"])
def test_a_lock_before_the_only_way_to_another_floor_is_not_walked_around(floors):
    here, there = floors
    rooms = (PlannedRoom("Gate", "start", here, keys=(1,)), PlannedRoom("End", "goal", there))
    assert_both_find(set(), rooms, (PlannedWay(("Gate", "End"), 1, one_way=True),))
    by_stairs_too = (PlannedWay(("Gate", "B")), PlannedWay(("B", "End")))
    ways = (*by_stairs_too, PlannedWay(("Gate", "End"), 1, one_way=True))
    assert_both_find(set(), (*rooms, PlannedRoom("B", floor=here)), ways)


def test_a_lock_at_the_brink_of_a_pit_is_not_walked_around():
    made = api.build_dungeon([api.build_floor([[1] * 4]), api.build_floor([[1] * 4])])
    for x, (name, lock) in enumerate([("stairs", 0), ("key", 1), ("locked_door", 1), ("pit", 0)]):
        made = api.add(made, 0, api.Thing(0, (x, 0), lock, type=name))
    made = api.add(made, 1, api.Thing(0, (0, 0), type="chest"))
    assert "lock-bypassed" not in codes(workbench.check(made))


def test_a_one_way_door_stays_one_way_right_before_a_door_like_it():
    rooms = (PlannedRoom("Gate", "start"), PlannedRoom("End", "goal"))
    plan = Plan(rooms, (PlannedWay(("Gate", "End"), one_way=True),))
    made = api.set_plan(BLANK, plan)
    (door,) = made.of_type("door")
    (x, y), (dx, dy) = door.cell, door.heading
    made = api.add(made, 0, api.Thing(0, (x + dx, y + dy), type="door"))
    assert not made.floors[0].room_at((x + dx, y + dy))
    assert codes(workbench.check(made)) == []


def test_a_one_way_door_is_passed_one_way_and_can_be_a_dead_end():
    rooms = (PlannedRoom("Gate", "start"), PlannedRoom("End", "goal"), PlannedRoom("Oubliette"))
    plan = Plan(
        rooms, (PlannedWay(("Gate", "End")), PlannedWay(("Gate", "Oubliette"), one_way=True))
    )
    assert codes(api.check_plan(plan)) == ["dead-end"]
    made = api.set_plan(BLANK, plan)
    (door,), (problem,) = made.of_type("door"), workbench.check(made)
    assert (problem.code, problem.ids) == ("dead-end", (door.id,))
    (x, y), (dx, dy) = door.cell, door.heading
    walk = replace(play.start(made), place=api.Place(0, x + dx, y + dy))
    assert play.step(made, walk, (-dx, -dy)).place == walk.place
    turned = api.turn_room(made, room(made, "Gate").id, api.Turn(1))
    assert turned.thing(door.id).heading == (-dy, dx)


def test_what_is_written_of_a_planned_room_outlasts_unpinning_and_follows_both_ways(keep):
    made = api.stock(workbench.new("dungeon", plan=keep), 1)
    gate = room(made, "Gate").id
    made = api.revise(made, gate, text="Mine.", properties={"music": "drums"})
    rolled = room(api.roll(api.revise(made, gate, pinned=False), 4), "Gate")
    assert (rolled.text, rolled.properties) == ("Mine.", {"music": "drums"})
    assert room(revise_planned_room(made, "Gate", text="Newer."), "Gate").text == "Newer."
    unpinned = api.revise(api.set_plan(made, keep), gate, name="Porch", pinned=False)
    assert room(api.roll(unpinned, 4), "Porch").text == "Mine."


@pytest.mark.parametrize("shape", [{"width": 17}, {"templates": ("Rotunda",)}])
def test_a_shape_that_a_pinned_room_cannot_take_is_reported(keep, shape):
    made = workbench.new("dungeon", plan=keep)
    made = api.revise(made, room(made, "Gate").id, pinned=True)
    made = revise_planned_room(made, "Gate", **shape)
    (problem,) = workbench.check(made)
    assert problem.message == "Gate lacks the size or shape that the plan gives it"
    assert workbench.check(problem.fix.apply(made)) == []


def test_a_room_that_only_shares_a_templates_name_is_taken_as_it_is():
    chapel = api.Room(1, api.Rect(1, 1, 3, 3), name="Chapel", text="Damp.")
    drawn = api.build_dungeon([api.build_floor(np.pad([[1] * 3] * 3, 1), [chapel])])
    (taken,) = api.plan_of(drawn).rooms
    assert (taken.templates, taken.width, taken.text) == ((), 3, "Damp.")


def test_a_plan_with_no_goal_ends_behind_its_lock():
    rooms = (*map(PlannedRoom, ("Gate", "Hall", "Vault")), PlannedRoom("Store", keys=(1,)))
    ways = (
        PlannedWay(("Gate", "Vault"), lock=1),
        PlannedWay(("Gate", "Hall")),
        PlannedWay(("Hall", "Store")),
    )
    made = api.set_plan(workbench.new("dungeon"), Plan(rooms, ways))
    assert made.floors[0].room_at(made.goal.cell).name == "Vault"
