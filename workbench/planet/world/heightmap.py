"""Heights from an equirectangular picture."""

from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.core.progress import report
from workbench.io.images import opened_image
from workbench.io.links import read_linked
from workbench.planet.geometry.icosahedron import coordinates
from workbench.planet.geometry.sphere import Sphere, batches
from workbench.planet.parameters import PlanetParameters
from workbench.planet.world.noise import Singles

WHITE = 2**16 - 1
_SHELF = 0.12
"""How far from land the sea floor levels out, in radians."""


def elevation(parameters: PlanetParameters) -> Singles:
    """From -1 to 1, and above 0 on land. A tile is land if most of it is."""
    with naming(Path(parameters.heightmap)):
        greys = _greys(read_linked(parameters.heightmap))
    sphere, sea = parameters.grid.sphere, parameters.heightmap_sea * WHITE
    heights = np.empty(len(sphere), np.float32)
    for batch in batches(len(sphere)):
        report(batch.start / len(sphere))
        samples = _sampled(greys, sphere, batch, parameters.heightmap_longitude) - sea
        is_land = (samples > 0).mean(axis=1) > 0.5
        alike = (samples > 0) == is_land[:, None]
        mean = (samples * alike).sum(axis=1) / alike.sum(axis=1)
        heights[batch] = mean / np.where(is_land, WHITE - sea, max(sea, 1))
    return heights if sea else _with_sea_floor(heights, sphere)


def _greys(data: bytes) -> NDArray[np.uint16]:
    with opened_image(data) as image:
        if image.mode == "F":
            raise DocumentError(Text("the heights must be whole numbers of 8 or 16 bits"))
        if image.mode.startswith("I"):
            return np.asarray(image).clip(0, WHITE).astype(np.uint16)
        grey, alpha = image.convert("LA").split()
        return np.where(np.asarray(alpha) > 0, np.asarray(grey), 0).astype(np.uint16) * 257


def _sampled(greys: NDArray[np.uint16], sphere: Sphere, tiles: slice, middle: float) -> Singles:
    """`(tiles, 7)`: at each centre, and part of the way to each corner."""
    centers = sphere.centers[tiles, None]
    around = 0.4 * centers + 0.6 * sphere.corners[sphere.outlines(tiles)]
    latitudes, longitudes = coordinates(np.concatenate([centers, around], axis=1))
    height, width = greys.shape
    rows = ((90 - latitudes) / 180 * height).astype(np.intp).clip(0, height - 1)
    columns = np.floor((longitudes - middle + 180) / 360 * width).astype(np.intp) % width
    samples: Singles = greys[rows, columns].astype(np.float32)
    return samples


def _with_sea_floor(heights: Singles, sphere: Sphere) -> Singles:
    """A picture whose sea is all black has no depths, so they grow with the distance from land."""
    steps = max(round(_SHELF / sphere.spacing), 1)
    floor = np.where(heights > 0, heights, np.float32(-0.6))
    for step, tiles in enumerate(islice(sphere.waves(np.flatnonzero(heights > 0)), steps + 1)):
        if step:
            floor[tiles] = -0.6 * (step / (steps + 1)) ** 1.5
    return floor
