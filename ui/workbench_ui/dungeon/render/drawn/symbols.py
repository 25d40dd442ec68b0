"""The usual map symbols. Each is drawn round the origin, in one tile."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from workbench.core import Text
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.drawing.tiling import LOOKS
from workbench.dungeon.model.built_in_types import look_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import DRAWN_AS, Thing
from workbench.dungeon.model.furnishings import FURNISHING_TITLES
from workbench_ui.dungeon.render.drawn.ink import HAIR, INK, LINE, PAPER, WALL, letter, paler, pen

_ORIGIN = QPointF()


def symbol_of(dungeon: Dungeon, thing: Thing) -> str:
    """The symbol of a thing's type, or "" for a lettered token.

    Stairs show their way, and an imported thing may ask for another symbol.
    """
    row = dungeon.type_of(thing)
    wishes = (thing.properties.get(DRAWN_AS), look_of(row), row.role)
    symbol = next((str(each) for each in wishes if each in _DOORS or each in _SYMBOLS), "")
    return "stairs down" if symbol == "stairs" and dungeon.leads_down(thing) else symbol


def draw_symbol(
    painter: QPainter,
    symbol: str,
    row: EntityType,
    size: tuple[int, int] = (1, 1),
    lock: int = 0,
    *,
    turned: bool = False,
    paper: QColor = PAPER,
) -> None:
    """Draw a symbol on a footprint. A door spans it from left to right, unless it is `turned`."""
    width, height = size
    painter.save()
    painter.setPen(pen())
    painter.setBrush(paper)
    if symbol in _DOORS:
        painter.rotate(90 if turned else 0)
        _DOORS[symbol](painter, (height if turned else width) / 2)
    else:
        if width != height:
            painter.drawRoundedRect(
                QRectF(0.07 - width / 2, 0.07 - height / 2, width - 0.14, height - 0.14), 0.1, 0.1
            )
        painter.scale(min(size), min(size))
        _SYMBOLS.get(symbol, partial(_token, row=row))(painter)
    painter.restore()
    if symbol == "secret_door":
        letter(painter, "S", _ORIGIN, 0.6, halo=True)
    if lock:
        letter(painter, str(lock), QPointF(width / 2 - 0.08, 0.1 - height / 2), 0.28, halo=True)


def draw_one_way(painter: QPainter, heading: tuple[int, int]) -> None:
    """Draw an arrowhead on the side to which a door lets out."""
    painter.rotate(math.degrees(math.atan2(heading[1], heading[0])))
    painter.setPen(pen(HAIR))
    painter.setBrush(INK)
    _polygon(painter, (0.24, -0.17), (0.56, 0), (0.24, 0.17))


def _token(painter: QPainter, row: EntityType) -> None:
    painter.setBrush(paler(QColor(row.color), 0.55))
    painter.drawEllipse(_ORIGIN, 0.34, 0.34)
    letter(painter, row.name[:1].upper(), _ORIGIN, 0.32)


def _polygon(painter: QPainter, *points: tuple[float, float]) -> None:
    painter.drawPolygon(QPolygonF([QPointF(*each) for each in points]))


def _dot(painter: QPainter, x: float, y: float, radius: float) -> None:
    dot = QPainterPath()
    dot.addEllipse(QPointF(x, y), radius, radius)
    painter.fillPath(dot, INK)


def _jambs(painter: QPainter, half: float, length: float) -> None:
    for left in (-half, half - length):
        painter.fillRect(QRectF(left, -WALL / 2, length, WALL), INK)


def _door(painter: QPainter, half: float) -> None:
    _jambs(painter, half, 0.2)
    painter.drawRect(QRectF(0.18 - half, -0.15, 2 * half - 0.36, 0.3))


def _locked_door(painter: QPainter, half: float) -> None:
    _door(painter, half)
    _dot(painter, 0, 0, 0.085)


def _secret_door(painter: QPainter, half: float) -> None:
    _jambs(painter, half, half)


def _gate(painter: QPainter, half: float) -> None:
    _jambs(painter, half, 0.12)
    bars = int((half - 0.2) / 0.22)
    for bar in range(-bars, bars + 1):
        _dot(painter, bar * 0.22, 0, 0.07)


def _trap(painter: QPainter) -> None:
    _polygon(painter, (0, -0.36), (0.38, 0.3), (-0.38, 0.3))
    painter.drawLine(QLineF(0, -0.13, 0, 0.06))
    _dot(painter, 0, 0.18, 0.04)


def _column(painter: QPainter) -> None:
    painter.setPen(pen(WALL * 0.6))
    painter.drawEllipse(_ORIGIN, 0.17, 0.17)


def _statue(painter: QPainter) -> None:
    painter.drawEllipse(_ORIGIN, 0.33, 0.33)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    angles = (corner * 0.8 * math.pi for corner in range(5))
    star = QPolygonF([QPointF(math.sin(each), -math.cos(each)) * 0.28 for each in angles])
    painter.drawPolygon(star, Qt.FillRule.WindingFill)


def _altar(painter: QPainter) -> None:
    painter.drawRect(QRectF(-0.42, -0.26, 0.84, 0.52))
    painter.setPen(pen(HAIR))
    painter.drawRect(QRectF(-0.12, -0.26, 0.24, 0.52))
    for x in (-0.27, 0.27):
        _dot(painter, x, 0, 0.055)


def _table(painter: QPainter) -> None:
    for x, y in ((-0.18, -0.3), (0.18, -0.3), (-0.18, 0.3), (0.18, 0.3)):
        _dot(painter, x, y, 0.075)
    painter.drawRoundedRect(QRectF(-0.42, -0.18, 0.84, 0.36), 0.05, 0.05)


def _bed(painter: QPainter) -> None:
    painter.drawRect(QRectF(-0.24, -0.41, 0.48, 0.82))
    painter.setPen(pen(HAIR))
    painter.drawRoundedRect(QRectF(-0.15, -0.33, 0.3, 0.15), 0.05, 0.05)
    painter.drawLine(QLineF(-0.24, -0.08, 0.24, -0.08))


def _barrel(painter: QPainter) -> None:
    painter.drawEllipse(_ORIGIN, 0.27, 0.27)
    painter.setPen(pen(HAIR))
    painter.drawLines([QLineF(x, -0.25, x, 0.25) for x in (-0.09, 0.09)])


def _coffin(painter: QPainter) -> None:
    side = ((0.12, -0.42), (0.24, -0.2), (0.13, 0.42))
    _polygon(painter, *side, *((-x, y) for x, y in reversed(side)))
    painter.setPen(pen(HAIR))
    painter.drawLine(QLineF(0, -0.24, 0, 0.24))


def _well(painter: QPainter) -> None:
    painter.drawEllipse(_ORIGIN, 0.38, 0.38)
    _dot(painter, 0, 0, 0.23)


def _stairs_up(painter: QPainter) -> None:
    painter.drawRect(QRectF(-0.4, -0.42, 0.8, 0.84))
    painter.drawLines([QLineF(-0.4, n * 0.168 - 0.42, 0.4, n * 0.168 - 0.42) for n in range(1, 5)])


def _stairs_down(painter: QPainter) -> None:
    painter.setPen(pen(LINE * 1.3))
    for step in range(5):
        half, y = 0.38 - step * 0.075, step * 0.17 - 0.34
        painter.drawLine(QLineF(-half, y, half, y))


def _ladder(painter: QPainter) -> None:
    painter.drawLines([QLineF(x, -0.38, x, 0.38) for x in (-0.18, 0.18)])
    painter.drawLines([QLineF(-0.18, y, 0.18, y) for y in (-0.24, -0.08, 0.08, 0.24)])


def _pit(painter: QPainter) -> None:
    painter.drawRect(QRectF(-0.36, -0.36, 0.72, 0.72))
    painter.setPen(pen(HAIR))
    painter.drawLines([QLineF(-0.36, y, 0.36, -y) for y in (-0.36, 0.36)])
    painter.fillRect(QRectF(-0.19, -0.19, 0.38, 0.38), INK)


def _portal(painter: QPainter) -> None:
    painter.drawEllipse(_ORIGIN, 0.38, 0.38)
    painter.setPen(pen(HAIR * 1.4))
    turns = (n / 4 for n in range(58))
    painter.drawPolyline([QPointF(math.cos(a), math.sin(a)) * (a / 50) for a in turns])


def _chest(painter: QPainter) -> None:
    painter.drawRoundedRect(QRectF(-0.33, -0.23, 0.66, 0.46), 0.05, 0.05)
    painter.drawLine(QLineF(-0.33, -0.04, 0.33, -0.04))
    painter.fillRect(QRectF(-0.06, -0.08, 0.12, 0.17), INK)


def _key(painter: QPainter) -> None:
    painter.setPen(pen(LINE * 1.3))
    painter.drawLines([QLineF(-0.1, 0, 0.34, 0), *(QLineF(x, 0, x, 0.14) for x in (0.2, 0.34))])
    painter.drawEllipse(QPointF(-0.2, 0), 0.13, 0.13)


def _lever(painter: QPainter) -> None:
    painter.drawLine(QLineF(0, 0.2, -0.18, -0.2))
    painter.drawRect(QRectF(-0.25, 0.15, 0.5, 0.14))
    _dot(painter, -0.18, -0.2, 0.1)


def _item(painter: QPainter) -> None:
    _polygon(painter, (-0.16, -0.22), (0.16, -0.22), (0.3, -0.04), (0, 0.3), (-0.3, -0.04))
    painter.setPen(pen(HAIR))
    painter.drawLine(QLineF(-0.3, -0.04, 0.3, -0.04))


def _torch(painter: QPainter) -> None:
    painter.drawLine(QLineF(0, 0.05, 0, 0.26))
    flame = QPainterPath(QPointF(0, -0.28))
    flame.cubicTo(0.2, -0.04, 0.12, 0.07, 0, 0.07)
    flame.cubicTo(-0.12, 0.07, -0.2, -0.04, 0, -0.28)
    painter.setPen(pen(HAIR * 1.2))
    painter.setBrush(QColor("#f6d58a"))
    painter.drawPath(flame)


def _monster(painter: QPainter) -> None:
    painter.setBrush(INK)
    for side in (-1, 1):
        _polygon(painter, (side * 0.3, -0.34), (side * 0.22, 0), (side * 0.06, -0.16))
    painter.drawEllipse(QPointF(0, 0.05), 0.24, 0.24)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(PAPER)
    for side in (-1, 1):
        _polygon(painter, (side * 0.2, -0.05), (side * 0.03, 0.06), (side * 0.15, 0.11))


def _note(painter: QPainter) -> None:
    _polygon(painter, (-0.2, -0.27), (0.08, -0.27), (0.2, -0.15), (0.2, 0.27), (-0.2, 0.27))
    painter.setPen(pen(HAIR))
    painter.drawLines([QLineF(-0.1, y, 0.1, y) for y in (-0.08, 0.03, 0.14)])


_DOORS: dict[str, Callable[[QPainter, float], None]] = {
    "door": _door,
    "locked_door": _locked_door,
    "secret_door": _secret_door,
    "gate": _gate,
}
"""The painters of doors. Each is given half of its door's length."""
_SYMBOLS: dict[str, Callable[[QPainter], None]] = {
    "stairs": _stairs_up,
    "stairs down": _stairs_down,
    "ladder": _ladder,
    "pit": _pit,
    "portal": _portal,
    "chest": _chest,
    "key": _key,
    "lever": _lever,
    "item": _item,
    "torch": _torch,
    "monster": _monster,
    "note": _note,
    roles.TRAP: _trap,
    "column": _column,
    "statue": _statue,
    "altar": _altar,
    "table": _table,
    "bed": _bed,
    "barrel": _barrel,
    "coffin": _coffin,
    "well": _well,
}
TITLES = {
    **LOOKS,
    "stairs": Text("Stairs up"),
    "stairs down": Text("Stairs down"),
    **FURNISHING_TITLES,
}
"""What a legend calls each symbol."""
