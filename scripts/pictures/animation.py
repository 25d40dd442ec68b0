"""The README's animation: a Sokoban level is drawn, broken and mended, and checked throughout."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from scripts.pictures import FOLDER, picture_of, resize_dock, settle, side_by_side, with_palette
from workbench.sokoban import Board, Collection, Level
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.sokoban.editor import SokobanEditor

ROOM = "#########|###   ###|#       #|#       #|#       #|##     ##|#########"
WALL, FLOOR, GOAL, BOX, PLAYER = (Qt.Key(ord(digit)) for digit in "12345")
STROKES = (
    (PLAYER, (1, 3), 500),
    (GOAL, (7, 3), 500),
    (BOX, (3, 3), 1300),
    (GOAL, (4, 1), 500),
    (BOX, (5, 4), 1300),
    (WALL, (5, 3), 2400),
    (FLOOR, (5, 3), 1000),
    (WALL, (4, 4), 1300),
    (WALL, (2, 4), 2500),
)
"""A brush's key, the square that it paints, and for how many milliseconds the result shows."""


def take(window: MainWindow) -> None:
    window.resize(1150, 640)
    window.settings.set("theme", "light")
    pack = Collection((Level(Board.parse(ROOM), "The Pillars"),))
    window.file_commands.open_untitled(window.catalog.named("sokoban"), pack)
    window.activateWindow()
    resize_dock(window, ANALYSIS, 352)
    assert isinstance(window.editor, SokobanEditor)
    canvas, frames = window.editor.canvas, [picture_of(window)]
    for key, cell, _ in STROKES:
        canvas.setFocus()
        QTest.keyClick(window.windowHandle(), key)
        QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.position_of(cell))
        settle(window)
        frames.append(picture_of(window))
    assert window.editor.advisor.findings.verdict.moves, "the level must end solvable"
    # One palette for all frames, so that only what changes is stored.
    strip = with_palette(side_by_side(frames, gap=0), 255)
    width, height = frames[0].size
    first, *rest = (strip.crop((x, 0, x + width, height)) for x in range(0, strip.width, width))
    durations = [700, *(duration for *_, duration in STROKES)]
    first.save(
        FOLDER / "checking.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )
