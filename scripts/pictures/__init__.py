"""What the modules that take the manual's pictures share."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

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


def save(subject: QWidget | QImage, name: str) -> None:
    picture_of(subject).save(FOLDER / f"{name}.png", optimize=True)
