"""Searching for starts from which the bots' games come out even.

Layouts of starts are bred, some afresh and some from the best so far. A move goes where the games
should be most even, by an estimate that is fitted to the games played. A few games weed out most
layouts, and only the best are played many times. The limits of the other checks count for much at
first, and for less the longer the search fails.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.progress import part, report
from workbench.planet.fairness import mainland_of, wants_of
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.play.simulation import play_out
from workbench.planet.play.terms import seats_of
from workbench.planet.surface import Surface
from workbench.planet.world.starts import Mainland, open_to_starts, survey_of

_GENERATIONS, _STRICT_GENERATIONS = 19, 3
"""In the first few, only a layout within the checks' limits ends the search."""
_FOUNDERS, _NEWCOMERS, _CHILDREN = 50, 9, 28
"""How many layouts are made afresh at first and in each generation, and how many by one move."""
_HEATS = ((12, 14), (36, 4), (100, 4))
"""The games of each heat, and how many layouts go on from it."""
_FINAL = 1200
_EVEN = 0.14
"""Balancing ends when every share of wins is within this part of an even one."""
_STRICTNESS, _EASING = 0.015, 0.75
"""The weight of the limits beside the games, and what is left of it after each generation."""
_GAP, _NARROWING = 1.4, 0.93
"""Starts keep so many radii of a share apart, and less in each generation. A huddle is easily
made even, but is the last resort."""
_CHANCE = 0.008
"""How much the estimates are shaken, so that moves differ."""
_CLOSE = 16
"""A seat that trails by one part in so many gets about a third of what the winner does."""
_DOUBT = 0.04
"""About how far the estimate is out after a long move."""
_SAMPLES = 300


@dataclass
class _Layout:
    """Some starts, and all the games that have been played from them."""

    chosen: list[int]
    """Each seat's place in the survey."""
    excess: float
    """How far it is past the limits of the checks."""
    prospects: Floats
    wins: Floats
    near_wins: Floats
    """The wins, with each close game shared out. A few games tell more so."""

    @property
    def games(self) -> int:
        return int(self.wins.sum())

    @property
    def off(self) -> float:
        """How far the worst share of wins is from even, as a part of that."""
        return float(np.abs(self.wins / self.wins.mean() - 1).max())

    @property
    def leads(self) -> Floats:
        """Each seat's lead, about as a part of a score."""
        trust = self.games / (self.games + _FINAL / 2)
        wins = trust * self.wins + (1 - trust) * self.near_wins
        leads: Floats = 0.1 * np.log(wins + 0.02 * wins.mean())  # Even a hopeless seat's is finite.
        leads -= leads.mean()
        return leads


class _Estimate:
    """Guesses the seats' leads from their prospects: the land nearer to each than to a rival."""

    def __init__(self, surface: Surface, mainland: Mainland, tiles: Ints, samples: Ints) -> None:
        centers, homes = surface.sphere.centers, mainland.landmasses
        angles = np.arccos((centers[tiles] @ centers[samples].T).clip(-1, 1))
        apart = angles / mainland.share_radius + 0.7 * (homes[tiles, None] != homes[samples])
        values = surface.values[samples]
        rates = values / surface.costs[samples]
        self._pulls = np.exp(-5 * apart.clip(max=8)).astype(np.float32)
        sights = ((0.5, rates), (1, rates), (1, values), (2, rates), (2, values))
        seen = [
            self._pulls * np.exp(-((apart / far).clip(max=4) ** 2)) * what for far, what in sights
        ]
        self._stakes = np.stack(seen, axis=1).astype(np.float32)
        """`[candidate, sight, sample]`."""
        self.weights = np.full(len(sights), 0.15)

    def prospects(self, others: list[int], seat: int) -> Floats:
        """`[candidate, seat, sight]`, were each candidate to take this seat beside `others`."""
        rivalry = 1 / (self._pulls + self._pulls[others].sum(axis=0))
        theirs = np.tensordot(rivalry, self._stakes[others], axes=(1, 2))
        own = (self._stakes @ rivalry[..., None])[..., 0]
        prospects: Floats = np.log(np.insert(theirs, seat, own, axis=1) + 1e-3)
        prospects -= prospects.mean(axis=1, keepdims=True)
        return prospects

    def fit(self, layouts: Sequence[_Layout]) -> None:
        prospects = np.vstack([each.prospects for each in layouts])
        leads = np.hstack([each.leads for each in layouts])
        self.weights = np.linalg.lstsq(prospects, leads, rcond=0.01)[0]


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
        self._estimate = _Estimate(surface, mainland, self._survey.tiles, samples)
        self._tried: dict[frozenset[int], _Layout] = {}
        self._strictness, self._gap = _STRICTNESS, _GAP * mainland.share_radius

    def search(self) -> list[int]:
        first = list(range(len(self._players)))
        excess = self._survey.judged(first[1:])[0]
        prospects = self._estimate.prospects(first[1:], 0)
        best = [_Layout(first, excess[0], prospects[0], *np.zeros((2, len(first))))]
        for generation in range(_GENERATIONS if len(excess) > len(first) else 1):
            with part(generation / _GENERATIONS, (generation + 1) / _GENERATIONS):
                # The first generation breeds none, so that a board that is even stays as it is.
                best = self._raced(list(self._bred(best)) if generation else [], best)
                fit = (each for each in best if generation > _STRICT_GENERATIONS or not each.excess)
                if even := next(filter(self._is_even, fit), None):
                    return list(self._survey.tiles[even.chosen].tolist())
            if self._tried:
                self._estimate.fit(list(self._tried.values()))
                self._strictness *= _EASING
                self._gap *= _NARROWING
        played = [*best, *self._tried.values()]
        surest = min(played, key=lambda each: each.off + 4 / np.sqrt(each.games))
        return list(self._survey.tiles[surest.chosen].tolist())

    def _bred(self, best: list[_Layout]) -> Iterator[_Layout]:
        fresh = _NEWCOMERS if self._tried else _FOUNDERS
        for number in range(fresh + _CHILDREN * bool(self._tried)):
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
        return self._moved(
            parent.chosen, seat, parent.leads - parent.prospects @ self._estimate.weights
        )

    def _moved(self, chosen: list[int], seat: int, surprises: Floats | None) -> _Layout:
        """Move a seat to the most promising tile that has not been tried beside the others."""
        others, centers = chosen[:seat] + chosen[seat + 1 :], self._survey.centers
        excess, prospects = self._survey.judged(others)[0], self._estimate.prospects(others, seat)
        leads, doubts = prospects @ self._estimate.weights, np.zeros(len(excess))
        if surprises is not None:
            # A seat takes its own surprise along only on a short move, which is so the surer one.
            lost = 1 - (centers[:, chosen[seat]] @ centers).clip(0) ** 16
            leads, doubts = leads + surprises, _DOUBT * lost
            leads[:, seat] -= surprises[seat] * lost
        apart = np.arccos((centers[:, others].T @ centers).max(axis=0).clip(-1, 1))
        flaws = np.hypot(leads.std(axis=1), doubts) + self._strictness * excess
        flaws += (1 - apart / self._gap).clip(0)
        ranked = np.argsort(flaws + self._dice.normal(0, _CHANCE, len(flaws)))[
            : -len(others)
        ].tolist()
        to = next((at for at in ranked if frozenset([*others, at]) not in self._tried), ranked[0])
        moved = [*others[:seat], to, *others[seat:]]
        return _Layout(moved, excess[to], prospects[to].copy(), *np.zeros((2, len(moved))))

    def _raced(self, layouts: list[_Layout], best: list[_Layout]) -> list[_Layout]:
        """Weed out new layouts. The `best` so far join the last heat, and so crowd none out."""
        for heat, (games, going_on) in enumerate(_HEATS):
            layouts = layouts + best if heat == len(_HEATS) - 1 else layouts
            for done, layout in enumerate(layouts):
                if layout.games < _FINAL:
                    self._play(layout, games, (heat + done / len(layouts)) / len(_HEATS))
            layouts.sort(key=lambda each: each.leads.std() + self._strictness * each.excess)
            layouts = layouts[:going_on]
        return layouts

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
