"""Rules, deadlocks and routes, against exhaustive searches that share no code with them."""

import random
from collections import deque

import pytest

from tests.sokoban import oracle
from workbench.grid.turning import CLOCKWISE
from workbench.sokoban import Board, Collection, Event, Level, Position, Solution, replay
from workbench.sokoban.formats import files
from workbench.sokoban.kind import KIND
from workbench.sokoban.play.game import Play, ReversePlay
from workbench.sokoban.play.routes import BoxRoutes, walk
from workbench.sokoban.play.scores import Scores
from workbench.sokoban.symmetry import canonical_key

CORRIDOR = Board.parse("######|#@$ .#|######")
EXAMPLES = KIND.example().levels


def start(text):
    return Position.start(Board.parse(text))


def tiny_board(rng, boxes):
    width, height = rng.randint(3, 5), rng.randint(3, 4)
    squares = ["#" if rng.random() < 0.12 else " " for _ in range(width * height)]
    places = range(len(squares))
    goals, (player, *crates) = rng.sample(places, boxes), rng.sample(places, boxes + 1)
    for at in {*goals, player, *crates}:
        squares[at] = ("@+" if at == player else "$*" if at in crates else " .")[at in goals]
    rows = ["#" + "".join(squares[y * width :][:width]) + "#" for y in range(height)]
    return Board.parse(["#" * (width + 2), *rows, "#" * (width + 2)])


def winnable_states(board):
    """All states that play can reach, and those of them from which the level can be won."""
    floor, boxes, goals, player = oracle.parts(board.rows)
    states = set(oracle.reachable(floor, [(player, boxes)], pulls=False))
    return states, states.intersection(oracle.solvable_positions(floor, goals))


def test_no_box_is_called_dead_in_a_position_that_can_be_won():
    rng, alarms, alive = random.Random(3), 0, 0
    for _ in range(500):
        board = tiny_board(rng, rng.randint(1, 3))
        floor = Position.start(board).floor
        states, winnable = winnable_states(board)
        for player, boxes in {state[1]: state for state in sorted(winnable, key=repr)}.values():
            assert not Position(floor, player, tuple(boxes)).dead_boxes, (str(board), boxes)
            alive += 1
        layouts = {boxes for _, boxes in states - winnable}
        alarms += sum(bool(Position(floor, (0, 0), tuple(each)).dead_boxes) for each in layouts)
    assert alive > 300
    assert alarms > 1000


@pytest.mark.parametrize(
    ("text", "dead"),
    [
        ("######|#$  .#|# @  #|######", {(1, 1)}),
        ("######|# $  #|# @ .#|#    #|######", {(2, 1)}),
        ("########|#      #|# $$ ..#|# $$ ..#|#@     #|########", {(2, 2), (3, 2), (2, 3), (3, 3)}),
        ("########|#  #   #|#  $*  #|# . #  #|#@     #|########", {(3, 2)}),
        ("######|#**  #|#@   #|######", set()),
    ],
    ids=["corner", "wall line", "block", "freeze", "frozen on goals"],
)
def test_deadlocks(text, dead):
    assert start(text).dead_boxes == dead


def test_events_and_box_ids():
    position, events = start("########|#@$.  .#|#   $  #|#      #|########"), []
    for letter in "rrdr":
        step = position.move(letter)
        position = step.position
        events.append((step.letter, step.box, step.events))
    on, off = (Event.BOX_ON_GOAL,), (Event.BOX_OFF_GOAL,)
    assert events == [("R", 0, on), ("R", 0, off), ("d", None, ()), ("R", 1, ())]
    assert position.move("r").events == ()
    assert start("######|# $@.#|#    #|######").move("l").events == (Event.DEADLOCK,)
    assert Event.SOLVED in start("#####|#@$.#|#####").move("r").events


def test_a_level_that_starts_solved_needs_a_push():
    board = Board.parse("######|#    #|#@*  #|#    #|######")
    assert not replay(board, "ud").is_solved
    assert replay(board, "RurrdL").is_solved


def test_outside_the_rows_is_wall():
    board = Board.parse("####|@$.|####")
    assert [replay(board, moves).illegal_at for moves in ("l", "R", "RR")] == [1, None, 2]
    assert Position.start(board).move("l") is None


def test_a_saved_position_can_be_redone_after_reopening():
    play = Play(CORRIDOR)
    play.perform("RR")
    play.undo()
    data = files.write(Collection((Level(CORRIDOR, solutions=(Solution(play.saved),)),))).data
    assert b"\nR*R\n" in data
    play = Play(CORRIDOR)
    play.load(files.read(data).levels[0].solutions[0].moves)
    assert (play.done, play.solution) == ("R", None)
    play.redo()
    assert play.solution == "RR"


def test_restart_is_undone():
    play = Play(CORRIDOR)
    play.perform("R")
    after = play.position
    play.restart()
    assert play.position == Position.start(CORRIDOR)
    play.undo()
    assert play.position == after


def test_playable_again_after_a_win():
    play = Play(Board.parse("#####|#@$.#|#####"))
    assert len(play.perform("Rl")) == 1
    play.undo()
    assert play.solution is None
    assert play.perform("r")[0].position.is_solved


def test_history_by_push_and_out_of_a_deadlock():
    play = Play(Board.parse("########|#      #|#@ $ . #|#      #|########"))
    play.perform("rRdrUlu")
    play.undo_deadlock()
    assert play.done == "rRdr"
    play.undo_push()
    assert play.done == "r"
    play.redo_push()
    play.redo_push()
    assert play.done == "rRdrU"


def test_a_click_walks_round_a_box():
    position = start("#######|#@$ . #|#     #|#######")
    assert walk(position, (3, 1)) == "drru"
    assert walk(position, (0, 0)) is None


def fewest_pushes(board, box):
    floor, boxes, _, player = oracle.parts(board.rows)
    others, first = boxes - {box}, (player, boxes)
    costs, waiting, fewest = {first: 0}, deque([first]), {}
    while waiting:
        state = waiting.popleft()
        for after in (move[1:] for move in oracle.moves_from(floor, *state)):
            cost = costs[state] + (after[1] != state[1])
            if others < after[1] and cost < costs.get(after, 999):
                costs[after] = cost
                waiting.append(after)
    for (_, boxes), cost in sorted(costs.items(), key=lambda item: -item[1]):
        fewest[next(iter(boxes - others))] = cost
    return {cell: cost for cell, cost in fewest.items() if cell != box}


def test_a_box_goes_wherever_it_can_and_is_not_dead_in_the_fewest_pushes():
    rng, routes_seen = random.Random(4), 0
    for _ in range(300):
        board = tiny_board(rng, 2)
        routes = BoxRoutes(Position.start(board), board.boxes[0])
        expected = fewest_pushes(board, board.boxes[0])
        assert routes.targets <= set(expected)
        for target, pushes in expected.items():
            position = Position.start(board)
            for letter in routes.moves_to(target):
                position = position.move(letter).position
            assert (position.boxes, position.pushes) == ((target, board.boxes[1]), pushes)
            if target in routes.targets:
                assert position.dead_boxes <= Position.start(board).dead_boxes - {board.boxes[0]}
            else:
                assert position.dead_boxes
            routes_seen += 1
    assert routes_seen > 300


def test_reverse_play_gives_a_forward_solution():
    board = Board.parse("#######|#@    #|# $   #|#   . #|#     #|#######")
    play = ReversePlay(board)
    play.perform(BoxRoutes(play.position, (4, 3), pulling=True).moves_to((3, 3)))
    resumed = ReversePlay(board)
    resumed.load(play.saved)
    assert resumed.position == play.position
    assert play.solution is None
    play.perform(BoxRoutes(play.position, (3, 3), pulling=True).moves_to((2, 2)))
    result = replay(board, play.solution)
    assert (result.is_solved, result.moves, result.pushes) == (True, play.solution, 3)


def test_scores_are_kept_by_the_board():
    assert not Scores().record(CORRIDOR, "RlrR")
    assert Scores().record(CORRIDOR.turned(CLOCKWISE), "DD")
    assert not Scores().record(CORRIDOR, "RlrR")
    assert Scores().best(CORRIDOR) == (2, 2)
    assert Scores().best(Board.parse("#####|#@$.#|#####")) is None


@pytest.mark.parametrize("level", EXAMPLES, ids=lambda level: level.title)
def test_each_example_is_solved_with_no_alarm_on_the_way(level):
    play = Play(level.board)
    steps = play.perform(level.solutions[0].moves)
    assert play.solution == level.solutions[0].moves
    assert not any(step.position.dead_boxes for step in steps)


def test_the_examples_are_distinct_and_clean():
    assert len({canonical_key(level.board) for level in EXAMPLES}) == len(EXAMPLES) >= 12
    assert KIND.problems(KIND.example()) == []
