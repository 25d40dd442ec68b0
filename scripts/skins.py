"""Draw the Garden and Ink skins into the resources: `python -m scripts.skins`."""

import random
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from workbench.grid.cells import Cell
from workbench_resources import resource
from workbench_ui.sokoban.render.art import SQUARE, fade, oval, round_pen, rounded
from workbench_ui.sokoban.render.skins import WALKING_FACINGS
from workbench_ui.widgets.application import start_without_display
from workbench_ui.widgets.images import blank_image, png_bytes

Draw = Callable[[QPainter], None]

SIDE = 96
WALLS = {(0, 2): (True, True), (1, 2): (True, False), (0, 3): (False, True), (1, 3): (False, False)}
"""Whether the wall in each frame runs on across, and along."""
CAP = QRectF(0.25, 0.25, 0.5, 0.5)


def wall_shape(across: bool, along: bool, inset: float, radius: float) -> QPainterPath:
    shape, side = QPainterPath(), 1 - 2 * inset
    shape.addRoundedRect(QRectF(inset, inset, side, side), radius, radius)
    for runs_on, rect in ((across, (-1, inset, 3, side)), (along, (inset, -1, side, 3))):
        if runs_on:
            arm = QPainterPath()
            arm.addRect(QRectF(*rect))
            shape = shape.united(arm)
    return shape


class Garden:
    """A rabbit pushes planters between hedges. They flower on the beds."""

    def floor(self, painter: QPainter) -> None:
        painter.fillRect(SQUARE, QColor("#c4e29a"))
        rounded(painter, QRectF(0.015, 0.015, 0.97, 0.97), 0.08, "#cfe9a8")
        painter.setPen(round_pen("#b0d585", 0.025))
        for x, y in ((0.2, 0.27), (0.76, 0.5), (0.36, 0.84)):
            painter.drawLines([QLineF(x + dx / 3, y, x + dx, y - 0.07) for dx in (-0.05, 0, 0.05)])

    def goal(self, painter: QPainter) -> None:
        oval(painter, 0.5, 0.5, 0.31, 0.31, "#7b5436")
        oval(painter, 0.5, 0.52, 0.24, 0.23, "#94683f")
        for step in range(10):
            stone = QTransform().translate(0.5, 0.5).rotate(36 * step).map(QPointF(0.31, 0))
            oval(painter, stone.x(), stone.y() + 0.015, 0.062, 0.058, "#a8a596")
            oval(painter, stone.x(), stone.y(), 0.06, 0.054, "#f6f3e7")

    def wall(self, across: bool, along: bool, painter: QPainter) -> None:
        painter.fillPath(wall_shape(across, along, 0.02, 0.24), QColor("#1d4f33"))
        top = wall_shape(across, along, 0.09, 0.2).translated(0, -0.035)
        painter.fillPath(top, QColor("#2f7a48"))
        painter.setClipPath(top, Qt.ClipOperation.IntersectClip)
        self.leaves(painter)

    def cap(self, painter: QPainter) -> None:
        painter.setClipRect(CAP)
        painter.fillRect(CAP, QColor("#2f7a48"))
        painter.translate(0.5, 0.5)
        self.leaves(painter)

    def leaves(self, painter: QPainter) -> None:
        """A pattern that repeats with each square, so that any two quarters join."""
        rng = random.Random(5)
        for index in range(25):
            x, y = ((each + rng.random() * 0.8) / 5 for each in divmod(index, 5))
            angle, color = rng.uniform(0, 180), rng.choice(("#3d9256", "#4ba563", "#286b3f"))
            for dx in (-1, 0, 1):
                for dy in (-1, 0, 1):
                    painter.save()
                    painter.translate(x + dx, y + dy)
                    painter.rotate(angle)
                    oval(painter, 0, 0, 0.085, 0.048, color)
                    painter.restore()

    def box(self, is_home: bool, painter: QPainter) -> None:
        rounded(painter, QRectF(0.11, 0.14, 0.84, 0.83), 0.12, QColor(30, 60, 20, 70))
        rounded(painter, QRectF(0.08, 0.1, 0.84, 0.83), 0.1, "#a44a28")
        rounded(painter, QRectF(0.08, 0.07, 0.84, 0.79), 0.1, fade("#e27d48", 0.07, 0.86))
        rounded(painter, QRectF(0.19, 0.17, 0.62, 0.59), 0.05, "#46291a")
        rounded(painter, QRectF(0.19, 0.21, 0.62, 0.55), 0.05, "#65402a")
        painter.translate(0.5, 0.47)
        if is_home:
            for _ in range(10):
                painter.rotate(36)
                oval(painter, 0.2, 0, 0.15, 0.07, "#e9b718")
                oval(painter, 0.2, -0.008, 0.14, 0.056, "#ffe25a")
            oval(painter, 0, 0, 0.11, 0.11, "#8a4b1f")
            oval(painter, -0.025, -0.025, 0.04, 0.04, "#b06a30")
            return
        painter.setPen(round_pen("#7fd06a", 0.04))
        painter.drawLine(QLineF(0, 0.16, 0, 0))
        for angle in (-35, -110):
            painter.rotate(angle)
            oval(painter, 0.12, 0, 0.12, 0.06, "#7fd06a")

    def player(self, facing: Cell, painter: QPainter) -> None:
        dx, dy = facing
        lean = dx * 0.07

        def fur(x: float, y: float, rx: float, ry: float) -> None:
            painter.setPen(round_pen("#6f6678", 0.022))
            painter.setBrush(QColor("#fffdf8"))
            painter.drawEllipse(QPointF(x, y), rx, ry)

        oval(painter, 0.5, 0.9, 0.29, 0.07, QColor(30, 60, 20, 70))
        if dx:
            fur(0.5 - dx * 0.23, 0.78, 0.07, 0.07)
        for side in (-1, 1):
            ear = 0.5 + side * 0.105 - lean / 2
            fur(ear, 0.21, 0.068, 0.18)
            if dy >= 0:
                oval(painter, ear, 0.21, 0.03, 0.125, "#f7b1bd")
            fur(0.5 + side * 0.13 + lean / 2, 0.885, 0.09, 0.048)
        fur(0.5, 0.73, 0.2, 0.165)
        rounded(painter, QRectF(0.32, 0.6, 0.36, 0.11), 0.05, "#e2453f")
        fur(0.5 + lean / 2, 0.48, 0.23, 0.185)
        if dy < 0:
            fur(0.5, 0.8, 0.07, 0.07)
            return
        middle = 0.5 + lean * 1.6
        for side in (-1, 1):
            oval(painter, middle + side * 0.085, 0.46, 0.027, 0.038, "#39304a")
            oval(painter, middle + side * 0.11 - lean / 2, 0.55, 0.035, 0.022, "#fbd0d6")
        oval(painter, middle, 0.53, 0.03, 0.022, "#e8718a")


class Ink:
    """Black on white, for a printer."""

    def floor(self, painter: QPainter) -> None:
        painter.fillRect(SQUARE, QColor("#dcdcdc"))
        painter.fillRect(QRectF(1 / SIDE, 1 / SIDE, 1 - 2 / SIDE, 1 - 2 / SIDE), QColor("white"))

    def goal(self, painter: QPainter) -> None:
        painter.setPen(round_pen("#1c1c1c", 0.045))
        painter.drawEllipse(QPointF(0.5, 0.5), 0.19, 0.19)
        oval(painter, 0.5, 0.5, 0.07, 0.07, "#1c1c1c")

    def wall(self, across: bool, along: bool, painter: QPainter) -> None:
        shape = wall_shape(across, along, 0.03, 0.1)
        painter.save()
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        self.hatch(painter)
        painter.restore()
        painter.strokePath(shape, round_pen("#1c1c1c", 0.06))

    def cap(self, painter: QPainter) -> None:
        painter.setClipRect(CAP)
        self.hatch(painter)

    def hatch(self, painter: QPainter) -> None:
        painter.fillRect(SQUARE, QColor("#e4e4e4"))
        painter.setPen(round_pen("#8c8c8c", 0.025))
        painter.drawLines([QLineF(x / 4 - 2, 2, x / 4 + 1, -1) for x in range(9)])

    def box(self, is_home: bool, painter: QPainter) -> None:
        painter.setPen(round_pen("#1c1c1c", 0.06))
        painter.setBrush(QColor("#1c1c1c" if is_home else "white"))
        painter.drawRoundedRect(QRectF(0.14, 0.14, 0.72, 0.72), 0.06, 0.06)
        painter.setPen(round_pen("white" if is_home else "#1c1c1c", 0.04))
        if is_home:
            painter.drawEllipse(QPointF(0.5, 0.5), 0.19, 0.19)
            oval(painter, 0.5, 0.5, 0.07, 0.07, "white")
        else:
            painter.drawRect(QRectF(0.28, 0.28, 0.44, 0.44))
            painter.drawLines([QLineF(0.28, 0.72, 0.72, 0.28), QLineF(0.28, 0.28, 0.72, 0.72)])

    def player(self, facing: Cell, painter: QPainter) -> None:
        dx, dy = facing
        rounded(painter, QRectF(0.32, 0.52, 0.36, 0.3), 0.12, "#1c1c1c")
        painter.setPen(round_pen("#1c1c1c", 0.08))
        for side in (-1, 1):
            painter.drawLine(QLineF(0.5 + side * 0.09, 0.8, 0.5 + side * 0.1, 0.89))
            painter.drawLine(QLineF(0.5 + side * 0.14, 0.6, 0.5 + side * 0.25, 0.71))
        painter.setPen(round_pen("#1c1c1c", 0.05))
        painter.setBrush(QColor("white" if dy >= 0 else "#1c1c1c"))
        painter.drawEllipse(QPointF(0.5, 0.32), 0.21, 0.21)
        for side in (-1, 1):
            oval(painter, 0.5 + dx * 0.07 + side * 0.07, 0.33, 0.028, 0.04, "#1c1c1c")


def on_goal(draw: Draw, color: str, painter: QPainter) -> None:
    """The player hides the goal, so the square's corners tell of it."""
    for x in (0.11, 0.89):
        for y in (0.11, 0.89):
            oval(painter, x, y, 0.05, 0.05, color)
    draw(painter)


def frames_of(skin: Garden | Ink, goal_color: str) -> Mapping[Cell, Draw]:
    players = [partial(skin.player, facing) for facing in WALKING_FACINGS]
    at_home = [partial(on_goal, draw, goal_color) for draw in players]
    return {
        (0, 0): skin.floor,
        (1, 0): players[2],
        (2, 0): partial(skin.box, False),
        (0, 1): skin.goal,
        (1, 1): at_home[2],
        (2, 1): partial(skin.box, True),
        (2, 2): skin.cap,
        **{cell: partial(skin.wall, *runs) for cell, runs in WALLS.items()},
        **{(column, 4): draw for column, draw in enumerate(players)},
        **{(column, 5): draw for column, draw in enumerate(at_home)},
    }


def write_sheet(name: str, frames: Mapping[Cell, Draw]) -> None:
    sheet = blank_image(4 * SIDE, 6 * SIDE)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(SIDE, SIDE)
        for cell, draw in frames.items():
            painter.save()
            painter.translate(*cell)
            painter.setClipRect(SQUARE)
            draw(painter)
            painter.restore()
    resource("skins", f"{name}.png").write_bytes(png_bytes(sheet))


if __name__ == "__main__":
    start_without_display()
    write_sheet("garden", frames_of(Garden(), "#7b5436"))
    write_sheet("ink", frames_of(Ink(), "#1c1c1c"))
