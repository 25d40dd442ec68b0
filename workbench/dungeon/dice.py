"""Random numbers that are the same on every machine and in every release."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Dice = Callable[[], float]
"""A source of random numbers from 0 up to 1."""
Each = TypeVar("Each")

_FIRST_BLOCK, _LARGEST_BLOCK = 256, 4096
_STRIDE = 0x6D2B79F5
_OFFSETS = np.arange(1, _LARGEST_BLOCK + 1, dtype=np.uint32) * np.uint32(_STRIDE)
_1, _7, _14, _15, _61 = (np.array(n, np.uint32) for n in (1, 7, 14, 15, 61))


def mulberry32(seed: int) -> Dice:
    """Make the dice of a seed.

    >>> mulberry32(1)()
    0.6270739405881613
    """
    return chain.from_iterable(_blocks(seed)).__next__


def _blocks(state: int) -> Iterator[list[float]]:
    # The generator's state is a counter, so any run of draws can be made at once.
    size = _FIRST_BLOCK
    while True:
        yield _mixed(_OFFSETS[:size] + np.array(state, np.uint32)).tolist()
        state, size = (state + size * _STRIDE) % 2**32, min(2 * size, _LARGEST_BLOCK)


def between(dice: Dice, low: int, high: int) -> int:
    return low + int(dice() * (high - low + 1))


def _mixed(t: NDArray[np.uint32]) -> NDArray[np.float64]:
    t = (t ^ t >> _15) * (t | _1)
    t ^= t + (t ^ t >> _7) * (t | _61)
    return np.asarray((t ^ t >> _14) * 2.0**-32)


def shuffled(dice: Dice, things: Iterable[Each]) -> list[Each]:
    return sorted(things, key=lambda _: dice())


def noise(dice: Dice, width: int, height: int) -> NDArray[np.float64]:
    """A number from 0 up to 1 for each cell. It takes one draw of `dice`."""
    counter = np.arange(1, width * height + 1, dtype=np.uint32) * np.uint32(_STRIDE)
    return _mixed(counter + np.uint32(dice() * 2**32)).reshape(height, width)


def smooth_noise(dice: Dice, width: int, height: int, scale: int) -> NDArray[np.float64]:
    """Make noise with hills and hollows about `scale` cells apart."""
    field = noise(dice, width // scale + 2, height // scale + 2)
    for length in (width, height):
        knot, past = np.divmod(np.arange(length), scale)
        share = past / scale
        share *= share * (3 - 2 * share)
        field = (field[:, knot] * (1 - share) + field[:, knot + 1] * share).T
    return field
