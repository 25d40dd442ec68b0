"""`workbench improve FILE --levels N --goal harder|easier|solvable [--time-limit S] [--json]`"""

import argparse
import json
from pathlib import Path
from typing import get_args

from workbench.core import DocumentError, Text
from workbench.sokoban import improve
from workbench.sokoban.analysis.suggestions.suggestion import Goal, Suggestion
from workbench_ui.cli.files import add_encoding, warn
from workbench_ui.cli.levels import add_levels, chosen_levels, open_levels, seconds


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add_levels(parser)
    add("--goal", choices=get_args(Goal), required=True, help="what the changes should make of it")
    add("--time-limit", type=seconds, default=10.0, metavar="S", help="for each level (default 10)")
    add_encoding(parser)
    add("--json", action="store_true", help="print one JSON object a line, the best first")


def run(arguments: argparse.Namespace) -> int:
    levels = open_levels(arguments).state.levels
    for index in chosen_levels(arguments.levels, len(levels), arguments.file):
        why = Text("no change of up to three squares was found")
        try:
            found = improve(levels[index].board, arguments.goal, time_limit=arguments.time_limit)
        except DocumentError as error:
            found, why = (), error.cause
        for suggestion in found:
            print((_record if arguments.json else _lines)(index + 1, suggestion), flush=True)
        if not found:
            warn(arguments.file, [Text("level {number}: {why}", number=index + 1, why=why)])
    return 0


def _record(number: int, suggestion: Suggestion) -> str:
    record = {
        "level": number,
        "rows": suggestion.board.rows,
        "moves": suggestion.moves,
        "difficulty": suggestion.difficulty,
        "cells": suggestion.cells,
        "rough": suggestion.is_rough,
    }
    return json.dumps(record)


def _lines(number: int, suggestion: Suggestion) -> str:
    cells = ", ".join(map(str, suggestion.cells))
    remark = " (rough)" if suggestion.is_rough else ""
    head = f"level {number}: difficulty {suggestion.difficulty}{remark}, changed at {cells}"
    return f"{head}\n{suggestion.board}\n{suggestion.moves}\n"
