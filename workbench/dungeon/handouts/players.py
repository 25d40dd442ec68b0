"""The players' version. Every players' export, and the Players' View, draws `as_players_know`.

The result is built anew from what the players know, so a field that is not copied cannot leak.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.art.autotile import AROUND
from workbench.core import Text
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.analysis.secrecy import (
    hollows,
    is_secret,
    known_cells,
    secret_cells,
    secret_doors,
)
from workbench.dungeon.edits import change, change_anywhere
from workbench.dungeon.edits.terrain import paint
from workbench.dungeon.model.built_in_types import default_type, look_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import DRAWN_AS, Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.furnishings import is_label
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.model.terrain import NOTHING, ROCK, rows_of
from workbench.grid.cells import Cell, Mask, Rect, bounds_of, cells_of, cut_out, mark, widened
from workbench.grid.flood import joined_to, regions
from workbench.io.maps.concealment import shows_secrets
from workbench.io.maps.tiled.geometry import outline
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.records import ImageLayer, MapLayer, MapObject, ObjectLayer, TileLayer

_TELLING_LOOKS = ("locked_door", "secret_door")
"""A door that is drawn like one of these looks plain to the players."""
_DANGERS = (roles.MONSTER, roles.TRAP)
_ORNAMENTS = (roles.DECORATION, roles.LIGHT)

Sources = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The row and the column of the cell whose look each cell takes."""


class RoomView(NamedTuple):
    """What a battle map shows of a room."""

    dungeon: Dungeon
    """The dungeon to draw, whose open ways run on for a tile beyond what is `seen`."""
    seen: Mask
    blank: Mask
    """The cells to leave undrawn: the ends of those ways, and the walls that would close them."""


@derived
def as_players_know(dungeon: Dungeon, names: bool = False) -> Dungeon:
    """The dungeon as its players know it: what they can reach and see without finding a secret.

    All else is rock, and a floor that they do not know is left out. Floors keep their ids. No lock
    shows and nothing has a text. With `names`, rooms and floors keep theirs.
    """
    dungeon = _with_doubts_hidden(dungeon)
    floors = [
        _known_floor(dungeon, index, known, names)
        for index, known in enumerate(known_cells(dungeon))
        if known.any()
    ]
    floors = floors or [_known_floor(dungeon, 0, known_cells(dungeon)[0], names)]
    return replace(dungeon, floors=tuple(floors), templates=(), story="", plan=Plan(), tables="")


def floor_as_players_know(dungeon: Dungeon, floor: int) -> tuple[Dungeon, int]:
    """The players' dungeon and this floor's index in it. A secret floor is shown as solid rock."""
    known, level = as_players_know(dungeon), dungeon.floors[floor]
    ids = [each.id for each in known.floors]
    if level.id in ids:
        return known, ids.index(level.id)
    return replace(known, floors=(Floor(level.id, parameters=level.parameters),)), 0


def walled_up(dungeon: Dungeon, floor: int, doors: Iterable[Thing]) -> Dungeon:
    """Put rock in place of these doors."""
    doors = list(doors)
    cells = [cell for door in doors for cell in dungeon.cells_of(door)]
    return paint(change(dungeon, floor, remove=doors), floor, cells, ROCK)


def in_plain_sight(dungeon: Dungeon, floor: int) -> Dungeon:
    """Show all of a floor as it looks to whoever stands in it, even in a secret room."""
    everywhere = hollows(dungeon, floor) & ~secret_cells(dungeon, floor)
    level = _known_floor(dungeon, floor, everywhere, False, whole=True)
    return dungeon.with_floor(floor, level)


def room_as_players_see(dungeon: Dungeon, rooms: Sequence[Room]) -> RoomView:
    """Leave on a floor only a room or a cavern, as it looks to whoever stands in it.

    That may be a secret room. Its ways out show for one tile, and its secret doors are wall.
    """
    dungeon, floor = _with_doubts_hidden(dungeon), dungeon.floor_of(rooms[0].id)
    plain = hollows(dungeon, floor) & ~secret_cells(dungeon, floor)
    inside = np.zeros_like(plain)
    for room in rooms:
        mark(inside, room.mask, room.rect[:2])
    pieces, _ = regions(plain)
    if (known := inside & known_cells(dungeon)[floor]).any():
        inside = known
    elif (held := pieces[inside & plain]).size:
        inside &= pieces == np.bincount(held).argmax()
    seen = widened(inside & plain, corners=False) & plain
    doors = dungeon.covered(floor, dungeon.with_role(*roles.DOORS, floor=floor))
    beyond = widened(seen & ~doors, corners=False) & plain & ~seen
    level = _known_floor(dungeon, floor, seen | beyond, False)
    things = _known_floor(dungeon, floor, seen, False).things
    level = replace(level, base=replace(level.base, things=tuple(things)))
    walls = (widened(seen, corners=False) | widened(inside & plain)) & ~beyond
    # The hatching of the rock reaches a little further than the walls.
    blank = (widened(beyond) & ~walls) | (widened(widened(beyond)) & ~widened(seen))
    return RoomView(dungeon.with_floor(floor, level), seen, blank)


def players_warnings(dungeon: Dungeon, floors: Iterable[int]) -> Iterator[Text]:
    """What the game master should know of the players' version of these floors."""
    floors = [floor for floor in floors if known_cells(dungeon)[floor].any()]
    if dungeon.start is None and any(secret_doors(dungeon, floor) for floor in floors):
        yield Text(
            "There is no start, so the players are taken to be on the larger side of each secret "
            "door. Mark a thing as the start."
        )
    links = filter(None, (dungeon.floors[floor].layers for floor in floors))
    layers = [each for link in links for each in link.read().flat_layers if each.visible]
    if any(isinstance(each, ImageLayer) for each in layers):
        yield Text("Image layers are left out of the players' version: they may show secrets.")
    if names := {e.name for e in layers if isinstance(e, TileLayer) and shows_secrets(e)}:
        yield Text(
            "The players' version leaves out the tiles that only these layers have: {names}",
            names=", ".join(sorted(names)),
        )
    yield from left_out_in_doubt(dungeon, floors)


def left_out_in_doubt(dungeon: Dungeon, floors: Iterable[int]) -> Iterator[Text]:
    """Yield warnings that name what players are not shown only because it is not understood."""
    levels = [dungeon.floors[floor] for floor in floors]
    things = [each for level in levels for each in level.things if not each.secret]
    if names := {each.name or each.type for each in things if each.may_be_secret}:
        yield Text(
            "The players' version leaves out what may be secret, and all that lies behind such a "
            "door: {names}. To show them, untick May Be Secret, or set their property secret to "
            "false",
            names=", ".join(sorted(names)),
        )
    imported = (each for level in levels if level.layers for each in level.things)
    rows = {each.type: dungeon.type_of(each) for each in imported if not each.secret}.values()
    if names := {e.name for e in rows if e.role == roles.DECORATION and e.visibility == "auto"}:
        yield Text(
            "The players' version leaves out objects of these types: {names}. To show them, change "
            "the type's Players setting",
            names=", ".join(sorted(names)),
        )


@derived
def _with_doubts_hidden(dungeon: Dungeon) -> Dungeon:
    """Mark as secret whatever may be."""
    things = (each for floor in dungeon.floors for each in floor.things if each.may_be_secret)
    return change_anywhere(dungeon, [replace(each, secret=True) for each in things])


def _known_floor(
    dungeon: Dungeon, index: int, known: Mask, names: bool, *, whole: bool = False
) -> Floor:
    """The `known` hollows and their walls. With `whole`, also all art beyond those."""
    level = dungeon.floors[index]
    shown = widened(known) | whole
    hidden = hollows(dungeon, index) & ~known
    sources = _stand_ins(known, hidden)
    tiles = np.where(shown, level.unobstructed[sources], ROCK).astype(np.uint8)
    tiles[hidden & ~dungeon.walls(index)[sources]] = ROCK
    # What hangs in a wall faces south, where it belongs to any secret room that lies there.
    facing_away = cut_out(hidden & ~secret_cells(dungeon, index), level.bounds.moved(0, 1)) & ~known
    things = tuple(_known_things(dungeon, index, shown & ~hidden & ~facing_away))
    floor = Floor(
        level.id,
        level.name if names else "",
        level.parameters,
        level.theme,
        tuple(area for area in level.areas if cut_out(known, area.rect).any()),
        ground=rows_of(tiles),
        base=Parts(tuple(_known_rooms(level, known, hidden, tiles, names)), (), things),
        theme_areas=tuple(e for e in level.theme_areas if cut_out(known, e.rect).any()),
    )
    floor = _with_known_dressing(floor, level, shown & ~widened(hidden))
    if level.layers is None:
        return floor
    # The ground tells which cells the art is right for: see `tiling.repainted`.
    ground = level.bare_ground
    is_wall = np.array([each.is_wall for each in dungeon.terrains])
    telling = hidden if level.layers.overlay else hidden & ~is_wall[ground]
    telling = telling & ~_void(dungeon, index, known)
    sources = _stand_ins(known, widened(telling) & ~known, level.layers)
    art = _known_art(level.layers, known, sources, things, whole=whole)
    if art is None:
        return floor
    ground = np.where(shown & ~hidden & (ground != level.unobstructed), ground, tiles)
    return replace(floor, ground=rows_of(ground), paint=floor.ground, layers=art)


def _void(dungeon: Dungeon, floor: int, known: Mask) -> Mask:
    """Return the hollows that are not `known`, hold no thing and have no secret door.

    They are the outside of a map, or the inside of walls whose collision shapes are thin.
    """
    hidden = hollows(dungeon, floor) & ~known
    used = secret_cells(dungeon, floor).copy()
    for thing in dungeon.floors[floor].things:
        cells = dungeon.rect_of(thing).slices
        adorns_a_wall = dungeon.type_of(thing).role in _ORNAMENTS and not hidden[cells].any()
        used[cells] |= not (known[cells].any() or adorns_a_wall)
    return hidden & ~joined_to(hidden, widened(used), corners=True)


def _with_known_dressing(floor: Floor, level: Floor, plain: Mask) -> Floor:
    """Keep a dressing only if nothing was walled up. Tiles fit far along, and would tell of it."""
    if np.array_equal(floor.tiles, level.tiles) and floor.theme_areas == level.theme_areas:
        return replace(floor, set_tiles=level.set_tiles, dressing=level.dressing)
    on_the_map = (each for each in level.set_tiles if level.bounds.holds(each.cell))
    return replace(floor, set_tiles=tuple(each for each in on_the_map if plain[each.cell[::-1]]))


def _stand_ins(known: Mask, telling: Mask, art: LinkedMap | None = None) -> Sources:
    """Give each `telling` cell of the rim the look of the nearest wall that lies alike.

    Of those, one whose `art` no other wall has comes last: it may be a statue or a fountain.
    """
    rows, columns = np.mgrid[: known.shape[0], : known.shape[1]]
    rim = widened(known) & ~known
    if not (rim & telling).any() or not (rim & ~telling).any():
        return rows, columns
    around = _neighbours(known)
    walls, their_sides = cells_of(rim & ~telling), around[rim & ~telling]
    one_of_a_kind = _one_of_a_kind(art, rim & ~telling)
    for x, y in cells_of(rim & telling).tolist():
        unlike = 2 * (their_sides != around[y, x]).sum(axis=1) + one_of_a_kind
        distance = np.abs(walls - (x, y)).sum(axis=1)
        columns[y, x], rows[y, x] = walls[np.argmin(unlike * sum(known.shape) + distance)]
    return rows, columns


def _neighbours(mask: Mask) -> Mask:
    """Return for each cell which of the eight around it are in `mask`."""
    return np.stack([cut_out(mask, bounds_of(mask).moved(*step)) for step in AROUND], axis=-1)


def _one_of_a_kind(art: LinkedMap | None, walls: Mask) -> Mask:
    """Return for each cell of `walls` whether no other has the same tiles."""
    tiled = art.read() if art else None
    gids = [np.zeros(walls.sum(), int)]
    if tiled and tiled.bounds[2:] == walls.shape[::-1]:
        seen = (e for e in tiled.flat_layers if isinstance(e, TileLayer) and e.visible)
        gids += (each.gids_in(tiled.bounds)[walls] for each in seen if not shows_secrets(each))
    _, look, counts = np.unique(np.transpose(gids), axis=0, return_inverse=True, return_counts=True)
    return np.equal(counts[look.ravel()], 1)


def _known_rooms(
    level: Floor, known: Mask, hidden: Mask, tiles: NDArray[np.uint8], names: bool
) -> Iterator[Room]:
    for room in level.rooms:
        if cut_out(known, room.rect)[room.mask].any():
            held = room.mask & cut_out(~hidden, room.rect)
            own = np.where(held, cut_out(tiles, room.rect), NOTHING).astype(np.uint8)
            name = level.printed_name(room) if names else ""
            yield replace(Room.of_tiles(room.id, own, room.rect[:2]), name=name)


def _known_things(dungeon: Dungeon, floor: int, in_view: Mask) -> Iterator[Thing]:
    for thing in dungeon.floors[floor].things:
        row, rect = dungeon.type_of(thing), dungeon.rect_of(thing)
        if not is_secret(dungeon, thing) and in_view[rect.slices].any():
            drawn_as = thing.properties.get(DRAWN_AS, "")
            yield Thing(
                thing.id,
                thing.cell,
                type=_taken_for(dungeon, row).name,
                properties={} if drawn_as in ("", *_TELLING_LOOKS) else {DRAWN_AS: drawn_as},
                name=thing.name if is_label(dungeon, thing) else "",
                leads_to=thing.leads_to,
                start=thing.start,
                size=(rect.w, rect.h),
                prop=thing.prop,
                solid=thing.solid,
            )


def _taken_for(dungeon: Dungeon, row: EntityType) -> EntityType:
    """The type that players take one for: a lock for a door, and a mimic for a chest."""
    look = look_of(row)
    if look in _TELLING_LOOKS:
        return default_type(roles.DOOR) or row
    if row.role not in _DANGERS or row.sprite or not look:
        return row
    harmless = (each for each in dungeon.all_types.values() if each.role not in _DANGERS)
    alike = (each for each in harmless if look_of(each) == look)
    return max(alike, key=lambda each: each.visible, default=row)


def _known_art(
    link: LinkedMap, hollow: Mask, sources: Sources, things: Iterable[Thing], *, whole: bool
) -> LinkedMap | None:
    """Keep the tiles and objects on and beside the `hollow` cells. With `whole`, keep all."""
    shown = widened(hollow) | whole
    tiled, ids = link.read(), {thing.id for thing in things}
    if tiled.bounds[2:] != shown.shape[::-1]:
        return None
    rows, columns = np.indices(shown.shape)
    as_it_is = shown & (sources[0] == rows) & (sources[1] == columns)
    stands_in_for = defaultdict(list)
    for x, y in cells_of(shown & ~as_it_is).tolist():
        stands_in_for[sources[1].item(y, x), sources[0].item(y, x)].append((x, y))

    def as_shown(each: MapObject, layer: ObjectLayer) -> Iterator[MapObject]:
        if each.id in link.ids:
            if link.ids[each.id] in ids:
                yield each
            return
        corners = (outline(tiled, each) + layer.offset) / tiled.tile_size - tiled.bounds[:2]
        foot = max(corners[:, 1].mean(), corners[:, 1].max() - 0.5)
        cell = int(corners[:, 0].mean() // 1), int(foot // 1)
        if cut_out(as_it_is, Rect(*cell, 1, 1)).any():
            yield each
        if not (each.name or each.type):  # A mere tile, as LDtk has in layers off the grid.
            for other in stands_in_for.get(cell, ()):
                dx, dy = (np.subtract(other, cell) * tiled.tile_size).tolist()
                yield replace(each, id=0, x=each.x + dx, y=each.y + dy)

    def known(layer: MapLayer) -> MapLayer | None:
        if isinstance(layer, ObjectLayer):
            objects = [new for each in layer.objects if each.gid for new in as_shown(each, layer)]
            return replace(layer, objects=objects)
        if isinstance(layer, TileLayer):
            dx, dy = np.round(np.divide(layer.offset, tiled.tile_size)).astype(int).tolist()
            gids = layer.gids_in(tiled.bounds.moved(-dx, -dy))[sources] * shown
            if abs(dx) + abs(dy) == 1:
                gids = _with_plain_tops(gids, hollow, shown & ~as_it_is, (dx, dy))
            else:
                gids = _with_plain_edges(gids, hollow, shown & ~as_it_is)
            offset = np.subtract(layer.offset, np.multiply((dx, dy), tiled.tile_size)).tolist()
            return replace(layer, gids=gids, origin=tiled.bounds[:2], offset=tuple(offset))
        return layer if whole else None

    layers = [new for each in tiled.flat_layers if each.visible and (new := known(each))]
    if not any(isinstance(each, TileLayer | ImageLayer) for each in layers):
        return None
    layers = layers if whole else _without_spoilers(layers)
    written = LinkedMap.of(replace(tiled, layers=layers), Path(link.path))
    return replace(link, layers=written.layers)


def _with_plain_tops(
    gids: NDArray[np.uint32], hollow: Mask, replaced: Mask, step: Cell
) -> NDArray[np.uint32]:
    """Give the floor that `replaced` walls overhang the tile that other walls most often have.

    A layer that is shifted by one `step` holds the tops of walls, with a gap at each secret door.
    """
    owners = bounds_of(hollow).moved(-step[0], -step[1])
    plain = gids[hollow & cut_out(~hollow & ~replaced, owners)]
    tops, counts = np.unique(plain, return_counts=True)
    mended = gids.copy()
    mended[hollow & cut_out(replaced, owners)] = tops[counts.argmax()] if tops.size else 0
    return mended


def _with_plain_edges(gids: NDArray[np.uint32], hollow: Mask, replaced: Mask) -> NDArray[np.uint32]:
    """Give the floor beside `replaced` walls the shadow or rim that it has beside other walls.

    Such a tile is one that the open floor never has. Where most walls have none, the floor stays.
    """
    beside = hollow & widened(replaced)
    if not beside.any():
        return gids
    sides = np.packbits(_neighbours(hollow), axis=-1)[..., 0]
    in_the_open = np.append(gids[hollow & ~widened(~hollow)], 0)
    mended = gids.copy()
    for side in np.unique(sides[beside]):
        alike = gids[hollow & ~beside & (sides == side)]
        edges, counts = np.unique(alike[~np.isin(alike, in_the_open)], return_counts=True)
        if 2 * counts.sum() > alike.size:
            mended[beside & (sides == side) & ~np.isin(gids, edges)] = edges[counts.argmax()]
    return mended


def _without_spoilers(layers: list[MapLayer]) -> list[MapLayer]:
    """Leave a layer of secrets only the tiles that others have too: those are its disguise."""
    plain = [
        each.gids for each in layers if isinstance(each, TileLayer) and not shows_secrets(each)
    ]
    return [
        replace(each, gids=each.gids * np.isin(each.gids, plain))
        if isinstance(each, TileLayer) and shows_secrets(each)
        else each
        for each in layers
    ]
