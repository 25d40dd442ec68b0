"""The map seen from above. One unit of the scene is one tile."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QTransform

from workbench.dungeon import model
from workbench.dungeon.generators.bsp import Split
from workbench.dungeon.model import Dungeon
from workbench.dungeon.recent import recent
from workbench.dungeon.sheet import Slot
from workbench.grid.cells import Rect, changed_region
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render import drawing
from workbench_ui.dungeon.render.drawing import GLOW_RADIUS, Look
from workbench_ui.dungeon.tileset import built_in

_DEPTH_COLORS = ("#ff6b81", "#ffc24d", "#5fe0a0", "#5cb8ff", "#c792ff", "#f5f0a8")
_FLICKER_MS = 130
_SMALLEST_FLICKER = 8
_FLAMES = (0, 1, 0, 2, 1, 2, 0, 2)
_MOST_PATCHES = 24


class MapView(QObject):
    def __init__(self, canvas: Canvas, dungeon: Dungeon) -> None:
        super().__init__(canvas)
        self.dungeon = dungeon
        self.frame = 0
        self._canvas = canvas
        self._look = Look(built_in())
        self._shows_splits = False
        self._ground = ChunkedLayer(self._draw)
        self._flames = LiveLayer(self._draw_flames, z=1)
        self._flicker = QTimer(self, interval=_FLICKER_MS)
        self._flicker.timeout.connect(self._next_frame)
        self._awake = False
        for item in (self._ground, self._flames):
            canvas.items_scene.addItem(item)
        canvas.zoomed.connect(self._pace_flicker)
        self.set_visible(True)

    def set_visible(self, visible: bool) -> None:
        for item in (self._ground, self._flames):
            item.setVisible(visible)
        self._fit_bounds()
        self._pace_flicker()

    def set_awake(self, awake: bool) -> None:
        """Nothing flickers in a tab that is not on show."""
        self._awake = awake
        self._pace_flicker()

    def set_look(self, look: Look, shows_splits: bool) -> None:
        if (look, shows_splits) != (self._look, self._shows_splits):
            self._look, self._shows_splits = look, shows_splits
            self._ground.invalidate()
            self._pace_flicker()

    def show(self, new: Dungeon) -> None:
        old, self.dungeon = self.dungeon, new
        if old is new:
            return
        self._fit_bounds()
        if old.bounds != new.bounds or old.splits != new.splits or old.types != new.types:
            self._ground.invalidate()
        else:
            for patch in _differences(old, new):
                self._ground.invalidate(QRectF(*patch.grown(GLOW_RADIUS + 2)))
        if old.things is not new.things:
            self._pace_flicker()

    def _fit_bounds(self) -> None:
        self._ground.set_bounds(QRectF(*self.dungeon.bounds))
        if self._ground.isVisible():
            self._canvas.set_grid(self.dungeon.bounds, QTransform())

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        cells = drawing.cells_under(area, self.dungeon.bounds)
        painter.setClipRect(QRectF(*self.dungeon.bounds), Qt.ClipOperation.IntersectClip)
        look = self._look
        if painter.worldTransform().m11() < _SMALLEST_FLICKER:
            look = replace(look, flames=True)
        drawing.draw_map(painter, self.dungeon, cells, look)
        if self._shows_splits:
            _draw_splits(painter, self.dungeon.splits, area)

    def _flickers(self) -> bool:
        size = self._canvas.zoom * self._canvas.devicePixelRatioF()
        return not self._look.flames and size >= _SMALLEST_FLICKER and self._ground.isVisible()

    def _pace_flicker(self) -> None:
        if not (self._awake and self._flickers() and self.dungeon.first(model.TORCH)):
            self._flicker.stop()
        elif not self._flicker.isActive():
            self._flicker.start()

    def _next_frame(self) -> None:
        self.frame += 1
        self._flames.update()

    def _draw_flames(self, painter: QPainter, area: QRectF) -> None:
        if not self._flickers():
            return
        near = self.dungeon.things_in(drawing.cells_under(area, self.dungeon.bounds).grown(3))
        modes = QPainter.CompositionMode
        with drawing.in_pixels(painter) as size:
            for torch in (thing for thing in near if thing.type == model.TORCH):
                flame = _FLAMES[(self.frame + 3 * torch.id) % len(_FLAMES)]
                corner = drawing.corner_of(self.dungeon, torch, size)
                if flame:
                    painter.setCompositionMode(modes.CompositionMode_Plus)
                    drawing.draw_glow(painter, corner, size, 2, 9 * flame)
                    painter.setCompositionMode(modes.CompositionMode_SourceOver)
                painter.drawImage(corner, self._look.tileset.tile(Slot.TORCH + flame, size))


def _differences(old: Dungeon, new: Dungeon) -> list[Rect]:
    patches = []
    if old.things is not new.things:
        before, after = ({id(thing): thing for thing in each.things} for each in (old, new))
        changed = ((before.get(key) or after[key]) for key in before.keys() ^ after.keys())
        patches = [Rect(*thing.cell, 1, 1) for thing in changed]
    if region := changed_region(old.tiles, new.tiles):
        patches.append(region)
    return patches if len(patches) <= _MOST_PATCHES else [new.bounds]


@recent
def _split_table(splits: tuple[Split, ...]) -> NDArray[np.int32]:
    return np.array(splits, np.int32).reshape(-1, len(Split._fields))


def _draw_splits(painter: QPainter, splits: tuple[Split, ...], area: QRectF) -> None:
    table = _split_table(splits)
    _, x1, y1, x2, y2 = table.T
    across = (x2 >= area.left() - 1) & (x1 <= area.right() + 1)
    table = table[across & (y2 >= area.top() - 1) & (y1 <= area.bottom() + 1)]
    size = painter.worldTransform().m11()
    # Far out, the short lines would only cover the map.
    table = table[(table[:, 3:] - table[:, 1:3]).sum(axis=1) * size >= 40]
    for depth in np.unique(table[:, 0]).tolist():
        color = QColor(_DEPTH_COLORS[depth % len(_DEPTH_COLORS)])
        color.setAlpha(170)
        pen = screen_pen(color, 2 if depth < 2 and size >= 8 else 1)
        pen.setDashPattern([max(6 - depth, 2), 4])
        painter.setPen(pen)
        painter.drawLines([QLineF(*ends) for ends in table[table[:, 0] == depth, 1:].tolist()])
