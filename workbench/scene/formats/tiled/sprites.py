"""The tiles and pictures of a Tiled map as sprites."""

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from workbench.core import Text, limits
from workbench.core.derived import derived
from workbench.core.model.sheets import Sheet
from workbench.io.images import Rgba, png_of
from workbench.io.maps.marks import OUR_TILESET
from workbench.io.maps.properties import entity_properties, files_in
from workbench.io.maps.tiled import geometry
from workbench.io.maps.tiled.pictures import MapImages, used_gids
from workbench.io.maps.tiled.records import (
    FLIPPED_X,
    FLIPPED_Y,
    GID_BITS,
    TRANSPOSED,
    MapObject,
    TiledImage,
    TiledMap,
)
from workbench.scene.fitting import mean_color
from workbench.scene.model import ANCHOR_REACH, MOST_FRAMES, MOST_SPRITES, Sprite
from workbench.scene.projection import Point

_FLAT = (1, 1, 0)
_FLIPS = 28
_FLIP_SIGNS = {FLIPPED_X: "↔", FLIPPED_Y: "↕", TRANSPOSED: "⤡"}
_MOST_OFFERED, _MOST_LOOKED_AT = 2000, 20_000


class Hung(NamedTuple):
    """A sprite, the point of the screen that its anchor is on, and how it is enlarged."""

    sprite: Sprite
    at: Point
    scale: float = 1


class MapSprites:
    """Makes sprites that have no footprint yet, and are linked to the map's pictures.

    One that is flipped, stretched or rotated is embedded as it looks.
    """

    def __init__(self, tiled: TiledMap) -> None:
        self._map = tiled
        self._images = MapImages()
        self._sheets: dict[Sheet, int] = {}
        self._sprites: dict[Sprite, Sprite] = {}
        self._tiles: dict[int, Sprite | None] = {}

    def offered(self) -> set[int | None]:
        """Make the sprites of the map's own tilesets for painting, without the empty tiles."""
        found: set[int | None] = set()
        for tileset in (each for each in self._map.tilesets if OUR_TILESET not in each.properties):
            numbers = range(tileset.count) if tileset.sheet else sorted(tileset.tiles)
            for number in numbers[:_MOST_LOOKED_AT]:
                pixels = self._images.tile(tileset, number) if len(found) < _MOST_OFFERED else None
                if (
                    pixels is not None
                    and pixels[..., 3].any()
                    and (sprite := self.tile(tileset.first_gid + number))
                ):
                    found.add(sprite.id)
        return found

    def color_of(self, gid: int) -> str | None:
        pixels = self._pixels(gid)
        return None if pixels is None else mean_color(pixels)

    def used(self, ids: set[int | None]) -> tuple[tuple[Sprite, ...], tuple[Sheet, ...]]:
        sprites = tuple(each for each in self._sprites.values() if each.id in ids)
        sheets = {each.sheet for each in sprites}
        art = (
            replace(each, id=number) for each, number in self._sheets.items() if number in sheets
        )
        return sprites, tuple(art)

    def tile(self, gid: int) -> Sprite | None:
        """A tile's sprite, anchored on the middle of its cell. None if there is no such tile."""
        if gid not in self._tiles:
            made = self._make_tile(gid)
            self._tiles[gid] = made and self._kept(self._described(made, gid))
        return self._tiles[gid]

    @property
    def stopped_count(self) -> int:
        """The tiles whose animation a sprite cannot hold."""
        return sum(
            len(self._map.tile_of(gid).animation) > sprite.frames
            for gid in used_gids(self._map)
            if (sprite := self._tiles.get(gid))
        )

    def picture(self, image: TiledImage, name: str) -> Sprite:
        return self._kept(self._sprite(name, _sheet_of(image), (0, 0)))

    def of_object(self, placed: MapObject, at: Point) -> Hung | None:
        """The sprite of a tile object that hangs from this point of the screen."""
        sprite, found = self.tile(placed.gid), self._map.tileset_of(placed.gid)
        if sprite is None or found is None:
            return None
        size, own = np.array(geometry.object_size(self._map, placed)), self._own_size(placed.gid)
        if not (size > 0).all() or not own.all():
            return None
        scales, point = size / own, np.array(at)
        corner = scales * found[0].offset - size * geometry.tile_anchor(self._map, placed.gid)
        if not placed.rotation and math.isclose(*scales, rel_tol=1e-3):
            x, y = (point + corner + scales * sprite.anchor).tolist()
            return Hung(sprite, (x, y), float(scales[0]))
        if (pixels := self._pixels(placed.gid)) is None:
            return None
        width, height = np.maximum(size.round(), 1).astype(int).tolist()
        limits.require_image_within(width, height)
        image = Image.fromarray(pixels).resize((width, height), Image.Resampling.NEAREST)
        image = image.rotate(-placed.rotation, expand=True)
        cos, sin = (each(math.radians(placed.rotation)) for each in (math.cos, math.sin))
        x, y = (point + (corner + size / 2) @ np.array([(cos, sin), (-sin, cos)])).tolist()
        changed = self._embedded(sprite.name, np.asarray(image), (image.width / 2, image.height))
        return Hung(self._kept(changed), (x, y + image.height / 2))

    def joined(self, sprite: Sprite, gids: list[int]) -> Sprite:
        """The picture of an object that our export cut into pieces, each a tile of one size."""
        parts = [each for each in map(self._pixels, gids) if each is not None]
        if len({each.shape for each in parts}) != 1:
            return sprite
        return self._embedded(sprite.name, np.maximum.reduce(parts), sprite.anchor)

    def changed(self, sprite: Sprite) -> Sprite:
        return self._kept(replace(sprite, id=0))

    def _described(self, sprite: Sprite, gid: int) -> Sprite:
        tile, found = self._map.tile_of(gid), self._map.tileset_of(gid)
        assert found is not None
        tileset, number = found
        terrains = (
            tuple(
                wang.colors[each - 1].name if 0 < each <= len(wang.colors) else ""
                for each in wang.tiles[number]
            )
            for wang in tileset.wang_sets
            if number in wang.tiles and not gid & ~GID_BITS
        )
        return replace(
            sprite,
            group=tileset.name,
            tile=tile_key(self._map, gid),
            terrain=next(terrains, ())[:8],
            weight=min(max(tile.probability, 0), 1e6),
            type=tile.type,
            properties=entity_properties(self._map.properties_of(tile)),
            files=files_in(self._map.properties_of(tile)),
        )

    def _make_tile(self, gid: int) -> Sprite | None:
        found, tile = self._map.tileset_of(gid), self._map.tile_of(gid)
        image = found and (tile.image or found[0].sheet)
        if not (found and image):
            return None
        (tileset, number), (width, height) = found, self._map.tile_size
        name = tile.type or _tile_name(self._map, gid)
        anchor = width / 2 - tileset.offset[0], -height / 2 - tileset.offset[1]
        if gid & ~GID_BITS or tile.part or tileset.fits_grid or (tile.image and tile.animation):
            pixels = self._pixels(gid)
            if pixels is not None and tileset.fits_grid:
                pixels = _on_the_grid(
                    pixels, self._map.tile_size, keeps_aspect=tileset.keeps_aspect
                )
            if pixels is None:
                return None
            return self._embedded(name, pixels, (anchor[0], anchor[1] + len(pixels)))
        sheet, anchor = _sheet_of(image), (anchor[0], anchor[1] + float(self._own_size(gid)[1]))
        if tile.image:
            return self._sprite(name, sheet, anchor)
        sheet = replace(
            sheet, frame_size=tileset.tile_size, margin=tileset.margin, spacing=tileset.spacing
        )
        return _animated(self._sprite(name, sheet, anchor), tile.animation or ((number, 0),))

    def _own_size(self, gid: int) -> np.typing.NDArray[np.float64]:
        found, tile = self._map.tileset_of(gid), self._map.tile_of(gid)
        pixels = self._images.tile(*found) if found and tile.image else None
        if pixels is None:
            return np.array(geometry.object_size(self._map, MapObject(0, 0, gid=gid)), np.float64)
        return np.array(pixels.shape[1::-1], np.float64)

    def _pixels(self, gid: int) -> Rgba | None:
        found, frames = self._map.tileset_of(gid), self._map.tile_of(gid).animation
        pixels = found and self._images.tile(found[0], frames[0][0] if frames else found[1])
        if pixels is None:
            return None
        pixels = pixels.transpose(1, 0, 2) if gid & TRANSPOSED else pixels
        return pixels[:: -1 if gid & FLIPPED_Y else 1, :: -1 if gid & FLIPPED_X else 1]

    def _embedded(self, name: str, pixels: Rgba, anchor: Point) -> Sprite:
        return self._sprite(name, Sheet(0, name, data=png_of(pixels)), anchor)

    def _sprite(self, name: str, sheet: Sheet, anchor: Point) -> Sprite:
        number = self._sheets.setdefault(sheet, len(self._sheets) + 1)
        limits.require_within(number, limits.SHEETS, Text("the number of pictures"))
        return Sprite(0, name, number, _FLAT, anchor, self._map.tile_size[0], solid=False)

    def _kept(self, sprite: Sprite) -> Sprite:
        x, y = np.clip(sprite.anchor, -ANCHOR_REACH, ANCHOR_REACH).round(6).tolist()
        sprite = replace(sprite, anchor=(x, y))
        if sprite not in self._sprites:
            limits.require_within(
                len(self._sprites) + 1, MOST_SPRITES, Text("the number of sprites")
            )
            self._sprites[sprite] = replace(sprite, id=len(self._sprites) + 1)
        return self._sprites[sprite]


def tile_key(tiled: TiledMap, gid: int) -> str:
    """A name for a tile that stays as it is when Tiled numbers the tilesets anew."""
    found = tiled.tileset_of(gid)
    return f"{_names(tiled)[found[0].first_gid]}#{found[1]}#{gid >> _FLIPS}" if found else ""


def _tile_name(tiled: TiledMap, gid: int) -> str:
    """What people call a tile: its own picture's name, or its tileset's with its number."""
    found = tiled.tileset_of(gid)
    if not found:
        return ""
    image = tiled.tile_of(gid).image
    return Path(image.path).stem if image else f"{found[0].name} {found[1]}"


def tile_title(tiled: TiledMap, gid: int) -> str:
    """A tile's name, with a sign for each way in which it is flipped."""
    flips = "".join(sign for bit, sign in _FLIP_SIGNS.items() if gid & bit)
    return f"{_tile_name(tiled, gid)} {flips}".strip()


def gid_of(tiled: TiledMap, key: str) -> int:
    """The tile of this `tile_key`, or 0 if the map has no such tileset."""
    found = re.fullmatch("(?s)(.*)#([0-9]{1,8})#([0-9]|1[0-5])", key)
    firsts = {name: first for first, name in _names(tiled).items()}
    if not found or found[1] not in firsts:
        return 0
    name, number, flips = found.groups()
    return (firsts[name] + int(number)) & GID_BITS | int(flips) << _FLIPS


@derived
def _names(tiled: TiledMap) -> dict[int, str]:
    """A name of its own for each tileset, by its first gid."""
    names: dict[int, str] = {}
    for each in tiled.tilesets:
        name = each.name
        while name in names.values():
            name += "_"
        names[each.first_gid] = name
    return names


def _sheet_of(image: TiledImage) -> Sheet:
    path = "" if image.data else image.path
    return Sheet(0, Path(path).stem, path, image.data, transparent=image.transparent)


def _animated(sprite: Sprite, frames: tuple[tuple[int, int], ...]) -> Sprite:
    """Give a sprite an animation whose frames follow each other, or else only its first frame."""
    numbers, milliseconds = zip(*frames[:MOST_FRAMES], strict=True)
    sprite = replace(sprite, first=min(max(numbers[0], 0), limits.IMAGE_PIXELS))
    if len(numbers) == 1 or (np.diff(numbers) != 1).any():
        return sprite
    rate = min(max(1000 * len(numbers) / max(sum(milliseconds), 1), 0.1), 60)
    return replace(sprite, frames=len(numbers), frame_rate=rate, plays_standing=True)


def _on_the_grid(pixels: Rgba, size: tuple[int, int], *, keeps_aspect: bool) -> Rgba:
    image, scales = Image.fromarray(pixels), np.divide(size, pixels.shape[1::-1])
    fitted = np.maximum((scales.min() if keeps_aspect else scales) * np.array(image.size), 1)
    width, height = fitted.round().astype(int).tolist()
    cell = Image.new("RGBA", size)
    image = image.resize((width, height), Image.Resampling.NEAREST)
    cell.paste(image, ((size[0] - width) // 2, (size[1] - height) // 2))
    return np.asarray(cell)
