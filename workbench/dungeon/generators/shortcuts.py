"""Extra loops for any layout: short, straight tunnels through thin walls."""

from collections.abc import Iterator

import numpy as np

from workbench.dungeon.generators.site import Site
from workbench.grid.cells import Mask, Path, Rect, cells_of, shifted
from workbench.grid.paths import distances

_LONGEST = 5
_LEAST_SAVING = 12
"""The fewest steps that a tunnel must save, or it would only run beside a way that is there."""


def add_shortcuts(site: Site) -> None:
    if not (site.options.loops and site.floor.rooms):
        return
    site.connect()
    walkable, owners = site.dungeon.walkable(0), site.floor.room_map
    steps = distances(walkable, site.floor.rooms[0].middle)

    def saving(path: Path) -> int:
        return abs(int(steps[path[0][::-1]]) - int(steps[path[1][::-1]]))

    rock = site.dungeon.walls(0) & site.free
    found = [*_through_rows(walkable, rock)]
    found += (tuple(cell[::-1] for cell in path) for path in _through_rows(walkable.T, rock.T))
    found = [path for path in found if saving(path) >= _LEAST_SAVING]
    found.sort(key=lambda path: -saving(path) * (0.5 + site.dice()))
    chosen, linked, near = list[Path](), set(), np.zeros_like(rock)
    for path in found:
        pair, span = frozenset(int(owners[y, x]) for x, y in path), Rect.spanning(*path)
        is_wanted = len(chosen) < site.options.loops and len(pair) == 2 and pair not in linked
        if is_wanted and not near[span.slices].any():
            chosen.append(path)
            linked.add(pair)
            near[span.grown(3).clipped(site.bounds).slices] = True
    site.revise(loops_fitted=len(chosen))
    site.add_corridors((path, 1) for path in chosen)


def _through_rows(walkable: Mask, rock: Mask) -> Iterator[Path]:
    """Yield the tunnels from floor to floor along a row, with rock on both sides all the way."""
    solid = rock & ~shifted(walkable, 0, -1) & ~shifted(walkable, 0, 1)
    starts = walkable
    for length in range(1, _LONGEST + 1):
        starts = starts & shifted(solid, length, 0)
        for x, y in cells_of(starts & shifted(walkable, length + 1, 0)).tolist():
            yield (x, y), (x + length + 1, y)
