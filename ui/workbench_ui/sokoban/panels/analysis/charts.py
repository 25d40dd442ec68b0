"""The dock's plots. Importing this loads pyqtgraph, so it is done when one is first shown."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal

from workbench.sokoban import solver
from workbench_ui.canvas.marks import with_alpha
from workbench_ui.widgets import theme
from workbench_ui.widgets.plots import Plot
from workbench_ui.widgets.translate import tr

_NEAR_PIXELS = 14
_MOST_LARGE_POINTS = 40


class _WholeNumberPlot(Plot):
    def __init__(self, name: str, meaning: str, y_label: str = "") -> None:
        super().__init__(name, meaning, y_label=y_label)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item.getAxis("left").setWidth(46 if y_label else 32)

    def set_ranges(self, left: float, right: float, low: float, high: float) -> None:
        self.item.setXRange(left, right, padding=0.04)
        self.item.setYRange(low, high, padding=0.1)
        self.item.getAxis("bottom").setTicks(
            [[(x, self.name_x(x)) for x in _ticks(left, right, 5)]]
        )
        self.item.getAxis("left").setTicks([[(y, str(y)) for y in _ticks(low, high, 3)]])

    def name_x(self, value: int) -> str:
        return str(value)

    def redraw(self) -> None:
        raise NotImplementedError

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self.redraw()


class ProgressChart(_WholeNumberPlot):
    """A plot over time of the most boxes on goals or, in a proof, of the lower bound."""

    def __init__(self) -> None:
        meaning = tr(
            "The search over time: the length below which no solution exists, or else the most"
            " boxes that it has got onto goals. A line that stays flat means that it is stuck."
        )
        super().__init__(tr("Progress of the search"), meaning)
        self.setFixedHeight(76)
        self.curve = self.item.plot()
        self._samples: Sequence[solver.SearchProgress] = ()

    def show_samples(self, samples: Sequence[solver.SearchProgress]) -> None:
        self._samples = samples
        self.redraw()

    def name_x(self, value: int) -> str:
        return tr("{seconds} s", seconds=value)

    def redraw(self) -> None:
        if not self._samples:
            return
        last, color = self._samples[-1], theme.color("accent")
        seconds = [each.seconds for each in self._samples]
        values = [
            each.packed if each.lower_bound is None else each.lower_bound for each in self._samples
        ]
        low, high = (0, len(last.boxes)) if last.lower_bound is None else (values[0], values[-1])
        pen = pyqtgraph.mkPen(color, width=2)
        self.curve.setData(seconds, values, pen=pen, fillLevel=low, brush=with_alpha(color, 50))
        self.set_ranges(0, max(1, last.seconds), low, max(high, low + 1))


class LevelChart(_WholeNumberPlot):
    """A value against the level's number."""

    chosen = Signal(int)
    """The index of the level whose point was clicked."""

    def __init__(self, name: str, meaning: str, y_label: str) -> None:
        super().__init__(name, meaning, y_label)
        self.setMinimumHeight(72)
        self.points, self._ring = pyqtgraph.ScatterPlotItem(), pyqtgraph.ScatterPlotItem()
        self.item.addItem(self.points)
        self.item.addItem(self._ring)
        self.view.scene().sigMouseClicked.connect(self._clicked)
        self.view.setCursor(Qt.CursorShape.PointingHandCursor)
        self._values: Mapping[int, float] = {}
        self._count, self._current = 1, 0

    def show_values(self, values: Mapping[int, float], count: int, current: int) -> None:
        self._values, self._count, self._current = values, count, current
        self.redraw()

    def redraw(self) -> None:
        values, size = self._values, 8 if self._count <= _MOST_LARGE_POINTS else 5
        numbers, brush = [index + 1 for index in values], with_alpha(theme.color("accent"), 210)
        self.points.setData(numbers, list(values.values()), size=size, pen=None, brush=brush)
        here = [(self._current + 1, values[self._current])] if self._current in values else []
        pen = pyqtgraph.mkPen(theme.color("text"), width=1.5)
        self._ring.setData(pos=np.reshape(here, (-1, 2)), size=size + 6, pen=pen, brush=None)
        self.set_ranges(0.6, self._count + 0.4, 0, max(values.values(), default=1))

    def position_of(self, index: int) -> QPoint:
        """Where a level's point is, in the viewport."""
        point = self.item.vb.mapViewToScene(QPointF(index + 1, self._values[index]))
        position: QPoint = self.view.mapFromScene(point)
        return position

    def _clicked(self, event: Any) -> None:
        click = self.view.mapFromScene(event.scenePos())
        away = {
            index: (self.position_of(index) - click).manhattanLength() for index in self._values
        }
        if away and away[nearest := min(away, key=away.__getitem__)] <= _NEAR_PIXELS:
            self.chosen.emit(nearest)


def _ticks(low: float, high: float, most: int) -> range:
    """An axis's ticks, which are round whole numbers: levels and pushes have no halves."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(each for each in steps if (high - low) / each <= most)
    first = -int(-low // step) * step
    return range(first, int(high) + 1, step)
