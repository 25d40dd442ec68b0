"""Reading orthogonal, isometric and staggered maps, as .tmx, .tmj or Tiled's .json.

pytiled-parser is not used. It refuses maps of older versions, which lack attributes that it
needs, and it follows links and expands data without limits.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from workbench.core import DocumentError, ImportRequest, Text, limits
from workbench.core.derived import derived
from workbench.core.errors import naming
from workbench.io import links
from workbench.io.maps.tiled.elements import (
    argb_of,
    link_in,
    read_image,
    read_object,
    read_properties,
)
from workbench.io.maps.tiled.gids import GidReader
from workbench.io.maps.tiled.nodes import Node, parse_node
from workbench.io.maps.tiled.project import ProjectTypes, project_types
from workbench.io.maps.tiled.records import (
    GID_BITS,
    MADE_UP_IDS,
    GroupLayer,
    ImageLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    TiledMap,
    TiledTileset,
    TileLayer,
)
from workbench.io.maps.tiled.tilesets import load_tileset, read_tileset

MAP_SUFFIXES = (".tmx", ".tmj", ".json")
MOST_LAYERS = 4096
MOST_OBJECTS = 250_000
_UNSUPPORTED = {
    "hexagonal": Text("this is a hexagonal map; only orthogonal and isometric maps can be opened"),
    "staggered": Text("this is a staggered map, which opens as a scene"),
    "oblique": Text("this is an oblique map; only orthogonal and isometric maps can be opened"),
}
_NEWEST_VERSION = [1, 12]


@dataclass
class SharedFiles:
    """What several maps refer to, so that it is read once for them all."""

    tilesets: dict[str, TiledTileset] = field(default_factory=dict)
    templates: dict[str, Node] = field(default_factory=dict)
    embedded: dict[tuple[Path, str], tuple[object, TiledTileset]] = field(default_factory=dict)
    """The last tileset that a map held, with what it was read from, by its folder and name."""
    projects: dict[Path, ProjectTypes] = field(default_factory=dict)


class NotAMapError(DocumentError):
    """A file is whole, but holds something else than a map."""


def orientation_of(request: ImportRequest) -> str:
    """The map's orientation, or nothing for JSON that is not a map of Tiled.

    A .tmx or .tmj file that is damaged, or is a map that no kind takes, is refused here.
    """
    if request.path.suffix.lower() == ".json" and b'"tilewidth"' not in request.data:
        return ""
    node = _root_of(request)
    if request.path.suffix.lower() == ".json" and "layers" not in node:
        return ""
    return _orientation(node, staggered=True)


@derived
def _root_of(request: ImportRequest) -> Node:
    return parse_node(request.data)


def import_map(
    request: ImportRequest, shared: SharedFiles | None = None, *, staggered: bool = False
) -> TiledMap:
    """The map of a file that is being opened. The request gets the warnings."""
    return _MapReader(request.path.parent, request.warnings, shared or SharedFiles()).read(
        _root_of(request), staggered
    )


def read_map(
    data: bytes,
    folder: Path,
    warnings: list[Text],
    shared: SharedFiles | None = None,
    *,
    staggered: bool = False,
) -> TiledMap:
    """Read a map, but not its pictures. A missing tileset or template is warned of."""
    return _MapReader(folder, warnings, shared or SharedFiles()).read(parse_node(data), staggered)


def _orientation(node: Node, *, staggered: bool) -> str:
    if node.text("type", "map") != "map" or "tilewidth" not in node:
        raise NotAMapError(Text("this is not a map of Tiled"))
    orientation = node.text("orientation", "orthogonal")
    is_known = orientation in ("orthogonal", "isometric")
    if not (is_known or (staggered and orientation == "staggered")):
        unknown = Text("the orientation {name} is not known", name=repr(orientation))
        raise DocumentError(_UNSUPPORTED.get(orientation, unknown))
    return orientation


class _MapReader:
    def __init__(self, folder: Path, warnings: list[Text], shared: SharedFiles) -> None:
        self._folder = folder
        self._shared = shared
        self._warnings = warnings
        self._gids = GidReader()
        self._tilesets: list[TiledTileset] = []
        self._templates: dict[str, MapObject | None] = {}
        self._layers = self._objects = 0
        self._ids: set[int] = set()
        self._made_up_ids = count(MADE_UP_IDS)

    def read(self, node: Node, staggered: bool) -> TiledMap:
        orientation = _orientation(node, staggered=staggered)
        stagger = {"staggeraxis": "y", "staggerindex": "odd"} if orientation == "staggered" else {}
        tile_size = node.integer("tilewidth"), node.integer("tileheight")
        size = node.integer("width"), node.integer("height")
        infinite = node.flag("infinite")
        if min(tile_size) < 1 or (min(size) < 1 and not infinite):
            raise DocumentError(Text("the size of the map or of its tiles is missing"))
        limits.require_image_within(*tile_size)
        tilesets = len(node.items("tilesets"))
        limits.require_within(tilesets, limits.SHEETS, Text("the number of tilesets"))
        # Tiled gives an unused tileset whose picture is missing the first gid of the next one.
        found = map(self._tileset, node.children("tilesets"))
        self._tilesets = sorted(found, key=lambda each: each.first_gid)
        next_id = node.integer("nextobjectid")  # One that follows made-up ids says nothing.
        empty = TiledMap(
            size,
            tile_size,
            self._tilesets,
            (),
            orientation == "isometric",
            read_properties(node, self._folder),
            infinite=infinite,
            render_order=node.text("renderorder") or "right-down",
            background=argb_of(node.text("backgroundcolor")),
            first_free_id=next_id if 0 < next_id < MADE_UP_IDS else 1,
            carried={
                **stagger,
                **node.attributes("class", "parallaxoriginx", "parallaxoriginy", *stagger),
            },
        )
        self._warn_if_newer(node.text("version"))
        layers = self._layers_in(node, empty, limits.NESTING // 2)
        if self._folder not in self._shared.projects:
            self._shared.projects[self._folder] = project_types(self._folder, self._warnings)
        classes, enums = self._shared.projects[self._folder]
        return replace(empty, layers=layers, classes=classes, enums=enums)

    def _warn_if_newer(self, version: str) -> None:
        is_dated = re.match("20[0-9]{2}", version)  # Old snapshots of Tiled wrote their date.
        if not is_dated and list(map(int, re.findall("[0-9]{1,4}", version)[:2])) > _NEWEST_VERSION:
            self._warnings.append(
                Text(
                    "This is a map of Tiled {version}. What is new since 1.12 is left out",
                    version=version,
                )
            )

    def _tileset(self, node: Node) -> TiledTileset:
        if link := link_in(node.text("source"), self._folder):
            tileset = self._linked_tileset(link)
        else:
            key, known = (self._folder, node.text("name")), self._shared.embedded
            if key not in known or known[key][0] != node.content:
                known[key] = node.content, read_tileset(node, self._folder)
            tileset = known[key][1]
        return replace(tileset, first_gid=min(max(node.integer("firstgid"), 1), GID_BITS))

    def _linked_tileset(self, link: str) -> TiledTileset:
        try:
            if link not in self._shared.tilesets:
                self._shared.tilesets[link] = load_tileset(link)
            return self._shared.tilesets[link]
        except DocumentError as error:
            self._warnings.append(Text("A tileset is missing: {why}", why=error.text))
            return TiledTileset(Path(link).stem, (0, 0), path=link)

    def _layers_in(self, parent: Node, tiled: TiledMap, depth: int) -> list[MapLayer]:
        if not depth:
            raise limits.too_deep()
        self._layers += len(parent.items("layers"))
        limits.require_within(self._layers, MOST_LAYERS, Text("the number of layers"))
        return [self._layer(node, tiled, depth) for node in parent.children("layers")]

    def _layer(self, node: Node, tiled: TiledMap, depth: int) -> MapLayer:
        name, shared = node.text("name"), self._appearance(node)
        with naming(place=Text("layer {name}", name=name)):
            match node.text("type"):
                case "tilelayer" if tiled.infinite:
                    return TileLayer(name, *self._gids.infinite(node), **shared)
                case "tilelayer":
                    origin = node.integer("x"), node.integer("y")
                    sized = Node({"width": tiled.size[0], "height": tiled.size[1]} | node.content)
                    return TileLayer(name, self._gids.finite(sized), origin, **shared)
                case "imagelayer":
                    repeat = node.flag("repeatx"), node.flag("repeaty")
                    return ImageLayer(name, read_image(node, self._folder), repeat, **shared)
                case "objectgroup":
                    top_down = node.text("draworder") != "index"
                    return ObjectLayer(name, self._objects_in(node), top_down, **shared)
            return GroupLayer(name, self._layers_in(node, tiled, depth - 1), **shared)

    def _appearance(self, node: Node) -> dict[str, Any]:
        tint = argb_of(node.text("tintcolor")) or "#ffffffff"
        alpha, red, green, blue = (part / 255 for part in bytes.fromhex(tint[1:]))
        return {
            "type": node.text("class"),
            "visible": node.flag("visible", True),
            "locked": node.flag("locked"),
            "opacity": min(max(node.real("opacity", 1), 0), 1),
            "tint": (red, green, blue, alpha),
            "offset": (node.real("offsetx"), node.real("offsety")),
            "parallax": (node.real("parallaxx", 1), node.real("parallaxy", 1)),
            "blend": node.text("mode").replace("normal", ""),
            "properties": read_properties(node, self._folder),
            "carried": node.attributes("color"),
        }

    def _objects_in(self, layer: Node) -> list[MapObject]:
        self._objects += len(layer.items("objects"))
        limits.require_within(self._objects, MOST_OBJECTS, Text("the number of objects"))
        return list(map(self._object, layer.children("objects")))

    def _object(self, node: Node) -> MapObject:
        read = read_object(node, self._folder, self._template(node.text("template")))
        while not read.id or read.id in self._ids:
            read = replace(read, id=next(self._made_up_ids))
        self._ids.add(read.id)
        return read

    def _template(self, written: str) -> MapObject | None:
        if written and written not in self._templates:
            self._templates[written] = None
            try:
                self._templates[written] = self._load_template(link_in(written, self._folder))
            except DocumentError as error:
                self._warnings.append(Text("A template is missing: {why}", why=error.text))
        return self._templates.get(written)

    def _load_template(self, link: str) -> MapObject:
        with naming(path := Path(link)):
            if link not in self._shared.templates:
                self._shared.templates[link] = parse_node(links.read_linked(link))
            node = self._shared.templates[link]
            template = read_object(node.child("object"), path.parent)
        source = link_in(node.child("tileset").text("source"), path.parent)
        if not (template.gid and source):
            return replace(template, gid=0)
        shift = self._first_gid_of(source) - node.child("tileset").integer("firstgid", 1)
        return replace(template, gid=(template.gid + shift) % 2**32)

    def _first_gid_of(self, link: str) -> int:
        """A template's tileset need not be one of the map's. It is then added."""
        for tileset in self._tilesets:
            if tileset.path == link:
                return tileset.first_gid
        first_gid = max((each.first_gid + each.count + 1 for each in self._tilesets), default=1)
        self._tilesets.append(replace(self._linked_tileset(link), first_gid=first_gid))
        return first_gid
