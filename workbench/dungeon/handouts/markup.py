"""The markup of a text for the table: `*emphasis*`, `**bold**`, and `>` for reading aloud."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_STARRED = re.compile(r"(?<![A-Za-z0-9*\\])(\*{1,3})(?![\s*])([^*]+?)(?<![\s\\])\1(?![0-9*])")


class Emphasis(NamedTuple):
    start: int
    end: int
    bold: bool
    italic: bool


class MarkedLine(NamedTuple):
    text: str
    emphasis: tuple[Emphasis, ...]
    aloud: bool


def marked_lines(text: str) -> Iterator[MarkedLine]:
    """Read a text's lines. A star that pairs with none, or follows a backslash, stays.

    >>> [line[:] for line in marked_lines("> A *cold* hall.\\n\\n2*3*4")]  # doctest: +ELLIPSIS
    [('A cold hall.', (Emphasis(start=2, end=6, ...),), True), ('2*3*4', (), False)]
    """
    for line in filter(None, (" ".join(each.split()) for each in text.splitlines())):
        is_aloud, plain, found = line.startswith(">"), "", []
        pieces = _STARRED.split(line.removeprefix(">").lstrip())
        for before, stars, inner in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            plain += before.replace("\\*", "*")
            found.append(Emphasis(len(plain), len(plain + inner), len(stars) > 1, len(stars) != 2))
            plain += inner
        yield MarkedLine(plain + pieces[-1].replace("\\*", "*"), tuple(found), is_aloud)
