"""Reading what maps and tilesets both hold: properties, images, colours and objects."""

import base64
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.core import DocumentError, Text, limits
from workbench.io import links
from workbench.io.maps.tiled.nodes import Node, number_in
from workbench.io.maps.tiled.records import (
    ClassValue,
    ColorValue,
    EnumNumber,
    EnumText,
    FileValue,
    ListValue,
    MapObject,
    ObjectValue,
    PropertyValue,
    TiledImage,
)

_BLANK = MapObject(0, 0)
_JSON_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


def link_in(written: str, folder: Path) -> str:
    """The absolute path that a file in `folder` names, perhaps with Windows' backslashes."""
    return links.from_folder(written.replace("\\", "/"), folder) if written else ""


def argb_of(written: str) -> str:
    """`#aarrggbb` from any of Tiled's spellings of a colour, or empty."""
    digits = written.strip().removeprefix("#").lower()
    if not re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8}", digits):
        return ""
    if len(digits) == 3:
        digits = "".join(2 * digit for digit in digits)
    return "#" + digits.rjust(8, "f")


def rgb_of(written: str) -> str:
    return (argb := argb_of(written)) and f"#{argb[3:]}"


def class_of(node: Node) -> str:
    """The class of a tile or an object. Tiled 1.9 alone calls it `class`."""
    return node.text("class") or node.text("type")


def read_image(node: Node, folder: Path) -> TiledImage | None:
    path = link_in(node.text("image"), folder)
    try:
        data = b"" if path else base64.b64decode(node.text("imagedata"))
    except ValueError as error:
        raise DocumentError(Text("the packed data is damaged")) from error
    size = max(node.integer("imagewidth"), 0), max(node.integer("imageheight"), 0)
    transparent = rgb_of(node.text("transparentcolor"))
    return TiledImage(path, *size, transparent, data) if path or data else None


def read_properties(node: Node, folder: Path, depth: int = 16) -> dict[str, PropertyValue]:
    if "properties" not in node:
        return {}
    return {each.text("name"): _value(each, folder, depth) for each in _listed_properties(node)}


def _listed_properties(node: Node) -> Iterator[Node]:
    yield from node.children("properties")
    # Before Tiled 1.2, and inside a class, JSON has them by name.
    types = node.child("propertytypes")
    for name, value in node.child("properties").content.items():
        yield Node({"name": name, "value": value, "type": types[name]})


def _value(node: Node, folder: Path, depth: int) -> PropertyValue:
    if not depth:
        raise limits.too_deep()
    value: Any = node["value"]
    sort = node.text("type") or _JSON_TYPES.get(type(value), "string")
    # A project's file spells it with a capital.
    class_name = node.text("propertytype") or node.text("propertyType")
    match sort:
        case "int" | "string" if class_name:
            chosen = (
                EnumNumber(node.integer("value")) if sort == "int" else EnumText(node.text("value"))
            )
            chosen.class_name = class_name
            return chosen
        case "list":
            items = (*node.items("items"), *node.items("value"))
            nodes = (Node(each if isinstance(each, dict) else {"value": each}) for each in items)
            return ListValue(_value(each, folder, depth - 1) for each in nodes)
        case "bool":
            return node.flag("value")
        case "int":
            return node.integer("value")
        case "float":
            return float(value if type(value) is float else number_in(value))
        case "color":
            return ColorValue(argb_of(node.text("value")))
        case "file":
            return FileValue(link_in(node.text("value"), folder))
        case "object":
            return ObjectValue(node.integer("value"))
        case "class":
            holder = Node({"properties": value}) if isinstance(value, dict) else node
            members = ClassValue(read_properties(holder, folder, depth - 1))
            members.class_name = class_name
            return members
    return node.text("value")


def read_object(node: Node, folder: Path, template: MapObject | None = None) -> MapObject:
    """Read an object. What the node does not say is as in the template."""
    base = template or _BLANK
    read = MapObject(
        id=max(node.integer("id"), 0),
        x=node.real("x"),
        y=node.real("y"),
        width=node.real("width", base.width),
        height=node.real("height", base.height),
        name=node.text("name") or base.name,
        type=class_of(node) or base.type,
        gid=node.integer("gid", base.gid) % 2**32,
        rotation=node.real("rotation", base.rotation),
        visible=node.flag("visible", base.visible),
        opacity=min(max(node.real("opacity", base.opacity), 0), 1),
        properties={**base.properties, **read_properties(node, folder)},
        shape=base.shape,
        points=base.points,
        text=base.text,
        text_style=base.text_style,
    )
    for line in ("polygon", "polyline"):
        if line in node:
            points = tuple((each.real("x"), each.real("y")) for each in node.children(line))
            return replace(read, shape=line, points=points)
    for shape in ("ellipse", "capsule", "point"):
        if node.flag(shape):
            return replace(read, shape=shape)
    if "text" in node:
        text = node.child("text")
        style = {
            name: str(int(value) if isinstance(value, bool) else value)
            for name, value in text.content.items()
            if name != "text" and re.fullmatch("[a-z]+", name)
        }
        return replace(read, shape="text", text=text.text("text"), text_style=style)
    return read
