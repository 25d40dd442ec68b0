"""How soon the window is there, and what it costs while nothing happens.

The real command is started five times with fresh settings, and once more to sit idle. Times run
from just before the process is spawned, and the Sokoban example is clicked as soon as the welcome
page is painted. Idle use is the CPU time of the window's process over five seconds on each example
tab, with motion reduced, once its background work has ended.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks.harness import Figure, Setup, real_window, run_until, within_ms

_IDLE_SECONDS = 5
_WATCHED_START = """
import os, sys, time
from workbench_ui.cli import main
from workbench_ui.app.window import MainWindow
from PySide6.QtCore import QTimer

paint = MainWindow.paintEvent
def painted(window, event):
    paint(window, event)
    if not moments:
        moments.append(time.time())
        (card,) = [each for each in window.welcome.cards if each.purpose.name == "sokoban"]
        QTimer.singleShot(0, card.example.click)
    if window.editor is not None and window.page.updatesEnabled():
        print(*moments, time.time(), flush=True)
        os._exit(0)
moments = []
MainWindow.paintEvent = painted
main([])
"""


def measure(setup: Setup) -> Iterator[Figure]:
    starts = [_start(setup, number) for number in range(5)]
    window, example = map(statistics.median, zip(*starts, strict=True))
    yield within_ms("Launch to the first paint", window, 1000)
    yield within_ms("Launch to the first example on screen", example, 1300)
    yield from _idle()


def _start(setup: Setup, number: int) -> list[float]:
    environment = os.environ | {"WORKBENCH_HOME": str(setup.scratch / f"start{number}")}
    started = time.time()
    with subprocess.Popen(
        [sys.executable, "-c", _WATCHED_START], env=environment, stdout=subprocess.PIPE
    ) as process:
        return [float(moment) - started for moment in process.stdout.readline().split()]


def _idle() -> Iterator[Figure]:
    from PySide6.QtCore import QEventLoop, QTimer

    def cpu_over(seconds: float) -> float:
        loop, before = QEventLoop(), time.process_time()
        QTimer.singleShot(int(seconds * 1000), loop.quit)
        loop.exec()
        return (time.process_time() - before) / seconds

    with real_window() as window:
        window.settings.set("reduced_motion", True)
        window.settings.set("sokoban.live", True)
        window.file_commands.open_examples()
        shares = []
        for document in window.documents():
            window.show_document(document)
            run_until(window.is_settled)
            cpu_over(3)
            run_until(window.is_settled)
            shares.append(cpu_over(_IDLE_SECONDS))
    busiest = max(shares)
    yield Figure("CPU use of an idle window, worst tab", f"{busiest:.2%}", "0.1%", busiest <= 0.001)
