"""The exports that need art. For Tiled and LDtk, the library lays out the maps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from workbench.core import ExportRequest, Output, Parameters, Text, parameter
from workbench.dungeon.formats.export_options import (
    FloorOptions,
    edition,
    floor_parameter,
    grid_parameter,
    hollow_bounds,
    players_parameter,
    tile_size_parameter,
)
from workbench.dungeon.formats.maps.files import floor_file, with_old_floors_named
from workbench.dungeon.formats.maps.ldtk_export import write_ldtk
from workbench.dungeon.formats.maps.starter_game import StarterOptions, write_starter
from workbench.dungeon.formats.maps.tiled_export import BuiltInArt, write_tiled
from workbench.dungeon.formats.vtt import vtt_warnings, write_vtt
from workbench.dungeon.handouts.players import in_plain_sight
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes.dressing import dressed
from workbench.grid.cells import Rect
from workbench.io.images import Rgba
from workbench.io.maps.tiled.records import TiledMap
from workbench_ui.canvas.map_layers import MapPicture
from workbench_ui.dungeon.render.drawn.booklet import BookletOptions, paint_booklet
from workbench_ui.dungeon.render.drawn.ground import drawn_walls
from workbench_ui.dungeon.render.drawn.style import DrawnStyle
from workbench_ui.dungeon.render.drawn.svg import SvgOptions, write_svg
from workbench_ui.dungeon.render.linked_style import LinkedStyle, style_for
from workbench_ui.dungeon.render.style import FloorStyle, ThingDisplay, picture
from workbench_ui.dungeon.render.tile_style import TileStyle
from workbench_ui.dungeon.render.tileset import tileset_for
from workbench_ui.editor.art_store import load_pictures
from workbench_ui.editor.exports import painted_export
from workbench_ui.editor.pages import pdf_export
from workbench_ui.widgets.images import pixels_of, png_bytes, tiled_png_bytes

_LONGEST_SIDE = 8192
"""The longest side of a picture whose tile size is left to us."""
_STYLES = {"screen": Text("For the screen"), "drawn": Text("Drawn in ink")}
_DRAWN_TILE = 32


@dataclass(frozen=True)
class PictureOptions(FloorOptions):
    tile_size: int = tile_size_parameter()
    grid: bool = grid_parameter(False)
    style: str = parameter(
        "screen",
        Text("Style"),
        Text("The tileset's colours, a map drawn in ink, or plain black lines on white"),
        choices=_STYLES | {"print": Text("For printing")},
    )
    torchlight: bool = parameter(True, Text("Torchlight"), Text("Draw the glow of the torches"))
    things: bool = parameter(True, Text("Things"), Text("Draw doors, chests and all other things"))
    players: bool = players_parameter()


@dataclass(frozen=True)
class TabletopOptions(Parameters):
    floor: int = floor_parameter(or_all=True)
    tile_size: int = tile_size_parameter()
    style: str = parameter(
        "screen",
        Text("Style"),
        Text("The tileset's colours, or a map drawn in ink"),
        choices=_STYLES,
    )
    players: bool = players_parameter(True)


def _tile_size(bounds: Rect, request: ExportRequest, usual: int) -> int:
    while usual * max(bounds.w, bounds.h) > _LONGEST_SIDE:
        usual //= 2
    return request.options.tile_size or usual


def _write_png(dungeon: Dungeon, request: ExportRequest) -> Output:
    options: PictureOptions = request.options
    dungeon, (floor,), warnings = edition(dungeon, options.floor, options.players)
    dungeon = dressed(dungeon, floor) if options.style == "screen" else dungeon
    pictures, area = load_pictures(dungeon.art), dungeon.floors[floor].bounds
    if options.players:  # Blank rock at one side would tell where to search.
        area = hollow_bounds(dungeon, floor).clipped(area)
    if options.style == "drawn":
        drawn, size = DrawnStyle(options.grid), _tile_size(area, request, _DRAWN_TILE)
        display = ThingDisplay(options.things)
        inked = picture(drawn, dungeon, floor, size, display, request.progress, area=area)
        return Output(png_bytes(inked), warnings)
    on_paper = options.style == "print"
    style = style_for(dungeon, floor, pictures)
    if on_paper:
        style = TileStyle(tileset_for(dungeon, pictures, on_paper=True))
    image = None
    is_bare = not (options.things or options.grid or options.tile_size or options.players)
    if isinstance(style, LinkedStyle) and is_bare:
        image = style.as_tiled_draws_it(dungeon, floor, request.progress)
    image = image or picture(
        style,
        dungeon,
        floor,
        _tile_size(area, request, style.side),
        ThingDisplay(options.things, glow=options.torchlight and not on_paper),
        request.progress,
        QColor(0, 0, 0, 50 if on_paper else 80) if options.grid else None,
        area,
    )
    data = tiled_png_bytes(image) if isinstance(style, LinkedStyle) else png_bytes(image)
    return Output(data, warnings if on_paper else (*warnings, *pictures.warnings))


def _write_vtt(dungeon: Dungeon, request: ExportRequest) -> Output:
    """Write a file for each floor. Players' floors are counted with no gap for a secret one."""
    options: TabletopOptions = request.options
    shown, floors, warnings = edition(dungeon, options.floor, options.players)
    indices = {floor.id: index for index, floor in enumerate(dungeon.floors)}
    files = []
    losses: dict[Text, list[int]] = {}
    for floor in floors:
        index = indices[shown.floors[floor].id]
        data, missing = _tabletop_floor(shown, floor, request)
        files.append(data)
        warnings += tuple(missing)
        for loss in vtt_warnings(dungeon, index, players=options.players):
            losses.setdefault(loss, []).append(index)
    for loss, where in losses.items():
        if len(where) == len(floors):
            warnings += (loss,)
        else:
            titles = map(dungeon.floor_title, where)
            warnings += tuple(Text("{where}: {what}", where=each, what=loss) for each in titles)
    others = {floor_file(request.target, number): data for number, data in enumerate(files[1:], 2)}
    output = Output(files[0], tuple(dict.fromkeys(warnings)), others)
    return with_old_floors_named(output, request.target)


def _tabletop_floor(
    dungeon: Dungeon, floor: int, request: ExportRequest
) -> tuple[bytes, Sequence[Text]]:
    """Write one floor. Its picture shows no secret and no glow, since the tabletop adds light."""
    options: TabletopOptions = request.options
    seen = dungeon if options.players else in_plain_sight(dungeon, floor)
    seen = dressed(seen, floor) if options.style == "screen" else seen
    pictures, size = load_pictures(seen.art), _tile_size(seen.floors[floor].bounds, request, 64)
    is_drawn = options.style == "drawn"
    style: FloorStyle = DrawnStyle(grid=False) if is_drawn else style_for(seen, floor, pictures)
    look = ThingDisplay(glow=False)
    png = png_bytes(picture(style, seen, floor, size, look, request.progress))
    walls = partial(drawn_walls, seen, floor) if is_drawn else None
    data = write_vtt(seen, floor, png, size, None if options.players else dungeon, walls)
    return data, pictures.warnings


@dataclass(frozen=True)
class EngineOptions(Parameters):
    floor: int = floor_parameter(or_all=True)
    tile_size: int = tile_size_parameter()


def _write_map(write: Callable[..., Output], dungeon: Dungeon, request: ExportRequest) -> Output:
    pictures = load_pictures(dungeon.art)
    # With no art of the user's, the tiles that have been drawn before serve again.
    tileset = tileset_for(dungeon, pictures) if dungeon.art else tileset_for(dungeon)

    def draw_tiles(cell: tuple[int, int]) -> Rgba:
        (width, height), sheet = cell, tileset.sheet(cell[0])
        pixels = pixels_of(sheet.scaled(sheet.width(), sheet.height() // width * height))
        squares = pixels.reshape(-1, height, sheet.width() // width, width, 4).swapaxes(1, 2)
        return squares.reshape(-1, height, width, 4)

    art = BuiltInArt(draw_tiles, request.options.tile_size or tileset.side)
    output = write(dungeon, request, art)
    return replace(output, warnings=(*pictures.warnings, *output.warnings))


def _squares(tiled: TiledMap, gids: Sequence[int], side: int) -> list[Rgba]:
    picture, stretch = MapPicture(tiled), Qt.AspectRatioMode.IgnoreAspectRatio
    return [pixels_of(picture.placed(gid).image.scaled(side, side, stretch)) for gid in gids]


EXPORTS = (
    painted_export(".png", Text("PNG picture"), _write_png, PictureOptions),
    painted_export(".tmx", Text("Tiled map"), partial(_write_map, write_tiled), EngineOptions),
    painted_export(
        ".tmj", Text("Tiled map as JSON"), partial(_write_map, write_tiled), EngineOptions
    ),
    painted_export(
        ".ldtk",
        Text("LDtk project"),
        partial(_write_map, partial(write_ldtk, draw_tiles=_squares)),
        EngineOptions,
    ),
    painted_export(".zip", Text("For a Game"), partial(_write_map, write_starter), StarterOptions),
    painted_export(".dd2vtt", Text("Universal VTT"), _write_vtt, TabletopOptions),
    pdf_export(Text("PDF with a key"), paint_booklet, BookletOptions),
    painted_export(".svg", Text("SVG drawing"), write_svg, SvgOptions),
)
