"""Scenes: sorting many boxes, and drawing a busy scene.

Sorting: boxes of mixed, real-valued sizes in stacks of three, each stack on a plot of 3 × 3 tiles,
in random order, on a ground that grows with their number. The peer is the usual method, which tests
all pairs, written with numpy too. The JavaScript module sorts the same boxes under Node, warmed up.

Drawing: the real window at 1280 × 720 shows the whole of a town of 2,000 objects, 20 of them buses.
A frame is moving the buses, sorting, and repainting the canvas, after one round trip to warm up.
Among 100,000 objects the window shows as much, with all 20 buses in view.
"""

import json
import math
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.harness import Figure, Setup, median_seconds, real_window, run_until, within_ms
from workbench.grid.cells import Rect
from workbench.iso import Projection, draw_list
from workbench.scene import edits
from workbench.scene.ground import Ground
from workbench.scene.materials import GRASS, ROAD
from workbench.scene.model import Route, Scene, SceneSettings
from workbench.scene.projection import Floats
from workbench.scene.shapes import built_in
from workbench_resources import resource

_FRAMES = 300
_BUSES = 20
_TIMER = """
import { readFileSync } from "node:fs";
const { drawList } = await import(process.argv[1]);
const seconds = (boxes) => {
  const started = performance.now();
  drawList(boxes);
  return (performance.now() - started) / 1000;
};
const laterHalf = (boxes) => {
  const count = Math.max(2e5 / boxes.length, 5);
  return Array.from({ length: 2 * count }, () => seconds(boxes)).slice(count);
};
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(laterHalf)));
"""


def measure(setup: Setup) -> Iterator[Figure]:
    few = stacks(1000)
    ours, peer = (median_seconds(partial(sort, few)) for sort in (draw_list, all_pairs_order))
    yield Figure(
        "Sort 1,000 boxes", f"{ours * 1000:.1f} ms", peer=f"all pairs: {peer * 1000:.1f} ms"
    )
    # In turns, so that both sizes meet the same load on the machine.
    sizes = [partial(draw_list, stacks(count)) for count in (10_000, 100_000)]
    rounds = [[median_seconds(sort, repeats=3) for sort in sizes] for _ in range(5)]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    yield within_ms("Sort 10,000 boxes", small, 50)
    yield Figure(
        "Sort 100,000 boxes",
        f"{large * 1000:.0f} ms, {large / small:.1f} times as long",
        "12 times",
        large <= 12 * small,
    )
    yield from _module_figures()
    for what, town in (("2,000", busy_town(100, 20)), ("100,000", busy_town(501, 200))):
        frames, what = frame_seconds(town), f"A frame of {what} objects, 20 of them moving"
        yield within_ms(f"{what}: median", statistics.median(frames), 16)
        yield within_ms(f"{what}: 95th percentile", statistics.quantiles(frames, n=20)[-1], 16)
    small, large = (_duplicating_seconds(busy_town(251, streets)) for streets in (20, 200))
    yield Figure(
        "Duplicate 5,000 objects, and 50,000",
        f"{small * 1000:.0f} ms and {large * 1000:.0f} ms",
        "50,000 within 1 s",
        large <= 1,
    )


def _module_figures() -> Iterator[Figure]:
    if not (node := shutil.which("node")):
        yield Figure("The JavaScript module", "not measured: Node is not installed")
        return
    sets = json.dumps([stacks(count).tolist() for count in (1000, 10_000, 100_000)])
    command = [node, "--input-type=module", "-e", _TIMER, resource("scene", "scene.mjs").as_uri()]
    done = subprocess.run(command, input=sets, capture_output=True, text=True, check=True)
    few, small, large = map(statistics.median, json.loads(done.stdout))
    yield within_ms("The JavaScript module sorts 1,000 boxes", few, 4)
    yield Figure("The JavaScript module sorts 10,000 boxes", f"{small * 1000:.0f} ms")
    yield Figure(
        "The JavaScript module sorts 100,000 boxes",
        f"{large * 1000:.0f} ms, {large / small:.1f} times as long",
        "20 times",
        large <= 20 * small,
        "all pairs grow 100 times",
    )


def _duplicating_seconds(town: Scene) -> float:
    return median_seconds(partial(edits.duplicate, town, town.rows), repeats=3)


def stacks(count: int) -> Floats:
    rng = np.random.default_rng(0)
    plots = np.arange(math.ceil(count / 3))
    size = rng.uniform(0.5, (3, 3, 2), (len(plots), 3, 3))
    place = rng.random(size.shape) * (3 - size)
    place[..., :2] += 3 * np.column_stack(np.divmod(plots, math.isqrt(len(plots)) + 1))[:, None]
    place[..., 2] = size[..., 2].cumsum(axis=1) - size[..., 2]
    return rng.permutation(np.concatenate([place, size], axis=2).reshape(-1, 6)[:count])


def all_pairs_order(boxes: Floats) -> list[int]:
    sight = np.array([1, 1, Projection().tile_height / Projection().height_step])
    low, high = (boxes[:, :3] / sight).T, ((boxes[:, :3] + boxes[:, 3:]) / sight).T
    enters = (low[:, None] - high[:, :, None]).max(axis=0)
    leaves = (high[:, None] - low[:, :, None]).min(axis=0)
    behind = (enters > -1e-6) & (enters < leaves - 1e-6)
    waiting, order = behind.sum(axis=0), []
    while len(ready := np.flatnonzero(waiting == 0)):
        order += ready.tolist()
        waiting -= behind[ready].sum(axis=0)
        waiting[ready] = -1
    return order


def busy_town(width: int, streets: int) -> Scene:
    """Each street has a row of `width - 1` objects. The first twenty have a bus."""
    rng = np.random.default_rng(0)
    layout = SceneSettings(width, 3 * streets)
    ground = np.full((layout.depth, layout.width), GRASS, np.uint8)
    ground[1::3] = ground[2::3] = ROAD
    things = []
    for y in range(0, layout.depth, 3):
        shapes = rng.choice(["tree", "pine", "tower", "crate", "barrel", "block"], width - 1)
        things += [built_in(shape, x, y) for x, shape in enumerate(shapes.tolist())]
        if y < 3 * _BUSES:
            route = Route(((10, 0, 0),), speed=4)
            things.append(replace(built_in("bus", int(rng.integers(88)), y + 2), path=route))
    return edits.add(Scene(layout, Ground.flat(ground)), things)


def frame_seconds(town: Scene) -> list[float]:
    from PySide6.QtCore import QCoreApplication

    from workbench_ui.scene.editor import SceneEditor
    from workbench_ui.scene.render.renderer import ground_rect

    with real_window() as window:
        window.open_untitled("scene", town)
        run_until(window.is_settled)
        editor = window.editor
        assert isinstance(editor, SceneEditor)
        editor.playback.play(False)
        editor.canvas.content = ground_rect(town.layout.camera(), Rect(0, 0, 100, 3 * _BUSES))
        editor.canvas.fit()
        times = []
        for frame in range(2 * _FRAMES):
            started = time.perf_counter()
            editor.playback.go_to(frame / 60)
            # Once for the scene to gather its changes, and once for the view to paint them.
            QCoreApplication.processEvents()
            QCoreApplication.processEvents()
            times.append(time.perf_counter() - started)
        return times[_FRAMES:]
