"""`workbench rate FILE [--levels 1-10,15] [--time-limit S] [--sampled] [--jobs N] [--json]`"""

import argparse
import json
from contextlib import closing
from functools import partial
from pathlib import Path

from workbench.sokoban import worker_tasks
from workbench.sokoban.analysis import batch
from workbench.sokoban.analysis.verdict import Verdict, given_up, stored_verdict
from workbench_ui.cli.files import add_encoding
from workbench_ui.cli.levels import add_levels, chosen_levels, open_levels, seconds
from workbench_ui.cli.options import positive_count

_MEMORY_LIMIT = 2 << 30


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add_levels(parser)
    hint = "for solving a level that is too big to simulate (default 10)"
    add("--time-limit", type=seconds, default=10.0, metavar="S", help=hint)
    add("--sampled", action="store_true", help="rate small levels on samples too, as big ones are")
    hint = "levels to rate at once (default 1)"
    add("--jobs", type=positive_count, default=1, metavar="N", help=hint)
    add_encoding(parser)
    add("--json", action="store_true", help="print one JSON object a line, as each level ends")


def run(arguments: argparse.Namespace) -> int:
    levels = open_levels(arguments).state.levels
    rate = partial(worker_tasks.rate, seconds=arguments.time_limit, in_full=not arguments.sampled)
    tasks = {
        at: partial(rate, levels[at].board, stored_verdict(levels[at]))
        for at in chosen_levels(arguments.levels, len(levels), arguments.file)
    }
    answers = batch.run_on_levels(
        tasks, worker_tasks.prepare_rating, arguments.jobs, _MEMORY_LIMIT, given_up
    )
    with closing(answers):
        for index, verdict in answers:
            print((_record if arguments.json else _line)(index + 1, verdict), flush=True)
    return 0


def _record(number: int, verdict: Verdict) -> str:
    record = {"level": number, "status": verdict.status, "difficulty": verdict.difficulty}
    return json.dumps(record | {"rough": bool(verdict.rating and verdict.rating.is_rough)})


def _line(number: int, verdict: Verdict) -> str:
    if verdict.rating is None:
        return f"level {number}: {verdict.status.replace('_', ' ')}"
    remark = " (rough: from samples)" if verdict.rating.is_rough else ""
    return f"level {number}: difficulty {verdict.difficulty}{remark}"
