"""A layer's tiles: a sprite for each cell, drawn on the ground as Tiled would draw it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.grid.cells import Rect, cut_out, read_only
from workbench.scene.projection import Point

SpriteIds = NDArray[np.uint32]
"""The id of each cell's sprite or 0, as `[y, x]`."""
MOST_TILES = 2**23
"""The most cells of all tile layers together."""


@dataclass(frozen=True, eq=False)
class LayerTiles:
    layer: int
    sprites: SpriteIds
    """The sprites' ids, in an array that need not be as large as the ground."""
    offset: Point = (0, 0)
    """Pixels by which all its tiles are drawn to the right and down."""
    color: str = "#ffffff"

    def __post_init__(self) -> None:
        read_only(self.sprites)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, LayerTiles)
            and (self.layer, self.offset, self.color) == (other.layer, other.offset, other.color)
            and np.array_equal(self.sprites, other.sprites)
        )

    @classmethod
    def blank(cls, layer: int) -> "LayerTiles":
        return cls(layer, np.zeros((1, 1), np.uint32))

    @derived
    def view(self, width: int, depth: int, turn: int = 0) -> SpriteIds:
        """Crop or pad the tiles to this size, and turn them as a `Camera` does."""
        return read_only(np.rot90(cut_out(self.sprites, Rect(0, 0, width, depth)), -turn))

    @property
    @derived
    def used(self) -> set[int]:
        return set(np.unique(self.sprites).tolist()) - {0}

    def painted(self, x: NDArray[np.intp], y: NDArray[np.intp], ids: object) -> "LayerTiles":
        """Put sprites in these cells. It grows to hold them, and is the same if nothing changes."""
        depth, width = self.sprites.shape
        size = max(width, int(x.max(initial=0)) + 1), max(depth, int(y.max(initial=0)) + 1)
        sprites = cut_out(self.sprites, Rect(0, 0, *size))
        if (sprites[y, x] == ids).all():
            return self
        sprites[y, x] = ids
        return replace(self, sprites=sprites)
