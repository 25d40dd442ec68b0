"""The art of a scene's tile layers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QImage, QTransform

from workbench.grid.cells import Rect
from workbench.scene.fitting import Silhouette, prism_of
from workbench.scene.model import SceneObject
from workbench.scene.projection import Floats, Point
from workbench.scene.shapes import of_sprite
from workbench.scene.sorting.index import Ints
from workbench.scene.stage import SceneStage
from workbench.scene.tiles import LayerTiles
from workbench_ui.scene.render.art import Look, SpriteArt, look_of
from workbench_ui.scene.render.own_tiles import OwnTileArt
from workbench_ui.scene.render.sprite_pictures import SpritePictures
from workbench_ui.widgets.images import pixels_of

Pile = tuple[tuple[Look, Point, float], ...]
"""The tiles of one cell from the bottom up, each with its layer's offset and opacity."""


class LayerArt:
    def __init__(self, stage: SceneStage, sprites: SpritePictures) -> None:
        self._stage, self._sprites, scene = stage, sprites, stage.scene
        found = ((scene.tiles_of(each.id), each) for each in scene.layers if not each.hidden)
        self.layers = [(tiles, each.opacity) for tiles, each in found if tiles]
        self._looks: dict[tuple[int, int, int], tuple[SceneObject, Look]] = {}
        used = set[int]().union(*(tiles.used for tiles, _ in self.layers))
        self._playing = [each for each in scene.sprites if each.id in used and each.plays_standing]
        reach = np.max(
            [(0.5, 0, 0), *(sprites.overhangs.get(each, (0, 0, 0)) for each in used)], axis=0
        )
        offsets = np.array([(0, 0), *(tiles.offset for tiles, _ in self.layers)])
        side, up, down = reach * scene.layout.tile_width
        span = np.append(offsets.min(axis=0), offsets.max(axis=0))
        self.reach: Floats = span + np.array([-side, -up, side, down])
        """The left, top, right and bottom of any tile, from the middle of its cell."""

    @property
    def steps(self) -> list[int]:
        """The frame that each animated tile shows now."""
        return [int(self._stage.seconds * each.frame_rate) % each.frames for each in self._playing]

    def tile(self, tiles: LayerTiles, sprite_id: int) -> tuple[SceneObject, Look]:
        """An object that looks like a layer's tile, and how it looks now."""
        stage, sprite = self._stage, self._stage.scene.sprite(sprite_id)
        assert sprite is not None
        step = (
            int(stage.seconds * sprite.frame_rate) % sprite.frames if sprite.plays_standing else 0
        )
        if (key := (tiles.layer, sprite_id, step)) not in self._looks:
            thing = replace(of_sprite(sprite), color=tiles.color, layer=tiles.layer)
            self._looks[key] = (
                thing,
                look_of(thing, stage.scene, self._sprites, stage.camera.turn, step),
            )
        return self._looks[key]

    def low_tiles(self, tiles: LayerTiles, cells: Rect) -> tuple[Ints, Ints, list[int]]:
        """The x, the y and the sprite of each of a layer's tiles in an area that lie at height 0.

        The lowest layer also lies under raised ground, so that no gap shows at a cliff's foot.
        """
        camera = self._stage.camera
        shown = tiles.view(*camera.size, camera.turn)[cells.slices]
        is_low = (self._stage.ground.tops[cells.slices] == 0) | (tiles is self.layers[0][0])
        y, x = np.nonzero((shown > 0) & is_low)
        return x + cells.x, y + cells.y, shown[y, x].tolist()

    def piles(self, x: Ints, y: Ints) -> Iterator[Pile]:
        camera = self._stage.camera
        ids = [tiles.view(*camera.size, camera.turn)[y, x].tolist() for tiles, _ in self.layers]
        for pile in zip(*ids, strict=True) if ids else [()] * len(x):
            yield tuple(
                (self.tile(tiles, sprite)[1], tiles.offset, opacity)
                for (tiles, opacity), sprite in zip(self.layers, pile, strict=True)
                if sprite
            )


def pile_art(pile: Pile) -> OwnTileArt | None:
    """Tiles on raised ground. A block with its top on the cell also makes the cliffs."""
    layers: list[tuple[QImage, QTransform]] = []
    opacities, thickness = [], 0.0
    for look, offset, opacity in (each for each in pile if each[0].frame):
        assert look.frame is not None
        art = SpriteArt(look, look.frame)
        placement = art.placement * QTransform.fromTranslate(*offset)
        if not layers and (block := prism_of(Silhouette.of_pixels(pixels_of(art.image)))):
            foot = (
                placement.m22() * block.anchor[1] + placement.dy() - look.projection.tile_height / 2
            )
            thickness = foot if abs(foot - block.side * placement.m22()) < 0.2 * foot else 0
        layers.append((art.image, placement))
        opacities.append(opacity)
    return OwnTileArt(layers, thickness, opacities=opacities) if layers else None
