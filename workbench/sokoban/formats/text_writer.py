"""From a collection to the text of an XSB or SOK file, changing as few lines as will do.

The grammar is too loose to reason about safely, so whatever is composed here is read back.
What does not come back the same is written again with escapes, which always do.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from workbench.core import DocumentError
from workbench.sokoban.board import Board
from workbench.sokoban.formats import grammar, outline
from workbench.sokoban.formats.outline import Notes
from workbench.sokoban.formats.text_reader import (
    COLLECTION_TITLE_KEYS,
    Layout,
    lay_out,
    read_header,
)
from workbench.sokoban.model import Collection, Level, Solution

_MOVES_PER_LINE = 70
_FIELD_KEYS = ("title", "author")
_FIELDS = (*_FIELD_KEYS, "notes")
_NO_NOTES = Notes("", "", "", ())


def write_text(collection: Collection) -> str:
    newline = collection.provenance.newline
    parts = [_header(collection, newline)]
    for level in collection.levels:
        passage, previous = level.passage, parts[-1]
        text = level_text(level, newline)
        if not (passage and passage.text == text and passage.follows == previous):
            parts.append(_seam(previous, text, newline, is_new=passage is None))
        parts.append(text)
    return "".join(parts)


def level_text(level: Level, newline: str = "\n") -> str:
    if level.passage and level.passage.meaning == level:
        return level.passage.text
    for lines in _spellings(level):
        text = _joined(lines, newline)
        if [(each.start, each.level()) for each in _read_back(text)] == [(0, level)]:
            break
    return text


def board_lines(board: Board) -> list[str]:
    """Plain XSB wherever that reads back as a board."""
    plain, drawing = board.plain, "|".join(board.rows)
    if not _is_finished(plain):
        return [grammar.escape("board", drawing)]
    rows = [row or "-" for row in plain.rows]
    return rows if plain == board else [*rows, grammar.escape("floor", drawing)]


def _is_finished(board: Board) -> bool:
    is_large_enough = min(board.width, board.height) >= grammar.SMALLEST_SIDE
    return is_large_enough and all(map(grammar.is_proper_row, (board.rows[0], board.rows[-1])))


def _spellings(level: Level) -> Iterator[list[str]]:
    """Ways to write a level, from the least changed to the most escaped."""
    board = board_lines(level.board)
    # Other programs do not see a draft, and would give its plain notes to the level before it.
    if _is_finished(level.board.plain):
        if level.passage:
            yield _patched(level, grammar.split_lines(level.passage.text))
        blocks = [line for each in level.solutions for line in ("", *_solution_lines(each))]
        yield [*board, *_patched_notes(level, [], _NO_NOTES), *blocks]
    lines = [*board, *_escaped_fields(level)]
    for each in level.solutions:
        lines += [grammar.escape("name", each.title), grammar.escape("moves", each.moves)]
        lines += [grammar.escape("note", each.notes)] if each.notes else []
    yield lines


def _patched(level: Level, lines: list[str]) -> list[str]:
    """The level's old lines, with new ones for the parts that changed."""
    layouts = lay_out(lines)
    if len(layouts) != 1 or grammar.is_hidden(lines[layouts[0].span.start]):
        return []
    old = layouts[0]
    lead, board = lines[: old.span.start], lines[old.span.start : old.span.end]
    below = lines[old.span.end :]
    title = old.level().title
    if level.title != title and not (old.notes.title and level.title):
        is_numbered = level.title and lead and lead[0].startswith(";")
        lead = [f"; {level.title}", *lead[1:]] if is_numbered else []
        title = level.title if is_numbered else old.notes.title
    was = Notes(title, old.notes.author, old.notes.notes, old.notes.roles)
    patched = [
        *lead,
        *(board if level.board == old.span.board else board_lines(level.board)),
        *_patched_notes(level, below[: len(was.roles)], was),
    ]
    for block in _solution_blocks(level, below, old):
        patched += [""] if patched[-1].strip() and not block[0].endswith(("\n", "\r")) else []
        patched += block
    return patched if lines[-1].strip() or not patched[-1].strip() else [*patched, ""]


def _solution_blocks(level: Level, below: list[str], old: Layout) -> Iterator[list[str]]:
    bounds = pairwise([*(block.start for block in old.blocks), len(below)])
    unused = [(each.solution, below[a:b]) for each, (a, b) in zip(old.blocks, bounds, strict=True)]
    for solution in level.solutions:
        same = next((at for at, (each, _) in enumerate(unused) if each == solution), None)
        yield [*_solution_lines(solution), ""] if same is None else unused.pop(same)[1]


def _solution_lines(solution: Solution) -> list[str]:
    moves, title = solution.moves, solution.title
    wrapped = [moves[at : at + _MOVES_PER_LINE] for at in range(0, len(moves), _MOVES_PER_LINE)]
    is_plain = title and _is_plain(title) and outline.title_line([title.strip()]) == 0
    notes = _note_lines(solution.notes)
    name = title if is_plain else grammar.escape("name", title)
    return [name, *wrapped, *([""] if notes else []), *notes]


def _patched_notes(new: Level | Collection, lines: Sequence[str], old: Notes) -> list[str]:
    tagged = list(zip(old.roles, lines, strict=True))
    for field in _FIELDS:
        value = getattr(new, field)
        if value == getattr(old, field):
            continue
        roles = [role for role, _ in tagged]
        earlier = [
            at + 1 for at, role in enumerate(roles) if role in _FIELDS[: _FIELDS.index(field)]
        ]
        at = roles.index(field) if field in roles else max(earlier, default=0)
        fresh = _note_lines(value) if field == "notes" else _field_lines(field, value)
        rest = [each for each in tagged[at:] if each[0] != field]
        tagged[at:] = [*((field, line) for line in fresh), *rest]
    return [line for _, line in tagged]


def _field_lines(key: str, value: str) -> list[str]:
    if not value:
        return []
    is_plain = value == value.strip() and value.isprintable()
    return [f"{key.capitalize()}: {value}" if is_plain else grammar.escape(key, value)]


def _note_lines(notes: str) -> list[str]:
    lines = notes.split("\n") if notes else []
    return [
        line
        if _is_plain(line) and (line or 0 < number < len(lines) - 1)
        else grammar.escape("note", line)
        for number, line in enumerate(lines)
    ]


def _is_plain(line: str) -> bool:
    """Whether every reader will take this line for mere text."""
    return not (
        grammar.content(line) != line
        or "\r" in line
        or grammar.is_hidden(line)
        or grammar.key_of(line)[0] in _FIELD_KEYS
        or grammar.looks_like_moves(line)
        or (grammar.looks_like_squares(line) and any(edge in line for edge in "#*B"))
    )


def _escaped_fields(about: Level | Collection) -> list[str]:
    fields = {"title": about.title, "author": about.author, "note": about.notes}
    return [grammar.escape(key, value) for key, value in fields.items() if value]


def _header(collection: Collection, newline: str) -> str:
    def means_the_same(read: Notes) -> bool:
        return all(getattr(read, field) == getattr(collection, field) for field in _FIELDS)

    text = collection.provenance.header
    old = read_header(text)
    if means_the_same(old):
        return text
    patched = _patched_notes(collection, grammar.split_lines(text), old)
    text = _joined(patched, newline)
    if means_the_same(read_header(text)) and not _read_back(text):
        return text
    # A note such as "Set: Classics" would read as the title, so such lines are escaped too.
    notes = [
        grammar.escape("note", line) if grammar.key_of(line)[0] in COLLECTION_TITLE_KEYS else line
        for line in _note_lines(collection.notes)
    ]
    fields = [line for key in _FIELD_KEYS for line in _field_lines(key, getattr(collection, key))]
    return _joined([*fields, *notes], newline)


def _seam(previous: str, text: str, newline: str, *, is_new: bool) -> str:
    """What must stand between two passages for each to keep its own lines."""
    if not previous:
        return ""
    before = grammar.split_lines(previous)
    closing = "" if previous.endswith(("\n", "\r")) else newline
    blank = newline if before[-1].strip() else ""
    # A lone CR and then an LF would read as one line end.
    blank = "\r" if blank and previous.endswith("\r") else blank
    seams = [closing + blank, closing + blank + grammar.HIDDEN + newline]
    for seam in seams if is_new else [closing, *seams]:
        found = _read_back(previous + seam + text)
        if found and found[-1].start == len(grammar.split_lines(previous + seam)):
            break
    return seam


def _read_back(text: str) -> list[Layout]:
    try:
        return lay_out(grammar.split_lines(text))
    except DocumentError:
        return []


def _joined(lines: Sequence[str], newline: str) -> str:
    """Old lines have their own ends, and new ones get the file's."""
    return "".join(line if line.endswith(("\n", "\r")) else line + newline for line in lines)
