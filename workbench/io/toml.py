"""TOML, for the files that people write by hand."""

import re
import tomllib
from typing import Any

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import at_line

MOST_BYTES = 2**22
_KEY = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY})[ \t]*+){{{limits.NESTING}}}")
"""A key with too many dots, for which tomllib would take gigabytes."""


def toml_text(data: bytes) -> str:
    """Decode a file. One that is too large, or not UTF-8, is refused."""
    limits.require_within(len(data), MOST_BYTES, Text("the file's size in bytes"))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DocumentError(Text("this is not UTF-8 text"), at_line(line)) from error


def parse_toml(text: str) -> dict[str, Any]:
    """Read the values. A refusal gives the line."""
    if _DEEP_KEY.search(text):
        raise limits.too_deep()
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        why, _, place = str(error).rpartition(" (at ")
        numbers = list(map(int, re.findall(r"\d+", place))) or [text.rstrip().count("\n") + 1]
        cause = Text("this is not valid TOML ({why})", why=why)
        raise DocumentError(cause, at_line(*numbers)) from error
    except RecursionError as error:
        raise limits.too_deep() from error
    except ValueError as error:
        raise DocumentError(Text("a number is too large or not finite")) from error
    limits.require_shallow(content)
    return content


def require_known(record: Any, names: list[str], place: Text | None = None) -> None:
    """Refuse a field of a table that is not among `names`, since it is most likely misspelt."""
    for name in record if isinstance(record, dict) else ():
        if name not in names:
            known = ", ".join(names)
            cause = Text("this has no field {name}; it has: {names}", name=name, names=known)
            raise DocumentError(cause, place)
