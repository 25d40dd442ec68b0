"""The formats in which `check` prints problems."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from workbench.core import DocumentError, Problem, Severity
from workbench_ui import VERSION

_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


class CheckedFile(NamedTuple):
    path: Path
    """The path as it was given."""
    file: Path
    """The document's own, which differs for a folder."""
    kind: str
    problems: list[Problem]
    error: DocumentError | None = None
    """Why it could not be opened."""


def as_text(files: Iterable[CheckedFile]) -> Iterator[str]:
    for each in files:
        for problem in each.problems:
            source = problem.source()
            where = f"{_from_here(source[0])}:{source[1]}" if source else each.path
            yield f"{where}: {_place(problem)}{problem.severity}: {problem.text}"
        if not (each.problems or each.error):
            yield f"{each.path}: no problems"


def as_json(files: Iterable[CheckedFile]) -> Iterator[str]:
    for each in files:
        if not each.error:
            records = [_record(problem, each.kind == "game") for problem in each.problems]
            yield json.dumps({"file": str(each.path), "kind": each.kind, "problems": records})


def as_github(files: Iterable[CheckedFile]) -> Iterator[str]:
    """Print GitHub's workflow commands, which become annotations on a pull request."""

    def escaped(text: str, more: str = "") -> str:
        return text.translate({ord(each): f"%{ord(each):02X}" for each in f"%\r\n{more}"})

    for problem, file, line in _located(files):
        details = f"file={escaped(file, ':,')},line={line},title={problem.code}"
        yield f"::{_GITHUB_LEVELS[problem.severity]} {details}::{escaped(_message(problem))}"


def as_sarif(files: Iterable[CheckedFile]) -> Iterator[str]:
    located = list(_located(files))
    results = [
        {
            "ruleId": problem.code,
            "level": problem.severity,
            # Braces stand for arguments, and square ones for links.
            "message": {"text": _message(problem).translate(_SARIF_ESCAPES)},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {
                            "uri": Path(file).as_uri()
                            if Path(file).is_absolute()
                            else quote(file, errors="replace")
                        },
                        "region": {"startLine": line},
                    }
                }
            ],
        }
        for problem, file, line in located
    ]
    rules = [{"id": code} for code in sorted({problem.code for problem, _, _ in located})]
    driver = {"name": "Level Workbench", "version": VERSION, "rules": rules}
    run = {"tool": {"driver": driver}, "results": results}
    yield json.dumps({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1)


_SARIF_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})
REPORTS: dict[str, Callable[[Iterable[CheckedFile]], Iterator[str]]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
    "sarif": as_sarif,
}


def _located(files: Iterable[CheckedFile]) -> Iterator[tuple[Problem, str, int]]:
    """Yield each problem with its file and line. A file that cannot be opened is one too."""
    for each in files:
        if error := each.error:
            cause = DocumentError(error.cause, error.place).text
            yield Problem("unreadable", cause), _from_here(error.path or each.file), error.line or 1
        for problem in each.problems:
            file, line = problem.source() or (each.file, 1)
            yield problem, _from_here(file), line


def _from_here(path: Path) -> str:
    """Spell a path from the current folder, as a repository does, if it lies below that."""
    with suppress(ValueError):
        return Path(os.path.normpath(path.absolute())).relative_to(Path.cwd()).as_posix()
    return path.as_posix()


def _record(problem: Problem, is_in_game: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "code": problem.code,
        "severity": problem.severity,
        "message": problem.message,
        "level": None if problem.level is None else problem.level + 1,
        "cells": problem.cells,
        "ids": problem.ids,
    }
    if is_in_game:
        file, line = problem.source() or (None, None)
        # A game may have hundreds of broken links, and the walk says nothing of their fault.
        places = [] if problem.code.startswith("link-") else problem.walk()
        walk = [
            {"map": name, "cells": [cell for _, cell in steps]}
            for name, steps in groupby(places, key=lambda step: step[0])
        ]
        record |= {
            "map": problem.map,
            "file": file and _from_here(file),
            "line": line,
            "walk": walk,
        }
    return record


def _place(problem: Problem) -> str:
    level = "" if problem.level is None else f"level {problem.level + 1}: "
    cell = "({}, {}): ".format(*problem.cells[0]) if problem.cells else ""
    return f"{problem.map}{' ' if cell else ': '}{cell}" if problem.map else level + cell


def _message(problem: Problem) -> str:
    return _place(problem) + problem.message
