"""`workbench solve FILE [--levels 1-10,15] [--mode MODE] [--time-limit S] [--jobs N] [-o OUT]`"""

import argparse
import json
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import get_args

from tqdm import tqdm

from workbench.io.documents import Opened
from workbench.io.files import require_writable
from workbench.io.protection import require_unprotected
from workbench.sokoban.analysis import batch
from workbench.sokoban.analysis.measures import Metric
from workbench.sokoban.model import Collection
from workbench.sokoban.solver import Mode, Result, Status
from workbench_ui.cli.files import add_encoding, write_document
from workbench_ui.cli.levels import add_levels, chosen_levels, open_levels, seconds
from workbench_ui.cli.options import positive_count

_MOST_BOXES_NAMED = 6


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add_levels(parser)
    add(
        "--mode",
        choices=get_args(Mode),
        default="fast",
        help="any solution, or one proved to have the fewest pushes or moves (default fast)",
    )
    add("--time-limit", type=seconds, default=10.0, metavar="S", help="for each level (default 10)")
    add(
        "--jobs",
        type=positive_count,
        default=1,
        metavar="N",
        help="levels to solve at once (default 1)",
    )
    add(
        "--memory-limit",
        type=positive_count,
        default=2048,
        metavar="MB",
        help="for the searches of all jobs together (default 2048)",
    )
    add(
        "--optimize",
        action="store_true",
        help="spend the time left on shortening each level's best solution, stored or found",
    )
    add(
        "--optimize-by",
        choices=get_args(Metric),
        help="optimise, and by this count (default: moves in mode moves, otherwise pushes)",
    )
    add_encoding(parser)
    add("--json", action="store_true", help="print one JSON object a line, as each level ends")
    add("-o", "--output", type=Path, metavar="OUT", help="write the collection with its solutions")


def run(arguments: argparse.Namespace) -> int:
    opened = open_levels(arguments)
    entry = opened.entry
    collection: Collection = opened.state
    chosen = chosen_levels(arguments.levels, len(collection.levels), arguments.file)
    if target := arguments.output:
        # Found out now, and not after an hour of solving.
        if not entry.can_save(target, arguments.file):
            raise entry.unknown_suffix(target, with_exports=False)
        require_unprotected(entry.kind(), collection, [target])
        require_writable(target)
    results: dict[int, Result] = {}
    try:
        _solve(collection, chosen, arguments, results)
    except (KeyboardInterrupt, OSError):  # Ctrl+C, or nobody reads what is printed any more.
        if target and any(result.moves for result in results.values()):
            _write(opened, results, target, arguments.file)
            print(f"workbench: {target}: has the solutions found so far", file=sys.stderr)
        raise
    if target:
        _write(opened, results, target, arguments.file)
    return 0


def _write(opened: Opened, results: dict[int, Result], target: Path, source: Path) -> None:
    levels = list(opened.state.levels)
    for index, result in results.items():
        levels[index] = batch.with_solution(levels[index], result.moves, result.optimal)
    solved = replace(opened, state=replace(opened.state, levels=tuple(levels)))
    write_document(solved, target, {}, source)


def _solve(
    collection: Collection,
    chosen: list[int],
    arguments: argparse.Namespace,
    results: dict[int, Result],
) -> None:
    """Fills in `results` as they come, so that they outlast an interruption."""
    metric = arguments.optimize_by
    if arguments.optimize and not metric:
        metric = "moves" if arguments.mode == "moves" else "pushes"
    cores = max(1, batch.usable_cores() // min(arguments.jobs, len(chosen)))
    order = batch.Order(arguments.mode, arguments.time_limit, metric, cores)
    levels = {index: collection.levels[index] for index in chosen}
    answers = batch.solve_levels(
        levels, order, arguments.jobs, arguments.memory_limit << 20, results.__setitem__
    )
    tqdm.monitor_interval = 0
    with closing(answers), tqdm(total=len(chosen), unit="level", leave=False, disable=None) as bar:
        for index, result in answers:
            results[index] = result
            bar.write((_record if arguments.json else _line)(index + 1, result), file=sys.stdout)
            sys.stdout.flush()
            bar.update()
    tally = Counter(result.status for result in results.values())
    counts = (f"{tally[each]} {each.replace('_', ' ')}" for each in Status if tally[each])
    print(", ".join(counts), file=sys.stderr)


def _record(number: int, result: Result) -> str:
    record = {
        "level": number,
        "status": result.status,
        "moves": result.moves or None,
        "optimal": result.optimal,
        "seconds": round(result.seconds, 3),
    }
    if result.status is not Status.SOLVED:
        record["reason"] = _reason(result)
    if result.stuck:
        record["cells"] = result.stuck
    return json.dumps(record)


def _line(number: int, result: Result) -> str:
    head = f"level {number}: {result.status.replace('_', ' ')} ({result.seconds:.2f} s)"
    if result.status is not Status.SOLVED:
        return f"{head}: {_reason(result)}"
    claim = f"fewest {result.optimal}" if result.optimal else "not proved shortest"
    return f"{head}: {len(result.moves)}/{result.pushes} moves/pushes, {claim}: {result.moves}"


def _reason(result: Result) -> str:
    named = ", ".join(f"({x}, {y})" for x, y in result.stuck[:_MOST_BOXES_NAMED])
    more = ", ..." if len(result.stuck) > _MOST_BOXES_NAMED else ""
    return f"{result.reason}. Boxes to blame: {named}{more}" if named else str(result.reason)
