"""`workbench check FILE… [--format text|json|github|sarif] [--strict] [--accept]`"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import workbench
from workbench.core import DocumentError, Text
from workbench.kind_table import KINDS
from workbench_ui.cli import BAD_INPUT
from workbench_ui.cli.files import add_encoding, add_format_option, add_rules, open_document
from workbench_ui.cli.reports import REPORTS, CheckedFile

FOUND_PROBLEMS = 1


def configure(parser: argparse.ArgumentParser) -> None:
    hint = "a document, or a game's folder"
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=hint)
    hint = "json prints one object for each file; github and sarif are for CI (default text)"
    parser.add_argument("--format", choices=list(REPORTS), default="text", help=hint)
    parser.add_argument(
        "--json",
        dest="format",
        action="store_const",
        const="json",
        help="the same as --format json",
    )
    hint = "exit with 1 for notes too, such as a check that could not be made"
    parser.add_argument("--strict", action="store_true", help=hint)
    hint = "record a game's findings beside its rule file, so that only new ones fail from now on"
    parser.add_argument("--accept", action="store_true", help=hint)
    hint = "why the findings are accepted"
    parser.add_argument("--reason", default="", metavar="TEXT", help=hint)
    add_encoding(parser)
    add_format_option(parser)
    add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    statuses = []

    def checked() -> Iterator[CheckedFile]:
        for path in arguments.files:
            each = _check(path, arguments)
            fails = any(arguments.strict or not problem.is_note for problem in each.problems)
            statuses.append(BAD_INPUT if each.error else FOUND_PROBLEMS * fails)
            yield each

    for line in REPORTS[arguments.format](checked()):
        print(line)
    return max(statuses)


def _check(path: Path, arguments: argparse.Namespace) -> CheckedFile:
    file = KINDS.file_for(path)
    try:
        document = open_document(path, arguments.encoding, arguments.option, arguments.rules).state
        if arguments.accept:
            document = _accept(document, path, arguments.reason)
    except DocumentError as error:
        print(f"workbench: {error}", file=sys.stderr)
        return CheckedFile(path, file, "", [], error)
    return CheckedFile(path, file, document.kind, workbench.check(document))


def _accept(document: Any, path: Path, reason: str) -> Any:
    from workbench.game import Game, accept

    if not isinstance(document, Game):
        raise DocumentError(Text("only the findings of a game can be accepted"), path=path)
    game = accept(document, reason)
    print(f"workbench: {len(game.recorded)} accepted in {game.record_file}", file=sys.stderr)
    return game
