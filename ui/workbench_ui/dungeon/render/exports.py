"""The exports that need art."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from workbench.core import ExportRequest, Output, Parameters, Text, parameter
from workbench.dungeon.formats.tiled import write_tiled
from workbench.dungeon.formats.vtt import write_vtt
from workbench.dungeon.model import Dungeon
from workbench.dungeon.players import for_a_tabletop, without_secrets
from workbench.io.tiled import tmx
from workbench_ui.dungeon.render.drawing import Look, picture
from workbench_ui.dungeon.tileset import LARGEST_TILE, SMALLEST_TILE, Tileset, art_for, for_paper
from workbench_ui.editor.exports import painted_export
from workbench_ui.widgets.images import png_bytes

_LONGEST_SIDE = 8192
"""Of a picture whose tile size is left to us."""


@dataclass(frozen=True)
class SheetOptions(Parameters):
    tile_size: int = parameter(
        16,
        Text("Tile size"),
        Text("Pixels along a tile's side"),
        low=SMALLEST_TILE,
        high=LARGEST_TILE,
    )


@dataclass(frozen=True)
class MapOptions(Parameters):
    tile_size: int = parameter(
        0,
        Text("Tile size"),
        Text("Pixels along a tile's side; 0 chooses a size that suits the map"),
        high=LARGEST_TILE,
        lowest_means=Text("Auto"),
    )


@dataclass(frozen=True)
class PictureOptions(MapOptions):
    grid: bool = parameter(False, Text("Grid"), Text("Draw lines between the cells"))
    style: str = parameter(
        "screen",
        Text("Style"),
        Text("The tileset's colours, or black lines on white"),
        choices={"screen": Text("For the screen"), "print": Text("For printing")},
    )
    torchlight: bool = parameter(True, Text("Torchlight"), Text("Draw the glow of the torches"))
    players: bool = parameter(
        False,
        Text("Players' version"),
        Text("Leave out secret doors and what they hide, keys, monsters and notes"),
    )


def _art(dungeon: Dungeon, request: ExportRequest) -> tuple[Tileset, tuple[Text, ...]]:
    tileset, warning = art_for(dungeon.tileset, request.source)
    return tileset, (warning,) if warning else ()


def _size(dungeon: Dungeon, request: ExportRequest, usual: int) -> int:
    while usual * max(dungeon.bounds) > _LONGEST_SIDE:
        usual //= 2
    return request.options.tile_size or usual


def _write_png(dungeon: Dungeon, request: ExportRequest) -> Output:
    options: PictureOptions = request.options
    on_paper = options.style == "print"
    tileset, warnings = (for_paper(), ()) if on_paper else _art(dungeon, request)
    image = picture(
        without_secrets(dungeon) if options.players else dungeon,
        _size(dungeon, request, tileset.side),
        Look(tileset, glow=options.torchlight and not on_paper),
        request.progress,
        QColor(0, 0, 0, 50 if on_paper else 80) if options.grid else None,
    )
    return Output(png_bytes(image), warnings)


def _write_tmx(dungeon: Dungeon, request: ExportRequest) -> Output:
    tileset, warnings = _art(dungeon, request)
    sheet = tileset.sheet(request.options.tile_size or tileset.side, dungeon.types)
    # The whole name of the map is in it, so that it is not taken for the designer's own art.
    name = f"{request.target.name}.png"
    data = write_tiled(dungeon, tmx.Image(name, sheet.width(), sheet.height()))
    return Output(data, warnings, {name: png_bytes(sheet)})


def _write_vtt(dungeon: Dungeon, request: ExportRequest) -> Output:
    """Players see the picture, and the tabletop draws the light over it."""
    tileset, warnings = _art(dungeon, request)
    size = _size(dungeon, request, 64)
    image = picture(for_a_tabletop(dungeon), size, Look(tileset, glow=False), request.progress)
    return Output(write_vtt(dungeon, png_bytes(image), size), warnings)


EXPORTS = (
    painted_export(".png", Text("PNG picture"), _write_png, PictureOptions),
    painted_export(".tmx", Text("Tiled map"), _write_tmx, MapOptions),
    painted_export(".dd2vtt", Text("Universal VTT"), _write_vtt, MapOptions),
)
