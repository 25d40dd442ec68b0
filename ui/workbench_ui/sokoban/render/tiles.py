"""The one renderer. Each square has a code, each code a tile, and numpy lays the tiles out."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from workbench.grid.cells import Mask
from workbench.grid.turning import UNTURNED, Turn
from workbench.sokoban.board import BOX, FLOOR, GOAL, LOOSE_FLOOR, PLAYER, WALL, Board
from workbench_ui.sokoban.render import art
from workbench_ui.sokoban.render.art import FACINGS, OFFSETS, BoxLook, Side
from workbench_ui.sokoban.render.skins import WAREHOUSE, Skin
from workbench_ui.widgets.images import blank_image

Codes = NDArray[np.uint32]

# A code holds a square's flags in its low bits, and then these.
ODD, DEAD_SQUARE, CAP = 1 << 5, 1 << 6, 1 << 7
LOOK_SHIFT, FACING_SHIFT, WALLS_SHIFT, _FLOORS_SHIFT = 8, 10, 12, 20
SHADING = int(Side.LEFT | Side.UP | Side.UP_LEFT)
"""The walls that throw a shadow on a floor."""

_CORNERS = {
    Side.UP_LEFT: Side.UP | Side.LEFT,
    Side.UP_RIGHT: Side.UP | Side.RIGHT,
    Side.DOWN_LEFT: Side.DOWN | Side.LEFT,
    Side.DOWN_RIGHT: Side.DOWN | Side.RIGHT,
}
_LARGEST_THUMBNAIL_TILE = 24


def ground_codes(board: Board, *, as_played: bool = False, turn: Turn = UNTURNED) -> Codes:
    """The codes of walls, floor and goals.

    In a draft, floor is what was drawn, not all that is in reach.
    """
    grid = turn.view(board.grid)
    walls, floors = grid == WALL, grid & FLOOR > 0
    if as_played or not board.count(LOOSE_FLOOR):
        floors |= turn.view(board.reach)
    beside = _sides(walls)
    wall = (
        WALL
        | _JOINS[beside].astype(np.uint32) << WALLS_SHIFT
        | (_sides(floors) & 15).astype(np.uint32) << _FLOORS_SHIFT
    )
    floor = FLOOR | grid & GOAL | (beside & SHADING).astype(np.uint32) << WALLS_SHIFT
    for row in (0, 1):
        floor[row::2, (row + sum(board.origin) + 1) % 2 :: 2] |= ODD
    codes: Codes = np.where(walls, wall, floor * floors)
    return codes


def board_codes(board: Board) -> Codes:
    grid = board.grid
    looks = np.where(grid & GOAL, np.uint32(BoxLook.HOME), np.uint32(BoxLook.PLAIN))
    boxes = np.where(grid & BOX, looks << LOOK_SHIFT, 0)
    codes: Codes = ground_codes(board) | grid & PLAYER | boxes
    return codes


def render(codes: Codes, side: int, skin: Skin = WAREHOUSE) -> QImage:
    """Draw the codes, with each square `side` pixels wide."""
    height, width = codes.shape
    image = blank_image(max(width * side, 1), max(height * side, 1))
    if codes.size:
        distinct = np.unique(codes)
        atlas = np.stack([_tile(code, side, skin) for code in distinct.tolist()])
        pixels = np.frombuffer(image.bits(), np.uint32).reshape(height, side, width, side)
        for row, tiles in zip(pixels, np.searchsorted(distinct, codes), strict=True):
            row[:] = atlas[tiles].transpose(1, 0, 2)
    return image


def thumbnail(board: Board, side: int, skin: Skin = WAREHOUSE) -> QImage:
    """A picture of a board, no more than `side` pixels either way."""
    return _thumbnail(board.rows, side, skin)


@lru_cache(maxsize=256)
def _thumbnail(text: tuple[str, ...], side: int, skin: Skin) -> QImage:
    """Draw a board from its rows, so that the cache holds none of the arrays derived from it."""
    board = Board(text)
    longest = max(board.width, board.height, 1)
    if (stride := longest // (2 * side)) > 1:
        rows = (row[::stride] for row in board.rows[::stride])
        # The walls that enclosed the floor may have been skipped.
        board = Board(
            tuple(row.strip().replace(" ", LOOSE_FLOOR).rjust(len(row.rstrip())) for row in rows)
        )
    image = render(board_codes(board), min(2 * side // longest + 1, _LARGEST_THUMBNAIL_TILE), skin)
    keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.scaled(side, side, keep, smooth)


def _sides(mask: Mask) -> NDArray[np.uint8]:
    padded, (height, width) = np.pad(mask, 1).view(np.uint8), mask.shape
    sides = np.zeros(mask.shape, dtype=np.uint8)
    for side, (dx, dy) in OFFSETS.items():
        sides += padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] * np.uint8(side)
    return sides


def _joins(walls: Side) -> Side:
    """A wall's neighbours, without corners where four walls do not meet, to draw fewer tiles."""
    for corner, edges in _CORNERS.items():
        if edges not in walls:
            walls &= ~corner
    return walls


_JOINS = np.array([_joins(Side(each)) for each in range(256)], dtype=np.uint8)


@lru_cache(maxsize=16)
def _tiles_of(side: int, skin: Skin) -> dict[int, NDArray[np.uint32]]:
    return {}


def _tile(code: int, side: int, skin: Skin) -> NDArray[np.uint32]:
    tiles = _tiles_of(side, skin)
    if code not in tiles:
        image = blank_image(side, side)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(side, side)
            _draw(painter, code, side, skin)
        tiles[code] = np.frombuffer(image.constBits(), np.uint32).reshape(side, side).copy()
    return tiles[code]


def _draw(painter: QPainter, code: int, side: int, skin: Skin) -> None:
    walls = Side(code >> WALLS_SHIFT & 255)
    if code & WALL:
        skin.draw_wall(painter, walls, Side(code >> _FLOORS_SHIFT))
        for corner in _CORNERS:
            if corner in walls:
                painter.save()
                # By whole pixels, or the four parts of a cap would not meet.
                painter.translate(*((side // 2 - side * (d < 0)) / side for d in OFFSETS[corner]))
                skin.draw_wall_cap(painter)
                painter.restore()
    if code & CAP:
        skin.draw_wall_cap(painter)
    if code & FLOOR:
        skin.draw_floor(painter, walls, bool(code & ODD))
    if code & DEAD_SQUARE:
        art.draw_dead_square(painter)
    if code & GOAL:
        skin.draw_goal(painter)
    if look := code >> LOOK_SHIFT & 3:
        skin.draw_box(painter, BoxLook(look))
    if code & PLAYER:
        facing = FACINGS[code >> FACING_SHIFT & 3]
        skin.draw_player(painter, facing, on_goal=bool(code & GOAL))
