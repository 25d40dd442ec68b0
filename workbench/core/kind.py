"""The one interface that a kind of document fills in. `State` is its immutable value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from workbench.core.parameters import Parameters
from workbench.core.problems import Problem
from workbench.core.progress import Progress
from workbench.core.text import Text

State = TypeVar("State")


@dataclass(frozen=True)
class Output:
    """A file made in memory."""

    data: bytes
    warnings: tuple[Text, ...] = ()
    """What the format could not hold. The window asks before it saves with any."""
    companions: Mapping[str, bytes] = field(default_factory=dict)
    """Files that go beside it, by plain file name."""


@dataclass(frozen=True)
class Format:
    """A format that a kind both opens and saves."""

    suffix: str
    title: Text


@dataclass(frozen=True)
class ExportRequest:
    options: Any
    """An instance of the export's `options`."""
    target: Path
    source: Path | None = None
    """The document's own file, for paths that are stored relative to it."""
    progress: Progress = field(default_factory=Progress)


@dataclass(frozen=True)
class Export(Generic[State]):
    """A format that is only written. `write` runs off the interface thread."""

    suffix: str
    title: Text
    write: Callable[[State, ExportRequest], Output]
    options: type[Parameters] = Parameters


@dataclass(frozen=True)
class Tuning(Generic[State]):
    """How the Properties dock reads and changes a state's parameters."""

    get: Callable[[State], Parameters]
    apply: Callable[[State, Any], State]
    """Regenerates the base and keeps the hand edits."""
    remarks: Callable[[State], Sequence[Text]] = lambda state: ()


@dataclass(frozen=True)
class Kind(Generic[State]):
    name: str
    formats: tuple[Format, ...]
    """The first is the default, and holds everything that a state can."""
    parameters: type[Parameters]
    generate: Callable[[Any], State]
    """`workbench new`: a state from an instance of `parameters`."""
    new: Callable[[], State]
    """File > New."""
    example: Callable[[], State]
    read: Callable[[bytes, str], State]
    """From a file's bytes and its lower-case suffix. Raises only `DocumentError`."""
    write: Callable[[State, str], Output]
    problems: Callable[[State], Sequence[Problem]]
    describe: Callable[[State], dict[str, Any]]
    """`workbench info`, as JSON values."""
    exports: tuple[Export[State], ...] = ()
    tuning: Tuning[State] | None = None
    from_folder: Callable[[State, Path], State] = lambda state, folder: state
    """Makes the paths in a state that was just read from a folder absolute."""
    for_folder: Callable[[State, Path], State] = lambda state, folder: state
    """Makes them relative again, for a file in a folder."""
