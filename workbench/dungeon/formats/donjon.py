"""The JSON of donjon's random dungeon generator."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from workbench.core import DocumentError, Import, ImportRequest, Text, limits
from workbench.dungeon.formats.generated import (
    DRAWN_LIKE,
    GOING_DOWN,
    MOST_PARTS,
    Sketch,
    has_fields,
    name_other_fields,
)
from workbench.dungeon.formats.maps.ends import EndOptions
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.furnishings import TRAP
from workbench.dungeon.model.terrain import CORRIDOR, ROOM
from workbench.grid.cells import Cell, Mask, cells_of
from workbench.io.codec import at, decode
from workbench.io.jsontext import parse_json

_THINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "stair_up": ("stairs", {}),
    "stair_down": ("stairs", {"name": "Stairs down", "properties": GOING_DOWN}),
    "secret": ("secret_door", {}),
    "locked": ("locked_door", {}),
    "portcullis": ("gate", {"name": "Portcullis"}),
    "trapped": ("door", {"name": "Trapped door"}),
    "door": ("door", {}),
}
"""The look and the fields for each of a cell's bits; the first counts. An arch is an open way."""

_Bits = Annotated[int, Meta(ge=-(2**31), lt=2**32)]
_Index = Annotated[int, Meta(ge=-limits.BOARD_SIDE, le=limits.BOARD_SIDE)]
_Side = Meta(min_length=1, max_length=limits.BOARD_SIDE)
_Few = Meta(max_length=MOST_PARTS)


@dataclass(frozen=True)
class _Spot:
    row: _Index
    col: _Index
    desc: str = ""
    trap: str = ""
    secret: str = ""


@dataclass(frozen=True)
class _Contents:
    detail: Mapping[str, Any] | None = None
    inhabited: str = ""


@dataclass(frozen=True)
class _Chamber:
    id: int
    contents: _Contents | None = None
    doors: Mapping[str, Annotated[tuple[_Spot, ...], _Few]] | None = None
    shape: str | None = None
    """What donjon draws for the room, whose cells may still fill a square."""
    polygon: int | str | None = None
    """The number of sides, if the shape is a polygon."""


@dataclass(frozen=True)
class _Feature:
    detail: str = ""
    marks: Annotated[tuple[_Spot, ...], _Few] = ()


@dataclass(frozen=True)
class _Settings:
    name: str = ""
    bleed: _Index = 0
    """Cells of margin round the map. Only `cells` counts them."""


@dataclass(frozen=True)
class _Donjon:
    cell_bit: Mapping[str, _Bits]
    cells: Annotated[list[Annotated[list[_Bits], _Side]], _Side]
    rooms: Annotated[list[_Chamber | None], _Few] = field(default_factory=list)
    settings: _Settings = _Settings()
    egress: Annotated[tuple[_Spot, ...], _Few] = ()
    corridor_features: Annotated[Mapping[str, _Feature], _Few] = field(default_factory=dict)
    details: Mapping[str, Any] | None = None
    wandering_monsters: Mapping[str, Any] | None = None


def _read(request: ImportRequest) -> Dungeon:
    content = parse_json(request.data)
    # The list of stairs repeats what the cells say.
    name_other_fields(content, ["stairs", *(each.name for each in fields(_Donjon))], request)
    file = decode(content, _Donjon)
    if len(set(map(len, file.cells))) > 1:
        raise DocumentError(Text("the rows are not all as long as the first"), at("cells"))
    cells = np.array(file.cells, np.int64)

    def having(*names: str) -> Mask:
        found: Mask = cells & sum(file.cell_bit.get(name, 0) for name in names) != 0
        return found

    def cell(spot: _Spot) -> Cell:
        return spot.col + file.settings.bleed, spot.row + file.settings.bleed

    sketch = Sketch.of_size(*cells.shape[::-1])
    sketch.tiles[having("corridor", "arch", *_THINGS)] = CORRIDOR
    sketch.tiles[having("room")] = ROOM
    chambers = [each for each in file.rooms if each]
    spots = (spot for each in chambers for side in (each.doors or {}).values() for spot in side)
    texts = {cell(spot): "; ".join(_lines([spot.desc, spot.trap, spot.secret])) for spot in spots}
    marked: dict[Cell, tuple[str, dict[str, Any]]] = {
        cell(spot): ("stairs", {"name": "Entrance"}) for spot in file.egress
    }
    for name, thing in _THINGS.items():
        limits.require_within(int(having(name).sum()), MOST_PARTS, Text("the number of doors"))
        for x, y in cells_of(having(name)).tolist():
            marked.setdefault((x, y), thing)
    start = next((place for place, (look, _) in marked.items() if look == "stairs"), None)
    for place, (look, own) in marked.items():
        text = texts.get(place, "")
        sketch.add_thing(DRAWN_LIKE[look], place, text=text, start=place == start, **own)
    id_bits = file.cell_bit.get("room_id", 0)
    ids = np.where(having("room"), (cells & id_bits) // max(id_bits & -id_bits, 1), -1)
    for chamber in chambers:
        request.progress.report()
        if (mask := ids == chamber.id).any():
            _add_chamber(sketch, chamber, mask)
    for feature in file.corridor_features.values():
        row = TRAP if "to disable" in feature.detail else DRAWN_LIKE["note"]
        for mark in feature.marks:
            request.progress.report()
            sketch.add_thing(row, cell(mark), text=" ".join(feature.detail.split()))
    passage = tuple((cells_of(sketch.tiles == CORRIDOR).tolist() or [[0, 0]])[0])
    if wandering := "\n".join(_lines(file.wandering_monsters)):
        sketch.add_thing(DRAWN_LIKE["note"], passage, name="Wandering monsters", text=wandering)
    story = "\n".join(_lines(file.details))
    return sketch.finished(file.settings.name, story, request.options)


def _add_chamber(sketch: Sketch, chamber: _Chamber, mask: Mask) -> None:
    contents = chamber.contents or _Contents()
    detail = dict(contents.detail or {})
    things = (
        (DRAWN_LIKE["monster"], contents.inhabited, detail.pop("monster", "")),
        (TRAP, "", detail.pop("trap", "")),
        (DRAWN_LIKE["chest"], "Hidden treasure", detail.pop("hidden_treasure", "")),
    )
    if chamber.shape not in (None, "square"):
        detail["shape"] = f"{chamber.polygon} sides" if chamber.polygon else chamber.shape
    text = "\n".join([*_lines(detail.pop("room_features", "")), *_lines(detail)])
    sketch.add_room(mask, (0, 0), text=text, number=chamber.id)
    for row, name, said in things:
        if words := "; ".join(_lines(said)):
            sketch.add_thing(row, sketch.rooms[-1].middle, name=name, text=words)


def _lines(value: Any, depth: int = 2) -> Iterator[str]:
    """The words in a text, a list of them or a table of either, without donjon's dividers."""
    if isinstance(value, str) and value.strip("- "):
        yield " ".join(value.split())
    elif isinstance(value, list) and depth:
        yield from (line for each in value for line in _lines(each, depth - 1))
    elif isinstance(value, Mapping) and depth:
        for name, each in value.items():
            if words := " ".join(_lines(each, depth - 1)):
                yield f"{name.replace('_', ' ').capitalize()}: {words}"


DONJON = Import(
    (".json",),
    _read,
    EndOptions,
    recognises=lambda request: has_fields(request, "cell_bit", "cells"),
)
