"""Searching for starts from which the bots' games come out even.

Layouts of starts are bred, some afresh and some from the best so far. A move goes where the games
should be most even, by an estimate that is fitted to the games played. A few games weed out most
layouts, and only the best are played many times. The checks that only guess at the games count
for much at first, and for less the longer the search fails.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.progress import part, report
from workbench.planet.fairness import mainland_of, wants_of
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.play.estimate import Estimate
from workbench.planet.play.simulation import play_out
from workbench.planet.play.terms import seats_of
from workbench.planet.surface import Surface
from workbench.planet.world.starts import open_to_starts, survey_of

_GENERATIONS = 26
_STRICT_GENERATIONS = 6
"""The generations in which only a new layout within all the checks' limits ends the search."""
_FAULTLESS_GENERATIONS = 16
"""The generations in which only a layout with the fewest faults ends the search."""
_FOUNDERS, _NEWCOMERS, _CHILDREN = 40, 8, 22
"""How many layouts are made afresh at first and in each generation, and how many by one move."""
_HEATS = ((16, 10), (40, 4), (120, 4))
"""The games of each heat, and how many layouts go on from it."""
_FINAL = 1200
_EVEN = 0.16
"""Balancing ends when every share of wins is within this part of an even one."""
_STRICTNESS, _EASING = 0.025, 0.8
"""The weight of the limits beside the games, and what is left of it after each generation."""
_FAULT = 0.04
"""The weight of a fault, which even games do not excuse."""
_GAP, _NARROWING, _LEAST_GAP = 1.4, 0.95, 0.7
"""Starts keep so many radii of a share apart, and less in each generation. A huddle is easily
made even, but is no board to play on."""
_AS_GOOD_AS_A_GUESS = 20
"""So many games tell as much about a layout as the estimate does."""
_CHANCE = 0.008
"""How much the estimates are shaken, so that moves differ."""
_CLOSE = 16
"""A seat that trails by one part in so many gets about a third of what the winner does."""
_DOUBT = 0.025
"""About how far the estimate is out after a long move."""
_SAMPLES = 200


@dataclass
class _Layout:
    """Some starts, and all the games that have been played from them."""

    chosen: list[int]
    """Each seat's place in the survey."""
    excess: float
    """How far it is past the limits of the checks that only guess at the games."""
    faults: float
    """The same for the other checks, with about 1 for each warning."""
    prospects: Floats
    wins: Floats
    near_wins: Floats
    """The wins, with each close game shared out. A few games tell more so."""

    @property
    def games(self) -> int:
        return int(self.wins.sum())

    @property
    def trust(self) -> float:
        """How much its games count beside the estimate."""
        return self.games / (self.games + _AS_GOOD_AS_A_GUESS)

    @property
    def off(self) -> float:
        """How far the worst share of wins is from even, as a part of that."""
        return float(np.abs(self.wins / self.wins.mean() - 1).max())

    @property
    def leads(self) -> Floats:
        """Each seat's lead, about as a part of a score."""
        exact = self.games / (self.games + _FINAL / 2)
        wins = exact * self.wins + (1 - exact) * self.near_wins
        leads: Floats = 0.1 * np.log(wins + 0.02 * wins.mean())  # Even a hopeless seat's is finite.
        leads -= leads.mean()
        return leads


def even_starts(surface: Surface, pinned: Sequence[bool], seed: int) -> list[int]:
    """A tile for each seat. The dice are not those of `simulate`, whatever the seeds."""
    if all(pinned):
        raise DocumentError(Text("every start is pinned, so there is none to move"))
    return _Balancer(surface, pinned, seed).search()


class _Balancer:
    def __init__(self, surface: Surface, pinned: Sequence[bool], seed: int) -> None:
        self._surface, (self._players, starts) = surface, seats_of(surface)
        self._loose = np.flatnonzero(~np.array(pinned)).tolist()
        self._dice, self._games = np.random.default_rng([seed, 1]), np.random.PCG64([seed, 2])
        mainland = mainland_of(surface, len(starts))
        others = open_to_starts(mainland, 1, starts.tolist())
        self._survey = survey_of(mainland, wants_of(surface), starts.tolist(), others, self._dice)
        samples = self._dice.permutation(mainland.useful)[:_SAMPLES]
        self._estimate = Estimate(surface, mainland, self._survey.tiles, samples)
        self._tried: dict[frozenset[int], _Layout] = {}
        self._strictness, self._gap, self._radius = _STRICTNESS, _GAP, mainland.share_radius

    def search(self) -> list[int]:
        first = list(range(len(self._players)))
        excess, faults = self._survey.past_limits(first[1:])
        prospects = self._estimate.prospects(first[1:], 0)
        best = [_Layout(first, excess[0], faults[0], prospects[0], *np.zeros((2, len(first))))]
        self._tried[frozenset(first)] = best[0]
        for generation in range(_GENERATIONS if len(excess) > len(first) else 1):
            with part(generation / _GENERATIONS, (generation + 1) / _GENERATIONS):
                best = self._raced(list(self._bred(best, generation)), best)
                for layout in best:
                    if self._may_end(layout, generation) and self._is_even(layout):
                        return list(self._survey.tiles[layout.chosen].tolist())
            if generation:
                self._strictness *= _EASING
                self._gap = max(self._gap * _NARROWING, _LEAST_GAP)
        return list(self._survey.tiles[self._surest().chosen].tolist())

    def _may_end(self, layout: _Layout, generation: int) -> bool:
        if 0 < generation <= _STRICT_GENERATIONS:
            return not (layout.excess or layout.faults)
        fewest = min(each.faults for each in self._tried.values()) if generation else 0
        return generation > _FAULTLESS_GENERATIONS or layout.faults <= fewest

    def _surest(self) -> _Layout:
        """The layout that is most surely near to even, once the search has found none that is."""

        def risk(layout: _Layout) -> float:
            return float(layout.off + 4 / np.sqrt(layout.games) + _FAULT * layout.faults)

        return min(self._tried.values(), key=risk)

    def _bred(self, best: list[_Layout], generation: int) -> Iterator[_Layout]:
        """Breed new layouts; none at first, so that a board that is even stays as it is."""
        if not generation:
            return
        fresh, children = (_FOUNDERS, 0) if generation == 1 else (_NEWCOMERS, _CHILDREN)
        for number in range(fresh + children):
            report(0)
            child = self._afresh() if number < fresh else self._child(best[number % len(best)])
            if self._tried.setdefault(frozenset(child.chosen), child) is child:
                yield child

    def _afresh(self) -> _Layout:
        """Scatter the loose starts, and move each in turn."""
        chosen = list(range(len(self._players)))
        tiles = np.append(self._loose, np.arange(len(chosen), len(self._survey.tiles)))
        for seat, tile in zip(self._loose, self._dice.permutation(tiles).tolist(), strict=False):
            chosen[seat] = tile
        for seat in self._loose + self._loose[:2]:
            layout = self._moved(chosen, seat, None)
            chosen = layout.chosen
        return layout

    def _child(self, parent: _Layout) -> _Layout:
        """Move one start. What the estimate missed in the parent, it will miss in the child."""
        seat = int(self._dice.choice(self._loose))
        return self._moved(parent.chosen, seat, self._leads(parent) - self._guess(parent))

    def _moved(self, chosen: list[int], seat: int, surprises: Floats | None) -> _Layout:
        """Move a seat to the most promising tile that has not been tried beside the others."""
        others, centers = chosen[:seat] + chosen[seat + 1 :], self._survey.centers
        excess, faults = self._survey.past_limits(others)
        prospects, layouts = (
            self._estimate.prospects(others, seat),
            np.tile(chosen, (len(excess), 1)),
        )
        layouts[:, seat] = np.arange(len(excess))
        leads, doubts = self._estimate.leads(layouts, prospects), np.zeros(len(excess))
        if surprises is not None:
            # A seat takes its own surprise along only on a short move, which is so the surer one.
            lost = 1 - (centers[:, chosen[seat]] @ centers).clip(0) ** 16
            leads, doubts = leads + surprises, _DOUBT * lost
            leads[:, seat] -= surprises[seat] * lost
        apart = np.arccos((centers[:, others].T @ centers).max(axis=0).clip(-1, 1)) / self._radius
        flaws = np.hypot(leads.std(axis=1), doubts) + self._strictness * excess + _FAULT * faults
        flaws += (1 - apart / self._gap).clip(0) + self._dice.normal(0, _CHANCE, len(flaws))
        flaws[others] = np.inf
        ranked = np.argsort(flaws)[: -len(others)].tolist()
        to = next((at for at in ranked if frozenset([*others, at]) not in self._tried), ranked[0])
        no_wins = np.zeros((2, len(chosen)))
        return _Layout(layouts[to].tolist(), excess[to], faults[to], prospects[to].copy(), *no_wins)

    def _raced(self, layouts: list[_Layout], best: list[_Layout]) -> list[_Layout]:
        """Weed out new layouts. The `best` so far join the last heat, and so crowd none out."""
        for heat, (games, going_on) in enumerate(_HEATS):
            layouts = layouts + best if heat == len(_HEATS) - 1 else layouts
            for done, layout in enumerate(layouts):
                if layout.games < _FINAL / 2:
                    self._play(layout, games, (heat + done / len(layouts)) / len(_HEATS))
            if layouts and not heat:
                self._learn()
            layouts = sorted(layouts, key=self._flaw)[:going_on]
        return layouts

    def _learn(self) -> None:
        tried = self._tried.values()
        self._estimate.fit(
            np.array([each.chosen for each in tried]),
            np.array([each.prospects for each in tried]),
            np.array([each.leads for each in tried]),
            np.array([each.trust for each in tried]),
        )

    def _guess(self, layout: _Layout) -> Floats:
        return self._estimate.leads(np.array(layout.chosen), layout.prospects)

    def _leads(self, layout: _Layout) -> Floats:
        """The seats' leads by the layout's games and the estimate together."""
        return layout.trust * layout.leads + (1 - layout.trust) * self._guess(layout)

    def _flaw(self, layout: _Layout) -> float:
        limits = self._strictness * layout.excess + _FAULT * layout.faults
        return float(self._leads(layout).std() + limits)

    def _is_even(self, layout: _Layout) -> bool:
        """Play on while it seems even, since the luckiest of many layouts may only seem so."""
        while layout.games < _FINAL and layout.off < _EVEN + 2.5 / np.sqrt(layout.games):
            self._play(layout, _FINAL // 8, 1)
        return layout.off <= _EVEN

    def _play(self, layout: _Layout, games: int, progress: float) -> None:
        starts = self._survey.tiles[layout.chosen]
        with part(progress, progress):
            played = play_out(self._surface, self._players, starts, games, self._games)
        layout.wins += played.wins
        claims = ((played.scores + 1) / (played.scores.max(axis=1, keepdims=True) + 1)) ** _CLOSE
        layout.near_wins += (claims / claims.sum(axis=1, keepdims=True)).sum(axis=0)
