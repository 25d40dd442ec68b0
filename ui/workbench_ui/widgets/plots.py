"""pyqtgraph plots in the theme's colours. The import is slow: load this when first needed."""

import pyqtgraph
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import explain


class Plot(QWidget):
    """A small plot that does not pan or zoom. Draw on `item`, a `pyqtgraph.PlotItem`."""

    def __init__(self, name: str, meaning: str, x_label: str = "", y_label: str = "") -> None:
        super().__init__()
        explain(self, meaning)
        self._labels = {"bottom": x_label, "left": y_label}
        self.view = pyqtgraph.PlotWidget(self, background=None, enableMenu=False)
        self.view.setAntialiasing(True)
        self.view.setAccessibleName(name)
        self.view.setFrameShape(pyqtgraph.PlotWidget.Shape.NoFrame)
        self.item = self.view.getPlotItem()
        self.item.setToolTip(self.toolTip())  # The view shows only the tips of its items.
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()
        # pyqtgraph builds this menu even when it is switched off, and gives it no owner.
        self.destroyed.connect(self.item.ctrlMenu.deleteLater)
        self.setMinimumHeight(120)
        self.view.sizeHint = self.minimumSize
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.view)
        self._recolor()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._recolor()

    def _recolor(self) -> None:
        self.view.setBackground(theme.color("panel"))
        for side, text in self._labels.items():
            axis = self.item.getAxis(side)
            axis.setPen(theme.color("line"))
            axis.setTextPen(theme.color("muted"))
            if text:
                axis.setLabel(text, color=theme.color("muted").name())
            # Setting a label picks a prefix for the range so far, which would outlive this switch.
            axis.enableAutoSIPrefix(False)
            axis.autoSIPrefixScale = 1.0
