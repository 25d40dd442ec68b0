"""The strips around the board: the level's name and news above, the game's controls below."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QVBoxLayout,
)

from workbench.core import Text, counted
from workbench.sokoban import lurd
from workbench.sokoban.play.counts import counts_of
from workbench.sokoban.play.game import Play
from workbench.sokoban.play.scores import Scores
from workbench_ui.editor.actions import ActionSet
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.playing import SPEEDS, GameSession
from workbench_ui.widgets.basics import action_button, line, more_button, set_role
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

_OFFERS = ("undo_deadlock", "my_game", "store_solution", "next_level")
_MORE = (
    ("step_back", "step_on", "switch_branch", "undo_deadlock", "my_game"),
    ("slower", "faster"),
    ("copy_moves", "store_solution", "position_as_level"),
    ("deep_warnings",),
)


class _Strip(QFrame):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedHeight(self.fontMetrics().height() + height)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 0, 10, 0)
        self.row.setSpacing(6)


class Headline(_Strip):
    """The line of news over the board. Its height never changes, so that the board stays put."""

    def __init__(
        self, current: CurrentLevel, playing: GameSession, scores: Scores, commands: ActionSet
    ) -> None:
        super().__init__(24)
        self._current, self._playing, self._scores = current, playing, scores
        self.message, self.detail = line(), line(role="muted")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        font = self.message.font()
        font.setBold(True)
        self.message.setFont(font)
        self.row.addWidget(self.message, 1)
        self.row.addWidget(self.detail)
        self.offers: dict[str, QPushButton] = {}
        for action_id in (f"sokoban.{name}" for name in _OFFERS):
            action = commands[action_id]
            button = self.offers[action_id] = QPushButton(as_label(action.iconText()))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(action.trigger)
            self.row.addWidget(button)
        self.offers["sokoban.next_level"].setDefault(True)
        current.changed.connect(self._refresh)
        playing.changed.connect(self._refresh)

    def _refresh(self) -> None:
        playing, play = self._playing, self._playing.play
        is_watching = play is not None and playing.is_watching
        shown = (
            playing.is_lost and play and play.index,
            is_watching,
            playing.unstored_win,
            play and play.solution and not (self._current.is_last or is_watching),
        )
        for button, is_shown in zip(self.offers.values(), shown, strict=True):
            button.setVisible(bool(is_shown))
        text, role = self._news(play)
        self.message.setText(text)
        self.message.setToolTip(as_tooltip(text))
        set_role(self.message, role)
        self.detail.setText("" if role or is_watching else tr(self._detail(play)))

    def _news(self, play: Play | None) -> tuple[str, str]:
        if play and (solution := play.solution):
            score = lurd.lengths_of(solution)
            if self._playing.is_record:
                return tr("Solved in {score}: a new best!", score=score), "good"
            return tr("Solved in {score}", score=score), "good"
        if play and play.dead_boxes:
            return tr("Deadlock: the crossed boxes cannot reach a goal"), "error"
        if (loss := self._playing.loss) and loss.boxes:
            return tr("Lost: the crossed boxes cannot all reach goals"), "error"
        if loss:
            return tr("Lost: no solution is left from here"), "error"
        return self._current.name, ""

    def _detail(self, play: Play | None) -> Text:
        if play and play.is_reverse:
            return Text("Pull the boxes to the dashed squares. Shift lets go.")
        if play and (best := self._scores.best(play.board)):
            return Text("Your best: {score}", score=lurd.lengths(*best))
        if play:
            return Text("Arrows or WASD, or click a square or a box")
        total = len(self._current.collection.levels)
        return Text("Level {number:,} of {total:,}", number=self._current.index + 1, total=total)


class GameBar(_Strip):
    def __init__(self, playing: GameSession, commands: ActionSet) -> None:
        super().__init__(28)
        self._playing, self._replay = playing, commands["sokoban.replay"]
        self.row.setSpacing(2)
        for name in ("restart", "undo_push", "replay", "redo_push"):
            self.row.addWidget(action_button(commands[f"sokoban.{name}"]))
        self.speed = QComboBox()
        self.speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self.speed.setAccessibleName(tr("Replay speed"))
        self.speed.setToolTip(tr("Replay speed"))
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.activated.connect(lambda row: playing.set_speed(SPEEDS[row]))
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName(tr("Move in the game"))
        self.scrubber.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scrubber.valueChanged.connect(playing.go_to)
        self.counters, self.box_counters = line(), line(role="muted")
        counts = QVBoxLayout()
        counts.setSpacing(0)
        counts.setContentsMargins(0, 4, 0, 4)
        for each in (self.counters, self.box_counters):
            each.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            each.setMinimumWidth(self.fontMetrics().horizontalAdvance(tr(_box_counts(888, 88))))
            counts.addWidget(each)
        self.row.addWidget(self.speed)
        self.row.addSpacing(8)
        self.row.addWidget(self.scrubber, 1)
        self.row.addLayout(counts)
        self.row.addSpacing(8)
        for name in ("save_position", "isometric", "sound"):
            self.row.addWidget(action_button(commands[f"sokoban.{name}"]))
        more = ([commands[f"sokoban.{name}"] for name in names] for names in _MORE)
        self.row.addWidget(more_button(*more))
        sound = commands["sokoban.sound"]
        sound.toggled.connect(
            lambda is_on: sound.setIcon(icon("volume-high" if is_on else "volume-off"))
        )
        self._icons = (icon("play"), icon("pause"))
        playing.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        playing = self._playing
        self.setVisible(playing.play is not None)
        self._replay.setIcon(self._icons[playing.is_replaying])
        self.speed.setCurrentIndex(SPEEDS.index(playing.speed))
        if play := playing.play:
            with QSignalBlocker(self.scrubber):
                self.scrubber.setRange(0, len(play.line))
                self.scrubber.setValue(play.index)
            self.scrubber.setEnabled(bool(play.line))
            counts = counts_of(play.done, pulling=play.is_reverse)
            self.counters.setText(tr(lurd.lengths(counts.moves, counts.pushes)))
            self.box_counters.setText(tr(_box_counts(counts.box_lines, counts.box_changes)))


def _box_counts(lines: int, changes: int) -> Text:
    return Text(
        "{lines}, {changes}",
        lines=counted(lines, "{count} box line", "{count} box lines"),
        changes=counted(changes, "{count} change", "{count} changes"),
    )
