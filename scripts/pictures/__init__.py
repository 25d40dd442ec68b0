"""What the modules that take the manual's pictures share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from workbench_ui.app.launch import wait_until
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.widgets.images import pixels_of
from workbench_ui.widgets.jobs import board

FOLDER = Path(__file__).parents[2] / "docs" / "images"


def settle(window: MainWindow) -> None:
    wait_until(lambda: window.is_settled() and not board().runs, patience=300)


def resize_dock(window: MainWindow, dock: Dock, height: int) -> None:
    """Set the height of the lower right dock, so that the divider cuts no line of text."""
    settle(window)
    column = [window.docks.widgets[each] for each in (PROPERTIES, dock)]
    middle = window.centralWidget()
    assert middle is not None
    rest = middle.height() - height
    window.resizeDocks(column, [330, 330], Qt.Orientation.Horizontal)
    window.resizeDocks(column, [rest, height], Qt.Orientation.Vertical)
    settle(window)


def picture_of(subject: QWidget | QImage) -> Image.Image:
    image = subject if isinstance(subject, QImage) else subject.grab().toImage()
    return Image.fromarray(pixels_of(image)).convert("RGB")


def side_by_side(pictures: Sequence[Image.Image], gap: int = 20) -> Image.Image:
    width = sum(picture.width + gap for picture in pictures) + gap
    row = Image.new("RGB", (width, max(each.height for each in pictures) + 2 * gap), "#dde1e7")
    left = gap
    for picture in pictures:
        row.paste(picture, (left, gap), picture.convert("RGBA"))
        left += picture.width + gap
    return row


def with_palette(picture: Image.Image, size: int = 256) -> Image.Image:
    """The picture in `size` of its own colours.

    Each colour that is added is the one that is worst served so far, by its distance and its area.
    Pillow's own methods either tint the large flat areas or lose the colours of small icons.
    """
    pixels = np.asarray(picture.convert("RGB")).reshape(-1, 3)
    _, first, places, areas = np.unique(
        pixels @ (1 << 16, 1 << 8, 1), return_index=True, return_inverse=True, return_counts=True
    )
    colors, weights = pixels[first].astype(int), np.sqrt(areas)
    errors, nearest = np.full(len(colors), 1 << 20), np.zeros(len(colors), np.uint8)
    palette = np.zeros((size, 3), np.uint8)
    for index in range(size):
        palette[index] = colors[np.argmax(errors * weights)]
        distances = ((colors - palette[index]) ** 2).sum(axis=1)
        nearest[distances < errors] = index
        errors = np.minimum(errors, distances)
    indexed = Image.fromarray(nearest[places].reshape(picture.height, picture.width))
    indexed.putpalette(palette.tobytes())
    return indexed


def save(subject: QWidget | QImage | Image.Image, name: str, palette: bool = True) -> None:
    """Write a PNG. A palette makes it far smaller, but would show as bands in a sky or a glow."""
    picture = subject if isinstance(subject, Image.Image) else picture_of(subject)
    (with_palette(picture) if palette else picture).save(FOLDER / f"{name}.png", optimize=True)


def save_dialog(
    window: MainWindow,
    show: Callable[[], object],
    name: str,
    prepare: Callable[[Any], object] = lambda dialog: None,
) -> None:
    """Save a picture of the dialog that `show` runs, and cancel it."""

    def take() -> None:
        dialog: Any = QApplication.activeModalWidget()
        prepare(dialog)
        settle(window)
        save(dialog, name)
        dialog.reject()

    QTimer.singleShot(1000, take)
    show()
