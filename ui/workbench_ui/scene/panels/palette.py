"""The Palette dock: the ground's materials, the objects to place, and the scene's own sprites."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QListView, QVBoxLayout, QWidget

from workbench.core import Text
from workbench.scene import edits, shapes
from workbench.scene.materials import NO_GROUND, ROAD
from workbench.scene.model import SPRITE, Scene, SceneObject, Sprite
from workbench.scene.projection import Projection
from workbench_ui.editor.actions import Menu, switch
from workbench_ui.editor.table_palette import Swatch, TablePalette
from workbench_ui.scene.render.art import art_for, look_of
from workbench_ui.scene.render.renderer import Renderer
from workbench_ui.scene.render.shots import thumbnail, tile_thumbnail
from workbench_ui.widgets.basics import action_button
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_tooltip, tr

_ICON_SIDE = 38
_TILE_SIDE = 20
_BUILT_IN = [shapes.built_in(name) for name in shapes.SHAPES if name != SPRITE]
_Role = Qt.ItemDataRole
_TOYS, _TOYS_SETTING = 0, "scene.toys"
TOYS_ACTION = switch(
    _TOYS_SETTING,
    Text("Toys in the Palette"),
    Text("List the built-in objects beside your own sprites"),
    default=True,
    menu=Menu.KIND,
    group=Text("Sprites"),
    submenu=True,
)


class _Swatches(QAbstractListModel):
    """A picture is made when its row first shows: a map may bring thousands of sprites."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._titles: Sequence[str] = ()
        self._picture: Callable[[int], QIcon] = lambda row: QIcon()
        self._icons: dict[int, QIcon] = {}

    def fill(self, titles: Sequence[str], picture: Callable[[int], QIcon]) -> None:
        self.beginResetModel()
        self._titles, self._picture, self._icons = titles, picture, {}
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._titles)

    def data(
        self, index: QModelIndex | QPersistentModelIndex, role: int = _Role.DisplayRole
    ) -> Any:
        row = index.row()
        if role == _Role.DecorationRole:
            if row not in self._icons:
                self._icons[row] = self._picture(row)
            return self._icons[row]
        if role == _Role.ToolTipRole:
            return as_tooltip(self._titles[row])
        if role == _Role.DisplayRole:
            return self._titles[row].replace("_", "_\u200b")  # So that a long name can wrap.
        return self._titles[row] if role == _Role.AccessibleTextRole else None


class _SwatchView(QListView):
    picked = Signal(int)

    def __init__(self, grid: QSize) -> None:
        super().__init__()
        self.swatches = _Swatches(self)
        self.setModel(self.swatches)
        self.setAccessibleName(tr("Objects"))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(_ICON_SIDE, _ICON_SIDE))
        self.setUniformItemSizes(True)
        self._grid = grid
        self._showing = False
        self.clicked.connect(lambda index: self.picked.emit(index.row()))
        self.selectionModel().selectionChanged.connect(self._follow)

    def lay_out(self, titles: Sequence[str]) -> None:
        """Use a grid if all names fit under their pictures, and else a row for each."""
        longest = self.fontMetrics().horizontalAdvance(max(titles, key=len, default=""))
        fits = longest <= self._grid.width() - 2
        self.setViewMode(QListView.ViewMode.IconMode if fits else QListView.ViewMode.ListMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(not fits)
        self.setGridSize(self._grid if fits else QSize())
        width, height = self._grid.width() - 2, self._grid.height() - 2
        size = f"width: {width}px; height: {height}px" if fits else f"height: {_ICON_SIDE + 4}px"
        self.setStyleSheet(f"QListView::item {{ padding: 0; {size}; }}")

    def show_row(self, row: int | None) -> None:
        self._showing = True
        index = QModelIndex() if row is None else self.swatches.index(row)
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )
        self._showing = False

    def _follow(self) -> None:
        if not self._showing and (rows := self.selectedIndexes()):
            self.picked.emit(rows[-1].row())


class ObjectPalette(QWidget):
    picked = Signal()
    material_picked = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.chosen = _BUILT_IN[0]
        """What the Place tool puts down."""
        self.material, self._material_count = ROAD, 0
        self.tile = 0
        """The sprite that the brushes paint, if a tile was picked after the last material."""
        self._models: list[SceneObject] = []
        self._listed: list[SceneObject] = []
        self._renderer: Renderer | None = None
        self._shown_sprites: object = None
        self._shown_ground: object = None
        line = self.fontMetrics().height()
        self.materials = TablePalette(Text("Materials…"), columns=8, lines=2)
        self.list = _SwatchView(QSize(_ICON_SIDE + 16, _ICON_SIDE + line + 9))
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.groups = QComboBox()
        self.groups.setAccessibleName(tr("Group"))
        self.groups.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._filters = QWidget()
        filters = QHBoxLayout(self._filters)
        filters.setContentsMargins(0, 0, 0, 0)
        for each in (self.search, self.groups):
            filters.addWidget(each, stretch=1)
        self.search.textChanged.connect(self._list_from_top)
        self.groups.activated.connect(self._list_from_top)
        settings.changed.connect(self._follow_setting)
        self.materials.chosen.connect(self.pick_material)
        self.list.picked.connect(self._pick)
        self._buttons = QHBoxLayout()
        self._buttons.setSpacing(0)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.setSpacing(2)
        column.addWidget(self.materials)
        column.addWidget(self._filters)
        column.addWidget(self.list, stretch=1)
        column.addLayout(self._buttons)

    def add_buttons(self, first: QAction, *others: QAction) -> None:
        self._buttons.addWidget(action_button(first, labelled=True))
        self._buttons.addStretch()
        for action in others:
            self._buttons.addWidget(action_button(action))

    def show_art(self, renderer: Renderer) -> None:
        scene = renderer.stage.scene
        if renderer.ground_art is not self._shown_ground:
            self._shown_ground = renderer.ground_art
            self._show_materials(renderer)
        if (shown := (renderer.sprites, scene.layout.projection)) != self._shown_sprites:
            self._shown_sprites = shown
            self._show_objects(renderer)

    def choose(self, shape: str, sprite: int | None = None) -> None:
        """Choose the object to place, or the first if there is no such object any more."""
        sorts = {(model.shape, model.sprite): model for model in self._models}
        self.chosen = sorts.get((shape, sprite), self._models[0])
        self._show_chosen()

    @property
    def marked(self) -> set[int | None]:
        """The ids of the sprites that are selected in the list."""
        rows = (each.row() for each in self.list.selectedIndexes())
        return {self._listed[row].sprite for row in rows} or {self.chosen.sprite}

    def choose_material(self, material: int) -> None:
        self.material = material if material <= self._material_count else 1
        self.materials.show_choice(self.material)

    def pick_material(self, material: int) -> None:
        """Choose a material as the user does, which also takes up a brush."""
        self.choose_material(material)
        self.tile = 0
        self.material_picked.emit()

    def chosen_sprite(self, scene: Scene) -> Sprite | None:
        return scene.sprite(self.chosen.sprite)

    def turn_chosen(self, scene: Scene, step: int) -> None:
        self.chosen = edits.next_facing(scene, self.chosen, step)

    def _show_materials(self, renderer: Renderer) -> None:
        materials, art = renderer.stage.scene.materials, renderer.ground_art
        swatches = [
            Swatch(number, each.title, _untinted(tile_thumbnail(art, number, 2 * _TILE_SIDE)))
            for number, each in enumerate(materials, 1)
        ]
        nothing = Swatch(NO_GROUND, Text("No ground"), icon("cancel", "muted"))
        self.materials.show_swatches([*swatches, nothing])
        self._material_count = len(materials)
        self.choose_material(self.material)

    def _show_objects(self, renderer: Renderer) -> None:
        is_first, self._renderer, sprites = not self._models, renderer, renderer.stage.scene.sprites
        self._models = [*map(shapes.of_sprite, sprites), *_BUILT_IN]
        self.chosen = self._models[0] if is_first else self.chosen
        group = self.groups.currentData()
        self.groups.clear()
        self.groups.addItem(tr("All"))
        for name in sorted({each.group for each in sprites} - {""}, key=str.casefold):
            self.groups.addItem(name, name)
        self.groups.addItem(tr("Toys"), _TOYS)
        self.groups.setCurrentIndex(max(self.groups.findData(group), 0))
        self._filters.setVisible(bool(sprites))
        if not any(each.id == self.tile and not each.solid for each in sprites):
            self.tile = 0
        self._list()
        self.choose(self.chosen.shape, self.chosen.sprite)

    def _list_from_top(self) -> None:
        self.list.scrollToTop()
        self._list()

    def _list(self) -> None:
        """List what is in the group and has every word of the search."""
        if self._renderer is None:
            return
        whole, sprites = self._renderer.stage.scene, self._renderer.sprites
        scene = replace(whole, objects=())
        group, words = self.groups.currentData(), self.search.text().casefold().split()
        hides_toys = group is None and scene.sprites and not self._settings.get(_TOYS_SETTING, True)
        models, titles = [], []
        for model in self._models:
            sprite, title = scene.sprite(model.sprite), tr(shapes.sort_of(scene, model))
            own = sprite.group if sprite else _TOYS
            is_found = all(
                word in f"{title} {sprite.group if sprite else ''}".casefold() for word in words
            )
            if is_found and group in (None, own) and (sprite or not hides_toys):
                models.append(model)
                is_tile = sprite and not sprite.solid  # Its number tells it from the others.
                titles.append(title.removeprefix(f"{own} ") if is_tile else title)

        def picture(row: int) -> QIcon:
            look = look_of(models[row], scene, sprites)
            look = look if look.frame else look._replace(projection=Projection())
            return _untinted(thumbnail(art_for(look), 2 * _ICON_SIDE))

        self._listed = models
        self.list.lay_out(
            [title for title, each in zip(titles, models, strict=True) if each.sprite]
        )
        self.list.swatches.fill(titles, picture)
        self._show_chosen()

    def _show_chosen(self) -> None:
        sorts = [(each.shape, each.sprite) for each in self._listed]
        sort = self.chosen.shape, self.chosen.sprite
        self.list.show_row(sorts.index(sort) if sort in sorts else None)

    def _follow_setting(self, key: str) -> None:
        if key == _TOYS_SETTING:
            self._list()

    def _pick(self, row: int) -> None:
        self.chosen = self._listed[row]
        sprite = self._renderer and self._renderer.stage.scene.sprite(self.chosen.sprite)
        self.tile = sprite.id if sprite and not sprite.solid else 0
        self.picked.emit()


def _untinted(image: QImage) -> QIcon:
    picture = QPixmap.fromImage(image)
    swatch = QIcon(picture)
    swatch.addPixmap(picture, QIcon.Mode.Selected)
    return swatch
