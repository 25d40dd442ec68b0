"""Tidy corridors: straight or with one bend, and with rock on both sides from room to room."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from workbench.dungeon.dice import Dice, between, shuffled
from workbench.dungeon.generators.bsp import Tree, point_in
from workbench.dungeon.model.carving import legs_of
from workbench.dungeon.model.terrain import CORRIDOR, Tiles
from workbench.grid.cells import Cell, Path, Rect, middle, overlap, window
from workbench.grid.shapes import elbow

Tunnel = tuple[Path, int]
"""A path and its width."""

_PAIRS_TRIED = 6
_TRIES = 6


def link_tidily(
    tree: Tree, rooms: Mapping[int, Rect], ground: Tiles, width: int, dice: Dice
) -> Iterator[Tunnel]:
    """Join the two sides of each cut where a tunnel fits. This digs in `ground`."""
    for first in tree.forks():
        near = _along_the_cut(tree, rooms, first, first + 1)
        far = _along_the_cut(tree, rooms, first + 1, first)
        pairs = [(one, other) for one in near for other in far]
        pairs.sort(key=lambda pair: _gap(*pair) * (1 + dice()))
        if tunnel := _dig_any(ground, pairs[:_PAIRS_TRIED], width, dice):
            yield tunnel


def extra_loops(
    rooms: Sequence[Rect], paths: Sequence[Path], ground: Tiles, width: int, dice: Dice
) -> Iterator[Tunnel]:
    """Tunnels between neighbours that have no corridor of their own, for as long as any fit."""
    owner = np.full(ground.shape, -1, np.int32)
    for index, room in enumerate(rooms):
        owner[room.slices] = index
    linked = {
        frozenset(int(owner[y, x]) for x, y in (path[0], path[-1]))
        for path in paths
        if all(x < ground.shape[1] and y < ground.shape[0] for x, y in path)
    }
    middles = np.array([middle(room) for room in rooms])
    order = shuffled(dice, range(len(rooms)))
    for index in order * 2:
        nearest = np.argsort(np.abs(middles - middles[index]).sum(axis=1), kind="stable")
        for other in nearest[1 : 1 + _PAIRS_TRIED].tolist():
            pair = frozenset((index, other))
            if pair not in linked and (
                tunnel := _dig_any(ground, [(rooms[index], rooms[other])], width, dice)
            ):
                linked.add(pair)
                yield tunnel
                break


def _along_the_cut(tree: Tree, rooms: Mapping[int, Rect], node: int, sibling: int) -> list[Rect]:
    beyond = Rect(*tree.cells[sibling][:4]).grown(1)
    leaves = (leaf for leaf in tree.leaves(node) if leaf in rooms)
    return [rooms[leaf] for leaf in leaves if overlap(Rect(*tree.cells[leaf][:4]), beyond)]


def _gap(one: Rect, other: Rect) -> int:
    """Measure how far apart two rooms are, so that those which face each other come first."""
    across = max(one.x, other.x) - min(one.x + one.w, other.x + other.w)
    down = max(one.y, other.y) - min(one.y + one.h, other.y + other.h)
    return max(across + 3, 0) + max(down + 3, 0)


def _dig_any(
    ground: Tiles, pairs: Sequence[tuple[Rect, Rect]], widest: int, dice: Dice
) -> Tunnel | None:
    for width in range(widest, 0, -1):
        for one, other in pairs:
            for path in _candidates(one, other, dice):
                if _is_clear(ground, path, width, one, other):
                    for leg in legs_of(path, width):
                        ground[leg.slices] = CORRIDOR
                    return path, width
    return None


def _candidates(one: Rect, other: Rect, dice: Dice) -> Iterator[Path]:
    left, top = max(one.x, other.x) + 1, max(one.y, other.y) + 1
    right = min(one.x + one.w, other.x + other.w) - 2
    bottom = min(one.y + one.h, other.y + other.h) - 2
    for _ in range(_TRIES):
        start: Cell = point_in(one, dice)
        end: Cell = point_in(other, dice)
        if top <= bottom:
            y = between(dice, top, bottom)
            yield (start[0], y), (end[0], y)
        elif left <= right:
            x = between(dice, left, right)
            yield (x, start[1]), (x, end[1])
        else:
            yield elbow(start, end, across_first=True)
            yield elbow(start, end, across_first=False)


def _is_clear(ground: Tiles, path: Path, width: int, one: Rect, other: Rect) -> bool:
    """Whether each leg, and the wall beside it, meets no floor but that of the room it serves."""
    served = [(one, other)] if len(path) == 2 else [(one,), (other,)]
    for leg, rooms in zip(legs_of(path, width), served, strict=True):
        walled = leg.grown(1)
        if np.count_nonzero(ground[window(ground, walled)]) > sum(
            overlap(walled, r) for r in rooms
        ):
            return False
    return True
