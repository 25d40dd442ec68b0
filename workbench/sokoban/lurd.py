"""Moves as text: `l u r d` walk, capitals push, `*` marks a saved position, `[…]` reverse play."""

import re
from os.path import commonprefix

from workbench.core import Text, counted
from workbench.grid.cells import Cell
from workbench.grid.turning import Turn
from workbench.sokoban.runlength import Expander

STEPS: dict[str, Cell] = {"l": (-1, 0), "u": (0, -1), "r": (1, 0), "d": (0, 1)}
MARK = "*"

_MOVES = re.compile(r"(?:\[[lurd]*\])?[lurd]*(?:\*[lurd]*)?", re.IGNORECASE | re.ASCII)
_OPPOSITE = str.maketrans("lurdLURD", "rdluRDLU")


def parse(text: str, expander: Expander | None = None) -> str | None:
    """Plain moves from wrapped, spaced or packed ones; None if `text` is something else.

    >>> parse("2(dR) 1\\n0u"), parse("hello")
    ('dRdRuuuuuuuuuu', None)
    """
    moves = (expander or Expander(len(text))).expand("".join(text.split()))
    return moves if moves and _MOVES.fullmatch(moves) else None


def neighbor(cell: Cell, direction: str, distance: int = 1) -> Cell:
    dx, dy = STEPS[direction.lower()]
    return cell[0] + dx * distance, cell[1] + dy * distance


def opposite(moves: str) -> str:
    return moves.translate(_OPPOSITE)


def turned(moves: str, turn: Turn) -> str:
    """The same moves on a board that has been turned.

    >>> turned("uR*l", Turn(1))
    'rD*u'
    """
    source = "ruld" if turn.mirrored else "lurd"
    target = ("lurd" * 2)[turn.quarters % 4 :][:4]
    return moves.translate(str.maketrans(source + source.upper(), target + target.upper()))


def shared(first: str, second: str) -> int:
    """How many moves two lines have in common before they part."""
    return len(commonprefix([first, second]))  # noqa: RUF071


def count_pushes(moves: str) -> int:
    """Count the capitals, which are the pushes once a replay has set each move's case."""
    return sum(map(moves.count, "LURD"))


def lengths(moves: int, pushes: int) -> Text:
    return Text(
        "{moves}, {pushes}",
        moves=counted(moves, "{count} move", "{count} moves"),
        pushes=counted(pushes, "{count} push", "{count} pushes"),
    )


def lengths_of(moves: str) -> Text:
    return lengths(len(moves), count_pushes(moves))


def is_reverse(moves: str) -> bool:
    return moves.startswith("[")
