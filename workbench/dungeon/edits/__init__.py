"""Hand edits to tiles and things. Each gives a new dungeon, or the same one if nothing changes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.dungeon import model
from workbench.dungeon.checks.doorways import doorways, has_door_near
from workbench.dungeon.generators.pipeline import new_dungeon
from workbench.dungeon.generators.routing import nearest
from workbench.dungeon.model import Corridor, Dungeon, Item, Layout, Paint, Room, Thing, ThingType
from workbench.dungeon.tiles import ROCK, STEPS, Mask
from workbench.grid.cells import Cell, Cells, inside, read_only
from workbench.grid.flood import flood

UNPAINTED = -1
"""In place of a tile: take the paint off, and show what lies under it."""


def fresh_id(dungeon: Dungeon) -> int:
    """This id and all above it have never been used."""
    ids = (item.id for layer in (dungeon.base, dungeon.edits) for item in layer)
    fresh = max(dungeon.last_id, *dungeon.claims, *ids, 0) + 1
    limits.require_within(fresh, model.LAST_ID, Text("the next id"))
    return fresh


def change(dungeon: Dungeon, put: Iterable[Item] = (), remove: Iterable[Item] = ()) -> Dungeon:
    """Store items among the edits, in place of any with their ids, and delete others."""
    stored = {item.id: item for item in put if item != dungeon.item(item.id)}
    gone = {item.id for item in remove}
    if not stored and not gone:
        return dungeon
    claims = dict(dungeon.claims)
    edits = {item.id: item for item in dungeon.edits} | stored
    new_ids = [item_id for item_id in stored if dungeon.item(item_id) is None]
    for item in dungeon.base:
        if item.id in stored and item == stored[item.id]:
            del edits[item.id]
            claims.pop(item.id, None)
        elif item.id in stored or item.id in gone:
            claims[item.id] = item.shape
    kept = [edits[item_id] for item_id in sorted(edits.keys() - gone)]
    layout = Layout(
        tuple(item for item in kept if isinstance(item, Room)),
        tuple(item for item in kept if isinstance(item, Corridor)),
        tuple(item for item in kept if isinstance(item, Thing)),
    )
    for group in ("rooms", "corridors", "things"):
        limits.require_within(
            len(getattr(layout, group)), model.MOST[group], Text("the number of hand-made items")
        )
    return replace(dungeon, edits=layout, claims=claims, last_id=max([dungeon.last_id, *new_ids]))


def revise(dungeon: Dungeon, item_id: int, /, **values: object) -> Dungeon:
    """Change fields of an item, such as its name. That makes it hand work, and so pins it."""
    item = dungeon.item(item_id)
    if item is None or all(getattr(item, name) == value for name, value in values.items()):
        return dungeon
    return change(dungeon, [replace(item, **{"pinned": True, **values})])  # type: ignore[arg-type]


def discard_hand_work(dungeon: Dungeon) -> Dungeon:
    """What the parameters alone generate. The designer's types and art stay."""
    fresh = new_dungeon(dungeon.options)
    return replace(
        fresh,
        last_id=dungeon.last_id,
        types=dungeon.types,
        tileset=dungeon.tileset,
        unknown=dungeon.unknown,
    )


def paint(dungeon: Dungeon, cells: Cells, tile: int) -> Dungeon:
    _, _, width, height = dungeon.bounds
    x, y = inside(cells, width, height).T
    codes = dungeon.paint.covering(width, height)
    wanted = np.full(x.shape, tile + 1, np.uint8)
    if tile == ROCK:
        # Rock on rock cannot be seen, and would only get in the way of the next roll.
        wanted[dungeon.carved[y, x] == ROCK] = 0
    if not (codes[y, x].any() if tile == UNPAINTED else (dungeon.tiles[y, x] != tile).any()):
        return dungeon
    codes[y, x] = wanted
    return replace(dungeon, paint=Paint(read_only(codes)))


def trim_paint(dungeon: Dungeon) -> Dungeon:
    """Forget what is painted off the map."""
    return replace(dungeon, paint=Paint(dungeon.paint.codes[dungeon.bounds.slices]))


def fill(dungeon: Dungeon, start: Cell, tile: int) -> Dungeon:
    return paint(dungeon, flood(dungeon.tiles, start), tile)


def remove_things(dungeon: Dungeon, cells: Cells) -> Dungeon:
    return change(dungeon, remove=filter(None, map(dungeon.thing_at, map(tuple, cells.tolist()))))


def erase(dungeon: Dungeon, cells: Cells) -> Dungeon:
    """A stroke that starts on a thing takes only things; any other also leaves rock."""
    cleared = remove_things(dungeon, cells)
    return cleared if dungeon.thing_at(tuple(cells[0].tolist())) else paint(cleared, cells, ROCK)


def place(dungeon: Dungeon, thing_type: str, cell: Cell) -> Dungeon:
    """It takes the place of what stood there. Stairs and chest move, as there is one of each."""
    old = dungeon.thing_at(cell)
    if not dungeon.bounds.holds(cell) or (old and old.type == thing_type):
        return dungeon
    only = dungeon.first(thing_type) if thing_type in (model.STAIRS, model.CHEST) else None
    if old and old.type in model.DOORS and thing_type in model.DOORS:
        only = old
    thing = only or Thing(fresh_id(dungeon), thing_type, cell)
    lock = _lock_for(dungeon, thing_type, cell)
    thing = replace(thing, type=thing_type, cell=cell, lock=lock, pinned=True)
    return change(dungeon, [thing], [old] if old and old is not only else [])


def move_thing(dungeon: Dungeon, thing_id: int, cell: Cell) -> Dungeon:
    """It stays where it is if `cell` is taken or off the map."""
    if dungeon.thing_at(cell) or not dungeon.bounds.holds(cell):
        return dungeon
    return revise(dungeon, thing_id, cell=cell)


def move_to_floor(dungeon: Dungeon, thing_id: int) -> Dungeon:
    thing = dungeon.item(thing_id)
    if not isinstance(thing, Thing):
        return dungeon
    vacant = vacant_floor(dungeon)
    cell = nearest(thing.cell, dungeon.bounds, lambda area: vacant[area.slices])
    return dungeon if cell is None else move_thing(dungeon, thing_id, cell)


def vacant_floor(dungeon: Dungeon) -> Mask:
    vacant: Mask = dungeon.tiles != ROCK
    for thing in dungeon.things_in(dungeon.bounds):
        vacant[thing.cell[::-1]] = False
    return vacant


def add_doors(dungeon: Dungeon) -> Dungeon:
    """A plain door in every true doorway that has none, now and after each roll."""
    ways = [way for way in doorways(dungeon.tiles) if not has_door_near(dungeon, way)]
    cells = enumerate((cell for way in ways for cell in way.cells), fresh_id(dungeon))
    doored = change(dungeon, [Thing(item_id, model.DOOR, cell) for item_id, cell in cells])
    return replace(doored, options=replace(dungeon.options, doors=True)) if ways else dungeon


def unused_lock(dungeon: Dungeon) -> int:
    used = {thing.lock for thing in dungeon.things}
    return next((n for n in range(1, model.LAST_LOCK) if n not in used), model.LAST_LOCK)


def define_types(dungeon: Dungeon, types: Sequence[tuple[str, ThingType]]) -> Dungeon:
    """Replace the designer's types. Each comes with its former name, which is empty if it is new.

    Things follow a type that is renamed, and go with one that is left out.
    """
    defined = tuple(each for _, each in types)
    check_types(defined)
    renamed = {former: each.name for former, each in types}
    own = [thing for thing in dungeon.things if thing.type not in model.BUILT_IN_TYPES]
    dungeon = change(
        dungeon,
        [replace(thing, type=renamed[thing.type]) for thing in own if thing.type in renamed],
        [thing for thing in own if thing.type not in renamed],
    )
    return dungeon if defined == dungeon.types else replace(dungeon, types=defined)


def check_types(types: Sequence[ThingType]) -> None:
    limits.require_within(len(types), model.MOST["types"], Text("the number of types"))
    taken = set(model.BUILT_IN_TYPES)
    for each in types:
        if not each.name.strip():
            raise DocumentError(Text("a type needs a name"))
        if each.name in taken:
            raise DocumentError(Text("there is already a type called {name}", name=each.name))
        taken.add(each.name)


def _lock_for(dungeon: Dungeon, thing_type: str, cell: Cell) -> int:
    """The number that the designer most likely means: a pair's missing half, or else a new one."""
    if thing_type not in (model.KEY, model.LOCKED_DOOR):
        return 0
    if thing_type == model.LOCKED_DOOR:
        for dx, dy in STEPS:
            beside = dungeon.thing_at((cell[0] + dx, cell[1] + dy))
            if beside and beside.type == model.LOCKED_DOOR:
                return beside.lock
    matched = {thing.lock for thing in dungeon.things if thing.type == thing_type}
    unmatched = {thing.lock for thing in dungeon.things} - matched - {0}
    return min(unmatched) if unmatched else unused_lock(dungeon)
