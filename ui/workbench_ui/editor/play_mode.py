"""Play mode: Undo takes back moves, and the tools and the edit commands are off."""

from typing import Protocol

from PySide6.QtCore import QObject, Signal

from workbench_ui.canvas.tools import Tool


class Undoable(Protocol):
    @property
    def can_undo(self) -> bool: ...

    @property
    def can_redo(self) -> bool: ...

    def undo(self) -> None: ...

    def redo(self) -> None: ...


class PlayMode(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.game: Undoable | None = None
        self.tool: Tool | None = None
        """What has the canvas's pointer and keys meanwhile."""

    @property
    def active(self) -> bool:
        return self.game is not None

    def start(self, game: Undoable, tool: Tool | None = None) -> None:
        self.game, self.tool = game, tool
        self.changed.emit()

    def stop(self) -> None:
        if self.active:
            self.game = self.tool = None
            self.changed.emit()
