"""Which of someone's keys and switches open which locks, and where their links lead."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.formats.maps.meanings.readings import (
    NOT_ITSELF,
    OF_DOORS,
    ObjectReading,
    row_for,
)
from workbench.dungeon.model.entities import LAST_LOCK, MOST_PIECES
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.properties import members_of
from workbench.io.maps.stated import (
    CONDITION,
    DESTINATION,
    KEY_COUNT,
    LOCK_NAME,
    asks_for_more,
    is_locked,
    references_of,
    says_open,
    stated,
    stated_count,
    texts_of,
)
from workbench.io.maps.tiled.records import MapObject, ObjectValue

_PULLED = EntityType("switch", role=roles.KEY, look="lever", visibility="seen")
_AMOUNT = re.compile("amount|count|quantity|uses")
_HOLDS_KEY = re.compile("(?:has|drops?|gives?|holds?|contains?) key")
_LONGEST_NAME = 3
"""The most words in the name of a key."""
_ID = re.compile("id")
_COLOR = re.compile("colou?r")
_OPENS = re.compile("door(?: id)?|opens|unlocks")
_SHARED = (
    (_COLOR,) * 2,
    (re.compile("(?:lock ?)?(?:kind|type)"),) * 2,
    (re.compile("(?:door )?id"), _OPENS),
)
"""A property of doors and one of keys, whose values pair them."""
_PAIRING = re.compile("colou?r|kind|type|channel|group|code|tag|number|index|tier|variant")
"""Matches a property that may say which key fits, if both a lock and a key have it."""
_ROLE_WORDS = any_word("door gate key keycard lock locked block")
_PEOPLE = any_word("npc merchant shop\\w*")
_SWITCH = any_word(r"switch lever button plate")


def _label(each: MapObject) -> str:
    """What pairs a lock with its key: a property, or else a word of its name, as in `RedDoor`."""
    said = stated(each, LOCK_NAME) or stated(each, CONDITION)
    if said and not isinstance(said, bool | ObjectValue):
        return _without_role(str(said))
    named = (name for name in (each.type, each.name) if _ROLE_WORDS.search(spaced(name)))
    return next(filter(None, map(_without_role, named)), "")


def _without_role(name: str) -> str:
    return _ROLE_WORDS.sub("", spaced(name)).strip()


def find_locked_ways(readings: list[ObjectReading]) -> None:
    """Make a link of each locked door that leads to another door, since no lock leads anywhere."""
    ways = {each.object.id for each in readings if each.row.role in OF_DOORS}
    for each in readings:
        end = stated(each.object, DESTINATION) if each.row.role == roles.LOCK else None
        if isinstance(end, ObjectValue) and end in ways:
            each.row = replace(row_for(roles.DOOR), role=roles.LINK)


def pair_locks(readings: list[ObjectReading]) -> None:
    """Number the locks and keys. A lock gets 0 where something unknown may open it."""
    doors = [each for each in readings if each.row.role in roles.DOORS]
    for each in doors:
        each.label = _label(each.object)
    locks = [each for each in doors if each.row.role == roles.LOCK]
    colors = {color for _, color in _unlabelled(locks, _COLOR)}
    _find_keys(readings, {each.label for each in locks} | colors)
    _pair_by_properties(doors, [each for each in readings if each.row.role == roles.KEY])
    _pair_by_reference(readings, doors)
    keys = [each for each in readings if each.row.role == roles.KEY]
    held = {(each.row.series, each.label) for each in keys}
    for each in doors:
        is_named = each.label and not each.label.isdigit() and not says_open(each.object.properties)
        if each.row.role == roles.DOOR and is_named and ("", each.label) in held:
            each.row = row_for(roles.LOCK)
        elif each.is_goal and each.label in ("", "exit"):  # Its own key, or else a plain one.
            each.label = "exit" if ("", "exit") in held else ""
    locks = [each for each in doors if each.row.role == roles.LOCK]
    _unpair_unlike_keys(locks, keys)
    if len(held) == 1 and {(e.row.series, e.label) for e in locks} == {(keys[0].row.series, "")}:
        for each in locks:  # Such as `LockedDoor`, where every key is a `SmallKey`.
            is_unlike = keys[0].label and stated(each.object, _COLOR)
            each.label = f"?{each.object.id}" if is_unlike else keys[0].label
    has_other_means = bool(locks) and any(map(_may_open_locks, readings))
    _count_keys(readings, locks, keys, has_other_means)
    numbers = _numbers([each.label for each in (*keys, *locks)])
    for each in (*keys, *locks):
        is_stated = stated(each.object, LOCK_NAME) not in (None, True)
        is_vague = each.label.startswith("?") or bool(stated(each.object, CONDITION))
        is_unknown = has_other_means or is_vague or (keys and not is_stated) or each.row.series
        is_paired = (each.row.series, each.label) in held
        each.lock = 0 if (is_unknown or each.is_goal) and not is_paired else numbers[each.label]


def _count_keys(
    readings: list[ObjectReading],
    locks: list[ObjectReading],
    keys: list[ObjectReading],
    has_other_means: bool,
) -> None:
    """Tell the keys how many their lock needs, or unpair a lock that they alone do not decide."""
    carried = {label for each in readings for label in _keys_held_by(each)} if locks else set()
    sharing, lying = (Counter(each.label for each in group) for group in (locks, keys))
    pieces = {}
    for lock in locks:
        each, label = lock.object, lock.label
        needed = stated_count(each, KEY_COUNT)
        # Whether one lock of several takes its keys away is not known.
        is_countable = 1 < needed <= MOST_PIECES and sharing[label] == 1 and not has_other_means
        has_more_keys = label in carried or (carried and (not label or "" in carried))
        if has_more_keys or asks_for_more(each) or not (needed == 1 or is_countable):
            lock.label = f"?{each.id}"
        elif needed > 1 and lying[label]:
            pieces[label] = needed
    for key in keys:
        key.pieces = pieces.get(key.label, 1)


def _keys_held_by(each: ObjectReading) -> list[str]:
    """The labels of the keys that a chest, a monster or a bag holds, or a key that is several."""
    if each.row.role == roles.KEY:
        return [each.label] if stated_count(each.object, _AMOUNT) > 1 else []
    if each.row.role not in (roles.TREASURE, roles.MONSTER, roles.START, roles.DECORATION):
        return []
    if stated(each.object, _HOLDS_KEY):
        return [""]
    values = (value for _, value in members_of(each.object.properties) if isinstance(value, str))
    items = (item for value in values for item in value.split(","))
    # A sentence about a key is no key.
    names = (words for words in map(spaced, items) if len(words.split()) <= _LONGEST_NAME)
    return [_without_role(words) for words in names if "key" in words.split()]


def _find_keys(readings: list[ObjectReading], asked: set[str]) -> None:
    """Label the keys. So does an `Item` become one, if it names a key that a lock asks for."""
    for each in readings:
        texts = (each.object.name, *texts_of(each.object))
        if each.row.role == roles.KEY:
            texts += (str(stated(each.object, _ID) or ""),)
            said = (label for label in map(_without_role, texts) if label and label in asked)
            each.label = _label(each.object) or next(said, "")
        elif asked and each.row.role in (roles.DECORATION, roles.ITEM):
            named = (text for text in texts if "key" in spaced(text).split())
            labels = [label for label in map(_without_role, named) if label in asked]
            if labels and not NOT_ITSELF.search(spaced(each.object.type)):
                each.row, each.label = row_for(roles.KEY), labels[0]


def _pair_by_properties(doors: list[ObjectReading], keys: list[ObjectReading]) -> None:
    """Label the doors and keys that have nothing else to go by with a value that they share."""
    for of_doors, of_keys in _SHARED:
        groups = _unlabelled(doors, of_doors), _unlabelled(keys, of_keys)
        shared = set.intersection(*({value for _, value in group} for group in groups))
        for each, value in (pair for group in groups for pair in group if pair[1] in shared):
            each.label = value
    named = {each.label for each in keys}
    for each, color in _unlabelled(doors, _COLOR):
        if color in named:  # Such as a door whose colour is red, where there is a `RedKey`.
            each.label = color


def _unpair_unlike_keys(locks: list[ObjectReading], keys: list[ObjectReading]) -> None:
    """Mark the plain locks as unknown for which the plain keys may not all be the same.

    Such keys differ in their pictures, or in a property that the lock has too, such as `channel`:
    from each other, or from the lock. Or one says which door it opens, and none is known by that.
    """
    plain = [each for each in keys if not each.label]
    traits = [_traits(each) for each in plain]
    names = {name for each in traits for name in each}
    differing = {name for name in names if len({each.get(name) for each in traits}) > 1}
    tiles = (each.placed.map.tileset_of(each.object.gid) for each in plain)
    look_unlike = len({(tileset.name, number) for tileset, number in filter(None, tiles)}) > 1
    may_not_fit = look_unlike or any(stated(each.object, _OPENS) for each in plain)
    are_named = any(_without_role(each.object.name) for each in plain)
    for lock in locks:
        own = _traits(lock)
        shared = (name for name in own if name in names and _PAIRING.search(name))
        fits_none = any(own[name] != traits[0].get(name) for name in shared)
        fits_none |= are_named and bool(stated(lock.object, _COLOR))
        if not lock.label and (may_not_fit or fits_none or differing.intersection(own)):
            lock.label = f"?{lock.object.id}"


def _traits(each: ObjectReading) -> dict[str, str]:
    """An object's values as text, under names that have no spaces or capitals."""
    properties = each.object.properties.items()
    return {
        spaced(name).replace(" ", ""): str(value).casefold() for name, value in properties if value
    }


def _unlabelled(
    group: list[ObjectReading], names: re.Pattern[str]
) -> list[tuple[ObjectReading, str]]:
    """The objects without a label, each with its value of such a property."""
    return [
        (each, str(stated(each.object, names) or "").casefold()) for each in group if not each.label
    ]


def _pair_by_reference(readings: list[ObjectReading], doors: list[ObjectReading]) -> None:
    """Pair a door with the one key or switch that refers to it, or that it refers to.

    It is unknown what several do together, what anything else does to a door, whether a switch
    opens a door that is not locked, and which doors a switch opens that has no reference.
    """
    places = (*OF_DOORS, roles.START, roles.GOAL)
    openers = {e.object.id: e for e in readings if e.row.role not in places}
    referred = {target for each in readings for target in references_of(each.object)}
    with_loose_switches = {
        each.map_index
        for key, each in openers.items()
        if each.row.role != roles.KEY and _is_switch(each)
        if key not in referred and not references_of(each.object)
    }
    of_door = {each.object.id: openers.keys() & references_of(each.object) for each in doors}
    for key, opener in openers.items():
        for target in of_door.keys() & references_of(opener.object):
            of_door[target].add(key)
    for door in doors:
        found = [openers[key] for key in of_door[door.object.id]]
        if not door.row.visible:  # A mere mention must not make a lock of it, which players see.
            found = [each for each in found if each.row.role == roles.KEY or _is_switch(each)]
        if found:
            opener, is_locked = found[0], door.row.role == roles.LOCK
            door.row = door.row if is_locked else row_for(roles.LOCK)
            can_open = is_locked if _is_switch(opener) else opener.row.role == roles.KEY
            is_sure = len(found) == 1 and can_open
            if is_sure := is_sure and door.row.series == opener.row.series:
                opener.row = opener.row if opener.row.role == roles.KEY else _PULLED
                opener.label = opener.label or f"#{opener.object.id}"
            door.label = opener.label if is_sure else f"?{door.object.id}"
        elif door.map_index in with_loose_switches and _is_plain_door(door):
            door.row, door.label = row_for(roles.LOCK), f"?{door.object.id}"


def _is_plain_door(each: ObjectReading) -> bool:
    return each.row.role == roles.DOOR and each.row.visible and not each.label


def _is_switch(each: ObjectReading) -> bool:
    is_plain = each.row.role in (roles.DECORATION, roles.KEY)
    return is_plain and bool(_SWITCH.search(spaced(each.object.type or each.object.name)))


def _may_open_locks(each: ObjectReading) -> bool:
    """Whether a key may come from this: from a chest, someone, another map, a switch or a bag."""
    is_start = each.row.role == roles.START
    return (
        each.row.role in (roles.LINK, roles.TREASURE, roles.MONSTER)
        or (is_start and "key" in spaced(str(each.object.properties)).split())
        or bool(_PEOPLE.search(spaced(each.object.type or each.object.name)))
        or _is_switch(each)
        or bool(references_of(each.object))
    )


def pair_links(readings: list[ObjectReading]) -> None:
    """Lead each link to the one object that it refers to, or that its only text names.

    A locked one leads nowhere, so that what lies behind it gets a note.
    """
    named: dict[tuple[int, str], list[int]] = defaultdict(list)
    for each in readings:
        named[each.map_index, each.object.name].append(each.object.id)
    for each in (each for each in readings if each.row.role == roles.LINK):
        ends = [v for v in each.object.properties.values() if isinstance(v, ObjectValue)]
        if not ends and len(texts := texts_of(each.object)) == 1 and texts[0] != each.object.name:
            ends = list(map(ObjectValue, named.get((each.map_index, texts[0]), ())))
        each.leads_to = ends[0] if len(ends) == 1 and not is_locked(each.object.properties) else 0


def _numbers(labels: Sequence[str]) -> dict[str, int]:
    """A label that is a number keeps it, and none is 1. Words get the numbers that are left."""
    numbers = {each: max(int(each or 1), 1) for each in labels if re.fullmatch("[0-9]{0,4}", each)}
    taken = set(numbers.values())
    free = (number for number in range(1, LAST_LOCK) if number not in taken)
    return numbers | {each: next(free, LAST_LOCK) for each in sorted({*labels} - numbers.keys())}
