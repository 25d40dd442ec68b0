"""Dungeons of several floors: each generator's time, the checks' time, and 1,000 seeds of each."""

import time
from collections.abc import Iterator
from itertools import count
from statistics import median

import workbench
from benchmarks.harness import Figure, Setup, median_seconds, within_ms
from tests.dungeon.adventures import GENERATORS, adventure
from workbench.dungeon import paint

SEEDS = 1000


def measure(setup: Setup) -> Iterator[Figure]:
    for generator in GENERATORS:
        yield within_ms(f"Generate a 64×40 floor: {generator}", generating(generator), 20)
    for generator in GENERATORS:
        what = f"Check ten 128×128 floors with locks after an edit: {generator}"
        yield within_ms(what, checking(generator), 100)
    few, many = (from_nothing(floors) / floors * 1000 for floors in (10, 80))
    yield Figure(
        "Generate and check 10 floors, and 80: the time for each floor",
        f"{few:.1f} ms and {many:.1f} ms",
        "about the same",
        many <= 1.5 * few,
    )
    for generator in GENERATORS:
        faulty = [seed for seed in range(SEEDS) if workbench.check(adventure(generator, seed))]
        yield Figure(
            f"Seeds of {SEEDS:,} with a problem, with floors, locks and water: {generator}",
            f"{len(faulty)}" + (f", such as {faulty[:5]}" if faulty else ""),
            "0",
            not faulty,
        )


def generating(generator: str) -> float:
    seeds = count()
    return median_seconds(
        lambda: workbench.new("dungeon", generator=generator, seed=next(seeds)).floors[0].tiles, 50
    )


def checking(generator: str) -> float:
    size = {"width": 128, "height": 128, "depth": 6}
    dungeon = workbench.new("dungeon", generator=generator, floors=10, locks=2, doors=True, **size)
    workbench.check(dungeon)
    times = []
    for index, floor in enumerate(dungeon.floors):
        started = time.perf_counter()
        workbench.check(dungeon := paint(dungeon, index, [floor.rooms[3].middle], "rubble"))
        times.append(time.perf_counter() - started)
    return median(times)


def from_nothing(floors: int) -> float:
    return median_seconds(
        lambda: workbench.check(workbench.new("dungeon", floors=floors, locks=1)), 3
    )
