"""The dialog in which users define their own types of entity."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.core import Text, limits, parameter
from workbench.core.model import roles
from workbench.core.model.tables import TableChanges
from workbench.core.model.types import (
    FIELD_TYPES,
    EntityType,
    TypeChanges,
    TypedField,
    Value,
    check_types,
)
from workbench.core.parameters import Parameter
from workbench_ui.editor.art_store import Pictures
from workbench_ui.editor.document import Document
from workbench_ui.editor.sprite_field import SpriteField
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.dialogs import run_dialog
from workbench_ui.widgets.fields import Field
from workbench_ui.widgets.form import ParameterForm, field_for
from workbench_ui.widgets.pickers import color_icon
from workbench_ui.widgets.table import Table, TableDialog, TableEditor
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

_COLORS = ("#4fb6e8", "#e85f6f", "#6fd08c", "#e8b84f", "#b48cf0", "#e88fc8")
_FIELD_ICONS = {
    "text": "format-text",
    "integer": "numeric",
    "real": "decimal",
    "switch": "toggle-switch-outline",
    "choice": "format-list-bulleted",
    "color": "palette-outline",
    "reference": "link-variant",
}


@dataclass(frozen=True)
class _FieldRow:
    name: str = parameter("", Text("Name"), Text("The exports carry this name"))
    type: str = parameter(
        "text", Text("Holds"), Text("The sort of value that it holds"), choices=FIELD_TYPES
    )
    choices: str = parameter(
        "",
        Text("Choices"),
        Text("One on each line"),
        multiline=True,
        applies=lambda row: row.type == "choice",
    )
    default: Value | None = None
    former: TypedField | None = None

    @classmethod
    def of(cls, typed: TypedField) -> "_FieldRow":
        return cls(typed.name, typed.type, "\n".join(typed.choices), typed.default, typed)

    def defined(self) -> TypedField:
        # An imported field may have a choice with spaces round it, or an empty one for no value.
        known = self.former.choices if self.former else ()
        lines = (line if line in known else line.strip() for line in self.choices.split("\n"))
        field_type: Any = self.type
        return replace(
            self.former or TypedField(""),
            name=self.name.strip(),
            type=field_type,
            default=self.default,
            choices=tuple(dict.fromkeys(line for line in lines if line or line in known)),
        )


@dataclass(frozen=True)
class _TypeRow(EntityType):
    """A type while it is edited. Its fields remember what they were."""

    field_rows: tuple[_FieldRow, ...] = field(default=(), kw_only=True)

    @classmethod
    def of(cls, each: EntityType) -> "_TypeRow":
        return cls(**_values_of(each), field_rows=tuple(map(_FieldRow.of, each.fields)))

    def defined(self) -> EntityType:
        typed = tuple(row.defined() for row in self.field_rows)
        return replace(EntityType(**_values_of(self)), name=self.name.strip(), fields=typed)


def _values_of(row: EntityType) -> dict[str, Any]:
    return {each.name: getattr(row, each.name) for each in fields(EntityType)}


class _PlainTypeForm(ParameterForm):
    """The form of a kind whose types have no roles."""

    def hide_rows(self, names: Collection[str]) -> None:
        super().hide_rows(self.declared.keys() - {"name", "color"})


class _FieldDetails(ParameterForm):
    """A field's form. Its last row takes the default, in an input of the field's own type."""

    def __init__(self) -> None:
        super().__init__(_FieldRow())
        self.default: Field | None = None
        self._declaration: Parameter | None = None

    def show_values(self, values: Any) -> None:
        super().show_values(values)
        typed = values.defined()
        declaration = replace(typed.declaration, label=Text("Default"))
        if declaration != self._declaration:
            if self.default is not None:
                self._rows.removeRow(self.default)
            self._declaration, self.default = declaration, None
            if typed.type != "reference":
                self.default = field_for(declaration)
                self.default.changed.connect(self._set_default)
                self.add_row(declaration.label, self.default)
        if self.default is not None:
            self.default.show_value(typed.fitted(None))

    def _set_default(self, value: Value) -> None:
        self.show_values(replace(self.values, default=self.values.defined().fitted(value)))
        self.changed.emit(self.values, None)


class _TypeDetails(QWidget):
    changed = Signal(object)

    def __init__(self, sprite: SpriteField, looks: Mapping[str, Text]) -> None:
        super().__init__()
        self.form, self.sprite = (ParameterForm if looks else _PlainTypeForm)(_TypeRow()), sprite
        self.look: Field | None = None
        self.role_hint = label(role="muted")
        if looks:
            self.form.add_remark("role", self.role_hint)
            hint = Text("The built-in art that it borrows where it has no sprite")
            choices = {"": Text("As its role"), **looks}
            self.look = field_for(Parameter("", Text("Drawn like"), hint, choices=choices))
            self.look.changed.connect(lambda look: self._revise(look=look))
            self.form.add_row(Text("Drawn like"), self.look)
        self.form.add_row(Text("Sprite"), sprite)
        table = Table[_FieldRow](
            Text("Fields"),
            lambda _: _FieldRow(tr("field")),
            Text("Add a field, such as hit points or a target."),
            limits.FIELDS,
            ordered=True,
            row_icon=lambda row: icon(_FIELD_ICONS[row.type]),
        )
        self.fields = TableEditor(table, _FieldDetails())
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.form)
        column.addWidget(label(tr("Fields"), "heading"))
        column.addWidget(self.fields, stretch=1)
        self.form.changed.connect(lambda: self._revise())
        self.sprite.changed.connect(lambda frame: self._revise(sprite=frame))
        self.fields.changed.connect(lambda: self._revise(field_rows=self.fields.changes.rows))

    def show_values(self, row: _TypeRow) -> None:
        self._show_form(row)
        self.sprite.show_value(row.sprite)
        self.fields.show_rows(row.field_rows)
        if self.look:
            self.look.show_value(row.look)

    def _show_form(self, row: _TypeRow) -> None:
        self.form.show_values(row)
        self.role_hint.setText(tr(roles.HINTS[row.role]))

    def _revise(self, **values: Any) -> None:
        self._show_form(replace(self.form.values, **values))
        self.changed.emit(self.form.values)


class TypesDialog(TableDialog[_TypeRow]):
    def __init__(
        self,
        parent: QWidget,
        document: Document[Any],
        pictures: Pictures,
        removal_warning: Callable[[EntityType], Text | None],
    ) -> None:
        access, state = document.kind.entities, document.committed
        assert access is not None
        self._types, self._art = access.types(state), document.kind.art(state)
        self._built_in = access.built_in_types
        sprite = SpriteField(self._art, pictures, document.folder, getattr(state, "next_id", 1))
        self.details = _TypeDetails(sprite, access.looks)
        table = Table[_TypeRow](
            Text("Your Own Types"),
            lambda rows: _TypeRow(tr("Type"), _COLORS[len(rows) % len(_COLORS)]),
            Text("Add a type, such as a trap or an altar."),
            limits.ENTITY_TYPES,
            check=self._check,
            removal_warning=lambda row: removal_warning(row.defined()),
            row_icon=lambda row: self.details.sprite.icon_of(row.sprite) or color_icon(row.color),
            section="window.md#your-own-types",
        )
        super().__init__(parent, table, [_TypeRow.of(each) for each in self._types], self.details)
        self.editor.setMinimumSize(700, 540 if access.looks else 400)

    @property
    def changes(self) -> TypeChanges:
        edited = self.editor.changes
        types = tuple(row.defined() for row in edited.rows)
        names = TableChanges(types, edited.origins).names(self._types)
        field_names = {
            self._types[old].name: _renamed_fields(edited.rows[new])
            for old, new in edited.moves.items()
        }
        used = {each.sprite.sheet for each in types if each.sprite}
        brought = self.details.sprite.art[len(self._art) :]
        art = (*self._art, *(sheet for sheet in brought if sheet.id in used))
        return TypeChanges(types, art, names, field_names)

    def _check(self, rows: Sequence[_TypeRow]) -> None:
        check_types([row.defined() for row in rows], self._built_in)


def define_types(
    parent: QWidget,
    document: Document[Any],
    pictures: Pictures,
    removal_warning: Callable[[EntityType], Text | None] = lambda defined: None,
) -> str | None:
    """Run the dialog and make its edit. Gives the name of the type that was left chosen."""
    access, state = document.kind.entities, document.committed
    assert access is not None
    dialog = TypesDialog(parent, document, pictures, removal_warning)
    if not run_dialog(dialog):
        return None
    changes, current = dialog.changes, dialog.editor.list.currentRow()
    renames = any(old != new for old, new in changes.names.items())
    if renames or changes.types != access.types(state):
        document.edit(Text("Define types"), lambda old: access.define_types(old, changes))
    return changes.types[current].name if document.settle() and current >= 0 else None


def _renamed_fields(row: _TypeRow) -> dict[str, str]:
    pairs = ((each.former.name, each.name.strip()) for each in row.field_rows if each.former)
    return {old: new for old, new in pairs if old != new}
