"""The inputs that only a scene needs."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QDoubleSpinBox, QSizePolicy, QToolButton

from workbench.core import Text
from workbench.core.parameters import Parameter
from workbench_ui.widgets.dialogs import run_dialog
from workbench_ui.widgets.fields import Field
from workbench_ui.widgets.images import blank_image
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

SWATCHES = {
    "#ee5f4f": Text("Red"),
    "#ffc533": Text("Yellow"),
    "#4fb85a": Text("Green"),
    "#5b7fe8": Text("Blue"),
    "#b277e0": Text("Purple"),
    "#c9824a": Text("Brown"),
    "#ffffff": Text("White"),
}


class TripleField(Field):
    """Three numbers in a row. `changed` gives the index and the value of one."""

    def __init__(self, declared: Parameter, letters: tuple[str, str, str]) -> None:
        self.spins = [QDoubleSpinBox(singleStep=0.25) for _ in letters]
        for spin, letter in zip(self.spins, letters, strict=True):
            spin.setRange(declared.low, declared.high)
            spin.setKeyboardTracking(False)
            spin.setPrefix(f"{letter} ")
            spin.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
            spin.setStyleSheet("padding-right: 2px")
            spin.setMinimumWidth(48)
            spin.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            spin.setAccessibleName(f"{tr(declared.label)} {letter}")
        super().__init__(declared, *self.spins)
        for index, spin in enumerate(self.spins):
            spin.valueChanged.connect(partial(self._spun, index))

    def show_value(self, value: Any) -> None:
        for spin, number in zip(self.spins, value, strict=True):
            with QSignalBlocker(spin):
                spin.setValue(number)

    def finish_typing(self) -> None:
        for spin in self.spins:
            spin.interpretText()

    def _spun(self, index: int, number: float) -> None:
        self.changed.emit((index, number))


class ColorField(Field):
    """A few ready colours, and a button for any other."""

    def __init__(self, declared: Parameter) -> None:
        self._color = "#ffffff"
        self.swatches = {
            color: _button(tr(name), swatch(color)) for color, name in SWATCHES.items()
        }
        self.other = _button(tr("Another colour…"), icon("palette-outline"))
        super().__init__(declared, *self.swatches.values(), self.other)
        if row := self.layout():
            row.setSpacing(2)
            row.setAlignment(Qt.AlignmentFlag.AlignLeft)
        for color, button in self.swatches.items():
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose, color))
        self.other.clicked.connect(self._ask)

    def show_value(self, value: Any) -> None:
        self._color = value
        for color, button in self.swatches.items():
            button.setChecked(color == value)

    def _choose(self, color: str, _checked: bool = False) -> None:
        self.show_value(color)
        self.changed.emit(color)

    def _ask(self) -> None:
        dialog = QColorDialog(QColor(self._color), self)
        if run_dialog(dialog):
            self._choose(dialog.currentColor().name())


def swatch(color: str) -> QIcon:
    image = blank_image(48, 48)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for margin, tone in ((2, QColor(color).darker(135)), (5, QColor(color))):
            painter.setBrush(tone)
            painter.drawEllipse(image.rect().adjusted(margin, margin, -margin, -margin))
    return QIcon(QPixmap.fromImage(image))


def _button(name: str, picture: QIcon) -> QToolButton:
    button = QToolButton()
    button.setIcon(picture)
    button.setIconSize(QSize(18, 18))
    button.setFixedSize(28, 28)
    button.setToolTip(name)
    button.setAccessibleName(name)
    return button
