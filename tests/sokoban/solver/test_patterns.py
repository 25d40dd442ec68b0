"""Learned deadlock patterns refuse no position that can win, and reach those who need them."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.sokoban import oracle
from tests.sokoban.solver.rooms import SCATTERED, WAREHOUSE, directions
from tests.sokoban.solver.test_against_oracle import seems_lost
from workbench.sokoban.solver import Status, solve
from workbench.sokoban.solver.board.maze import MazePosition
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.regions import PlayerReach
from workbench.sokoban.solver.deadlocks.patterns import PatternExchange, find_pattern
from workbench.sokoban.solver.warehouse import read_warehouse

pytestmark = pytest.mark.usefixtures("kernels")

# The first two boxes shut the left room, and neither can be pushed in and got out again.
SHUT_ROOM = [
    "############",
    "#  $    $ .#",
    "#  $ @  $ .#",
    "####      .#",
    "   #      .#",
    "   #########",
]


def placed(direction, cells, player, boxes):
    position = MazePosition(direction.maze, [cells.index(box) for box in boxes])
    position.player = cells.index(player)
    return position


def is_lost(direction, position):
    return seems_lost(direction.deadlocks, position, PlayerReach(direction.maze.size))


def pulled(floor, player, boxes, dice, moves):
    """Yield the positions after each pull of a random game played backwards."""
    for _ in range(moves):
        choices = list(oracle.moves_from(floor, player, boxes, pulls=True))
        if not choices:
            return
        _, player, after = dice.choice(choices)
        if after != boxes:
            yield player, after
        boxes = after


@pytest.mark.parametrize("pulls", [False, True])
def test_no_pattern_holds_in_a_position_that_the_oracle_wins(pulls):
    learned = 0
    for seed in range(25):
        rows = oracle.random_level(seed)
        floor, boxes, goals, player = oracle.parts(rows)
        from_start = oracle.reachable(floor, [(player, boxes)], pulls=False)
        from_goals = oracle.solvable_positions(floor, goals)
        met, winning = (from_goals, from_start) if pulls else (from_start, from_goals)
        direction, cells = directions(rows)[pulls], read_warehouse(rows).cells
        for position in met[:: 1 + len(met) // 200]:
            is_lost(direction, placed(direction, cells, *position))
        patterns = direction.deadlocks.corral.patterns
        for position in winning[:: 1 + len(winning) // 500]:
            assert not find_pattern(patterns, placed(direction, cells, *position)), rows
        learned += patterns.count - 1
    assert learned > 10


@pytest.mark.parametrize("rows", [WAREHOUSE, SCATTERED], ids=["warehouse", "scattered"])
def test_positions_pulled_from_solved_are_never_lost_after_much_is_learned(rows):
    floor, _, goals, _ = oracle.parts(rows)
    forwards, cells, dice = directions(rows)[0], read_warehouse(rows).cells, Random(0)
    live = [cell for cell, dead in zip(cells, forwards.maze.dead, strict=True) if not dead]
    for _ in range(1500):
        player, *boxes = dice.sample(live, len(goals) + 1)
        is_lost(forwards, placed(forwards, cells, player, boxes))
    assert forwards.deadlocks.corral.patterns.count > 20
    checked = 0
    beside_goals = {(x + 1, y) for x, y in goals} & floor - goals
    for _ in range(200):
        start = dice.choice(sorted(beside_goals))
        for position in pulled(floor, start, goals, dice, 150):
            assert not is_lost(forwards, placed(forwards, cells, *position))
            checked += 1
    assert checked > 300


def test_a_pattern_is_shrunk_and_passed_to_another_core():
    exchanges = PatternExchange(), None
    one, other = (directions(SHUT_ROOM, exchanges)[0] for _ in range(2))
    cells = read_warehouse(SHUT_ROOM).cells
    assert is_lost(one, placed(one, cells, (5, 2), [(3, 1), (3, 2), (4, 3), (8, 2)]))
    elsewhere = placed(other, cells, (7, 3), [(3, 1), (3, 2), (6, 1), (9, 3)])
    inside = placed(other, cells, (1, 1), [(3, 1), (3, 2), (6, 1), (9, 3)])
    patterns = other.deadlocks.corral.patterns
    assert not find_pattern(patterns, elsewhere)
    for core in (one, other, one, other):
        core.new_search(Memory(1 << 30), rivals=0)
    assert find_pattern(patterns, elsewhere)
    assert not find_pattern(patterns, inside)
    assert patterns.count == one.deadlocks.corral.patterns.count == 2


def test_cores_that_learn_at_once_end_with_the_same_patterns():
    exchange, warehouse = PatternExchange(), read_warehouse(SCATTERED)
    cores = [directions(SCATTERED)[0] for _ in range(3)]
    tables = [core.deadlocks.corral.patterns for core in cores]

    def learn(seed):
        core, dice = cores[seed], Random(seed)
        live = [
            cell for cell, dead in zip(warehouse.cells, core.maze.dead, strict=True) if not dead
        ]
        for _ in range(500):
            player, *boxes = dice.sample(live, len(warehouse.boxes) + 1)
            is_lost(core, placed(core, warehouse.cells, player, boxes))
            exchange.trade(tables[seed])

    with ThreadPoolExecutor(len(cores)) as pool:
        list(pool.map(learn, range(len(cores))))
    for table in tables:
        exchange.trade(table)
    first, *others = (
        sorted((bytes(table.squares[row]), bytes(table.players[row])) for row in range(table.count))
        for table in tables
    )
    assert len(first) > 20
    assert others == [first, first]


def test_the_boxes_of_a_pattern_are_blamed_for_an_unsolvable_level():
    result = solve(SHUT_ROOM)
    assert (result.status, result.stuck) == (Status.UNSOLVABLE, ((3, 1), (3, 2)))
