"""Helpers for driving a planet's tab, and a ray cast that shares no code with the editor's."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QMouseEvent, QVector3D
from PySide6.QtWidgets import QApplication

from workbench_ui.planet.render.camera import facing


def open_planet(user, planet, **settings):
    for key, value in {"spin": False, **settings}.items():
        user.window.settings.set(f"planet.{key}", value)
    # The real pointer would light tiles and stop the spin.
    QCursor.setPos(user.window.screen().geometry().bottomRight())
    user.open_state("planet", planet)
    view = user.editor.globe_view
    assert view.failure is None
    view.steer(replace(view.camera, turn=facing(18, 20)))
    return view


def hover(view, place):
    buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    places = QPointF(place), QPointF(view.mapToGlobal(place))
    move = QMouseEvent(QEvent.Type.MouseMove, *places, buttons, buttons, keys)
    QApplication.sendEvent(view.globe, move)


def place_of(view, tile):
    x, y = view.camera.project(view.frame().solid.middles(np.array([tile])))[0]
    return QPoint(round(x), round(y))


def on_map(flat, tile):
    x, y = flat.extent.project(flat.display.drawing.mesh.sphere.centers[[tile]])[0][0]
    return QPoint(round(x), round(y))


def facing_tiles(view, wanted=True):
    """Those of the wanted tiles that are well in view, the most central first."""
    nearness = view.display.drawing.surface.sphere.centers @ view.camera.matrix[2]
    tiles = np.flatnonzero((nearness > 0.75) & wanted)
    return tiles[np.argsort(-nearness[tiles])].tolist()


def is_pink(pixels):
    red, green, blue = np.moveaxis(pixels[..., :3].astype(int), -1, 0)
    return (red > green + 25) & (blue > green + 15)


class RayCaster:
    """Tests every triangle of whole prisms that reach down into the planet."""

    def __init__(self, view, step):
        surface, self.camera = view.display.drawing.surface, view.camera
        triangles, self.tiles = [], []
        for tile, row in enumerate(surface.sphere.tile_corners):
            rim = surface.sphere.corners[row[row >= 0]] * (1 + step * int(surface.terraces[tile]))
            for a, b in zip(rim, np.roll(rim, -1, axis=0), strict=True):
                triangles += [(rim.mean(axis=0), a, b), (a, np.zeros(3), b)]
                self.tiles += [tile, tile]
        axes = [self.camera.turn.rotatedVector(QVector3D(*axis)).toTuple() for axis in np.eye(3)]
        a, b, c = np.moveaxis(np.array(triangles) @ axes - (0, 0, self.camera.distance), 1, 0)
        self._to_weights = np.linalg.inv(np.stack([a, b, c], axis=2))

    def tile_at(self, x, y):
        camera = self.camera
        ray = (x - camera.width / 2, camera.height / 2 - y, -camera.focal_length)
        weights = self._to_weights.reshape(-1, 3).dot(ray).reshape(-1, 3).T
        nearness = np.where((weights >= 0).all(axis=0), weights.sum(axis=0), 0)
        return self.tiles[nearness.argmax()] if nearness.any() else None

    def sure_tile_at(self, x, y, margin=0.02):
        """The tile, or None for the sky; "edge" if the margin would make a difference."""
        found = {self.tile_at(x + i, y + j) for i in (-margin, margin) for j in (-margin, margin)}
        return found.pop() if len(found) == 1 else "edge"
