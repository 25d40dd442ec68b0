"""A planet document: parameters, the terrain that they generated, hand edits and tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from workbench.core import Text, limits
from workbench.core.derived import derived
from workbench.core.model.ids import fresh_ids, next_id_after
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityTypes
from workbench.core.records import Unknown
from workbench.planet.entities import NamedPlace, River, Start, tiles_of
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.paint import Channel, Layer, Values, coats_of, flattened
from workbench.planet.parameters import Grid, PlanetParameters
from workbench.planet.relief import Relief, relief_of
from workbench.planet.tables import Tables
from workbench.planet.world.terrain import BaseTerrain, Bytes

MOST_LAYERS = 64
MOST_PAINTED = 10_000_000
MOST_PLACES = 10_000
MOST_RIVERS = 1000
MOST_STARTS = 256
TABLE_OF: dict[Channel, str] = {
    "biome": "biomes",
    "owner": "players",
    "region": "regions",
    "resource": "resources",
}
"""The table whose ids a channel holds."""


@dataclass(frozen=True, eq=False)
class Scatter:
    """The scattered resources as a file stored them. They hold while their `causes` do."""

    causes: tuple[object, ...]
    resources: Bytes


@dataclass(frozen=True)
class Planet:
    kind: ClassVar[str] = "planet"

    parameters: PlanetParameters
    terrain: BaseTerrain
    layers: tuple[Layer, ...] = ()
    """Oldest first; a later one covers an earlier."""
    tables: Tables = field(default_factory=Tables)
    places: tuple[NamedPlace, ...] = ()
    starts: tuple[Start, ...] = ()
    rivers: tuple[River, ...] = ()
    types: EntityTypes = ()
    art: Art = ()
    next_id: int = 1
    unknown: Unknown = field(default_factory=dict, hash=False)
    relief: Relief = field(default=None, compare=False, repr=False)  # type: ignore[assignment]
    """Follows from the fields above. `replace` hands it on for as long as it is still true."""
    scatter: Scatter | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        limits.require_within(len(self.places), MOST_PLACES, Text("the number of places"))
        limits.require_within(len(self.rivers), MOST_RIVERS, Text("the number of rivers"))
        limits.require_within(len(self.starts), MOST_STARTS, Text("the number of starts"))
        numbered = (self.places, self.starts, self.rivers, self.art)
        ids = (each.id for table in numbered for each in table)
        object.__setattr__(self, "next_id", next_id_after(ids, self.next_id))
        relief = relief_of(
            self.parameters, self.terrain, self.layers, self.rivers, self.tables.climate_rules
        )
        if relief != self.relief:
            object.__setattr__(self, "relief", relief)
        if self.scatter and self.scatter.causes != self.scatter_causes:
            object.__setattr__(self, "scatter", None)

    @property
    def scatter_causes(self) -> tuple[object, ...]:
        """All that decides where the resources are scattered."""
        names = tuple((biome.id, biome.name, biome.is_sea) for biome in self.tables.biomes)
        return self.relief, coats_of(self.layers, "biome"), names, self.tables.resources

    @property
    def grid(self) -> Grid:
        return self.parameters.grid

    @property
    def sphere(self) -> Sphere:
        return self.relief.sphere

    @property
    @derived
    def entities(self) -> Mapping[int, NamedPlace | Start | River]:
        return {
            each.id: each for table in (self.places, self.starts, self.rivers) for each in table
        }

    @property
    def fresh_id(self) -> int:
        """The id for a new entity. A planet that holds it moves its `next_id` on."""
        return fresh_ids(self.next_id).start

    @property
    @derived
    def place_at(self) -> Mapping[int, NamedPlace]:
        """The places by tile. Of several on one tile, the last shows."""
        return dict(zip(tiles_of(self.places, self.sphere), self.places, strict=True))

    @property
    @derived
    def start_at(self) -> Mapping[int, Start]:
        return dict(zip(tiles_of(self.starts, self.sphere), self.starts, strict=True))

    def tile_of(self, entity_id: int) -> int:
        """Where an entity stands; of a river, its source."""
        entity = self.entities[entity_id]
        point = entity.course[0] if isinstance(entity, River) else entity.center
        return self.sphere.tile_at(point)

    @derived
    def painted(self, channel: Channel) -> Values:
        """What the edits ask for on each tile, whether or not it fits; `GENERATED` if nothing."""
        return flattened(coats_of(self.layers, channel), self.grid)


def require_room(layers: int, painted: int, place: Text | None = None) -> None:
    """Refuse too much paint, in edits and files alike, so that whatever is made can be opened."""
    limits.require_within(layers, MOST_LAYERS, Text("the number of layers of edits"), place)
    limits.require_within(painted, MOST_PAINTED, Text("the number of painted values"), place)
