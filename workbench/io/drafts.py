"""The file that holds one document's unsaved work: a line of JSON, then the document's bytes."""

from dataclasses import dataclass
from pathlib import Path

from workbench.core.errors import DocumentError, naming
from workbench.core.text import Text
from workbench.io.file_format import FileFormat
from workbench.io.files import read_file, write_own_file

SUFFIX = ".draft"


@dataclass(frozen=True)
class _Header:
    kind: str
    name: str
    path: str
    digest: str
    suffix: str


_FORMAT = FileFormat("level-workbench-draft", _Header)


@dataclass(frozen=True)
class Draft:
    kind: str
    name: str
    path: Path | None
    disk_digest: str | None
    """The digest of the file that the work started from, to notice if that has changed since."""
    suffix: str
    """The format of `data`."""
    data: bytes


def write_draft(file: Path, draft: Draft) -> None:
    path, digest = str(draft.path or ""), draft.disk_digest or ""
    header = _FORMAT.write(_Header(draft.kind, draft.name, path, digest, draft.suffix))
    write_own_file(file, header.replace(b"\n", b"") + b"\n" + draft.data)


def read_draft(file: Path) -> Draft:
    line, newline, data = read_file(file).partition(b"\n")
    with naming(file):
        header = _FORMAT.read(line)
        if not newline:
            raise DocumentError(Text("the file is cut short"))
    path = Path(header.path) if header.path else None
    return Draft(header.kind, header.name, path, header.digest or None, header.suffix, data)
