"""The Selection dock: the name, lock and properties of the room or thing that is picked."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from workbench.core import Parameters, Text, parameter
from workbench.dungeon import edits, model
from workbench.dungeon.model import Corridor, Dungeon, Item, Room, Thing, type_title
from workbench.dungeon.parameters import WIDEST_CORRIDOR
from workbench_ui.dungeon.tools import ArrangeTool
from workbench_ui.editor.docks import ANALYSIS, Dock
from workbench_ui.editor.document import Document
from workbench_ui.widgets.basics import ScrollPanel, action_button, label
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.keyvalues import KeyValueEditor, Pairs
from workbench_ui.widgets.translate import tr

SELECTION = Dock("dungeon.selection", Text("Selection"), beside=ANALYSIS)


def _pinned() -> bool:
    return parameter(False, Text("Pinned"), Text("Keep it when the parameters change"))


@dataclass(frozen=True)
class _RoomFields(Parameters):
    name: str = parameter("", Text("Name"), Text("Shown on the map and carried by the exports"))
    text: str = parameter(
        "", Text("Text"), Text("A description, or a note's words"), multiline=True
    )


@dataclass(frozen=True)
class _ThingFields(_RoomFields):
    secret: bool = parameter(False, Text("Secret"), Text("Leave it out of the players' version"))
    pinned: bool = _pinned()


@dataclass(frozen=True)
class _LockFields(Parameters):
    lock: int = parameter(
        1,
        Text("Lock"),
        Text("A key opens the locked doors that have its number"),
        low=1,
        high=model.LAST_LOCK,
    )


@dataclass(frozen=True)
class _CorridorFields(Parameters):
    width: int = parameter(1, Text("Width"), Text("Tiles across"), low=1, high=WIDEST_CORRIDOR)
    pinned: bool = _pinned()


class Inspector(ScrollPanel):
    escaped = Signal()

    def __init__(
        self, document: Document[Dungeon], arrange: ArrangeTool, room_actions: Iterable[QAction]
    ) -> None:
        super().__init__()
        self._document = document
        self._arrange = arrange
        self._shown: Item | None = None
        self.heading = label(role="muted")
        self._room_buttons = QWidget()
        row = QHBoxLayout(self._room_buttons)
        row.setContentsMargins(0, 0, 0, 0)
        for action in room_actions:
            row.addWidget(action_button(action, labelled=True))
        row.addStretch()
        kinds: list[type[Parameters]] = [_LockFields, _RoomFields, _ThingFields, _CorridorFields]
        self._forms = {fields: ParameterForm(fields()) for fields in kinds}
        self.properties = KeyValueEditor()
        for widget in (self.heading, self._room_buttons, *self._forms.values(), self.properties):
            self.column.addWidget(widget)
        self.column.addStretch()
        for form in self._forms.values():
            form.changed.connect(self._change_fields)
        self.properties.changed.connect(self._change_properties)
        document.stepped.connect(self.refresh)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def field(self, name: str) -> QWidget | None:
        """The input for one of the picked item's fields."""
        forms = (self._forms[fields] for fields in _fields_of(self._shown))
        return next((form.fields[name].focusProxy() for form in forms if name in form.fields), None)

    def refresh(self) -> None:
        item = self._shown = self._arrange.item
        self.heading.setText(tr(_heading(item)))
        self._room_buttons.setVisible(isinstance(item, Room))
        for fields, form in self._forms.items():
            form.setVisible(fields in _fields_of(item))
            if fields in _fields_of(item):
                form.show_values(fields(**{name: getattr(item, name) for name in form.fields}))
        self.properties.setVisible(isinstance(item, Room | Thing))
        if isinstance(item, Thing):
            self.properties.show_pairs(self._document.state.properties_of(item).items())
        elif isinstance(item, Room):
            self.properties.show_pairs(item.properties.items())

    def _change_fields(self, values: Parameters, step: Text) -> None:
        new = {key: value for key, value in asdict(values).items() if value != self._old(key)}
        self._revise(step, new)

    def _old(self, name: str) -> object:
        return getattr(self._shown, name, None)

    def _change_properties(self, pairs: Pairs) -> None:
        item = self._shown
        defined = self._document.state.type_named(item.type) if isinstance(item, Thing) else None
        # A value that is its type's default is not stored, so that it follows the type.
        own = {
            key: value for key, value in pairs if not defined or defined.fields.get(key) != value
        }
        self._revise(Text("Change properties"), {"properties": own})
        self.refresh()

    def _revise(self, step: Text, values: dict[str, Any]) -> None:
        if item := self._shown:
            self._document.edit(step, lambda dungeon: edits.revise(dungeon, item.id, **values))


def _fields_of(item: Item | None) -> tuple[type[Parameters], ...]:
    if isinstance(item, Thing):
        return (_LockFields, _ThingFields) if item.lock else (_ThingFields,)
    return () if item is None else (_RoomFields if isinstance(item, Room) else _CorridorFields,)


def _heading(item: Item | None) -> Text:
    match item:
        case Room(rect=rect):
            return Text("Room, id {id}, {width}×{height}", id=item.id, width=rect.w, height=rect.h)
        case Thing():
            return Text("{type}, id {id}", type=type_title(item.type), id=item.id)
        case Corridor():
            return Text("Corridor, id {id}", id=item.id)
    return Text("Click a room or a thing with the Arrange tool to name it, pin it or lock it.")
