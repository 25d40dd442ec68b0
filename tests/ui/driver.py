"""Drives a real window with mouse and key events, as a user would."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListView,
    QProgressDialog,
    QTabBar,
)

from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.docks import PROPERTIES
from workbench_ui.widgets.images import pixels_of

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
PATIENCE_MS = 120_000
SMALL_WINDOW = QSize(1264, 672)
"""What a screen of 1280×720 leaves inside a window's frame."""


class User:
    def __init__(self, qtbot, window, raised):
        self._raised = raised
        self.qtbot = qtbot
        self.window = window
        window.show()
        qtbot.waitExposed(window)
        self.activate()

    @property
    def editor(self):
        return self.window.editor

    @property
    def document(self):
        return self.window.document

    @property
    def state(self):
        return self.document.state

    @property
    def problems(self):
        self.settle()
        return self.window.page.problems.problems

    def panel(self, dock):
        self.window.bring_forward(dock)
        QApplication.processEvents()
        return self.window.page.panels[dock]

    def activate(self):
        """Without a window manager, nothing else gives the window the keyboard."""
        if QApplication.activeWindow() is not self.window and self.window.isVisible():
            self.window.activateWindow()
            self.wait_until(self.window.isActiveWindow)

    def wait_until(self, condition):
        """Gives up at once if a slot has raised, since the test has failed by then."""
        self.qtbot.waitUntil(lambda: bool(self._raised or condition()), timeout=PATIENCE_MS)
        assert not self._raised

    def settle(self):
        QApplication.processEvents()
        self.wait_until(self.window.is_settled)

    def new(self, kind_name):
        self.run(f"file.new.{kind_name}")
        self.settle()

    def open(self, path):
        self.window.file_commands.open_path(path)
        self.settle()

    def open_state(self, kind_name, state):
        self.window.file_commands.open_untitled(self.window.catalog.named(kind_name), state)
        self.settle()

    def show_example(self, entry):
        self.window.show_document(self.window.file_commands.open_example(entry))
        self.settle()

    def save_as(self, path, *later_answers):
        with self.answering(path, *later_answers):
            self.press("Ctrl+Shift+S")

    def run(self, action_id):
        """As if chosen from its menu."""
        commands = self.window.available_commands()
        (action,) = [bound for data, bound in commands if data.id == action_id]
        assert action.isEnabled(), action_id
        action.trigger()

    def press(self, *shortcuts):
        """Each as in `Ctrl+S` or `Left`, sent through the window as a keyboard's would be."""
        for shortcut in shortcuts:
            self.activate()
            keys = QKeySequence(shortcut)[0]
            QTest.keyClick(self.window.windowHandle(), keys.key(), keys.keyboardModifiers())

    def click(self, widget, position=None, button=LEFT, modifiers=PLAIN):
        QTest.mouseClick(widget, button, modifiers, position or widget.rect().center())

    def click_row(self, view, row):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def drag(self, widget, *positions, button=LEFT, modifiers=PLAIN, release=True):
        QTest.mousePress(widget, button, modifiers, positions[0])
        for position in positions[1:]:
            QTest.mouseMove(widget, position)
        if release:
            QTest.mouseRelease(widget, button, modifiers, positions[-1])

    def hover(self, widget, position):
        self.activate()
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, position))

    def draw(self, *cells, **how):
        """Click one cell of the canvas, or drag through several."""
        canvas = self.editor.canvas
        canvas.setFocus()
        self.drag(canvas.viewport(), *map(canvas.position_of, cells), **how)

    def wheel(self, widget, position, notches):
        event = QWheelEvent(
            QPointF(position),
            QPointF(widget.mapToGlobal(position)),
            QPoint(),
            QPoint(0, 120 * notches),
            Qt.MouseButton.NoButton,
            PLAIN,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(widget, event)

    def type_into(self, widget, text):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, str(text))
        QTest.keyClick(widget, Qt.Key.Key_Return)

    def set_parameter(self, name, value):
        """Type a number or a line of text into the Properties dock."""
        self.type_into(self.panel(PROPERTIES).form.fields[name].focusProxy(), value)
        self.settle()
        self.editor.setFocus()

    def pixels(self, widget):
        """What the widget shows, as `[y, x, RGBA]`."""
        picture = widget.grab()
        while not all(canvas.is_drawn for canvas in self.window.findChildren(Canvas)):
            QApplication.processEvents()
            picture = widget.grab()
        return pixels_of(picture.toImage())

    @contextmanager
    def answering(self, *answers):
        """Answer the dialogs that the block opens, in order, and give the text of each.

        An answer is a button's text, a path for a file dialog, or a function of the dialog.
        """
        waiting, seen, faults, busy = list(answers), [], [], []

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog and not isinstance(dialog, QProgressDialog) and dialog not in busy:
                busy.append(dialog)
                # From a timer of its own, since an answer may open a further dialog.
                QTimer.singleShot(0, lambda: give(dialog))

        def give(dialog):
            seen.append("\n".join(label.text() for label in dialog.findChildren(QLabel)))
            try:
                assert waiting, f"an unexpected dialog: {seen[-1]}"
                assert_fits(dialog)
                _answer(dialog, waiting.pop(0))
                assert not dialog.isVisible(), f"the dialog stayed open: {seen[-1]}"
            except Exception as fault:
                faults.append(fault)
                dialog.reject()

        timer = QTimer(interval=15)
        timer.timeout.connect(look)
        timer.start()
        try:
            yield seen
            self.wait_until(lambda: faults or not (waiting or QApplication.activeModalWidget()))
        finally:
            timer.stop()
        if faults:
            raise faults[0]


def assert_fits(window):
    """It can be made small enough for a small screen, with all its tabs in sight."""
    least = window.minimumSizeHint().expandedTo(window.minimumSize())
    assert least.boundedTo(SMALL_WINDOW) == least, window.windowTitle()
    for bar in window.findChildren(QTabBar):
        if not bar.visibleRegion().isEmpty() and bar.window() is window:
            titles = [bar.tabText(index) for index in range(bar.count())]
            assert sum(bar.tabSizeHint(at).width() for at in range(bar.count())) <= bar.width(), (
                titles
            )


def _answer(dialog, answer):
    if callable(answer):
        answer(dialog)
    elif isinstance(dialog, QFileDialog) and not isinstance(answer, str):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        # The dialog would prefer the file that it has selected in its list meanwhile.
        dialog.activateWindow()
        assert QTest.qWaitForWindowActive(dialog)
        name.setFocus()
        dialog.findChild(QListView, "listView").clearSelection()
        name.setText(str(answer))
        QTest.keyClick(name, Qt.Key.Key_Return)
    else:
        buttons = {b.text().replace("&", ""): b for b in dialog.findChildren(QAbstractButton)}
        QTest.mouseClick(buttons[answer], LEFT)
