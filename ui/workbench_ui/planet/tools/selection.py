"""The selected tile, what stands on it, and the path that is measured from it."""

from collections.abc import Iterable
from functools import partial
from itertools import compress

import numpy as np
from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench.planet.edits import places
from workbench.planet.entities import NamedPlace, Start, tiles_of
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import cheapest_path
from workbench.planet.geometry.sphere import PENTAGONS, Sphere
from workbench.planet.model import Planet
from workbench_ui.editor.document import Document
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.drawing import Mark
from workbench_ui.widgets.jobs import Job

ROUTES = {
    "steps": Text("Fewest steps"),
    "land": Text("Fewest steps over land"),
    "cost": Text("Least cost of travel"),
}


class TileSelection(QObject):
    changed = Signal()
    chosen = Signal()
    """The user has picked a tile."""
    visited = Signal(object)
    """The views should go to this direction."""

    def __init__(self, document: Document[Planet], display: Display) -> None:
        super().__init__(display)
        self.document, self.display = document, display
        self.entities = EntitySelection(document)
        """One of those that stand on the tile, or those in the area."""
        self.tile: int | None = None
        self.rings: int | None = None
        """How many rings round the tile are selected with it, if it is the middle of an area."""
        self.pointed: int | None = None
        """The tile under the pointer."""
        self.goal: int | None = None
        self.path: list[int] | None = None
        """The path: empty if there is no way, and None until it is known."""
        self.route = "steps"
        self._sphere: Sphere | None = None
        self._search = Job(self)
        display.changed.connect(self._follow)
        document.stepped.connect(self._choose_entity)

    @property
    def standing_here(self) -> list[int]:
        return self.standing_on(self.tile)

    def standing_on(self, tile: int | None) -> list[int]:
        """The ids of a tile's place, start and drawn rivers."""
        planet = self.document.committed
        if tile is None or not self.display.shows_committed_grid:
            return []
        rivers = [river for river in planet.rivers if tile in river.tiles(planet.grid)]
        found = (planet.place_at.get(tile), planet.start_at.get(tile), *rivers)
        return [entity.id for entity in found if entity]

    def select(self, tile: int | None) -> None:
        self.entities.clear()
        self.tile, self.goal, self.rings = tile, None, None
        self._choose_entity()
        self._refresh()
        if tile is not None:
            self.chosen.emit()

    @property
    def area(self) -> Ints:
        """The selected area's tiles in the document, from its middle outwards."""
        if self.tile is None or self.rings is None or not self.display.shows_committed_grid:
            return np.empty(0, np.int32)
        return self.document.committed.sphere.within(self.tile, self.rings)

    def select_area(self, middle: int, rings: int) -> None:
        """Select tiles, with the entities that stand wholly on them."""
        self.tile, self.goal, self.rings = middle, None, rings
        planet = self.document.committed
        inside = np.zeros(planet.grid.tiles, bool)
        inside[self.area] = True
        standing: list[NamedPlace | Start] = [*planet.places, *planet.starts]
        chosen = compress(standing, inside[tiles_of(standing, planet.sphere)])
        rivers = (river for river in planet.rivers if inside[river.tiles(planet.grid)].all())
        self.entities.select(each.id for each in (*chosen, *rivers))
        self._refresh()

    def select_entities(self, ids: Iterable[int]) -> None:
        """Select entities, and the tile of the first."""
        self.entities.select(ids)
        if self.entities.ids and self.display.shows_committed_grid:
            self.tile = self.document.committed.tile_of(self.entities.ids[0])
            self.goal = self.rings = None
            self._refresh()

    def measure_to(self, tile: int) -> None:
        if self.tile is None:
            self.select(tile)
        else:
            self.goal = tile
            self._refresh()

    def measure_by(self, route: str) -> None:
        self.route = route
        self._refresh()

    def visit(self, tile: int) -> None:
        """Select a tile and go to it."""
        if self._sphere is not None:
            self.select(tile)
            self.visited.emit(self._sphere.centers[tile])

    def visit_next_pentagon(self) -> None:
        self.visit(
            0 if self.tile is None or self.tile >= PENTAGONS else (self.tile + 1) % PENTAGONS
        )

    def add_place(self) -> None:
        """Select the tile's place, which is made if it has none."""
        if self.tile is not None and self.display.shows_committed_grid:
            place = places.place_on(self.document.committed, self.tile)
            self.document.edit(
                Text("Add place"), partial(places.revise, entities=[place]), wait=True
            )
            self.entities.select([place.id])

    def _choose_entity(self) -> None:
        """Go with a selected entity that has moved. If there is none, take one of the tile's."""
        here, lone = self.standing_here, self.entities.lone
        if self.rings is not None or not self.display.shows_committed_grid:
            return
        if not self.entities.ids:
            self.entities.select(here[:1])
        elif lone and lone.id not in here:
            self.select_entities([lone.id])

    def _follow(self) -> None:
        """Keep the selection at its place, not its id, when the subdivision changes."""
        assert self.display.drawing is not None
        old, self._sphere = self._sphere, self.display.drawing.mesh.sphere
        if old is not None and old is not self._sphere:
            # First of all, since whoever hears of the change would look up the old ids.
            self.path = self.pointed = self.rings = None
            self.tile, self.goal = (
                None if tile is None else self._sphere.tile_at(old.centers[tile])
                for tile in (self.tile, self.goal)
            )
            self._choose_entity()
        if old is not self._sphere or self.route != "steps":
            self._refresh()

    def _refresh(self) -> None:
        if (drawing := self.display.drawing) is None:
            return
        surface, sphere, tile, goal = drawing.surface, drawing.mesh.sphere, self.tile, self.goal
        self.display.mark(Mark.SELECTED, [] if tile is None else [tile])
        rings = 1 if self.rings is None else self.rings
        self.display.mark(
            Mark.BESIDE_SELECTED, [] if tile is None else sphere.within(tile, rings)[1:]
        )
        self._search.cancel()
        self._show_path(None)
        if tile is None or goal is None:
            return
        if self.route == "cost":
            search = partial(cheapest_path, sphere, tile, goal, surface.costs)
        else:
            search = partial(
                sphere.path, tile, goal, surface.land if self.route == "land" else None
            )
        self._search.start(lambda _: search(), self._show_path)

    def _show_path(self, path: list[int] | None) -> None:
        self.path = path
        self.display.mark(Mark.PATH, path or ())
        self.changed.emit()
