"""The plan and the features, which make no answer wrong when they break, only slow."""

import numpy as np
import pytest

from tests.sokoban.solver.rooms import DEAD_END, SCATTERED, WAREHOUSE, directions, finish
from workbench.core.jit.kernels import kernel
from workbench.sokoban.solver.board.maze import MazePosition
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.regions import flood
from workbench.sokoban.solver.fess.aim import Aim, Ranking, distance_in
from workbench.sokoban.solver.fess.candidates import BOX_SHIFT, STANCE_MASK, list_moves
from workbench.sokoban.solver.fess.scores import OBSTACLES, OUT_OF_PLAN, UNPACKED, value_of
from workbench.sokoban.solver.fess.tactics import Tactics, planned_features
from workbench.sokoban.solver.strategy import Report
from workbench.sokoban.solver.warehouse import read_warehouse


def planned_search(rows, clears_supply=False):
    ways, memory, tactics = directions(rows), Memory(1 << 30), Tactics(clears_supply=clears_supply)
    features = finish(planned_features(*ways, tactics, Report(tactics.name), memory))
    return read_warehouse(rows), ways[0].new_search(memory, 0, features)


@kernel
def _study(search, position):
    flood(search.reach, search.maze.step, position.blocked, position.player)
    list_moves(search.candidates, position, search.reach)


def study(search, boxes, player):
    """The score of a position, and each of its moves with the score that is foreseen for it."""
    position, found = MazePosition(search.maze, boxes), search.candidates
    position.player = player
    _study(search, position)
    moves, scores = found.moves[: found.count].tolist(), found.scores[: found.count].tolist()
    return found.score, dict(zip(moves, scores, strict=True))


def test_a_dead_end_is_filled_from_the_back():
    warehouse, search = planned_search(DEAD_END)
    holds = search.candidates.features.plan.holds
    stages = [[x for x, _ in warehouse.cells_of(np.flatnonzero(stage))] for stage in holds.T]
    assert stages == [[], [1], [1, 2], [1, 2, 3], [1, 2, 3, 4]]


def test_only_boxes_in_the_order_of_the_plan_count_as_packed():
    warehouse, search = planned_search(DEAD_END)

    def unpacked(*cells):
        boxes = [*map(warehouse.cells.index, cells), *warehouse.boxes][:4]
        return value_of(UNPACKED, study(search, boxes, warehouse.player)[0])

    assert [unpacked(), unpacked((1, 1)), unpacked((3, 1)), unpacked((1, 1), (2, 1))] == [
        4,
        3,
        4,
        2,
    ]


def test_a_box_that_can_feed_no_stage_is_out_of_plan():
    warehouse, search = planned_search(DEAD_END)
    on_the_bottom_wall = [warehouse.cells.index((8, 4)), *warehouse.boxes[1:]]
    assert value_of(OUT_OF_PLAN, study(search, warehouse.boxes, warehouse.player)[0]) == 0
    assert value_of(OUT_OF_PLAN, study(search, on_the_bottom_wall, warehouse.player)[0]) == 1


def test_the_supply_route_counts_the_boxes_in_its_way():
    warehouse, search = planned_search(
        ["###########", "#..  $$   #", "######  @ #", "###########"], clears_supply=True
    )
    assert value_of(OBSTACLES, study(search, warehouse.boxes, warehouse.player)[0]) == 1


def test_the_score_foreseen_for_a_move_is_the_score_of_where_it_leads():
    warehouse, search = planned_search(WAREHOUSE)
    boxes, player, checked = warehouse.boxes, warehouse.player, 0
    for _ in range(6):
        outcomes = []
        for move, foreseen in study(search, boxes, player)[1].items():
            target, after = (move & STANCE_MASK) >> 2, list(boxes)
            after[move >> BOX_SHIFT] = target
            outcomes.append((foreseen, after, warehouse.step[target][move & 3]))
        for foreseen, after, behind in outcomes[::5]:
            assert study(search, after, behind)[0] == foreseen
            checked += 1
        _, boxes, player = min(outcomes)
    assert checked > 300


@pytest.mark.parametrize("opens", [False, True])
def test_an_aimed_move_is_scored_as_the_position_that_it_leads_to(opens):
    warehouse, forwards = read_warehouse(SCATTERED), directions(SCATTERED)[0]
    finish(forwards.pushes_measured)
    ranking = Ranking(minds_tight_spots=True, opens=opens)
    aim = Aim(forwards.maze, warehouse.goals, forwards.pushes, ranking)
    search = forwards.new_search(Memory(1 << 30), 0, aim=aim)
    moves = study(search, warehouse.boxes, warehouse.player)[1]
    for move, foreseen in moves.items():
        target, after = (move & STANCE_MASK) >> 2, list(warehouse.boxes)
        after[move >> BOX_SHIFT] = target
        score = study(search, after, warehouse.step[target][move & 3])[0]
        # The distance is only an estimate, before and after.
        assert score - distance_in(score) == foreseen - distance_in(foreseen)
    assert len(set(moves.values())) > 5


def test_the_distance_pairs_each_stray_with_a_gap_of_its_own():
    rows = ["#########", "#@$    .#", "#.   $  #", "#       #", "#########"]
    warehouse, forwards = read_warehouse(rows), directions(rows)[0]
    finish(forwards.pushes_measured)
    aim = Aim(forwards.maze, warehouse.goals[::-1], forwards.pushes, Ranking())
    search = forwards.new_search(Memory(1 << 30), 0, aim=aim)
    assert distance_in(study(search, warehouse.boxes, warehouse.player)[0]) == 5 + 4
