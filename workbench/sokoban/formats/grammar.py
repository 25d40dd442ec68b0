"""What single lines of a level file are, and where its boards lie."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from workbench.core import DocumentError, limits
from workbench.core.errors import at_line
from workbench.sokoban.board import Board, require_size
from workbench.sokoban.formats.encoding import legible
from workbench.sokoban.runlength import Expander

HIDDEN = "::"
_ESCAPE = "::workbench "
SMALLEST_SIDE = 3

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_QUOTING = re.compile(r"(?:[ \t]*>)+")
_FLOOR = " \t-_\N{NO-BREAK SPACE}"
_SQUARES = re.compile(rf"[#@+$*.pPbB{re.escape(_FLOOR)}]+")
_PACKED_SQUARES = re.compile(rf"[#@+$*.pPbB{re.escape(_FLOOR)}0-9()|]+")
_PACKED_EMPTY_ROW = re.compile(r"[0-9]{1,3}[-_]\|?")
_LETTERED_TITLE = re.compile(r"[0-9]*B")  # As in A, B, C or 1A, 1B, and not boxes on goals.
_DAMAGE = "\N{REPLACEMENT CHARACTER}"
_DRAFT = re.compile(r"[#@+$*. |-]*")
_MOVES = re.compile(r"[\s0-9()*]*[lurdLURD\[\]][\s0-9()*lurdLURD\[\]]*")
_MOVE_SIGNS = re.compile(r"[\s0-9()*lurdLURD\[\]]+")
_KEY = re.compile(r"\s*([A-Za-z][A-Za-z' _-]{0,30}):(.*)", re.DOTALL)
_KNOWN_KEYS = re.compile(
    r"title|authors?|author(?:'s)? \w+|collection|set|comment(?:[-_ ]end)?|id|copyright|licen[cs]e"
    r"|e-?mail|home ?page|url|web ?site|blog|description|difficulty|view|notes?|source|time"
    r"|date(?: .*)?|(?:box|goal)order|optimality|(?:solver|optimizer|solution) .*"
    r"|solver|optimizer|own solution"
)


class Span(NamedTuple):
    """A board, and the lines from `start` up to `end` that spell it."""

    start: int
    end: int
    board: Board


def split_lines(text: str) -> list[str]:
    """With their ends, which are LF, CRLF or CR and nothing else."""
    return _LINE.findall(text)


def content(line: str) -> str:
    """A line without its end, its trailing space or the `>` of e-mail quoting."""
    if ">" in line and (quoting := _QUOTING.match(line)):
        line = line[quoting.end() :]
    line = line.rstrip().rstrip("\x1a")
    # Files that were joined into one have byte-order marks in the middle.
    return line if line.isascii() else legible(line.lstrip("\N{BYTE ORDER MARK}"))


def is_hidden(line: str) -> bool:
    return line.lstrip().startswith(HIDDEN)


def key_of(line: str) -> tuple[str, str]:
    """The lower-case key and the value of a known `Key: value` line, or two empty strings."""
    found = _KEY.match(line) if ":" in line else None
    key = found[1].lower().rstrip() if found else ""
    return (key, found[2].strip()) if found and _KNOWN_KEYS.fullmatch(key) else ("", "")


def looks_like_moves(line: str) -> bool:
    return _MOVES.fullmatch(line) is not None


def could_continue_moves(line: str) -> bool:
    """A wrapped block may leave nothing but a count, a bracket or the `*` on a line."""
    return _MOVE_SIGNS.fullmatch(line) is not None


def looks_like_squares(line: str) -> bool:
    return _PACKED_SQUARES.fullmatch(line) is not None or _is_damaged_row(line)


def is_proper_row(row: str) -> bool:
    """Floor at both ends aside, it starts and ends with a wall or a box on a goal."""
    core = row.strip(_FLOOR)
    return bool(core) and core[0] in "#*B" and core[-1] in "#*B"


def escape(key: str, value: str) -> str:
    """A line that other programs skip, for what the grammar cannot say."""
    return f"{_ESCAPE}{key} {json.dumps(value, ensure_ascii=False)}"


def unescape(line: str) -> tuple[str, str]:
    """The key and value that `escape` was given, or two empty strings."""
    if line.startswith(_ESCAPE):
        key, _, quoted = line[len(_ESCAPE) :].partition(" ")
        if quoted.startswith('"'):
            try:
                return key, legible(json.loads(quoted))
            except ValueError:
                pass
    return "", ""


def find_boards(lines: Sequence[str], expander: Expander) -> Iterator[Span]:
    """The boards among the contents of a file's lines."""
    run: list[tuple[int, str]] = []
    number = 0
    try:
        for number, line in enumerate([*lines, ""]):
            if rows := _rows_in(line, expander):
                run += zip(repeat(number), rows)
                continue
            span = _board_in(run) if run else None
            run = []
            key, value = unescape(line)
            drawn = _drawing(value) if key in ("board", "floor") else None
            if span and key == "floor" and drawn and drawn.plain == span.board:
                span = Span(span.start, number + 1, drawn)
            if span:
                yield span
            if drawn and key == "board":
                yield Span(number, number + 1, drawn)
    except DocumentError as error:
        error.place = error.place or at_line(number + 1)
        raise


def _rows_in(line: str, expander: Expander) -> Sequence[str]:
    if not line or (line[-1] == "B" and _LETTERED_TITLE.fullmatch(line)):
        return ()
    if _SQUARES.fullmatch(line) or _is_damaged_row(line):
        return (line,)
    if not _PACKED_SQUARES.fullmatch(line):
        return ()
    if not any(edge in line for edge in "#*B"):
        return ("-",) if _PACKED_EMPTY_ROW.fullmatch(line) else ()
    plain = expander.expand(line)
    if plain is None:
        return ()
    require_size(0, plain.count("|"))
    return plain.removesuffix("|").split("|")


def _is_damaged_row(line: str) -> bool:
    is_row = line.count(_DAMAGE) == 1 and line.count("#") > 1
    return is_row and _SQUARES.fullmatch(line.replace(_DAMAGE, "")) is not None


def _board_in(run: list[tuple[int, str]]) -> Span | None:
    first, last = 0, len(run) - 1
    while first <= last and not is_proper_row(run[first][1]):
        first += 1
    while first < last and not is_proper_row(run[last][1]):
        last -= 1
    if last - first + 1 < SMALLEST_SIDE:
        return None
    start, end = run[first][0], run[last][0] + 1
    board = Board.parse([row for number, row in run if start <= number < end], strict=False)
    if max(board.width, board.height) > limits.BOARD_SIDE:
        require_size(board.width, board.height, at_line(start + 1))
    return Span(start, end, board) if board.width >= SMALLEST_SIDE else None


def _drawing(value: str) -> Board | None:
    if not _DRAFT.fullmatch(value):
        return None
    board = Board(tuple(value.split("|")))
    require_size(board.width, board.height)
    return Board.from_grid(board.grid)
