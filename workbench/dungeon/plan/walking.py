"""A plan translated into the walk model: each room is a cell, and each way a row of three."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.model.plan import BOSS, Plan
from workbench.grid.cells import STEPS
from workbench.grid.graphs import spread, way_to
from workbench.walk.model import Cover, Goal, Key, Lock, MapLink, Need, Place, Spawn, WalkMap, World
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
    """Translate a plan. A key has the id of its room, and a lock or a link that of its way.

    Each key and goal has a cell of its own beside its room, since on the map it can be walked past.
    """
    starts, ends = ends_of(plan)
    held = [(at, number) for at, room in enumerate(plan.rooms) for number in room.keys]
    width = 2 * max(len(plan.rooms), len(held) + len(ends)) + 1
    last_row = 2 * len(plan.ways) + 2
    costs, barred = np.zeros((2, last_row + 1, width), np.uint8)
    costs[0, : 2 * len(plan.rooms) : 2] = 1
    locks, links = list[Lock](), list[MapLink]()
    free_columns = count(0, 2)

    def link(owner: int, source: Place, target: Place, *, back: bool = True) -> None:
        links.append(MapLink(owner, 0, (source.cell,), (target,)))
        if back:
            links.append(MapLink(owner, 0, (target.cell,), (source,)))

    def niche_in(room: int) -> Cover:
        niche = Place(0, next(free_columns), last_row)
        costs[niche.y, niche.x] = 1
        link(room, place_of(room), niche)
        return (niche.cell,)

    for at, way in enumerate(plan.ways):
        door, (one, other) = door_of(at), plan.ends(way)
        costs[door.y, :3] = 1
        # Between floors, it is the portal behind the door that leads only one way.
        is_portal = way.one_way and plan.rooms[one].floor != plan.rooms[other].floor
        if way.one_way and not is_portal:
            barred[door.y, 1:3] = 1 << STEPS.index((-1, 0))
        if way.lock:
            locks.append(Lock((at,), (door.cell,), Need("", way.lock)))
        link(at, place_of(one), door._replace(x=0))
        link(at, door._replace(x=2), place_of(other), back=not is_portal)
    keys = tuple(
        Key(at, niche_in(at), Need("", number), pieces=plan.pieces(number)) for at, number in held
    )
    goals = tuple(Goal(at, niche_in(at)) for at in ends)
    ground = WalkMap(costs, barred=barred, locks=tuple(locks), keys=keys, goals=goals)
    return Zones(World((ground,), tuple(links), tuple(Spawn(at, place_of(at)) for at in starts)))
