"""Levels and pieces of boards as loose text, for the clipboard and for typing."""

import re
from dataclasses import replace
from itertools import takewhile

from workbench.core import DocumentError, Text
from workbench.core.errors import at_line
from workbench.sokoban import lurd
from workbench.sokoban.board import Board, require_size
from workbench.sokoban.formats import files, grammar, outline
from workbench.sokoban.formats.text_writer import write_text
from workbench.sokoban.model import Collection, Level


def levels_as_text(levels: list[Level]) -> str:
    return write_text(Collection(tuple(replace(level, passage=None) for level in levels)))


def levels_in(text: str) -> list[Level]:
    """Free of the text's spelling, so that they take on that of the file they go into."""
    try:
        pack = files.read(_without_markup(text).encode(errors="replace"))
    except DocumentError:
        return []
    levels = [replace(x, author=x.author or pack.author, passage=None) for x in pack.levels]
    if len(levels) == 1:  # What stands above a lone board is its own.
        return [replace(levels[0], title=levels[0].title or pack.title)]
    return levels


def moves_in(text: str) -> str | None:
    """Moves as people post them: perhaps wrapped, and after a label such as `Solution 2/2`.

    >>> moves_in("Solution 2/2\\nRR"), moves_in("Solution: rr\\nDD"), moves_in("A word")
    ('RR', 'rrDD', None)
    """
    lines = [line for line in map(grammar.content, text.splitlines()) if line]
    if lines and not grammar.could_continue_moves(lines[0]):
        lines[0] = outline.labelled_moves(lines[0])[1]
    moves = lurd.parse("".join(takewhile(grammar.could_continue_moves, filter(None, lines))))
    return None if moves == lurd.MARK else moves


def _without_markup(text: str) -> str:
    """A tag in the middle of a line parts a board from the words beside it."""
    lines = (
        list(filter(str.strip, grammar.MARKUP.split(line))) for line in re.split(r"\r\n?|\n", text)
    )
    return "".join(f"{piece}\n" for pieces in lines for piece in pieces or [""])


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
