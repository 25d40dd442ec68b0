"""Tiled's maps and tilesets as values, for reading and for writing. Lengths are pixels.

A path is absolute, as `io.links` has it, or the plain name of a file that is written beside the
map.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.grid.cells import Cell, Rect, enclosing

FLIPPED_X, FLIPPED_Y, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
GID_BITS = (1 << 28) - 1
MADE_UP_IDS = 1 << 30
"""The first of the ids that are given to objects whose file gives them none."""
INT_GRID = "IntGrid"
"""The `type` of a hidden layer of values from LDtk. Its value 1 is tile 0, and so on."""
ENTITIES = "Entities"
"""The `type` of a layer of entities from LDtk."""
PARTLY = "PartOfIntGrid"
"""The class of a layer with the cells that one value of a finer IntGrid fills only in part."""

Point = tuple[float, float]
Shape = Literal["rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"]
Gids = NDArray[np.uint32]
Tint = tuple[float, float, float, float]
"""Red, green, blue and alpha, from 0 to 1."""
NO_TINT: Tint = (1, 1, 1, 1)


class ColorValue(str):
    """A property of the type colour: `#aarrggbb`, or empty."""

    @classmethod
    def opaque(cls, color: str) -> "ColorValue":
        """Make the value of one of our colours, which are `#rrggbb`."""
        return cls(f"#ff{color[1:]}")


class FileValue(str):
    """A property that holds a path."""

    written = ""
    """The path as an LDtk project spells it, which is what a game's rules match."""


class ObjectValue(int):
    """A property that holds the id of an object, or 0."""

    level = ""
    """The `iid` of the level that the object is in, in LDtk."""


class ClassValue(dict[str, "PropertyValue"]):
    """A property that holds the members of one of the user's classes."""

    class_name = ""


class ListValue(list["PropertyValue"]):
    """A property that holds a list of values."""


class EnumText(str):
    """A property that holds the name of a value of one of the user's enums."""

    class_name = ""


class EnumNumber(int):
    """A property that holds the index, or the flags, of a value of one of the user's enums."""

    class_name = ""


PropertyValue = bool | int | float | str | ClassValue | ListValue
TiledProperties = Mapping[str, PropertyValue]
"""The type of each value is the property's type in Tiled."""
Attributes = Mapping[str, str]
"""Attributes of an element that are only carried along, as TMX spells them."""


@dataclass(frozen=True)
class TiledClass:
    """A class that the map's project defines."""

    defaults: TiledProperties = field(default_factory=dict)
    color: str = ""


@dataclass(frozen=True)
class TiledImage:
    path: str
    width: int = 0
    height: int = 0
    """The size as the file states it. The picture itself may have been resized since."""
    transparent: str = ""
    """A colour, `#rrggbb`, that is not drawn."""
    data: bytes = field(default=b"", repr=False)
    """A picture that is held in the map itself."""


@dataclass(frozen=True)
class MapObject:
    """An object of a map. On an isometric one, x and y are both cells times the tile's height.

    A tile hangs from its bottom left corner, or on an isometric map from its bottom centre,
    unless its tileset has an `alignment`.
    """

    x: float
    y: float
    width: float = 0
    height: float = 0
    name: str = ""
    type: str = ""
    gid: int = 0
    _: KW_ONLY
    id: int = 0
    """Unique in the map. The writer numbers those that have none."""
    shape: Shape = "rectangle"
    points: tuple[Point, ...] = ()
    """The points of a polygon or polyline, relative to `x` and `y`."""
    text: str = ""
    text_style: Mapping[str, str] = field(default_factory=dict)
    rotation: float = 0
    """Degrees clockwise, round `x` and `y`."""
    visible: bool = True
    opacity: float = 1
    properties: TiledProperties = field(default_factory=dict)

    @property
    def is_plain(self) -> bool:
        """Whether it is a tile or a rectangle that is upright and shown."""
        return self.shape == "rectangle" and self.visible and not self.rotation


@dataclass(frozen=True)
class TiledTile:
    type: str = ""
    properties: TiledProperties = field(default_factory=dict)
    image: TiledImage | None = None
    """The tile's own picture, in a tileset that has no sheet."""
    _: KW_ONLY
    part: Rect | None = None
    """The part of `image`, where it is not shown whole."""
    collision: tuple[MapObject, ...] = ()
    collision_properties: TiledProperties = field(default_factory=dict)
    """The properties of the layer that holds those shapes."""
    animation: tuple[tuple[int, int], ...] = ()
    """Each frame's tile number and its time in milliseconds."""
    probability: float = 1


_PLAIN_TILE = TiledTile()


@dataclass(frozen=True)
class WangColor:
    name: str
    color: str = "#ff0000"
    properties: TiledProperties = field(default_factory=dict, hash=False)
    carried: Attributes = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class WangSet:
    name: str
    type: Literal["corner", "edge", "mixed"]
    colors: tuple[WangColor, ...]
    tiles: Mapping[int, tuple[int, ...]]
    """The colours of each tile's sides and corners, clockwise from the top: from 1, or 0."""
    properties: TiledProperties = field(default_factory=dict)
    carried: Attributes = field(default_factory=dict)


@dataclass(frozen=True)
class TiledTileset:
    """A sheet cut into tiles of one size or, with no `sheet`, a collection of images."""

    name: str
    tile_size: tuple[int, int]
    sheet: TiledImage | None = None
    tiles: Mapping[int, TiledTile] = field(default_factory=dict)
    """The tiles by number, from 0. A sheet's tiles need no entry."""
    offset: tuple[int, int] = (0, 0)
    """How far every tile is drawn to the right and down."""
    _: KW_ONLY
    first_gid: int = 1
    path: str = ""
    """The path of a tileset that has its own file. A map then only refers to it."""
    margin: int = 0
    spacing: int = 0
    alignment: str = ""
    """The point of a tile object that its x and y give, such as `topleft` or `center`."""
    fits_grid: bool = False
    """Whether tiles are scaled to the map's cells."""
    keeps_aspect: bool = False
    transformations: frozenset[str] = frozenset()
    """Which of `hflip`, `vflip`, `rotate` and `preferuntransformed` its Wang sets allow."""
    wang_sets: tuple[WangSet, ...] = ()
    properties: TiledProperties = field(default_factory=dict)
    carried: Attributes = field(default_factory=dict)
    overlay_grid: Attributes = field(default_factory=dict)
    """The attributes of its element `grid`."""
    states_its_grid: bool = field(default=True, compare=False)
    """An old file gives neither its columns nor its count, and arcade and Excalibur refuse it."""

    def grid(self, width: int, height: int) -> tuple[int, int]:
        """The columns and rows of tiles in a sheet of this size."""
        columns, rows = (
            max(0, side - self.margin + self.spacing) // (tile + self.spacing)
            for side, tile in zip((width, height), self.tile_size, strict=True)
        )
        return columns, rows

    @property
    def columns(self) -> int:
        return self.grid(self.sheet.width, self.sheet.height)[0] if self.sheet else 0

    @property
    def count(self) -> int:
        """How many gids it takes."""
        columns, rows = self.grid(self.sheet.width, self.sheet.height) if self.sheet else (0, 0)
        return max(columns * rows, max(self.tiles, default=-1) + 1)


@dataclass(frozen=True, eq=False)
class MapLayer:
    name: str
    _: KW_ONLY
    type: str = ""
    visible: bool = True
    locked: bool = False
    opacity: float = 1
    tint: Tint = NO_TINT
    offset: Point = (0, 0)
    parallax: Point = (1, 1)
    blend: str = ""
    """Tiled's name for its blend mode, such as `multiply`. Empty for the normal one."""
    properties: TiledProperties = field(default_factory=dict)
    carried: Attributes = field(default_factory=dict)
    groups: tuple[str, ...] = ()
    """The names of the groups that one of the `flat_layers` was in."""


@dataclass(frozen=True, eq=False)
class TileLayer(MapLayer):
    gids: Gids
    """`[y, x]`: 0 for no tile, else a tileset's first gid plus the tile's number, with flips."""
    origin: Cell = (0, 0)
    """The cell of `gids[0, 0]`."""
    parts: Gids | None = field(default=None, kw_only=True)
    """`[part, y, x]`, where a layer from LDtk is finer than the map's cells."""

    @property
    def bounds(self) -> Rect:
        return Rect(*self.origin, self.gids.shape[1], self.gids.shape[0])

    def gids_in(self, area: Rect) -> Gids:
        """The tiles of an area, with 0 where the layer does not reach."""
        gids, shared = np.zeros((area.h, area.w), np.uint32), area.clipped(self.bounds)
        if shared.w and shared.h:
            own = self.gids[shared.moved(-self.origin[0], -self.origin[1]).slices]
            gids[shared.moved(-area.x, -area.y).slices] = own
        return gids


@dataclass(frozen=True, eq=False)
class ImageLayer(MapLayer):
    image: TiledImage | None
    repeat: tuple[bool, bool] = (False, False)


@dataclass(frozen=True, eq=False)
class ObjectLayer(MapLayer):
    objects: Sequence[MapObject]
    top_down: bool = False
    """Whether they are drawn by their y, and not in their order."""


@dataclass(frozen=True, eq=False)
class GroupLayer(MapLayer):
    layers: Sequence[MapLayer]


@dataclass(frozen=True, eq=False)
class TiledMap:
    size: tuple[int, int]
    tile_size: tuple[int, int]
    tilesets: Sequence[TiledTileset]
    """The tilesets, by rising first gid."""
    layers: Sequence[MapLayer]
    """The layers, from the bottom up."""
    isometric: bool = False
    properties: TiledProperties = field(default_factory=dict)
    _: KW_ONLY
    infinite: bool = False
    render_order: str = "right-down"
    background: str = ""
    first_free_id: int = 1
    """New objects get ids from here, and above those that the map has."""
    carried: Attributes = field(default_factory=dict)
    classes: Mapping[str, TiledClass] = field(default_factory=dict)
    enums: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The classes and enums of the map's project, by name."""

    @property
    @derived
    def flat_layers(self) -> tuple[MapLayer, ...]:
        """The layers without their groups, whose offset, opacity, tint and visibility they take."""
        return tuple(_flattened(GroupLayer("", self.layers)))

    @property
    def orientation(self) -> str:
        """A staggered map carries its axis. Its objects lie as on an orthogonal one."""
        flat = "staggered" if "staggeraxis" in self.carried else "orthogonal"
        return "isometric" if self.isometric else flat

    @property
    def tile_layers(self) -> list[TileLayer]:
        return [layer for layer in self.flat_layers if isinstance(layer, TileLayer)]

    @property
    def object_layers(self) -> list[ObjectLayer]:
        return [layer for layer in self.flat_layers if isinstance(layer, ObjectLayer)]

    @property
    @derived
    def bounds(self) -> Rect:
        """The map's cells. An infinite map reaches as far as its tile layers do."""
        if not self.infinite:
            return Rect(0, 0, *self.size)
        return enclosing([layer.bounds for layer in self.tile_layers if layer.gids.size])

    def with_layers(self, change: Callable[[MapLayer], MapLayer | None]) -> "TiledMap":
        """Change each layer that is not a group, or leave it out for None."""

        def changed(layers: Sequence[MapLayer]) -> Iterator[MapLayer]:
            for layer in layers:
                if isinstance(layer, GroupLayer):
                    yield replace(layer, layers=list(changed(layer.layers)))
                elif (new := change(layer)) is not None:
                    yield new

        return replace(self, layers=list(changed(self.layers)))

    def tileset_of(self, gid: int) -> tuple[TiledTileset, int] | None:
        """The tileset of a tile, and the tile's number in it."""
        gid &= GID_BITS
        index = bisect_right(self.tilesets, gid, key=lambda tileset: tileset.first_gid) - 1
        if not gid or index < 0:
            return None
        return self.tilesets[index], gid - self.tilesets[index].first_gid

    def tile_of(self, gid: int) -> TiledTile:
        found = self.tileset_of(gid)
        return (found and found[0].tiles.get(found[1])) or _PLAIN_TILE

    def class_of(self, each: MapObject) -> str:
        """The object's class, or else that of its tile."""
        return each.type or self.tile_of(each.gid).type

    def properties_of(self, holder: MapObject | TiledTile) -> dict[str, PropertyValue]:
        """The properties of a tile or an object, with those that it inherits."""
        tile = holder if isinstance(holder, TiledTile) else self.tile_of(holder.gid)
        defined = self.classes.get(holder.type or tile.type)
        return {**(defined.defaults if defined else {}), **tile.properties, **holder.properties}


def flips_of(gid: int) -> int:
    """A gid's three flags as a frame's `flips`."""
    return gid // TRANSPOSED


def flipped(gid: int, flips: int) -> int:
    """A gid with the flags that stand for a frame's `flips`."""
    return gid | flips * TRANSPOSED


def in_sequence(tilesets: Sequence[TiledTileset], first_gid: int = 1) -> list[TiledTileset]:
    """Give tilesets first gids that follow each other."""
    numbered = []
    for tileset in tilesets:
        numbered.append(replace(tileset, first_gid=first_gid))
        first_gid += max(tileset.count, 1)
    return numbered


def _flattened(group: GroupLayer) -> Iterator[MapLayer]:
    for layer in group.layers:
        red, green, blue, alpha = (a * b for a, b in zip(group.tint, layer.tint, strict=True))
        whole = replace(
            layer,
            visible=group.visible and layer.visible,
            opacity=group.opacity * layer.opacity,
            tint=(red, green, blue, alpha),
            offset=(group.offset[0] + layer.offset[0], group.offset[1] + layer.offset[1]),
            groups=(*group.groups, group.name) if group.name else group.groups,
        )
        yield from _flattened(whole) if isinstance(whole, GroupLayer) else [whole]
