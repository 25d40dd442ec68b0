"""Play mode: the keys or the pointer walk a figure. It never changes the document."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from workbench.core import Progress, Text
from workbench.scene import edits, walking
from workbench.scene.forms import Solids
from workbench.scene.model import Route, Scene, SceneObject, box_array
from workbench.scene.projection import Point, turned
from workbench.scene.walkways import added_figure
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.editor.clock import Clock
from workbench_ui.editor.document import Document
from workbench_ui.editor.play_mode import PlayMode
from workbench_ui.scene.render.renderer import as_rect
from workbench_ui.scene.render.view import SceneView
from workbench_ui.scene.services.playback import Playback
from workbench_ui.widgets.keys import walking_step

_NOWHERE = Route(((0, 0, 0),))
"""A path that makes the figure one of the things that move."""


class Steering(Tool):
    """The keys that are held, and where the pointer is while it is down."""

    marks_cell = False
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, stroll: "Stroll") -> None:
        self._stroll = stroll
        self.keys: dict[int, tuple[int, int]] = {}
        self.target: QPointF | None = None

    def drag(self, pointer: Pointer) -> Drag:
        while pointer.down:
            self.target = pointer.position
            pointer = yield
        self.target = None

    def cancel(self) -> None:
        self.keys, self.target = {}, None

    def wants_key(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape or walking_step(event) is not None

    def press_key(self, event: QKeyEvent) -> None:
        if step := walking_step(event):
            self.keys[event.key()] = step
        else:
            self._stroll.stop()


class Stroll(QObject):
    """A walk. Undo goes back to where the figure last stood still."""

    switched = Signal()

    def __init__(
        self, document: Document[Scene], view: SceneView, playback: Playback, mode: PlayMode
    ) -> None:
        super().__init__(view.canvas)
        self._document, self._view, self._playback, self._mode = document, view, playback, mode
        self.scene: Scene | None = None
        """The scene with the figure in it, during a walk."""
        self.clock, self._steering = Clock(view.canvas, self.tick), Steering(self)
        self._stops: list[SceneObject] = []
        self._at, self._row, self._was_playing = 0, 0, False
        self._solids: Solids
        view.canvas.installEventFilter(self)
        document.changed.connect(self.stop)

    @property
    def figure(self) -> SceneObject:
        return self._stops[self._at]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._stops) - 1

    def undo(self) -> None:
        self._at -= 1
        self._mode.changed.emit()

    def redo(self) -> None:
        self._at += 1
        self._mode.changed.emit()

    def toggle(self) -> None:
        if self.scene:
            self.stop()
        elif self._document.settle() and (
            found := self._document.wait_for(Text("Play"), self._prepare)
        ):
            self.scene, self._row, self._solids = found
            self._stops, self._at = [self.scene.objects[self._row]], 0
            self._was_playing = self._playback.frames.running
            self._playback.play(False)
            self._playback.alternate(False)
            self._mode.start(self, self._steering)
            self.switched.emit()
            self._view.canvas.setFocus()
            self.clock.run()
            self.tick(0)
            self._follow_figure()

    def stop(self) -> None:
        if self.scene:
            self.scene = None
            self.clock.stop()
            self._mode.stop()
            self.switched.emit()
            self._playback.rewind()
            self._playback.play(self._was_playing)

    def tick(self, seconds: float) -> None:
        stage, renderer, way = self._view.stage, self._view.renderer, self._direction()
        if any(way):
            if not renderer.walked:
                self._stops[self._at + 1 :] = [self.figure]
                self._at += 1
                self._mode.changed.emit()
            scene = stage.scene
            others = (
                row
                for row in scene.moving_rows
                if row != self._row and scene.solid[row] and scene.shown[row]
            )
            movers = box_array(stage.things[row].box for row in others)
            self._stops[self._at] = walking.walk(
                scene, self._solids, movers, self.figure, *way, seconds
            )
        renderer.walked = renderer.walked + seconds if any(way) else 0
        stage.steered = {self._row: self.figure}
        self._playback.go_to(stage.seconds + seconds)
        if any(way):
            self._follow_figure()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyRelease
            and not event.isAutoRepeat()
        ):
            self._steering.keys.pop(event.key(), None)
        elif event.type() == QEvent.Type.FocusOut:
            self._steering.cancel()
        return False

    def _prepare(self, _: Progress) -> tuple[Scene, int, Solids]:
        scene = self._document.committed
        if (row := walking.player_row(scene)) is None:
            scene, row = edits.add(scene, [added_figure(scene)]), len(scene.objects)
        scene = edits.revise(scene, [replace(scene.objects[row], path=_NOWHERE, hidden=False)])
        return scene.prepared(), row, walking.obstacles(scene, row)

    def _direction(self) -> Point:
        """The direction of the keys.

        Up is up and to the right on screen, so that it follows a street.
        """
        camera, steering = self._view.stage.camera, self._steering
        if steering.target is None:
            dx, dy = (
                float(sum(step[axis] for step in {*steering.keys.values()})) for axis in (0, 1)
            )
            return turned(dx, dy, -camera.turn)
        x, y, z = self.figure.box.middle
        to_x, to_y = camera.to_world(*self._view.canvas.to_scene(steering.target).toTuple(), z)
        return (to_x - x, to_y - y) if abs(to_x - x) + abs(to_y - y) > 0.15 else (0, 0)

    def _follow_figure(self) -> None:
        canvas, margin = self._view.canvas, self._view.stage.camera.projection.tile_width
        around = as_rect(self._view.stage.bounds[:, self._row].tolist()).adjusted(
            -margin, -margin, margin, margin
        )
        if not (canvas.fitted or canvas.visible_scene().contains(around)):
            canvas.ensureVisible(around, 0, 0)
