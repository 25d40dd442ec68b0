"""The Selection dock: the shared inspector, with a room's commands and a thing's floor."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from workbench.core import Text
from workbench.core.model import roles
from workbench.core.model.entities import Entity
from workbench.core.model.types import EntityType
from workbench.core.parameters import declared_in
from workbench.dungeon.edits.things import move_to_floor, resize_thing
from workbench.dungeon.model.built_in_types import type_title
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Corridor, Part, Room, Thing, idle_fields
from workbench_ui.dungeon.tools.toolkit import Toolkit
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.inspector import Inspector
from workbench_ui.widgets.basics import caption
from workbench_ui.widgets.form import Form
from workbench_ui.widgets.translate import tr

_ROOM_COMMANDS = (
    "dungeon.pin",
    "dungeon.lock",
    "dungeon.mark_start",
    "dungeon.mark_goal",
    "dungeon.stock_room",
    "edit.turn_right",
    "edit.mirror",
    "dungeon.save_template",
)
_SIDES = ("width", "height")


class PartInspector(Inspector):
    def __init__(self, toolkit: Toolkit, commands: ActionSet) -> None:
        hint = Text("Click a room or a thing with the Pointer to name it, pin it or lock it.")
        super().__init__(toolkit.document, toolkit.selection, hint, describe=_heading)
        self._toolkit = toolkit
        self.floor = QComboBox()
        self.floor.setAccessibleName(tr("On floor"))
        self.floor.setToolTip(tr("Move it to another floor"))
        self.floor.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.floor.activated.connect(self._move_to_floor)
        row = QWidget()
        layout = QFormLayout(row)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addRow(caption(tr("On floor"), self.floor), self.floor)
        buttons = (commands[each] for each in _ROOM_COMMANDS)
        self.add_buttons(
            buttons, lambda _: isinstance(toolkit.selection.lone, Room), labelled=False
        )
        self.add_buttons(
            [commands["dungeon.follow_link"]],
            lambda _: bool(getattr(toolkit.selection.lone, "leads_to", 0)),
        )
        self._insert(row, self._show_floor, self.declared)
        self.size_form = Form({name: declared_in(EntityType)[name] for name in _SIDES})
        self.size_form.proposed.connect(self._resize)
        self.add_row(self.size_form, self._show_size)

    def idle_fields(self, entity: Entity) -> list[str]:
        is_a_thing = isinstance(entity, Thing)
        return idle_fields(self._document.state.role_of(entity)) if is_a_thing else []

    def _show_size(self, parts: Sequence[Part]) -> bool:
        dungeon: Dungeon = self._document.state
        if not isinstance(thing := self._selection.lone, Thing):
            return False
        size = dungeon.rect_of(thing)[2:]
        for name, side in zip(_SIDES, size, strict=True):
            self.size_form.fields[name].show_value(side)
        return size != (1, 1) or dungeon.role_of(thing) in (*roles.DOORS, roles.TRAP)

    def _resize(self, name: str, side: int, step: Text | None) -> None:
        if isinstance(thing := self._selection.lone, Thing):
            width, height = self._document.committed.rect_of(thing)[2:]
            size = (side, height) if name == _SIDES[0] else (width, side)
            self._document.edit(step, partial(resize_thing, thing_id=thing.id, size=size))

    def _show_floor(self, parts: Sequence[Part]) -> bool:
        dungeon: Dungeon = self._document.state
        thing = self._selection.lone
        if (
            len(dungeon.floors) == 1
            or not isinstance(thing, Thing)
            or dungeon.role_of(thing) in roles.DOORS
        ):
            return False
        self.floor.clear()
        self.floor.addItems([tr(dungeon.floor_title(k)) for k in range(len(dungeon.floors))])
        self.floor.setCurrentIndex(dungeon.floor_of(thing.id))
        return True

    def _move_to_floor(self, floor: int) -> None:
        (thing_id,) = self._selection.ids
        if floor != self._document.committed.floor_of(thing_id):
            self._document.edit(
                Text("Move"), partial(move_to_floor, thing_id=thing_id, floor=floor), wait=True
            )
            self._toolkit.show_part(thing_id)


def _heading(part: Part) -> Text:
    match part:
        case Room(rect=rect):
            return Text("Room, id {id}, {width}×{height}", id=part.id, width=rect.w, height=rect.h)
        case Corridor():
            return Text("Corridor, id {id}", id=part.id)
    return Text("{type}, id {id}", type=type_title(part.type), id=part.id)
