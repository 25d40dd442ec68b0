"""The land-grab at this screen: who sits where, the bots' turns, undo and the replay."""

import secrets
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import Text, counted
from workbench.planet.edits.players import place_starts
from workbench.planet.model import Planet
from workbench.planet.play.terms import SKILLED, require_small
from workbench.planet.surface import surface_of
from workbench_ui.editor.clock import Clock
from workbench_ui.editor.document import Document
from workbench_ui.editor.play_mode import PlayMode
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.drawing import Mark
from workbench_ui.planet.tools.pointing import ClaimTool

if TYPE_CHECKING:
    from workbench.planet.play.match import Match

PERSON = "person"
GUESTS = 4
"""How many play on a planet that has no starts."""
TURN_MS = 350


class Playing(QObject):
    """The tab's game. It outlasts play mode, for as long as the document stays the same."""

    changed = Signal()
    visited = Signal(object)
    """The views should go to this direction."""

    def __init__(
        self, document: Document[Planet], display: Display, mode: PlayMode, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._document, self._display, self._mode = document, display, mode
        self.match: Match | None = None
        """The game on show, while play mode is on."""
        self.seated = {1: PERSON}
        """Who plays for each player, where that has been chosen."""
        self.is_replaying = False
        self._kept: tuple[Planet, Planet, Match] | None = None
        """The document's planet, the one that is played on, and the game."""
        self._last_claims: dict[int, int] = {}
        self._watched: int | None = None
        self._clock = Clock(parent, self._tick, TURN_MS)
        document.changed.connect(self.stop)

    def who(self, player: int) -> str:
        """`PERSON`, or a bot's temperament."""
        return self.seated.get(player, SKILLED[player % len(SKILLED)])

    def seat(self, player: int, who: str) -> None:
        was_persons_turn = self.is_persons_turn
        self.seated[player] = who
        if was_persons_turn and self.can_redo and not self.is_persons_turn:
            self._tick(0)  # The clock stands still after an undo.
        else:
            self._show()

    @property
    def is_persons_turn(self) -> bool:
        match = self.match
        return bool(
            match and not self.is_replaying and self._awaits(match.at) and match.winner is None
        )

    def toggle(self) -> None:
        if self.match:
            self.stop()
        elif self._document.settle():
            kept = self._kept
            self.start(
                resume=bool(kept and kept[0] is self._document.committed and kept[2].winner is None)
            )

    def start(self, resume: bool = False) -> None:
        planet = self._document.committed
        if not resume:
            kept = self._document.wait_for(Text("Setting up the game"), lambda _: _set_up(planet))
            if kept is None or planet is not self._document.committed:
                return
            self._kept, self._last_claims = kept, {}
        assert self._kept is not None
        self.match, self.is_replaying, self._watched = self._kept[2], False, None
        self._mode.start(self, ClaimTool(self.claim, self.stop))
        self._show()

    def stop(self) -> None:
        if self.match:
            self.match = None
            self._clock.stop()
            self._display.show_game(None)
            self.point_at(None)
            self._display.mark(Mark.BESIDE_SELECTED, ())
            self._mode.stop()
            self.changed.emit()

    def claim(self, tile: int) -> None:
        if self.match and self.is_persons_turn:
            seat = self.match.now.seat
            if self.match.claim(tile):
                self._last_claims[seat] = tile
                self._show()

    def end_turn(self) -> None:
        if self.match and self.is_persons_turn:
            self.match.end_turn()
            self._show()

    def point_at(self, tile: int | None) -> Text | None:
        """Light the way to a tile, and give its price and whether a click would buy nothing."""
        way, bought = list[int](), 0
        if self.match and self.is_persons_turn and tile is not None:
            way, bought = self.match.way_to(tile)
        self._display.mark(Mark.PATH, way[:bought])
        self._display.mark(Mark.PROBLEM, way[bought:])
        if not (self.match and way):
            return None
        costs, values = self.match.surface.costs[way].sum(), self.match.surface.values[way].sum()
        price = counted(
            len(way),
            "{count} tile: cost {cost:g}, value {value:g}",
            "{count} tiles: cost {cost:g}, value {value:g}",
            cost=costs,
            value=values,
        )
        return price if bought else Text("{price}. Too few coins; T ends the turn", price=price)

    @property
    def can_undo(self) -> bool:
        return bool(self.match and self.match.at)

    @property
    def can_redo(self) -> bool:
        return bool(self.match and self.match.at < len(self.match.record) - 1)

    def undo(self) -> None:
        """Go back to before a person's last move, or one turn where only bots play."""
        if self.match and self.can_undo:
            at = self.match.at - 1
            self.go_to(next(filter(self._awaits, range(at, -1, -1)), at))

    def redo(self) -> None:
        if self.match and self.can_redo:
            later = range(self.match.at + 1, len(self.match.record))
            has_person = PERSON in map(self.who, self.match.players)
            self.go_to(next(filter(self._awaits, later), later[-1 if has_person else 0]))

    def go_to(self, at: int, replaying: bool = False) -> None:
        if self.match:
            self.is_replaying = replaying and at < len(self.match.record) - 1
            self.match.go_to(at)
            self._show()

    def toggle_replay(self) -> None:
        """Show the record from here on, or from its beginning if this is its end; or pause."""
        if self.match:
            self.go_to(self.match.at if self.can_redo else 0, replaying=not self.is_replaying)

    def _awaits(self, at: int) -> bool:
        """Whether a person is to move at this place in the record."""
        match = self.match
        return match is not None and self.who(match.players[match.record[at].seat]) == PERSON

    def _tick(self, _: float) -> None:
        assert self.match is not None
        if self.is_replaying:
            self.go_to(self.match.at + 1, replaying=True)
        else:
            self.match.let_bot_play(self.who(self.match.players[self.match.now.seat]))
            self._show()

    def _show(self) -> None:
        if (match := self.match) and self._kept:
            is_mine, seat = self.is_persons_turn, match.now.seat
            self._display.show_game((self._kept[1], match.owners))
            self._display.mark(Mark.BESIDE_SELECTED, match.affordable() if is_mine else ())
            self._clock.run(
                self.is_replaying or not (is_mine or self.can_redo or match.winner is not None)
            )
            if is_mine and seat != self._watched:
                self._watched = seat
                tile = self._last_claims.get(seat, match.starts[seat])
                self.visited.emit(match.surface.sphere.centers[tile])
        self.changed.emit()


def _set_up(planet: Planet) -> tuple[Planet, Planet, "Match"]:
    """Make a game. A planet with too few starts is lent some, which the document never sees."""
    require_small(planet.grid.tiles)
    from workbench.planet.play.match import Match, warm_up  # Loads numba.

    import_module("pyqtgraph")  # For the score plot. Here it does not hold up the window.
    board = planet
    if len(planet.starts) < 2:
        players = max([GUESTS, *(start.player for start in planet.starts)])
        board = place_starts(planet, players, planet.parameters.seed)
    warm_up(surface_of(board))
    return planet, board, Match(surface_of(board), secrets.randbits(32))
