"""The planet as an equirectangular picture: in colour, or as heights in 16-bit grey."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtGui import QImage

from workbench.core import ExportRequest, Output, Text, parameter
from workbench.core.progress import part
from workbench.io.images import png_of
from workbench.planet.colors import COLORINGS, PlanetStyle
from workbench.planet.model import Planet
from workbench.planet.solid import Solid
from workbench.planet.surface import Surface, surface_of
from workbench.planet.world.heightmap import WHITE
from workbench.planet.world.terrain import PEAK, shore
from workbench_ui.editor.exports import painted_export
from workbench_ui.editor.pages import pdf_export
from workbench_ui.planet.render.chart import Extent, paint_chart, whole_map
from workbench_ui.planet.render.drawing import looks_of
from workbench_ui.planet.render.labels import LabelView, paint_labels
from workbench_ui.planet.render.net import NetOptions, paint_net
from workbench_ui.widgets.images import png_bytes

_HEIGHTMAP = "heightmap"
_LETTERED_AT_WIDTH = 1600
"""The picture width above which the names grow with it."""
_IN_COLOR: dict[str, Any] = {"applies": lambda chosen: chosen.color_by != _HEIGHTMAP}


@dataclass(frozen=True)
class ChartOptions(PlanetStyle):
    color_by: str = parameter(
        "biome",
        Text("Colour by"),
        Text("What the tiles' colours show"),
        choices={name: each.title for name, each in COLORINGS.items()}
        | {_HEIGHTMAP: Text("Heightmap (16-bit grey)")},
    )
    width: int = parameter(
        2048, Text("Width"), Text("In pixels; the height is half"), low=64, high=8192, step=64
    )
    outlines: bool = parameter(
        True, Text("Outlines"), Text("Draw lines between the tiles"), **_IN_COLOR
    )
    features: bool = parameter(
        True, Text("Rivers and resources"), Text("Draw them over the tiles"), **_IN_COLOR
    )
    borders: bool = parameter(
        False, Text("Borders"), Text("Draw round each player's land and each region"), **_IN_COLOR
    )
    names: bool = parameter(
        False, Text("Names"), Text("Write the names, the starts and any arrows"), **_IN_COLOR
    )
    sea_floor: bool = parameter(
        False,
        Text("Sea floor"),
        Text("Black is the deepest sea, and not all of the sea"),
        applies=lambda chosen: chosen.color_by == _HEIGHTMAP,
    )


def write_png(planet: Planet, request: ExportRequest) -> Output:
    options, extent = request.options, whole_map(request.options.width)
    with request.progress.active():
        with part(0, 0.2):
            surface = surface_of(planet)
        with part(0.2, 0.8):
            tiles = extent.tiles(surface.sphere)
        if options.color_by == _HEIGHTMAP:
            return Output(png_of(_greys(surface, options.sea_floor)[tiles]))
        with part(0.8, 0.9):
            looks = looks_of(surface, options, np.arange(len(surface.sphere)))
    drawn = {name: getattr(options, name) for name in ("outlines", "borders", "features")}
    image = paint_chart(surface, options, looks, extent, tiles, **drawn)
    if options.names:
        _write_names(image, planet, options, extent)
    return Output(png_bytes(image))


def _greys(surface: Surface, sea_floor: bool) -> np.ndarray:
    black = 0 if sea_floor else shore(surface.parameters) - 1
    return np.array(np.rint((surface.heights - black).clip(0) / (PEAK - black) * WHITE), np.uint16)


def _write_names(image: QImage, planet: Planet, style: PlanetStyle, extent: Extent) -> None:
    logical = whole_map(min(extent.width, _LETTERED_AT_WIDTH))
    sight = LabelView(
        Solid(surface_of(planet), 0),
        logical.project,
        (logical.width, logical.height),
        logical.tile_pixels(planet.sphere),
        most_labels=len(planet.sphere),
        has_rings=False,
        can_zoom=False,
    )
    image.setDevicePixelRatio(extent.width / logical.width)
    paint_labels(planet, style, sight, lambda: image)


EXPORTS = (
    painted_export(".png", Text("Map picture"), write_png, ChartOptions),
    pdf_export(Text("Net to fold"), paint_net, NetOptions),
)
