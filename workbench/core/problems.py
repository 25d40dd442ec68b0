"""What a check finds, and where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from workbench.core.text import Text

NOT_CHECKED = "not-checked"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Fix:
    """An edit that removes a problem."""

    label: Text
    apply: Callable[..., Any] = field(compare=False)
    question: Text | None = None
    """What the user is asked first. `apply` then gets the answer after the state."""


@dataclass(frozen=True)
class Problem:
    """One finding. It points at `(x, y)` cells, or at things by id, or both."""

    code: str
    text: Text
    severity: Severity = Severity.ERROR
    cells: tuple[tuple[int, int], ...] = ()
    ids: tuple[int, ...] = ()
    level: int | None = None
    """The index of the level or floor meant, in a document that has several."""
    fix: Fix | None = None
    map: str | None = None
    """The name of the map meant, in a game."""

    def source(self) -> tuple[Path, int] | None:
        """Return the file and the line that it is about, where the document has several files."""
        return None

    def walk(self) -> list[tuple[str, tuple[int, int]]]:
        """Return the maps and cells of a walk from the start of a game that leads to it."""
        return []

    @property
    def message(self) -> str:
        return str(self.text)

    @property
    def is_note(self) -> bool:
        """Whether it only tells the user something, and does not count against the document."""
        return self.severity == Severity.NOTE


def not_checked(missing: Text, level: int | None = None) -> Problem:
    """The note that a check could not be made. `missing` says what the user should set."""
    return Problem(NOT_CHECKED, missing, Severity.NOTE, level=level)
