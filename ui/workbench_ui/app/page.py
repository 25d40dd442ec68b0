"""A tab's content. Its editor is built on first show, so that unseen tabs cost nothing."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from workbench.core import Text
from workbench_ui.app.history import HistoryPanel
from workbench_ui.app.problems import ProblemsPanel
from workbench_ui.app.toolbox import Toolbox
from workbench_ui.editor import docks
from workbench_ui.editor.document import Document
from workbench_ui.editor.properties import PropertiesPanel
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.dialogs import list_warnings
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:  # Editors load numpy, which the first paint does without.
    from workbench_ui.editor.base import Editor, Host


class Page(QWidget):
    def __init__(self, document: Document[Any], warnings: Sequence[Text] = ()) -> None:
        super().__init__()
        self._warnings = warnings
        self.document = document
        document.setParent(self)
        self.editor: Editor[Any] | None = None
        self.built = False
        self._is_begun = False
        self.panels: dict[docks.Dock, QWidget] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)

    def begin(self, host: "Host") -> None:
        """Build the editor without its panels, unless that has been done."""
        if not self._is_begun:
            self._is_begun = True
            with self._surviving_bugs():
                self.editor = self.document.entry.editor()(self.document, host)
                self._column.addWidget(self.editor)
                self.editor.show()  # At once: a hidden widget cannot be given the keyboard.

    def build(self, host: "Host") -> None:
        """Build the editor and its panels."""
        self.built = True
        self.begin(host)
        if self.editor is not None:
            with self._surviving_bugs():
                self._build_panels(self.editor)

    def is_settled(self) -> bool:
        if self.editor is None:
            return True
        return self.built and self.editor.is_drawn and self.editor.is_settled()

    def dispose(self) -> None:
        if self.editor is not None:
            self.editor.shut_down()
            if not self.built:
                _discard(*self._half_built())
        _discard(*self.panels.values(), self)

    @contextmanager
    def _surviving_bugs(self) -> Iterator[None]:
        """Leave the page without an editor if building meets a bug. It can still be saved."""
        try:
            yield
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            # A half-built editor has no parent, and would go on hearing of the document.
            _discard(*self.panels.values(), *self._half_built())
            self.editor, self.panels = None, {}
            notice = label(tr("This document cannot be shown. It can still be saved."), "muted")
            notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._column.addWidget(notice)

    def _build_panels(self, editor: "Editor[Any]") -> None:
        self.panels = editor.panels()
        self.panels[docks.PROBLEMS] = self.problems = ProblemsPanel(
            self.document, editor.problem_finder
        )
        self.problems.picked.connect(editor.reveal)
        editor.subject_changed.connect(self.problems.check_at_once)
        editor.art_store.changed.connect(self.problems.check)
        history = self.panels[docks.HISTORY] = HistoryPanel(self.document, editor.history_note)
        editor.notes_changed.connect(history.refresh)
        if docks.TOOLS not in self.panels:
            self.panels[docks.TOOLS] = Toolbox(editor.commands, editor.tool_options())
        if docks.PROPERTIES not in self.panels and (tuning := editor.tuning()):
            panel = self.panels[docks.PROPERTIES] = PropertiesPanel(self.document, tuning)
            editor.subject_changed.connect(lambda: panel.set_tuning(editor.tuning() or tuning))
        self.setFocusProxy(editor)
        if self._warnings:
            editor.notice.show_text(list_warnings(self._warnings))

    def _half_built(self) -> list[QWidget]:
        """The editor, and those of its panels that it has made so far."""
        from workbench_ui.editor.base import Editor

        widgets = (each for each in QApplication.allWidgets() if isinstance(each, Editor))
        editors = [editor for editor in widgets if editor.document is self.document]
        parts = (part for editor in editors for part in vars(editor).values())
        loose = (part for part in parts if isinstance(part, QWidget) and part.parent() is None)
        return [*editors, *(part for part in loose if part is not self.window())]


def _discard(*widgets: QWidget) -> None:
    for widget in widgets:
        for job in widget.findChildren(Job):
            job.cancel()
        for timer in widget.findChildren(QTimer):
            timer.stop()
        widget.deleteLater()
