"""The welcome page: the jobs that people come to do, each with an example one click away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.io.catalog import KindEntry, Purpose
from workbench_resources import resource
from workbench_ui.app.file_commands import FileCommands
from workbench_ui.widgets.basics import action_button, fit_on_screen, label
from workbench_ui.widgets.dialogs import run_dialog
from workbench_ui.widgets.keys import ENTER_KEYS
from workbench_ui.widgets.manual.asking import help_button, show_manual
from workbench_ui.widgets.translate import as_label, tr

_COLUMNS = 3
_LARGEST = QSize(1180, 760)
_CORNER = 9


class _Cover(QAbstractButton):
    """The top of a card. It shows the middle of its picture, whatever room it gets."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._pixmap = QPixmap(resource("welcome", f"{name}.jpg"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.size().scaled(self._pixmap.size(), Qt.AspectRatioMode.KeepAspectRatio)
        source = QRectF(0, 0, shown.width(), shown.height())
        source.moveCenter(QRectF(self._pixmap.rect()).center())
        outline = QPainterPath()
        outline.addRoundedRect(self.rect().adjusted(0, 0, 0, _CORNER), _CORNER, _CORNER)
        hints = QPainter.RenderHint
        with QPainter(self) as painter:
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.setClipPath(outline)
            painter.drawPixmap(QRectF(self.rect()), self._pixmap, source)


class Card(QFrame):
    """One job: its picture opens the example, and so does the first of its buttons."""

    chosen = Signal(object)
    """Carries the function that does what was chosen."""

    def __init__(self, files: FileCommands, entry: KindEntry, purpose: Purpose) -> None:
        super().__init__()
        self.setObjectName("card")
        self.purpose = purpose
        show_example = partial(self.chosen.emit, partial(files.show_example, entry, purpose))
        self.picture = _Cover(purpose.name)
        self.picture.setAccessibleName(tr(purpose.title))
        self.picture.clicked.connect(lambda: show_example())
        self.example = _link(tr("Open the Example"), show_example, "accent")
        self.start = _link(
            tr("Open My Folder…") if entry.folder_file else tr("Start a New One"),
            partial(self.chosen.emit, partial(files.begin_job, entry, purpose)),
        )
        self.guide = _link(tr("Guide"), lambda: show_manual(self, purpose.section))
        buttons = QHBoxLayout()
        buttons.setContentsMargins(8, 4, 8, 6)
        buttons.addWidget(self.example)
        buttons.addWidget(self.start)
        buttons.addStretch()
        buttons.addWidget(self.guide)
        summary = label(tr(purpose.summary), "muted")
        summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        summary.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        words = QVBoxLayout()
        words.setContentsMargins(14, 10, 14, 0)
        words.setSpacing(3)
        words.addWidget(label(tr(purpose.title), "subtitle"))
        words.addWidget(summary)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.picture, stretch=1)
        column.addLayout(words)
        column.addLayout(buttons)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the keyboard, as Space does."""
        button = self.focusWidget()
        if event.key() in ENTER_KEYS and isinstance(button, QToolButton):
            button.click()
        else:
            super().keyPressEvent(event)


class Welcome(QWidget):
    """The page, which fills the window while no document is open."""

    chosen = Signal(object)
    """Carries the function that does what was chosen."""

    def __init__(self, files: FileCommands, hint: str) -> None:
        super().__init__()
        # Or it would take room from the docks even while it is hidden behind the tabs.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        jobs = [(entry, each) for entry in files.window.catalog.entries for each in entry.purposes]
        self.cards = [Card(files, *job) for job in sorted(jobs, key=lambda job: job[1].place)]
        grid = QGridLayout()
        grid.setSpacing(14)
        for place, card in enumerate(self.cards):
            row, column = divmod(place, _COLUMNS)
            grid.addWidget(card, row, column)
            grid.setRowStretch(row, 1)
            grid.setColumnStretch(column, 1)
            card.chosen.connect(self.chosen)
        self.head = QHBoxLayout()
        self._fill_head(hint)
        content = QWidget()
        content.setMaximumSize(_LARGEST)
        lines = QVBoxLayout(content)
        lines.setContentsMargins(16, 8, 16, 4)
        lines.setSpacing(12)
        lines.addLayout(self.head)
        lines.addLayout(grid, stretch=1)
        middle = QGridLayout(self)
        middle.setContentsMargins(0, 0, 0, 0)
        middle.addWidget(content)

    def _fill_head(self, hint: str) -> None:
        logo = QLabel()
        logo.setPixmap(QIcon(str(resource("icons", "workbench.svg"))).pixmap(44))
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(label(tr("What would you like to do?"), "title"))
        words.addWidget(label(hint, "muted"))
        self.head.setSpacing(12)
        self.head.addWidget(logo)
        self.head.addLayout(words, stretch=1)


def welcome_page(files: FileCommands) -> Welcome:
    """The page as the window shows it, with buttons for a file and for the manual."""
    hint = tr("Level Workbench checks a level while you draw it. Drop a file here to open it.")
    page = Welcome(files, hint)
    page.chosen.connect(lambda run: run())
    for action_id in ("file.open", "help.manual"):
        page.head.addWidget(action_button(files.window.commands[action_id], labelled=True))
    return page


def ask_for_a_job(files: FileCommands) -> None:
    """Show the page in a dialog, over the open documents."""
    dialog = QDialog(files.window)
    page = Welcome(files, tr("What you choose opens in a new tab."))
    dialog.setWindowTitle(tr("Welcome"))
    page.head.addWidget(help_button(dialog, "window.md"))
    QVBoxLayout(dialog).addWidget(page)
    fit_on_screen(dialog, _LARGEST.width(), 680)
    choices: list[Callable[[], object]] = []
    page.chosen.connect(choices.append)
    page.chosen.connect(dialog.accept)
    page.setFocus()
    if run_dialog(dialog):
        choices[0]()


def _link(text: str, run: Callable[[], object], role: str = "muted") -> QToolButton:
    button = QToolButton()
    button.setText(as_label(text))
    button.setProperty("role", role)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: run())
    return button
