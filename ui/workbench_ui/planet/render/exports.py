"""The planet as an equirectangular map: longitude across, latitude down. It needs no OpenGL."""

from dataclasses import dataclass

import numpy as np

from workbench.core import ExportRequest, Output, Text, parameter
from workbench.planet.colors import PLAYER_COLORS, Style
from workbench.planet.geometry.icosahedron import direction
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import Planet
from workbench.planet.surface import surface_of
from workbench.planet.world.terrain import Bytes
from workbench_ui.editor.exports import painted_export
from workbench_ui.planet.scene import looks_of
from workbench_ui.widgets.images import image_from_pixels, png_bytes

_ROWS_AT_ONCE = 64
_OUTLINED_FROM_PIXELS = 9


@dataclass(frozen=True)
class MapOptions(Style):
    width: int = parameter(
        2048, Text("Width"), Text("In pixels; the height is half"), low=64, high=8192, step=64
    )
    outlines: bool = parameter(True, Text("Outlines"), Text("Draw lines between the tiles"))


def write_png(planet: Planet, request: ExportRequest) -> Output:
    options, surface = request.options, surface_of(planet)
    width, height = options.width, options.width // 2
    looks = looks_of(surface, options, np.arange(len(surface.sphere)))
    tile_pixels = surface.sphere.spacing * width / (2 * np.pi)
    outlined = options.outlines and tile_pixels >= _OUTLINED_FROM_PIXELS
    # Shading tells slopes only where tiles are too small to be read one by one.
    relief = min(0.3, 1.5 / tile_pixels) * (options.color_by == "biome")
    colors = looks[:, :3] * (1 + relief * (looks[:, 3:4] / np.float32(127.5) - 1))
    longitudes = (np.arange(width) + 0.5) * 360 / width - 180
    pixels = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, _ROWS_AT_ONCE):
        request.progress.report(top / height)
        rows = np.arange(top - 2, min(top + _ROWS_AT_ONCE, height) + 2)
        latitudes = 90 - (rows.clip(0, height - 1)[:, None] + 0.5) * 180 / height
        tiles = surface.sphere.tiles_at(direction(latitudes, longitudes))
        strip = colors.take(tiles, axis=0)
        if outlined:
            strip *= 1 - 0.075 * _changes(tiles, 1)[..., None].clip(max=2)
        owners = surface.owners[tiles]
        border = (owners > 0) & (_changes(owners, 2) > 0)
        strip[border] = PLAYER_COLORS[owners[border]] * (0.6 if options.color_by == "owner" else 1)
        pixels[top : top + _ROWS_AT_ONCE] = strip[2:-2].clip(0, 255)
    return Output(png_bytes(image_from_pixels(pixels)))


def _changes(values: Ints | Bytes, reach: int) -> Bytes:
    """In how many of the four directions the value differs, `reach` pixels away."""
    shifted = [np.roll(values, way * reach, axis) for way in (1, -1) for axis in (0, 1)]
    count: Bytes = np.not_equal(shifted, values).sum(axis=0, dtype=np.uint8)
    return count


EXPORTS = (painted_export(".png", Text("Map picture"), write_png, MapOptions),)
