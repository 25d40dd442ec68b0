"""What people define in an export, such as a property of a tile or a field of an LDtk entity.

The document only keeps these for its next export, in its lineage. Each is merged whole.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from workbench.core import DocumentError, Text
from workbench.core.model.lineage import Definitions, Lineage
from workbench.core.records import LAST_ID
from workbench.io import links
from workbench.io.codec import Json
from workbench.io.definition_paths import relinked_definitions
from workbench.io.jsontext import parse_json
from workbench.io.maps.merge.round_trip import MapFile, ReturnedMap
from workbench.io.maps.merge.snapshots import DEFINITION, Snapshot
from workbench.io.maps.tiled.as_json import untyped
from workbench.io.maps.tiled.records import MADE_UP_IDS


class DefinedIn(NamedTuple):
    file: MapFile
    written: Mapping[str, int]
    """The checksum of each definition that the export was given."""
    found: Mapping[str, Json]
    """The definitions that the file has now."""


def checksum(value: object) -> int:
    """A checksum of JSON that outlasts a save in Tiled, which rounds numbers and drops types."""
    rounded = json.loads(
        json.dumps(value), object_hook=untyped, parse_float=_rounded, parse_int=float
    )
    return zlib.crc32(json.dumps(rounded, sort_keys=True).encode())


def _rounded(number: str) -> float:
    return float(f"{float(number):.5g}")


def checksums(definitions: Mapping[str, Json]) -> dict[str, int]:
    return {name: checksum(each) for name, each in definitions.items()}


def definitions_of(lineage: Lineage) -> dict[str, Json]:
    """The definitions that a document keeps. A damaged one is left out."""
    found = {}
    for name, text in lineage.definitions.items():
        with suppress(DocumentError):
            if isinstance(each := parse_json(text.encode(errors="replace")), dict):
                found[name] = each
    return found


def as_kept(definitions: Mapping[str, Json], file: Path) -> Definitions:
    """Give the definitions of this file as a state holds them, with absolute paths."""
    texts = {name: json.dumps(each, separators=(",", ":")) for name, each in definitions.items()}
    return relinked_definitions(texts, partial(links.from_folder, folder=file.absolute().parent))


def returned_definitions(
    lineage: Lineage, files: Iterable[DefinedIn], export: Path
) -> Iterator[ReturnedMap]:
    """Give each file's definitions as a map to merge. Files that disagree are in conflict.

    The paths in `lineage` are as `export` holds them.
    """
    ours = checksums(definitions_of(lineage))
    for file, written, found in files:
        theirs = checksums(found)
        base = replace(file.base, snapshot=_snapshot(written).packed, maps={})
        key = zlib.crc32(file.path.name.encode(errors="replace")) & LAST_ID | MADE_UP_IDS
        yield ReturnedMap(
            key,
            Text("Definitions"),
            replace(file, base=base, level=DEFINITION),
            _snapshot(ours),
            _snapshot(theirs),
            definitions=as_kept(found, export),
        )
        ours = ours | {name: it for name, it in theirs.items() if it != written.get(name)}


def _snapshot(sums: Mapping[str, int]) -> Snapshot:
    return Snapshot(fields={DEFINITION + name: each for name, each in sums.items()})
