"""A planet's problems: broken invariants, and edits that no longer fit."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.planet import edits
from workbench.planet.geometry.census import badly_joined, take_census, wound_inward
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS, Sphere
from workbench.planet.model import GENERATED, HIGHEST, Layer, Planet
from workbench.planet.parameters import Grid
from workbench.planet.surface import named_tiles, surface_of, tiles_under

_MOST_IDS = 2000
_MERGE = Fix(Text("Keep only what shows"), edits.merge_layers)


def problems(planet: Planet) -> list[Problem]:
    return [*_grid_problems(planet.grid), *_misfits(planet), *_lost_detail(planet)]


def broken_invariants(sphere: Sphere) -> Iterator[Problem]:
    census = take_census(sphere)
    if census.pentagons != PENTAGONS:
        text = Text("The number of pentagons is {count}, not 12", count=census.pentagons)
        yield Problem("pentagons", text)
    if census.euler != 2:
        yield Problem("euler", Text("V − E + F is {value}, not 2", value=census.euler))
    if len(tiles := badly_joined(sphere)):
        yield Problem("neighbors", Text("Some tiles do not meet their neighbours"), ids=_ids(tiles))
    if len(tiles := wound_inward(sphere)):
        yield Problem("winding", Text("Some tiles face inward"), ids=_ids(tiles))


@lru_cache(maxsize=64)
def _grid_problems(grid: Grid) -> tuple[Problem, ...]:
    return tuple(broken_invariants(grid.sphere))


def _misfits(planet: Planet) -> Iterator[Problem]:
    surface = surface_of(planet)
    if len(tiles := edits.misplaced(surface)):
        text = counted(
            len(tiles),
            "{count:,} painted tile is on the wrong side of the sea level",
            "{count:,} painted tiles are on the wrong side of the sea level",
        )
        fix = Fix(Text("Raise or sink them"), edits.settle_heights)
        yield _warning("misplaced-biome", text, tiles, fix)
    if len(drowned := edits.drowned(surface)):
        text = counted(
            len(drowned),
            "{count:,} owned tile is under the sea",
            "{count:,} owned tiles are under the sea",
        )
        fix = Fix(Text("Give them up"), edits.give_up_drowned)
        yield _warning("drowned-owner", text, drowned, fix)
    shown_at = Counter(tile for layer in planet.layers for tile in named_tiles(layer, planet.grid))
    for tile, count in shown_at.items():
        if count > 1:
            text = Text(
                "{count} names fall on tile {tile}, and only “{name}” shows",
                count=count,
                tile=tile,
                name=surface.names[tile],
            )
            yield _warning("shared-name", text, np.array([tile]), _MERGE)


def _lost_detail(planet: Planet) -> Iterator[Problem]:
    for layer in planet.layers:
        if layer.grid.tiles > planet.grid.tiles and len(tiles := _unseen(layer, planet.grid)):
            text = Text(
                "Some edits made at subdivision {subdivision}, twist {twist} are too small to show"
                " here. They are kept.",
                **layer.grid._asdict(),
            )
            yield _warning("too-fine", text, tiles, _MERGE)


def _unseen(layer: Layer, grid: Grid) -> Ints:
    """Tiles that hold paint of a finer layer, while neither they nor any beside them show it."""
    unseen = np.zeros(grid.tiles, bool)
    for paint in filter(None, map(layer.paint, HIGHEST)):
        carried = paint.dense(layer.grid.tiles)[tiles_under(grid, layer.grid)]
        holders = tiles_under(layer.grid, grid)[paint.tiles[paint.values != GENERATED]]
        near = grid.sphere.within(np.flatnonzero(carried > GENERATED), 1)
        unseen[np.setdiff1d(holders, near)] = True
    return np.flatnonzero(unseen)


def _warning(code: str, text: Text, tiles: Ints, fix: Fix) -> Problem:
    return Problem(code, text, Severity.WARNING, ids=_ids(tiles), fix=fix)


def _ids(tiles: Ints) -> tuple[int, ...]:
    return tuple(tiles[:_MOST_IDS].tolist())
