"""Scenes: sorting many boxes, and drawing a busy scene.

Sorting: boxes of mixed, real-valued sizes in stacks of three, each stack on a plot of 3 × 3 tiles,
in random order, on a ground that grows with their number. The peer is the usual method, which tests
all pairs, written with numpy too. The JavaScript module sorts the same boxes under Node, warmed up.

Drawing: the real window at 1280 × 720 shows the whole of a town of 2,000 objects, 20 of them buses.
A frame is moving the buses, sorting, and repainting the canvas, after one round trip to warm up.
Among 100,000 objects the window shows as much, with all 20 buses in view.

The module's frame is moving 20 objects and the player, and the draw list of the whole scene.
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
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import workbench
from benchmarks.harness import Figure, Setup, median_seconds, real_window, run_until, within_ms
from workbench import scene
from workbench.grid.cells import Rect
from workbench.iso import Projection, draw_list
from workbench.scene import edits
from workbench.scene.checks import find_problems
from workbench.scene.ground import Ground
from workbench.scene.materials import GRASS, ROAD
from workbench.scene.model import Route, Scene, SceneObject, SceneSettings
from workbench.scene.projection import Floats
from workbench.scene.shapes import built_in, of_sprite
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
_FRAME_TIMER = """
import { readFileSync } from "node:fs";
import { Scene } from "./scene.mjs";
const scene = new Scene(JSON.parse(readFileSync("scene.json")));
const seconds = (_, frame) => {
  const started = performance.now();
  scene.advance(1 / 60);
  scene.walk(scene.player, Math.cos(frame / 50), Math.sin(frame / 50), 1 / 60);
  scene.drawList();
  return (performance.now() - started) / 1000;
};
console.log(JSON.stringify(Array.from({ length: 900 }, seconds).slice(300)));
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
    yield from _frame_figures(setup.scratch)
    yield _kit_figure(setup.scratch)
    yield _check_figure()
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


def _frame_figures(folder: Path) -> Iterator[Figure]:
    if not (node := shutil.which("node")):
        return
    for what, town in (
        ("toys", busy_town(100, 20)),
        ("a kit's sprites on hills", kit_town(folder, 64, 2000)),
    ):
        workbench.save(town, folder / "game.zip", scale=1)
        shutil.unpack_archive(folder / "game.zip", folder / "game")
        command = [node, "--input-type=module", "-e", _FRAME_TIMER]
        times = json.loads(subprocess.check_output(command, cwd=folder / "game"))
        what = f"The module's frame of 2,000 objects, {what}"
        yield within_ms(f"{what}: median", statistics.median(times), 4)
        yield within_ms(f"{what}: 95th percentile", statistics.quantiles(times, n=20)[-1], 4)


def _kit_figure(folder: Path) -> Figure:
    pictures = write_kit(folder / "large kit", 500)
    seconds = median_seconds(partial(scene.add_kit, Scene.empty(), pictures), repeats=3)
    return within_ms("Import a kit of 500 pictures of 256×352", seconds, 5000)


def _check_figure() -> Figure:
    town = hilly_town(
        Scene.empty(SceneSettings(128, 128)),
        [built_in(each) for each in ("tree", "block", "stairs", "lamp")],
        4000,
    )
    edited = iter([edits.raise_ground(town, [(at, 0)], 0.5).prepared() for at in range(9)])
    seconds = median_seconds(lambda: find_problems(next(edited)), repeats=7)
    return within_ms("Check 128×128 tiles with 4,000 objects after an edit", seconds, 100)


def write_kit(folder: Path, count: int) -> Path:
    """Draw blocks and stairs in four facings each, with noise so that they are slow to decode."""
    folder.mkdir(exist_ok=True)
    rng, corners = np.random.default_rng(0), [(128, 236), (240, 292), (128, 348), (16, 292)]
    for number in range(count):
        name, heights = (
            ("stairs", np.roll([1, 0, 0, 1], number))
            if number // 4 % 5 == 4
            else ("block", [1] * 4)
        )
        tops = [(x, y - 112 * z) for (x, y), z in zip(corners, heights, strict=True)]
        outline = Image.new("L", (256, 352))
        for face in (tops, *([corners[k - 1], corners[k], tops[k], tops[k - 1]] for k in range(4))):
            ImageDraw.Draw(outline).polygon(face, 255)
        pixels = np.dstack([rng.integers(120, 136, (352, 256, 3), np.uint8), outline])
        Image.fromarray(pixels).save(
            folder / f"{name}{number // 4}_{'NESW'[number % 4]}.png", compress_level=1
        )
    return folder


def kit_town(folder: Path, side: int, count: int) -> Scene:
    town = scene.add_kit(Scene.empty(SceneSettings(side, side)), write_kit(folder / "kit", 20))
    return hilly_town(town, [of_sprite(each) for each in town.sprites], count)


def hilly_town(town: Scene, models: list[SceneObject], count: int) -> Scene:
    """Plateaus with ramps, things on every other row, and figures that walk between."""
    rng, side = np.random.default_rng(0), town.layout.width
    levels = np.kron(rng.choice([0, 0, 0, 32, 64], (side // 8,) * 2), np.ones((8, 8))).astype(
        np.uint16
    )
    ramps = np.ones((side, side), np.uint8)
    ground = Ground(town.ground.materials, levels, ramps)
    cells = rng.permutation(np.argwhere(np.ones((side, side // 2))))[: count - _BUSES] * (1, 2)
    things = [
        replace(
            model := models[at % len(models)], box=model.box.moved(x, y, ground.tops[y, x] / 64)
        )
        for at, (x, y) in enumerate(cells.tolist())
    ]
    walk = Route(((side - 2, 0, 0),))
    things += [
        replace(built_in("figure", 0.3, 2 * at + 1.3, ground.tops[2 * at + 1, 0] / 64), path=walk)
        for at in range(_BUSES)
    ]
    return edits.add(replace(town, ground=ground), things)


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
