"""Making, opening and writing a document of any kind. Scripts, commands and window all do it so."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.core import (
    DocumentError,
    ExportRequest,
    Import,
    ImportRequest,
    Parameters,
    Progress,
    Text,
)
from workbench.core.derived import share_derived
from workbench.core.errors import naming
from workbench.core.model.lineage import identified
from workbench.io import exports, links, storage
from workbench.io.catalog import Catalog, KindEntry
from workbench.io.files import digest, exists, read_file
from workbench.io.protection import outside_warnings

if TYPE_CHECKING:  # It needs numpy, for which the window's first paint does not wait.
    from workbench.io.maps.merge.round_trip import Merge


@dataclass(frozen=True)
class Opened:
    entry: KindEntry
    state: Any
    warnings: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Written:
    warnings: tuple[Text, ...]
    """What the format could not hold."""
    backups: tuple[Text, ...] = ()
    """Where to find what an export has replaced."""


@dataclass(frozen=True)
class Source:
    """A file that has been recognised, and not yet understood."""

    path: Path
    entry: KindEntry
    importer: Import[Any] | None
    request: ImportRequest

    @property
    def options(self) -> type[Parameters]:
        return self.importer.options if self.importer else Parameters

    @property
    def saves_back(self) -> bool:
        return self.importer is None or self.importer.saves_back

    def questions(self) -> Mapping[str, Mapping[str, Text]]:
        with naming(self.path):
            return self.importer.questions(self.request) if self.importer else {}

    def open(self, options: Mapping[str, Any], progress: Progress | None = None) -> Opened:
        """Read the document, with the options of its import."""
        kind, warnings = self.entry.kind(), list[Text]()
        with naming(self.path):
            chosen, progress = self.options.from_options(options), progress or Progress()
            request = replace(self.request, options=chosen, progress=progress, warnings=warnings)
            request = replace(request, answered=frozenset(options))
            share_derived(self.request, request, "_root_of")  # Recognising a map has parsed it.
            if self.importer is None:
                state = storage.parse(kind, request.data, self.path)
            else:
                state = kind.opened(self.importer.read(request))
        warnings += kind.link_warnings(state)
        warnings += outside_warnings(kind, state, request.path)
        if not self.saves_back and hasattr(state, "imported_from"):
            link = links.from_folder(self.path.name, request.path.parent)
            state = replace(state, imported_from=link)
        if not self.saves_back and kind.merge:
            state = identified(state, digest(request.data))
        return Opened(self.entry, state, tuple(warnings))


def recognise(catalog: Catalog, given: Path, *, may_draft: bool = False) -> Source:
    """Find the kind of a file or a folder. With `may_draft`, a folder may lack its file."""
    path = catalog.file_for(given)
    is_new = path != given and not exists(path)
    if is_new and not may_draft:
        cause = Text(
            "this is a folder, not a file, and it has no {name}; `workbench init` drafts one",
            name=path.name,
        )
        raise DocumentError(cause, path=given)
    request = ImportRequest(path.absolute(), b"" if is_new else read_file(path))
    with naming(path):
        return Source(path, *catalog.reader_for(request), request)


def generate(entry: KindEntry, parameters: Mapping[str, Any]) -> Opened:
    kind = entry.kind()
    state = kind.generate(chosen := kind.parameters.from_options(parameters))
    # From the parameters alone, so that they always give the same file.
    state = identified(state, digest(repr(chosen).encode()))
    remarks = kind.tuning.remarks(state) if kind.tuning else ()
    return Opened(entry, state, (*remarks, *kind.shortfall(state, chosen)))


def compare(
    entry: KindEntry, state: object, path: Path, progress: Progress | None = None
) -> tuple["Merge[Any]", tuple[Text, ...]]:
    """Find what was changed in a state's export at `path`. Also gives the warnings."""
    with naming(path):
        if (merge := entry.kind().merge) is None:
            raise DocumentError(Text("a {name} document has no map to merge", name=entry.name))
        request = ImportRequest(path.absolute(), read_file(path), progress=progress or Progress())
        found = merge(state, request)
        return found, tuple(dict.fromkeys([*request.warnings, *found.warnings]))


def output_options(entry: KindEntry, target: Path, source: Path | None = None) -> type[Parameters]:
    """The options that `write` takes for this target. A target that it cannot write is refused."""
    if entry.can_save(target, source):
        return Parameters
    if export := entry.export_for(target.suffix.lower()):
        return export.options
    raise entry.unknown_suffix(target)


def write(
    entry: KindEntry,
    state: object,
    target: Path,
    options: Mapping[str, Any],
    source: Path | None = None,
    *,
    force: bool = False,
) -> Written:
    """Save or export, as the extension asks. `force` lets an export replace an edited map."""
    with naming(target):
        chosen = output_options(entry, target, source).from_options(options)
    export = None if entry.can_save(target, source) else entry.export_for(target.suffix.lower())
    if export is None:
        output = storage.serialise(entry.kind(), state, target)
        return Written(output.warnings, storage.store_version(output, target))
    output = exports.render(export, state, ExportRequest(chosen, target, source))
    plan = exports.plan(entry.kind(), state, output, target, source, chosen)
    if not force:
        plan.require_untouched()
    return Written(output.warnings, tuple(plan.write()))
