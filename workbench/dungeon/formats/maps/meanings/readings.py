"""The role that an object is taken to have, from its class, its name and its layer."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from workbench.core.model import roles
from workbench.core.model.types import JUMP, EntityType
from workbench.dungeon.formats.maps.objects import (
    PLAIN_TYPE,
    ROOM_CLASS,
    Placed,
)
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES, default_type
from workbench.io.maps.concealment import GIVES_WAY, is_concealed
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.stated import (
    DESTINATION,
    is_called_locked,
    is_locked,
    is_one_way,
    says_open,
    stated,
    texts_of,
)
from workbench.io.maps.tiled.records import MapObject, ObjectValue

_BUILT_IN = {spaced(row.name): row for row in DEFAULT_TYPES}
_SCENERY = EntityType("scenery", visibility="seen")
"""The type of nameless pictures on a scenery layer. Others are unseen: they may be loot or foes."""
_OF_SCENERY = re.compile(
    r"(?:(?:scenery|deco(?:r|ration)?|prop|tree|plant|furniture|(?:back)?ground|building)s?\b ?)+"
    r"(?:objects?|layer)? ?\d*"
)
_TEXT = next(row for row in DEFAULT_TYPES if row.role == roles.DECORATION)
_LINK = next(row for row in DEFAULT_TYPES if row.travel == JUMP)
OF_DOORS = (*roles.DOORS, roles.LINK)
_MARKER = r"(?: (?:point|pos|position|loc|location|area|zone|marker|tile))?(?: \d+)?"
_HERO = r"(?:player|hero|p(?= \d))(?: \d+)?"
_START = re.compile(
    rf"(?:{_HERO}(?: ?start| ?spawn(?:er|point)?)?|(?:start|spawn) {_HERO}"
    rf"|(?:level )?(?:start|starting|startpoint)){_MARKER}"
)
_ENTRANCE = re.compile(rf"(?:level )?(?:entrance|entry){_MARKER}")
_SPAWN = re.compile(rf"(?:spawn|spawnpoint){_MARKER}")
_GOAL = re.compile(rf"(?:level )?(?:goal|exit|finish|end|win|victory|next level){_MARKER}")
_WAY = re.compile(r"portal|warp|teleport(?:er)?")
"""Names that tell more than the class, which is often where the way leads."""
_PLAIN_CLASS = re.compile(r"|object|entity|marker|point|location|position|event|trigger")
_OF_OTHERS = any_word("path patrol route waypoint camera platform npc guard")
"""Words for a layer whose starts and ends are not the player's."""
_FOES = any_word(r"monster enem(?:y|ie) mob boss creature zombie")
NOT_ITSELF = any_word(r"target trigger sound frame sign spawn\w* hint text label")
"""Words that make a door or a key something else: `door_sound`."""
_FALSE_FRONT = re.compile(
    r"\b(?:wall|passage(?:way)?|panel|book ?(?:case|shelf)|shelf|wardrobe|fireplace|tapestry"
    r"|curtain|painting|mirror)(?: \d+)?$"
)
"""What is taken for a secret door if it is marked secret."""
_DOORS = r"(?!outdoor|indoor)\w*door doorway gate portcullis hatch grate"
_LOCK = re.compile(r"lock|(?:key|lock|locked) (?:door|gate|block)")
_BY_WORD = (
    (roles.DOOR, any_word(rf"{_DOORS} {GIVES_WAY}\s(?:wall|passage)")),
    (roles.KEY, any_word("key keycard")),
    (roles.LINK, any_word(r"stair\w* portal warp teleport\w* exit transition map\s?change")),
    (roles.TREASURE, any_word(r"\w*chest treasure")),
    (roles.LIGHT, any_word(r"torch lamp lantern candle \w*light")),
    (roles.TRAP, any_word("trap spike")),
    (roles.MONSTER, _FOES),
)


@dataclass
class ObjectReading:
    """What one object is taken for."""

    placed: Placed
    map_index: int
    row: EntityType
    """The object's role and look. It is named as a type should be where the object has no class."""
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


def row_for(role: str) -> EntityType:
    return default_type(role) or EntityType(role, role=role)


def reading_of(placed: Placed, index: int) -> ObjectReading:
    each = placed.object
    kind, name, layer = spaced(each.type), spaced(each.name), spaced(placed.layer.name)
    is_an_area = not each.gid and (each.shape == "polygon" or min(each.width, each.height) > 0)
    if is_an_area and ((kind or name) == ROOM_CLASS or (not kind and layer == "rooms")):
        return ObjectReading(placed, index, EntityType(ROOM_CLASS))
    is_marker = _PLAIN_CLASS.fullmatch(kind) or _SPAWN.fullmatch(kind)
    if _OF_OTHERS.search(layer) and name in ("start", "end", "goal"):
        name = ""
    elif not (kind or name) and (_START.fullmatch(layer) or _SPAWN.fullmatch(layer)):
        return ObjectReading(placed, index, EntityType(PLAIN_TYPE), may_start=True)
    elif not (kind or name) and _GOAL.fullmatch(layer):
        name = layer
    if _SPAWN.fullmatch(kind or name) and "player" in map(spaced, texts_of(each)):
        name = "player"
    if _START.fullmatch(kind) or (is_marker and _START.fullmatch(name) and not _FOES.search(layer)):
        return ObjectReading(placed, index, row_for(roles.START))
    if _SPAWN.fullmatch(kind) or _SPAWN.match(name if is_marker else ""):
        # The name of a spawn is what it spawns.
        is_for_foes = _FOES.search(" ".join([name, layer, *map(spaced, each.properties)]))
        may_start = not is_for_foes and (not name or bool(_SPAWN.match(name)))
        return ObjectReading(
            placed, index, row_for(roles.MONSTER if is_for_foes else roles.DECORATION), may_start
        )
    is_telling = is_marker or _GOAL.fullmatch(name) or _WAY.fullmatch(name)
    row = _row_called(kind) or (_row_called(name) if is_telling else None)
    is_entrance = bool(_ENTRANCE.fullmatch(kind) or _ENTRANCE.fullmatch(name))
    if row is None and is_entrance:
        row = _LINK
    if row is None and is_marker and each.shape != "text":
        of_layer = _row_called(layer)
        row = of_layer if of_layer and of_layer.role in (*OF_DOORS, roles.KEY) else None
    if row is None and _is_a_false_front(placed):
        row = default_type(roles.DOOR, visibility="hidden")
    if row is None:
        is_scenery = (
            each.gid and not (kind or name or each.properties) and _OF_SCENERY.fullmatch(layer)
        )
        plain = _SCENERY if is_scenery else EntityType(PLAIN_TYPE)
        row = _TEXT if each.shape == "text" else plain
    row = _refined(row, each)
    if row.role in roles.DOORS and "exit door" in (kind, name):
        row = row_for(roles.GOAL)
    if row.role == roles.GOAL and _says_locked(each):
        return ObjectReading(placed, index, row_for(roles.LOCK), is_goal=True)
    is_entrance &= row.role in (roles.LINK, roles.DOOR)
    return ObjectReading(placed, index, row, bool(_START.fullmatch(name)), is_entrance)


def _is_a_false_front(placed: Placed) -> bool:
    """Whether a wall, a bookcase or the like is secret. A merely hidden one may be solid."""
    each, layer = placed.object, placed.layer
    if each.shape == "text" or not _FALSE_FRONT.search(spaced(each.type or each.name)):
        return False
    words = spaced(" ".join([each.type, each.name, layer.name, *each.properties]))
    return "secret" in words and is_concealed(each, layer)


@lru_cache(maxsize=1024)
def _row_called(words: str) -> EntityType | None:
    if words in _BUILT_IN:
        return _BUILT_IN[words]
    if _GOAL.fullmatch(words):
        return row_for(roles.GOAL)
    if _LOCK.fullmatch(words):
        return row_for(roles.LOCK)
    found = (role for role, pattern in _BY_WORD if pattern.search(words))
    role = None if NOT_ITSELF.search(words) else next(found, None)
    if role == roles.DOOR and re.search(rf"\b{GIVES_WAY}\b", words):
        return default_type(role, visibility="hidden")
    if role == roles.LINK:
        return _LINK
    return (
        row_for(roles.LOCK if role == roles.DOOR and is_called_locked(words) else role)
        if role
        else None
    )


def _refined(row: EntityType, each: MapObject) -> EntityType:
    """Make a door a lock, or a door or an exit a way to another place, if its properties say so."""
    if row.role == roles.GOAL and isinstance(stated(each, DESTINATION), ObjectValue):
        return _LINK
    if row.role == roles.LOCK and says_open(each.properties):
        return row_for(roles.DOOR)
    if row.role != roles.DOOR or not row.visible:
        return row
    if _says_locked(each) or is_one_way(each):
        return row_for(roles.LOCK)
    return replace(row, role=roles.LINK) if stated(each, DESTINATION) else row


def _says_locked(each: MapObject) -> bool:
    is_called_so = is_called_locked(each.name) and not says_open(each.properties)
    return is_called_so or is_locked(each.properties)


def choose_starts(readings: list[ObjectReading], maps: int) -> list[list[str]]:
    """Where a file has no sure start, take what may be one. A map's one plain spawn is no guess."""
    doubtful: list[list[str]] = [[] for _ in range(maps)]
    has_start = any(each.row.role == roles.START for each in readings)
    candidates = [] if has_start else [each for each in readings if each.may_start]
    for each in readings:
        each.is_entrance &= not (has_start or candidates)
    counts = Counter(each.map_index for each in candidates)
    for each in candidates:
        each.row = row_for(roles.START)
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
