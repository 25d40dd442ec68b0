"""Packing many pictures into a few."""

from collections.abc import Sequence

from PySide6.QtGui import QImage, QPainter

from workbench.grid.cells import Rect, extent
from workbench.io.codec import Json
from workbench_ui.scene.render.stamps import Stamp
from workbench_ui.widgets.images import blank_image, pixels_of

SIDE = 2048
_GAP = 2


def packed(stamps: Sequence[Stamp]) -> tuple[list[QImage], list[Json]]:
    """Lay stamps on shelves without their empty margins, and give the pages and each one's frame.

    A stamp that is larger than a page makes its page that large.
    """
    used = [extent(pixels_of(each.image)[..., 3] > 0) or Rect(0, 0, 1, 1) for each in stamps]
    frames: dict[int, Json] = {}
    page = x = y = shelf = 0
    for at in sorted(range(len(stamps)), key=lambda at: -used[at].h):
        left, top, width, height = used[at]
        if x and x + width > SIDE:
            x, y, shelf = 0, y + shelf + _GAP, 0
        if y and y + height > SIDE:
            page, x, y = page + 1, 0, 0
        frames[at] = {"atlas": page, "x": x, "y": y, "width": width, "height": height}
        frames[at] |= {"left": stamps[at].left + left, "top": stamps[at].top + top}
        x, shelf = x + width + _GAP, max(shelf, height)
    pages = []
    for number in range(page + 1):
        own = {at: each for at, each in frames.items() if each["atlas"] == number}
        width, height = (
            max(each[a] + each[b] for each in own.values())
            for a, b in (("x", "width"), ("y", "height"))
        )
        pages.append(blank_image(width, height))
        with QPainter(pages[-1]) as painter:
            for at, each in own.items():
                painter.drawImage(each["x"], each["y"], stamps[at].image, *used[at])
    return pages, [frames[at] for at in range(len(stamps))]
