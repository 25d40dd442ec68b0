"""The Themes dock: the themes to dress a floor in, and the tiles and props of the one in use."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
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
from workbench_ui.widgets.basics import PanelList, action_button, label, row_of
from workbench_ui.widgets.translate import as_tooltip, tr

THEMES = Dock("dungeon.themes", Text("Themes"), beside=PROPERTIES)
BUILT_IN_TITLES = {
    "auto": Text("As the generator suggests"),
    "keep": Text("Keep walls"),
    "cave": Text("Cave walls"),
    "crypt": Text("Crypt walls"),
}
_TILE = 32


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
        self.list = PanelList(tr("Themes"))
        self.tiles = _palette(tr("Tiles"), tr("A theme of your own shows its tiles here."))
        self.props = _palette(tr("Props"), tr("Props are found in samples, or cut from a sheet."))

        def buttons(*names: str, labelled: bool = False) -> list[QWidget]:
            actions: Iterable[QAction] = (commands[f"dungeon.{name}"] for name in names)
            return [action_button(each, labelled=labelled) for each in actions]

        self.tabs = QTabWidget(documentMode=True)
        tile_buttons = buttons("seams", "theme.suit")
        prop_buttons = buttons("props.scatter", labelled=True)
        prop_buttons += buttons("props.cut", "props.revise", "props.remove")
        self.tabs.addTab(_column(self.tiles, row_of(*tile_buttons)), tr("Tiles"))
        self.tabs.addTab(_column(self.props, row_of(*prop_buttons)), tr("Props"))
        making = buttons("theme.learn", labelled=True) + buttons("theme.assign", "theme.open")
        using = buttons("theme.everywhere", "theme.revise", "theme.save", "theme.remove")
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 2)
        column.setSpacing(2)
        column.addWidget(row_of(*making))
        column.addWidget(self.heading)
        column.addWidget(self.list, stretch=2)
        column.addWidget(row_of(*using))
        column.addWidget(self.tabs, stretch=3)
        self._refresh = Refresh(self.list, self._show_contents)
        self.list.itemClicked.connect(self._dress)
        self.list.itemActivated.connect(self._dress)
        self.tiles.currentRowChanged.connect(self._take_tile)
        self.tiles.itemPressed.connect(lambda: self._take_tile(self.tiles.currentRow()))
        self.props.currentRowChanged.connect(self._take_prop)
        self.props.itemPressed.connect(lambda: self._take_prop(self.props.currentRow()))
        self.refresh()

    def refresh(self) -> None:
        kit = self._kit
        titles, name = theme_titles(kit.document.committed), name_in_use(kit)
        self.heading.setText(
            tr("Theme of the selection") if kit.area else tr("Theme of this floor")
        )
        if list(titles) != [self._name_in(row) for row in range(self.list.count())]:
            self.list.clear()
            for key, title in titles.items():
                QListWidgetItem(tr(title), self.list).setData(Qt.ItemDataRole.UserRole, key)
        self.list.setCurrentRow(list(titles).index(name) if name in titles else 0)
        theme, tileset = theme_in_use(kit), kit.tileset()
        if (theme, tileset) != self._listed:
            self._listed = theme, tileset
            self._refresh.request(partial(_contents, kit.document.committed, theme, tileset))

    def _name_in(self, row: int) -> str:
        return str(self.list.item(row).data(Qt.ItemDataRole.UserRole))

    def _dress(self) -> None:
        name, area = self._name_in(self.list.currentRow()), self._kit.area
        self._kit.current.edit(Text("Change theme"), partial(edits.set_theme, name=name, rect=area))

    def _show_contents(self, contents: _Palettes) -> None:
        self._contents = contents
        self.list.scrollTo(self.list.currentIndex())
        self.list.setToolTip(as_tooltip("\n".join(map(tr, contents.facts))))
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


def _column(*widgets: QWidget) -> QWidget:
    holder = QWidget()
    column = QVBoxLayout(holder)
    column.setContentsMargins(0, 2, 0, 0)
    column.setSpacing(2)
    for widget in widgets:
        column.addWidget(widget)
    return holder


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
