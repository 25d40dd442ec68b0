"""Choosing each cell's tile by the rules: by its neighbours first, and then among the variants."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.art.rules import SURROUNDED, Edges, TileRule, TileRules
from workbench.core.derived import derived
from workbench.core.model.sheets import FLIP_X, FLIP_Y, TRANSPOSE, Frame
from workbench.grid.cells import Cell, Rect

AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The neighbour that each bit of a case stands for."""
NO_TILE = -1
SIDES, CORNERS = 0b01010101, 0b10101010
_RELEVANT: dict[Edges, int] = {"none": 0, "sides": SIDES, "blob": SURROUNDED, "corners": CORNERS}
_DRAWS = 256
"""The number of parts that the tiles' weights are rounded to."""

Picks = NDArray[np.int32]
"""`[y, x]`: an index into `TileRules.frames`, or `NO_TILE`."""


class PickedTiles(NamedTuple):
    under: Picks
    top: Picks


def case_of(neighbours: int, edges: Edges) -> int:
    """The case that these neighbours call for. What does not matter to `edges` is set.

    A corner counts only where the sides next to it go on too.

    >>> case_of(0b00000111, "blob"), case_of(0b00000011, "blob")
    (7, 1)
    """
    for corner in (1, 3, 5, 7):
        beside = 1 << corner - 1 | 1 << (corner + 1) % 8
        if neighbours & beside != beside:
            neighbours &= ~(1 << corner)
    return plain_case(neighbours, edges)


def plain_case(case: int, edges: Edges) -> int:
    """Set the bits that do not matter to `edges`, so that equal cases are equal numbers."""
    return case | SURROUNDED & ~_RELEVANT[edges]


def cases_of(edges: Edges) -> list[int]:
    """All the cases that such edges tell apart.

    >>> [len(cases_of(edges)) for edges in ("none", "sides", "blob", "corners")]
    [1, 16, 47, 16]
    """
    return sorted({case_of(neighbours, edges) for neighbours in range(256)})


def nearest_case(wanted: int, present: Sequence[int], edges: Edges) -> int:
    """The present case that is most like the wanted one.

    A wrong side is worse than any wrong corners, and a false edge worse than a missing one.
    """
    if edges == "corners" and not wanted & CORNERS:
        wanted = SURROUNDED  # A strip one cell wide has no corner of its own, and would vanish.

    def distance(case: int) -> tuple[int, int, int]:
        wrong = case ^ wanted
        return (wrong & SIDES).bit_count(), wrong.bit_count(), (wrong & wanted).bit_count()

    return min(present, key=distance)


def flipped_case(case: int, flips: int) -> int:
    """The case that a tile shows once it is flipped as `Frame.flips` says.

    >>> flipped_case(0b00000001, TRANSPOSE | FLIP_X)  # A quarter turn takes north to east.
    4
    """
    steps = (step for bit, step in enumerate(AROUND) if case >> bit & 1)
    turned = (step[::-1] if flips & TRANSPOSE else step for step in steps)
    across, down = (-1 if flips & flip else 1 for flip in (FLIP_X, FLIP_Y))
    return sum(1 << AROUND.index((dx * across, dy * down)) for dx, dy in turned)


def pick_tiles(
    rules: TileRules,
    subjects: Sequence[str],
    codes: NDArray[Any],
    area: Rect,
    *,
    corners_apart: bool = False,
) -> PickedTiles:
    """The tiles for `area` of `codes`, whose values are indices into `subjects`.

    Beyond the map, the ground goes on. A cell's variant depends on its place alone, so that an
    edit leaves the other cells as they are. With `corners_apart`, the edges of corner sets are left
    to `pick_corners`.
    """
    around = _with_border(codes, area)
    own = around[1:-1, 1:-1]
    draws = _draws(np.arange(area.w) + area.x, np.arange(area.h)[:, None] + area.y)
    picked = PickedTiles(*np.full((2, area.h, area.w), NO_TILE, np.int32))
    for code in np.flatnonzero(np.bincount(own.ravel())).tolist():
        if rule := rules.by_subject.get(subjects[code]):
            here = own == code
            same = np.array([each == rule.subject or each in rule.joins for each in subjects])
            neighbours = neighbour_bits(same[around])[here]
            if not (corners_apart and rule.edges == "corners"):
                picked.top[here] = _table(rules, rule.subject)[neighbours, draws[here]]
            elif rule.lies_on not in rules.by_subject:
                picked.top[here] = _table(rules, rule.subject)[SURROUNDED, draws[here]]
            if rule.lies_on in rules.by_subject:
                picked.under[here] = _table(rules, rule.lies_on)[SURROUNDED, draws[here]]
    return picked


def pick_corners(
    rules: TileRules, subjects: Sequence[str], codes: NDArray[Any], area: Rect
) -> Picks | None:
    """The tiles that are centred on the corners of the cells of `area`. None with no corner set.

    Each shows the four cells that meet there, so that an edge runs between cells and not through
    them. Where two sets meet, the first subject has the tile.
    """
    sets = [it for key in subjects if (it := rules.by_subject.get(key)) and it.edges == "corners"]
    if not sets:
        return None
    around, picks = _with_border(codes, area), np.full((area.h + 1, area.w + 1), NO_TILE, np.int32)
    quarters = {1: np.s_[:-1, 1:], 3: np.s_[1:, 1:], 5: np.s_[1:, :-1], 7: np.s_[:-1, :-1]}
    for rule in reversed(sets):
        alike = {it.subject for it in sets if it.tiles == rule.tiles}.union(rule.joins)
        own, same = (
            np.array([k in keys for k in subjects])[around] for keys in ({rule.subject}, alike)
        )
        case = sum((same[part] << bit for bit, part in quarters.items()), np.uint8(SIDES))
        here = np.any([own[part] for part in quarters.values()], axis=0)
        # A set that lets its ground show through has no plain tiles under it.
        here &= (case != SURROUNDED) | (rule.lies_on in rules.by_subject)
        np.copyto(picks, _table(rules, rule.subject)[case, _DRAWS // 2], where=here)
    return picks


def _with_border(codes: NDArray[Any], area: Rect) -> NDArray[Any]:
    """The cells of an area and those round it. Beyond the map, the ground goes on."""
    rows, columns = np.arange(-1, area.h + 1) + area.y, np.arange(-1, area.w + 1) + area.x
    return codes.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")


def pick_frame(rules: TileRules, subject: str, cell: Cell = (0, 0)) -> Frame | None:
    """The tile of something that stands alone on this cell. None if it has no rule."""
    if subject not in rules.by_subject:
        return None
    draw = _draws(np.array(cell[:1]), np.array(cell[1:]))[0]
    return rules.frames[int(_table(rules, subject)[SURROUNDED, draw])]


def neighbour_bits(same: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """The bits of `AROUND` whose neighbour is true, for each cell inside the border."""
    height, width = same.shape[0] - 2, same.shape[1] - 2
    bits = np.zeros((height, width), np.uint8)
    for bit, (dx, dy) in enumerate(AROUND):
        bits |= same[Rect(1 + dx, 1 + dy, width, height).slices].view(np.uint8) << bit
    return bits


def place_hashes(x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.uint32]:
    """A number for each place that looks like chance, and is the same each time."""
    mixed = x.astype(np.uint32) * 374761393 + y.astype(np.uint32) * 668265263
    mixed = (mixed ^ mixed >> 13) * 1274126177
    return np.asarray((mixed ^ mixed >> 16) * 2246822519, np.uint32)


def _draws(x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.uint8]:
    return (place_hashes(x, y) >> 24).astype(np.uint8)


@derived
def _table(rules: TileRules, subject: str) -> Picks:
    """A subject's picks, as `[neighbours, draw]`."""
    rule = rules.by_subject[subject]
    variants = _variants(rule, {frame: index for index, frame in enumerate(rules.frames)})
    present = list(variants)
    nearest = {case: nearest_case(case, present, rule.edges) for case in cases_of(rule.edges)}
    return np.stack([variants[nearest[case_of(each, rule.edges)]] for each in range(256)])


def _variants(rule: TileRule, numbers: dict[Frame, int]) -> dict[int, Picks]:
    """The tile of each draw, for each case that has tiles."""
    weighted: dict[int, list[tuple[int, float]]] = {}
    for tile in rule.tiles:
        case = plain_case(tile.case, rule.edges)
        weighted.setdefault(case, []).append((numbers[tile.frame], tile.weight))
    variants = {}
    for case, tiles in weighted.items():
        frames, weights = map(np.array, zip(*tiles, strict=True))
        ends = np.cumsum(weights if weights.any() else weights + 1)
        draws = (np.arange(_DRAWS) + 0.5) / _DRAWS * ends[-1]
        variants[case] = frames[ends.searchsorted(draws)].astype(np.int32)
    return variants
