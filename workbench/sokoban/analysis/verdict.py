"""What is known of a level so far, and what is being done to learn more."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from workbench.core import Text
from workbench.grid.cells import Cell
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import Metric, length, shortest
from workbench.sokoban.model import Level
from workbench.sokoban.solver import Result, Status

_WHY = {
    Status.INVALID: Text("A level needs one player, and as many boxes as goals."),
    Status.GAVE_UP: Text("Gave up at the time limit"),
    Status.UNSOLVABLE: Text("No order of pushes solves it"),
}


class Finding(IntEnum):
    """What is known of a level, in order from the least to the most."""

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
    RATING = auto()


@dataclass(frozen=True)
class Verdict:
    finding: Finding = Finding.UNKNOWN
    moves: str = ""
    metric: Metric = "pushes"
    """What `moves` is meant to have few of, and at PROVED has the fewest of."""
    reason: Text | None = None
    """Why there is no solution, or no answer."""
    cells: tuple[Cell, ...] = ()
    """What `reason` points at."""
    is_final: bool = False
    """Whether more time would add nothing."""
    rating: Rating | None = None

    @property
    def status(self) -> Status:
        if self.finding is Finding.UNKNOWN:
            return Status.GAVE_UP
        return Status.SOLVED if self.moves else Status[self.finding.name]

    @property
    def is_unsolvable(self) -> bool:
        return self.finding is Finding.UNSOLVABLE

    @property
    def difficulty(self) -> float | None:
        return self.rating.difficulty if self.rating else None

    def with_solution(self, moves: str, finding: Finding) -> "Verdict":
        """Take `moves` if they are shorter. A proof about the first count stays true."""
        if not moves or (
            self.moves and length(self.moves, self.metric) <= length(moves, self.metric)
        ):
            return self
        if self.finding is Finding.PROVED:
            return replace(self, moves=moves)
        return Verdict(finding, moves, self.metric, rating=self.rating)

    def with_result(self, result: Result) -> "Verdict":
        if result.status is Status.SOLVED:
            found = self.with_solution(result.moves, Finding.FOUND)
            return (
                replace(found, finding=Finding.PROVED) if result.optimal == self.metric else found
            )
        if self.moves:
            return self
        return Verdict(Finding[result.status.name], "", self.metric, result.reason, result.stuck)

    def with_rating(self, rating: Rating) -> "Verdict":
        """Add a rating. A simulation sees every position, so it also proves the fewest pushes."""
        if not rating.moves:
            return self.joined(Verdict(Finding[rating.status.name], reason=_WHY[rating.status]))
        finding = Finding.FOUND if rating.is_rough else Finding.PROVED
        return self.joined(Verdict(finding, rating.moves, rating=rating))

    def joined(self, other: "Verdict") -> "Verdict":
        """All that two verdicts on one board know, by this one's metric."""
        return replace(self._with_search_of(other), rating=self.rating or other.rating)

    def _with_search_of(self, other: "Verdict") -> "Verdict":
        if other.moves and (other.finding is not Finding.PROVED or other.metric != self.metric):
            finding = Finding.FOUND if other.finding is Finding.PROVED else other.finding
            return self.with_solution(other.moves, finding)
        if self.is_final or other.finding < self.finding:
            return self
        return replace(other, metric=self.metric).with_solution(self.moves, self.finding)


def stored_verdict(level: Level) -> Verdict:
    """What the level's own solutions show."""
    return Verdict().with_solution(shortest(level.solving_moves), Finding.FOUND)


def given_up(reason: Text) -> Verdict:
    return Verdict(Finding.GAVE_UP, reason=reason)
