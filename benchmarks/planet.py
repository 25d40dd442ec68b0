"""Planets: whole worlds, strokes, frames a second, and geometry beside h3.

A whole world is a `plates` world with its climate, rivers, biomes and values, from nothing. The
million tiles are timed from changing the subdivision in a real 1280×720 window until the frame that
shows them; memory is the peak of this process by then, and a pause is the longest that the
interface thread went without handling events. A stroke is a real press of the Raise tool, timed
until the new climate and rivers are in the drawing. Turning is a real drag, each step of which
waits for its frame. h3 gives the cells, boundaries and neighbours of a whole resolution through its
integer API, in the same run.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.harness import Figure, Setup, median_seconds, real_window, run_until, within_ms
from workbench.core import Text
from workbench.planet import goldberg, tune
from workbench.planet.generation import generate, with_parameters
from workbench.planet.kind import example
from workbench.planet.parameters import PlanetParameters
from workbench.planet.surface import surface_of
from workbench_ui.planet.editor import PlanetEditor
from workbench_ui.planet.render.globe_view import GlobeView
from workbench_ui.widgets.jobs import board

LEFT = Qt.MouseButton.LeftButton
WORLD = PlanetParameters(world="plates", subdivision=32)


def measure(setup: Setup) -> Iterator[Figure]:
    yield whole_world()
    with real_window() as window:
        window.settings.set("planet.spin", False)

        def opened(parameters: PlanetParameters) -> PlanetEditor:
            window.file_commands.open_untitled(window.catalog.named("planet"), generate(parameters))
            run_until(window.is_settled)
            assert isinstance(window.editor, PlanetEditor)
            return window.editor

        yield turning(
            opened(PlanetParameters(world="noise", subdivision=9)).globe_view, "subdivision 9", 25
        )
        window.file_commands.open_untitled(window.catalog.named("planet"), example())
        run_until(window.is_settled)
        assert isinstance(window.editor, PlanetEditor)
        for props, what in ((False, "the example without props"), (True, "the example with props")):
            window.settings.set("planet.props", props)
            yield turning(window.editor.globe_view, what, 8)
        editor = opened(WORLD)
        view = editor.globe_view
        yield turning(view, f"a `plates` world of {WORLD.grid.tiles:,} tiles", 8)
        yield stroke(editor)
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
        yield undoing(editor)
    yield beside_h3(subdivision=64, resolution=3)
    yield beside_h3(subdivision=170, resolution=4)


def whole_world() -> Figure:
    seeds = count(2)

    def make() -> object:
        return surface_of(generate(replace(WORLD, seed=next(seeds)))).values

    what = f"Planet: a whole world of {WORLD.grid.tiles:,} tiles"
    return within_ms(what, median_seconds(make), 300)


def stroke(editor: PlanetEditor) -> Figure:
    view, times = editor.globe_view, []
    editor.commands["tool.raise"].trigger()
    editor.kit.resize(2)
    for step in range(9):
        place, before = view.rect().center() + QPoint(25 * step - 100, 0), editor.display.drawing
        started = time.perf_counter()
        QTest.mousePress(view, LEFT, pos=place)
        run_until(lambda: not editor.document.computing)
        times.append(time.perf_counter() - started)
        assert editor.display.drawing.surface.relief.climate is not before.surface.relief.climate
        QTest.mouseRelease(view, LEFT, pos=place)
        run_until(editor.is_settled)
    editor.commands["tool.pointer"].trigger()
    what = f"Planet: climate and rivers follow a stroke, {WORLD.grid.tiles:,} tiles"
    return within_ms(what, statistics.median(times), 100)


def undoing(editor: PlanetEditor) -> Figure:
    document = editor.document
    document.edit(Text("Edit"), partial(tune, seed=2))
    QTest.qWait(500)
    assert document.computing
    started = time.perf_counter()
    document.undo()
    run_until(lambda: not board().runs)
    what = "Planet: from Undo until the work on a million tiles has stopped"
    return within_ms(what, time.perf_counter() - started, 1000)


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
    editor.document.edit(Text("Edit"), lambda old: with_parameters(old, finest))

    def on_screen() -> bool:
        ticks.append(time.perf_counter())
        return editor.globe_view.globe.shown.planet.parameters == finest

    run_until(on_screen)
    seconds, pause = ticks[-1] - ticks[0], max(map(float.__sub__, ticks[1:], ticks))
    yield Figure(
        "Planet: a whole world of 998,562 tiles on screen",
        f"{seconds:.1f} s",
        "15 s",
        seconds <= 15,
    )
    yield Figure("Planet: longest pause meanwhile", f"{pause * 1000:.0f} ms")
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
        yield Figure("Planet: peak memory for them", f"{peak:.2f} GB", "2 GB", peak <= 2)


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
