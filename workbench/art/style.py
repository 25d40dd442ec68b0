"""What the samples of a theme teach: its symbols, which lie side by side, and where each is used.

A symbol is the frames of one stack. It is laid on the layers on which it was seen most often.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.art.stacks import Stack, StackGrid
from workbench.art.themes import (
    FLOOR,
    LEFT_OUT,
    OBSTACLE,
    PLAIN_GROUNDS,
    WALL,
    GroundMap,
    Sample,
    Theme,
)
from workbench.core import DocumentError, Text
from workbench.core.derived import derived
from workbench.grid.cells import Mask, extent, shifted, widened, widened_by
from workbench.grid.flood import regions

MOST_SYMBOLS = 1500
"""The most symbols of a style. The rarest beyond it are left out."""
NO_SYMBOL = -1
REACH = 3
"""How far round a cell the ground is compared with the samples'."""
SEAM = 52.0
"""The cost of neighbours that no sample has. All other costs are measured against it."""
_CLOSED_WAY = 2 * SEAM
"""The cost of a rim across a way. It is worse than a seam, since the way looks shut."""
_OPEN_WALL = 2 * SEAM
"""The cost of mostly floor on a thin wall. It is worse than a seam, since the way looks open."""
_LOOKS_LIKE_FLOOR = 50
_LOOKS_LIKE_WALL = 16
_STRANGE_GROUND = 16
_VEILED_PASSAGE = 8
_SEEN_ONCE = 5
_OTHER_MATERIAL = 3
_PAIR_SEEN_ONCE = 0.5
_UNUSUAL_PAIR = 0.15
_LEAST_SHARE = np.float32(1e-4)
_LIKENESS = 0.7
"""The difference at which a patch has 1/e of the vote."""
_LARGEST_ORNAMENT = 6
_VOTERS, _OTHER_VOTERS = 900, 40
_SIDE = 2 * REACH + 1
_MIDDLE = _SIDE**2 // 2
_BESIDE = (-_SIDE, _SIDE, -1, 1)
"""The steps in a patch to the four sides: above, below, left and right."""
_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0))
_DOWN, _ACROSS = np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1]
_WEIGHTS = (1 / np.hypot(_ACROSS, 0.8 * _DOWN).clip(0.8)).ravel().astype(np.float32)
"""The weight of each cell of a patch. Rows count a little more, since walls are tall."""
_MIXING = np.array([pow(0x9E3779B97F4A7C15, k, 2**64) for k in range(1, 8)], np.uint64)

Symbols = NDArray[np.int32]
"""`[y, x]`: an index into `LearnedStyle.stacks`, or `NO_SYMBOL`."""
Costs = NDArray[np.float32]
Key = tuple[tuple[int, ...], ...]


class Ornament(NamedTuple):
    """Rare symbols that lie together on open floor, such as a skeleton."""

    symbols: Symbols
    density: float
    """How many there are for each cell of open floor."""


class Measures(NamedTuple):
    """The usual sizes in the samples, in cells."""

    passage: int
    """The width that all but the narrowest fifth of the ways have."""
    wall_across: int
    wall_down: int
    """The thickness that all but the thinnest fifth of the walls between two floors have."""


def key_of(stack: Stack) -> Key:
    return tuple(tile[1:] for tile in stack)


@dataclass(frozen=True, eq=False)
class LearnedStyle:
    """The counts of a theme's samples. Blocked symbols come first, and walkable ones last."""

    theme: Theme
    stacks: list[Stack]
    maps: list[Symbols]
    grounds: list[GroundMap]
    """The symbols and the ground of each sample."""
    seen_on: NDArray[np.int64]
    """`[symbol, ground]`: how often."""

    @cached_property
    def numbers(self) -> dict[Key, int]:
        return {key_of(stack): index for index, stack in enumerate(self.stacks)}

    @cached_property
    def leaning(self) -> NDArray[np.int64]:
        """How much more often each symbol is walkable than blocked."""
        return np.asarray(self.seen_on @ [1 if e.walkable else -1 for e in self.theme.grounds])

    @cached_property
    def ranges(self) -> NDArray[np.int32]:
        """The first symbol and the end of those that may be blocked, and of the walkable ones."""
        blocked, walkable = (self.leaning <= 0).sum(), (self.leaning >= 0).sum()
        return np.array([(0, blocked), (len(self.stacks) - walkable, len(self.stacks))], np.int32)

    def symbols_of(self, numbers: NDArray[Any], stacks: Sequence[Stack]) -> Symbols:
        """The symbols of cells that hold these stacks, counted from 1."""
        return _symbols_of(numbers, stacks, self.numbers)

    @cached_property
    def pair_costs(self) -> Costs:
        """`[direction, symbol, neighbour]`, where the neighbour is left, above, right or below."""
        size, totals, tops = len(self.stacks), self.seen_on.sum(axis=1), self._tops
        costs = np.full((2, size, size), SEAM, np.float32)
        for axis, of_axis in enumerate(costs):
            sides = (_neighbours(each, axis) for each in self.maps)
            keys = ((a * size + b)[(a >= 0) & (b >= 0)] for a, b in sides)
            pairs, counts = np.unique(np.concatenate(list(keys)), return_counts=True)
            first, second = np.divmod(pairs, size)
            rarer = np.minimum(totals[first], totals[second])
            unusual = _UNUSUAL_PAIR * np.log(rarer / counts)
            # Floors that mostly lie beside themselves make areas, and are not to be mixed.
            is_material = np.bincount(first, counts * (first == second), size) > 0.6 * totals
            is_material &= self.leaning > 0
            is_mixed = is_material[first] & is_material[second] & (tops[first] != tops[second])
            of_axis[first, second] = unusual + _PAIR_SEEN_ONCE / counts + _OTHER_MATERIAL * is_mixed
        return np.concatenate([costs.transpose(0, 2, 1), costs])

    @cached_property
    def top_leaning(self) -> NDArray[np.int64]:
        """How much more often each symbol's top tile is walkable than blocked."""
        tops = self._tops
        floor = np.bincount(tops, self.seen_on[:, FLOOR])
        # What lies over most of the floor too, as a shadow does, tells nothing.
        leaning = np.bincount(tops, self.leaning)
        return np.where((leaning < 0) & (floor > 0.7 * floor.sum()), 0, leaning)[tops].astype(
            np.int64
        )

    @cached_property
    def veiled(self) -> Mask:
        """The symbols under which a player cannot be seen."""
        veils = set(self.theme.veils)
        return np.array([any(t.layer.above and t.frame in veils for t in s) for s in self.stacks])

    @cached_property
    def floorlike(self) -> Mask:
        """The symbols that show mostly floor."""
        keys = {key_of(each) for each in self.theme.floorlike}
        found = np.array([key_of(each) in keys for each in self.stacks])
        # The user's corrections may have made a wall of what was read as the floor.
        return found if self.leaning[found].sum() > 0 else np.zeros_like(found)

    @cached_property
    def known_grounds(self) -> Mask:
        """The grounds that have symbols of their own walkability."""
        walkable = np.array([each.walkable for each in self.theme.grounds])
        fits = np.where(walkable, self.leaning[:, None] >= 0, self.leaning[:, None] <= 0)
        return np.asarray((fits & (self.seen_on > 0)).any(axis=0))

    @cached_property
    def filling(self) -> int:
        """The symbol that fills the depths of walls by itself, or `NO_SYMBOL`."""
        patches, symbols, counts = self._patches
        deep = np.bincount(symbols[1], counts * (patches == WALL).all(axis=1)[symbols[0]])
        best = int(deep.argmax())
        is_plain = deep[best] > 0.9 * deep.sum() and self.pair_costs[:, best, best].max() < 1
        return best if is_plain and self.leaning[best] <= 0 else NO_SYMBOL

    @cached_property
    def ornaments(self) -> list[Ornament]:
        on_floor = self.seen_on[:, FLOOR]
        is_rare = np.append((on_floor < on_floor.sum() / 100) | (self.leaning < 0), True)
        found, pieces, room = Counter[bytes](), {}, 0
        for symbols, ground in zip(self.maps, self.grounds, strict=True):
            is_open = ~widened((ground != FLOOR) | (symbols < 0))
            labels, count = regions(is_rare[symbols] & (ground == FLOOR))
            room += int(is_open.sum())
            inside = np.setdiff1d(np.arange(1, count + 1), labels[~is_open])
            for label in inside[:1000].tolist():
                box = extent(labels == label)
                if box and max(box[2:]) <= _LARGEST_ORNAMENT:
                    piece = np.where(labels[box.slices] == label, symbols[box.slices], NO_SYMBOL)
                    found[key := bytes(box[2:]) + piece.tobytes()] += 1
                    pieces[key] = piece
        return [Ornament(pieces[key], count / room) for key, count in found.items()]

    @cached_property
    def measures(self) -> Measures:
        def least(lengths: list[NDArray[np.intp]]) -> int:
            every = np.concatenate(lengths)
            return int(np.percentile(every, 20)) if every.size else 1

        open_cells = [self._open(sample.grounds) for sample in self.theme.samples]
        across, down = ([_runs(~e.T if turn else ~e) for e in open_cells] for turn in (False, True))
        widths = [_runs(turned) for each in open_cells for turned in (each, each.T)]
        return Measures(least(widths), least(across), least(down))

    def costs(self, patches: GroundMap) -> Costs:
        """`[patch, symbol]`: the cost of each symbol in the middle of these patches of ground.

        Similar patches of the samples vote for their symbols.
        """
        votes = np.zeros((len(patches), len(self.stacks)), np.float32)
        own, walkable = patches[:, _MIDDLE], self.theme.walkable(patches[:, _MIDDLE])
        sorts = self._sorts(patches)
        for sort in np.unique(sorts).tolist():
            (theirs, ballots), (first, end) = self._electorate(sort), self.ranges[sort & 1]
            unlike = (theirs**2).sum(axis=1) - 2 * self._features(patches[sorts == sort]) @ theirs.T
            unlike -= unlike.min(axis=1, keepdims=True)
            votes[sorts == sort, first:end] = np.exp(np.maximum(unlike / -_LIKENESS, -30)) @ ballots
        costs: Costs = -np.log(votes / votes.sum(axis=1, keepdims=True) + _LEAST_SHARE)
        is_strange = self.seen_on.max(axis=1) > 10 * self.seen_on.T
        is_strange[WALL] |= self._stands_free
        is_dry = np.array([each in (*PLAIN_GROUNDS, OBSTACLE) for each in self.theme.grounds])
        stays_dry = is_dry[:, None] & is_dry[self.seen_on.argmax(axis=1)]
        costs += (is_strange * np.where(stays_dry, _STRANGE_GROUND, SEAM))[own]
        costs += _SEEN_ONCE / self.seen_on.sum(axis=1)
        costs[walkable] += _LOOKS_LIKE_WALL * (self.top_leaning < 0)
        costs[~walkable] += _LOOKS_LIKE_FLOOR * (self.top_leaning > 0)
        beside = self.theme.walkable(patches[:, _MIDDLE + np.array(_BESIDE)])
        is_narrow = walkable & ~(beside[:, :2].any(axis=1) & beside[:, 2:].any(axis=1))
        costs[is_narrow] += _VEILED_PASSAGE * self.veiled
        # With floor on both pairs of sides it is no wall, and a rock or some bones may do.
        is_thin = (own == WALL) & (beside[:, :2].all(axis=1) != beside[:, 2:].all(axis=1))
        costs[is_thin] += _OPEN_WALL * self.floorlike
        costs += _CLOSED_WAY * (_ways(self.theme.walkable(patches)) @ self._rims)
        return costs

    def seams(self, symbols: Symbols) -> tuple[Mask, Mask]:
        """The cells that no sample has beside their right neighbours, and their lower ones."""
        across, down = np.zeros((2, *symbols.shape), bool)
        for axis, found in enumerate((across[:, :-1], down[:-1])):
            first, second = _neighbours(symbols, axis)
            found[:] = (
                (self.pair_costs[2 + axis, first, second] >= SEAM) & (first >= 0) & (second >= 0)
            )
        return across, down

    def closed_ways(self, symbols: Symbols, walkable: Mask) -> Mask:
        """The cells of a way one cell wide that have a rim across it, or a tall tile over it."""
        closed, cells = np.zeros_like(walkable), walkable & (symbols >= 0)
        ways = _ways(patches_of(walkable.astype(np.uint8), cells) > 0)
        closed[cells] = (ways & self._rims.T[symbols[cells]]).any(axis=1)
        overhangs = set(self.theme.overhangs)
        is_tall = [any(tile.frame in overhangs for tile in each) for each in self.stacks]
        covered = shifted(np.array([*is_tall, False])[symbols], 0, 1)
        closed[cells] |= ways.any(axis=1) & covered[cells]
        return closed

    def slivers(self, symbols: Symbols, walkable: Mask) -> Mask:
        """The cells of a way that show mostly wall, as do the cells on both its sides."""
        keys = {key_of(each) for each in self.theme.walllike}
        walled = np.array([*(key_of(each) in keys for each in self.stacks), False])[symbols]
        found = np.zeros_like(walkable)
        for dx, dy in ((1, 0), (0, 1)):
            is_a_way = shifted(walkable, dx, dy) & shifted(walkable, -dx, -dy)
            found |= is_a_way & shifted(walled, dy, dx) & shifted(walled, -dy, -dx)
        return np.asarray(found & walkable & walled)

    def open_walls(self, symbols: Symbols, walls: Mask, walkable: Mask) -> Mask:
        """The walls, one or two cells thick, that show mostly floor from one side to the other.

        A single cell with floor all round is none: a rock or some bones may stand for it.
        """
        faint = walls & np.append(self.floorlike, False)[symbols]
        faint &= np.sum([shifted(walkable, dx, dy) for dx, dy in _STEPS], axis=0) < len(_STEPS)
        found = np.zeros_like(walls)
        for dx, dy in _STEPS:
            ahead = shifted(walkable | (faint & shifted(walkable, dx, dy)), dx, dy)
            found |= faint & shifted(walkable, -dx, -dy) & ahead
        return found

    @cached_property
    def _rims(self) -> Mask:
        """`[side, symbol]`: whether it nearly always has a blocked symbol there, as a rim has."""
        opened, total = np.zeros((2, len(_BESIDE), len(self.stacks)))
        for symbols in self.maps:
            (upper, lower), (left, right) = _neighbours(symbols, 1), _neighbours(symbols, 0)
            sides = (lower, upper), (upper, lower), (right, left), (left, right)
            for side, (own, other) in enumerate(sides):
                known = (own >= 0) & (other >= 0)
                is_open = self.leaning[other[known]] > 0
                opened[side] += np.bincount(own[known], is_open, len(self.stacks))
                total[side] += np.bincount(own[known], minlength=len(self.stacks))
        return np.asarray(opened < total / 10)

    @cached_property
    def _stands_free(self) -> Mask:
        """The symbols that were seen with plain floor on every side. Those are no wall."""
        floor = self.seen_on[:, FLOOR].argmax()
        return np.asarray((self.pair_costs[:, :, floor] < SEAM).all(axis=0))

    @cached_property
    def _tops(self) -> NDArray[np.intp]:
        """A number for each symbol's top tile."""
        numbers: dict[Key, int] = {}
        return np.array([numbers.setdefault(key_of(e[-1:]), len(numbers)) for e in self.stacks])

    def _open(self, grounds: GroundMap) -> Mask:
        """The cells that are no wall. Furniture stands on the floor, and makes no wall."""
        is_obstacle = [index for index, each in enumerate(self.theme.grounds) if each == OBSTACLE]
        return self.theme.walkable(grounds) | np.isin(grounds, is_obstacle)

    def _features(self, patches: GroundMap) -> Costs:
        """Describe patches by numbers whose squared distance is the patches' difference."""
        planes = [self._open(patches) * _WEIGHTS]
        planes += [(patches == each) * _WEIGHTS * 0.7 for each in range(2, len(self.theme.grounds))]
        return np.hstack(planes, dtype=np.float32)

    @cached_property
    def _patches(self) -> tuple[GroundMap, NDArray[np.intp], NDArray[np.intp]]:
        """The samples' patches, each once; the pairs of a patch and a symbol; and their counts."""
        found, symbols = [], []
        for own, ground in zip(self.maps, self.grounds, strict=True):
            grounds = np.where(ground == LEFT_OUT, np.uint8(WALL), ground)
            found.append(patches_of(grounds, own >= 0))
            symbols.append(own[own >= 0])
        patches, numbers = distinct_patches(np.concatenate(found))
        keys = numbers * len(self.stacks) + np.concatenate(symbols)
        pairs, counts = np.unique(keys, return_counts=True)
        return patches, np.array(np.divmod(pairs, len(self.stacks))), counts

    def _sorts(self, patches: GroundMap) -> NDArray[np.intp]:
        """Sort patches by whether their middle is walkable, the lowest bit, and its neighbours."""
        bits = self.theme.walkable(patches[:, _MIDDLE + np.array([0, *_BESIDE])])
        return np.asarray(bits @ (1 << np.arange(5)))

    @cached_property
    def _voters(self) -> tuple[Mask, NDArray[np.intp], NDArray[np.intp]]:
        """The pairs of `_patches` that count; and each patch's sort, and its rank by those."""
        patches, (patch, symbol), counts = self._patches
        sorts = self._sorts(patches)
        first, end = self.ranges[sorts[patch] & 1].T
        is_counted = (symbol >= first) & (symbol < end)
        order = np.lexsort((-np.bincount(patch, counts * is_counted), sorts))
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order)) - sorts[order].searchsorted(sorts[order])
        return is_counted, sorts, ranks

    @derived
    def _electorate(self, sort: int) -> tuple[Costs, Costs]:
        """The patches that vote on those of one sort, and their votes for each symbol in range.

        They are the commonest of that sort and a few of each other, which bounds the work.
        """
        patches, (patch, symbol), counts = self._patches
        (is_counted, sorts, ranks), (first, end) = self._voters, self.ranges[sort & 1]
        most = np.where(sorts == sort, _VOTERS, _OTHER_VOTERS) * (sorts & 1 == sort & 1)
        is_counted = is_counted & (ranks < most)[patch]
        used, rows = np.unique(patch[is_counted], return_inverse=True)
        ballots = np.zeros((len(used), end - first), np.float32)
        ballots[rows, symbol[is_counted] - first] = counts[is_counted]
        return self._features(patches[used]), ballots / np.sqrt(ballots.sum(axis=1, keepdims=True))


@derived
def style_of(theme: Theme) -> LearnedStyle:
    """Count a theme's samples. One that teaches no floor or no wall is refused."""
    seen: dict[Key, NDArray[np.int64]] = {}
    layerings: dict[Key, Counter[Stack]] = {}
    is_indoors = are_thin([(each.grounds == WALL) & ~each.art.blank for each in theme.samples])
    samples = tuple(map(_framed, theme.samples)) if is_indoors else theme.samples
    for sample in samples:
        shape = len(sample.art.stacks) + 1, LEFT_OUT + 1
        keys = sample.art.numbers.astype(np.int64) * (LEFT_OUT + 1) + sample.grounds
        counts = np.bincount(keys.ravel(), minlength=shape[0] * shape[1]).reshape(shape)
        for stack, row in zip(sample.art.stacks, counts[1:, : len(theme.grounds)], strict=True):
            if row.any() and theme.allows(stack):
                key = key_of(stack)
                seen[key] = seen.get(key, 0) + row
                layerings.setdefault(key, Counter())[stack] += int(row.sum())
    signs = np.array([1 if each.walkable else -1 for each in theme.grounds])
    kept = sorted(seen, key=lambda key: -seen[key].sum())[:MOST_SYMBOLS]
    kept.sort(key=lambda key: np.sign(seen[key] @ signs))
    if not any(seen[key] @ signs > 0 for key in kept):
        raise DocumentError(
            Text("the samples have no tile that is usually walked on; say what blocks the way")
        )
    if not any(seen[key] @ signs < 0 for key in kept):
        raise DocumentError(
            Text("the samples have no tile that usually blocks the way; say what does")
        )
    numbers, maps = {key: index for index, key in enumerate(kept)}, []
    for sample in samples:
        symbols = _symbols_of(sample.art.numbers, sample.art.stacks, numbers)
        maps.append(np.where(sample.grounds == LEFT_OUT, np.int32(NO_SYMBOL), symbols))
    stacks = [layerings[key].most_common(1)[0][0] for key in kept]
    grounds = [sample.grounds for sample in samples]
    # The style holds a copy, so that it makes no cycle with the theme that it is kept on.
    return LearnedStyle(
        replace(theme), stacks, maps, grounds, np.array([seen[key] for key in kept])
    )


def are_thin(walls: Sequence[Mask]) -> bool:
    """Whether maps have walls but no thick one, as the rooms of a house have."""
    thick = (~widened_by(~np.pad(each, 1), 2) for each in walls)
    return any(map(np.any, walls)) and not any(map(np.any, thick))


def _framed(sample: Sample) -> Sample:
    """Put a thick wall that has no tiles round a sample."""
    stacks = (*sample.art.stacks, ())
    art = StackGrid.of(np.pad(sample.art.numbers, _SIDE, constant_values=len(stacks)), stacks)
    grounds = np.pad(sample.grounds, _SIDE, constant_values=WALL)
    return replace(sample, art=art).with_grounds(grounds)


def patches_of(grounds: GroundMap, cells: Mask) -> GroundMap:
    """The ground round each of these cells, as a row. Beyond the map, the ground goes on."""
    windows = sliding_window_view(np.pad(grounds, REACH, "edge"), (_SIDE, _SIDE))
    return windows[cells].reshape(-1, _SIDE**2)


def distinct_patches(patches: GroundMap) -> tuple[GroundMap, NDArray[np.intp]]:
    """Each patch once, and the number of each among those. Hashes sort faster than rows do."""
    words = np.pad(patches, ((0, 0), (0, 7))).view(np.uint64)
    hashes = ((words ^ words >> 29) * _MIXING).sum(axis=1)
    _, firsts, numbers = np.unique(hashes, return_index=True, return_inverse=True)
    return patches[firsts], numbers


def _symbols_of(numbers: NDArray[Any], stacks: Sequence[Stack], known: dict[Key, int]) -> Symbols:
    table = [NO_SYMBOL, *(known.get(key_of(each), NO_SYMBOL) for each in stacks)]
    return np.array(table, np.int32).take(numbers)


def _neighbours(cells: NDArray[Any], axis: int) -> tuple[NDArray[Any], NDArray[Any]]:
    return (cells[:-1], cells[1:]) if axis else (cells[:, :-1], cells[:, 1:])


def _ways(walkable: Mask) -> Mask:
    """`[patch, side]`: whether a way leads from the middle to that side, with none beside it."""

    def is_open(start: int, step: int) -> Mask:
        return np.asarray(walkable[:, start] & walkable[:, start + step])

    ways = [
        is_open(_MIDDLE, step) & ~is_open(_MIDDLE - aside, step) & ~is_open(_MIDDLE + aside, step)
        for step, aside in zip(_BESIDE, (1, 1, _SIDE, _SIDE), strict=True)
    ]
    return np.column_stack(ways)


def _runs(cells: Mask) -> NDArray[np.intp]:
    """The lengths of the runs of cells along the rows, but for those that reach the map's edge."""
    rows, columns = np.nonzero(cells[:, 1:] != cells[:, :-1])
    is_run = (rows[1:] == rows[:-1]) & cells[rows[1:], columns[1:]]
    lengths: NDArray[np.intp] = np.diff(columns)[is_run]
    return lengths
