"""What is known of a level so far, and what is being done to learn more."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from workbench.core import Text
from workbench.grid.cells import Cell
from workbench.sokoban.analysis.measures import Metric, length
from workbench.sokoban.solver import Result, Status


class Stage(IntEnum):
    """From the least known to the most."""

    UNKNOWN = auto()
    INVALID = auto()
    GAVE_UP = auto()
    UNSOLVABLE = auto()
    FOUND = auto()
    SHORTENED = auto()
    PROVED = auto()


class Activity(Enum):
    WAITING = auto()
    PREPARING = auto()
    SEARCHING = auto()
    SHORTENING = auto()
    PROVING = auto()
    EXPLAINING = auto()


@dataclass(frozen=True)
class Verdict:
    stage: Stage = Stage.UNKNOWN
    moves: str = ""
    metric: Metric = "pushes"
    """What `moves` is meant to have few of, and at PROVED has the fewest of."""
    reason: Text | None = None
    """Why there is no solution, or no answer."""
    cells: tuple[Cell, ...] = ()
    """What `reason` points at."""
    is_final: bool = False
    """More time would add nothing."""

    def with_solution(self, moves: str, stage: Stage) -> "Verdict":
        """Takes `moves` if they are shorter. A proof about the first count stays true."""
        if not moves or (
            self.moves and length(self.moves, self.metric) <= length(moves, self.metric)
        ):
            return self
        if self.stage is Stage.PROVED:
            return replace(self, moves=moves)
        return Verdict(stage, moves, self.metric)

    def with_result(self, result: Result) -> "Verdict":
        if result.status is Status.SOLVED:
            found = self.with_solution(result.moves, Stage.FOUND)
            return replace(found, stage=Stage.PROVED) if result.optimal == self.metric else found
        if self.moves:
            return self
        return Verdict(Stage[result.status.name], "", self.metric, result.reason, result.stuck)

    def joined(self, other: "Verdict") -> "Verdict":
        """All that two verdicts on one board know, by this one's metric."""
        if other.moves and (other.stage is not Stage.PROVED or other.metric != self.metric):
            stage = Stage.FOUND if other.stage is Stage.PROVED else other.stage
            return self.with_solution(other.moves, stage)
        if self.is_final or other.stage < self.stage:
            return self
        return replace(other, metric=self.metric).with_solution(self.moves, self.stage)
