"""The dungeon in isometric view, drawn as a scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from workbench.core import DocumentError, Progress, Text
from workbench.core.art import Sheet
from workbench.dungeon import model
from workbench.dungeon.isometric import LAYOUT, scene_of
from workbench.dungeon.model import Dungeon
from workbench.dungeon.sheet import slot_of_type
from workbench.scene.model import Scene, Sprite
from workbench.scene.sprites import fit
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.tileset import Tileset
from workbench_ui.editor.art_store import load_pictures
from workbench_ui.widgets.images import pixels_of, png_bytes
from workbench_ui.widgets.jobs import Job

if TYPE_CHECKING:
    from workbench_ui.scene.render.view import SceneView

_SPRITE_SIDE = 64
_TILE_PIXELS = 96
_MOST_OBJECTS_FROM_AFAR = 10_000
_SMALLEST_NEAR_TILE = 12
"""In pixels across. Farther out, a large map shows its ground alone: a wall would be a speck."""


def as_scene(dungeon: Dungeon, tileset: Tileset, progress: Progress) -> Scene:
    sprites, art = {}, list[Sheet]()
    for name in sorted({thing.type for thing in dungeon.things} - set(model.DOORS)):
        slot = slot_of_type(dungeon, name)
        image = tileset.sprite(slot, _SPRITE_SIDE, dungeon.types)
        anchor, height = fit(pixels_of(image)[..., 3] > 0, 1, 1, _TILE_PIXELS, LAYOUT.projection)
        art.append(Sheet(len(art) + 1, name, data=png_bytes(image)))
        sprites[name] = Sprite(len(art), name, len(art), (1, 1, height), anchor, _TILE_PIXELS)
    progress.report()
    return replace(scene_of(dungeon, sprites), art=tuple(art))


def _ready_scene(dungeon: Dungeon, tileset: Tileset, progress: Progress) -> Scene:
    scene = as_scene(dungeon, tileset, progress)
    _ = scene.boxes, scene.moving_rows  # Cached now, off the interface thread.
    return scene


class IsometricView(QObject):
    def __init__(self, canvas: Canvas, refused: Callable[[DocumentError], object]) -> None:
        super().__init__(canvas)
        self._views: tuple[SceneView, SceneView] | None = None
        self._shown: Scene | None = None
        self._canvas = canvas
        self._refused = refused
        self._dungeon: Dungeon | None = None
        self._tileset: Tileset | None = None
        self._job = Job(self, Text("Making the scene"))
        canvas.zoomed.connect(self._choose_view)

    def show(self, dungeon: Dungeon | None, tileset: Tileset) -> None:
        """None hides it."""
        if dungeon is self._dungeon and tileset is self._tileset:
            return
        self._dungeon, self._tileset = dungeon, tileset
        if dungeon:
            self._job.start(partial(_ready_scene, dungeon, tileset), self._take, self._refused)
        else:
            self._job.cancel()
            self._shown = None
            self._choose_view()

    def _take(self, scene: Scene) -> None:
        from workbench_ui.scene.render.view import SceneView

        near, far = self._views = self._views or (SceneView(self._canvas), SceneView(self._canvas))
        self._shown = scene
        ground = replace(scene, objects=(), sprites=())
        pictures = load_pictures(scene.art)
        far.show_scene(ground, pictures)
        if len(scene.objects) > _MOST_OBJECTS_FROM_AFAR:
            near.show_scene(ground, pictures)  # Starting afresh is quicker than comparing so many.
        near.show_scene(scene, pictures)
        self._choose_view()

    def _choose_view(self) -> None:
        if self._views:
            (near, far), scene = self._views, self._shown
            tiny = self._canvas.zoom * LAYOUT.tile_width < _SMALLEST_NEAR_TILE
            afar = scene is not None and tiny and len(scene.objects) > _MOST_OBJECTS_FROM_AFAR
            far.set_visible(afar)
            near.set_visible(scene is not None and not afar)
