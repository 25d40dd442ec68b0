"""The PNG export: one level, or a sheet of them all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QImage, QPainter

from workbench.core import (
    DocumentError,
    ExportRequest,
    Output,
    Parameters,
    Progress,
    Text,
    limits,
    parameter,
)
from workbench.sokoban import Board, Collection
from workbench_ui.editor.exports import painted_export
from workbench_ui.sokoban.render.tiles import board_codes, render
from workbench_ui.widgets.images import blank_image, png_bytes

_LARGEST_SHEET = 6000


@dataclass(frozen=True)
class PictureOptions(Parameters):
    level: int = parameter(
        1,
        Text("Level"),
        Text("The level to draw, counted from 1; 0 draws a sheet of all levels"),
        low=0,
        high=limits.LEVELS,
        lowest_means=Text("All"),
    )
    square: int = parameter(
        48,
        Text("Square size"),
        Text("Pixels to a square, or fewer if the picture would be very large"),
        low=4,
        high=256,
    )


def write_png(collection: Collection, request: ExportRequest) -> Output:
    options: PictureOptions = request.options
    levels = collection.levels
    limits.require_within(options.level, len(levels), Text("the level's number"))
    chosen = [levels[options.level - 1]] if options.level else levels
    boards = [level.board for level in chosen if level.board.rows]
    if not boards:
        raise DocumentError(Text("there is nothing to draw: the board is empty"))
    return Output(png_bytes(_sheet(boards, options.square, request.progress)))


def _sheet(boards: Sequence[Board], square: int, progress: Progress) -> QImage:
    gap = int(len(boards) > 1)
    width = max(board.width for board in boards) + gap
    height = max(board.height for board in boards) + gap
    columns = math.ceil(math.sqrt(len(boards)))
    across, down = columns * width, math.ceil(len(boards) / columns) * height
    square = max(1, min(square, _LARGEST_SHEET // max(across, down)))
    sheet = blank_image(across * square, down * square)
    with QPainter(sheet) as painter:
        for index, board in enumerate(boards):
            progress.report(index / len(boards))
            row, column = divmod(index, columns)
            x = (2 * column * width + width - board.width) * square // 2
            y = (2 * row * height + height - board.height) * square // 2
            painter.drawImage(x, y, render(board_codes(board), square))
    return sheet


EXPORTS = (painted_export(".png", Text("Picture"), write_png, PictureOptions),)
