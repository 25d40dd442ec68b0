"""What is wrong with a level, as far as can be told without solving it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.sokoban import edits, lurd
from workbench.sokoban.board import BOX, FLOOR, GOAL, LOOSE_FLOOR, WALL, Board, cells_in, enclosed
from workbench.sokoban.formats import grammar
from workbench.sokoban.model import Collection, Level
from workbench.sokoban.rules import Position


def collection_problems(collection: Collection) -> list[Problem]:
    levels = enumerate(collection.levels)
    return [problem for index, level in levels for problem in level_problems(level, index)]


def level_problems(level: Level, index: int = 0) -> list[Problem]:
    """Cells are the board's own. Fixes edit the level at `index` of a collection."""
    board = level.board
    found = [*_counts(board), *_spelling(board)]
    if board.count("@+") == 1:
        found += [*_way_out(board, index), *_out_of_reach(board)]
    if board.is_playable:
        found += [*_dead_boxes(board), *_broken_solutions(level, index)]
    return [replace(problem, level=index) for problem in found]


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
    beyond = edits.around(~np.pad(board.reach | (board.grid == WALL), 1), corners=False)[1:-1, 1:-1]
    drawn = board.grid & FLOOR > 0
    gaps = open_squares & (edits.around(drawn, corners=False) & ~drawn | beyond & drawn)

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
    if dead := sorted(start.dead_boxes & start.floor.squares):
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
