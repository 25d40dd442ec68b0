"""How both faces find a kind, its editor and its exports, without loading what they do not use."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.core import DocumentError, Export, Kind, Text

if TYPE_CHECKING:
    from workbench_ui.editor.base import Editor


@dataclass(frozen=True)
class KindEntry:
    name: str
    title: Text
    summary: Text
    icon: str
    suffixes: tuple[str, ...]
    kind: Callable[[], Kind[Any]]
    editor: Callable[[], type["Editor[Any]"]]
    pictures: Callable[[], Sequence[Export[Any]]]
    """The exports that need art, and so Qt."""
    takes_other_suffixes: bool = False

    def export_for(self, suffix: str) -> Export[Any] | None:
        return next((each for each in self.exports() if each.suffix == suffix), None)

    def exports(self) -> Iterator[Export[Any]]:
        """Lazily, so that Qt is loaded only if the library's exports do not serve."""
        yield from self.kind().exports
        yield from self.pictures()


@dataclass(frozen=True)
class Catalog:
    entries: tuple[KindEntry, ...]

    def named(self, name: str) -> KindEntry:
        return next(entry for entry in self.entries if entry.name == name)

    def for_file(self, path: Path) -> KindEntry:
        fallback = next(entry for entry in self.entries if entry.takes_other_suffixes)
        suffix = path.suffix.lower()
        return next((entry for entry in self.entries if suffix in entry.suffixes), fallback)

    def can_save(self, entry: KindEntry, path: Path) -> bool:
        """Whether a document saved under this name would open again as the same kind."""
        suffix = path.suffix.lower()
        if suffix in entry.suffixes:
            return True
        if self.for_file(path) is not entry:
            return False
        return not any(other.export_for(suffix) for other in self.entries)


def unknown_suffix(entry: KindEntry, path: Path, *, with_exports: bool = True) -> DocumentError:
    choices = [*entry.suffixes, *(each.suffix for each in entry.exports() if with_exports)]
    cause = Text(
        "a {name} document cannot be written with this extension; use one of {choices}",
        name=entry.name,
        choices=" ".join(choices),
    )
    return DocumentError(cause, path=path)
