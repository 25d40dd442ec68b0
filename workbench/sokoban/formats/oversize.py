"""A quick look at a text, to refuse what is plainly past the limits before the slow reading.

It knows only boards whose rows start and end with a wall. The reader refuses the rest.
"""

import re

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import at_line
from workbench.sokoban.model import require_level_count

# Three or more rows; the group is set if the line after them cannot be a row too.
_ROWS = re.compile(
    r"^(?:[0-9 _-]*+#[#@+$*. _0-9()-]*+(?<=#)(?:(?<=...)|(?<=[3-9]#))(?:\|?+ *+\n|\|)){3,}+"
    r"((?<=\n)(?=\Z|[0-9]*+\n|.*?[;ac-oq-zAC-OQ-Z]))?",
    re.MULTILINE,
)
_SQUARES_ALONE = str.maketrans("|", "\n", "0123456789()")


def refuse_oversize(text: str) -> None:
    text = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    count = 0
    for rows in _ROWS.finditer(text):
        count += rows[1] is not None
        require_level_count(count)
        if rows.end() - rows.start() > limits.BOARD_SIDE and _is_too_big(rows[0]):
            cause = Text(
                "the board's side is too long; the limit is {limit:,} squares",
                limit=limits.BOARD_SIDE,
            )
            raise DocumentError(cause, at_line(text.count("\n", 0, rows.start()) + 1))


def _is_too_big(rows: str) -> bool:
    """Unpacking run lengths could only make it bigger."""
    squares = rows[: rows.rfind("\n") + 1].translate(_SQUARES_ALONE)
    # A row takes at most two lines here, and whatever is left over makes one long last line.
    lines = squares.split("\n", 2 * limits.BOARD_SIDE + 2)
    widths = [len(row) for line in lines if (row := line.strip(" _-"))]
    return max([len(widths), *widths]) > limits.BOARD_SIDE
