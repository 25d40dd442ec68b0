"""A grid of latitude and longitude, on which the weather is worked out whatever the tiles are.

A field on it is `[row, column]`, with rows from south to north and columns from 180° W eastward.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.planet.geometry.icosahedron import Floats

Field = NDArray[np.floating[Any]]

ROWS, COLUMNS = 72, 144
STEP = np.pi / ROWS
LATITUDES = ((np.arange(ROWS, dtype=np.float32) + 0.5) * STEP - np.pi / 2)[:, None]
LONGITUDES = (np.arange(COLUMNS, dtype=np.float32) + 0.5) * STEP - np.pi
"""The latitudes and the longitudes, in radians."""
WIDTHS = np.cos(LATITUDES).clip(0.1)
"""The width of each row's cells, as a share of their height."""


class Sampler:
    """Reads fields between their cells, at fixed places given in radians."""

    def __init__(self, latitudes: Floats | Field, longitudes: Floats | Field) -> None:
        y = ((latitudes + np.pi / 2) / STEP - 0.5).clip(0, ROWS - 1.001).astype(np.float32)
        x = ((longitudes + np.pi) / STEP - 0.5).astype(np.float32)
        row, column = np.floor(y), np.floor(x)
        north, east = y - row, x - column
        south_row, west = row.astype(np.intp) * COLUMNS, column.astype(np.intp) % COLUMNS
        sides = south_row + west, south_row + (west + 1) % COLUMNS
        self._cells = np.stack([*sides, sides[0] + COLUMNS, sides[1] + COLUMNS])
        self._weights = np.stack([a * b for a in (1 - north, north) for b in (1 - east, east)])

    def __call__(self, field: Field) -> Field:
        values: Field = (field.take(self._cells) * self._weights).sum(axis=0)
        return values


def blurred(field: Field, radius: float) -> Field:
    """Smoothed over about `radius` radians."""
    along, across = _blurs(radius)
    smooth: Field = across @ np.fft.irfft(np.fft.rfft(field) * along).astype(np.float32)
    return smooth


def gradient(field: Field) -> tuple[Field, Field]:
    """The change in a radian eastward, and northward."""
    east = (np.roll(field, -1, axis=1) - np.roll(field, 1, axis=1)) / (2 * STEP * WIDTHS)
    return east, np.gradient(field, STEP, axis=0)


@cache
def _blurs(radius: float) -> tuple[Field, Field]:
    waves = np.arange(COLUMNS // 2 + 1, dtype=np.float32)
    along = np.exp(-np.minimum(0.5 * (waves * radius / WIDTHS) ** 2, 30))
    across = np.exp(-np.minimum(0.5 * ((LATITUDES - LATITUDES.T) / radius) ** 2, 30)) * WIDTHS.T
    return along, across / across.sum(axis=1, keepdims=True)
