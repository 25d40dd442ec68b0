"""Laying out plans: how long it takes, how often it succeeds, and how long the corridors are."""

import time
from collections.abc import Iterator
from statistics import median, quantiles

import workbench
from benchmarks.harness import Figure, Setup
from tests.dungeon.plans import assert_honoured, random_plan
from workbench.dungeon import plan_pattern, set_plan
from workbench.grid.shapes import cells_along

SIZES = ((15, 2, 200, 0.3), (30, 4, 200, 1), (100, 4, 10, 10))
"""The rooms, the loops, how many plans are tried, and the seconds that one may take."""


def measure(setup: Setup) -> Iterator[Figure]:
    blank = workbench.new("dungeon")
    for rooms, loops, tries, limit in SIZES:
        times, corridors = [], list[int]()
        for seed in range(tries):
            plan, started = random_plan(seed, rooms, loops), time.process_time()
            try:
                made = set_plan(blank, plan)
            except ValueError:
                continue
            times.append(time.process_time() - started)
            assert_honoured(made, plan)
            corridors += (len(cells_along(each.path)) - 2 for each in made.floors[0].corridors)
        what = f"{rooms} rooms with {loops} loops"
        slow = quantiles(times, n=20, method="inclusive")[-1]
        yield Figure(
            f"Lay out a random plan of {what}: the median, and the 95th percentile",
            f"{median(times):.2f} s and {slow:.2f} s",
            f"{limit:g} s",
            slow <= limit,
        )
        yield Figure(
            f"Plans of {what} that are laid out, and their median corridor",
            f"{len(times)} of {tries}; {median(corridors):g} tiles",
            "99%",
            len(times) >= 0.99 * tries,
        )
    times = []
    for seed in range(10, 20):
        plan, started = plan_pattern("loop", rooms=100, seed=seed), time.process_time()
        made = set_plan(blank, plan)
        times.append(time.process_time() - started)
        assert_honoured(made, plan)
    yield Figure(
        "Lay out a loop with a shortcut of 100 rooms: the median, and the slowest of 10",
        f"{median(times):.2f} s and {max(times):.2f} s",
        "10 s",
        max(times) <= 10,
    )
