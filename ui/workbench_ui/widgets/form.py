"""Forms that are generated from declared parameters."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox, QFormLayout, QToolButton, QWidget

from workbench.core import DocumentError, Parameters, Text
from workbench.core.parameters import Parameter, declared_in
from workbench_ui.widgets import fields
from workbench_ui.widgets.basics import caption, label
from workbench_ui.widgets.dialogs import FormDialog, run_dialog
from workbench_ui.widgets.notice import Notice
from workbench_ui.widgets.pickers import ColorField, EntityLookup, FileField, ReferenceField
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

Values = TypeVar("Values", bound=Parameters)
_LONGEST_CHOICE = 60


def field_for(declared: Parameter, entities: EntityLookup = dict) -> fields.Field:
    if declared.choices is not None:
        return fields.ChoiceField(declared)
    if declared.is_reference:
        return ReferenceField(declared, entities)
    if declared.is_color:
        return ColorField(declared)
    if declared.file_suffixes:
        return FileField(declared)
    if isinstance(declared.default, bool):
        return fields.SwitchField(declared)
    if isinstance(declared.default, str):
        return (fields.ParagraphField if declared.multiline else fields.LineField)(declared)
    if declared.is_seed:
        return fields.SeedField(declared)
    return (fields.NumberField if fields.fits_a_slider(declared) else fields.SpinField)(declared)


class Form(QWidget):
    """A row for each declaration. The advanced ones come last, folded away."""

    proposed = Signal(str, object, object)
    """A name, a value, and a `Text` for the history; None for that while a slider is dragged."""
    cancelled = Signal()

    def __init__(self, declared: Mapping[str, Parameter], entities: EntityLookup = dict) -> None:
        super().__init__()
        self.declared = declared
        self.fields: dict[str, fields.Field] = {}
        self.captions: list[QWidget] = []
        self.refusal = Notice(self, "error")
        self.more = QToolButton(self)
        self.more.setCheckable(True)
        self.more.setObjectName("fold")
        self.more.setText(tr("More Settings"))
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.toggled.connect(self._arrange)
        self.destroyed.connect(self.refusal.deleteLater)
        self._entities = entities
        self._hidden: Collection[str] = ()
        self._headings: dict[QWidget, list[str]] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(5)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._add_rows([name for name in declared if not declared[name].advanced])
        self._rows.addRow(self.more)
        self._add_rows([name for name in declared if declared[name].advanced])
        self._arrange()

    def add_row(self, title: Text, widget: QWidget, at: int = -1) -> None:
        if isinstance(widget, fields.SwitchField):
            self._rows.insertRow(at, widget)
        else:
            self.captions.append(caption(tr(title), widget))
            self._rows.insertRow(at, self.captions[-1], widget)

    def add_remark(self, name: str, widget: QWidget) -> None:
        """Put a row with no caption under a field."""
        position: Any = self._rows.getWidgetPosition(self.fields[name])
        self._rows.insertRow(position[0] + 1, "", widget)

    def hide_rows(self, names: Collection[str]) -> None:
        """Hide these rows alone, and show the others again."""
        if names != self._hidden:
            self._hidden = names
            self._arrange()

    def refuse(self, error: DocumentError, beside: str | None = None) -> None:
        host: QWidget = self
        while (parent := host.parentWidget()) and not isinstance(parent, QAbstractScrollArea):
            host = parent
        self.refusal.lay_over(host)  # The form itself may be too short to hold it.
        self.refusal.show_text(tr(error.text), self.fields[beside] if beside else None)

    def finish_typing(self) -> None:
        for field in self.fields.values():
            field.finish_typing()

    def hideEvent(self, event: QHideEvent) -> None:
        self.refusal.hide()

    def _add_rows(self, names: list[str]) -> None:
        group, members = None, list[str]()
        for name in _gathered(names, self.declared):
            declared = self.declared[name]
            if declared.group is not None and declared.group != group:
                group, heading = declared.group, label(tr(declared.group), "heading")
                members = self._headings[heading] = []
                self._rows.addRow(heading)
            members.append(name)
            field = self.fields[name] = field_for(declared, self._entities)
            self.add_row(declared.label, field)
            field.changing.connect(partial(self._propose, name, None))
            step = Text("Change {name}", name=declared.label)
            field.changed.connect(partial(self._propose, name, step))
            field.cancelled.connect(self._cancel)

    def _arrange(self) -> None:
        applying = self.fields.keys() - set(self._hidden)
        advanced = {name for name in applying if self.declared[name].advanced}
        shown = applying if self.more.isChecked() else applying - advanced
        self.more.setIcon(icon("chevron-down" if self.more.isChecked() else "chevron-right"))
        self._rows.setRowVisible(self.more, bool(advanced))
        for name, field in self.fields.items():
            self._rows.setRowVisible(field, name in shown)
        for heading, members in self._headings.items():
            self._rows.setRowVisible(heading, not shown.isdisjoint(members))

    def _propose(self, name: str, step: Text | None, value: object) -> None:
        self.refusal.hide()
        self.proposed.emit(name, value, step)

    def _cancel(self) -> None:
        self.cancelled.emit()


class ParameterForm(Form):
    """A form for any dataclass with `parameter` fields. It emits only valid sets of values."""

    changing = Signal(object)
    """The values while a slider is dragged."""
    changed = Signal(object, object)
    """The values, and a `Text` that names the change for the history."""

    def __init__(self, values: Any, entities: EntityLookup = dict) -> None:
        super().__init__(declared_in(type(values)), entities)
        self.values: Any = values
        self._show_all()

    def show_values(self, values: Any) -> None:
        """Show the values that changed. The rest are left alone, so as not to disturb typing."""
        old, self.values = self.values, values
        for name, field in self.fields.items():
            if getattr(old, name) != getattr(values, name):
                field.show_value(getattr(values, name))
                self.refusal.hide()
        self.hide_rows(not_applying(self.declared, values))

    def _propose(self, name: str, step: Text | None, value: object) -> None:
        field = self.fields[name]
        try:
            checked = self.declared[name].checked(tr(self.declared[name].label), value)
            values = replace(self.values, **{name: checked})
        except DocumentError as error:
            if step is not None and not field.is_interim:
                self._cancel()
                self.refuse(error, name)
            return
        self.refusal.hide()
        if step is None:
            self.changing.emit(values)
        elif values == self.values:
            self._cancel()
        else:
            self.show_values(values)
            self.changed.emit(values, step)

    def _cancel(self) -> None:
        self._show_all()
        super()._cancel()

    def _show_all(self) -> None:
        self.refusal.hide()
        for name, field in self.fields.items():
            field.show_value(getattr(self.values, name))
        self.hide_rows(not_applying(self.declared, self.values))


def _gathered(names: list[str], declared: Mapping[str, Parameter]) -> list[str]:
    """Bring each group's rows together. A row with no group goes with the one before it."""
    groups: dict[Text | None, list[str]] = {}
    group = None
    for name in names:
        group = declared[name].group or group
        groups.setdefault(group, []).append(name)
    return [name for members in groups.values() for name in members]


def not_applying(declared: Mapping[str, Parameter], record: object) -> list[str]:
    return [name for name, each in declared.items() if each.applies and not each.applies(record)]


def ask_parameters(
    parent: QWidget, title: Text, accept: Text, values: Values, section: str = ""
) -> Values | None:
    form = ParameterForm(values)
    for combo in form.findChildren(QComboBox):  # Unlike a panel, a dialog can grow to fit them.
        longest = max((len(combo.itemText(row)) for row in range(combo.count())), default=0)
        combo.setMinimumContentsLength(min(longest, _LONGEST_CHOICE))
    if not run_dialog(FormDialog(parent, title, accept, form, section=section)):
        return None
    form.finish_typing()
    chosen: Values = form.values
    return chosen
