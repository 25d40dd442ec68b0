"""The status bar: the problems, hints, the place under the pointer and running work."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar, QToolButton

from workbench.core import Problem, Text, counted
from workbench_ui.widgets.basics import line, set_role
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

_MESSAGE_MS = 8000


class StatusBar(QStatusBar):
    problems_clicked = Signal()

    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.first_problem = line()
        self.first_problem.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.first_problem.setIndent(8)
        self.addWidget(self.first_problem, stretch=1)
        self.position = line(role="muted")
        self.job_title = line()
        self.job_progress = QProgressBar(textVisible=False)
        self.job_progress.setFixedSize(110, 8)
        self.job_progress.setAccessibleName(tr("Progress"))
        self.job_cancel = QToolButton()
        self.job_cancel.setText(tr("Cancel"))
        self.problems = QToolButton()
        self.problems.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.problems.setToolTip(tr("Show the Problems dock"))
        self._job_widgets = (self.job_title, self.job_progress, self.job_cancel)
        for widget in (self.position, *self._job_widgets, self.problems):
            self.addPermanentWidget(widget)
        self.setMinimumHeight(30)
        self.problems.setMinimumWidth(120)  # Or Cancel would move as the count changes.
        # Work that ends before the first tick is never shown, so nothing flickers.
        self._ticks = QTimer(self, interval=250)
        self._ticks.timeout.connect(self._show_job)
        self.job_cancel.clicked.connect(self._cancel_job)
        self.problems.clicked.connect(self.problems_clicked)
        board().changed.connect(self._jobs_changed)
        self._show_job()

    def show_message(self, text: Text) -> None:
        self.showMessage(tr(text), _MESSAGE_MS)

    def show_position(self, text: str) -> None:
        self.position.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 420))

    def show_problems(self, problems: Sequence[Problem] | None) -> None:
        """Show the first problem and the counts. With a note, it never says "No problems"."""
        self.problems.setVisible(problems is not None)
        notes = [each for each in problems or () if each.is_note]
        faults = [each for each in problems or () if not each.is_note]
        first = next(iter(faults + notes), None)
        self.first_problem.setText(tr(first.text)[:300].split("\n")[0] if first else "")
        set_role(self.first_problem, faults[0].severity if faults else "muted")
        counts = [counted(len(faults), "{count} problem", "{count} problems")] if faults else []
        counts += [counted(len(notes), "{count} note", "{count} notes")] if notes else []
        mark = ("information-outline", "muted") if notes else ("check-circle", "good")
        self.problems.setIcon(icon("alert", "warning") if faults else icon(*mark))
        self.problems.setText(", ".join(map(tr, counts)) or tr("No problems"))

    def _jobs_changed(self) -> None:
        if board().titled_job() is None:
            self._show_job()
        elif not self._ticks.isActive():
            self._ticks.start()

    def _show_job(self) -> None:
        job = board().titled_job()
        for widget in self._job_widgets:
            widget.setVisible(job is not None)
        if job is None or job.title is None:
            self._ticks.stop()
            return
        self.job_title.setText(tr(job.title))
        self.job_progress.setMaximum(0 if job.fraction is None else 100)
        self.job_progress.setValue(int((job.fraction or 0) * 100))

    def _cancel_job(self) -> None:
        if job := board().titled_job():
            job.cancel()
        self._show_job()
