"""A form generated from declared parameters, and the Properties dock that is made of one."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from workbench.core import DocumentError, Parameters, Text, Tuning
from workbench_ui.editor.document import Document
from workbench_ui.widgets.basics import ScrollPanel, caption, label
from workbench_ui.widgets.fields import Field, SwitchField, field_for
from workbench_ui.widgets.translate import tr


class ParameterForm(QWidget):
    """Emits only valid sets of values; a refused one is explained in the form."""

    changing = Signal(object)
    """The values while a slider is dragged."""
    changed = Signal(object, object)
    """The values, and a `Text` that names the change for the history."""
    cancelled = Signal()

    def __init__(self, values: Parameters) -> None:
        super().__init__()
        self.values: Any = values
        self.fields: dict[str, Field] = {}
        self.refusal = label(role="error")
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(5)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        group = None
        for name, declared in values.declared().items():
            if declared.group is not None and declared.group != group:
                group = declared.group
                self._rows.addRow(label(tr(group), "heading"))
            field = self.fields[name] = field_for(declared)
            if isinstance(field, SwitchField):
                self._rows.addRow(field)
            else:
                self._rows.addRow(caption(tr(declared.label), field), field)
            field.changing.connect(partial(self._propose, name, None))
            step = Text("Change {name}", name=declared.label)
            field.changed.connect(partial(self._propose, name, step))
            field.cancelled.connect(self._cancel)
        self._rows.addRow(self.refusal)
        self._show_all()

    def show_values(self, values: Parameters) -> None:
        """Fields whose value stays are left alone, so that typing in them is not disturbed."""
        old, self.values = self.values, values
        for name, field in self.fields.items():
            if getattr(old, name) != getattr(values, name):
                field.show_value(getattr(values, name))
                self.refusal.hide()

    def refuse(self, error: DocumentError, beside: str | None = None) -> None:
        self._rows.takeRow(self.refusal)
        row = self._rows.getWidgetPosition(self.fields[beside])[0] + 1 if beside else 0  # type: ignore[index]
        self._rows.insertRow(row, self.refusal)
        self.refusal.setText(tr(error.text))
        self.refusal.show()

    def _propose(self, name: str, step: Text | None, value: object) -> None:
        try:
            values = replace(self.values, **{name: value})
        except DocumentError as error:
            if step is not None:
                self._cancel()
                self.refuse(error, name)
            return
        self.refusal.hide()
        if step is None:
            self.changing.emit(values)
        elif values == self.values:
            self._cancel()
        else:
            self.values = values
            self.fields[name].show_value(value)
            self.changed.emit(values, step)

    def _cancel(self) -> None:
        self._show_all()
        self.cancelled.emit()

    def _show_all(self) -> None:
        self.refusal.hide()
        for name, field in self.fields.items():
            field.show_value(getattr(self.values, name))


class PropertiesPanel(ScrollPanel):
    """A document's parameters. A change shows live and is one undo step."""

    def __init__(self, document: Document[Any], tuning: Tuning[Any]) -> None:
        super().__init__()
        self._document = document
        self._tuning = tuning
        self.form = ParameterForm(tuning.get(document.committed))
        self.remarks = label(role="warning")
        self.column.addWidget(self.remarks)
        self.column.addWidget(self.form)
        self.column.addStretch()
        self.form.changing.connect(self._apply)
        self.form.changed.connect(self._apply)
        self.form.cancelled.connect(document.cancel_preview)
        document.stepped.connect(self._show_committed)
        document.abandoned.connect(self._show_committed)
        self._show_committed()

    def _apply(self, values: Parameters, step: Text | None = None) -> None:
        self._document.edit_in_background(step, lambda state: self._tuning.apply(state, values))

    def _show_committed(self) -> None:
        state = self._document.committed
        if not self._document.computing:  # Until then the form is ahead of the document.
            self.form.show_values(self._tuning.get(state))
        self.remarks.setText("\n".join(map(tr, self._tuning.remarks(state))))
        self.remarks.setVisible(bool(self.remarks.text()))
