"""The one file that holds a user's games and records, shared by all running copies."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from workbench.core import DocumentError, Text
from workbench.core.folders import data_folder
from workbench.io.files import write_file

Row = TypeVar("Row")

_PATIENCE_SECONDS = 2.0
# SQLite's message may quote the bytes of a damaged file.
_FAILURES = (sqlite3.Error, UnicodeDecodeError)
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
_TABLES = ("records", "games", "bookmarks", "imports", "attempts")
_MOST_ROWS_TO_SKIP = 10_000
# With a write-ahead log, a commit waits for no disk and still outlasts a kill.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS records (
    board TEXT PRIMARY KEY,
    moves INTEGER NOT NULL,
    pushes INTEGER NOT NULL,
    by_moves TEXT NOT NULL DEFAULT '',
    by_pushes TEXT NOT NULL DEFAULT ''
);
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    board TEXT NOT NULL,
    name TEXT NOT NULL,
    moves TEXT NOT NULL,
    drags TEXT NOT NULL,
    recency INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_board ON games (board);
CREATE TABLE IF NOT EXISTS bookmarks (
    document TEXT PRIMARY KEY,
    level INTEGER NOT NULL,
    board TEXT NOT NULL,
    mode TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS imports (stamp TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS attempts (
    board TEXT NOT NULL,
    tester TEXT NOT NULL,
    started INTEGER NOT NULL,
    name TEXT NOT NULL,
    seconds REAL NOT NULL,
    outcome TEXT NOT NULL,
    moves TEXT NOT NULL,
    losses TEXT NOT NULL,
    PRIMARY KEY (board, tester, started)
);
CREATE TABLE IF NOT EXISTS ratings (
    rows TEXT PRIMARY KEY,
    model TEXT NOT NULL,
    rating BLOB NOT NULL
);
"""

_decode = partial(str, encoding="utf-8", errors="replace")


class GameDatabase:
    """The file of games. If it cannot be used, they are kept in memory and `notice` says why.

    Checking every page is slow, so it is done only at the first opening of a day, and when the file
    is not as the last copy that used it left it. Damage that shows later is mended then.
    """

    def __init__(self) -> None:
        self.path = data_folder() / "sokoban-games.sqlite"
        self.notice: Text | None = None
        self._seal_path = self.path.with_suffix(".checked")
        self._inode: int | None = None
        try:
            self._connection = self._open()
        except (*_FAILURES, OSError) as error:
            self.notice = self._refusal(error).text
            self._connection = _connect(":memory:", checks=False)

    def read(self, row_type: type[Row], query: str, *arguments: object) -> list[Row]:
        """The rows that a query finds. Damaged ones are left out, with a `notice`."""
        rows = []
        try:
            self._follow_file()
            for row in self._mending(lambda it: it.execute(query, arguments).fetchall()):
                try:
                    rows.append(msgspec.convert(row, row_type))
                except msgspec.ValidationError:
                    self.notice = Text("A damaged entry in {path} was left out", path=self.path)
        except (*_FAILURES, OSError) as error:
            self.notice = self._refusal(error).text
        return rows

    def write(self, change: Callable[[sqlite3.Connection], Row]) -> Row:
        """Make a change in one transaction, while no other copy writes, or raise `DocumentError`.

        If it comes upon damage, it is made again in a new file.
        """

        def transact(connection: sqlite3.Connection) -> Row:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return change(connection)

        try:
            self._follow_file()
            return self._mending(transact)
        except (*_FAILURES, OSError) as error:
            raise self._refusal(error) from error

    def close(self) -> None:
        was_sealed, self._inode = self._is_sealed(), None
        self._connection.close()
        # The last copy to close moves the log into the file.
        if was_sealed:
            self._seal()

    def _follow_file(self) -> None:
        """Go on in the new file, if another tab or copy has set this one aside."""
        is_replaced = self._inode not in (None, self._inode_on_disk())
        if is_replaced and not self._connection.in_transaction:
            self._connection = self._open()
            if asides := sorted(self.path.parent.glob(f"{self.path.name}.damaged-*[0-9]")):
                self.notice = _set_aside(asides[-1])

    def _mending(self, use: Callable[[sqlite3.Connection], Row]) -> Row:
        try:
            return use(self._connection)
        except _FAILURES as error:
            if not _is_damage(error) or self._connection.in_transaction:
                raise
        self._connection.close()
        self._seal_path.unlink(missing_ok=True)
        try:
            self._connection = self._open()
        except OSError:
            # Windows renames no file that another tab has open. The next launch mends it.
            self._connection = _connect_patiently(self.path, checks=False)
            raise
        return use(self._connection)

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            connection = _connect_patiently(self.path, checks=not self._is_sealed())
        except _FAILURES as error:
            if not _is_damage(error):
                raise
            connection = self._replace_damaged_file()
        self._inode = self._inode_on_disk()
        self._seal()
        return connection

    def _stamp(self) -> bytes:
        """What changes when anything writes to the file, and at the start of each day."""
        file = self.path.stat()
        return f"{file.st_ino} {file.st_size} {file.st_mtime_ns} {date.today()}".encode()

    def _is_sealed(self) -> bool:
        with suppress(OSError):
            return self._seal_path.read_bytes() == self._stamp()
        return False

    def _seal(self) -> None:
        with suppress(DocumentError, OSError):  # Without a seal, the next opening checks again.
            if not self._is_sealed():
                write_file(self._seal_path, self._stamp())

    def _inode_on_disk(self) -> int:
        return self.path.stat().st_ino if self.path.exists() else 0

    def _replace_damaged_file(self) -> sqlite3.Connection:
        """Set the file aside, and begin a new one with the rows that can still be read."""
        aside = self.path.rename(f"{self.path}.damaged-{time.time_ns()}")
        for ending in ("-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
        self.notice = _set_aside(aside)
        connection = _connect_patiently(self.path, checks=False)
        with connection, closing(_reader_of(aside)) as damaged:
            connection.execute("BEGIN IMMEDIATE")
            for table in _TABLES:
                for row in _readable_rows(damaged, table):
                    places = ", ".join("?" * len(row))
                    with suppress(*_FAILURES):
                        connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({places})", row)
        return connection

    def _refusal(self, error: Exception) -> DocumentError:
        return DocumentError(Text("your games cannot be kept ({why})", why=error), path=self.path)


def _set_aside(path: Path) -> Text:
    return Text(
        "The file of your games was damaged, and was set aside as {path}."
        " All that could be read is kept.",
        path=path,
    )


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    return code & 0xFF in _DAMAGED and not isinstance(error, sqlite3.ProgrammingError)


def _connect_patiently(path: Path, checks: bool) -> sqlite3.Connection:
    """Connect, retrying: SQLite does not wait when two copies turn on a new file's log at once."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return _connect(path, checks)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _connect(path: Path | str, checks: bool) -> sqlite3.Connection:
    """Open a database, make its tables and, if it `checks`, raise an error for a damaged page."""
    connection = sqlite3.connect(
        path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = _decode
    try:
        connection.executescript(_SCHEMA)
        if checks and connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the file is damaged")
    except _FAILURES:
        connection.close()
        raise
    return connection


def _reader_of(damaged: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{damaged.absolute().as_uri()}?mode=ro", uri=True)
    connection.text_factory = _decode
    with suppress(*_FAILURES):
        # This makes SQLite read a file that was cut short.
        connection.execute("PRAGMA writable_schema = ON")
    return connection


def _readable_rows(damaged: sqlite3.Connection, table: str) -> Iterator[list[object]]:
    """The rows of a table, asked for one by one so that those after a damaged page are found."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    start, skipped = 1, 0
    while skipped < _MOST_ROWS_TO_SKIP:
        try:
            found = damaged.execute(query, (start,)).fetchone()
        except _FAILURES:
            start, skipped = start + 1, skipped + 1
            continue
        if found is None:
            return
        rowid, *row = found
        start, skipped = max(rowid, start) + 1, 0
        yield row
