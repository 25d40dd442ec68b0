"""LDtk's auto-layer rules, applied as LDtk applies them. Only the dice are our own."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.art.autotile import place_hashes
from workbench.art.stacks import TALLEST_STACK, ArtLayer, LaidTile, Stack, distinct_cells
from workbench.core.model.sheets import FLIP_X, FLIP_Y, Pixels
from workbench.core.progress import report
from workbench.core.records import Id
from workbench.grid.cells import Mask, Rect, bounds_of, cut_out

ANYTHING, FIRST_GROUP = 1_000_001, 1000
MOST_RULES, WIDEST_PATTERN, FURTHEST_TILE = 4096, 9, 16
"""The limits of rules. The furthest tile is counted in cells from the one that a rule matches."""
_TALLEST_PILE = 8
"""The most tiles that one layer lays on a cell. The lowest are dropped."""

_Value = Annotated[int, Meta(ge=-(2**24), le=2**24)]
_Step = Annotated[int, Meta(ge=1, le=2**16)]
_Shift = Annotated[int, Meta(ge=-(2**13), le=2**13)]


class RuleTile(NamedTuple):
    column: Pixels
    row: Pixels
    x: _Shift
    y: _Shift
    """The shift in pixels from the cell that matches."""
    hides: bool
    """Whether it is opaque, so that later rules leave the cell alone."""


@dataclass(frozen=True)
class AutoRule:
    pattern: Annotated[tuple[_Value, ...], Meta(max_length=WIDEST_PATTERN**2)]
    """A square, row by row. A value is required, a negative one is forbidden, and 0 is free."""
    choices: Annotated[tuple[tuple[RuleTile, ...], ...], Meta(min_length=1, max_length=4096)]
    """The choices, of which one is laid."""
    chance: float = 1
    patches: Annotated[float, Meta(ge=0, le=1)] = 0
    """How many random patches go to a cell, if the rule applies only in patches."""
    stops: bool = True
    flips: Annotated[int, Meta(ge=0, le=7)] = 0
    every: tuple[_Step, _Step] = (1, 1)
    start: tuple[_Value, _Value] = (0, 0)
    checker: Literal["None", "Horizontal", "Vertical"] = "None"
    outside: _Value | None = None
    """The value beyond the map. With none, a pattern that looks there does not match."""
    opacity: Annotated[int, Meta(ge=0, le=100)] = 100


@dataclass(frozen=True)
class AutoLayer:
    layer: ArtLayer
    sheet: Id
    side: _Step
    values: tuple[_Value, ...]
    """The value of its IntGrid for each of the theme's grounds."""
    groups: tuple[tuple[_Value, _Value], ...] = ()
    """Each value with its group."""
    rules: Annotated[tuple[AutoRule, ...], Meta(max_length=MOST_RULES)] = ()


AutoLayers = Annotated[tuple[AutoLayer, ...], Meta(max_length=32)]
"""Layers, from the bottom up."""


def with_sheet_ids(layers: AutoLayers, ids: Mapping[int, int]) -> AutoLayers:
    return tuple(replace(each, sheet=ids[each.sheet]) for each in layers if each.sheet in ids)


def auto_tiles(
    layers: AutoLayers, grounds: NDArray[Any], area: Rect, seed: int
) -> tuple[NDArray[np.intp], list[Stack]]:
    """The tiles of an area: for each cell an index, and the stacks that those point into."""
    seen = area.grown(FURTHEST_TILE).clipped(bounds_of(grounds))
    planes, tiles = [np.zeros((area.h, area.w), np.int32)], list[LaidTile]()
    for index, layer in enumerate(layers):
        values = np.array([*layer.values, 0], np.int32).take(grounds, mode="clip")
        hits = list(_hits(layer, values, seen, seed + 7 * index))
        planes += _piles(layer, hits, area.moved(-seen.x, -seen.y), tiles)
    numbers, codes = distinct_cells(planes)
    return numbers, [tuple(tiles[k - 1] for k in each if k)[-TALLEST_STACK:] for each in codes]


class _Hit(NamedTuple):
    rule: AutoRule
    flips: int
    tiles: tuple[RuleTile, ...]
    cells: Mask


def _hits(layer: AutoLayer, values: NDArray[np.int32], area: Rect, seed: int) -> Iterator[_Hit]:
    """Yield what each rule lays, from the first, which is drawn on top."""
    rows, columns = np.arange(area.y, area.y + area.h)[:, None], np.arange(area.x, area.x + area.w)
    around = cut_out(values, area.grown(WIDEST_PATTERN // 2), -1)
    free = np.ones((area.h, area.w), bool)
    for index, rule in enumerate(layer.rules):
        report(index / len(layer.rules))
        own = seed * 7919 + index * 104_729 & 0xFFFFFF
        allowed = free & _in_step(rule, columns, rows)
        if rule.chance < 1:
            allowed &= place_hashes(columns + own, rows) / 2**32 < rule.chance
        if rule.patches:
            allowed &= _noise(columns * rule.patches, rows * rule.patches, seed) > 0.5
        found = []
        for flips in (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y):
            if flips & ~rule.flips:
                continue
            cells = _matches(rule, layer, around, flips, allowed)
            allowed = allowed & ~(cells & rule.stops)
            drawn = place_hashes(columns, rows + own + flips) >> 8
            for choice, tiles in enumerate(rule.choices if cells.any() else ()):
                chosen = cells & (drawn % len(rule.choices) == choice)
                found.append(_Hit(rule, flips, tiles, chosen))
                if rule.stops or any(tile.hides for tile in tiles):
                    free &= ~chosen
        yield from reversed(found)


def _in_step(rule: AutoRule, x: NDArray[Any], y: NDArray[Any]) -> Mask:
    (across, down), (left, top) = rule.every, rule.start
    column = x + y // down % 2 if rule.checker == "Horizontal" else x - left
    row = y + x // across % 2 if rule.checker == "Vertical" else y - top
    found: Mask = (column % across == 0) & (row % down == 0)
    return found


def _matches(
    rule: AutoRule, layer: AutoLayer, around: NDArray[np.int32], flips: int, cells: Mask
) -> Mask:
    side, middle = max(math.isqrt(len(rule.pattern)), 1), WIDEST_PATTERN // 2
    for place, wanted in enumerate(rule.pattern[: side**2]):
        if wanted and cells.any():
            dy, dx = (each - side // 2 for each in divmod(place, side))
            x = middle + (-dx if flips & FLIP_X else dx)
            y = middle + (-dy if flips & FLIP_Y else dy)
            values = around[Rect(x, y, *cells.shape[::-1]).slices]
            if rule.outside is None:
                cells = cells & (values >= 0)
            else:
                values = np.where(values < 0, rule.outside, values)
            if abs(wanted) == ANYTHING:
                holds = values != 0
            elif abs(wanted) >= FIRST_GROUP:
                group = abs(wanted) // FIRST_GROUP - 1
                holds = np.isin(values, [value for value, own in layer.groups if own == group])
            else:
                holds = values == abs(wanted)
            cells = cells & (holds == (wanted > 0))
    return cells


def _noise(x: NDArray[Any], y: NDArray[Any], seed: int) -> NDArray[np.float64]:
    """Values from 0 to 1 that change smoothly, about once in each unit."""
    total = np.zeros(np.broadcast_shapes(x.shape, y.shape))
    for column in (x // 1, x // 1 + 1):
        for row in (y // 1, y // 1 + 1):
            height = place_hashes(column + seed % 2**24, row) / 2**32
            total += height * (1 - abs(x - column)) * (1 - abs(y - row))
    return total


def _piles(
    layer: AutoLayer, hits: Sequence[_Hit], area: Rect, tiles: list[LaidTile]
) -> list[NDArray[np.int32]]:
    """Spread a layer's tiles over planes of one a cell, whose values count in `tiles` from 1."""
    laid, counts = [], np.zeros((area.h, area.w), np.int32)
    for rule, flips, own, cells in reversed(hits):
        for column, row, x, y, _ in own:
            pixels = -x if flips & FLIP_X else x, -y if flips & FLIP_Y else y
            (dx, left), (dy, top) = (divmod(each, layer.side) for each in pixels)
            where = np.nonzero(cut_out(cells, area.moved(-dx, -dy)))
            on = layer.layer._replace(
                opacity=layer.layer.opacity * rule.opacity // 100, offset=(left, top)
            )
            laid.append((LaidTile(on, layer.sheet, column, row, flips), where, counts[where]))
            counts[where] += 1
    dropped = np.maximum(counts - _TALLEST_PILE, 0)
    planes = np.zeros((min(counts.max(), _TALLEST_PILE), area.h, area.w), np.int32)
    for tile, (rows, columns), heights in laid:
        heights -= dropped[rows, columns]
        for height in np.unique(heights[heights >= 0]).tolist():
            name = f"{tile.layer.name} {height + 1}" if height else tile.layer.name
            depth = tile.layer.depth * _TALLEST_PILE + height
            tiles.append(tile._replace(layer=tile.layer._replace(depth=depth, name=name)))
            planes[height, rows[heights == height], columns[heights == height]] = len(tiles)
    return list(planes)
