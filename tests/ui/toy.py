"""The smallest kind there can be, for testing the shell and the canvas by themselves."""

from dataclasses import dataclass, field, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QTransform

from workbench import core as doc
from workbench.core import Text
from workbench.grid.cells import Rect
from workbench.io.catalog import Catalog, KindEntry
from workbench.io.file_format import FileFormat
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.editor.actions import Action, Menu
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS, CanvasEditor
from workbench_ui.editor.painting import PaintTool, freehand

SIDE = 16


@dataclass(frozen=True)
class Options(doc.Parameters):
    seed: int = doc.seed_parameter()
    width: int = doc.parameter(20, Text("Width"), Text("Cells across"), low=4, high=60)
    height: int = doc.parameter(12, Text("Height"), Text("Cells down"), low=4, high=60)
    title: str = doc.parameter("", Text("Title"), Text("A name"))

    def check_together(self):
        if self.height > self.width:
            raise doc.DocumentError(Text("height must not exceed width"))


@dataclass(frozen=True)
class Dots:
    kind = "dots"

    options: Options = Options()
    cells: frozenset[tuple[int, int]] = frozenset()
    unknown: dict = field(default_factory=dict)


FORMAT = FileFormat("dots", Dots)


def write(dots, suffix):
    warnings = (Text("this format is lossy"),) if suffix == ".lossy" else ()
    return doc.Output(FORMAT.write(replace(dots, cells=sorted(dots.cells))), warnings)


def paint(dots, cells, erase):
    stroke = frozenset(map(tuple, cells.tolist()))
    painted = dots.cells - stroke if erase else dots.cells | stroke
    return dots if painted == dots.cells else replace(dots, cells=painted)


def problems(dots):
    outside = frozenset(cell for cell in dots.cells if cell[0] >= dots.options.width)
    fix = doc.Fix(Text("Remove them"), lambda state: replace(state, cells=state.cells - outside))
    found = doc.Problem("outside", Text("<b>Outside</b>"), cells=tuple(sorted(outside)), fix=fix)
    return [found] if outside else []


def count(dots, request):
    return doc.Output(f"{request.options.title}{len(dots.cells)}".encode())


KIND = doc.Kind(
    name="dots",
    formats=(doc.Format(".dots", Text("Dots")), doc.Format(".lossy", Text("Lossy"))),
    parameters=Options,
    generate=Dots,
    new=Dots,
    example=lambda: Dots(cells=frozenset({(1, 1)})),
    read=lambda data, suffix: FORMAT.read(data),
    write=write,
    problems=problems,
    describe=lambda dots: {"dots": len(dots.cells)},
    exports=(doc.Export(".count", Text("Count"), count, Options),),
    tuning=doc.Tuning(lambda dots: dots.options, lambda dots, new: replace(dots, options=new)),
)


class DotsEditor(CanvasEditor):
    ACTIONS = (
        *CANVAS_ACTIONS,
        Action(
            "dots.brush",
            Text("Brush"),
            Text("Paint dots"),
            lambda editor: editor.canvas.set_tool(editor.brush),
            Menu.TOOLS,
            Text("Draw"),
            shortcut="B",
            icon="brush",
            checked=lambda editor: editor.canvas.tool is editor.brush,
        ),
    )

    def __init__(self, document, host):
        super().__init__(document, host)
        self.brush = PaintTool(document, Text("Paint"), paint, freehand)
        self.layer = ChunkedLayer(self._draw)
        self.canvas.items_scene.addItem(self.layer)
        self.canvas.set_tool(self.brush)
        document.changed.connect(self._show)
        self._show(document.state, document.state)

    def _show(self, old, new):
        board = Rect(0, 0, new.options.width, new.options.height)
        self.canvas.set_grid(board, QTransform.fromScale(SIDE, SIDE))
        self.layer.set_bounds(self.canvas.scene_rect(board))
        for cell in old.cells ^ new.cells:
            self.layer.invalidate(self.canvas.scene_rect(Rect(*cell, 1, 1)))

    def _draw(self, painter, area):
        painter.fillRect(self.layer.boundingRect(), QColor("#ffffff"))
        for x, y in self.document.state.cells:
            painter.fillRect(QRectF(x * SIDE, y * SIDE, SIDE, SIDE), QColor("#000000"))


ENTRY = KindEntry(
    "dots",
    Text("Dots"),
    Text("Dots on a grid"),
    "dots-grid",
    (".dots", ".lossy"),
    lambda: KIND,
    lambda: DotsEditor,
    takes_other_suffixes=True,
)
CATALOG = Catalog((ENTRY,))
