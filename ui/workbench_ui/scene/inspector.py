"""The Selection dock: the name, box, colour, path and properties of what is selected."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QVBoxLayout, QWidget

from workbench.core import Parameters, Text, counted, parameter
from workbench.core.parameters import Parameter
from workbench.scene import edits, routes
from workbench.scene.model import LONGEST, REACH, THINNEST, Box, SceneObject
from workbench.scene.shapes import sort_of
from workbench_ui.scene.inputs import ColorField, TripleField
from workbench_ui.widgets.basics import ScrollPanel, action_button, label
from workbench_ui.widgets.fields import LineField
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.keyvalues import KeyValueEditor
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.scene.editor import SceneEditor

_BUTTONS = (
    "scene.turn",
    "scene.raise",
    "scene.lower",
    "scene.stack",
    "edit.duplicate",
    "edit.delete",
)


@dataclass(frozen=True)
class Motion(Parameters):
    speed: float = parameter(
        1.5,
        Text("Speed"),
        Text("Tiles a second"),
        low=routes.SLOWEST,
        high=routes.FASTEST,
        step=0.1,
    )
    loop: bool = parameter(
        False, Text("Go round in a loop"), Text("Go on to the start, instead of back the same way")
    )
    steer: bool = parameter(True, Text("Face the way of travel"), Text("Turn at each corner"))


class Inspector(ScrollPanel):
    def __init__(self, editor: "SceneEditor") -> None:
        super().__init__()
        self._editor = editor
        self._shown_ids: list[int] = []
        self.heading = label(role="heading")
        self._empty = label(tr("Click an object to move, resize, name or recolour it."), "muted")
        self.name = LineField(Parameter("", Text("Name"), Text("The exports carry this name")))
        self.position = TripleField(
            Parameter(0.0, Text("Position"), Text("x, y and z of the far corner"), -REACH, REACH),
            ("x", "y", "z"),
        )
        self.box_size = TripleField(
            Parameter(1.0, Text("Size"), Text("Width, depth and height in tiles"), 0, LONGEST),
            ("w", "d", "h"),
        )
        for spin in self.box_size.spins[:2]:
            spin.setMinimum(THINNEST)
        self.color = ColorField(Parameter("", Text("Colour"), Text("The object's main colour")))
        self.motion = ParameterForm(Motion())
        self.properties = KeyValueEditor()
        self._lay_out()
        self._connect()
        self.refresh()

    def refresh(self) -> None:
        editor, scene = self._editor, self._editor.document.state
        ids = self._shown_ids = editor.selection
        thing = editor.lone_selected
        self._empty.setVisible(not ids)
        for widget in (self.heading, self._any):
            widget.setVisible(bool(ids))
        for widget in (self._lone, self._extras):
            widget.setVisible(thing is not None)
        if ids:
            self.color.show_value(scene.find(ids[0]).color)
            self.heading.setText(tr(counted(len(ids), "{count} object", "{count} objects")))
        if thing is None:
            return
        self.heading.setText(tr("{sort}, id {id}", sort=sort_of(scene, thing), id=thing.id))
        self.name.show_value(thing.name)
        self.position.show_value(thing.box[:3])
        self.box_size.show_value(thing.box[3:])
        self.motion.setVisible(thing.route is not None)
        if thing.route:
            self.motion.show_values(Motion.from_mapping(asdict(thing.route)))
        self.properties.show_pairs(thing.properties)

    def finish_typing(self) -> None:
        for widget in (self.name, self.position, self.box_size, self.properties):
            widget.finish_typing()

    def _lay_out(self) -> None:
        self._lone, self._any, self._extras = QWidget(), QWidget(), QWidget()
        rows = QFormLayout(self._lone)
        rows.addRow(tr("Name"), self.name)
        rows.addRow(tr("Position"), self.position)
        rows.addRow(tr("Size"), self.box_size)
        shared = QVBoxLayout(self._any)
        shared.addWidget(self.color)
        shared.addLayout(self._buttons(*_BUTTONS))
        extras = QVBoxLayout(self._extras)
        extras.addWidget(label(tr("Path"), "heading"))
        extras.addLayout(self._buttons("scene.path", "scene.remove_path", labelled=True))
        extras.addWidget(self.motion)
        extras.addWidget(label(tr("Own properties"), "heading"))
        extras.addWidget(self.properties)
        for layout in (rows, shared, extras):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(5)
        for widget in (self._empty, self.heading, self._lone, self._any, self._extras):
            self.column.addWidget(widget)
        self.column.addStretch()

    def _buttons(self, *action_ids: str, labelled: bool = False) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(2)
        for action_id in action_ids:
            row.addWidget(action_button(self._editor.commands[action_id], labelled=labelled))
        row.addStretch()
        return row

    def _connect(self) -> None:
        self.name.changed.connect(lambda name: self._set(Text("Rename object"), name=name))
        self.color.changed.connect(lambda color: self._set(Text("Recolour"), color=color))
        self.properties.changed.connect(
            lambda pairs: self._set(Text("Change properties"), properties=pairs)
        )
        self.position.changed.connect(partial(self._set_box, Text("Move objects"), 0))
        self.box_size.changed.connect(partial(self._set_box, Text("Resize object"), 3))
        self.motion.changing.connect(self._set_motion)
        self.motion.changed.connect(self._set_motion)
        self.motion.cancelled.connect(self._editor.document.cancel_preview)

    def _change(self, step: Text | None, edit: Callable[[SceneObject], SceneObject]) -> None:
        self._editor.document.edit(step, partial(edits.change, ids=self._shown_ids, edit=edit))

    def _set(self, step: Text, **values: Any) -> None:
        self._change(step, lambda thing: replace(thing, **values))

    def _set_box(self, step: Text, first: int, change: tuple[int, float]) -> None:
        values = {Box._fields[first + change[0]]: change[1]}
        self._change(step, lambda thing: replace(thing, box=thing.box._replace(**values)))

    def _set_motion(self, motion: Motion, step: Text | None = None) -> None:
        values = asdict(motion)
        self._change(
            step, lambda each: replace(each, route=each.route and replace(each.route, **values))
        )
