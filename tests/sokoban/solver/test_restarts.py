"""Restarts give the oracle's answers, and a long search forgets rather than gives up."""

from itertools import islice

import numpy as np
import pytest

from tests.sokoban import oracle
from tests.sokoban.solver.rooms import WAREHOUSE
from workbench.sokoban.board import Board
from workbench.sokoban.rules import replay
from workbench.sokoban.solver.board.maze import Maze
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.to_lurd import to_lurd
from workbench.sokoban.solver.fess import restarts
from workbench.sokoban.solver.fess.tactics import Direction
from workbench.sokoban.solver.strategy import Report
from workbench.sokoban.solver.warehouse import read_warehouse

pytestmark = pytest.mark.usefixtures("kernels")


def start(rows, memory, seed=0, node_limit=1 << 62):
    warehouse, cancel = read_warehouse(rows), np.zeros(1, np.uint8)
    ways = [Direction(warehouse, cancel, Memory(1 << 30), pulls) for pulls in (False, True)]
    report, can_pull = (
        Report(restarts.NAME, node_limit=node_limit),
        warehouse.boxes != warehouse.goals,
    )
    return restarts.restarted_solution(ways, seed, can_pull, report, memory), report


def outcome(rows, steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        moves = end.value and "".join(to_lurd(Maze(read_warehouse(rows)), end.value))
        return moves and replay(Board(tuple(rows)), moves).is_solved


def test_even_very_short_turns_end_in_the_right_answer(monkeypatch):
    monkeypatch.setattr(restarts, "_SHORTEST_TURN", 20_000)
    for seed in range(40):
        rows, memory = oracle.random_level(seed), Memory(1 << 30)
        steps, _ = start(rows, memory, seed, node_limit=0)
        assert outcome(rows, steps) is (True if oracle.fewest(rows, "pushes") else None), rows
        assert memory.used == 0


def test_a_search_that_fills_its_memory_is_forgotten_and_another_begins(monkeypatch):
    tactics = []
    draw = restarts._drawn
    monkeypatch.setattr(
        restarts, "_drawn", lambda *given: tactics.append(draw(*given)) or tactics[-1]
    )
    # Room for a search's fixed tables and its first few hundred positions.
    steps, _ = start(WAREHOUSE, Memory((3 << 20) + 200_000))
    assert outcome(WAREHOUSE, steps)
    assert len(tactics) > 1


def test_with_no_room_for_any_search_it_gives_up():
    steps, _ = start(WAREHOUSE, Memory(1 << 20))
    with pytest.raises(MemoryError):
        list(islice(steps, 10_000))
