"""What the window remembers between runs."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from workbench.io.folders import config_folder
from workbench.io.key_values import KeyValueFile, Value


class Settings(QObject):
    """JSON values by key. A kind prefixes its keys with its name, as in `planet.spin`."""

    changed = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.records = KeyValueFile(config_folder() / "settings.json", "level-workbench-settings")

    def get(self, key: str, default: Value) -> Value:
        return self.records.get(key, default)

    def set(self, key: str, value: object) -> None:
        self.records.set(key, value)
        self.changed.emit(key)

    def toggle(self, key: str, default: bool = False) -> None:
        self.set(key, not self.get(key, default))

    @property
    def reduced_motion(self) -> bool:
        """While set, nothing moves unless the user starts it."""
        return self.get("reduced_motion", system_reduces_motion())


def system_reduces_motion() -> bool:
    """False under a Qt that is too old to tell."""
    style = QGuiApplication.styleHints()  # Held: its wrapper takes that of the hints with it.
    hints = style.accessibility() if hasattr(style, "accessibility") else None
    preference = getattr(hints, "motionPreference", None)
    return preference is not None and preference().name == "ReducedMotion"
