"""The Themes dock: the themes to dress a floor in, and the tiles and props of the one in use."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyledItemDelegate,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.art.stacks import Stack
from workbench.art.style import MOST_SYMBOLS
from workbench.art.themes import Theme
from workbench.core import Progress, Text
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes import edits
from workbench.dungeon.themes.dressing import stacks_of
from workbench.dungeon.themes.learning import summary
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.tools.toolkit import PLACE_PROP, SET_TILE, Toolkit
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.editor.refresh import Refresh
from workbench_ui.editor.sheets import image_icon
from workbench_ui.widgets.basics import PanelList, action_button, label, more_button, row_of
from workbench_ui.widgets.translate import as_tooltip, tr

THEMES = Dock("dungeon.themes", Text("Themes"), beside=PROPERTIES)
BUILT_IN_TITLES = {
    "auto": Text("As the generator suggests"),
    "keep": Text("Keep walls"),
    "cave": Text("Cave walls"),
    "crypt": Text("Crypt walls"),
}
_TILE = 32
_MORE = (
    ("theme.assign", "theme.open"),
    ("theme.everywhere", "theme.suit"),
    ("theme.revise", "theme.save", "theme.remove"),
)


def theme_titles(dungeon: Dungeon) -> dict[str, Text]:
    return BUILT_IN_TITLES | {theme.name: theme.title for theme in dungeon.themes}


def name_in_use(kit: Toolkit) -> str:
    """The name of the theme of the selected area, or else of the floor on show."""
    floor, area = kit.current.floor, kit.area
    holding = (each.theme for each in floor.theme_areas[::-1] if area and each.rect.holds(area[:2]))
    return next(holding, floor.theme)


def theme_in_use(kit: Toolkit) -> Theme | None:
    """The theme in use, unless it is built in."""
    name = name_in_use(kit)
    return next((each for each in kit.document.committed.themes if each.name == name), None)


class _Palettes(NamedTuple):
    facts: list[Text]
    stacks: list[tuple[Stack, QImage]]
    props: list[tuple[str, QImage]]


class ThemesPanel(QWidget):
    def __init__(self, kit: Toolkit, commands: ActionSet) -> None:
        super().__init__()
        self._kit, self._listed = kit, object()
        self._contents = _Palettes([], [], [])
        self.heading = label(role="muted")
        self.choice = QComboBox()
        self.choice.setAccessibleName(tr("Themes"))
        self.choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tiles = _palette(tr("Tiles"), tr("A theme of your own shows its tiles here."))
        self.props = _palette(tr("Props"), tr("Props are found in samples, or cut from a sheet."))

        def actions(*names: str) -> list[QAction]:
            return [commands[f"dungeon.{name}"] for name in names]

        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.tiles, tr("Tiles"))
        self.tabs.addTab(self.props, tr("Props"))
        of_props = more_button(actions("props.cut", "props.revise", "props.remove"))
        self.tabs.setCornerWidget(
            row_of(*map(action_button, actions("seams", "props.scatter")), of_props)
        )
        top = QHBoxLayout()
        top.addWidget(self.heading, stretch=1)
        top.addWidget(action_button(commands["dungeon.theme.learn"], labelled=True))
        choice = QHBoxLayout()
        choice.addWidget(self.choice, stretch=1)
        choice.addWidget(more_button(*(actions(*names) for names in _MORE)))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 4, 4, 2)
        column.setSpacing(2)
        column.addLayout(top)
        column.addLayout(choice)
        column.addWidget(self.tabs, stretch=1)
        self.example = action_button(commands["dungeon.theme.example"], labelled=True)
        column.addWidget(self.example)
        self._refresh = Refresh(self.choice, self._show_contents)
        self.choice.activated.connect(self._dress)
        self.tiles.currentRowChanged.connect(self._take_tile)
        self.tiles.itemPressed.connect(lambda: self._take_tile(self.tiles.currentRow()))
        self.props.currentRowChanged.connect(self._take_prop)
        self.props.itemPressed.connect(lambda: self._take_prop(self.props.currentRow()))
        self.refresh()

    def refresh(self) -> None:
        kit = self._kit
        titles, name = theme_titles(kit.document.committed), name_in_use(kit)
        self.example.setVisible(not kit.document.committed.themes)
        self.heading.setText(
            tr("Theme of the selection") if kit.area else tr("Theme of this floor")
        )
        if list(titles) != list(map(self.choice.itemData, range(self.choice.count()))):
            self.choice.clear()
            for key, title in titles.items():
                self.choice.addItem(tr(title), key)
        self.choice.setCurrentIndex(max(self.choice.findData(name), 0))
        theme, tileset = theme_in_use(kit), kit.tileset()
        if (theme, tileset) != self._listed:
            self._listed = theme, tileset
            self._refresh.request(partial(_contents, kit.document.committed, theme, tileset))

    def _dress(self) -> None:
        name, area = self.choice.currentData(), self._kit.area
        self._kit.current.edit(Text("Change theme"), partial(edits.set_theme, name=name, rect=area))

    def _show_contents(self, contents: _Palettes) -> None:
        self._contents = contents
        self.choice.setToolTip(as_tooltip("\n".join(map(tr, contents.facts))))
        for palette, rows in ((self.tiles, contents.stacks), (self.props, contents.props)):
            with QSignalBlocker(palette):
                palette.clear()
                for key, image in rows:
                    item = QListWidgetItem(image_icon(image), "", palette)
                    item.setToolTip(as_tooltip(key) if isinstance(key, str) else "")
                    if key == self._kit.choices.prop:
                        palette.setCurrentItem(item)

    def _take_tile(self, row: int) -> None:
        if row >= 0:
            self._kit.choose(stack=self._contents.stacks[row][0])
            self._kit.tools.choose(SET_TILE)

    def _take_prop(self, row: int) -> None:
        if row >= 0:
            self._kit.choose(prop=self._contents.props[row][0])
            self._kit.tools.choose(PLACE_PROP)


def _palette(name: str, placeholder: str) -> QListWidget:
    palette = PanelList(name, placeholder)
    palette.setItemDelegate(QStyledItemDelegate(palette))
    palette.setViewMode(QListWidget.ViewMode.IconMode)
    palette.setMovement(QListWidget.Movement.Static)
    palette.setIconSize(QSize(_TILE, _TILE))
    palette.setGridSize(QSize(_TILE + 8, _TILE + 8))
    return palette


def _contents(
    dungeon: Dungeon, theme: Theme | None, tileset: Tileset, progress: Progress
) -> _Palettes:
    if theme is None:
        return _Palettes([], [], [])
    painter, stacks = tileset.themes, stacks_of(dungeon, theme)[:MOST_SYMBOLS]
    return _Palettes(
        summary(theme),
        [(stack, painter.stack_image(stack, _TILE)) for stack in stacks],
        [(prop.name, painter.image(prop.art, _TILE, whole=True)) for prop in theme.props],
    )
