"""The middle of the tab: the globe and its camera, or the reason why there is no globe."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QQuaternion
from PySide6.QtWidgets import QWidget

from workbench.core import DocumentError, Text
from workbench.planet.geometry.solid import Solid
from workbench_ui.planet import motion, opengl
from workbench_ui.planet.camera import Camera, facing_direction
from workbench_ui.planet.frame import GPU_TILES, SOFTWARE_TILES, Frame
from workbench_ui.planet.scene import Mark, Scene
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.planet.globe import Globe

IDLE_MS = 3000
_FRAME_MS = 16
_SOFTWARE_SPIN_MS = 50
_MAY_START_OR_STOP_SPIN = (
    QEvent.Type.Show,
    QEvent.Type.Enter,
    QEvent.Type.Leave,
    QEvent.Type.WindowActivate,
    QEvent.Type.WindowDeactivate,
)


class Stage(QWidget):
    first_painted = Signal()
    moved = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName(tr("Planet"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.settings = settings
        self.camera = Camera()
        self.scene: Scene | None = None
        self.globe: Globe | None = None
        self.failure: Text | None = None
        self.marked: dict[Mark, np.ndarray] = {}
        self._marks: np.ndarray | None = None
        self._is_software = self._painted = self._spinning = False
        self._motion: motion.Motion | None = None
        self._last_tick = 0.0
        self._ticks = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._ticks.timeout.connect(self._tick)
        self._idle = QTimer(self, singleShot=True, interval=IDLE_MS)
        self._idle.timeout.connect(self._start_spin)
        settings.changed.connect(self._setting_changed)

    @property
    def selected(self) -> int | None:
        return next(map(int, self.marked.get(Mark.SELECTED, ())), None)

    @property
    def is_moving(self) -> bool:
        return self._motion is not None

    def is_settled(self) -> bool:
        if self.failure is not None or not self.isVisible():
            return True
        drawn = self.globe is not None and self.globe.shown is self.scene
        return drawn and (self._spinning or not self.is_moving)

    def open_globe(self, trouble: DocumentError | None) -> None:
        """Once there is a scene. `trouble` is what `opengl.load_bindings` gave."""
        try:
            if trouble is not None:
                raise trouble
            driver = opengl.find_driver()
        except DocumentError as error:
            self._fail(error)
            return
        from workbench_ui.planet.globe import Globe

        self._is_software = driver.is_software
        self.globe = Globe(driver.surface_format, self.frame)
        self.globe.failed.connect(self._fail, Qt.ConnectionType.QueuedConnection)
        self.globe.setParent(self)
        self.globe.resize(self.size())
        self.globe.show()
        self.rest()

    def close_globe(self) -> None:
        self.stop()
        self._idle.stop()
        if self.globe is not None:
            self.globe.release()
            self.globe.hide()
            self.globe.deleteLater()
            self.globe = None

    def show_scene(self, scene: Scene) -> None:
        if self.scene is None:
            self.camera = replace(self.camera, turn=facing_direction(scene.best_side()))
        elif scene.mesh is not self.scene.mesh:
            self.marked, self._marks = {}, None
        self.scene = scene
        self._fit_camera()

    def frame(self) -> Frame:
        assert self.scene is not None
        if self._marks is None:
            self._marks = np.zeros(len(self.scene.looks), np.uint8)
            for mark, tiles in self.marked.items():
                self._marks[tiles] |= mark.value
        return Frame(
            self.scene,
            self.camera,
            self._marks,
            self.selected,
            pillars=self.settings.get("planet.pillars", True),
            outlines=self.settings.get("planet.outlines", True),
            pentagons_only=self.settings.get("planet.pentagons_only", False),
            tile_budget=SOFTWARE_TILES if self._is_software else GPU_TILES,
        )

    def pick(self, position: QPointF) -> int | None:
        return self.frame().pick(position) if self.globe else None

    def mark(self, mark: Mark, tiles: ArrayLike) -> None:
        ids = np.asarray(tiles, np.int32)
        if not np.array_equal(ids, self.marked.get(mark, ())):
            self.marked[mark], self._marks = ids, None
            self._redraw()
            self.rest()

    def look(self, camera: Camera) -> None:
        self.camera = camera
        self._redraw()
        self.moved.emit()

    def steer(self, camera: Camera) -> None:
        """`look`, at the user's wish: any motion gives way."""
        self.stop()
        self.look(camera)

    def fly(self, turn: QQuaternion, zoom: float) -> None:
        if self.settings.reduced_motion or not (self.globe and self.isVisible()):
            self.steer(replace(self.camera, turn=turn, zoom=zoom))
        else:
            self._play(motion.flight(self, turn, zoom), _FRAME_MS)

    def coast(self, velocity: QPointF) -> None:
        if not self.settings.reduced_motion:
            self._play(motion.coast(self, velocity), _FRAME_MS)

    def stop(self) -> None:
        self._motion, self._spinning = None, False
        self._ticks.stop()
        self.rest()

    def rest(self) -> None:
        """Something happened: stop spinning, and wait afresh before starting again."""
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
        return tr(
            "The planet cannot be shown: {why}.\n\n"
            "You can still change its properties, inspect tiles by id, save it and export it.",
            why=self.failure,
        )

    def _fail(self, error: DocumentError) -> None:
        self.failure = error.text
        self.close_globe()
        self.setAccessibleDescription(self.message())
        self.update()

    def _fit_camera(self) -> None:
        camera = replace(self.camera, width=max(self.width(), 1), height=max(self.height(), 1))
        if self.scene is not None:
            surface = self.scene.surface
            step = surface.terrace_height if self.settings.get("planet.pillars", True) else 0
            peaks = Solid(surface, step).outer_radius
            camera = replace(camera, peaks=peaks, spacing=surface.sphere.spacing).zoomed(1)
        self.look(camera)

    def _redraw(self) -> None:
        if self.globe is not None:
            self.globe.update()

    def _setting_changed(self, key: str) -> None:
        if key.startswith("planet.") or key == "reduced_motion":
            self._fit_camera()
            self.rest()

    def _may_spin(self) -> bool:
        wanted = self.settings.get("planet.spin", True) and not self.settings.reduced_motion
        watched = self.globe is not None and self.isVisible() and self.isActiveWindow()
        in_use = self.underMouse() or any(len(tiles) for tiles in self.marked.values())
        return wanted and watched and not in_use and not self.is_moving

    def _start_spin(self) -> None:
        if self._may_spin():
            self._play(motion.spin(self), _SOFTWARE_SPIN_MS if self._is_software else _FRAME_MS)
            self._spinning = True

    def _play(self, new: motion.Motion, interval: int) -> None:
        self.stop()
        try:
            next(new)
        except StopIteration:
            return
        self._motion, self._last_tick = new, time.monotonic()
        self._ticks.start(interval)

    def _tick(self) -> None:
        before, self._last_tick = self._last_tick, time.monotonic()
        try:
            if self._motion is not None:
                self._motion.send(self._last_tick - before)
        except StopIteration:
            self.stop()
