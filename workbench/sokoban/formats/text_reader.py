"""From the text of an XSB or SOK file to a collection that remembers every line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.core import DocumentError, Text
from workbench.core.errors import at_line
from workbench.sokoban.formats import grammar, outline
from workbench.sokoban.formats.grammar import Span
from workbench.sokoban.formats.outline import Block, Notes
from workbench.sokoban.formats.oversize import refuse_oversize
from workbench.sokoban.model import Collection, Level, Passage, Provenance, require_level_count
from workbench.sokoban.runlength import Expander

COLLECTION_TITLE_KEYS = ("title", "collection", "set")


@dataclass(frozen=True)
class Layout:
    """Where one level's parts lie among a text's lines."""

    start: int
    """Its title above the board if it has one, else the board."""
    span: Span
    notes: Notes
    """Of the lines from the board's end to the first block."""
    blocks: Sequence[Block]
    """Counted from the board's end."""
    byname: str
    """The title above the board."""

    def level(self, passage: Passage | None = None) -> Level:
        notes, solutions = self.notes, tuple(block.solution for block in self.blocks)
        title = notes.title or self.byname
        return Level(self.span.board, title, notes.author, notes.notes, solutions, passage)


def read_text(text: str, provenance: Provenance) -> Collection:
    refuse_oversize(text)
    lines = grammar.split_lines(text)
    layouts = lay_out(lines)
    if not layouts:
        raise DocumentError(_why_no_board(text))
    header = previous = "".join(lines[: layouts[0].start])
    levels = []
    for layout, end in zip(layouts, [*(each.start for each in layouts[1:]), None], strict=True):
        own = "".join(lines[layout.start : end])
        byname = layout.byname if layout.notes.title not in ("", layout.byname) else ""
        levels.append(layout.level(Passage(own, layout.level(), previous, byname)))
        previous = own
    about = read_header(header)
    provenance = replace(provenance, header=header)
    return Collection(tuple(levels), about.title, about.author, about.notes, provenance)


def read_header(header: str) -> Notes:
    lines = [grammar.content(line) for line in grammar.split_lines(header)]
    return outline.read_notes(lines, COLLECTION_TITLE_KEYS)


def lay_out(raw_lines: Sequence[str]) -> list[Layout]:
    lines = [grammar.content(line) for line in raw_lines]
    expander = Expander(sum(map(len, lines)))
    spans: list[Span] = []
    for span in grammar.find_boards(lines, expander):
        spans.append(span)
        require_level_count(len(spans))
    # From the last to the first: a level's own `Title:` bears on whose the line above it is.
    layouts: list[Layout] = []
    while spans:
        span = spans.pop()
        end = layouts[-1].start if layouts else len(lines)
        try:
            layouts.append(_layout(lines, spans[-1] if spans else None, span, end, expander))
        except DocumentError as error:
            error.place = at_line(span.end + 1)
            raise
    return layouts[::-1]


def _layout(
    lines: Sequence[str], previous: Span | None, span: Span, end: int, expander: Expander
) -> Layout:
    below = lines[span.end : end]
    blocks = outline.read_solutions(span.board, below, expander)
    first_block = blocks[0].start if blocks else len(below)
    notes = outline.read_notes(below[:first_block])
    if not (notes.title and notes.author) and any(":" in line for line in below[first_block:]):
        late = outline.read_notes(below[first_block:])
        notes = replace(notes, title=notes.title or late.title, author=notes.author or late.author)
    gap_start = previous.end if previous else 0
    gap = lines[gap_start : span.start]
    above = outline.board_title_line(gap)
    if above is None and previous:
        above = outline.line_after_moves(gap)
    if (
        above is None
        or (notes.title and outline.is_sentence(gap[above]))
        or (previous and outline.ends_in_moves(previous.board, gap, above, expander))
    ):
        return Layout(span.start, span, notes, blocks, "")
    return Layout(gap_start + above, span, notes, blocks, outline.title_in(gap[above]))


def _why_no_board(text: str) -> Text:
    if not text.strip():
        return Text("the file is empty, so it holds no Sokoban board")
    if "\0" in text:
        return Text("this is not a text file, so it holds no Sokoban board")
    return Text(
        "no Sokoban board was found: a board is three or more rows, such as #@$.#, "
        "that start and end with a wall"
    )
