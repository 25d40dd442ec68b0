"""The gallery of suggestions, under the board."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidgetItem,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
)

from workbench.core import Text
from workbench.sokoban.analysis.suggestions.suggestion import MOST_OFFERED, Request, Suggestion
from workbench_ui.editor.actions import ActionSet
from workbench_ui.sokoban.panels.analysis.gallery import Gallery
from workbench_ui.sokoban.services.analysis.suggesting import Suggesting
from workbench_ui.sokoban.services.analysis.wording import difficulty_of
from workbench_ui.widgets.basics import action_button, label
from workbench_ui.widgets.translate import tr

_PICTURE = 112
_TITLES: dict[Request, Text] = {
    "harder": Text("Harder"),
    "easier": Text("Easier"),
    "solvable": Text("Solvable"),
    "intended": Text("Without the bypass"),
    "tighter": Text("Tighter"),
    "start": Text("Hardest starts"),
}


class SuggestionStrip(QFrame):
    """The gallery of suggestions. No picture changes its place while the pointer is over it."""

    left = Signal()
    """The keyboard should go back to the board."""

    def __init__(self, suggesting: Suggesting, commands: ActionSet) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._suggesting = suggesting
        self.shown: list[Suggestion] = []
        self.title, self.status = label(), label(role="muted")
        font = self.title.font()
        font.setBold(True)
        self.title.setFont(font)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.gallery = Gallery(tr("Suggestions"), "", _PICTURE)
        self.gallery.setWrapping(False)
        self.gallery.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.gallery.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.gallery.setHorizontalScrollMode(Gallery.ScrollMode.ScrollPerPixel)
        self.gallery.setFixedHeight(self.gallery.tile.height() + 22)
        self.gallery.setMouseTracking(True)
        self.target = QSpinBox(maximum=100)
        self.target.setKeyboardTracking(False)
        self.target.setPrefix(tr("Target") + " ")
        self.target.setSpecialValueText(tr("No target"))
        self.target.setAccessibleName(tr("The difficulty to aim at"))
        self.target.setToolTip(tr("The difficulty to aim at"))
        self._lay_out(commands)
        self.target.valueChanged.connect(self._aim)
        self.gallery.itemEntered.connect(self._preview)
        self.gallery.viewportEntered.connect(lambda: suggesting.preview(None))
        self.gallery.itemClicked.connect(self._take)
        self.gallery.itemActivated.connect(self._take)
        self.gallery.installEventFilter(self)
        suggesting.changed.connect(self._follow)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._suggesting.preview(None)
            self._show(list(self._suggesting.offers))
        return False

    def _lay_out(self, commands: ActionSet) -> None:
        head = QHBoxLayout()
        for line in (self.title, self.status):
            line.setWordWrap(False)
        head.addWidget(self.title)
        head.addSpacing(10)
        head.addWidget(self.status, stretch=1)
        head.addWidget(self.target)
        head.addWidget(action_button(commands["sokoban.keep_going"], labelled=True))
        for name in ("lock", "keep_symmetry", "close_suggestions"):
            head.addWidget(action_button(commands[f"sokoban.{name}"]))
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 2, 4, 2)
        column.setSpacing(0)
        column.addLayout(head)
        column.addWidget(self.gallery)

    def _follow(self) -> None:
        suggesting, offers = self._suggesting, list(self._suggesting.offers)
        if suggesting.request is None and self.isAncestorOf(self.window().focusWidget()):
            self.left.emit()
        self.setVisible(suggesting.request is not None)
        if suggesting.request:
            self.title.setText(tr(self._title(suggesting.request)))
        self.target.setVisible(suggesting.request in ("harder", "easier"))
        if self.target.value() != (target := round(suggesting.constraints.target or 0)):
            with QSignalBlocker(self.target):
                self.target.setValue(target)
        self.status.setText(tr(self._status()) if offers else "")
        self.gallery.placeholder = tr(self._status())
        self.gallery.setEnabled(not suggesting.is_stale)
        if offers and self.gallery.underMouse() and suggesting.request != "tighter":
            offers = [*self.shown, *(each for each in offers if each not in self.shown)]
        self._show(offers[:MOST_OFFERED])
        self.gallery.viewport().update()
        if self.gallery.underMouse() and suggesting.is_searching:
            # A card may arrive under a pointer that is already at rest.
            point = self.gallery.viewport().mapFromGlobal(QCursor.pos())
            if item := self.gallery.itemAt(point):
                self._preview(item)

    def _title(self, request: Request) -> Text:
        title, constraints = _TITLES[request], self._suggesting.constraints
        if constraints.target is not None:
            title = Text("Nearest to {value:.0f}", value=constraints.target)
        return Text("{title}, in the selection", title=title) if constraints.area else title

    def _aim(self, target: int) -> None:
        if request := self._suggesting.request:
            self._suggesting.ask(request, target or None)

    def _preview(self, item: QListWidgetItem) -> None:
        self._suggesting.preview(self.shown[self.gallery.row(item)])

    def _status(self) -> Text:
        suggesting = self._suggesting
        if suggesting.is_stale:
            return Text("The level has changed. Keep Going searches again.")
        if suggesting.failure:
            return Text("No suggestions: {why}.", why=suggesting.failure)
        if suggesting.offers:
            busy, done = Text("Click one to take it. Still looking…"), Text("Click one to take it.")
            return busy if suggesting.is_searching else done
        if suggesting.is_searching:
            return Text("Looking…")
        if suggesting.request == "tighter" and not suggesting.constraints.area:
            return Text("Everything in this level matters.")
        constraints = suggesting.constraints
        if constraints.area or constraints.locked or constraints.keeps_symmetry:
            return Text("Nothing was found. A selection, locks and symmetry limit what may change.")
        if suggesting.request in ("harder", "easier", "intended") and suggesting.is_big:
            return Text("Nothing was found in so big a level. Select an area and click Keep Going.")
        if suggesting.request in ("harder", "easier") and constraints.intents:
            return Text("No small change was found that keeps the intents.")
        return Text("Nothing was found. Change a square by hand, and then click Keep Going.")

    def _show(self, offers: list[Suggestion]) -> None:
        for row in reversed(range(len(self.shown))):
            if self.shown[row] not in offers:
                self.gallery.takeItem(row)
                del self.shown[row]
        for row, offer in enumerate(offers):
            if self.shown[row : row + 1] == [offer]:
                continue
            if offer in self.shown:
                item = self.gallery.takeItem(self.shown.index(offer))
                self.shown.remove(offer)
            else:
                item = self.gallery.item_for(
                    offer.board, offer.moves, self._caption(offer), offer.cells
                )
            self.gallery.insertItem(row, item)
            self.shown.insert(row, offer)

    def _caption(self, offer: Suggestion) -> str:
        figure = difficulty_of(offer.difficulty, offer.is_rough)
        before = self._suggesting.original_difficulty
        if before is None:
            return tr("Difficulty {value}", value=figure)
        gain = round(offer.difficulty) - round(before)
        return tr("Difficulty {value} ({gain:+})", value=figure, gain=gain)

    def _take(self, item: QListWidgetItem) -> None:
        self._suggesting.take(self.shown[self.gallery.row(item)])
        self.left.emit()
