"""What an export says about itself, so that it can come back as the dungeon that it was."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from workbench.art.rules import TileRules
from workbench.core import DocumentError, Text
from workbench.core.model import roles
from workbench.core.model.sheets import Art, relink_art
from workbench.core.model.types import EntityTypes, check_types
from workbench.core.records import Id, Unknown
from workbench.dungeon.formats.version2 import with_preset
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.dungeon.model.floor import BUILT_IN_THEMES, Doubt, Origin
from workbench.dungeon.model.terrain import BUILT_IN_TERRAINS, Terrains
from workbench.dungeon.model.validation import check_terrains
from workbench.io import links
from workbench.io.file_format import FileFormat
from workbench.io.maps.ldtk.places import Place
from workbench.io.maps.marks import LEGEND, damaged_legend, legend_text, read_legend
from workbench.io.maps.merge.round_trip import ExportBase
from workbench.io.maps.tiled.records import TiledMap, TiledProperties

UNDER, GROUND, SHADOWS, TERRAIN = "Under", "Ground", "Shadows", "Terrain"
COLLISION, ROOMS, THINGS = "Collision", "Rooms", "Things"
STACK = (GROUND, "Shallows", "Surface", "Features")
"""The layers whose tiles stand for terrains, from the bottom up. The top tile counts."""
FLOOR_FILE = "floor_{number}"
"""The properties that lead to the maps of the other floors."""

ENDS = (roles.START, roles.GOAL)
OWN_SHEET = "art"
"""The mark of a tileset that we make of one of the designer's pictures."""
OUR_PROPERTIES = (
    LEGEND,
    "title",
    "story",
    "seed",
    "floor",
    "floor_name",
    "start_floor",
    "goal_floor",
    *ENDS,
)

Subjects = Mapping[str, Mapping[int, tuple[str, ...]]]
"""What each tile shows, as `TileRule.subject` has it, by a picture's name and the tile's number."""


@dataclass(frozen=True)
class Legend:
    floor_id: Id
    fresh_id: Id
    """An object with a lower id stands for the room or thing that has this id."""
    layers: tuple[str, ...]
    """The roles of ours."""
    theme: str = "auto"
    has_own_layers: bool = False
    """Whether the floor's art is that of someone's map, and not drawn from its terrain."""
    subjects: Subjects = field(default_factory=dict, hash=False)
    terrains: Terrains = BUILT_IN_TERRAINS
    types: EntityTypes = ()
    art: Art = ()
    tileset: TileRules = field(default_factory=TileRules)
    side_view: bool = False
    doubts: tuple[Doubt, ...] = ()
    origin: Origin | None = None
    base: ExportBase = ExportBase()
    tiles: str = field(default="", repr=False)
    """A packed snapshot that tells which cells have been repainted."""
    unedited_tilesets: str = field(default="", repr=False)
    """A packed record that tells what has been edited in the tilesets that were written."""
    definitions: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The checksum of each of the document's definitions that was written."""
    project_details: str = field(default="", repr=False)
    """A packed record that tells what has been edited in our definitions, in LDtk."""
    columns: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The columns of each picture, which the numbers of its tiles count in."""
    tilesets: tuple[str, ...] = ()
    """The files of the tilesets without which the tiles cannot be understood."""
    dressed: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The name of each layer that a theme has filled, by its role."""
    art_digest: str = ""
    """The digest of the layers that are not ours."""
    art_tilesets: tuple[str, ...] = ()
    """The pictures of the tilesets that came with those layers, whether or not they are used."""
    art_objects: Mapping[int, str] = field(default_factory=dict, hash=False)
    """The class of each object that has one, and is neither room nor thing."""
    implied: Mapping[str, tuple[Id, ...]] = field(default_factory=dict, hash=False)
    """The things that are written as starts and as goals, and are not marked so here."""
    level: str | None = None
    """The identifier of the level, in LDtk."""
    place: Place | None = None
    """Where that level was put."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    def as_text(self, folder: Path) -> str:
        return legend_text(_FORMAT, self._relinked(partial(links.for_folder, folder=folder)))

    def for_new_level(self, floor_id: int) -> "Legend":
        """Make the legend of a level that was added beside this one, or is a copy of it."""
        base = replace(self.base, snapshot="")
        return replace(
            self, floor_id=floor_id, base=base, origin=None, implied={}, level="", place=None
        )

    def without_themes(self) -> "Legend":
        """Make the legend for a dungeon that lacks the themes. Their layers become its own art."""
        return replace(
            self,
            layers=tuple(role for role in self.layers if role not in self.dressed),
            theme=self.theme if self.theme in BUILT_IN_THEMES else BUILT_IN_THEMES[0],
            has_own_layers=self.has_own_layers or bool(self.dressed),
            dressed={},
        )

    def _relinked(self, convert: partial[str]) -> "Legend":
        return relink_art(replace(self, tileset=self.tileset.relinked(convert)), convert)


_FORMAT = FileFormat("level-workbench-legend", Legend)


def legend_of(tiled: TiledMap, folder: Path, warnings: list[Text]) -> Legend | None:
    """The map's legend, or None if it is not the export of a dungeon."""
    if (legend := read_legend(_FORMAT, tiled, warnings)) is None:
        return None
    try:
        legend = with_preset(legend)
        check_terrains(legend.terrains)
        check_types(legend.types, BUILT_IN_TYPES)
    except DocumentError as error:
        warnings.append(damaged_legend(error))
        return None
    return legend._relinked(partial(links.from_folder, folder=folder))


def users_properties(properties: TiledProperties) -> TiledProperties:
    """The properties of a map that we did not write."""
    return {
        name: value
        for name, value in properties.items()
        if name not in OUR_PROPERTIES and not name.removeprefix("floor_").isdigit()
    }
