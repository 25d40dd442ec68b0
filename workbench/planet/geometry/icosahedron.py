"""The icosahedron under every planet. Tile ids follow from this numbering, so it never changes.

North is +Y, longitude 0 is +Z, and east from there is +X. Vertex 0 is the north pole, 1 to 5 the
northern ring from longitude 0 eastward, 6 to 10 the southern ring from 36°, and 11 the south pole.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def direction(latitude: ArrayLike, longitude: ArrayLike) -> Floats:
    """Unit vectors `(…, 3)` from degrees."""
    north, east = np.radians(latitude), np.radians(longitude)
    parts = np.cos(north) * np.sin(east), np.sin(north), np.cos(north) * np.cos(east)
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def coordinates(directions: Floats) -> tuple[Floats, Floats]:
    """Latitudes and longitudes in degrees."""
    x, y, z = np.moveaxis(directions, -1, 0)
    return np.degrees(np.arctan2(y, np.hypot(x, z))), np.degrees(np.arctan2(x, z))


def dot(a: Floats, b: Floats) -> Floats:
    product: Floats = np.einsum("...i,...i->...", a, b)
    return product


def unit(vectors: Floats) -> Floats:
    return vectors / np.sqrt(dot(vectors, vectors))[..., None]


def _vertices() -> Floats:
    latitude, east = np.degrees(np.arctan(0.5)), np.arange(5) * 72
    rings = direction(latitude, east), direction(-latitude, east + 36)
    return np.vstack([(0.0, 1.0, 0.0), *rings, (0.0, -1.0, 0.0)])


def _faces() -> list[tuple[int, int, int]]:
    faces = []
    for here in range(5):
        upper, lower = 1 + here, 6 + here
        next_upper, next_lower = 1 + (here + 1) % 5, 6 + (here + 1) % 5
        faces += [
            (0, upper, next_upper),
            (upper, lower, next_upper),
            (next_upper, lower, next_lower),
            (lower, 11, next_lower),
        ]
    return faces


VERTICES = _vertices()
FACES = np.array(_faces())
"""Three vertices each, counter-clockwise from outside. Side `k` lies opposite vertex `k`."""
FACE_CENTERS = unit(VERTICES[FACES].sum(axis=1))
TO_WEIGHTS = np.linalg.inv(VERTICES[FACES])
"""`direction @ TO_WEIGHTS[face]` says how much of each of the face's vertices a direction holds."""

_SIDES = {
    (b, c): (f, k) for f in range(20) for k in range(3) for _, b, c in [np.roll(FACES[f], -k)]
}
_EDGES = sorted(side for side in _SIDES if side[0] < side[1])
ACROSS = np.array([_SIDES[c, b] for b, c in _SIDES]).reshape(20, 3, 2)
"""The face beyond each side of each face, and which side of that face it is."""
EDGE_OF = np.array([_EDGES.index((min(side), max(side))) for side in _SIDES]).reshape(20, 3)
ASCENDING = np.array([b < c for b, c in _SIDES]).reshape(20, 3)
"""Whether a side runs from its lower vertex to its higher, as one of each edge's two does."""


def _fan(vertex: int) -> list[tuple[int, int]]:
    face, slot = np.argwhere(vertex == FACES)[0]
    fan = []
    for _ in range(5):
        fan.append((face, slot))
        face, side = ACROSS[face, (slot + 1) % 3]
        slot = (side + 1) % 3
    return fan


FANS = np.array([_fan(vertex) for vertex in range(12)])
"""The five faces round each vertex, counter-clockwise, each with the vertex's slot in it."""
