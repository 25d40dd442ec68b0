"""The Floors dock."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QAction, QColor, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QListWidgetItem, QVBoxLayout, QWidget

from workbench.core import Parameters, Progress, Text, parameter
from workbench.dungeon.edits import floors
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.parameters import GENERATOR_TITLES
from workbench_ui.dungeon.render.art.pixels import ROCK_COLOR
from workbench_ui.dungeon.render.thumbnails import floor_thumbnail
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.editor.art_store import ArtStore, Pictures
from workbench_ui.editor.docks import LEVELS, Dock
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.basics import PanelList, action_button, row_of
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.theme import picture_icon
from workbench_ui.widgets.translate import tr

FLOORS = Dock("dungeon.floors", Text("Floors"), beside=LEVELS)
_THUMBNAIL = QSize(54, 36)


@dataclass(frozen=True)
class _Description(Parameters):
    name: str = parameter("", Text("Name"), Text("The exports carry this name"))
    side_view: bool = parameter(
        False,
        Text("Side view"),
        Text("The map is seen from the side, so where a player gets is not checked"),
    )


def describe_floor(parent: QWidget, current: CurrentFloor) -> None:
    old = _Description(current.floor.name, current.floor.side_view)
    if new := ask_parameters(parent, Text("This Floor"), Text("OK"), old, "dungeon.md#floors"):
        describe = partial(floors.describe_floor, name=new.name.strip(), side_view=new.side_view)
        current.edit(Text("Describe floor"), describe)


class FloorsPanel(QWidget):
    def __init__(
        self, current: CurrentFloor, art: ArtStore, buttons: Iterable[QAction], rename: QAction
    ) -> None:
        super().__init__()
        self._current, self._art = current, art
        self.list = PanelList(tr("Floors"))
        self.list.setIconSize(_THUMBNAIL)
        self.list.setWordWrap(False)
        self.list.setUniformItemSizes(True)
        self.list.setToolTip(tr("Double-click to name a floor"))
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 2, 4, 2)
        column.setSpacing(0)
        column.addWidget(self.list)
        column.addWidget(row_of(*map(action_button, buttons)))
        self._refresh = Refresh(self.list, self._show_pictures)
        self.list.currentRowChanged.connect(current.go_to)
        self.list.itemDoubleClicked.connect(lambda: rename.trigger())
        current.switched.connect(self._show_rows)
        current.document.stepped.connect(self._outdate)
        art.changed.connect(self._outdate)
        self._outdate()

    def _show_rows(self) -> None:
        dungeon = self._current.document.state
        with QSignalBlocker(self.list):
            while self.list.count() > len(dungeon.floors):
                self.list.takeItem(self.list.count() - 1)
            for index, floor in enumerate(dungeon.floors):
                item = self.list.item(index) or QListWidgetItem(_blank_icon(), "", self.list)
                generator = GENERATOR_TITLES[floor.parameters.generator]
                item.setText(f"{tr(dungeon.floor_title(index))}\n{tr(generator)}")
            self.list.setCurrentRow(self._current.index)

    def _outdate(self) -> None:
        self._show_rows()
        size = _THUMBNAIL * self.devicePixelRatioF()
        self._refresh.request(
            partial(_pictures, self._current.document.committed, self._art.pictures, size)
        )

    def _show_pictures(self, pictures: list[QImage]) -> None:
        for index, picture in enumerate(pictures[: self.list.count()]):
            self.list.item(index).setIcon(picture_icon(QPixmap.fromImage(picture)))


def _blank_icon() -> QIcon:
    """An empty icon, which keeps a row's text in its place until the picture is ready."""
    blank = QPixmap(_THUMBNAIL)
    blank.fill(QColor(ROCK_COLOR))
    return picture_icon(blank)


def _pictures(dungeon: Dungeon, art: Pictures, size: QSize, progress: Progress) -> list[QImage]:
    pictures = []
    for index in range(len(dungeon.floors)):
        progress.report()
        pictures.append(floor_thumbnail(dungeon, index, size, art))
    return pictures
