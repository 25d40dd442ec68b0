"""Living with a native OpenGL child in a window that is otherwise drawn by the processor."""

from typing import cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget


class _Repainter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Expose:
            cast(QWidget, self.parent()).update()
        return False


def repaint_ancestors_when_uncovered(child: QWidget) -> None:
    """Qt stops doing so once they have held an OpenGL widget, and menus would leave their ghosts
    on any desktop without a compositor."""
    window = child.window()
    repainter = window.findChild(_Repainter) or _Repainter(window)
    for widget in (window, *window.findChildren(QWidget)):
        if widget is not child and widget.isAncestorOf(child) and widget.windowHandle():
            widget.windowHandle().installEventFilter(repainter)
