"""An editor's tools, of which one is in hand."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench_ui.editor.actions import Action, Menu

AnyTool = TypeVar("AnyTool")


class ToolSet(QObject, Generic[AnyTool]):
    """Tools by name. The first is in hand at the start."""

    changed = Signal()

    def __init__(self, parent: QObject, tools: Mapping[str, AnyTool]) -> None:
        super().__init__(parent)
        self._tools = dict(tools)
        self.name = next(iter(tools))

    def __getitem__(self, name: str) -> AnyTool:
        return self._tools[name]

    @property
    def tool(self) -> AnyTool:
        return self._tools[self.name]

    def choose(self, name: str) -> None:
        self.name = name
        self.changed.emit()


def tool_action(
    action_id: str, text: Text, hint: Text, shortcut: str, icon: str, group: Text | None = None
) -> Action[Any]:
    """For an editor that has `tools`. The last word of the id names the tool."""
    name = action_id.rpartition(".")[2]
    return Action(
        action_id,
        text,
        hint,
        lambda editor: editor.tools.choose(name),
        Menu.TOOLS,
        group or Text("Draw"),
        shortcut=shortcut,
        icon=icon,
        checked=lambda editor: editor.tools.name == name,
    )
