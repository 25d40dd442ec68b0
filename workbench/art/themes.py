"""A theme: all that says how a piece of ground is drawn, assigned by the user or learned."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.art.auto_layers import AutoLayers, with_sheet_ids
from workbench.art.rules import TileRules
from workbench.art.stacks import MOST_STACKS, Stack, StackGrid
from workbench.art.stacks import with_sheet_ids as stack_with_sheet_ids
from workbench.core import DocumentError, Text, limits
from workbench.core.derived import derived
from workbench.core.model.sheets import Frame, Pixels
from workbench.core.model.tables import Row, check_names
from workbench.grid.cells import Mask
from workbench.io.packing import pack, unpack

MOST_THEMES, MOST_SAMPLES, MOST_PROPS, MOST_GROUNDS = 256, 64, 256, 72
MOST_CELLS = 2**20
"""The most cells in all the samples of a theme together."""
LARGEST_PROP = 16
WALL, FLOOR = 0, 1
"""The first two of a theme's grounds."""
LEFT_OUT = 255
"""The value, in place of a ground, of a sample's cell that nothing is learned from."""

GroundMap = NDArray[np.uint8]
"""A `[y, x]` array of indices into a theme's grounds."""
SolidRows = Annotated[
    tuple[Annotated[str, Meta(max_length=LARGEST_PROP, pattern="^[#.]*$")], ...],
    Meta(max_length=LARGEST_PROP),
]
"""The cells of a prop that block the way, as rows in which those are `#`."""
_Density = Annotated[float, Meta(ge=0, le=1000)]


@dataclass(frozen=True)
class GroundClass:
    """A class of ground that a theme tells apart. It dresses the terrains of its name."""

    name: str
    walkable: bool = False


PLAIN_GROUNDS = (GroundClass("rock"), GroundClass("floor", True))
WATER, SHALLOWS = GroundClass("deep_water"), GroundClass("shallow_water", True)
LAVA, OBSTACLE = GroundClass("lava"), GroundClass("pillar")


@dataclass(frozen=True)
class Sample:
    """A hand-painted map, with what each of its cells was read as."""

    name: str
    art: StackGrid
    ground: Annotated[str, Meta(description="uint8: an index into the grounds, or 255")]

    @property
    @derived
    def grounds(self) -> GroundMap:
        shape = self.art.height, self.art.width
        return unpack(self.ground, np.uint8, shape, Text("the tiles of a theme"))

    def with_grounds(self, grounds: GroundMap) -> "Sample":
        return replace(self, ground=pack(grounds.astype(np.uint8)))


@dataclass(frozen=True)
class Prop:
    """A piece of one or more tiles that stands on the floor."""

    name: str
    art: StackGrid
    solid: SolidRows = ()
    by_walls: _Density = 0
    """The number that are scattered on 1,000 cells of floor that touch a wall."""
    in_the_open: _Density = 0
    """The number that are scattered on 1,000 other cells of floor."""
    is_found: bool = False
    """Whether it comes from the samples."""

    @property
    def picture(self) -> Hashable:
        """The tiles in their places, whatever layers they lie on."""
        stacks = [(), *(tuple(tile.frame for tile in stack) for stack in self.art.stacks)]
        return tuple(tuple(stacks[number] for number in row) for row in self.art.numbers.tolist())


@dataclass(frozen=True)
class Theme(Row):
    """A look for the ground. A terrain is drawn by `tileset`, `auto_layers` or the samples.

    Of those the first that knows it counts.
    """

    tileset: TileRules = TileRules()
    """The tiles that were assigned, and the links to all of the theme's tilesets."""
    auto_layers: AutoLayers = ()
    cell: tuple[Pixels, Pixels] = (0, 0)
    """The size of a cell in the pixels of the samples."""
    grounds: Annotated[tuple[GroundClass, ...], Meta(min_length=2, max_length=MOST_GROUNDS)] = (
        PLAIN_GROUNDS
    )
    samples: Annotated[tuple[Sample, ...], Meta(max_length=MOST_SAMPLES)] = ()
    excluded: Annotated[tuple[Frame, ...], Meta(max_length=2**16)] = ()
    """Tiles of the samples that are never used, however they are flipped."""
    veils: Annotated[tuple[Frame, ...], Meta(max_length=2**16)] = ()
    """Tiles that cover most of whoever stands under them."""
    overhangs: Annotated[tuple[Frame, ...], Meta(max_length=2**16)] = ()
    """Tall tiles that cover most of the cell above their own."""
    floorlike: Annotated[tuple[Stack, ...], Meta(max_length=MOST_STACKS)] = ()
    """The cells of the samples that show mostly floor, even if they block the way."""
    walllike: Annotated[tuple[Stack, ...], Meta(max_length=MOST_STACKS)] = ()
    """The cells of the samples that show mostly wall, even if one can walk there."""
    props: Annotated[tuple[Prop, ...], Meta(max_length=MOST_PROPS)] = ()

    @derived
    def __hash__(self) -> int:
        """Hash cheaply: a theme is a key of caches at every frame, and holds thousands of tiles."""
        return hash((self.name, self.tileset, len(self.samples), len(self.props)))

    @property
    @derived
    def sheet_ids(self) -> set[int]:
        grids = [each.art for each in self.samples] + [each.art for each in self.props]
        used = {frame.sheet for grid in grids for frame in grid.frames}
        return used | self.tileset.sheet_ids | {each.sheet for each in self.auto_layers}

    @property
    def is_learned(self) -> bool:
        return bool(self.samples) and not self.auto_layers

    def allows(self, stack: Stack) -> bool:
        """Whether none of a cell's tiles is excluded."""
        return self._excluded().isdisjoint(tile[1:4] for tile in stack)

    def walkable(self, grounds: GroundMap) -> Mask:
        table = np.zeros(LEFT_OUT + 1, bool)
        table[: len(self.grounds)] = [each.walkable for each in self.grounds]
        return table[grounds]

    def with_sheet_ids(self, ids: Mapping[int, int]) -> "Theme":
        """Give the sheets these other ids. Tiles of any sheet that is not named are dropped."""

        def moved(frames: tuple[Frame, ...]) -> tuple[Frame, ...]:
            return tuple(replace(f, sheet=ids[f.sheet]) for f in frames if f.sheet in ids)

        return replace(
            self,
            tileset=self.tileset.with_sheet_ids(ids),
            auto_layers=with_sheet_ids(self.auto_layers, ids),
            samples=tuple(replace(each, art=each.art.with_sheet_ids(ids)) for each in self.samples),
            excluded=moved(self.excluded),
            veils=moved(self.veils),
            overhangs=moved(self.overhangs),
            floorlike=tuple(stack_with_sheet_ids(each, ids) for each in self.floorlike),
            walllike=tuple(stack_with_sheet_ids(each, ids) for each in self.walllike),
            props=tuple(replace(each, art=each.art.with_sheet_ids(ids)) for each in self.props),
        )

    def renamed(self, subjects: Mapping[str, str]) -> "Theme":
        """Give the subjects of its assigned tiles their new keys."""
        tileset = self.tileset.renamed(subjects)
        return self if tileset is self.tileset else replace(self, tileset=tileset)

    @derived
    def _excluded(self) -> set[tuple[int, int, int]]:
        return {(each.sheet, each.column, each.row) for each in self.excluded}

    def relinked(self, convert: Callable[[str], str]) -> "Theme":
        tileset = self.tileset.relinked(convert)
        return self if tileset is self.tileset else replace(self, tileset=tileset)


Themes = Annotated[tuple[Theme, ...], Meta(max_length=MOST_THEMES)]


def check_theme(theme: Theme) -> None:
    """Refuse a theme whose parts do not fit each other."""
    check_names([each.name for each in theme.props])
    if theme.grounds[:2] != PLAIN_GROUNDS:
        raise DocumentError(Text("a theme's first grounds must be rock and floor"))
    require_few_cells(sum(each.art.width * each.art.height for each in theme.samples))
    for sample in theme.samples:
        sample.art.check()
        if sample.grounds[sample.grounds != LEFT_OUT].max(initial=0) >= len(theme.grounds):
            raise DocumentError(Text("the packed data is damaged"))
    for prop in theme.props:
        if not all(0 < side <= LARGEST_PROP for side in (prop.art.width, prop.art.height)):
            raise DocumentError(Text("a prop is 1 to {most} tiles a side", most=LARGEST_PROP))
        prop.art.check()


def require_few_cells(cells: int) -> None:
    limits.require_within(cells, MOST_CELLS, Text("the number of cells in all samples"))


def solid_cells(rows: tuple[str, ...], width: int, height: int) -> Mask:
    """Read the cells of a prop that block the way.

    >>> solid_cells((".", "##"), 2, 2).tolist()
    [[False, False], [True, True]]
    """
    rows = (*rows, *[""] * height)[:height]
    return np.array([[each == "#" for each in row.ljust(width)[:width]] for row in rows], bool)


def solid_rows(cells: Mask) -> tuple[str, ...]:
    if not cells.any():
        return ()
    return tuple("".join("#" if each else "." for each in row) for row in cells.tolist())
