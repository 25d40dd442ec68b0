"""Reading an XSB or SOK file into a collection that remembers every line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.core import DocumentError, Text
from workbench.core.errors import at_line
from workbench.core.freeing import free_gradually
from workbench.sokoban.formats import grammar, habits, loose_text, outline
from workbench.sokoban.formats.grammar import Span
from workbench.sokoban.formats.outline import NO_NOTES, MoveBlock, Notes
from workbench.sokoban.model import (
    Collection,
    Habit,
    Level,
    Passage,
    Provenance,
    require_level_count,
)
from workbench.sokoban.runlength import Expander

COLLECTION_TITLE_KEYS = ("title", "collection", "set")


class NoBoardError(DocumentError):
    """The file is something other than levels."""


@dataclass(frozen=True)
class LevelLines:
    """Where one level's parts lie among a text's lines."""

    start: int
    """What it has above the board, or else the board."""
    span: Span
    notes: Notes
    """The notes of the lines from the board's end to the first block."""
    blocks: Sequence[MoveBlock]
    """Counted from the board's end."""
    byname: str = ""
    """The title above the board that has no key."""
    lead: Notes = NO_NOTES
    """The notes of the lines from `start` to the board, if they hold keys."""

    def level(self, passage: Passage | None = None, number: int = 0) -> Level:
        lead, below = self.lead, self.notes
        return Level(
            self.span.board,
            lead.title or below.title or self.byname,
            lead.author or below.author,
            "\n".join(filter(None, (lead.notes, below.notes))),
            tuple(block.solution for block in self.blocks),
            passage,
            id=number,
        )


def read_text(text: str, provenance: Provenance) -> Collection:
    raw_lines = grammar.split_lines(text)
    lines, spans, expander = find_boards(raw_lines)
    if not spans:
        raise NoBoardError(_why_no_board(text))
    habit, doubted = habits.habit_of(lines, spans)
    found = _divide(lines, spans, expander, habit)
    header = previous = "".join(raw_lines[: found[0].start])
    levels: list[Level] = []
    # Parts are dropped one by one, since freeing them all at once would hold up the window.
    found.reverse()
    while found:
        parts = found.pop()
        end = found[-1].start if found else None
        own, meaning = "".join(raw_lines[parts.start : end]), parts.level()
        byname = "" if parts.byname == meaning.title else parts.byname
        levels.append(parts.level(Passage(own, meaning, previous, byname, habit), len(levels) + 1))
        previous = own
    free_gradually(raw_lines, lines, spans)
    about = read_header(header)
    provenance = replace(provenance, header=header, habit=habit, doubted=doubted)
    return Collection(tuple(levels), about.title, about.author, about.notes, provenance)


def read_header(header: str) -> Notes:
    lines = [grammar.content(line) for line in grammar.split_lines(header)]
    return outline.read_notes(lines, COLLECTION_TITLE_KEYS)


def find_boards(raw_lines: Sequence[str]) -> tuple[list[str], list[Span], Expander]:
    """The lines' contents and the boards among them. A limit stops the reading where it is met."""
    lines: list[str] = []
    spans: list[Span] = []

    def contents() -> Iterator[str]:
        for line in raw_lines:
            lines.append(grammar.content(line))
            yield lines[-1]

    expander = Expander(sum(map(len, raw_lines)))
    for span in grammar.find_boards(contents(), expander):
        spans.append(span)
        require_level_count(len(spans))
    return lines, spans, expander


def divide(raw_lines: Sequence[str], habit: Habit) -> list[LevelLines]:
    return _divide(*find_boards(raw_lines), habit)


def _divide(
    lines: Sequence[str], spans: Sequence[Span], expander: Expander, habit: Habit
) -> list[LevelLines]:
    # From the last to the first: a level's own `Title:` bears on whose the line above it is.
    found: list[LevelLines] = []
    for index, span in reversed(list(enumerate(spans))):
        previous = spans[index - 1] if index else None
        try:
            parts = _below(
                lines[span.end : found[-1].start if found else None], span, expander, habit
            )
            found.append(_with_lead(parts, lines, previous, expander, habit))
        except DocumentError as error:
            error.place = at_line(span.end + 1)
            raise
    return found[::-1]


def _below(below: Sequence[str], span: Span, expander: Expander, habit: Habit) -> LevelLines:
    name = range(0) if "name" in habit else _name_below(below)
    hidden = [grammar.HIDDEN if at in name else x for at, x in enumerate(below)] if name else below
    blocks = outline.read_solutions(span.board, hidden, expander)
    first_block = blocks[0].start if blocks else len(below)
    notes = outline.read_notes(hidden[:first_block])
    if not (notes.title and notes.author) and any(":" in line for line in below[first_block:]):
        late = outline.read_notes(below[first_block:])
        notes = replace(notes, title=notes.title or late.title, author=notes.author or late.author)
    if name and notes.title:
        return _below(below, span, expander, habit | {"name"})
    if name:
        roles = tuple("title" if at in name else role for at, role in enumerate(notes.roles))
        title = " ".join(outline.title_in(below[at]) for at in name)
        notes = replace(notes, title=title, roles=roles)
    return LevelLines(span.start, span, notes, blocks)


def _name_below(below: Sequence[str]) -> range:
    """The lines of a name under a board: the first, and a second in quotation marks."""
    if (first := outline.name_below(below)) is None:
        return range(0)
    return range(first, first + 1 + any(map(outline.is_quoted, below[first + 1 : first + 2])))


def _with_lead(
    parts: LevelLines, lines: Sequence[str], previous: Span | None, expander: Expander, habit: Habit
) -> LevelLines:
    gap_start = previous.end if previous else 0
    gap = lines[gap_start : parts.start]
    keys_at = outline.keys_above(gap, habit.intersection(habits.KEYS))
    lead = outline.read_notes(gap[keys_at:])
    above = _name_line(gap[:keys_at], previous, expander) if "name" in habit else None
    if above is not None and (lead.title or parts.notes.title):
        is_near = not lead.title or all(gap[above:keys_at]) or gap[above].startswith(";")
        above = above if is_near and not outline.is_sentence(gap[above]) else None
    if above is None:
        return replace(parts, start=gap_start + keys_at, lead=lead) if lead.roles else parts
    byname = " ".join(outline.title_in(line) for line in gap[above:keys_at] if line)
    if lead.roles:
        lead = replace(lead, roles=("",) * (keys_at - above) + lead.roles)
    return LevelLines(gap_start + above, parts.span, parts.notes, parts.blocks, byname, lead)


def _name_line(gap: Sequence[str], previous: Span | None, expander: Expander) -> int | None:
    above = outline.board_title_line(gap)
    if previous is None:
        return above
    if above is None:
        above = outline.line_after_moves(gap)
    is_moves = above is not None and outline.ends_in_moves(previous.board, gap, above, expander)
    return None if is_moves else above


def _why_no_board(text: str) -> Text:
    if not text.strip():
        return Text("the file is empty, so it holds no Sokoban board")
    if "\0" in text:
        return Text("this is not a text file, so it holds no Sokoban board")
    if loose_text.single_spaced(text) != text:
        return Text("an empty line follows each row; remove those, or copy the text and paste it")
    return Text(
        "no Sokoban board was found: a board is three or more rows, such as #@$.#, "
        "that start and end with a wall"
    )
