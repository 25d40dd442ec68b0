"""Finding the kind and the format of a file, without loading the kinds that are not used."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workbench.core import DocumentError, Export, Import, ImportRequest, Kind, Text
from workbench.core.plugins import registered
from workbench.io.foreign import unreadable


@dataclass(frozen=True)
class Example:
    """A document that comes with the program."""

    name: str
    title: Text
    make: Callable[[], Any]


@dataclass(frozen=True)
class Purpose:
    """A job that people come to do with a kind, as the welcome page offers it."""

    name: str
    place: int
    """Its place on the page, among those of all kinds."""
    title: Text
    summary: Text
    section: str
    """The walk-through in the manual."""
    example: Example | None = None
    """The example that shows the job, if the kind's own does not."""
    switches: Mapping[str, bool] = field(default_factory=dict, compare=False)
    """The commands, by id, that are turned on or off as the example or a new document opens."""
    first_command: str = ""
    """The id of the command that begins the job in a new document."""


@dataclass(frozen=True)
class KindEntry:
    name: str
    title: Text
    summary: Text
    icon: str
    suffixes: tuple[str, ...]
    kind: Callable[[], Kind[Any]]
    editor: Callable[[], Any]
    """Loads the class of its editor. Only the window calls this."""
    import_suffixes: tuple[str, ...] = ()
    takes_other_suffixes: bool = False
    folder_file: str = ""
    """The file that stands for a folder. Such a kind starts from a folder, not from nothing."""
    purposes: tuple[Purpose, ...] = ()

    @property
    def example(self) -> Example:
        title = Text("{kind} example", kind=self.title)
        return Example(self.name, title, lambda: self.kind().example())

    @property
    def examples(self) -> list[Example]:
        return [self.example, *(each.example for each in self.purposes if each.example)]

    def export_for(self, suffix: str) -> Export[Any] | None:
        return next((each for each in self.exports() if each.suffix == suffix), None)

    def exports(self) -> Iterator[Export[Any]]:
        """Yield the exports. The library's come first, so Qt is loaded only if it is needed."""
        yield from self.kind().exports
        for exports in registered("exports", self.name):
            yield from exports

    def can_save(self, target: Path, source: Path | None = None) -> bool:
        """Whether this is a format that it saves, or the odd extension that its levels came in."""
        suffix = target.suffix.lower()
        came_so = self.takes_other_suffixes and source and source.suffix.lower() == suffix
        return suffix in self.suffixes or bool(came_so and suffix not in self.import_suffixes)

    def unknown_suffix(self, path: Path, *, with_exports: bool = True) -> DocumentError:
        exports = self.exports() if with_exports else ()
        cause = Text(
            "a {name} document cannot be written with this extension; use one of {choices}",
            name=self.name,
            choices=" ".join([*self.suffixes, *(each.suffix for each in exports)]),
        )
        return DocumentError(cause, path=path)


@dataclass(frozen=True)
class Catalog:
    entries: tuple[KindEntry, ...]

    @property
    def generated(self) -> tuple[KindEntry, ...]:
        """The kinds of which a document can be made from nothing."""
        return tuple(entry for entry in self.entries if not entry.folder_file)

    def file_for(self, path: Path) -> Path:
        """Return the file that stands for a folder, or else the path itself."""
        name = next((entry.folder_file for entry in self.entries if entry.folder_file), "")
        return path / name if os.path.isdir(path) else path  # noqa: PTH112

    def named(self, name: str) -> KindEntry:
        for entry in self.entries:
            if entry.name == name:
                return entry
        names = ", ".join(entry.name for entry in self.entries)
        raise DocumentError(
            Text("there is no kind {name}; there are: {names}", name=repr(name), names=names)
        )

    def reader_for(self, request: ImportRequest) -> tuple[KindEntry, Import[Any] | None]:
        """The kind of a file, and the import that reads it unless the kind's `read` does."""
        suffix = request.path.suffix.lower()
        for entry in self.entries:
            if suffix in entry.suffixes:
                return entry, _import_for(entry, request)
        for entry in self.entries:
            is_offered = suffix in entry.import_suffixes and not entry.takes_other_suffixes
            if is_offered and (found := _import_for(entry, request)):
                return entry, found
        if cause := unreadable(request.path):
            raise DocumentError(cause if request.data else Text("the file is empty"))
        entry = next(entry for entry in self.entries if entry.takes_other_suffixes)
        return entry, _import_for(entry, request)


def _import_for(entry: KindEntry, request: ImportRequest) -> Import[Any] | None:
    suffix = request.path.suffix.lower()
    offered = (each for each in entry.kind().imports if suffix in (each.suffixes or (suffix,)))
    return next((each for each in offered if each.recognises(request)), None)
