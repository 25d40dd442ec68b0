"""What the objects of someone's map do in play, as far as their classes, names and properties tell.

A class keeps its name, and becomes a type with a role. Where its objects differ in their roles, the
odd ones get a variant of it, such as `Door (lock)`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from workbench.core.model import roles
from workbench.core.model.types import JUMP, EntityType, EntityTypes
from workbench.dungeon.formats.maps.objects import (
    PLAIN_TYPE,
    ROOM_CLASS,
    Placed,
    placed_objects,
    variant_name,
)
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES, default_type
from workbench.dungeon.model.entities import LAST_LOCK, MOST_PIECES
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.properties import members_of
from workbench.io.maps.tiled.blocking import is_wall
from workbench.io.maps.tiled.records import MapObject, ObjectValue, PropertyValue, TiledMap

_BUILT_IN = {spaced(row.name): row for row in DEFAULT_TYPES}
_SCENERY = EntityType("scenery", visibility="seen")
"""The type of nameless pictures on a scenery layer. Others are unseen: they may be loot or foes."""
_OF_SCENERY = any_word(r"scenery deco\w* prop tree plant furniture background ground building")
_TEXT = next(row for row in DEFAULT_TYPES if row.role == roles.DECORATION)
_LINK = next(row for row in DEFAULT_TYPES if row.travel == JUMP)
_PULLED = EntityType("switch", role=roles.KEY, look="lever", visibility="seen")

_OF_DOORS = (*roles.DOORS, roles.LINK)
_TRAITS = ("role", "series", "travel", "entrance", "visibility", "look")

_MARKER = r"(?: (?:point|pos|position|loc|location|area|zone|marker|tile))?(?: \d+)?"
_HERO = r"(?:player|hero|p(?= \d))(?: \d+)?"
_START = re.compile(
    rf"(?:{_HERO}(?: ?start| ?spawn(?:er|point)?)?|(?:start|spawn) {_HERO}"
    rf"|(?:level )?(?:start|starting|startpoint)){_MARKER}"
)
_ENTRANCE = re.compile(rf"(?:level )?(?:entrance|entry){_MARKER}")
_SPAWN = re.compile(rf"(?:spawn|spawnpoint){_MARKER}")
_GOAL = re.compile(rf"(?:level )?(?:goal|exit|finish|end|win|victory|next level){_MARKER}")
_PLAIN_CLASS = re.compile(r"|object|entity|marker|point|location|position|event|trigger")
_OF_OTHERS = any_word("path patrol route waypoint camera platform npc guard")
"""Words for a layer whose starts and ends are not the player's."""
_FOES = any_word(r"monster enem(?:y|ie) mob boss creature zombie")
_NOT_ITSELF = any_word(r"target trigger sound frame sign spawn\w* hint text label")
"""Words that make a door or a key something else: `door_sound`."""
_GIVES_WAY = r"(?:secret|hidden|fake|false|illusory|breakable|destructible|cracked|bombable)"
_BY_WORD = (
    (roles.DOOR, any_word(rf"door gate {_GIVES_WAY}\s(?:wall|passage)")),
    (roles.KEY, any_word("key keycard")),
    (roles.LINK, any_word(r"stair\w* portal warp teleport\w* exit transition map\s?change")),
    (roles.TREASURE, any_word(r"\w*chest treasure")),
    (roles.LIGHT, any_word(r"torch lamp lantern candle \w*light")),
    (roles.TRAP, any_word("trap spike")),
    (roles.MONSTER, _FOES),
)
_LOCK_NAME = re.compile(
    r"(?:lock|key)(?: id| name| colou?r)?|locked ?(?:with|by)|(?:requires?d?|needs?) key"
)
_CONDITION = re.compile(r"(?:require[sd]?|needs?)(?: item)?")
"""Matches a property that may name a key, or anything else in the game."""
_KEY_COUNT = re.compile(
    r"(?:(?:require[sd]?|needs?|needed|num|number of) )?keys(?: required| needed| count)?"
    r"|key (?:count|cost)"
)
_PRICE = re.compile(r"cost|price|.+ (?:required|needed)|(?:require[sd]?|needs?) .+")
"""Matches a property that may ask for anything, such as `coinsRequired`."""
_ONE_WAY = re.compile("(?:is )?one ?way")
_AMOUNT = re.compile("amount|count|quantity|uses")
_HOLDS_KEY = re.compile("(?:has|drops?|gives?|holds?|contains?) key")
_LONGEST_NAME = 3
"""Of a key, in words."""
_ID = re.compile("id")
_SHARED = (
    (re.compile("colou?r"),) * 2,
    (re.compile("(?:key |lock )?(?:kind|type)"),) * 2,
    (re.compile("(?:door )?id"), re.compile("door(?: id)?|opens|unlocks")),
)
"""A property of doors and one of keys, whose values pair them."""
_LOCKED = re.compile("(?:is )?locked")
_STANDS_OPEN = re.compile("(?:is |starts? )?open(?:ed)?")
_DESTINATION = re.compile(
    r"to|link|(?:target|dest|destination|next|to)(?: (?:map|level|room))?|map|level|connects to"
)
_ROLE_WORDS = any_word("door gate key keycard lock locked")
_NO = ("false", "none", "no", "0", "-1", "[]")
_PEOPLE = any_word("npc merchant shop\\w*")
_SWITCH = any_word(r"switch lever button plate")


@dataclass(frozen=True)
class Understood:
    """The objects that become rooms and things. Each has its type's name as its class."""

    objects: list[list[Placed]]
    """The objects of each map."""
    types: dict[str, EntityType]
    """The types that they need, but for the built-in ones, with no fields yet."""
    doubtful_starts: list[list[str]]
    """The names of each map's objects that are taken for starts for want of better ones."""


@dataclass
class _Reading:
    """What one object is taken for."""

    placed: Placed
    map_index: int
    row: EntityType
    """Its role and look. It is named as a type should be where the object has no class."""
    may_start: bool = False
    is_entrance: bool = False
    """Whether it is a way in, at which play starts unless there is a better start."""
    is_goal: bool = False
    """Whether it is a lock that wins once it is opened."""
    label: str = ""
    """What a lock shares with its key. One that begins with `?` has no known key."""
    lock: int = 0
    pieces: int = 1
    leads_to: int = 0

    @property
    def object(self) -> MapObject:
        return self.placed.object


def understood(maps: Sequence[TiledMap], blocking: Sequence[str], known: EntityTypes) -> Understood:
    """Read the objects of the maps of one file. Shapes that block the way are left out.

    `known` are the types that the dungeon has already.
    """
    readings = [
        _read(placed, index)
        for index, tiled in enumerate(maps)
        for placed in _whole_objects(tiled, blocking)
    ]
    doubtful = _choose_starts(readings, len(maps))
    _find_locked_ways(readings)
    _pair_locks(readings)
    _pair_links(readings)
    names, types = _type_names(readings, known)
    objects: list[list[Placed]] = [[] for _ in maps]
    for each, name in zip(readings, names, strict=True):
        properties = {**each.object.properties, **_our_fields(each)}
        typed = replace(each.object, type=name, properties=properties)
        objects[each.map_index].append(replace(each.placed, object=typed))
    return Understood(objects, types, doubtful)


def _whole_objects(tiled: TiledMap, blocking: Sequence[str]) -> Iterator[Placed]:
    """The objects, with what they inherit from their tiles and classes."""
    for placed in placed_objects(tiled):
        each = placed.object
        # An object with no id is only a picture, such as a level's background in LDtk.
        if each.id and not is_wall(tiled, blocking, each, placed.layer):
            whole = replace(each, type=tiled.class_of(each), properties=tiled.properties_of(each))
            yield replace(placed, object=whole)


def _row(role: str) -> EntityType:
    return default_type(role) or EntityType(role, role=role)


def _read(placed: Placed, index: int) -> _Reading:
    each = placed.object
    kind, name, layer = spaced(each.type), spaced(each.name), spaced(placed.layer.name)
    is_an_area = not each.gid and (each.shape == "polygon" or min(each.width, each.height) > 0)
    if is_an_area and ((kind or name) == ROOM_CLASS or (not kind and layer == "rooms")):
        return _Reading(placed, index, EntityType(ROOM_CLASS))
    is_marker = _PLAIN_CLASS.fullmatch(kind) or _SPAWN.fullmatch(kind)
    if _OF_OTHERS.search(layer) and name in ("start", "end", "goal"):
        name = ""
    elif not (kind or name) and (_START.fullmatch(layer) or _SPAWN.fullmatch(layer)):
        return _Reading(placed, index, EntityType(PLAIN_TYPE), may_start=True)
    elif not (kind or name) and _GOAL.fullmatch(layer):
        name = layer
    if _SPAWN.fullmatch(kind or name) and "player" in map(spaced, _texts(each)):
        name = "player"
    if _START.fullmatch(kind) or (is_marker and _START.fullmatch(name) and not _FOES.search(layer)):
        return _Reading(placed, index, _row(roles.START))
    if _SPAWN.fullmatch(kind) or _SPAWN.match(name if is_marker else ""):
        # The name of a spawn is what it spawns.
        is_for_foes = _FOES.search(" ".join([name, layer, *map(spaced, each.properties)]))
        may_start = not is_for_foes and (not name or bool(_SPAWN.match(name)))
        return _Reading(
            placed, index, _row(roles.MONSTER if is_for_foes else roles.DECORATION), may_start
        )
    row = _row_called(kind) or (_row_called(name) if is_marker or _GOAL.fullmatch(name) else None)
    is_entrance = bool(_ENTRANCE.fullmatch(kind) or _ENTRANCE.fullmatch(name))
    if row is None and is_entrance:
        row = _LINK
    if row is None and is_marker and each.shape != "text":
        of_layer = _row_called(layer)
        row = of_layer if of_layer and of_layer.role in (*_OF_DOORS, roles.KEY) else None
    if row is None:
        is_scenery = (
            each.gid and not (kind or name or each.properties) and _OF_SCENERY.search(layer)
        )
        plain = _SCENERY if is_scenery else EntityType(PLAIN_TYPE)
        row = _TEXT if each.shape == "text" else plain
    row = _refined(row, each)
    if row.role in roles.DOORS and "exit door" in (kind, name):
        row = _row(roles.GOAL)
    if row.role == roles.GOAL and _is_locked(each):
        return _Reading(placed, index, _row(roles.LOCK), is_goal=True)
    is_entrance &= row.role in (roles.LINK, roles.DOOR)
    return _Reading(placed, index, row, bool(_START.fullmatch(name)), is_entrance)


@lru_cache(maxsize=1024)
def _row_called(words: str) -> EntityType | None:
    if words in _BUILT_IN:
        return _BUILT_IN[words]
    if _GOAL.fullmatch(words):
        return _row(roles.GOAL)
    found = (role for role, pattern in _BY_WORD if pattern.search(words))
    role = None if _NOT_ITSELF.search(words) else next(found, None)
    if role == roles.DOOR and re.search(rf"\b{_GIVES_WAY}\b", words):
        return default_type(role, visibility="hidden")
    if role == roles.LINK:
        return _LINK
    return (
        _row(roles.LOCK if role == roles.DOOR and _LOCKED.search(words) else role) if role else None
    )


def _refined(row: EntityType, each: MapObject) -> EntityType:
    """Make a door a lock, or a door or an exit a way to another place, if its properties say so."""
    if row.role == roles.GOAL and isinstance(_property(each, _DESTINATION), ObjectValue):
        return _LINK
    if row.role != roles.DOOR or not row.visible:
        return row
    if _is_locked(each) or _is_one_way(each):
        return _row(roles.LOCK)
    return replace(row, role=roles.LINK) if _property(each, _DESTINATION) else row


def _is_locked(each: MapObject) -> bool:
    signs = (_LOCKED, _LOCK_NAME, _CONDITION, _KEY_COUNT, _PRICE)
    return any(_property(each, names) for names in signs) and not _says_open(each)


def _says_open(each: MapObject) -> bool:
    says_if_locked = any(_LOCKED.fullmatch(spaced(name)) for name in each.properties)
    return bool(_property(each, _STANDS_OPEN)) or (says_if_locked and not _property(each, _LOCKED))


def _is_one_way(each: MapObject) -> bool:
    """Whether a door opens from one side only, and does not say which as our `one_way` does."""
    is_called_so = _ONE_WAY.search(spaced(each.type)) and "one_way" not in each.properties
    return bool(is_called_so) or _property(each, _ONE_WAY) in (True, "true")


def _count(each: MapObject, names: re.Pattern[str]) -> int:
    """The number in such a property: 1 if there is none, and 0 if it holds anything else."""
    value = _property(each, names) or 1
    is_number = re.fullmatch("[0-9]{1,9}", str(value)) and not isinstance(value, ObjectValue)
    return int(str(value)) if is_number else 0


def _property(each: MapObject, names: re.Pattern[str]) -> PropertyValue | None:
    """The first property with such a name whose value is not a way to say no."""
    values = (value for name, value in each.properties.items() if names.fullmatch(spaced(name)))
    return next((value for value in values if value and str(value).lower() not in _NO), None)


def _texts(each: MapObject) -> list[str]:
    return [value for value in each.properties.values() if value and isinstance(value, str)]


def _references(each: MapObject) -> list[int]:
    values = (value for _, value in members_of(each.properties))
    return [value for value in values if value and isinstance(value, ObjectValue)]


def _choose_starts(readings: list[_Reading], maps: int) -> list[list[str]]:
    """Where a file has no sure start, take what may be one. A map's one plain spawn is no guess."""
    doubtful: list[list[str]] = [[] for _ in range(maps)]
    has_start = any(each.row.role == roles.START for each in readings)
    candidates = [] if has_start else [each for each in readings if each.may_start]
    for each in readings:
        each.is_entrance &= not (has_start or candidates)
    counts = Counter(each.map_index for each in candidates)
    for each in candidates:
        each.row = _row(roles.START)
        label = each.object.name or each.object.type or each.placed.layer.name
        is_plain = _SPAWN.fullmatch(spaced(label)) or not (each.object.name or each.object.type)
        is_plain = is_plain and not each.object.properties
        if not (
            is_plain
            and counts[each.map_index] == 1
            and each.placed.rect_as(roles.START)[2:] == (1, 1)
        ):
            doubtful[each.map_index].append(label)
    return doubtful


def _label(each: MapObject) -> str:
    """What pairs a lock with its key: a property, or else a word of its name, as in `RedDoor`."""
    stated = _property(each, _LOCK_NAME) or _property(each, _CONDITION)
    if stated and not isinstance(stated, bool | ObjectValue):
        return _without_role(str(stated))
    named = (name for name in (each.type, each.name) if _ROLE_WORDS.search(spaced(name)))
    return next(filter(None, map(_without_role, named)), "")


def _without_role(name: str) -> str:
    return _ROLE_WORDS.sub("", spaced(name)).strip()


def _find_locked_ways(readings: list[_Reading]) -> None:
    """Make a link of each locked door that leads to another door, since no lock leads anywhere."""
    ways = {each.object.id for each in readings if each.row.role in _OF_DOORS}
    for each in readings:
        end = _property(each.object, _DESTINATION) if each.row.role == roles.LOCK else None
        if isinstance(end, ObjectValue) and end in ways:
            each.row = replace(_row(roles.DOOR), role=roles.LINK)


def _pair_locks(readings: list[_Reading]) -> None:
    """Number the locks and keys. A lock gets 0 where something unknown may open it."""
    doors = [each for each in readings if each.row.role in roles.DOORS]
    for each in doors:
        each.label = _label(each.object)
    _find_keys(readings, {each.label for each in doors if each.row.role == roles.LOCK})
    _pair_by_properties(doors, [each for each in readings if each.row.role == roles.KEY])
    _pair_by_reference(readings, doors)
    keys = [each for each in readings if each.row.role == roles.KEY]
    held = {(each.row.series, each.label) for each in keys}
    for each in doors:
        is_named = each.label and not each.label.isdigit() and not _says_open(each.object)
        if each.row.role == roles.DOOR and is_named and ("", each.label) in held:
            each.row = _row(roles.LOCK)
        elif each.is_goal and each.label in ("", "exit"):  # Its own key, or else a plain one.
            each.label = "exit" if ("", "exit") in held else ""
    locks = [each for each in doors if each.row.role == roles.LOCK]
    if len(held) == 1 and {(e.row.series, e.label) for e in locks} == {(keys[0].row.series, "")}:
        for each in locks:  # Such as `LockedDoor`, where every key is a `SmallKey`.
            each.label = keys[0].label
    has_other_means = bool(locks) and any(map(_may_open_locks, readings))
    _count_keys(readings, locks, keys, has_other_means)
    numbers = _numbers([each.label for each in (*keys, *locks)])
    for each in (*keys, *locks):
        is_stated = _property(each.object, _LOCK_NAME) not in (None, True)
        is_vague = each.label.startswith("?") or bool(_property(each.object, _CONDITION))
        is_unknown = has_other_means or is_vague or (keys and not is_stated) or each.row.series
        is_paired = (each.row.series, each.label) in held
        each.lock = 0 if (is_unknown or each.is_goal) and not is_paired else numbers[each.label]


def _count_keys(
    readings: list[_Reading], locks: list[_Reading], keys: list[_Reading], has_other_means: bool
) -> None:
    """Tell the keys how many their lock needs, or unpair a lock that they alone do not decide."""
    carried = {label for each in readings for label in _keys_held_by(each)} if locks else set()
    sharing, lying = (Counter(each.label for each in group) for group in (locks, keys))
    pieces = {}
    for lock in locks:
        each, label = lock.object, lock.label
        needed = _count(each, _KEY_COUNT)
        # Whether one lock of several takes its keys away is not known.
        is_countable = 1 < needed <= MOST_PIECES and sharing[label] == 1 and not has_other_means
        has_more_keys = label in carried or (carried and (not label or "" in carried))
        if has_more_keys or _asks_for_more(each) or not (needed == 1 or is_countable):
            lock.label = f"?{each.id}"
        elif needed > 1 and lying[label]:
            pieces[label] = needed
    for key in keys:
        key.pieces = pieces.get(key.label, 1)


def _asks_for_more(each: MapObject) -> bool:
    """Whether a lock has a condition that is not about keys."""
    of_keys = (_LOCK_NAME, _CONDITION, _KEY_COUNT)
    others = {
        name: value
        for name, value in each.properties.items()
        if not any(names.fullmatch(spaced(name)) for names in of_keys)
    }
    return _is_one_way(each) or bool(_property(replace(each, properties=others), _PRICE))


def _keys_held_by(each: _Reading) -> list[str]:
    """The labels of the keys that a chest, a monster or a bag holds, or a key that is several."""
    if each.row.role == roles.KEY:
        return [each.label] if _count(each.object, _AMOUNT) > 1 else []
    if each.row.role not in (roles.TREASURE, roles.MONSTER, roles.START, roles.DECORATION):
        return []
    if _property(each.object, _HOLDS_KEY):
        return [""]
    values = (value for _, value in members_of(each.object.properties) if isinstance(value, str))
    items = (item for value in values for item in value.split(","))
    # A sentence about a key is no key.
    names = (words for words in map(spaced, items) if len(words.split()) <= _LONGEST_NAME)
    return [_without_role(words) for words in names if "key" in words.split()]


def _find_keys(readings: list[_Reading], asked: set[str]) -> None:
    """Label the keys. So does an `Item` become one, if it names a key that a lock asks for."""
    for each in readings:
        texts = (each.object.name, *_texts(each.object))
        if each.row.role == roles.KEY:
            texts += (str(_property(each.object, _ID) or ""),)
            stated = (label for label in map(_without_role, texts) if label and label in asked)
            each.label = _label(each.object) or next(stated, "")
        elif asked and each.row.role in (roles.DECORATION, roles.ITEM):
            named = (text for text in texts if "key" in spaced(text).split())
            labels = [label for label in map(_without_role, named) if label in asked]
            if labels and not _NOT_ITSELF.search(spaced(each.object.type)):
                each.row, each.label = _row(roles.KEY), labels[0]


def _pair_by_properties(doors: list[_Reading], keys: list[_Reading]) -> None:
    """Label the doors and keys that have nothing else to go by with a value that they share.

    Ids on both sides may pair them or only count them, so such a lock's key is not known.
    """
    for of_doors, of_keys in _SHARED:
        groups = _unlabelled(doors, of_doors), _unlabelled(keys, of_keys)
        shared = set.intersection(*({value for _, value in group} for group in groups))
        for each, value in (pair for group in groups for pair in group if pair[1] in shared):
            each.label = value
    if len({value for _, value in _unlabelled(keys, _ID)}) > 1:
        for door, value in _unlabelled(doors, _ID):
            door.label = f"?{door.object.id}" if value and door.row.role == roles.LOCK else ""


def _unlabelled(group: list[_Reading], names: re.Pattern[str]) -> list[tuple[_Reading, str]]:
    """Those without a label, each with its value of such a property."""
    return [(each, str(_property(each.object, names) or "")) for each in group if not each.label]


def _pair_by_reference(readings: list[_Reading], doors: list[_Reading]) -> None:
    """Pair a door with the one key or switch that refers to it, or that it refers to.

    It is unknown what several do together, what anything else does to a door, whether a switch
    opens a door that is not locked, and which doors a switch opens that has no reference.
    """
    places = (*_OF_DOORS, roles.START, roles.GOAL)
    openers = {e.object.id: e for e in readings if e.row.role not in places}
    referred = {target for each in readings for target in _references(each.object)}
    with_loose_switches = {
        each.map_index
        for key, each in openers.items()
        if each.row.role != roles.KEY and _is_switch(each)
        if key not in referred and not _references(each.object)
    }
    of_door = {each.object.id: openers.keys() & _references(each.object) for each in doors}
    for key, opener in openers.items():
        for target in of_door.keys() & _references(opener.object):
            of_door[target].add(key)
    for door in doors:
        found = [openers[key] for key in of_door[door.object.id]]
        if not door.row.visible:  # A mere mention must not make a lock of it, which players see.
            found = [each for each in found if each.row.role == roles.KEY or _is_switch(each)]
        if found:
            opener, is_locked = found[0], door.row.role == roles.LOCK
            door.row = door.row if is_locked else _row(roles.LOCK)
            can_open = is_locked if _is_switch(opener) else opener.row.role == roles.KEY
            is_sure = len(found) == 1 and can_open
            if is_sure := is_sure and door.row.series == opener.row.series:
                opener.row = opener.row if opener.row.role == roles.KEY else _PULLED
                opener.label = opener.label or f"#{opener.object.id}"
            door.label = opener.label if is_sure else f"?{door.object.id}"
        elif door.map_index in with_loose_switches and _is_plain_door(door):
            door.row, door.label = _row(roles.LOCK), f"?{door.object.id}"


def _is_plain_door(each: _Reading) -> bool:
    return each.row.role == roles.DOOR and each.row.visible and not each.label


def _is_switch(each: _Reading) -> bool:
    is_plain = each.row.role in (roles.DECORATION, roles.KEY)
    return is_plain and bool(_SWITCH.search(spaced(each.object.type or each.object.name)))


def _may_open_locks(each: _Reading) -> bool:
    """Whether a key may come from this: from a chest, someone, another map, a switch or a bag."""
    is_start = each.row.role == roles.START
    return (
        each.row.role in (roles.LINK, roles.TREASURE, roles.MONSTER)
        or (is_start and "key" in spaced(str(each.object.properties)).split())
        or bool(_PEOPLE.search(spaced(each.object.type or each.object.name)))
        or _is_switch(each)
        or bool(_references(each.object))
    )


def _pair_links(readings: list[_Reading]) -> None:
    """Lead each link to the one object that it refers to, or that its only text names.

    A locked one leads nowhere, so that what lies behind it gets a note.
    """
    named: dict[tuple[int, str], list[int]] = defaultdict(list)
    for each in readings:
        named[each.map_index, each.object.name].append(each.object.id)
    for each in (each for each in readings if each.row.role == roles.LINK):
        ends = [v for v in each.object.properties.values() if isinstance(v, ObjectValue)]
        if not ends and len(texts := _texts(each.object)) == 1 and texts[0] != each.object.name:
            ends = list(map(ObjectValue, named.get((each.map_index, texts[0]), ())))
        each.leads_to = ends[0] if len(ends) == 1 and not _is_locked(each.object) else 0


def _numbers(labels: Sequence[str]) -> dict[str, int]:
    """A label that is a number keeps it, and none is 1. Words get the numbers that are left."""
    numbers = {each: max(int(each or 1), 1) for each in labels if re.fullmatch("[0-9]{0,4}", each)}
    taken = set(numbers.values())
    free = (number for number in range(1, LAST_LOCK) if number not in taken)
    return numbers | {each: next(free, LAST_LOCK) for each in sorted({*labels} - numbers.keys())}


def _type_names(
    readings: list[_Reading], known: EntityTypes
) -> tuple[list[str], dict[str, EntityType]]:
    """The name of each object's type, and the types that are not built in."""
    built_in = {row.name: row for row in DEFAULT_TYPES}
    doors = {row.name: row.role for row in known if row.role in _OF_DOORS}
    by_class: dict[str, Counter[str]] = defaultdict(Counter)
    for each in readings:
        by_class[each.object.type][each.row.role] += 1
    names, types = [], dict[str, EntityType]()
    for each in readings:
        row, own = each.row, each.object.type
        name = own if own.strip() and ROOM_CLASS not in (own, row.name) else row.name
        usual = built_in[name].role if name in built_in else row.role
        if name == own and name not in built_in and len(by_class[own]) > 1:
            plain = (role for role in (roles.DECORATION, roles.DOOR) if role in by_class[own])
            usual = next(plain, by_class[own].most_common(1)[0][0])
        if name in doors and row.role in _OF_DOORS:  # Such as a door that has been unlocked since.
            usual = doors[name]
        name = name if row.role == usual else variant_name(name, row.role)
        if name not in built_in and name != ROOM_CLASS:
            traits = {key: getattr(row, key) for key in _TRAITS}
            types.setdefault(name, EntityType(name, **traits))
        names.append(name)
    return names, types


def _our_fields(each: _Reading) -> Mapping[str, PropertyValue]:
    """The properties that stand for a thing's fields. The user's own of those names stay."""
    ours: dict[str, PropertyValue] = {}
    properties = each.object.properties
    if each.row.role in roles.NUMBERED and properties.get("lock") != each.lock:
        ours[OWN_PREFIX + "lock"] = each.lock
    if each.leads_to and "leads_to" not in properties:
        ours["leads_to"] = ObjectValue(each.leads_to)
    if each.pieces > 1 and "pieces" not in properties:
        ours[OWN_PREFIX + "pieces"] = each.pieces
    if each.is_goal:
        ours[OWN_PREFIX + "goal"] = True
    if each.is_entrance:
        ours[OWN_PREFIX + "start"] = True
    return ours
