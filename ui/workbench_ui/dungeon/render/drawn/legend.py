"""The legend under a printed map: the symbols and terrains that its floor uses. In points."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from workbench.core import Text
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.furnishings import FURNISHINGS, is_label
from workbench.dungeon.model.terrain import Terrain
from workbench_ui.dungeon.render.drawn.ground import draw_detail, wash_of
from workbench_ui.dungeon.render.drawn.ink import HAIR, INK, PAPER, letter, pen, serif
from workbench_ui.dungeon.render.drawn.symbols import TITLES, draw_symbol, symbol_of
from workbench_ui.editor.pages import write_line
from workbench_ui.widgets.translate import tr

_ROW, _COLUMN, _SYMBOL, _SCALE = 15, 78, 13, 110
_MOST_ITEMS = 40


class MapLegend:
    """Rows of symbols, with the scale and north at their right. `square` says how wide one is."""

    def __init__(
        self, dungeon: Dungeon, floor: int, width: float, square: str, *, for_players: bool
    ) -> None:
        self._items = list(_items(dungeon, floor, for_players))[:_MOST_ITEMS]
        self._width, self._square = width, square or tr("5 feet")
        self._columns = max(1, int((width - _SCALE) // _COLUMN))
        self.height = max(math.ceil(len(self._items) / self._columns), 2) * _ROW

    def paint(self, painter: QPainter, left: float, top: float, tile: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, (title, draw) in enumerate(self._items):
            row, column = divmod(index, self._columns)
            x, y = left + column * _COLUMN, top + row * _ROW
            painter.save()
            painter.translate(x + _SYMBOL / 2, y + _ROW / 2)
            painter.scale(_SYMBOL, _SYMBOL)
            draw(painter)
            painter.restore()
            room = QRectF(x + _SYMBOL + 3, y, _COLUMN - _SYMBOL - 4, _ROW)
            write_line(painter, room, tr(title), serif(7), INK, Qt.AlignmentFlag.AlignVCenter)
        painter.save()
        painter.translate(left + self._width - _SCALE, top + self.height - 2 * _ROW)
        self._paint_scale(painter, tile)
        painter.restore()

    def _paint_scale(self, painter: QPainter, tile: float) -> None:
        """Draw a bar of squares and an arrow to the north."""
        painter.setPen(pen(0.5))
        for square in range(min(int((_SCALE - 24) // tile), 10)):
            painter.setBrush(PAPER if square % 2 else INK)
            painter.drawRect(QRectF(square * tile, 10, tile, 3.5))
        for side, color in ((-4, INK), (4, PAPER)):
            painter.setBrush(color)
            corners = ((0, 10), (side, 28), (0, 23))
            painter.drawPolygon(QPolygonF([QPointF(_SCALE - 6 + x, y) for x, y in corners]))
        letter(painter, "N", QPointF(_SCALE - 6, 4), 6)
        words = tr("1 square = {length}", length=self._square)
        write_line(painter, QRectF(0, 16, _SCALE - 16, 12), words, serif(7), INK)


def _items(
    dungeon: Dungeon, floor: int, for_players: bool
) -> Iterator[tuple[Text, Callable[[QPainter], None]]]:
    """Yield each title with its painter. Players get the symbol's title, and never "Mimic"."""
    level, items = dungeon.floors[floor], {}
    for thing in (each for each in level.things if not (each.prop or is_label(dungeon, each))):
        symbol, row = symbol_of(dungeon, thing), dungeon.type_of(thing)
        is_own = not symbol or (not for_players and row in dungeon.types and row not in FURNISHINGS)
        title = row.title if is_own else TITLES[symbol]
        items[symbol, str(title)] = title, partial(draw_symbol, symbol=symbol, row=row)
    yield from (items[key] for key in sorted(items))
    for index in np.unique(level.tiles).tolist():
        terrain = dungeon.terrains[index]
        if wash_of(terrain) is not None or terrain.look in ("bridge", "rubble", "pillar"):
            title = terrain.TITLES[terrain.look] if for_players else terrain.title
            yield title, partial(_draw_swatch, terrain=terrain)


def _draw_swatch(painter: QPainter, terrain: Terrain) -> None:
    if (wash := wash_of(terrain)) is not None:
        painter.setPen(pen(HAIR, wash.darker(210)))
        painter.setBrush(wash)
        painter.drawRoundedRect(QRectF(-0.45, -0.4, 0.9, 0.8), 0.25, 0.25)
    painter.translate(-0.5, -0.5)
    draw_detail(painter, terrain, (0, 0))
