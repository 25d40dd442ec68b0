"""Anyone's map as a floor: its layers are the art, and its objects are the floor's base.

When the map changes, the floor changes by as much, so that what was done to it here stays.
"""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Literal

import numpy as np

from workbench.core.model import roles
from workbench.core.model.ids import next_id_after
from workbench.core.model.types import EntityTypes
from workbench.dungeon.analysis.walk_model import borders
from workbench.dungeon.edits.terrain import paint_under
from workbench.dungeon.formats.maps.files import FloorMap
from workbench.dungeon.formats.maps.meanings.types import understood
from workbench.dungeon.formats.maps.objects import (
    ROOM_CLASS,
    Placed,
    given_ids,
    placed_objects,
    room_of,
    thing_of,
    with_classes,
)
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Part, Thing
from workbench.dungeon.model.floor import Doubt, Floor, Parts
from workbench.dungeon.model.parameters import LARGEST_SIDE
from workbench.dungeon.model.terrain import (
    MOST_TERRAINS,
    ROCK,
    ROOM,
    TITLES,
    Terrains,
    Tiles,
    rows_of,
)
from workbench.grid.cells import Cell, Rect, clamped, rect_around
from workbench.io.maps.guessing import (
    Errands,
    deciding_terms,
    hangs_on_rounding,
    side_view_signs,
    stand_on_walls,
    term_for,
    terms_in_the_way,
)
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.tiled.blocking import EXCEPT, blocked_cells, is_offered, on_level, terms_of
from workbench.io.maps.tiled.elements import rgb_of
from workbench.io.maps.tiled.records import INT_GRID, TiledMap, TileLayer

DoubtAbout = Literal["blocking", "keys", "start", "view"]
_MOST_NAMES = 6
_TOGETHER = (("type", "lock", "size"), ("cell", "size"), ("rect", "rows"))
"""Fields that only make sense with each other."""


def with_maps(dungeon: Dungeon, maps: Mapping[int, FloorMap], blocking: str) -> Dungeon:
    """Make these maps of one file, by floor, the art and the base of those floors."""
    tiled_maps = [each.map for each in maps.values()]
    terms = terms_of(blocking, tiled_maps)
    links = {index: link for index in maps if (link := dungeon.floors[index].layers)}
    before = {index: link.read() for index, link in links.items()}
    floors = {
        index: _shifted(dungeon.floors[index], before.get(index, each.map), each.map)
        for index, each in maps.items()
    }
    terrains, grounds = dungeon.terrains, {}
    for index, each in maps.items():
        terrains, grounds[index] = _ground(each.map, on_level(terms, each.level), terrains)

    meant = understood(tiled_maps, terms, dungeon.types)
    found = dict(zip(maps, meant.objects, strict=True))
    known = ChainMap(*(dict(link.ids) for link in links.values()))
    objects = [each for placed in found.values() for each in placed]
    new_objects = [each.object for each in objects if each.object.id not in known]
    fresh = dungeon.fresh_id if links else 1  # A map that is just opened keeps all its ids.
    ids = {**known, **given_ids((each.id for each in new_objects), fresh)}
    types = with_classes(dungeon.types, objects, next(iter(maps.values())).types, meant.types)
    new = _parts(found, ids, types, grounds)

    old_blocking = next((link.blocking for link in links.values()), blocking)
    old_maps = list(before.values())
    old_meant = understood(old_maps, terms_of(old_blocking, old_maps), dungeon.types)
    old_found = dict(zip(before, old_meant.objects, strict=True))
    for index, placed in old_found.items():
        # Cells count from the corner that the map has now.
        old_found[index] = [replace(each, map=_like(each.map, maps[index].map)) for each in placed]
    old = _parts(old_found, known, types, {index: floors[index].carved for index in before})

    for (index, each), starts in zip(maps.items(), meant.doubtful_starts, strict=True):
        floor = _changed(floors[index], old.get(index, {}), new[index])
        _, _, width, height = each.map.bounds
        own_ids = {placed.object.id: ids[placed.object.id] for placed in found[index]}
        outside = tuple(placed.object.id for placed in found[index] if _is_outside(placed))
        floor = replace(
            floor,
            parameters=replace(floor.parameters, width=width, height=height),
            ground=rows_of(grounds[index]),
            layers=replace(each.linked(each.map), blocking=blocking, ids=own_ids, outside=outside),
            origin=each.origin,
        )
        if starts and index not in links:
            floor = with_doubt(floor, "start", starts)
        floor = _with_keys_in_doubt(floor, old_found.get(index, ()), found[index], types)
        dungeon = dungeon.with_floor(index, floor)
    used = {thing.type for floor in dungeon.floors for thing in (*floor.base, *floor.edits)}
    types = tuple(each for each in types if each in dungeon.types or each.name in used)
    next_id = next_id_after((ids[each.id] for each in new_objects), dungeon.next_id)
    dungeon = replace(dungeon, terrains=terrains, types=types, next_id=next_id)
    for index, each in maps.items():
        if dungeon.floors[index].layers != links.get(index):
            lost = [term for term in terms if not is_offered(tiled_maps, term)]  # Perhaps renamed.
            own = on_level(terms, each.level)
            if lost or hangs_on_rounding(each.map, own, _errands(dungeon, index)):
                doubted = with_doubt(dungeon.floors[index], "blocking", lost or own)
                dungeon = dungeon.with_floor(index, doubted)
    return dungeon


def _is_outside(placed: Placed) -> bool:
    """Whether an object is over a cell away from its map. Games put their exits just beyond it."""
    (left, top, right, bottom), (_, _, width, height) = placed.box, placed.map.bounds
    return max(-right, -bottom, left - width, top - height) > 1


def _with_keys_in_doubt(
    floor: Floor, old: Sequence[Placed], new: Sequence[Placed], types: EntityTypes
) -> Floor:
    """Doubt the types of keys that do not say whether they are used up, unless that is answered."""
    keys = {row.name for row in (*DEFAULT_TYPES, *types) if row.role == roles.KEY}

    def silent(objects: Sequence[Placed]) -> set[str]:
        saying = {"single_use", OWN_PREFIX + "single_use"}
        return {each.object.type for each in objects if saying.isdisjoint(each.object.properties)}

    doubted = {name for doubt in floor.doubts if doubt.about == "keys" for name in doubt.names}
    answered = silent(old) - doubted
    return with_doubt(floor, "keys", sorted((silent(new) & keys) - answered) or None)


def with_guess_tested(dungeon: Dungeon, maps: Sequence[TiledMap], guess: Sequence[str]) -> Dungeon:
    """Doubt what blocks the way on each floor where another likely answer changes the verdict."""
    for index, tiled in enumerate(maps):
        if names := _deciding(dungeon, index, tiled, guess):
            doubted = with_doubt(dungeon.floors[index], "blocking", names)
            dungeon = dungeon.with_floor(index, doubted)
    return dungeon


def with_change_tested(old: Dungeon, new: Dungeon, maps: Mapping[int, FloorMap]) -> Dungeon:
    """Doubt what has newly come to decide a verdict, and no longer what has ceased to.

    What decided it before has been answered, or is still in doubt.
    """
    for index, each in maps.items():
        floor, was = new.floors[index], old.floors[index].layers
        if not (was and floor.layers) or was == floor.layers:
            continue
        now = _deciding(new, index, each.map, terms_of(floor.layers.blocking, [each.map]))
        doubted = [n for doubt in floor.doubts if doubt.about == "blocking" for n in doubt.names]
        if now or doubted:
            terms = terms_of(was.blocking, [old_map := was.read()])
            before = _deciding(old, index, old_map, terms)
            answered = {*before, *(term.removeprefix(EXCEPT) for term in terms)}
            names = [name for name in doubted if name in now or name not in before]
            names += (name for name in now if name not in answered)
            if names != doubted:
                new = new.with_floor(index, with_doubt(floor, "blocking", names or None))
    return new


def _deciding(dungeon: Dungeon, floor: int, tiled: TiledMap, terms: Sequence[str]) -> list[str]:
    """Name what would change where the player gets. A level without a start is passed through."""
    if not dungeon.starts:
        return []
    starts, ends, doors, locks = _errands(dungeon, floor, roles.LINK)
    edges = [rect_around(here for here, _ in each.cells) for each in borders(dungeon, floor)]
    errands = Errands(starts or edges or ends[-1:], [*ends, *edges], doors, locks)
    level = dungeon.floors[floor]
    terms = on_level(terms, level.layers.level if level.layers else "")
    own = _terms_for(dungeon.starts, level, tiled)  # A start's shape is the player's body.
    found = [term for term in deciding_terms(tiled, terms, errands) if term not in own]
    unknown = _terms_for(dungeon.with_role(roles.DECORATION, floor=floor), level, tiled)
    found += terms_in_the_way(tiled, terms, errands, unknown)
    return [term.removeprefix(EXCEPT) for term in found]


def _terms_for(things: Sequence[Thing], floor: Floor, tiled: TiledMap) -> list[str]:
    """The terms that pick the objects which these things were made from, texts aside."""
    link, ids = floor.layers, {each.id for each in things}
    return [
        term_for(tiled, each.object, each.layer)
        for each in placed_objects(tiled)
        if link and link.ids.get(each.object.id) in ids and each.object.shape != "text"
    ]


def _errands(dungeon: Dungeon, floor: int, *more_ends: str) -> Errands:
    ends = [*dungeon.goals, *dungeon.with_role(roles.KEY, *more_ends, floor=floor)]
    doors = dungeon.with_role(*roles.DOORS, floor=floor)
    locks = [each for each in doors if each.one_way or dungeon.role_of(each) == roles.LOCK]
    groups = dungeon.starts, ends, doors, locks
    here = dungeon.floors[floor].parts
    return Errands(*([dungeon.rect_of(e) for e in group if e.id in here] for group in groups))


def with_doubt(floor: Floor, about: DoubtAbout, names: Sequence[str] | None) -> Floor:
    """Set the floor's doubt about something, or with None take it away."""
    doubts = [each for each in floor.doubts if each.about != about]
    if names is not None:
        most = None if about == "keys" else _MOST_NAMES  # Those of keys are not only for show.
        doubts.append(Doubt(about, tuple(dict.fromkeys(names))[:most]))
    return replace(floor, doubts=tuple(sorted(doubts, key=lambda each: each.about)))


def with_view_in_doubt(dungeon: Dungeon, maps: Sequence[FloorMap]) -> Dungeon:
    """Doubt that the maps of a file are seen from above, if any has signs of a side view."""
    signs = [name for each in maps for name in side_view_signs(each.map)]
    has_gravity = any(
        stand_on_walls(list(map(dungeon.rect_of, floor.things)), ~dungeon.walkable(index))
        for index, floor in enumerate(dungeon.floors)
    )
    if not (signs or has_gravity):
        return dungeon
    return replace(
        dungeon, floors=tuple(with_doubt(each, "view", signs) for each in dungeon.floors)
    )


def _like(old: TiledMap, new: TiledMap) -> TiledMap:
    """The old map with the new one's bounds."""
    x, y, w, h = new.bounds
    extent = TileLayer("", np.broadcast_to(np.uint32(0), (h, w)), (x, y))
    return replace(old, layers=[extent], infinite=True)


def _ground(tiled: TiledMap, blocking: Sequence[str], terrains: Terrains) -> tuple[Terrains, Tiles]:
    """Read the ground.

    Each IntGrid value that blocks becomes a terrain, which the user can open.
    """
    tiles = np.where(blocked_cells(tiled, blocking), np.uint8(ROCK), np.uint8(ROOM))
    for layer in (each for each in tiled.tile_layers if each.type == INT_GRID):
        for gid in filter(None, np.unique(layer.gids).tolist()):
            tile, names = tiled.tile_of(gid), [each.name for each in terrains]
            if layer.name not in blocking and f"class:{tile.type}" not in blocking:
                continue
            name = tile.type.strip()
            name = f"{layer.name} {name}" if name in TITLES else name
            if name and name not in names and len(names) < MOST_TERRAINS:
                color = rgb_of(str(tile.properties.get("color"))) or terrains[ROCK].color
                terrains = (*terrains, replace(terrains[ROCK], name=name, color=color))
                names.append(name)
            if name in names:
                tiles[(layer.gids == gid) & (tiles == ROCK)] = names.index(name)
    return terrains, tiles


def _parts(
    found: Mapping[int, Sequence[Placed]],
    ids: Mapping[int, int],
    types: EntityTypes,
    grounds: Mapping[int, Tiles],
) -> dict[int, dict[int, Part]]:
    """The rooms and things that the objects become, by floor and by id."""
    parts: dict[int, dict[int, Part]] = {index: {} for index in found}
    for index, objects in found.items():
        for each in (placed for placed in objects if placed.object.id in ids):
            if each.object.type != ROOM_CLASS:
                parts[index][ids[each.object.id]] = thing_of(each, ids, types, ours=False)
            elif room := room_of(each, ids, types, grounds[index]):
                parts[index][room.id] = room
    return parts


def _changed(floor: Floor, old: Mapping[int, Part], new: Mapping[int, Part]) -> Floor:
    def changed(plan: Parts) -> list[Part]:
        kept = (part for part in plan if part.id not in old or part.id in new)
        return [_revised(p, old[p.id], new[p.id]) if p.id in old else p for p in kept]

    base = {part.id: part for part in changed(floor.base)}
    base |= {key: part for key, part in new.items() if key not in old}
    claims = {key: base[key].fingerprint for key in floor.claims if key in base}
    plan = Parts.of(base[key] for key in sorted(base))
    return replace(floor, base=plan, edits=Parts.of(changed(floor.edits)), claims=claims)


def _revised(part: Part, old: Part, new: Part) -> Part:
    """Take over the fields and properties that have changed in the map."""
    if old == new:
        return part
    if not type(part) is type(old) is type(new):
        return new
    names = {
        each.name for each in fields(new) if getattr(old, each.name) != getattr(new, each.name)
    }
    names.update(*(group for group in _TOGETHER if names.intersection(group)))
    changes = {name: getattr(new, name) for name in names if hasattr(new, name)}
    gone = old.properties.keys() - new.properties.keys()
    changes["properties"] = {k: v for k, v in part.properties.items() if k not in gone} | {
        name: value for name, value in new.properties.items() if old.properties.get(name) != value
    }
    return replace(part, **changes)


def _shifted(floor: Floor, old: TiledMap, new: TiledMap) -> Floor:
    """An infinite map can grow to the left and upwards. What is on the floor keeps its place."""
    dx, dy = old.bounds.x - new.bounds.x, old.bounds.y - new.bounds.y
    if not (dx or dy):
        return floor

    def moved(cell: Cell) -> Cell:
        return clamped((cell[0] + dx, cell[1] + dy), Rect(0, 0, LARGEST_SIDE, LARGEST_SIDE))

    def shifted(plan: Parts) -> Parts:
        return Parts(
            tuple(replace(r, rect=Rect(*moved(r.rect[:2]), *r.rect[2:])) for r in plan.rooms),
            tuple(replace(c, path=tuple(map(moved, c.path))) for c in plan.corridors),
            tuple(replace(thing, cell=moved(thing.cell)) for thing in plan.things),
        )

    paint = rows_of(paint_under(floor, Rect(-dx, -dy, *new.bounds[2:])))
    return replace(floor, base=shifted(floor.base), edits=shifted(floor.edits), paint=paint)
