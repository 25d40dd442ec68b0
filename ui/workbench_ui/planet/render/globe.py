"""The OpenGL widget. It only draws: input passes through to the view that holds it."""

from collections.abc import Callable

from OpenGL import GL
from OpenGL.error import Error as OpenGLError
from PySide6.QtCore import Signal
from PySide6.QtGui import QSurfaceFormat
from PySide6.QtOpenGL import QOpenGLPaintDevice
from PySide6.QtOpenGLWidgets import QOpenGLWidget

from workbench.core import DocumentError, Text
from workbench_ui.planet.render.drawing import PlanetDrawing
from workbench_ui.planet.render.frame import GlobeFrame
from workbench_ui.planet.render.labels import LabelView, paint_labels
from workbench_ui.planet.render.renderer import GlobeRenderer


class Globe(QOpenGLWidget):
    failed = Signal(object)
    """Announces a `DocumentError`, after which nothing more is drawn."""

    def __init__(self, surface_format: QSurfaceFormat, frame: Callable[[], GlobeFrame]) -> None:
        super().__init__()
        self.setFormat(surface_format)
        self.setMouseTracking(True)
        self._frame = frame
        self.renderer: GlobeRenderer | None = None
        self.shown: PlanetDrawing | None = None
        self.frames_drawn = 0

    def initializeGL(self) -> None:
        self.release()
        try:
            self.renderer = GlobeRenderer()
        except (DocumentError, OpenGLError) as error:
            self._give_up(error)

    def paintGL(self) -> None:
        if self.renderer is None:
            return
        frame = self._frame()
        try:
            # Qt's own viewport is rounded down, which leaves a black line at a scale such as 150%.
            GL.glViewport(0, 0, *(self.size() * self.devicePixelRatioF()).toTuple())
            self.renderer.draw(frame, self.devicePixelRatioF())
        except (DocumentError, OpenGLError) as error:
            self._give_up(error)
            return
        camera, drawing = frame.camera, frame.drawing
        size = camera.width, camera.height
        sight = LabelView(frame.solid, frame.project, size, camera.tile_pixels, frame.selected)
        paint_labels(drawing.planet, drawing.style, sight, self._paint_device)
        self.shown = frame.drawing
        self.frames_drawn += 1

    def release(self) -> None:
        renderer, self.renderer = self.renderer, None
        if renderer is not None and self.isValid():
            self.makeCurrent()
            renderer.release()

    def _paint_device(self) -> QOpenGLPaintDevice:
        """A painter on the widget itself would be redirected, and lost, during a `grab`."""
        device = QOpenGLPaintDevice(self.size() * self.devicePixelRatioF())
        device.setDevicePixelRatio(self.devicePixelRatioF())
        return device

    def _give_up(self, error: Exception) -> None:
        if not isinstance(error, DocumentError):
            why = getattr(error, "description", None) or type(error).__name__
            error = DocumentError(Text("the graphics driver failed ({why})", why=why))
        self.release()
        self.failed.emit(error)
