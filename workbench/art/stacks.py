"""Grids of stacked tiles: a sample, a prop, or a floor as it was dressed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.art.autotile import NO_TILE, Picks
from workbench.core import DocumentError, Text, limits
from workbench.core.derived import derived
from workbench.core.model.sheets import Frame, Pixels
from workbench.core.records import Id
from workbench.grid.cells import Mask, Rect, changed_region, cut_out, read_only
from workbench.io.packing import pack, unpack

MOST_STACKS, TALLEST_STACK = 2**16 - 1, 64
BARE = 0
"""The number of a cell that has no stack, which is not the same as an empty one."""

Numbers = NDArray[np.uint16]
"""`[y, x]`: `BARE`, or 1 more than an index into a list of stacks."""
_Side = Annotated[int, Meta(ge=0, le=2048)]
_Shift = Annotated[int, Meta(ge=-limits.IMAGE_SIDE, le=limits.IMAGE_SIDE)]


class ArtLayer(NamedTuple):
    """A layer of a theme. Layers sort in the order in which they are drawn."""

    above: bool
    """Whether it is drawn over the player."""
    depth: int
    name: str
    opacity: Annotated[int, Meta(ge=0, le=100)] = 100
    offset: tuple[_Shift, _Shift] = (0, 0)
    """The shift, in the pixels of its art."""


class LaidTile(NamedTuple):
    """A frame on a layer."""

    layer: ArtLayer
    sheet: Id
    column: Pixels
    row: Pixels
    flips: Annotated[int, Meta(ge=0, le=7)]

    @classmethod
    def of(cls, layer: ArtLayer, frame: Frame) -> "LaidTile":
        return cls(layer, frame.sheet, frame.column, frame.row, frame.flips)

    @property
    def frame(self) -> Frame:
        return Frame(self.sheet, self.column, self.row, self.flips)


Stack = Annotated[tuple[LaidTile, ...], Meta(max_length=TALLEST_STACK)]
"""The tiles of one cell, from the bottom up."""


class LayerPicks(NamedTuple):
    layer: ArtLayer
    picks: Picks


@dataclass(frozen=True)
class StackGrid:
    """A stack of tiles for each cell of a rectangle."""

    width: _Side = 0
    height: _Side = 0
    stacks: Annotated[tuple[Stack, ...], Meta(max_length=MOST_STACKS)] = ()
    cells: Annotated[str, Meta(description="uint16: 0, or a stack's number from 1")] = ""

    @classmethod
    def of(cls, numbers: NDArray[Any], stacks: Sequence[Stack]) -> "StackGrid":
        """Store the stacks that are used, each once, and the cells that have them."""
        used = np.flatnonzero(np.bincount(numbers.ravel(), minlength=1)[1:]).tolist()
        kept = sorted({stacks[index] for index in used})
        limits.require_within(len(kept), MOST_STACKS, Text("the number of different cells"))
        places = {stack: number for number, stack in enumerate(kept, 1)}
        table = np.array([BARE, *(places.get(stack, BARE) for stack in stacks)], np.uint16)
        return cls(numbers.shape[1], numbers.shape[0], tuple(kept), pack(table[numbers]))

    @property
    @derived
    def numbers(self) -> Numbers:
        if not self.cells:
            return read_only(np.zeros((self.height, self.width), np.uint16))
        place = Text("the tiles of a theme")
        numbers = unpack(self.cells, np.uint16, (self.height, self.width), place)
        if numbers.max(initial=0) > len(self.stacks):
            raise DocumentError(Text("the packed data is damaged"), place)
        return numbers

    @property
    @derived
    def frames(self) -> tuple[Frame, ...]:
        return frames_of(self.stacks)

    @property
    def blank(self) -> Mask:
        """The cells that have no tile."""
        return np.array([True, *(not each for each in self.stacks)]).take(self.numbers)

    def at(self, x: int, y: int) -> Stack | None:
        number = int(cut_out(self.numbers, Rect(x, y, 1, 1))[0, 0])
        return self.stacks[number - 1] if number else None

    def layers(self, area: Rect | None = None) -> list[LayerPicks]:
        """The picks among `frames` on each layer, in the order of drawing."""
        numbers = self.numbers if area is None else cut_out(self.numbers, area)
        return [LayerPicks(layer, table[numbers]) for layer, table in self._tables().items()]

    def check(self) -> None:
        """Refuse damaged cells and too many layers, without laying the layers out."""
        _ = self.numbers, self._tables()

    def changes_from(self, old: "StackGrid") -> Rect | None:
        """The smallest rectangle outside which two grids show the same."""
        if self.numbers.shape != old.numbers.shape:
            return Rect(0, 0, max(self.width, old.width), max(self.height, old.height))
        numbers = {stack: number for number, stack in enumerate(self.stacks, 1)}
        table = np.array([BARE, *(numbers.get(stack, -1) for stack in old.stacks)], np.int32)
        return changed_region(table.take(old.numbers), self.numbers)

    def with_sheet_ids(self, ids: Mapping[int, int]) -> "StackGrid":
        return replace(self, stacks=tuple(with_sheet_ids(stack, ids) for stack in self.stacks))

    @derived
    def _tables(self) -> dict[ArtLayer, Picks]:
        places = {frame: index for index, frame in enumerate(self.frames)}
        layers = sorted({tile.layer for stack in self.stacks for tile in stack})
        limits.require_within(len(layers), 4 * TALLEST_STACK, Text("the number of layers"))
        tables = {layer: np.full(len(self.stacks) + 1, NO_TILE, np.int32) for layer in layers}
        for number, stack in enumerate(self.stacks, 1):
            for tile in stack:
                tables[tile.layer][number] = places[tile.frame]
        return tables


def frames_of(stacks: Iterable[Stack]) -> tuple[Frame, ...]:
    """The frames of some stacks, each once."""
    return tuple(Frame(*each) for each in dict.fromkeys(t[1:] for s in stacks for t in s))


def with_sheet_ids(stack: Stack, ids: Mapping[int, int]) -> Stack:
    """Give the tiles' sheets other ids. Tiles of any sheet that is not named are dropped."""
    return tuple(tile._replace(sheet=ids[tile.sheet]) for tile in stack if tile.sheet in ids)


def piled(under: Stack, over: Stack) -> Stack:
    """Lay one stack on another. A tile that would be covered gets a layer just over the pile.

    Tiles that are over the player stay over those that are not.
    """
    tiles = {tile.layer: tile for tile in under}
    for tile in over:
        layer = tile.layer
        top = max((each for each in tiles if each.above == layer.above), default=layer)
        if top > layer:
            layer = layer._replace(depth=top.depth + 1)
        while layer in tiles:
            layer = layer._replace(name=f"{layer.name} +")
        tiles[layer] = tile._replace(layer=layer)
    return tuple(sorted(tiles.values()))[:TALLEST_STACK]


def distinct_cells(layers: Sequence[NDArray[Any]]) -> tuple[NDArray[np.intp], list[list[int]]]:
    """Number the cells by their values on all layers, and list the values of each number.

    >>> distinct_cells([np.array([[7, 7, 5]]), np.array([[1, 1, 0]])])
    (array([[1, 1, 0]]), [[5, 0], [7, 1]])
    """
    numbers, firsts = np.zeros(layers[0].size, np.intp), np.zeros(1, np.intp)
    for layer in layers:
        keys = numbers.astype(np.int64) << 33 | layer.ravel().astype(np.int64) + 1
        _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    values = np.column_stack([layer.ravel()[firsts] for layer in layers]).tolist()
    return numbers.reshape(layers[0].shape), values
