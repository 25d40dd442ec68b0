"""The base of the editors whose view is a canvas."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout

from workbench.core import Problem, Text
from workbench.core.kind import State
from workbench_ui.canvas.tools import Pointer
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.actions import Action, grid_switch, zoom_actions
from workbench_ui.editor.base import Editor, Host
from workbench_ui.editor.document import Document
from workbench_ui.editor.tools import ToolEntry, ToolSet
from workbench_ui.widgets.translate import tr

CANVAS_ACTIONS: tuple[Action[Any], ...] = (
    *zoom_actions(
        lambda editor, factor: editor.canvas.zoom_by(factor), lambda editor: editor.canvas.fit()
    ),
    grid_switch("view.grid"),
)


class CanvasEditor(Editor[State]):
    """An editor that has `CANVAS_ACTIONS`. Bars above or below the canvas go in `column`."""

    reports_cell = True
    """Whether the canvas's cells are the user's own, so that the status bar gives their numbers."""

    def __init__(self, document: Document[State], host: Host) -> None:
        super().__init__(document, host)
        self.canvas = Canvas()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.canvas, stretch=1)
        self.setFocusProxy(self.canvas)
        for notice in (self.notice, self.art_store.notice):
            notice.lay_over(self.canvas)
        self.canvas.pointed.connect(self._report_position)
        # Queued, so that the subclass has followed the step before it is asked to describe it.
        for signal in (document.stepped, self.play_mode.changed):
            signal.connect(self._report_position, Qt.ConnectionType.QueuedConnection)
        self.settings.changed.connect(self._follow_grid_setting)
        self._follow_grid_setting()

    def use_tools(self, entries: Iterable[ToolEntry], parts: object) -> ToolSet:
        """Make the tools from `parts`. The canvas has the one in hand, or that of play mode."""
        tool_set = ToolSet(self, entries, parts)

        def follow() -> None:
            self.canvas.set_tool(self.play_mode.tool or tool_set.tool)

        tool_set.changed.connect(follow)
        tool_set.changed.connect(self.conditions_changed)
        self.play_mode.changed.connect(follow)
        follow()
        return tool_set

    def describe(self, pointer: Pointer) -> Text | None:
        """What lies under the pointer, for the status bar."""
        return None

    def reveal(self, problem: Problem | None) -> None:
        self.canvas.highlight(problem.cells if problem else ())

    def _report_position(self) -> None:
        if not self.isVisible():
            return
        parts = []
        if (pointer := self.canvas.pointer) is not None:
            if self.reports_cell:
                parts.append("{}, {}".format(*pointer.cell))
            if description := self.describe(pointer):
                parts.append(tr(description))
        self.position_changed.emit("  ·  ".join(parts))

    def _follow_grid_setting(self) -> None:
        self.canvas.shows_grid = self.settings.get("view.grid", False)
        self.canvas.viewport().update()
