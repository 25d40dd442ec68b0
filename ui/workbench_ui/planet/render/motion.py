"""How the camera moves by itself. Each way is a generator that is sent the seconds passed."""

import math
from collections.abc import Generator
from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QPointF
from PySide6.QtGui import QQuaternion

from workbench_ui.planet.render.camera import GlobeCamera

Motion = Generator[None, float, None]

_FRICTION = 3.5
_SLOWEST = 12
"""Pixels a second."""
_FLIGHT_SECONDS = 0.7
_SPIN = 4
"""Degrees a second."""


class Viewpoint(Protocol):
    @property
    def camera(self) -> GlobeCamera: ...

    def look(self, camera: GlobeCamera) -> None: ...


def coast(view: Viewpoint, velocity: QPointF) -> Motion:
    while velocity.manhattanLength() > _SLOWEST:
        kept = math.exp(-_FRICTION * (yield))
        view.look(view.camera.dragged(velocity * ((1 - kept) / _FRICTION)))
        velocity = velocity * kept


def flight(view: Viewpoint, turn: QQuaternion, zoom: float) -> Motion:
    """Fly to a view. A long way is flown high, so that one sees where it leads."""
    start, done = view.camera, 0.0
    way = 1 - min(abs(QQuaternion.dotProduct(start.turn, turn)), 1)
    while done < 1:
        done = min(done + (yield) / _FLIGHT_SECONDS, 1)
        eased = done * done * (3 - 2 * done)
        altitude = start.zoom ** (eased - 1) * zoom**-eased
        altitude += max(min(3 * math.sqrt(way), 1) - altitude, 0) * 4 * eased * (1 - eased)
        between = QQuaternion.slerp(start.turn, turn, eased)
        view.look(replace(view.camera, turn=between, zoom=1 / altitude))


def spin(view: Viewpoint) -> Motion:
    while True:
        seconds = yield
        view.look(view.camera.spun(_SPIN * seconds / max(view.camera.zoom, 1)))
