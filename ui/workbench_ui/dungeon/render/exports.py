"""The exports that need art."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from workbench.core import ExportRequest, Output, Text, parameter
from workbench.dungeon.export_options import FloorOptions, chosen_floor
from workbench.dungeon.formats.vtt import vtt_warnings, write_vtt
from workbench.dungeon.model import Dungeon
from workbench.dungeon.players import for_a_tabletop, without_secrets
from workbench_ui.dungeon.render.drawn.booklet import BookletOptions, paint_booklet
from workbench_ui.dungeon.render.drawn.style import DrawnStyle
from workbench_ui.dungeon.render.drawn.svg import SvgOptions, write_svg
from workbench_ui.dungeon.render.linked_style import LinkedStyle
from workbench_ui.dungeon.render.map_exports import MAP_EXPORTS
from workbench_ui.dungeon.render.style import Look, Style, picture
from workbench_ui.dungeon.render.styles import style_for
from workbench_ui.dungeon.render.tile_style import TileStyle
from workbench_ui.dungeon.render.tileset import LARGEST_TILE, tileset_for
from workbench_ui.editor.art_store import load_pictures
from workbench_ui.editor.exports import painted_export
from workbench_ui.editor.pages import pdf_export
from workbench_ui.widgets.images import png_bytes, tiled_png_bytes

_LONGEST_SIDE = 8192
"""Of a picture whose tile size is left to us."""
_STYLES = {"screen": Text("For the screen"), "drawn": Text("Drawn in ink")}
_DRAWN_TILE = 32


@dataclass(frozen=True)
class MapOptions(FloorOptions):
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
        Text("The tileset's colours, a map drawn in ink, or plain black lines on white"),
        choices=_STYLES | {"print": Text("For printing")},
    )
    torchlight: bool = parameter(True, Text("Torchlight"), Text("Draw the glow of the torches"))
    things: bool = parameter(True, Text("Things"), Text("Draw doors, chests and all other things"))
    players: bool = parameter(
        False,
        Text("Players' version"),
        Text("Leave out secret doors and what they hide, keys, monsters and notes"),
    )


@dataclass(frozen=True)
class TabletopOptions(MapOptions):
    style: str = parameter(
        "screen",
        Text("Style"),
        Text("The tileset's colours, or a map drawn in ink"),
        choices=_STYLES,
    )


def _size(dungeon: Dungeon, request: ExportRequest, usual: int) -> int:
    bounds = dungeon.floors[chosen_floor(dungeon, request.options)].bounds
    while usual * max(bounds) > _LONGEST_SIDE:
        usual //= 2
    return request.options.tile_size or usual


def _write_png(dungeon: Dungeon, request: ExportRequest) -> Output:
    options: PictureOptions = request.options
    dungeon = without_secrets(dungeon) if options.players else dungeon
    floor, pictures = chosen_floor(dungeon, options), load_pictures(dungeon.art)
    if options.style == "drawn":
        drawn, size = DrawnStyle(options.grid), _size(dungeon, request, _DRAWN_TILE)
        return Output(
            png_bytes(picture(drawn, dungeon, floor, size, Look(options.things), request.progress))
        )
    on_paper = options.style == "print"
    style = style_for(dungeon, floor, pictures)
    if on_paper:
        style = TileStyle(tileset_for(dungeon, pictures, on_paper=True))
    image = None
    if isinstance(style, LinkedStyle) and not (options.things or options.grid or options.tile_size):
        image = style.as_tiled_draws_it(dungeon.floors[floor], request.progress)
    image = image or picture(
        style,
        dungeon,
        floor,
        _size(dungeon, request, style.side),
        Look(options.things, glow=options.torchlight and not on_paper),
        request.progress,
        QColor(0, 0, 0, 50 if on_paper else 80) if options.grid else None,
    )
    data = tiled_png_bytes(image) if isinstance(style, LinkedStyle) else png_bytes(image)
    return Output(data, () if on_paper else pictures.warnings)


def _write_vtt(dungeon: Dungeon, request: ExportRequest) -> Output:
    """Players see the picture, and the tabletop draws the light over it."""
    floor, pictures = chosen_floor(dungeon, request.options), load_pictures(dungeon.art)
    is_drawn = request.options.style == "drawn"
    style: Style = DrawnStyle(grid=False) if is_drawn else style_for(dungeon, floor, pictures)
    seen, size = for_a_tabletop(dungeon), _size(dungeon, request, 64)
    png = png_bytes(picture(style, seen, floor, size, Look(glow=False), request.progress))
    warnings = (*pictures.warnings, *vtt_warnings(dungeon, floor))
    return Output(write_vtt(dungeon, floor, png, size), warnings)


EXPORTS = (
    painted_export(".png", Text("PNG picture"), _write_png, PictureOptions),
    *MAP_EXPORTS,
    painted_export(".dd2vtt", Text("Universal VTT"), _write_vtt, TabletopOptions),
    pdf_export(Text("PDF with a key"), paint_booklet, BookletOptions),
    painted_export(".svg", Text("SVG drawing"), write_svg, SvgOptions),
)
