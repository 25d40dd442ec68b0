"""A plan translated into the walk model: each room is a cell, and each way a row of three."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.model.plan import BOSS, Plan
from workbench.grid.cells import STEPS
from workbench.grid.graphs import spread, way_to
from workbench.walk.model import Goal, Key, Lock, MapLink, Need, Place, Spawn, WalkMap, World
from workbench.walk.zones import Zones


class PlanEnds(NamedTuple):
    starts: list[int]
    goals: list[int]


@derived
def ends_of(plan: Plan) -> PlanEnds:
    """Find the rooms in which play starts and ends.

    With no such roles, it starts in the first room. It ends in the last boss room, or else in the
    farthest of the rooms behind a lock, or else in the farthest of all.
    """

    def having(role: str) -> list[int]:
        return [at for at, room in enumerate(plan.rooms) if room.role == role]

    starts = having(roles.START) or ([0] if plan.rooms else [])
    reached = list(spread(starts, onward(plan).__getitem__))
    unlocked = replace(plan, ways=tuple(way for way in plan.ways if not way.lock))
    without_keys = spread(starts, onward(unlocked).__getitem__)
    farthest = ([room for room in reached if room not in without_keys] or reached)[-1:]
    return PlanEnds(starts, having(roles.GOAL) or having(BOSS)[-1:] or farthest)


@derived
def onward(plan: Plan, secret: bool = True) -> list[list[int]]:
    """List the rooms that each room leads to, as if nothing were locked."""
    found: list[list[int]] = [[] for _ in plan.rooms]
    for way in plan.ways:
        one, other = plan.ends(way)
        if secret or not way.secret:
            found[one].append(other)
            if not way.one_way:
                found[other].append(one)
    return found


@derived
def depths(plan: Plan) -> dict[int, int]:
    """Count the ways from a start to each room that can be come to."""
    came_from = spread(ends_of(plan).starts, onward(plan).__getitem__)
    return {room: len(way_to(room, came_from)) for room in came_from}


def place_of(room: int) -> Place:
    return Place(0, 2 * room, 0)


def door_of(way: int) -> Place:
    return Place(0, 1, 2 * way + 2)


@derived
def zones_of_plan(plan: Plan) -> Zones:
    """Translate a plan. A key has the id of its room, and a lock or a link that of its way."""
    shape = (2 * len(plan.ways) + 1, 2 * len(plan.rooms) + 1)
    costs, barred = np.zeros((2, *shape), np.uint8)
    costs[0, : 2 * len(plan.rooms) : 2] = 1
    locks, links = list[Lock](), list[MapLink]()
    for at, way in enumerate(plan.ways):
        door = door_of(at)
        costs[door.y, :3] = 1
        if way.one_way:
            barred[door.y, 1:3] = 1 << STEPS.index((-1, 0))
        if way.lock:
            locks.append(Lock((at,), (door.cell,), Need("", way.lock)))
        for room, end in zip(map(place_of, plan.ends(way)), (0, 2), strict=True):
            mouth = door._replace(x=end)
            links += (
                MapLink(at, 0, (room.cell,), (mouth,)),
                MapLink(at, 0, (mouth.cell,), (room,)),
            )
    keys = (
        Key(at, (place_of(at).cell,), Need("", number), pieces=plan.pieces(number))
        for at, room in enumerate(plan.rooms)
        for number in room.keys
    )
    starts, ends = ends_of(plan)
    goals = (Goal(at, (place_of(at).cell,)) for at in ends)
    ground = WalkMap(costs, barred=barred, locks=tuple(locks), keys=tuple(keys), goals=tuple(goals))
    return Zones(World((ground,), tuple(links), tuple(Spawn(at, place_of(at)) for at in starts)))
