"""The search field above the world view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLineEdit, QWidget

from workbench.game.model import Game
from workbench.io.maps.tiled.pieces import MapPiece, cells_covered
from workbench_ui.game.services.view import WorldView
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

_Match = tuple[str, MapPiece | None]


class WorldSearch(QWidget):
    """Enter goes to the next match, and Shift+Enter to the one before."""

    def __init__(self, view: WorldView) -> None:
        super().__init__()
        self._view = view
        self._matches: list[_Match] | None = None
        self._index = 0
        self._job = Job(self)
        self.field = QLineEdit(clearButtonEnabled=True)
        self.field.setPlaceholderText(tr("Find a map, an object or a property"))
        self.field.setAccessibleName(self.field.placeholderText())
        self.count = label("", "muted")
        self.count.setWordWrap(False)
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 4, 4, 4)
        row.addWidget(self.field)
        row.addWidget(self.count)
        self.field.textChanged.connect(self._forget)
        view.live.changed.connect(self._forget)
        self.field.returnPressed.connect(self._next)

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _forget(self) -> None:
        self._job.cancel()
        self._matches = None
        self.count.clear()

    def _next(self) -> None:
        game, words = self._view.live.game, self.field.text().strip().casefold()
        is_back = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        if self._matches is not None:
            self._show(self._matches, self._index + (-1 if is_back else 1))
        elif words:
            self._job.start(lambda _: _matches(game, words), self._show)

    def _show(self, matches: list[_Match], index: int = 0) -> None:
        self._matches, self._index = matches, index % max(len(matches), 1)
        if not matches:
            self.count.setText(tr("Nothing found"))
            return
        self.count.setText(tr("{number} of {count}", number=self._index + 1, count=len(matches)))
        name, piece = matches[self._index]
        tiled = self._view.live.game.survey(name).map.tiled
        self._view.go_to(name, cells_covered(tiled, piece) if piece else ())


def _matches(game: Game, words: str) -> list[_Match]:
    names = sorted((name for name in game.floors if words in name.casefold()), key=len)
    found: list[_Match] = [(name, None) for name in names]
    for each in game.files.maps:
        for piece in each.pieces:
            texts = (piece.name, piece.type, *(text for _, text in piece.texts))
            if any(words in text.casefold() for text in texts):
                found.append((each.name, piece))
    return found
