"""Making all planned floors, which ways join: their layouts, and what the plan puts in them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from workbench.core import DocumentError, Text, limits, verbatim
from workbench.core.errors import naming
from workbench.core.model import roles
from workbench.core.model.types import DROP, JUMP, EntityType
from workbench.core.progress import part
from workbench.dungeon.analysis.secrecy import is_secret
from workbench.dungeon.generators import pins
from workbench.dungeon.generators.flooding import flood
from workbench.dungeon.generators.furnishing import Furnisher, vacant_floor
from workbench.dungeon.generators.furniture import STAIRS, corners_for, lock_series, types_for
from workbench.dungeon.generators.planned.digging import DugFloor, FloorDigger, Variation
from workbench.dungeon.generators.planned.heritage import Heritage
from workbench.dungeon.generators.planned.widening import Widener, across
from workbench.dungeon.generators.site import Site
from workbench.dungeon.model.built_in_types import required_type
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import AnyPart, Corridor, Part, Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.furnishings import type_for_a_room, with_furnishings
from workbench.dungeon.model.parameters import PLAN, Options
from workbench.dungeon.model.plan import BOSS, Plan, PlannedWay
from workbench.dungeon.model.terrain import CORRIDOR, NOTHING, ROCK, rows_of
from workbench.dungeon.plan.faults import require_sound
from workbench.dungeon.plan.taking import plan_of
from workbench.dungeon.plan.walking import depths, ends_of, onward
from workbench.grid.cells import Cell, Rect, beside, cells_of, clamped, cut_out, enclosing, middle
from workbench.grid.graphs import spread
from workbench.grid.shapes import cells_along, corners_of

_OF_THE_PLAN = (*roles.DOORS, roles.KEY, roles.LINK)
_HELD = [role for role in roles.TITLES if role not in _OF_THE_PLAN]


def build_planned(
    dungeon: Dungeon,
    parameters: Mapping[int, Options],
    ids: Iterator[int],
    variation: Variation,
    unsettled: Collection[str] = (),
) -> Dungeon:
    """Make each floor whose generator is `plan`, with these parameters or else its own.

    A floor whose seed is the same keeps its layout if it can, but for the `unsettled` rooms.
    """
    require_sound(dungeon.plan)
    dungeon = with_furnishings(
        dungeon, (name for room in dungeon.plan.rooms for name in room.holds)
    )
    every = {at: parameters.get(at, floor.parameters) for at, floor in enumerate(dungeon.floors)}
    options = {at: each for at, each in every.items() if each.generator == PLAN}
    plan = dungeon.plan.on_floors([at + 1 for at in options])
    _require_pins_on_their_floors(dungeon, plan)
    by_hand = [part for part in dungeon.parts.values() if part.pinned]
    staying = {part.id for part in by_hand} | pins.tied_things(dungeon, by_hand)
    unplanned = {door.lock for door in dungeon.with_role(roles.LOCK) if door.pinned}
    unplanned -= {way.lock for way in plan.ways}
    staying.update(key.id for key in dungeon.with_role(roles.KEY) if key.lock in unplanned)
    bare = {at: _bare(dungeon, at, each, staying) for at, each in options.items()}
    dug: dict[int, DugFloor] = {}
    for done, (at, floor) in enumerate(bare.items()):
        was, now = dungeon.floors[at].parameters, floor.parameters
        is_alike = was.seed == now.seed and was.corridor_width == now.corridor_width
        is_same = is_alike and was.generator == PLAN
        settled = plan.index.keys() - set(unsettled) if is_same else ()
        own = variation if at in parameters else Variation()
        with part(done / len(bare), (done + 1) / len(bare)):
            dug[at] = FloorDigger(dungeon, at, floor, plan).dig(own, settled)
        bare[at] = _holding(floor, dug, at, plan)
    return _FloorMaker(dungeon, bare, dug, plan, ids).made()


def _require_pins_on_their_floors(dungeon: Dungeon, plan: Plan) -> None:
    for number, floor in enumerate(dungeon.floors, 1):
        for room in floor.rooms if floor.parameters.generator == PLAN else ():
            at = plan.index.get(room.name)
            if room.pinned and at is not None and plan.rooms[at].floor != number:
                cause = Text(
                    "{name} is pinned on floor {floor}, and the plan puts it on another. Unpin it",
                    name=room.name,
                    floor=number,
                )
                raise DocumentError(cause)


def _bare(dungeon: Dungeon, index: int, options: Options, staying: Collection[int]) -> Floor:
    """A floor with only the hand work on it, and the furniture of its pinned rooms."""
    floor, kept = dungeon.floors[index], pins.pinned_parts(dungeon, index)
    furniture = {
        each.id
        for each in kept.things
        if dungeon.role_of(each) not in _OF_THE_PLAN and not (each.start or each.goal)
    }
    things = (each for each in floor.things if each.id in staying or each.id in furniture)
    corridors = (each for each in kept.corridors if each.pinned)
    parts = Parts(kept.rooms, tuple(corridors), tuple(things))
    size = np.maximum(floor.bounds[2:], (options.width, options.height)).tolist()
    if parts != Parts() or floor.paint:
        options = replace(
            options, width=min(size[0], limits.BOARD_SIDE), height=min(size[1], limits.BOARD_SIDE)
        )
    return replace(pins.what_stays(floor, options, parts, ()), areas=())


def _holding(floor: Floor, dug: Mapping[int, DugFloor], index: int, plan: Plan) -> Floor:
    """Move a layout onto its floor, and enlarge the floor as far as need be."""
    own, (_, _, width, height) = dug[index], floor.bounds

    def box() -> Rect:
        cells = (Rect(*cell, 1, 1) for path in (*own.paths.values(), *own.blind) for cell in path)
        widened = (each.grown(floor.parameters.corridor_width // 2) for each in cells)
        return enclosing([*(own.room(at).rect for at in own.rooms), *widened])

    if not own.is_anchored:
        x, y, w, h = box()
        corners = Rect(2, 2, max(width - w - 3, 1), max(height - h - 3, 1))
        corner = middle(corners)
        # As far as the floor allows, stairs from above come out under their top.
        for one, other in map(plan.ends, reversed(plan.ways)):
            upper, lower = sorted((one, other), key=lambda at: plan.rooms[at].floor)
            if lower in own.rooms and upper not in own.rooms:
                top = dug[plan.rooms[upper].floor - 1].room(upper).middle
                foot = own.room(lower).middle
                corner = clamped((x + top[0] - foot[0], y + top[1] - foot[1]), corners)
        own.move(corner[0] - x, corner[1] - y)
    x, y, w, h = box()
    size = {"width": max(width, x + w + 1), "height": max(height, y + h + 1)}
    return replace(floor, parameters=Options.from_mapping(vars(floor.parameters) | size))


class _FloorMaker:
    """Turns layouts into floors. A part that is made just as it was keeps its id."""

    def __init__(
        self,
        old: Dungeon,
        bare: Mapping[int, Floor],
        dug: Mapping[int, DugFloor],
        plan: Plan,
        ids: Iterator[int],
    ) -> None:
        self._old, self._dug, self._plan, self._ids = old, dug, plan, ids
        leaving = [
            (at, part)
            for at in bare
            for part in old.floors[at].parts.values()
            if part.id not in bare[at].parts
        ]
        self._former = {(at, _identity(old, part)): part for at, part in leaving}
        self._heritage = Heritage(old, [part for _, part in leaving if isinstance(part, Thing)])
        floors = (
            self._carved(at, bare[at]) if at in bare else f for at, f in enumerate(old.floors)
        )
        self._dungeon = replace(old, floors=tuple(floors))
        self._vacant = {at: vacant_floor(self._dungeon, at) for at in bare}
        self._things: dict[int, list[Thing]] = defaultdict(list)
        self._series = lock_series(old)[0]

    def made(self) -> Dungeon:
        plan, whole = self._plan, self._old.plan
        starts, goals = ({whole.rooms[at].name for at in each} for each in ends_of(whole))
        for floor, dug in self._dug.items():
            for outline, corner in dug.rooms.values():
                for thing in outline.things:
                    self._furnish(floor, thing.moved(*corner))
        for at, way in enumerate(plan.ways):
            self._fit_doors(at, way)
        for floor in self._dug:
            self._complete_doors(floor)
        for at, room in enumerate(plan.rooms):
            with naming(place=verbatim(room.name)):
                self._fill(at, room.name in starts, room.name in goals)
        for at, way in enumerate(plan.ways):
            if len({plan.rooms[end].floor for end in plan.ends(way)}) == 2:
                self._link(at, way)
        floors = list(self._dungeon.floors)
        for at in self._dug:
            floors[at] = self._furnished(at)
        return replace(self._dungeon, floors=tuple(floors))

    def _numbered(self, floor: int, part: AnyPart) -> AnyPart:
        former = self._former.pop((floor, part.fingerprint), None)
        return replace(part, id=former.id if former else next(self._ids))

    def _carved(self, index: int, floor: Floor) -> Floor:
        dug, pinned, rooms = self._dug[index], {room.name for room in floor.rooms}, []
        for at in dug.rooms:
            planned, room = self._plan.rooms[at], dug.room(at)
            if planned.name not in pinned:
                former = self._former.pop((index, planned.name), None)
                room = replace(room, name=planned.name, text=planned.text or room.text)
                if isinstance(former, Room):
                    room = replace(room, number=former.number)
                    if not planned.templates:
                        room = replace(
                            room, type=former.type, properties=former.properties, files=former.files
                        )
                rooms.append(replace(room, id=former.id if former else next(self._ids)))
        floor = replace(floor, base=Parts(tuple(rooms)))
        hollow = floor.carved != ROCK
        footing = cut_out(dug.footing, floor.bounds) & ~hollow
        drawn = {cell for each in floor.corridors for cell in cells_along(each.path)}
        doors = (each for each in floor.things if self._old.role_of(each) in roles.DOORS)
        widener = Widener(floor, dug, self._old.with_floor(index, floor).covered(index, doors))
        corridors = []
        for path in (*dug.paths.values(), *dug.blind):
            if not drawn.issuperset(path):
                # A room comes first, since a thing beside the end may stand in a wide way's door.
                first, last = (
                    [
                        cell
                        for mask in (hollow, footing)
                        for cell in beside(end)
                        if cell not in path and mask[cell[::-1]]
                    ]
                    for end in (path[0], path[-1])
                )
                line = [first[0], *path, *[cell for cell in last if cell != first[0]][:1]]
                corridor = Corridor(0, corners_of(line), widener.widen(line))
                corridors.append(self._numbered(index, corridor))
        ground = rows_of(np.where(footing, CORRIDOR, NOTHING).astype(np.uint8))
        return replace(floor, base=Parts(tuple(rooms), tuple(corridors)), ground=ground)

    def _fit_doors(self, at: int, way: PlannedWay) -> None:
        """Put a way's doors at the end that the player comes to first, or as near as is free."""
        plan, (one, other) = self._plan, self._plan.ends(way)
        floor = plan.rooms[one].floor - 1
        if not (path := self._dug[floor].paths.get(at)):
            return
        is_level = other in self._dug[floor].rooms
        reach = depths(plan)
        is_reversed = is_level and not way.one_way and reach.get(other, 0) < reach.get(one, 0)
        # The end of a way to another floor is the alcove for its stairs.
        cells = _doorways_along(path) if is_level else _doorways_along(path)[:-1]
        if is_reversed:
            cells.reverse()
        hidden = required_type(roles.DOOR, visible=False)
        name, text = self._heritage.for_door(way)
        if way.is_locked:
            row = types_for(self._dungeon, roles.LOCK, self._series)[0]
        else:
            row = hidden if way.secret else types_for(self._dungeon, roles.DOOR)[0]

        def door_at(cell: Cell) -> Thing:
            door = replace(_door(row, cell), name=name, text=text, lock=way.lock)
            door = replace(door, secret=way.secret and way.is_locked)
            if not (way.one_way and is_level):
                return door
            inside = filter(self._dug[floor].room(one).holds, beside(cell))
            before = next(inside, None) if cell == path[0] else path[path.index(cell) - 1]
            return door.facing((cell[0] - before[0], cell[1] - before[1])) if before else door

        standing = (self._dungeon.thing_at(floor, cell) for cell in path)
        has_its_lock = way.lock and any(each and each.lock == way.lock for each in standing)
        if (way.is_locked or way.secret or way.one_way) and not has_its_lock:
            # At the far end, a longer corridor takes the lock further from the start and its key.
            is_far = self._old.wishes.key_distance and not (way.secret or way.one_way)
            if not self._hang(floor, map(door_at, cells[::-1] if is_far else cells)):
                raise self._blocked(way, floor, cells[0])
        elif (way.door or name or text) and not has_its_lock:
            self._hang(floor, map(door_at, cells))
        known = spread(ends_of(plan).starts, onward(plan, False).__getitem__)
        if way.secret and is_level and (one if is_reversed else other) in known:
            # From the far side too it must look like wall, and not like a passage that stops.
            self._hang(floor, (_door(hidden, cell) for cell in reversed(cells)))

    def _hang(self, floor: int, doors: Iterable[Thing]) -> bool:
        """Add the first of these doors that can shut its corridor, unless one by hand does so."""
        for door in doors:
            cells = self._gap_at(floor, door.cell)
            free = [cell for cell in cells if self._vacant[floor][cell[::-1]]]
            if cells and all(cell in free or self._serves_as(door, floor, cell) for cell in cells):
                for cell in free:
                    text = door.text if cell == door.cell else ""
                    self._add(floor, replace(door, cell=cell, text=text))
                return True
        return False

    def _complete_doors(self, floor: int) -> None:
        """Fill the end of a wide way in which a door by hand stands, with more like it."""
        dungeon = self._dungeon
        doors = {door.cell: door for door in dungeon.with_role(*roles.DOORS, floor=floor)}
        for path in self._dug[floor].paths.values() if doors else ():
            for gap in (self._gap_at(floor, end) for end in (path[0], path[-1])):
                own = next((doors[cell] for cell in gap if cell in doors), None)
                for cell in gap:
                    if own and self._vacant[floor][cell[::-1]]:
                        like = replace(_door(dungeon.type_of(own), cell), lock=own.lock)
                        self._add(floor, replace(like, secret=own.secret, one_way=own.one_way))

    def _gap_at(self, index: int, cell: Cell) -> list[Cell]:
        """List the cells that doors must fill to shut a way here. A wide one shuts at its ends."""
        floor = self._dungeon.floors[index]
        wide = (each for each in floor.corridors if each.width > 1)
        width = max((each.width for each in wide if cell in cells_along(each.path)), default=1)
        if width == 1:
            return [cell]
        return across(floor, cell, width) if any(map(floor.room_at, beside(cell))) else []

    def _serves_as(self, door: Thing, floor: int, cell: Cell) -> bool:
        """Whether a thing by hand stands on a cell, and does a door's job."""
        dungeon = self._dungeon
        own = dungeon.thing_at(floor, cell)
        return (
            own is not None
            and dungeon.role_of(own) in (dungeon.role_of(door), roles.LOCK)
            and door.lock in (0, own.lock)
            and door.heading in (None, own.heading)
            and (is_secret(dungeon, own) or not is_secret(dungeon, door))
        )

    def _blocked(self, way: PlannedWay, floor: int, cell: Cell) -> DocumentError:
        """Make the refusal for a way whose door or stairs would stand on hand work."""
        thing = self._dungeon.thing_at(floor, cell)
        cause = Text(
            "The way {way} needs the tile at {x}, {y}. Move or remove what is there: {thing}",
            way=way.title,
            x=cell[0],
            y=cell[1],
            thing=thing.title if thing else self._dungeon.terrain_at(floor, cell).title,
        )
        return DocumentError(cause)

    def _fill(self, at: int, is_start: bool, is_goal: bool) -> None:
        dungeon, planned = self._dungeon, self._plan.rooms[at]
        floor, treasure = planned.floor - 1, types_for(self._dungeon, roles.TREASURE)[0]
        room = self._dug[floor].room(at)
        by_hand = [each for level in dungeon.floors for each in level.things if each.pinned]
        present = [
            *dungeon.contents(floor, room),
            *(t for t in self._things[floor] if room.holds(t.cell)),
        ]
        if is_start and not any(each.start for each in by_hand):
            self._place(at, Thing(0, (0, 0), type=STAIRS.name, start=True))
        chests = [
            each for each in self._things[floor] if each in present and each.type == treasure.name
        ]
        if is_goal and not any(each.goal for each in by_hand):
            if chests:
                self._revise(floor, chests[0], replace(chests[0], goal=True))
            else:
                self._place(at, Thing(0, (0, 0), type=treasure.name, goal=True))
        key = types_for(dungeon, roles.KEY, self._series)[0]
        held = Counter(each.lock for each in present if dungeon.role_of(each) == roles.KEY)
        for number in (Counter(planned.keys) - held).elements():
            self._place(
                at, Thing(0, (0, 0), number, type=key.name, pieces=self._plan.pieces(number))
            )
        rows = [type_for_a_room(dungeon, name, _HELD) for name in planned.holds]
        by_role = {BOSS: roles.MONSTER, roles.TREASURE: roles.TREASURE}.get(planned.role)
        if by_role and all(row.role != by_role for row in rows):
            rows.append(types_for(dungeon, by_role)[0])
        wanted = Counter(row.name for row in rows) - Counter(each.type for each in present)
        for name in wanted.elements():
            self._place(at, Thing(0, (0, 0), type=name))

    def _link(self, at: int, way: PlannedWay) -> None:
        """Join two floors by stairs or, one way, by a pit down or a portal up."""
        dungeon, (one, other) = self._dungeon, self._plan.ends(way)
        first, second = (self._plan.rooms[end].floor - 1 for end in (one, other))
        here, there = self._dug[first].room(one), self._dug[second].room(other)
        alcove = self._dug[first].paths.get(at, [])[-1:]
        for link in dungeon.with_role(roles.LINK, floor=first):
            end = dungeon.destination(link) if link.leads_to in dungeon.parts else None
            is_here = here.holds(link.cell) or link.cell in alcove
            if end and end.floor == second and there.holds(end.cell) and is_here:
                return
        row = landing = STAIRS
        if way.one_way:
            row = required_type(roles.LINK, travel=DROP if first < second else JUMP)
            landing = required_type(roles.DECORATION)
        top = Thing(0, (0, 0), type=row.name, secret=way.secret and not way.is_locked)
        if alcove:
            if not self._vacant[first][alcove[0][::-1]]:
                raise self._blocked(way, first, alcove[0])
            top = self._add(first, replace(top, cell=alcove[0]))
        else:
            below = cut_out(
                self._vacant[second] & (dungeon.floors[second].room_map >= 0), here.rect
            )
            shared = cells_of(
                below & cut_out(there.mask, here.rect.moved(-there.rect.x, -there.rect.y))
            )
            liked = [(x + here.rect.x, y + here.rect.y) for x, y in shared.tolist()]
            top = self._place(one, top, liked)
        foot = Thing(0, (0, 0), type=landing.name, secret=way.secret and not way.one_way)
        foot = replace(foot, name="Landing") if way.one_way else replace(foot, leads_to=top.id)
        foot = self._place(other, foot, [top.cell])
        self._revise(first, top, replace(top, leads_to=foot.id))

    def _place(self, at: int, thing: Thing, liked: Collection[Cell] = ()) -> Thing:
        """Put a thing near the middle of a room, and best clear of its doors and other things."""
        floor = self._plan.rooms[at].floor - 1
        room, row = self._dug[floor].room(at), self._dungeon.type_of(thing)
        vacant = cut_out(self._vacant[floor], room.rect) & room.mask
        spots = [
            (x + room.rect.x, y + room.rect.y)
            for x, y in cells_of(corners_for(row.footprint, vacant)).tolist()
        ]
        if not spots:
            cause = Text("the room is too small for all that it holds")
            raise DocumentError(cause, verbatim(self._plan.rooms[at].name))
        ends = {end for path in self._dug[floor].paths.values() for end in (path[0], path[-1])}
        taken = {each.cell for each in self._things[floor]}

        def drawbacks(cell: Cell) -> tuple[bool, bool, bool, int]:
            near, (x, y) = beside(cell), room.middle
            away = (cell[0] - x) ** 2 + (cell[1] - y) ** 2
            return not ends.isdisjoint(near), cell not in liked, not taken.isdisjoint(near), away

        thing = self._heritage.for_thing(self._plan.rooms[at].name, thing)
        return self._add(floor, replace(thing, cell=min(spots, key=drawbacks)))

    def _furnish(self, floor: int, thing: Thing) -> None:
        """Add a piece of furniture, unless its place is taken or it was deleted by hand."""
        is_free = self._vacant[floor][self._dungeon.rect_of(thing).slices].all()
        if is_free and thing.fingerprint not in self._dungeon.floors[floor].claims.values():
            self._add(floor, thing)

    def _add(self, floor: int, thing: Thing) -> Thing:
        """Add a thing on vacant floor, and return it with its id."""
        self._vacant[floor][self._dungeon.rect_of(thing).slices] = False
        thing = self._numbered(floor, thing)
        self._things[floor].append(thing)
        return thing

    def _revise(self, floor: int, old: Thing, new: Thing) -> None:
        things = self._things[floor]
        things[things.index(old)] = new

    def _furnished(self, index: int) -> Floor:
        """Flood a floor and add the doors, lights and monsters that its parameters ask for."""
        floor = self._dungeon.floors[index]
        floor = replace(floor, base=replace(floor.base, things=tuple(self._things[index])))
        site = Site(replace(self._dungeon, floors=(floor,)), floor.parameters, self._ids)
        if floor.parameters.water:
            flood(site)
            # The way round through other rooms may be locked or one-way.
            for number in range(len(floor.rooms)):
                site.bridge(floor.room_map == number)
            site.bridge()
        floor, start = site.floor, next((t.cell for t in site.floor.marked if t.start), None)
        furnisher = Furnisher(site.dungeon, floor.parameters, floor.base.rooms)
        furnisher.place_the_rest(start)
        for thing in furnisher.things:
            self._furnish(index, thing)
        return replace(floor, base=replace(floor.base, things=tuple(self._things[index])))


def _identity(dungeon: Dungeon, part: Part) -> str:
    """Return what a part is known by in the next layout. For a room, that is its planned name."""
    if not isinstance(part, Room):
        return part.fingerprint
    if part.number and not part.name:
        return plan_of(dungeon).names.get(part.id, "")
    return part.name


def _doorways_along(path: list[Cell]) -> list[Cell]:
    """List the cells of a path in which a door can stand: all but its corners."""
    bends = set(corners_of(path)[1:-1])
    return [cell for cell in path if cell not in bends]


def _door(row: EntityType, cell: Cell) -> Thing:
    return Thing(0, cell, type=row.name).covering(Rect(*cell, 1, 1), row)
