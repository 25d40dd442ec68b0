"""The values of LDtk's fields, from the plain values that entities hold."""

import re
from collections.abc import Mapping
from typing import Any

from workbench.core.model.types import Value
from workbench.io.codec import Json
from workbench.io.jsontext import parse_json

_EDITOR_VALUES = {"Int": "V_Int", "Float": "V_Float", "Bool": "V_Bool", "Color": "V_Int"}
_PARTS = {"Point": ("cx", "cy"), "Tile": ("x", "y", "w", "h")}
LISTED = ("Array<EntityRef>", "Array<FilePath>")
"""The arrays whose items are each a property, so that they can follow what they lead to."""


def item_sort(sort: str) -> str:
    """The `__type` of an array's items. Any other is returned as it is."""
    return sort.removeprefix("Array<").removesuffix(">")


def editor_value(sort: str, value: Any) -> Json:
    """A single value as the editor reads it, for a field of this `__type`."""
    if sort == "Color":
        value = int(value[1:], 16)
    elif sort == "Multilines":
        value = value.replace("\\", "\\\\").replace("\n", "\\n")
    elif sort in _PARTS:
        value = ",".join(str(value[key]) for key in _PARTS[sort])
    return {"id": _EDITOR_VALUES.get(sort, "V_String"), "params": [value]}


def is_item_of(name: str, array: str) -> bool:
    """Whether this is the flattened name of one of the items of a `LISTED` array."""
    return re.fullmatch(rf"{re.escape(array)}\.[0-9]{{1,6}}", name) is not None


def value_for(sort: str, name: str, values: Mapping[str, Value], choices: list[str]) -> Any:
    """The value for a field of the user's. Raises `ValueError` if it cannot hold what is there."""
    value: Any = values.get(name)
    if sort in LISTED and value in (None, ""):
        items = {int(key[len(name) + 1 :]): values[key] for key in values if is_item_of(key, name)}
        last = max((place for place, item in items.items() if item), default=0)
        value = [items.get(place) or None for place in range(1, last + 1)]
    elif value == "" and sort not in ("String", "Multilines"):
        value = None
    elif isinstance(value, str) and (sort != item_sort(sort) or sort in _PARTS):
        value = parse_json(value.encode(errors="replace"))
    if sort == item_sort(sort):
        fits = _fits(sort, value, choices)
    else:
        value = [] if value is None else value
        fits = isinstance(value, list) and all(_fits(item_sort(sort), it, choices) for it in value)
    if not fits:
        raise ValueError(f"{value!r} is no {sort}")
    return value


def _fits(sort: str, value: object, choices: list[str]) -> bool:
    if value is None:
        return True
    if sort in _PARTS:
        return isinstance(value, dict) and all(type(value.get(k)) is int for k in _PARTS[sort])
    if sort == "Color":
        return re.fullmatch("#[0-9a-fA-F]{6}", str(value)) is not None
    if "Enum." in sort:
        return value in choices
    types = {"Int": (int,), "EntityRef": (int,), "Float": (int, float), "Bool": (bool,)}
    return type(value) in types.get(sort, (str,))
