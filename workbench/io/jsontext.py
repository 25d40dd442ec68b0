"""JSON as text: read as people save it, written so that diffs stay small."""

import json
import math
from typing import Any

from workbench.core import limits
from workbench.core.errors import DocumentError, at_line
from workbench.core.progress import give_way
from workbench.core.text import Text

_LISTS = (list, tuple)
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def parse_json(data: bytes) -> Any:
    """Read JSON in any Unicode encoding. A whole number is an `int` however it is spelt."""
    if not data.strip():
        raise DocumentError(Text("the file is empty"))
    try:
        return json.loads(data, parse_float=_number, parse_constant=_number)
    except json.JSONDecodeError as error:
        cause = Text("this is not valid JSON ({why})", why=error.msg.removesuffix(" at"))
        raise DocumentError(cause, at_line(error.lineno, error.colno)) from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DocumentError(Text("this is not UTF-8 text"), at_line(line)) from error
    except RecursionError as error:
        raise limits.too_deep() from error
    except ValueError as error:
        raise DocumentError(Text("a number is too large or not finite")) from error


def format_json(value: Any) -> bytes:
    """Write JSON with a line for each field, each row of text, and each record in a list."""
    # A lone surrogate becomes its JSON escape.
    return (_lay_out(value, "") + "\n").encode("utf-8", "backslashreplace")


def _number(spelling: str) -> float:
    number = float(spelling)
    if not math.isfinite(number):
        raise ValueError(spelling)
    return int(number) if number.is_integer() else number


def _one_line(value: Any) -> str:
    give_way()
    # Line by line, since freeing a copy of a whole document would hold up every other thread.
    return _encode(_whole_numbers(value))


def _whole_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole_numbers(child) for key, child in value.items()}
    if isinstance(value, _LISTS):
        return [_whole_numbers(child) for child in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _has_rows(record: Any) -> bool:
    """Whether a record holds lists of its own records or rows of text, as a floor does."""
    return isinstance(record, dict) and any(
        (isinstance(child, _LISTS) and child and isinstance(child[0], (str, dict)))
        or _has_rows(child)
        for child in record.values()
    )


def _lay_out(value: Any, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{_encode(key)}: {_lay_out(child, inner)}" for key, child in value.items()]
        opening, closing = "{}"
    elif isinstance(value, _LISTS) and value and isinstance(value[0], (str, dict, *_LISTS)):
        lines = [_lay_out(each, inner) if _has_rows(each) else _one_line(each) for each in value]
        opening, closing = "[]"
    else:
        return _one_line(value)
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"
