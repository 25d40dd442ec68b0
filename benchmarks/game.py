"""Checking whole games: cold, after one save, by size, and the world view while it fills.

The games are made here: a world of fields, each with a house, in the style of a typical RPG.
"""

import base64
import json
import statistics
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from math import isqrt
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.harness import Figure, Setup, real_window, run_until, within_ms

SIDE, LAYERS, SHEETS, SCENERY = 32, 4, 4, 20
RULES = """maps = "maps/*.tmx"
blocks = [{ layer = "Collision" }]
start = { map = "field0", cell = "16,16" }
edges = "walk"
[[link]]
from = { class = "door", has = { map = "{m}", entry = "{e}" } }
map = "{m}"
to = { name = "{e}" }
land = "beside:facing"
"""
_MEASURED = """
import json, resource, sys, time
{}
print(json.dumps([time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))
"""
_OURS = "from workbench_ui.cli import main; main(['check', sys.argv[1]])"
_PYTMX = """import glob, pytmx
for file in glob.glob(sys.argv[1] + '/maps/*.tmx'): pytmx.TiledMap(file)"""


def measure(setup: Setup) -> Iterator[Figure]:
    folder = write_game(setup.scratch / "game", 1200)
    (seconds, megabytes), (theirs, _) = cold(_OURS, folder), cold(_PYTMX, folder)
    peer = f"pytmx only loads them in {theirs:.1f} s"
    yield Figure(
        "Game of 1,200 maps, cold check",
        f"{seconds:.1f} s",
        "less than pytmx",
        seconds < theirs,
        peer,
    )
    yield Figure("Game of 1,200 maps, memory", f"{megabytes:.0f} MB", "1 GB", megabytes < 1024)
    yield from in_the_window(folder)
    large, megabytes = cold(_OURS, write_game(setup.scratch / "large", 12_000))
    measured = f"{large:.1f} s, {large / seconds:.1f} times as long, in {megabytes:.0f} MB"
    yield Figure("Game of 12,000 maps, cold check", measured, "12 times", large < 12 * seconds)


def cold(program: str, folder: Path) -> tuple[float, float]:
    """Run a program in a new process, and return its processor time and its memory in MB."""
    command = [sys.executable, "-c", _MEASURED.format(program), str(folder)]
    seconds, peak = json.loads(
        subprocess.check_output(command, stderr=subprocess.DEVNULL).splitlines()[-1]
    )
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def in_the_window(folder: Path) -> Iterator[Figure]:
    from PySide6.QtCore import QCoreApplication, QPoint

    with real_window() as window:
        window.file_commands.open_path(folder)
        run_until(lambda: window.page and window.page.built)
        page, canvas = window.page, window.editor.canvas

        def frames(sweep: int, count: int = 120) -> float:
            """Pan for so many frames in one direction, then back, and return the frame rate."""
            started = time.perf_counter()
            for frame in range(count):
                canvas.pan_by(QPoint(-24, -10) * (1 if frame % (2 * sweep) < sweep else -1))
                QCoreApplication.processEvents()
                canvas.viewport().repaint()
            return count / (time.perf_counter() - started)

        rates = {"while it fills": frames(10)}
        for name, zoom in (("whole", canvas.zoom), ("at 4 px a cell", 4), ("at 16 px a cell", 16)):
            canvas.zoom_to(zoom)
            canvas.centerOn(canvas.content.center() / 2)
            run_until(window.is_settled)
            rates[name] = frames(10 if name == "whole" else 120)
        for name, rate in rates.items():
            yield Figure(
                f"World view of 1,200 maps, panning {name}", f"{rate:.0f} fps", "30 fps", rate >= 30
            )
        file, times = folder / "maps" / "house0.tmx", []
        text = file.read_text()
        for turn in range(9):
            run_until(window.is_settled)
            before, started = len(page.problems.problems), time.perf_counter()
            file.write_text(text if turn % 2 else text.replace('"field0"', '"nowhere"'))
            run_until(lambda: len(page.problems.problems) != before)  # noqa: B023
            times.append(time.perf_counter() - started)
        file.write_text(text)
        yield within_ms(
            "Game of 1,200 maps, from a save to its findings", statistics.median(times), 300
        )


def write_game(folder: Path, count: int) -> Path:
    rolls, maps = np.random.default_rng(1), folder / "maps"
    maps.mkdir(parents=True)
    for sheet in range(SHEETS):
        Image.fromarray(rolls.integers(0, 256, (512, 512, 4), np.uint8)).save(
            folder / f"{sheet}.png"
        )
    columns, placed = isqrt(count // 2), []
    for index in range(count // 2):
        field, house = f"field{index}", f"house{index}"
        for name, other in ((field, house), (house, field)):
            (maps / f"{name}.tmx").write_text(_map_text(rolls, other, is_open=name == field))
        row, column = divmod(index, columns)
        placed.append({"fileName": f"{field}.tmx", "x": column * SIDE * 16, "y": row * SIDE * 16})
    (maps / "all.world").write_text(json.dumps({"maps": placed}))
    (folder / "workbench.toml").write_text(RULES)
    return folder


def _map_text(rolls: np.random.Generator, other: str, *, is_open: bool) -> str:
    walls = rolls.random((SIDE, SIDE)) < 0.2
    walls[[0, -1]] = walls[:, [0, -1]] = True
    inner = np.s_[:] if is_open else np.s_[1:-1]
    walls[15:18, inner] = walls[inner, 15:18] = False
    tiles = rolls.choice(np.arange(1, 1024 * SHEETS, 7), 150)
    grids = {
        f"Art {k}": rolls.choice(tiles, walls.shape) * (rolls.random(walls.shape) < 0.4**k)
        for k in range(LAYERS)
    }
    size = f'width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16"'
    parts = [f'<map version="1.10" orientation="orthogonal" {size}>']
    for sheet in range(SHEETS):
        size = 'tilewidth="16" tileheight="16" tilecount="1024" columns="32"'
        image = f'<image source="../{sheet}.png" width="512" height="512"/>'
        parts.append(
            f'<tileset firstgid="{1 + 1024 * sheet}" name="{sheet}" {size}>{image}</tileset>'
        )
    for name, gids in (grids | {"Collision": walls}).items():
        packed = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes())).decode()
        data = f'<data encoding="base64" compression="zlib">{packed}</data>'
        parts.append(f'<layer name="{name}" width="{SIDE}" height="{SIDE}">{data}</layer>')
    parts.append('<objectgroup name="Objects">')
    for k in range(3 + SCENERY):
        values = (
            {"map": other, "entry": f"door{k}", "facing": "south"} if k < 3 else {"says": "Hello"}
        )
        listed = "".join(f'<property name="{key}" value="{each}"/>' for key, each in values.items())
        box = f'x="{(3 + k * 5) % SIDE * 16}" y="240" width="16" height="16"'
        sort = "door" if k < 3 else "person"
        names = f'id="{k + 1}" name="{sort}{k}" type="{sort}"'
        parts.append(f"<object {names} {box}><properties>{listed}</properties></object>")
    return "\n".join([*parts, "</objectgroup></map>"])
