"""Feature-space search (after Shoham and Schaeffer), pushing or pulling.

The search takes the cells in turn and plays the lightest untried move of each. A move that an
advisor names weighs nothing and any other weighs one, summed from the last progress. A node is
filed under the best features on its path. Every move is tried at last, so running dry is a proof.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Ints, Record
from workbench.sokoban.solver.board.heap import Heap, heap_add, heap_take
from workbench.sokoban.solver.board.maze import (
    Maze,
    MazePosition,
    boxes_on_goals,
    move_box,
    root_regions,
    set_boxes,
)
from workbench.sokoban.solver.board.memory import Memory, Pauses
from workbench.sokoban.solver.board.regions import REACHED, PlayerReach, flood
from workbench.sokoban.solver.board.store import Line, Place, Store, add_node, find_node, load_node
from workbench.sokoban.solver.deadlocks.detection import is_lost, take_work
from workbench.sokoban.solver.fess.advisors import ADVISOR_COUNT, REFUSED, advise
from workbench.sokoban.solver.fess.candidates import (
    BOX_SHIFT,
    INDEX_BITS,
    LEAVES,
    STANCE_MASK,
    Candidates,
    list_moves,
)
from workbench.sokoban.solver.fess.cells import Cells, cell_for, file_move, next_cell, take_move
from workbench.sokoban.solver.fess.exits import ON_A_FREE_START
from workbench.sokoban.solver.fess.scores import CELL_SHIFT, SCORE_BITS, UNPACKED, value_of
from workbench.sokoban.solver.strategy import Report

_BATCH = 16
"""A node files this many moves at a time, and an entry that stands for the rest."""
_ADVISOR_TRIES = 5
_MOST_WEIGHT = (1 << 62 - SCORE_BITS) - 1
_NODES_BETWEEN_PAUSES = 128
_WORK_BETWEEN_PAUSES = 600_000


class FeatureSearch(Record):
    maze: Maze
    candidates: Candidates
    store: Store
    cell: Ints
    move: Ints
    """Where each node's moves are filed, and the move that led to it."""
    cells: Cells
    position: MazePosition
    reach: PlayerReach
    ranking: Heap
    explored: Bytes
    expanded: int
    work: int
    best: int
    best_score: int
    best_found_at: int
    """How many nodes had been expanded when the best was found."""
    solution: int
    has_run_dry: int

    def __init__(self, candidates: Candidates) -> None:
        self.maze = maze = candidates.maze
        self.candidates = candidates
        self.store = Store(len(maze.starts))
        self.cell, self.move = np.zeros((2, len(self.store.key)), np.int32)
        self.cells = Cells()
        self.explored = np.zeros(1 << (16 if candidates.aim.is_set else 20), np.uint8)
        self.position = MazePosition(maze)
        self.reach = PlayerReach(maze.size)
        self.ranking = Heap(len(candidates.moves) + 1)
        self.best_score = REFUSED

    def run(
        self,
        memory: Memory,
        report: Report,
        start: Place | None = None,
        between_pauses: int = _NODES_BETWEEN_PAUSES,
    ) -> Pauses:
        """Search until there is a solution or no move is left, and keep `report` up to date."""
        starts = self.maze.starts.tolist()
        for boxes, player in (
            [start] if start else [(starts, each) for each in root_regions(self.maze)]
        ):
            yield from self._make_room(1, memory)
            self.position.boxes[:] = boxes
            _advance(self, player, 0)
            yield
        while not (self.solution or self.has_run_dry):
            nodes = max(1, min(between_pauses, report.node_limit - report.nodes))
            yield from self._make_room(nodes, memory)
            expanded, work = self.expanded, self.work
            _advance(self, 0, nodes)
            report.nodes += self.expanded - expanded
            report.work += self.work - work
            if not (self.solution or self.has_run_dry):
                yield

    def line_through(self, other: Store, first: int) -> Line:
        """A line from this root to that of a search the other way, or else an empty one.

        It goes through a position that both have seen, which is node `first` or a later one here.
        """
        ours, theirs = _find_meeting(self, first, other)
        return self.store.line_to(ours) + other.line_to(theirs)[-2::-1] if ours else []

    def _make_room(self, nodes: int, memory: Memory) -> Pauses:
        yield from self.store.make_room(nodes, memory)
        yield from self.cells.make_room(nodes * (_BATCH + ADVISOR_COUNT + 1), memory)
        if len(self.cell) < len(self.store.key):
            yield from memory.lengthen(self, "cell", len(self.store.key))
            yield from memory.lengthen(self, "move", len(self.store.key))


@kernel
def _find_meeting(search: FeatureSearch, first: int, other: Store) -> tuple[int, int]:
    for node in range(first, search.store.count):
        load_node(search.store, search.maze, node, search.position)
        twin = find_node(other, search.maze, search.position)
        if twin:
            return node, twin
    return 0, 0


@kernel
def _plant_root(search: FeatureSearch, player: int) -> None:
    maze, position = search.maze, search.position
    set_boxes(position, maze, position.boxes)
    position.player = flood(search.reach, maze.step, position.blocked, player)
    root = add_node(search.store, maze, position, 0, 0)
    if boxes_on_goals(maze, position.boxes) == len(position.boxes):
        search.store.key[root] = 0  # It starts solved: coming back must count as something new.
    _expand(search, root)


@kernel
def _advance(search: FeatureSearch, root: int, nodes: int) -> None:
    """Add a root, or play moves. One kernel does both, or the search would be compiled twice."""
    if root:
        _plant_root(search, root)
    cells, found = search.cells, search.candidates
    last_node, last_work = search.expanded + nodes, search.work + _WORK_BETWEEN_PAUSES
    cell = -1
    while search.expanded < last_node and search.work < last_work and not search.solution:
        if cell < 0 or not cells.top[cell]:
            cell = next_cell(cells)
        if cell < 0 or search.maze.cancel[0]:
            search.has_run_dry = cell < 0
            return
        entry = take_move(cells, cell)
        if _play(search, cells.node[entry], cells.move[entry], cells.priority[entry] >> SCORE_BITS):
            search.expanded += 1
            cell = -1
        search.work += search.maze.size + found.work + take_work(found.deadlocks)
        found.work = 0


@kernel
def _play(search: FeatureSearch, parent: int, move: int, weight: int) -> bool:
    """Play a move of `parent`. A negative one stands for its moves that rank from `-move` on."""
    maze, position = search.maze, search.position
    if move < 0:
        load_node(search.store, maze, parent, position)
        flood(search.reach, maze.step, position.blocked, position.player)
        _list_moves(search, parent)
        _file_batch(search, parent, -move)
        return True
    if not _leads_on(search, parent, move):
        return False
    node = add_node(search.store, maze, position, parent, weight)
    search.move[node] = move
    _expand(search, node)
    return True


@kernel
def _leads_on(search: FeatureSearch, parent: int, move: int) -> bool:
    """Set up the position after a move, and say whether it is new and not seen to be lost."""
    maze, position, found = search.maze, search.position, search.candidates
    load_node(search.store, maze, parent, position)
    target = (move & STANCE_MASK) >> 2
    move_box(position, maze, move >> BOX_SHIFT, 0 if move & LEAVES else target)
    player = maze.step[target, move & 3]
    position.player = flood(search.reach, maze.step, position.blocked, player)
    if find_node(search.store, maze, position):
        return False
    return not is_lost(found.deadlocks, position, search.reach)


@kernel
def _expand(search: FeatureSearch, node: int) -> None:
    """List and file a node's moves. `search.position` and `search.reach` must be the node's."""
    _list_moves(search, node)
    cells, score, parent = search.cells, search.candidates.score, search.store.parent[node]
    if score < search.best_score:
        search.best, search.best_score = node, score
        search.best_found_at = search.expanded
    if _is_the_end(search, node):
        search.solution = node
    features = score >> CELL_SHIFT
    search.cell[node] = search.cell[parent]
    if not parent or features < cells.features[search.cell[parent]]:
        search.cell[node] = cell_for(cells, features)
        # Starting light, a newcomer is not stuck behind the descendants of an old dead end.
        search.store.cost[node] = 0
    _file_batch(search, node, 0)
    _file_advice(search, node)


@kernel
def _is_the_end(search: FeatureSearch, node: int) -> bool:
    maze = search.maze
    if search.candidates.exits.rule:
        return not value_of(UNPACKED, search.candidates.score)
    if boxes_on_goals(maze, search.position.boxes) < len(maze.goals):
        return False
    is_home = not maze.pulls or search.reach.state[maze.player] == REACHED
    return bool(is_home and search.store.parent[node] > 0)


@kernel
def _list_moves(search: FeatureSearch, node: int) -> None:
    exits = search.candidates.exits
    if exits.rule == ON_A_FREE_START:
        exits.is_claimed[:] = 0
        while node:
            if search.move[node] & LEAVES:
                exits.is_claimed[(search.move[node] & STANCE_MASK) >> 2] = 1
            node = search.store.parent[node]
    list_moves(search.candidates, search.position, search.reach)


@kernel
def _file_batch(search: FeatureSearch, node: int, first: int) -> None:
    found, ranking = search.candidates, search.ranking
    weight = min(search.store.cost[node] + 1, _MOST_WEIGHT)
    ranking.count = 0
    for index in range(found.count):
        heap_add(ranking, found.scores[index] << INDEX_BITS | index)
    for rank in range(min(first + _BATCH + 1, found.count)):
        index = heap_take(ranking) & (1 << INDEX_BITS) - 1
        if rank >= first:
            move = found.moves[index] if rank < first + _BATCH else -rank
            priority = weight << SCORE_BITS | found.scores[index]
            file_move(search.cells, search.cell[node], priority, node, move)


@kernel
def _file_advice(search: FeatureSearch, node: int) -> None:
    """File each advisor's move. One whose move is lost or already seen may pick another."""
    found, cell, weight = search.candidates, search.cell[node], search.store.cost[node]
    named = -1
    for advisor in range(ADVISOR_COUNT):
        for _ in range(_ADVISOR_TRIES):
            index = advise(found, advisor, search.explored, cell, search.store.boxes[node])
            if index < 0 or index == named:
                break
            if _leads_on(search, node, found.moves[index]):
                priority = weight << SCORE_BITS | found.scores[index]
                file_move(search.cells, cell, priority, node, found.moves[index])
                named = index
                break
            found.scores[index] = REFUSED
