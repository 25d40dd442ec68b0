"""A floor in isometric view, drawn by the scene's renderer, which is loaded when first needed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTransform

from workbench.core import DocumentError, Text
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.sheets import Art, Sheet
from workbench.core.model.types import EntityType
from workbench.dungeon.analysis.play import Sight
from workbench.dungeon.drawing.tiling import Slot, poses_of
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES
from workbench.dungeon.model.dungeon import Dungeon
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.editor.art_store import Pictures, load_pictures
from workbench_ui.widgets.images import png_bytes
from workbench_ui.widgets.jobs import Job

if TYPE_CHECKING:
    from workbench.scene.model import Scene, Sprite
    from workbench_ui.scene.render.view import SceneView

_SIDE = 64
_TILE_PIXELS = 96
_FLAT = (Slot.STAIRS_DOWN, Slot.PIT, Slot.TRAP)
"""Holes in the floor, which are laid on the tile and do not stand on it."""
_HERO = EntityType("hero")
_MOST_OBJECTS_FROM_AFAR = 10_000
_SMALLEST_NEAR_TILE = 12
"""The tile width in pixels below which only the ground is shown: a wall would be a speck."""


class _Sprites(NamedTuple):
    by_slot: Mapping[int, Sprite]
    art: Art
    pictures: Pictures


@derived
def _sprites_of(tileset: Tileset) -> _Sprites:
    from workbench.scene.model import Sprite

    shown = {slot: (row, slot) for row in DEFAULT_TYPES for slot in poses_of(row)}
    shown |= tileset.own_poses
    sprites, art = {}, list[Sheet]()
    for slot, (row, borrowed) in {int(Slot.HERO): (_HERO, Slot.HERO), **shown}.items():
        if row.role in roles.DOORS:
            continue
        frame = tileset.own_frame(row) if row is not _HERO else None
        image = tileset.fitted(frame, _SIDE, _SIDE) if frame else tileset.tile(slot, _SIDE)
        name = row.name if slot in tileset.own_poses else Slot(slot).name.lower()
        size, anchor = (0.4, 0.4, 1.25), (_SIDE / 2, _SIDE - 8.0)
        if borrowed in _FLAT and not row.sprite:
            across, down = _TILE_PIXELS / 2 / _SIDE, _TILE_PIXELS / 4 / _SIDE
            image = image.transformed(QTransform(across, down, -across, down, 0, 0))
            size, anchor = (1, 1, 0), (image.width() / 2, image.height() / 2)
        art.append(Sheet(len(art) + 1, name, data=png_bytes(image)))
        sprites[slot] = Sprite(len(art), name, len(art), size, anchor, _TILE_PIXELS)
    return _Sprites(sprites, tuple(art), load_pictures(tuple(art)))


def as_scene(
    dungeon: Dungeon,
    floor: int,
    tileset: Tileset,
    with_below: bool = False,
    sight: Sight | None = None,
) -> Scene:
    from workbench.dungeon.drawing.isometric import scene_of

    sprites = _sprites_of(tileset)
    return replace(scene_of(dungeon, floor, sprites.by_slot, with_below, sight), art=sprites.art)


class IsometricView(QObject):
    appeared = Signal()

    def __init__(self, canvas: Canvas, refused: Callable[[DocumentError], object]) -> None:
        super().__init__(canvas)
        self.scene: Scene | None = None
        self._views: tuple[SceneView, SceneView] | None = None
        self._canvas = canvas
        self._refused = refused
        self._asked: object = None
        self._job = Job(self, Text("Making the scene"))
        canvas.zoomed.connect(self._choose_view)

    def show(
        self, dungeon: Dungeon, floor: int, tileset: Tileset, with_below: bool, sight: Sight | None
    ) -> None:
        def build(_: object) -> tuple[Scene, Pictures]:
            scene = as_scene(dungeon, floor, tileset, with_below, sight)
            return scene.prepared(), _sprites_of(tileset).pictures

        if (asked := (dungeon, floor, tileset, with_below, sight and sight.walk)) != self._asked:
            self._asked = asked
            self._job.start(build, self._take, self._refused)

    def hide(self) -> None:
        if self._asked:
            self._job.cancel()
            self._asked = self.scene = None
            self._choose_view()

    def _take(self, built: tuple[Scene, Pictures]) -> None:
        from workbench_ui.scene.render.view import SceneView

        near, far = self._views = self._views or (SceneView(self._canvas), SceneView(self._canvas))
        was_hidden, (scene, pictures) = self.scene is None, built
        self.scene = scene
        if len(scene.objects) > _MOST_OBJECTS_FROM_AFAR:
            ground = replace(scene, objects=(), sprites=())
            far.show_scene(ground, pictures)
            near.show_scene(ground, pictures)  # Starting afresh is quicker than comparing so many.
        near.show_scene(scene, pictures)
        self._choose_view()
        if was_hidden:
            self._canvas.fit()
            self.appeared.emit()

    def _choose_view(self) -> None:
        if self._views:
            from workbench.dungeon.drawing.isometric import LAYOUT

            (near, far), scene = self._views, self.scene
            tiny = self._canvas.zoom * LAYOUT.tile_width < _SMALLEST_NEAR_TILE
            afar = scene is not None and tiny and len(scene.objects) > _MOST_OBJECTS_FROM_AFAR
            far.set_visible(afar)
            near.set_visible(scene is not None and not afar)
