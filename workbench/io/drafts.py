"""The file that holds one document's unsaved work: a line of JSON, then the document's bytes."""

import json
from dataclasses import dataclass
from pathlib import Path

from workbench.core.errors import DocumentError, naming
from workbench.core.text import Text
from workbench.io.files import read_file, write_own_file
from workbench.io.ownformat import OwnFormat

SUFFIX = ".draft"

_TEXT = {"type": "string"}
_FIELDS = {"kind": _TEXT, "name": _TEXT, "path": _TEXT, "digest": _TEXT, "suffix": _TEXT}
_HEADER = OwnFormat("level-workbench-draft", 1, _FIELDS, tuple(_FIELDS))


@dataclass(frozen=True)
class Draft:
    kind: str
    name: str
    path: Path | None
    disk_digest: str | None
    """Of the file that the work started from, to notice if that has changed since."""
    suffix: str
    """The format of `data`."""
    data: bytes


def write_draft(file: Path, draft: Draft) -> None:
    header = {
        "format": _HEADER.name,
        "version": _HEADER.version,
        "kind": draft.kind,
        "name": draft.name,
        "path": str(draft.path or ""),
        "digest": draft.disk_digest or "",
        "suffix": draft.suffix,
    }
    write_own_file(file, json.dumps(header).encode("ascii") + b"\n" + draft.data)


def read_draft(file: Path) -> Draft:
    line, newline, data = read_file(file).partition(b"\n")
    with naming(file):
        header, _ = _HEADER.read(line)
        if not newline:
            raise DocumentError(Text("the file is cut short"))
    path = Path(header["path"]) if header["path"] else None
    digest = header["digest"] or None
    return Draft(header["kind"], header["name"], path, digest, header["suffix"], data)
