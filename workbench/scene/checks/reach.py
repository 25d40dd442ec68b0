"""What the figure cannot reach, where it cannot get back from, and what nothing holds up.

These are notes until the scene has a player: without one it may be only a picture.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from workbench.core import DocumentError, Fix, Problem, Severity, Text, counted
from workbench.core.problems import not_checked
from workbench.grid.cells import Cell
from workbench.grid.graphs import components
from workbench.io.maps.guessing import says_collision
from workbench.scene import edits
from workbench.scene.contacts import adrift
from workbench.scene.forms import ARCH
from workbench.scene.model import Scene
from workbench.scene.shapes import title_of
from workbench.scene.sorting.index import Ints, Pairs
from workbench.scene.walking import player_row
from workbench.scene.walkways import GROUND, Walkways

_MOST_LISTED = 20
_LEAST_TILES, _LEAST_ROOF_TILES = 2, 4


def reach_problems(scene: Scene) -> Iterator[Problem]:
    if _has_flat_walls(scene):
        text = Text(
            "The map's walls are not checked, since tiles and zones stop nobody. Give the walls a "
            "footprint"
        )
        yield not_checked(text)
    player = player_row(scene)
    try:
        ways = Walkways(scene, player)
    except DocumentError as error:
        yield not_checked(Text("Walking was not checked: {why}", why=error.text))
        return
    if ways.start is not None:
        start = int(ways.zone_of[ways.start])
        reached = set(ways.zones.joined([start], bool))
        yield from _drops(scene, ways, reached, ways.zones.leading_to([start]))
        yield from _cut_off(scene, ways, reached)
    elif player is not None:
        thing = scene.objects[player]
        text = Text("{title} has nowhere to stand", title=title_of(scene, thing))
        yield Problem("no-footing", text, Severity.WARNING, ids=(thing.id,))


def _has_flat_walls(scene: Scene) -> bool:
    """Whether a map from Tiled has nothing solid, or a layer of collisions that is not solid."""
    if scene.source is None:
        return False
    flat = {each.layer for each in scene.tiles if each.used}
    flat.update(scene.objects[row].layer for row in np.flatnonzero(~scene.solid).tolist())
    names = (each.name for each in scene.layers if each.id in flat)
    return not scene.solid.any() or any(map(says_collision, names))


def floating(scene: Scene, touching: Pairs) -> Iterator[Problem]:
    groups = ([scene.objects[row] for row in rows] for rows in adrift(scene, touching))
    found = [things for things in groups if not any(each.floats for each in things)]
    for things in found[:_MOST_LISTED]:
        ids = tuple(each.id for each in things)
        text = Text("{title} floats in the air", title=title_of(scene, things[0]))
        fix = Fix(Text("Bring to Rest"), partial(edits.settle, ids=ids))
        yield Problem("floating", text, _severity(scene), ids=ids, fix=fix)
    if (more := len(found) - _MOST_LISTED) > 0:
        text = counted(more, "{count} more object floats", "{count} more objects float")
        yield Problem("floating", text, _severity(scene))


def _drops(scene: Scene, ways: Walkways, reached: set[int], home: set[int]) -> Iterator[Problem]:
    landings = {
        zone: link.id
        for here in sorted(reached & home)
        for zone, link in ways.zones.onward[here].items()
        if link and zone not in home
    }
    seen: set[int] = set()
    count = 0
    for zone, surface in landings.items():
        if zone in seen:
            continue
        below = ways.zones.joined([zone], bool)
        seen.update(below)
        count += 1
        if count <= _MOST_LISTED:
            (x, y), *_ = _cells_of(ways, np.array([surface]))
            text = Text("There is no way back from the drop at {x}, {y}", x=x, y=y)
            cells = _cells_of(ways, np.flatnonzero(np.isin(ways.zone_of, list(below))))
            yield Problem("no-way-back", text, _severity(scene), cells)
    if (more := count - _MOST_LISTED) > 0:
        text = counted(
            more, "{count} more drop has no way back", "{count} more drops have no way back"
        )
        yield Problem("no-way-back", text, _severity(scene))


def _cut_off(scene: Scene, ways: Walkways, reached: set[int]) -> Iterator[Problem]:
    """Find what cannot be reached. A top that may be only a roof gets no more than a note."""
    onward = ways.zones.onward
    joins = [
        (here, zone) for here, own in enumerate(onward) for zone in own if here in onward[zone]
    ]
    areas = components(len(onward), *np.array(joins, np.intp).reshape(-1, 2).T)[ways.zone_of]
    missed, rows = ~np.isin(ways.zone_of, list(reached)), ways.surfaces.rows

    def tiles(chosen: np.typing.NDArray[np.bool_]) -> Ints:
        return np.bincount(areas[missed & chosen], minlength=len(onward))

    sizes = tiles(ways.on_whole_tiles)
    leads_on = np.append(np.where(scene.forms, scene.forms < ARCH, scene.bridges), False)
    is_meant = tiles(ways.on_whole_tiles & (rows == GROUND)) >= _LEAST_TILES
    is_meant |= tiles(ways.on_whole_tiles & leads_on[rows]) > 0
    found = np.flatnonzero(is_meant | (sizes >= _LEAST_ROOF_TILES))
    for area in found[np.lexsort((-sizes[found], ~is_meant[found]))][:_MOST_LISTED].tolist():
        own = np.flatnonzero((areas == area) & ways.on_whole_tiles)
        cells = _cells_of(ways, own)
        text = counted(
            len(cells),
            "{count} tile at {x}, {y} cannot be reached",
            "{count} tiles from {x}, {y} cannot be reached",
            x=cells[0][0],
            y=cells[0][1],
        )
        ids = tuple(scene.objects[row].id for row in np.unique(rows[own]).tolist() if row != GROUND)
        yield Problem(
            "unreachable", text, _severity(scene) if is_meant[area] else Severity.NOTE, cells, ids
        )
    if (more := len(found) - _MOST_LISTED) > 0:
        text = counted(
            more, "{count} more place cannot be reached", "{count} more places cannot be reached"
        )
        yield Problem("unreachable", text, Severity.NOTE)


def _cells_of(ways: Walkways, surfaces: Ints) -> tuple[Cell, ...]:
    middles = surfaces[ways.on_whole_tiles[surfaces]]
    chosen = middles if len(middles) else surfaces
    y, x = np.divmod(np.unique(ways.y[chosen] // 2 * ways.width + ways.x[chosen] // 2), ways.width)
    return tuple(zip(x.tolist(), y.tolist(), strict=True))


def _severity(scene: Scene) -> Severity:
    return Severity.NOTE if player_row(scene) is None else Severity.WARNING
