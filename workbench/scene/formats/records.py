"""What a `.scene` file holds. `docs/formats/scene.md` describes it for users."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from workbench.art.rules import TileRules
from workbench.core import limits
from workbench.core.model.lineage import Lineage
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityTypes
from workbench.core.records import LAST_ID, Color, Id, SourceLink, Unknown
from workbench.scene.ground import HIGHEST_GROUND
from workbench.scene.materials import BUILT_IN_MATERIALS, Materials
from workbench.scene.model import (
    FIRST_LAYERS,
    MOST_LAYERS,
    MOST_SPRITES,
    Kits,
    Pixel,
    SceneLayer,
    SceneObject,
    SceneSettings,
    SourceMap,
    Sprite,
)

_SIDE = Meta(max_length=limits.BOARD_SIDE)
Rows = Annotated[tuple[Annotated[str, _SIDE], ...], _SIDE]
GroundHeight = Annotated[float, Meta(ge=0, le=HIGHEST_GROUND)]


@dataclass(frozen=True)
class TilesRecord:
    layer: Id
    rows: Annotated[
        tuple[Annotated[tuple[Annotated[int, Meta(ge=0, le=LAST_ID)], ...], _SIDE], ...],
        _SIDE,
        Meta(description="A row for each y, and for each x a sprite's id or 0"),
    ]
    offset: tuple[Pixel, Pixel] = (0, 0)
    color: Color = "#ffffff"


@dataclass(frozen=True)
class SceneFile:
    layout: SceneSettings
    ground: Annotated[Rows, Meta(description="A row for each y, and a letter for each x")]
    heights: Annotated[tuple[Annotated[tuple[GroundHeight, ...], _SIDE], ...], _SIDE] = ()
    ramps: Rows = ()
    materials: Materials = BUILT_IN_MATERIALS
    tileset: TileRules = field(default_factory=TileRules)
    layers: Annotated[tuple[SceneLayer, ...], Meta(min_length=1, max_length=MOST_LAYERS)] = (
        FIRST_LAYERS
    )
    types: EntityTypes = ()
    next_id: Id = 1
    objects: Annotated[tuple[SceneObject, ...], Meta(max_length=limits.SCENE_OBJECTS)] = ()
    sprites: Annotated[tuple[Sprite, ...], Meta(max_length=MOST_SPRITES)] = ()
    art: Art = ()
    kits: Kits = ()
    tiles: Annotated[tuple[TilesRecord, ...], Meta(max_length=MOST_LAYERS)] = ()
    source: SourceMap | None = None
    lineage: Lineage = field(default=Lineage())
    imported_from: SourceLink = ""
    unknown: Unknown = field(default_factory=dict)
