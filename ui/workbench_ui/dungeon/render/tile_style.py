"""A floor in tiles, with its things and the glow of its lights."""

import math
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QRadialGradient

from workbench.art.autotile import NO_TILE
from workbench.art.stacks import StackGrid
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.analysis.secrecy import is_secret
from workbench.dungeon.drawing import tiling
from workbench.dungeon.drawing.tiling import THEMES, Slot
from workbench.dungeon.model.built_in_types import is_picked_up
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.terrain import CORRIDOR
from workbench.dungeon.themes.dressing import covered, props_of, shown_art
from workbench.grid.cells import Rect
from workbench_ui.canvas.marks import with_alpha
from workbench_ui.dungeon.render.art.pixels import ROCK_COLOR
from workbench_ui.dungeon.render.style import ThingDisplay, in_pixels
from workbench_ui.dungeon.render.tileset import Tileset, token
from workbench_ui.editor.tile_painter import MOST_OVERHANG, SMALLEST_DETAIL
from workbench_ui.widgets.images import blank_image

_GLOW_RADIUS = 3
_LOCK_COLORS = ("#ffd75e", "#7fd4ff", "#ff8fa3", "#8fe8a0", "#d3a8ff", "#ffb36b")
_SMALLEST_BADGE, _SMALLEST_BADGED_TILE = 11, 9
_LARGEST_PICTURE = 1024
"""The longest side, in pixels, at which a thing is drawn. A larger one is stretched."""
_MOST_MARKED_CELLS = 4
"""A larger thing that has no art of its own, such as a trigger or a zone, is drawn as an area."""
_ON_EACH_CELL = (*roles.DOORS, roles.TRAP)


@dataclass(frozen=True)
class TileStyle:
    """Draws in the designer's tiles where there are any, and in the preset's elsewhere."""

    tileset: Tileset

    @property
    def side(self) -> int:
        """The side of a tile, in the pixels of its art."""
        return self.tileset.themes.finest or max(self.tileset.cell or (self.tileset.side,))

    def paint(
        self, painter: QPainter, dungeon: Dungeon, floor: int, area: Rect, display: ThingDisplay
    ) -> None:
        if _shows_detail(painter) or self.tileset.rules or self._art(dungeon, floor):
            self.paint_ground(painter, dungeon, floor, area)
            self.paint_things(painter, dungeon, floor, area, display)
        else:
            area = area.grown(2).clipped(dungeon.floors[floor].bounds)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(*area), self.overview(dungeon, floor, area))

    def paint_ground(self, painter: QPainter, dungeon: Dungeon, floor: int, area: Rect) -> None:
        tileset, scale = self.tileset, painter.worldTransform().m11()
        art = self._art(dungeon, floor)
        area = area.grown(MOST_OVERHANG if art else tileset.overhang)
        area = area.clipped(dungeon.floors[floor].bounds)
        *assigned, preset, corners = tiling.tile_layers(dungeon, floor, area, tileset.rules)
        if art:
            themed = covered(dungeon, floor)[area.slices] & ~tileset.themes.lacks(art, area)
            for layer in (*preset, *(assigned if tileset.rules else ())):
                layer[themed] = NO_TILE
            if corners is not None:
                corners[:-1, :-1][themed] = NO_TILE
        with in_pixels(painter) as size:
            if size < SMALLEST_DETAIL:  # From this far, a cell is no whole number of pixels.
                size = math.ceil(scale)
                painter.scale(scale / size, scale / size)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for picks in assigned if tileset.rules else ():
                tileset.draw_picks(painter, picks, area, size)
            if corners is not None:
                tileset.draw_preset(painter, preset[:1], area, size)
                tileset.draw_corners(painter, corners, area, size)
            tileset.draw_preset(painter, preset if corners is None else preset[1:], area, size)
            if art:
                tileset.themes.draw_stacks(painter, art, area, size)

    def paint_props(self, painter: QPainter, dungeon: Dungeon, floor: int, area: Rect) -> None:
        """Draw the props of a floor that has no own theme, without the ground under them."""
        if (art := self._art(dungeon, floor)) and _shows_detail(painter):
            with in_pixels(painter) as size:
                self.tileset.themes.draw_stacks(painter, art, area.grown(MOST_OVERHANG), size)

    def _art(self, dungeon: Dungeon, floor: int) -> StackGrid | None:
        return shown_art(dungeon, floor) if self.tileset.has_themes else None

    def paint_things(
        self,
        painter: QPainter,
        dungeon: Dungeon,
        floor: int,
        area: Rect,
        display: ThingDisplay,
        pictured: Container[int] = (),
    ) -> None:
        """Draw the things. Those whose ids are `pictured` get only their light and their badges."""
        if not (display.things and _shows_detail(painter)):
            return
        rows, close = dungeon.all_types, area.grown(1)
        props = props_of(dungeon) if self.tileset.has_themes else {}
        apart = () if display.flames else self.flickering(dungeon)
        with in_pixels(painter) as size:
            lit = area.grown(_GLOW_RADIUS + 1)
            for thing in dungeon.things_over(floor, lit) if display.glow else ():
                if rows[thing.type].role == roles.LIGHT:
                    _, _, w, h = dungeon.rect_of(thing)
                    middle = corner_of(dungeon, floor, thing, size)
                    middle += QPoint((w - 1) * size // 2, (h - 1) * size // 2)
                    draw_glow(painter, middle, size, _GLOW_RADIUS, 92)
            for thing in dungeon.things_over(floor, close):
                used = thing.id in display.used
                if thing.prop in props or (used and is_picked_up(rows[thing.type])):
                    continue
                if thing.id not in pictured and (thing.size or thing.type not in apart):
                    self._draw_thing(painter, dungeon, floor, thing, used, size, close)
                if not used and size >= _SMALLEST_BADGED_TILE:
                    _draw_badges(painter, dungeon, floor, thing, size)

    def flickering(self, dungeon: Dungeon) -> list[str]:
        """The names of the types that are drawn as the preset's torch, which has three frames."""
        torches = (name for name, at in tiling.type_slots(dungeon).items() if at[0] == Slot.TORCH)
        return [name for name in torches if not self.tileset.own_frame(dungeon.all_types[name])]

    def overview(self, dungeon: Dungeon, floor: int, area: Rect) -> QImage:
        """The floor at one pixel a tile."""
        level = dungeon.floors[floor]
        others = [QColor(each.color).rgb() for each in dungeon.terrains[CORRIDOR + 1 :]]
        colors = [
            self.tileset.tile(THEMES[theme] + slot, 1).pixel(0, 0)
            for theme in ("crypt" if level.theme == "crypt" else "keep", "cave")
            for slot in (Slot.ROCK, Slot.ROOM, Slot.CORRIDOR)
        ]
        table = np.array([*colors[:3], *others, *colors[3:], *others], np.uint32)
        index = level.tiles[area.slices] + level.caves[area.slices] * np.uint8(len(table) // 2)
        image = QImage(area.w, area.h, QImage.Format.Format_ARGB32_Premultiplied)
        np.take(table, index.ravel(), out=np.frombuffer(image.bits(), np.uint32))
        return image

    def _draw_thing(
        self,
        painter: QPainter,
        dungeon: Dungeon,
        floor: int,
        thing: Thing,
        used: bool,
        size: int,
        area: Rect,
    ) -> None:
        tileset, row = self.tileset, dungeon.type_of(thing)
        frame, footprint = tileset.own_frame(row, thing.cell), thing.size or row.footprint
        if frame and used and row.role in roles.DOORS:
            return  # The designer's door has no open tile.
        slot = 0 if frame else tiling.slot_of(dungeon, floor, thing, used=used)
        corner = QPoint(*thing.cell) * size if frame else corner_of(dungeon, floor, thing, size)
        if footprint == (1, 1):
            image = tileset.fitted(frame, size, size) if frame else tileset.tile(slot, size)
            painter.drawImage(corner, image)
            return
        is_token = not frame and tiling.poses_of(row)[0] == NO_TILE
        is_marker = is_token or (dungeon.floors[floor].layers and row.role not in _ON_EACH_CELL)
        if is_marker and not frame and math.prod(footprint) > _MOST_MARKED_CELLS:
            box = QRect(corner, QSize(*footprint) * size)
            _draw_area(painter, box, QColor(row.color), tileset.tile(slot, size))
            return
        across, down = (
            (1, 1) if is_token else _copies(row, footprint, tileset.pictures.frame(frame))
        )
        w, h = footprint[0] * size // across, footprint[1] * size // down
        shrunk = min(_LARGEST_PICTURE / max(w, h), 1)
        width, height = math.ceil(w * shrunk), math.ceil(h * shrunk)
        if frame:
            image = tileset.fitted(frame, width, height)
        elif is_token:  # A large one must not hide the floor that it lies on.
            image = token(row, width, height, 0.35 if min(footprint) > 1 else 1)
        else:
            image = tileset.tile(slot, width)
        shown = Rect(0, 0, across, down)
        if (across, down) == footprint:
            shown = shown.clipped(area.moved(-thing.cell[0], -thing.cell[1]))
        for y in range(shown.y, shown.y + shown.h):
            for x in range(shown.x, shown.x + shown.w):
                painter.drawImage(QRect(x * w, y * h, w, h).translated(corner), image)


def _draw_area(painter: QPainter, box: QRect, color: QColor, mark: QImage) -> None:
    """Outline and tint an area, with a mark of one cell in its corner."""
    painter.fillRect(box, with_alpha(color, 40))
    painter.setPen(color)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box.adjusted(0, 0, -1, -1))
    painter.drawImage(box.topLeft(), mark)


def _draw_badges(painter: QPainter, dungeon: Dungeon, floor: int, thing: Thing, size: int) -> None:
    """Draw a lock's number, and an S on a secret door whose art does not show that it is one."""
    row, side = dungeon.type_of(thing), max(size * 2 // 5, _SMALLEST_BADGE)
    if thing.lock:
        right = (dungeon.rect_of(thing).w - 1) * size + size * 3 // 4
        corner = corner_of(dungeon, floor, thing, size)
        painter.drawImage(corner + QPoint(right, -side // 2), badge(thing.lock, side))
    is_hidden = row.role in roles.DOORS and is_secret(dungeon, thing)
    if is_hidden and tiling.poses_of(row)[0] != Slot.SECRET_DOOR:
        corner = corner_of(dungeon, floor, thing, size)
        painter.drawImage(corner + QPoint(size // 4 - side, -side // 2), _disc("S", "white", side))


def _shows_detail(painter: QPainter) -> bool:
    return painter.worldTransform().m11() >= SMALLEST_DETAIL - 0.01


def _copies(row: EntityType, footprint: tuple[int, int], image: QImage | None) -> tuple[int, int]:
    """How often a picture is repeated across and down, to fill a footprint in its own shape."""
    if image is None and row.role in _ON_EACH_CELL:
        return footprint
    (width, height), shape = footprint, 1 if image is None else image.width() / image.height()
    wider = width / height / shape
    return min(max(round(wider), 1), width), min(max(round(1 / wider), 1), height)


def corner_of(dungeon: Dungeon, floor: int, thing: Thing, size: int) -> QPoint:
    x, y = thing.cell
    return QPoint(x * size, y * size - round(tiling.lift_of(dungeon, floor, thing) * size))


def draw_glow(painter: QPainter, corner: QPoint, size: int, radius: float, strength: int) -> None:
    glow = _glow(round(2 * radius * size), strength)
    back = (glow.width() - size) // 2
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
    painter.drawImage(corner - QPoint(back, back), glow)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)


@lru_cache(maxsize=8)
def _glow(side: int, strength: int) -> QImage:
    image = blank_image(side, side)
    light = QRadialGradient(QPointF(side / 2, side / 2), side / 2)
    for step in range(9):
        light.setColorAt(step / 8, QColor(255, 132, 36, round(strength * (1 - step / 8) ** 1.8)))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), light)
    return image


def badge(lock: int, side: int) -> QImage:
    """The number that pairs a key with its doors."""
    return _disc(str(lock), _LOCK_COLORS[(lock - 1) % len(_LOCK_COLORS)], side)


@lru_cache(maxsize=128)
def _disc(text: str, color: str, side: int) -> QImage:
    image = blank_image(side, side)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(ROCK_COLOR))
        painter.setBrush(QColor(color))
        painter.drawEllipse(QRectF(0.5, 0.5, side - 1, side - 1))
        font = QFont()
        font.setBold(True)
        font.setPixelSize(round(side * (0.75 if len(text) == 1 else 0.55)))
        painter.setFont(font)
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, text)
    return image
