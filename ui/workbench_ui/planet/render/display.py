"""What is on show: the drawing of the document's planet, and the tiles that are lit."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench.planet.colors import COLORINGS, LIKELY_OWNER, GameStyle, PlanetStyle
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import Planet
from workbench.planet.world.terrain import Bytes
from workbench_ui.editor.document import Document
from workbench_ui.planet.render.drawing import (
    Mark,
    PlanetDrawing,
    draw_game,
    draw_planet,
    sketch_planet,
)
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.settings import Settings

_QUICK_TILES = 12_000
"""The most tiles that are drawn at once, climate and all."""


class Display(QObject):
    changed = Signal()
    marks_changed = Signal()

    def __init__(self, document: Document[Planet], settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings, self._document = settings, document
        self.drawing: PlanetDrawing | None = None
        self.marked: dict[Mark, Ints] = {}
        self.is_painting = False
        """Whether a stroke is under way, during which a large planet is only sketched."""
        self.game: tuple[Planet, Bytes] | None = None
        """The planet of a game and its owners, which are shown in place of the document."""
        self._forced_coloring = ""
        self._marks: Bytes | None = None
        self._job = Job(self, Text("Drawing the planet"))
        settings.changed.connect(self._restyle)
        document.changed.connect(self.redraw)

    @property
    def style(self) -> PlanetStyle:
        chosen = self._forced_coloring or self.settings.get("planet.color_by", "biome")
        pink = self.settings.get("planet.pink_pentagons", True)
        pink |= self.settings.get("planet.pentagons_only", False)
        if chosen not in COLORINGS or (self.game and chosen == LIKELY_OWNER):
            chosen = "biome"
        return (GameStyle if self.game else PlanetStyle)(chosen, pink)

    @property
    def shows_committed_grid(self) -> bool:
        """Whether the ids on screen mean the same tiles in the document."""
        return (
            self.drawing is not None and self.drawing.planet.grid == self._document.committed.grid
        )

    @property
    def selected(self) -> int | None:
        return next(map(int, self.marked.get(Mark.SELECTED, ())), None)

    @property
    def marks(self) -> Bytes:
        """The `Mark`s of each tile."""
        if self._marks is None:
            self._marks = np.zeros(len(self.drawing.looks) if self.drawing else 0, np.uint8)
            for mark, tiles in self.marked.items():
                self._marks[tiles] |= mark.value
        return self._marks

    def mark(self, mark: Mark, tiles: ArrayLike) -> None:
        ids = np.asarray(tiles, np.int32)
        if not np.array_equal(ids, self.marked.get(mark, ())):
            self.marked[mark], self._marks = ids, None
            self.marks_changed.emit()

    def color_by(self, name: str) -> None:
        """Colour by the user's choice, and remember it."""
        self._forced_coloring = ""
        self.settings.set("planet.color_by", name)
        self._restyle()

    def force_coloring(self, name: str) -> None:
        """Colour by what a tool needs. An empty name goes back to the user's choice."""
        self._forced_coloring = name
        self._restyle()

    def show_game(self, game: tuple[Planet, Bytes] | None) -> None:
        self.game = game
        self.redraw()

    def end_painting(self) -> None:
        self.is_painting = False
        if self.drawing and self.drawing.is_sketch:
            self.redraw()
        elif self.drawing:
            self.changed.emit()

    def redraw(self) -> None:
        planet, style, previous = self._document.state, self.style, self.drawing
        grids = (planet.grid, *(layer.grid for layer in planet.layers))
        quick = previous if style.color_by != LIKELY_OWNER else None
        if self.game:
            self._job.cancel()
            self._show(draw_game(*self.game, style, previous))
        elif quick and all(grid.tiles <= _QUICK_TILES for grid in grids):
            self._job.cancel()
            self._show(draw_planet(planet, style, previous))
        elif quick and self.is_painting and _is_a_dab(quick, planet, style):
            self._job.cancel()
            self._show(sketch_planet(planet, quick))
        else:
            self._job.start(lambda _: draw_planet(planet, style, previous), self._show)

    def _restyle(self) -> None:
        if self.drawing is not None and self.drawing.style != self.style:
            self.redraw()

    def _show(self, drawing: PlanetDrawing) -> None:
        if self.drawing is None or drawing.mesh is not self.drawing.mesh:
            self.marked, self._marks = {}, None
        self.drawing = drawing
        self.changed.emit()


def _is_a_dab(previous: PlanetDrawing, planet: Planet, style: PlanetStyle) -> bool:
    """Whether only the few tiles under a brush differ from what is on show."""
    return (previous.planet.parameters, previous.style) == (planet.parameters, style)
