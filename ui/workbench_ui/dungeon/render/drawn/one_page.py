"""A floor on one page, with each note beside its room. In points."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.dungeon.handouts.one_page import Margin, column_width, corners, margins, packed
from workbench.grid.cells import Mask, Rect
from workbench_ui.dungeon.render.drawn.ink import INK
from workbench_ui.dungeon.render.drawn.notes import KeyNote
from workbench_ui.editor.pages import TextBlock

_TYPE_SIZES = (9, 8, 7)
_LARGEST_TILE, _AMPLE_TILE, _SMALLEST_TILE = 30, 15, 5.5
_NARROWEST_COLUMN = 118
_MOST_NOTES = 80
_LEADER = QColor(150, 62, 36, 130)


class OnePage(NamedTuple):
    """A way in which a map and its notes fit."""

    landscape: bool
    tile: float
    size: int
    notes: list[KeyNote]
    blocks: list[TextBlock]
    free: list[Margin]

    def paint_notes(self, painter: QPainter, room: QRectF, area: Rect) -> None:
        """Write the notes round a map of `area` in the middle of `room`.

        A line leads from each to its room, unless another note is in the way.
        """
        corner = (
            QRectF(0, 0, room.width(), room.height()).center() - QRectF(*area).center() * self.tile
        )
        anchors = [
            corner + (QPointF(*note.cell) + QPointF(0.5, 0.5)) * self.tile for note in self.notes
        ]
        heights, width = [block.height for block in self.blocks], self.blocks[0].width
        places = corners(heights, [(each.x(), each.y()) for each in anchors], self.free, width)
        boxes = [
            QRectF(*place, width, height) for place, height in zip(places, heights, strict=True)
        ]
        painter.save()
        painter.translate(room.topLeft())
        painter.setPen(QPen(_LEADER, 0.45))
        for box, anchor in zip(boxes, anchors, strict=True):
            x = min(max(anchor.x(), box.left() - 2), box.right() + 2)
            line = QLineF(QPointF(x, min(max(anchor.y(), box.top() - 1), box.bottom() + 1)), anchor)
            line.setLength(max(line.length() - 0.6 * self.tile, 0.1))
            points = [line.pointAt(step / 40) for step in range(41)]
            if not any(other.contains(point) for other in boxes for point in points):
                painter.drawLine(line)
        for box, block in zip(boxes, self.blocks, strict=True):
            block.paint(painter, box.topLeft(), INK)
        painter.restore()


def fit_on_one_page(
    inked: Mask, rooms: Mapping[bool, QSizeF], notes: Callable[[int], list[KeyNote]]
) -> OnePage | None:
    """Find the best balance of map and type, if the notes fit at all.

    `rooms` gives the space on a page that is landscape or not, and `notes` those in a size of type.
    """
    if len(notes(_TYPE_SIZES[0])) > _MOST_NOTES:
        return None
    found = (
        next(_fitting(inked, landscape, room, size, notes(size)), None)
        for size, (landscape, room) in product(_TYPE_SIZES, rooms.items())
    )

    def worth(page: OnePage) -> float:
        return min(page.tile, _AMPLE_TILE) + page.tile / 10 + 1.3 * page.size

    return max(filter(None, found), key=worth, default=None)


def _fitting(
    inked: Mask, landscape: bool, room: QSizeF, size: int, notes: Sequence[KeyNote]
) -> Iterator[OnePage]:
    """Yield the pages that fit, from the one with the largest map."""
    page, (rows, across) = (room.width(), room.height()), inked.shape
    most = int(page[0] / (_NARROWEST_COLUMN * size / 8))
    blocks = {
        columns: [TextBlock(note.paragraphs, column_width(page, columns)) for note in notes]
        for columns in range(max(most - 1, 1), most + 1)
    }
    tile = min(page[0] / across, page[1] / rows, _LARGEST_TILE)
    while tile >= _SMALLEST_TILE:
        for columns, each in blocks.items():
            free = margins(inked, tile, page, columns)
            # With some space to spare, the notes can move to where their rooms are.
            if packed([block.height * 1.08 for block in each], free) is not None:
                yield OnePage(landscape, tile, size, list(notes), each, free)
        tile *= 0.96
