"""The globe and its camera, or the reason why there is no globe."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QQuaternion

from workbench.core import DocumentError, Text
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.solid import Solid
from workbench_ui.editor.clock import FRAME_MS, Clock
from workbench_ui.planet.render import motion, opengl
from workbench_ui.planet.render.camera import GlobeCamera, facing_direction
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.frame import GPU_TILES, SOFTWARE_TILES, GlobeFrame
from workbench_ui.planet.render.view import TILES_ACROSS_ON_ARRIVAL, PlanetView
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

IDLE_MS = 3000
_SOFTWARE_SPIN_MS = 50
_MAY_START_OR_STOP_SPIN = (
    QEvent.Type.Show,
    QEvent.Type.Enter,
    QEvent.Type.Leave,
    QEvent.Type.WindowActivate,
    QEvent.Type.WindowDeactivate,
)


class GlobeView(PlanetView):
    first_painted = Signal()
    failed = Signal()

    def __init__(self, display: Display) -> None:
        super().__init__(display, Text("Planet"))
        self.settings = display.settings
        self.camera = GlobeCamera()
        self.globe: Any = None
        """A `Globe`, whose module is imported late because PyOpenGL is slow to load."""
        self.failure: Text | None = None
        self._is_software = self._painted = self._spinning = self._aimed = False
        self._is_untouched = True
        """Whether the user has yet to turn or edit the planet. Only then does it spin."""
        self._motion: motion.Motion | None = None
        self._clock, self._loading = Clock(self, self._tick), Job(self)
        self._idle = QTimer(self, singleShot=True, interval=IDLE_MS)
        self._idle.timeout.connect(self._start_spin)
        self.settings.changed.connect(self._setting_changed)
        display.changed.connect(self._show_drawing)
        display.marks_changed.connect(self._redraw)
        display.marks_changed.connect(self.rest)

    @property
    def is_moving(self) -> bool:
        return self._motion is not None

    @property
    def tile_pixels(self) -> float:
        return self.camera.tile_pixels

    def is_settled(self) -> bool:
        if self.failure is not None or not self.isVisible():
            return True
        drawn = self.globe is not None and self.globe.shown is self.display.drawing
        return drawn and (self._spinning or not self.is_moving)

    def pick(self, position: QPointF) -> int | None:
        return self.frame().pick(position) if self.globe else None

    def pan_by(self, pixels: QPoint) -> None:
        self.steer(self.camera.dragged(QPointF(pixels)))

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        self.steer(self.camera.zoomed(factor, anchor))

    def fit(self) -> None:
        """Show the whole planet, with north up again."""
        self.fly(facing_direction(self.camera.matrix[2]), 1)

    def visit(self, place: Floats) -> None:
        zoom = max(self.camera.zoom, self.camera.zoom_for(TILES_ACROSS_ON_ARRIVAL))
        self.fly(facing_direction(place), zoom)

    def close_globe(self) -> None:
        self.stop()
        self._idle.stop()
        if self.globe is not None:
            self.globe.release()
            self.globe.hide()
            self.globe.deleteLater()
            self.globe = None

    def frame(self) -> GlobeFrame:
        assert self.display.drawing is not None
        return GlobeFrame(
            self.display.drawing,
            self.camera,
            self.display.marks,
            self.display.selected,
            pillars=self.settings.get("planet.pillars", True),
            props=self.settings.get("planet.props", True),
            outlines=self.settings.get("planet.outlines", True),
            pentagons_only=self.settings.get("planet.pentagons_only", False),
            tile_budget=SOFTWARE_TILES if self._is_software else GPU_TILES,
        )

    def look(self, camera: GlobeCamera) -> None:
        self.camera = camera
        self._redraw()
        self.moved.emit()

    def steer(self, camera: GlobeCamera) -> None:
        """`look`, at the user's wish: any motion gives way."""
        self.end_spin()
        self.stop()
        self.look(camera)

    def fly(self, turn: QQuaternion, zoom: float) -> None:
        self.end_spin()
        if self.settings.reduced_motion or not (self.globe and self.isVisible()):
            self.steer(replace(self.camera, turn=turn, zoom=zoom))
        else:
            self._play(motion.flight(self, turn, zoom), FRAME_MS)

    def coast(self, velocity: QPointF) -> None:
        if not self.settings.reduced_motion:
            self._play(motion.coast(self, velocity), FRAME_MS)

    def stop(self) -> None:
        self._motion, self._spinning = None, False
        self._clock.stop()
        self.rest()

    def end_spin(self) -> None:
        """Stop the idle spin for good, so that what the user works on stays in view."""
        self._is_untouched = False
        self.rest()

    def rest(self) -> None:
        """Stop the idle spin, since something happened, and wait afresh before starting again."""
        if self._spinning:
            self.stop()
        elif self._may_spin():
            self._idle.start()
        else:
            self._idle.stop()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.Resize:
            self._fit_camera()
            if self.globe is not None:
                self.globe.resize(self.size())
        elif event.type() == QEvent.Type.Hide:
            self.stop()
        elif event.type() in _MAY_START_OR_STOP_SPIN:
            self.rest()
        return handled

    def paintEvent(self, event: QPaintEvent) -> None:
        sky = QLinearGradient(0, 0, 0, self.height())
        sky.setStops([(0, QColor("#2154bd")), (1, QColor("#9ed4fa"))])
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), sky)
            painter.setPen(QColor("white"))
            room = self.rect().adjusted(40, 0, -40, -self.height() // 3)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(room, flags, self.message())
        if not self._painted:
            self._painted = True
            self.first_painted.emit()

    def message(self) -> str:
        if self.failure is None:
            return "" if self.globe else tr("Building the planet…")
        return tr("The globe cannot be shown: {why}.", why=self.failure)

    def _show_drawing(self) -> None:
        if not self._aimed and self.display.drawing:
            self._aimed = True
            turn = facing_direction(self.display.drawing.best_side())
            self.camera = replace(self.camera, turn=turn)
            self._loading.start(lambda _: opengl.load_bindings(), self._find_driver, self._fail)
        self._fit_camera()

    def _find_driver(self, _: None) -> None:
        try:
            driver = opengl.find_driver()
        except DocumentError as error:
            self._fail(error)
        else:
            # Loading the driver and the first frame are each slow, so each has a turn of its own.
            self._loading.start(lambda _: driver, self._open_globe)

    def _open_globe(self, driver: opengl.Driver) -> None:
        from workbench_ui.planet.render.globe import Globe

        self._is_software = driver.is_software
        self.globe = Globe(driver.surface_format, self.frame)
        self.globe.failed.connect(self._fail, Qt.ConnectionType.QueuedConnection)
        self.globe.setParent(self)
        self.globe.resize(self.size())
        self.globe.show()
        self.rest()

    def _fail(self, error: DocumentError) -> None:
        self.failure = error.text
        self.close_globe()
        self.setAccessibleDescription(self.message())
        self.update()
        self.failed.emit()

    def _fit_camera(self) -> None:
        camera = replace(self.camera, width=max(self.width(), 1), height=max(self.height(), 1))
        if self.display.drawing is not None:
            surface = self.display.drawing.surface
            step = surface.terrace_height if self.settings.get("planet.pillars", True) else 0
            peaks = Solid(surface, step).outer_radius
            camera = replace(camera, peaks=peaks, spacing=surface.sphere.spacing).zoomed(1)
        self.look(camera)

    def _redraw(self) -> None:
        if self.globe is not None:
            self.globe.update()

    def _setting_changed(self, key: str) -> None:
        if key == "planet.spin":
            self._is_untouched = True
        if key.startswith("planet.") or key == "reduced_motion":
            self._fit_camera()
            self.rest()

    def _may_spin(self) -> bool:
        wanted = self.settings.get("planet.spin", True) and not self.settings.reduced_motion
        watched = self.globe is not None and self.isVisible() and self.isActiveWindow()
        in_use = (
            self.underMouse() or self.display.game or any(map(len, self.display.marked.values()))
        )
        return wanted and self._is_untouched and watched and not in_use and not self.is_moving

    def _start_spin(self) -> None:
        if self._may_spin():
            self._play(motion.spin(self), _SOFTWARE_SPIN_MS if self._is_software else FRAME_MS)
            self._spinning = True

    def _play(self, new: motion.Motion, interval: int) -> None:
        self.stop()
        try:
            next(new)
        except StopIteration:
            return
        self._motion = new
        self._clock.timer.setInterval(interval)
        self._clock.run()

    def _tick(self, seconds: float) -> None:
        try:
            if self._motion is not None:
                self._motion.send(seconds)
        except StopIteration:
            self.stop()
            self.moved.emit()
