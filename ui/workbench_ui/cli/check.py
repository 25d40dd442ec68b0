"""`workbench check FILE… [--json]`"""

import argparse
import json
import sys
from pathlib import Path

import workbench
from workbench.core import DocumentError, Problem
from workbench_ui.cli import BAD_INPUT
from workbench_ui.cli.files import add_encoding, open_document

FOUND_PROBLEMS = 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")
    add_encoding(parser)


def run(arguments: argparse.Namespace) -> int:
    return max(_check(path, arguments.encoding, arguments.json) for path in arguments.files)


def _check(path: Path, encoding: str | None, as_json: bool) -> int:
    try:
        document = open_document(path, encoding).state
    except DocumentError as error:
        print(f"workbench: {error}", file=sys.stderr)
        return BAD_INPUT
    problems = workbench.check(document)
    if as_json:
        records = [_record(problem) for problem in problems]
        print(json.dumps({"file": str(path), "kind": document.kind, "problems": records}))
    else:
        for line in [_line(problem) for problem in problems] or ["no problems"]:
            print(f"{path}: {line}")
    return FOUND_PROBLEMS if problems else 0


def _record(problem: Problem) -> dict[str, object]:
    return {
        "code": problem.code,
        "severity": problem.severity,
        "message": problem.message,
        "level": None if problem.level is None else problem.level + 1,
        "cells": problem.cells,
        "ids": problem.ids,
    }


def _line(problem: Problem) -> str:
    level = "" if problem.level is None else f"level {problem.level + 1}: "
    cell = "({}, {}): ".format(*problem.cells[0]) if problem.cells else ""
    return f"{level}{cell}{problem.severity}: {problem.text}"
