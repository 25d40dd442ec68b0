"""The longest stall of the window during each kind's heavy actions, on very large documents.

A timer asks to be called every 5 ms. A stall is the time between two calls, from the start of an
action until the window has settled. Each row gives a document's worst action. Every document gets
a process of its own, so that opening it includes loading its kind and its editor.
"""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

import workbench
from benchmarks.harness import Figure, Setup, real_window
from workbench.core import limits
from workbench.kind_table import KINDS
from workbench_ui.app.interpreter import Collector, favour_the_window
from workbench_ui.app.recovery import Recovery
from workbench_ui.app.window import MainWindow

_TARGET_MS = 200
_SIDE = limits.BOARD_SIDE
_CLIPBOARD = ("edit.select_all", "edit.copy", "edit.paste", "edit.undo", "edit.redo")
_DELETING = ("edit.select_all", "edit.delete", "edit.undo")
_FLOORS = ("dungeon.floor.duplicate", "dungeon.floor.previous", "dungeon.floor.next")
_LEVELS = ("sokoban.next_level", "edit.duplicate", "sokoban.delete_level")
_LEAVING = ("file.new", "window.previous_tab", "file.save", "pause", "file.close", "pause")


@dataclass(frozen=True)
class Case:
    title: str
    suffix: str
    write: Callable[[Path], object]
    actions: tuple[str, ...]
    """Ids of commands, `drag` for a stroke with the tool in hand, or `pause` for a long rest."""


def _crowded_scene(path: Path, count: int = 50_000) -> None:
    from workbench.scene import edits
    from workbench.scene.shapes import built_in

    kind = KINDS.named("scene").kind()
    layout = replace(kind.tuning.get(kind.new()), width=256, depth=max(256, count // 250))
    ground = kind.tuning.apply(kind.new(), layout)
    crates = [built_in("crate", at % 250, at // 250) for at in range(count)]
    workbench.save(edits.add(ground, crates), path)


def _generated(kind: str, path: Path, **parameters: object) -> None:
    workbench.save(workbench.new(kind, **parameters), path)


def _largest_board(path: Path) -> None:
    inner = _SIDE - 2
    rows = ["@$." + " " * (inner - 3), *[" " * inner] * (inner - 1)]
    path.write_text("\n".join(["#" * _SIDE, *(f"#{row}#" for row in rows), "#" * _SIDE, ""]))


def _long_collection(path: Path) -> None:
    """Write all but one of the levels that a file may have, so that one can be added."""
    levels = (f"#######\n#@ $ .#\n#######\nTitle: {at}\n" for at in range(1, limits.LEVELS))
    path.write_text("\n".join(levels))


CASES = (
    Case(
        "a dungeon of 1024×1024",
        ".dungeon",
        partial(_generated, "dungeon", width=_SIDE, height=_SIDE, depth=12),
        ("tool.brush", "drag", "dungeon.roll", "edit.undo", *_CLIPBOARD, *_DELETING, *_FLOORS),
    ),
    Case(
        "a scene of 50,000 objects",
        ".scene",
        _crowded_scene,
        ("edit.select_all", "drag", "edit.duplicate", "edit.undo", *_CLIPBOARD, *_DELETING),
    ),
    Case(
        "a scene that is doubled to 248,000 objects",
        ".scene",
        partial(_crowded_scene, count=124_000),
        ("edit.select_all", "edit.duplicate", "edit.select_all", "drag", "edit.undo", *_DELETING),
    ),
    Case(
        "a scene of 248,000 objects, one of which is edited",
        ".scene",
        partial(_crowded_scene, count=248_000),
        (
            "scene.next",
            "scene.raise",
            "edit.duplicate",
            "edit.delete",
            "edit.undo",
            "edit.redo",
            "scene.cut_lower",
            "play",
            "play",
        ),
    ),
    Case(
        "a planet of a million tiles",
        ".planet",
        partial(_generated, "planet", subdivision=316, world="plates"),
        (
            "tool.raise",
            "drag",
            "edit.undo",
            "edit.redo",
            "planet.flat_map",
            *_CLIPBOARD,
            *_DELETING,
        ),
    ),
    Case(
        "a Sokoban board of 1024×1024",
        ".sok",
        _largest_board,
        ("drag", "sokoban.dead_squares", "play", "play", *_CLIPBOARD, *_DELETING),
    ),
    Case(
        "250,000 Sokoban levels",
        ".sok",
        _long_collection,
        ("drag", "edit.undo", "edit.redo", *_LEVELS),
    ),
)


def measure(setup: Setup) -> Iterator[Figure]:
    for number, case in enumerate(CASES):
        path = setup.scratch / f"large{number}{case.suffix}"
        case.write(path)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            stall, action = max(process.submit(stalls, path, case.actions).result())
        yield Figure(
            f"Longest stall with {case.title}",
            f"{stall * 1000:.0f} ms ({action})",
            f"{_TARGET_MS} ms",
            stall * 1000 <= _TARGET_MS,
        )


def stalls(path: Path, actions: tuple[str, ...]) -> list[tuple[float, str]]:
    with real_window() as window:
        window.settings.set("reduced_motion", True)
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        favour_the_window(window)
        Recovery(window)  # Its copies are part of what an edit costs.
        return [
            (longest_stall(window, _action(window, path, name)), name)
            for name in ("open", *actions, *_LEAVING)
        ]


def _action(window: MainWindow, path: Path, name: str) -> Callable[[], object]:
    if name == "open":
        return partial(window.file_commands.open_path, path)
    if name == "pause":
        return window.findChild(Collector).collect
    if name == "drag":
        return partial(_drag, window)
    return {action.id: bound for action, bound in window.available_commands()}[name].trigger


def longest_stall(window: MainWindow, action: Callable[[], object]) -> float:
    calls, loop, ended = [time.perf_counter()], QEventLoop(), []

    def tick() -> None:
        calls.append(time.perf_counter())
        if ended and window.is_settled():
            ended.append(True)
            if len(ended) > 10:  # Long enough for the last paint.
                loop.quit()

    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    QTimer.singleShot(0, lambda: ended.append(action()))
    loop.exec()
    timer.stop()
    return max(map(float.__sub__, calls[1:], calls))


def _drag(window: MainWindow) -> None:
    handle, left = window.windowHandle(), Qt.MouseButton.LeftButton
    start = window.editor.mapTo(window, window.editor.rect().center())
    QTest.mousePress(handle, left, pos=start)
    for step in range(1, 6):
        QTest.mouseMove(handle, start + QPoint(12, 7) * step)
        _let_events_run()
    QTest.mouseRelease(handle, left, pos=start + QPoint(60, 35))


def _let_events_run() -> None:
    loop = QEventLoop()
    QTimer.singleShot(20, loop.quit)
    loop.exec()
