"""The selected tile, and the path that is measured from it."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from workbench.planet.geometry.sphere import PENTAGONS
from workbench_ui.planet.camera import facing_direction
from workbench_ui.planet.scene import Mark, Scene
from workbench_ui.planet.stage import Stage
from workbench_ui.widgets.jobs import Job

_TILES_ACROSS_ON_ARRIVAL = 28


class Selection(QObject):
    leaving = Signal()
    """Just before another tile is chosen."""
    changed = Signal()

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage = stage
        self.tile: int | None = None
        self.goal: int | None = None
        self.path: list[int] | None = None
        """Empty if there is no way; None until it is known."""
        self.over_land = False
        self._search = Job(self)

    def select(self, tile: int | None) -> None:
        self.leaving.emit()
        self.tile, self.goal = tile, None
        self._refresh()

    def measure_to(self, tile: int) -> None:
        if self.tile is None:
            self.select(tile)
        else:
            self.goal = tile
            self._refresh()

    def keep_to_land(self, wanted: bool) -> None:
        self.over_land = wanted
        self._refresh()

    def visit(self, tile: int) -> None:
        """Select a tile and fly to it, closing in if the tiles are small."""
        if (scene := self._stage.scene) is not None:
            self.select(tile)
            camera = self._stage.camera
            zoom = max(camera.zoom, camera.zoom_for(_TILES_ACROSS_ON_ARRIVAL))
            self._stage.fly(facing_direction(scene.surface.sphere.centers[tile]), zoom)

    def visit_next_pentagon(self) -> None:
        self.visit(
            0 if self.tile is None or self.tile >= PENTAGONS else (self.tile + 1) % PENTAGONS
        )

    def follow(self, old: Scene, new: Scene) -> None:
        """At a new subdivision the selection keeps its place, not its id."""
        if new.mesh is not old.mesh:
            self.tile, self.goal = (
                None if tile is None else new.mesh.sphere.tile_at(old.mesh.sphere.centers[tile])
                for tile in (self.tile, self.goal)
            )
        if new.mesh is not old.mesh or self.over_land:
            self._refresh()

    def _refresh(self) -> None:
        if (scene := self._stage.scene) is None:
            return
        sphere, tile, goal = scene.surface.sphere, self.tile, self.goal
        self._stage.mark(Mark.SELECTED, [] if tile is None else [tile])
        self._stage.mark(Mark.BESIDE_SELECTED, [] if tile is None else sphere.ring(tile, 1))
        self._search.cancel()
        self._show_path(None)
        if tile is not None and goal is not None:
            passable = scene.surface.land if self.over_land else None
            self._search.start(lambda _: sphere.path(tile, goal, passable), self._show_path)

    def _show_path(self, path: list[int] | None) -> None:
        self.path = path
        self._stage.mark(Mark.PATH, np.array(path or ()))
        self.changed.emit()
