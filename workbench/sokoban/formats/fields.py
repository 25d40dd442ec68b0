"""Users' types and the levels' typed fields, each kept in one hidden line of a text file."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

from msgspec import Meta

from workbench.core import DocumentError
from workbench.core.model.entities import Properties
from workbench.core.model.ids import next_id_after
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityTypes, check_types, type_named
from workbench.core.records import LAST_ID, SourceLink
from workbench.io.codec import Record, decode, encode
from workbench.io.jsontext import parse_json
from workbench.sokoban.formats import grammar
from workbench.sokoban.model import Collection, Level

_LAST_STORED_ID = LAST_ID // 2
"""The highest id in a file. It leaves ids for the levels that are numbered as the file is read."""
_KEY = "fields"
_MARK = grammar.escape(_KEY, "").removesuffix('""')


@dataclass(frozen=True)
class _OfCollection:
    types: EntityTypes = ()
    art: Art = ()
    imported_from: SourceLink = ""


@dataclass(frozen=True)
class _OfLevel:
    id: Annotated[int, Meta(ge=0, le=_LAST_STORED_ID)] = 0
    """Stored only if a field refers to the level."""
    type: str = ""
    properties: Properties = field(default_factory=dict)


def with_stored_fields(collection: Collection, text: str) -> Collection:
    """Add the types and fields that `text` stores to the collection that was read from it."""
    if _MARK not in text:
        return collection
    own = _stored_in(collection.provenance.header, _OfCollection)
    check_types(own.types)
    levels = []
    for level in collection.levels:
        stored = _stored_in(level.passage.text if level.passage else "", _OfLevel)
        levels.append(replace(level, **vars(stored)))
    # A reference to a deleted level must not lead to one that is numbered now.
    next_id = next_id_after(each for each in _targets(levels, own.types) if each <= _LAST_STORED_ID)
    return replace(collection, levels=tuple(levels), **vars(own), next_id=next_id)


def without_fields(level: Level) -> Level:
    return replace(level, type="", properties={}) if level.type or level.properties else level


def header_with_fields(header: str, collection: Collection) -> str:
    # Nothing is ever written under an archive's name, so its packs stay byte for byte.
    is_archive = collection.imported_from.lower().endswith((".zip", ".gz"))
    source = "" if is_archive else collection.imported_from
    wanted = _OfCollection(collection.types, collection.art, source)
    return _storing(header, wanted, collection.provenance.newline)


def passages_with_fields(texts: Iterator[str], collection: Collection) -> Iterator[str]:
    """Yield each level's text with the hidden line that stores its fields."""
    targets = set(_targets(collection.levels, collection.types))
    for level, text in zip(collection.levels, texts, strict=True):
        wanted = _OfLevel(level.id if level.id in targets else 0, level.type, level.properties)
        yield _storing(text, wanted, collection.provenance.newline)


def _targets(levels: Iterable[Level], types: EntityTypes) -> Iterator[int]:
    for level in levels if types else ():
        defined = type_named(types, level.type)
        for each in defined.fields if defined else ():
            if each.type == "reference":
                yield int(each.fitted(level.properties.get(each.name)))


def _stored_in(text: str, record_type: type[Record]) -> Record:
    for line in grammar.split_lines(text) if _MARK in text else ():
        key, value = grammar.unescape(grammar.content(line))
        if key == _KEY:
            with suppress(DocumentError):  # One that was damaged by hand stays as a comment.
                return decode(parse_json(value.encode()), record_type)
    return record_type()


def _storing(text: str, wanted: _OfCollection | _OfLevel, newline: str) -> str:
    if _stored_in(text, type(wanted)) == wanted:
        return text
    lines = [line for line in grammar.split_lines(text) if not line.startswith(_MARK)]
    if content := encode(wanted):
        end = max((at + 1 for at, line in enumerate(lines) if line.strip()), default=0)
        opening = newline if end and not lines[end - 1].endswith(("\n", "\r")) else ""
        value = json.dumps(content, ensure_ascii=False)
        lines.insert(end, opening + grammar.escape(_KEY, value) + newline)
    return "".join(lines)
