"""Version 2 of the `.scene` file."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from workbench.core.model.entities import references_of
from workbench.core.model.ids import next_id_after
from workbench.io import links
from workbench.io.codec import Json, decode
from workbench.scene.formats.records import SceneFile
from workbench.scene.model import SceneObject, Sprite

_Holder = TypeVar("_Holder", SceneObject, Sprite)


def upgrade(old: Json) -> SceneFile:
    """Read a file whose broken references may lie past `next_id`, as imports from Tiled did.

    Those imports also stored the absolute path of a file property as text.
    """
    record = decode(old, SceneFile)
    targets = (
        each for thing in record.objects for each in references_of(thing, record.types).values()
    )
    return replace(
        record,
        next_id=next_id_after(targets, record.next_id),
        objects=tuple(_marked(each) for each in record.objects),
        sprites=tuple(_marked(each) for each in record.sprites),
    )


def _marked(holder: _Holder) -> _Holder:
    files = tuple(name for name, value in holder.properties.items() if _names_a_file(value))
    return replace(holder, files=files) if files else holder


def _names_a_file(value: object) -> bool:
    """Whether it is the absolute path of a file that is there. Text such as `/say` is not."""
    if not (isinstance(value, str) and Path(value).is_absolute()):
        return False
    link = links.from_folder(value, Path())
    return links.is_followed(link) and os.path.isfile(link)  # noqa: PTH113
