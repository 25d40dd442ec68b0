"""Writing an export so that it destroys nothing. Window, commands and library all do it so."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from workbench.core import (
    DocumentError,
    Export,
    ExportRequest,
    ImportRequest,
    Kind,
    Output,
    Parameters,
    Text,
)
from workbench.core.errors import naming
from workbench.core.kind import State
from workbench.core.model.lineage import merged_files
from workbench.io import backups, links, seals
from workbench.io.files import digest, exists, read_file, remove_file, same_file, write_files
from workbench.io.protection import MAP_SUFFIXES, require_unprotected

_FIELD_OF_A_MAP = re.compile(rb'"(?:tilewidth|rects|cell_bit)"\s*:')
"""Tiled, Watabou and donjon keep their maps in `.json`, as we do our data."""


@dataclass(frozen=True)
class ExportPlan:
    """What an export is about to write, so that the window can ask first."""

    files: Mapping[Path, bytes]
    """The file that names its companions comes after them."""
    replaced: Mapping[Path, bytes]
    """The present content of each file that would change, or that is obsolete and would go."""
    foreign: tuple[Path, ...]
    """The replaced files that are not known as our untouched export."""
    is_guarded: bool
    """Whether the target is a map or a sheet, which people edit elsewhere and bring back."""
    merged: tuple[Path, ...] = ()
    """The edited maps that it replaces unasked, since the document has all that they hold."""

    @property
    def obsolete(self) -> list[Path]:
        return [path for path in self.replaced if path not in self.files]

    def require_untouched(self) -> None:
        """Refuse to replace a file of a map or a sheet that was edited, or that we never wrote."""
        if self.is_guarded and self.foreign:
            cause = Text(
                "this would replace what was edited since it was exported, or is not known as our"
                " export: {names}. To replace it and keep a backup, give --force (in a script,"
                " force=True)",
                names=", ".join(each.name for each in self.foreign),
            )
            raise DocumentError(cause, path=[*self.files][-1])

    def write(self) -> list[Text]:
        """Back up, and write. Says where the backups of foreign and obsolete files are."""
        notes = []
        for path, data in self.replaced.items():
            if path in self.foreign or path in self.obsolete:
                notes.append(backups.whereabouts(path, backups.secure(path, data)))
            else:
                backups.keep(path, data, expendable=path not in self.merged)
        write_files(self.files)
        for path in self.obsolete:
            remove_file(path)
        for path, data in self.files.items():
            if _is_sheet(path) or (path in self.replaced and not self.is_guarded):
                backups.note_export(path, data)
        return notes


def render(to: Export[State], state: State, request: ExportRequest) -> Output:
    """Make an export's files in memory. They do not tell where the document was imported from."""
    with naming(request.target):
        return to.write(links.relink_source(state, lambda _: ""), request)


def plan(
    kind: Kind[State],
    state: State,
    output: Output,
    target: Path,
    source: Path | None = None,
    options: Parameters | None = None,
) -> ExportPlan:
    """Compare an export with what is on disk. Refuses the files that `state` needs."""
    made = {target.with_name(name): data for name, data in output.companions.items()}
    made[target] = output.data
    require_unprotected(kind, state, made, source, options)
    is_map = target.suffix.lower() in MAP_SUFFIXES
    files = {path: seals.sealed(data) if is_map else data for path, data in made.items()}
    found = {path: read_file(path) for path in files if exists(path)}
    replaced = {path: data for path, data in found.items() if data not in (made[path], files[path])}
    for path in map(target.with_name, output.obsolete):
        if not (source and same_file(path, source)):
            replaced[path] = read_file(path)
    edited = [
        path
        for path, data in replaced.items()
        if not (seals.is_untouched(data) or backups.is_last_export(path, data))
    ]
    merged = tuple(path for path in edited if digest(replaced[path]) in merged_files(state))
    if is_map and len(merged) < len(edited):
        resaved = _only_saved_again(kind, state, target)
        merged = tuple(path for path in edited if path in merged or path.absolute() in resaved)
    foreign = tuple(path for path in edited if path not in merged)
    is_over_a_map = target.suffix.lower() == ".json" and _FIELD_OF_A_MAP.search(
        replaced.get(target, b"")
    )
    is_guarded = is_map or bool(is_over_a_map) or _is_sheet(target)
    return ExportPlan(files, replaced, foreign, is_guarded, merged)


def _only_saved_again(kind: Kind[State], state: State, target: Path) -> set[Path]:
    """The files of the export at `target` in which a merge finds no edit."""
    with suppress(DocumentError):  # It is then no export of this document.
        if kind.merge:
            return set(
                kind.merge(state, ImportRequest(target.absolute(), read_file(target))).unedited
            )
    return set()


def _is_sheet(path: Path) -> bool:
    return path.suffix.lower() == ".csv"
