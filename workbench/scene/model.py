"""A scene: ground with heights, and objects that are boxes."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import chain
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike

from workbench.art.rules import TileRules
from workbench.core import DocumentError, Parameters, Text, limits, parameter, verbatim
from workbench.core.derived import derived, share_derived
from workbench.core.model.entities import Entity, Properties
from workbench.core.model.ids import next_id_after
from workbench.core.model.lineage import Lineage
from workbench.core.model.sheets import Art, Pixels
from workbench.core.model.types import EntityTypes
from workbench.core.records import Id, SourceLink, Unknown
from workbench.grid.cells import Mask, inside, read_only
from workbench.scene.forms import Form, Forms, Solids, form_number, slopes_among
from workbench.scene.ground import MIRRORED_SIDES, SIDES, Ground
from workbench.scene.materials import BUILT_IN_MATERIALS, GRASS, NO_GROUND, Materials
from workbench.scene.projection import Camera, Floats, Point, Projection, screen_bounds
from workbench.scene.sorting.index import Ints
from workbench.scene.tiles import LayerTiles

REACH = 2 * limits.BOARD_SIDE
"""The furthest that a coordinate may be from 0."""
THINNEST = 0.05
"""The least width and depth. A height may be 0."""
LONGEST = limits.BOARD_SIDE
ANCHOR_REACH = 2 * limits.IMAGE_SIDE
MOST_POINTS = 1000
MOST_SPRITES = 10_000
MOST_LAYERS = 1000
MOST_FRAMES = 256
COMPASS = ("SE", "S", "SW", "W", "NW", "N", "NE", "E")
"""The ways of looking on screen, in eighths of a turn from +x."""
SPRITE, ZONE = "sprite", "zone"


Coordinate = Annotated[float, Meta(ge=-REACH, le=REACH)]
Breadth = Annotated[float, Meta(ge=THINNEST, le=LONGEST)]
Height = Annotated[float, Meta(ge=0, le=LONGEST)]
Pixel = Annotated[float, Meta(ge=-ANCHOR_REACH, le=ANCHOR_REACH)]
Vector = tuple[Coordinate, Coordinate, Coordinate]
Size = tuple[Breadth, Breadth, Height]
_Far = Annotated[float, Meta(ge=-1e12, le=1e12)]
Facing = Annotated[int, Meta(ge=0, le=3)]


def _tiles(label: Text, help: Text) -> int:
    return parameter(12, label, help, low=1, high=limits.BOARD_SIDE, group=Text("Ground"))


def _pixels(default: int, label: Text, help: Text) -> int:
    return parameter(default, label, help, low=2, high=512, group=Text("Projection"))


@dataclass(frozen=True)
class SceneSettings(Parameters):
    width: int = _tiles(Text("Width"), Text("Tiles along x"))
    depth: int = _tiles(Text("Depth"), Text("Tiles along y"))
    tile_width: int = _pixels(30, Text("Tile width"), Text("Pixels across a tile's diamond"))
    tile_height: int = _pixels(15, Text("Tile height"), Text("Pixels down a tile's diamond"))
    height_step: int = _pixels(17, Text("Height step"), Text("Pixels up for one unit of height"))
    compare_orders: bool = parameter(
        False,
        Text("Compare the orders on opening"),
        Text("Open the scene with the exact order and the x + y order taking turns"),
        group=Text("Drawing"),
    )
    shadows: bool = parameter(
        True,
        Text("Shadows under raised things"),
        Text("What is off the ground darkens the ground straight below it"),
        group=Text("Drawing"),
    )
    longest_drop: float = parameter(
        1.0,
        Text("Longest drop"),
        Text("The figure jumps down this far. It climbs half a unit"),
        low=0.5,
        high=LONGEST,
        step=0.5,
        group=Text("Walking"),
    )

    @property
    @derived
    def projection(self) -> Projection:
        return Projection(self.tile_width, self.tile_height, self.height_step)

    def camera(self, turn: int = 0) -> Camera:
        return Camera(self.projection, (self.width, self.depth), turn % 4)


class Box(NamedTuple):
    x: Coordinate
    y: Coordinate
    z: Coordinate
    w: Breadth
    d: Breadth
    h: Height

    @property
    def middle(self) -> Vector:
        """The middle of the footprint."""
        return self.x + self.w / 2, self.y + self.d / 2, self.z

    def moved(self, dx: float, dy: float, dz: float = 0) -> "Box":
        return Box(self.x + dx, self.y + dy, self.z + dz, self.w, self.d, self.h)

    def turned(self, quarters: int) -> "Box":
        """Turn the box about the middle of its footprint."""
        if quarters % 2 == 0:
            return self
        shift = (self.w - self.d) / 2
        return Box(self.x + shift, self.y - shift, self.z, self.d, self.w, self.h)


@dataclass(frozen=True)
class Route:
    """A path that starts where its object stands."""

    points: Annotated[tuple[Vector, ...], Meta(min_length=1, max_length=MOST_POINTS)]
    """Offsets from the object, so that the path goes with it."""
    speed: float = parameter(1.5, Text("Speed"), Text("Tiles a second"), low=0.1, high=20, step=0.1)
    loop: bool = parameter(
        False, Text("Go round in a loop"), Text("Go on to the start, instead of back the same way")
    )
    steer: bool = parameter(True, Text("Face the way of travel"), Text("Turn at each corner"))
    grounded: bool = parameter(
        True,
        Text("Keep to the ground"),
        Text("Follow hills, ramps and bridges, instead of the heights of the path's points"),
    )


@dataclass(frozen=True, slots=True)
class SceneObject(Entity):
    shape: str
    """A key of `shapes.SHAPES`."""
    box: Box
    color: str = parameter(
        "#ffffff", Text("Colour"), Text("Its main colour. A sprite is tinted by it"), is_color=True
    )
    facing: Facing = 0
    """Quarter turns of the art within the box: its front looks along +x, +y, -x or -y."""
    _: KW_ONLY
    veer: Annotated[int, Meta(ge=-1, le=1)] = 0
    """Eighths of a turn beyond `facing`, for a sprite that has such pictures."""
    sprite: Id | None = None
    """The id of its `Sprite`, if the shape is `sprite`."""
    path: Route | None = None
    platform: bool = parameter(
        False, Text("Can be walked on"), Text("Paths go over its top, as over a bridge")
    )
    floats: bool = parameter(
        False, Text("May float"), Text("It is no problem if nothing holds it up"), advanced=True
    )
    layer: Id = 1
    group: str = ""
    """The objects that share this name are selected together."""
    hidden: bool = False
    locked: bool = False

    @property
    def title(self) -> Text:
        return verbatim(self.name or f"{self.type or self.shape} {self.id}")


@dataclass(frozen=True)
class Sprite:
    """Frames of a sheet, and the box that they are drawn for."""

    id: Id
    name: str
    sheet: Id
    size: Size
    """The footprint and height, in tiles."""
    anchor: tuple[Pixel, Pixel]
    """The point of a frame, in pixels, that stands on the middle of the footprint."""
    tile_pixels: Annotated[float, Meta(ge=1, le=ANCHOR_REACH)]
    """How many of the picture's pixels are as wide as one tile's diamond."""
    first: Annotated[int, Meta(ge=0, le=limits.IMAGE_PIXELS)] = 0
    facings: Annotated[tuple[Annotated[int, Meta(ge=0, le=7)], ...], Meta(max_length=8)] = ()
    """The index in `COMPASS` of each row of the sheet. With none, a turn mirrors the picture."""
    frames: Annotated[int, Meta(ge=1, le=MOST_FRAMES)] = 1
    """The number of frames of each facing."""
    by_columns: bool = False
    """Whether each facing is a column of the sheet, and not a row."""
    frame_rate: Annotated[float, Meta(ge=0.1, le=60)] = 8.0
    plays_standing: bool = False
    """Whether the frames always play, and not only along a path."""
    overhangs: bool = True
    """Whether what the picture has outside the box is drawn."""
    solid: bool = True
    """Whether it has a footprint. One that has none is drawn behind the others, as Tiled would."""
    grid: tuple[Pixels, Pixels] = (0, 0)
    """The columns and rows that `first` and the frames after it are counted in, so that they keep
    their places when the sheet grows. With 0, they are those that the sheet has now."""
    _: KW_ONLY
    sheets: Annotated[tuple[Id, ...], Meta(max_length=8)] = ()
    """The picture of each facing, where they are not rows of one sheet."""
    edges: Annotated[tuple[Annotated[int, Meta(ge=0, le=3)], ...], Meta(max_length=8)] = ()
    """The side of its tile that each facing stands on, as a fence does. `anchor` is then the
    middle of that tile."""
    form: Form = "box"
    walkable: bool = False
    """Whether its top can be walked on. That of a slope or of stairs always can."""
    group: str = ""
    """Where the palette lists it."""
    tile: str = ""
    """The tile of Tiled that it shows: its tileset's name, its number and its flips."""
    terrain: Annotated[tuple[str, ...], Meta(max_length=8)] = ()
    """The material at each side and corner of a tile of a Wang set, clockwise from its top."""
    weight: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    """The tile's share among those of the same terrain."""
    type: str = ""
    properties: Properties = field(default_factory=dict, hash=False)
    """A tile's class and properties, which its objects get."""
    files: tuple[str, ...] = ()
    """The names of the properties that hold paths."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    @property
    def all_sheets(self) -> tuple[int, ...]:
        return self.sheet, *self.sheets

    @property
    def drawn_facing(self) -> int:
        """The facing in which the first picture shows as it was drawn."""
        return self.facings[0] // 2 if self.facings else 0

    def turned_size(self, quarters: int) -> Size:
        w, d, h = self.size
        return (d, w, h) if quarters % 2 else (w, d, h)

    def offset(self, eighths: int) -> Point:
        """How far the footprint's middle lies from its tile's, when it looks this way."""
        row, mirrored = row_for(self, eighths)
        if row >= len(self.edges):
            return 0, 0
        dx, dy = SIDES[MIRRORED_SIDES[self.edges[row]] if mirrored else self.edges[row]]
        reach = max(1 - min(self.size[:2]), 0) / 2
        return dx * reach, dy * reach

    def with_sheet_ids(self, ids: Mapping[int, int]) -> "Sprite":
        return replace(self, sheet=ids[self.sheet], sheets=tuple(ids[each] for each in self.sheets))


def row_for(sprite: Sprite, eighths: int) -> tuple[int, bool]:
    """The facing that looks most nearly this way, and whether it has to be mirrored.

    >>> sprite = Sprite(1, "", 1, (1, 1, 1), (0, 0), 32, facings=(0, 6))
    >>> row_for(sprite, 6), row_for(sprite, 2)
    ((1, False), (0, True))
    """
    if not sprite.facings:
        return 0, bool(eighths // 2 % 2)

    def distance(choice: tuple[int, bool]) -> tuple[int, bool, bool]:
        row, mirrored = choice
        looks = 2 - sprite.facings[row] if mirrored else sprite.facings[row]
        # The screen is wider than it is deep, so south-east is nearer to east than to south.
        return abs((looks - eighths + 4) % 8 - 4), looks % 4 != 3, mirrored

    rows = range(len(sprite.facings))
    return min(((row, mirrored) for row in rows for mirrored in (False, True)), key=distance)


@dataclass(frozen=True)
class SceneLayer:
    id: Id
    name: str = ""
    hidden: bool = False
    locked: bool = False
    opacity: Annotated[float, Meta(ge=0, le=1)] = 1.0
    keeps_order: bool = False
    """What has no footprint is drawn in the order of the objects, and not by depth."""
    unknown: Unknown = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class KitLink:
    path: Annotated[str, Meta(max_length=4096, description="From the document's folder")]
    taken: Mapping[str, str] = field(default_factory=dict, hash=False)
    """A digest of each sprite and material, as the kit had it when it was last read."""
    unknown: Unknown = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class SourceMap:
    """The Tiled map that a scene was made of, for what only its exports need of it."""

    path: Annotated[str, Meta(max_length=4096, description="From the document's folder")]
    content: Annotated[str, Meta(description="As TMX")] = field(repr=False)
    corner: tuple[_Far, _Far] = (0, 0)
    """The pixel of the map at the far corner of the scene's first cell."""
    shift: tuple[_Far, _Far] = (0, 0)
    """Pixels by which the scene's origin has moved from there, as when blocks became ground."""
    members: Mapping[str, tuple[Id, ...]] = field(default_factory=dict, hash=False)
    """The objects that each line of several strokes, and each image layer, has become."""
    unknown: Unknown = field(default_factory=dict, hash=False)


Kits = Annotated[tuple[KitLink, ...], Meta(max_length=256)]
_BOX_CODE, _ZONE_CODE, _FORMED_CODE = range(3)
_SHAPE_CODES = {ZONE: _ZONE_CODE, **dict.fromkeys(("slope", "stairs", "arch"), _FORMED_CODE)}
FIRST_LAYERS = (SceneLayer(1, "Objects"),)
_OF_OBJECTS = [
    "boxes",
    "rows",
    "by_id",
    "moving_rows",
    "solid",
    "standing",
    "platforms",
    "bridges",
    "sprite_ids",
    "_shape_codes",
    "forms",
    "solids",
    "decks",
    "shown",
    "within_reach",
    "seen",
]


@dataclass(frozen=True)
class Scene:
    kind: ClassVar[str] = "scene"

    layout: SceneSettings
    ground: Ground
    """The ground, which may be larger than the layout, so that shrinking loses no paint."""
    objects: tuple[SceneObject, ...] = ()
    sprites: tuple[Sprite, ...] = ()
    _: KW_ONLY
    materials: Materials = BUILT_IN_MATERIALS
    tileset: TileRules = field(default_factory=TileRules)
    layers: tuple[SceneLayer, ...] = FIRST_LAYERS
    art: Art = ()
    types: EntityTypes = ()
    kits: Kits = ()
    tiles: tuple[LayerTiles, ...] = ()
    source: SourceMap | None = None
    lineage: Lineage = field(default=Lineage(), compare=False)
    next_id: int = 1
    """The first id that is free for a new object, sprite, layer or sheet."""
    imported_from: SourceLink = field(default="", compare=False)
    unknown: Unknown = field(default_factory=dict)

    def __post_init__(self) -> None:
        for rows, most, what in (
            (self.objects, limits.SCENE_OBJECTS, Text("the number of objects")),
            (self.sprites, MOST_SPRITES, Text("the number of sprites")),
            (self.layers, MOST_LAYERS, Text("the number of layers")),
        ):
            limits.require_within(len(rows), most, what)
        ids = [each.id for each in self.objects] + [each.id for each in self.sprites]
        object.__setattr__(self, "next_id", next_id_after(ids, self.next_id))

    @classmethod
    def empty(cls, layout: SceneSettings = SceneSettings()) -> "Scene":
        return cls(layout, Ground.flat(np.full((layout.depth, layout.width), GRASS, np.uint8)))

    @property
    def terrain(self) -> Ground:
        """The ground that is on show."""
        return self.ground.view(self.layout.width, self.layout.depth, 0)

    @property
    @derived
    def boxes(self) -> Floats:
        return read_only(box_array(each.box for each in self.objects))

    @property
    @derived
    def rows(self) -> Mapping[int, int]:
        """Each object's place in `objects` and `boxes`, by its id."""
        return {each.id: row for row, each in enumerate(self.objects)}

    @property
    @derived
    def by_id(self) -> Mapping[int, SceneObject]:
        return {each.id: each for each in self.objects}

    @property
    @derived
    def moving_rows(self) -> list[int]:
        return [row for row, each in enumerate(self.objects) if each.path]

    @property
    @derived
    def solid(self) -> Mask:
        """Whether each object takes up its box."""
        backdrop = [each.id for each in self.sprites if not each.solid]
        return np.asarray(~self.zones & ~np.isin(self.sprite_ids, backdrop))

    @property
    def zones(self) -> Mask:
        """Whether each object is a zone."""
        return np.asarray(self._shape_codes == _ZONE_CODE)

    @property
    @derived
    def sprite_ids(self) -> Ints:
        """Each object's sprite, or 0."""
        if not self.sprites:
            return np.zeros(len(self.objects), np.intp)
        return np.array([each.sprite or 0 for each in self.objects], np.intp)

    @property
    @derived
    def _shape_codes(self) -> Ints:
        """The code of each object's shape, so that one pass finds both zones and forms."""
        code = _SHAPE_CODES.get
        return np.array([code(each.shape, _BOX_CODE) for each in self.objects], np.intp)

    @property
    @derived
    def forms(self) -> Forms:
        """The number of each object's form. What moves is a box."""
        formed = [each.id for each in self.sprites if each.form != "box"]
        rows = np.flatnonzero(
            ((self._shape_codes == _FORMED_CODE) | np.isin(self.sprite_ids, formed)) & self.standing
        )
        forms = np.zeros(len(self.objects), np.uint8)
        forms[rows] = [self.form_of(self.objects[row]) for row in rows.tolist()]
        return forms

    @property
    @derived
    def standing(self) -> Mask:
        """Whether each object is solid and has no path."""
        standing = self.solid.copy()
        standing[self.moving_rows] = False
        return standing

    @property
    @derived
    def bridges(self) -> Mask:
        return _mask([each.platform for each in self.objects]) & self.standing

    @property
    @derived
    def platforms(self) -> Mask:
        """Whether the top of each object can be walked on."""
        walkable = np.isin(self.sprite_ids, [each.id for each in self.sprites if each.walkable])
        return self.bridges | (walkable & self.standing) | (slopes_among(self.forms) > 0)

    @property
    @derived
    def solids(self) -> Solids:
        """What stands still and takes up space."""
        return Solids.of(self.boxes, self.forms, np.flatnonzero(self.standing))

    @property
    @derived
    def decks(self) -> Solids:
        return self.solids.only(self.platforms[self.solids.rows])

    @property
    @derived
    def shown(self) -> Mask:
        hidden = {each.id for each in self.layers if each.hidden}
        return ~_mask([each.hidden or each.layer in hidden for each in self.objects])

    @property
    @derived
    def within_reach(self) -> Mask:
        """Whether the pointer can pick each object: it is shown and not locked."""
        locked = {each.id for each in self.layers if each.locked}
        return self.shown & ~_mask([each.locked or each.layer in locked for each in self.objects])

    @property
    def sheets_in_use(self) -> set[int]:
        frames = [*self.tileset.frames, *(each.sprite for each in self.types if each.sprite)]
        cut = {sheet for each in self.sprites for sheet in each.all_sheets}
        return cut | {each.sheet for each in frames}

    @derived
    def seen(self, turn: int) -> tuple[Floats, Floats]:
        """The boxes in the directions of a turned view, and their `screen_bounds`."""
        boxes = self.layout.camera(turn).view_boxes(self.boxes)
        return read_only(boxes), read_only(screen_bounds(boxes, self.layout.projection))

    def is_solid(self, thing: SceneObject) -> bool:
        sprite = self.sprite(thing.sprite)
        return sprite.solid if sprite else thing.shape != ZONE

    def offset_of(self, thing: SceneObject) -> Point:
        """How far an object stands from the middle of its tile, as a fence on the edge does."""
        sprite = self.sprite(thing.sprite)
        return sprite.offset(2 * thing.facing) if sprite else (0, 0)

    def form_of(self, thing: SceneObject) -> int:
        """Number an object's form. It goes by the picture, where a sprite lacks that facing."""
        if (sprite := self.sprite(thing.sprite)) is None:
            return form_number(thing.shape, thing.facing)
        row, mirrored = row_for(sprite, 2 * thing.facing)
        looks = sprite.facings[row] if sprite.facings else 0
        return form_number(sprite.form, (2 - looks if mirrored else looks) // 2)

    def prepared(self) -> "Scene":
        """Derive what a view needs, so that a background thread can hand the scene over."""
        _ = (
            self.boxes,
            self.rows,
            self.by_id,
            self.forms,
            self.platforms,
            self.within_reach,
            self.seen(0),
        )
        return self

    @property
    def free_tiles(self) -> list[LayerTiles]:
        """The tiles of the layers that are neither hidden nor locked."""
        free = {each.id for each in self.layers if not (each.hidden or each.locked)}
        return [each for each in self.tiles if each.layer in free]

    def on_show(self, cells: ArrayLike) -> tuple[Ints, Ints]:
        """The x and the y of those of some cells that lie in the scene."""
        x, y = inside(np.asarray(cells, np.int64).reshape(-1, 2), *self.terrain.size).T
        return x, y

    def grown_to(self, width: int, depth: int) -> "Scene":
        """Make the scene at least so large. No ground is added."""
        width, depth = max(width, self.layout.width), max(depth, self.layout.depth)
        layout = replace(self.layout, width=width, depth=depth)
        return replace(self, layout=layout, ground=self.ground.covering(width, depth, NO_GROUND))

    def tiles_of(self, layer_id: int) -> LayerTiles | None:
        return next((each for each in self.tiles if each.layer == layer_id), None)

    def with_ground(self, ground: Ground, tiles: tuple[LayerTiles, ...] | None = None) -> "Scene":
        """Replace the ground and its tiles, and keep what was derived from the objects alone."""
        changed = replace(self, ground=ground, tiles=self.tiles if tiles is None else tiles)
        share_derived(self, changed, *_OF_OBJECTS)
        return changed

    def find(self, object_id: int) -> SceneObject:
        return self.objects[self.rows[object_id]]

    def sprite(self, sprite_id: int | None) -> Sprite | None:
        return self._sprites_by_id().get(sprite_id)

    @derived
    def _sprites_by_id(self) -> Mapping[int | None, Sprite]:
        return {each.id: each for each in self.sprites}


def lacking(what: str, value: object, place: Text | None = None) -> DocumentError:
    """The error for a name or an id that nothing in a scene or a kit has."""
    return DocumentError(Text("there is no {what} {value}", what=what, value=repr(value)), place)


def box_array(boxes: Iterable[Box]) -> Floats:
    return np.fromiter(chain.from_iterable(boxes), np.float64).reshape(-1, 6)


def _mask(values: list[bool]) -> Mask:
    return np.array(values, np.bool_)
