"""Looking for small changes that make a level harder, easier, solvable or true to its idea.

Every change of one square is tried, and random ones of two or three. The best so far are then
varied, and combined with each other.
"""

import math
from bisect import insort
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from workbench.core import DocumentError, Text
from workbench.sokoban import lurd
from workbench.sokoban.analysis.bypasses import IntentStatus
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty.model import failure_percentage
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import slack, tally
from workbench.sokoban.analysis.suggestions.changes import Change, Changes
from workbench.sokoban.analysis.suggestions.judge import Judge
from workbench.sokoban.analysis.suggestions.suggestion import Constraints, Goal, Suggestion, varied
from workbench.sokoban.board import Board
from workbench.sokoban.solver import Status

STEP = 10.0
"""The points of difficulty by which Harder and Easier aim to move a level."""
_LEAST_GAIN, _MOST_GAIN = 1.0, 2 * STEP
_LEAST_SHARE_KEPT = 0.5
"""The share of the pushes of the original's solution that a suggestion must keep."""
_FEWEST_PUSHES = 3

# What a variant is worth, in points of difficulty off the aim.
_FOR_A_SQUARE = -0.4
_FOR_A_SQUARE_SPARED = 200
"""The worth of each square that a repair spares, so that the fewest squares come first."""
_FOR_KEEPING_ALL = 3
_FOR_BEING_UNFIT = -5
_MOST_PARENTS = 300
_MOST_RIVALS = 40
_MOST_MISSES = 3000
"""The number of tries in a row that bring nothing new, after which all has been tried."""
_TRIES_FOR_A_ROUND = 100
_GROWTH_OF_PATIENCE = 4

_Parts = tuple[Change, ...]


class _Found(NamedTuple):
    merit: float
    parts: _Parts
    suggestion: Suggestion
    is_fit: bool
    """Whether it may be offered. Others only serve to be varied further."""


def suggest(
    board: Board, goal: Goal, clock: SearchClock, constraints: Constraints, known: str = ""
) -> Iterator[tuple[Suggestion, ...]]:
    """Yield all the suggestions so far, best first, each time that they change."""
    judge = Judge(board, clock, known, constraints.intents)
    if goal != "solvable":
        judge.require_solution()
    elif judge.original.moves:
        raise DocumentError(Text("the level is solvable already"))
    if goal == "intended" and all(
        each.status is not IntentStatus.BYPASSED for each in judge.verdicts
    ):
        raise DocumentError(Text("no solution is known that bypasses what the level is about"))
    return _SuggestionSearch(board, goal, clock, constraints, judge).run()


class _SuggestionSearch:
    def __init__(
        self, board: Board, goal: Goal, clock: SearchClock, constraints: Constraints, judge: Judge
    ) -> None:
        self._board, self._goal, self._clock, self._judge = board, goal, clock, judge
        self._pushes = tally(board, judge.original.moves)
        self._is_repair = goal in ("solvable", "intended")
        self._target, self._before = constraints.target, judge.original.difficulty or 0
        aims = {"harder": self._before + STEP, "easier": self._before - STEP, "solvable": 100}
        self._aim = aims.get(goal, self._before) if self._target is None else self._target
        steps = 1 if self._is_repair else math.ceil(round(self._miss(self._before), 1) / STEP)
        self._changes = Changes(board, constraints, judge.original.moves, max(1, steps))
        self._random = Random(0)
        self._seen = {board}
        self._figures: dict[Board, float] = {}
        self._best: list[_Found] = []
        self._undecided: list[tuple[_Parts, Board]] = []

    def run(self) -> Iterator[tuple[Suggestion, ...]]:
        offered: tuple[Suggestion, ...] = ()
        for parts, variant, patience in self._trials():
            if not self._clock.left:
                return
            if self._try(parts, variant, patience):
                better = varied(each.suggestion for each in self._best if each.is_fit)
                if self._target is not None:
                    better = tuple(sorted(better, key=lambda each: self._miss(each.difficulty)))
                if better != offered:
                    yield (offered := better)

    def _trials(self) -> Iterator[tuple[_Parts, Board, int]]:
        singles = self._changes.of_one_square()
        if not self._is_repair:
            self._random.shuffle(singles)
        for single in singles:
            yield from self._if_new((single,))
            if not self._is_repair:
                yield from self._if_new(self._proposal())
        patience, misses = 1, 0
        while self._clock.left and (misses < _MOST_MISSES or self._undecided):
            # With nothing to offer, it is worth waiting longer for those that were too big.
            undecided, self._undecided = self._undecided, []
            if undecided and not any(each.is_fit for each in self._best):
                patience *= _GROWTH_OF_PATIENCE
                yield from ((*each, patience) for each in undecided)
            for _ in range(_TRIES_FOR_A_ROUND):
                trials = list(self._if_new(self._proposal()))
                misses = 0 if trials else misses + 1
                yield from trials

    def _if_new(self, parts: _Parts) -> Iterator[tuple[_Parts, Board, int]]:
        variant = self._changes.made(frozenset().union(*parts))
        if variant and variant not in self._seen and not self._adds_a_needless_box(variant):
            self._seen.add(variant)
            yield parts, variant, 1

    def _proposal(self) -> _Parts:
        random, any_change, choice = self._random, self._changes.any, self._random.random()
        if not self._best or choice < 0.25:
            return tuple(any_change(random) for _ in range(random.randint(1, 2)))
        *kept, last = self._parent()
        if choice < 0.45:
            return (*kept, self._changes.shifted(last, random))
        added = self._parent()[0] if choice < 0.65 else any_change(random)
        return (*kept, last, added) if random.random() < 0.5 or not kept else (*kept, added)

    def _parent(self) -> list[Change]:
        """The parts, in random order, of one of the best so far."""
        parts = self._best[int(self._random.random() ** 3 * len(self._best))].parts
        return self._random.sample(parts, len(parts))

    def _try(self, parts: _Parts, variant: Board, patience: int) -> bool:
        """Rate a variant, and say whether that may change the offers."""
        rating = self._judge.rate(variant, patience)
        if rating.status is Status.GAVE_UP and self._is_repair and len(parts) == 1:
            self._undecided.append((parts, variant))
        if rating.difficulty is None or self._adds_an_idle_box(variant, rating.moves):
            return False
        self._figures[variant] = rating.difficulty
        is_fit = self._is_fit(variant, rating)
        # The slower tests are only for a variant that has a chance of being offered.
        merit = self._merit(variant, rating, is_fit)
        rivals = sum(each.is_fit and each.merit >= merit for each in self._best)
        if is_fit := is_fit and rivals < _MOST_RIVALS:
            is_lean = not self._has_a_spare_part(parts, rating.difficulty)
            rating = self._judge.in_full(variant, rating) if is_lean else rating
            is_fit = (
                is_lean
                and self._is_fit(variant, rating)
                and self._judge.keeps_intents(variant, rating, strictly=self._goal == "intended")
            )
            merit = self._merit(variant, rating, is_fit)
        suggestion = Suggestion.of(self._board, variant, rating)
        found = _Found(merit, parts, suggestion, is_fit)
        insort(self._best, found, key=lambda each: -each.merit)
        if len(self._best) > _MOST_PARENTS:
            unfit = (at for at in reversed(range(len(self._best))) if not self._best[at].is_fit)
            del self._best[next(unfit, -1)]
        return rivals < _MOST_RIVALS

    def _merit(self, variant: Board, rating: Rating, is_fit: bool) -> float:
        squares = np.count_nonzero(variant.grid != self._board.grid)
        merit = _FOR_A_SQUARE * squares - self._miss(rating.difficulty or 0)
        if self._target is None:
            merit += _FOR_KEEPING_ALL * self._share_kept(variant, rating.moves)
        if self._is_repair and is_fit:
            merit += _FOR_A_SQUARE_SPARED * (self._board.grid.size - squares)
        return float(merit if is_fit else merit + _FOR_BEING_UNFIT)

    def _has_a_spare_part(self, parts: _Parts, difficulty: float) -> bool:
        """Whether the change does the same without one of its parts. That change is tried too."""
        for rest in () if self._is_repair else combinations(parts, len(parts) - 1):
            for trial in self._if_new(rest):
                self._try(*trial)
            smaller = self._changes.made(frozenset().union(*rest))
            if smaller and abs(self._figures.get(smaller, math.inf) - difficulty) < _LEAST_GAIN:
                return True
        return False

    def _miss(self, difficulty: float) -> float:
        return abs(difficulty - self._aim)

    def _is_fit(self, variant: Board, rating: Rating) -> bool:
        """Whether a variant goes the right way, keeps the puzzle, and is not padded or trivial."""
        if self._goal == "solvable":
            return True
        if lurd.count_pushes(rating.moves) < min(_FEWEST_PUSHES, self._pushes.total() + 1):
            return False
        if self._is_repair:
            return True
        if self._share_kept(variant, rating.moves) < _LEAST_SHARE_KEPT:
            return False
        sign = 1 if self._aim > self._before else -1
        gain = sign * ((rating.difficulty or 0) - self._before)
        if sign > 0 and self._is_only_a_longer_walk(variant, rating):
            return False
        return gain >= _LEAST_GAIN and (gain <= _MOST_GAIN or self._target is not None)

    def _share_kept(self, variant: Board, moves: str) -> float:
        return (self._pushes & tally(variant, moves)).total() / max(1, self._pushes.total())

    def _is_only_a_longer_walk(self, variant: Board, rating: Rating) -> bool:
        """Whether the pushes are the same, and are no harder to find."""
        if tally(variant, rating.moves) != self._pushes:
            return False
        old, new = self._judge.original.signs, rating.signs
        if not (old and new):
            return True
        return failure_percentage(replace(new, moves=old.moves)) < self._before + _LEAST_GAIN

    def _adds_a_needless_box(self, variant: Board) -> bool:
        """Whether a box is added on a goal, or to a level that should become easier."""
        old, is_easing = self._board, not self._is_repair and self._aim < self._before
        is_added = variant.count("$*") > old.count("$*")
        return is_added and (is_easing or variant.count("*") > old.count("*"))

    def _adds_an_idle_box(self, variant: Board, moves: str) -> bool:
        """Whether a new box is never pushed, or goes straight in and leaves the rest as it was."""
        if len(variant.boxes) <= len(self._board.boxes):
            return False
        new = set(variant.boxes).difference(self._board.boxes)
        if not new.isdisjoint(slack(variant, moves).boxes):
            return True
        added = tally(variant, moves) - self._pushes
        is_straight = len({letter for _, letter in added}) == 1
        return is_straight and self._share_kept(variant, moves) == 1
