"""A floor's key as paragraphs: one note for each room, and for each thing in a passage."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.core import Text, verbatim
from workbench.dungeon.handouts.markup import marked_lines
from workbench.dungeon.handouts.room_key import KeyEntry, key_of, outside_rooms
from workbench.dungeon.model.dungeon import Dungeon
from workbench.grid.cells import Cell
from workbench_ui.dungeon.render.drawn.ink import serif
from workbench_ui.dungeon.render.drawn.style import number_spot
from workbench_ui.editor.pages import Paragraph
from workbench_ui.widgets.translate import tr

_SHORT_ITEM = 30


class KeyNote(NamedTuple):
    cell: Cell
    """Where its number or its letter stands on the map."""
    paragraphs: list[Paragraph]
    has_news: bool
    """Whether it says more than the map shows."""


def notes_of(dungeon: Dungeon, floor: int, size: int, *, for_players: bool) -> Iterator[KeyNote]:
    """Yield the notes. Players get only the rooms' names: a type such as Mimic would tell."""
    for entry in key_of(dungeon, floor):
        name = verbatim(entry.name) if entry.name else Text("Room")
        name = Text("{thing} (secret)", thing=name) if entry.is_secret else name
        heading = Paragraph(f"{entry.number}. {tr(name)}", serif(size + 1, bold=True))
        details = [] if for_players else _details(entry, size)
        has_news = bool(entry.name) if for_players else entry.has_news
        yield KeyNote(number_spot(dungeon, floor, entry.room), [heading, *details], has_news)
    for each in () if for_players else outside_rooms(dungeon, floor):
        heading = Paragraph(f"{each.letter}. {tr(each.place)}", serif(size, bold=True))
        yield KeyNote(each.cell, [heading, *marked(tr(each.what), size)], True)


def marked(text: str, size: int, lead: str = "") -> list[Paragraph]:
    """Turn a text with markup into paragraphs. `lead` goes before the first."""
    return [
        Paragraph(line.text, serif(size), "" if at else lead, line.emphasis, line.aloud)
        for at, line in enumerate(marked_lines(text))
    ]


def _details(entry: KeyEntry, size: int) -> list[Paragraph]:
    exits = "; ".join(map(tr, entry.exits))
    return [
        *marked(entry.room.text, size),
        *_listed(entry.contents, size),
        *marked(exits, size - 1, f"{tr('Exits')}: "),
    ]


def _listed(items: Sequence[Text], size: int) -> list[Paragraph]:
    """Put short items on one line, and long ones each on its own."""
    lines = list(map(tr, items))
    short = "; ".join(line for line in lines if len(line) <= _SHORT_ITEM)
    long = (line for line in lines if len(line) > _SHORT_ITEM)
    return [each for line in (*long, short) for each in marked(line, size, "• ")]
