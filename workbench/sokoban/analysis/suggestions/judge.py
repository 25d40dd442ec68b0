"""Rating many variants of one level, quickly."""

from collections.abc import Sequence

from workbench.core import DocumentError, Text
from workbench.sokoban import lurd
from workbench.sokoban.analysis.bypasses import IntentStatus, IntentVerdict, judge_intents
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty import estimate
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import follows, pushes_in
from workbench.sokoban.board import Board, require_size
from workbench.sokoban.intents import Intent
from workbench.sokoban.play import routes
from workbench.sokoban.play.game import Play
from workbench.sokoban.rules import Position, replay
from workbench.sokoban.solver import Status

_LONGEST_SIDE = 100
_FEWEST_POSITIONS = 10_000
_GROWTH = 3
"""How many times as many positions as the original a variant may have."""
_SECONDS_TO_SOLVE = 0.05
_SECONDS_FOR_INTENTS = 0.3


class Judge:
    def __init__(
        self, board: Board, clock: SearchClock, known: str = "", intents: Sequence[Intent] = ()
    ) -> None:
        """Rate the original `board`. `known` is a solution of it, if there is one at hand."""
        if not board.is_playable:
            raise DocumentError(Text("a level needs one player, and as many boxes as goals"))
        require_size(board.width, board.height, most=_LONGEST_SIDE)
        self._board, self._clock = board, clock
        self.original = estimate.rate_board(board, clock.part(clock.left / 3), known)
        self._most_positions = min(
            max(_FEWEST_POSITIONS, _GROWTH * self.original.positions), estimate.MOST_POSITIONS
        )
        self.verdicts = (
            self._judged(board, intents, self.original, clock.left / 5) if intents else ()
        )
        """The verdict on each of the author's intents."""

    def require_solution(self) -> float:
        """Return the original's difficulty, or refuse a level that has no solution."""
        if self.original.difficulty is not None:
            return self.original.difficulty
        if self.original.status is Status.UNSOLVABLE:
            raise DocumentError(Text("the level has no solution"))
        raise DocumentError(Text("no solution of the level was found in time"))

    def rate(self, variant: Board, patience: int = 1, known: str = "") -> Rating:
        """Rate a variant in the way that the original was rated, so that the two compare.

        It gives up on one that is too big or too hard for this `patience`.
        """
        cancel, original = self._clock.cancel, self.original
        most = min(patience * self._most_positions, estimate.MOST_POSITIONS)
        rating = estimate.simulated(variant, cancel, 0 if original.is_rough else most)
        if rating.status is not Status.GAVE_UP or original.signs:
            return rating
        if not known:
            status, known = self._solution_of(variant, patience * _SECONDS_TO_SOLVE)
            if not known:
                return Rating(status)
        return estimate.rate_board(variant, self._clock, known, in_full=not original.is_rough)

    def in_full(self, variant: Board, rating: Rating) -> Rating:
        """The rating that the public `rate` gives. A big level's variant may be a small one."""
        if not (self.original.is_rough and rating.is_rough):
            return rating
        full = estimate.simulated(variant, self._clock.cancel)
        return full if full.moves else rating

    def keeps_intents(self, variant: Board, rating: Rating, *, strictly: bool = False) -> bool:
        """Whether each intent stands as well as on the original, or `strictly` is proved needed."""
        asked = [
            each
            for each in self.verdicts
            if each.status is not IntentStatus.MISPLACED
            and (strictly or each.status is not IntentStatus.BYPASSED)
        ]
        if not all(follows(variant, rating.moves, each.intent) for each in asked):
            return False
        intents = [each.intent for each in asked]
        verdicts = self._judged(variant, intents, rating, _SECONDS_FOR_INTENTS) if asked else ()
        return all(
            new.status is IntentStatus.NEEDED
            or (
                new.status is IntentStatus.UNKNOWN
                and rating.is_rough
                and old.status is not IntentStatus.NEEDED
            )
            for old, new in zip(asked, verdicts, strict=True)
        )

    def _judged(
        self, board: Board, intents: Sequence[Intent], rating: Rating, seconds: float
    ) -> tuple[IntentVerdict, ...]:
        clock = self._clock.part(seconds) if rating.is_rough else self._clock
        return judge_intents(board, intents, clock, rating.moves, in_full=not rating.is_rough)

    def _solution_of(self, variant: Board, seconds: float) -> tuple[Status, str]:
        """Solve a variant, first by carrying on from those pushes of the original that work."""
        moves, end = _mended(self._board, self.original.moves, variant)
        if replay(variant, moves).is_solved:
            return Status.SOLVED, moves
        if moves and (rest := self._clock.part(seconds).solve(end.on(variant)).moves):
            return Status.SOLVED, moves + rest
        result = self._clock.part(seconds).solve(variant)
        return result.status, result.moves


def _mended(board: Board, solution: str, variant: Board) -> tuple[str, Position]:
    """Make as many of a solution's pushes as a variant allows, and say where that leads.

    A box that was moved off the routes is first pushed back to where it stood.
    """
    play = Play(variant)
    new, old = set(variant.boxes) - set(board.boxes), set(board.boxes) - set(variant.boxes)
    if len(new) == len(old) == 1:
        box, home = new.pop(), old.pop()
        is_on_a_route = any(push.source == box for push in pushes_in(board, solution))
        if not is_on_a_route and home in (way := routes.BoxRoutes(play.position, box)).targets:
            play.perform(way.moves_to(home))
    moves, position = play.done, play.position
    for push in pushes_in(board, solution):
        boxes = position.boxes
        if push.source not in boxes or push.target in boxes or position.is_solved:
            continue
        walk = routes.walk(position, lurd.neighbor(push.source, push.letter, -1))
        if walk is not None and push.target in position.floor.area:
            boxes = tuple(push.target if box == push.source else box for box in boxes)
            position = Position(position.floor, push.source, boxes, pushes=position.pushes + 1)
            moves += walk + push.letter
    return moves, position
