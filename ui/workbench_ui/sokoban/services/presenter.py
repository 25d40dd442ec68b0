"""Keeps the picture and the sound in step with the level on show and the game in play."""

from PySide6.QtCore import QObject

from workbench.sokoban import Board
from workbench.sokoban.rules import PlayedMove
from workbench_ui.sokoban.render.sound import SOUND, Speaker
from workbench_ui.sokoban.render.view import BoardView
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.widgets.settings import Settings


class Presenter(QObject):
    def __init__(
        self, current: CurrentLevel, playing: GameSession, view: BoardView, settings: Settings
    ) -> None:
        super().__init__(view)
        self._current, self._playing, self._view, self._settings = current, playing, view, settings
        self.speaker = Speaker(self)
        self._is_awake = self._is_another_level = False
        current.switched.connect(self._note_switch)
        current.changed.connect(self._follow_level)
        playing.switched.connect(self._show)
        playing.moved.connect(self._animate)
        playing.jumped.connect(self._jump)
        playing.changed.connect(self._blame)
        view.motion.arrived.connect(self._sound)
        settings.changed.connect(self._switch_speaker)

    def set_awake(self, is_awake: bool) -> None:
        """Wake or still the picture and the sound, as the tab is shown or hidden."""
        self._is_awake = is_awake
        self._switch_speaker()
        if not is_awake:
            self._playing.pause()
            self._view.motion.settle()

    def preview(self, board: Board | None) -> None:
        """Show another version of the level in its place, or with None the level again."""
        if not self._playing.play:
            self._view.show_board(board or self._current.level.board)

    def _note_switch(self) -> None:
        self._is_another_level = True

    def _follow_level(self) -> None:
        if self._current.level.board is not self._view.board:
            self._show()
        if self._is_another_level:
            self._is_another_level = False
            self._view.canvas.highlighted = ()
            self._view.canvas.fit()

    def _show(self) -> None:
        if play := self._playing.play:
            self._view.show_board(play.board, play.position, reverse=play.is_reverse)
        else:
            self._view.show_board(self._current.level.board)
        self._switch_speaker()

    def _animate(self, steps: list[PlayedMove]) -> None:
        self._view.motion.play(steps)
        if self._settings.reduced_motion:
            self._view.motion.settle()

    def _jump(self) -> None:
        if play := self._playing.play:
            self._view.motion.jump_to(play.position)

    def _blame(self) -> None:
        loss = self._playing.loss
        self._view.blame(loss.boxes if loss else frozenset())

    def _sound(self, step: PlayedMove) -> None:
        # The events are in order of weight, and mean nothing when boxes are pulled.
        events = step.events if self._view.motion.celebrates else ()
        self.speaker.play(events[-1] if events else "step" if step.box is None else "push")

    def _switch_speaker(self) -> None:
        is_wanted = self._is_awake and self._playing.play is not None
        self.speaker.switch(is_wanted and self._settings.get(SOUND, False))
