"""What the editor draws over a theme's art: its flaws, and the terrains that it cannot show."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes.dressing import stand_ins, themes_on
from workbench.dungeon.themes.suiting import flaws
from workbench.grid.cells import cells_of
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import ALERT, SELECTION, mark_cells, screen_pen, with_alpha
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.style import cells_under, tint

_HIDDEN = QColor("#ffc24d")
_MOST_SEAMS = 5000


class ThemeMarks:
    def __init__(self, canvas: Canvas) -> None:
        self._shown: tuple[Dungeon | None, int, bool] = (None, 0, False)
        canvas.items_scene.addItem(LiveLayer(self._draw, z=1.5))

    def show(self, dungeon: Dungeon | None, floor: int, seams: bool) -> None:
        self._shown = dungeon, floor, seams

    def _draw(self, painter: QPainter, exposed: QRectF) -> None:
        dungeon, index, seams = self._shown
        if dungeon is None or not (floor := dungeon.floors[index]).own_themes:
            return
        area = cells_under(exposed, floor.bounds).grown(1).clipped(floor.bounds)
        for theme, cells in themes_on(dungeon, floor):
            for terrain in stand_ins(theme, dungeon.terrains):
                here = cells[area.slices] & (floor.tiles[area.slices] == terrain)
                tint(painter, here, area, with_alpha(QColor(dungeon.terrains[terrain].color), 170))
        if not seams:
            return
        across, down, hidden, open_walls = (each[area.slices] for each in flaws(dungeon, index))
        tint(painter, hidden | open_walls, area, with_alpha(_HIDDEN, 110))
        mark_cells(painter, (t.cell for t in floor.set_tiles if area.holds(t.cell)), SELECTION)
        painter.setPen(screen_pen(ALERT, 3))
        for cells, dx, dy in ((across, 1, 0), (down, 0, 1)):
            places = (cells_of(cells)[:_MOST_SEAMS] + area[:2]).tolist()
            painter.drawLines([QLineF(x + dx, y + dy, x + 1, y + 1) for x, y in places])
