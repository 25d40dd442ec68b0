"""Water, lava and the other terrains that lie on the floor, each with its edges."""

from collections.abc import Callable

import numpy as np

from workbench.dungeon.model.terrain import BUILT_IN_TERRAINS, Terrain
from workbench_ui.dungeon.render.art import masonry, sprites
from workbench_ui.dungeon.render.art.pixels import (
    SIDE,
    WOBBLE,
    Pixels,
    X,
    Y,
    dashes,
    depth,
    plain,
    rgba,
    shade,
    speckles,
)

_NORTH, _EAST, _SOUTH, _WEST = 1, 4, 16, 64
_USUAL_COLORS = {terrain.look: terrain.color for terrain in BUILT_IN_TERRAINS} | {
    "rock": masonry.KEEP.top
}


def terrain_tile(terrain: Terrain, mask: int, variant: int) -> Pixels:
    """A terrain's tile, with an edge on each side of `mask` and clear beyond it."""
    pixels = _LOOKS[terrain.look](mask, variant)
    usual = _USUAL_COLORS[terrain.look]
    return pixels if terrain.color == usual else _tinted(pixels, usual, terrain.color)


def _tinted(pixels: Pixels, usual: str, wanted: str) -> Pixels:
    """What had the usual colour gets the wanted one, and the rest is as much lighter or darker."""
    light = (pixels[..., :3].mean(axis=2) + 30) / (rgba(usual)[:3].mean() + 30)
    colors = np.clip(light[..., None] * (rgba(wanted)[:3] + 30.0) - 30, 0, 255)
    return np.dstack([colors.astype(np.uint8), pixels[..., 3]])


def _banded(mask: int, inside: Pixels, *bands: tuple[float, str]) -> Pixels:
    """Paint bands, each given by the distance from the edge at which it ends, and its colour."""
    shore = depth(mask) + WOBBLE
    for reach, color in sorted(bands, reverse=True):
        inside[shore < reach] = rgba(color)
    return inside


def _shallow_water(mask: int, variant: int) -> Pixels:
    water = plain("4f9fb8")
    water[dashes(variant + 40, 70, 4)] = rgba("4794b1")
    water[dashes(variant + 50, 130, 3)] = rgba("86c8d6")
    bands = (0.4, "00000000"), (1.6, "2a1c2e48"), (2.7, "c4e8e4"), (5, "69b6c2")
    return _banded(mask, water, *bands)


def _deep_water(mask: int, variant: int) -> Pixels:
    water = plain("245a8f")
    water[dashes(variant + 60, 60, 4)] = rgba("1f5085")
    water[dashes(variant + 70, 150, 3)] = rgba("4486b6")
    return _banded(mask, water, (1.5, "00000000"), (3.5, "245a8f58"), (5.5, "245a8fb0"))


def _lava(mask: int, variant: int) -> Pixels:
    lava = plain("e8561e")
    lava[dashes(variant + 80, 45, 4)] = rgba("cc3a1a")
    bubbles = dashes(variant + 90, 60, 3)
    lava[bubbles | np.roll(bubbles, (1, 1), axis=(0, 1))] = rgba("ff912b")
    lava[dashes(variant + 90, 60, 1)] = rgba("ffe07a")
    bands = (0.3, "00000000"), (2, "3a2028"), (3, "8f2a1c"), (4.4, "ffb43b")
    return _banded(mask, lava, *bands)


def _chasm(mask: int, variant: int) -> Pixels:
    """Paint a chasm, whose far side shows as a cliff that fades into the dark."""
    pixels = plain("07050c")
    for drop, color in ((9, "130e1b"), (6, "261c2a"), (3, "43333a")):
        cliff = depth(mask, drop=drop) + WOBBLE < 2
        pixels[cliff] = rgba(color)
        shade(pixels, cliff & ((X + Y // 4) % 4 == 0), -9)
    return _banded(mask, pixels, (0.8, "00000000"), (2, "5e4a42"))


def _bridge(mask: int, variant: int) -> Pixels:
    """Planks, with a rope along each side that has nothing to step on."""
    north, east, south, west = (bool(mask & side) for side in (_NORTH, _EAST, _SOUTH, _WEST))
    along = X if north + south > east + west else Y
    pixels = plain("9a6238")
    shade(pixels, along // 4 % 2 == 0, 12)
    shade(pixels, speckles(variant + 2, 13), -12)
    shade(pixels, along % 4 == 3, -52)
    gaps = [Y if north else SIDE, SIDE - 1 - X if east else SIDE]
    gaps += [SIDE - 1 - Y if south else SIDE, X if west else SIDE]
    rim = np.min(np.broadcast_arrays(np.full_like(X, SIDE), *gaps), axis=0)
    pixels[rim == 2] = rgba("d9b47a")
    pixels[(rim == 1) | ((rim == 2) & (along % 8 == 1))] = rgba("3a2218")
    pixels[rim == 0] = rgba("14082050")
    return pixels


def _rubble(mask: int, variant: int) -> Pixels:
    pixels, salt = plain(), variant + mask
    pixels[(depth(mask) + 2 * WOBBLE > 2) & speckles(salt, 4)] = rgba("2a1c2e40")
    for k, (x, y) in enumerate(((4, 4), (11, 5), (7, 9), (3, 12), (12, 12))):
        x, y, size = x + (salt + k) % 3 - 1, y + (salt // 3 + k) % 2 - 1, 1.6 + (salt + k) % 3 / 2
        stone = np.hypot(X - x, 1.25 * (Y - y)) <= size
        pixels[np.roll(stone, 1, axis=0) | np.roll(stone, (1, 1), axis=(0, 1))] = rgba("43343a")
        pixels[stone] = rgba("a8946f")
        shade(pixels, stone & (x + y > X + Y), 34)
        shade(pixels, stone & (y < Y), -26)
    return pixels


def _paving(stones: Callable[[int], Pixels]) -> Callable[[int, int], Pixels]:
    def tile(mask: int, variant: int) -> Pixels:
        pixels = stones(variant % 3)
        shade(pixels, depth(mask) < 2, -26)
        pixels[depth(mask) < 1] = 0
        return pixels

    return tile


_LOOKS: dict[str, Callable[[int, int], Pixels]] = {
    "rock": lambda mask, variant: masonry.KEEP.wall(mask),
    "floor": _paving(masonry.KEEP.floor),
    "corridor": _paving(masonry.KEEP.corridor),
    "shallow_water": _shallow_water,
    "deep_water": _deep_water,
    "lava": _lava,
    "chasm": _chasm,
    "bridge": _bridge,
    "rubble": _rubble,
    "pillar": lambda mask, variant: sprites.PILLAR,
}
