"""Reading and writing a kind's files, in steps between which the window can ask questions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from workbench.core import limits
from workbench.core.errors import DocumentError, naming
from workbench.core.freeing import free_gradually
from workbench.core.kind import Kind, Output, State
from workbench.core.text import Text
from workbench.io import backups, links
from workbench.io.files import read_file, write_file
from workbench.io.protection import require_unprotected


def load(kind: Kind[State], path: Path) -> State:
    return parse(kind, read_file(path), path)


def parse(kind: Kind[State], data: bytes, path: Path) -> State:
    with naming(path):
        state = kind.read(data, path.suffix.lower())
        absolute = partial(links.from_folder, folder=path.absolute().parent)
        return kind.opened(_relinked(kind, state, absolute))


def serialise(kind: Kind[State], state: State, path: Path) -> Output:
    """Make the file that saves `state` at `path`, which may be none that the document needs."""
    with naming(path):
        require_unprotected(kind, state, [path])
        relative = _relinked(kind, state, partial(links.for_folder, folder=path.absolute().parent))
        return _verified(kind, relative, path.suffix.lower())


def _relinked(kind: Kind[State], state: State, convert: Callable[[str], str]) -> State:
    return links.relink_source(
        kind.relink_properties(kind.relink(state, convert), convert), convert
    )


def _verified(kind: Kind[State], state: State, suffix: str) -> Output:
    """What the kind writes, checked to read back as a state that writes the same bytes."""
    output = kind.write(state, suffix)
    limits.require_within(len(output.data), limits.FILE_BYTES, Text("the file's size in bytes"))
    try:
        copy = kind.read(output.data, suffix)
        again = kind.write(copy, suffix)
    except DocumentError as error:
        cause = Text("what would be written does not read back ({why})", why=error.text)
        raise DocumentError(cause) from error
    if again.data != output.data:
        raise DocumentError(Text("what would be written does not read back the same"))
    # The copy's rows outlive it, or it would free them all at once.
    rows = [list(each) for each in getattr(copy, "__dict__", {}).values() if type(each) is tuple]
    del copy
    free_gradually(*rows)
    return output


def store_version(output: Output, path: Path) -> tuple[Text, ...]:
    """Write a document's file, keeping backups of what it held and of what it now holds.

    Says where the backup is, if it held something else.
    """
    kept = None
    with suppress(DocumentError, OSError):
        if (earlier := read_file(path)) != output.data:
            kept = backups.keep(path, earlier, path.stat().st_mtime)
    write_file(path, output.data)
    backups.keep(path, output.data)
    return (backups.whereabouts(path, kept),) if kept else ()


def save(kind: Kind[State], state: State, path: Path) -> tuple[Text, ...]:
    """Save `state` and return the format's warnings."""
    output = serialise(kind, state, path)
    store_version(output, path)
    return output.warnings
