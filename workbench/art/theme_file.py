"""The `.theme` file, which carries a theme and its art from one document to another."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path

from workbench.art.numbered import with_frames_placed
from workbench.art.rules import TileRules
from workbench.art.themes import Theme, check_theme
from workbench.core import DocumentError, Output, Text
from workbench.core.errors import naming
from workbench.core.model.ids import require_unique_ids
from workbench.core.model.sheets import Art, relink_art, with_sheets
from workbench.core.records import Unknown
from workbench.io import links
from workbench.io.codec import at
from workbench.io.file_format import FileFormat
from workbench.io.files import read_file
from workbench.io.protection import require_not_linked
from workbench.io.storage import store_version

SUFFIX = ".theme"
SUFFIXES = (SUFFIX, ".tilerules")
"""The suffixes that are read. The second is that of the assignments that version 2 saved."""


@dataclass(frozen=True)
class ThemeWithArt:
    """A theme outside any document, with the sheets that it uses."""

    theme: Theme
    art: Art = ()
    unknown: Unknown = field(default_factory=dict, hash=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as a `.theme` file, which links to the pictures and the tilesets."""
        target, used = Path(path), self.theme.sheet_ids
        if target.suffix.lower() != SUFFIX:
            raise DocumentError(
                Text("a theme's file must end in {suffix}", suffix=SUFFIX), path=target
            )
        stored = replace(self, art=tuple(each for each in self.art if each.id in used))
        require_not_linked([target], (*(e.path for e in stored.art), *self.theme.tileset.tilesets))
        relative = stored.relinked(partial(links.for_folder, folder=target.absolute().parent))
        store_version(Output(FORMAT.write(relative)), target)

    def relinked(self, convert: Callable[[str], str]) -> "ThemeWithArt":
        return relink_art(replace(self, theme=self.theme.relinked(convert)), convert)

    def added_to(self, art: Art, next_id: int = 1) -> tuple[Theme, Art]:
        """The theme for a document with this art, and that art with the sheets that it lacked."""
        used = self.theme.sheet_ids
        art, ids = with_sheets(art, (each for each in self.art if each.id in used), next_id)
        return self.theme.with_sheet_ids(ids), art


@dataclass(frozen=True)
class RulesWithArt:
    tileset: TileRules = field(default_factory=TileRules)
    art: Art = ()
    unknown: Unknown = field(default_factory=dict, hash=False)


FORMAT = FileFormat("level-workbench-theme", ThemeWithArt)
_FORMER = FileFormat("level-workbench-tile-rules", RulesWithArt)


def load_theme(path: str | PathLike[str]) -> ThemeWithArt:
    """Read a `.theme` file, or the assignments of a `.tilerules` file as a theme."""
    source = Path(path)
    convert = partial(links.from_folder, folder=source.absolute().parent)
    with naming(source):
        if source.suffix.lower() == SUFFIXES[1]:
            old = relink_art(_FORMER.read(read_file(source)), convert)
            old = with_frames_placed(replace(old, tileset=old.tileset.relinked(convert)))
            return ThemeWithArt(Theme(source.stem, old.tileset), old.art)
        stored = FORMAT.read(read_file(source)).relinked(convert)
        require_unique_ids((sheet.id for sheet in stored.art), at("art"))
        check_theme(stored.theme)
    return replace(
        stored, theme=replace(stored.theme, name=stored.theme.name.strip() or source.stem)
    )
