"""The one error that people are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.core.text import Text


class DocumentError(ValueError):
    """Bad input or a failed file operation: its cause and, where known, its place and file."""

    def __init__(self, cause: Text, place: Text | None = None, path: Path | None = None) -> None:
        super().__init__(cause, place, path)
        self.cause = cause
        self.place = place
        self.path = path

    @property
    def text(self) -> Text:
        text = self.cause
        for prefix in (self.place, self.path):
            if prefix is not None:
                text = Text("{where}: {what}", where=prefix, what=text)
        return text

    @property
    def line(self) -> int | None:
        """The line that its place names, if it names one."""
        line = dict(self.place.arguments).get("line") if self.place else None
        return line if isinstance(line, int) else None

    def __str__(self) -> str:
        return str(self.text)


def at_line(line: int, column: int | None = None) -> Text:
    """A place in a text file, counted from 1."""
    if column is None:
        return Text("line {line}", line=line)
    return Text("line {line}, column {column}", line=line, column=column)


@contextmanager
def naming(path: Path | None = None, place: Text | None = None) -> Iterator[None]:
    """Give a file or a place to errors from code that does not know them."""
    try:
        yield
    except DocumentError as error:
        error.path = error.path or path
        error.place = error.place or place
        raise
