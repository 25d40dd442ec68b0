"""The changes that an export holds, listed and marked on the map, before they are taken."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QTransform
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core import Text, counted
from workbench.grid.cells import Rect
from workbench.io.maps.merge.changes import Change
from workbench.io.maps.merge.round_trip import Merge
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.widgets.basics import fit_on_screen, label, push_button, row_of
from workbench_ui.widgets.dialogs import FormDialog, list_warnings
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

MapView = tuple[QImage, QTransform]
"""A picture of a map, and the transform from its cells to the picture's pixels."""
_MOST_ROWS = 1000
_MOST_CELLS_OUTLINED = 2000
_COLORS = {False: "#35d07f", True: "#ff3b5c"}
"""The colours of a plain change and of a conflict."""


class MergeDialog(FormDialog):
    """Lists conflicts first. Each starts unticked, so that accepting loses nothing of ours."""

    def __init__(
        self,
        parent: QWidget,
        merge: Merge[Any],
        warnings: Iterable[Text],
        view_of: Callable[[Any, int], MapView | None],
    ) -> None:
        self._merge, self._view_of = merge, view_of
        self._rows = sorted(merge.changes, key=lambda each: not each.is_conflict)[:_MOST_ROWS]
        conflicts = merge.conflicts
        self.declined = set(conflicts)
        self.list, self.picture, body = QListWidget(), _MarkedMap(), QWidget()
        self.list.setAccessibleName(tr("Changes"))
        self.list.setWordWrap(True)
        self.list.setIconSize(QSize(16, 16))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for each in self._rows:
            item = QListWidgetItem(tr(merge.told(each)), self.list)
            if each.is_conflict:
                item.setIcon(icon("alert"))
        if more := len(merge.changes) - len(self._rows):
            QListWidgetItem(tr("…and {count} more", count=more), self.list)
        self.mine_button = push_button(tr("Keep All Mine"), partial(self._decide, conflicts, False))
        self.theirs_button = push_button(
            tr("Take All Theirs"), partial(self._decide, conflicts, True)
        )
        side = QWidget()
        side.setFixedWidth(380)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.list)
        column.addWidget(deciding := row_of(self.mine_button, self.theirs_button))
        deciding.setVisible(bool(conflicts))
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(side)
        row.addWidget(self.picture, stretch=1)
        hint = Text("The ticked changes are taken. They are green on the map.")
        if conflicts:
            hint = counted(
                len(conflicts),
                "{count} conflict is red on the map. Tick it to take theirs in place of yours.",
                "{count} conflicts are red on the map. Tick one to take theirs in place of yours.",
            )
        head = "\n".join(filter(None, (tr(hint), list_warnings(list(warnings)))))
        super().__init__(
            parent,
            Text("Take Changes"),
            Text("Take Changes"),
            label(head),
            body,
            section="engines.md#take-changes-back",
        )
        fit_on_screen(self, 1100, 660)
        self._drawing, self._shown_map = Job(self), 0
        self.finished.connect(self._drawing.cancel)
        self.list.itemChanged.connect(self._ticked)
        self.list.currentRowChanged.connect(self._show)
        self._decide((), True)

    def _ticked(self, item: QListWidgetItem) -> None:
        self.list.setCurrentItem(item)
        self._decide([self._rows[self.list.row(item)]], item.checkState() == Qt.CheckState.Checked)

    def _decide(self, changes: Iterable[Change], is_taken: bool) -> None:
        self.declined = self.declined - {*changes} if is_taken else self.declined | {*changes}
        with QSignalBlocker(self.list):
            for row, each in enumerate(self._rows):
                state = Qt.CheckState.Unchecked if each in self.declined else Qt.CheckState.Checked
                self.list.item(row).setCheckState(state)
        self._shown_map = 0
        self._show()

    def _show(self) -> None:
        """Show the map of the current row, as it would be with the ticked changes."""
        merge, row = self._merge, self.list.currentRow()
        current = self._rows[row] if 0 <= row < len(self._rows) else None
        self.picture.point_at(current)
        shown, declined = merge.changes[current or self._rows[0]], frozenset(self.declined)
        if shown.definitions is not None:  # They lie on no map.
            shown = merge.maps[0]
        if shown.id == self._shown_map:
            return

        def draw(_: object) -> tuple[MapView | None, list[tuple[Change, QPainterPath]]]:
            view = self._view_of(merge.result(declined), shown.id)
            here = [each for each in self._rows if merge.changes[each] is shown]
            marks = [(each, _outline(each)) for each in reversed(here)]
            return view or self._view_of(merge.state, shown.id), marks

        self._shown_map = shown.id
        self._drawing.start(
            draw, lambda it: self.picture.show_map(*it), lambda e: self.warn(e.text)
        )


class _MarkedMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view: MapView | None = None
        self._marks: list[tuple[Change, QPainterPath]] = []
        self._current: Change | None = None

    def show_map(self, view: MapView | None, marks: list[tuple[Change, QPainterPath]]) -> None:
        self.view, self._marks = view, marks
        self.update()

    def point_at(self, change: Change | None) -> None:
        self._current = change
        self.update()

    def transform(self) -> QTransform:
        """Return the transform from cells to the pixels of this widget."""
        return self.view[1] * self._fitting(self.view[0]) if self.view else QTransform()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.view is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._fitting(self.view[0]))
            painter.drawImage(0, 0, self.view[0])
            painter.setTransform(self.transform())
            for change, path in self._marks:
                color = QColor(_COLORS[change.is_conflict])
                if change is self._current:
                    painter.strokePath(path, screen_pen(QColor("white"), 7))
                painter.strokePath(path, screen_pen(color, 3))
                color.setAlpha(70)
                painter.fillPath(path, color)

    def _fitting(self, image: QImage) -> QTransform:
        size = QSizeF(image.size()).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        scale = size.width() / image.width()
        left, top = (self.width() - size.width()) / 2, (self.height() - size.height()) / 2
        return QTransform(scale, 0, 0, scale, left, top)


def _outline(change: Change) -> QPainterPath:
    path, boxes = QPainterPath(), list(change.boxes)
    if change.cells is not None:
        corner, far = change.cells.min(axis=0), change.cells.max(axis=0)
        few = change.cells.tolist() if len(change.cells) <= _MOST_CELLS_OUTLINED else []
        boxes = [(x, y, 1, 1) for x, y in few] or [
            Rect(*corner.tolist(), *(far - corner + 1).tolist())
        ]
    path.setFillRule(Qt.FillRule.WindingFill)
    for box in boxes:
        path.addRect(QRectF(*box))
    return path.simplified()
