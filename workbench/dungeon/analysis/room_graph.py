"""The dungeon as a graph: rooms, and the doors, corridors and links between them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.analysis.routes import route
from workbench.dungeon.analysis.walk_model import door_groups, footing, world_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.grid.cells import Cell
from workbench.grid.flood import first_cells, regions
from workbench.grid.graphs import neighbours_of, spread
from workbench.walk.model import Place


class RoomNode(NamedTuple):
    place: Place
    room: Room | None
    """The room, or None for a junction of corridors."""


@dataclass(frozen=True)
class Edge:
    ends: tuple[int, int]
    """The keys of its two nodes in `RoomGraph.nodes`."""
    through: tuple[Thing, ...] = ()
    """The doors and links on the way, from the first end."""
    one_way: bool = False
    critical: bool = False
    """The route from the start to the goal takes it."""
    in_a_loop: bool = False
    sides: tuple[Cell | None, Cell | None] = (None, None)
    """The step by which it leaves each end. A link has none."""

    def reversed(self) -> "Edge":
        return replace(
            self, ends=self.ends[::-1], through=self.through[::-1], sides=self.sides[::-1]
        )


@dataclass(frozen=True)
class RoomGraph:
    nodes: dict[int, RoomNode]
    edges: list[Edge]
    start: int
    """The key of the start's node, or 0."""
    goal: int
    """The key of the goal's node, or 0."""

    def key_of(self, room: Room) -> int:
        """Return the key of a room's node, or 0 if nobody can stand in it."""
        return self._keys().get(room.id, 0)

    def exits(self, room: Room) -> list[tuple[Room, tuple[Thing, ...]]]:
        """The next rooms, through any junctions, each with the doors and links on the way."""
        return [(other, through) for other, through, _ in self.exits_by_side(room)]

    def exits_by_side(self, room: Room) -> Iterator[tuple[Room, tuple[Thing, ...], Cell | None]]:
        """Yield the `exits`, each with the step by which it leaves the room."""
        seen = {here := self.key_of(room)}
        ahead: list[tuple[int, tuple[Thing, ...], Cell | None]] = [(here, (), None)]
        for node, passed, side in ahead:
            for edge in self._leaving().get(node, ()):
                end, through = edge.ends[1], passed + edge.through
                step = edge.sides[0] if node == here else side
                if (other := self.nodes[end].room) and end != here:
                    yield other, through, step
                elif end not in seen:
                    seen.add(end)
                    ahead.append((end, through, step))

    @derived
    def _keys(self) -> dict[int, int]:
        return {node.room.id: key for key, node in self.nodes.items() if node.room}

    @derived
    def _leaving(self) -> dict[int, list[Edge]]:
        leaving = defaultdict(list)
        for edge in self.edges:
            for way in (edge,) if edge.one_way else (edge, edge.reversed()):
                leaving[way.ends[0]].append(way)
        return leaving


@derived
def room_graph(dungeon: Dungeon) -> RoomGraph:
    return graph_keeping(dungeon, ())


def graph_keeping(dungeon: Dungeon, doors: Collection[Thing]) -> RoomGraph:
    """Make the graph with a junction at each of these doors, even in a dead end."""
    pieces = _Pieces(dungeon)
    taken = {frozenset(pair) for pair in pairwise(map(pieces.at, route(dungeon)))}
    edges = [replace(edge, critical=frozenset(edge.ends) in taken) for edge in pieces.edges]
    start, goal = (pieces.of(end) if end else 0 for end in (dungeon.start, dungeon.goal))
    kept = {start, goal, *(key for key, node in pieces.nodes.items() if node.room)}
    joined = spread(kept, neighbours_of(edge.ends for edge in edges).__getitem__) if doors else ()
    wanted = {door.id for door in doors}
    kept.update(key for key, door in pieces.doors.items() if door.id in wanted and key in joined)
    edges = _contracted(edges, kept, pieces.doors)
    bridges = set(_bridges(edges))
    edges = [replace(edge, in_a_loop=index not in bridges) for index, edge in enumerate(edges)]
    kept.update(end for edge in edges for end in edge.ends)
    nodes = {key: node for key, node in pieces.nodes.items() if key in kept}
    return RoomGraph(nodes, edges, start, goal)


class _Pieces:
    """A graph with a node for each room, each door and each stretch of corridor."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.nodes: dict[int, RoomNode] = {}
        self.doors: dict[int, Thing] = {}
        self.edges: list[Edge] = []
        self._dungeon = dungeon
        self._count = 0
        self._labels = [self._cut(index) for index in range(len(dungeon.floors))]
        links = {
            (self.at(Place(link.floor, *link.cells[0])), self.at(link.landings[0])): link.id
            for link in world_of(dungeon).links
            if link.landings
        }
        for (one, other), link_id in links.items():
            if one != other and (one < other or (other, one) not in links):
                through = (link,) if isinstance(link := dungeon.parts.get(link_id), Thing) else ()
                self.edges.append(Edge((one, other), through, (other, one) not in links))

    def of(self, thing: Thing) -> int:
        cells = footing(self._dungeon, thing)
        return self.at(Place(self._dungeon.floor_of(thing.id), *cells[0])) if cells else 0

    def at(self, place: Place) -> int:
        on_the_map = self._dungeon.floors[place.floor].bounds.holds(place.cell)
        return int(self._labels[place.floor][place.y, place.x]) if on_the_map else 0

    def _cut(self, index: int) -> NDArray[np.int32]:
        dungeon = self._dungeon
        floor, passable = dungeon.floors[index], world_of(dungeon).maps[index].costs > 0
        labels = (floor.room_map + 1) * passable
        count = len(floor.rooms)
        for leaves in door_groups(dungeon, dungeon.with_role(*roles.DOORS, floor=index)):
            cells = (cell for leaf in leaves for cell in dungeon.cells_of(leaf))
            on_the_map = [(y, x) for x, y in cells if floor.bounds.holds((x, y))]
            if outside := [at for at in on_the_map if passable[at] and not labels[at]]:
                count += 1
                self.doors[self._count + count] = leaves[0]
                for at in outside:
                    labels[at] = count
        corridors, stretches = regions(passable & (labels == 0))
        labels = np.where(corridors, corridors + count, labels)
        labels = np.where(labels, labels + self._count, 0)
        for key, cell in first_cells(labels).items():
            room = (
                floor.rooms[key - self._count - 1]
                if key - self._count <= len(floor.rooms)
                else None
            )
            self.nodes[key] = RoomNode(Place(index, *(room.middle if room else cell)), room)
        through = {
            (int(labels[y, x]), int(labels[y + door.heading[1], x + door.heading[0]]))
            for door in dungeon.with_role(*roles.DOORS, floor=index)
            if door.heading
            for x, y in filter(floor.bounds.grown(-1).holds, dungeon.cells_of(door))
        }
        for (one, other), (dx, dy) in sorted(_meetings(labels).items()):
            edge = Edge((one, other), sides=((dx, dy), (-dx, -dy)))
            edge = edge.reversed() if (other, one) in through else edge
            self.edges.append(replace(edge, one_way=True) if edge.ends in through else edge)
        self._count += count + stretches
        return labels


def _meetings(labels: NDArray[np.int32]) -> dict[tuple[int, int], Cell]:
    """Find the labels that meet, the lower first, each pair with the commonest step across."""
    counts = Counter[tuple[int, int, Cell]]()
    for (dx, dy), one, other in (
        ((1, 0), labels[:, :-1], labels[:, 1:]),
        ((0, 1), labels[:-1], labels[1:]),
    ):
        meet = (one != other) & (one > 0) & (other > 0)
        for a, b in zip(one[meet].tolist(), other[meet].tolist(), strict=True):
            counts[(a, b, (dx, dy)) if a < b else (b, a, (-dx, -dy))] += 1
    return {(one, other): step for (one, other, step), _ in reversed(counts.most_common())}


def _contracted(edges: list[Edge], kept: set[int], doors: dict[int, Thing]) -> list[Edge]:
    """Leave out the nodes that only lead on, and the corridors that lead nowhere."""
    by_key = dict(enumerate(edges))
    at: dict[int, set[int]] = defaultdict(set)
    for key, edge in by_key.items():
        for end in edge.ends:
            at[end].add(key)
    for node in (ahead := list(at)):
        keys = sorted(at[node], key=lambda key: (_heading(by_key[key], node), key))
        arriving = [by_key[key].ends[1] == node for key in keys if by_key[key].one_way]
        leads_on = not arriving or (len(keys) == 2 and len(set(arriving)) == len(arriving))
        if node in kept or len(keys) not in (1, 2) or not leads_on:
            continue
        leaving = [by_key.pop(key) for key in keys]
        leaving = [edge if edge.ends[0] == node else edge.reversed() for edge in leaving]
        ends = [edge.ends[1] for edge in leaving]
        for end in (node, *ends):
            at[end].difference_update(keys)
        if len(set(ends)) == 2:
            back, on = leaving
            through = (*back.through[::-1], *([doors[node]] if node in doors else []), *on.through)
            by_key[keys[0]] = Edge(
                (ends[0], ends[1]),
                through,
                bool(arriving),
                back.critical and on.critical,
                sides=(back.sides[1], on.sides[1]),
            )
            for end in ends:
                at[end].add(keys[0])
        ahead += ends
    return [_with_door(edge, doors) for edge in by_key.values()]


def _heading(edge: Edge, node: int) -> int:
    """Return -1 for an edge that only leads into a node, 1 for one that only leaves, or else 0."""
    if not edge.one_way:
        return 0
    return 1 if edge.ends[0] == node else -1


def _with_door(edge: Edge, doors: dict[int, Thing]) -> Edge:
    """Add the doors that are themselves junctions to the way into them."""
    first, last = ([doors[end]] if end in doors else [] for end in edge.ends)
    return replace(edge, through=(*first, *edge.through, *last)) if first or last else edge


def _bridges(edges: list[Edge]) -> Iterator[int]:
    """The indices of the edges that lie in no loop, by Tarjan's method."""
    leaving = defaultdict(list)
    for index, (one, other) in enumerate(edge.ends for edge in edges):
        leaving[one].append((index, other))
        leaving[other].append((index, one))
    depth: dict[int, int] = {}
    lowest: dict[int, int] = {}
    for root in leaving:
        stack = [] if root in depth else [(root, -1, iter(leaving[root]))]
        depth[root] = lowest[root] = depth.get(root, 0)
        while stack:
            node, came_by, onward = stack[-1]
            index, other = next(onward, (-1, 0))
            if index < 0:
                stack.pop()
                if stack:
                    lowest[stack[-1][0]] = min(lowest[stack[-1][0]], lowest[node])
                    if lowest[node] == depth[node]:
                        yield came_by
            elif other not in depth:
                depth[other] = lowest[other] = len(stack)
                stack.append((other, index, iter(leaving[other])))
            elif index != came_by:
                lowest[node] = min(lowest[node], depth[other])
