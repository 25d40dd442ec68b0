"""Rooms joined by mazes: rooms are scattered, mazes fill the rest, and gaps are opened between.

Rooms and passages lie on odd rows and columns, which leaves a wall between any two.
"""

import numpy as np

from workbench.dungeon.dice import Dice, between, shuffled
from workbench.dungeon.generators.shortcuts import add_shortcuts
from workbench.dungeon.generators.site import Site
from workbench.dungeon.model.entities import Room
from workbench.dungeon.model.terrain import CORRIDOR
from workbench.grid.cells import Cell, Mask, Rect, clamped, window
from workbench.grid.flood import regions
from workbench.grid.shapes import ellipse

_TILES_A_TRY = 30


def dig(site: Site) -> None:
    free = site.free.copy()
    site.add_rooms(_scatter(site, free))
    rooms = site.floor.room_map >= 0
    for room in site.pinned:
        rooms[room.rect.slices] = False
    passages = _grow(free, site.options.winding / 100, site.dice)
    passages |= _gaps(passages | rooms, site.free, site.dice)
    _fill_dead_ends(passages, rooms, site.options.dead_ends / 100, site.dice)
    site.add_ground(passages * np.uint8(CORRIDOR))
    add_shortcuts(site)


def _scatter(site: Site, free: Mask) -> list[Room]:
    """Scatter rooms, one round each landing, and take them and their walls out of `free`."""
    (_, _, width, height), dice = site.bounds, site.dice
    rooms, largest = [], site.options.room_size
    tries: list[Cell | None] = [*site.landings, *[None] * (width * height // _TILES_A_TRY + 12)]
    for landing in tries:
        is_round = landing is None and dice() < site.options.round_rooms / 100
        w, h = (2 * between(dice, 1 + k, (largest - 3 + 2 * k) // 2) + 1 for k in (1, 0))
        if is_round or landing:
            w = h = max(w, h, 7) if is_round else 5
        w, h = min(w, (width - 3) // 4 * 2 + 1), min(h, (height - 3) // 4 * 2 + 3)
        corners = Rect(1, 1, width - w - 1, height - h - 1)
        x, y = between(dice, 1, corners.w), between(dice, 1, corners.h)
        if landing:
            x, y = clamped((landing[0] - 1, landing[1] - 1), corners)
        rect = Rect(x - 1 | 1, y - 1 | 1, w, h)
        if free[rect.slices].all():
            free[window(free, rect.grown(1))] = False
            rooms.append(Room.of_mask(ellipse(w, h), rect[:2]) if is_round else Room(0, rect))
    return sorted(rooms, key=lambda room: room.rect.x + room.rect.y)


def _grow(free: Mask, winding: float, dice: Dice) -> Mask:
    """A perfect maze in each free area, by walking on at random and backing up when stuck."""
    stride = free.shape[1] + 4
    rock = bytearray(np.pad(free, 2).tobytes())
    dug = bytearray(len(rock))
    steps = (1, stride, -1, -stride)
    rows, columns = np.nonzero(free[1::2, 1::2])
    for start in ((2 * rows + 3) * stride + 2 * columns + 3).tolist():
        trail, heading = [start] if rock[start] else [], 0
        while trail:
            here = trail[-1]
            rock[here], dug[here] = 0, 1
            if ways := [step for step in steps if rock[here + 2 * step] and rock[here + step]]:
                if heading not in ways or dice() < winding:
                    heading = ways[int(dice() * len(ways))]
                dug[here + heading] = 1
                trail.append(here + 2 * heading)
            else:
                trail.pop()
    return np.frombuffer(dug, bool).reshape(-1, stride)[2:-2, 2:-2].copy()


def _gaps(hollow: Mask, free: Mask, dice: Dice) -> Mask:
    """Choose just enough cells of wall to join the rooms and mazes, by Kruskal's method."""
    labels, count = regions(hollow)
    up, down, left, right = labels[:-2, 1:-1], labels[2:, 1:-1], labels[1:-1, :-2], labels[1:-1, 2:]
    wall, candidates = (free & ~hollow)[1:-1, 1:-1], []
    for one, other, flanks in ((up, down, left + right), (left, right, up + down)):
        found = wall & (one > 0) & (other > 0) & (one != other) & (flanks == 0)
        candidates += np.column_stack([*np.nonzero(found), one[found], other[found]]).tolist()
    parent = list(range(count + 1))

    def root(label: int) -> int:
        while parent[label] != label:
            parent[label] = parent[parent[label]]
            label = parent[label]
        return label

    gaps = np.zeros_like(hollow)
    for y, x, first, second in shuffled(dice, candidates):
        if root(first) != root(second) and not gaps[y : y + 3, x : x + 3].any():
            parent[root(first)] = root(second)
            gaps[y + 1, x + 1] = True
    return gaps


def _fill_dead_ends(passages: Mask, rooms: Mask, staying: float, dice: Dice) -> None:
    stride, hollow = passages.shape[1], passages | rooms
    sides = sum(np.roll(hollow, by, axis).view(np.uint8) for by in (1, -1) for axis in (0, 1))
    is_passage, is_hollow = passages.ravel().data, hollow.ravel().data
    for here in np.flatnonzero(passages & (sides <= 1)).tolist():
        if dice() < staying:
            continue
        while is_passage[here]:
            ways = [here + step for step in (1, stride, -1, -stride) if is_hollow[here + step]]
            if len(ways) > 1:
                break
            is_passage[here] = is_hollow[here] = False
            here = ways[0] if ways else here
