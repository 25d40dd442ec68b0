"""The designer's own room templates, for all their dungeons.

They are kept as a dungeon with no floor to speak of, which holds their terrains, types and art.
"""

from dataclasses import replace
from pathlib import Path

from workbench.core.folders import data_folder
from workbench.dungeon.edits.templates import take_template
from workbench.dungeon.kind import KIND
from workbench.dungeon.model.by_hand import build_dungeon, build_floor
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.io import storage
from workbench.io.files import write_own_file


def library_path() -> Path:
    return data_folder() / "room-templates.dungeon"


def read_library() -> Dungeon:
    """Read the library. A damaged file is refused, and so is never overwritten."""
    path = library_path()
    if not path.exists():
        return build_dungeon([build_floor([[0]])], title="Room templates")
    library: Dungeon = storage.load(KIND, path)
    return library


def add_to_library(source: Dungeon, template: RoomTemplate) -> Dungeon:
    return _write(take_template(read_library(), source, template))


def remove_from_library(name: str) -> Dungeon:
    library = read_library()
    templates = tuple(each for each in library.templates if each.name != name)
    return _write(replace(library, templates=templates))


def _write(library: Dungeon) -> Dungeon:
    write_own_file(library_path(), storage.serialise(KIND, library, library_path()).data)
    return library
