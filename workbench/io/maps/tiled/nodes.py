"""One view of Tiled's two syntaxes. XML is put into the shape of the JSON, and both are `Node`s."""

import math
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import XML, Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import at_line
from workbench.io.jsontext import parse_json

_LARGEST = 2**32
_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {
    "tile": "tiles",
    "object": "objects",
    "item": "items",
    "wangtile": "wangtiles",
    "wangcolor": "colors",
    "wangcornercolor": "cornercolors",
    "wangedgecolor": "edgecolors",
}
_WRAPPERS = {
    "properties": "properties",
    "animation": "animation",
    "wangsets": "wangsets",
    "terraintypes": "terrains",
}
_IMAGE_FIELDS = {
    "source": "image",
    "width": "imagewidth",
    "height": "imageheight",
    "trans": "transparentcolor",
}


class Node:
    """A JSON object, read as Tiled reads it: what is absent or is not a number has its default."""

    def __init__(self, content: Any) -> None:
        self.content: dict[str, Any] = content if isinstance(content, dict) else {}

    def __contains__(self, name: str) -> bool:
        return self.content.get(name) is not None

    def __getitem__(self, name: str) -> Any:
        return self.content.get(name)

    def text(self, name: str, default: str = "") -> str:
        value = self.content.get(name)
        return str(value) if isinstance(value, (str, int, float)) else default

    def real(self, name: str, default: float = 0) -> float:
        value = self.content.get(name)
        return default if value is None else number_in(value, default)

    def integer(self, name: str, default: int = 0) -> int:
        return int(self.real(name, default))

    def flag(self, name: str, default: bool = False) -> bool:
        return self[name] in (True, "1", "true") if name in self else default

    def attributes(self, *names: str) -> dict[str, str]:
        """The values that it has under these names, as text."""
        return {name: text for name in names if (text := self.text(name))}

    def child(self, name: str) -> "Node":
        return Node(self[name])

    def items(self, name: str) -> list[Any]:
        value = self[name]
        return value if isinstance(value, list) else []

    def children(self, name: str) -> Iterator["Node"]:
        return (Node(each) for each in self.items(name) if isinstance(each, dict))


def number_in(value: Any, default: float = 0) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return default
    if -_LARGEST <= number <= _LARGEST:
        return number
    return math.copysign(_LARGEST, number) if math.isfinite(number) else default


def parse_node(data: bytes) -> Node:
    """Parse XML or JSON, whatever the file is called. An XML root's tag becomes the `type`."""
    if data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] != b"<":
        return Node(parse_json(data))
    try:
        # The guarded parser is written in Python. Only a declaration can define entities.
        is_plain = b"<!DOCTYPE" not in data and b"\0" not in data
        root = (XML if is_plain else fromstring)(data.lstrip())
    except ParseError as error:
        line, column = error.position
        why = str(error).partition(":")[0]
        cause = Text("this is not valid XML ({why})", why=why)
        raise DocumentError(cause, at_line(line, column + 1)) from error
    except DefusedXmlException as error:
        raise DocumentError(Text("XML entities are not allowed")) from error
    except (LookupError, ValueError) as error:
        raise DocumentError(Text("this is not UTF-8 text")) from error
    return Node(_as_json(root, limits.NESTING) | {"type": root.tag})


def _as_json(element: Element, depth: int) -> dict[str, Any]:
    if not depth:
        raise limits.too_deep()
    content: dict[str, Any] = element.attrib
    if not len(element) and element.tag in ("object", "tile"):
        return content
    if element.tag in ("data", "chunk"):
        listed = [tile.get("gid", 0) for tile in element.findall("tile")]
        chunks = [_as_json(chunk, depth - 1) for chunk in element.findall("chunk")]
        return content | {"data": listed or element.text or "", "chunks": chunks}
    if element.tag == "imagelayer" and "offsetx" not in content:  # Before Tiled 0.15.
        content |= {"offsetx": content.get("x"), "offsety": content.get("y")}
    lists: dict[str, list[Any]] = {}
    for child in element:
        tag = child.tag
        if tag in _WRAPPERS:
            lists.setdefault(_WRAPPERS[tag], []).extend(_as_json(each, depth - 1) for each in child)
            continue
        inner = _as_json(child, depth - 1)
        if tag in _LAYER_TYPES and element.tag != "tile":
            lists.setdefault("layers", []).append(inner | {"type": _LAYER_TYPES[tag]})
        elif tag == "tileset" and element.tag == "map":
            lists.setdefault("tilesets", []).append(inner)
        elif tag in _LISTS and element.tag != "template":
            lists.setdefault(_LISTS[tag], []).append(inner)
        else:
            content |= _fields_for(child, inner)
    if element.tag in ("property", "item") and "value" not in content and not lists:
        content["value"] = element.text or ""
    return content | lists


def _fields_for(child: Element, inner: dict[str, Any]) -> dict[str, Any]:
    match child.tag:
        case "data":
            return inner
        case "image":
            named = {field: inner.get(name) for name, field in _IMAGE_FIELDS.items()}
            return named | {"imagedata": inner.get("data")}
        case "ellipse" | "capsule" | "point":
            return {child.tag: True}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            return {child.tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "text":
            return {"text": inner | {"text": child.text or ""}}
    return {child.tag: inner}
