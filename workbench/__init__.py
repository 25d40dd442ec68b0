"""Level Workbench for scripts: make, open, check and save documents. Importing it loads no Qt.

>>> import workbench
>>> crypt = workbench.new("dungeon", seed=7)
>>> crypt.kind, workbench.check(crypt)
('dungeon', [])
"""

import warnings
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.art.missing import picture_problems
from workbench.core import DocumentError, Export, Output, Problem
from workbench.io import documents
from workbench.io.backups import versions_of
from workbench.io.catalog import KindEntry
from workbench.kind_table import KINDS

if TYPE_CHECKING:
    from workbench.art.theme_file import ThemeWithArt

__all__ = [
    "Export",
    "Output",
    "Problem",
    "backups",
    "check",
    "kinds",
    "learn",
    "load",
    "merge",
    "new",
    "save",
]


def kinds() -> tuple[str, ...]:
    """The names that `new` takes."""
    return tuple(entry.name for entry in KINDS.generated)


def new(kind: str, **parameters: Any) -> Any:
    """A generated document. The parameters are those of `workbench new`, with underscores."""
    return _with_warnings(documents.generate(KINDS.named(kind), parameters))


def load(path: str | PathLike[str], **options: Any) -> Any:
    """Open a file or a game's folder. What had to be guessed or left out is a Python warning."""
    return _with_warnings(documents.recognise(KINDS, _path_of(path)).open(options))


def check(document: Any) -> list[Problem]:
    """The problems that the Problems dock would list."""
    kind = _entry_of(document).kind()
    return [*picture_problems(kind, document), *kind.problems(document)]


def save(
    document: Any, path: str | PathLike[str], *, force: bool = False, **options: Any
) -> list[str]:
    """Save or export, as the extension asks. Returns what the format could not hold.

    A file that the document links to or was imported from is never written. A Tiled or LDtk map
    that was edited since we wrote it is replaced only with `force`.
    """
    entry, target = _entry_of(document), _path_of(path)
    source = target if _holds_levels(entry, target) else None
    written = documents.write(entry, document, target, options, source, force=force)
    return list(map(str, written.warnings))


def merge(document: Any, path: str | PathLike[str], *, prefer: str | None = None) -> Any:
    """Give the document with what Tiled or LDtk has changed in its export since that was written.

    What was changed on both sides raises a `ValueError` that lists it, unless `prefer` is `"ours"`
    or `"theirs"`. Whatever could not be understood is a Python warning.
    """
    if prefer not in (None, "ours", "theirs"):
        raise ValueError(f'prefer must be "ours" or "theirs", not {prefer!r}')
    entry = _entry_of(document)
    found, said = documents.compare(entry, document, _path_of(path))
    if found.conflicts and not prefer:
        listed = "".join(f"\n  {found.told(each)}" for each in found.conflicts)
        raise ValueError(f'{path} is in conflict; give prefer="ours" or "theirs":{listed}')
    merged = found.result(found.conflicts if prefer == "ours" else ())
    return _with_warnings(documents.Opened(entry, merged, said))


def learn(*paths: str | PathLike[str], name: str = "", **options: Any) -> "ThemeWithArt":
    """Learn a theme from hand-painted maps of Tiled or LDtk. Its `save` writes a `.theme` file.

    The options are those of `workbench learn`, and those with which `load` reads a map.
    """
    from workbench.dungeon.themes.learning import LearningOptions, learn_theme

    own = {key: options.pop(key) for key in LearningOptions.declared() if key in options}
    chosen, sources = LearningOptions.from_options(own), []
    for path in map(_path_of, paths):
        sources.append(_with_warnings(documents.recognise(KINDS, path).open(options)))
        name = name or path.stem
    return learn_theme(str(name), sources, chosen)


def backups(path: str | PathLike[str]) -> list[Path]:
    """The files that hold the earlier versions of a saved or replaced file, newest first."""
    return [each.file for each in versions_of(_path_of(path))]


def _holds_levels(entry: KindEntry, path: Path) -> bool:
    """Whether this is a file of levels with an odd extension, which a script may save back to."""
    if entry.can_save(path) or not entry.can_save(path, source=path):
        return False
    with suppress(DocumentError):
        return documents.recognise(KINDS, path).open({}).entry is entry
    return False


def _path_of(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise ValueError(f"expected the name of a file, not {type(path).__name__}")
    return Path(path)


def _entry_of(document: Any) -> KindEntry:
    if getattr(document, "kind", None) not in [entry.name for entry in KINDS.entries]:
        raise ValueError(f"expected a document from new or load, not {type(document).__name__}")
    return KINDS.named(document.kind)


def _with_warnings(opened: documents.Opened) -> Any:
    for warning in opened.warnings:
        warnings.warn(str(warning), stacklevel=3)
    return opened.state
