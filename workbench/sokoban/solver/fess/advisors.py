"""The advisors, each of which names at most one move, which is tried early. They never prune.

There is one for each feature, which names the best move that improves it and harms nothing
weightier, and an explorer, which names the best move that its cell has not seen made.
"""

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Shorts
from workbench.sokoban.solver.fess.candidates import BOX_SHIFT, STANCE_MASK, Candidates
from workbench.sokoban.solver.fess.scores import CELL_SHIFT, FEATURE_COUNT, value_of

ADVISOR_COUNT = FEATURE_COUNT + 1
REFUSED = (1 << 62) - 1
"""The score of a candidate that has turned out to be lost, or seen before."""


@kernel
def advise(found: Candidates, advisor: int, explored: Bytes, cell: int, boxes: Shorts) -> int:
    """The index of the candidate that an advisor picks, or -1.

    `explored` holds what the explorer has already seen.
    """
    if advisor < FEATURE_COUNT:
        return _improve(found, advisor)
    return _explore(found, explored, cell, boxes)


@kernel
def _improve(found: Candidates, feature: int) -> int:
    best, least, now = -1, found.score, value_of(feature, found.score)
    for index in range(found.count if now else 0):
        score = found.scores[index]
        if score < least and value_of(feature, score) < now:
            best, least = index, score
    return best


@kernel
def _explore(found: Candidates, explored: Bytes, cell: int, boxes: Shorts) -> int:
    maze = found.maze
    best, best_slot = -1, 0
    least = (found.score >> CELL_SHIFT) + 1 << CELL_SHIFT
    for index in range(found.count):
        if found.scores[index] < least:
            move = found.moves[index]
            source, target = boxes[move >> BOX_SHIFT], (move & STANCE_MASK) >> 2
            slot = maze.box_key[source] + cell * maze.size + target & len(explored) - 1
            if not explored[slot]:
                best, best_slot, least = index, slot, found.scores[index]
    if best >= 0:
        explored[best_slot] = 1
    return best
