"""Noticing that files have changed."""

import os
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

_SETTLE_MS = 250


class PathWatch(QObject):
    """Follows one file through edits, replacement and deletion, once the writer has paused."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._stamp: object = None
        self._watcher: QFileSystemWatcher | None = None
        self._pause = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._pause.timeout.connect(self._look)

    def watch(self, path: Path | None) -> None:
        if path != self._path:
            self._path, self._stamp = path, _stamp(path)
            self._arm()

    def remind_later(self) -> None:
        """Emit `changed` again shortly."""
        self._stamp = object()
        self._pause.start()

    def _arm(self) -> None:
        # Replacing a file ends its watch, so its folder is watched too and both are renewed.
        if self._watcher is None:
            if self._path is None:
                return
            self._watcher = QFileSystemWatcher(self)
            self._watcher.fileChanged.connect(self._stirred)
            self._watcher.directoryChanged.connect(self._stirred)
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if self._path is not None and "\0" not in str(self._path):
            real = Path(os.path.realpath(self._path))
            places = {str(each) for each in (real, real.parent, self._path.parent) if _stamp(each)}
            if places:
                self._watcher.addPaths(list(places))

    def _stirred(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def _look(self) -> None:
        self._arm()
        if (stamp := _stamp(self._path)) != self._stamp:
            self._stamp = stamp
            self.changed.emit()


def _stamp(path: Path | None) -> tuple[int, ...] | None:
    try:
        status = path.stat() if path else None
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_size, status.st_ino) if status else None
