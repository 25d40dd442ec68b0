"""The one interface that a kind of document fills in. `State` is its immutable value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from workbench.core.model.entities import Entity
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityTypes, TypeChanges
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
    obsolete: tuple[str, ...] = ()
    """Files that an earlier export put beside it, and that would now mislead."""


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
    """The document's own file, which is never overwritten."""
    progress: Progress = field(default_factory=Progress)


@dataclass(frozen=True)
class Export(Generic[State]):
    """A format that is only written. `write` runs off the interface thread."""

    suffix: str
    title: Text
    write: Callable[[State, ExportRequest], Output]
    options: type[Parameters] = Parameters


@dataclass(frozen=True)
class ImportRequest:
    path: Path
    """Absolute, for the files that this one names."""
    data: bytes
    options: Any = None
    """An instance of the import's `options`."""
    progress: Progress = field(default_factory=Progress)
    warnings: list[Text] = field(default_factory=list)
    """The reader adds what it had to guess or to leave out."""
    answered: frozenset[str] = frozenset()
    """The names of the options that were given, even if as their defaults."""


@dataclass(frozen=True)
class Import(Generic[State]):
    """A way to read files that takes options, gives warnings, or is another program's format."""

    suffixes: tuple[str, ...]
    """The files' suffixes. With none, the import is offered every file that goes to its kind."""
    read: Callable[[ImportRequest], State]
    options: type[Parameters] = Parameters
    recognises: Callable[[ImportRequest], bool] = lambda request: True
    """Tells by the content, where several formats share an extension."""
    questions: Callable[[ImportRequest], Mapping[str, Mapping[str, Text]]] = lambda request: {}
    """The options that the window should ask about, each with the values that this file offers
    for it. The first value is the suggestion."""
    saves_back: bool = False
    """Whether the file becomes the document's own. If not, it is never written: the state's
    field `imported_from` remembers it."""
    options_of: Callable[[State], Mapping[str, Any]] = lambda state: {}
    """The options that read a state's file again as it was read."""


@dataclass(frozen=True)
class Tuning(Generic[State]):
    """How the Properties dock reads and changes a state's parameters."""

    get: Callable[[State], Parameters]
    apply: Callable[[State, Any], State]
    """Regenerates the base and keeps the hand edits."""
    remarks: Callable[[State], Sequence[Text]] = lambda state: ()
    """Where the result falls short of the parameters."""


@dataclass(frozen=True)
class Entities(Generic[State]):
    """How a state's entities are read, changed, removed, copied and pasted."""

    by_id: Callable[[State], Mapping[int, Entity]]
    revise: Callable[[State, Sequence[Any]], State]
    """The state with these entities in place of those that have their ids."""
    types: Callable[[State], EntityTypes]
    define_types: Callable[[State, TypeChanges], State]
    built_in_types: Mapping[str, Text] = field(default_factory=dict)
    """Names that users' types cannot take. An entity of such a type keeps it."""
    _: KW_ONLY
    looks: Mapping[str, Text] = field(default_factory=dict)
    """The built-in art that a type can borrow. The types of a kind with none have no roles."""
    remove: Callable[[State, Sequence[int]], State]
    """The state without the entities of these ids, and without what cannot outlast them."""
    copy: Callable[[State, Sequence[int]], Any]
    """A clip: a record of these entities, with the types and the art that they need."""
    paste: Callable[[State, Any, Any, bool], State]
    """The state with a clip's entities under new ids. It is given the clip, a place in the kind's
    own terms or None to choose one, and whether the clip was copied from this document."""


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
    """Reads a file's bytes, given its lower-case suffix. Raises only `DocumentError`."""
    write: Callable[[State, str], Output]
    problems: Callable[[State], Sequence[Problem]]
    describe: Callable[[State], dict[str, Any]]
    """`workbench info`, as JSON values."""
    imports: tuple[Import[State], ...] = ()
    """Tried in order, before `read`."""
    exports: tuple[Export[State], ...] = ()
    shortfall: Callable[[State, Any], Sequence[Text]] = lambda state, parameters: ()
    """Where a state from `generate` falls short of parameters that it does not keep."""
    tuning: Tuning[State] | None = None
    entities: Entities[State] | None = None
    art: Callable[[State], Art] = lambda state: ()
    relink: Callable[[State, Callable[[str], str]], State] = lambda state, convert: state
    """The state with the path of each linked file converted, as `sheets.relink_art` does."""
    relink_properties: Callable[[State, Callable[[str], str]], State] = lambda state, convert: state
    """Likewise for the paths in users' properties. The document does not need those files."""
    opened: Callable[[State], State] = lambda state: state
    """Completes a state that has just been read with what only its linked files can tell."""
    link_warnings: Callable[[State], Sequence[Text]] = lambda state: ()
    """Lists the linked files that `opened` had to do without, and why."""
    prepared: Callable[[State], State] = lambda state: state
    """Derives what the views will need of an edit's result, on the thread that made it."""
    merge: Callable[[State, ImportRequest], Any] | None = None
    """Compares a state with one of its exports, and gives a `Merge` of `io/maps/merge/`."""
    map_files: Callable[[State], Iterable[str]] = lambda state: ()
    """The tilesets and pictures of the maps that a state holds copies of."""
