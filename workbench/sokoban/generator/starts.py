"""Designing backwards: the hardest starts that some walls and goals allow."""

from bisect import insort
from collections.abc import Iterator, Sequence

from workbench.core import DocumentError, Text
from workbench.sokoban.analysis.bypasses import IntentStatus, judge_intents
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty import estimate
from workbench.sokoban.analysis.suggestions.suggestion import MOST_OFFERED, Constraints, Suggestion
from workbench.sokoban.board import Board
from workbench.sokoban.generator.backwards import solved_position, with_start
from workbench.sokoban.generator.pulling import Puller
from workbench.sokoban.intents import Intent
from workbench.sokoban.solver.parts import Maze, to_lurd
from workbench.sokoban.solver.warehouse import read_warehouse

_MOST_POSITIONS = 300_000
_MOST_KEPT = 100
_SECONDS_FOR_INTENTS = 1.0


def hardest_starts(
    board: Board, clock: SearchClock, constraints: Constraints
) -> Iterator[tuple[Suggestion, ...]]:
    """Yield the hardest starts so far as they change. Long and winding ones are rated first."""
    warehouse = read_warehouse(solved_position(board).rows)
    puller = Puller(len(warehouse.goals), _MOST_POSITIONS)
    puller.explore(Maze(warehouse))
    if not (nodes := puller.ranked()):
        raise DocumentError(Text("no box can be pulled off its goal"))
    fixed = constraints.fixed_on(board)
    best: list[Suggestion] = []
    offered: tuple[Suggestion, ...] = ()
    for node in nodes:
        if not clock.left:
            return
        boxes, player = (line := puller.line_from(node))[0]
        start = with_start(board, warehouse.cells_of(boxes), warehouse.cells[player])
        moves = "".join(to_lurd(Maze(read_warehouse(start.rows)), line))
        rating = estimate.rate_board(start, clock, moves)
        if rating.difficulty is None:
            return
        suggestion = Suggestion.of(board, start, rating)
        if fixed.isdisjoint(suggestion.cells) and _keeps(constraints.intents, suggestion, clock):
            insort(best, suggestion, key=lambda each: -each.difficulty)
            del best[_MOST_KEPT:]
            if suggestion in best and (better := _distinct(best)) != offered:
                yield (offered := better)


def _keeps(intents: Sequence[Intent], start: Suggestion, clock: SearchClock) -> bool:
    """Whether no solution is found that bypasses an intent."""
    if not intents:
        return True
    verdicts = judge_intents(start.board, intents, clock.part(_SECONDS_FOR_INTENTS), start.moves)
    doubt = () if start.is_rough else (IntentStatus.UNKNOWN,)
    return all(each.status not in (IntentStatus.BYPASSED, *doubt) for each in verdicts)


def _distinct(ranked: list[Suggestion]) -> tuple[Suggestion, ...]:
    """The best starts, without those that differ from a harder one by a single box."""
    kept: list[Suggestion] = []
    for each in ranked:
        if all(len(set(each.board.boxes) - set(other.board.boxes)) > 1 for other in kept):
            kept.append(each)
    return tuple(kept[:MOST_OFFERED])
