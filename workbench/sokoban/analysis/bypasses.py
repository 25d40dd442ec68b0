"""Whether every solution does what the author intends: a proof, a bypass, or no answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from workbench.grid.turning import TURNS
from workbench.sokoban import lurd
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.lone_boxes import LoneBoxes, can_match
from workbench.sokoban.analysis.measures import follows
from workbench.sokoban.board import Board
from workbench.sokoban.edits import redrawn
from workbench.sokoban.intents import Intent, Trace
from workbench.sokoban.rules import replay
from workbench.sokoban.solver import Status
from workbench.sokoban.solver.warehouse import MOST_BOXES, MOST_SQUARES

if TYPE_CHECKING:
    from workbench.sokoban.analysis.difficulty.push_graph import PushGraph


class IntentStatus(StrEnum):
    NEEDED = "needed"
    BYPASSED = "bypassed"
    UNKNOWN = "unknown"
    MISPLACED = "misplaced"
    """The board lacks a box, a goal or a square that the intent names."""
    UNSOLVABLE = "unsolvable"


@dataclass(frozen=True)
class IntentVerdict:
    intent: Intent
    status: IntentStatus
    moves: str = ""
    """A solution that bypasses the intent."""


def judge_intents(
    board: Board,
    intents: Sequence[Intent],
    clock: SearchClock,
    known: str = "",
    *,
    in_full: bool = True,
) -> tuple[IntentVerdict, ...]:
    """Judge intents on every position of a level or, if they are too many, by other searches.

    `known` is a solution, if there is one at hand. Unless `in_full`, the positions are not listed.
    """
    from workbench.sokoban.analysis.difficulty import estimate
    from workbench.sokoban.analysis.difficulty.rating import Rating

    graph = estimate.graph_of(board, clock.cancel, estimate.MOST_POSITIONS if in_full else 0)
    status = graph.status if isinstance(graph, Rating) else Status.SOLVED
    if status is Status.GAVE_UP and not known:
        result = clock.part(clock.left / 2).solve(board)
        status, known = result.status, result.moves
    verdicts = []
    for done, intent in enumerate(intents):
        share = clock.part(clock.left / (len(intents) - done))
        if not intent.fits(board):
            verdicts.append(IntentVerdict(intent, IntentStatus.MISPLACED))
        elif status in (Status.UNSOLVABLE, Status.INVALID):
            verdicts.append(IntentVerdict(intent, IntentStatus.UNSOLVABLE))
        elif isinstance(graph, Rating):
            verdicts.append(_on_a_big_level(board, intent, share, known))
        else:
            verdicts.append(_on_a_graph(board, intent, share, graph))
    return tuple(verdicts)


def judge_by_positions(board: Board, intents: Sequence[Intent], most: int) -> list[IntentVerdict]:
    """Judge intents on a level of up to `most` positions, or else leave them unknown.

    No clock runs, so every machine gives the same answer.
    """
    from workbench.sokoban.analysis.difficulty import estimate
    from workbench.sokoban.analysis.difficulty.rating import Rating

    clock = SearchClock()
    graph = estimate.graph_of(board, clock.cancel, most)
    if isinstance(graph, Rating):
        return [IntentVerdict(intent, IntentStatus.UNKNOWN) for intent in intents]
    return [_on_a_graph(board, intent, clock, graph) for intent in intents]


def _on_a_graph(
    board: Board, intent: Intent, clock: SearchClock, graph: "PushGraph"
) -> IntentVerdict:
    """Look for the bypass with the fewest pushes, by A* over positions and their traces."""
    from workbench.sokoban.analysis.difficulty.floor_plan import NEVER

    cells, neighbors, left = graph.plan.cells, graph.plan.neighbors, graph.pushes_left.tolist()
    start = 0, intent.at_start(board)
    came_by: dict[tuple[int, Trace], tuple[tuple[int, Trace], int]] = {}
    frontier = [(0, 0, start, start, 0)]
    while frontier:
        if not clock.left:
            return IntentVerdict(intent, IntentStatus.UNKNOWN)
        total, _, node, parent, last = heappop(frontier)
        if node in came_by:
            continue
        came_by[node] = parent, last
        position, trace = node
        if left[position]:
            made = total - left[position] if position else 0
            for push in range(*graph.first_push[position : position + 2]):
                after, source = int(graph.after[push]), graph.source[push]
                target = neighbors[source][graph.direction[push]]
                child = after, intent.after(trace, cells[source], cells[target])
                if left[after] < NEVER and child not in came_by:
                    heappush(frontier, (made + 1 + left[after], left[after], child, node, push))
        elif not intent.is_met(trace):
            pushes = []
            while node != start:
                node, push = came_by[node]
                pushes.append(push)
            return IntentVerdict(intent, IntentStatus.BYPASSED, graph.to_lurd(reversed(pushes)))
    return IntentVerdict(intent, IntentStatus.NEEDED)


def _on_a_big_level(board: Board, intent: Intent, clock: SearchClock, known: str) -> IntentVerdict:
    def bypass_in(moves: str) -> IntentVerdict | None:
        is_bypass = moves and replay(board, moves).is_solved and not follows(board, moves, intent)
        return IntentVerdict(intent, IntentStatus.BYPASSED, moves) if is_bypass else None

    if bypass := bypass_in(known):
        return bypass
    if is_plainly_needed(board, intent):
        return IntentVerdict(intent, IntentStatus.NEEDED)
    if intent.kind in ("leaves", "passes") and intent.cell not in board.players:
        # A box that never moves is a wall. A square that no box passes is one at worst.
        result = clock.solve(redrawn(board, {intent.cell: "#"}))
        if bypass := bypass_in(result.moves):
            return bypass
        if intent.kind == "leaves" and result.status in (Status.UNSOLVABLE, Status.INVALID):
            return IntentVerdict(intent, IntentStatus.NEEDED)
    # The solver finds other solutions of the level when it lies another way.
    for turn in TURNS:
        if not clock.left:
            break
        moves = clock.part(clock.left / 2).solve(board.turned(turn)).moves
        if bypass := bypass_in(lurd.turned(moves, turn.inverse)):
            return bypass
    return IntentVerdict(intent, IntentStatus.UNKNOWN)


def is_plainly_needed(board: Board, intent: Intent) -> bool:
    """Whether an intent that fits the board is needed even if boxes never hinder each other."""
    if board.reach.sum() > MOST_SQUARES or board.count("$*") > MOST_BOXES:
        return False
    lone, cell, other = LoneBoxes(board), intent.cell, intent.other
    if not all(each in lone.pushes for each in intent.cells):
        return False
    match intent.kind:
        case "leaves":
            return not can_match(lone.goals_by_box(lambda *push: cell in push))
        case "passes":
            options = lone.goals_by_box(lambda _, target: target == cell)
            return cell in lone.boxes or not can_match(options)
        case "goes":
            options = lone.goals_by_box()
            return not can_match(options | {cell: options[cell] - {other}})
        case "before":
            # The last push onto the first goal needs the second for the box or for the player.
            sources = (at for at in lone.squares_for(lone.boxes) if cell in lone.pushes[at])
            needs = (((x, y), (2 * x - cell[0], 2 * y - cell[1])) for x, y in sources)
            return other not in lone.boxes and all(other in squares for squares in needs)
