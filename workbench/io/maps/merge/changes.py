"""Comparing three snapshots of a map: the base that was exported, ours and theirs."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text, counted, verbatim
from workbench.grid.cells import Cells, Mask, Rect, cells_of, cut_out
from workbench.grid.flood import regions
from workbench.io.maps.merge.snapshots import (
    ABSENT,
    DEFINITION,
    LAYERS,
    NAME,
    PLACE,
    PROPERTY,
    SIZE,
    TYPE,
    CellGrid,
    Fields,
    Snapshot,
)

MOST_PATCHES = 100
"""The most patches of changed cells that are listed for one grid. More are listed as one."""
_LONGEST_VALUE = 60
_NO_GRID = CellGrid(np.zeros((0, 0), np.uint8))
_ALTERED_BY_FILES = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffd-\uffff]")

Box = tuple[float, float, float, float]
"""The left, top, width and height, in cells."""


@dataclass(frozen=True, eq=False)
class Change:
    """Something that was changed in the export, and that the document does not have yet."""

    subject: Literal["cells", "entity", "field", "map"]
    text: Text
    is_conflict: bool
    """Whether it was changed here too."""
    theirs: Any = field(default=None, repr=False)
    """The cells' values, a field's value, an entity's fields or a snapshot. None for a removal."""
    name: str = ""
    """The name of the grid or the field."""
    entity: int = 0
    """The entity's id, or 0 for a field of the map."""
    cells: Cells | None = field(default=None, repr=False)
    boxes: tuple[Box, ...] = ()
    """Where the entity is, on either side."""

    def __str__(self) -> str:
        return str(self.text)


@dataclass(frozen=True)
class _Wording:
    """The titles and the words of both sides."""

    titles: Mapping[str, Text]
    words: Mapping[tuple[str, object], str]

    def word(self, name: str, value: object) -> object:
        """What people call a value of this grid or field, or else the value itself."""
        if isinstance(value, list):
            return [self.word(name, each) for each in value]
        return self.words.get((name, value), value) if isinstance(value, str | int) else value


def compare(base: Snapshot, ours: Snapshot, theirs: Snapshot) -> list[Change]:
    """List what theirs has changed. A cell that their grid does not reach counts as unchanged."""
    wording = _Wording({**theirs.titles, **ours.titles}, {**theirs.words, **ours.words})
    changes = list(_of_fields(wording, base.fields, ours.fields, theirs.fields))
    for name in theirs.grids:
        changes += _of_grid(wording, name, base, ours, theirs)
    return [*changes, *_of_entities(wording, base, ours, theirs)]


def differs(base: Snapshot, changed: Snapshot) -> bool:
    """Whether anything was changed since the base."""
    return bool(compare(base, base, changed))


def applied(ours: Snapshot, theirs: Snapshot, changes: Iterable[Change]) -> Snapshot:
    """Ours with these changes. Each grid and entity that stays as it was is the same object.

    A grid grows to hold the cells that come in, and has `ABSENT` where neither side gave a value.
    """
    entities, fields = dict(ours.entities), dict(ours.fields)
    by_grid: dict[str, list[Change]] = {}
    for each in changes:
        if each.subject == "cells":
            by_grid.setdefault(each.name, []).append(each)
        elif each.subject == "entity":
            entities = _with(entities, each.entity, each.theirs)
        elif each.entity:
            entities[each.entity] = _with(dict(entities[each.entity]), each.name, each.theirs)
        else:
            fields = _with(fields, each.name, each.theirs)
    grids = {
        name: _painted(ours.grids.get(name, _NO_GRID), theirs.grids[name], found)
        for name, found in by_grid.items()
    }
    return Snapshot({**ours.grids, **grids}, entities, fields)


def _with(values: dict[Any, Any], key: object, value: object) -> dict[Any, Any]:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value
    return values


def _painted(ours: CellGrid, theirs: CellGrid, changes: Sequence[Change]) -> CellGrid:
    x, y = np.concatenate([each.cells for each in changes if each.cells is not None]).T
    height, width = np.maximum(ours.cells.shape, (y.max() + 1, x.max() + 1)).tolist()
    names = _names_of(ours, theirs)
    cells = _recoded(ours, names, Rect(0, 0, width, height))
    cells[y, x] = np.concatenate([each.theirs for each in changes])
    return CellGrid(cells, names)


def _names_of(*grids: CellGrid) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for grid in grids for name in grid.names))


def _recoded(grid: CellGrid, names: Sequence[str], area: Rect) -> NDArray[np.int64]:
    """The cells of an area, as indices into `names` if the grid has any."""
    cells = cut_out(grid.cells.astype(np.int64), area, ABSENT)
    if not grid.names:
        return cells
    numbers = {name: number for number, name in enumerate(names)}
    table = np.array([numbers[name] for name in grid.names])
    return np.where(cells < 0, cells, table.take(cells, mode="clip"))


def _of_grid(wording: _Wording, name: str, *sides: Snapshot) -> Iterator[Change]:
    was, mine, other = (side.grids.get(name, _NO_GRID) for side in sides)
    names, area = _names_of(mine, other, was), Rect(0, 0, *other.cells.shape[::-1])
    base, ours, theirs = (_recoded(grid, names, area) for grid in (was, mine, other))

    def shown(values: NDArray[np.int64]) -> str:
        found = np.unique(values[values >= 0]).tolist()
        words = dict.fromkeys(wording.word(name, names[each] if names else each) for each in found)
        return _shortened(", ".join(str(each) or "-" for each in words)) or "-"

    incoming = (theirs != base) & (theirs != ours)
    for is_conflict in (False, True):
        for cells in _patches(incoming & ((ours != base) == is_conflict)):
            (x, y), at = cells[0].tolist(), (cells[:, 1], cells[:, 0])
            where = counted(
                len(cells), "{count} cell at {x}, {y}", "{count} cells from {x}, {y}", x=x, y=y
            )
            if name in wording.titles:
                where = Text("{title}, {field}", title=wording.titles[name], field=where)
            text = _told(where, shown(ours[at]), shown(theirs[at]), is_conflict)
            yield Change("cells", text, is_conflict, theirs[at], name, cells=cells)


def _patches(mask: Mask) -> list[Cells]:
    if not mask.any():
        return []
    (labels, count), cells = regions(mask, corners=True), cells_of(mask)
    if count > MOST_PATCHES:
        return [cells]
    return [cells[labels[mask] == label] for label in range(1, count + 1)]


def _of_entities(
    wording: _Wording, base: Snapshot, ours: Snapshot, theirs: Snapshot
) -> Iterator[Change]:
    added_here: dict[str, list[Fields]] = {}
    for key in ours.entities.keys() - base.entities.keys() - theirs.entities.keys():
        added_here.setdefault(str(ours.entities[key].get(PLACE)), []).append(ours.entities[key])
    for key in sorted({*base.entities, *theirs.entities}):
        was, mine, other = (side.entities.get(key) for side in (base, ours, theirs))
        if _same(other, was) or _same(other, mine):
            continue
        if mine is not None and other is not None:
            yield from _of_fields(wording, was or {}, mine, other, key)
            continue
        held = other or mine or {}
        title, is_conflict = _title(wording, key, held), not _same(mine, was)
        if was is None and held in added_here.get(str(held.get(PLACE)), ()):
            continue  # It came in before, from a copy of this file.
        text = _told_of_whole(title, is_there=other is not None, is_conflict=is_conflict)
        yield Change("entity", text, is_conflict, other, entity=key, boxes=_boxes(held))


def change_of_map(title: Text, theirs: Snapshot | None, *, is_conflict: bool) -> Change:
    """The change that adds, removes or brings back a whole map."""
    text = _told_of_whole(title, is_there=theirs is not None, is_conflict=is_conflict)
    return Change("map", text, is_conflict, theirs)


def _of_fields(
    wording: _Wording, base: Fields, ours: Fields, theirs: Fields, entity: int = 0
) -> Iterator[Change]:
    for name in {**base, **theirs}:
        was, mine, other = base.get(name), ours.get(name), theirs.get(name)
        if _same(other, was) or _same(other, mine):
            continue
        what = wording.titles.get(name, verbatim(name.removeprefix(PROPERTY)))
        if entity:
            what = Text("{title}, {field}", title=_title(wording, entity, ours), field=what)
        is_conflict, boxes = not _same(mine, was), _boxes(ours, theirs) if entity else ()
        here, there = (_shown(wording.word(name, each)) for each in (mine, other))
        text = _told(what, here, there, is_conflict)
        if name == LAYERS and not entity:
            text = Text("Art changed on both sides") if is_conflict else Text("Art changed")
        elif name.startswith(DEFINITION):
            title = verbatim(name.removeprefix(DEFINITION))
            text = Text("{title}: changed", title=title)
            if is_conflict:
                text = Text("{title}: changed on both sides", title=title)
        yield Change("field", text, is_conflict, other, name, entity, boxes=boxes)


def _same(one: Any, other: Any) -> bool:
    """Whether two values are equal, apart from what writing them to a map does to them."""
    if one == other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_same(one.get(name), other.get(name)) for name in {**one, **other})
    if isinstance(one, str) and isinstance(other, str):
        return _ALTERED_BY_FILES.sub("", one) == _ALTERED_BY_FILES.sub("", other)
    return all(isinstance(each, float) and math.isnan(each) for each in (one, other))


def _told(what: Text, ours: str, theirs: str, is_conflict: bool) -> Text:
    if is_conflict:
        return Text("{what}: {ours} here, {theirs} there", what=what, ours=ours, theirs=theirs)
    return Text("{what}: {ours} becomes {theirs}", what=what, ours=ours, theirs=theirs)


def _told_of_whole(title: Text, *, is_there: bool, is_conflict: bool) -> Text:
    if is_conflict and is_there:
        return Text("{title}: removed here, changed there", title=title)
    if is_conflict:
        return Text("{title}: changed here, removed there", title=title)
    if is_there:
        return Text("{title}: added", title=title)
    return Text("{title}: removed", title=title)


def _title(wording: _Wording, key: int, fields: Fields) -> Text:
    sort = fields.get(TYPE) or wording.words.get((TYPE, key), "")
    return verbatim(_shortened(str(fields.get(NAME) or f"{sort} {key}").strip()))


def _shown(value: object) -> str:
    if isinstance(value, list):
        return _shortened(f"({', '.join(map(str, value))})")
    return "-" if value is None else _shortened(f"“{value}”" if type(value) is str else str(value))


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_VALUE else f"{line[: _LONGEST_VALUE - 1]}…"


def _boxes(*sides: Fields) -> tuple[Box, ...]:
    boxes = []
    for each in sides:
        match each.get(PLACE), each.get(SIZE, [1, 1]):
            case [x, y, *_], [width, height, *_]:
                boxes.append((x, y, width, height))
    return tuple(boxes)
