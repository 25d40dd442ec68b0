"""The files are built here, field by field, from the format's specification."""

import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from workbench.core import DocumentError
from workbench.io.images import image_size, read_pixels

PICTURES = Path(__file__).parents[1] / "samples" / "pictures"
RED, GREEN, BLUE, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


def chunk(chunk_type, layout, *values, tail=b""):
    body = struct.pack(f"<{layout}", *values) + tail
    return struct.pack("<IH", len(body) + 6, chunk_type) + body


def layer(flags=1, layer_type=0, level=0, blend=0, opacity=255):
    return chunk(0x2004, "3H4xHB3xH3sI", flags, layer_type, level, blend, opacity, 3, b"Ink", 0)


def cel(index, row, x=0, opacity=255, z=0, size=None):
    packed = zlib.compress(np.array(row, np.uint8).tobytes())
    size = size or (len(row), 1)
    return chunk(0x2005, "H2hBHh5x2H", index, x, 0, opacity, 2, z, *size, tail=packed)


def sprite(*chunks, size=(2, 1), depth=32, flags=1, clear=0):
    frame = struct.pack("<I3H2xI", 16 + sum(map(len, chunks)), 0xF1FA, 0xFFFF, 100, len(chunks))
    header = struct.pack("<I5HI10xB", 0, 0xA5E0, 1, *size, depth, flags, clear)
    return header.ljust(128, b"\0") + frame + b"".join(chunks)


def row_of(*chunks, **header):
    return read_pixels(sprite(*chunks, **header))[0].tolist()


def test_it_reads_like_the_png_of_the_same_picture():
    data = (PICTURES / "four.aseprite").read_bytes()
    assert np.array_equal(read_pixels(data), read_pixels((PICTURES / "four.png").read_bytes()))
    assert image_size(data) == (16, 16)


def test_layers_are_stacked_by_their_order_and_z_index_and_clipped():
    layers = layer(), layer(), cel(0, [RED, RED])
    assert row_of(*layers, cel(1, [GREEN, BLUE], x=-1)) == [BLUE, RED]
    assert row_of(*layers, cel(1, [GREEN], z=-1)) == [RED, RED]


def test_hidden_layers_reference_layers_and_those_of_hidden_groups_are_left_out():
    layers = layer(0), layer(65), layer(0, 1), layer(level=1), layer()
    cels = (cel(index, [RED]) for index in (0, 1, 3))
    assert row_of(*layers, *cels, cel(4, [BLUE], x=1)) == [CLEAR, BLUE]


def test_opacity_and_blend_modes():
    assert row_of(layer(opacity=102), cel(0, [RED], opacity=51))[0] == [255, 0, 0, 20]
    assert row_of(layer(opacity=0), cel(0, [RED]), flags=0)[0] == RED
    group = layer(1, 1, opacity=51), layer(level=1), layer(level=1), cel(1, [RED]), cel(2, [BLUE])
    assert (row_of(*group, flags=3)[0], row_of(*group)[0]) == ([0, 0, 255, 51], BLUE)
    multiplied = (
        layer(),
        layer(blend=1),
        cel(0, [[200, 100, 0, 255]]),
        cel(1, [[51] * 3 + [255]] * 2),
    )
    assert row_of(*multiplied) == [[40, 20, 0, 255], [51, 51, 51, 255]]
    with pytest.raises(DocumentError, match="the layer Ink blends by hue"):
        row_of(layer(blend=12), cel(0, [RED]))


def test_greys_and_palettes():
    assert row_of(layer(), cel(0, [[7, 255]]), depth=16)[0] == [7, 7, 7, 255]
    new = chunk(0x2019, "3I8xH4BH1sH4B", 2, 0, 1, 1, *RED, 1, b"r", 0, *GREEN)
    old = chunk(0x0004, "H2B6B", 1, 0, 2, *BLUE[:3], *RED[:3])
    assert row_of(new, old, layer(), cel(0, [0, 1]), depth=8) == [CLEAR, GREEN]
    assert row_of(old, layer(9), cel(0, [0, 1]), depth=8) == [BLUE, RED]


def tiled():
    strip = zlib.compress(np.array([CLEAR] * 4 + [RED, GREEN, BLUE, CLEAR], np.uint8).tobytes())
    tileset = chunk(0x2023, "3I2H16xHI", 0, 6, 2, 2, 2, 0, len(strip), tail=strip)
    masks = 2**29 - 1, 2**31, 2**30, 2**29
    codes = zlib.compress(struct.pack("<4I", 1, 1 | masks[1], 1 | masks[3], 0))
    tilemap = chunk(0x2005, "H2hBH7x3H4I10x", 0, 0, 0, 255, 3, 4, 1, 32, *masks, tail=codes)
    return sprite(tileset, layer(layer_type=2), tilemap, size=(8, 2))


def test_a_tilemap_with_flipped_tiles():
    assert read_pixels(tiled())[0].tolist() == [RED, GREEN, GREEN, RED, RED, BLUE, CLEAR, CLEAR]


def test_what_is_too_large_is_refused_before_it_is_unpacked():
    with pytest.raises(DocumentError, match="the limit is 16,384"):
        row_of(size=(20_000, 1))
    with pytest.raises(DocumentError, match="the layers' number of pixels"):
        row_of(layer(), cel(0, [RED], size=(60_000, 60_000)))
    with pytest.raises(DocumentError, match="the number of palettes is 17"):
        row_of(*[chunk(0x0004, "H", 0)] * 17)


def test_a_damaged_file_is_read_or_refused():
    dice, whole, refusals = random.Random(1), tiled(), 0
    for _ in range(400):
        place = dice.choice([*range(4, 32), *range(128, len(whole))])
        rest = dice.choice([b"", dice.randbytes(1) + whole[place + 1 :]])
        try:
            read_pixels(whole[:place] + rest)
        except DocumentError:
            refusals += 1
    assert refusals > 200
