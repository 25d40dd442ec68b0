"""A rule file as text: finding a rule's line, and changing it around its comments."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Table

from workbench.core.errors import at_line
from workbench.io import field_errors
from workbench.io.maps.tiled.selectors import KeyPath, RuleError
from workbench.io.toml import parse_toml

_MARK = "\u2063"
_LONGEST_SEARCHED = 2**18
"""The longest text in which a mistake's line is sought. That takes seconds for each megabyte."""
HINTS = {
    "blocks": '# What blocks the way:\n# blocks = [{ layer = "Collision" }]',
    "start": "# Say where play starts, to have reach checked:\n"
    '# start = { map = "town", cell = "4,7" }',
}
"""What a draft has in place of a key that it could not infer."""


@contextmanager
def by_line(text: str) -> Iterator[None]:
    """Give the line in `text` to a `RuleError`."""
    try:
        yield
    except RuleError as error:
        if len(text) > _LONGEST_SEARCHED:
            error.place = field_errors.at(".".join(map(str, error.at)))
        else:
            error.place = at_line(line_of(text, error.at))
        raise


def line_of(text: str, at: KeyPath) -> int:
    """Return the line of a value, or else that of the nearest thing that holds it.

    >>> line_of("a = 1\\n[[link]]\\nmap = 2\\n", ("link", 0, "map"))
    3
    """
    lines = _lines_of_values(text)
    path: KeyPath = ()
    for step in at:
        if (*path, step) in lines:
            path = (*path, step)
    return lines.get(path, 1)


@lru_cache(maxsize=2)
def _lines_of_values(text: str) -> dict[KeyPath, int]:
    """Find the line of every value. No parser tells, so each is replaced by a numbered mark."""
    document = tomlkit.parse(text)
    paths: dict[str, KeyPath] = {}

    def mark(holder: Any, path: KeyPath) -> None:
        for key in _keys_of(holder):
            value, number = holder[key], f"{_MARK}{len(paths)}{_MARK}"
            if _keys_of(value):
                mark(value, (*path, key))
                continue
            paths[number] = (*path, key)
            if isinstance(value, Table):
                value.comment(number)
            else:
                line_ends = tomlkit.item(value).as_string().count("\n")
                holder[key] = tomlkit.string(number + "\n" * line_ends, multiline=True)

    mark(document, ())
    lines: dict[KeyPath, int] = {}
    for line, words in enumerate(tomlkit.dumps(document).split("\n"), 1):
        for found in re.findall(rf"{_MARK}\d+{_MARK}", words):
            path = paths.get(found, ())
            for end in range(len(path)):
                lines.setdefault(path[: end + 1], line)
    return lines


def _keys_of(value: Any) -> list[Any]:
    if isinstance(value, list):
        return list(range(len(value)))
    return list(value) if isinstance(value, dict) else []


def inline(value: Any) -> str:
    """Spell a value on one line.

    >>> inline({"has": {"*": ["a", 1]}, "shapes": True})
    '{ has = { "*" = ["a", 1] }, shapes = true }'
    """
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_pair(*each) for each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    spelt = json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    return spelt.encode(errors="replace").decode()


def _pair(key: str, value: Any) -> str:
    return f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else inline(key)} = {inline(value)}"


def row_text(key: str, row: Mapping[str, Any]) -> str:
    """Spell a `[[key]]` table."""
    return "\n".join([f"[[{key}]]", *(_pair(*each) for each in row.items()), ""])


def with_value(text: str, key: str, value: Any) -> str:
    """Set a key at the top of the file. A new one goes after `maps`, where it parts no comment."""
    if key not in parse_toml(text):
        if key in HINTS:
            text = text.replace(ended_like(text, f"{HINTS[key]}\n"), "")
        lines = text.split("\n")
        lines.insert(line_of(text, ("maps",)), _pair(key, value))
        return ended_like(text, "\n".join(lines))
    return _changed(text, lambda document: document.update({key: tomlkit.value(inline(value))}))


def with_item(text: str, key: str, value: Any) -> str:
    """Add to the list under a key, unless it has that value."""
    old = parse_toml(text).get(key, [])
    if not isinstance(old, list):
        return text if old == value else with_value(text, key, [old, value])
    if value in old:
        return text
    if not old:
        return with_value(text, key, [value])
    if isinstance(tomlkit.parse(text)[key], AoT):
        return _appended(text, key, value)
    return _changed(text, lambda document: document[key].append(tomlkit.value(inline(value))))


def with_row(text: str, key: str, row: Mapping[str, Any]) -> str:
    """Add a `[[key]]` table at the end, unless there is one like it."""
    old = parse_toml(text).get(key)
    if old is None:
        return _appended(text, key, row)
    if isinstance(old, list) or isinstance(tomlkit.parse(text)[key], Array):
        return with_item(text, key, row)
    single = _changed(text, lambda document: document.pop(key))
    return with_row(_appended(single, key, old), key, row)


def with_remarks(text: str, typed: str) -> str:
    """Add the lines that only `typed` has to the end of a text, as comments.

    >>> with_remarks("a = 1\\n", "a = 1\\nb =").splitlines()
    ['a = 1', '', '# Typed with a mistake, and not in force:', '# b =']
    """
    old, new = text.splitlines(), typed.splitlines()
    changes = (each for each in SequenceMatcher(None, old, new).get_opcodes() if each[0] != "equal")
    lines = [line for *_, start, end in changes for line in new[start:end]]
    remarks = "".join(re.sub(r"[\x00-\x1f\x7f]", " ", f"# {line}") + "\n" for line in lines)
    heading = "# Typed with a mistake, and not in force:"
    return ended_like(text, f"{text.rstrip()}\n\n{heading}\n{remarks}") if lines else text


def _appended(text: str, key: str, row: Mapping[str, Any]) -> str:
    return ended_like(text, f"{text.rstrip()}\n\n{row_text(key, row)}")


def _changed(text: str, change: Callable[[Any], object]) -> str:
    document = tomlkit.parse(text)
    change(document)
    return ended_like(text, tomlkit.dumps(document))


def ended_like(old: str, new: str) -> str:
    """Give a text the line ends of the one that it replaces."""
    return re.sub("\r?\n", "\r\n", new) if "\r\n" in old else new
