"""The Selection dock: the shared inspector, with rows for an object's box, path and layer."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QSizePolicy,
    QWidget,
)

from workbench.core import Text
from workbench.scene.model import LONGEST, REACH, THINNEST, Box, Route, Scene, SceneObject
from workbench.scene.shapes import sort_of
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.document import Document
from workbench_ui.editor.inspector import Inspector
from workbench_ui.scene.tools.base import ObjectSelection
from workbench_ui.widgets.basics import action_button, row_of
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.translate import tr

_BUTTONS = (
    "edit.turn_right",
    "scene.raise",
    "scene.lower",
    "scene.stack",
    "edit.duplicate",
    "edit.delete",
)
_RANGES = [(-REACH, REACH)] * 3 + [(THINNEST, LONGEST)] * 2 + [(0, LONGEST)]


class BoxRows(QWidget):
    changed = Signal(str, float)
    """The name of a field of `Box`, and its value."""

    def __init__(self) -> None:
        super().__init__()
        self.spins = {name: QDoubleSpinBox(singleStep=0.25) for name in Box._fields}
        rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setVerticalSpacing(5)
        for title, names in ((tr("Position"), "xyz"), (tr("Size"), "wdh")):
            row = QHBoxLayout()
            rows.addRow(title, row)
            for name in names:
                row.addWidget(self.spins[name])
                self.spins[name].setAccessibleName(f"{title} {name}")
        for (name, spin), limits in zip(self.spins.items(), _RANGES, strict=True):
            spin.setRange(*limits)
            spin.setKeyboardTracking(False)
            spin.setPrefix(f"{name} ")
            spin.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
            spin.setStyleSheet("padding-right: 2px")
            spin.setMinimumWidth(48)
            spin.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            spin.valueChanged.connect(partial(self.changed.emit, name))

    def follow(self, things: Sequence[SceneObject]) -> bool:
        for spin, number in zip(self.spins.values(), things[0].box, strict=True):
            with QSignalBlocker(spin):
                spin.setValue(number)
        return len(things) == 1


class SceneInspector(Inspector):
    def __init__(
        self, document: Document[Scene], selection: ObjectSelection, commands: ActionSet
    ) -> None:
        hint = Text("Click an object to move, resize, name or recolour it.")
        super().__init__(document, selection, hint, describe=partial(_heading, document))
        self.box, self.motion, self.layer = BoxRows(), ParameterForm(Route(())), QComboBox()
        self.layer.setAccessibleName(tr("Layer"))
        layer_row = QWidget()
        form = QFormLayout(layer_row)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Layer"), self.layer)
        self.add_buttons((commands[each] for each in _BUTTONS), labelled=False)
        self.add_buttons([commands["scene.footprint"]], self._lacks_footprint)
        self.add_buttons([commands["scene.join_tiles"]], self._are_tiles)
        self.add_row(self.box, self.box.follow)
        self.add_row(layer_row, self._follow_layer)
        path_buttons = (
            action_button(commands[each], labelled=True)
            for each in ("scene.path", "scene.remove_path")
        )
        self.add_row(row_of(*path_buttons), lambda things: len(things) == 1)
        self.add_row(self.motion, self._follow_motion)
        self.box.changed.connect(self._set_box)
        self.layer.activated.connect(self._set_layer)
        self.motion.changing.connect(self._set_motion)
        self.motion.changed.connect(self._set_motion)
        self.motion.cancelled.connect(document.cancel_preview)

    def idle_fields(self, entity: Any) -> list[str]:
        """List the object's own switch too, where its sprite can be walked on anyway."""
        sprite = self._document.state.sprite(entity.sprite)
        is_walkable = sprite and (sprite.walkable or sprite.form in ("slope", "stairs"))
        idle = super().idle_fields(entity)
        return [*idle, "platform"] if is_walkable and not entity.platform else idle

    def _lacks_footprint(self, things: Sequence[SceneObject]) -> bool:
        sprite = self._document.state.sprite(things[0].sprite)
        return sprite is not None and not sprite.solid

    def _are_tiles(self, things: Sequence[SceneObject]) -> bool:
        return len(things) > 1 and self._lacks_footprint(things)

    def _follow_layer(self, things: Sequence[SceneObject]) -> bool:
        layers = self._document.state.layers
        self.layer.clear()
        for layer in layers:
            self.layer.addItem(layer.name, layer.id)
        is_shared = len({each.layer for each in things}) == 1
        self.layer.setCurrentIndex(self.layer.findData(things[0].layer) if is_shared else -1)
        return len(layers) > 1

    def _follow_motion(self, things: Sequence[SceneObject]) -> bool:
        if path := things[0].path:
            self.motion.show_values(path)
        return len(things) == 1 and path is not None

    def _set_box(self, name: str, value: float) -> None:
        step = Text("Move") if name in "xyz" else Text("Resize")
        self.change(step, lambda thing: replace(thing, box=thing.box._replace(**{name: value})))

    def _set_layer(self) -> None:
        self.change(Text("Move to layer"), partial(replace, layer=self.layer.currentData()))

    def _set_motion(self, motion: Route, step: Text | None = None) -> None:
        manner = {name: value for name, value in asdict(motion).items() if name != "points"}
        self.change(
            step, lambda each: replace(each, path=each.path and replace(each.path, **manner))
        )


def _heading(document: Document[Scene], thing: SceneObject) -> Text:
    return Text("{sort}, id {id}", sort=sort_of(document.state, thing), id=thing.id)
