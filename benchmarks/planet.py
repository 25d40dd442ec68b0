"""Planets: geometry beside h3, a million tiles on screen, and frames a second.

Geometry is the median time for a tile. h3 gives the cells, boundaries and neighbours of a whole
resolution through its integer API, in the same run. The million tiles are timed from changing the
subdivision in a real 1280×720 window until the frame that shows them; memory is the peak of this
process by then, and the pause is the longest that the interface thread went without handling
events. Turning is a real drag, each step of which waits for its frame.
"""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.harness import Figure, Setup, median_seconds, real_window, run_until
from workbench.core import Text
from workbench.planet import goldberg
from workbench.planet.generation import generate, with_parameters
from workbench.planet.parameters import PlanetParameters
from workbench_ui.planet.editor import PlanetEditor
from workbench_ui.planet.render.globe_view import GlobeView

LEFT = Qt.MouseButton.LeftButton


def measure(setup: Setup) -> Iterator[Figure]:
    with real_window() as window:
        window.settings.set("planet.spin", False)
        planet = generate(PlanetParameters(subdivision=9))
        window.file_commands.open_untitled(window.catalog.named("planet"), planet)
        run_until(window.is_settled)
        editor = window.editor
        assert isinstance(editor, PlanetEditor)
        view = editor.globe_view
        yield turning(view, "subdivision 9", 25)
        yield from a_million_tiles(editor)
        run_until(window.is_settled)
        yield turning(view, "a million tiles", 8)
        yield hovering(view)
        view.steer(view.camera.zoomed(1.3 / view.frame().detail))
        yield turning(view, "a million tiles, zoomed in until they are pillars", 8)
        run_until(window.is_settled)
        QTest.qWait(200)
        before = view.globe.frames_drawn
        QTest.qWait(1500)
        drawn = view.globe.frames_drawn - before
        yield Figure("Planet: frames in 1.5 s while nothing moves", str(drawn), "0", drawn == 0)
    yield beside_h3(subdivision=64, resolution=3)
    yield beside_h3(subdivision=170, resolution=4)


def beside_h3(subdivision: int, resolution: int) -> Figure:
    import h3.api.basic_int as h3

    def peer() -> None:
        # Keeping the results would charge h3 for Python's garbage collector.
        for cell in h3.uncompact_cells(h3.get_res0_cells(), resolution):
            h3.cell_to_boundary(cell)
            h3.grid_ring(cell, 1)

    tiles = len(goldberg(subdivision))
    ours = median_seconds(partial(goldberg, subdivision)) / tiles
    theirs = median_seconds(peer, repeats=3) / h3.get_num_cells(resolution)
    return Figure(
        f"Planet: `goldberg`, {tiles:,} tiles",
        f"{ours * 1e6:.2f} µs a tile, {theirs / ours:.0f} times as fast",
        "10 times",
        theirs >= 10 * ours,
        f"h3: {theirs * 1e6:.1f} µs a tile",
    )


def a_million_tiles(editor: PlanetEditor) -> Iterator[Figure]:
    ticks = [time.perf_counter()]
    finest = replace(editor.document.state.parameters, subdivision=316)
    editor.document.edit_in_background(Text("Edit"), lambda old: with_parameters(old, finest))

    def on_screen() -> bool:
        ticks.append(time.perf_counter())
        return editor.globe_view.globe.shown.planet.parameters == finest

    run_until(on_screen)
    seconds, pause = ticks[-1] - ticks[0], max(map(float.__sub__, ticks[1:], ticks))
    yield Figure("Planet: 998,562 tiles on screen", f"{seconds:.1f} s", "5 s", seconds <= 5)
    yield Figure("Planet: longest pause meanwhile", f"{pause * 1000:.0f} ms")
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
        yield Figure("Planet: peak memory for them", f"{peak:.2f} GB", "1.5 GB", peak <= 1.5)


def turning(view: GlobeView, what: str, target: int, frames: int = 40) -> Figure:
    start = view.rect().center()
    QTest.mousePress(view, LEFT, pos=start)
    rate = frames / seconds_for(view, [start + QPoint(10 + 4 * i, i) for i in range(frames)])
    QTest.mouseRelease(view, LEFT, pos=start)
    view.stop()
    return Figure(f"Planet: turning, {what}", f"{rate:.0f} frames/s", str(target), rate >= target)


def hovering(view: GlobeView, moves: int = 20) -> Figure:
    places = [view.rect().center() + QPoint(5 * i, 20) for i in range(moves)]
    seconds = seconds_for(view, places) / moves
    return Figure("Planet: from a hover to its frame, a million tiles", f"{seconds * 1000:.0f} ms")


def seconds_for(view: GlobeView, places: list[QPoint]) -> float:
    started = time.perf_counter()
    for place in places:
        drawn = view.globe.frames_drawn
        QTest.mouseMove(view, place)
        run_until(lambda drawn=drawn: view.globe.frames_drawn > drawn, patience=20)
    return time.perf_counter() - started
