"""The line on which a map's file has an object. Readers keep no lines: few are ever asked for."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from workbench.core import DocumentError
from workbench.core.derived import derived
from workbench.game.files import GameFiles, GameMap
from workbench.io import links
from workbench.io.maps.ldtk.names import id_of
from workbench.io.maps.tiled.pieces import MapPiece
from workbench.io.maps.tiled.records import MapObject

_Lines = dict[object, list[int]]
_XML = re.compile(
    rb"<!--.*?-->|<tileset\b[^>]*/>|<tileset\b.*?</tileset>|<(object|layer)\b", re.DOTALL
)
_BRACES = re.compile(rb'"(?:[^"\\]+|\\.)*+"|([{}])')


def line_in(files: GameFiles, game_map: GameMap, piece: MapPiece | None) -> int:
    """Return the line of a piece, or else the one on which its map begins."""
    lines = _lines_of(files, game_map.file)
    found = lines.get(game_map.iid, [])
    if piece and game_map.iid:
        found = lines.get(piece.id, found)
    elif piece:
        is_object = isinstance(piece.source, MapObject)
        alike = [
            each for each in game_map.pieces if isinstance(each.source, MapObject) == is_object
        ]
        found = lines.get("object" if is_object else "layer", [])[alike.index(piece) :]
    return found[0] if found else 1


@derived
def _lines_of(files: GameFiles, file: str) -> _Lines:
    lines: _Lines = {}
    with suppress(DocumentError, ValueError, RecursionError):  # It has changed since it was read.
        data = links.read_linked(file)
        marks = (
            _xml_marks(data)
            if data.lstrip(b"\xef\xbb\xbf \r\n\t")[:1] == b"<"
            else _json_marks(data)
        )
        line, before = 1, 0
        for offset, key in sorted(marks, key=lambda mark: mark[0]):
            line, before = line + data.count(b"\n", before, offset), offset
            lines.setdefault(key, []).append(line)
    return lines


def _xml_marks(data: bytes) -> Iterator[tuple[int, object]]:
    return ((found.start(), found[1].decode()) for found in _XML.finditer(data) if found[1])


def _json_marks(data: bytes) -> Iterator[tuple[int, object]]:
    # The parser finishes objects in the order of their closing braces.
    opened, offsets, records = [], [], list[dict[str, Any]]()
    for found in _BRACES.finditer(data):
        if found[1] == b"{":
            opened.append(found.start())
        elif found[1] and opened:
            offsets.append(opened.pop())

    def noted(record: dict[str, Any]) -> dict[str, Any]:
        records.append(record)
        return record

    root = json.loads(data, object_hook=noted)
    offset_of = dict(zip(map(id, records), offsets, strict=True))
    for record in records:
        if isinstance(iid := record.get("iid"), str):
            yield offset_of[id(record)], id_of(iid) if "defUid" in record else iid
    for layer in (layers := list(root.get("layers", ()))):
        layers += layer.get("layers", ())
        if layer.get("type") == "tilelayer":
            yield offset_of[id(layer)], "layer"
        yield from ((offset_of[id(each)], "object") for each in layer.get("objects", ()))
