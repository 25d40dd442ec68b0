"""A floor's drawn map, whole or in part."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from workbench.core.model import roles
from workbench.dungeon.analysis.doorways import lies_along_a_row
from workbench.dungeon.handouts.room_key import room_numbers
from workbench.dungeon.model.built_in_types import is_picked_up
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room
from workbench.dungeon.model.furnishings import LABEL, labels_of
from workbench.grid.cells import Cell, Rect, overlap
from workbench_ui.dungeon.render.drawn.ground import draw_ground
from workbench_ui.dungeon.render.drawn.ink import letter
from workbench_ui.dungeon.render.drawn.symbols import draw_one_way, draw_symbol, symbol_of
from workbench_ui.dungeon.render.style import ThingDisplay

_SPOTS = sorted(((x, y) for x in range(-2, 3) for y in range(-2, 3)), key=lambda p: math.hypot(*p))


@dataclass(frozen=True)
class DrawnStyle:
    grid: bool = True
    numbers: bool = False

    def paint(
        self, painter: QPainter, dungeon: Dungeon, floor: int, area: Rect, display: ThingDisplay
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_ground(painter, dungeon, floor, area, grid=self.grid)
        if display.things:
            _draw_things(painter, dungeon, floor, area, display.used)
        if self.numbers:
            _draw_numbers(painter, dungeon, floor, area)
        painter.restore()


def _draw_things(
    painter: QPainter, dungeon: Dungeon, floor: int, area: Rect, used: frozenset[int]
) -> None:
    for thing in dungeon.things_over(floor, area.grown(1)):
        row, (x, y, w, h) = dungeon.type_of(thing), dungeon.rect_of(thing)
        if not (thing.id in used and is_picked_up(row)) and row.look != LABEL and not thing.prop:
            turned = row.role in roles.DOORS and not lies_along_a_row(dungeon, floor, thing)
            painter.save()
            painter.translate(x + w / 2, y + h / 2)
            painter.setOpacity(0.3 if thing.id in used else 1)
            draw_symbol(painter, symbol_of(dungeon, thing), row, (w, h), thing.lock, turned=turned)
            if thing.heading:
                draw_one_way(painter, thing.heading)
            painter.restore()
    for words, rect in labels_of(dungeon, floor):
        if overlap(rect.grown(2), area):
            letter(painter, words, QRectF(*rect).center(), 0.5, halo=True)


def _draw_numbers(painter: QPainter, dungeon: Dungeon, floor: int, area: Rect) -> None:
    level, numbers = dungeon.floors[floor], room_numbers(dungeon)
    for room in level.rooms:
        if room.id in numbers and area.grown(4).holds(room.middle):
            x, y = number_spot(dungeon, floor, room)
            letter(painter, str(numbers[room.id]), QPointF(x + 0.5, y + 0.5), 0.62, halo=True)


def number_spot(dungeon: Dungeon, floor: int, room: Room) -> Cell:
    """The free cell near a room's middle on which its number stands."""
    spots = ((room.middle[0] + dx, room.middle[1] + dy) for dx, dy in _SPOTS)
    return next(
        (at for at in spots if room.holds(at) and not dungeon.thing_at(floor, at)), room.middle
    )
