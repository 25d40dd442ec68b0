"""Where simulated players lose a level."""

import numpy as np

from workbench.sokoban.analysis.difficulty.players import Attempts
from workbench.sokoban.analysis.difficulty.push_graph import PushGraph
from workbench.sokoban.analysis.difficulty.rating import Mistakes
from workbench.sokoban.analysis.measures import pushes_in
from workbench.sokoban.board import Board


def find_mistakes(board: Board, graph: PushGraph, attempts: Attempts) -> Mistakes | None:
    """Where simulated players go wrong, or None if every losing push is plain to see."""
    plan, lost = graph.plan, attempts.made * attempts.loses
    if not lost.any():
        return None
    lost /= lost.sum()
    targets = plan.step[graph.source, graph.direction]
    heat = np.bincount(targets, lost).tolist()
    kinds = 4 * graph.source + graph.direction
    shares = np.bincount(kinds, lost)
    moves = graph.to_lurd(_pushes_up_to(graph, int((lost * (kinds == shares.argmax())).argmax())))
    *_, commonest = pushes_in(board, moves)
    by_cell = {plan.cells[square]: share for square, share in enumerate(heat) if share}
    return Mistakes(by_cell, commonest, float(shares.max()), moves)


def _pushes_up_to(graph: PushGraph, last: int) -> list[int]:
    """A shortest line of pushes from the start that ends with `last`."""
    pushes = [last]
    while position := graph.before[pushes[-1]]:
        pushes.append(int((graph.after == position).argmax()))
    return pushes[::-1]
