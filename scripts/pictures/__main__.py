"""Take the manual's pictures from the real window: `python -m scripts.pictures [MODULE…]`.

Each module here has `take(window)`, which gets an empty window with fresh settings.
"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from workbench.kind_table import KINDS
from workbench_ui.app.window import MainWindow
from workbench_ui.widgets.application import start_application
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.settings import Settings

MODULES = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))

if __name__ == "__main__":
    start_application()
    for name in sys.argv[1:] or MODULES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["WORKBENCH_HOME"] = home
            window = MainWindow(KINDS, Settings())
            window.resize(1360, 860)
            window.show()
            import_module(f"scripts.pictures.{name}").take(window)
            window.dispose()
    board().shut_down()
