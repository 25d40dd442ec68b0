"""Short ways to write the pieces of JSON Schema that our formats share."""

from collections.abc import Iterable
from typing import Any

from workbench.io.ownformat import Json


def typed(json_type: str, description: str, **rules: Any) -> Json:
    return {"type": json_type, "description": description, **rules}


def whole(description: str, low: int, high: int) -> Json:
    return typed("integer", description, minimum=low, maximum=high)


def record_of(required: Iterable[str], properties: Json) -> Json:
    return {"type": "object", "required": list(required), "properties": properties}


COLOR = typed("string", "As #rrggbb", pattern="^#[0-9a-fA-F]{6}$", maxLength=7)
