"""The paths in the definitions that a document keeps for its exports."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from workbench.core.model.lineage import Definitions

_LDTK_PATHS = ("relPath", "externalRelPath")


def relinked_definitions(definitions: Definitions, convert: Callable[[str], str]) -> Definitions:
    """Convert the paths of Tiled's file properties, and of LDtk's tilesets, enums and defaults."""

    def relinked(content: dict[str, Any]) -> dict[str, Any]:
        for key in ("value",) if content.get("type") == "file" else _LDTK_PATHS:
            if isinstance(path := content.get(key), str) and path:
                content[key] = convert(path)
        match content:
            case {
                "__type": "FilePath" | "Array<FilePath>",
                "defaultOverride": {"params": [str(path)]},
            } if path:
                content["defaultOverride"]["params"] = [convert(path)]
        return content

    found = dict(definitions)
    for name, text in definitions.items():
        if '"file"' in text or "Path" in text:
            with suppress(ValueError, RecursionError):  # A damaged one stays as it is.
                content = json.loads(text, object_hook=relinked)
                found[name] = json.dumps(content, separators=(",", ":"))
    return found
