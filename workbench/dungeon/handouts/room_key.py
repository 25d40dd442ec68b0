"""The key that a game master reads beside the map: each room's number, contents and exits."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Text, verbatim
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.entities import with_files_relinked
from workbench.dungeon import edits
from workbench.dungeon.analysis import secrecy
from workbench.dungeon.analysis.caverns import caverns
from workbench.dungeon.analysis.room_graph import room_graph
from workbench.dungeon.analysis.routes import rooms_by_distance
from workbench.dungeon.analysis.walk_model import keys_needed, need_of
from workbench.dungeon.model.built_in_types import look_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import COMPASS, DRAWN_AS, Room, Thing
from workbench.dungeon.model.furnishings import FURNISHING_TITLES, is_label
from workbench.grid.cells import STEPS, Cell, apart, clamped, cut_out, enclosing, middle
from workbench.grid.flood import regions, touching

_SCENERY = (*FURNISHING_TITLES, "stairs")
_UP, _DOWN = Text("Up"), Text("Down")
_SIDES = (*COMPASS.values(), _UP, _DOWN, None)
"""The sides of a room, in the order of its exits. A link within the floor has none."""


@dataclass(frozen=True)
class KeyEntry:
    number: int
    room: Room
    name: str
    """The room's name, unless that is a plan's stand-in for none."""
    contents: tuple[Text, ...]
    exits: tuple[Text, ...]
    is_secret: bool
    """Whether the players' version leaves the room out."""
    has_news: bool
    """Whether it says more than the map shows."""


@dataclass(frozen=True)
class PassageEntry:
    """Something that stands in no room. The printed map marks it with a letter."""

    letter: str
    cell: Cell
    place: Text
    what: Text


@dataclass(frozen=True)
class _Exit:
    side: Text | None
    passed: Text | None
    """The doors and links on the way."""
    first: int
    """The id of the first of those, which tells two doors in one wall apart."""

    @property
    def title(self) -> Text:
        if self.side and self.passed:
            return Text("{where}: {what}", where=self.side, what=self.passed)
        return self.side or self.passed or Text("Passage")


@derived
def room_numbers(dungeon: Dungeon) -> Mapping[int, int]:
    """Each room's number, by its id. Those that were given none follow the way in, by floors.

    An open cavern has one, which its first chamber carries.
    """
    groups = [each for floor in range(len(dungeon.floors)) for each in caverns(dungeon, floor)]
    groups = [each for each in groups if _is_open(dungeon, each[0])]
    rooms = [each[0] for each in groups]
    numbers = {room.id: room.number for room in rooms if room.number}
    order = {each.room.id: place for place, each in enumerate(rooms_by_distance(dungeon))}
    order |= {each[0].id: min(order.get(room.id, len(order)) for room in each) for each in groups}
    taken = set(numbers.values())
    free = (number for number in count(1) if number not in taken)
    rooms.sort(key=lambda room: (dungeon.floor_of(room.id), order[room.id]))
    return numbers | {room.id: next(free) for room in rooms if not room.number}


def number_rooms(dungeon: Dungeon) -> Dungeon:
    """Set every room's number, so that later edits no longer change it."""
    numbers = room_numbers(dungeon)
    rooms = (room for floor in dungeon.floors for room in floor.rooms if room.id in numbers)
    fresh = [replace(room, number=numbers[room.id]) for room in rooms if not room.number]
    return edits.revise_parts(dungeon, fresh) if fresh else dungeon


def introduction(dungeon: Dungeon, floor: int) -> str:
    """The story and the text of the start, on the floor where play begins."""
    start = dungeon.start
    if floor != (dungeon.floor_of(start.id) if start else 0):
        return ""
    return f"{dungeon.story}\n{start.text if start else ''}".strip()


@derived
def key_of(dungeon: Dungeon, floor: int) -> list[KeyEntry]:
    """The entries of a floor's rooms, by their numbers."""
    numbers, entries = room_numbers(dungeon), []
    known = secrecy.known_cells(dungeon)[floor] | secrecy.undecided_cells(dungeon, floor)
    for rooms in (each for each in caverns(dungeon, floor) if each[0].id in numbers):
        room, things = rooms[0], {t.id: t for each in rooms for t in dungeon.contents(floor, each)}
        contents = _contents(dungeon, things.values(), rooms)
        ways = (t for each in rooms for _, way in room_graph(dungeon).exits(each) for t in way)
        name = dungeon.floors[floor].printed_name(room)
        has_news = bool(name or room.text or contents) or any(t.text or t.name for t in ways)
        is_secret = not any(cut_out(known, each.rect)[each.mask].any() for each in rooms)
        exits = _exits(dungeon, rooms)
        entries.append(KeyEntry(numbers[room.id], room, name, contents, exits, is_secret, has_news))
    return sorted(entries, key=lambda entry: entry.number)


def rooms_called(dungeon: Dungeon, names: str) -> list[list[Room]]:
    """Find the entries of a list such as `3, 7, Crypt`, each with all its chambers."""
    numbers, found = room_numbers(dungeon), []
    groups = [each for floor in range(len(dungeon.floors)) for each in caverns(dungeon, floor)]
    for name in filter(None, (each.strip() for each in names.split(","))):
        meant = [
            each
            for each in groups
            if name.casefold() in (str(numbers.get(each[0].id)), each[0].name.strip().casefold())
        ]
        if not meant:
            raise DocumentError(Text("no room has the number or the name {name}", name=name))
        found += meant
    return found


@derived
def outside_rooms(dungeon: Dungeon, floor: int) -> list[PassageEntry]:
    """What stands in the passages. Doors between rooms are among those rooms' exits."""
    level, numbers = dungeon.floors[floor], _chamber_numbers(dungeon)
    exits = {
        t.id for room in level.rooms for _, way in room_graph(dungeon).exits(room) for t in way
    }
    stretches, _ = regions(dungeon.passable(floor) & (level.room_map < 0))
    count, beside = len(level.rooms), dict[int, list[Room]]()
    for room, stretch in touching(np.where(stretches, stretches + count, level.room_map + 1)):
        if room <= count < stretch:
            beside.setdefault(stretch - count, []).append(level.rooms[room - 1])
    entries: list[PassageEntry] = []
    for thing in level.things:
        is_plain = dungeon.role_of(thing) == roles.DOOR and not _has_news(dungeon, thing)
        is_plain |= thing is dungeon.start and not thing.name and bool(level.rooms)
        if not (
            level.room_at(thing.cell)
            or thing.id in exits
            or is_plain
            or _is_scenery(dungeon, thing)
        ):
            stretch = stretches[thing.cell[::-1]] if level.bounds.holds(thing.cell) else 0
            near = [room for room in beside.get(stretch, ()) if room.id in numbers]
            place = _place_of(thing.cell, near, numbers)
            entries.append(
                PassageEntry(lettered(len(entries)), thing.cell, place, _described(dungeon, thing))
            )
    return entries


def lettered(number: int) -> str:
    """Count from 0 in letters: A to Z, then AA."""
    before, last = divmod(number, 26)
    return (lettered(before - 1) if before else "") + chr(ord("A") + last)


def _place_of(cell: Cell, rooms: list[Room], numbers: Mapping[int, int]) -> Text:
    rooms = sorted(rooms, key=lambda room: apart(cell, clamped(cell, room.rect)))
    match sorted([*dict.fromkeys(numbers[room.id] for room in rooms)][:2]):
        case [one, other]:
            return Text("Between {one} and {other}", one=one, other=other)
        case [one]:
            side = _side_of(clamped(cell, rooms[0].rect), cell)
            return Text("{side} of {room}", side=side, room=one)
    return Text("In the passages")


def _side_of(origin: Cell, cell: Cell) -> Text:
    ahead = [dx * (cell[0] - origin[0]) + dy * (cell[1] - origin[1]) for dx, dy in STEPS]
    return list(COMPASS.values())[ahead.index(max(ahead))]


@derived
def _chamber_numbers(dungeon: Dungeon) -> dict[int, int]:
    """The number of every room, and of each chamber that of its cavern."""
    numbers = room_numbers(dungeon)
    groups = (each for floor in range(len(dungeon.floors)) for each in caverns(dungeon, floor))
    return {
        room.id: numbers[each[0].id] for each in groups if each[0].id in numbers for room in each
    }


def _is_open(dungeon: Dungeon, room: Room) -> bool:
    """A room that is filled with rock has no entry."""
    walls = dungeon.walls(dungeon.floor_of(room.id))
    return not cut_out(walls, room.rect, True)[room.mask].all()


def _contents(dungeon: Dungeon, things: Iterable[Thing], rooms: list[Room]) -> tuple[Text, ...]:
    """Describe what an entry holds, and in a cavern say on which side of it."""
    centre = middle(enclosing([room.rect for room in rooms]))

    def placed(thing: Thing) -> Text:
        what = _described(dungeon, thing)
        what = Text("{thing} (start)", thing=what) if thing is dungeon.start else what
        side = _side_of(centre, thing.cell)
        return Text("{where}: {what}", where=side, what=what) if len(rooms) > 1 else what

    tally = Counter(
        placed(each)
        for each in things
        if dungeon.role_of(each) not in roles.DOORS
        and not _is_scenery(dungeon, each)
        and (dungeon.destination(each) is None or _has_news(dungeon, each))
    )
    return tuple(
        text if times == 1 else Text("{thing} × {count}", thing=text, count=times)
        for text, times in tally.items()
    )


def _has_news(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether there is more to say of a thing than the players' map shows."""
    return bool(thing.name or thing.text) or secrecy.is_secret(dungeon, thing)


def _is_scenery(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether the map says all there is of a thing, as of a plain light, a table or a label."""
    row = dungeon.type_of(thing)
    look = thing.properties.get(DRAWN_AS, row.look)
    if thing.prop:
        return not thing.text
    is_drawn = row.role == roles.LIGHT or (row.role == roles.DECORATION and look in _SCENERY)
    return (
        not thing.text if is_label(dungeon, thing) else is_drawn and not _has_news(dungeon, thing)
    )


def _described(dungeon: Dungeon, thing: Thing) -> Text:
    """Say that a thing is secret, unless its title does or its role is never in plain sight."""
    row, text = dungeon.type_of(thing), _details(dungeon, thing)
    is_secret = thing.secret or (row.role in roles.IN_PLAIN_SIGHT and not row.visible)
    says_so = look_of(row) == "secret_door" and text == row.title and row not in dungeon.types
    text = Text("{thing} (one way)", thing=text) if thing.one_way else text
    return Text("{thing} (secret)", thing=text) if is_secret and not says_so else text


def _details(dungeon: Dungeon, thing: Thing) -> Text:
    row, title = dungeon.type_of(thing), thing.title
    if row.role in roles.NUMBERED:
        title = verbatim(thing.name) if thing.name else row.title
        title = Text("{thing} {number}", thing=title, number=thing.lock) if thing.lock else title
    keys = keys_needed(dungeon).get(need_of(dungeon, thing), 1)
    if row.role == roles.LOCK and keys > 1:
        title = Text("{thing} (takes {count} to open)", thing=title, count=keys)
    shown = dungeon.properties_of(with_files_relinked(thing, lambda path: Path(path).name))
    fields = [f"{name} {value}" for name, value in shown.items() if value and name != DRAWN_AS]
    words = "" if thing is dungeon.start else thing.text.strip()
    details = "; ".join(filter(None, [words, *fields]))
    if not details:
        return title
    # "Locked iron door" needs no "Door" before it.
    says_the_title = set(str(title).lower().split()) <= set(details.lower().split())
    is_plain = row.look == "note" or (row.role == roles.MONSTER and row not in dungeon.types)
    if says_the_title or (is_plain and not thing.name):
        return verbatim(details)
    return Text("{where}: {what}", where=title, what=details)


def _exits(dungeon: Dungeon, rooms: list[Room]) -> tuple[Text, ...]:
    """Say where each way out leads, clockwise from the north, and then up and down."""
    numbers, floor = _chamber_numbers(dungeon), dungeon.floor_of(rooms[0].id)
    found: dict[_Exit, set[int]] = {}
    for room in rooms:
        for other, through, step in room_graph(dungeon).exits_by_side(room):
            if other.id in numbers and other not in rooms:
                side = _side_by(step, dungeon.floor_of(other.id) - floor)
                way = _Exit(side, _passed(dungeon, through), through[0].id if through else 0)
                found.setdefault(way, set()).add(numbers[other.id])
    ways = sorted(found, key=lambda way: (_SIDES.index(way.side), min(found[way])))
    return tuple(
        Text("{way} → {room}", way=way.title, room=", ".join(map(str, sorted(found[way]))))
        for way in ways
    )


def _side_by(step: Cell | None, floors_down: int) -> Text | None:
    """Name the side by which a step leaves a room, or else a link."""
    if step:
        return list(COMPASS.values())[STEPS.index(step)]
    if floors_down:
        return _DOWN if floors_down > 0 else _UP
    return None


def _passed(dungeon: Dungeon, things: Iterable[Thing]) -> Text | None:
    """Describe the doors and links of a way in order. Plain doors in a row are named once."""
    passed = last = None
    for thing in {each.id: each for each in things}.values():
        words = _described(dungeon, thing)
        if words != last or thing.lock or _has_news(dungeon, thing):
            passed = Text("{first}, then {second}", first=passed, second=words) if passed else words
        last = words
    return passed
