"""Finds the cells in an area that Qt wants painted."""

from PySide6.QtCore import QRectF

from workbench.grid.cells import Rect


def cells_meeting(area: QRectF) -> Rect:
    """Return the cells that an area covers, wholly or in part. It is given in cells."""
    whole = area.toAlignedRect()
    return Rect(whole.x(), whole.y(), whole.width(), whole.height())
