"""One floor seen from above. One unit of the scene is one tile."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from PySide6.QtCore import QLineF, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from workbench.art.stacks import StackGrid
from workbench.dungeon.drawing.tiling import Slot
from workbench.dungeon.handouts.room_key import room_numbers
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.furnishings import labels_of
from workbench.dungeon.themes.dressing import shown_art
from workbench.grid.cells import Rect, changed_region, cut_out, enclosing
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.drawn.style import DrawnStyle
from workbench_ui.dungeon.render.style import (
    REACH,
    FloorStyle,
    ThingDisplay,
    cells_under,
    in_pixels,
    tint,
)
from workbench_ui.dungeon.render.tile_style import TileStyle, corner_of, draw_glow
from workbench_ui.editor.clock import Clock

_DEPTH_COLORS = ("#ff6b81", "#ffc24d", "#5fe0a0", "#5cb8ff", "#c792ff", "#f5f0a8")
_FLICKER_MS = 130
_SMALLEST_FLICKER = 8
_FLAMES = (0, 1, 0, 2, 1, 2, 0, 2)
_MOST_PATCHES = 24
_BELOW = QColor(110, 170, 255, 60)


@dataclass(frozen=True)
class Manner:
    """How a floor is shown."""

    style: FloorStyle
    display: ThingDisplay = ThingDisplay()
    flickers: bool = False
    splits: bool = False
    floor_below: bool = False
    fits_rooms: bool = False
    """Whether the view is fitted to the rooms, without the rock round them."""


class MapView(QObject):
    def __init__(self, canvas: Canvas, dungeon: Dungeon, manner: Manner) -> None:
        super().__init__(canvas)
        self.dungeon, self.index = dungeon, 0
        self.frame = 0
        self._canvas = canvas
        self.manner = manner
        self._ground = ChunkedLayer(self._draw)
        self._flames = LiveLayer(self._draw_flames, z=1)
        self._flicker = Clock(canvas, self._next_frame, _FLICKER_MS)
        for item in (self._ground, self._flames):
            canvas.items_scene.addItem(item)
        canvas.zoomed.connect(self._pace_flicker)
        self.set_visible(True)

    @property
    def floor(self) -> Floor:
        return self.dungeon.floors[self.index]

    @property
    def visible(self) -> bool:
        return self._ground.isVisible()

    def set_visible(self, visible: bool) -> None:
        for item in (self._ground, self._flames):
            item.setVisible(visible)
        self._fit_bounds()
        self._pace_flicker()

    def show(self, dungeon: Dungeon, index: int, manner: Manner) -> None:
        if dungeon is self.dungeon and (index, manner) == (self.index, self.manner):
            return
        old, setting = self.floor, self._setting()
        old_art = shown_art(self.dungeon, self.index) or StackGrid()
        self.dungeon, self.index, self.manner = dungeon, index, manner
        if setting == self._setting():
            art = shown_art(dungeon, index)
            redressed = art.changes_from(old_art) if art and art is not old_art else None
            for patch in filter(None, (*_differences(dungeon, old, self.floor), redressed)):
                self._ground.invalidate(QRectF(*patch.grown(REACH)))
        else:
            self._ground.invalidate()
        self._fit_bounds()
        self._pace_flicker()

    def _setting(self) -> tuple[object, ...]:
        """All that can change the picture far from any changed tile or thing."""
        dungeon, floor = self.dungeon, self.floor
        below = dungeon.floors[self.index + 1 : self.index + 2] if self.manner.floor_below else ()
        tables = (
            dungeon.terrains,
            dungeon.types,
            dungeon.tileset,
            dungeon.themes,
            floor.theme_areas,
        )
        own = (floor.id, floor.parameters, floor.theme, floor.areas, floor.splits, floor.layers)
        is_numbered = isinstance(self.manner.style, DrawnStyle) and self.manner.style.numbers
        return (
            self.index,
            self.manner,
            below,
            tables,
            own,
            is_numbered and room_numbers(dungeon),
            labels_of(dungeon, self.index),
        )

    def _fit_bounds(self) -> None:
        self._ground.set_bounds(QRectF(*self.floor.bounds))
        if self._ground.isVisible():
            floor, content = self.floor, None
            if self.manner.fits_rooms and floor.rooms:
                content = QRectF(*enclosing([room.rect for room in floor.rooms]).grown(1))
            self._canvas.set_grid(floor.bounds, QTransform(), content)

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        cells, manner = cells_under(area, self.floor.bounds), self.manner
        if not (cells.w and cells.h):
            return
        painter.setClipRect(QRectF(*self.floor.bounds), Qt.ClipOperation.IntersectClip)
        display = replace(manner.display, flames=not self._flickers())
        manner.style.paint(painter, self.dungeon, self.index, cells, display)
        if manner.floor_below and self.index + 1 < len(self.dungeon.floors):
            hollow = ~cut_out(self.dungeon.walls(self.index + 1), cells, True)
            tint(painter, hollow, cells, _BELOW)
        if manner.splits:
            _draw_splits(painter, self.floor, area)

    def _flickers(self) -> bool:
        size = self._canvas.zoom * self._canvas.devicePixelRatioF()
        has_flames = self.manner.flickers and isinstance(self.manner.style, TileStyle)
        return has_flames and size >= _SMALLEST_FLICKER and self._ground.isVisible()

    def _torch_types(self) -> list[str]:
        style = self.manner.style
        if isinstance(style, TileStyle) and self._flickers():
            return style.flickering(self.dungeon)
        return []

    def _pace_flicker(self) -> None:
        names = self._torch_types()
        self._flicker.run(bool(names and self.floor.of_type(*names)))

    def _next_frame(self, seconds: float) -> None:
        self.frame += 1
        self._flames.update()

    def _draw_flames(self, painter: QPainter, area: QRectF) -> None:
        style, names = self.manner.style, self._torch_types()
        if not (names and isinstance(style, TileStyle)):
            return
        near = self.floor.things_in(cells_under(area, self.floor.bounds).grown(3))
        with in_pixels(painter) as size:
            tiles = {flame: style.tileset.tile(Slot.TORCH + flame, size) for flame in {*_FLAMES}}
            for torch in (thing for thing in near if thing.type in names and not thing.size):
                flame = _FLAMES[(self.frame + 3 * torch.cell[0] + 5 * torch.cell[1]) % len(_FLAMES)]
                corner = corner_of(self.dungeon, self.index, torch, size)
                if flame:
                    draw_glow(painter, corner, size, 2, 9 * flame)
                painter.drawImage(corner, tiles[flame])


def _parts_of(floor: Floor) -> dict[int, Thing | Room]:
    """The things and rooms by their identity, since comparing their fields would be slow."""
    return {id(part): part for part in chain[Thing | Room](floor.things, floor.rooms)}


def _differences(dungeon: Dungeon, old: Floor, new: Floor) -> list[Rect]:
    patches = []
    if old.things is not new.things or old.rooms is not new.rooms:
        before, after = _parts_of(old), _parts_of(new)
        changed = (before.get(key) or after[key] for key in before.keys() ^ after.keys())
        patches = [dungeon.rect_of(it) if isinstance(it, Thing) else it.rect for it in changed]
    if region := changed_region(old.tiles, new.tiles):
        patches.append(region)
    return patches if len(patches) <= _MOST_PATCHES else [new.bounds]


def _draw_splits(painter: QPainter, floor: Floor, area: QRectF) -> None:
    table = floor.split_table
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
