import numpy as np
import pytest

from workbench.core import DocumentError
from workbench.grid.cells import Rect
from workbench.grid.shapes import rectangle
from workbench.grid.turning import CLOCKWISE, TURNS
from workbench.sokoban import Board, Collection, Level, Solution, edits
from workbench.sokoban.checks import level_problems
from workbench.sokoban.edits import SquareKind
from workbench.sokoban.kind import KIND
from workbench.sokoban.symmetry import duplicates

SMALLEST = Board.parse("#####|#@$.#|#####")


def paint(board, material, *cells):
    return edits.painted(board, np.array(cells), material)


@pytest.mark.parametrize(
    "order", [(SquareKind.GOAL, SquareKind.BOX), (SquareKind.BOX, SquareKind.GOAL)]
)
def test_goal_and_box_join_in_either_order(order):
    board = Board.parse("######|#@$. #|######")
    for material in order:
        board = paint(board, material, (4, 1))
    assert board.rows[1] == "#@$.*#"


def test_the_board_grows_and_shrinks_without_moving():
    grown = paint(SMALLEST, SquareKind.WALL, (-2, -1))
    assert (grown.rows[:2], grown.origin) == (("#", "  #####"), (-2, -1))
    shrunk = paint(grown, SquareKind.NOTHING, (-2, -1), (90, 90))
    assert (shrunk, shrunk.origin) == (SMALLEST, (0, 0))
    assert paint(SMALLEST, SquareKind.WALL, (0, 0)) is SMALLEST
    with pytest.raises(DocumentError, match="limit"):
        paint(SMALLEST, SquareKind.WALL, (10**6, 10**6))


def test_there_is_one_player():
    assert paint(SMALLEST, SquareKind.PLAYER, (2, 1), (3, 1)).rows[1] == "# $+#"


def test_wrapping_drawn_floor():
    floor = edits.painted(Board(), rectangle(Rect(0, 0, 3, 1)), SquareKind.FLOOR)
    assert floor.rows == ("---",)
    assert edits.wrapped(floor).rows == ("#####", "#   #", "#####")
    room = Board.parse("######|#@$ .#|######")
    assert edits.wrapped(paint(room, SquareKind.NOTHING, (0, 1), (3, 0))) == room
    assert edits.wrapped(SMALLEST) is SMALLEST


def test_trimming():
    assert edits.trimmed(Board.parse("*|######|#@$.##|######|######")) == SMALLEST


def test_moving_a_piece():
    assert edits.moved(SMALLEST, Rect(1, 1, 1, 1), (2, 0)).rows[1] == "# $@#"


def test_solutions_turn_with_their_level():
    turned = Level(SMALLEST, solutions=(Solution("R"),)).turned(CLOCKWISE)
    assert turned.board == Board.parse("###|#@#|#$#|#.#|###")
    assert turned.solutions == (Solution("D"),)
    level = KIND.example().levels[-1]
    assert all(level.turned(turn).solving_moves for turn in TURNS)


def test_duplicates_under_turning_and_decoration():
    board = KIND.example().levels[-1].board
    decorated = Board.parse(["*##", *board.rows])
    assert duplicates([board, SMALLEST, decorated, board.turned(TURNS[5])]) == [[0, 2, 3]]


@pytest.mark.parametrize(
    ("text", "code", "cells"),
    [
        ("#####|# $.#|#####", "no-player", ()),
        ("####|#@ #|####", "no-boxes", ()),
        ("######|#@$.@#|######", "several-players", ((1, 1), (4, 1))),
        ("######|#@$$.#|######", "box-count", ((2, 1), (3, 1))),
        ("### ##|#@$ .#|######", "open", ((3, 0),)),
        ("########|#@$..#$#|########", "unreachable-box", ((6, 1),)),
        ("########|#@$ .#.#|# $  ###|#    #|######", "unreachable-goal", ((6, 1),)),
        ("######|#$  .#|# @  #|######", "dead-box", ((1, 1),)),
    ],
)
def test_problems_point_at_their_cells(text, code, cells):
    found = {each.code: each.cells for each in level_problems(Level(Board.parse(text)))}
    assert found[code] == cells


def test_counts_are_named_and_decoration_is_no_problem():
    (problem,) = level_problems(Level(Board.parse("######|#@$$.#|######")))
    assert str(problem.text) == "2 boxes, 1 goal"
    assert level_problems(Level(Board.parse("*|#####|#@$.#|#####"))) == []


def test_fixes_remove_their_problems():
    broken = Level(Board.parse("### ##|#@$ .#|######"), solutions=(Solution("RRR", "Old"),))
    collection = Collection((Level(SMALLEST), broken))
    problems = KIND.problems(collection)
    assert [(each.code, each.level) for each in problems] == [("open", 1), ("broken-solution", 1)]
    for problem in problems:
        collection = problem.fix.apply(collection)
    assert KIND.problems(collection) == []
