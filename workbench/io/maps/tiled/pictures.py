"""The pixels of a map's tiles and image layers."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.core.derived import derived
from workbench.core.errors import naming
from workbench.grid.cells import Rect
from workbench.io import links
from workbench.io.images import Rgba, image_size, read_pixels
from workbench.io.maps.tiled.records import (
    FLIPPED_X,
    FLIPPED_Y,
    TRANSPOSED,
    ImageLayer,
    TiledImage,
    TiledMap,
    TiledTileset,
)

MOST_PIXELS = 4 * limits.IMAGE_PIXELS
"""The most pixels of all the pictures of a map together."""


class MapImages:
    """Reads each picture once, when it is first needed."""

    def __init__(self) -> None:
        self._pixels: dict[TiledImage, Rgba | None] = {}
        self._total = 0

    def pixels(self, image: TiledImage) -> Rgba | None:
        """The pixels, or None if they cannot be read. `picture_warnings` says why."""
        if image not in self._pixels:
            try:
                self._pixels[image] = self._read(image)
            except DocumentError:
                self._pixels[image] = None
        return self._pixels[image]

    def tile(self, tileset: TiledTileset, number: int) -> Rgba | None:
        """The pixels of a tile. A sheet is cut by the size that it has now, as Tiled does."""
        tile = tileset.tiles.get(number)
        image = tile.image if tile and tile.image else tileset.sheet
        pixels = self.pixels(image) if image else None
        if pixels is None:
            return None
        whole = Rect(0, 0, pixels.shape[1], pixels.shape[0])
        part = (tile.part or whole) if tile and tile.image else _cut(tileset, number, whole)
        part = part.clipped(whole)
        return pixels[part.slices] if part.w and part.h else None

    def _read(self, image: TiledImage) -> Rgba:
        limits.require_within(self._total, MOST_PIXELS, Text("the image's number of pixels"))
        pixels = read_pixels(_bytes_of(image))
        self._total += pixels.shape[0] * pixels.shape[1]
        if image.transparent:
            key = np.frombuffer(bytes.fromhex(image.transparent[1:] + "ff"), np.uint32)
            pixels = np.where(pixels.view(np.uint32) == key, np.uint8(0), pixels)
        return pixels


@derived
def used_gids(tiled: TiledMap) -> list[int]:
    """The tiles of the layers and of the objects, with their flips."""
    objects = [each.gid for layer in tiled.object_layers for each in layer.objects]
    layers = [np.unique(layer.gids) for layer in tiled.tile_layers]
    gids: list[int] = np.unique(np.concatenate([np.array([0, *objects]), *layers]))[1:].tolist()
    return gids


def used_images(tiled: TiledMap) -> Iterator[TiledImage]:
    """The pictures that the map shows, each once."""
    images = [layer.image for layer in tiled.flat_layers if isinstance(layer, ImageLayer)]
    for gid in used_gids(tiled):
        if found := tiled.tileset_of(gid):
            images.append(tiled.tile_of(gid).image or found[0].sheet)
    return filter(None, dict.fromkeys(images))


def linked_files(tiled: TiledMap) -> list[str]:
    """The files that the map's picture depends on."""
    paths = [each.path for each in tiled.tilesets] + [each.path for each in used_images(tiled)]
    return list(filter(links.is_followed, dict.fromkeys(paths)))


def picture_warnings(tiled: TiledMap) -> Iterator[Text]:
    for image in used_images(tiled):
        try:
            with naming(Path(image.path) if image.path else None):
                image_size(_bytes_of(image))
        except DocumentError as error:
            yield Text("A picture is missing: {why}", why=error.text)


def flipped(pixels: Rgba, gid: int) -> Rgba:
    """Flip a tile's pixels as its gid says."""
    turned = pixels.transpose(1, 0, 2) if gid & TRANSPOSED else pixels
    return turned[:: -1 if gid & FLIPPED_Y else 1, :: -1 if gid & FLIPPED_X else 1]


def held_in_map(image: TiledImage) -> TiledImage:
    """Make a picture part of its map, so that it outlasts its file."""
    return replace(image, path="", data=_bytes_of(image))


def _bytes_of(image: TiledImage) -> bytes:
    return image.data or links.read_linked(image.path)


def _cut(tileset: TiledTileset, number: int, whole: Rect) -> Rect:
    columns, rows = tileset.grid(whole.w, whole.h)
    if not 0 <= number < columns * rows:
        return Rect(0, 0, 0, 0)
    (row, column), (width, height) = divmod(number, columns), tileset.tile_size
    x, y = column * (width + tileset.spacing), row * (height + tileset.spacing)
    return Rect(tileset.margin + x, tileset.margin + y, width, height)
