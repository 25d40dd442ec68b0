"""What an author says that a level is about. Each intent is one line of the level's notes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from workbench.core.arguments import require
from workbench.grid.cells import Cell
from workbench.sokoban.board import BOX, FLOOR, GOAL, Board

IntentKind = Literal["leaves", "before", "passes", "goes"]
Trace = bool | Cell
"""What must be remembered of a game to tell, at its end, whether it followed an intent."""

NEEDS: dict[IntentKind, tuple[int, ...]] = {
    "leaves": (BOX | GOAL,),
    "before": (GOAL, GOAL),
    "passes": (FLOOR,),
    "goes": (BOX, GOAL),
}
"""What each of an intent's squares holds at the start."""

_LINES: dict[IntentKind, str] = {
    "leaves": "Intent: the box at {} leaves its goal",
    "before": "Intent: the goal at {} is filled before the goal at {}",
    "passes": "Intent: a box passes {}",
    "goes": "Intent: the box at {} goes to the goal at {}",
}
_CELL = "(-?[0-9]{1,6}), ?(-?[0-9]{1,6})"
_PATTERNS = {kind: re.compile(line.replace("{}", _CELL), re.I) for kind, line in _LINES.items()}


@dataclass(frozen=True)
class Intent:
    """Something that every solution should do.

    The box at `cell` `leaves` its goal, or `goes` to the goal at `other`. A box `passes` `cell`.
    The goal at `cell` is filled for good `before` the one at `other`.

    >>> print(Intent("goes", (2, 1), (4, 1)))
    Intent: the box at 2,1 goes to the goal at 4,1
    """

    kind: IntentKind
    cell: Cell
    other: Cell | None = None

    def __post_init__(self) -> None:
        require("kind", self.kind, IntentKind)
        names = ("cell", "other")[: len(NEEDS[self.kind])]
        for name in names:
            object.__setattr__(self, name, tuple(require(name, getattr(self, name), Cell)))
        if "other" not in names and self.other is not None:
            raise ValueError(f"other must be None for {self.kind!r}, not {self.other!r}")

    def __str__(self) -> str:
        return _LINES[self.kind].format(*(f"{x},{y}" for x, y in self.cells))

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell, self.other) if self.other else (self.cell,)

    def fits(self, board: Board) -> bool:
        """Whether the board has the boxes and the goals that the intent names."""
        needs = zip(self.cells, NEEDS[self.kind], strict=True)
        is_senseless = self.kind == "before" and self.cell == self.other
        return not is_senseless and all(holds(board, cell, need) for cell, need in needs)

    def moved(self, move: Callable[[Cell, int], Cell]) -> "Intent":
        """Move each square by a function of it and of what it needs to hold."""
        cell, *others = map(move, self.cells, NEEDS[self.kind])
        return replace(self, cell=cell, other=others[0] if others else None)

    def at_start(self, board: Board) -> Trace:
        if self.kind == "goes":
            return self.cell
        return self.kind == "passes" and self.cell in board.boxes

    def after(self, trace: Trace, source: Cell, target: Cell) -> Trace:
        """The trace after one more push."""
        match self.kind:
            case "leaves":
                return trace or source == self.cell
            case "passes":
                return trace or target == self.cell
            case "before":
                return target == self.other or (trace and target != self.cell)
            case "goes":
                return target if source == trace else trace

    def is_met(self, trace: Trace) -> bool:
        """Whether a solution that ends with this trace has followed the intent."""
        return trace in (True, self.other)


def holds(board: Board, cell: Cell, flags: int) -> bool:
    x, y = cell
    is_inside = 0 <= x < board.width and 0 <= y < board.height
    return is_inside and bool(board.grid[y, x] & flags == flags)


def intents_in(notes: str) -> tuple[Intent, ...]:
    return tuple(dict.fromkeys(filter(None, map(_parsed, notes.split("\n")))))


def unreadable_intents(notes: str) -> list[str]:
    """The lines that begin as an intent does, and are none."""
    lines = map(str.strip, notes.split("\n"))
    return [line for line in lines if line.lower().startswith("intent:") and not _parsed(line)]


def with_intents(notes: str, intents: Iterable[Intent]) -> str:
    """Write `intents` at the end of the notes, in place of those that they hold.

    >>> with_intents("Mind the door.\\nIntent: a box passes 1,1", [Intent("passes", (2, 3))])
    'Mind the door.\\nIntent: a box passes 2,3'
    """
    wanted = tuple(dict.fromkeys(intents))
    if wanted == intents_in(notes):
        return notes
    others = "\n".join(line for line in notes.split("\n") if not _parsed(line))
    return "\n".join([others, *map(str, wanted)]).strip("\n")


def _parsed(line: str) -> Intent | None:
    for kind, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(line.strip()):
            x, y, *other = map(int, found.groups())
            return Intent(kind, (x, y), (other[0], other[1]) if other else None)
    return None
