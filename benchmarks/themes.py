"""Themes: learning one, dressing floors in it, and dressing again after a stroke.

With `--styles`, also for each folder in it whose `maps` are the samples of one style.
"""

import sys
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import workbench
from benchmarks.harness import Figure, Setup, median_seconds, within_ms
from scripts.sample_cave import write_sample
from workbench import dungeon as api
from workbench.dungeon.themes.dressing import dressed

_MOST_SAMPLES = 3


def measure(setup: Setup) -> Iterator[Figure]:
    warnings.simplefilter("ignore")
    own = [write_sample(setup.scratch, seed, 150, 150) for seed in range(_MOST_SAMPLES)]
    styles = {"our sample cave": own}
    for folder in sorted(setup.styles.glob("*/maps")) if setup.styles else ():
        styles[folder.parent.name] = sorted(folder.glob("*.tmx"))[:_MOST_SAMPLES]
    for name, samples in styles.items():
        yield from of_style(name, samples)
    import resource

    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    yield Figure(
        "Memory of the whole process for all that", f"{peak:.0f} MB", "500 MB", peak <= 500
    )


def of_style(name: str, samples: list[Path]) -> Iterator[Figure]:
    seconds = median_seconds(lambda: workbench.learn(*samples), 3)
    yield within_ms(f"Read {len(samples)} maps and learn a theme: {name}", seconds, 1000)
    theme = workbench.learn(*samples, name="learned")
    for width, height, limit in ((64, 40, 500), (150, 150, 3000)):
        plain = workbench.new("dungeon", generator="cave", width=width, height=height)
        plain = api.add_theme(plain, theme)
        seconds = median_seconds(partial(api.set_theme, plain, 0, "learned"), 3)
        yield within_ms(f"Dress a {width}×{height} cave: {name}", seconds, limit)
    large, rows = api.set_theme(plain, 0, "learned"), count(10, 12)

    def stroke() -> None:
        top = next(rows)
        cells = [(x, y) for x in range(60, 80) for y in range(top, top + 3)]
        dressed(api.paint(large, 0, cells, "floor"))

    yield within_ms(f"Dress it again after a stroke of 20×3: {name}", median_seconds(stroke), 100)
