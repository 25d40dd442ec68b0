"""The parts of one level's text: which lines are its title, its notes and its moves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple

from workbench.sokoban import lurd
from workbench.sokoban.board import Board
from workbench.sokoban.formats import grammar
from workbench.sokoban.model import Solution
from workbench.sokoban.rules import replay
from workbench.sokoban.runlength import Expander

_WORD = re.compile(r"(?=.*[uU])(?:[LURDlurd][lurd]{1,5}|DULL|LULL|URL)")
_NAMES_MOVES = re.compile(r"solution|save|snapshot|position|moves|pushes", re.IGNORECASE)
_COMMENT_END = re.compile(r"comment[-_ ]end")
_DIVIDER = re.compile(r"\s*[-_=]{3,}")
_LARGE_COUNT = re.compile(r"[0-9]{4}")
_LONGEST_BYNAME = 60
_Run = tuple[int, int, str]
"""Moves, after the lines at which they start and end."""


@dataclass(frozen=True)
class Notes:
    """A stretch of text, and for each of its lines the field that it gives, if any."""

    title: str
    author: str
    notes: str
    roles: tuple[str, ...]


class Block(NamedTuple):
    """A solution, and the line at which its title, or else its moves, begin."""

    start: int
    solution: Solution


def read_notes(lines: Sequence[str], title_keys: Sequence[str] = ("title",)) -> Notes:
    """`title_keys` are those that can give the title, best first; with none, all is notes."""
    if not any(lines):
        return Notes("", "", "", ("",) * len(lines))
    commented = _in_closed_comments(lines)
    escapes = [grammar.unescape(line) for line in lines]
    keyed: dict[str, tuple[int, str]] = {}
    for number, line in enumerate(lines):
        key, value = escapes[number] if escapes[number][0] else grammar.key_of(line)
        if value and number not in commented:
            keyed.setdefault(key, (number, value))
    title_at, title = next((keyed[key] for key in title_keys if key in keyed), (-1, ""))
    author_at, author = keyed.get("author", (-1, "")) if title_keys else (-1, "")
    roles = [
        "notes" if key == "note" or (line and not grammar.is_hidden(line)) else ""
        for line, (key, _) in zip(lines, escapes, strict=True)
    ]
    for number, role in ((title_at, "title"), (author_at, "author")):
        if number >= 0:
            roles[number] = role
    noted = [number for number, role in enumerate(roles) if role == "notes"]
    notes = []
    for number in range(noted[0], noted[-1] + 1) if noted else ():
        if roles[number] == "notes" or not lines[number]:
            roles[number] = "notes"
            notes.append(escapes[number][1] if escapes[number][0] else lines[number])
    return Notes(title, author, "\n".join(notes), tuple(roles))


def title_line(gap: Sequence[str]) -> int | None:
    """Which line of the text between two blocks is the title of the second, if one is."""
    last = _last_filled(gap, len(gap))
    if last is None or grammar.is_hidden(gap[last]) or grammar.key_of(gap[last])[0]:
        return None
    before = gap[last - 1] if last else ""
    stands_apart = not before or grammar.is_hidden(before) or _DIVIDER.fullmatch(before)
    return last if stands_apart and not _DIVIDER.fullmatch(gap[last]) else None


def board_title_line(gap: Sequence[str]) -> int | None:
    """As `title_line`, but a `;` line names the next board wherever it stands."""
    last = _last_filled(gap, len(gap))
    if last is None:
        return None
    above = _last_filled(gap, last) if gap[last].lstrip()[0] in "'\"" else None
    for number in (last, above):
        if number is not None and gap[number].lstrip().startswith(";"):
            return number
    return title_line(gap)


def line_after_moves(gap: Sequence[str]) -> int | None:
    """The only text since a block of moves is a title too, though no blank line parts them."""
    last = _last_filled(gap, len(gap))
    if not last or not grammar.looks_like_moves(gap[last - 1]):
        return None
    is_text = not grammar.looks_like_moves(gap[last]) and title_line(gap[last:]) is not None
    return last if is_text else None


def title_in(line: str) -> str:
    return line.strip().removeprefix(";").strip()


def is_sentence(line: str) -> bool:
    """Above a board that has a `Title:`, such a line is the end of the notes before it."""
    return len(line) > _LONGEST_BYNAME and not line.lstrip().startswith(";")


def ends_in_moves(board: Board, gap: Sequence[str], title: int, expander: Expander) -> bool:
    """Whether the line that would be the next board's title is this board's moves instead."""
    moves = lurd.parse(gap[title], expander) if grammar.looks_like_moves(gap[title]) else None
    if moves is None or (title and gap[title - 1] == grammar.HIDDEN):
        return False
    above = title_line(gap[:title])
    is_named = above is not None and _NAMES_MOVES.search(gap[above])
    return bool(is_named) or len(moves) > 6 or replay(board, moves).is_solved


def read_solutions(board: Board, lines: Sequence[str], expander: Expander) -> list[Block]:
    """The blocks of moves in the text below a board."""
    if not any(map(grammar.looks_like_moves, lines)) and not any(map(grammar.is_hidden, lines)):
        return []
    found: list[tuple[int, int, str, str]] = []
    done = 0
    for start, end, moves in _move_runs(board, lines, expander):
        above = title_line(lines[done:start])
        first, title = (start, "") if above is None else (done + above, lines[done + above].strip())
        if start > done and (named := grammar.unescape(lines[start - 1]))[0] == "name":
            first, title = start - 1, named[1]
        is_word = _WORD.fullmatch(lines[start].strip()) and end == start + 1
        if is_word and not _NAMES_MOVES.search(title) and not replay(board, moves).is_solved:
            continue
        found.append((first, end, moves, title))
        done = end
    limits = [first for first, *_ in found[1:]] + [len(lines)]
    return [
        Block(first, Solution(moves, title, read_notes(lines[end:limit], ()).notes))
        for (first, end, moves, title), limit in zip(found, limits, strict=False)
    ]


def _move_runs(board: Board, lines: Sequence[str], expander: Expander) -> Iterator[_Run]:
    commented = _in_closed_comments(lines)

    def may_be_moves(number: int) -> bool:
        return grammar.could_continue_moves(lines[number]) and number not in commented

    for is_candidate, group in groupby(range(len(lines)), may_be_moves):
        numbers = list(group)
        if not is_candidate:
            for number in numbers:
                key, value = grammar.unescape(lines[number])
                if key == "moves" and (moves := lurd.parse(value, expander)):
                    yield number, number + 1, moves
        elif run := _solving_part(board, lines, numbers[0], numbers[-1] + 1, expander):
            yield run
        else:
            for has_letters, part in groupby(numbers, lambda n: grammar.looks_like_moves(lines[n])):
                own = list(part)
                start, end = own[0], own[-1] + 1
                if has_letters and (moves := lurd.parse("".join(lines[start:end]), expander)):
                    yield start, end, moves


def _solving_part(
    board: Board, lines: Sequence[str], start: int, end: int, expander: Expander
) -> _Run | None:
    """A number or a word that touches moves may be part of them or not, and a replay tells."""
    doubtful = [
        not grammar.looks_like_moves(line) or bool(_WORD.fullmatch(line.strip()))
        for line in lines[start:end]
    ]
    if end - start < 2 or not any(doubtful):
        return None
    firsts = [start, start + 1] if doubtful[0] else [start]
    if lines[start].strip().isdigit():
        firsts.reverse()
    for first, last in product(firsts, [end, end - 1] if doubtful[-1] else [end]):
        text = "".join(lines[first:last])
        moves = None if _LARGE_COUNT.search(text) else lurd.parse(text, expander)
        if moves and replay(board, moves).is_solved:
            return first, last, moves
    return None


def _in_closed_comments(lines: Sequence[str]) -> set[int]:
    """Inside a comment that is closed, nothing is a key or a move."""
    inside: set[int] = set()
    opened = None
    for number, line in enumerate(lines):
        key = grammar.key_of(line)[0] if ":" in line and line.lstrip()[0] in "cC" else ""
        if key == "comment":
            opened = number
        elif opened is not None and _COMMENT_END.fullmatch(key):
            inside.update(range(opened, number))
            opened = None
    return inside


def _last_filled(lines: Sequence[str], before: int) -> int | None:
    return next((number for number in reversed(range(before)) if lines[number]), None)
