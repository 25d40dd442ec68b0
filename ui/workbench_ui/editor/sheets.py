"""Choosing a picture, cutting it into frames, and picking one of them."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.core import (
    CancelledError,
    DocumentError,
    Parameters,
    Text,
    counted,
    limits,
    parameter,
)
from workbench.core.model.sheets import Sheet
from workbench.grid.cells import Cell, Rect
from workbench.io.files import read_file
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import SELECTION, mark_rect, screen_pen
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.art_store import decode_sheet
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.dialogs import (
    Filters,
    FormDialog,
    choose_file,
    choose_files,
    run_dialog,
    tell,
    wait_for,
)
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.images import pixels_of
from workbench_ui.widgets.theme import picture_icon
from workbench_ui.widgets.translate import tr

_SMALLEST_GRID_PIXELS = 4
_MOST_PIECES_A_ROW = 1.3
_CHOOSING = Text("Choose a Picture")


def _pixels(text: Text, hint: Text, lowest_means: Text | None = None) -> int:
    return parameter(0, text, hint, high=limits.IMAGE_SIDE, lowest_means=lowest_means)


@dataclass(frozen=True)
class Cut(Parameters):
    width: int = _pixels(Text("Frame width"), Text("In pixels"), Text("Whole picture"))
    height: int = _pixels(Text("Frame height"), Text("In pixels"), Text("Whole picture"))
    margin: int = _pixels(Text("Margin"), Text("Pixels left of and above the first frame"))
    spacing: int = _pixels(Text("Spacing"), Text("Pixels between two frames"))
    embedded: bool = parameter(
        False,
        Text("Keep a copy in the document"),
        Text("If not, the file is linked, and the picture follows when you paint over it"),
    )


class _Picker(Tool):
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, view: "SheetView") -> None:
        self._view = view

    def drag(self, pointer: Pointer) -> Drag:
        if self._view.cells.holds(pointer.cell):
            self._view.picked.emit(pointer.cell)
        yield from super().drag(pointer)


class SheetView(Canvas):
    """A picture with the outlines of its frames. It pans and zooms as any canvas does."""

    picked = Signal(object)
    """The column and row of a frame."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Frames"))
        self.largest_fit = 8
        self._sheet, self._image = Sheet(1), QImage()
        self._marked: Cell | None = None
        self.items_scene.addItem(LiveLayer(self._paint))
        self.set_tool(_Picker(self))

    def sizeHint(self) -> QSize:
        return QSize(520, 420)

    def show_sheet(self, sheet: Sheet, image: QImage, marked: Cell | None = None) -> None:
        self._sheet, self._image, self._marked = sheet, image, marked
        first = self._frame((0, 0)) or Rect(0, 0, 1, 1)
        step_x, step_y = first.w + sheet.spacing, first.h + sheet.spacing
        self.largest_fit = 8 * step_x
        self.set_grid(
            Rect(0, 0, *sheet.grid(image.width(), image.height())),
            QTransform(step_x, 0, 0, step_y, first.x, first.y),
            QRectF(image.rect()),
        )

    def _frame(self, cell: Cell) -> Rect | None:
        return self._sheet.frame_rect(cell, self._image.width(), self._image.height())

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        painter.fillRect(self._image.rect(), QColor(128, 128, 140, 70))
        painter.drawImage(QPointF(), self._image)
        if (first := self._frame((0, 0))) and min(first[2:]) * self.zoom >= _SMALLEST_GRID_PIXELS:
            xs = _edges(first.x, first.w, self._sheet.spacing, self.cells.w)
            ys = _edges(first.y, first.h, self._sheet.spacing, self.cells.h)
            columns = [QLineF(x, ys[0], x, ys[-1]) for x in xs]
            rows = [QLineF(xs[0], y, xs[-1], y) for y in ys]
            painter.setPen(screen_pen(QColor(255, 60, 200, 170)))
            painter.drawLines(columns + rows)
        if self._marked is not None and (marked := self._frame(self._marked)):
            mark_rect(painter, marked, SELECTION)


def _edges(start: int, size: int, gap: int, frames: int) -> list[int]:
    return sorted({start + at * (size + gap) + side for at in range(frames) for side in (0, size)})


class SheetDialog(FormDialog):
    """Asks how a picture is cut. If a `frame` is given, a click on the picture picks another."""

    def __init__(self, parent: QWidget, sheet: Sheet, image: QImage, frame: Cell | None) -> None:
        self.sheet, self.frame = sheet, frame
        self._path, self._image = sheet.path, image
        self.view = SheetView()
        self.view.setMinimumSize(460, 380)
        cut = Cut(*sheet.frame_size, sheet.margin, sheet.spacing, embedded=not sheet.path)
        self.form = ParameterForm(cut)
        self.form.fields["embedded"].setEnabled(bool(sheet.path))
        self._summary = label(role="muted")
        body, side = QWidget(), QVBoxLayout()
        side.addWidget(self.form)
        side.addWidget(self._summary)
        side.addStretch()
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.view, stretch=1)
        row.addLayout(side)
        title = Text("Cut the Sheet") if frame is None else Text("Choose a Frame")
        super().__init__(parent, title, Text("OK"), body, section="window.md#your-own-pictures")
        self.form.changed.connect(self._show)
        self.view.picked.connect(self._pick)
        self._show()

    def accept(self) -> None:
        self.form.finish_typing()
        try:
            if not self._frames():
                raise DocumentError(Text("no whole frame of this size fits in the picture"))
            if self._path and self.form.values.embedded:
                self.sheet = replace(self.sheet, path="", data=read_file(Path(self._path)))
        except DocumentError as error:
            self.warn(error.text)
        else:
            super().accept()

    def _frames(self) -> int:
        columns, rows = self.sheet.grid(self._image.width(), self._image.height())
        return columns * rows

    def _pick(self, cell: Cell) -> None:
        if self.frame is not None:
            self.frame = cell
            self._show()

    def _show(self) -> None:
        cut, image = self.form.values, self._image
        self.sheet = replace(
            self.sheet, frame_size=(cut.width, cut.height), margin=cut.margin, spacing=cut.spacing
        )
        if self.frame and not self.sheet.frame_rect(self.frame, image.width(), image.height()):
            self.frame = 0, 0
        self.view.show_sheet(self.sheet, image, self.frame)
        frames = counted(self._frames(), "{count:,} frame", "{count:,} frames")
        self._summary.setText(f"{image.width()}×{image.height()}  ·  {tr(frames)}")
        self.message.clear()


def choose_sheet(parent: QWidget, folder: Path, title: Text = _CHOOSING) -> Sheet | None:
    """Ask for a picture file, as a sheet that is linked and uncut."""
    path = choose_file(parent, title, folder, _picture_files())
    return _linked_sheet(path) if path else None


def choose_sheets(parent: QWidget, folder: Path) -> list[Sheet]:
    """Ask for picture files, as sheets that are linked and uncut."""
    return list(map(_linked_sheet, choose_files(parent, _CHOOSING, folder, _picture_files())))


def _picture_files() -> Filters:
    from workbench.io.images import SUFFIXES

    return {Text("Pictures"): SUFFIXES}


def _linked_sheet(path: Path) -> Sheet:
    return Sheet(1, path.stem, path.absolute().as_posix())


def read_sheet(parent: QWidget, sheet: Sheet) -> QImage | None:
    """Decode a sheet, or tell the user why that cannot be done."""
    try:
        return wait_for(parent, Text("Reading pictures"), lambda _: decode_sheet(sheet))
    except DocumentError as error:
        tell(parent, Text("This picture cannot be used."), error.text)
    except CancelledError:
        pass
    return None


def is_one_tile(image: QImage) -> bool:
    """Whether a picture is one shape with a pointed foot, as an isometric block is."""
    opaque = pixels_of(image)[..., 3] > 127
    rows = np.flatnonzero(opaque.any(axis=1))
    if not len(rows):
        return False
    third = image.width() // 3
    foot = np.flatnonzero(opaque[rows[-1]])
    if foot[0] < third or foot[-1] >= image.width() - third:
        return False
    pieces = np.count_nonzero(np.diff(opaque, prepend=False, append=False)) / 2
    return bool(np.ptp(rows) < len(rows) and pieces < _MOST_PIECES_A_ROW * len(rows))


def ask_cut(parent: QWidget, sheet: Sheet, frame: Cell | None = None) -> tuple[Sheet, Cell] | None:
    """The sheet as it was cut, and the frame that was picked if one was given to start from."""
    if (image := read_sheet(parent, sheet)) is None:
        return None
    dialog = SheetDialog(parent, sheet, image, frame)
    return (dialog.sheet, dialog.frame or (0, 0)) if run_dialog(dialog) else None


def image_icon(image: QImage, side: int = 64) -> QIcon:
    """An icon of a picture. Small art is enlarged with crisp pixels."""
    modes = Qt.TransformationMode
    is_small = max(image.width(), image.height()) <= side
    mode = modes.FastTransformation if is_small else modes.SmoothTransformation
    scaled = image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, mode)
    return picture_icon(QPixmap.fromImage(scaled))
