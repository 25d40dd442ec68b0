"""What the exports let the user choose, and the levels that those choices come to."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, make_dataclass
from typing import NamedTuple

from workbench.core import DocumentError, Parameters, Text, limits, parameter
from workbench.core.text import verbatim
from workbench.io.images import SUFFIXES
from workbench.sokoban import Board, Collection
from workbench.sokoban.analysis.measures import length
from workbench.sokoban.numbers import as_numbers, parse_numbers
from workbench_ui.editor.pages import paper_parameter
from workbench_ui.sokoban.render.skins import SKINS, Skin, load_skin
from workbench_ui.widgets.translate import LANGUAGES, language_in_use

_LEVELS, _SOLUTIONS = Text("Levels"), Text("Include the solutions")


class Entry(NamedTuple):
    """A level as it is published."""

    number: int
    board: Board
    title: str
    author: str
    notes: str
    solutions: tuple[str, ...]
    """The shortest first; none unless they were asked for."""


def _level(default: int) -> int:
    return parameter(
        default,
        Text("Level"),
        Text("The level, counted from 1; 0 is all of them"),
        high=limits.LEVELS,
        applies=lambda options: False,
    )


def _square(default: int) -> int:
    hint = Text("Pixels to a square, or fewer if the picture would be very large")
    return parameter(default, Text("Square size"), hint, low=4, high=256)


@dataclass(frozen=True)
class _Skinned(Parameters):
    skin: str = parameter(
        "warehouse",
        Text("Skin"),
        Text("How the boards look"),
        choices=SKINS,
        applies=lambda options: not options.skin_file,
    )
    skin_file: str = parameter(
        "",
        Text("Skin file"),
        Text("A skin in the common four-column format, to use instead"),
        file_suffixes=SUFFIXES,
        advanced=True,
    )

    def load_skin(self) -> Skin:
        return load_skin(self.skin_file or self.skin)


@dataclass(frozen=True)
class _Choosing(Parameters):
    level: int = _level(0)
    levels: str = parameter("", _LEVELS, Text("Such as 1-10,15, or all; it overrules level"))

    def entries(self, collection: Collection, *, solutions: bool = False) -> list[Entry]:
        """The chosen levels as they are published. Blank boards are left out."""
        indices = parse_numbers(self.levels or str(self.level or "all"), len(collection.levels))
        entries = [entry_of(collection, index, solutions=solutions) for index in indices]
        if not (entries := [entry for entry in entries if entry.board.rows]):
            raise DocumentError(Text("there is nothing to draw: the board is empty"))
        return entries


@dataclass(frozen=True)
class LevelPictureOptions(_Skinned, _Choosing):
    level: int = _level(1)
    square: int = _square(48)
    captions: bool = parameter(
        True,
        Text("Numbers, titles and authors"),
        Text("Write these under each level of a sheet"),
        applies=lambda options: not options.levels.isdigit(),
    )


@dataclass(frozen=True)
class PackBookletOptions(_Skinned, _Choosing):
    paper: str = paper_parameter()
    columns: int = parameter(2, Text("Columns"), Text("Levels across a page"), low=1, high=5)
    solutions: bool = parameter(
        False, _SOLUTIONS, Text("List each level's shortest stored solution at the back")
    )


@dataclass(frozen=True)
class WebPageOptions(_Skinned, _Choosing):
    solutions: bool = parameter(
        False, _SOLUTIONS, Text("Players can then watch the stored solutions")
    )
    playtest: bool = parameter(
        False,
        Text("Record attempts, for a playtest"),
        Text("The page says that it records, and testers save a file to send to you"),
    )
    language: str = parameter(
        "en",
        Text("Language"),
        Text("Of the page’s buttons and messages"),
        choices={code: verbatim(name) for code, name in LANGUAGES.items()},
    )


@dataclass(frozen=True)
class AnimationOptions(_Skinned):
    level: int = parameter(
        1,
        Text("Level"),
        Text("The level, counted from 1"),
        low=1,
        high=limits.LEVELS,
        applies=lambda options: False,
    )
    square: int = _square(40)
    speed: int = parameter(8, Text("Speed"), Text("Moves a second"), low=1, high=50)
    moves: str = parameter(
        "", Text("Moves"), Text("LURD text to play in place of the stored solution"), advanced=True
    )


def entry_of(collection: Collection, index: int, *, solutions: bool) -> Entry:
    level = collection.levels[index]
    known = set(level.solving_moves) if solutions else set()
    moves = sorted(known, key=lambda each: (length(each, "moves"), each))
    author = level.author or collection.author
    notes = level.with_intents(()).notes  # They would give the level away.
    return Entry(index + 1, level.board, level.title, author, notes, tuple(moves))


def as_in_window(
    options: Parameters, skin: str, shown: int, selected: Sequence[int], moves: str
) -> Parameters:
    """Fill in the window's skin and language, and offer “this level”, “selected” and “all”."""
    values = asdict(options)
    values |= {"skin": skin, "skin_file": ""} if skin in SKINS else {"skin_file": skin}
    if isinstance(options, AnimationOptions):
        return AnimationOptions.from_mapping(values | {"level": shown + 1, "moves": moves})
    if isinstance(options, WebPageOptions):
        values["language"] = language_in_use()
    this, chosen = str(shown + 1), as_numbers(selected)
    choices = {
        this: Text("This level"),
        chosen: Text("Selected ({count:,})", count=len(selected)),
        "all": Text("All"),
    }
    usual = this if isinstance(options, LevelPictureOptions) else "all"
    values["levels"] = chosen if len(selected) > 1 else usual
    offer = parameter(this, _LEVELS, Text("Which levels to take"), choices=choices)
    offering = make_dataclass(
        "Offer", [("levels", str, offer)], bases=(type(options),), frozen=True
    )
    offered: Parameters = offering(**values)
    return offered
