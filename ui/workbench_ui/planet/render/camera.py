"""Where the planet is seen from. Drawing, picking and labels all use this one projection."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QQuaternion, QVector3D

from workbench.planet.geometry.icosahedron import Floats, coordinates, unit

_HALF_ANGLE = math.radians(17)
_FILL = 0.93
_TILES_ACROSS_AT_CLOSEST = 4
_SMALLEST_ZOOM = 0.6


def facing(latitude: float, longitude: float) -> QQuaternion:
    """The turn that puts a place in the middle, with north up."""
    tilt = QQuaternion.fromAxisAndAngle(1, 0, 0, latitude)
    return tilt * QQuaternion.fromAxisAndAngle(0, 1, 0, -longitude)


def facing_direction(direction: Floats) -> QQuaternion:
    return facing(*map(float, coordinates(direction)))


@dataclass(frozen=True)
class GlobeCamera:
    """A view of the planet's centre along -Z of view space. Sizes are in logical pixels."""

    turn: QQuaternion = field(default_factory=QQuaternion)
    zoom: float = 1
    """1 fits the planet, and 2 is half as far from its peaks."""
    width: int = 1
    height: int = 1
    peaks: float = 1
    """The radius of the highest land."""
    spacing: float = 1
    """The distance between tiles."""

    @cached_property
    def matrix(self) -> Floats:
        """The rotation from planet space to view space."""
        # Qt's quaternions are single precision, which is not quite a rotation when zoomed right in.
        left, _, right = np.linalg.svd(np.reshape(self.turn.toRotationMatrix().data(), (3, 3)).T)
        rotation: Floats = left @ right
        return rotation

    @property
    def focal_length(self) -> float:
        return min(self.width, self.height) / 2 / math.tan(_HALF_ANGLE)

    @property
    def distance(self) -> float:
        """The eye's distance from the planet's centre."""
        return self.peaks + self._fitting_altitude / self.zoom

    @property
    def scale(self) -> float:
        """Pixels to a radius, on the sea in the middle of the view."""
        return self.focal_length / (self.distance - 1)

    @property
    def tile_pixels(self) -> float:
        return self.scale * self.spacing

    @property
    def middle(self) -> QPointF:
        return QPointF(self.width / 2, self.height / 2)

    @property
    def reach(self) -> float:
        """How far from the middle anything visible can be, as an angle on the planet."""
        corner = math.atan(math.hypot(self.width, self.height) / 2 / self.focal_length)
        if (sine := self.distance * math.sin(corner)) < 1:
            return math.asin(sine) - corner
        return math.acos(1 / self.distance) + math.acos(1 / self.peaks)

    @property
    def _fitting_altitude(self) -> float:
        return (1 + 0.8 * (self.peaks - 1)) / math.sin(_HALF_ANGLE * _FILL) - self.peaks

    def zoom_for(self, tiles_across: float) -> float:
        """The zoom at which so many tiles span the view, at the height of the peaks."""
        altitude = tiles_across * self.spacing / 2 / math.tan(_HALF_ANGLE)
        return self._fitting_altitude / altitude

    def zoomed(self, factor: float, anchor: QPointF | None = None) -> "GlobeCamera":
        """Zoom so that the ground under `anchor` stays under it."""
        closest = max(self.zoom_for(_TILES_ACROSS_AT_CLOSEST), 2)
        moved = replace(self, zoom=min(max(self.zoom * factor, _SMALLEST_ZOOM), closest))
        if anchor is None:
            return moved
        before, after = self._ground(anchor), moved._ground(anchor)
        if before is None or after is None:
            return moved
        axis = np.cross(before, after)
        angle = math.degrees(math.atan2(float(np.linalg.norm(axis)), before @ after))
        return moved._turned(QVector3D(*axis * 1e6), angle)

    def dragged(self, shift: QPointF) -> "GlobeCamera":
        """Turn so that the ground in the middle moves by so many pixels."""
        angle = math.degrees(math.hypot(shift.x(), shift.y()) / self.scale)
        return self._turned(QVector3D(shift.y(), shift.x(), 0), angle)

    def spun(self, degrees: float) -> "GlobeCamera":
        """Turn about the planet's own axis."""
        spin = QQuaternion.fromAxisAndAngle(0, 1, 0, degrees)
        return replace(self, turn=(self.turn * spin).normalized())

    def ray(self, position: QPointF) -> tuple[Floats, Floats]:
        """The eye and a unit heading through a point of the view, in planet space."""
        offset = position - self.middle
        heading = unit(np.array([offset.x(), -offset.y(), -self.focal_length]))
        return self.matrix[2] * self.distance, heading @ self.matrix

    def project(self, points: Floats) -> Floats:
        """Turn points of planet space `(n, 3)` into pixels `(n, 2)`."""
        x, y, z = self.matrix @ points.T
        size = self.focal_length / (self.distance - z)
        return np.column_stack([self.width / 2 + x * size, self.height / 2 - y * size])

    def _ground(self, position: QPointF) -> Floats | None:
        """Where the ray through `position` meets the sea, in view space."""
        eye, heading = self.ray(position)
        closest = -eye @ heading
        depth = 1 - eye @ eye + closest**2
        return self.matrix @ (eye + heading * (closest - math.sqrt(depth))) if depth > 0 else None

    def _turned(self, axis: QVector3D, degrees: float) -> "GlobeCamera":
        if axis.isNull():
            return self
        turn = QQuaternion.fromAxisAndAngle(axis.normalized(), degrees) * self.turn
        return replace(self, turn=turn.normalized())
