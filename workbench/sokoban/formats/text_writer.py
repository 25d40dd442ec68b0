"""Writing a collection as an XSB or SOK file, changing as few lines as will do.

The grammar is too loose to reason about safely, so whatever is composed here is read back.
What does not come back the same is written again with escapes, which always do.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from workbench.core import DocumentError
from workbench.core.freeing import free_gradually
from workbench.sokoban.board import Board
from workbench.sokoban.formats import fields, grammar, habits, outline
from workbench.sokoban.formats.outline import NO_NOTES, Notes
from workbench.sokoban.formats.text_reader import (
    COLLECTION_TITLE_KEYS,
    LevelLines,
    divide,
    find_boards,
    read_header,
)
from workbench.sokoban.model import Collection, Habit, Level, Solution

_MOVES_PER_LINE = 70
_FIELD_KEYS = habits.KEYS
_FIELDS = (*_FIELD_KEYS, "notes")


def write_text(collection: Collection) -> str:
    newline, habit = collection.provenance.newline, collection.provenance.habit
    parts = [fields.header_with_fields(_header(collection, newline), collection)]
    plain = (_level_text(fields.without_fields(each), newline, habit) for each in collection.levels)
    texts = fields.passages_with_fields(plain, collection)
    for level, text in zip(collection.levels, texts, strict=True):
        passage, previous = level.passage, parts[-1]
        if not (
            passage and (passage.text, passage.follows, passage.habit) == (text, previous, habit)
        ):
            parts.append(_seam(previous, text, newline, habit, is_new=passage is None))
        parts.append(text)
    text = "".join(parts)
    # After an edit, the first and the last board may no longer tell the habit.
    raw_lines = grammar.split_lines(text)
    lines, spans, _ = find_boards(raw_lines)
    told = habits.habit_of(lines, spans).above
    free_gradually(raw_lines, lines, spans)
    return text if told == habit else habits.pinning_line(habit) + newline + text


def _level_text(level: Level, newline: str, habit: Habit) -> str:
    if level.passage and (level.passage.meaning, level.passage.habit) == (level, habit):
        return level.passage.text
    for lines in _spellings(level, habit):
        text = _joined(lines, newline)
        if [(each.start, each.level()) for each in _read_back(text, habit)] == [(0, level)]:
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


def _spellings(level: Level, habit: Habit) -> Iterator[list[str]]:
    """Ways to write a level, from the least changed to the most escaped."""
    board = board_lines(level.board)
    # Other programs do not see a draft, and would give its plain notes to the level before it.
    if _is_finished(level.board.plain):
        if level.passage:
            yield _patched(level, grammar.split_lines(level.passage.text), habit)
        blocks = [line for each in level.solutions for line in ("", *_solution_lines(each))]
        above = [
            line
            for key in _FIELD_KEYS
            if key in habit
            for line in _field_lines(key, getattr(level, key))
        ]
        said = replace(
            NO_NOTES, **{key: getattr(level, key) for key in _FIELD_KEYS if key in habit}
        )
        yield [*above, *board, *_patched_notes(level, [], said), *blocks]
    lines = [*board, *_escaped_fields(level)]
    for each in level.solutions:
        lines += [grammar.escape("name", each.title), grammar.escape("moves", each.moves)]
        lines += [grammar.escape("note", each.notes)] if each.notes else []
    yield lines


def _patched(level: Level, lines: list[str], habit: Habit) -> list[str]:
    """The level's old lines, with new ones for the parts that changed."""
    found = divide(lines, habit)
    if len(found) != 1 or grammar.is_hidden(lines[found[0].span.start]):
        return []
    old = found[0]
    board, below = lines[old.span.start : old.span.end], lines[old.span.end :]
    lead, was = _patched_lead(level, lines[: old.span.start], old)
    patched = [
        *lead,
        *(board if level.board == old.span.board else board_lines(level.board)),
        *_patched_notes(level, below[: len(was.roles)], was),
    ]
    for block in _solution_blocks(level, below, old):
        if patched[-1].strip() and not block[0].endswith(("\n", "\r")):
            patched.append("")
        patched += block
    return patched if lines[-1].strip() or not patched[-1].strip() else [*patched, ""]


def _patched_lead(level: Level, lead: list[str], old: LevelLines) -> tuple[list[str], Notes]:
    """The lines above the board, and what the level says with those and its old lines below."""
    before = old.level()
    title, author = before.title, before.author
    notes = level.notes if level.notes == before.notes else old.notes.notes
    if len(old.lead.roles) == len(lead) > 0:
        title = level.title if old.lead.title else title
        author = level.author if old.lead.author else author
        kept = old.lead.notes if level.notes == before.notes else ""
        new = Notes(old.lead.title and title, old.lead.author and author, kept, ())
        lead = _patched_notes(new, lead, old.lead)
    elif level.title != title and not (old.notes.title and level.title):
        is_numbered = level.title and lead and lead[0].startswith(";")
        lead = [f"; {level.title}", *(x for x in lead[1:] if not x.strip())] if is_numbered else []
        title = level.title if is_numbered else old.notes.title
    return lead, Notes(title, author, notes, old.notes.roles)


def _solution_blocks(level: Level, below: list[str], old: LevelLines) -> Iterator[list[str]]:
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


def _patched_notes(new: Level | Collection | Notes, lines: Sequence[str], old: Notes) -> list[str]:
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
        or outline.labelled_moves(line)[0]
        or (grammar.looks_like_squares(line) and any(edge in line for edge in "#*B"))
    )


def _escaped_fields(about: Level | Collection) -> list[str]:
    values = {"title": about.title, "author": about.author, "note": about.notes}
    return [grammar.escape(key, value) for key, value in values.items() if value]


def _header(collection: Collection, newline: str) -> str:
    def means_the_same(read: Notes) -> bool:
        return all(getattr(read, field) == getattr(collection, field) for field in _FIELDS)

    text = collection.provenance.header
    old = read_header(text)
    if means_the_same(old):
        return text
    patched = _patched_notes(collection, grammar.split_lines(text), old)
    text = _joined(patched, newline)
    if means_the_same(read_header(text)) and not _read_back(text, collection.provenance.habit):
        return text
    # A note such as "Set: Classics" would read as the title, so such lines are escaped too.
    notes = [
        grammar.escape("note", line) if grammar.key_of(line)[0] in COLLECTION_TITLE_KEYS else line
        for line in _note_lines(collection.notes)
    ]
    keyed = [line for key in _FIELD_KEYS for line in _field_lines(key, getattr(collection, key))]
    return _joined([*keyed, *notes], newline)


def _seam(previous: str, text: str, newline: str, habit: Habit, *, is_new: bool) -> str:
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
        found = _read_back(previous + seam + text, habit)
        if found and found[-1].start == len(grammar.split_lines(previous + seam)):
            break
    return seam


def _read_back(text: str, habit: Habit) -> list[LevelLines]:
    try:
        return divide(grammar.split_lines(text), habit)
    except DocumentError:
        return []


def _joined(lines: Sequence[str], newline: str) -> str:
    """Join lines. Old ones have their own ends, and new ones get the file's."""
    return "".join(line if line.endswith(("\n", "\r")) else line + newline for line in lines)
