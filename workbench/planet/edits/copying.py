"""Copying, pasting and moving what stands on a planet, and what was painted on it.

All of it is carried by one turn of the sphere, which keeps north up where it is held. So it
keeps its shape and size anywhere, and at any subdivision.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike

from workbench.core import DocumentError, Text
from workbench.core.model.entities import renumbered
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityTypes, check_types, with_types
from workbench.io.file_format import FileFormat
from workbench.planet.edits import brushes
from workbench.planet.edits.places import revise
from workbench.planet.entities import (
    BUILT_IN_TYPES,
    NamedPlace,
    Point,
    River,
    Start,
    point_of,
    require_on_sphere,
)
from workbench.planet.geometry.icosahedron import Floats, coordinates, direction, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import TABLE_OF, Planet
from workbench.planet.paint import CHANNELS, GENERATED, Channel
from workbench.planet.parameters import PLAYERS, PlanetParameters
from workbench.planet.tables import Natural, Tables
from workbench.planet.world.terrain import PEAK

_Values = tuple[Annotated[int, Meta(ge=GENERATED, le=PEAK)], ...]
_PAINTERS: dict[Channel, Callable[[Planet, Ints, int], Planet]] = {
    "biome": brushes.paint_biome,
    "owner": brushes.paint_owner,
    "region": brushes.paint_region,
    "resource": brushes.paint_resource,
}


@dataclass(frozen=True)
class PaintedTiles:
    """The paint on some tiles of one grid, with the tables that its values belong to."""

    subdivision: int
    twist: int
    tiles: Annotated[tuple[int, ...], Meta(min_length=1)]
    values: Mapping[Channel, _Values]
    tables: Tables = field(default_factory=Tables)


@dataclass(frozen=True)
class PlanetClip:
    anchor: Point
    """The point by which it is held."""
    places: tuple[NamedPlace, ...] = ()
    starts: tuple[Start, ...] = ()
    rivers: tuple[River, ...] = ()
    paint: PaintedTiles | None = None
    types: EntityTypes = ()
    art: Art = ()


CLIP_FORMAT = FileFormat("level-workbench-planet-clip", PlanetClip)


def copy(planet: Planet, ids: Sequence[int], tiles: ArrayLike = ()) -> PlanetClip:
    """A clip of these entities and of the paint on these tiles.

    It is held by the first tile, or else by the first entity.
    """
    chosen = [planet.entities[each] for each in ids if each in planet.entities]
    area = planet.sphere.checked(tiles)
    paint = _paint_on(planet, area)
    if not (chosen or paint):
        raise DocumentError(
            Text("there is nothing to copy: only what you painted or placed is taken")
        )
    used = {each.type for each in chosen}
    types, art = with_types((), (), (t for t in planet.types if t.name in used), planet.art)
    return PlanetClip(
        point_of(planet.sphere, int(area[0]) if len(area) else planet.tile_of(chosen[0].id)),
        tuple(each for each in chosen if isinstance(each, NamedPlace)),
        tuple(each for each in chosen if isinstance(each, Start)),
        tuple(each for each in chosen if isinstance(each, River)),
        paint,
        types,
        art,
    )


def paste(
    planet: Planet, clip: PlanetClip, tile: int | None = None, at_home: bool = False
) -> Planet:
    """Put a clip down with its anchor on `tile`, or else where it was copied.

    Its entities get new ids, and step aside from a tile that has one of their sort. A start whose
    player has one goes to the first player without. Paint brings the rows that it needs.
    """
    check_types(clip.types, BUILT_IN_TYPES)
    require_on_sphere([clip.anchor])
    turn = _turn(clip.anchor, clip.anchor if tile is None else point_of(planet.sphere, tile))
    types, art = with_types(planet.types, planet.art, clip.types, clip.art, planet.next_id)
    if types != planet.types:
        planet = replace(planet, types=types, art=art)
    if clip.paint:
        planet = _with_paint(planet, clip.paint, clip.anchor, turn)
    starts = _for_free_players(planet, clip.starts)
    if (players := max((each.player for each in starts), default=0)) > planet.parameters.players:
        planet = replace(planet, parameters=replace(planet.parameters, players=players))
    entities: list[NamedPlace | Start | River] = [
        *_stepped_aside(planet, [_turned(each, turn) for each in clip.places], planet.place_at),
        *_stepped_aside(planet, [_turned(each, turn) for each in starts], planet.start_at),
        *(_turned(each, turn) for each in clip.rivers),
    ]
    return revise(planet, renumbered(entities, planet.fresh_id, types, at_home=at_home))


def move(planet: Planet, ids: Iterable[int], start: int, goal: int) -> Planet:
    """Carry entities as far as from one tile to another. A start that is moved is pinned."""
    if start == goal:
        return planet
    turn = _turn(point_of(planet.sphere, start), point_of(planet.sphere, goal))
    moved = (_turned(planet.entities[each], turn) for each in ids if each in planet.entities)
    return revise(planet, [replace(e, pinned=True) if isinstance(e, Start) else e for e in moved])


def _turn(start: Point, goal: Point) -> Floats:
    """The matrix that takes one point, as a row, to the other, and its east to theirs."""

    def axes(point: Point) -> Floats:
        up = unit(np.array(point))
        east = direction(0, coordinates(up)[1] + 90)
        return np.array([east, np.cross(up, east), up])

    return axes(start).T @ axes(goal)


def _turned(entity: Any, turn: Floats) -> Any:
    if isinstance(entity, River):
        return replace(entity, course=tuple(map(tuple, (entity.course @ turn).tolist())))
    return replace(entity, center=tuple((entity.center @ turn).tolist()))


def _stepped_aside(
    planet: Planet, entities: Sequence[NamedPlace | Start], occupied: Iterable[int]
) -> Iterator[NamedPlace | Start]:
    sphere, taken = planet.sphere, set(occupied)
    for entity in entities:
        own = sphere.tile_at(entity.center)
        near = (tile for wave in sphere.waves(own) for tile in wave.tolist())
        free = next((tile for tile in near if tile not in taken), own) if own in taken else own
        taken.add(free)
        yield entity if free == own else replace(entity, center=point_of(sphere, free))


def _for_free_players(planet: Planet, starts: Sequence[Start]) -> list[Start]:
    free = set(range(1, PLAYERS + 1)) - {start.player for start in planet.starts}
    if len(starts) > len(free):
        raise DocumentError(Text("there are not enough players without a start"))
    keeping = {start.player: start for start in starts if start.player in free}
    others = iter(sorted(free - keeping.keys()))
    players = (each.player if keeping.get(each.player) is each else next(others) for each in starts)
    return [replace(each, player=next(players), pinned=True) for each in starts]


def _paint_on(planet: Planet, tiles: Ints) -> PaintedTiles | None:
    values = np.array([planet.painted(channel)[tiles] for channel in CHANNELS])
    is_painted = (values != GENERATED).any(axis=0)
    if not is_painted.any():
        return None
    rows = dict(zip(CHANNELS, map(tuple, values[:, is_painted].tolist()), strict=True))
    return PaintedTiles(*planet.grid, tuple(tiles[is_painted].tolist()), rows, planet.tables)


def _with_paint(planet: Planet, paint: PaintedTiles, anchor: Point, turn: Floats) -> Planet:
    """Give each tile the paint that comes to lie on its centre, as the brushes would."""
    source = PlanetParameters(subdivision=paint.subdivision, twist=paint.twist).grid.sphere
    has_tiles = min(paint.tiles) >= 0 and max(paint.tiles) < len(source)
    if not has_tiles or any(len(each) != len(paint.tiles) for each in paint.values.values()):
        raise DocumentError(Text("the paint does not fit its tiles"))
    copied, origins = np.array(paint.tiles), planet.sphere.centers @ turn.T
    reach = (source.centers[copied] @ anchor).min() - 2 * source.spacing
    tiles = np.flatnonzero(origins @ anchor >= reach)
    under = source.tiles_at(origins[tiles])
    for channel in CHANNELS:
        dense = np.full(len(source), GENERATED, np.int16)
        dense[copied] = paint.values.get(channel, GENERATED)
        values = dense[under]
        is_painted = values != GENERATED
        if channel == "height":
            planet = brushes.set_heights(planet, tiles[is_painted], values[is_painted])
            continue
        for value in np.unique(values[is_painted]).tolist():
            planet, row = _with_row(planet, paint.tables, TABLE_OF[channel], value)
            planet = _PAINTERS[channel](planet, tiles[values == value], row)
    return planet


def _with_row(planet: Planet, source: Tables, table: str, row_id: int) -> tuple[Planet, int]:
    """The planet with a row of the same name, which is added if need be, and its id there."""
    row, rows = source.by_id(table).get(row_id), getattr(planet.tables, table)
    if row is None:
        return planet, 0
    if table == "players" or (table == "biomes" and row_id <= max(Natural)):
        return planet, row_id
    if same := next((each for each in rows if each.name.casefold() == row.name.casefold()), None):
        return planet, same.id
    added = replace(row, id=planet.tables.new_row(table, rows).id)
    return replace(planet, tables=planet.tables.with_rows(table, (*rows, added))), added.id
