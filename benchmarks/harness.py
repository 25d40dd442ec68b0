"""What the suites share: a row of the table, timing, and a real window."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench_ui.app.window import MainWindow


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None
    """None where there is no target."""
    peer: str = ""


@dataclass(frozen=True)
class Setup:
    scratch: Path
    levels: Path | None = None
    """The folder of benchmark level sets, which are other people's and not in this project."""
    maps: Path | None = None
    """Likewise, the folder of public maps and pictures."""
    corpus: Path | None = None
    """Likewise, the folder of real games' maps."""
    styles: Path | None = None
    """Likewise, the folder of hand-painted maps in several styles."""
    players: Path | None = None
    """Likewise, the folder with the record of how real players fared."""
    baseline: Path | None = None
    """The source of an earlier release, to run beside this one."""
    festival: Path | None = None
    """The program of the Festival solver, to run beside ours."""
    seconds: float = 10
    """The time that the solvers get for a level in `solver_fast`."""


def median_seconds(work: Callable[[], object], repeats: int = 9) -> float:
    """After one run to warm up."""
    work()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def within_ms(what: str, seconds: float, limit_ms: float) -> Figure:
    return Figure(what, f"{seconds * 1000:.1f} ms", f"{limit_ms:g} ms", seconds * 1000 <= limit_ms)


@contextmanager
def real_window(width: int = 1280, height: int = 720) -> Iterator["MainWindow"]:
    from PySide6.QtTest import QTest

    from workbench.kind_table import KINDS
    from workbench_ui.app.window import MainWindow
    from workbench_ui.widgets.application import start_application
    from workbench_ui.widgets.jobs import board
    from workbench_ui.widgets.settings import Settings

    start_application()
    settings = Settings()
    settings.set("sokoban.live", False)  # Its own suite switches it on.
    window = MainWindow(KINDS, settings)
    window.resize(width, height)
    window.show()
    QTest.qWaitForWindowExposed(window)
    try:
        yield window
    finally:
        window.dispose()
        window.hide()
        board().shut_down()


def run_until(condition: Callable[[], object], patience: float = 300) -> None:
    """Handle events until `condition` holds, leaving the interpreter to other threads between."""
    from PySide6.QtCore import QCoreApplication

    deadline = time.monotonic() + patience
    QCoreApplication.processEvents()
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(condition)
        time.sleep(0.001)
        QCoreApplication.processEvents()
