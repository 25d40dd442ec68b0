"""Writing a `TiledMap` as TMX or as JSON."""

import base64
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from workbench.core import Output, Text, counted
from workbench.io import links
from workbench.io.codec import Json
from workbench.io.maps.tiled.arranging import embedded, finite, with_picture_files
from workbench.io.maps.tiled.as_json import json_of
from workbench.io.maps.tiled.records import (
    NO_TINT,
    ClassValue,
    ColorValue,
    EnumNumber,
    EnumText,
    FileValue,
    GroupLayer,
    ImageLayer,
    ListValue,
    MapLayer,
    MapObject,
    ObjectLayer,
    ObjectValue,
    PropertyValue,
    TiledImage,
    TiledMap,
    TiledProperties,
    TiledTile,
    TiledTileset,
    TileLayer,
    WangSet,
)
from workbench.io.packing import pack

_TILED_VERSION = "1.10.2"
"""arcade and Excalibur refuse a map that names no version of Tiled."""
_PROPERTY_TYPES = {
    bool: "bool",
    int: "int",
    float: "float",
    ColorValue: "color",
    FileValue: "file",
    ObjectValue: "object",
    EnumNumber: "int",
    ClassValue: "class",
    ListValue: "list",
}
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def write_map(tiled: TiledMap, folder: Path) -> Output:
    """Write the TMX of a map, for a document that keeps it as if it lay in `folder`."""
    return _as_xml(_MapWriter(tiled, folder.absolute(), {}).root())


def export_map(tiled: TiledMap, target: Path, beside: dict[str, bytes]) -> Output:
    """Write a map for engines to load, as the extension of `target` asks.

    A `.tmj` is finite, and has plain arrays and embedded tilesets, as Phaser needs. The pictures
    that have data, and the tilesets whose path is a plain name, are added to `beside` as files.
    """
    is_json = target.suffix.lower() == ".tmj"
    tiled = with_picture_files(tiled, target.name)
    if is_json:
        tiled = embedded(finite(tiled) if tiled.infinite else tiled)
    root = _MapWriter(tiled, target.absolute().parent, beside).root()
    root.set("tiledversion", _TILED_VERSION)
    if not is_json:
        return _as_xml(root)
    text = json.dumps(json_of(root), ensure_ascii=False, separators=(",", ":"))
    return Output(f"{text}\n".encode(errors="backslashreplace"))


def tileset_json(tileset: TiledTileset, folder: Path) -> Json:
    """Write a tileset as a `.tmj` in `folder` would hold it, but with all values' types."""
    tiled = TiledMap((1, 1), (1, 1), [replace(tileset, path="")], ())
    root = _MapWriter(tiled, folder.absolute(), {}).root()
    content: Json = json_of(root, typed=True)["tilesets"][0]
    return content


def _as_xml(root: Element) -> Output:
    """Characters that XML cannot hold are warned of."""
    indent(root, " ")
    text, replaced = _NOT_XML.subn("\ufffd", tostring(root, "unicode"))
    warning = counted(
        replaced,
        "{count} control character cannot be written in a Tiled map, and became �",
        "{count} control characters cannot be written in a Tiled map, and became �",
    )
    warnings: tuple[Text, ...] = (warning,) if replaced else ()
    return Output(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(), warnings)


class _MapWriter:
    def __init__(self, tiled: TiledMap, folder: Path, beside: dict[str, bytes]) -> None:
        self._map = tiled
        self._beside = beside
        self._folder = folder
        taken = (each.id for layer in tiled.object_layers for each in layer.objects)
        self._object_ids = count(max(max(taken, default=0) + 1, tiled.first_free_id))
        self._layer_ids = count(1)

    def root(self) -> Element:
        tiled, root = self._map, Element("map")
        self._add_properties(root, tiled.properties)
        for tileset in tiled.tilesets:
            self._add_tileset(root, tileset)
        for layer in tiled.layers:
            self._add_layer(root, layer)
        return _set(
            root,
            version="1.8",
            orientation=tiled.orientation,
            renderorder=tiled.render_order,
            width=tiled.size[0],
            height=tiled.size[1],
            tilewidth=tiled.tile_size[0],
            tileheight=tiled.tile_size[1],
            infinite=int(tiled.infinite),
            backgroundcolor=tiled.background or None,
            nextlayerid=next(self._layer_ids),
            nextobjectid=next(self._object_ids),
            **tiled.carried,
        )

    def _link(self, path: str) -> str:
        link = links.for_folder(path, self._folder)
        absolute = PurePosixPath(link).is_absolute() or PureWindowsPath(link).is_absolute()
        # Without the dot, Tiled would take "a:b.png" for an address.
        return f"./{link}" if ":" in link and not absolute else link

    def _add_properties(self, parent: Element, properties: TiledProperties) -> None:
        if not properties:
            return
        group = _add(parent, "properties")
        for name, value in properties.items():
            self._set_value(_add(group, "property", name=name), value)

    def _set_value(self, element: Element, value: PropertyValue) -> None:
        _set(element, type=_PROPERTY_TYPES.get(type(value)))
        if isinstance(value, ClassValue | EnumText | EnumNumber):
            _set(element, propertytype=value.class_name or None)
        if isinstance(value, ClassValue):
            self._add_properties(element, value)
        elif isinstance(value, ListValue):
            for item in value:
                self._set_value(_add(element, "item"), item)
        else:
            _set(element, value=self._link(value) if isinstance(value, FileValue) else value)

    def _add_image(self, parent: Element, image: TiledImage | None) -> None:
        if image is None:
            return
        element = _add(parent, "image", source=self._link(image.path) or None)
        _set(element, trans=image.transparent.removeprefix("#") or None)
        _set(element, width=image.width or None, height=image.height or None)
        if image.data and image.path:
            self._beside[image.path] = image.data
        elif image.data:
            _add(element, "data", encoding="base64").text = base64.b64encode(image.data).decode()

    def _add_tileset(self, root: Element, tileset: TiledTileset) -> None:
        element = _add(root, "tileset", firstgid=tileset.first_gid)
        if not tileset.path:
            self._fill_tileset(element, tileset)
            return
        _set(element, source=self._link(tileset.path))
        if tileset.count and Path(tileset.path).name == tileset.path not in self._beside:
            own = _set(Element("tileset"), version="1.8", tiledversion=_TILED_VERSION)
            self._fill_tileset(own, tileset)
            self._beside[tileset.path] = _as_xml(own).data

    def _fill_tileset(self, element: Element, tileset: TiledTileset) -> None:
        _set(
            element,
            name=tileset.name,
            tilewidth=tileset.tile_size[0],
            tileheight=tileset.tile_size[1],
            spacing=tileset.spacing or None,
            margin=tileset.margin or None,
            tilecount=tileset.count,
            columns=tileset.columns,
            objectalignment=tileset.alignment or None,
            tilerendersize="grid" if tileset.fits_grid else None,
            fillmode="preserve-aspect-fit" if tileset.keeps_aspect else None,
            **tileset.carried,
        )
        if any(tileset.offset):
            _add(element, "tileoffset", x=tileset.offset[0], y=tileset.offset[1])
        if tileset.overlay_grid:
            _add(element, "grid", **tileset.overlay_grid)
        if tileset.transformations:
            _add(element, "transformations", **dict.fromkeys(sorted(tileset.transformations), 1))
        self._add_properties(element, tileset.properties)
        self._add_image(element, tileset.sheet)
        for number, tile in sorted(tileset.tiles.items()):
            self._add_tile(element, number, tile)
        if tileset.wang_sets:
            group = _add(element, "wangsets")
            for wang_set in tileset.wang_sets:
                self._add_wang_set(group, wang_set)

    def _add_wang_set(self, group: Element, wang_set: WangSet) -> None:
        element = _add(group, "wangset", name=wang_set.name, type=wang_set.type, tile=-1)
        for each in wang_set.colors:
            color = _add(
                element, "wangcolor", name=each.name, color=each.color, tile=-1, probability=1
            )
            self._add_properties(_set(color, **each.carried), each.properties)
        for number, colors in sorted(wang_set.tiles.items()):
            _add(element, "wangtile", tileid=number, wangid=",".join(map(str, colors)))
        self._add_properties(_set(element, **wang_set.carried), wang_set.properties)

    def _add_tile(self, tileset: Element, number: int, tile: TiledTile) -> None:
        element = _add(tileset, "tile", id=number, type=tile.type or None)
        _set(element, probability=_unless(tile.probability, 1))
        if tile.part:
            _set(element, x=tile.part.x, y=tile.part.y, width=tile.part.w, height=tile.part.h)
        self._add_properties(element, tile.properties)
        self._add_image(element, tile.image)
        if tile.collision or tile.collision_properties:
            group, ids = _add(element, "objectgroup", draworder="index"), count(1)
            self._add_properties(group, tile.collision_properties)
            for shape in tile.collision:
                self._add_object(group, shape, ids)
        if tile.animation:
            animation = _add(element, "animation")
            for frame, duration in tile.animation:
                _add(animation, "frame", tileid=frame, duration=duration)

    def _add_layer(self, parent: Element, layer: MapLayer) -> None:
        tags = {TileLayer: "layer", ImageLayer: "imagelayer", ObjectLayer: "objectgroup"}
        element = _add(
            parent,
            tags.get(type(layer), "group"),
            id=next(self._layer_ids),
            name=layer.name,
            **{"class": layer.type or None},
            visible=None if layer.visible else 0,
            locked=1 if layer.locked else None,
            opacity=_unless(layer.opacity, 1),
            offsetx=layer.offset[0] if any(layer.offset) else None,
            offsety=layer.offset[1] if any(layer.offset) else None,
            parallaxx=_unless(layer.parallax[0], 1),
            parallaxy=_unless(layer.parallax[1], 1),
            mode=layer.blend or None,
            **layer.carried,
        )
        if layer.tint != NO_TINT:
            red, green, blue, alpha = (round(255 * part) for part in layer.tint)
            _set(element, tintcolor="#" + bytes((alpha, red, green, blue)).hex())
        self._add_properties(element, layer.properties)
        match layer:
            case TileLayer():
                self._add_gids(element, layer)
            case ImageLayer():
                repeat_x, repeat_y = (1 if each else None for each in layer.repeat)
                self._add_image(_set(element, repeatx=repeat_x, repeaty=repeat_y), layer.image)
            case ObjectLayer():
                _set(element, draworder=None if layer.top_down else "index")
                for each in layer.objects:
                    self._add_object(element, each, self._object_ids)
            case GroupLayer():
                for inner in layer.layers:
                    self._add_layer(element, inner)

    def _add_gids(self, element: Element, layer: TileLayer) -> None:
        x, y, width, height = layer.bounds
        _set(element, width=width, height=height)
        holder = _add(element, "data", encoding="base64", compression="zlib")
        if not self._map.infinite:
            _set(element, x=x or None, y=y or None)
        elif layer.gids.size:
            holder = _add(holder, "chunk", x=x, y=y, width=width, height=height)
        holder.text = pack(layer.gids.astype("uint32")) if layer.gids.size else None

    def _add_object(self, group: Element, each: MapObject, ids: Iterator[int]) -> None:
        element = _add(
            group,
            "object",
            id=each.id or next(ids),
            name=each.name or None,
            type=each.type or None,
            gid=each.gid or None,
            x=each.x,
            y=each.y,
            width=each.width or None,
            height=each.height or None,
            rotation=each.rotation or None,
            visible=None if each.visible else 0,
            opacity=_unless(each.opacity, 1),
        )
        self._add_properties(element, each.properties)
        if each.shape in ("polygon", "polyline"):
            points = " ".join(f"{_spelt(x)},{_spelt(y)}" for x, y in each.points)
            _add(element, each.shape, points=points)
        elif each.shape != "rectangle":
            _add(element, each.shape, **each.text_style).text = each.text or None


def _unless(value: float, usual: float) -> float | None:
    return None if value == usual else value


def _spelt(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def _set(element: Element, /, **attributes: object) -> Element:
    for key, value in attributes.items():
        if value is not None:
            element.set(key, value if type(value) is str else _spelt(value))
    return element


def _add(parent: Element, tag: str, /, **attributes: object) -> Element:
    return _set(SubElement(parent, tag), **attributes)
