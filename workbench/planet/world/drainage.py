"""Where the rain goes: downhill, through lakes, to the sea or to a lake that has no outlet."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.core.progress import part, report
from workbench.grid.cells import Mask
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import beside, pieces_of
from workbench.planet.geometry.sphere import Sphere

_Heights = NDArray[np.int16]

NOWHERE = -1
_TILE_BITS, _CHANCE_BITS = 21, 16
_REPORT_EVERY = 2**14


@dataclass(frozen=True, eq=False)
class Drainage:
    flows_to: NDArray[np.int32]
    """A neighbour; `NOWHERE` at sea, and at the bottom of a lake that has no outlet."""
    flow: Floats
    """The tile's own runoff and all that reaches it; 0 at sea."""
    levels: _Heights
    """The ground, or the surface of the lake that covers it."""
    lakes: Mask


def drain(
    sphere: Sphere,
    heights: _Heights,
    shore: int,
    runoff: Floats,
    evaporation: Floats,
    courses: Sequence[Ints] = (),
) -> Drainage:
    """Route the water, along any drawn `courses`. `evaporation` is a lake's loss on each tile."""
    sea = heights < shore
    runoff, sinks = runoff * ~sea, np.zeros(len(sphere), bool)
    sinks[heights.argmin()] = not sea.any()
    with part(0, 0.5):
        flows_to, levels = _flood(sphere, heights, sea, sinks)
    sinks |= _dry_bottoms(sphere, heights, levels, accumulated(flows_to, runoff), evaporation)
    if sinks.any():
        with part(0.5, 1):
            flows_to, levels = _flood(sphere, heights, sea, sinks)
    for course in courses:
        _divert(flows_to, course, sea)
    flow = accumulated(flows_to, runoff) * ~sea
    ends = (flows_to == NOWHERE) & ~sea
    lakes = (levels > heights) | ends
    for bottom in np.flatnonzero(ends).tolist():
        lakes[_pool(sphere, heights, flows_to, bottom, flow[bottom] / evaporation[bottom])] = True
    return Drainage(flows_to, flow, levels, lakes)


def silted(sphere: Sphere, heights: _Heights, shore: int, depth: int) -> _Heights:
    """Lay up to `depth` of sediment in each hollow, so that only the deep ones hold lakes."""
    _, levels = _flood(sphere, heights, heights < shore, heights == heights.min())
    return np.minimum(levels, heights + depth)


def accumulated(flows_to: Ints, amounts: Floats) -> Floats:
    """Each tile's amount with those of all upstream. Each round reaches twice as far."""
    totals, onward = amounts.astype(np.float64), flows_to.copy()
    while len(moving := np.flatnonzero(onward != NOWHERE)):
        totals += np.bincount(onward[moving], totals[moving], len(totals))
        onward[moving] = onward[onward[moving]]
    return totals


def _flood(
    sphere: Sphere, heights: _Heights, sea: Mask, sinks: Mask
) -> tuple[NDArray[np.int32], _Heights]:
    """Let the water rise from the sea and the sinks. A tile drains the way that it was reached."""
    flows_to, levels = np.full(len(sphere), NOWHERE, np.int32), heights.copy()
    # Among equal levels chance decides, which makes rivers wind across plains.
    tiles = np.arange(len(sphere), dtype=np.int64)
    ranks = (tiles * tiles * 2654435761 >> 13) % 2**_CHANCE_BITS << _TILE_BITS | tiles
    sources, shift = sinks | (sea & beside(sphere, ~sea)), _TILE_BITS + _CHANCE_BITS
    queue = sorted((heights[sources].astype(np.int64) << shift | ranks[sources]).tolist())
    waiting = np.append(~(sea | sinks), False)  # The extra entry is what a pentagon's -1 finds.
    count, total = 0, len(queue) + int(waiting.sum())
    # Python reads a memory view several times as fast as an array.
    arrays = sphere.neighbors.ravel(), waiting, flows_to, levels, ranks
    neighbors, is_waiting, receiver, level_of, rank = (array.data for array in arrays)
    while queue:
        count += 1
        if not count % _REPORT_EVERY:
            report(count / total)
        key = heapq.heappop(queue)
        level, tile = key >> shift, key % 2**_TILE_BITS
        for other in neighbors[6 * tile : 6 * tile + 6]:
            if is_waiting[other]:
                is_waiting[other], receiver[other] = False, tile
                level_of[other] = max(level, level_of[other])
                heapq.heappush(queue, level_of[other] << shift | rank[other])
    return flows_to, levels


def _dry_bottoms(
    sphere: Sphere, heights: _Heights, levels: _Heights, flow: Floats, evaporation: Floats
) -> Mask:
    """The lowest tile of each hollow that gets too little water to fill it."""
    hollows, bottoms = pieces_of(sphere, levels > heights), np.zeros(len(sphere), bool)
    tiles = np.flatnonzero(hollows >= 0)
    tiles = tiles[np.lexsort((heights[tiles], hollows[tiles]))]
    firsts = np.flatnonzero(np.diff(hollows[tiles], prepend=-1))
    supply = np.maximum.reduceat(flow[tiles], firsts)
    bottoms[tiles[firsts]] = supply < np.add.reduceat(evaporation[tiles], firsts)
    return bottoms


def _pool(sphere: Sphere, heights: _Heights, flows_to: Ints, bottom: int, size: float) -> list[int]:
    """The lowest tiles that drain to `bottom`: a lake that is just large enough to dry up."""
    pool: list[int] = []
    shore = [(0, bottom)]
    while shore and len(pool) < size:
        pool.append(tile := heapq.heappop(shore)[1])
        for other in sphere.neighbors[tile].tolist():
            if other >= 0 and flows_to[other] == tile:
                heapq.heappush(shore, (int(heights[other]), other))
    return pool


def _divert(flows_to: Ints, course: Ints, sea: Mask) -> None:
    """Lead the water along a course. One whose water would come back to it ends in a lake."""
    dry = ~sea[course[:-1]]
    flows_to[course[:-1][dry]] = course[1:][dry]
    tile = int(course[-1])
    while (tile := int(flows_to[tile])) != NOWHERE:
        if tile == course[-1]:
            flows_to[tile] = NOWHERE
