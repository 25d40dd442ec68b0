"""What the globe and the flat map have in common, so that the same controls serve both."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import Text
from workbench.planet.geometry.icosahedron import Floats
from workbench_ui.planet.render.display import Display
from workbench_ui.widgets.translate import tr

TILES_ACROSS_ON_ARRIVAL = 28


class PlanetView(QWidget):
    moved = Signal()

    def __init__(self, display: Display, name: Text) -> None:
        super().__init__()
        self.display = display
        self.setAccessibleName(tr(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)

    @property
    def middle(self) -> QPointF:
        return QRectF(self.rect()).center()

    @property
    def is_moving(self) -> bool:
        """Whether it is moving by itself."""
        return False

    @property
    def tile_pixels(self) -> float:
        raise NotImplementedError

    def pick(self, position: QPointF) -> int | None:
        raise NotImplementedError

    def drag_by(self, shift: QPointF) -> None:
        raise NotImplementedError

    def zoom(self, factor: float, anchor: QPointF | None = None) -> None:
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def visit(self, place: Floats) -> None:
        """Bring a direction to the middle, and close in if the tiles are small."""
        raise NotImplementedError

    def coast(self, velocity: QPointF) -> None:
        """A drag has ended at so many pixels a second."""

    def stop(self) -> None:
        """End any motion."""
