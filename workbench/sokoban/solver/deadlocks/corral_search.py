"""Whether a corral can ever be opened: a small search with only its own boxes on the board.

Taking boxes away only makes a level easier, so if the small search fails the whole position is
lost. A box that leaves the corral is taken away too. Verdicts are remembered, and a corral that
was too hard to judge gets a longer search each time that it has come up often enough. A dead
corral is shrunk to the fewest boxes that are still dead, and kept as a pattern.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Ints, Longs, Record, Shorts, ShortTable
from workbench.sokoban.solver.board.heap import Heap, heap_add, heap_take
from workbench.sokoban.solver.board.macro_moves import shifted
from workbench.sokoban.solver.board.maze import Maze, MazePosition, move_box, set_boxes
from workbench.sokoban.solver.board.regions import REACHED, TOUCHED, PlayerReach, flood
from workbench.sokoban.solver.deadlocks.freezing import Freeze, freezes_off_goal
from workbench.sokoban.solver.deadlocks.patterns import WIDEST_PATTERN, Patterns, file_pattern

_FIRST_NODES, _MOST_NODES = 24, 4096
_NODES_PER_MEETING = 4
_MOST_BOXES = 40
_OPENS, _DEAD, _UNKNOWN = -1, -2, 0
_VERDICTS = 1 << 17


class CorralSearch(Record):
    maze: Maze
    area: Bytes
    """1 on the corral's floor and boxes. The caller fills this, `squares` and `count`."""
    squares: Shorts
    count: int
    position: MazePosition
    reach: PlayerReach
    freeze: Freeze
    nodes: ShortTable
    """The boxes of each position visited."""
    frontier: Heap
    seen: Longs
    salt: int
    """Changes with each search, so that `seen` never needs clearing."""
    shut_goals: Shorts
    """The corral's empty goals."""
    shut_goal_count: int
    reached_a_goal: int
    settled: int
    """Whether, anywhere in this search, a shut goal was reached; and all boxes were on goals."""
    keys: Longs
    verdicts: Ints
    """_OPENS, _DEAD, or how often an undecided corral has come up."""
    patterns: Patterns
    suspects: Shorts
    """The boxes of the dead corral that is being shrunk."""
    used: int
    """The nodes that the last search took."""
    first_nodes: int
    """The budget for a corral that has not come up before."""
    work: int

    def __init__(self, maze: Maze) -> None:
        boxes = len(maze.starts)
        self.maze = maze
        self.area = np.zeros(maze.size, np.uint8)
        self.squares, self.shut_goals = np.zeros((2, maze.size), np.int16)
        self.position = MazePosition(maze)
        self.reach = PlayerReach(maze.size)
        self.freeze = Freeze(maze)
        self.nodes = np.empty((_MOST_NODES, boxes), np.int16)
        self.frontier = Heap(4 * min(boxes, _MOST_BOXES) * _MOST_NODES)
        self.seen = np.zeros(8 * _MOST_NODES, np.int64)
        self.first_nodes = _FIRST_NODES
        self.patterns = Patterns(maze)
        self.suspects = np.zeros(boxes, np.int16)
        self.keys = np.zeros(_VERDICTS, np.int64)
        self.verdicts = np.zeros(_VERDICTS, np.int32)


@kernel
def is_dead_corral(
    search: CorralSearch, whole: MazePosition, frozen: Bytes, goal_sets: Longs, open_sets: Longs
) -> bool:
    """Whether the corral is dead. The sets are with the frozen boxes as walls, and without."""
    maze, position, kept = search.maze, search.position, search.suspects
    loose = 0
    for box in range(len(kept)):
        square = whole.boxes[box]
        kept[box] = square if search.area[square] or frozen[square] else 0
        loose += search.area[square] > frozen[square]
    if loose > _MOST_BOXES:
        return False
    set_boxes(position, maze, kept)
    position.player = flood(search.reach, maze.step, position.blocked, whole.player)
    search.work += maze.size
    seed_key = maze.player_key[search.squares[0]] >> 1
    key = position.key ^ maze.player_key[position.player] ^ seed_key
    slot = key & _VERDICTS - 1
    if search.keys[slot] != key:
        search.keys[slot], search.verdicts[slot] = key, 0
    meetings = search.verdicts[slot]
    if meetings >= 0:
        limit = _nodes_to_spend(meetings) if meetings else search.first_nodes
        _find_shut_goals(search)
        verdict = _judge(search, frozen, goal_sets, limit) if limit else _UNKNOWN
        if verdict == _DEAD:
            _learn(search, whole.player, open_sets)
        search.verdicts[slot] = meetings + 1 if verdict == _UNKNOWN else verdict
    return bool(search.verdicts[slot] == _DEAD)


@kernel
def _nodes_to_spend(meetings: int) -> int:
    """The budget for searching a corral, which grows with how often it has come up."""
    nodes = meetings * _NODES_PER_MEETING
    has_doubled = meetings & meetings - 1 == 0
    return nodes if has_doubled and 2 * _FIRST_NODES < nodes <= _MOST_NODES else 0


@kernel
def _find_shut_goals(search: CorralSearch) -> None:
    search.shut_goal_count = 0
    for square in search.squares[: search.count]:
        if search.maze.is_goal[square] and not search.position.blocked[square]:
            search.shut_goals[search.shut_goal_count] = square
            search.shut_goal_count += 1


@kernel
def _learn(search: CorralSearch, player: int, open_sets: Longs) -> None:
    """Leave out what the dead corral can do without, and keep the rest as a pattern."""
    patterns, suspects = search.patterns, search.suspects
    count = 0
    for box in range(len(suspects)):
        suspects[box] *= search.area[suspects[box]]
        count += suspects[box] > 0
    if count > _MOST_BOXES or patterns.count == len(patterns.earlier):
        return
    goals, limit = search.shut_goal_count, min(search.used + _FIRST_NODES, _MOST_NODES)
    search.shut_goal_count = 0
    if not _is_still_dead(search, player, open_sets, limit):
        search.shut_goal_count = goals
        if not 0 < goals < WIDEST_PATTERN or not _is_still_dead(search, player, open_sets, limit):
            return
    needed = search.shut_goal_count
    for box in range(len(suspects)):
        square, suspects[box] = suspects[box], 0
        if square and not _is_still_dead(search, player, open_sets, limit):
            suspects[box] = square
            needed += 1
            if needed > WIDEST_PATTERN:
                return
    if needed > search.shut_goal_count:
        _write_pattern(search, player)


@kernel
def _is_still_dead(search: CorralSearch, player: int, open_sets: Longs, limit: int) -> bool:
    """Whether the suspects are dead with no other box on the board, not even a frozen one."""
    maze, position = search.maze, search.position
    set_boxes(position, maze, search.suspects)
    position.player = flood(search.reach, maze.step, position.blocked, player)
    search.work += maze.size
    return _judge(search, maze.wall, open_sets, limit) == _DEAD


@kernel
def _write_pattern(search: CorralSearch, player: int) -> None:
    maze, position, patterns = search.maze, search.position, search.patterns
    squares, count = patterns.squares[patterns.count], 0
    for square in search.suspects:
        if square:
            squares[count] = square
            if not maze.is_goal[square]:  # Filed under a square that seldom has a box.
                squares[count], squares[0] = squares[0], square
            count += 1
    for goal in search.shut_goals[: search.shut_goal_count]:
        squares[count] = -goal
        count += 1
    set_boxes(position, maze, search.suspects)
    flood(search.reach, maze.step, position.blocked, player)
    for square in search.reach.squares[: search.reach.count]:
        patterns.players[patterns.count, square] = 1
    file_pattern(patterns)


@kernel
def _judge(search: CorralSearch, frozen: Bytes, goal_sets: Longs, limit: int) -> int:
    maze, position = search.maze, search.position
    search.salt += maze.player_key[0] | 1
    search.frontier.count = search.reached_a_goal = search.settled = 0
    _is_new(search)
    for node in range(limit):
        search.nodes[node], search.used = position.boxes, node
        if _is_success(search) or maze.cancel[0]:
            return _OPENS
        _queue_moves(search, node, frozen, goal_sets)
        if not _play_next(search):
            return _DEAD
    return _UNKNOWN


@kernel
def _is_new(search: CorralSearch) -> bool:
    key = search.position.key ^ search.maze.player_key[search.position.player] ^ search.salt
    slot = key & len(search.seen) - 1
    is_new = search.seen[slot] != key
    search.seen[slot] = key
    return bool(is_new)


@kernel
def _is_success(search: CorralSearch) -> bool:
    """Whether the corral is open, or its boxes are on goals with no empty goal shut in."""
    maze, position, state = search.maze, search.position, search.reach.state
    shut = off_goal = empty_goals = 0
    for square in search.squares[: search.count]:
        shut += state[square] < REACHED and not position.blocked[square]
        off_goal += position.blocked[square] > maze.is_goal[square]
    for goal in search.shut_goals[: search.shut_goal_count]:
        search.reached_a_goal |= state[goal] == REACHED
        empty_goals += 1 - position.blocked[goal]
    search.settled |= not off_goal
    if search.settled and search.reached_a_goal:
        return True
    return not shut or not (off_goal or empty_goals)


@kernel
def _queue_moves(search: CorralSearch, node: int, frozen: Bytes, goal_sets: Longs) -> None:
    """Queue a node's moves: those that leave fewer boxes first, then more room, then the oldest."""
    maze, position, reach = search.maze, search.position, search.reach
    boxes = 0
    for square in position.boxes:
        boxes += square > 0
    for box in range(len(position.boxes)):
        square = position.boxes[box]
        if frozen[square] or reach.state[square] != TOUCHED:
            continue
        for side in range(4):
            if reach.state[maze.step[square, side]] != REACHED:
                continue
            target = shifted(maze.step, position.blocked, square, side, maze.pulls)
            if goal_sets[4 * target + side]:
                rank = (boxes + search.area[target]) << 14 | maze.size - reach.count
                heap_add(search.frontier, rank << 32 | node << 16 | box << 2 | side)


@kernel
def _play_next(search: CorralSearch) -> bool:
    """Go to the next position that is new and not frozen. False if there is none."""
    maze, position = search.maze, search.position
    while search.frontier.count:
        entry = heap_take(search.frontier)
        box, side = (entry & 0xFFFF) >> 2, entry & 3
        set_boxes(position, maze, search.nodes[entry >> 16 & 0xFFFF])
        target = shifted(maze.step, position.blocked, position.boxes[box], side, maze.pulls)
        move_box(position, maze, box, target)
        if not maze.pulls and freezes_off_goal(search.freeze, maze, position.blocked, target):
            continue
        if not search.area[target]:
            move_box(position, maze, box, 0)
        search.work += maze.size
        player = maze.step[target, side]
        position.player = flood(search.reach, maze.step, position.blocked, player)
        if _is_new(search):
            return True
    return False
