"""What is wrong with a level, as far as a look and a short search can tell."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.core.model.entities import broken_references
from workbench.core.problems import not_checked
from workbench.grid.cells import widened
from workbench.sokoban import edits, lurd, solver
from workbench.sokoban.analysis.bypasses import IntentStatus, is_plainly_needed, judge_by_positions
from workbench.sokoban.analysis.measures import follows
from workbench.sokoban.analysis.verdict import Finding, Verdict
from workbench.sokoban.board import BOX, FLOOR, GOAL, LOOSE_FLOOR, WALL, Board, cells_in, enclosed
from workbench.sokoban.entities import LevelsById
from workbench.sokoban.formats import grammar
from workbench.sokoban.intents import Intent, unreadable_intents
from workbench.sokoban.model import Collection, Level
from workbench.sokoban.rules import Position

# Work is counted in boxes times positions, and never in seconds, so that every machine agrees.
_WORK_FOR_A_LEVEL = (100, 1_000, 10_000, 60_000)
"""The work in each round of the search. The first round takes in every level."""
_WORK_FOR_A_ROUND = 120_000
_MOST_SQUARES_TO_SEARCH = 2_500
_MOST_POSITIONS_FOR_INTENTS = 50_000
_BYPASSED = Text("A solution bypasses what the level is about")


def collection_problems(collection: Collection) -> list[Problem]:
    found = [level_problems(level, index) for index, level in enumerate(collection.levels)]
    for index, verdict in _short_search(dict(enumerate(collection.levels))).items():
        found[index] = level_problems(collection.levels[index], index, verdict)
    for index, (level, problems) in enumerate(zip(collection.levels, found, strict=True)):
        if not any(problem.severity is Severity.ERROR for problem in problems):
            problems += _unproved_intents(level, index)
    return [
        *(problem for problems in found for problem in problems),
        *reference_problems(collection),
    ]


def reference_problems(collection: Collection) -> list[Problem]:
    """The fields that refer to a level that has been deleted."""
    return [
        replace(problem, level=collection.index_of(problem.ids[0]))
        for problem in broken_references(LevelsById(collection), collection.types)
    ]


def searched_level_problems(level: Level, index: int) -> list[Problem]:
    return level_problems(level, index, _short_search({index: level}).get(index))


def level_problems(level: Level, index: int = 0, verdict: Verdict | None = None) -> list[Problem]:
    """The problems that need no search, and the one that `verdict` reports.

    Cells are the board's own. Fixes edit the level at `index` of a collection.
    """
    board = level.board
    found = [*_counts(board), *_spelling(board)]
    if board.count("@+") == 1:
        found += [*_way_out(board, index), *_out_of_reach(board)]
    if board.is_playable:
        found += [*_dead_boxes(board), *_broken_solutions(level, index)]
    found += _broken_intents(level, index)
    is_explained = any(problem.severity is Severity.ERROR for problem in found)
    if verdict and verdict.is_unsolvable and not is_explained:
        found.append(Problem("unsolvable", Text("The level has no solution"), cells=verdict.cells))
    return [replace(problem, level=index) for problem in found]


def _short_search(levels: Mapping[int, Level]) -> dict[int, Verdict]:
    """Verdicts on the levels that are proved unsolvable.

    Each round looks deeper at fewer levels.
    """
    undecided = {key: level.board for key, level in levels.items() if _needs_a_search(level)}
    unsolvable = {}
    for work in _WORK_FOR_A_LEVEL:
        left = math.inf if work == _WORK_FOR_A_LEVEL[0] else _WORK_FOR_A_ROUND
        for key, board in list(undecided.items()):
            if left <= 0:
                break
            boxes = board.count("$*")
            result = solver.solve_small(board.rows, time_limit=math.inf, node_limit=work // boxes)
            left -= result.nodes * boxes
            if result.status is not solver.Status.GAVE_UP:
                del undecided[key]
            if result.status is solver.Status.UNSOLVABLE:
                unsolvable[key] = Verdict(Finding.UNSOLVABLE, cells=result.stuck)
    return unsolvable


def _needs_a_search(level: Level) -> bool:
    board = level.board
    is_small = board.width * board.height <= _MOST_SQUARES_TO_SEARCH
    return is_small and board.is_playable and not level.solving_moves


def _counts(board: Board) -> Iterator[Problem]:
    players, boxes, goals = board.count("@+"), board.count("$*"), board.count(".*+")
    if not players:
        yield Problem("no-player", Text("There is no player"))
    elif players > 1:
        text = Text("There are {count} players; a level has one", count=players)
        yield Problem("several-players", text, cells=board.players)
    if boxes != goals:
        text = Text(
            "{boxes}, {goals}",
            boxes=counted(boxes, "{count} box", "{count} boxes"),
            goals=counted(goals, "{count} goal", "{count} goals"),
        )
        yield Problem("box-count", text, cells=board.cells("$" if boxes > goals else ".+"))
    elif not boxes:
        yield Problem("no-boxes", Text("There are no boxes or goals"))


def _spelling(board: Board) -> Iterator[Problem]:
    if board.strays:
        text = Text("A tab or stray character inside the board was read as one square of floor")
        yield Problem("tab", text, Severity.WARNING, board.strays)
    unwalled = [y for y, row in enumerate(board.rows) if row and not grammar.is_proper_row(row)]
    if unwalled and board.count("#") and not board.count(LOOSE_FLOOR):
        text = Text("Row {row} does not start and end with a wall", row=unwalled[0] + 1)
        cells = tuple((x, unwalled[0]) for x in range(len(board.rows[unwalled[0]])))
        yield Problem("open-row", text, Severity.WARNING, cells)


def _way_out(board: Board, index: int) -> Iterator[Problem]:
    open_squares = board.reach & ~enclosed(board.grid)
    if not open_squares.any():
        return
    beyond = widened(~np.pad(board.reach | (board.grid == WALL), 1), corners=False)[1:-1, 1:-1]
    drawn = board.grid & FLOOR > 0
    gaps = open_squares & (widened(drawn, corners=False) & ~drawn | beyond & drawn)

    def wrap(collection: Collection) -> Collection:
        level = collection.levels[index]
        return collection.with_level(index, level.with_board(edits.wrapped(level.board)))

    cells = cells_in(gaps if board.count(LOOSE_FLOOR) else open_squares & beyond)
    text = Text("The walls leave a way out")
    yield Problem("open", text, Severity.WARNING, cells, fix=Fix(Text("Wrap in walls"), wrap))


def _out_of_reach(board: Board) -> Iterator[Problem]:
    things = np.where(board.reach, 0, board.grid & (BOX | GOAL))
    if boxes := cells_in(things == BOX):
        text = counted(
            len(boxes), "The player cannot reach a box", "The player cannot reach {count} boxes"
        )
        yield Problem("unreachable-box", text, cells=boxes)
    if goals := cells_in(things == GOAL):
        text = counted(
            len(goals), "The player cannot reach a goal", "The player cannot reach {count} goals"
        )
        yield Problem("unreachable-goal", text, cells=goals)


def _dead_boxes(board: Board) -> Iterator[Problem]:
    start = Position.start(board)
    if dead := sorted(box for box in start.dead_boxes if box in start.floor.area):
        text = counted(
            len(dead),
            "A box is dead from the start: it can never reach a goal",
            "{count} boxes are dead from the start: they can never reach a goal",
        )
        yield Problem("dead-box", text, cells=tuple(dead))


def _broken_solutions(level: Level, index: int) -> Iterator[Problem]:
    for at, (solution, result) in enumerate(zip(level.solutions, level.replays, strict=True)):
        name = solution.title or at + 1
        if result.is_solved or lurd.is_reverse(solution.moves):
            continue
        if result.illegal_at:
            text = Text(
                "Stored moves “{name}”: move {move} is illegal", name=name, move=result.illegal_at
            )
        elif "solution" in solution.title.lower() and not solution.is_saved_position:
            text = Text("Stored moves “{name}” no longer solve the level", name=name)
        else:
            continue

        def delete(collection: Collection, at: int = at) -> Collection:
            return collection.with_level(index, collection.levels[index].without_solution(at))

        cells = (result.player,) if result.player else ()
        fix = Fix(Text("Delete these moves"), delete)
        yield Problem("broken-solution", text, Severity.WARNING, cells, fix=fix)


def _broken_intents(level: Level, index: int) -> Iterator[Problem]:
    board = level.board
    for intent in level.intents:

        def remove(collection: Collection, intent: Intent = intent) -> Collection:
            now = collection.levels[index]
            return collection.with_level(index, now.without_intent(intent))

        if not intent.fits(board):
            text = Text("An intent names a box, a goal or a square that is not there")
            fix = Fix(Text("Remove the intent"), remove)
            yield Problem("intent-misplaced", text, Severity.WARNING, intent.cells, fix=fix)
        elif _has_stored_bypass(level, intent):
            yield Problem("intent-bypassed", _BYPASSED, Severity.WARNING, intent.cells)
    for line in unreadable_intents(level.notes):
        text = Text("“{line}” is not in one of the four forms of an intent", line=line[:80])
        yield not_checked(text)


def _has_stored_bypass(level: Level, intent: Intent) -> bool:
    return not all(follows(level.board, moves, intent) for moves in level.solving_moves)


def _unproved_intents(level: Level, index: int) -> Iterator[Problem]:
    """What a search says of the intents that a look leaves open."""
    board = level.board
    intents = [
        each
        for each in level.intents
        if each.fits(board)
        and not (_has_stored_bypass(level, each) or is_plainly_needed(board, each))
    ]
    if not intents:
        return
    for verdict in judge_by_positions(board, intents, _MOST_POSITIONS_FOR_INTENTS):
        cells = verdict.intent.cells
        if verdict.status is IntentStatus.BYPASSED:
            yield Problem("intent-bypassed", _BYPASSED, Severity.WARNING, cells, level=index)
        elif verdict.status is IntentStatus.UNKNOWN:
            text = Text(
                "A short search neither proved nor bypassed this intent."
                " Open the level in the window, which searches further"
            )
            yield replace(not_checked(text, index), cells=cells)
