"""Reading a table as a spreadsheet saves it: any separator, any encoding, a title above."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import at_line
from workbench.core.progress import report

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 50
_MOST_LINES = 2_200_000
"""Enough for the largest planet, with an empty line after each row."""
_MOST_CELLS = 2**26
_UNICODE = ("ascii", "utf")
_GROUPED = re.compile(r"\d{1,3}([,. '\u00a0\u202f])\d{3}(\1\d{3})?")


@dataclass(frozen=True)
class Spreadsheet:
    text: str
    separator: str
    header_line: int
    columns: list[str]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row below the header that holds anything, with its line, as wide as the header."""
        lines, width = self.text.count("\n") + 1, len(self.columns)
        for line, cells in _rows(self.text, self.separator):
            if not line % 4096:
                report(min(line / lines, 1))
            if line > self.header_line and any(cells) and cells != self.columns:
                if any(cells[width:]):
                    cause = Text("this row has more cells than there are columns")
                    raise DocumentError(cause, at_line(line))
                yield line, cells + [""] * (width - len(cells))


def read_spreadsheet(data: bytes, keys: Collection[str], warnings: list[Text]) -> Spreadsheet:
    """Read a sheet. Its header is the first row with one of the columns `keys`, in any case."""
    text = _decoded(data, warnings)
    lines = max(text.count("\n"), text.count("\r"))
    limits.require_within(lines, _MOST_LINES, Text("the number of lines"))
    for separator in _SEPARATORS:
        for line, cells in islice(_rows(text, separator, strict=False), _MOST_TITLE_ROWS):
            if len(cells) > 1 and any(cell.casefold() in keys for cell in cells):
                limits.require_within(lines * len(cells), _MOST_CELLS, Text("the number of cells"))
                return Spreadsheet(text, separator, line, cells)
    cause = Text("no row names the columns; it needs one of: {names}", names=", ".join(keys))
    raise DocumentError(cause)


def as_text(text: str) -> str:
    """Put `'` in front of what a spreadsheet would run as a formula."""
    return "'" + text if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def text_of(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def number_of(cell: str) -> float:
    """Read a number with a decimal point or a decimal comma."""
    plain = cell.lstrip("'").replace(",", ".").replace("\N{MINUS SIGN}", "-")
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", plain) or len(plain) > 40:
        raise DocumentError(Text("“{cell}” is not a number", cell=cell[:40]))
    return float(plain)


def whole_number_of(cell: str) -> int:
    """Read a whole number, whose thousands may be grouped."""
    is_grouped = _GROUPED.fullmatch(cell) and not cell.startswith("0")
    number = number_of(re.sub(r"\D", "", cell) if is_grouped else cell)
    if not number.is_integer():
        raise DocumentError(Text("“{cell}” is not a whole number", cell=cell))
    return int(number)


def _decoded(data: bytes, warnings: list[Text]) -> str:
    import chardet  # Slow to load.

    encoding = chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    try:
        text = data.decode(encoding or "ascii")
    except UnicodeError as error:
        cause = Text("this is not text; save the sheet as CSV in UTF-8")
        raise DocumentError(cause) from error
    if not (text.isascii() or str(encoding).lower().startswith(_UNICODE)):
        warnings.append(
            Text(
                "Its encoding, {name}, is a guess. If names look wrong, save it as UTF-8.",
                name=encoding,
            )
        )
    return text.lstrip("\ufeff").rstrip("\x1a")


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        cause = Text("this cannot be read as CSV ({why})", why=str(error))
        raise DocumentError(cause, at_line(reader.line_num)) from error
