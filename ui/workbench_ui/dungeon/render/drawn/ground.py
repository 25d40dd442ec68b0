"""Rock, floor and terrains, in ink."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from workbench.core.derived import derived
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.parameters import CAVE
from workbench.dungeon.model.terrain import ROCK, TITLES, Terrain
from workbench.grid.cells import Cell, Mask, Rect, cells_of, widened, window
from workbench_ui.dungeon.render.drawn import shapes
from workbench_ui.dungeon.render.drawn.ink import (
    HAIR,
    INK,
    LINE,
    PAPER,
    WALL,
    chance,
    draw_lines,
    paler,
    pen,
)

_STONE, _SHADOW, _GRID = QColor("#e4e0d8"), QColor(30, 27, 26, 42), QColor(30, 27, 26, 105)
_WASHES = {"shallow_water": 0.72, "deep_water": 0.55, "lava": 0.45, "chasm": 0.3}
"""The looks that flow, from the bottom up, and how pale each is drawn."""
_WATERS = ("shallow_water", "deep_water")
_HATCHES_PER_TILE = 2
_SMALLEST_DETAILED_TILE = 5


def draw_ground(painter: QPainter, dungeon: Dungeon, floor: int, area: Rect, *, grid: bool) -> None:
    """Draw rock, floor and terrains. What it paints beyond `area` may be wrong."""
    level = dungeon.floors[floor]
    around = area.grown(shapes.REACH + 2).clipped(level.bounds)
    is_open = ~dungeon.walls(floor)[around.slices]
    painter.fillRect(QRectF(*area), PAPER)
    if not is_open.any():
        return
    floors = _floor_outline(level, is_open, around)
    on_screen = painter.paintEngine().type() == painter.paintEngine().Type.Raster
    is_detailed = not on_screen or painter.worldTransform().m11() >= _SMALLEST_DETAILED_TILE
    if is_detailed:
        _hatch(painter, is_open, around, area.grown(1))
    painter.fillPath(floors, PAPER)
    painter.save()
    painter.setClipPath(floors, Qt.ClipOperation.IntersectClip)
    _draw_washes(painter, dungeon, floor, around)
    if is_detailed:
        painter.strokePath(floors.translated(0.07, 0.09), _wall_pen(WALL + 0.14, _SHADOW))
        if grid:
            _draw_grid(painter, area)
    painter.restore()
    if is_detailed:
        _draw_details(painter, dungeon, floor, area.grown(1).clipped(level.bounds))
    painter.strokePath(floors, _wall_pen(WALL, INK))


def drawn_walls(dungeon: Dungeon, floor: int, is_open: Mask) -> list[shapes.Points]:
    """The walls round the open cells as they are drawn, as closed lines."""
    level = dungeon.floors[floor]
    return shapes.flattened(_floor_outline(level, is_open, level.bounds))


def _wall_pen(width: float, color: QColor) -> QPen:
    made = pen(width, color)
    made.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return made


def _floor_outline(level: Floor, is_open: Mask, around: Rect) -> QPainterPath:
    natural = np.full(is_open.shape, _is_a_cave(level))
    for own in level.areas:
        part = window(natural, own.rect.moved(-around.x, -around.y))
        natural[part] = own.parameters.generator == CAVE
    owners = level.room_map[around.slices]
    cells, discs = is_open.copy(), []
    for index in np.unique(owners[owners >= 0]).tolist():
        room, held = level.rooms[index], owners == index
        if not room.rows or room.mask.all():
            natural[held] = False
        elif not natural[held].all() and is_open[held].all() and shapes.is_round(room):
            discs.append(room)
            # Doorways reach into the disc.
            cells[held & ~widened(is_open & ~held, corners=False)] = False
    return shapes.with_discs(shapes.outline(cells, around[:2], natural), discs)


@derived
def _is_a_cave(level: Floor) -> bool:
    if level.is_rolled:
        return level.parameters.generator == CAVE
    hollow = level.carved != ROCK
    for room in filter(shapes.is_round, level.rooms):  # Their slanting walls were built.
        hollow[window(hollow, room.rect)] = True
    return shapes.looks_grown(hollow)


def _hatch(painter: QPainter, is_open: Mask, around: Rect, area: Rect) -> None:
    """Tufts of three strokes, woven into a ragged band of rock along the walls."""
    fine = is_open.repeat(_HATCHES_PER_TILE, 0).repeat(_HATCHES_PER_TILE, 1)
    near = widened(fine)
    y, x = np.indices(fine.shape) + np.reshape(around[1::-1], (2, 1, 1)) * _HATCHES_PER_TILE
    wanted = (near | widened(near, corners=False) & (chance(x, y, 0) < 0.5)) & widened(~fine)
    x, y = x[wanted], y[wanted]
    size = 1 / _HATCHES_PER_TILE
    middles = (np.stack([x + chance(x, y, 1) / 4, y + chance(x, y, 2) / 4], axis=1) + 3 / 8) * size
    shown = ((middles >= area[:2]) & (middles < np.add(area[:2], area[2:]))).all(axis=1)
    x, y, middles = x[shown], y[shown], middles[shown]
    angle = np.pi * (0.22 + (x + y) % 2 / 2 + (chance(x, y, 3) - 0.5) * 0.3)
    along = np.stack([np.cos(angle), np.sin(angle)], axis=1) * size
    painter.setPen(pen(size * 1.45, _STONE))
    draw_lines(painter, np.hstack([middles, middles + along / 50]))
    painter.setPen(pen(HAIR * 1.15))
    for stroke in (-1, 0, 1):
        centre = middles + along[:, ::-1] * (1, -1) * stroke * 0.3
        reach = along * (0.36 + 0.16 * chance(x, y, 5 + stroke))[:, None]
        draw_lines(painter, np.hstack([centre - reach, centre + reach]))


def _draw_grid(painter: QPainter, area: Rect) -> None:
    x, y, w, h = area
    painter.setPen(pen(HAIR * 0.6, _GRID))
    columns = [QLineF(each, y - 1, each, y + h + 1) for each in range(x, x + w + 1)]
    painter.drawLines(
        columns + [QLineF(x - 1, each, x + w + 1, each) for each in range(y, y + h + 1)]
    )


def wash_of(terrain: Terrain) -> QColor | None:
    """The colour that a terrain is filled with, if it has one."""
    is_own = terrain.name not in TITLES
    share = _WASHES.get(terrain.look, 0.7 if is_own and not terrain.is_wall else None)
    return None if share is None else paler(QColor(terrain.color), share)


def _draw_washes(painter: QPainter, dungeon: Dungeon, floor: int, around: Rect) -> None:
    tiles = dungeon.floors[floor].tiles[around.slices]
    looks = np.array([each.look for each in dungeon.terrains])[tiles]
    # Water runs up to the walls, and on under bridges and round pillars.
    under = dungeon.walls(floor)[around.slices] | np.isin(looks, ("bridge", "pillar"))
    order = [*_WASHES]
    present = [(dungeon.terrains[index], tiles == index) for index in np.unique(tiles).tolist()]
    present.sort(key=lambda each: order.index(each[0].look) if each[0].look in order else -1)
    for terrain, cells in present:
        if (wash := wash_of(terrain)) is not None:
            if terrain.look == "shallow_water":
                cells = cells | (looks == "deep_water") & widened(cells)
            shape = shapes.outline(cells | under & widened(cells), around[:2])
            painter.setPen(pen(HAIR, wash.darker(125 if terrain.look == "deep_water" else 210)))
            painter.setBrush(wash)
            painter.drawPath(shape)


def _draw_details(painter: QPainter, dungeon: Dungeon, floor: int, area: Rect) -> None:
    tiles = dungeon.floors[floor].tiles[area.slices]
    for index in np.unique(tiles).tolist():
        terrain = dungeon.terrains[index]
        if terrain.look in (*_WATERS, "lava", "rubble", "pillar", "bridge"):
            for x, y in (cells_of(tiles == index) + area[:2]).tolist():
                is_across = terrain.look == "bridge" and _runs_across(dungeon, floor, (x, y))
                draw_detail(painter, terrain, (x, y), is_across=is_across)


def _runs_across(dungeon: Dungeon, floor: int, cell: Cell) -> bool:
    """Whether a bridge is walked from left to right."""

    def length(dx: int, dy: int) -> int:
        steps = ((cell[0] + dx * far, cell[1] + dy * far) for far in (-2, -1, 1, 2))
        return sum(dungeon.terrain_at(floor, each).walkable for each in steps)

    return length(1, 0) >= length(0, 1)


def draw_detail(painter: QPainter, terrain: Terrain, cell: Cell, *, is_across: bool = True) -> None:
    """Draw what one cell of a terrain shows besides its wash."""
    rolls = chance(np.arange(12) + 12 * cell[0], np.full(12, cell[1]), 9).tolist()
    painter.save()
    painter.translate(cell[0] + 0.5, cell[1] + 0.5)
    painter.setBrush(PAPER)
    if terrain.look == "pillar":
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_SHADOW)
        painter.drawEllipse(QPointF(0.07, 0.09), 0.33, 0.33)
        painter.setPen(pen(WALL * 0.7))
        painter.setBrush(_STONE)
        painter.drawEllipse(QPointF(), 0.29, 0.29)
    elif terrain.look == "bridge":
        painter.rotate(0 if is_across else 90)
        painter.setPen(pen(HAIR * 1.2))
        painter.setBrush(paler(QColor(terrain.color), 0.75))
        painter.drawRects([QRectF(n / 4 - 0.5, rolls[n] / 14 - 0.46, 0.25, 0.85) for n in range(4)])
    elif terrain.look == "rubble":
        painter.setPen(pen(HAIR))
        for n in range(4):
            middle = QPointF(
                n % 2 * 0.36 + rolls[n] / 4 - 0.3, n // 2 * 0.36 + rolls[n + 4] / 4 - 0.3
            )
            painter.drawPolygon(_stone(middle, 0.05 + rolls[n + 8] ** 2 / 8, rolls[n]))
    elif rolls[0] < 0.4 and (wash := wash_of(terrain)):
        ripple = QPainterPath(QPointF(-0.22, 0))
        for crest in (-0.11, 0.11):
            ripple.quadTo(crest, 0.12, crest + 0.11, 0)
        shift = (rolls[1] / 6 - 0.08, rolls[2] / 3 - 0.2)
        painter.strokePath(ripple.translated(*shift), pen(LINE * 0.6, wash.darker(165)))
    painter.restore()


def _stone(middle: QPointF, radius: float, roll: float) -> QPolygonF:
    angles = np.array([0, 1.1, 2.5, 3.6, 5.2]) + roll * 6
    return QPolygonF([middle + QPointF(np.cos(each), np.sin(each)) * radius for each in angles])
