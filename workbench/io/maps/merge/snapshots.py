"""A map as the merge sees it, whatever its kind: grids of cells, and entities with fields."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.core import DocumentError, Text, limits
from workbench.core.derived import derived
from workbench.io.jsontext import parse_json
from workbench.io.packing import pack, unpack

Fields = Mapping[str, Any]
"""Values as JSON has them, so lists and not tuples. Each is merged whole, and None is no value."""
PLACE, SIZE, NAME, TYPE = "place", "size", "name", "type"
"""The fields by which an entity is shown. The first two are in cells, and start with x and y."""
LAYERS = "layers"
"""The field of a map that holds a digest of its art."""
PROPERTY = "property:"
"""Goes before the name of a user's property, to make that of a field."""
DEFINITION = "definition:"
"""Goes before the name of a definition, to make that of the field that holds its checksum."""
ABSENT = -1
"""The value of a cell that a grid does not reach."""
UNKNOWN = -2
"""The value of a cell of a base that nobody recorded. It differs from every other."""
UNKNOWN_VALUE = object()
"""Likewise, in place of the value of a field."""

_Side = Annotated[int, Meta(ge=0, le=2**16)]


@dataclass(frozen=True, eq=False)
class CellGrid:
    cells: NDArray[Any]
    """`[y, x]`, of whole numbers from 0 to 2³² - 1."""
    names: tuple[str, ...] = ()
    """What each number stands for, if they index a table. Cells are then compared by name."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    grids: Mapping[str, CellGrid] = field(default_factory=dict)
    entities: Mapping[int, Fields] = field(default_factory=dict)
    fields: Fields = field(default_factory=dict)
    """The map's own, such as its name and size."""
    titles: Mapping[str, Text] = field(default_factory=dict)
    """What people call a grid or a field, by its name. It is not stored."""
    words: Mapping[tuple[str, object], str] = field(default_factory=dict)
    """What people call a value, by the name of its grid or field and that value.

    `TYPE` and an id give the word for an entity that has no type. None of it is stored.
    """

    @property
    @derived
    def packed(self) -> str:
        """The snapshot as text that a map's property or a document can hold."""
        grids = {name: _packed_grid(grid) for name, grid in self.grids.items()}
        text = json.dumps([grids, self.entities, self.fields], separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode())).decode()

    @classmethod
    def unpacked(cls, packed: str) -> "Snapshot":
        place = Text("the record of what was exported")
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), limits.FILE_BYTES)
            grids, entities, fields = msgspec.convert(parse_json(text), _Stored, str_keys=True)
        except (ValueError, zlib.error) as error:
            raise DocumentError(Text("the packed data is damaged"), place) from error
        cells = sum(width * height for _, width, height, _, _ in grids.values())
        limits.require_within(cells, limits.EXPANDED_BYTES, Text("the number of cells"), place)
        read = {
            name: CellGrid(unpack(data, sort, (height, width), place), names)
            for name, (sort, width, height, data, names) in grids.items()
        }
        return cls(read, entities, fields)


_StoredGrid = tuple[Literal["uint8", "uint16", "uint32"], _Side, _Side, str, tuple[str, ...]]
_Stored = tuple[dict[str, _StoredGrid], dict[int, dict[str, Any]], dict[str, Any]]


def _packed_grid(grid: CellGrid) -> tuple[object, ...]:
    sort = np.min_scalar_type(int(grid.cells.max(initial=0)))
    return sort.name, *grid.cells.shape[::-1], pack(grid.cells.astype(sort)), grid.names


def property_fields(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Make fields of the user's properties, so that each is merged on its own."""
    return {PROPERTY + name: value for name, value in properties.items()}


def properties_in(fields: Fields) -> dict[str, Any]:
    """The user's properties, from fields that `property_fields` made."""
    return {name[len(PROPERTY) :]: v for name, v in fields.items() if name.startswith(PROPERTY)}


def in_doubt(ours: Snapshot, theirs: Snapshot) -> Snapshot:
    """Make the base for an export that recorded none. Whatever differs is then a conflict."""

    def unknown(*holders: Fields) -> Fields:
        return dict.fromkeys((name for each in holders for name in each), UNKNOWN_VALUE)

    grids = {
        name: CellGrid(np.full(grid.cells.shape, UNKNOWN), grid.names)
        for name, grid in {**ours.grids, **theirs.grids}.items()
    }
    entities = {
        key: unknown(ours.entities.get(key, {}), theirs.entities.get(key, {}))
        for key in {**ours.entities, **theirs.entities}
    }
    return Snapshot(grids, entities, unknown(ours.fields, theirs.fields))
