"""Levels named by their numbers, as in `1-10,15`."""

import re
from collections.abc import Iterable
from itertools import groupby

from workbench.core import DocumentError, Text, limits

_RANGE = re.compile(r"\s*([1-9][0-9]{0,8})\s*(?:-\s*([1-9][0-9]{0,8})\s*)?")


def parse_numbers(text: str, count: int) -> list[int]:
    """The indices that `text` names among `count` levels, each once and in order.

    >>> parse_numbers("5, 1-3", 9), parse_numbers("all", 2)
    ([0, 1, 2, 4], [0, 1])
    """
    if text == "all":
        return list(range(count))
    indices: set[int] = set()
    for part in text.split(","):
        found = _RANGE.fullmatch(part)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise DocumentError(
                Text("levels must be all, or such as 1-10,15, not {text}", text=repr(text))
            )
        first, last = int(found[1]), int(found[2] or found[1])
        limits.require_within(last, count, Text("the level's number"))
        indices.update(range(first - 1, last))
    return sorted(indices)


def as_numbers(indices: Iterable[int]) -> str:
    """
    >>> as_numbers([4, 0, 1, 2])
    '1-3,5-5'
    """
    runs = groupby(enumerate(sorted(indices)), key=lambda pair: pair[1] - pair[0])
    spans = ([index for _, index in run] for _, run in runs)
    return ",".join(f"{span[0] + 1}-{span[-1] + 1}" for span in spans)
