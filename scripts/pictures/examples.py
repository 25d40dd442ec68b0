"""The example of each kind."""

from scripts.pictures import resize_dock, save, settle
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.scene.editor import SceneEditor
from workbench_ui.sokoban.editor import SokobanEditor

THEMES = {"sokoban": "light", "dungeon": "dark", "scene": "light", "planet": "dark"}
ANALYSIS_HEIGHTS = {"sokoban": 545, "dungeon": 446, "planet": 398}


def take(window: MainWindow) -> None:
    window.settings.set("reduced_motion", True)
    window.file_commands.open_examples()
    for document in window.documents():
        name = document.kind.name
        window.settings.set("theme", THEMES[name])
        window.show_document(document)
        settle(window)
        if isinstance(window.editor, SokobanEditor):
            window.editor.current.show(9)
        if isinstance(window.editor, SceneEditor):
            window.editor.playback.go_to(4)
        else:
            resize_dock(window, ANALYSIS, ANALYSIS_HEIGHTS[name])
        settle(window)
        save(window, name, palette=name in ("sokoban", "scene"))
