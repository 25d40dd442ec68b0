"""Reading the first frame of an Aseprite file, with its visible layers flattened."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from workbench.core import DocumentError, Text, limits

SUFFIXES = (".aseprite", ".ase")
MOST_CHUNKS = 2**16
MOST_PALETTES = 16
MOST_PIXELS = 2**26
"""The most pixels in all the cels, tilesets and groups that are drawn, together."""

_FRAME_START = 128
_OLD_PALETTE, _SIX_BIT_PALETTE, _PALETTE = 0x0004, 0x0011, 0x2019
_LAYER, _CEL, _TILESET = 0x2004, 0x2005, 0x2023
_HAS_OPACITY, _COMPOSES_GROUPS = 1, 2
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_GROUP, _TILE_LAYER = 1, 2
_RAW_CEL, _TILEMAP_CEL = 0, 3
_LINKS_A_FILE, _HOLDS_TILES = 1, 2

Array = NDArray[Any]


def _hard_light(under: Array, over: Array) -> Array:
    return np.asarray(np.where(over < 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over)))


def _soft_light(under: Array, over: Array) -> Array:
    lifted = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    shift = np.where(over <= 0.5, under * (1 - under), lifted - under)
    return np.asarray(under + (2 * over - 1) * shift)


def _divided(under: Array, over: Array) -> Array:
    return np.asarray(np.minimum(under / np.maximum(over, 1e-6), 1))


_BLENDS: dict[int, Callable[[Array, Array], Array]] = {
    1: np.multiply,
    2: lambda under, over: under + over - under * over,
    3: lambda under, over: _hard_light(over, under),
    4: np.minimum,
    5: np.maximum,
    6: lambda under, over: _divided(under, 1 - over),
    7: lambda under, over: 1 - _divided(1 - under, over),
    8: _hard_light,
    9: _soft_light,
    10: lambda under, over: np.abs(under - over),
    11: lambda under, over: under + over - 2 * under * over,
    16: lambda under, over: np.minimum(under + over, 1),
    17: lambda under, over: np.maximum(under - over, 0),
    18: _divided,
}
"""The formula of each blend mode, for channels from 0 to 1. Normal is mode 0."""


class _FieldReader:
    """Reads little-endian fields one after another."""

    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(f"<{layout}", self.rest)
        self.rest = self.rest[struct.calcsize(f"<{layout}") :]
        return values

    def text(self) -> str:
        return str(self.take(f"{self.take('H')[0]}s")[0], errors="replace")


@dataclass(frozen=True)
class _AsepriteLayer:
    name: str
    is_shown: bool
    is_group: bool
    is_background: bool
    blend: int
    opacity: int
    tileset: int


def is_aseprite(data: bytes) -> bool:
    return data[4:6] == b"\xe0\xa5" and data[_FRAME_START + 4 : _FRAME_START + 6] == b"\xfa\xf1"


def read_aseprite(data: bytes) -> Image.Image:
    """The picture that Aseprite exports. A damaged file raises `ValueError`, as in Pillow."""
    try:
        return _FirstFrame(memoryview(data)).flattened()
    except (struct.error, zlib.error, LookupError) as error:
        raise ValueError(error) from error


class _FirstFrame:
    def __init__(self, data: memoryview) -> None:
        width, height, self._depth, self._flags, self._clear = _FieldReader(data).take("8x3HI10xB")
        limits.require_image_within(width, height)
        if not (width and height and self._depth in (8, 16, 32)):
            raise ValueError("bad header")
        self._size, self._drawn = (width, height), 0
        self._palette = np.zeros((256, 4), np.uint8)
        self._layers: list[_AsepriteLayer] = []
        self._parents: list[int] = []
        self._members: dict[int | None, list[int]] = defaultdict(list)
        """The layers that are flattened into each group first, or with None into the picture."""
        self._cels: dict[int, memoryview] = {}
        self._tilesets: dict[int, memoryview] = {}
        frame = _FieldReader(data[_FRAME_START:])
        old_count, count = frame.take("6xH4xI")
        limits.require_within(count or old_count, MOST_CHUNKS, Text("the number of chunks"))
        chunks = []
        for _ in range(count or old_count):
            length, chunk_type = frame.take("IH")
            if not 0 <= length - 6 <= len(frame.rest):
                raise ValueError("bad chunk")
            chunks.append((chunk_type, frame.rest[: length - 6]))
            frame.rest = frame.rest[length - 6 :]
        palettes = sum(each in (_OLD_PALETTE, _SIX_BIT_PALETTE, _PALETTE) for each, _ in chunks)
        limits.require_within(palettes, MOST_PALETTES, Text("the number of palettes"))
        for chunk_type, chunk in sorted(chunks, key=lambda each: each[0]):  # Old palettes first.
            self._read_chunk(chunk_type, chunk)

    def flattened(self, group: int | None = None) -> Image.Image:
        """The layers of a group, or of the whole file, as one picture."""
        self._spend(*self._size)
        canvas = Image.new("RGBA", self._size)
        for index in sorted(self._members[group], key=self._order):
            layer = self._layers[index]
            if layer.is_shown and index in self._cels:
                cel = _FieldReader(self._cels[index])
                x, y, opacity, cel_type = cel.take("2x2hBH7x")
                image = Image.fromarray(self._cel_pixels(cel, cel_type, layer))
                _compose(canvas, image, (x, y), layer, opacity)
            elif layer.is_shown and layer.is_group and self._flags & _COMPOSES_GROUPS:
                _compose(canvas, self.flattened(index), (0, 0), layer, 255)
        return canvas

    def _order(self, index: int) -> tuple[int, int]:
        z_index = _FieldReader(self._cels[index]).take("9xh")[0] if index in self._cels else 0
        return index + z_index, z_index

    def _spend(self, width: int, height: int) -> None:
        self._drawn += max(width * height, MOST_PIXELS // 4096)  # Which limits the layers too.
        limits.require_within(self._drawn, MOST_PIXELS, Text("the layers' number of pixels"))

    def _read_chunk(self, chunk_type: int, chunk: memoryview) -> None:
        fields = _FieldReader(chunk)
        if chunk_type == _LAYER:
            self._read_layer(fields)
        elif chunk_type == _CEL:
            self._cels[fields.take("H")[0]] = chunk
        elif chunk_type == _TILESET:
            self._tilesets[fields.take("I")[0]] = chunk
        elif chunk_type == _PALETTE:
            first, last = fields.take("4x2I8x")
            for index in range(first, min(last + 1, 256)):
                has_name, *self._palette[index] = fields.take("H4B")
                if has_name & 1:
                    fields.text()
        elif chunk_type in (_OLD_PALETTE, _SIX_BIT_PALETTE):
            index, brightest = 0, 255 if chunk_type == _OLD_PALETTE else 63
            for _ in range(fields.take("H")[0]):
                skipped, count = fields.take("2B")
                colors = np.reshape(fields.take(f"{3 * (count or 256)}B"), (-1, 3))
                entries = self._palette[index + skipped :][: len(colors)]
                entries[:, :3], entries[:, 3] = colors * 255 // brightest, 255
                index += skipped + len(colors)

    def _read_layer(self, fields: _FieldReader) -> None:
        flags, layer_type, level, blend, opacity = fields.take("3H4xHB3x")
        if level > limits.NESTING:
            raise limits.too_deep()
        parent = self._parents[level - 1] if level else None
        self._parents[level:] = [len(self._layers)]
        is_shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE
        layer = _AsepriteLayer(
            name=fields.text(),
            is_shown=is_shown and (parent is None or self._layers[parent].is_shown),
            is_group=layer_type == _GROUP,
            is_background=bool(flags & _BACKGROUND),
            blend=blend,
            opacity=opacity if self._flags & _HAS_OPACITY else 255,
            tileset=fields.take("I")[0] if layer_type == _TILE_LAYER else 0,
        )
        self._members[parent if self._flags & _COMPOSES_GROUPS else None].append(len(self._layers))
        self._layers.append(layer)

    def _cel_pixels(self, cel: _FieldReader, cel_type: int, layer: _AsepriteLayer) -> Array:
        width, height = cel.take("2H")
        if cel_type != _TILEMAP_CEL:
            return self._pixels(cel.rest, width, height, layer, packed=cel_type != _RAW_CEL)
        bits, number, flip_x, flip_y, diagonal = cel.take("H4I10x")
        tiles = self._tiles(layer)
        _, down, across, _ = tiles.shape
        self._spend(width * across, height * down)
        codes = np.frombuffer(
            _inflated(cel.rest, width * height * bits // 8), {8: "u1", 16: "<u2", 32: "<u4"}[bits]
        ).astype(np.uint32)
        placed = tiles.take(codes & number, axis=0, mode="clip")
        placed[codes & number >= len(tiles)] = 0
        if across == down:
            placed[codes & diagonal > 0] = placed[codes & diagonal > 0].swapaxes(1, 2)
        for mask, axis in ((flip_x, 2), (flip_y, 1)):
            placed[codes & mask > 0] = np.flip(placed[codes & mask > 0], axis)
        rows = placed.reshape(height, width, down, across, 4).swapaxes(1, 2)
        return np.reshape(rows, (height * down, width * across, 4))

    def _tiles(self, layer: _AsepriteLayer) -> Array:
        """`[tile, y, x, RGBA]`."""
        fields = _FieldReader(self._tilesets[layer.tileset])
        flags, count, width, height = fields.take("4x2I2H16x")
        if not flags & _HOLDS_TILES:
            cause = Text("the tiles of the layer {name} are in another file", name=layer.name)
            raise DocumentError(cause)
        fields.text()
        fields.take("12x" if flags & _LINKS_A_FILE else "4x")
        strip = self._pixels(fields.rest, width, height * count, layer, packed=True)
        return strip.reshape(count, height, width, 4)

    def _pixels(
        self, data: memoryview, width: int, height: int, layer: _AsepriteLayer, *, packed: bool
    ) -> Array:
        self._spend(width, height)
        length = width * height * self._depth // 8
        values = np.frombuffer(_inflated(data, length) if packed else data, np.uint8, length)
        values = values.reshape(height, width, self._depth // 8)
        if self._depth != 8:
            return values if self._depth == 32 else values[..., [0, 0, 0, 1]]
        palette = self._palette.copy()
        if not layer.is_background:
            palette[self._clear] = 0
        return np.asarray(palette[values[..., 0]])


def _inflated(data: memoryview, length: int) -> bytes:
    if not length:  # To zlib, that would mean no limit.
        raise ValueError("empty image")
    return zlib.decompressobj().decompress(data, length)


def _compose(
    canvas: Image.Image,
    image: Image.Image,
    corner: tuple[int, int],
    layer: _AsepriteLayer,
    opacity: int,
) -> None:
    if layer.blend and layer.blend not in _BLENDS:
        cause = Text(
            "the layer {name} blends by hue, saturation, colour or luminosity; merge it down",
            name=layer.name,
        )
        raise DocumentError(cause)
    (x, y), pixels = corner, np.array(image)
    below = canvas.crop((x, y, x + image.width, y + image.height))
    if (strength := opacity * layer.opacity / 255**2) < 1:
        pixels[..., 3] = np.rint(pixels[..., 3] * np.float32(strength))
    if layer.blend:
        under, over = np.asarray(below) / np.float32(255), pixels[..., :3] / np.float32(255)
        mixed = _BLENDS[layer.blend](under[..., :3], over)
        backed, covering = under[..., 3:], pixels[..., 3:] / np.float32(255)
        share = backed + (1 - backed) * backed * covering  # As Aseprite does over a faint backdrop.
        pixels[..., :3] = np.rint(255 * (over + share * (mixed - over)))
    canvas.paste(Image.alpha_composite(below, Image.fromarray(pixels)), corner)
