"""Questions and messages. Their text is always plain, whatever a file name holds."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QMessageBox,
    QProgressBar,
    QProgressDialog,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.core import CancelledError, DocumentError, Progress, Text
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.jobs import Job, board
from workbench_ui.widgets.manual.asking import bind_f1, help_button
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_tooltip, tr

Result = TypeVar("Result")

Filters = Mapping[Text, Sequence[str]]
"""The suffixes of each sort of file that a dialog offers."""

ALL_FILES: Filters = {Text("All files"): [""]}
CANCEL = Text("Cancel")
OVERWRITE = Text("Overwrite")
_QUICK_MS = 150
_LONGEST_MESSAGE = 1500
_MOST_WARNINGS = 8
_FILE_DIALOG_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus-outline",
    "listModeButton": "view-list-outline",
    "detailModeButton": "table",
}
_log = logging.getLogger(__name__)


def run_dialog(dialog: QDialog) -> bool:
    """Show `dialog` and say if it was accepted. It can be read until events are next handled."""
    bind_f1(dialog)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def ask(
    parent: QWidget, question: Text, detail: Text | str, *answers: Text, default: Text | None = None
) -> Text:
    """Return the answer chosen. Enter gives `default` or else the first, and Esc the last."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Level Workbench", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    message = f"{tr(question)}\n\n{tr(detail) if isinstance(detail, Text) else detail}".strip()
    # A message may quote a file, and must leave its buttons on the screen.
    box.setText(message if len(message) <= _LONGEST_MESSAGE else f"{message[:_LONGEST_MESSAGE]}…")
    buttons = [box.addButton(tr(answer), QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[answers.index(default) if default else 0])
    box.setEscapeButton(buttons[-1])
    run_dialog(box)
    clicked = box.clickedButton()
    return next((a for a, b in zip(answers, buttons, strict=True) if b is clicked), answers[-1])


def tell(parent: QWidget, headline: Text, detail: Text | str) -> None:
    ask(parent, headline, detail, Text("OK"))


def list_warnings(warnings: Sequence[Text]) -> str:
    lines = [f"• {tr(warning)}" for warning in warnings[:_MOST_WARNINGS]]
    if len(warnings) > _MOST_WARNINGS:
        lines.append(tr("…and {count} more", count=len(warnings) - _MOST_WARNINGS))
    return "\n".join(lines)


class FormDialog(QDialog):
    """A column of widgets above an accepting button and Cancel.

    F1 opens the manual at `section`, or else at the section of what the dialog was opened from.
    """

    def __init__(
        self, parent: QWidget, title: Text, accept: Text, *content: QWidget, section: str = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr(title))
        self.setMinimumWidth(380)
        self.buttons = QDialogButtonBox()
        self.accept_button = self.buttons.addButton(
            tr(accept), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self.buttons.addButton(tr(CANCEL), QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 16)
        column.setSpacing(12)
        for widget in content:
            column.addWidget(widget)
        # Beside the buttons, where it has room already and so moves nothing.
        self.message = label(role="warning")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        foot = QHBoxLayout()
        foot.addWidget(help_button(self, section))
        foot.addWidget(self.message, stretch=1)
        foot.addWidget(self.buttons)
        column.addLayout(foot)
        column.setStretch(max(len(content) - 1, 0), 1)

    def warn(self, text: Text) -> None:
        self.message.setText(tr(text))
        self.message.setToolTip(as_tooltip(tr(text)))


def _file_dialog(parent: QWidget, title: Text, folder: Path) -> QFileDialog:
    dialog = QFileDialog(parent, tr(title), str(folder))
    # Qt's own Korean catalogue lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
    # Where the system has no dialog, Qt's own has black arrows whatever the theme.
    for button in dialog.findChildren(QToolButton):
        if name := _FILE_DIALOG_ICONS.get(button.objectName()):
            button.setIcon(icon(name))
    # It also selects each folder of a path as that is typed, and may prefer one to the whole path.
    typed = dialog.findChild(QLineEdit, "fileNameEdit")
    listed = dialog.findChild(QListView, "listView")
    if typed and listed:
        typed.textEdited.connect(listed.clearSelection)
    return dialog


def choose_files(parent: QWidget, title: Text, folder: Path, filters: Filters) -> list[Path]:
    return _ask_to_open(
        _file_dialog(parent, title, folder), filters, QFileDialog.FileMode.ExistingFiles
    )


def choose_file(parent: QWidget, title: Text, folder: Path, filters: Filters) -> Path | None:
    paths = _ask_to_open(
        _file_dialog(parent, title, folder), filters, QFileDialog.FileMode.ExistingFile
    )
    return paths[0] if paths else None


def _ask_to_open(dialog: QFileDialog, filters: Filters, mode: QFileDialog.FileMode) -> list[Path]:
    dialog.setFileMode(mode)
    patterns = {name: " ".join(f"*{suffix}" for suffix in filters[name]) for name in filters}
    dialog.setNameFilters([f"{tr(name)} ({pattern})" for name, pattern in patterns.items()])
    return [Path(name) for name in dialog.selectedFiles()] if run_dialog(dialog) else []


def choose_folder(parent: QWidget, title: Text, folder: Path) -> Path | None:
    dialog = _file_dialog(parent, title, folder)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return Path(dialog.selectedFiles()[0]) if run_dialog(dialog) else None


def choose_target(
    parent: QWidget, title: Text, suggestion: Path, formats: Mapping[str, Text]
) -> Path | None:
    """Ask where to save. A name typed without a suffix gets that of the chosen format."""
    suffixes = {f"{tr(name)} (*{suffix})": suffix for suffix, name in formats.items()}
    dialog = _file_dialog(parent, title, suggestion.parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    first = next(iter(suffixes))
    chosen = next((name for name in suffixes if suffixes[name] == suggestion.suffix.lower()), first)
    dialog.selectNameFilter(chosen)
    dialog.selectFile(suggestion.name)
    if not run_dialog(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix:
        return path
    # Qt could add the suffix, but some systems' dialogs would then not ask about the whole name.
    path = Path(f"{path}{suffixes.get(dialog.selectedNameFilter(), suffixes[chosen])}")
    question = Text("{name} already exists.", name=path.name)
    if os.path.lexists(path) and ask(parent, question, "", OVERWRITE, CANCEL) is CANCEL:
        return None
    return path


def wait_for(
    parent: QWidget | None,
    title: Text,
    work: Callable[[Progress], Result],
    *,
    cancellable: bool = True,
) -> Result:
    """Run `work` on a thread. If it is slow, show progress and offer Cancel.

    Raises `DocumentError` if the work fails in any way, or `CancelledError` if the user gave up.
    """
    results: list[Result] = []
    errors: list[DocumentError] = []
    job = Job(board())
    job.start(partial(_explaining_bugs, work), results.append, errors.append)
    if not wait_for_job(parent, title, job, cancellable=cancellable):
        job.cancel()
    job.deleteLater()
    if results:
        return results[0]
    raise errors[0] if errors else CancelledError()


def wait_for_job(
    parent: QWidget | None, title: Text, job: Job, *, cancellable: bool = True
) -> bool:
    """Wait for a job, with the window painted but taking no input. False if the user gave up."""
    loop = _Wait(board())

    def look() -> None:
        if not job.busy:
            loop.quit()

    # Queued, so that the job has delivered its result and has started what follows it.
    board().changed.connect(look, Qt.ConnectionType.QueuedConnection)
    quick = QTimer(loop, singleShot=True, interval=_QUICK_MS)
    quick.timeout.connect(loop.quit)
    quick.start()
    try:
        if job.busy:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        quick.stop()
        if job.busy:
            _show_progress(parent, title, job, loop, cancellable)
    finally:
        loop.is_over = True
    board().changed.disconnect(look)
    loop.deleteLater()
    return not job.busy


class _Wait(QEventLoop):
    """The event loop of `wait_for_job`, as a class by which `is_waiting` finds it."""

    is_over = False
    """Unlike `isRunning`, this covers the events that a loop still handles after its `quit`."""


def is_waiting() -> bool:
    """Whether a command is in the middle of `wait_for`, and so must not be disturbed."""
    return not all(loop.is_over for loop in board().findChildren(_Wait))


def _explaining_bugs(work: Callable[[Progress], Result], progress: Progress) -> Result:
    """Do `work`, raising a bug as a `DocumentError`, so that each failed save is reported."""
    try:
        return work(progress)
    except (DocumentError, CancelledError):
        raise
    except Exception as error:
        _log.exception("Work that was waited for failed")
        raise DocumentError(Text("the program met a bug ({why})", why=repr(error))) from error


class _Unstoppable(QProgressDialog):
    """A progress dialog that neither Esc nor its close button dismisses."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()


def _show_progress(
    parent: QWidget | None, title: Text, job: Job, loop: QEventLoop, cancellable: bool
) -> None:
    sort = QProgressDialog if cancellable else _Unstoppable
    dialog = sort("", tr(CANCEL), 0, 0, parent, autoClose=False, autoReset=False)
    dialog.setLabel(label(tr(title)))
    bar = QProgressBar(maximum=0, textVisible=False)
    bar.setMaximumHeight(8)
    dialog.setBar(bar)
    dialog.setMinimumWidth(380)
    dialog.setWindowTitle("Level Workbench")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)

    def follow() -> None:
        if job.fraction is not None:
            bar.setMaximum(100)
            bar.setValue(int(job.fraction * 100))

    timer = QTimer(dialog, interval=30)
    timer.timeout.connect(follow)
    timer.start()
    if cancellable:
        for gave_up in (dialog.canceled, dialog.rejected):
            gave_up.connect(loop.quit)
    else:
        dialog.setCancelButton(None)
    dialog.show()
    loop.exec()
    timer.stop()
    dialog.hide()
    dialog.deleteLater()
