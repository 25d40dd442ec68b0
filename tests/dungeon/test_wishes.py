"""Wishes for a roll, rooms that are marked as its ends, and keys that were placed by hand."""

import warnings
from itertools import combinations

import pytest

import workbench
from workbench import dungeon as api
from workbench.dungeon.analysis.doorways import doorways
from workbench.grid.paths import distances

WAYS = [{"locks": 1, "tidy": True}, {"generator": "templates", "locks": 1}, {"generator": "plan"}]


@pytest.mark.parametrize("parameters", WAYS)
def test_the_route_has_the_length_that_is_wished_for(parameters):
    made = workbench.new("dungeon", route=170, **parameters)
    assert len(api.route(made)) - 1 == pytest.approx(170, rel=0.1)
    assert workbench.check(made) == []


@pytest.mark.parametrize("parameters", WAYS)
def test_a_key_its_lock_and_the_start_lie_apart(parameters):
    made = workbench.new("dungeon", **parameters)
    if made.plan.rooms:  # This oracle would walk the wrong way through a hub's one-way door.
        made = api.set_plan(made, api.plan_pattern("two-keys", rooms=8, seed=2))
    made = api.tune_wishes(made, key_distance=30)
    for each in (made, api.roll(made, 2)):
        for key in each.with_role("key"):
            for one, other in combinations((each.start, key, each.with_role("lock")[0]), 2):
                assert distances(each.walkable(0), one.cell)[other.cell[::-1]] >= 30
        assert workbench.check(each) == []


def test_a_lock_on_a_way_from_the_start_moves_away_from_it():
    rooms = (
        api.PlannedRoom("Gate"),
        api.PlannedRoom("Den", keys=(1,)),
        api.PlannedRoom("End", "goal"),
    )
    plan = api.Plan(rooms, (api.PlannedWay(("Gate", "Den")), api.PlannedWay(("Gate", "End"), 1)))
    made = api.tune_wishes(api.set_plan(workbench.new("dungeon"), plan), key_distance=20)
    assert distances(made.walkable(0), made.start.cell)[made.with_role("lock")[0].cell[::-1]] >= 20


def test_a_wish_that_cannot_be_met_is_told():
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        workbench.new("dungeon", route=5000, width=24, height=18)
    assert any("you wish for 5000" in str(each.message) for each in told)


@pytest.mark.parametrize("generator", ["bsp", "cave", "maze", "templates", "plan"])
def test_marked_rooms_are_the_only_start_and_goal(generator):
    made = workbench.new("dungeon", generator=generator, floors=1 + (generator != "plan"))
    first, last = made.floors[0].rooms[3], made.floors[-1].rooms[2]
    made = api.mark_room(api.mark_room(made, first.id, "start"), last.id, "goal")
    for each in (made, api.roll(made, 6)):
        (start,), (goal,) = each.starts, each.goals
        assert each.room(first.id).holds(start.cell)
        assert each.room(last.id).holds(goal.cell)
        assert [link for link in each.of_type("stairs") if not link.leads_to] == [start]
    names = [room.name for floor in each.floors for room in floor.rooms if not room.pinned]
    assert {"Throne room", "Entrance hall"}.isdisjoint(names)
    assert generator in ("templates", "plan") or each.of_type("chest") == [goal]


def test_a_roll_leaves_no_pinned_key_behind_a_gate_that_was_placed_by_hand():
    made = workbench.new("dungeon", tidy=True, seed=5)
    gaps = {each.cells[0] for each in doorways(made, 0)}
    made = api.place(made, 0, "gate", [at.cell for at in api.route(made) if at.cell in gaps][-1])
    made = api.place(made, 0, "lever", made.floors[0].rooms[-3].middle)
    assert workbench.check(made) == []
    for seed in range(30, 40):  # The first try at 36 has the lever behind the gate.
        found = {each.code for each in workbench.check(api.roll(made, seed))}
        assert found.isdisjoint({"key-behind-lock", "key-unreachable", "chest-unreachable"})
