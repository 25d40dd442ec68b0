"""The steps that make floors: lay each out, furnish it, and link it to its neighbours."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Text, progress
from workbench.core.errors import naming
from workbench.core.model import roles
from workbench.core.model.ids import next_id_after
from workbench.dungeon.analysis.walk_model import need_of
from workbench.dungeon.generators import pins
from workbench.dungeon.generators.areas import dig_area, require_room_for
from workbench.dungeon.generators.furnishing import (
    Furnisher,
    LockNumbers,
    place_for_stairs,
    vacant_floor,
)
from workbench.dungeon.generators.furniture import STAIRS
from workbench.dungeon.generators.locks import lift_keys, mend_locks, rewritten
from workbench.dungeon.generators.planned.building import build_planned
from workbench.dungeon.generators.planned.digging import Variation
from workbench.dungeon.generators.secret_wings import secret_wings
from workbench.dungeon.generators.site import Legacy, Site
from workbench.dungeon.generators.table import lay_out
from workbench.dungeon.generators.wishes import further_stretch, lost_by_hand, shortfall, steered
from workbench.dungeon.model.built_in_types import LEVERS
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import LAST_LOCK, AnyPart, Thing
from workbench.dungeon.model.floor import Area, Floor, Parts
from workbench.dungeon.model.parameters import (
    BSP,
    NO_GENERATOR,
    PLAN,
    DungeonOptions,
    Options,
    Wishes,
)
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.model.validation import check_floors
from workbench.dungeon.plan.file import load_plan
from workbench.dungeon.plan.patterns import PatternOptions, pattern
from workbench.dungeon.stocking.stock import restocked, stock
from workbench.dungeon.stocking.tables import load_tables
from workbench.grid.cells import Cell, Mask, Rect, cut_out, widened
from workbench.grid.paths import nearest_in

_SEED_STRIDE = 0x9E3779B9
_FEWEST_TRIES, _MOST_TRIES, _TILES_TRIED, _ROOMS_TRIED = 4, 60, 400_000, 400
"""A roll is tried again as often as these allow, while it falls short."""
_LONGEST_STRETCH = 40


def seed_below(seed: int, floors: int = 1) -> int:
    """The seed of the floor so many below one that has this seed."""
    return (seed + floors * _SEED_STRIDE) % 2**32


def new_dungeon(options: Options) -> Dungeon:
    """Generate a dungeon. With the generator `plan` and no file, the plan is a pattern."""
    plan, wishes = Plan(), Wishes.from_mapping(vars(options))
    first = Options.from_mapping(vars(options))
    path = Path(options.plan) if isinstance(options, DungeonOptions) and options.plan else None
    if path:
        plan, wished = load_plan(path)
        given = {name: value for name, value in vars(wishes).items() if value}
        wishes = replace(wished or wishes, **given)
    elif first.generator == PLAN:
        plan, first = pattern(PatternOptions(seed=first.seed)), replace(first, generator=BSP)
    total = options.floors if isinstance(options, DungeonOptions) else 1
    planned = max((room.floor for room in plan.rooms), default=0)
    generators = [PLAN if k < planned else first.generator for k in range(max(total, planned))]
    parameters = [
        replace(first, seed=seed_below(first.seed, k), generator=generator)
        for k, generator in enumerate(generators)
    ]
    floors = tuple(Floor(number, parameters=each) for number, each in enumerate(parameters, 1))
    with naming(path):
        # The first floors and the first parts both count from 1.
        made = _best_roll(Dungeon(floors, plan=plan, wishes=wishes), dict(enumerate(parameters)), 1)
    if isinstance(options, DungeonOptions) and (options.stock or options.tables):
        tables = load_tables(made, Path(options.tables)) if options.tables else ""
        return stock(replace(made, tables=tables), first.seed)
    return made


def regenerate(
    dungeon: Dungeon, parameters: Mapping[int, Options], unsettled: Collection[str] = ()
) -> Dungeon:
    """Give each of these floors a new base, built round the designer's work and joined to it.

    A floor that has no generator keeps its base. The plan's `unsettled` rooms are made anew.
    """
    return restocked(dungeon, _best_roll(dungeon, parameters, dungeon.fresh_id, unsettled))


def _best_roll(
    dungeon: Dungeon,
    parameters: Mapping[int, Options],
    first_id: int,
    unsettled: Collection[str] = (),
) -> Dungeon:
    """Roll until the wishes are met and no key that was placed by hand is newly out of reach."""
    ordinary = [k for k, each in parameters.items() if each.generator not in (NO_GENERATOR, PLAN)]
    tiles = sum(each.width * each.height for each in parameters.values())
    tries = min(_TILES_TRIED // max(tiles, 1), _MOST_TRIES)
    if any(each.generator == PLAN for each in parameters.values()):
        tries = min(tries, _ROOMS_TRIED // max(len(dungeon.plan.rooms), 1))
    found: list[tuple[int, float, int, Dungeon]] = []
    stretch = 0.0
    for salt in range(max(tries, _FEWEST_TRIES)):
        with progress.part(1 - 0.7**salt, 1 - 0.7 ** (salt + 1)) if salt else nullcontext():
            variation = Variation(salt, stretch)
            rolled = steered(
                _rolled(dungeon, parameters, count(first_id), variation, unsettled), ordinary
            )
        lost = max(lost_by_hand(rolled) - lost_by_hand(dungeon), 0) if lost_by_hand(rolled) else 0
        missed = shortfall(rolled)
        found.append((lost, missed, salt, rolled))
        if not (lost or missed) or all(e.generator == NO_GENERATOR for e in parameters.values()):
            break
        stretch = min(max(stretch + 0.8 * further_stretch(rolled), -3), _LONGEST_STRETCH)
    return min(found)[-1]


def _rolled(
    dungeon: Dungeon,
    parameters: Mapping[int, Options],
    ids: Iterator[int],
    variation: Variation,
    unsettled: Collection[str],
) -> Dungeon:
    if any(each.generator == PLAN for each in parameters.values()):
        dungeon = build_planned(dungeon, parameters, ids, variation, unsettled)
        parameters = {k: each for k, each in parameters.items() if each.generator != PLAN}
        works = _Works(_without_loose_ends(dungeon), {}, ids)
        for index in range(len(dungeon.floors) - 1):
            is_beside = any(floor.is_planned for floor in dungeon.floors[index : index + 2])
            if is_beside and parameters.keys().isdisjoint((index, index + 1)):
                works.add_stairs_down(index)
        dungeon = _having_given(replace(dungeon, floors=tuple(works.floors)), ids)
    rolled = sorted(k for k, options in parameters.items() if options.generator != NO_GENERATOR)
    kept, legacies = {}, {}
    for index in rolled:
        kept[index], legacies[index] = _inheritance(dungeon, index, ids)
    staying = (kept.get(index, floor.things) for index, floor in enumerate(dungeon.floors))
    tied = pins.tied_things(dungeon, (part for group in staying for part in group))
    floors = list(dungeon.floors)
    for index, options in parameters.items():
        if index in kept:
            floors[index] = pins.what_stays(floors[index], options, kept[index], tied)
        else:
            floors[index] = replace(floors[index], parameters=options, splits=(), loops_fitted=0)
    check_floors(floors)
    if not rolled:
        return replace(dungeon, floors=tuple(floors))
    works = _Works(_without_loose_ends(replace(dungeon, floors=tuple(floors))), legacies, ids)
    for done, index in enumerate(rolled):
        progress.report(done / len(rolled))
        works.generate(index, variation.seed(parameters[index].seed))
    result = replace(dungeon, floors=tuple(works.floors))
    if len(floors) > 1 or floors[0].areas or pins.has_hand_work(floors[0]) or dungeon.templates:
        result = lift_keys(mend_locks(result, rolled, ids), works.fresh_keys)
    return _having_given(result, ids)


def link_floors(dungeon: Dungeon, fresh: Mapping[int, Options]) -> Dungeon:
    """Generate the `fresh` floors, after floors were added, removed or reordered.

    Generated stairs then join each floor to the next, and play starts at the top.
    """
    dungeon = _without_loose_ends(replace(dungeon, next_id=dungeon.fresh_id))
    stale = {
        link.id: None
        for index, floor in enumerate(dungeon.floors)
        for link in floor.of_type(STAIRS.name)
        if _is_generated(dungeon, link) and _is_stale(dungeon, index, link)
    }
    dungeon = replace(dungeon, floors=tuple(rewritten(floor, stale) for floor in dungeon.floors))
    dungeon = regenerate(dungeon, fresh)
    works = _Works(dungeon, {}, ids := count(dungeon.fresh_id))
    works.add_entrance()
    for index in range(len(dungeon.floors)):
        works.add_stairs_down(index)
    linked = replace(dungeon, floors=tuple(works.floors))
    return _having_given(mend_locks(linked, range(len(works.floors)), ids), ids)


def regenerate_area(dungeon: Dungeon, floor: int, rect: Rect, parameters: Options) -> Dungeon:
    """Dig one rectangle afresh, and leave the rest. The floor remembers it at later rolls."""
    level = dungeon.floors[floor]
    if level.is_planned:
        raise DocumentError(Text("a floor that follows the plan has no areas; change the plan"))
    area = Area(rect.clipped(level.bounds), parameters)
    require_room_for(area.rect)
    ids = count(dungeon.fresh_id)
    areas = [each for each in level.areas if not area.rect.contains(each.rect)]
    level = replace(_pins_as_edits(dungeon, floor, area.rect), areas=(*areas, area))
    site = Site(replace(dungeon, floors=(level,)), level.parameters, ids)
    old = {room.id for room in level.base.rooms}
    dig_area(site, area)
    rooms = [room for room in site.floor.base.rooms if room.id not in old]
    furnisher = Furnisher(site.dungeon, parameters, rooms)
    inside = np.zeros(level.tiles.shape, bool)
    inside[area.rect.slices] = True
    furnisher.keep_to(inside)
    furnisher.place_the_rest(None)
    dug = dungeon.with_floor(floor, _finished(site, furnisher.things, ids))
    return _having_given(mend_locks(dug, [floor], ids), ids)


class _Works:
    """The floors while they are generated, from the top down."""

    def __init__(self, dungeon: Dungeon, rolled: Mapping[int, Legacy], ids: Iterator[int]) -> None:
        self.floors = list(dungeon.floors)
        self.ids = ids
        self.fresh_keys: set[int] = set()
        self._dungeon = dungeon
        self._waiting = dict(rolled)
        """The floors that are still to be generated."""
        used = {thing.lock for thing in dungeon.with_role(*roles.NUMBERED)}
        unused = (number for number in range(1, LAST_LOCK + 1) if number not in used)
        locked = {need_of(dungeon, door) for door in dungeon.with_role(roles.LOCK)}
        self._numbers = LockNumbers(unused, locked)
        self._landings: list[list[Cell]] = [[] for _ in self.floors]
        self._entries: dict[int, Cell] = {}
        """Where the player first arrives, by floor."""
        self._exits: dict[int, Cell] = {}
        """A way down from each floor by which the player can also come back."""
        ends = {roles.START: dungeon.start, roles.GOAL: dungeon.goal}
        self._marked = {
            role
            for role, end in ends.items()
            if end and (getattr(end, role) or dungeon.role_of(end) == role)
        }
        """The ends of play that the designer has set, so that no others are added."""
        self._survey()

    def generate(self, index: int, seed: int) -> None:
        """Generate a floor from a seed, which need not be the one that it shows."""
        if index:
            self.add_stairs_down(index - 1)
        legacy = self._waiting.pop(index)
        floor, entry = self.floors[index], self._entries.get(index)
        needed = (thing.cell for thing in floor.things if pins.is_essential(self._dungeon, thing))
        landings = dict.fromkeys([*([entry] if entry else []), *self._landings[index], *needed])
        options = floor.parameters
        if seed != options.seed:
            options = replace(options, seed=seed)
            self.floors[index] = replace(floor, parameters=options)
        site = Site(self._alone(index), options, self.ids, list(landings), legacy)
        site.marked = self._marked
        lay_out(site)
        for area in floor.areas:
            dig_area(site, area)
        site.annex()
        self._furnish(index, site)
        self.floors[index] = replace(self.floors[index], parameters=floor.parameters)

    def add_entrance(self) -> None:
        """Add an entrance to a finished top floor that has none."""
        floor, anywhere = self.floors[0], self._dungeon.walkable(0)
        if 0 in self._entries or roles.START in self._marked or not floor.is_generated:
            return
        if cell := place_for_stairs(self._alone(0), 0, self._exits.get(0), anywhere):
            self._add(0, Thing(next(self.ids), cell, type=STAIRS.name))
            self._entries[0] = cell

    def add_stairs_down(self, index: int) -> None:
        """Add stairs to a finished floor that has none, if it or the next has a generator."""
        both = self.floors[index : index + 2]
        if self._lacks_stairs_down(index) and any(floor.is_generated for floor in both):
            start, allowed = self._entries.get(index), self._fits_below(index)
            if cell := place_for_stairs(self._alone(index), 0, start, allowed):
                self._add(index, Thing(next(self.ids), cell, type=STAIRS.name))
                self._link_down(index, cell)

    def _furnish(self, index: int, site: Site) -> None:
        floor, secret = site.floor, site.secret
        rooms = [r for r in floor.base.rooms if secret is None or not secret[r.middle[::-1]]]
        furnisher = Furnisher(site.dungeon, floor.parameters, rooms)
        prize = site.dungeon.goal.cell if site.dungeon.goal else None
        entry = self._entries.get(index)
        if not entry and (index or roles.START not in self._marked):
            entry = furnisher.place_stairs(prize, secret)
        if not (prize or roles.GOAL in self._marked):
            prize = furnisher.place_chest(entry)
        down = None
        if self._lacks_stairs_down(index):
            down = furnisher.place_stairs_down(entry, self._fits_below(index))
        if entry and (end := down or self._exits.get(index) or prize):
            furnisher.place_locks(entry, end, self._numbers)
        furnisher.place_the_rest(entry)
        self.floors[index] = floor = _finished(site, furnisher.things, self.ids)
        rows = ((thing.id, self._dungeon.type_of(thing)) for thing in floor.base.things)
        self.fresh_keys.update(
            key for key, row in rows if row.role == roles.KEY and row.series != LEVERS
        )
        if down:
            self._link_down(index, down)

    def _survey(self) -> None:
        dungeon = self._dungeon
        if dungeon.start:
            self._entries[dungeon.floor_of(dungeon.start.id)] = dungeon.start.cell
        wings = (wing for legacy in self._waiting.values() for wing in legacy.wings)
        secret = {way.id for wing in wings for way in wing.ways_in}
        links = dungeon.with_role(roles.LINK)
        for link in sorted(links, key=lambda link: (dungeon.is_drop(link), link.id in secret)):
            if end := dungeon.destination(link):
                here, other = dungeon.place_of(link), dungeon.parts.get(link.leads_to)
                self._landings[end.floor].append(end.cell)
                if link.leads_to in secret:
                    continue  # It leads into a wing, and no further.
                if here.floor < end.floor:
                    self._entries.setdefault(end.floor, end.cell)
                returns = isinstance(other, Thing) and other.leads_to == link.id
                if returns and end.floor == here.floor + 1:
                    self._exits.setdefault(here.floor, here.cell)

    def _lacks_stairs_down(self, index: int) -> bool:
        wanted = index + 1 < len(self.floors) and self.floors[index].parameters.stairs_down
        # Further stairs from the plan's floors back into them would be a way that it does not have.
        is_planned_below = wanted and self.floors[index + 1].is_planned
        by_the_plan = is_planned_below and any(each.is_planned for each in self.floors[: index + 1])
        return wanted and not by_the_plan and index not in self._exits

    def _fits_below(self, index: int) -> Mask:
        """The cells of a floor under which stairs can stand on the next one."""
        below = self.floors[index + 1]
        if legacy := self._waiting.get(index + 1):
            fixed = [*below.edits.rooms, *(wing.shape for wing in legacy.wings)]
            fits = ~widened(pins.untouchable(below, []) | pins.walls_of(below, fixed, 2))
            fits &= ~self._alone(index + 1).covered(0, below.things)
        else:
            fits = vacant_floor(self._alone(index + 1), 0)
        return cut_out(fits, self.floors[index].bounds)

    def _link_down(self, index: int, cell: Cell) -> None:
        """Put stairs under those on `cell`, or as near as the floor below allows."""
        upper = self._alone(index).thing_at(0, cell)
        below, foot = self.floors[index + 1], cell
        if not self._fits_below(index)[cell[::-1]]:
            fits = vacant_floor(self._alone(index + 1), 0)
            if legacy := self._waiting.get(index + 1):
                sealed = pins.sealed_rooms(self._alone(index + 1), 0, legacy.wings)
                fits = ~pins.untouchable(below, sealed)
            foot = nearest_in(fits, cell) or (-1, -1)
        if upper and self._dungeon.type_of(upper) is STAIRS:
            lower = Thing(next(self.ids), foot, leads_to=upper.id, type=STAIRS.name)
            linked = replace(upper, leads_to=lower.id) if below.bounds.holds(foot) else None
            self.floors[index] = rewritten(self.floors[index], {upper.id: linked})
            if linked:
                self._add(index + 1, lower)
                self._exits[index], self._entries[index + 1] = cell, foot

    def _add(self, index: int, thing: Thing) -> None:
        self.floors[index] = rewritten(self.floors[index], {}, [thing])

    def _alone(self, index: int) -> Dungeon:
        return replace(self._dungeon, floors=(self.floors[index],))


def _inheritance(dungeon: Dungeon, index: int, ids: Iterator[int]) -> tuple[Parts, Legacy]:
    """What a roll keeps of a floor as its edits, and what else the new floor takes over."""
    floor, kept = dungeon.floors[index], pins.pinned_parts(dungeon, index)
    wings = list(secret_wings(dungeon, index, kept))
    kept = pins.with_wings(dungeon, kept, wings, ids)
    rooms = {room.rect: room.id for room in floor.base.rooms if room.id not in floor.claims}
    for room in kept.rooms:
        rooms.pop(room.rect, None)
    return kept, Legacy(rooms, pins.footings(dungeon, index, kept), wings)


def _having_given(dungeon: Dungeon, ids: Iterator[int]) -> Dungeon:
    return replace(dungeon, next_id=next_id_after((), next(ids)))


def _without_loose_ends(dungeon: Dungeon) -> Dungeon:
    """Remove the generated keys whose doors are gone, and the links that lead nowhere."""
    locked = {need_of(dungeon, door) for door in dungeon.with_role(roles.LOCK)}
    floors = []
    for index, floor in enumerate(dungeon.floors):
        generated = floor.base.things if floor.is_generated and not floor.is_planned else ()
        keys = [key for key in generated if dungeon.role_of(key) == roles.KEY]
        loose = [
            key
            for key in keys
            if need_of(dungeon, key) not in locked and key.id not in floor.claims
        ]
        links = (each for each in dungeon.with_role(roles.LINK, floor=index) if not each.pinned)
        loose += (link for link in links if link.leads_to and link.leads_to not in dungeon.parts)
        floors.append(rewritten(floor, dict.fromkeys(thing.id for thing in loose)))
    return replace(dungeon, floors=tuple(floors))


def _is_generated(dungeon: Dungeon, link: Thing) -> bool:
    """Whether neither end of it is hand work, and the plan does not call for it."""
    ends = [link, *filter(None, [dungeon.parts.get(link.leads_to)])]
    floors = [dungeon.floors[dungeon.floor_of(end.id)] for end in ends]
    if all(floor.is_planned for floor in floors):
        return False
    return any(floor.is_generated for floor in floors) and not any(end.pinned for end in ends)


def _is_stale(dungeon: Dungeon, floor: int, link: Thing) -> bool:
    """Stairs between floors that are no longer neighbours, or an entrance below the top."""
    end = dungeon.destination(link)
    return abs(end.floor - floor) != 1 if end else floor > 0 and not link.start


def _pins_as_edits(dungeon: Dungeon, index: int, rect: Rect) -> Floor:
    """Store what is pinned among a floor's edits, and drop the other edits inside `rect`."""
    floor, kept = dungeon.floors[index], pins.pinned_parts(dungeon, index)
    staying = {part.id for part in kept}
    inside = {thing.id for thing in floor.things_in(rect) if not pins.is_essential(dungeon, thing)}
    inside.update(room.id for room in floor.rooms if rect.contains(room.rect))
    edits = {part.id: part for part in floor.edits if part.id not in inside}
    edits |= {part.id: part for part in kept}
    claims = {part.id: part.fingerprint for part in floor.base if part.id in staying}
    layer = Parts.of(edits[key] for key in sorted(edits))
    return replace(floor, edits=layer, claims={**claims, **floor.claims})


def _finished(site: Site, furniture: list[Thing], ids: Iterator[int]) -> Floor:
    """The site's floor with its furniture, and with an id for everything."""

    def numbered(parts: Iterable[AnyPart]) -> list[AnyPart]:
        return [part if part.id else replace(part, id=next(ids)) for part in parts]

    floor, claimed = site.floor, set(site.floor.claims.values())
    taken = {cell for thing in floor.things if thing.id for cell in site.dungeon.cells_of(thing)}
    things = [
        thing
        for thing in (*floor.base.things, *furniture)
        if thing.id
        or (
            thing.fingerprint not in claimed
            and thing.cell not in taken
            and site.dungeon.is_passable(0, thing.cell)
        )
    ]
    # Stairs and chest are numbered before the corridors, so that more loops leave their ids alone.
    ends, corridors = numbered(things[:2]), numbered(floor.base.corridors)
    return replace(
        floor, base=Parts(floor.base.rooms, tuple(corridors), (*ends, *numbered(things[2:])))
    )
