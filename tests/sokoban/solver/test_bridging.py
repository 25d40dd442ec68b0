"""Bridges solve what the oracle solves, their edited lines can be played, and they forget."""

from itertools import islice

import numpy as np
import pytest

from tests.sokoban import oracle
from tests.sokoban.solver.rooms import SCATTERED, WAREHOUSE, directions, finish
from workbench.sokoban.board import Board
from workbench.sokoban.rules import replay
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.store import Store
from workbench.sokoban.solver.board.to_lurd import to_lurd
from workbench.sokoban.solver.bridge import bridging
from workbench.sokoban.solver.bridge.replaying import Replayer
from workbench.sokoban.solver.strategy import Report

pytestmark = pytest.mark.usefixtures("kernels")

# Squares count from 1 along the rows: the boxes are on 9 and 16, and the player is on 8.
HALL = ["#########", "#       #", "#@$    .#", "# $    .#", "#       #", "#########"]


def start(rows, packs, memory, seed=0, node_limit=1 << 62):
    report = Report(bridging.NAME, node_limit=node_limit)
    return bridging.bridged_solution(directions(rows), packs, seed, report, memory)


def wins(rows, line):
    return replay(Board(tuple(rows)), "".join(to_lurd(directions(rows)[0].maze, line))).is_solved


@pytest.mark.parametrize("packs", [False, True])
def test_even_very_short_searches_solve_what_the_oracle_solves(packs, monkeypatch):
    for search in ("AIMING", "OPENING", "PACKING"):
        monkeypatch.setattr(bridging, f"_{search}_PATIENCE", 1)
    solvable = 0
    for seed in range(60):
        rows, memory = oracle.random_level(seed), Memory(1 << 30)
        if "$" not in "".join(rows):
            continue
        steps = start(rows, packs, memory, seed, node_limit=0)
        if oracle.fewest(rows, "pushes"):
            assert wins(rows, finish(steps)), rows
            assert memory.used == 0
            solvable += 1
        else:
            assert len(list(islice(steps, 150))) == 150, rows
    assert solvable > 25


@pytest.mark.parametrize("seed", range(4))
def test_scattered_goals_are_solved_without_a_plan(seed):
    assert wins(SCATTERED, finish(start(SCATTERED, False, Memory(1 << 30), seed)))


def test_scattered_goals_get_less_packing():
    shares = [bridging.packing_share(directions(rows)[0].maze) for rows in (SCATTERED, WAREHOUSE)]
    assert shares == pytest.approx([0.27, 0.69])


def test_moves_in_an_area_are_taken_out_with_those_that_depend_on_them():
    maze = directions(HALL)[0].maze
    line = [([9, 16], 1), ([11, 16], 1), ([11, 18], 1), ([13, 18], 1), ([13, 20], 1)]
    area = np.zeros(maze.size, np.uint8)
    area[9] = 1
    assert Replayer(maze).without(line, area, 0) == [([9, 16], 1), ([9, 18], 1), ([9, 20], 1)]
    assert Replayer(maze).without(line, area, 1) == line


def test_detours_are_cut_from_a_solution():
    line = [[9, 16], [12, 16], [12, 19], [10, 19], [10, 16], [14, 16], [14, 21]]
    shorter = finish(Replayer(directions(HALL)[0].maze).shortened([(each, 1) for each in line]))
    assert len(shorter) == 3
    assert wins(HALL, shorter)


def test_a_search_that_fills_its_memory_is_forgotten_and_another_begins(monkeypatch):
    make_room, calls = Store.make_room, []

    def is_full_once(store, nodes, memory):
        calls.append(nodes)
        if len(calls) == 6:
            raise MemoryError
        return make_room(store, nodes, memory)

    monkeypatch.setattr(Store, "make_room", is_full_once)
    memory = Memory(1 << 30)
    assert wins(SCATTERED, finish(start(SCATTERED, False, memory)))
    assert len(calls) > 6
    assert memory.used == 0


def test_with_no_room_for_any_search_it_gives_up():
    with pytest.raises(MemoryError):
        list(islice(start(WAREHOUSE, False, Memory(1 << 20)), 10_000))
