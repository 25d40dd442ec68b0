"""The JSON of a map, made from its TMX, with every field that Tiled itself writes."""

from typing import Any
from xml.etree.ElementTree import Element

from workbench.io.codec import Json
from workbench.io.maps.tiled.nodes import Node
from workbench.io.packing import unpack

_TEXTS = """name type class version tiledversion orientation renderorder backgroundcolor tintcolor
    color draworder mode objectalignment tilerendersize fillmode source fontfamily halign valign"""
_SWITCHES = """visible locked infinite repeatx repeaty hflip vflip rotate preferuntransformed wrap
    bold italic underline strikeout kerning"""
_IS_TEXT = dict.fromkeys(_TEXTS.split(), True) | dict.fromkeys(_SWITCHES.split(), False)
_LAYER = {"x": 0, "y": 0, "opacity": 1, "visible": True}
_DEFAULTS: dict[str, Json] = {
    "map": {"type": "map", "compressionlevel": -1, "tilesets": (), "layers": ()},
    "layer": {"type": "tilelayer", **_LAYER},
    "objectgroup": {"type": "objectgroup", "name": "", "draworder": "topdown", "objects": ()}
    | _LAYER,
    "imagelayer": {"type": "imagelayer", "image": "", **_LAYER},
    "group": {"type": "group", "layers": (), **_LAYER},
    "object": {"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": True},
    "tileset": {"margin": 0, "spacing": 0},
    "wangset": {"colors": (), "wangtiles": ()},
}
_LISTS = {
    **dict.fromkeys(("layer", "objectgroup", "imagelayer", "group"), "layers"),
    **{tag: f"{tag}s" for tag in ("tileset", "tile", "object", "wangtile")},
    "wangcolor": "colors",
}
_IMAGE = {"source": "image", "width": "imagewidth", "height": "imageheight"}


def json_of(element: Element, *, typed: bool = False) -> Json:
    """Convert an element that the writer made of a finite map. Tiles become plain arrays.

    With `typed`, the members of a class keep their types, which Tiled's own JSON leaves out.
    """
    content = _DEFAULTS.get(element.tag, {}) | {
        name: _attribute(name, text) for name, text in element.items()
    }
    lists: dict[str, list[Json]] = {}
    for child in element:
        if child.tag in _LISTS and element.tag != "tile":
            lists.setdefault(_LISTS[child.tag], []).append(json_of(child, typed=typed))
        else:
            content |= _fields_for(child, content, typed)
    return content | lists


def _attribute(name: str, text: str) -> Any:
    if name == "wangid":
        return list(map(int, text.split(",")))
    if name in _IS_TEXT:
        return text if _IS_TEXT[name] else text in ("1", "true")
    try:
        return int(text) if text.lstrip("-").isdigit() else float(text)
    except ValueError:
        return text


def _fields_for(child: Element, parent: Json, typed: bool) -> Json:
    match child.tag:
        case "data":
            size = parent["width"] * parent["height"]
            return {"data": unpack(child.text, "u4", (size,)).tolist() if child.text else []}
        case "image":
            key = {"transparentcolor": f"#{child.get('trans')}"} if child.get("trans") else {}
            given = ((name, text) for name, text in child.items() if name in _IMAGE)
            return {_IMAGE[name]: _attribute(name, text) for name, text in given} | key
        case "properties":
            return {"properties": [_property(each, typed) for each in child]}
        case "animation" | "wangsets":
            return {child.tag: [json_of(each, typed=typed) for each in child]}
        case "ellipse" | "capsule" | "point":
            return {child.tag: True}
        case "polygon" | "polyline":
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            return {child.tag: [{"x": float(x), "y": float(y)} for x, y in pairs]}
        case "text":
            return {"text": json_of(child) | {"text": child.text or ""}}
    return {child.tag: json_of(child, typed=typed)}


def untyped(content: Json) -> Json:
    """Spell a property of a class as Tiled's JSON does. Anything else is returned as it is."""
    match content:
        case {"type": "class", "value": None, "properties": list(members), **others}:
            values = {Node(each).text("name"): Node(each)["value"] for each in members}
            return others | {"type": "class", "value": values}
    return content


def _property(element: Element, typed: bool) -> Json:
    content: Json = {"type": "string", **element.attrib}
    match content["type"]:
        case "bool":
            content["value"] = content["value"] == "true"
        case "int" | "object":
            content["value"] = int(content["value"])
        case "float":
            content["value"] = float(content["value"])
        case "list":
            content["value"] = [_property(each, typed) for each in element]
        case "class":
            members = [_property(each, typed) for each in element.findall("properties/property")]
            content |= {"value": None, "properties": members}
    return content if typed else untyped(content)
