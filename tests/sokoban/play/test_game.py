"""Drags, counts, and play on the largest board."""

import random

import numpy as np

from tests.sokoban import oracle
from workbench.sokoban import Board, Position, lurd, replay
from workbench.sokoban.deadlocks import BitFloor
from workbench.sokoban.play.counts import counts_of
from workbench.sokoban.play.game import Play, ReversePlay
from workbench.sokoban.play.routes import BoxRoutes, walk

HALL = Board.parse("#########|#       #|#@$    .#|#       #|#########")


def test_a_drag_is_one_step_until_the_line_leaves_it():
    play = Play(HALL)
    play.drag("u")
    play.drag("dRRR")
    play.undo()
    assert play.saved == "u*dRRR"
    play.redo()
    assert play.saved == "udRRR*"
    play.go_to(3)
    play.drag("u")
    play.undo()
    assert play.saved == "udR*u"


def test_box_lines_and_changes_agree_with_following_each_box():
    rng, changed = random.Random(2), 0
    for seed in range(200):
        board = oracle.random_board(seed, boxes=3, width=6, height=5)
        play = (ReversePlay if seed % 2 else Play)(board)
        steps = [step for _ in range(80) for step in play.perform(rng.choice("LURD"))]
        pushed = [step.box for step in steps if step.box is not None]
        lines = sum(
            step.box is not None and (at == 0 or steps[at - 1].letter != step.letter)
            for at, step in enumerate(steps)
        )
        changes = sum(at == 0 or pushed[at - 1] != box for at, box in enumerate(pushed))
        counts = counts_of(play.done, pulling=play.is_reverse)
        assert counts == (len(steps), len(pushed), lines, changes)
        changed += 1 < changes < lines
    assert changed > 20


def test_dead_squares_agree_with_pulling_a_box_square_by_square():
    rng = np.random.default_rng(4)
    for _ in range(200):
        mask = rng.random(rng.integers(1, 24, 2)) > rng.uniform(0, 0.35)
        floor = {(x, y) for y, x in np.argwhere(mask).tolist()}
        goals = [tuple(rng.integers(mask.shape[::-1]).tolist()) for _ in range(2)]
        alive = [goal for goal in goals if goal in floor]
        for cell in alive:
            for letter in "lurd":
                to, behind = lurd.neighbor(cell, letter), lurd.neighbor(cell, letter, 2)
                if to not in alive and floor >= {to, behind}:
                    alive.append(to)
        bits = BitFloor(mask, goals)
        dead = {(x, y) for y, x in np.argwhere(bits.mask_of(bits.dead)).tolist()}
        assert dead == floor - set(alive)


def test_on_a_vast_floor_a_far_box_is_walked_to_and_taken_a_stretch():
    rows = [" " * 200] * 200
    rows[0], rows[150] = "@#." + " " * 197, " " * 150 + "$" + " " * 49
    board = Board.parse(["#" * 202, *(f"#{row}#" for row in rows), "#" * 202])
    start = Position.start(board)
    assert len(walk(start, (200, 200))) == 398
    routes = BoxRoutes(start, (151, 151))
    assert (3, 1) not in routes.targets
    result = replay(board, routes.moves_to((131, 151)))
    assert (result.illegal_at, result.pushes, result.player) == (None, 20, (132, 151))
