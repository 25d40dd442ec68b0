"""The next seeds as thumbnails. Each shows what taking it would give, pinned rooms included."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidgetItem

from workbench.core import Progress, Text, counted
from workbench.core.parameters import LARGEST_SEED
from workbench.dungeon import model
from workbench.dungeon.checks.figures import Figures, figures
from workbench.dungeon.generators.pipeline import regenerate
from workbench.dungeon.model import Dungeon
from workbench_ui.dungeon.art import ROCK_COLOR
from workbench_ui.dungeon.following import Follower
from workbench_ui.dungeon.render.drawing import overview
from workbench_ui.dungeon.tileset import built_in
from workbench_ui.editor.docks import LEVELS, Dock
from workbench_ui.editor.document import Document
from workbench_ui.widgets.basics import PanelList
from workbench_ui.widgets.images import blank_image
from workbench_ui.widgets.translate import tr

SEEDS = Dock("dungeon.seeds", Text("Seeds"), beside=LEVELS)

_THUMBNAIL = QSize(84, 56)
_MOST_SEEDS, _FEWEST_SEEDS = 12, 3
_TILE_BUDGET = 400_000
"""Large maps get fewer thumbnails."""


@dataclass(frozen=True)
class Candidate:
    seed: int
    picture: QImage
    figures: Figures


def with_seed(dungeon: Dungeon, seed: int) -> Dungeon:
    return regenerate(dungeon, replace(dungeon.options, seed=seed))


class Gallery(PanelList):
    def __init__(self, document: Document[Dungeon]) -> None:
        super().__init__(tr("Seeds"), tr("Generating the next seeds…"))
        self._document = document
        self._made_for: object = None
        self.setIconSize(_THUMBNAIL)
        self.setWordWrap(False)
        self.setVerticalScrollMode(PanelList.ScrollMode.ScrollPerPixel)
        self.follower = Follower(self.viewport(), self._show)
        self.itemClicked.connect(self._take)
        document.stepped.connect(self._outdate)
        self._outdate()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentItem():
            self._take(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _outdate(self) -> None:
        dungeon = self._document.committed
        # Paint and furniture hardly show in a thumbnail, and are not worth generating again for.
        made_for = (dungeon.options, [(room.rect, room.pinned) for room in dungeon.edits.rooms])
        if made_for != self._made_for:
            self._made_for = made_for
            size = _THUMBNAIL * self.devicePixelRatioF()
            self.follower.outdate(partial(_next_seeds, dungeon, size))

    def _show(self, candidates: list[Candidate]) -> None:
        self.clear()
        self.scrollToTop()
        for candidate in candidates:
            picture = QPixmap.fromImage(candidate.picture)
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            item = QListWidgetItem(icon, _caption(candidate), self)
            item.setData(Qt.ItemDataRole.UserRole, candidate.seed)
            item.setToolTip(tr("Click to take this seed. Hand work stays."))

    def _take(self, item: QListWidgetItem) -> None:
        seed = int(item.data(Qt.ItemDataRole.UserRole))
        if seed != self._document.committed.options.seed:
            label = Text("Take seed {seed}", seed=seed)
            self._document.edit_in_background(label, partial(with_seed, seed=seed))


def _caption(candidate: Candidate) -> str:
    found = candidate.figures
    rooms = counted(found.rooms, "{count} room", "{count} rooms")
    loops = counted(found.loops, "{count} loop", "{count} loops")
    steps = found.route
    route = Text("No route") if steps is None else Text("Route: {count}", count=steps)
    return f"{tr('Seed {seed}', seed=candidate.seed)}\n{tr(rooms)}, {tr(loops)}\n{tr(route)}"


def _next_seeds(dungeon: Dungeon, size: QSize, progress: Progress) -> list[Candidate]:
    count = min(max(_TILE_BUDGET // dungeon.tiles.size, _FEWEST_SEEDS), _MOST_SEEDS)
    found = []
    for ahead in range(1, count + 1):
        progress.report()
        rolled = with_seed(dungeon, (dungeon.options.seed + ahead) % (LARGEST_SEED + 1))
        progress.report()
        found.append(Candidate(rolled.options.seed, _thumbnail(rolled, size), figures(rolled)))
    return found


def _thumbnail(dungeon: Dungeon, size: QSize) -> QImage:
    tiles = overview(dungeon.tiles, built_in())
    fitted = tiles.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    if fitted.width() > tiles.width():
        tiles = tiles.scaled(tiles.size() * 8)
    tiles = tiles.scaled(fitted, mode=Qt.TransformationMode.SmoothTransformation)
    image = blank_image(size.width(), size.height())
    image.fill(QColor(ROCK_COLOR))
    place = QRect(0, 0, fitted.width(), fitted.height())
    place.moveCenter(image.rect().center())
    with QPainter(image) as painter:
        painter.drawImage(place, tiles)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(ROCK_COLOR))
        for name, color in ((model.STAIRS, "#ffffff"), (model.CHEST, "#ff6a2b")):
            if thing := dungeon.first(name):
                middle = QPointF(*thing.cell) + QPointF(0.5, 0.5)
                spot = middle * (fitted.width() / dungeon.options.width) + QPointF(place.topLeft())
                painter.setBrush(QColor(color))
                painter.drawEllipse(spot, size.height() / 22, size.height() / 22)
    return image
