"""Which prop stands on each tile, and how."""

from dataclasses import dataclass

import numpy as np

from workbench.core.derived import derived
from workbench.core.model.types import type_named
from workbench.planet.colors import COLORINGS, PlanetStyle, palette, rgb
from workbench.planet.geometry.icosahedron import Floats, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.lines import river_edges
from workbench.planet.model import Planet
from workbench.planet.props.models import PROP_NAMES
from workbench.planet.solid import Solid
from workbench.planet.surface import Surface
from workbench.planet.tables import LAST_ROW, Natural, Tables
from workbench.planet.world.terrain import Bytes

ROOF = "#e0563c"
"""The tint of a town that has no type."""
_BARE = len(PROP_NAMES)
_PEAK, _TOWN, _KEEP = map(PROP_NAMES.index, ("peak", "town", "keep"))
_PEAKS_FROM = 5
"""The terrace from which peaks stand in any biome."""
_SHARES = {"acacia": 0.3, "tufts": 0.4, "dunes": 0.45, "floes": 0.2, "peak": 0.85}
"""The share of a biome's tiles on which its prop stands, where that is not all."""


@dataclass(frozen=True)
class PlacedProps:
    """Props in the order of their models, at most one to a tile."""

    tiles: Ints
    models: Bytes
    """Indices into `PROP_NAMES`."""
    corners: Bytes
    """Which of the tile's corners the model's +X points at."""
    tints: Bytes

    def by_model(self) -> dict[str, slice]:
        ends = self.models.searchsorted(np.arange(_BARE + 1)).tolist()
        runs = zip(PROP_NAMES, ends, ends[1:], strict=False)
        return {name: slice(start, stop) for name, start, stop in runs if start < stop}

    def frames(self, solid: Solid) -> tuple[Floats, Floats]:
        """Each prop's origin, and its three axes as rows. `props.vert` does the same sums."""
        sphere, origins = solid.surface.sphere, solid.middles(self.tiles)
        corners = sphere.corners[sphere.tile_corners[self.tiles, self.corners]]
        spokes, ups = corners * solid.radii(self.tiles)[:, None] - origins, unit(origins)
        lengths = np.linalg.norm(spokes, axis=1, keepdims=True)
        return origins, np.stack([spokes, ups * lengths, np.cross(spokes, ups)], axis=1)


def place_props(planet: Planet, surface: Surface, style: PlanetStyle, tiles: Ints) -> PlacedProps:
    """Choose the props of some tiles. Keeps and towns go first, then resources, then scenery."""
    coloring, tables, biomes = COLORINGS[style.color_by], surface.tables, surface.biomes[tiles]
    luck = tiles.astype(np.uint32) ** 2 * np.uint32(2654435761) >> 8
    models, tints = _models(tables, "biomes")[biomes], palette(tables, "biomes")[biomes]
    models[(surface.terraces[tiles] >= _PEAKS_FROM) & (biomes != Natural.LAKE)] = _PEAK
    is_peak = models == _PEAK
    shares = np.array([*(_SHARES.get(name, 1) for name in PROP_NAMES), 0])
    if not coloring.has_scenery:
        shares[:] = 0
    is_clear = (surface.rivers[tiles] > 0) | ((tiles < PENTAGONS) & style.pink_pentagons)
    crests = np.flatnonzero(is_peak & (surface.rivers[tiles] > 0) & (tiles >= PENTAGONS))
    if len(crests):  # A river may spring from a peak's foot.
        is_clear[crests] = river_edges(surface, tiles[crests]).sum(axis=1) > 1
    models[is_clear | (luck >= shares[models] * 2**24)] = _BARE
    resources = surface.resources[tiles]
    rich = (resources > 0) & coloring.has_resources
    models[rich] = _models(tables, "resources")[resources[rich]]
    tints[rich] = palette(tables, "resources")[resources[rich]]
    towns = np.isin(tiles, list(planet.place_at)) & (surface.terraces[tiles] > 0) & ~is_peak
    for index in np.flatnonzero(towns).tolist():
        defined = type_named(planet.types, planet.place_at[tiles[index]].type)
        models[index], tints[index] = _TOWN, rgb(defined.color if defined else ROOF)[0]
    for index in np.flatnonzero(np.isin(tiles, list(surface.starts))).tolist():
        models[index] = _KEEP
        tints[index] = palette(tables, "players")[surface.starts[tiles[index]]]
    order = np.argsort(models, kind="stable")[: np.count_nonzero(models != _BARE)]
    corners = (luck[order] >> 4) % np.where(tiles[order] < PENTAGONS, 5, 6)
    return PlacedProps(tiles[order], models[order], corners.astype(np.uint8), tints[order])


@derived
def _models(tables: Tables, table: str) -> Bytes:
    """The model of each row, by id."""
    models = np.full(LAST_ROW + 1, _BARE, np.uint8)
    for row in getattr(tables, table):
        models[row.id] = PROP_NAMES.index(row.prop) if row.prop in PROP_NAMES else _BARE
    return models
