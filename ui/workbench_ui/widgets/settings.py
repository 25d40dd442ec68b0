"""What the window remembers between runs."""

import threading

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from workbench.core.folders import config_folder
from workbench.io.key_values import KeyValueFile, Value

_WRITER = "settings writer"


class Settings(QObject):
    """JSON values by key. A kind prefixes its keys with its name, as in `planet.spin`."""

    changed = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        wait_until_written()
        self._file = KeyValueFile(config_folder() / "settings.json", "level-workbench-settings")
        self.notice = self._file.notice
        self._chosen: dict[str, object] = {}
        self._lock = threading.Lock()
        self._unwritten: dict[str, object] = {}
        self._is_writing = False

    def get(self, key: str, default: Value) -> Value:
        if key not in self._chosen:
            return self._file.get(key, default)
        value = self._chosen[key]
        value = float(value) if type(default) is float and type(value) is int else value
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        if self.get(key, object()) != value:
            self._chosen[key] = value
            with self._lock:
                self._unwritten[key] = value
                was_writing, self._is_writing = self._is_writing, True
            if not was_writing:
                # Not a daemon: the program ends only once its settings are on the disk.
                threading.Thread(target=self._write, name=_WRITER).start()
        self.changed.emit(key)

    def toggle(self, key: str, default: bool = False) -> None:
        self.set(key, not self.get(key, default))

    @property
    def reduced_motion(self) -> bool:
        """Whether nothing should move unless the user starts it."""
        return self.get("reduced_motion", system_reduces_motion())

    def _write(self) -> None:
        while True:
            with self._lock:
                changes, self._unwritten = self._unwritten, {}
                self._is_writing = bool(changes)
            if not changes:
                return
            self._file.update(changes)


def wait_until_written() -> None:
    for thread in threading.enumerate():
        if thread.name == _WRITER:
            thread.join()


def system_reduces_motion() -> bool:
    """Whether the system asks for less motion. False under a Qt that is too old to tell."""
    style = QGuiApplication.styleHints()  # Held: its wrapper takes that of the hints with it.
    hints = style.accessibility() if hasattr(style, "accessibility") else None
    preference = getattr(hints, "motionPreference", None)
    return preference is not None and preference().name == "ReducedMotion"
