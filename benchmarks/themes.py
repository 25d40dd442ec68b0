"""Themes: learning one, dressing floors in it and again after a stroke, and how good the art is.

With `--styles`, also for each folder in it whose `maps` are the samples of one style.
"""

import sys
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

import workbench
from benchmarks.art_quality import Judge, Painted
from benchmarks.harness import Figure, Setup, median_seconds, within_ms
from scripts.sample_cave import write_sample
from workbench import dungeon as api
from workbench.art.stacks import StackGrid
from workbench.core.model.sheets import with_sheets
from workbench.dungeon.themes.dressing import dressed, shown_art

_MOST_SAMPLES = 3
_SEEDS = (9001, 9002, 9003)
"""No setting was tuned on these."""
_LAYOUTS: dict[str, dict[str, Any]] = {
    "rooms": {},
    "cave": {"generator": "cave"},
    "corridors of 2": {"corridor_width": 2},
    "templates": {"generator": "templates"},
    "maze": {"generator": "maze"},
    "rooms that suit": {"suit": True},
}


def measure(setup: Setup) -> Iterator[Figure]:
    warnings.simplefilter("ignore")
    own = [write_sample(setup.scratch, seed, 150, 150) for seed in range(_MOST_SAMPLES)]
    styles = {"our sample cave": own}
    for folder in sorted(setup.styles.glob("*/maps")) if setup.styles else ():
        paths = sorted(folder.glob("*.tmx"))[:_MOST_SAMPLES]
        styles[folder.parent.name] = [path.resolve() for path in paths]
    for name, samples in styles.items():
        yield from of_style(name, samples)
    import resource

    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    yield Figure(
        "Memory of the whole process for all that", f"{peak:.0f} MB", "500 MB", peak <= 500
    )
    for name, samples in styles.items():
        yield from quality_of_style(name, samples, setup.scratch / "judged.theme")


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


def quality_of_style(name: str, samples: list[Path], theme: Path) -> Iterator[Figure]:
    workbench.learn(*samples).save(theme)
    # The samples' walls are those of their files, and not those that learning makes of them.
    walkable = [workbench.load(path).walkable(0) for path in samples]
    shared = api.load_theme(theme)
    painted = shared.theme.samples
    judge = Judge([Painted(each.art, free) for each, free in zip(painted, walkable, strict=True)])
    for layout, options in _LAYOUTS.items():
        marks = []
        for seed in _SEEDS:
            dungeon = workbench.new("dungeon", theme=theme, seed=seed, **options)
            _, ids = with_sheets(shared.art, dungeon.art)  # Each dungeon numbers its sheets anew.
            art = (shown_art(dungeon, 0) or StackGrid()).with_sheet_ids(ids)
            marks.append(judge.quality(Painted(art, dungeon.walkable(0))))
        seams, likeness, hidden, wrong = np.mean(marks, axis=0).tolist()
        yield Figure(
            f"Seams, likeness, hidden floor and wrong walkability in %: {name}, {layout}",
            f"{seams:.2f} / {likeness:.1f} / {hidden:.2f} / {wrong:.2f}",
            "1.3 / 70 / 0.5 / 0",
            seams <= 1.3 and likeness >= 70 and hidden <= 0.5 and not wrong,
        )
