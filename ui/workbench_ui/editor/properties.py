"""The Properties dock of a kind that has parameters."""

from typing import Any

from workbench.core import Parameters, Text, Tuning
from workbench_ui.editor.document import Document
from workbench_ui.widgets.basics import ScrollPanel
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.translate import tr


class PropertiesPanel(ScrollPanel):
    """A document's parameters. A change shows live and is one undo step."""

    def __init__(self, document: Document[Any], tuning: Tuning[Any]) -> None:
        super().__init__()
        self._document = document
        self._tuning = tuning
        self.form = ParameterForm(tuning.get(document.committed))
        self.column.addWidget(self.form)
        self.column.addStretch()
        self.form.changing.connect(self._apply)
        self.form.changed.connect(self._apply)
        self.form.cancelled.connect(document.cancel_preview)
        document.stepped.connect(self._show_committed)
        document.abandoned.connect(self._show_committed)
        self._show_committed()

    def set_tuning(self, tuning: Tuning[Any]) -> None:
        """Show another part of the document, with parameters of the same class."""
        self._tuning = tuning
        self._show_committed()

    def _apply(self, values: Parameters, step: Text | None = None) -> None:
        tuning = self._tuning
        self._document.edit(step, lambda state: tuning.apply(state, values), supersedes=True)

    def _show_committed(self) -> None:
        state = self._document.committed
        if not self._document.computing:  # Until then the form is ahead of the document.
            self.form.show_values(self._tuning.get(state))
        self.show_notice("\n".join(map(tr, self._tuning.remarks(state))))
