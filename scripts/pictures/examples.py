"""The example of each kind, as it opens."""

from scripts.pictures import save, settle
from workbench_ui.app.window import MainWindow

THEMES = {"sokoban": "light", "dungeon": "dark", "scene": "light", "planet": "dark"}


def take(window: MainWindow) -> None:
    window.file_commands.open_examples()
    for document in window.documents():
        window.settings.set("theme", THEMES[document.kind.name])
        window.show_document(document)
        settle(window)
        save(window, document.kind.name)
