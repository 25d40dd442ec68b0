"""The README's animation: a Sokoban level is drawn, broken and mended, and checked throughout."""

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from scripts.pictures import FOLDER, picture_of, settle, side_by_side
from workbench.sokoban import Board, Collection, Level
from workbench_ui.app.window import MainWindow
from workbench_ui.sokoban.editor import SokobanEditor

ROOM = "#########|###   ###|#       #|#       #|#       #|##     ##|#########"
WALL, FLOOR, GOAL, BOX, PLAYER = (Qt.Key(ord(digit)) for digit in "12345")
STROKES = (
    (PLAYER, (1, 3), 500),
    (GOAL, (7, 3), 500),
    (BOX, (3, 3), 1300),
    (GOAL, (4, 1), 500),
    (BOX, (5, 4), 1300),
    (WALL, (5, 3), 1300),
    (WALL, (4, 4), 2200),
    (FLOOR, (4, 4), 1000),
    (WALL, (2, 2), 2500),
)
"""A brush's key, the square that it paints, and for how many milliseconds the result shows."""


def take(window: MainWindow) -> None:
    window.resize(1120, 640)
    window.settings.set("theme", "light")
    pack = Collection((Level(Board.parse(ROOM), "The Pillars"),))
    window.file_commands.open_untitled(window.catalog.named("sokoban"), pack)
    window.activateWindow()
    settle(window)
    assert isinstance(window.editor, SokobanEditor)
    canvas, frames = window.editor.canvas, [picture_of(window)]
    for key, cell, _ in STROKES:
        canvas.setFocus()
        QTest.keyClick(window.windowHandle(), key)
        QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.position_of(cell))
        settle(window)
        frames.append(picture_of(window))
    # One palette for all frames, so that only what changes is stored.
    palette = side_by_side(frames).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    durations = [700, *(duration for *_, duration in STROKES)]
    first.save(
        FOLDER / "checking.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )
