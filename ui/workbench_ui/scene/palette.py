"""The Palette dock: the ground's materials, the objects to place, and the scene's own sprites."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from workbench.scene import shapes
from workbench.scene.model import Scene, SceneObject, Sprite
from workbench.scene.projection import Projection
from workbench_ui.editor.actions import ActionSet
from workbench_ui.scene.actions import MATERIALS, material_action_id
from workbench_ui.scene.art import Look
from workbench_ui.scene.shots import thumbnail, tile_thumbnail
from workbench_ui.widgets.basics import action_button
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_tooltip, tr

_ICON_SIDE = 38
_TILE_SIDE = 30
_BUILT_IN = [shapes.built_in(name) for name in shapes.SHAPES if name != shapes.SPRITE]


class ObjectPalette(QWidget):
    picked = Signal()

    def __init__(self, commands: ActionSet) -> None:
        super().__init__()
        self.chosen = _BUILT_IN[0]
        """What the Place tool puts down."""
        self._models: list[SceneObject] = []
        self._shown: tuple[tuple[Sprite, ...], Projection | None] | None = None
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Objects"))
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setIconSize(QSize(_ICON_SIDE, _ICON_SIDE))
        self.list.setGridSize(QSize(_ICON_SIDE + 14, _ICON_SIDE + self.fontMetrics().height() + 9))
        self.list.setStyleSheet("QListWidget::item { padding: 2px 0; }")
        self.list.itemSelectionChanged.connect(self._pick)
        self.list.itemClicked.connect(self._pick)
        buttons = QHBoxLayout()
        buttons.addWidget(action_button(commands["scene.import_sprite"], labelled=True))
        buttons.addStretch()
        for action_id in ("scene.edit_sprite", "scene.remove_sprite"):
            buttons.addWidget(action_button(commands[action_id]))
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.setSpacing(2)
        column.addLayout(_material_buttons(commands))
        column.addWidget(self.list)
        column.addLayout(buttons)

    def show_scene(self, scene: Scene) -> None:
        shown = scene.sprites, scene.layout.projection if scene.sprites else None
        if shown == self._shown:
            return
        self._shown = shown
        self._models = [*_BUILT_IN, *map(shapes.of_sprite, scene.sprites)]
        with QSignalBlocker(self.list):
            self.list.clear()
            for model in self._models:
                self.list.addItem(self._item(model, scene))
        self.choose(self.chosen.shape, self.chosen.sprite)

    def choose(self, shape: str, sprite: int | None = None) -> None:
        """The first is chosen if there is no such object any more."""
        sorts = [(model.shape, model.sprite) for model in self._models]
        row = sorts.index((shape, sprite)) if (shape, sprite) in sorts else 0
        self.chosen = self._models[row]
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(row)

    def turn_chosen(self, quarters: int) -> None:
        facing = (self.chosen.facing + quarters) % 4
        self.chosen = replace(self.chosen, box=self.chosen.box.turned(quarters), facing=facing)

    def _item(self, model: SceneObject, scene: Scene) -> QListWidgetItem:
        projection = scene.layout.projection if model.sprite else Projection()
        picture = QPixmap.fromImage(thumbnail(Look.of(model, scene, projection), 2 * _ICON_SIDE))
        untinted = QIcon(picture)
        untinted.addPixmap(picture, QIcon.Mode.Selected)
        item = QListWidgetItem(untinted, tr(shapes.sort_of(scene, model)))
        item.setSizeHint(self.list.gridSize() - QSize(2, 2))
        item.setToolTip(as_tooltip("{}\n{:g} × {:g} × {:g}".format(item.text(), *model.box[3:])))
        return item

    def _pick(self) -> None:
        if rows := self.list.selectedIndexes():
            self.chosen = self._models[rows[0].row()]
            self.picked.emit()


def _material_buttons(commands: ActionSet) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(1)
    for material in MATERIALS:
        action = commands[material_action_id(material)]
        action.setIconVisibleInMenu(False)
        if material:
            action.setIcon(QIcon(QPixmap.fromImage(tile_thumbnail(material, 2 * _TILE_SIDE))))
        else:
            action.setIcon(icon("cancel", "muted"))
        button = action_button(action)
        button.setIconSize(QSize(_TILE_SIDE, _TILE_SIDE) if material else QSize(20, 20))
        button.setFixedSize(_TILE_SIDE + 6, _TILE_SIDE + 2)
        button.setStyleSheet("QToolButton { padding: 0; }")
        row.addWidget(button)
    row.addStretch()
    return row
