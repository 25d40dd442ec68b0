"""The plan that a dungeon's tiles show, and how it differs from the one that was meant."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import count, pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from workbench.core import Text
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.analysis.room_graph import RoomGraph, graph_keeping, room_graph
from workbench.dungeon.analysis.secrecy import is_secret
from workbench.dungeon.analysis.walk_model import keys_needed, need_of
from workbench.dungeon.model.built_in_templates import templates_of
from workbench.dungeon.model.built_in_types import required_type
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.plan import (
    JUNCTION,
    LONGEST_SIDE,
    MOST_HELD,
    Plan,
    PlannedRoom,
    PlannedWay,
)
from workbench.grid.cells import apart
from workbench.grid.turning import TURNS
from workbench.walk.model import Need

_HELD = (roles.MONSTER, roles.TREASURE, roles.TRAP)


class TakenPlan(NamedTuple):
    plan: Plan
    names: Mapping[int, str]
    """What it calls each of the dungeon's rooms, by id."""
    things: Mapping[str, list[Thing]]
    """The keys and further things that it gives each of its rooms, by name."""
    doors: list[tuple[PlannedWay, list[Thing]]]
    """Each of its ways, with the doors along it."""


@derived
def plan_of(dungeon: Dungeon) -> TakenPlan:
    """Read the plan from the tiles. Each junction, and each dead end with a door, is a room."""
    graph, numbers = _graph_of(dungeon), _lock_numbers(dungeon)
    names, along = _names(graph), _doors_along(dungeon, graph)
    things: dict[int, list[Thing]] = {key: [] for key in graph.nodes}
    for thing in dungeon.with_role(roles.KEY, *_HELD, roles.DECORATION):
        if _belongs_in_a_plan(dungeon, thing) and (key := _node_of(dungeon, graph, thing)):
            things[key].append(thing)
    # A door that parts nothing, as one within a room, leaves its text as a note.
    texts = {door.text for doors in along for door in doors}
    for door in dungeon.with_role(*roles.DOORS):
        is_left = door.text not in texts and is_written_on(dungeon, door)
        if is_left and (key := _node_of(dungeon, graph, door)):
            things[key].append(replace(door, type=required_type(roles.DECORATION).name))
    rooms = []
    for key, (place, room) in graph.nodes.items():
        keys = [each for each in things[key] if dungeon.role_of(each) == roles.KEY]
        ends = {graph.goal: roles.GOAL, graph.start: roles.START}
        is_made = room is not None and _is_made_from(dungeon, room, [room.name])
        width, height = room.rect[2:] if room and not is_made else (0, 0)
        rooms.append(
            PlannedRoom(
                names[key],
                role=ends.get(key, "" if room else JUNCTION),
                floor=place.floor + 1,
                width=min(width, LONGEST_SIDE),
                height=min(height, LONGEST_SIDE),
                text=room.text if room and not (is_made or room.has_stocked_text) else "",
                templates=(room.name,) if room and is_made else (),
                keys=tuple(numbers[need_of(dungeon, each)] for each in keys[:MOST_HELD]),
                holds=tuple(each.type for each in things[key][:MOST_HELD] if each not in keys),
            )
        )
    ways: list[tuple[PlannedWay, list[Thing]]] = []
    spare = (name for n in count(1) if (name := f"Passage {n}") not in names.values())
    for edge, doors in zip(graph.edges, along, strict=True):
        one, other = edge.ends
        locks = _locks_among(dungeon, doors)
        plain = [each for each in doors if dungeon.role_of(each) != roles.LOCK]
        # A way has one lock, so there is a small room between each two.
        between = [next(spare) for _ in range(len(locks) - 1)]
        rooms += (PlannedRoom(n, JUNCTION, graph.nodes[one].place.floor + 1) for n in between)
        links = [each for each in edge.through if dungeon.role_of(each) not in roles.DOORS]
        is_hidden = any(is_secret(dungeon, each) for each in (*doors, *links))
        for pair, lock in zip_longest(pairwise([names[one], *between, names[other]]), locks):
            way = PlannedWay(pair, secret=is_hidden, one_way=edge.one_way)
            if lock and lock[0].lock:
                need = need_of(dungeon, lock[0])
                way = replace(way, lock=numbers[need], pieces=keys_needed(dungeon).get(need, 1))
            elif lock:
                way = replace(way, barred=True)
            elif not (way.secret or way.one_way):
                way = replace(way, door=any(not _is_automatic(dungeon, each) for each in plain))
            if doors or (way, []) not in ways:
                ways.append((way, [*(lock or ()), *plain]))
            plain = []
    by_id = {node.room.id: names[key] for key, node in graph.nodes.items() if node.room}
    by_name = {names[key]: held for key, held in things.items()}
    return TakenPlan(Plan(tuple(rooms), tuple(way for way, _ in ways)), by_id, by_name, ways)


def is_written_on(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether a thing has a text that no table gave it, and no pin to keep it through a roll."""
    if not thing.text or thing.pinned or thing.stocked:
        return False
    room = dungeon.floors[dungeon.floor_of(thing.id)].room_at(thing.cell)
    return not (room and room.stocked and thing.text in room.stocked[1])


def differences(dungeon: Dungeon, plan: Plan) -> Iterator[tuple[Text, list[str]]]:
    """Yield where the tiles depart from a plan, with the names of the rooms in question."""
    found, floors = plan_of(dungeon).plan, {room.floor for room in plan.rooms}
    shown = {room.name: room for room in found.rooms if room.floor in floors}
    for room in plan.rooms:
        if room.name not in shown:
            yield Text("The plan's room {name} is not on the map", name=room.name), []
        elif Counter(room.keys) - Counter(shown[room.name].keys):
            yield Text("{name} lacks a key that the plan gives it", name=room.name), [room.name]
    for name, types in lacking(dungeon, plan).items():
        text = Text(
            "{name} lacks what the plan puts in it: {types}", name=name, types=", ".join(types)
        )
        yield text, [name]
    for name in misshapen(dungeon, plan):
        yield Text("{name} lacks the size or shape that the plan gives it", name=name), [name]
    for name, room in shown.items():
        if name not in plan.index and room.role != JUNCTION:
            yield Text("The room {name} is not in the plan", name=name), [name]
    meant = {_gist(plan, way): way for way in plan.ways}
    dug = {_gist(found, way): way for way in found.ways if shown.keys() >= set(way.between)}
    for gist, way in meant.items():
        if gist not in dug and shown.keys() >= set(way.between):
            yield Text("The way {way} is not as planned", way=way.title), list(way.between)
    pairs = {frozenset(way.between) for way in plan.ways}
    for way in dug.values():
        if frozenset(way.between) not in pairs and plan.index.keys() >= set(way.between):
            yield Text("The way {way} is not in the plan", way=way.title), list(way.between)


def lacking(dungeon: Dungeon, plan: Plan) -> dict[str, list[str]]:
    """Return what each room of a plan should hold and does not, by the room's name."""
    found: dict[str, list[str]] = {}
    for key, name in plan_of(dungeon).names.items():
        if name in plan.index and (wanted := plan.rooms[plan.index[name]].holds):
            things = dungeon.contents(dungeon.floor_of(key), dungeon.room(key))
            nearby = [each for each in plan_of(dungeon).things[name] if each not in things]
            held = Counter(thing.type.casefold() for thing in (*things, *nearby))
            for each in wanted:
                held[each.casefold()] -= 1
                if held[each.casefold()] < 0:
                    found.setdefault(name, []).append(each)
    return found


def misshapen(dungeon: Dungeon, plan: Plan) -> list[str]:
    """Name the rooms of a plan that have another size or shape on the map, as pinned ones may."""
    rooms = {name: dungeon.room(key) for key, name in plan_of(dungeon).names.items()}
    return [
        each.name
        for each in plan.rooms
        if each.name in rooms and not is_as_planned(dungeon, rooms[each.name], each)
    ]


def is_as_planned(dungeon: Dungeon, room: Room, planned: PlannedRoom) -> bool:
    """Whether a room has the size, or the shape of a template, that is planned."""
    if planned.templates:
        return _is_made_from(dungeon, room, planned.templates)
    width, height = (min(side, LONGEST_SIDE) for side in room.rect[2:])
    return planned.width in (0, width) and planned.height in (0, height)


def _is_made_from(dungeon: Dungeon, room: Room, names: Collection[str]) -> bool:
    wanted = {name.casefold() for name in names}
    named = (each for each in templates_of(dungeon) if each.name.casefold() in wanted)
    turns = (each.turned(turn) for each in named for turn in TURNS)
    return any(np.array_equal(each.room.mask, room.mask) for each in turns)


def _gist(plan: Plan, way: PlannedWay) -> object:
    """Return what the tiles can show of a way."""
    ends = way.between if way.one_way else frozenset(way.between)
    return ends, way.is_locked, way.lock, plan.pieces(way.lock) if way.lock else 1, way.secret


def _lock_numbers(dungeon: Dungeon) -> dict[Need, int]:
    """Give each need a number of its own. A plan knows no series."""
    needs = dict.fromkeys(need_of(dungeon, each) for each in dungeon.with_role(*roles.NUMBERED))
    numbers: dict[Need, int] = {}
    spare = (n for n in count(1) if all(need.which != n for need in needs))
    for need in needs:
        numbers[need] = next(spare) if need.which in numbers.values() else int(need.which)
    return numbers


def _graph_of(dungeon: Dungeon) -> RoomGraph:
    """Return the graph of rooms, with the passages that have a door and join no two of them."""
    graph = room_graph(dungeon)
    passed = {thing.id for edge in graph.edges for thing in edge.through}
    stray = [
        door
        for door in dungeon.with_role(*roles.DOORS)
        if not (door.id in passed or door.pinned or _is_automatic(dungeon, door))
    ]
    return graph_keeping(dungeon, stray) if stray else graph


def _is_automatic(dungeon: Dungeon, door: Thing) -> bool:
    """Whether a door is one of those that the option Doors adds to every roll."""
    options = dungeon.floors[dungeon.floor_of(door.id)].parameters
    is_plain = dungeon.role_of(door) == roles.DOOR and not is_secret(dungeon, door)
    return options.doors and is_plain and not (door.name or door.text or door.pinned)


def _doors_along(dungeon: Dungeon, graph: RoomGraph) -> list[list[Thing]]:
    """List the doors of each edge. One that is itself a junction is left off one of its sides."""
    found = [
        [each for each in edge.through if dungeon.role_of(each) in roles.DOORS]
        for edge in graph.edges
    ]
    places: dict[int, list[int]] = defaultdict(list)
    for at, doors in enumerate(found):
        for door in doors:
            places[door.id].append(at)
    for key, edges in places.items():
        sides: dict[frozenset[int], list[int]] = defaultdict(list)
        for at in edges:
            sides[frozenset(graph.edges[at].ends)].append(at)
        spared = max(sides.values(), key=lambda side: (len(side), len(found[side[0]])))
        for at in spared if len(spared) < len(edges) else edges[1:]:
            found[at] = [each for each in found[at] if each.id != key]
    return found


def _locks_among(dungeon: Dungeon, doors: list[Thing]) -> list[list[Thing]]:
    """Group the locked doors that one key opens. Each that has no key stands alone."""
    locks: dict[Need | int, list[Thing]] = defaultdict(list)
    for door in doors:
        if dungeon.role_of(door) == roles.LOCK:
            locks[need_of(dungeon, door) if door.lock else door.id].append(door)
    return list(locks.values())


def _names(graph: RoomGraph) -> dict[int, str]:
    """Name each node of the graph, and no two alike."""
    nodes, names, taken = graph.nodes, {}, set[str]()

    def given(room: Room | None) -> str:
        return room.name if room and room.name.strip() else ""

    def precedence(key: int) -> tuple[bool, bool]:
        room = nodes[key].room
        return not given(room), not (room and room.number)

    for key in sorted(nodes, key=precedence):
        room = nodes[key].room
        stem = given(room) or ("Room" if room else "Junction")
        first = 2 if given(room) else max(room.number if room else 0, 1)
        numbered = (f"{stem} {n}" for n in count(first))
        is_free = given(room) and stem not in taken
        names[key] = stem if is_free else next(name for name in numbered if name not in taken)
        taken.add(names[key])
    return names


def _belongs_in_a_plan(dungeon: Dungeon, thing: Thing) -> bool:
    if thing.stocked or thing is dungeon.goal or thing is dungeon.start:
        return False
    return dungeon.role_of(thing) != roles.DECORATION or is_written_on(dungeon, thing)


def _node_of(dungeon: Dungeon, graph: RoomGraph, thing: Thing) -> int:
    """Find the node of a thing's room. From a passage, keys and texts go to the nearest node."""
    floor, x, y = dungeon.place_of(thing)
    room = dungeon.floors[floor].room_at((x, y))
    if room or not (dungeon.role_of(thing) == roles.KEY or is_written_on(dungeon, thing)):
        return graph.key_of(room) if room else 0
    here = {key: node.place for key, node in graph.nodes.items() if node.place.floor == floor}
    return min(here, key=lambda key: apart(here[key].cell, (x, y)), default=0)
