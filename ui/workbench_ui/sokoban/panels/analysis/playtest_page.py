"""What real testers did on the level on show, beside the estimate."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core import CancelledError, DocumentError, Text
from workbench.sokoban import lurd
from workbench.sokoban.play.attempts import Attempt, PlaytestSummary
from workbench_ui.editor.actions import ActionSet
from workbench_ui.sokoban.services.analysis.findings import Findings
from workbench_ui.sokoban.services.analysis.wording import difficulty_of, duration
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.sokoban.services.testers import Testers
from workbench_ui.widgets.basics import PanelList, action_button, explain, label
from workbench_ui.widgets.dialogs import ALL_FILES, CANCEL, ask, choose_files, tell
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

_FORGET = Text("Forget")
_OUTCOMES = {
    "won": (Text("Won"), "check-circle", "good"),
    "lost": (Text("Lost"), "close-octagon", "error"),
    "gave_up": (Text("Gave up"), "flag-outline", "warning"),
}


class PlaytestPage(QWidget):
    wanted = Signal()
    """Asks for the page to be brought into view."""

    def __init__(
        self, testers: Testers, findings: Findings, playing: GameSession, commands: ActionSet
    ) -> None:
        super().__init__()
        self._testers, self._findings, self._playing = testers, findings, playing
        self._lines: list[str] = []
        self.summary = label()
        meaning = tr(
            "What real testers did on this very board. The estimate is the solver’s difficulty, and"
            " the median is the time that half of the wins stayed under."
        )
        explain(self.summary, meaning)
        self.list = PanelList(
            tr("Attempts"),
            tr(
                "No tester’s attempts at this board. Choose Sokoban > Publish for Testers,"
                " and import the files that come back."
            ),
        )
        top = QHBoxLayout()
        top.addWidget(action_button(commands["sokoban.import_attempts"], labelled=True))
        top.addStretch()
        top.addWidget(action_button(commands["sokoban.publish_for_testers"]))
        top.addWidget(action_button(commands["sokoban.forget_attempts"]))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 4)
        column.setSpacing(4)
        column.addLayout(top)
        column.addWidget(self.summary)
        column.addWidget(self.list, stretch=1)
        self.list.itemActivated.connect(self._replay)
        testers.changed.connect(self._list)
        findings.changed.connect(self._sum_up)

    def import_files(self) -> None:
        filters = {Text("Testers’ attempts"): [".json"], **ALL_FILES}
        try:
            if paths := choose_files(self, Text("Import Attempts"), Path.home(), filters):
                self._testers.take_in(paths, self)
                self.wanted.emit()
        except DocumentError as error:
            tell(self, Text("No attempts were imported."), error.text)
        except CancelledError:
            pass

    def forget(self) -> None:
        question = Text("Forget the attempts at this level?")
        if (
            ask(self, question, Text("Their files can be imported again."), _FORGET, CANCEL)
            is _FORGET
        ):
            self._testers.forget()

    def showEvent(self, event: QShowEvent) -> None:
        self._testers.show(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._testers.show(False)

    def _replay(self, item: QListWidgetItem) -> None:
        self._playing.watch(self._lines[self.list.row(item)])

    def _list(self) -> None:
        self.list.clear()
        self._lines.clear()
        numbers: dict[str, int] = {}
        for attempt in self._testers.attempts:
            number = numbers.setdefault(attempt.tester, len(numbers) + 1)
            self._add(attempt, attempt.name or tr("Tester {number}", number=number))
        self._sum_up()

    def _add(self, attempt: Attempt, name: str) -> None:
        """List an attempt, and under it each deadlock that the tester took back."""
        outcome, mark, role = _OUTCOMES[attempt.outcome]
        text = Text(
            "{outcome} after {time}: {score}",
            outcome=outcome,
            time=duration(attempt.seconds),
            score=lurd.lengths_of(attempt.moves),
        )
        # The name comes last: Qt drops the line after one that a fallback font makes taller.
        QListWidgetItem(icon(mark, role), f"{tr(text)}\n{name}", self.list)
        self._lines.append(attempt.moves)
        for line in attempt.losses:
            if not attempt.moves.startswith(line):
                text = Text("Took back a deadlock at move {move}", move=len(line))
                QListWidgetItem(icon("undo", "muted"), tr(text), self.list)
                self._lines.append(line)

    def _sum_up(self) -> None:
        summary = self._testers.summary
        self.summary.setText(" ".join(map(tr, self._sentences(summary))) if summary else "")
        self.summary.setVisible(summary is not None)

    def _sentences(self, summary: PlaytestSummary) -> list[Text]:
        sentences = [
            Text(
                "Testers who won: {winners} of {testers}, so {percent}% failed.",
                winners=summary.winners,
                testers=summary.testers,
                percent=round(summary.failure),
            )
        ]
        if (rating := self._findings.verdict.rating) and rating.difficulty is not None:
            figure = difficulty_of(rating.difficulty, rating.is_rough)
            sentences.append(Text("The estimate is {value}%.", value=figure))
        if summary.seconds is not None:
            time = duration(summary.seconds)
            sentences.append(Text("The median time to a win is {time}.", time=time))
        return [*sentences, Text("Double-click an attempt to replay it.")]
