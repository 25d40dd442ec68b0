"""A little modelling kit. Solids are built in an object's own box, and come out as flat polygons.

The box runs from the origin to `(w, d, h)`, and the object's front looks along +x.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPolygonF

from workbench.scene.model import Vector
from workbench.scene.projection import Point, Projection, turned

Span = tuple[float, float]
FRONT, RIGHT, BACK, LEFT = SIDES = range(4)
"""The sides that look along +x, +y, -x and -y."""

_ROUND = [(math.cos(step * math.tau / 40), math.sin(step * math.tau / 40)) for step in range(40)]
_SHADE = "#2b2f66"
_SHADOW = "#30202a55"


class Facet(NamedTuple):
    outline: QPolygonF
    color: QColor


class Block(NamedTuple):
    x: Span
    y: Span
    z: Span

    def along(self, side: int) -> Span:
        return self.x if side % 2 else self.y


@lru_cache(maxsize=4096)
def mix(first: str, second: str, share: float) -> str:
    start, end = (bytes.fromhex(color[1:]) for color in (first, second))
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(start, end, strict=True)).hex()


def lighter(color: str, share: float) -> str:
    return mix(color, "#fffbe0", share)


def darker(color: str, share: float) -> str:
    return mix(color, _SHADE, share)


class Model:
    """Solids in tiers. Tiers are drawn in turn, and the solids of one from far to near."""

    def __init__(self, size: Vector, facing: int, projection: Projection, step: int = 0) -> None:
        """`size` is the box as it is seen, after turning. `step` counts the pictures of a walk."""
        self.step = step
        w, d, self.h = size
        self.w, self.d = (d, w) if facing % 2 else (w, d)
        self.projection = projection
        self._facing = facing
        far_x, far_y = turned(self.w, self.d, facing)
        self._shift = max(-far_x, 0), max(-far_y, 0)
        self._tier = 0
        self._solids: list[tuple[tuple[int, float], list[Facet]]] = []

    def facets(self) -> list[Facet]:
        ordered = sorted(self._solids, key=lambda solid: solid[0])
        return [facet for _, facets in ordered for facet in facets]

    def next_tier(self) -> None:
        self._tier += 1

    def shows(self, side: int) -> bool:
        return (side + self._facing) % 4 in (FRONT, RIGHT)

    def shadow(self, inset: float = 0, *, round: bool = False) -> None:
        x, y = self.w / 2, self.d / 2
        corners = _ROUND if round else [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        self._begin(x, y)
        self._fill(
            [(x + u * x * (1 - inset), y + v * y * (1 - inset), 0) for u, v in corners], _SHADOW
        )
        self.next_tier()

    def block(self, x: Span, y: Span, z: Span, color: str) -> Block:
        block = Block(x, y, z)
        self.hull(_rectangle(x, y, z[0]), _rectangle(x, y, z[1]), color)
        return block

    def taper(self, x: Span, y: Span, z: Span, top_x: Span, top_y: Span, color: str) -> None:
        """A block whose top is another rectangle, or a ridge, or a point."""
        self.hull(_rectangle(x, y, z[0]), _rectangle(top_x, top_y, z[1]), color)

    def drum(self, middle: Point, radii: Span, z: Span, color: str, sides: int = 20) -> None:
        """A cylinder or a cone. The radii, bottom and top, are shares of the half footprint."""
        angles = [(step + 0.5) * math.tau / sides for step in range(sides)]
        bottom, top = (
            [
                (
                    middle[0] + math.cos(angle) * radius * self.w / 2,
                    middle[1] + math.sin(angle) * radius * self.d / 2,
                    level,
                )
                for angle in angles
            ]
            for radius, level in zip(radii, z, strict=True)
        )
        self.hull(bottom, top, color)

    def hull(self, bottom: Sequence[Vector], top: Sequence[Vector], color: str) -> None:
        """The convex solid between two rings, which run from +x towards +y."""
        self._begin(*(sum(point[axis] for point in bottom) / len(bottom) for axis in (0, 1)))
        ring = pairwise([*range(len(bottom)), 0])
        faces = [[bottom[a], bottom[b], top[b], top[a]] for a, b in ring]
        # An undercoat keeps the background from showing between smoothed edges.
        outline = _convex_hull([self._to_screen(point) for point in (*bottom, *top)])
        self._add(outline, darker(color, 0.14))
        for face in (*faces, top):
            self.face(face, color)

    def face(self, points: Sequence[Vector], color: str) -> None:
        """Part of the last solid, lit by its slope. It shows if its points run clockwise."""
        nx = ny = nz = 0.0
        for (ax, ay, az), (bx, by, bz) in pairwise([*points, points[0]]):
            nx, ny, nz = nx + ay * bz - az * by, ny + az * bx - ax * bz, nz + ax * by - ay * bx
        nx, ny = turned(nx, ny, self._facing)
        if nx + ny + nz * self.projection.tile_height / self.projection.height_step > 1e-9:
            light = (0.42 * ny - 0.3 * nx + nz) / math.hypot(nx, ny, nz)
            shade = round(min(max(0.17 - 0.27 * light, -0.08), 0.4), 2)
            self._fill(points, darker(color, shade) if shade > 0 else lighter(color, -2 * shade))

    def mark(self, block: Block, side: int, points: Sequence[Point], color: str) -> None:
        """Paint on a block's side. Points are (x or y, z), running along, then up, then back."""
        if self.shows(side):
            plane = (block.y if side % 2 else block.x)[side in (FRONT, RIGHT)]
            face = [(u, plane, z) if side % 2 else (plane, u, z) for u, z in points]
            self.face(face if side in (FRONT, LEFT) else face[::-1], color)

    def panel(self, block: Block, side: int, along: Span, z: Span, color: str) -> None:
        self.mark(block, side, [point[:2] for point in _rectangle(along, z, 0)], color)

    def disc(self, block: Block, side: int, middle: Point, radius: float, color: str) -> None:
        points = [(middle[0] + u * radius, middle[1] + v * radius) for u, v in _ROUND]
        self.mark(block, side, points, color)

    def lid(self, x: Span, y: Span, z: float, color: str) -> None:
        """Paint on top of the last solid."""
        self.face(_rectangle(x, y, z), color)

    def spot(self, middle: Vector, radius: float, color: str) -> None:
        x, y, z = middle
        self.face([(x + u * radius, y + v * radius, z) for u, v in _ROUND], color)

    def sheet(self, points: Sequence[Vector], color: str) -> None:
        """Add a flat, unlit polygon that is seen from both sides."""
        self._begin(*points[0][:2])
        self._fill(points, color)

    def ball(self, middle: Vector, radii: Vector, color: str) -> None:
        """An ellipsoid, with its light on the upper left."""
        self._begin(*middle[:2])
        across, down = self._to_screen(middle)
        rx, ry = radii[1::-1] if self._facing % 2 else radii[:2]
        a, b = self.projection.tile_width / 2, self.projection.tile_height / 2
        wide = a * math.hypot(rx, ry)
        lean = a * b * (rx * rx - ry * ry) / (wide or 1)
        tall = math.hypot(b * rx, b * ry, self.projection.height_step * radii[2])
        tall = math.sqrt(max(tall * tall - lean * lean, 0))
        for size, du, dv, tone in (
            (1, 0, 0, darker(color, 0.24)),
            (0.85, -0.09, -0.115, color),
            (0.42, -0.24, -0.38, lighter(color, 0.24)),
        ):
            ring = [(du + u * size, dv + v * size) for u, v in _ROUND]
            self._add([(across + u * wide, down + u * lean + v * tall) for u, v in ring], tone)

    def _begin(self, x: float, y: float) -> None:
        self._solids.append(((self._tier, sum(turned(x, y, self._facing))), []))

    def _to_screen(self, point: Vector) -> Point:
        x, y = turned(point[0], point[1], self._facing)
        return self.projection.to_screen(x + self._shift[0], y + self._shift[1], point[2])

    def _fill(self, points: Sequence[Vector], color: str) -> None:
        self._add([self._to_screen(point) for point in points], color)

    def _add(self, points: Sequence[Point], color: str) -> None:
        self._solids[-1][1].append(Facet(polygon(points), QColor(color)))


def polygon(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def slots(span: Span, pitch: float, share: float, most: int = 24) -> list[Span]:
    """Evenly spaced spans about `pitch` apart, each taking `share` of its room."""
    count = min(max(round((span[1] - span[0]) / max(pitch, 1e-3)), 1), most)
    room = (span[1] - span[0]) / count
    return [around(span[0] + (index + 0.5) * room, room * share / 2) for index in range(count)]


def around(middle: float, reach: float) -> Span:
    return middle - reach, middle + reach


def inset(span: Span, margin: float) -> Span:
    return span[0] + margin, span[1] - margin


def middle_of(span: Span) -> float:
    return (span[0] + span[1]) / 2


def _rectangle(x: Span, y: Span, z: float) -> list[Vector]:
    return [(x[0], y[0], z), (x[1], y[0], z), (x[1], y[1], z), (x[0], y[1], z)]


def _convex_hull(points: list[Point]) -> list[Point]:
    def half(ordered: list[Point]) -> list[Point]:
        chain: list[Point] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    return half(sorted(points)) + half(sorted(points, reverse=True))
