"""Levels and pieces of boards as loose text, for the clipboard and for typing."""

from dataclasses import replace

from workbench.core import DocumentError, Text
from workbench.core.errors import at_line
from workbench.sokoban.board import Board, require_size
from workbench.sokoban.formats import files
from workbench.sokoban.formats.text_writer import write_text
from workbench.sokoban.model import Collection, Level


def levels_as_text(levels: list[Level]) -> str:
    return write_text(Collection(tuple(replace(level, passage=None) for level in levels)))


def levels_in(text: str) -> list[Level]:
    """Free of the text's spelling, so that they take on that of the file they go into."""
    try:
        levels = files.read(text.encode(errors="replace")).levels
    except DocumentError:
        return []
    return [replace(level, passage=None) for level in levels]


def board_in(text: str, *, keep_floor: bool = False) -> Board:
    """The squares that `text` spells, finished or not. `keep_floor` keeps `-` outside walls."""
    lines = text.split("\n")
    require_size(max(map(len, lines)), len(lines))
    if keep_floor and set(text) <= set("#@+$*. -\n"):
        return replace(Board.from_grid(Board(tuple(lines)).grid), origin=(0, 0))
    try:
        board = Board.parse(text)
    except ValueError:
        if len(levels := levels_in(text)) == 1 and "|" in text:
            return levels[0].board
        raise _first_stranger(lines) from None
    require_size(board.width, board.height)
    return board


def _first_stranger(lines: list[str]) -> DocumentError:
    known = "#@+$*. -_pPbB|\t\r\N{NO-BREAK SPACE}"
    y, x = next(
        (y, x) for y, line in enumerate(lines) for x, each in enumerate(line) if each not in known
    )
    cause = Text("“{character}” is not one of # @ + $ * . and space", character=lines[y][x])
    return DocumentError(cause, at_line(y + 1, x + 1))
