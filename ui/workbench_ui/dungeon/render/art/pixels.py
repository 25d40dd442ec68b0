"""What the tiles are drawn with."""

import numpy as np
from numpy.typing import NDArray

from workbench.art.autotile import AROUND

Pixels = NDArray[np.uint8]
"""`[y, x, RGBA]`"""
Area = NDArray[np.bool_]
Field = NDArray[np.float64]

SIDE = 16
ROCK_COLOR = "#15101f"
Y, X = np.mgrid[:SIDE, :SIDE]

_TURN = 2 * np.pi / SIDE
WOBBLE = 0.55 * (np.sin(_TURN * (X + 2 * Y) + 1) + np.sin(_TURN * (2 * X - Y) + 4))
"""A wave that goes on from tile to tile, and so makes edges uneven without a seam."""
_CORNER_RADIUS = 9


def rgba(code: str) -> Pixels:
    return np.frombuffer(bytes.fromhex(code.removeprefix("#").ljust(8, "f")), np.uint8)


def plain(code: str = "00000000") -> Pixels:
    return np.tile(rgba(code), (SIDE, SIDE, 1))


def speckles(salt: int, one_in: int) -> Area:
    mixed = (X * 73_856_093 ^ Y * 19_349_663 ^ (salt + 1) * 83_492_791) * 40_503
    return np.asarray((mixed >> 13) % one_in == 0)


def dashes(salt: int, one_in: int, length: int = 2) -> Area:
    dots = speckles(salt, one_in)
    return np.asarray(np.any([np.roll(dots, k, axis=1) for k in range(length)], axis=0))


def shade(pixels: Pixels, where: Area, amount: int) -> None:
    pixels[where, :3] = np.clip(pixels[where, :3].astype(int) + amount, 0, 255)


def over(below: Pixels, above: Pixels) -> Pixels:
    """`above`'s pixels wherever it has any."""
    return np.where(above[..., 3:] > 0, above, below)


def depth(mask: int, lift: int = 0, drop: int = 0) -> Field:
    """How far each pixel is from the other ground of an edge mask, with round corners.

    That ground counts as reaching `lift` pixels further north, and `drop` further south.
    """
    across = {-1: X + 0.5, 1: SIDE - 0.5 - X}
    down = {-1: Y + 0.5 - drop, 1: SIDE - 0.5 - Y - lift}
    other = {step for bit, step in enumerate(AROUND) if mask >> bit & 1}
    found = [np.full((SIDE, SIDE), float(SIDE))]
    found += (across[dx] if dx else down[dy] for dx, dy in other if not (dx and dy))
    for dx, dy in AROUND[1::2]:
        if {(dx, 0), (0, dy)} <= other:
            short = (np.maximum(_CORNER_RADIUS - each, 0) for each in (across[dx], down[dy]))
            rounded = _CORNER_RADIUS - np.hypot(*short)
            found.append(np.where(rounded < _CORNER_RADIUS, rounded, SIDE))
        elif (dx, dy) in other:
            found.append(np.hypot(across[dx], np.maximum(down[dy], 0)))
    return np.asarray(np.min(found, axis=0))
