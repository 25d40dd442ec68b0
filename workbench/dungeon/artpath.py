"""The path of the designer's tileset: absolute in a state, and relative in a file.

So it still leads to the art after Save As to another folder, in every step of the history.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from workbench.dungeon.model import Dungeon


def relink(dungeon: Dungeon, convert: Callable[[str], str]) -> Dungeon:
    return replace(dungeon, tileset=convert(dungeon.tileset)) if dungeon.tileset else dungeon


def locate(tileset: str, folder: Path) -> Path | None:
    """None for no path, an unusable one, or one on a machine other than that of `folder`."""
    path = folder / tileset
    remote = tileset.replace("\\", "/").startswith("//")
    if remote and not (folder.drive and path.drive == folder.drive):
        return None
    return path if tileset and tileset.isprintable() else None
