"""The outline that a hand would draw round cells: square where built, flowing where grown.

A point of an outline depends only on the cells within `REACH` of it, so a map can be drawn in
pieces.
"""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from workbench.dungeon.model.entities import Room
from workbench.grid.cells import Cell, Mask
from workbench.grid.outlines import outlines
from workbench.grid.shapes import cells_along

REACH = 4
_FURTHEST_MOVE = 0.36
"""How far an outline may move: under half a tile, so that every open cell's middle stays inside."""
_FINE = 64
"""The scale at which shapes are joined, since Qt is only exact to a fraction of a unit."""
_FLAT = 16
"""The scale at which curves are flattened, since Qt does that to within half a unit."""

Points = NDArray[np.float64]


def outline(mask: Mask, corner: Cell, natural: Mask | None = None) -> QPainterPath:
    """The edge of `mask`, smooth beside `natural` cells and along staircases of cells."""
    path = QPainterPath()
    padded = np.pad(mask if natural is None else natural & mask, 1)
    built = np.pad(mask, 1) & ~padded
    # For each corner of the cells, whether any of the four round it was built.
    is_built = built[:-1, :-1] | built[1:, :-1] | built[:-1, 1:] | built[1:, 1:]
    for corners in outlines(mask):
        loop = np.array(cells_along(corners)[:-1], np.int64)
        soft = ~is_built[loop[:, 1], loop[:, 0]] | _on_a_staircase(loop)
        _add_loop(path, _relaxed(loop.astype(np.float64), soft) + corner, soft)
    return path


def with_discs(path: QPainterPath, rooms: list[Room]) -> QPainterPath:
    if not rooms:
        return path
    finer, discs = QTransform.fromScale(_FINE, _FINE), QPainterPath()
    for room in rooms:
        disc = QPainterPath()
        disc.addEllipse(QRectF(*room.rect))
        discs = discs.united(finer.map(disc))
    return finer.inverted()[0].map(finer.map(path).united(discs))


def flattened(path: QPainterPath) -> list[Points]:
    """A path's loops as closed lines of few points, true to a thirtieth of a tile."""
    loops = []
    for polygon in path.toSubpathPolygons(QTransform.fromScale(_FLAT, _FLAT)):
        points = np.round(np.array([point.toTuple() for point in polygon.toList()]) / _FLAT, 4)
        points = points[(points != np.roll(points, 1, axis=0)).any(axis=1)]
        before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
        corners = points[abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) > 1e-9]
        loops.append(np.vstack([corners, corners[:1]]))
    return [loop for loop in loops if len(loop)]


def is_round(room: Room) -> bool:
    """Whether its cells are those of the ellipse in its rectangle, give or take the rim."""
    if not room.rows or room.mask.all():
        return False
    _, _, w, h = room.rect
    y, x = np.mgrid[:h, :w] + 0.5
    radius = np.hypot(2 * x / w - 1, 2 * y / h - 1)
    rim = 0.7 / min(w, h)
    return bool(room.mask[radius < 1 - rim].all() and not room.mask[radius > 1 + rim].any())


def looks_grown(mask: Mask) -> bool:
    """Whether so many of its corners follow each other down a slant that it must be a cave."""
    corners = slanting = 0
    for turns in range(4):
        cells = np.rot90(mask, turns)
        corner = cells[1:, 1:] & ~cells[:-1, 1:] & ~cells[1:, :-1]
        corners += int(corner.sum())
        slanting += int((corner[1:, :-1] & corner[:-1, 1:]).sum())
    return slanting > corners / 5


def _on_a_staircase(loop: NDArray[np.int64]) -> Mask:
    """The corners of three or more single steps in a row, which stand for a slanting wall."""
    steps = np.roll(loop, -1, axis=0) - loop
    before = np.roll(steps, 1, axis=0)
    turns = before[:, 0] * steps[:, 1] - before[:, 1] * steps[:, 0]
    zigzag = turns * np.roll(turns, -1) < 0
    starts = zigzag & np.roll(zigzag, -1) & np.roll(zigzag, -2)
    return np.asarray(np.any([np.roll(starts, shift) for shift in range(4)], axis=0))


def _relaxed(points: Points, soft: Mask) -> Points:
    moved = points
    for _ in range(2):
        mean = (np.roll(moved, 1, axis=0) + 2 * moved + np.roll(moved, -1, axis=0)) / 4
        moved = np.where(soft[:, None], mean, points)
    shift = moved - points
    length = np.maximum(np.hypot(shift[:, 0], shift[:, 1]), _FURTHEST_MOVE)[:, None]
    # A lone cell keeps its size: the curve through its sides already rounds it.
    return points if len(points) <= 6 else points + shift * _FURTHEST_MOVE / length


def _add_loop(path: QPainterPath, points: Points, soft: Mask) -> None:
    following = np.roll(points, -1, axis=0)
    middles = (points + following) / 2
    is_straight = np.isclose(np.roll(points, 1, axis=0) + following, 2 * points).all(axis=1)
    path.moveTo(*middles[-1])
    for point, middle, is_soft, skip in zip(
        points.tolist(),
        middles.tolist(),
        soft,
        is_straight & ~soft & ~np.roll(soft, -1),
        strict=True,
    ):
        if is_soft:
            path.quadTo(QPointF(*point), QPointF(*middle))
        elif not skip:
            path.lineTo(*point)
            path.lineTo(*middle)
    path.closeSubpath()
