"""Selectors, which pick the pieces of a map by patterns. `docs/game-rules.md` describes both."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import numpy as np

from workbench.core import DocumentError, Text
from workbench.grid.cells import Mask
from workbench.io.maps.tiled.pieces import (
    MapPiece,
    Texts,
    gids_of,
    mark_shape,
    spelling,
    texts_of,
)
from workbench.io.maps.tiled.records import GID_BITS, INT_GRID, TiledMap, TileLayer

Captures = Mapping[str, str]
KeyPath = tuple[str | int, ...]
"""The keys and indices that lead to a value in a rule file."""
HERE = "here"
_MOST_STARS, _MOST_IN_A_ROW = 8, 3
"""The limits of a pattern's stars and captures. Each multiplies the ways to try a text."""
_CAPTURE = re.compile(r"\{(\w+)(\*?)(?:\|([^{}]*))?\}")
_TOKEN = re.compile(rf"\*+|{_CAPTURE.pattern}|[^*{{]+|\{{")
_SELECTOR_KEYS = ("layer", "class", "name", "has", "object", "tile", "id", "shapes", "not")
_EXTENSION = re.compile(r"\.[a-zA-Z][a-zA-Z0-9]{1,4}$")


class RuleError(DocumentError):
    """A mistake in a rule, with the keys that lead to it."""

    def __init__(self, cause: Text, at: KeyPath) -> None:
        super().__init__(cause)
        self.at = at


@dataclass(frozen=True, slots=True)
class Pattern:
    options: tuple[str, ...]
    """The first that fits counts."""

    def match(self, text: str, known: Captures) -> Captures | None:
        """Return `known` with what is captured of `text`, or None if it does not fit.

        >>> Pattern(("{m}#{e}", "{m}")).match("Cave#north", {})
        {'m': 'Cave', 'e': 'north'}
        """
        for option in self.options:
            if (found := _matcher(option)(text, known)) is not None:
                return found
        return None

    @property
    def names(self) -> set[str]:
        return {found[1] for option in self.options for found in _CAPTURE.finditer(option)}


PropertyPatterns = tuple[tuple[Pattern, Pattern], ...]
"""Patterns for the name and the value of each property that is asked for."""


@lru_cache(4096)
def _matcher(option: str) -> Callable[[str, Captures], Captures | None]:
    folded, lone = option.casefold(), _CAPTURE.fullmatch(option)
    if option == "*":
        return lambda text, known: known
    if "*" not in option and "{" not in option:
        return lambda text, known: known if text.casefold() == folded else None
    defaults = {found[1]: found[3] for found in _CAPTURE.finditer(option)}

    def match(text: str, known: Captures) -> Captures | None:
        bound = tuple(known.get(name, default) for name, default in defaults.items())
        if lone and (wanted := bound[0]) is not None:
            if lone[1] == HERE and text:  # A door may spell the map as a file.
                text, wanted = (plain_name(e).rpartition("/")[2] for e in (text, wanted + ".tmx"))
            return known if text.strip().casefold() == wanted.casefold() else None
        found = _expression(option, bound).fullmatch(text) if text or not defaults else None
        if found is None:
            return None
        captured = {name[1:]: each.strip() for name, each in found.groupdict().items() if each}
        return {**known, **captured}

    return match


@lru_cache(4096)
def _expression(option: str, bound: tuple[str | None, ...]) -> re.Pattern[str]:
    names = dict.fromkeys(found[1] for found in _CAPTURE.finditer(option))
    values, seen = dict(zip(names, bound, strict=True)), set()

    def translated(token: re.Match[str]) -> str:
        if (name := token[1]) is None:
            return ".*?" if token[0].startswith("*") else re.escape(token[0])
        if (value := values[name]) is not None:
            return re.escape(value)
        if name in seen:
            return f"(?P=_{name})"
        seen.add(name)
        return f"(?P<_{name}>{'.' if token[2] else '[^,#]'}*)"

    return re.compile(_TOKEN.sub(translated, option), re.IGNORECASE | re.DOTALL)


def filled(template: str, captures: Captures) -> str:
    """Put captures into a template.

    >>> filled("{m}:{e|start}", {"m": "cave"})
    'cave:start'
    """
    return _CAPTURE.sub(lambda found: captures.get(found[1], found[3] or ""), template)


def needed_by(templates: Iterable[str]) -> set[str]:
    """Return the captures that templates use and have no default for."""
    return {m[1] for each in templates for m in _CAPTURE.finditer(each) if m[3] is None}


def plain_name(written: str) -> str:
    """Drop a leading `./` and the extension from the name of a map."""
    return _EXTENSION.sub("", written.strip().replace("\\", "/").removeprefix("./"))


@dataclass(frozen=True)
class Selector:
    layer: Pattern | None = None
    type: Pattern | None = None
    name: Pattern | None = None
    has: PropertyPatterns = ()
    tile: PropertyPatterns = ()
    id: Pattern | None = None
    shapes: bool = False
    """Whether it asks for tiles that have a collision shape."""
    exceptions: tuple["Selector", ...] = ()
    object: Pattern | None = None
    """The pattern for the id that Tiled shows for an object."""

    @property
    def is_about_tiles(self) -> bool:
        return bool(self.tile or self.id or self.shapes)

    @property
    def patterns(self) -> list[Pattern]:
        pairs = (each for pair in (*self.has, *self.tile) for each in pair)
        return [
            each
            for each in (self.layer, self.type, self.name, self.id, self.object, *pairs)
            if each
        ]

    def fits(self, piece: MapPiece, known: Captures) -> list[Captures]:
        """Return the captures of each way in which a piece fits, apart from its single tiles."""
        found: Captures | None = known
        if self.type and (found := self.type.match(piece.type, known)) is None:
            return []
        if self.name and (found := self.name.match(piece.name, found or known)) is None:
            return []
        if self.object and (found := self.object.match(str(piece.id), found or known)) is None:
            return []
        if self.layer:
            tries = (self.layer.match(name, found or known) for name in piece.layers)
            if (found := next((each for each in tries if each is not None), None)) is None:
                return []
        if self.is_about_tiles and not isinstance(piece.source, TileLayer):
            return []
        whole = [each for each in self.exceptions if not each.looks_at_tiles]
        ways = _having(self.has, piece.texts, found or known)
        return [way for way in ways if not any(each.fits(piece, way) for each in whole)]

    @property
    def looks_at_tiles(self) -> bool:
        return self.is_about_tiles or any(each.looks_at_tiles for each in self.exceptions)

    def fits_tile(
        self, tiled: TiledMap, piece: MapPiece, gid: int, known: Captures
    ) -> list[Captures]:
        """Return the captures of each way in which one tile of a layer fits."""
        tile, found = tiled.tile_of(gid), tiled.tileset_of(gid)
        number = found[1] + (piece.type == INT_GRID) if found else -1
        texts = (*texts_of(tiled.properties_of(tile)), ("class", tile.type)) if self.tile else ()
        ways = self.fits(piece, known) if tile.collision or not self.shapes else []
        if self.id:
            tries = (self.id.match(str(number), way) for way in ways)
            ways = [way for way in tries if way is not None]
        return [
            way
            for before in ways
            for way in _having(self.tile, texts, before)
            if not any(each.fits_tile(tiled, piece, gid, way) for each in self.exceptions)
        ]


def _having(wanted: PropertyPatterns, texts: Texts, known: Captures) -> list[Captures]:
    ways = [known]
    for name, value in wanted:
        ways = [
            found
            for way in ways
            for key, text in texts
            if (named := name.match(key, way)) is not None
            and (found := value.match(text, named)) is not None
        ]
    return ways


@dataclass(frozen=True, eq=False, slots=True)
class Picked:
    piece: MapPiece
    captures: Captures
    tiles: Mask | None = None
    """The cells that are meant of a tile layer, as `gids_of` has them."""


def picks(
    selector: Selector, tiled: TiledMap, pieces: Iterable[MapPiece], known: Captures
) -> Iterator[Picked]:
    """Yield what a selector picks. A piece that fits in several ways comes once for each."""
    for piece in pieces:
        if not (ways := selector.fits(piece, known)):
            continue
        if not isinstance(piece.source, TileLayer):
            tiled_out = (each for each in selector.exceptions if not each.is_about_tiles)
            excepted = any(e.looks_at_tiles and e.fits(piece, known) for e in tiled_out)
            yield from () if excepted else (Picked(piece, way) for way in ways)
        elif not selector.looks_at_tiles:
            yield from (Picked(piece, way, gids_of(tiled, piece) != 0) for way in ways)
        else:
            gids, groups = gids_of(tiled, piece) & GID_BITS, dict[Texts, list[int]]()
            for gid in filter(None, np.unique(gids).tolist()):
                for way in selector.fits_tile(tiled, piece, gid, known):
                    groups.setdefault(tuple(way.items()), []).append(gid)
            yield from (Picked(piece, dict(k), np.isin(gids, own)) for k, own in groups.items())


def mask_of(tiled: TiledMap, picked: Iterable[Picked]) -> Mask:
    """Return the cells of the map's `bounds` that are covered. One in parts needs all of them."""
    covered, by_parts = np.zeros((tiled.bounds.h, tiled.bounds.w), bool), dict[int, Mask]()
    for each in picked:
        if each.tiles is not None:
            by_parts[len(each.tiles)] = each.tiles | by_parts.get(len(each.tiles), False)
        else:
            mark_shape(tiled, each.piece, covered)
    for parts in by_parts.values():
        covered |= parts.all(axis=0)
    return covered


def read_table(value: Any, at: KeyPath, keys: Sequence[str]) -> dict[str, Any]:
    """Require a table that has none but these keys."""
    if not isinstance(value, dict):
        raise RuleError(Text("a table in braces is expected here"), at)
    for key in value:
        if key not in keys:
            if like := get_close_matches(key.lower(), keys, 1):
                cause = Text("{key} is not known here; is {like} meant?", key=key, like=like[0])
            else:
                cause = Text("{key} is not known here; use {keys}", key=key, keys=", ".join(keys))
            raise RuleError(cause, (*at, key))
    return value


def read_pattern(value: Any, at: KeyPath) -> Pattern:
    options = value if isinstance(value, list) else [value]
    if not options or not all(isinstance(each, str | int | float) for each in options):
        raise RuleError(Text("a pattern in quotes, or a list of them, is expected here"), at)
    pattern = Pattern(tuple(map(spelling, options)))
    for option in pattern.options:
        stars = _CAPTURE.sub("*", re.sub(r"\*+", "*", option))
        if stars.count("*") > _MOST_STARS or "*" * (_MOST_IN_A_ROW + 1) in stars:
            cause = Text(
                "a pattern may have {most} stars and captures, and {row} of them in a row",
                most=_MOST_STARS,
                row=_MOST_IN_A_ROW,
            )
            raise RuleError(cause, at)
    return pattern


def read_selectors(value: Any, at: KeyPath) -> tuple[Selector, ...]:
    """Read one selector, or a list of them."""
    if not isinstance(value, list):
        return (read_selector(value, at),)
    return tuple(read_selector(each, (*at, index)) for index, each in enumerate(value))


def read_selector(value: Any, at: KeyPath) -> Selector:
    table = read_table(value, at, _SELECTOR_KEYS)
    if not table:
        raise RuleError(Text("this selector is empty; give it a layer, class, name or has"), at)
    layer, sort, name, number, own = (
        read_pattern(table[key], (*at, key)) if key in table else None
        for key in ("layer", "class", "name", "id", "object")
    )
    has, tile = (_read_properties(table.get(key, {}), (*at, key)) for key in ("has", "tile"))
    exceptions = read_selectors(table.get("not", []), (*at, "not"))
    shapes = read_switch(table, "shapes", at)
    return Selector(layer, sort, name, has, tile, number, shapes, exceptions, own)


def read_switch(table: Mapping[str, Any], key: str, at: KeyPath) -> bool:
    if not isinstance(value := table.get(key, False), bool):
        raise RuleError(Text("{key} must be true or false", key=key), (*at, key))
    return value


def _read_properties(value: Any, at: KeyPath) -> PropertyPatterns:
    if not isinstance(value, dict):
        raise RuleError(Text("a table in braces is expected here"), at)
    pairs: list[tuple[Pattern, Pattern]] = []
    for name, wanted in value.items():
        if isinstance(wanted, dict):  # TOML reads `door.map = "x"` as a table in a table.
            pairs += _read_properties({f"{name}.{key}": each for key, each in wanted.items()}, at)
        else:
            pairs.append((Pattern((name,)), read_pattern(wanted, (*at, name))))
    return tuple(pairs)
