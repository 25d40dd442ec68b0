"""The search for a layout: rooms are set down one by one, and the best few drafts are carried on.

Each way that a room still lacks holds a *lifeline*, a free path from its wall to the open. A step
that cuts a lifeline must find it another path, so no unfinished room is ever walled in.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, pairwise, takewhile
from operator import or_
from typing import NamedTuple

import numpy as np

from workbench.core.progress import report
from workbench.dungeon.dice import Dice, Each
from workbench.dungeon.generators.layout.bitboard import Bitboard, bits_of
from workbench.dungeon.generators.layout.outlines import RoomOutline
from workbench.dungeon.plan.embedding import Chain
from workbench.grid.cells import STEPS, Cell, Mask, Rect, enclosing
from workbench.grid.graphs import spread, way_to

_CUT_OFF = 500.0
"""The cost of a way that has no lifeline. All costs are in tiles of corridor."""
_BEND, _OFF_CENTRE, _AT_A_CORNER = 3.0, 0.7, 2.5
_PULL, _SPRAWL, _CROWDING = 0.12, 0.35, 0.8
_ASPECT, _NEAR_THE_EDGE = 1.35, 1.5
_TOO_CLOSE = 2.0
"""The cost of each tile that leaves a wall thinner than the brief asks."""
_STRIDE = 5
"""How far one more room carries a loop, with no long corridor."""
_ABREAST = 3
"""The two arms of a long loop stay within so many rooms of each other."""
_LONGEST_STRAIGHT, _FAN = 12, 10
_DRAFTS, _MOST_TRIALS, _MOST_SETBACKS = 3, 6, 3


class Connection(NamedTuple):
    """A way that has to be dug between two rooms."""

    one: int
    other: int
    liked: int = 1
    """The best length in tiles, those in the rooms' walls included."""


@dataclass(frozen=True)
class Brief:
    """What has to be laid out. Rooms and passages are known by their places in the lists."""

    outlines: Sequence[Sequence[RoomOutline]]
    """The shapes that each room may take."""
    passages: Sequence[Connection]
    fixed: Mapping[int, Cell] = field(default_factory=dict)
    """The corner of each room that stays where it is, in its first shape."""
    dug: Mapping[int, Sequence[Cell]] = field(default_factory=dict)
    """The tiles of the passages that stay, from wall to wall."""
    hollow: Mask = field(default_factory=lambda: np.zeros((0, 0), bool))
    """The other floor, which nothing may touch."""
    rock: Mask = field(default_factory=lambda: np.zeros((0, 0), bool))
    """Where nothing may be dug."""
    wall: int = 1
    """The thickness of rock to leave round each room and passage, where there is space."""


class Layout(NamedTuple):
    rooms: dict[int, tuple[RoomOutline, Cell]]
    """Each room's shape and corner."""
    paths: dict[int, list[Cell]]
    """The tiles of each passage, from the wall of its one room to that of the other."""
    cost: float


class StuckError(Exception):
    """No draft could go on from a room."""

    def __init__(self, room: int) -> None:
        super().__init__(room)
        self.room = room


class _Stamp(NamedTuple):
    """A room's shape as bits, at the board's corner or where it was set down."""

    outline: RoomOutline
    rect: Rect
    cells: int
    walled: int
    doorways: tuple[int, ...]
    """The doorways for each of the four directions, and then for all."""


class _Lifeline(NamedTuple):
    room: int
    path: list[int]
    bits: int


class _Option(NamedTuple):
    cost: float
    outlook: float
    """What it is likely to cost later."""
    stamp: _Stamp
    corner: Cell
    path: list[int]


class _Move(NamedTuple):
    passage: int
    """The passage, or below 0 for the first room of a part that none joins to what is built."""
    source: int
    room: int
    end: int | None
    """The room at which the loop that this belongs to will close."""
    left: int
    """The rooms that the loop has after this one."""
    is_abreast: bool = False
    """Whether the loop grows from both ends. Then `end` is the head of the other arm."""

    @property
    def ends(self) -> tuple[int, ...]:
        return () if self.passage < 0 else (self.source, self.room)


@dataclass(frozen=True)
class _Draft:
    rooms: dict[int, _Stamp]
    paths: dict[int, list[int]]
    hollow: int
    box: Rect
    lifelines: tuple[_Lifeline, ...] = ()
    closing: tuple[int, ...] = ()
    """The path that is kept free for the rest of the loop that is under way."""
    cost: float = 0.0
    outlook: float = 0.0
    cut_off: int = 0
    """The ways that have no lifeline."""


class LayoutSearch:
    """One try. `margin` scales the free space round the rooms."""

    def __init__(self, brief: Brief, root: int, dice: Dice, margin: float) -> None:
        self._brief, self._dice = brief, dice
        self._stride = _STRIDE + brief.wall - 1
        self._fixed = brief.fixed or {root: (0, 0)}
        self._board = board = Bitboard(self._area(margin))
        self._field = board.rect.grown(-1)
        self._open = board.of_rect(self._field) & ~board.of_mask(brief.rock, (0, 0))
        # Beside what stays, the map has a top and a left edge, which lead nowhere.
        x, y, w, h = self._field
        left, top = (int(not brief.fixed or at > 1) for at in (x, y))
        inner = Rect(x + left, y + top, w - left - 1, h - top - 1)
        self._outside = self._open & ~board.of_rect(inner)
        self._stamps = [list(map(self._stamp, each)) for each in brief.outlines]
        self._waiting = set(range(len(brief.passages))) - brief.dug.keys()
        self._lacking = Counter(end for at in self._waiting for end in brief.passages[at][:2])
        self._passages_of: list[list[int]] = [[] for _ in brief.outlines]
        for at, passage in enumerate(brief.passages):
            for end in passage[:2]:
                self._passages_of[end].append(at)

    def run(self, chains: Sequence[Chain], pockets: Sequence[int], longest_arm: int) -> Layout:
        """Build the chains in turn, and then dig a blind passage to each of the `pockets`.

        A loop of more ways than `longest_arm` grows from both ends.
        """
        moves, steps = list(self._moves(chains, longest_arm)), [[self._first_draft()]]
        setbacks = Counter[int]()
        while (done := len(steps) - 1) < len(moves):
            report(done / len(moves))
            move, drafts = moves[done], steps[-1]
            self._waiting.discard(move.passage)
            self._lacking.subtract(move.ends)
            if move.passage < 0:
                found = [new for draft in drafts for new in self._set_beside(draft, move.room)]
            elif move.room in drafts[0].rooms:
                found = [new for draft in drafts if (new := self._joined(draft, move))]
            else:
                targets = self._targets(move)
                found = [new for draft in drafts for new in self._grown(draft, move, targets)]
            found.sort(key=lambda draft: draft.cost + draft.outlook)
            steps.append(found[:_DRAFTS])
            if found and found[0].cut_off <= drafts[0].cut_off:
                continue
            if setbacks[done] < _MOST_SETBACKS and setbacks.total() < 4 + len(moves) // 5:
                setbacks[done] += 1
                self._take_back(moves, steps, 1 + 2 ** setbacks[done] // 2)
            elif not (found and self._brief.fixed):  # Between rooms that stay, it may yet do.
                raise StuckError(move.source)
        best, cell = steps[-1][0], self._board.cell
        for pocket in pockets:
            best = self._with_pocket(best, pocket, pockets)
        rooms = {at: (each.outline, each.rect[:2]) for at, each in best.rooms.items()}
        return Layout(
            rooms, {at: list(map(cell, way)) for at, way in best.paths.items()}, best.cost
        )

    def _take_back(self, moves: list[_Move], steps: list[list[_Draft]], count: int) -> None:
        for _ in range(min(count, len(steps) - 1)):
            steps.pop()
            move = moves[len(steps) - 1]
            self._waiting.add(move.passage)
            self._lacking.update(move.ends)

    def _area(self, margin: float) -> Rect:
        brief = self._brief
        shapes = [each[0].room.rect for each in brief.outlines]
        tiles = sum((w + 1 + brief.wall) * (h + 1 + brief.wall) for _, _, w, h in shapes)
        tiles += sum(6 * each.liked for each in brief.passages if each.liked > 3)
        longest = max(max(each[2:]) for each in shapes)
        reach = round(margin * (0.8 * math.sqrt(tiles) + 6 + longest / 2))
        rects = [Rect(*corner, *shapes[at][2:]) for at, corner in self._fixed.items()]
        rects += (Rect(*cell, 1, 1) for path in brief.dug.values() for cell in path)
        area = enclosing(rects).grown(reach)
        return area.clipped(Rect(0, 0, area.x + area.w, area.y + area.h)) if brief.fixed else area

    def _stamp(self, outline: RoomOutline) -> _Stamp:
        board, (_, _, w, h) = self._board, outline.room.rect
        cells = board.of_mask(outline.room.mask, (board.rect.x + 1, board.rect.y + 1))
        sides = [
            bits_of([x + 1 + (y + 1) * board.stride for x, y in side]) for side in outline.doorways
        ]
        return _Stamp(outline, Rect(0, 0, w, h), cells, board.widened(cells), (*sides, sum(sides)))

    def _set_down(self, stamp: _Stamp, corner: Cell) -> _Stamp:
        shift = self._board.index((corner[0] - 1, corner[1] - 1))

        def moved(bits: int) -> int:
            return bits << shift if shift >= 0 else bits >> -shift

        doorways = tuple(moved(each) & self._open for each in stamp.doorways)
        rect = stamp.rect.moved(*corner)
        return _Stamp(stamp.outline, rect, moved(stamp.cells), moved(stamp.walled), doorways)

    def _first_draft(self) -> _Draft:
        brief, board = self._brief, self._board
        rooms = {at: self._set_down(self._stamps[at][0], each) for at, each in self._fixed.items()}
        paths = {at: list(map(board.index, path)) for at, path in brief.dug.items()}
        hollow = board.of_mask(brief.hollow, (0, 0))
        for bits in (*(room.cells for room in rooms.values()), *map(bits_of, paths.values())):
            hollow |= bits
        box = enclosing([room.rect for room in rooms.values()])
        return self._secured(_Draft(rooms, paths, hollow, box), 0)

    def _moves(self, chains: Sequence[Chain], longest_arm: int) -> Iterator[_Move]:
        built = set(self._fixed)
        for nodes, edges in chains:
            if nodes[0] not in built:
                built.add(nodes[0])
                yield _Move(-1, nodes[0], nodes[0], None, 0)
            if len(edges) > longest_arm and nodes[-1] in built and built.isdisjoint(nodes[1:-1]):
                yield from _from_both_ends(nodes, edges)
                built.update(nodes)
                continue
            for at, edge in enumerate(edges):
                ahead = [k for k in range(at + 2, len(nodes)) if nodes[k] in built]
                if edge in self._waiting:
                    end, left = (nodes[ahead[0]], ahead[0] - at - 2) if ahead else (None, 0)
                    yield _Move(edge, nodes[at], nodes[at + 1], end, left)
                built.add(nodes[at + 1])

    def _targets(self, move: _Move) -> dict[int, int]:
        """The built rooms that a new one will lead on to, with the rooms that lie between."""
        passages = self._brief.passages

        def onward(room: int) -> Iterator[int]:
            if room == move.room or not self._is_built(room):
                ends = (passages[at][:2] for at in self._passages_of[room] if at in self._waiting)
                yield from (one + other - room for one, other in ends)

        found = spread([move.room], onward)
        built = (
            room for room in found if room not in (move.room, move.end) and self._is_built(room)
        )
        return {room: len(way_to(room, found)) - 1 for room in islice(built, 3)}

    def _is_built(self, room: int) -> bool:
        return room in self._fixed or self._lacking[room] < len(self._passages_of[room])

    def _joined(self, draft: _Draft, move: _Move) -> _Draft | None:
        """Dig a passage between two rooms that both stand."""
        if not (path := self._route(draft, move.source, move.room)):
            return None
        dug = self._dug(draft, move, path)
        cost = draft.cost + self._cost_of(path, move.passage)
        return self._secured(replace(dug, cost=cost), bits_of(path))

    def _set_beside(self, draft: _Draft, room: int) -> Iterator[_Draft]:
        """Yield drafts with a room to each side of all that is built, with space for its ways."""
        stamp, (left, top, width, height) = self._stamps[room][0], draft.box
        near = self._board.widened(draft.hollow) | ~self._open
        for dx, dy in STEPS:
            rect = stamp.rect.moved(
                left + (width - stamp.rect.w) // 2, top + (height - stamp.rect.h) // 2
            )
            gap = 1 + 2 * min(self._lacking[room], 3)
            while self._field.grown(-1).contains(rect := rect.moved(dx, dy)):
                new = self._set_down(stamp, rect[:2])
                if not self._board.of_rect(rect.grown(gap - 1)) & near:
                    box = enclosing([draft.box, rect])
                    cost = draft.cost + _SPRAWL * (box.w - width + _ASPECT * (box.h - height))
                    rooms, hollow = draft.rooms | {room: new}, draft.hollow | new.cells
                    yield self._secured(
                        replace(draft, rooms=rooms, hollow=hollow, box=box, cost=cost), new.cells
                    )
                    break

    def _grown(self, draft: _Draft, move: _Move, targets: Mapping[int, int]) -> list[_Draft]:
        """Try the likeliest places for a room. Where none will do, try further out."""
        board, found = self._board, list[_Draft]()
        near = board.widened(draft.hollow) | ~self._open
        waves = self._waves_from(draft, move) if move.end is not None else []
        by_all = self._in_the_walls(draft.hollow)
        by_others = self._in_the_walls(draft.hollow ^ draft.rooms[move.source].cells)

        def with_thin_walls(option: _Option) -> _Option:
            x, y = option.corner
            cells = option.stamp.cells << board.index((x - 1, y - 1))
            thin = cells & by_all | bits_of(option.path) & by_others
            return option._replace(cost=option.cost + _TOO_CLOSE * thin.bit_count())

        own = [line.path for line in draft.lifelines if line.room == move.source]
        closing = [*draft.closing]
        if closing and not draft.rooms[move.source].walled >> closing[0] & 1:
            closing.reverse()
        close = [*self._straight(draft, move, near), *self._along(closing, move, near)]
        # Of a bundle of lifelines, the outermost have space beside them.
        lines = board.widened(sum(line.bits for line in draft.lifelines))
        apart = (
            option
            for path in own
            for option in self._along(path, move, near | lines & ~board.widened(bits_of(path)))
        )
        anywhere = (
            option for path in self._some(own, 3) for option in self._along(path, move, near)
        )
        for options in (close, apart, anywhere):
            weighed = {
                (each.corner, id(each.stamp)): self._weighed(draft, move, each, targets, waves)
                for each in sorted(
                    map(with_thin_walls, options) if by_all else options,
                    key=lambda each: -each.cost,
                )
            }
            ranked = sorted(weighed.values(), key=lambda each: each.cost + each.outlook)
            stride = 1 + len(ranked) // (_MOST_TRIALS * (3 if options is close else 1))
            for option in [*ranked[:2], *ranked[2::stride]][:_MOST_TRIALS]:
                new = self._with_room(draft, move, option, targets, fan=options is anywhere)
                if new:
                    found.append(new)
                    if sum(each.cut_off <= draft.cut_off for each in found) > 1:
                        return found
            if any(each.cut_off <= draft.cut_off for each in found):
                break
        return found

    def _in_the_walls(self, hollow: int) -> int:
        """Return the cells that the walls round `hollow` take, or none for the thinnest walls."""
        if self._brief.wall == 1:  # Every option leaves those.
            return 0
        for _ in range(self._brief.wall):
            hollow = self._board.widened(hollow)
        return hollow

    def _straight(self, draft: _Draft, move: _Move, near: int) -> Iterator[_Option]:
        """Yield places that a straight passage leads to."""
        board, source = self._board, draft.rooms[move.source]
        liked = self._brief.passages[move.passage].liked
        taken = board.widened(draft.hollow ^ source.cells) | ~self._open
        for side, step in enumerate(board.steps):
            doorways = source.outline.doorways[side]
            starts = (board.index(source.rect.moved(*cell)[:2]) for cell in doorways)
            usable = [(k, start) for k, start in enumerate(starts) if not taken >> start & 1]
            for rank, start in self._some(usable, 4):
                path = [start]
                while len(path) < liked + _LONGEST_STRAIGHT and not near >> path[-1] + step & 1:
                    path.append(path[-1] + step)
                extra = _awkwardness(rank, len(doorways), self._brief.wall)
                for stamp, door, cost in self._facing(move.room, side):
                    for length in range(min(liked, len(path)), len(path) + 1):
                        way = path[:length]
                        if option := self._option(move, stamp, door, way, near, cost + extra):
                            yield option
                            if move.end is None or length > liked + 1:
                                break

    def _along(self, path: list[int], move: _Move, near: int) -> Iterator[_Option]:
        """Yield places beside and ahead of a free path from the source."""
        for length in range(2, len(path), 1 + len(path) // 24):
            last = path[length - 1]
            for side, step in enumerate(self._board.steps):
                if last + step != path[length - 2] and not near >> last + step & 1:
                    way = [*path[:length], last + step]
                    for stamp, door, cost in islice(self._facing(move.room, side), 2):
                        if option := self._option(move, stamp, door, way, near, cost):
                            yield option

    def _facing(self, room: int, side: int) -> Iterator[tuple[_Stamp, Cell, float]]:
        """Yield some shapes of a room, each with a doorway for a passage that heads to `side`."""
        for stamp in self._some(self._stamps[room], 2):
            doorways = stamp.outline.doorways[side - 2]
            for rank, door in self._some(list(enumerate(doorways)), 3):
                yield stamp, door, _awkwardness(rank, len(doorways), self._brief.wall)

    def _some(self, choices: list[Each], count: int) -> list[Each]:
        """The first choice, and others at random."""
        rest, dice = choices[1:], self._dice
        drawn = (rest.pop(int(dice() * len(rest))) for _ in range(min(count - 1, len(rest))))
        return [*choices[:1], *drawn]

    def _option(
        self, move: _Move, stamp: _Stamp, door: Cell, path: list[int], near: int, cost: float
    ) -> _Option | None:
        board, (left, top, width, height) = self._board, self._field
        x, y = board.cell(path[-1])
        x, y, (_, _, w, h) = x - door[0], y - door[1], stamp.rect
        if not (left < x < left + width - w and top < y < top + height - h):
            return None
        if stamp.cells << board.index((x - 1, y - 1)) & near:
            return None
        return _Option(cost + self._cost_of(path, move.passage), 0, stamp, (x, y), path)

    def _cost_of(self, path: Sequence[int], passage: int) -> float:
        liked, bends = self._brief.passages[passage].liked, 0
        if len(path) > 2 and (path[1] - path[0]) * (len(path) - 1) != path[-1] - path[0]:
            steps = [after - before for before, after in pairwise(path)]
            bends = sum(before != after for before, after in pairwise(steps))
        return abs(len(path) - liked) * 0.7 + max(len(path) - liked - 5, 0) * 0.8 + bends * _BEND

    def _waves_from(self, draft: _Draft, move: _Move) -> list[int]:
        """List the cells within each distance of the room at which the loop will close."""
        assert move.end is not None
        end = draft.rooms[move.end]
        lines = (each.bits for each in draft.lifelines if each.room not in (move.source, move.end))
        taken = self._board.widened(draft.hollow ^ end.cells | sum(lines))
        free = self._open & self._board.of_rect(draft.box.grown(16)) & ~(taken | end.walled)
        return list(accumulate(self._board.waves(end.doorways[-1] & ~taken, free), or_))

    def _weighed(
        self,
        draft: _Draft,
        move: _Move,
        option: _Option,
        targets: Mapping[int, int],
        waves: list[int],
    ) -> _Option:
        """Add what a place costs in compactness, and what it is likely to cost its later ways."""
        x, y, w, h = rect = option.stamp.rect.moved(*option.corner)
        left, top, width, height = draft.box
        across, down = x + w / 2 - left - width / 2, y + h / 2 - top - height / 2
        wider = max(left + width, x + w) - min(left, x) - width
        higher = max(top + height, y + h) - min(top, y) - height
        cost = option.cost + _SPRAWL * (wider + _ASPECT * higher) + self._dice()
        outlook = self._detours(draft, rect, targets)
        if move.is_abreast:
            outlook += _NEAR_THE_EDGE * self._outlying(rect)
        if not self._lacking[move.room]:
            cost += _PULL * math.hypot(across, _ASPECT * down)
        if move.end is not None:
            walled = option.stamp.walled << self._board.index((x - 1, y - 1))
            steps = 1 + bisect_left(waves, True, key=lambda wave: bool(wave & walled))
            outlook += 1.3 * max(steps - self._stride * move.left, 0)
            facing, wall = -min(_gaps(rect, draft.rooms[move.end].rect)), self._brief.wall
            if not move.left and facing < 2 + wall // 2:
                outlook += 2 * _BEND * wall
        return option._replace(cost=cost, outlook=outlook)

    def _outlying(self, rect: Rect) -> float:
        """Return how far a room lies beyond the middle part of the board."""
        x, y, w, h = self._field
        away = math.hypot(rect.x + rect.w / 2 - x - w / 2, rect.y + rect.h / 2 - y - h / 2)
        return max(away - min(w, h) / 4, 0)

    def _detours(self, draft: _Draft, rect: Rect, targets: Mapping[int, int]) -> float:
        total = 0.0
        for room, between in targets.items():
            gap = sum(max(each, 0) for each in _gaps(rect, draft.rooms[room].rect))
            total += max(gap - self._brief.wall - self._stride * between, 0) * (
                1.2 if room in self._fixed else 0.6
            )
        return total

    def _with_room(
        self, draft: _Draft, move: _Move, option: _Option, targets: Mapping[int, int], *, fan: bool
    ) -> _Draft | None:
        room, bits = self._set_down(option.stamp, option.corner), bits_of(option.path)
        if bits & room.walled != 1 << option.path[-1]:
            return None
        new = self._dug(draft, move, option.path)
        new = replace(
            new,
            rooms=draft.rooms | {move.room: room},
            hollow=new.hollow | room.cells,
            box=enclosing([draft.box, room.rect]),
            cost=draft.cost + option.cost,
        )
        outlook, ends = self._detours(draft, room.rect, targets), tuple[int, ...]()
        if move.is_abreast:
            outlook += _NEAR_THE_EDGE * self._outlying(room.rect)
        if move.end is not None:
            if not (closing := self._route(new, move.room, move.end)):
                return None
            new, ends = replace(new, closing=tuple(closing)), (move.room, move.end)
            rest = 1.3 * max(len(closing) - self._stride * move.left, 0)
            outlook += rest if move.left else self._cost_of(closing, move.passage)
        new = self._fanned(new, room.rect, bits | room.cells) if fan else new
        new = self._secured(new, bits | room.cells, ends)
        if move.left and new.cut_off <= draft.cut_off:
            # The loop's two ends must stay in the open too, where there is space for its rooms.
            new = replace(self._secured(replace(new, closing=()), 0), closing=new.closing)
        return replace(new, outlook=new.outlook + outlook)

    def _dug(self, draft: _Draft, move: _Move, path: list[int]) -> _Draft:
        forwards = self._brief.passages[move.passage].one == move.source
        paths = draft.paths | {move.passage: path if forwards else path[::-1]}
        return replace(draft, paths=paths, hollow=draft.hollow | bits_of(path), closing=())

    def _route(self, draft: _Draft, source: int, end: int) -> list[int]:
        """Find a path between two rooms' walls, round the other rooms' lifelines if it can be."""
        board, one, other = self._board, draft.rooms[source], draft.rooms[end]
        lines = sum(each.bits for each in draft.lifelines if each.room not in (source, end))
        lines &= ~board.widened(one.cells)
        for avoided in dict.fromkeys((lines, 0)):
            clear = self._open & ~board.widened(draft.hollow & ~(one.cells | other.cells) | avoided)
            shared = clear & sum(one.doorways[k] & other.doorways[(k + 2) % 4] for k in range(4))
            if shared:
                return board.route(shared, 0, shared, midway=True)
            starts = one.doorways[-1] & clear & ~other.walled
            ends = other.doorways[-1] & clear & ~one.walled
            if path := board.route(starts, clear & ~(one.walled | other.walled), ends, midway=True):
                return path
        return []

    def _secured(self, draft: _Draft, added: int, served: Sequence[int] = ()) -> _Draft:
        """Give each lacking way a lifeline, but one at each room that the closing path `served`."""
        board, closing = self._board, bits_of([*draft.closing])
        cut, lines = board.widened(added | closing), []
        lacking = {room: self._lacking[room] - served.count(room) for room in draft.rooms}
        for line in draft.lifelines:
            if lacking[line.room] > 0 and not line.bits & cut:
                lacking[line.room] -= 1
                lines.append(line)
        taken, cut_off = draft.hollow | closing | sum(line.bits for line in lines), 0
        for room in filter(lacking.get, lacking):
            stamp = draft.rooms[room]
            for left in range(lacking[room], 0, -1):
                clear = self._open & ~board.widened(taken ^ stamp.cells)
                if not (
                    path := self._way_out(draft, stamp.doorways[-1] & clear, clear & ~stamp.walled)
                ):
                    cut_off += left
                    break
                lines.append(_Lifeline(room, path, bits_of(path)))
                taken |= lines[-1].bits
        # A lifeline is as costly as the part of it along which no room would fit.
        middles = self._open & ~board.widened(board.widened(board.widened(draft.hollow), 2))
        cramped = sum(line.bits for line in lines) & ~board.widened(board.widened(middles), 2)
        outlook = _CROWDING * cramped.bit_count() + _CUT_OFF * cut_off
        return replace(draft, lifelines=tuple(lines), outlook=outlook, cut_off=cut_off)

    def _fanned(self, draft: _Draft, rect: Rect, added: int) -> _Draft:
        """Spread out the lifelines that come near a new room, those nearest to the open first."""
        board, closing = self._board, bits_of([*draft.closing])
        halo, cut = board.of_rect(rect.grown(_FAN)), board.widened(added | closing)
        lines, stumps = list[_Lifeline](), list[_Lifeline]()
        for line in draft.lifelines:
            path = list(takewhile(lambda cell: not halo >> cell & 1, line.path))
            if path and not (bits := bits_of(path)) & cut:
                (stumps if line.bits & halo else lines).append(_Lifeline(line.room, path, bits))
        taken = draft.hollow | closing | sum(line.bits for line in (*lines, *stumps))

        def onward(stump: _Lifeline) -> list[int]:
            free = self._open & ~(board.widened(taken ^ stump.bits) | stump.bits)
            return self._way_out(draft, 1 << stump.path[-1], free)[1:]

        for stump in sorted(stumps, key=lambda each: (bits_of(onward(each)) & halo).bit_count()):
            if rest := onward(stump):
                lines.append(_Lifeline(stump.room, stump.path + rest, stump.bits | bits_of(rest)))
                taken |= lines[-1].bits
        return replace(draft, lifelines=tuple(lines))

    def _way_out(self, draft: _Draft, starts: int, free: int) -> list[int]:
        """Find a path to the board's edge. Once past all rooms, it can mostly go straight on."""
        board = self._board
        path = board.route(starts, free, free & ~board.of_rect(draft.box.grown(2)))
        if len(path) < 2:
            return []
        step, (x, y), (left, top, w, h) = path[-1] - path[-2], board.cell(path[-1]), self._field
        rest = (y - top, left + w - 1 - x, top + h - 1 - y, x - left)[board.steps.index(step)]
        ray = list(range(path[-1], path[-1] + (rest + 1) * step, step))
        if self._outside >> ray[-1] & 1 and not bits_of(ray) & ~free:
            return path + ray[1:]
        return board.route(starts, free, self._outside & free)

    def _with_pocket(self, draft: _Draft, pocket: int, pockets: Sequence[int]) -> _Draft:
        rect = draft.rooms[pocket].rect
        rooms = (room for room in draft.rooms if room not in pockets)
        nearest = sorted(rooms, key=lambda room: max(_gaps(rect, draft.rooms[room].rect)))
        for room in nearest[:8]:
            if path := self._route(draft, room, pocket):
                paths = draft.paths | {~pocket: path}
                return replace(draft, paths=paths, hollow=draft.hollow | bits_of(path))
        return draft


def _from_both_ends(nodes: Sequence[int], edges: Sequence[int]) -> Iterator[_Move]:
    """Grow a loop as two arms that keep abreast. A single long arm would bar its own way back."""
    while len(edges) > 1:
        left = min(len(edges) - 2, _ABREAST)
        yield _Move(edges[0], nodes[0], nodes[1], nodes[-1], left, is_abreast=True)
        nodes, edges = nodes[1:][::-1], edges[1:][::-1]
    yield _Move(edges[0], nodes[0], nodes[1], None, 0)


def _awkwardness(rank: int, count: int, wall: int) -> float:
    """The cost of a doorway, by its rank from the middle of a side that has so many.

    Thick walls are for wide ways, which do not fit at a corner.
    """
    return 0 if rank == 0 else _AT_A_CORNER * wall if rank >= count - 2 else _OFF_CENTRE


def _gaps(one: Rect, other: Rect) -> Cell:
    """The tiles between two rectangles, across and down. Less than 0 is an overlap."""
    return (
        max(one.x - other.x - other.w, other.x - one.x - one.w),
        max(one.y - other.y - other.h, other.y - one.y - one.h),
    )
