"""The pictures on the welcome page's cards, which are cut from the examples."""

from scripts.pictures import picture_of, settle
from workbench_resources import resource
from workbench_ui.app.window import MainWindow
from workbench_ui.sokoban.editor import SokobanEditor

_SIZE = (640, 320)
_CUTS = {
    "game": (0.39, 0.575, 0.74),
    "plan": (0.5, 0.765, 0.86),
    "table": (0.5, 0.41, 0.88),
    "scene": (0.5, 0.475, 0.98),
    "sokoban": (0.5, 0.5, 0.96),
    "planet": (0.5, 0.29, 0.96),
}
"""The middle of each picture and its width, as shares of the editor."""


def take(window: MainWindow) -> None:
    window.settings.set("theme", "light")
    window.settings.set("reduced_motion", True)
    for entry in window.catalog.entries:
        for purpose in entry.purposes:
            window.file_commands.show_example(entry, purpose)
            settle(window)
            if isinstance(window.editor, SokobanEditor):
                window.editor.current.show(6)  # A wide level suits the card.
                settle(window)
            assert window.editor is not None
            whole = picture_of(window.editor)
            x, y, share = _CUTS[purpose.name]
            width = share * whole.width
            left, top = x * whole.width - width / 2, y * whole.height - width / 4
            cut = whole.resize(_SIZE, box=(left, top, left + width, top + width / 2))
            cut.save(
                resource("welcome", f"{purpose.name}.jpg"), quality=88, subsampling=0, optimize=True
            )
