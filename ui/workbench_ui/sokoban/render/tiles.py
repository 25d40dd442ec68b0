"""The one renderer. Each square has a code, each code a tile, and numpy lays the tiles out."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from workbench.sokoban.board import BOX, FLOOR, GOAL, LOOSE_FLOOR, PLAYER, WALL, Board, Mask
from workbench_ui.sokoban.render import art
from workbench_ui.sokoban.render.art import Look, Side
from workbench_ui.widgets.images import blank_image

Codes = NDArray[np.uint32]

# A code holds a square's flags in its low bits, and then these.
ODD, DEAD_SQUARE = 1 << 5, 1 << 6
LOOK_SHIFT, _WALLS_SHIFT, _FLOORS_SHIFT = 7, 9, 14
_OFFSETS = {
    Side.LEFT: (-1, 0),
    Side.UP: (0, -1),
    Side.RIGHT: (1, 0),
    Side.DOWN: (0, 1),
    Side.UP_LEFT: (-1, -1),
}
_LARGEST_THUMBNAIL_TILE = 24


def ground_codes(board: Board, *, as_played: bool = False) -> Codes:
    """Walls, floor and goals. In a draft, floor is what was drawn, not all that is in reach."""
    grid = board.grid
    walls, floors = grid == WALL, grid & FLOOR > 0
    if as_played or not board.count(LOOSE_FLOOR):
        floors |= board.reach
    ys, xs = np.ogrid[: board.height, : board.width]
    is_odd = (xs + ys + sum(board.origin)) % 2
    beside = _sides(walls)
    wall = WALL | (beside & 15) << _WALLS_SHIFT | (_sides(floors) & 15) << _FLOORS_SHIFT
    shading = beside & int(Side.LEFT | Side.UP | Side.UP_LEFT)
    floor = FLOOR | grid & GOAL | is_odd * ODD | shading << _WALLS_SHIFT
    codes: Codes = np.where(walls, wall, floor * floors).astype(np.uint32)
    return codes


def board_codes(board: Board) -> Codes:
    grid = board.grid
    looks = np.where(grid & GOAL, int(Look.HOME), int(Look.PLAIN)) * (grid & BOX > 0)
    codes: Codes = (ground_codes(board) | grid & PLAYER | looks << LOOK_SHIFT).astype(np.uint32)
    return codes


def render(codes: Codes, side: int) -> QImage:
    """With each square `side` pixels wide."""
    height, width = codes.shape
    image = blank_image(max(width * side, 1), max(height * side, 1))
    if codes.size:
        distinct, which = np.unique(codes, return_inverse=True)
        atlas = np.stack([_tile(code, side) for code in distinct.tolist()])
        pixels = np.frombuffer(image.bits(), np.uint32).reshape(height, side, width, side)
        for row, tiles in zip(pixels, which.reshape(codes.shape), strict=True):
            row[:] = atlas[tiles].transpose(1, 0, 2)
    return image


@lru_cache(maxsize=256)
def thumbnail(board: Board, side: int) -> QImage:
    """No more than `side` pixels either way."""
    longest = max(board.width, board.height, 1)
    image = render(board_codes(board), min(2 * side // longest + 1, _LARGEST_THUMBNAIL_TILE))
    keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.scaled(side, side, keep, smooth)


def _sides(mask: Mask) -> NDArray[np.int64]:
    padded, (height, width) = np.pad(mask, 1), mask.shape
    sides = np.zeros(mask.shape, dtype=np.int64)
    for side, (dx, dy) in _OFFSETS.items():
        sides += padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] * int(side)
    return sides


@lru_cache(maxsize=16)
def _tiles_of(side: int) -> dict[int, NDArray[np.uint32]]:
    return {}


def _tile(code: int, side: int) -> NDArray[np.uint32]:
    tiles = _tiles_of(side)
    if code not in tiles:
        image = blank_image(side, side)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(side, side)
            _draw(painter, code)
        tiles[code] = np.frombuffer(image.constBits(), np.uint32).reshape(side, side).copy()
    return tiles[code]


def _draw(painter: QPainter, code: int) -> None:
    walls = Side(code >> _WALLS_SHIFT & 31)
    if code & WALL:
        art.draw_wall(painter, walls, Side(code >> _FLOORS_SHIFT))
    if code & FLOOR:
        art.draw_floor(painter, walls, bool(code & ODD))
    if code & DEAD_SQUARE:
        art.draw_dead_square(painter)
    if code & GOAL:
        art.draw_goal(painter)
    if look := code >> LOOK_SHIFT & 3:
        art.draw_box(painter, Look(look))
    if code & PLAYER:
        if code & GOAL:
            art.draw_goal_corners(painter)
        art.draw_player(painter)
