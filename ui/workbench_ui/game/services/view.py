"""The world on the canvas: what is drawn, what is selected, and going to a place."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QTransform

from workbench.game.layout import WorldLayout
from workbench.game.linking import links_from
from workbench.game.walking import GamePlace
from workbench.grid.cells import Cell, Rect, enclosing
from workbench_ui.canvas.areas import cells_meeting
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import SELECTION, mark_rect, screen_pen
from workbench_ui.canvas.view import Canvas
from workbench_ui.game.render.world import BACKGROUND, DOOR, WorldPicture
from workbench_ui.game.services.live_game import LiveGame
from workbench_ui.widgets.settings import Settings

SHOWS_DOORS, SHOWS_WALLS = "game.doors", "game.walls"
_CLOSE_UP = 24
"""Pixels a cell, at which a place is shown."""
_ROOM, _CROWD = 12, 300


class WorldView(QObject):
    selected_changed = Signal()

    def __init__(self, canvas: Canvas, live: LiveGame, settings: Settings) -> None:
        super().__init__(canvas)
        self.canvas, self.live, self._settings = canvas, live, settings
        self.selected: GamePlace | None = None
        self.way: Sequence[tuple[str, Cell]] = ()
        """A route, or the walk that leads to a finding."""
        self._picture = WorldPicture(live.sight, live.art)
        self._maps = ChunkedLayer(self._picture.draw_maps, is_crowded=self._is_crowded)
        self._marks = ChunkedLayer(self._draw_marks, is_crowded=self._is_crowded)
        for layer in (self._maps, self._marks, LiveLayer(self._draw_chosen)):
            canvas.items_scene.addItem(layer)
        canvas.background = BACKGROUND
        canvas.largest_fit = 2 * _CLOSE_UP
        live.changed.connect(self._show)
        live.painted.connect(self._redraw_maps)
        settings.changed.connect(self._follow_settings)
        self._follow_settings()
        self._show()

    def place_at(self, cell: Cell) -> GamePlace | None:
        return self.live.sight.layout.place_at(cell)

    def select(self, place: GamePlace | None) -> None:
        self.selected = place
        self.canvas.viewport().update()
        self.selected_changed.emit()

    def show_way(self, way: Sequence[tuple[str, Cell]]) -> None:
        self.way = way
        self.canvas.viewport().update()

    def go_to(self, name: str, cells: Sequence[Cell] = ()) -> None:
        """Select some cells of a map, or the whole map, and bring them near."""
        layout, bounds = self.live.sight.layout, self.live.game.survey(name).bounds
        marked = [layout.cell_of(name, cell) for cell in cells]
        self.select(GamePlace(name, cells[0] if cells else bounds[:2]))
        self.frame(marked or [layout.cell_of(name, cell) for cell in _corners(bounds)])
        self.canvas.highlight(marked)

    def frame(self, cells: Sequence[Cell]) -> None:
        """Show these cells of the layout with some room round them."""
        points, canvas = np.array(cells), self.canvas
        area = Rect.spanning(points.min(axis=0).tolist(), points.max(axis=0).tolist()).grown(
            _ROOM // 2
        )
        room = canvas.viewport().size()
        zoom = min(room.width() / area.w, room.height() / area.h, max(_CLOSE_UP, canvas.zoom))
        canvas.zoom_to(zoom)
        canvas.centerOn(QRectF(*area).center())

    def _show(self) -> None:
        picture, sight = self._picture, self.live.sight
        old, is_new_art = picture.sight, picture.art is not self.live.art
        picture.sight, picture.art = sight, self.live.art
        self.way = ()
        if self.selected and self.selected.map not in sight.layout.rects:
            self.select(None)
        self._lay_out(old.layout, sight.layout)
        self.canvas.highlight(())
        for layer in (self._maps, self._marks):
            layer.set_bounds(QRectF(*sight.layout.bounds))
        self._marks.invalidate()
        if is_new_art or old.layout is not sight.layout:
            self._maps.invalidate()
        else:
            pairs = zip(old.game.surveys, sight.game.surveys, strict=True)
            self._redraw_maps([new.name for was, new in pairs if was is not new])

    def _lay_out(self, old: WorldLayout, new: WorldLayout) -> None:
        """Take a layout. A view that was zoomed or panned stays on the map nearest its middle."""
        canvas = self.canvas
        area, stays = canvas.visible_scene(), new is not old and not canvas.fitted
        canvas.set_grid(new.bounds, QTransform())
        seen = [each for each in old.maps_in(cells_meeting(area)) if each in new.rects]
        if stays and seen:
            x, y = area.center().x(), area.center().y()

            def distance(name: str) -> float:
                left, top, width, height = old.rects[name]
                return max(left - x, x - left - width, top - y, y - top - height)

            name = min(seen, key=distance)
            shift = QPointF(*new.origins[name]) - QPointF(*old.origins[name])
            canvas.centerOn(area.center() + shift)

    def _redraw_maps(self, names: Sequence[str]) -> None:
        rects = [rect for name in names if (rect := self.live.sight.layout.rects.get(name))]
        if rects:
            self._maps.invalidate(QRectF(*enclosing(rects)))

    def _follow_settings(self) -> None:
        picture = self._picture
        wanted = self._settings.get(SHOWS_DOORS, True), self._settings.get(SHOWS_WALLS, False)
        if wanted != (picture.shows_doors, picture.shows_walls):
            picture.shows_doors, picture.shows_walls = wanted
            self._maps.invalidate()
            self._marks.invalidate()

    def _is_crowded(self, area: QRectF) -> bool:
        return len(self._picture.sight.layout.maps_in(cells_meeting(area))) > _CROWD

    def _draw_marks(self, painter: QPainter, area: QRectF) -> None:
        self._picture.ratio = self.canvas.devicePixelRatioF()
        self._picture.draw_marks(painter, area)

    def _draw_chosen(self, painter: QPainter, area: QRectF) -> None:
        sight = self._picture.sight
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._picture.ratio = 1
        if self.selected:
            name, cell = self.selected
            painter.setPen(screen_pen(SELECTION, 2))
            painter.drawRect(QRectF(*sight.layout.rects[name]))
            if doors := [
                sight.ends(e) for e in links_from(sight.game, name) if cell in e.cells and e.door
            ]:
                self._picture.draw_arrows(painter, np.array(doors), DOOR, 3)
                mark_rect(painter, Rect(*sight.layout.cell_of(name, cell), 1, 1), SELECTION)
        steps = [QLineF(*sight.point(*a), *sight.point(*b)) for a, b in pairwise(self.way)]
        for color, width in ((QColor(0, 0, 0, 160), 5), (QColor("#5ee7ff"), 2.5)) if steps else ():
            pen = screen_pen(color, width)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawLines(steps)


def _corners(rect: Rect) -> list[Cell]:
    return [(rect.x, rect.y), (rect.x + rect.w - 1, rect.y + rect.h - 1)]
