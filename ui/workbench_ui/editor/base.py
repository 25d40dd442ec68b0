"""What a kind gives the window: a view of a document, with actions and panels."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage, QTransform
from PySide6.QtWidgets import QWidget

from workbench.core import Parameters, Problem, Text, Tuning
from workbench.core.kind import State
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.actions import Action, ActionSet
from workbench_ui.editor.art_store import ArtStore
from workbench_ui.editor.commands import EntityCommands
from workbench_ui.editor.docks import Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.play_mode import PlayMode, Undoable
from workbench_ui.editor.tools import ToolSet
from workbench_ui.widgets.notice import Notice
from workbench_ui.widgets.settings import Settings


class Host(Protocol):
    """What an editor may ask of the window."""

    settings: Settings
    commands: ActionSet

    def show_message(self, text: Text) -> None:
        """A passing line in the status bar."""

    def bring_forward(self, dock: Dock) -> None: ...

    def documents(self) -> list[Document[Any]]: ...

    def open_untitled(self, kind_name: str, state: object) -> None:
        """Open `state` in a new tab, as unsaved work."""

    def export(self, document: Document[Any], *suffixes: str, **offered: object) -> None:
        """Ask for a file with one of `suffixes`, and export. Its form starts with `offered`."""


class Editor(QWidget, Generic[State]):
    """A document's view, with its actions and panels. It is built when its tab is first shown."""

    ACTIONS: ClassVar[Sequence[Action[Any]]] = ()
    """Begin with `play_action`, the zoom and `edit_actions`, so that each has its usual place."""
    SECTION: ClassVar[str] = "window.md"
    """The kind's page of the manual."""
    EXPORTS_SECTION: ClassVar[str] = "window.md#importing-exporting-and-printing"
    tools: ToolSet
    edit_commands: EntityCommands[State]

    position_changed = Signal(str)
    """What is under the pointer, for the status bar."""
    conditions_changed = Signal()
    """Something that an action's `enabled` or `checked` reads, other than document or settings."""
    subject_changed = Signal()
    """`problem_finder` or `tuning` would now look at something else."""
    notes_changed = Signal()
    """`history_note` has new answers."""

    def __init__(self, document: Document[State], host: Host) -> None:
        super().__init__()
        self.document = document
        self.host = host
        self.settings = host.settings
        self.commands = ActionSet(self, self.ACTIONS, self.settings, host.commands.actions)
        self.conditions_changed.connect(self.commands.refresh)
        document.stepped.connect(self.commands.refresh)
        self.play_mode = PlayMode(self)
        self.play_mode.changed.connect(self._follow_play_mode)
        self.art_store = ArtStore(document, self)
        self.notice = Notice(self, at_top=True)
        """What the user should know about this document, such as an import's warnings."""

    @staticmethod
    def prepare(state: State) -> None:
        """Derive what the first view of `state` needs. It runs on a thread, before any is built."""

    @staticmethod
    def draw_map(state: State, map_id: int, /) -> tuple[QImage, QTransform] | None:
        """Draw a map for the dialog of a merge, on a thread. None if the state has no such map.

        The transform leads from its cells to the picture's pixels.
        """
        return None

    def panels(self) -> dict[Dock, QWidget]:
        """Make the panels. Tools, Properties, Problems and History are supplied unless given."""
        return {}

    def tool_options(self) -> QWidget | None:
        """Make the widget that goes under the buttons in the Tools dock."""
        return None

    def tuning(self) -> Tuning[State] | None:
        """What the Properties dock changes. It is asked again at each `subject_changed`."""
        return self.document.kind.tuning

    def take_dropped(self, paths: Sequence[Path]) -> Sequence[Path]:
        """Take what the document can use of files dropped on the window. The rest are opened."""
        return paths

    def undo_target(self) -> Undoable:
        return self.play_mode.game or self.document

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        """Work for a background thread that lists the problems of what is on show."""
        return partial(self.document.kind.problems, self.document.state)

    def reveal(self, problem: Problem | None) -> None:
        """Point at the place of `problem`, or at nothing."""

    def history_note(self, state: State) -> Text | None:
        """A warning to show beside the step that led to `state`."""
        return None

    def suggest_export_options(self, options: Parameters) -> Parameters:
        """Adjust an export's options to what is on show, before the user is asked."""
        return options

    @property
    def is_drawn(self) -> bool:
        return all(canvas.is_drawn for canvas in self.findChildren(Canvas))

    def is_settled(self) -> bool:
        """Whether the view waits for no work outside a `Job` or a `Refresh`."""
        return True

    def shut_down(self) -> None:
        """Release what Qt's ownership does not, such as worker processes. The tab is closing."""

    def _follow_play_mode(self) -> None:
        self.commands.playing = self.play_mode.active
        self.conditions_changed.emit()
