"""Drawing grids of frames at any size: the picks of tile rules, and the stacks of a theme."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from workbench.art.autotile import NO_TILE, Picks
from workbench.art.stacks import Stack, StackGrid
from workbench.core.model.sheets import Frame
from workbench.grid.cells import Mask, Rect, cut_out
from workbench_ui.editor.art_store import Pictures
from workbench_ui.widgets.images import blank_image, mosaic_of, resized, words_of

SMALLEST_DETAIL = 4
"""The fewest pixels to a tile at which things, and tiles that overhang, are drawn."""
MOST_OVERHANG = 4
"""How many cells a large tile may overhang its own. The rest is not drawn."""

Size = tuple[int, int]


class TilePainter:
    """Draws frames on cells. One that is no cell's size stands on its cell's corner, as in Tiled.

    `cells` gives the size of a cell in the pixels of each sheet. The frames of any other sheet
    fill their cells.
    """

    def __init__(self, pictures: Pictures, cells: Mapping[int, Size]) -> None:
        self._pictures, self._cells = pictures, cells
        self.finest = max(map(max, cells.values()), default=0)
        """The most pixels that any sheet has to a cell."""
        self._square = lru_cache(maxsize=4096)(self._square_of)

    def extent(self, frame: Frame) -> tuple[float, float]:
        """The width and the height of a frame, in cells."""
        image, cell = self._pictures.frame(frame), self._cells.get(frame.sheet)
        return (image.width() / cell[0], image.height() / cell[1]) if image and cell else (1, 1)

    def lacks(self, art: StackGrid, area: Rect) -> Mask:
        """The cells that have a tile whose picture is missing."""
        known = self._pictures.sheets
        table = [False, *(any(tile.sheet not in known for tile in stack) for stack in art.stacks)]
        return np.array(table).take(cut_out(art.numbers, area))

    def draw_picks(
        self, painter: QPainter, frames: Sequence[Frame], picks: Picks, area: Rect, size: int
    ) -> None:
        """Draw the frames that the cells of `area` pick, at `size` pixels a cell."""
        used = np.unique(picks[picks != NO_TILE]).tolist() if size >= SMALLEST_DETAIL else []
        odd = np.isin(picks, [each for each in used if self.extent(frames[each]) != (1, 1)])
        if (plain := np.where(odd, NO_TILE, picks)).max(initial=NO_TILE) != NO_TILE:
            image = mosaic_of(plain, lambda k: self._square(frames[k] if k >= 0 else None, size))
            painter.drawImage(area.x * size, area.y * size, image)
        for y, x in np.argwhere(odd).tolist():
            frame = frames[picks[y, x]]
            w, h = (size * each for each in self.extent(frame))
            box = QRectF((area.x + x) * size, (area.y + y + 1) * size - h, w, h)
            painter.drawImage(box, self._pictures.frame(frame) or QImage())

    def draw_stacks(
        self, painter: QPainter, art: StackGrid, area: Rect, size: int, *, only_above: bool = False
    ) -> None:
        """Draw all layers of an area, or only those that lie over the player."""
        for layer, picks in art.layers(area):
            if (layer.above or not only_above) and (pick := picks.max(initial=NO_TILE)) != NO_TILE:
                cell = self._cells.get(art.frames[pick].sheet, (size, size))
                painter.save()
                painter.setOpacity(painter.opacity() * layer.opacity / 100)
                x, y = (round(a * size / b) for a, b in zip(layer.offset, cell, strict=True))
                painter.translate(x, y)
                self.draw_picks(painter, art.frames, picks, area, size)
                painter.restore()

    def image(self, art: StackGrid, size: int, *, whole: bool = False) -> QImage:
        """A picture of a grid. With `whole`, it has room for what overhangs its top and side."""
        extents = [self.extent(frame) for frame in art.frames] if whole else []
        right, top = (round((max(e) - 1) * size) for e in zip((1, 1), *extents, strict=True))
        image = blank_image(art.width * size + right, art.height * size + top)
        with QPainter(image) as painter:
            painter.translate(0, top)
            self.draw_stacks(painter, art, Rect(0, 0, art.width, art.height), size)
        return image

    def stack_image(self, stack: Stack, size: int) -> QImage:
        return self.image(StackGrid.of(np.ones((1, 1), int), [stack]), size, whole=True)

    def _square_of(self, frame: Frame | None, size: int) -> NDArray[np.uint32]:
        if (image := self._pictures.frame(frame)) is None:
            return np.zeros((size, size), np.uint32)
        return words_of(resized(image, size, size))
