"""Caves, grown by a cellular automaton.

The map is first shared out among chambers. Rock is kept along most of their borders, so that the
cave has narrow places for doors, and its chambers can be rooms.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from workbench.dungeon.dice import noise, smooth_noise
from workbench.dungeon.generators.shortcuts import add_shortcuts
from workbench.dungeon.generators.site import Site
from workbench.dungeon.model.entities import Room
from workbench.dungeon.model.terrain import ROOM, Tiles
from workbench.grid.cells import Mask, Rect, mark, widened
from workbench.grid.flood import regions, touching

_ROCK_AT_FIRST = 0.33
_GENERATIONS = 4
SKETCHES = _GENERATIONS + 1
_SMALLEST_CHAMBER = 10

Owners = NDArray[np.int32]


def dig(site: Site) -> None:
    owners, homes = _chambers(site)
    hollow = _generations(site, owners)[-1] & site.free
    pockets, _ = regions(hollow)
    hollow &= (np.bincount(pockets.ravel()) >= _SMALLEST_CHAMBER)[pockets]
    rooms = []
    for number, home in enumerate(homes, 1):
        pieces, _ = regions(hollow[home.slices] & (owners[home.slices] == number))
        sizes = np.bincount(pieces.ravel())
        sizes[0] = 0
        if sizes.max() >= _SMALLEST_CHAMBER:
            largest = pieces == sizes.argmax()
            hollow[home.slices] &= ~largest
            rooms.append(Room.of_mask(largest, home[:2]))
    site.add_rooms(rooms)
    site.add_ground(hollow * np.uint8(ROOM))
    add_shortcuts(site)


def sketches(site: Site) -> list[Tiles]:
    return [hollow * np.uint8(ROOM) for hollow in _generations(site, _chambers(site)[0])]


def _chambers(site: Site) -> tuple[Owners, list[Rect]]:
    """The chamber of each cell, from 1, and for each chamber a rectangle that holds it."""
    (_, _, width, height), dice = site.bounds, site.dice
    pitch = site.options.room_size + 2
    columns, rows = (max(round(side / pitch), 1) for side in (width, height))
    if columns == rows == 1 and width >= 18:
        columns = 2
    across, down = width / columns, height / rows
    centres_x = (np.arange(columns) + 0.2 + 0.6 * noise(dice, columns, rows)) * across
    centres_y = (np.arange(rows)[:, None] + 0.2 + 0.6 * noise(dice, columns, rows)) * down
    y, x = np.ogrid[:height, :width]
    bent_x, bent_y = (line + 5 * smooth_noise(dice, width, height, 5) - 2.5 for line in (x, y))
    owners, nearest = np.zeros((height, width), np.int32), np.full((height, width), np.inf)
    for dx, dy in product((-1, 0, 1), repeat=2):
        column = np.clip(x * columns // width + dx, 0, columns - 1)
        row = np.clip(y * rows // height + dy, 0, rows - 1)
        away = (bent_x - centres_x[row, column]) ** 2 + (bent_y - centres_y[row, column]) ** 2
        np.copyto(owners, row * columns + column + 1, where=away < nearest, casting="unsafe")
        nearest = np.minimum(nearest, away)
    homes = [
        Rect(
            int((column - 1) * across),
            int((row - 1) * down),
            int(3 * across) + 2,
            int(3 * down) + 2,
        )
        for row, column in product(range(rows), range(columns))
    ]
    return owners, [home.clipped(site.bounds) for home in homes]


def _generations(site: Site, owners: Owners) -> list[Mask]:
    """The hollow cells at first, and after each step. A cell goes with most of its neighbours."""
    height, width = owners.shape
    walls = _walls(site, owners)
    clearings = np.zeros_like(walls)
    for x, y in site.landings:
        mark(clearings, np.ones((5, 5), bool), (x - 2, y - 2))
    near_a_wall = widened(walls, corners=False)
    chance = np.where(near_a_wall, 2 * _ROCK_AT_FIRST, _ROCK_AT_FIRST)
    found = [(noise(site.dice, width, height) > chance) & ~walls]
    for _ in range(_GENERATIONS):
        around = np.pad(found[-1] | clearings, 1).view(np.uint8)
        around = around[:-2] + around[1:-1] + around[2:]
        hollow = around[:, :-2] + around[:, 1:-1] + around[:, 2:] >= 5
        found.append(hollow & (~walls | clearings))
    return found


def _walls(site: Site, owners: Owners) -> Mask:
    """The edge of the map, and the borders of chambers that do not run together."""
    count = int(owners.max()) + 1
    openness = site.options.openness / 100
    shut = [one * count + other for one, other in touching(owners) if site.dice() >= openness]
    walls = np.zeros(owners.shape, bool)
    for marks, numbers in ((walls, owners), (walls.T, owners.T)):
        one, other = numbers[:-1], numbers[1:]
        border = np.isin(np.minimum(one, other) * count + np.maximum(one, other), shut)
        marks[:-1] |= border
        marks[1:] |= border
        marks[[0, -1]] = True
    return walls
