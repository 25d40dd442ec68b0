"""The bots' games on the document's board, played in the background after each step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from workbench.core import Problem, Text
from workbench.core.problems import not_checked
from workbench.planet.checks import needs_playing, problems, quick_problems
from workbench.planet.colors import LIKELY_OWNER, PlanetStyle
from workbench.planet.model import Planet
from workbench.planet.play.simulation import Simulation, usual_simulation
from workbench.planet.surface import surface_of
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.planet.render.chart import paint_flat

_MAP_WIDTH = 384
_STILL_PLAYING = not_checked(Text("The bots are still playing this board…"))


@dataclass(frozen=True)
class Prospects:
    planet: Planet
    games: Simulation
    likely_owners: QImage


class Forecast(QObject):
    changed = Signal()
    played = Signal()

    def __init__(self, document: Document[Planet], parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self.latest: Prospects | None = None
        self._refresh = Refresh(parent, self._take, pause_ms=200, even_unseen=True)
        document.stepped.connect(self._outdate)
        self._outdate()

    @property
    def is_current(self) -> bool:
        return self.latest is not None and self.latest.planet is self._document.committed

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        """Work that lists all problems if the bots have played, and until then the quick ones."""
        planet, latest = self._document.state, self.latest
        has_played = latest is not None and latest.planet is planet
        if has_played or not needs_playing(planet):
            return partial(problems, planet)
        return lambda: [*quick_problems(planet), _STILL_PLAYING]

    def _outdate(self) -> None:
        if needs_playing(planet := self._document.committed):
            self._refresh.request(lambda _: _played(planet))
        else:
            self._refresh.cancel()
            self.latest = None
        self.changed.emit()

    def _take(self, prospects: Prospects) -> None:
        self.latest = prospects
        self.changed.emit()
        self.played.emit()


def _played(planet: Planet) -> Prospects:
    surface = surface_of(planet)
    picture = paint_flat(surface, PlanetStyle(LIKELY_OWNER, pink_pentagons=False), _MAP_WIDTH)
    return Prospects(planet, usual_simulation(surface), picture)
