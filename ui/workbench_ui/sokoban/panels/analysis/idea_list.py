"""What the level is about: a note for each intent, with its verdict."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.sokoban import Intent
from workbench.sokoban.analysis.bypasses import IntentStatus, IntentVerdict
from workbench_ui.editor.actions import ActionSet
from workbench_ui.sokoban.panels.analysis.cards import Note
from workbench_ui.sokoban.services.analysis.studies import Ideas
from workbench_ui.sokoban.services.analysis.wording import idea_of
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

_LOOKS = {
    IntentStatus.NEEDED: ("check-decagram", "good"),
    IntentStatus.BYPASSED: ("alert", "warning"),
    IntentStatus.MISPLACED: ("map-marker-question-outline", "warning"),
}
_MOST_SHOWN = 30


class IdeaList(QWidget):
    def __init__(self, ideas: Ideas, playing: GameSession, commands: ActionSet) -> None:
        super().__init__()
        self._ideas, self._playing, self._commands = ideas, playing, commands
        self.notes: list[Note] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(8)
        ideas.changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        for note in self.notes:
            note.hide()
            note.deleteLater()
        standings = self._ideas.standings
        # The dock shows only a few notes, so those that ask for work come first.
        intents = sorted(standings, key=lambda each: not _is_broken(standings[each]))
        self.notes = [self._add(each, standings[each]) for each in intents[:_MOST_SHOWN]]
        self.setVisible(bool(self.notes))

    def _add(self, intent: Intent, verdict: IntentVerdict | None) -> Note:
        own = [_action("close", tr("Remove the intent"), partial(self._ideas.remove, intent))]
        actions = own[:]
        if verdict and verdict.moves:
            watch = partial(self._playing.watch, verdict.moves)
            own.append(_action("play-circle-outline", tr("Play the bypass"), watch))
            actions[:0] = own[-1], self._commands["sokoban.suggest_intended"]
        status = verdict.status if verdict else IntentStatus.UNKNOWN
        note = Note(*_LOOKS.get(status, ("help-circle-outline", "muted")), *actions)
        for action in own:
            action.setParent(note)
        self._column.addWidget(note)
        note.say(idea_of(intent, verdict))
        return note


def _is_broken(verdict: IntentVerdict | None) -> bool:
    return verdict is not None and verdict.status in (IntentStatus.BYPASSED, IntentStatus.MISPLACED)


def _action(icon_name: str, text: str, run: Callable[[], object]) -> QAction:
    action = QAction(icon(icon_name), text)
    action.triggered.connect(lambda: run())
    return action
