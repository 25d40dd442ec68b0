"""The input widget for each type of parameter."""

import math
import secrets
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSlider,
    QWidget,
)

from workbench.core import Text
from workbench.core.parameters import Parameter
from workbench_ui.widgets.basics import icon_button
from workbench_ui.widgets.text_input import TextInput
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

_ROLLED_SEEDS = 1_000_000  # Short enough to read out or to note down.
_MOST_NOTCHES = 2000  # Past this, a slider cannot be aimed.
_FINEST_DECIMALS = 6
SEVERAL = Text("Several values")


class Field(TextInput):
    """`changing` previews a value, `changed` commits one, `cancelled` drops the preview."""

    changing = Signal(object)
    changed = Signal(object)
    cancelled = Signal()

    def __init__(self, declared: Parameter, *inputs: QWidget) -> None:
        super().__init__()
        self.setToolTip(as_tooltip(tr(declared.help)))
        self.setStatusTip(tr(declared.help))
        self.setFocusProxy(inputs[-1])
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(6)
        for widget in inputs:
            row.addWidget(widget)
            widget.setAccessibleName(widget.accessibleName() or tr(declared.label))
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            widget.installEventFilter(self)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def show_mixed(self) -> None:
        """Say that the things being edited differ in this value. Call it after `show_value`."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Scrolling a panel must not change the values that pass under the pointer.
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget):
            event.ignore()
            return not watched.hasFocus()
        return False


class _Spin(QDoubleSpinBox):
    """A spin box that shows no trailing zeros past the second decimal."""

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        spare = min(self.decimals() - 2, len(text) - len(text.rstrip("0")))
        return text[: len(text) - max(spare, 0)]

    def event(self, event: QEvent) -> bool:
        """Leave Undo and Redo to the document once the number is confirmed."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
            is_confirmed = self.text() in (
                self.textFromValue(self.value()),
                self.specialValueText(),
            )
            if is_confirmed and any(map(event.matches, keys)):
                return False
        return super().event(event)


def step_of(declared: Parameter) -> float:
    return declared.step or (1 if type(declared.default) is int else 0.01)


def fits_a_slider(declared: Parameter) -> bool:
    return declared.high - declared.low <= _MOST_NOTCHES * step_of(declared)


class SpinField(Field):
    def __init__(self, declared: Parameter, *beside: QWidget) -> None:
        self._type = type(declared.default)
        # QSpinBox stops at 2³¹, and seeds do not.
        self.spin = _Spin()
        self.spin.setKeyboardTracking(False)
        decimals = max(2, -math.floor(math.log10(step_of(declared))))
        self.spin.setDecimals(0 if self._type is int else decimals if beside else _FINEST_DECIMALS)
        self.spin.setRange(declared.low, declared.high)
        self.spin.setSingleStep(step_of(declared) if beside else declared.step or 1)
        self.spin.setSpecialValueText(tr(declared.lowest_means) if declared.lowest_means else "")
        self.spin.setMinimumWidth(70)
        super().__init__(declared, *beside, self.spin)
        self._is_mixed = False
        self.spin.valueChanged.connect(self._spun)
        self.spin.editingFinished.connect(self._take_over_mixed)

    def show_value(self, value: Any) -> None:
        self._is_mixed = False
        with QSignalBlocker(self.spin):
            self.spin.setValue(value)

    def show_mixed(self) -> None:
        self._is_mixed = True
        self.spin.clear()

    def finish_typing(self) -> None:
        self.spin.interpretText()
        self._take_over_mixed()

    def _take_over_mixed(self) -> None:
        # The blank box still holds one of the values, and Qt sees no change if that is typed.
        if self._is_mixed and self.spin.text():
            self._spun()

    def _spun(self) -> None:
        self._is_mixed = False
        self.changed.emit(self._type(self.spin.value()))


class SeedField(SpinField):
    def __init__(self, declared: Parameter) -> None:
        self.roll = icon_button(Text("Roll a new seed"), "dice-5-outline", self._roll)
        super().__init__(declared, self.roll)

    def _roll(self) -> None:
        offset = 1 + secrets.randbelow(_ROLLED_SEEDS - 1)
        self.spin.setValue((self.spin.value() + offset) % _ROLLED_SEEDS)


class NumberField(SpinField):
    def __init__(self, declared: Parameter) -> None:
        self.slider = QSlider(Qt.Orientation.Horizontal)
        super().__init__(declared, self.slider)
        texts = ("00000", self.spin.specialValueText(), self.spin.textFromValue(declared.low))
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        self.spin.setFixedWidth(widest + 26)
        self.slider.setMinimumWidth(40)
        self.slider.setRange(0, self._notch(declared.high))
        self.slider.setPageStep(max(1, self.slider.maximum() // 10))
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self._spun)
        self._drag_cancelled = False

    def show_value(self, value: Any) -> None:
        if not self.slider.isSliderDown():
            super().show_value(value)
            with QSignalBlocker(self.slider):
                self.slider.setValue(self._notch(value))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.slider and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape and self.slider.isSliderDown():
                self._drag_cancelled = True
                with QSignalBlocker(self.slider):
                    self.slider.setSliderDown(False)
                self.cancelled.emit()
                return True
        elif event.type() == QEvent.Type.MouseButtonPress:
            self._drag_cancelled = False
        elif event.type() == QEvent.Type.MouseMove and self._drag_cancelled:
            return True
        return super().eventFilter(watched, event)

    def _notch(self, value: float) -> int:
        return round((value - self.spin.minimum()) / self.spin.singleStep())

    def _slid(self, notch: int) -> None:
        super().show_value(self.spin.minimum() + notch * self.spin.singleStep())
        signal = self.changing if self.slider.isSliderDown() else self.changed
        signal.emit(self._type(self.spin.value()))


class SwitchField(Field):
    def __init__(self, declared: Parameter) -> None:
        self.box = QCheckBox(as_label(tr(declared.label)))
        super().__init__(declared, self.box)
        self.box.clicked.connect(lambda: self.changed.emit(self.box.isChecked()))

    def show_value(self, value: Any) -> None:
        self.box.setCheckState(Qt.CheckState.Checked if value else Qt.CheckState.Unchecked)
        self.box.setTristate(False)

    def show_mixed(self) -> None:
        self.box.setCheckState(Qt.CheckState.PartiallyChecked)


class ChoiceField(Field):
    def __init__(self, declared: Parameter) -> None:
        self.combo = QComboBox(minimumContentsLength=6, maxVisibleItems=16)
        self.combo.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        for value, text in (declared.choices or {}).items():
            self.combo.addItem(tr(text), value)
        super().__init__(declared, self.combo)
        self.combo.activated.connect(lambda: self.changed.emit(self.combo.currentData()))

    def show_value(self, value: Any) -> None:
        self.combo.setCurrentIndex(self.combo.findData(value))

    def show_mixed(self) -> None:
        self.combo.setPlaceholderText(tr(SEVERAL))
        self.combo.setCurrentIndex(-1)


class LineField(Field):
    def __init__(self, declared: Parameter) -> None:
        self.line = QLineEdit(maxLength=2**24)
        super().__init__(declared, self.line)
        self.line.editingFinished.connect(self.finish_typing)
        self.commit_while_typing(self.line.textEdited)

    def show_value(self, value: Any) -> None:
        if not (self.line.isModified() and self.has_keyboard):
            self.line.setPlaceholderText("")
            self.line.setText(value)
            self.line.setCursorPosition(0)

    def show_mixed(self) -> None:
        self.line.clear()
        self.line.setModified(False)
        self.line.setPlaceholderText(tr(SEVERAL))

    def finish_typing(self) -> None:
        if self.line.isModified():
            self.line.setModified(self.is_interim)
            self.changed.emit(self.line.text())


class ParagraphField(Field):
    def __init__(self, declared: Parameter) -> None:
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setFixedHeight(self.text.fontMetrics().lineSpacing() * 4 + 12)
        super().__init__(declared, self.text)
        self.commit_while_typing(self.text.textChanged)

    def show_value(self, value: Any) -> None:
        if self.text.document().isModified() and self.has_keyboard:
            return
        self.text.setPlaceholderText("")
        # What comes back with only its spaces tidied must not move the cursor of the typist.
        if not (self.text.hasFocus() and value.split() == self.text.toPlainText().split()):
            self.text.setPlainText(value)
        self.text.document().setModified(False)

    def show_mixed(self) -> None:
        self.show_value("")
        self.text.setPlaceholderText(tr(SEVERAL))

    def finish_typing(self) -> None:
        if self.text.document().isModified():
            self.text.document().setModified(self.is_interim)
            self.changed.emit(self.text.toPlainText())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.finish_typing()
        return False
