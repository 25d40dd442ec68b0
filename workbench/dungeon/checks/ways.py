"""The problems of reach: the walk model's findings in a dungeon's words, with their fixes."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import starmap

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.problems import not_checked
from workbench.dungeon.analysis.walk_model import footing, need_of, zones_of
from workbench.dungeon.checks.misplaced import as_end
from workbench.dungeon.checks.scope import Scope, about, accept, as_habit, is_foreign, unchecked
from workbench.dungeon.edits import change_anywhere, corridors, locks
from workbench.dungeon.model.built_in_types import required_type
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import LAST_LOCK, Thing
from workbench.grid.cells import Cell, cells_of
from workbench.grid.graphs import spread
from workbench.walk.dead_ends import DeadEnd
from workbench.walk.model import Lock, MapLink, Need, Place
from workbench.walk.review import LostKeys, Review
from workbench.walk.routes import walk_through
from workbench.walk.zones import Move, Zones

DEAD_END = "dead-end"

_COORDINATE = re.compile(r'^(?:dest|target|to)\w*x |"cx"', re.IGNORECASE)
_OTHER_MAP = re.compile("map|level|room|scene", re.IGNORECASE)
_MAY_BE_ARRIVED_AT = (roles.DECORATION, roles.LINK)
_MOST_AREAS = 50
_MOST_CELLS = 2000
"""The most cells of an area to point at. A larger one is pointed at by a sample."""


def problems_of_reach(dungeon: Dungeon, scope: Scope) -> Iterator[Problem]:
    """Yield what is wrong with locks and keys, and with the ways on the floors in scope."""
    ways = _Ways(dungeon, scope)
    found = list(ways.problems())
    yield from scope.weighed(found, ways.is_shut_in)
    yield from _keys_in_doubt(dungeon, scope, found)
    yield from _doors_in_doubt(dungeon, scope, ways.review)
    yield from _locks_in_a_row(dungeon, scope)
    yield from ways.unknown_ways()
    if not ways.review.complete:
        yield not_checked(
            Text(
                "There are too many ways to use the keys for all of them to be checked. Untick "
                "Used Up for some keys, or give their locks numbers of their own"
            )
        )


def _keys_in_doubt(dungeon: Dungeon, scope: Scope, found: list[Problem]) -> Iterator[Problem]:
    """Yield a note if more would be wrong were the keys used up, where their map does not say."""
    doubts = [each for floor in dungeon.floors for each in floor.doubts if each.about == "keys"]
    if not doubts:
        return
    locks = Counter(lock.need for each in zones_of(dungeon).world.maps for lock in each.locks)
    keys = [
        replace(key, single_use=True)
        for key in _perhaps_used_up(dungeon)
        if locks[need_of(dungeon, key)] > 1
    ]
    if not keys:
        return
    tried = _Ways(change_anywhere(dungeon, keys), scope)
    known = {(each.code, each.ids, each.cells) for each in found}
    if any((e.code, e.ids, e.cells) not in known for e in tried.problems()) or (
        not tried.review.complete
    ):
        text = Text(
            "The keys are taken to last, and may not be enough if they are used up: {names}. Tick "
            "Used Up for them, or set their property single_use to true or false",
            names=", ".join(dict.fromkeys(key.type for key in keys)),
        )
        fix = Fix(Text("Accept the Guess"), partial(accept, doubts=tuple(doubts)))
        yield unchecked(dungeon, [key.id for key in keys], text, fix)


def _perhaps_used_up(dungeon: Dungeon) -> Iterator[Thing]:
    """Yield the keys whose map does not say whether they are used up."""
    for index, floor in enumerate(dungeon.floors):
        names = {name for each in floor.doubts if each.about == "keys" for name in each.names}
        keys = dungeon.with_role(roles.KEY, floor=index)
        yield from (key for key in keys if key.type in names and not key.single_use)


def _doors_in_doubt(dungeon: Dungeon, scope: Scope, review: Review) -> Iterator[Problem]:
    """Yield a note if a goal is only reached by way of things that may be locked."""
    ways = dungeon.with_role(*roles.DOORS, roles.LINK, roles.GOAL, roles.KEY)
    doubted = [e for e in ways if e.may_be_locked and dungeon.floor_of(e.id) in scope.judged]
    if not (doubted and dungeon.goals):
        return
    tried = Review(zones_of(change_anywhere(dungeon, [_shut(dungeon, each) for each in doubted])))
    lost = {*tried.missed_goals(), *tried.hopeless_starts()}
    lost.update(goal.id for goal in dungeon.goals if goal.may_be_locked)
    if lost.difference(review.missed_goals(), review.hopeless_starts()) or not tried.complete:
        text = Text(
            "The way to a goal depends on things whose names or properties are not understood: "
            "{names}. If they ask for nothing more, untick May Be Locked for them, or set their "
            "property may_be_locked to false",
            names=", ".join(dict.fromkeys(each.name or each.type for each in doubted)),
        )
        fix = Fix(Text("Accept the Guess"), partial(_trust, ids={each.id for each in doubted}))
        yield unchecked(dungeon, [each.id for each in doubted], text, fix)


def _locks_in_a_row(dungeon: Dungeon, scope: Scope) -> Iterator[Problem]:
    """Yield a note for touching locks that count as one door, where one of them would not do."""
    zones = zones_of(dungeon)
    used_up = {key.need for each in zones.world.maps for key in each.keys if key.used_up}
    used_up.update(need_of(dungeon, key) for key in _perhaps_used_up(dungeon))

    def there_and_back(here: int) -> Iterator[int]:
        free = (zone for zone in zones.onward[here] if not (zones[zone].needs or zones[here].needs))
        return (zone for zone in free if here in zones.onward[zone])

    def opened_by(leaf: Thing) -> set[int]:
        floor = dungeon.floor_of(leaf.id)
        near = {zones.at(Place(floor, *cell)) for cell in dungeon.cells_beside(leaf)}
        return set(spread(near - {0, zones.at(Place(floor, *leaf.cell))}, there_and_back))

    for floor in sorted(scope.judged):
        for lock in zones.world.maps[floor].locks:
            if len(lock.ids) == 1 or lock.need not in used_up:
                continue
            leaves = (each for each in dungeon.floors[floor].things if each.id in lock.ids)
            sides = list(map(opened_by, leaves))
            if set[int]().union(*sides) not in sides:
                text = Text(
                    "Locked doors that touch are taken for one door, which uses up one key. If "
                    "each takes a key, leave a tile between them. If not, make them one object"
                )
                yield unchecked(dungeon, list(lock.ids), text)


def _shut(dungeon: Dungeon, thing: Thing) -> Thing:
    """Return a door as a lock that has no key, and a way or a key as one that is of no use."""
    if dungeon.role_of(thing) == roles.KEY:
        return replace(thing, lock=LAST_LOCK - 1)
    if dungeon.role_of(thing) not in roles.DOORS:
        return replace(thing, leads_to=0)
    locked = required_type(roles.LOCK).name
    return replace(thing, type=locked, lock=LAST_LOCK, size=dungeon.rect_of(thing)[2:])


def _trust(dungeon: Dungeon, ids: Collection[int]) -> Dungeon:
    things = (thing for floor in dungeon.floors for thing in floor.things if thing.id in ids)
    return change_anywhere(dungeon, [replace(each, may_be_locked=False) for each in things])


def walk_to_dead_end(dungeon: Dungeon, problem: Problem) -> list[Place]:
    """Return a walk from the start to just past the move that a `dead-end` problem points at."""
    found = _by_culprit(dungeon, Review(zones_of(dungeon)))
    dead_end = found.get(problem.ids[0]) if problem.ids else None
    return walk_through(zones_of(dungeon), dead_end.walk()) if dead_end else []


def _by_culprit(dungeon: Dungeon, review: Review) -> dict[int, DeadEnd]:
    """Return each dead end by the id of the lock, the link or the one-way door that is to blame."""
    doors = {
        review.zones.at(Place(dungeon.floor_of(door.id), *cell)): door.id
        for door in dungeon.with_role(*roles.DOORS)
        if door.one_way
        for cell in dungeon.cells_of(door)
    }
    found = {}
    for each in review.dead_ends():
        if not isinstance(each.culprit, Move):
            found[each.culprit.id] = each
        elif door_id := doors.get(each.culprit.target) or doors.get(each.culprit.source):
            found.setdefault(door_id, each)
    return found


class _Ways:
    def __init__(self, dungeon: Dungeon, scope: Scope) -> None:
        self._dungeon = dungeon
        self._scope = scope
        self._zones = zones_of(dungeon)
        self.review = Review(self._zones)
        self._from_outside = self._entered_from_outside()

    def problems(self) -> Iterator[Problem]:
        maps = self._zones.world.maps
        keys = {key.need: key for each in maps for key in reversed(each.keys)}
        doors: dict[Need, list[int]] = {}
        for lock in (lock for each in maps for lock in each.locks):
            doors.setdefault(lock.need, []).extend(lock.ids)
        found = [*self._ends_out_of_reach(), *self._cut_off_areas()]
        found += (self._no_key(doors[need]) for need in sorted(doors.keys() - keys.keys()))
        lost = list(self.review.lost_keys())
        found += (self._lost(each, doors) for each in lost if _is_item(each) or each.need in doors)
        is_explained = any(_is_item(each) or each.need in doors for each in lost)
        if not is_explained and self._zones.keys.keys() >= doors.keys():
            found += self._never_passed()
        found += self._walked_around()
        for need, key in keys.items():
            if isinstance(need.which, int) and need not in doors:
                found.append(self._idle_key(key.id))
        found += starmap(self._dead_end, _by_culprit(self._dungeon, self.review).items())
        judged = self._scope.judged
        yield from (each for each in found if each.level in judged or each.code == "no-key")

    def unknown_ways(self) -> Iterator[Problem]:
        """Yield a note for each thing that may take the player to what is otherwise cut off."""
        notes = []
        for thing in self._jumps:
            text = Text(
                "It is not known where this leads: {thing}. If it takes the player somewhere, give "
                "its type the role of a way, and set Leads To",
                thing=thing.title,
            )
            notes.append(unchecked(self._dungeon, [thing.id], text))
        beyond = (self._zones[zone] for zone in self._from_outside)
        is_beyond = any(zone.goals or zone.keys for zone in beyond)
        if links := self._ways_out() if is_beyond else self._ways_out_walked_over():
            text = Text(
                "It is not known where this leads, so what lies beyond it is not checked: {thing}. "
                "If it stays on this map, set Leads To",
                thing=self._title(links[0].id),
            )
            notes.append(unchecked(self._dungeon, [link.id for link in links], text))
        yield from (note for note in notes if note.level in self._scope.judged)

    def is_shut_in(self, problem: Problem) -> bool:
        """Whether a problem's goals and keys lie where no other floor could open a way to them."""
        if problem.code not in ("chest-unreachable", "key-behind-lock") or problem.level is None:
            return False
        dungeon, zones = self._dungeon, self._zones
        inside = {
            zones.at(Place(dungeon.floor_of(thing.id), *cell))
            for thing in map(self._thing, problem.ids)
            if dungeon.role_of(thing) != roles.LOCK
            for cell in footing(dungeon, thing)
        }

        def neighbours(here: int) -> Iterator[int]:
            for zone in zones.beside[here]:
                if not ((lock := zones[zone].lock) and lock.id in problem.ids):
                    yield zone

        area = spread(inside, neighbours).keys()
        links = zones.world.links
        ends = [Place(link.floor, *cell) for link in links for cell in link.cells]
        ends += (end for link in links for end in link.landings)
        ways_in = {*map(zones.at, ends), *_at_the_edge(dungeon, problem.level)}
        return area <= set(zones.on_floor(problem.level)) - ways_in - self.review.reached

    @cached_property
    def _jumps(self) -> dict[Thing, set[int]]:
        """The decorations within reach that refer to one out of reach, each with its zones."""
        dungeon, joined, found = self._dungeon, self.review.joined, dict[Thing, set[int]]()
        referring = {
            row.name: names
            for row in dungeon.types
            if (names := [each.name for each in row.fields if each.type == "reference"])
        }

        def zones(thing: Thing) -> set[int]:
            floor = dungeon.floor_of(thing.id)
            return {self._zones.at(Place(floor, *cell)) for cell in footing(dungeon, thing)}

        for thing in dungeon.with_role(roles.DECORATION) if referring else ():
            if thing.type in referring and is_foreign(dungeon.floors[dungeon.floor_of(thing.id)]):
                values = map(dungeon.properties_of(thing).get, referring[thing.type])
                for end in (dungeon.parts.get(v) for v in values if isinstance(v, int)):
                    if isinstance(end, Thing) and dungeon.role_of(end) in _MAY_BE_ARRIVED_AT:
                        beyond = zones(end)
                        if beyond and joined.isdisjoint(beyond) and zones(thing) & joined:
                            found.setdefault(thing, set()).update(beyond)
        return found

    def _title(self, part_id: int) -> Text:
        return self._dungeon.parts[part_id].title

    def _thing(self, thing_id: int) -> Thing:
        thing = self._dungeon.parts[thing_id]
        assert isinstance(thing, Thing)
        return thing

    def _habit(self, problem: Problem) -> Problem:
        return replace(problem, severity=as_habit(self._dungeon.floors[problem.level or 0]))

    def _entered_from_outside(self) -> Collection[int]:
        """Return the zones that a player may come to by another map, or by an unknown way."""
        zones, entered = self._zones, set[int]().union(*self._jumps.values())
        for link in (ways_out := self._ways_out()):
            if _jumps_on_its_map(self._dungeon, link.id):
                entered.update(zones.on_floor(link.floor))
            for end in _ends_named_by(self._dungeon, link.id):
                floor = self._dungeon.floor_of(end.id)
                entered.update(zones.at(Place(floor, *c)) for c in footing(self._dungeon, end))
        for link in self._loose_links() if ways_out else ():
            entered |= self._zones_under(link)
        return zones.joined(entered - self.review.joined, bool).keys() - self.review.joined

    def _loose_links(self) -> list[MapLink]:
        """Return the links of another editor's maps whose other end is not known."""
        starts, floors = {spawn.id for spawn in self._zones.starts}, self._dungeon.floors
        links = (each for each in self._zones.world.links if not each.landings)
        return [each for each in links if is_foreign(floors[each.floor]) and each.id not in starts]

    def _ways_out(self) -> list[MapLink]:
        """Return the loose links that the player comes to."""
        return [
            each for each in self._loose_links() if self._zones_under(each) & self.review.joined
        ]

    def _ways_out_walked_over(self) -> list[MapLink]:
        """Return the ways out, if a goal is only reached by walking over one and on."""
        world = self._zones.world
        ends = {spawn.place for spawn in self._zones.starts}
        ends.update(place for link in world.links for place in link.landings)
        for floor, ground in enumerate(world.maps):
            ends.update(Place(floor, *cell) for cell in ground.occupants)
        links = [
            link
            for link in self._ways_out()
            if ends.isdisjoint(Place(link.floor, *cell) for cell in link.cells)
        ]
        if not (links and self._dungeon.goals):
            return []
        forced = (link._replace(forced=True) if link in links else link for link in world.links)
        tried = Review(Zones(replace(world, links=tuple(forced))))
        return links if tried.missed_goals().keys() - self.review.missed_goals().keys() else []

    def _zones_under(self, link: MapLink) -> set[int]:
        return {self._zones.at(Place(link.floor, *cell)) for cell in link.cells}

    def _ends_out_of_reach(self) -> Iterator[Problem]:
        dungeon, review = self._dungeon, self.review
        for goal, own in review.missed_goals().items():
            thing, floor = self._thing(goal), dungeon.floor_of(goal)
            text = Text("The goal cannot be reached: {thing}", thing=thing.title)
            is_cut_off = review.joined.isdisjoint(own)
            fix = self._connecting(floor, footing(dungeon, thing)[0]) if is_cut_off else None
            severity = Severity.NOTE if own[0] in self._from_outside else as_end(dungeon, thing)
            yield replace(about(dungeon, [goal], "chest-unreachable", text, fix), severity=severity)
        won = self._scope.joined_to(
            self._zones[z].floor for z in review.reached & self._zones.goals
        )
        for start in review.hopeless_starts():
            if dungeon.floor_of(start) in won:
                text = Text(
                    "No goal can be reached from this start: {thing}", thing=self._title(start)
                )
                yield replace(
                    about(dungeon, [start], "start-cut-off", text), severity=Severity.WARNING
                )

    def _cut_off_areas(self) -> Iterator[Problem]:
        """Yield the areas one by one, but the empty pockets of a drawn floor all in one note."""
        dungeon, count = self._dungeon, 0
        pockets: dict[int, list[Collection[int]]] = {}
        for area in self.review.cut_off_areas():
            index = self._zones[area[0]].floor
            if index not in self._scope.judged:
                continue
            floor = dungeon.floors[index]
            if floor.is_rolled or not self._missed.isdisjoint(area):
                severity = Severity.ERROR if floor.is_rolled else Severity.WARNING
                if (count := count + 1) <= _MOST_AREAS:
                    yield replace(self._area(index, area), severity=severity)
                elif count == _MOST_AREAS + 1:
                    text = Text("Further areas cannot be reached")
                    yield replace(self._area(index, area), text=text, severity=severity, fix=None)
            elif not (is_foreign(floor) and self._is_outskirts(index, area)):
                pockets.setdefault(index, []).append(area)
        for index, areas in pockets.items():
            yield replace(self._area(index, *areas), severity=Severity.NOTE)

    def _is_outskirts(self, floor: int, area: Collection[int]) -> bool:
        """Whether an area at the edge is the space round the walls, and not most of the map."""
        if _at_the_edge(self._dungeon, floor).isdisjoint(area):
            return False

        def is_met_there(thing: Thing) -> bool:
            if self._zones.at(Place(floor, *thing.cell)) in area:
                return True
            near = {self._zones.at(Place(floor, *cell)) for cell in footing(self._dungeon, thing)}
            return not near.isdisjoint(area) and near.isdisjoint(self.review.joined)

        if not any(map(is_met_there, self._dungeon.floors[floor].things)):
            return True
        reached = self._zones.cells(floor, set(self.review.joined)).sum()
        return not 0 < reached < self._zones.cells(floor, set(area)).sum()

    @cached_property
    def _missed(self) -> set[int]:
        """The zones of what was plainly meant to be reached, and is cut off on every side."""
        dungeon, found = self._dungeon, set[int]()
        goals = (each for each in dungeon.goals if as_end(dungeon, each) != Severity.NOTE)
        things = (*goals, *dungeon.with_role(roles.KEY, roles.TREASURE, roles.ITEM))
        meant = [(dungeon.floor_of(thing.id), footing(dungeon, thing)) for thing in things]
        for index, floor in enumerate(dungeon.floors):
            ways_out = dungeon.with_role(roles.LINK, floor=index) if is_foreign(floor) else ()
            meant += ((index, footing(dungeon, link)) for link in ways_out)
            meant += ((index, (room.middle,)) for room in floor.rooms if not is_foreign(floor))
        for index, cells in meant:
            own = {self._zones.at(Place(index, *cell)) for cell in cells}
            if self.review.joined.isdisjoint(own):
                found |= own
        return found.difference(self._from_outside)

    def _area(self, floor: int, *areas: Collection[int]) -> Problem:
        cells = cells_of(self._zones.cells(floor, set[int]().union(*areas)))
        text = counted(
            len(cells),
            "An area of {count} tile cannot be reached",
            "An area of {count} tiles cannot be reached",
        )
        if len(areas) > 1:
            text = Text(
                "{areas} areas, of {count} tiles in all, cannot be reached",
                areas=len(areas),
                count=len(cells),
            )
        if things := self._worth_reaching(floor, set[int]().union(*areas)):
            text = Text("{what}: {thing}", what=text, thing=things[0].title)
            if len(things) > 1:
                text = Text("{what}, and {count} more", what=text, count=len(things) - 1)
        if len(cells) > _MOST_CELLS:
            cells = cells[np.linspace(0, len(cells) - 1, _MOST_CELLS + 1).astype(int)]
        pointed = tuple((x, y) for x, y in cells.tolist())
        fix = self._connecting(floor, pointed[0])
        return Problem("unreachable", text, cells=pointed, level=floor, fix=fix)

    def _worth_reaching(self, floor: int, zones: set[int]) -> list[Thing]:
        """Return the treasures, keys, items and ways that are reached only from these zones."""
        dungeon, found = self._dungeon, []
        wanted = roles.TREASURE, roles.KEY, roles.ITEM, roles.LINK
        for thing in dungeon.with_role(*wanted, floor=floor):
            own = {self._zones.at(Place(floor, *cell)) for cell in footing(dungeon, thing)}
            if own & zones and self.review.joined.isdisjoint(own):
                found.append(thing)
        return found

    def _connecting(self, floor: int, area: Cell) -> Fix | None:
        """Return the fix that digs a way there, unless the player never comes to that floor."""
        if self.review.joined.isdisjoint(self._zones.on_floor(floor)):
            return None
        return Fix(Text("Connect It"), partial(_connect, floor=floor, area=area))

    def _idle_key(self, key: int) -> Problem:
        dungeon, title = self._dungeon, self._title(key)
        unpaired = [each for each in dungeon.with_role(roles.LOCK) if not each.lock]
        may_open = unpaired or dungeon.with_role(roles.DOOR)
        if may_open and is_foreign(dungeon.floors[dungeon.floor_of(key)]):
            text = Text(
                "It is not known what {key} opens. If it is a door here, make that a lock with the "
                "same number",
                key=title,
            )
            return unchecked(dungeon, [key], text)
        return self._habit(about(dungeon, [key], "no-lock", Text("{key} opens nothing", key=title)))

    def _no_key(self, doors: list[int]) -> Problem:
        door = self._thing(doors[0])
        text = Text("Lock {number} has no key", number=door.lock)
        if self._dungeon.type_of(door).series:
            text = Text("Nothing opens {thing}", thing=door.title)
        return about(self._dungeon, doors, "no-key", text)

    def _lost(self, lost: LostKeys, doors: dict[Need, list[int]]) -> Problem:
        title = self._title(lost.keys[0].id)
        if _is_item(lost):
            code = "item-unreachable"
            text = Text("This item cannot be reached: {thing}", thing=title)
        elif lost.behind_their_own:
            code, text = "key-behind-lock", Text("{key} is behind its own lock", key=title)
        else:
            code = "key-unreachable"
            text = Text("{key} is behind a lock that cannot be opened", key=title)
        move = partial(locks.move_within_reach, thing_id=lost.keys[0].id)
        ids = [*(key.id for key in lost.keys), *doors.get(lost.need, ())]
        return about(self._dungeon, ids, code, text, Fix(Text("Move It Within Reach"), move))

    def _never_passed(self) -> Iterator[Problem]:
        for number in self.review.never_passed():
            floor = self._zones[number].floor
            x, y = cells_of(self._zones.cells(floor, {number}))[0].tolist()
            text = Text("The player never gets here with what it takes to pass")
            yield Problem("never-passed", text, cells=((x, y),), level=floor)

    def _walked_around(self) -> Iterator[Problem]:
        if not all(each.lock for each in self._dungeon.with_role(roles.LOCK)):
            return  # The way round may lead through a lock that is only taken to be open.
        for need, idle in sorted(self.review.walked_around().items()):
            # A lock that is a goal is there to be opened, and not to be passed.
            ids = [leaf for lock in idle for leaf in lock.ids if not self._thing(leaf).goal]
            if not ids:
                continue
            text = Text("Lock {number} can be walked around", number=need.which)
            if need.series:
                text = Text("{thing} can be walked around", thing=self._title(ids[0]))
            yield self._habit(about(self._dungeon, ids, "lock-bypassed", text))

    def _dead_end(self, culprit: int, dead_end: DeadEnd) -> Problem:
        text = Text("Dead end: a key used up here can put the goal out of reach")
        if not isinstance(dead_end.culprit, Lock):
            title = self._title(culprit)
            text = Text("Dead end: after this, the goal can be out of reach: {thing}", thing=title)
        return about(
            self._dungeon, [culprit, *(each.id for each in dead_end.alike)], DEAD_END, text
        )


def _is_item(lost: LostKeys) -> bool:
    return isinstance(lost.need.which, str)


def _jumps_on_its_map(dungeon: Dungeon, link: int) -> bool:
    """Whether a link's properties give the coordinates of its other end, and no other map."""
    properties = dungeon.properties_of(dungeon.parts[link]) if link else {}
    has_place = any(_COORDINATE.search(f"{name} {value}") for name, value in properties.items())
    return has_place and not any(map(_OTHER_MAP.search, properties))


def _ends_named_by(dungeon: Dungeon, link: int) -> list[Thing]:
    """Return the things that a link's properties refer to, or name on its floor."""
    if not isinstance(thing := dungeon.parts.get(link), Thing):
        return []
    properties = dungeon.properties_of(thing)
    fields = (each for each in dungeon.type_of(thing).fields if each.type == "reference")
    ids = (properties.get(each.name) for each in fields)
    ends = [dungeon.parts.get(each) for each in ids if isinstance(each, int)]
    if not any(map(_OTHER_MAP.search, properties)):
        names = set(properties.values()) - {"", thing.name}
        ends += (e for e in dungeon.floors[dungeon.floor_of(link)].things if e.name in names)
    return [end for end in ends if isinstance(end, Thing)]


@derived
def _at_the_edge(dungeon: Dungeon, floor: int) -> set[int]:
    """Return the zones at a floor's edge."""
    labels = zones_of(dungeon).labels(floor)
    return set(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]).tolist())


def _connect(dungeon: Dungeon, floor: int, area: Cell) -> Dungeon:
    """Dig to the part of the floor that the player comes to first, so as to lead round no lock."""
    zones = zones_of(dungeon)
    here = zones.on_floor(floor)
    for zone in zones.joined(zones.starts.values(), bool):
        if zone in here and not zones[zone].item:
            plain = zones.joined([zone], lambda each: each in here and not zones[each].needs)
            return corridors.connect(dungeon, floor, area, zones.cells(floor, plain))
    return dungeon
