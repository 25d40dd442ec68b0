"""The last few saved versions of each file, in the user's data folder."""

import hashlib
import logging
import os
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from workbench.core.errors import DocumentError
from workbench.io.files import write_own_file
from workbench.io.folders import data_folder

VERSIONS_KEPT = 10
BUDGET_BYTES = 512 * 2**20

_PATTERN = "[0-9]" * 20 + "-*.backup"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backup:
    file: Path
    saved: datetime
    size: int


def versions_of(path: Path) -> list[Backup]:
    """Newest first."""
    try:
        return [
            Backup(file, datetime.fromtimestamp(file.stat().st_mtime), file.stat().st_size)
            for file in _newest_first(_folder_for(path), _PATTERN)
        ]
    except OSError:
        return []


def keep(path: Path, data: bytes, saved: float | None = None) -> None:
    """Record `data` as a version of `path`. A failure here never stands in the way of a save."""
    folder = _folder_for(path)
    digest = hashlib.sha256(data).hexdigest()[:16]
    file = folder / f"{time.time_ns():020}-{digest}.backup"
    try:
        twins = list(folder.glob(f"*-{digest}.backup"))
        if twins:
            twins[0].rename(file)
        else:
            write_own_file(file, data)
        os.utime(file, None if saved is None else (saved, saved))
        _prune(folder)
    except (DocumentError, OSError) as error:
        _log.warning("No backup was kept of %s: %s", path, error)


def _folder_for(path: Path) -> Path:
    key = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    return data_folder() / "backups" / key


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda file: file.name, reverse=True)


def _prune(folder: Path) -> None:
    for file in _newest_first(folder, _PATTERN)[VERSIONS_KEPT:]:
        file.unlink()
    total = 0
    for file in _newest_first(folder.parent, f"*/{_PATTERN}"):
        total += file.stat().st_size
        if total > BUDGET_BYTES:
            file.unlink()
