"""People's edits to the tilesets that an export writes, which the next export makes again.

Each edit is a definition: the attributes of one tile, or of the tileset, that are not as we make
them. They are spelt as in Tiled's JSON, and None takes one away.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from workbench.core import DocumentError
from workbench.io import links, seals
from workbench.io.codec import Json
from workbench.io.maps.marks import OUR_TILESET
from workbench.io.maps.merge.definitions import DefinedIn, checksum
from workbench.io.maps.merge.painting import picture_name
from workbench.io.maps.merge.round_trip import MapFile
from workbench.io.maps.merge.snapshots import Snapshot
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.records import TiledMap, TiledTile, TiledTileset
from workbench.io.maps.tiled.tilesets import read_tileset
from workbench.io.maps.tiled.writer import tileset_json

_WHOLE = -1
"""Stands for the tileset itself, among the numbers of its tiles."""
_LISTS = ("properties", "wangsets")
"""Each of their items is an attribute of its own."""
_NOT_EDITS = """id firstgid name tiles tilewidth tileheight margin spacing tilecount columns image
    imagewidth imageheight transparentcolor x y width height"""


class _Alike(NamedTuple):
    """Tiles that we make in the same way."""

    type: str
    sums: dict[str, int]
    """The checksum of each attribute."""
    numbers: list[int]


class Unedited(NamedTuple):
    """A tileset as we make it."""

    title: str
    tiles: list[_Alike]

    def names(self) -> dict[int, str]:
        """Name the tiles by their classes, since their numbers shift when a terrain is added."""
        names, seen = {}, Counter[str]()
        for number, name in sorted((k, it.type) for it in self.tiles for k in it.numbers):
            if name and number != _WHOLE:
                seen[name] += 1
                names[number] = f"{self.title}, {name} #{seen[name]}"
        return names | {_WHOLE: self.title}

    def name_for(self, number: int) -> str:
        """The name of a tile that has no class."""
        return f"{self.title}, tile {number}"

    def concerns(self, name: str) -> bool:
        """Whether a definition is an edit to this tileset."""
        return name == self.title or name.startswith(f"{self.title}, ")


def keyed(tilesets: Sequence[TiledTileset]) -> Iterator[tuple[str, TiledTileset]]:
    """Give each tileset a key that outlasts renaming it, and saving its map."""
    seen = Counter[str]()
    for each in tilesets:
        seen[name := picture_name(each)] += 1
        yield f"{name} {seen[name]}", each


def packed(tilesets: Mapping[str, Unedited]) -> str:
    """Record unedited tilesets by their keys, for a legend."""
    return Snapshot(fields=tilesets).packed


def _unpacked(record: str) -> dict[str, Unedited]:
    with suppress(ValueError):  # With a damaged record, no edit can be told.
        return msgspec.convert(Snapshot.unpacked(record).fields, dict[str, Unedited])
    return {}


class TilesetEdits:
    """Finds and makes the edits for maps in one folder. Each tileset is gone through only once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: list[tuple[TiledTileset, dict[int, Json], list[_Alike]]] = []

    def unedited(self, tileset: TiledTileset) -> Unedited:
        is_ours = OUR_TILESET in tileset.properties
        picture = Path(tileset.sheet.path).name if tileset.sheet and not is_ours else ""
        title = f"Tileset {tileset.name}" + (picture and f" ({picture})")
        return Unedited(title, self._described(tileset)[1])

    def found(self, tileset: TiledTileset, unedited: Unedited) -> dict[str, Json]:
        """The edits that a tileset has."""
        attributes, alike = self._described(tileset)
        if alike == unedited.tiles:
            return {}
        was = {number: each.sums for each in unedited.tiles for number in each.numbers}
        now = {number: each.sums for each in alike for number in each.numbers}
        edits, names = {}, unedited.names()
        for number in sorted({*was, *now}):
            old, new = was.get(number, {}), now.get(number, {})
            if changed := [key for key in old | new if old.get(key) != new.get(key)]:
                name = names.get(number) or unedited.name_for(number)
                edits[name] = {key: attributes.get(number, {}).get(key) for key in changed}
        return edits

    def applied(self, tileset: TiledTileset, definitions: Mapping[str, Json]) -> TiledTileset:
        """Make the edits that concern a tileset."""
        unedited = self.unedited(tileset)
        if not any(map(unedited.concerns, definitions)):
            return tileset
        names, attributes = unedited.names(), self._described(tileset)[0]
        edited = {
            number: _nested(attributes.get(number, {}) | definitions[name]) | {"id": number}
            for number in (_WHOLE, *(range(tileset.count) if tileset.sheet else tileset.tiles))
            if (name := names.get(number) or unedited.name_for(number)) in definitions
        }
        whole = edited.pop(_WHOLE, None) or _nested(attributes[_WHOLE])
        try:
            read = read_tileset(Node(whole | {"tiles": list(edited.values())}), self._folder)
        except DocumentError:  # The document's copy of the edits is damaged.
            return tileset
        tiles = dict(tileset.tiles)
        for number, tile in read.tiles.items():
            old = tiles.get(number, TiledTile())
            tiles[number] = replace(tile, image=old.image, part=old.part)
        unchanged = ("name", "tile_size", "sheet", "first_gid", "path", "margin", "spacing")
        kept = {name: getattr(tileset, name) for name in unchanged}
        return replace(read, tiles=tiles, states_its_grid=tileset.states_its_grid, **kept)

    def _described(self, tileset: TiledTileset) -> tuple[dict[int, Json], list[_Alike]]:
        """The attributes of each tile, and their checksums."""
        tileset = replace(tileset, first_gid=1, path="")
        for known, attributes, alike in self._known:
            if known == tileset:
                return attributes, alike
        content = tileset_json(tileset, self._folder)
        attributes = {each["id"]: _flat(each) for each in content.get("tiles", ())}
        attributes[_WHOLE] = _flat(content)
        groups: dict[str, _Alike] = {}
        for number, each in attributes.items():
            if (text := repr(each)) not in groups:
                sums = {key: _checksum(value) for key, value in each.items()}
                groups[text] = _Alike(each.get("type", ""), sums, [])
            groups[text].numbers.append(number)
        self._known.append((tileset, attributes, list(groups.values())))
        return attributes, list(groups.values())


class WrittenMap(NamedTuple):
    """A map as it has come back, with what its legend records of its tilesets."""

    file: MapFile
    map: TiledMap
    unedited: str
    definitions: Mapping[str, int]


def edits_in(maps: Iterable[WrittenMap]) -> Iterator[DefinedIn]:
    """Find the edits in each map that holds tilesets, and in each tileset's own file."""
    edits, seen = None, set[str]()
    for file, tiled, record, definitions in maps:
        edits, unedited = edits or TilesetEdits(file.path.parent), _unpacked(record)
        by_path: dict[str, list[tuple[TiledTileset, Unedited]]] = {}
        for key, each in keyed(tiled.tilesets):
            if key in unedited and each.path not in seen:
                by_path.setdefault(each.path, []).append((each, unedited[key]))
        seen.update(filter(None, by_path))
        for path, pairs in by_path.items():
            holder = replace(file, path=Path(path), data=links.read_linked(path)) if path else file
            if not seals.is_untouched(holder.data):
                written = {
                    name: each
                    for name, each in definitions.items()
                    if any(was.concerns(name) for _, was in pairs)
                }
                found = {name: it for pair in pairs for name, it in edits.found(*pair).items()}
                yield DefinedIn(holder, written, found)


def _checksum(attribute: object) -> int:
    """Older Tileds forget the type of a colour that is not set."""
    return checksum("" if Node(attribute)["value"] == "" else attribute)


def _flat(content: Json) -> Json:
    left_out = (*_LISTS, *_NOT_EDITS.split())
    flat = {key: value for key, value in content.items() if key not in left_out}
    return flat | {f"{key} {it['name']}": it for key in _LISTS for it in content.get(key, ())}


def _nested(flat: Json) -> Json:
    content: Json = {key: [] for key in _LISTS}
    for key, value in flat.items():
        if value is not None and (head := key.partition(" ")[0]) in _LISTS:
            content[head].append(value)
        elif value is not None:
            content[key] = value
    return content
