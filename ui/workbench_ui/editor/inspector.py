"""The dock that shows and changes the fields of whatever entities are selected."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from workbench.core import DocumentError, Text, verbatim
from workbench.core.model.entities import Entity, Properties, properties_of, with_properties
from workbench.core.model.types import EntityType, Value, type_named
from workbench.core.parameters import Parameter, declared_in
from workbench_ui.editor.document import Document
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.widgets.basics import ScrollPanel, action_button, label, row_of
from workbench_ui.widgets.form import Form, not_applying
from workbench_ui.widgets.keys import ENTER_KEYS
from workbench_ui.widgets.keyvalues import KeyValueEditor, Pairs
from workbench_ui.widgets.translate import tr

Change = Callable[[Any], Any]
Follow = Callable[[Sequence[Any]], bool]
"""Given the selected entities, of which there are some, says whether a row is shown."""

_MOST_COMPARED = 500
_MOST_ROWS = 200
_WIDEST_CAPTION = 120


class _Section(QWidget):
    """A form that is made anew when its declarations are others."""

    proposed = Signal(str, object, object)
    cancelled = Signal()

    def __init__(self, entities: Callable[[], Mapping[int, Entity]]) -> None:
        super().__init__()
        self._entities = entities
        self._shown: dict[str, list[object]] = {}
        self.form = Form({})
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.form)

    def show_records(
        self, declared: Mapping[str, Parameter], records: Sequence[Mapping[str, object]]
    ) -> None:
        """Show the values that changed. The rest are left alone, so as not to disturb typing."""
        if declared != self.form.declared:
            self._replace_form(declared)
        for name, field in self.form.fields.items():
            values = list(dict.fromkeys(record[name] for record in records))[:2]
            if values != self._shown.get(name):
                self._shown[name] = values
                field.show_value(values[0])
                if len(values) > 1:
                    field.show_mixed()
        self.setVisible(bool(declared))

    def forget(self) -> None:
        self._shown.clear()

    def _replace_form(self, declared: Mapping[str, Parameter]) -> None:
        old, self.form = self.form, Form(declared, self._entities)
        old.blockSignals(True)
        old.hide()
        old.deleteLater()
        self.form.more.setChecked(old.more.isChecked())
        self.form.proposed.connect(self.proposed)
        self.form.cancelled.connect(self.cancelled)
        self._column.addWidget(self.form)
        self.form.show()
        self.forget()


class Inspector(ScrollPanel):
    """The fields of the selected entities.

    It has a heading, buttons, declared fields, a kind's own rows, the fields of the
    user's type, and free properties."""

    escaped = Signal()
    """Esc or Enter: the keyboard should go back to the view."""

    def __init__(
        self,
        document: Document[Any],
        selection: EntitySelection[Any],
        hint: Text,
        *,
        describe: Callable[[Any], Text] | None = None,
        takes_type: Callable[[Any], bool] = lambda entity: True,
    ) -> None:
        """`hint` shows while nothing is selected, and `describe` gives a lone entity's heading."""
        super().__init__()
        assert document.kind.entities is not None
        self._document, self._access, self._selection = document, document.kind.entities, selection
        self._describe, self._takes_type = describe or _title_and_id, takes_type
        self._rows: list[tuple[QWidget, Follow]] = []
        self.heading = label(role="heading")
        self._hint = label(tr(hint), "muted")
        self.declared, self.type, self.typed = (_Section(self._by_id) for _ in range(3))
        self.properties = KeyValueEditor()
        for widget in (self._hint, self.heading, *self._sections, self.properties):
            self.column.addWidget(widget)
        self.column.addStretch()
        for section in self._sections:
            section.proposed.connect(partial(self._propose, section))
            section.cancelled.connect(document.cancel_preview)
            section.cancelled.connect(self._show_afresh)
        self.properties.changed.connect(self._set_free_properties)
        selection.changed.connect(self._show_afresh)
        document.stepped.connect(self.refresh)
        document.abandoned.connect(self._show_afresh)
        self.refresh()

    def add_buttons(
        self, actions: Iterable[QAction], shown: Follow = bool, *, labelled: bool = True
    ) -> None:
        buttons = (action_button(action, labelled=labelled) for action in actions)
        row = row_of(*buttons, spacing=4 if labelled else 0)
        self._insert(row, shown, self.declared)

    def add_row(self, widget: QWidget, follow: Follow) -> None:
        """Add a widget that `follow` shows and brings up to date. Its edits go through `change`."""
        self._insert(widget, follow, self.type)

    def change(self, step: Text | None, change: Change) -> None:
        """Replace each selected entity by `change` of it. Without a step, it is a preview."""
        ids, access = self._selection.ids, self._access

        def revised(state: Any) -> Any:
            by_id = access.by_id(state)
            olds = (by_id[each] for each in ids if each in by_id)
            news = [new for old in olds if (new := change(old)) != old]
            return access.revise(state, news) if news else state

        self._document.edit(step, revised)

    def idle_fields(self, entity: Entity) -> list[str]:
        """List the declared fields that mean nothing for an entity, and so are hidden."""
        return not_applying(declared_in(type(entity)), entity)

    def field(self, name: str) -> QWidget | None:
        """The input for a declared field, or for one of the user's type."""
        forms = (section.form for section in self._sections if not section.isHidden())
        return next((form.fields[name].focusProxy() for form in forms if name in form.fields), None)

    def type_into(self, name: str = "name") -> None:
        """Give a field the keyboard. Bring the dock forward first."""
        if field := self.field(name):
            field.activateWindow()
            field.setFocus()
            self.ensureWidgetVisible(field)
            if isinstance(field, QLineEdit):
                field.selectAll()

    def refresh(self) -> None:
        by_id, ids = self._by_id(), self._selection.ids
        entities = [by_id[each] for each in ids[:_MOST_COMPARED] if each in by_id]
        self._hint.setVisible(not entities)
        self.heading.setVisible(bool(entities))
        if entities:
            several = Text("{count:,} selected", count=len(ids))
            self.heading.setText(tr(several if len(ids) > 1 else self._describe(entities[0])))
        self._show_declared(entities)
        self._show_types(entities, self._access.types(self._document.state))
        self._line_up()
        for widget, follow in self._rows:
            widget.setVisible(bool(entities) and follow(entities))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, *ENTER_KEYS):
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    @property
    def _sections(self) -> tuple[_Section, ...]:
        return self.declared, self.type, self.typed

    def _by_id(self) -> Mapping[int, Entity]:
        return self._access.by_id(self._document.state)

    def _insert(self, widget: QWidget, follow: Follow, above: QWidget) -> None:
        self.column.insertWidget(self.column.indexOf(above), widget)
        self._rows.append((widget, follow))
        self.refresh()

    def _line_up(self) -> None:
        """Give all captions one width, so that the inputs start at one edge."""
        forms = [section.form for section in self._sections]
        forms += (widget for widget, _ in self._rows if isinstance(widget, Form))
        captions = [each for form in forms for each in form.captions]
        widest = max((each.sizeHint().width() for each in captions), default=0)
        for each in captions:
            each.setFixedWidth(min(widest, _WIDEST_CAPTION))

    def _show_afresh(self) -> None:
        for section in self._sections:
            section.forget()
        self.refresh()

    def _show_declared(self, entities: Sequence[Entity]) -> None:
        tables = [declared_in(each) for each in dict.fromkeys(map(type, entities))] or [{}]
        shared = {name: each for name, each in tables[0].items() if all(name in t for t in tables)}
        records = [{name: getattr(entity, name) for name in shared} for entity in entities]
        self.declared.show_records(shared, records)
        self.declared.form.hide_rows({name for each in entities for name in self.idle_fields(each)})

    def _show_types(self, entities: Sequence[Entity], types: Sequence[EntityType]) -> None:
        is_offered = bool(types and entities) and all(map(self._may_retype, entities))
        choice = {"type": _type_choice(types)} if is_offered else {}
        self.type.show_records(choice, [{"type": entity.type} for entity in entities])
        names = {entity.type for entity in entities}
        defined = type_named(types, names.pop()) if len(names) == 1 else None
        fields = defined.fields[:_MOST_ROWS] if defined else ()
        records = [properties_of(entity, types) for entity in entities]
        self.typed.show_records({each.name: each.declaration for each in fields}, records)
        self.properties.setVisible(bool(entities))
        pairs = tuple(_shared_free_properties(entities, types).items())
        if pairs != self.properties.pairs:
            self.properties.show_pairs(pairs)

    def _may_retype(self, entity: Entity) -> bool:
        return entity.type not in self._access.built_in_types and self._takes_type(entity)

    def _propose(self, section: _Section, name: str, value: Value, step: Text | None) -> None:
        declared, types = section.form.declared[name], self._access.types(self._document.committed)
        is_interim = section.form.fields[name].is_interim
        try:
            value = declared.checked(tr(declared.label), value)
        except DocumentError as error:
            self._show_afresh()
            section.form.refuse(error, name)
            return

        def changed(entity: Any) -> Any:
            if section is self.typed:
                return with_properties(entity, {**entity.properties, name: value}, types)
            is_own = section is self.type or name in declared_in(type(entity))
            return replace(entity, **{name: value}) if is_own else entity

        self.change(step, changed)
        if step is not None and not is_interim and not self._document.computing:
            self._show_afresh()  # The edit may have been refused, or its value tidied.

    def _set_free_properties(self, pairs: Pairs) -> None:
        by_id, types = self._by_id(), self._access.types(self._document.committed)
        entities = [by_id[each] for each in self._selection.ids[:_MOST_COMPARED] if each in by_id]
        before, after = _shared_free_properties(entities, types), dict(pairs)
        written: Properties = {name: text for name, text in pairs if before.get(name) != text}

        def changed(entity: Entity) -> Entity:
            own = entity.properties
            kept = {name: own[name] for name in own if name not in before}
            shared = {name: own.get(name, "") for name in after if name in own or name in written}
            return with_properties(entity, shared | kept | dict(written), types)

        self.change(Text("Change properties"), changed)
        if not self._document.computing:  # Until then the rows are ahead of the document.
            self.refresh()


def _title_and_id(entity: Entity) -> Text:
    title = entity.title if entity.name or entity.type else Text("Unnamed")
    return Text("{type}, id {id}", type=title, id=entity.id)


def _type_choice(types: Sequence[EntityType]) -> Parameter:
    choices = {"": Text("No type"), **{each.name: verbatim(each.name) for each in types}}
    hint = Text("One of your own types, which gives it that type's fields")
    return Parameter("", Text("Type"), hint, choices=choices)


def _shared_free_properties(
    entities: Sequence[Entity], types: Sequence[EntityType]
) -> dict[str, str]:
    """The properties that are no field of a type, and that all have with one value."""
    if not entities:
        return {}
    used = filter(None, (type_named(types, name) for name in {each.type for each in entities}))
    typed = {field.name for defined in used for field in defined.fields}
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in entities[0].properties.items()
        if name not in typed and all(each.properties.get(name) == value for each in entities)
    }
