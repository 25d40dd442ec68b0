"""A form generated from declared parameters, and the Properties dock that is made of one."""

from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from workbench.core import DocumentError, Parameters, Text
from workbench_ui.widgets.basics import caption, label
from workbench_ui.widgets.dialogs import FormDialog, run_dialog
from workbench_ui.widgets.fields import Field, SwitchField, field_for
from workbench_ui.widgets.translate import tr

Values = TypeVar("Values", bound=Parameters)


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


def ask_parameters(parent: QWidget, title: Text, accept: Text, values: Values) -> Values | None:
    form = ParameterForm(values)
    if not run_dialog(FormDialog(parent, title, accept, form)):
        return None
    for field in form.fields.values():
        field.finish_typing()
    chosen: Values = form.values
    return chosen
