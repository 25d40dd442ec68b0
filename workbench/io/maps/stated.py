"""What the properties of someone's object say: that it is locked, what it costs, where it leads."""

import re
from collections.abc import Mapping

from workbench.io.maps.guessing import spaced
from workbench.io.maps.properties import members_of
from workbench.io.maps.tiled.records import MapObject, ObjectValue, PropertyValue

_PLAIN_LOCK_NAME = re.compile(
    r"(?:lock|key) ?(?:id|name|colou?r)?|key ?(?:type|kind)|locked ?(?:with|by)"
    r"|(?:requires?d?|needs?) ?key"
)
LOCK_NAME = re.compile(rf"{_PLAIN_LOCK_NAME.pattern}|(?:requires?d?|needs?) ?\w+ key")
CONDITION = re.compile(r"(?:require[sd]?|needs?)(?: item)?")
"""Matches a property that may name a key, or anything else in the game."""
KEY_COUNT = re.compile(
    r"(?:(?:require[sd]?|needs?|needed|num|number of) )?keys(?: required| needed| count)?"
    r"|key (?:count|cost)"
)
_PRICE = re.compile(r"cost|price|.+ (?:required|needed)|(?:require[sd]?|needs?) .+")
"""Matches a property that may ask for anything, such as `coinsRequired`."""
_ONE_WAY = re.compile("(?:is )?one ?way")
LOCKED = re.compile("(?:is ?)?locked")
_UNLOCKED = re.compile("unlocked")
_STATE = re.compile("(?:(?:door|lock|initial|start) )?(?:state|status)|(?:door )?(?:type|kind)")
_STANDS_OPEN = re.compile("(?:is |starts? )?open(?:ed)?")
DESTINATION = re.compile(
    r"to|link|(?:target|dest|destination|next|to)(?: (?:map|level|room))?|map|level|connects to"
)
UNDERSTOOD = (_PLAIN_LOCK_NAME, KEY_COUNT, LOCKED, _UNLOCKED, _STANDS_OPEN, _ONE_WAY)
"""The patterns of the properties whose meaning for a door is known, whatever their values."""
_NO = ("false", "none", "no", "0", "-1", "[]")


def is_locked(properties: Mapping[str, PropertyValue]) -> bool:
    signs = (LOCKED, LOCK_NAME, CONDITION, KEY_COUNT, _PRICE)
    states = (value for name, value in properties.items() if _STATE.fullmatch(spaced(name)))
    is_called_so = any(LOCKED.fullmatch(spaced(str(value))) for value in states)
    is_called_so |= str(properties.get("unlocked")).lower() == "false"
    has_a_sign = is_called_so or any(_first(properties, names) for names in signs)
    return has_a_sign and not says_open(properties)


def is_called_locked(name: str) -> bool:
    """Whether a name says that its bearer is locked.

    >>> list(map(is_called_locked, ["LockedDoor", "Unlocked door", "Door to the locked room"]))
    [True, False, False]
    """
    own, _, _ = f" {spaced(name)}".partition(" to ")
    return " locked" in own


def says_open(properties: Mapping[str, PropertyValue]) -> bool:
    says_if_locked = any(LOCKED.fullmatch(spaced(name)) for name in properties)
    is_unlocked = says_if_locked and not _first(properties, LOCKED)
    return is_unlocked or bool(_first(properties, _STANDS_OPEN))


def is_one_way(each: MapObject) -> bool:
    """Whether a door opens from one side only, and does not say which as our `one_way` does."""
    is_called_so = _ONE_WAY.search(spaced(each.type)) and "one_way" not in each.properties
    return bool(is_called_so) or stated(each, _ONE_WAY) in (True, "true")


def stated_count(each: MapObject, names: re.Pattern[str]) -> int:
    """The number in such a property: 1 if there is none, and 0 if it holds anything else."""
    value = stated(each, names) or 1
    is_number = re.fullmatch("[0-9]{1,9}", str(value)) and not isinstance(value, ObjectValue)
    return int(str(value)) if is_number else 0


def stated(each: MapObject, names: re.Pattern[str]) -> PropertyValue | None:
    """The first property with such a name whose value is not a way to say no."""
    return _first(each.properties, names)


def _first(properties: Mapping[str, PropertyValue], names: re.Pattern[str]) -> PropertyValue | None:
    values = (value for name, value in properties.items() if names.fullmatch(spaced(name)))
    return next((value for value in values if value and str(value).lower() not in _NO), None)


def texts_of(each: MapObject) -> list[str]:
    return [value for value in each.properties.values() if value and isinstance(value, str)]


def references_of(each: MapObject) -> list[int]:
    values = (value for _, value in members_of(each.properties))
    return [value for value in values if value and isinstance(value, ObjectValue)]


def asks_for_more(each: MapObject) -> bool:
    """Whether a lock has a condition that is not about keys."""
    of_keys = (LOCK_NAME, CONDITION, KEY_COUNT)
    others = {
        name: value
        for name, value in each.properties.items()
        if not any(names.fullmatch(spaced(name)) for names in of_keys)
    }
    return is_one_way(each) or bool(_first(others, _PRICE))
