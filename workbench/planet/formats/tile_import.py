"""Tile data from our own CSV, laid over a planet. Only cells that differ from it become edits."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count, groupby
from operator import methodcaller
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.core.model.entities import with_properties
from workbench.core.model.tables import row_named
from workbench.core.model.types import TypedField, Value, type_named
from workbench.core.progress import part
from workbench.planet.edits import brushes, places, players
from workbench.planet.edits.rows import with_region
from workbench.planet.entities import NamedPlace, point_of
from workbench.planet.formats import spreadsheet
from workbench.planet.formats.records import FIELD_PREFIX, tile_fields
from workbench.planet.geometry.icosahedron import Floats, direction
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.model import Planet
from workbench.planet.parameters import PLAYERS
from workbench.planet.surface import Surface, surface_of
from workbench.planet.tables import YIELDS
from workbench.planet.world.climate import CLASSES
from workbench.planet.world.terrain import PEAK

Column = dict[int, Any]
"""A column's values, by tile."""

_GEOMETRY = ("shape", "area", "x", "y", "z", "neighbors")
_WORKED_OUT: dict[str, Callable[[Surface], NDArray[Any]]] = {
    "terrace": lambda surface: surface.terraces,
    "value": lambda surface: surface.values,
    "river": lambda surface: surface.rivers,
    "cost": lambda surface: surface.costs,
    "ice": lambda surface: surface.ice,
    "plate": lambda surface: surface.relief.plates,
    "climate": lambda surface: surface.relief.climate.classes,
    "temperature": lambda surface: surface.relief.climate.temperature,
    "rainfall": lambda surface: surface.relief.climate.rainfall,
    "flows_to": lambda surface: surface.relief.drainage.flows_to,
    "flow": lambda surface: surface.relief.drainage.flow / 1000,
    **{name: methodcaller("yields", name) for name in YIELDS},
}
"""Columns that we write, and that follow from the others."""
_ROUNDED = ("temperature", "rainfall", "flow")
_CLASS_NUMBERS = {name: float(number) for number, name in enumerate(CLASSES)}
_SWITCH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def read_tiles(planet: Planet, data: bytes, warnings: list[Text]) -> Planet:
    with part(0, 0.7):
        columns, figures = _columns(planet, data, warnings)
    with part(0.7, 1):
        edited = _with_ground(planet, columns)
    edited = _with_paint(edited, planet, columns)
    edited = _with_places(_with_starts(edited, columns.get("start", {})), columns)
    warnings += _doubts(surface_of(planet), edited, columns.get("height", {}), figures)
    return edited


@dataclass(frozen=True)
class _WorkedOutCells:
    """The worked-out columns of a sheet, with an entry for each row. NaN is an empty cell."""

    tiles: Ints
    columns: dict[str, Floats]


def _doubts(
    before: Surface, edited: Planet, heights: Column, figures: _WorkedOutCells
) -> Iterator[Text]:
    """Warn of a sheet that seems to be another planet's, and of edits that cannot count."""
    moved = sum(len(tiles) for _, tiles in _changes(heights, before.heights))
    if 2 * moved > (max(len(heights), PENTAGONS) if figures.columns else len(before.heights)):
        yield Text(
            "The heights of {count:,} tiles have changed, so the sheet may be another planet's.",
            count=moved,
        )
    for name, cells in figures.columns.items():
        differs, rounding = ~np.isnan(cells), 0.51 if name in _ROUNDED else 0.001
        for surface in (before, surface_of(edited)):
            differs &= np.abs(cells - _WORKED_OUT[name](surface)[figures.tiles]) > rounding
        if differs.any():
            yield Text(
                "The column {name} was left out, though it differs on {count:,} of the tiles, such"
                " as {tile}. It follows from the heights, the biomes and the tables.",
                name=name,
                count=int(differs.sum()),
                tile=int(figures.tiles[differs.argmax()]),
            )


def _figure(cell: str) -> float:
    """Read a worked-out cell. Text that is no number differs from every value."""
    try:
        return float(cell or "nan")
    except ValueError:
        if cell in _CLASS_NUMBERS:
            return _CLASS_NUMBERS[cell]
    try:
        return spreadsheet.number_of(cell)
    except DocumentError:
        return np.inf


def _columns(
    planet: Planet, data: bytes, warnings: list[Text]
) -> tuple[dict[str, Column], _WorkedOutCells]:
    sheet = spreadsheet.read_spreadsheet(data, ("id", "latitude"), warnings)
    names, readers = list(map(_column_name, sheet.columns)), _readers(planet)
    readers |= {name: spreadsheet.text_of for name in names if name.startswith(FIELD_PREFIX)}
    readers |= dict.fromkeys(_WORKED_OUT, _figure)
    if twice := [name for name, times in Counter(names).items() if times > 1 and name in readers]:
        raise DocumentError(Text("the column {name} is there twice", name=twice[0]))
    if strange := [n for n in names if n and n not in readers and n not in _GEOMETRY]:
        text = Text(
            "These columns were left out: {names}. Put field: before the name of a field.",
            names=", ".join(strange),
        )
        warnings.append(text)
    wanted = [(index, name, readers[name]) for index, name in enumerate(names) if name in readers]
    read: dict[str, list[Any]] = {name: [] for _, name, _ in wanted}
    lines = []
    for line, cells in sheet.rows():
        lines.append(line)
        for index, name, reader in wanted:
            try:
                read[name].append(reader(cells[index]))
            except DocumentError as error:
                raise DocumentError(error.cause, _cell(line, name)) from error
    figures = {name: np.array(read.pop(name)) for name in _WORKED_OUT if name in read}
    tiles = _tiles(planet, read, lines)
    if "id" in names:
        _refuse_repeats(tiles, lines, list(zip(*read.values(), strict=True)))
    columns = {name: dict(zip(tiles, values, strict=True)) for name, values in read.items()}
    return columns, _WorkedOutCells(np.array(tiles), figures)


def _column_name(heading: str) -> str:
    is_field = heading.casefold().startswith(FIELD_PREFIX)
    return FIELD_PREFIX + heading[len(FIELD_PREFIX) :].strip() if is_field else heading.casefold()


def _readers(planet: Planet) -> dict[str, Callable[[str], Any]]:
    """The reader of each column's cells. An empty height or biome is None, for no change."""
    tables, text = planet.tables, spreadsheet.text_of
    real, whole = spreadsheet.number_of, spreadsheet.whole_number_of

    def number(cell: str, low: float, high: float, read: Callable[[str], float]) -> Any:
        if not low <= (value := read(cell)) <= high:
            cause = Text("{cell} is not from {low} to {high}", cell=cell, low=low, high=high)
            raise DocumentError(cause)
        return value

    def player(cell: str) -> int:
        if cell[:1].isalpha():
            return row_named(tables.players, cell).id
        return int(number(cell or "0", 0, PLAYERS, whole))

    def type_name(cell: str) -> str:
        if cell and not type_named(planet.types, text(cell)):
            raise DocumentError(Text("the planet has no type {name}", name=cell))
        return text(cell)

    return {
        "id": lambda cell: number(cell, 0, planet.grid.tiles - 1, whole),
        "latitude": lambda cell: number(cell, -90, 90, real) if cell else np.nan,
        "longitude": lambda cell: number(cell, -360, 360, real) if cell else np.nan,
        "height": lambda cell: round(number(cell, 0, 1, real) * PEAK) if cell else None,
        "biome": lambda cell: row_named(tables.biomes, text(cell)).id if cell else None,
        "resource": lambda cell: row_named(tables.resources, text(cell)).id if cell else 0,
        "owner": player,
        "start": player,
        "type": type_name,
        "region": text,
        "name": lambda cell: " ".join(text(cell).split()),
    }


def _tiles(planet: Planet, read: dict[str, list[Any]], lines: list[int]) -> list[int]:
    """The tile of each row: by its id, or else by where it lies."""
    sphere, blank = planet.sphere, [np.nan] * len(lines)
    points = direction(read.pop("latitude", blank), read.pop("longitude", blank))
    if "id" in read:
        tiles = read.pop("id")
        # A spreadsheet may have rounded the degrees.
        slack = max(sphere.spacing / 2, 0.02)
        wrong = np.linalg.norm(points - sphere.centers[tiles], axis=1) > slack
        cause = Text(
            "this tile lies elsewhere on the planet, which has another subdivision or twist."
            " Remove the column id to place the rows by latitude and longitude"
        )
    else:
        wrong, cause = np.isnan(points).any(axis=1), Text("a row needs an id, or both its degrees")
        tiles = [] if wrong.any() else sphere.tiles_at(points).tolist()
    if wrong.any():
        raise DocumentError(cause, _cell(lines[wrong.argmax()], "latitude"))
    if not (tiles and read):
        raise DocumentError(Text("it has no rows, or no column that can be imported"))
    return tiles


def _refuse_repeats(tiles: list[int], lines: list[int], rows: list[tuple[Any, ...]]) -> None:
    firsts: dict[int, int] = {}
    for index, tile in enumerate(tiles):
        if rows[first := firsts.setdefault(tile, index)] != rows[index]:
            cause = Text(
                "tile {tile} has a different row on line {line}", tile=tile, line=lines[first]
            )
            raise DocumentError(cause, _cell(lines[index], "id"))


def _cell(line: int, column: str) -> Text:
    return Text("line {line}, column {column}", line=line, column=column)


def _changes(column: Column, shown: np.ndarray) -> Iterator[tuple[Any, np.ndarray]]:
    """Each value that some tiles do not have yet, with those tiles."""
    now = shown.tolist()
    changed = sorted((new, tile) for tile, new in column.items() if new not in (None, now[tile]))
    for value, pairs in groupby(changed, key=lambda pair: pair[0]):
        yield value, np.array([tile for _, tile in pairs])


def _with_ground(planet: Planet, columns: Mapping[str, Column]) -> Planet:
    """Take the heights and the biomes. A biome that was not changed follows the new heights."""
    before, heights = surface_of(planet), planet.relief.heights.copy()
    for height, tiles in _changes(columns.get("height", {}), before.heights):
        heights[tiles] = height
    planet = brushes.set_heights(planet, np.arange(len(heights)), heights)
    after = surface_of(planet).biomes
    for biome, tiles in _changes(columns.get("biome", {}), before.biomes):
        planet = brushes.paint_biome(planet, tiles[after[tiles] != biome], biome)
    return planet


def _with_paint(planet: Planet, original: Planet, columns: Mapping[str, Column]) -> Planet:
    before = surface_of(original)
    for owner, tiles in _changes(columns.get("owner", {}), before.owners):
        planet = brushes.paint_owner(planet, tiles, owner)
    for resource, tiles in _changes(columns.get("resource", {}), before.resources):
        planet = brushes.paint_resource(planet, tiles, resource)
    regions = original.tables.column("regions", "name")[before.regions]
    for name, tiles in _changes(columns.get("region", {}), regions):
        planet, region = with_region(planet, name) if name else (planet, 0)
        planet = brushes.paint_region(planet, tiles, region)
    return planet


def _with_starts(planet: Planet, column: Column) -> Planet:
    shown, wanted = planet.start_at, list(column.values())
    gone = {
        start.id for tile, start in shown.items() if tile in column and start.player not in wanted
    }
    for tile, player in column.items():
        if player and wanted.count(player) > 1:
            raise DocumentError(Text("player {number} has several starts", number=player))
        if player and (tile not in shown or shown[tile].player != player):
            planet = players.move_start(planet, player, tile)
    return places.remove(planet, gone)


def _with_places(planet: Planet, columns: Mapping[str, Column]) -> Planet:
    own = {name: columns[name] for name in ("name", "type") if name in columns}
    fields = {n[len(FIELD_PREFIX) :]: c for n, c in columns.items() if n.startswith(FIELD_PREFIX)}
    ids, found = count(planet.fresh_id), dict[int, NamedPlace]()
    for column in (*own.values(), *fields.values()):
        for tile, cell in column.items():
            if tile not in found and (cell or tile in planet.place_at):
                old = planet.place_at.get(tile) or NamedPlace(
                    next(ids), point_of(planet.sphere, tile)
                )
                with naming(place=Text("Tile {tile}", tile=tile)):
                    found[tile] = replace(old, **{name: each[tile] for name, each in own.items()})
    targets = {
        tile: place.id for tile, place in {**planet.start_at, **planet.place_at, **found}.items()
    }
    for tile, place in found.items():
        with naming(place=Text("Tile {tile}", tile=tile)):
            cells = {name: column[tile] for name, column in fields.items()}
            found[tile] = _with_fields(planet, place, cells, targets)
    changed = [place for tile, place in found.items() if place != planet.place_at.get(tile)]
    return places.put_places(planet, changed)


def _with_fields(
    planet: Planet, place: NamedPlace, cells: Mapping[str, str], targets: Mapping[int, int]
) -> NamedPlace:
    defined = type_named(planet.types, place.type)
    typed = {each.name: each for each in defined.fields} if defined else {}
    shown, properties = tile_fields(planet, place), dict(place.properties)
    for name, cell in cells.items():
        if cell == str(shown.get(name, "")).strip():
            continue
        if name in typed and (cell or typed[name].type == "text"):
            properties[name] = _value(typed[name], cell, targets)
        elif cell:
            properties[name] = cell
        else:
            properties.pop(name, None)
    is_same = properties == place.properties
    return place if is_same else with_properties(place, properties, planet.types)


def _value(field: TypedField, cell: str, targets: Mapping[int, int]) -> Value:
    value: Value = cell
    if field.type == "switch":
        value = _SWITCH.get(cell.casefold(), cell)
    elif field.type == "real":
        value = spreadsheet.number_of(cell)
    elif field.type == "integer":
        value = spreadsheet.whole_number_of(cell)
    elif field.type == "reference":
        if (tile := spreadsheet.whole_number_of(cell)) != -1 and tile not in targets:
            raise DocumentError(
                Text("{name} leads to tile {tile}, which has no place", name=field.name, tile=tile)
            )
        value = targets.get(tile, 0)
    checked: Value = field.declaration.checked(field.name, value)
    return checked
