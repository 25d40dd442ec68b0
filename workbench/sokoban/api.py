"""The public calls. A bad argument is a `DocumentError`, which is a `ValueError`."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

import workbench
from workbench.core import DocumentError, Text
from workbench.core.arguments import checked, require
from workbench.core.model.entities import Properties
from workbench.core.model.ids import unknown_id
from workbench.grid.cells import Cell, Rect
from workbench.sokoban import rules, solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.bypasses import IntentVerdict, judge_intents
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import Measure
from workbench.sokoban.analysis.structure import Structure, structure_of
from workbench.sokoban.analysis.suggestions.suggestion import Constraints, Goal, Suggestion
from workbench.sokoban.board import Board
from workbench.sokoban.generator.levels import generate_collection, too_few
from workbench.sokoban.generator.options import GeneratorOptions
from workbench.sokoban.intents import Intent
from workbench.sokoban.model import Collection, Level, Solution
from workbench.sokoban.play.attempts import Attempt, read_file_of_attempts

_Seconds = Annotated[float, Meta(ge=0)]
_Bytes = Annotated[float, Meta(ge=0, le=1 << 62)]
_MEMORY_LIMIT = 2 << 30
_LEVEL_FIELDS = {
    "board": Board,
    "title": str,
    "author": str,
    "notes": str,
    "solutions": tuple[Solution, ...],
    "intents": tuple[Intent, ...],
    "type": str,
    "properties": Properties,
}


@checked
def load(path: str | PathLike[str], encoding: str | None = None, **options: Any) -> Collection:
    """Open a file of levels, as `workbench.load` does."""
    document = workbench.load(path, **options, **({"encoding": encoding} if encoding else {}))
    if not isinstance(document, Collection):
        raise DocumentError(Text("this is not a Sokoban collection"), path=Path(path))
    return document


@checked
def save(collection: Collection, path: str | PathLike[str], **options: Any) -> list[str]:
    """Save or export, as `workbench.save` does. Returns what the format could not hold."""
    return workbench.save(collection, path, **options)


@checked
def read_attempts(path: str | PathLike[str]) -> tuple[Attempt, ...]:
    """Read the file that a tester saved from a published page.

    Each attempt has `board`, `name`, `seconds`, `moves`, `losses`, and the `outcome`, which is
    `won`, `lost` or `gave_up`.
    """
    return read_file_of_attempts(Path(path))


@checked
def add(collection: Collection, *levels: Level, at: int | None = None) -> Collection:
    """Add levels with new ids, before the one at the index `at` or else at the end.

    >>> pack = add(Collection(), Level(title="First"), at=0)
    >>> [(level.id, level.title) for level in pack.levels]
    [(2, 'First'), (1, '')]
    """
    require("at", at, Annotated[int, Meta(ge=0, le=len(collection.levels))] | None)
    for level in levels:
        _require_type(collection, level.type)
    return collection.with_added(levels, at)


@checked
def remove(collection: Collection, ids: Iterable[int]) -> Collection:
    """Remove the levels that have these ids. A pack that loses them all keeps one blank level."""
    return collection.without([_index_of(collection, level_id) for level_id in ids])


@checked
def revise(collection: Collection, level_id: int, /, **values: Any) -> Collection:
    """Change a level's `board`, `title`, `author`, `notes`, `solutions`, `type` or `properties`.

    `intents` are written into the notes, in place of those that are there.

    >>> revise(Collection(), 1, title="Hall").levels[0].title
    'Hall'
    """
    index = _index_of(collection, level_id)
    for name, value in values.items():
        require("field", name, Literal[tuple(_LEVEL_FIELDS)])
        values[name] = require(name, value, _LEVEL_FIELDS[name])
    if "solutions" in values:
        values["solutions"] = tuple(values["solutions"])
    _require_type(collection, values.get("type", ""))
    old = collection.levels[index]
    intents = values.pop("intents", None)
    new = replace(old, **values)
    new = new if intents is None else new.with_intents(intents)
    return collection if new == old else collection.with_level(index, new)


@checked
def replay(board: Board, moves: str) -> rules.Replay:
    """Play LURD by direction, whatever its case. A saved position's `*` is passed over.

    The result has the legal `moves`, `pushes`, `is_solved`, and `illegal_at`, counted from 1.
    """
    return rules.replay(board, moves)


@checked
def generate(
    seed: int = GeneratorOptions.seed,
    *,
    count: int = GeneratorOptions.count,
    boxes: int = GeneratorOptions.boxes,
    width: int = GeneratorOptions.width,
    height: int = GeneratorOptions.height,
    walls: Board | None = None,
    difficulty: int = GeneratorOptions.difficulty,
    last_difficulty: int = GeneratorOptions.last_difficulty,
    symmetry: str = GeneratorOptions.symmetry,
    goals: str = GeneratorOptions.goals,
) -> Collection:
    """Make different levels, the easiest first, each with a solution of the fewest pushes.

    They fit in `width` by `height` squares, or else fill the largest room of `walls`. The
    other arguments are those of `workbench new sokoban`. It is a `DocumentError` if too few fit.
    """
    steering = difficulty, last_difficulty, symmetry, goals
    options = GeneratorOptions(seed, count, boxes, width, height, *steering)
    collection = generate_collection(options, walls)
    if len(collection.levels) < count:
        raise DocumentError(too_few(len(collection.levels)))
    return collection


@checked
def solve(
    board: Board,
    mode: solver.Mode = "fast",
    *,
    time_limit: _Seconds = 10.0,
    memory_limit: _Bytes = _MEMORY_LIMIT,
) -> solver.Result:
    """Solve a level. Mode `fast` finds any solution; `pushes` and `moves` prove the fewest.

    The result has `status` (`solved`, `unsolvable`, `gave_up` or `invalid`), `moves`, `pushes`,
    `optimal`, `reason` and `seconds`. The limits are in seconds and bytes.

    >>> result = solve(Board.parse("######|#@$ .#|######"), "pushes")
    >>> result.moves, result.optimal
    ('RR', 'pushes')
    """
    return solver.solve(board.rows, mode, time_limit=time_limit, memory_limit=int(memory_limit))


@checked
def optimize(
    board: Board,
    moves: str,
    metric: Measure = "pushes",
    *,
    others: Iterable[str] = (),
    pushes: tuple[int, int] | None = None,
    time_limit: _Seconds = 10.0,
    memory_limit: _Bytes = _MEMORY_LIMIT,
) -> str:
    """Shorten a solution by `pushes`, `moves`, `box_lines` or `box_changes`. It never gets worse.

    Ties go by moves, or else by pushes. It may borrow from `others`, which are solutions too.
    `pushes` is the first and the last push that may change, counted from 1.

    >>> optimize(Board.parse("#######|#@    #|# $ . #|#     #|#######"), "rrrrddlllluRR")
    'dRR'
    """
    optimizer.warm_up()
    clock, memory = SearchClock(time_limit), int(memory_limit)
    return optimizer.shorten(board, moves, metric, clock, memory, others=[*others], pushes=pushes)


@checked
def verify(
    board: Board, intents: Iterable[Intent], *, time_limit: _Seconds = 10.0
) -> tuple[IntentVerdict, ...]:
    """Say of each intent whether every solution needs it.

    A verdict's `status` is `needed`, `bypassed`, `unknown`, `misplaced` or `unsolvable`, and its
    `moves` are the bypass.

    >>> (verdict,) = verify(Board.parse("######|#@$ .#|######"), [Intent("passes", (3, 1))])
    >>> print(verdict.status)
    needed
    """
    from workbench.sokoban.analysis.difficulty import estimate

    estimate.warm_up()
    return judge_intents(board, list(intents), SearchClock(time_limit))


@checked
def structure(board: Board, moves: str, *, time_limit: _Seconds = 10.0) -> Structure:
    """Find a level's `rooms`, the `packing` order of a solution, and the `forced` pushes.

    >>> [push.source for push in structure(Board.parse("######|#@$ .#|######"), "RR").forced]
    [(2, 1), (3, 1)]
    """
    return structure_of(board, rules.as_solution(board, moves), SearchClock(time_limit))


@checked
def rate(
    board: Board,
    *,
    time_limit: _Seconds = 10.0,
    memory_limit: _Bytes = _MEMORY_LIMIT,
    moves: str = "",
    sampled: bool = False,
) -> Rating:
    """Estimate how hard people find a level.

    The result has `status` as from `solve`, `difficulty`, `is_rough` and `moves`.
    A level that is too big to simulate in full is rated on samples, as any is if `sampled`.
    It then needs a solution: `moves`, or one that the solver finds within the limits.

    >>> rate(Board.parse("######|#@$ .#|######")).difficulty < 10
    True
    """
    from workbench.sokoban.analysis.difficulty.estimate import rate_board

    known, clock = moves and rules.as_solution(board, moves), SearchClock(time_limit)
    return rate_board(
        board, clock, known, explains=True, in_full=not sampled, memory_limit=int(memory_limit)
    )


@checked
def improve(
    board: Board,
    goal: Goal = "harder",
    *,
    time_limit: _Seconds = 10.0,
    locked: Iterable[Cell] = (),
    keep_symmetry: bool = False,
    target: Annotated[float, Meta(ge=0, le=100)] | None = None,
    within: tuple[int, int, int, int] | None = None,
    intents: Iterable[Intent] = (),
    moves: str = "",
) -> tuple[Suggestion, ...]:
    """Suggest `harder`, `easier` or `solvable` versions, best first, changing up to three squares.

    They keep the `intents`, and with the goal `intended` they shut out a bypass. They aim at the
    difficulty `target`, whichever way that lies, with three squares for every ten points. They
    change only what is `within` the rectangle `(x, y, width, height)`. `moves` is a solution,
    which spares a big level a search.

    Each has `board`, `cells`, `moves`, `difficulty` and `is_rough`. It is a `DocumentError` to ask
    for a solvable version of a solvable level, or for any other of one without a solution.

    >>> print(improve(Board.parse("#######|#@$ #.#|#######"), "solvable")[0].board)
    #######
    #@$  .#
    #######
    """
    from workbench.sokoban.analysis.difficulty import estimate
    from workbench.sokoban.analysis.suggestions.search import suggest

    estimate.warm_up()
    cells, area = frozenset((x, y) for x, y in locked), Rect(*within) if within else None
    constraints = Constraints(cells, keep_symmetry, tuple(intents), target, area)
    known = moves and rules.as_solution(board, moves)
    last = deque(suggest(board, goal, SearchClock(time_limit), constraints, known), maxlen=1)
    return last[0] if last else ()


def _index_of(collection: Collection, level_id: int) -> int:
    if (index := collection.index_of(level_id)) is None:
        raise unknown_id(level_id)
    return index


def _require_type(collection: Collection, name: str) -> None:
    require("type", name, Literal[("", *(each.name for each in collection.types))])
