"""Levels and collections: immutable values, and the edits that make new ones."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar

from workbench.core import DocumentError, Text, limits
from workbench.core.derived import derived
from workbench.core.model.entities import Properties
from workbench.core.model.ids import fresh_ids, next_id_after
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityTypes
from workbench.core.records import SourceLink
from workbench.grid.cells import Cell
from workbench.grid.turning import Turn
from workbench.sokoban import edits, lurd
from workbench.sokoban.board import Board
from workbench.sokoban.intents import Intent, intents_in, with_intents
from workbench.sokoban.rules import Replay, replay

Habit = frozenset[str]
"""Which of a level's `name` line, `title` key and `author` key a file puts above the board."""
USUAL_HABIT: Habit = frozenset({"name"})


@dataclass(frozen=True)
class Solution:
    """A stored block of moves. Only a replay tells whether it solves its level."""

    moves: str
    title: str = ""
    notes: str = ""

    @property
    def is_saved_position(self) -> bool:
        return lurd.MARK in self.moves or lurd.is_reverse(self.moves)


@dataclass(frozen=True)
class Passage:
    """A level's lines as they stood in its file, which saving keeps as far as it can."""

    text: str
    meaning: "Level"
    follows: str
    """The passage before it, since a line between two boards may belong to either."""
    byname: str = ""
    """The title above the board, where a `Title:` below overrules it."""
    habit: Habit = USUAL_HABIT


@dataclass(frozen=True)
class Level:
    board: Board = Board()
    title: str = ""
    author: str = ""
    notes: str = ""
    solutions: tuple[Solution, ...] = ()
    passage: Passage | None = field(default=None, compare=False, repr=False)
    _: KW_ONLY
    id: int = field(default=0, compare=False, repr=False)
    """Given by its collection. It stays through edits and reordering."""
    type: str = field(default="", repr=False)
    """The name of one of the collection's `types`."""
    properties: Properties = field(default_factory=dict, hash=False, repr=False)

    @property
    @derived
    def replays(self) -> tuple[Replay, ...]:
        """The result of playing each of `solutions`."""
        return tuple(replay(self.board, each.moves) for each in self.solutions)

    @property
    def solving_moves(self) -> tuple[str, ...]:
        """The stored blocks that solve the board, as plain LURD."""
        return tuple(each.moves for each in self.replays if each.is_solved)

    @property
    @derived
    def intents(self) -> tuple[Intent, ...]:
        """What the level is about, as its notes say."""
        return intents_in(self.notes)

    def with_board(self, board: Board) -> "Level":
        """Change the board. The intents stay where they are on the drawing surface."""
        is_same = (board, board.origin) == (self.board, self.board.origin)
        if is_same:
            return self
        (old_x, old_y), (new_x, new_y) = self.board.origin, board.origin
        return replace(self, board=board).with_marks_moved(
            lambda cell, _: (cell[0] + old_x - new_x, cell[1] + old_y - new_y)
        )

    def with_intents(self, intents: Iterable[Intent]) -> "Level":
        notes = with_intents(self.notes, intents)
        return self if notes == self.notes else replace(self, notes=notes)

    def without_intent(self, intent: Intent) -> "Level":
        return self.with_intents(each for each in self.intents if each != intent)

    def with_marks_moved(self, move: Callable[[Cell, int], Cell]) -> "Level":
        """Move the squares that the intents name, as `Intent.moved` does."""
        return self.with_intents(intent.moved(move) for intent in self.intents)

    def with_solution(self, solution: Solution, index: int | None = None) -> "Level":
        """Add a solution at the end, or put it in place of the one at `index`."""
        at = len(self.solutions) if index is None else index
        solutions = (*self.solutions[:at], solution, *self.solutions[at + 1 :])
        return self if solutions == self.solutions else replace(self, solutions=solutions)

    def without_solution(self, index: int) -> "Level":
        return replace(self, solutions=self.solutions[:index] + self.solutions[index + 1 :])

    def turned(self, turn: Turn) -> "Level":
        turned = self._turned(turn)
        if len(turned.solving_moves) < len(self.solving_moves):
            # An open level has floor before a row's start and none after its end, so only
            # real walls keep it the same puzzle.
            walled = edits.wrapped(replace(self.board.plain, origin=self.board.origin))
            turned = self.with_board(walled)._turned(turn)
        return self if turned == self else turned

    def _turned(self, turn: Turn) -> "Level":
        solutions = tuple(
            replace(each, moves=lurd.turned(each.moves, turn)) for each in self.solutions
        )
        turned = replace(self, board=self.board.turned(turn), solutions=solutions)
        return turned.with_marks_moved(lambda cell, _: self.board.cell_after(turn, cell))


@dataclass(frozen=True)
class Provenance:
    """How a collection's file was written."""

    encoding: str = "utf-8"
    is_guess: bool = False
    mark: bytes = b""
    """The byte-order mark."""
    newline: str = "\n"
    header: str = ""
    """The text before the first level."""
    xml: bytes = b""
    """The whole file, if it was SLC."""
    guessed_words: frozenset[str] = frozenset()
    """The text beyond ASCII that was read under a guessed encoding."""
    habit: Habit = USUAL_HABIT
    doubted: Habit = frozenset()
    """The sorts of title whose side of the board was guessed."""


@dataclass(frozen=True)
class Collection:
    """A pack of levels, each with an id of its own. It always has one, which may be blank."""

    kind: ClassVar[str] = "sokoban"

    levels: tuple[Level, ...] = (Level(),)
    title: str = ""
    author: str = ""
    notes: str = ""
    provenance: Provenance = field(default=Provenance(), compare=False, repr=False)
    _: KW_ONLY
    types: EntityTypes = field(default=(), repr=False)
    art: Art = field(default=(), repr=False)
    """The sprites of the types."""
    imported_from: SourceLink = field(default="", compare=False, repr=False)
    next_id: int = field(default=1, compare=False, repr=False)
    """An id above every one that a level has had, so that a reference never leads to a newcomer."""

    def __post_init__(self) -> None:
        ids = {level.id for level in self.levels}
        next_id = next_id_after(ids, self.next_id)
        if 0 in ids or len(ids) < len(self.levels):
            levels, next_id = _numbered(self.levels, next_id)
            object.__setattr__(self, "levels", levels)
        object.__setattr__(self, "next_id", next_id)

    def index_of(self, level_id: int) -> int | None:
        # In a collection that is as it was read, this spares making the table.
        if 0 < level_id <= len(self.levels) and self.levels[level_id - 1].id == level_id:
            return level_id - 1
        return self._indices().get(level_id)

    @derived
    def _indices(self) -> dict[int, int]:
        return {level.id: index for index, level in enumerate(self.levels)}

    def with_level(self, index: int, level: Level) -> "Collection":
        """Put `level` in the place of the one at `index`, whose id it takes."""
        old = self.levels[index]
        if level is old:
            return self
        if level.id != old.id:
            level = replace(level, id=old.id)
        return replace(self, levels=(*self.levels[:index], level, *self.levels[index + 1 :]))

    def with_added(self, levels: Iterable[Level], at: int | None = None) -> "Collection":
        """Insert levels with new ids before the one at `at`, or at the end."""
        at = len(self.levels) if at is None else at
        new = list(levels)
        ids = fresh_ids(self.next_id, len(new))
        added = (replace(level, id=number) for number, level in zip(ids, new, strict=True))
        joined = (*self.levels[:at], *added, *self.levels[at:])
        require_level_count(len(joined))
        return self if len(joined) == len(self.levels) else replace(self, levels=joined)

    def without(self, indices: Iterable[int]) -> "Collection":
        gone = set(indices)
        return self.reordered([each for each in range(len(self.levels)) if each not in gone])

    def reordered(self, order: Sequence[int]) -> "Collection":
        """Keep the levels at these indices, in this order."""
        levels = tuple(self.levels[index] for index in order) or (Level(),)
        return self if levels == self.levels else replace(self, levels=levels)

    def moved(self, indices: Iterable[int], before: int) -> "Collection":
        """Gather these levels in front of the one that is now at `before`."""
        chosen = set(indices)
        head = [each for each in range(before) if each not in chosen]
        tail = [each for each in range(before, len(self.levels)) if each not in chosen]
        return self.reordered([*head, *sorted(chosen), *tail])


def _numbered(levels: Sequence[Level], next_id: int) -> tuple[tuple[Level, ...], int]:
    """Give a new id to each level that has none, or that has the id of an earlier one."""
    count = len(levels) - len({level.id for level in levels} - {0})
    fresh = fresh_ids(next_id, count)
    unused, taken, numbered = iter(fresh), {0}, []
    for level in levels:
        numbered.append(replace(level, id=next(unused)) if level.id in taken else level)
        taken.add(level.id)
    return tuple(numbered), fresh.stop


def require_level_count(count: int) -> None:
    """Refuse too many levels. `count` is not quoted, since a reader stops counting at the limit."""
    if count > limits.LEVELS:
        cause = Text(
            "the number of levels is too high; the limit is {limit:,}", limit=limits.LEVELS
        )
        raise DocumentError(cause)
