"""The Game dock: whose turn it is, who plays for whom, the scores and the rules."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QWidget

from workbench.core import Text
from workbench.planet.colors import rgb
from workbench.planet.play.terms import BOT_TITLES, rule_card, seats_of
from workbench.planet.tables import Player
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.editor.refresh import Refresh
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.legend import swatch
from workbench_ui.planet.services.game import GUESTS, PERSON, Playing
from workbench_ui.widgets.basics import ScrollPanel, action_button, label, row_of
from workbench_ui.widgets.translate import tr

GAME = Dock("game", Text("Game"), beside=PROPERTIES)
_SITTERS = {PERSON: Text("Person"), **BOT_TITLES}


class GamePanel(ScrollPanel):
    def __init__(self, playing: Playing, display: Display, commands: ActionSet) -> None:
        super().__init__()
        self._playing, self._display = playing, display
        self.status, self.card = label(role="heading"), label(role="muted")
        self.sitters: dict[int, QComboBox] = {}
        self.scores: dict[int, QLabel] = {}
        self._players: list[Player] = []
        self._seats = QWidget()
        buttons = (
            action_button(commands[f"planet.{id}"], labelled=True)
            for id in ("end_turn", "new_game")
        )
        for widget in (self.status, row_of(*buttons), self._seats, self.card):
            self.column.addWidget(widget)
        self.column.addStretch()
        self._refresh = Refresh(self, lambda _: self._show(), pause_ms=0)
        playing.changed.connect(self._show)
        display.changed.connect(lambda: self._refresh.request(lambda _: None))

    def _show(self) -> None:
        if (drawing := self._display.drawing) is None:
            return
        match, surface = self._playing.match, drawing.surface
        numbers = seats_of(surface)[0]
        numbers = numbers if len(numbers) > 1 else tuple(range(1, GUESTS + 1))
        players = [surface.tables.by_id("players")[number] for number in numbers]
        if players != self._players:
            self._lay_out(players)
        for seat, number in enumerate(numbers):
            self.scores[number].setText(f"{match.now.scores[seat]:g}" if match else "")
        self.status.setText(tr(self._status()))
        card = enumerate(rule_card(match.surface if match else surface, len(numbers)), 1)
        self.card.setText("\n".join(f"{number}. {tr(rule)}" for number, rule in card))

    def _status(self) -> Text:
        if (match := self._playing.match) is None:
            return Text("Land-grab")
        if (winner := match.winner) is not None:
            return Text("{player} has won", player=self._players[winner].title)
        return Text(
            "Round {round} of {rounds}. {player}, coins: {coins:g}",
            round=match.round,
            rounds=match.surface.parameters.rounds,
            player=self._players[match.now.seat].title,
            coins=match.coins,
        )

    def _lay_out(self, players: list[Player]) -> None:
        old, self._seats, self._players = self._seats, QWidget(), players
        self.column.replaceWidget(old, self._seats)
        old.hide()
        old.deleteLater()
        grid = QGridLayout(self._seats)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(3, 44)
        self.sitters, self.scores = {}, {}
        for row, player in enumerate(players):
            badge, sitter, score = QLabel(), QComboBox(), label()
            badge.setPixmap(swatch(rgb(player.color)[0], str(player.id)).pixmap(20))
            sitter.setAccessibleName(tr("Who plays for {player}", player=player.title))
            for name, title in _SITTERS.items():
                sitter.addItem(tr(title), name)
            sitter.setCurrentIndex(sitter.findData(self._playing.who(player.id)))
            sitter.activated.connect(partial(self._seat, player.id))
            score.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for column, widget in enumerate((badge, label(tr(player.title)), sitter, score)):
                grid.addWidget(widget, row, column)
            self.sitters[player.id], self.scores[player.id] = sitter, score

    def _seat(self, player: int, index: int) -> None:
        self._playing.seat(player, self.sitters[player].itemData(index))
