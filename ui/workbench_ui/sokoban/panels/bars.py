"""The strips around the board: the level's name and news above, the game's controls below."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QSlider

from workbench.core import Text, counted
from workbench.sokoban import lurd
from workbench.sokoban.play.game import Play
from workbench_ui.widgets.basics import action_button, label, set_role
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

_OFFERS = ("sokoban.undo_deadlock", "sokoban.store_solution", "sokoban.next_level")


def lengths(moves: int, pushes: int) -> Text:
    return Text(
        "{moves}, {pushes}",
        moves=counted(moves, "{count} move", "{count} moves"),
        pushes=counted(pushes, "{count} push", "{count} pushes"),
    )


class _Strip(QFrame):
    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__()
        self._editor = editor
        self.setObjectName("panel")
        self.setFixedHeight(self.fontMetrics().height() + 24)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 0, 10, 0)
        self.row.setSpacing(6)

    def add_label(self, role: str = "", stretch: int = 0) -> QLabel:
        made = label(role=role)
        made.setWordWrap(False)
        if stretch:
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.row.addWidget(made, stretch)
        return made


class Headline(_Strip):
    """Its height never changes, so that news does not move the board."""

    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__(editor)
        self.message = self.add_label(stretch=1)
        font = self.message.font()
        font.setBold(True)
        self.message.setFont(font)
        self.detail = self.add_label("muted")
        self.offers: dict[str, QPushButton] = {}
        for action_id in _OFFERS:
            action = editor.commands[action_id]
            button = self.offers[action_id] = QPushButton(as_label(action.iconText()))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(action.trigger)
            self.row.addWidget(button)
        self.offers["sokoban.next_level"].setDefault(True)
        editor.level_changed.connect(self._refresh)
        editor.playing.changed.connect(self._refresh)

    def _refresh(self) -> None:
        editor, play = self._editor, self._editor.playing.play
        solution = play.solution if play else None
        is_dead = bool(play and play.dead_boxes)
        has_next = editor.index + 1 < len(editor.collection.levels)
        shown = (
            is_dead and bool(play and play.index),
            editor.playing.unstored_win,
            solution and has_next,
        )
        for button, is_shown in zip(self.offers.values(), shown, strict=True):
            button.setVisible(bool(is_shown))
        if solution:
            score = lengths(len(solution), lurd.count_pushes(solution))
            if editor.playing.is_record:
                text = tr("Solved in {score}: a new best!", score=score)
            else:
                text = tr("Solved in {score}", score=score)
        elif is_dead:
            text = tr("Deadlock: the crossed boxes cannot reach a goal")
        else:
            text = editor.level_name
        self.message.setText(text)
        self.message.setToolTip(as_tooltip(text))
        set_role(self.message, "good" if solution else "error" if is_dead else "")
        self.detail.setText("" if solution or is_dead else tr(self._detail(play)))

    def _detail(self, play: Play | None) -> Text:
        editor = self._editor
        if play and play.is_reverse:
            return Text("Pull the boxes to the dashed squares. Shift lets go.")
        if play and (best := editor.scores.best(play.board)):
            return Text("Your best: {score}", score=lengths(*best))
        if play:
            return Text("Arrows or WASD, or click a square or a box")
        total = len(editor.collection.levels)
        return Text("Level {number:,} of {total:,}", number=editor.index + 1, total=total)


class PlayBar(_Strip):
    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__(editor)
        self.row.setSpacing(2)
        for name in ("restart", "undo_push", "replay", "redo_push"):
            self.row.addWidget(action_button(editor.commands[f"sokoban.{name}"]))
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName(tr("Move in the game"))
        self.scrubber.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scrubber.valueChanged.connect(editor.playing.go_to)
        self.row.addSpacing(8)
        self.row.addWidget(self.scrubber, 1)
        self.counters = self.add_label()
        self.counters.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.counters.setMinimumWidth(self.fontMetrics().horizontalAdvance(tr(lengths(8888, 888))))
        self.row.addSpacing(8)
        self.row.addWidget(action_button(editor.commands["sokoban.save_position"]))
        self._icons = (icon("play"), icon("pause"))
        editor.playing.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        playing = self._editor.playing
        self.setVisible(playing.play is not None)
        self._editor.commands["sokoban.replay"].setIcon(self._icons[playing.is_replaying])
        if play := playing.play:
            with QSignalBlocker(self.scrubber):
                self.scrubber.setRange(0, len(play.line))
                self.scrubber.setValue(play.index)
            self.scrubber.setEnabled(bool(play.line))
            self.counters.setText(tr(lengths(play.index, play.position.pushes)))
