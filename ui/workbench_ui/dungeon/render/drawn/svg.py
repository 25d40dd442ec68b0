"""A floor's drawn map as SVG."""

from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from workbench.core import ExportRequest, Output, Text, parameter
from workbench.dungeon.export_options import FloorOptions, chosen_floor
from workbench.dungeon.model import Dungeon
from workbench.dungeon.players import for_a_handout
from workbench_ui.dungeon.render.drawn.booklet import players_parameter
from workbench_ui.dungeon.render.drawn.style import DrawnStyle

_TILE, _PER_INCH = 24, 96


@dataclass(frozen=True)
class SvgOptions(FloorOptions):
    grid: bool = parameter(True, Text("Grid"), Text("Draw lines between the cells"))
    numbers: bool = parameter(True, Text("Room numbers"), Text("Number the rooms as the key does"))
    players: bool = players_parameter()


def write_svg(dungeon: Dungeon, request: ExportRequest) -> Output:
    options: SvgOptions = request.options
    floor, buffer, generator = (
        chosen_floor(dungeon, options),
        QBuffer(),
        QSvgGenerator(QSvgGenerator.SvgVersion.Svg11),
    )
    bounds = dungeon.floors[floor].bounds
    size = QSize(bounds.w * _TILE, bounds.h * _TILE)
    generator.setOutputDevice(buffer)
    generator.setResolution(_PER_INCH)
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setTitle("".join(filter(str.isprintable, dungeon.title or request.target.stem)))
    shown = for_a_handout(dungeon) if options.players else dungeon
    with QPainter(generator) as painter:
        painter.scale(_TILE, _TILE)
        DrawnStyle(options.grid, options.numbers).draw(painter, shown, floor, bounds)
    return Output(bytes(buffer.data().data()))
