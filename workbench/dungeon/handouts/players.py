"""The players' version. Every players' export, and the Players' View, draws `as_players_know`.

The result is built anew from what the players know, so a field that is not copied cannot leak.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.analysis.secrecy import (
    behind_secrets,
    hollows,
    is_secret,
    known_cells,
    secret_cells,
    undecided_cells,
)
from workbench.dungeon.edits import change, change_anywhere
from workbench.dungeon.edits.terrain import paint
from workbench.dungeon.handouts.canonical import area_of, canonical
from workbench.dungeon.handouts.disguise import Secrets, around, known_art
from workbench.dungeon.model.built_in_types import look_of, required_type
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import DRAWN_AS, Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.furnishings import is_label
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.model.terrain import NOTHING, ROCK, rows_of
from workbench.grid.cells import Mask, cells_of, cut_out, mark, widened
from workbench.grid.flood import regions
from workbench.io.maps.concealment import shows_secrets
from workbench.io.maps.tiled.records import ImageLayer, TileLayer

_TELLING_LOOKS = ("locked_door", "secret_door")
"""A door that is drawn like one of these looks plain to the players."""
_DANGERS = (roles.MONSTER, roles.TRAP)

Sources = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The row and the column of the cell whose terrain each cell takes."""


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
    dungeon = dungeon.with_floor(floor, level)
    area = area_of(dungeon, floor)
    return RoomView(canonical(dungeon, [floor]), cut_out(seen, area), cut_out(blank, area))


def why_undecided(dungeon: Dungeon, floor: int) -> Text | None:
    """What to set, if a floor does not say on which side of a secret the players are."""
    if not undecided_cells(_with_doubts_hidden(dungeon), floor).any():
        return None
    return Text(
        "Floor {floor} does not say on which side of a secret the players are. Tick Start for a "
        "thing on their side, or open a map with the option start=NAME or start=X,Y",
        floor=floor + 1,
    )


def players_warnings(dungeon: Dungeon, floors: Iterable[int]) -> Iterator[Text]:
    """What the game master should know of the players' version of these floors."""
    floors = [floor for floor in floors if known_cells(dungeon)[floor].any()]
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
    in_view = _known_things(dungeon, index, shown & ~hidden & ~facing_away)
    # The order in which parts were made can tell of locks, traps and secret rooms.
    things = tuple(sorted(in_view, key=partial(_drawing_order, dungeon)))
    rooms = sorted(_known_rooms(level, known, hidden, tiles, names), key=_outer_first)
    floor = Floor(
        level.id,
        level.name if names else "",
        level.parameters,
        level.theme,
        tuple(area for area in level.areas if cut_out(known, area.rect).any()),
        ground=rows_of(tiles),
        base=Parts(tuple(rooms), (), things),
        theme_areas=tuple(e for e in level.theme_areas if cut_out(known, e.rect).any()),
        is_fitted=_is_fitted(level),
    )
    floor = _with_known_dressing(floor, level, shown & ~widened(hidden))
    if level.layers is None:
        return floor
    # The ground tells which cells the art is right for: see `tiling.repainted`.
    ground = level.bare_ground
    is_wall = np.array([each.is_wall for each in dungeon.terrains])
    doors = secret_cells(dungeon, index)
    hollow = doors | (behind_secrets(dungeon, index) & hidden)
    secrets = Secrets(doors, hollow if level.layers.overlay else hollow & ~is_wall[ground])
    art = known_art(level.layers, known, secrets, {each.id for each in things}, whole=whole)
    if art is None:
        return floor
    ground = np.where(shown & ~hidden & (ground != level.unobstructed), ground, tiles)
    return replace(floor, ground=rows_of(ground), paint=floor.ground, layers=art)


def _is_fitted(level: Floor) -> bool:
    """Whether a floor's size comes from all that is on it, and so tells of its secrets."""
    is_infinite = level.layers is not None and level.layers.read().infinite
    return (level.is_fitted or is_infinite) and not level.is_generated


def _with_known_dressing(floor: Floor, level: Floor, plain: Mask) -> Floor:
    """Keep a dressing only if nothing was walled up. Tiles fit far along, and would tell of it."""
    if np.array_equal(floor.tiles, level.tiles) and floor.theme_areas == level.theme_areas:
        return replace(floor, set_tiles=level.set_tiles, dressing=level.dressing)
    on_the_map = (each for each in level.set_tiles if level.bounds.holds(each.cell))
    return replace(floor, set_tiles=tuple(each for each in on_the_map if plain[each.cell[::-1]]))


def _stand_ins(known: Mask, hidden: Mask) -> Sources:
    """Give each `hidden` cell of the rim the terrain of the nearest wall that lies alike."""
    rows, columns = np.mgrid[: known.shape[0], : known.shape[1]]
    rim = widened(known) & ~known
    if not (rim & hidden).any() or not (rim & ~hidden).any():
        return rows, columns
    sides = around(known)
    walls, their_sides = cells_of(rim & ~hidden), sides[rim & ~hidden]
    for x, y in cells_of(rim & hidden).tolist():
        unlike = (their_sides != sides[y, x]).sum(axis=1)
        distance = np.abs(walls - (x, y)).sum(axis=1)
        columns[y, x], rows[y, x] = walls[np.argmin(unlike * sum(known.shape) + distance)]
    return rows, columns


def _known_rooms(
    level: Floor, known: Mask, hidden: Mask, tiles: NDArray[np.uint8], names: bool
) -> Iterator[Room]:
    for room in level.rooms:
        if cut_out(known, room.rect)[room.mask].any():
            held = room.mask & cut_out(~hidden, room.rect)
            own = np.where(held, cut_out(tiles, room.rect), NOTHING).astype(np.uint8)
            name = level.printed_name(room) if names else ""
            yield replace(Room.of_tiles(room.id, own, room.rect[:2]), name=name)


def _outer_first(room: Room) -> tuple[object, ...]:
    x, y, w, h = room.rect
    return y, x, -h, -w, room.rows, room.name


def _drawing_order(dungeon: Dungeon, thing: Thing) -> tuple[object, ...]:
    """A key that puts decorations lowest and doors on top, and otherwise goes by place and look."""
    role, (x, y, w, h) = dungeon.role_of(thing), dungeon.rect_of(thing)
    look = thing.type, thing.prop, thing.name, str(thing.properties)
    return role != roles.DECORATION, role in roles.DOORS, y, x, -h, -w, look


def _known_things(dungeon: Dungeon, floor: int, in_view: Mask) -> Iterator[Thing]:
    starts = {each.id for each in dungeon.starts}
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
                start=thing.id in starts,
                size=(rect.w, rect.h),
                prop=thing.prop,
                solid=thing.solid,
            )


def _taken_for(dungeon: Dungeon, row: EntityType) -> EntityType:
    """The type that players take one for: a lock for a door, and a mimic for a chest."""
    look = look_of(row)
    if look in _TELLING_LOOKS:
        return _usual_door(dungeon)
    if row.role not in _DANGERS or row.sprite or not look:
        return row
    harmless = (each for each in dungeon.all_types.values() if each.role not in _DANGERS)
    alike = (each for each in harmless if look_of(each) == look)
    return min(alike, key=lambda e: (not e.visible, e in dungeon.types, e.name), default=row)


@derived
def _usual_door(dungeon: Dungeon) -> EntityType:
    """The type of most of the plain doors that players know, so that a lock does not stand out."""
    plain = required_type(roles.DOOR)
    counts = Counter(
        door.type
        for floor, known in enumerate(known_cells(dungeon))
        for door in dungeon.with_role(roles.DOOR, floor=floor)
        if look_of(dungeon.type_of(door)) == plain.look and not is_secret(dungeon, door)
        if known[dungeon.rect_of(door).slices].any()
    )
    return dungeon.all_types[max(sorted(counts), key=counts.__getitem__, default=plain.name)]
