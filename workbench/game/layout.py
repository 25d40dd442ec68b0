"""One plane for all the maps: each is placed by its world, or else near a door that leads to it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, product
from math import isqrt
from statistics import median

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.progress import report
from workbench.game.linking import links_of
from workbench.game.model import Game
from workbench.game.walking import GamePlace, start_of
from workbench.grid.cells import STEPS, Cell, Rect, enclosing

_GAP = 4
"""Cells between two maps, for a name and for arrows."""
_NEAR = sorted(product(range(-6, 7), range(-6, 7)), key=lambda step: step[0] ** 2 + step[1] ** 2)
_Block = dict[str, Rect]
"""Maps that stay together, each with its cells."""


@dataclass(frozen=True, eq=False)
class WorldLayout:
    rects: Mapping[str, Rect]
    """The cells of the plane that each map takes, in the order of the game's maps."""
    origins: Mapping[str, Cell]
    """Where each map has its own cell (0, 0)."""

    @property
    @derived
    def bounds(self) -> Rect:
        return enclosing(list(self.rects.values())).grown(_GAP)

    @derived
    def _table(self) -> tuple[list[str], NDArray[np.int64]]:
        return list(self.rects), np.array(list(self.rects.values()), np.int64).T

    def maps_in(self, area: Rect) -> list[str]:
        names, (x, y, w, h) = self._table()
        meets = (x < area.x + area.w) & (x + w > area.x) & (y < area.y + area.h) & (y + h > area.y)
        return [names[index] for index in np.flatnonzero(meets).tolist()]

    def cell_of(self, name: str, cell: Cell) -> Cell:
        x, y = self.origins[name]
        return x + cell[0], y + cell[1]

    def place_at(self, cell: Cell) -> GamePlace | None:
        for name in self.maps_in(Rect(*cell, 1, 1))[-1:]:
            x, y = self.origins[name]
            return GamePlace(name, (cell[0] - x, cell[1] - y))
        return None


def still_fits(old: Game, new: Game) -> bool:
    """Whether a layout can be kept, so that the view holds still when a door is mended."""
    return (
        old.files.atlas is new.files.atlas
        and old.rules.each_map.links == new.rules.each_map.links
        and [(each.name, each.bounds) for each in old.surveys]
        == [(each.name, each.bounds) for each in new.surveys]
    )


@derived
def layout_of(game: Game) -> WorldLayout:
    blocks, doors = _blocks(game), defaultdict(list)
    for link in links_of(game):
        if link.door and link.to_map in blocks and link.from_map != link.to_map:
            there = link.landings[0] if link.landings else game.survey(link.to_map).bounds[:2]
            doors[link.from_map].append((link.cells[0], link.to_map, there))
            doors[link.to_map].append((there, link.from_map, link.cells[0]))
    start = start_of(game)
    slot = max(int(median(max(each.bounds[2:]) for each in game.surveys)) // 4, _GAP)
    firsts = sorted(blocks, key=lambda name: (not start or name != start.map, -len(doors[name])))
    done: set[str] = set()
    islands = []
    for first in firsts:
        if first not in done:
            island = _Island(slot)
            island.add(blocks[first], (0, 0), (0, 0))
            for name in (waiting := list(blocks[first])):
                report((len(done) + len(island.rects)) / len(blocks))
                for cell, other, there in doors[name]:
                    if other not in island.rects:
                        here, far = game.survey(name), game.survey(other)
                        side = _nearest_side(here.local(cell), here.bounds)
                        shift = _beyond(
                            island.rects[name],
                            here.local(cell),
                            side,
                            blocks[other][other],
                            far.local(there),
                        )
                        island.add(blocks[other], shift, side)
                        waiting += blocks[other]
            done |= island.rects.keys()
            islands.append(island.rects)
    placed = dict(_shelved(islands))
    rects = {name: placed[name] for name in game.floors}
    origins = {
        e.name: (rects[e.name].x - e.bounds.x, rects[e.name].y - e.bounds.y) for e in game.surveys
    }
    return WorldLayout(rects, origins)


def _blocks(game: Game) -> dict[str, _Block]:
    """Return the block of each map. Those of one plane of a world share theirs."""
    planes: dict[object, _Block] = defaultdict(dict)
    blocks = {}
    for survey in game.surveys:
        plane, box = game.files.placed.get(survey.name, (survey.name, Rect(0, 0, 0, 0)))
        across, down = survey.map.tiled.tile_size
        blocks[survey.name] = block = planes[plane, across, down]
        block[survey.name] = Rect(round(box.x / across), round(box.y / down), *survey.bounds[2:])
    return blocks


def _nearest_side(cell: Cell, bounds: Rect) -> Cell:
    distances = cell[1], bounds.w - 1 - cell[0], bounds.h - 1 - cell[1], cell[0]
    return STEPS[distances.index(min(distances))]


def _beyond(rect: Rect, door: Cell, side: Cell, other: Rect, landing: Cell) -> Cell:
    """Return the shift that puts `other` beyond a side of `rect`, its landing facing the door."""
    x, y = (
        {
            -1: rect[k] - other[k + 2] - _GAP,
            0: rect[k] + door[k] - landing[k],
            1: rect[k] + rect[k + 2] + _GAP,
        }[side[k]]
        - other[k]
        for k in (0, 1)
    )
    return x, y


class _Island:
    """Maps that links join. The room that they take is kept in squares of `slot` cells."""

    def __init__(self, slot: int) -> None:
        self.rects: _Block = {}
        self._slot = slot
        self._taken: set[Cell] = set()

    def add(self, block: _Block, shift: Cell, side: Cell) -> None:
        slot = self._slot
        shift = round(shift[0] / slot) * slot, round(shift[1] / slot) * slot
        needed = {
            spot
            for x, y, w, h in (rect.moved(*shift) for rect in block.values())
            for spot in product(
                range(x // slot, (x + w + _GAP - 1) // slot + 1),
                range(y // slot, (y + h + _GAP - 1) // slot + 1),
            )
        }
        for dx, dy in self._tries(side):
            if not any((x + dx, y + dy) in self._taken for x, y in needed):
                break
        self._taken.update((x + dx, y + dy) for x, y in needed)
        self.rects |= {
            name: r.moved(shift[0] + dx * slot, shift[1] + dy * slot) for name, r in block.items()
        }

    def _tries(self, side: Cell) -> Iterator[Cell]:
        yield from _NEAR
        # Further out only a few spots of each ring are tried, or a crowded game would take long.
        for ring in count(1):
            far = int(6 * 1.15**ring)
            spots = -far, -far // 2, 0, far // 2, far
            yield side[0] * far, side[1] * far
            yield from ((x, y) for x in spots for y in spots)


def _shelved(islands: list[_Block]) -> Iterator[tuple[str, Rect]]:
    """Set islands in rows: the first, and then the others from the tallest down."""
    first, *others = ((enclosing(list(each.values())), each) for each in islands)
    boxes = [first, *sorted(others, key=lambda pair: -pair[0].h)]
    area = sum((box.w + _GAP) * (box.h + _GAP) for box, _ in boxes)
    width, x, y, bottom = isqrt(2 * area), 0, 0, 0
    for box, island in boxes:
        if x and x + box.w > width:
            x, y = 0, bottom + 2 * _GAP
        yield from ((name, rect.moved(x - box.x, y - box.y)) for name, rect in island.items())
        x, bottom = x + box.w + 2 * _GAP, max(bottom, y + box.h)
