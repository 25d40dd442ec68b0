"""Between a kind's states and its files, in steps that the window can ask questions between."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from workbench.core import limits
from workbench.core.errors import DocumentError, naming
from workbench.core.kind import Export, ExportRequest, Kind, Output, State
from workbench.core.text import Text
from workbench.io import backups, links
from workbench.io.files import read_file, same_file, write_files


def load(kind: Kind[State], path: Path) -> State:
    return parse(kind, read_file(path), path)


def parse(kind: Kind[State], data: bytes, path: Path) -> State:
    with naming(path):
        state = kind.read(data, path.suffix.lower())
        return kind.relink(state, partial(links.from_folder, folder=path.absolute().parent))


def serialise(kind: Kind[State], state: State, path: Path) -> Output:
    with naming(path):
        relative = kind.relink(state, partial(links.for_folder, folder=path.absolute().parent))
        return verified(kind.write, kind.read, relative, path.suffix.lower())


def verified(
    write: Callable[[State, str], Output],
    read: Callable[[bytes, str], State],
    state: State,
    suffix: str,
) -> Output:
    """What `write` gives, checked to read back as a state that writes the same bytes."""
    output = write(state, suffix)
    limits.require_within(len(output.data), limits.FILE_BYTES, Text("the file's size in bytes"))
    try:
        again = write(read(output.data, suffix), suffix)
    except DocumentError as error:
        cause = Text("what would be written does not read back ({why})", why=error.text)
        raise DocumentError(cause) from error
    if again.data != output.data:
        raise DocumentError(Text("what would be written does not read back the same"))
    return output


def files_of(output: Output, path: Path) -> dict[Path, bytes]:
    """What storing `output` writes. The file that names its companions comes after them."""
    companions = {path.with_name(name): data for name, data in output.companions.items()}
    return companions | {path: output.data}


def store(output: Output, path: Path, spare: Path | None = None) -> None:
    """Write a file and its companions, none of which may be the file `spare`."""
    contents = files_of(output, path)
    for each in contents:
        if spare is not None and same_file(each, spare):
            raise DocumentError(Text("an export never overwrites its source"), path=each)
    write_files(contents)


def store_version(output: Output, path: Path) -> None:
    """Write a document's file, keeping backups of what it held and of what it now holds."""
    with suppress(DocumentError, OSError):
        backups.keep(path, read_file(path), path.stat().st_mtime)
    store(output, path)
    backups.keep(path, output.data)


def save(kind: Kind[State], state: State, path: Path) -> tuple[Text, ...]:
    """Save `state` and return the format's warnings."""
    output = serialise(kind, state, path)
    store_version(output, path)
    return output.warnings


def render(to: Export[State], state: State, request: ExportRequest) -> Output:
    with naming(request.target):
        return to.write(state, request)


def export(to: Export[State], state: State, request: ExportRequest) -> tuple[Text, ...]:
    """Export `state` and return the format's warnings."""
    output = render(to, state, request)
    request.progress.report(1)
    store(output, request.target, spare=request.source)
    return output.warnings
