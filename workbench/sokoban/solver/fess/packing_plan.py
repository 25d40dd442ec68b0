"""A packing plan: the stages that the goal area goes through, and how far a position has got."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, ByteTable, Record, Shorts
from workbench.sokoban.solver.board.maze import MazePosition
from workbench.sokoban.solver.fess.scores import OUT_OF_PLAN, UNPACKED, scored


@dataclass(frozen=True)
class PlanStage:
    blocked: Bytes
    """Where boxes stand when it is complete. Those new since the last may come in any order."""
    feeders: Shorts | None = None
    """The squares from which boxes can be brought in for it; None if it only shifts one."""


def in_any_order(blocked: Bytes) -> PlanStage:
    return PlanStage(blocked, np.arange(len(blocked), dtype=np.int16))


class PackingPlan(Record):
    """The stages in which to fill the goals.

    Stage 0 is the empty board, and the last is the goals.
    """

    holds: ByteTable
    """Whether each stage holds each square."""
    is_used: Bytes
    """Whether any stage holds each square."""
    boxes: Shorts
    """How many each stage holds."""
    steps_after: Shorts
    """How many boxes are still to be placed or shifted after each stage."""
    deadline: Shorts
    """How many boxes are in when the last one that could come from each square arrives."""
    missing: Shorts
    """Boxes that each stage lacks, in the position under study."""
    due: Shorts
    """The boxes that have each deadline."""

    def __init__(self, stages: Sequence[PlanStage]) -> None:
        size = len(stages[0].blocked)
        by_stage = np.array([np.zeros(size, np.uint8), *(stage.blocked for stage in stages)])
        by_stage[:, 0] = 0
        self.holds = np.ascontiguousarray(by_stage.T)
        self.is_used = by_stage.max(axis=0)
        self.boxes = np.array([np.count_nonzero(holds) for holds in by_stage], np.int16)
        steps = [np.count_nonzero(after > before) for before, after in pairwise(by_stage)]
        self.steps_after = (sum(steps) - np.cumsum([0, *steps])).astype(np.int16)
        self.deadline = np.zeros(size, np.int16)
        for stage, boxes in zip(stages, self.boxes[1:], strict=True):
            if stage.feeders is not None:
                self.deadline[stage.feeders] = boxes
        self.missing = np.zeros(len(by_stage), np.int16)
        self.due = np.zeros(self.boxes[-1] + 1, np.int16)


@kernel
def study_packing(plan: PackingPlan, position: MazePosition) -> None:
    plan.missing[:] = plan.boxes
    for square in position.boxes:
        for stage in range(len(plan.missing)):
            plan.missing[stage] -= plan.holds[square, stage]


@kernel
def concerns_plan(plan: PackingPlan, square: int) -> bool:
    """Whether a box that comes to this square, or leaves it, can change the packing score."""
    return bool(plan.is_used[square] or plan.deadline[square] < len(plan.due) - 1)


@kernel
def packing_score(plan: PackingPlan, position: MazePosition, source: int, target: int) -> int:
    """Score how well `position` follows the plan.

    It must be the position that was studied last, with a box moved from `source` to `target`.
    """
    stage, lacking = len(plan.missing) - 1, 0
    while True:
        missing = plan.missing[stage] + plan.holds[source, stage] - plan.holds[target, stage]
        if not missing:
            break
        stage, lacking = stage - 1, missing
    if not lacking:
        return 0
    unpacked = plan.steps_after[stage + 1] + lacking
    return scored(UNPACKED, unpacked) | scored(OUT_OF_PLAN, _stranded(plan, position, stage))


@kernel
def _stranded(plan: PackingPlan, position: MazePosition, stage: int) -> int:
    """How many boxes would miss their deadlines, even if the most urgent always went first."""
    total, urgent = len(position.boxes), 0
    plan.due[:] = 0
    for square in position.boxes:
        if plan.deadline[square] < total and not plan.holds[square, stage]:
            plan.due[plan.deadline[square]] += 1
            urgent += 1
    stranded = waiting = 0
    for placed in range(total if urgent else 0):
        waiting += plan.due[placed]
        stranded = max(stranded, waiting - max(0, placed - plan.boxes[stage]))
    return stranded
