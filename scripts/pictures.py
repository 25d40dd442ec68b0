"""Take the manual's pictures from the real window: `python -m scripts.pictures`."""

import os
import tempfile
from pathlib import Path

from workbench.kind_table import KINDS
from workbench_ui.app.launch import wait_until
from workbench_ui.app.window import MainWindow
from workbench_ui.widgets.application import start_application
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.settings import Settings

FOLDER = Path(__file__).parents[1] / "docs" / "images"
THEMES = {"sokoban": "light", "dungeon": "dark", "scene": "light", "planet": "dark"}


def take_pictures() -> None:
    start_application()
    window = MainWindow(KINDS, Settings())
    window.resize(1360, 860)
    window.show()
    window.file_commands.open_examples()
    for document in window.documents():
        window.settings.set("theme", THEMES[document.kind.name])
        window.show_document(document)
        wait_until(lambda: window.is_settled() and not board().runs, patience=300)
        window.grab().save(str(FOLDER / f"{document.kind.name}.png"))
    window.dispose()
    board().shut_down()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKBENCH_HOME"] = home
        take_pictures()
