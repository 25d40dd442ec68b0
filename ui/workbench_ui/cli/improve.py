"""`workbench improve FILE --levels N [--goal GOAL] [--target N] [--within X,Y,W,H] [--json]`

The suggestions keep what a level's notes say that it is about.
"""

import argparse
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import get_args

from workbench.core import DocumentError, Text
from workbench.sokoban import improve
from workbench.sokoban.analysis.measures import shortest
from workbench.sokoban.analysis.suggestions.suggestion import Goal, Suggestion
from workbench_ui.cli.files import add_encoding, warn
from workbench_ui.cli.levels import add_levels, chosen_levels, open_levels, seconds


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add_levels(parser)
    add("--goal", choices=get_args(Goal), help="what the changes should make of it")
    add("--target", type=_difficulty, metavar="N", help="the difficulty to aim at, from 0 to 100")
    add("--within", type=_area, metavar="X,Y,W,H", help="change only squares of this rectangle")
    add("--time-limit", type=seconds, default=10.0, metavar="S", help="for each level (default 10)")
    add_encoding(parser)
    add("--json", action="store_true", help="print one JSON object a line, the best first")


def run(arguments: argparse.Namespace) -> int:
    if arguments.goal is None and arguments.target is None:
        raise DocumentError(Text("give --goal, --target or both"))
    levels = open_levels(arguments).state.levels
    for index in chosen_levels(arguments.levels, len(levels), arguments.file):
        why = Text("no change of up to three squares was found")
        try:
            found = improve(
                levels[index].board,
                arguments.goal or "harder",
                time_limit=arguments.time_limit,
                target=arguments.target,
                within=arguments.within,
                intents=levels[index].intents,
                moves=shortest(levels[index].solving_moves),
            )
        except DocumentError as error:
            found, why = (), error.cause
        for suggestion in found:
            print((_record if arguments.json else _lines)(index + 1, suggestion), flush=True)
        if not found:
            warn(arguments.file, [Text("level {number}: {why}", number=index + 1, why=why)])
    return 0


def _difficulty(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 100:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 100")


def _area(text: str) -> tuple[int, ...]:
    if not re.fullmatch("[0-9]{1,6}(,[0-9]{1,6}){3}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not four numbers, such as 2,3,8,6")
    return tuple(map(int, text.split(",")))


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
