"""One picture's worth of decisions. What is drawn and what is picked both come from it."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from workbench.grid.cells import Mask
from workbench.planet.geometry.icosahedron import Floats, dot
from workbench.planet.solid import Solid
from workbench.planet.world.terrain import Bytes
from workbench_ui.planet.render.camera import GlobeCamera
from workbench_ui.planet.render.drawing import PlanetDrawing

GPU_TILES = 250_000
SOFTWARE_TILES = 10_000
"""About how many tiles can be drawn as prisms in good time."""
_FEWEST_PIXELS = 2.5
_PROPS_FROM, _PROPS_WHOLE = 10, 14
"""Props grow out of the ground while a tile grows from so many pixels to so many."""


@dataclass(frozen=True, eq=False)
class GlobeFrame:
    drawing: PlanetDrawing
    camera: GlobeCamera
    marks: Bytes
    """The `Mark`s of each tile."""
    selected: int | None
    pillars: bool
    props: bool
    outlines: bool
    pentagons_only: bool
    tile_budget: int

    @property
    def detail(self) -> float:
        """The size of a tile on screen, as a multiple of the smallest that is drawn as a prism."""
        camera = self.camera
        covered = min(camera.width * camera.height, 2 * math.pi * camera.scale**2)
        return camera.tile_pixels / max(math.sqrt(covered / self.tile_budget), _FEWEST_PIXELS)

    @property
    def is_distant(self) -> bool:
        return self.detail < 1

    @property
    def solid(self) -> Solid:
        """Pillars grow as the tiles do, so that nothing jumps when prisms take over."""
        grown = min(max(4 * (self.detail - 1), 0), 1) if self.pillars else 0
        return Solid(self.drawing.surface, self.drawing.surface.terrace_height * grown)

    @property
    def prop_size(self) -> float:
        """The props' size, from 0 to 1."""
        grown = (self.camera.tile_pixels - _PROPS_FROM) / (_PROPS_WHOLE - _PROPS_FROM)
        return max(min(grown, 4 * (self.detail - 1), 1), 0) if self.props else 0

    def project(self, points: Floats) -> tuple[Floats, Mask]:
        """The pixels of points, and which of them face the eye."""
        to_eye = self.camera.matrix[2] * self.camera.distance - points
        is_seen = dot(points, to_eye) > 0.25 * np.sqrt(dot(to_eye, to_eye))
        return self.camera.project(points), is_seen

    def pick(self, position: QPointF) -> int | None:
        return self.solid.hit(*self.camera.ray(position))
