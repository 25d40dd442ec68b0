"""Noticing that files have changed."""

import os
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from workbench.io.files import stamp_of

_SETTLE_MS = 250


class PathWatch(QObject):
    """Follows files through edits, replacement and deletion. It gives the writer a moment."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._paths: tuple[Path, ...] = ()
        self._stamps: object = []
        self._watcher: QFileSystemWatcher | None = None
        self._pause = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._pause.timeout.connect(self._look)

    def watch(self, *paths: Path | None) -> None:
        """Watch these paths, in place of those before."""
        if (wanted := tuple(filter(None, paths))) != self._paths:
            self._paths, self._stamps = wanted, list(map(stamp_of, wanted))
            self._arm()

    def remind_later(self) -> None:
        """Emit `changed` again shortly."""
        self._stamps = object()
        self._pause.start()

    def _arm(self) -> None:
        # Replacing a file ends its watch, so its folder is watched too and both are renewed.
        if self._watcher is None:
            if not self._paths:
                return
            self._watcher = QFileSystemWatcher(self)
            self._watcher.fileChanged.connect(self._stirred)
            self._watcher.directoryChanged.connect(self._stirred)
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        places = set()
        for path in self._paths:
            if "\0" not in str(path):
                real = Path(os.path.realpath(path))
                places |= {real, real.parent, path.parent}
        if existing := [str(place) for place in places if stamp_of(place)]:
            self._watcher.addPaths(existing)

    def _stirred(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def _look(self) -> None:
        self._arm()
        if (stamps := list(map(stamp_of, self._paths))) != self._stamps:
            self._stamps = stamps
            self.changed.emit()
