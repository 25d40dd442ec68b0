"""Edits to a board. Cells here are on the drawing surface, so the board can grow any way."""

from collections.abc import Mapping
from enum import StrEnum

import numpy as np

from workbench.grid.cells import Cell, Cells, Rect, cut_out, enclosing, inside, widened
from workbench.grid.flood import flood
from workbench.sokoban.board import (
    BOX,
    FLOOR,
    GOAL,
    LOOSE_FLOOR,
    PLAYER,
    WALL,
    Board,
    Grid,
    enclosed,
    require_size,
)


class SquareKind(StrEnum):
    WALL = "wall"
    FLOOR = "floor"
    GOAL = "goal"
    BOX = "box"
    PLAYER = "player"
    NOTHING = "nothing"


# What each kind leaves of a square, and what it adds.
_RECIPES = {
    SquareKind.WALL: (0, WALL),
    SquareKind.FLOOR: (0, FLOOR),
    SquareKind.GOAL: (BOX | PLAYER, FLOOR | GOAL),
    SquareKind.BOX: (GOAL, FLOOR | BOX),
    SquareKind.PLAYER: (GOAL, FLOOR | PLAYER),
    SquareKind.NOTHING: (0, 0),
}


def painted(board: Board, cells: Cells, kind: SquareKind) -> Board:
    """Paint cells.

    A goal joins a box or a player in either order, and the one player moves to the last cell.

    >>> print(painted(Board.parse("#@$."), np.array([[3, 0], [4, 0]]), SquareKind.BOX))
    #@$*$
    """
    if kind is SquareKind.NOTHING:
        cells = inside(cells - board.origin, board.width, board.height) + board.origin
    if not len(cells):
        return board
    if kind is SquareKind.PLAYER:
        cells = cells[-1:]
    (left, top), (right, bottom) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
    grid, origin = _surface(board, Rect.spanning((left, top), (right, bottom)))
    if kind is SquareKind.PLAYER:
        grid &= ~np.uint8(PLAYER)
    xs, ys = (cells - origin).T
    kept, added = _RECIPES[kind]
    grid[ys, xs] = grid[ys, xs] & kept | added
    return _changed(board, grid, origin)


def redrawn(board: Board, characters: Mapping[Cell, str]) -> Board:
    """Set squares within the walls, by the board's own cells. It is much quicker than painting."""
    rows = list(board.rows)
    for (x, y), character in characters.items():
        rows[y] = rows[y][:x] + character + rows[y][x + 1 :]
    return Board(tuple(rows), board.origin)


def region_at(board: Board, cell: Cell) -> Cells:
    """What a fill covers: like squares that join `cell`, within the board's bounds."""
    x, y = board.origin
    return flood(board.grid, (cell[0] - x, cell[1] - y)) + board.origin


def copied(board: Board, rect: Rect) -> Board:
    part = rect.clipped(board.bounds)
    local = part.moved(-board.origin[0], -board.origin[1])
    return Board.from_grid(board.grid[local.slices], (part.x, part.y))


def cleared(board: Board, rect: Rect) -> Board:
    """Empty the squares inside `rect`."""
    grid = board.grid.copy()
    local = rect.clipped(board.bounds).moved(-board.origin[0], -board.origin[1])
    grid[local.slices] = 0
    return _changed(board, grid, board.origin)


def pasted(board: Board, piece: Board, at: Cell) -> Board:
    """Paste `piece` with its top left at `at`. Its empty squares let the board show through."""
    if not piece.rows:
        return board
    rect = Rect(*at, piece.width, piece.height)
    grid, origin = _surface(board, rect)
    if piece.count("@+"):
        grid &= ~np.uint8(PLAYER)
    np.copyto(grid[rect.moved(-origin[0], -origin[1]).slices], piece.grid, where=piece.grid > 0)
    return _changed(board, grid, origin)


def moved(board: Board, rect: Rect, offset: Cell) -> Board:
    piece = copied(board, rect)
    x, y = piece.origin
    return pasted(cleared(board, rect), piece, (x + offset[0], y + offset[1]))


def piece_at(board: Board, cell: Cell) -> int:
    """The flag of what a hand would pick up there: the player, a box, a goal, or 0."""
    if not board.bounds.holds(cell):
        return 0
    flags = board.grid[cell[1] - board.origin[1], cell[0] - board.origin[0]]
    return next((piece for piece in (PLAYER, BOX, GOAL) if flags & piece), 0)


def with_piece_moved(board: Board, source: Cell, target: Cell) -> Board | None:
    """Move the piece at `source` to another square of floor. None if it has no room there.

    >>> print(with_piece_moved(Board.parse("#@$ .#"), (2, 0), (4, 0)))
    #@- *#
    """
    piece, grid, (left, top) = piece_at(board, source), board.grid.copy(), board.origin
    if not (piece and board.bounds.holds(target)):
        return None
    grid[source[1] - top, source[0] - left] ^= piece
    there = target[1] - top, target[0] - left
    if not grid[there] & FLOOR or grid[there] & (GOAL if piece == GOAL else BOX | PLAYER):
        return None
    grid[there] |= piece
    return _changed(board, grid, board.origin)


def wrapped(board: Board) -> Board:
    """Put walls round all floor or, if none is drawn, round wherever the player can go."""
    floor = board.grid & FLOOR > 0
    if not board.count(LOOSE_FLOOR):
        floor |= board.reach
    grid, floor = np.pad(board.grid, 1), np.pad(floor, 1)
    is_open = floor & ~enclosed(grid)
    grid[floor] |= FLOOR
    grid[widened(is_open) & (grid == 0)] = WALL
    return _changed(board, grid, (board.origin[0] - 1, board.origin[1] - 1))


def trimmed(board: Board) -> Board:
    """Keep only the floor that the player can reach, and the walls that touch it."""
    floor = board.reach if board.count("@+") else board.grid & FLOOR > 0
    kept = floor | widened(floor) & (board.grid == WALL)
    return _changed(board, board.grid * kept, board.origin) if floor.any() else board


def _surface(board: Board, rect: Rect) -> tuple[Grid, Cell]:
    """A copy of the board's grid that also covers `rect`, and where its top left is."""
    area, (x, y) = enclosing([board.bounds, rect]) if board.rows else rect, board.origin
    require_size(area.w, area.h)
    return cut_out(board.grid, area.moved(-x, -y)), (area.x, area.y)


def _changed(board: Board, grid: Grid, origin: Cell) -> Board:
    new = Board.from_grid(grid, origin)
    return board if new == board and new.origin == board.origin else new
