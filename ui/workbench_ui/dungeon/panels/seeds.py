"""The next seeds as thumbnails. Each shows what taking it would give, pinned rooms included."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPixmap
from PySide6.QtWidgets import QListWidgetItem

from workbench.core import Progress, Text, counted
from workbench.core.parameters import LARGEST_SEED
from workbench.dungeon.analysis.figures import Figures, figures
from workbench.dungeon.edits.floors import tune
from workbench.dungeon.model.dungeon import Dungeon
from workbench_ui.dungeon.render.thumbnails import floor_thumbnail
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.editor.docks import LEVELS, Dock
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.basics import PanelList
from workbench_ui.widgets.keys import ENTER_KEYS
from workbench_ui.widgets.theme import picture_icon
from workbench_ui.widgets.translate import tr

SEEDS = Dock("dungeon.seeds", Text("Seeds"), beside=LEVELS)

_THUMBNAIL = QSize(84, 56)
_MOST_SEEDS, _FEWEST_SEEDS = 12, 3
_TILE_BUDGET = 400_000
"""Large dungeons get fewer thumbnails."""


@dataclass(frozen=True)
class _Candidate:
    seed: int
    picture: QImage
    figures: Figures
    """The rooms and loops of the one floor, and the route through them all."""


class SeedsPanel(PanelList):
    def __init__(self, current: CurrentFloor) -> None:
        super().__init__(tr("Seeds"))
        self._current = current
        self.setIconSize(_THUMBNAIL)
        self.setWordWrap(False)
        self.setVerticalScrollMode(PanelList.ScrollMode.ScrollPerPixel)
        self._refresh = Refresh(self, self._show, lambda error: self._say(error.text))
        self.itemClicked.connect(self._take)
        current.document.stepped.connect(self._outdate)
        current.switched.connect(self.clear)
        current.switched.connect(self._outdate)
        self._outdate()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.currentItem():
            self._take(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _outdate(self) -> None:
        if not self._current.floor.is_generated:
            self._refresh.cancel()
            self._say(Text("This floor has no generator. Choose one in Properties."))
        else:
            self.placeholder = tr("Generating the next seeds…")
            dungeon, size = self._current.document.committed, _THUMBNAIL * self.devicePixelRatioF()
            self._refresh.request(
                partial(_next_seeds, dungeon, self._current.index_in(dungeon), size)
            )

    def _say(self, text: Text) -> None:
        self.placeholder = tr(text)
        self.clear()
        self.viewport().update()

    def _show(self, candidates: list[_Candidate]) -> None:
        self.clear()
        self.scrollToTop()
        for candidate in candidates:
            icon = picture_icon(QPixmap.fromImage(candidate.picture))
            item = QListWidgetItem(icon, _caption(candidate), self)
            item.setData(Qt.ItemDataRole.UserRole, candidate.seed)
            item.setToolTip(tr("Click to take this seed. Hand work stays."))

    def _take(self, item: QListWidgetItem) -> None:
        seed = int(item.data(Qt.ItemDataRole.UserRole))
        self._current.edit(Text("Take seed {seed}", seed=seed), partial(tune, seed=seed))


def _caption(candidate: _Candidate) -> str:
    found = candidate.figures
    rooms = counted(found.rooms, "{count} room", "{count} rooms")
    loops = counted(found.loops, "{count} loop", "{count} loops")
    route = Text("No route") if found.route is None else Text("Route: {count}", count=found.route)
    return f"{tr('Seed {seed}', seed=candidate.seed)}\n{tr(rooms)}, {tr(loops)}\n{tr(route)}"


def _next_seeds(dungeon: Dungeon, index: int, size: QSize, progress: Progress) -> list[_Candidate]:
    tiles = sum(floor.bounds.w * floor.bounds.h for floor in dungeon.floors)
    found = []
    for ahead in range(min(max(_TILE_BUDGET // tiles, _FEWEST_SEEDS), _MOST_SEEDS)):
        progress.report()
        seed = (dungeon.floors[index].parameters.seed + 1 + ahead) % (LARGEST_SEED + 1)
        rolled = tune(dungeon, index, seed=seed)
        progress.report()
        found.append(_Candidate(seed, floor_thumbnail(rolled, index, size), figures(rolled, index)))
    return found
