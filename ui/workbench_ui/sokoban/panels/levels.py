"""The Levels dock: search, the list, and what can be done to the selected levels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from workbench.core import Progress, Text, counted
from workbench.sokoban import Board, Collection, Level
from workbench.sokoban.kind import STARTING_ROOM
from workbench.sokoban.play.scores import Scores
from workbench.sokoban.symmetry import duplicates
from workbench_ui.editor import docks
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.base import Host
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.sokoban.render.appearance import Appearance
from workbench_ui.sokoban.render.tiles import thumbnail
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.game_keeper import GameKeeper
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import action_button, paint_placeholder
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

Index = QModelIndex | QPersistentModelIndex
_PICTURE, _MARK, _GAP = 40, 16, 6
_BUTTONS = ("sokoban.add_level", "edit.duplicate", "sokoban.delete_level", "sokoban.duplicates")
_CONTEXT_MENU = (
    *(f"sokoban.{name}" for name in ("delete_level", "level_up", "level_down")),
    *(f"edit.{name}" for name in ("cut", "copy", "paste", "duplicate")),
)


class LevelModel(QStringListModel):
    """The rows of the level list.

    Its strings are empty: they only let Qt count the rows, which it does once for each of them.
    """

    def __init__(self, current: CurrentLevel) -> None:
        super().__init__(current)
        self._current = current
        self.shown: Sequence[int] = ()
        """The index of the level in each row."""
        self.twins: dict[int, int] = {}
        """Maps each duplicate to another level that is the same puzzle."""
        self.is_unsolvable: Callable[[Level], bool] = lambda level: False

    def show(self, indices: Sequence[int]) -> None:
        if indices != self.shown:
            self.shown = indices
            self.setStringList([""] * len(indices))

    def level_at(self, index: Index) -> Level:
        return self._current.collection.levels[self.shown[index.row()]]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.ToolTipRole and self.is_unsolvable(self.level_at(index)):
            return tr("This level has no solution")
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleDescriptionRole):
            return None
        at, level = self.shown[index.row()], self.level_at(index)
        if role == Qt.ItemDataRole.DisplayRole:
            return level.title or tr("Level {number}", number=at + 1)
        if at in self.twins:
            return tr("{number} · same as level {other}", number=at + 1, other=self.twins[at] + 1)
        board = level.board
        boxes = tr(counted(board.count("$*"), "{count} box", "{count} boxes"))
        return f"{at + 1} · {board.width}×{board.height} · {boxes}"


class LevelRow(QStyledItemDelegate):
    def __init__(self, model: LevelModel, scores: Scores, appearance: Appearance) -> None:
        super().__init__(model)
        self._model, self._scores, self._appearance = model, scores, appearance
        self._solved = theme.icon("check-circle", "good")
        self._unsolvable = theme.icon("close-octagon", "error")

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_PICTURE, max(_PICTURE, 2 * option.fontMetrics.height()) + _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, theme.color("selected"))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(rect, theme.color("hover"))
        board = self._model.level_at(index).board
        ratio = painter.device().devicePixelRatioF()
        image = thumbnail(board, round(_PICTURE * ratio), self._appearance.skin)
        left = rect.left() + _GAP + (_PICTURE - image.width() / ratio) // 2
        top = rect.top() + (rect.height() - image.height() / ratio) // 2
        painter.drawImage(QRectF(left, top, image.width() / ratio, image.height() / ratio), image)
        words = rect.adjusted(_PICTURE + 2 * _GAP + 2, 0, -_GAP, 0)
        is_unsolvable = self._model.is_unsolvable(self._model.level_at(index))
        if is_unsolvable or self._scores.best(board):
            mark = QRect(words.right() - _MARK, rect.center().y() - _MARK // 2, _MARK, _MARK)
            (self._unsolvable if is_unsolvable else self._solved).paint(painter, mark)
            words.setRight(mark.left() - 2)
        metrics = option.fontMetrics
        details = index.data(Qt.ItemDataRole.AccessibleDescriptionRole)
        for line, (text, role) in enumerate(((index.data(), "text"), (details, "muted"))):
            painter.setPen(theme.color(role))
            baseline = rect.center().y() + (line - 1) * metrics.height() + metrics.ascent() + 1
            elided = metrics.elidedText(text[:200], Qt.TextElideMode.ElideRight, words.width())
            painter.drawText(words.left(), baseline, elided)


class LevelList(QListView):
    dropped = Signal(int)
    """The selected rows were dragged to just above this row, which may be one past the last."""

    def __init__(self, model: LevelModel, row: LevelRow) -> None:
        super().__init__()
        self.setAccessibleName(tr("Levels"))
        self.setModel(model)
        self.setItemDelegate(row)
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(_PICTURE)
        self.can_reorder = True
        self._pressed_at: QPoint | None = None
        self._gap: int | None = None

    def keyboardSearch(self, search: str) -> None:
        """Ignore typed letters, which are the tools' keys. The search box does the searching."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        can_drag = event.button() == Qt.MouseButton.LeftButton and self.indexAt(point).isValid()
        self._pressed_at = point if can_drag and self.can_reorder else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed_at is None:
            super().mouseMoveEvent(event)
        elif (
            self._gap is not None
            or (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        ):
            height = self.sizeHintForRow(0)
            self._gap = min(
                max(round((point.y() - self._top_of(0)) / height), 0), self.model().rowCount()
            )
            self.scrollTo(self.model().index(self._gap - (point.y() > 0), 0))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap, self._pressed_at = self._gap, None, None
        if gap is None:
            super().mouseReleaseEvent(event)
        else:
            self.viewport().update()
            self.dropped.emit(gap)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_placeholder(self, tr("No level matches."))
        if self._gap is not None:
            with QPainter(self.viewport()) as painter:
                line = QRect(0, self._top_of(self._gap) - 1, self.width(), 3)
                painter.fillRect(line, theme.color("accent"))

    def _top_of(self, row: int) -> int:
        return self.visualRect(self.model().index(0, 0)).top() + row * self.sizeHintForRow(0)


class LevelsPanel(QWidget):
    left = Signal()
    """The keyboard should go back to the board."""
    filtered = Signal()

    def __init__(
        self,
        current: CurrentLevel,
        selection: EntitySelection[Collection],
        keeper: GameKeeper,
        appearance: Appearance,
        commands: ActionSet,
        host: Host,
    ) -> None:
        super().__init__()
        self.current, self._selection, self._host = current, selection, host
        self.shows_duplicates = False
        self._is_following = False
        self._comparing = Job(self, Text("Looking for duplicates"))
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search levels by title, author, notes or number"))
        self.model = LevelModel(current)
        self.list = LevelList(self.model, LevelRow(self.model, keeper.scores, appearance))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.addActions([commands[each] for each in _CONTEXT_MENU])
        top = QHBoxLayout()
        top.setContentsMargins(6, 4, 4, 4)
        top.setSpacing(0)
        top.addWidget(self.search, 1)
        top.addSpacing(4)
        for action_id in _BUTTONS:
            top.addWidget(action_button(commands[action_id]))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(self.list)
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self._show_first_match)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.list.dropped.connect(self._drop)
        self.list.selectionModel().selectionChanged.connect(self._select)
        self.list.clicked.connect(self._leave_if_playing)
        self.list.doubleClicked.connect(self.left)
        keeper.changed.connect(self.list.viewport().update)
        appearance.changed.connect(self.list.viewport().update)
        current.adding.connect(self.clear_filters)
        current.changed.connect(self.refresh)
        current.document.stepped.connect(self._compare)

    @property
    def selected(self) -> list[int]:
        """The indices of the selected levels, or else that of the level on show."""
        ranges = self.list.selectionModel().selection().toList()
        rows = {row for each in ranges for row in range(each.top(), each.bottom() + 1)}
        return sorted(self.model.shown[row] for row in rows) or [self.current.index]

    def refresh(self) -> None:
        """Follow the collection, the search, and the level on show."""
        self._is_following = True
        self.model.show(self._matches())
        shown, index = self.model.shown, self.current.index
        row = self.model.index(shown.index(index)) if index in shown else QModelIndex()
        if row != self.list.currentIndex():
            self.list.selectionModel().setCurrentIndex(
                row, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
        self._is_following = False
        self._select()
        self.list.viewport().update()

    def mark_unsolvable(self, verdicts: Verdicts) -> None:
        self.model.is_unsolvable = verdicts.is_unsolvable
        verdicts.changed.connect(self.list.viewport().update)

    def set_playing(self, is_playing: bool) -> None:
        self.list.can_reorder = not is_playing

    def add(self) -> None:
        self.current.add(Text("Add level"), [Level(STARTING_ROOM)])
        self.left.emit()

    def duplicate(self) -> None:
        chosen = self.selected
        levels = [self.current.collection.levels[index] for index in chosen]
        copies = [
            replace(level, title=tr("{title} (copy)", title=level.title) if level.title else "")
            for level in levels
        ]
        self.current.add(Text("Duplicate level"), copies, chosen[-1] + 1)

    def delete(self) -> None:
        chosen = self.selected
        label = counted(len(chosen), "Delete level", "Delete {count} levels")
        self.current.document.edit(label, lambda state: state.without(chosen), wait=True)

    def shift(self, by: int) -> None:
        chosen = self.selected
        before = max(chosen[0] - 1, 0) if by < 0 else chosen[-1] + 2
        self._move(chosen, min(before, len(self.current.collection.levels)))

    def focus_search(self) -> None:
        self._host.bring_forward(docks.LEVELS)
        self.search.setFocus()
        self.search.selectAll()

    def clear_filters(self) -> None:
        self.shows_duplicates, self.model.twins = False, {}
        self.search.clear()
        self.refresh()

    def toggle_duplicates(self) -> None:
        wanted = not self.shows_duplicates
        self.clear_filters()
        self.shows_duplicates = wanted
        self._compare()

    def _matches(self) -> range | list[int]:
        levels, words = self.current.collection.levels, self.search.text().casefold().split()
        twins = [index for index in self.model.twins if index < len(levels)]
        candidates = twins if self.model.twins else range(len(levels))

        def matches(index: int) -> bool:
            level = levels[index]
            text = f"{level.title}\n{level.author}\n{level.notes}".casefold()
            return all(word in text or word == str(index + 1) for word in words)

        return list(filter(matches, candidates)) if words else candidates

    def _compare(self) -> None:
        if self.shows_duplicates:
            collection = self.current.document.committed
            self._comparing.start(
                lambda progress: duplicates(_boards(collection, progress)), self._show_duplicates
            )

    def _show_duplicates(self, groups: list[list[int]]) -> None:
        if not self.shows_duplicates:
            return
        self.model.twins = {
            at: group[1] if at == group[0] else group[0] for group in groups for at in group
        }
        self.shows_duplicates = bool(groups)
        if not groups:
            self._host.show_message(Text("No level is a duplicate of another"))
        self.refresh()
        self.filtered.emit()

    def _select(self) -> None:
        if not self._is_following:
            levels = self.current.collection.levels
            self._selection.select(levels[index].id for index in self.selected)

    def _leave_if_playing(self) -> None:
        if not self.list.can_reorder:
            self.left.emit()

    def _choose(self, row: QModelIndex) -> None:
        if row.isValid() and not self._is_following:
            self.current.show(self.model.shown[row.row()])

    def _show_first_match(self) -> None:
        if self.model.shown:
            self.current.show(self.model.shown[0])
            self.left.emit()

    def _drop(self, gap: int) -> None:
        shown = self.model.shown
        self._move(self.selected, shown[gap] if gap < len(shown) else shown[-1] + 1)

    def _move(self, chosen: list[int], before: int) -> None:
        self.current.document.edit(
            Text("Reorder levels"), lambda state: state.moved(chosen, before), wait=True
        )
        if isinstance(self.model.shown, range):
            first = before - sum(index < before for index in chosen)
            rows = QItemSelection(
                self.model.index(first), self.model.index(first + len(chosen) - 1)
            )
            self.list.selectionModel().select(
                rows, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )


def _boards(collection: Collection, progress: Progress) -> Iterator[Board]:
    for index, level in enumerate(collection.levels):
        progress.report(index / len(collection.levels))
        # A copy, so that the collection does not keep the arrays of every level.
        yield Board(level.board.rows)
