"""Planets: how quickly the bots play, how strong they are, and how even Balance makes a board.

The boards have 1,002 tiles and four players. A balanced one is judged on 800 games that the
balancing did not see. The planted advantage is a ring of gold just beyond one start's reach, so
the sums of tile values miss it. Rivals may reach the gold too, so it is a real advantage only
where it takes a seat out of 17% to 33% of 8,000 further games. The duels are on boards for two,
with each bot in each seat.
"""

import statistics
import time
from collections.abc import Iterator

import numpy as np

import workbench
from benchmarks.harness import Figure, Setup, median_seconds, within_ms
from workbench.planet import Planet, balance, paint, simulate
from workbench.planet.play.simulation import play_out
from workbench.planet.play.terms import SKILLED, seats_of
from workbench.planet.surface import surface_of

SEEDS = range(101, 121)
"""Balance was tuned on seeds below these."""


def board(seed: int, players: int = 4) -> Planet:
    planet: Planet = workbench.new(
        "planet", subdivision=10, seed=seed, players=players, balance=False
    )
    return planet


def measure(setup: Setup) -> Iterator[Figure]:
    first = board(1)
    simulate(first, 1)  # Loads the kernels.
    yield within_ms(
        "Planet: 200 games on 1,002 tiles", median_seconds(lambda: simulate(first, 200)), 1000
    )
    yield from balancing()
    yield duels()


def balancing() -> Iterator[Figure]:
    seconds, even, clean = [], 0, 0
    reported: set[int] = set()
    real: set[int] = set()
    for seed in SEEDS:
        started = time.perf_counter()
        planet = balance(board(seed), seed)
        seconds.append(time.perf_counter() - started)
        even += is_even(planet, 800)
        clean += all(problem.is_note for problem in workbench.check(planet))
        ring = planet.sphere.ring(planet.tile_of(planet.starts[0].id), planet.parameters.reach + 1)
        gilded = paint(planet, ring, resource="gold")
        if any(problem.code == "lopsided" for problem in workbench.check(gilded)):
            reported.add(seed)
        if not is_even(gilded, 8000, seed=5):
            real.add(seed)
    count, longest = len(SEEDS), max(seconds)
    taken = f"median {statistics.median(seconds):.1f} s, at most {longest:.1f} s"
    yield Figure(f"Planet: Balance, {count} seeds", taken, "15 s", longest <= 15)
    what = "Planet: balanced boards where every seat wins 17% to 33%"
    yield Figure(what, f"{even} of {count}", "4 in 5", even >= 0.8 * count)
    yield Figure("Planet: balanced boards with no warning at all", f"{clean} of {count}")
    yield Figure("Planet: rings of gold that are reported", f"{len(reported)} of {count}")
    what = "Planet: those that are a real advantage, and are reported"
    yield Figure(what, f"{len(real & reported)} of {len(real)}", "all", real <= reported)


def is_even(planet: Planet, games: int, seed: int = 1) -> bool:
    return all(0.17 <= share <= 0.33 for share in simulate(planet, games, seed).shares)


def duels() -> Figure:
    wins = dict.fromkeys(SKILLED, 0)
    for seed in SEEDS:
        surface = surface_of(board(seed, players=2))
        for name in SKILLED:
            for seat, bots in enumerate(([name, "random"], ["random", name])):
                games = play_out(surface, *seats_of(surface), 20, np.random.PCG64(seed), bots)
                wins[name] += games.wins[seat]
    shares = {name: count / (40 * len(SEEDS)) for name, count in wins.items()}
    listed = ", ".join(f"{name} {share:.1%}" for name, share in shares.items())
    return Figure(
        "Planet: wins against the random bot",
        listed,
        "90% for the best",
        max(shares.values()) >= 0.9,
    )
