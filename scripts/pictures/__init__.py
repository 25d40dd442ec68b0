"""What the modules that take the manual's pictures share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from workbench_ui.app.launch import wait_until
from workbench_ui.app.window import MainWindow
from workbench_ui.widgets.images import pixels_of
from workbench_ui.widgets.jobs import board

FOLDER = Path(__file__).parents[2] / "docs" / "images"


def settle(window: MainWindow) -> None:
    wait_until(lambda: window.is_settled() and not board().runs, patience=300)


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


def save(subject: QWidget | QImage | Image.Image, name: str) -> None:
    picture = subject if isinstance(subject, Image.Image) else picture_of(subject)
    picture.save(FOLDER / f"{name}.png", optimize=True)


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
