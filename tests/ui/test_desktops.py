"""The real program under other keyboard layouts, and under Wayland."""

import json
import os
import subprocess
import sys
import time

import pytest

from tests.programs import program

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11 or Wayland")

KEYS_SCRIPT = """
import json, subprocess, sys
from PySide6.QtTest import QTest
from tests.ui.toy import CATALOG
from workbench_ui.app.launch import wait_until
from workbench_ui.app.window import MainWindow
from workbench_ui.canvas.tools import Tool
from workbench_ui.widgets.application import start_application
from workbench_ui.widgets.keys import walking_step
from workbench_ui.widgets.settings import Settings

class Walk(Tool):
    wants_key = staticmethod(lambda event: walking_step(event) is not None)
    press_key = staticmethod(lambda event: steps.append(walking_step(event)))

def press(*codes):
    subprocess.run(["xdotool", "key", *codes], check=True)
    QTest.qWait(150)

start_application()
settings = Settings()
settings.set("shortcuts", {"tool.brush": "1"})
window = MainWindow(CATALOG, settings)
window.show()
window.file_commands.new(CATALOG.entries[0])
window.activateWindow()
assert QTest.qWaitForWindowActive(window, 60_000)
found, editor = {}, window.editor
for layout in sys.argv[1:]:
    subprocess.run(["setxkbmap", layout], check=True)
    QTest.qWait(150)
    tools, steps = [], []
    editor.tools.changed.connect(note := lambda: tools.append(editor.tools.current.id))
    press("39", "10")  # The places of S and 1.
    wait_until(lambda: len(tools) >= 2, 5)
    editor.play_mode.start(editor.document, Walk())
    press("25", "38", "39", "40")  # The places of W, A, S and D.
    wait_until(lambda: len(steps) >= 4, 5)
    editor.play_mode.stop()
    editor.tools.changed.disconnect(note)
    found[layout] = [tools, steps]
print(json.dumps(found))
"""

LAYOUT_SCRIPT = """
import json
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication
from workbench.kind_table import KINDS
from workbench_ui.app.launch import wait_until
from workbench_ui.app.window import MainWindow
from workbench_ui.widgets.application import start_application
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.settings import Settings

start_application()
settings = Settings()
settings.set("sokoban.live", False)
settings.set("reduced_motion", True)
window = MainWindow(KINDS, settings)
window.resize(1280, 720)
window.show()
window.file_commands.open_examples()
found = {"platform": QApplication.platformName()}
for document in [*window.documents(), window.documents()[0]]:
    window.show_document(document)
    wait_until(window.is_settled, 60)
    # Not by `visibleRegion`, which is empty while a dock's own widgets cover it. A dock that is
    # behind another's tab lies outside the window.
    docks = [each for each in window.docks.widgets.values() if each.isVisible() and each.x() >= 0]
    # Through the screen's coordinates, which is where a native child window goes astray.
    corner = window.menuBar().mapToGlobal(QPoint())
    found[f"{len(found)} {document.kind.name}"] = [
        [*(each.mapToGlobal(QPoint()) - corner).toTuple(), *each.size().toTuple()]
        for each in (window.tabs.tabBar(), window.editor, window.status, *docks)
    ]
print(json.dumps(found))
window.dispose()
board().shut_down()
"""


def run(script, *arguments, wrapper=(), **variables):
    environment = {name: value for name, value in (os.environ | variables).items() if value}
    command = [*wrapper, sys.executable, "-c", script, *arguments]
    output = subprocess.check_output(command, env=environment, timeout=240, text=True)
    return json.loads(output.splitlines()[-1])


def on_its_own_display():
    return [program("xvfb-run"), "-a", "-s", "-screen 0 1600x1000x24 -noreset"]


def test_tools_digits_and_walking_work_in_every_layout(home):
    for name in ("setxkbmap", "xdotool"):
        program(name)
    layouts = ["us", "fr", "ru", "ru,us", "gr"]
    expected = [["tool.select_area", "tool.brush"], [[0, -1], [-1, 0], [0, 1], [1, 0]]]
    found = run(KEYS_SCRIPT, *layouts, wrapper=on_its_own_display())
    assert found == dict.fromkeys(layouts, expected)


@pytest.fixture
def wayland(tmp_path):
    """The variables that lead to a headless compositor."""
    folder = tmp_path / "run"
    folder.mkdir(mode=0o700)
    variables = {"XDG_RUNTIME_DIR": str(folder), "WAYLAND_DISPLAY": "wl", "DISPLAY": ""}
    options = "--backend=headless-backend.so --socket=wl --use-pixman --width=1600 --height=1000"
    with subprocess.Popen(
        [program("weston"), *options.split(), "--no-config"], env=os.environ | variables
    ) as weston:
        try:
            while not (folder / "wl").exists():
                assert weston.poll() is None
                time.sleep(0.05)
            yield variables | {"QT_QPA_PLATFORM": "wayland"}
        finally:
            weston.terminate()


def test_every_kind_is_laid_out_under_wayland_as_under_x11(home, wayland):
    under_wayland = run(LAYOUT_SCRIPT, **wayland)
    under_x11 = run(LAYOUT_SCRIPT, wrapper=on_its_own_display(), QT_QPA_PLATFORM="xcb")
    assert (under_wayland.pop("platform"), under_x11.pop("platform")) == ("wayland", "xcb")
    assert len(under_x11) == 5
    assert under_wayland == under_x11
