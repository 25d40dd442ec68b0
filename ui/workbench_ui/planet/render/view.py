"""What the globe and the flat map have in common: a `CellSurface` whose cells are tiles."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QInputEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from workbench.core import Text
from workbench.grid.cells import Cell
from workbench.planet.geometry.icosahedron import Floats
from workbench_ui.canvas.surface import Controls
from workbench_ui.canvas.tools import Pointer
from workbench_ui.planet.render.display import Display
from workbench_ui.widgets.keys import ENTER_KEYS
from workbench_ui.widgets.translate import tr

TILES_ACROSS_ON_ARRIVAL = 28
_ARROW_PIXELS = 40
_LEAVING = (QEvent.Type.Leave, QEvent.Type.FocusOut)


class PlanetView(QWidget):
    moved = Signal()

    def __init__(self, display: Display, name: Text) -> None:
        super().__init__()
        self.display = display
        self.controls = Controls(self, self)
        self.setAccessibleName(tr(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.moved.connect(self._point_afresh)
        display.changed.connect(self._point_afresh)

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

    def pan_by(self, pixels: QPoint) -> None:
        raise NotImplementedError

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def visit(self, place: Floats) -> None:
        """Bring a direction to the middle, and close in if the tiles are small."""
        raise NotImplementedError

    def coast(self, velocity: QPointF) -> None:
        """Go on from a drag that ended at so many pixels a second."""

    def stop(self) -> None:
        """End any motion."""

    def pointer_at(self, position: QPointF) -> Pointer:
        """The pointer at a position. It is on no tile while the planet moves under it."""
        is_moving = self.is_moving or self.controls.panning
        return Pointer(None if is_moving else self.pick(position), position, position=position)

    def aim(self, step: Cell, *, finely: bool) -> Pointer:
        """Turn the planet under a pointer that stays in the middle."""
        pixels = max(min(self.tile_pixels * 0.8, _ARROW_PIXELS), 1) if finely else _ARROW_PIXELS
        self.pan_by(QPoint(*step) * -pixels)
        return self.pointer_at(self.middle)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QInputEvent) and event.type() not in _LEAVING:
            return super().event(event)
        # The Enter that closes a dialog is released here, and must point at nothing.
        is_press = event.type() == QEvent.Type.KeyPress
        if event.type() == QEvent.Type.MouseButtonPress:
            self.stop()
        elif is_press and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            self.controls.hover(self.controls.pointer or self.aim((0, 0), finely=False))
        return self.controls.take(event) or super().event(event)

    def _point_afresh(self) -> None:
        if (pointer := self.controls.pointer) and not self.controls.dragging:
            self.controls.hover(self.pointer_at(pointer.position))
