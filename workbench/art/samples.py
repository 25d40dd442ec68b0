"""Reading hand-painted maps as the samples of a theme."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from workbench.art.rules import TileRules
from workbench.art.stacks import (
    MOST_STACKS,
    TALLEST_STACK,
    ArtLayer,
    LaidTile,
    Stack,
    StackGrid,
    distinct_cells,
    frames_of,
)
from workbench.art.style import are_thin
from workbench.art.themes import (
    FLOOR,
    LAVA,
    MOST_SAMPLES,
    OBSTACLE,
    SHALLOWS,
    WALL,
    WATER,
    GroundClass,
    GroundMap,
    Sample,
    Theme,
    require_few_cells,
)
from workbench.art.tiled import TilesetInArt, sheets_of
from workbench.core import DocumentError, Text, limits, verbatim
from workbench.core.errors import naming
from workbench.core.model.sheets import FLIP_X, FLIP_Y, TRANSPOSE, Art, Frame, sheet_of
from workbench.core.progress import report
from workbench.grid.cells import Mask, widened
from workbench.grid.flood import regions
from workbench.io.images import Rgba, image_size, sheet_bytes, sheet_pixels
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.tiled.records import GID_BITS, TiledMap, TiledTileset, TileLayer, flips_of
from workbench.io.packing import pack

_NOT_ART = re.compile(r"collision|collide|height|meta\b", re.IGNORECASE)
_MAY_BE_A_MASK = any_word(r"coll?i[sd]\w* (?:un)?walk\w* (?:im)?passable blocked blocking nowalk")
_MOST_MARKERS = 3
"""The different tiles of a layer that only marks cells."""
_ABOVE = any_word("over above overhead overlay roof canopy foreground")
_WATER = any_word("water sea ocean river lake")
_LIQUID_HUES = ((WATER, SHALLOWS, 120, 170), (LAVA, LAVA, 0, 32))
"""The ground where it blocks, where it does not, and its range of Pillow's hues."""
_LARGEST_FURNITURE = 16
_SMALL = 8
"""The side in pixels at which a tile's colours are judged."""
_SAME_COLOR = 0.04
_MOSTLY = 0.6
_SHADES = 32
"""The steps of red, green and blue in which colours are counted."""


class PaintedMap(NamedTuple):
    name: str
    map: TiledMap
    walkable: Mask


class TilePixels:
    """The pixels of frames. Each picture is read once."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._sheets: dict[int, Rgba | None] = {}

    def name_of(self, frame: Frame) -> str:
        """A name for a frame, from its sheet and its place there."""
        sheet = sheet_of(self._art, frame.sheet)
        return f"{sheet.name if sheet else ''} ({frame.column}, {frame.row})".strip()

    def of(self, frame: Frame) -> Rgba | None:
        """The frame as it is shown, or None if its picture cannot be read."""
        sheet = sheet_of(self._art, frame.sheet)
        if sheet and frame.sheet not in self._sheets:
            self._sheets[frame.sheet] = None
            with suppress(DocumentError):  # Reading the map has warned of it.
                self._sheets[frame.sheet] = sheet_pixels(sheet)
        if not sheet or (pixels := self._sheets[frame.sheet]) is None:
            return None
        rect = sheet.frame_rect((frame.column, frame.row), pixels.shape[1], pixels.shape[0])
        if rect is None:
            return None
        tile = pixels[rect.slices].swapaxes(0, 1 if frame.flips & TRANSPOSE else 0)
        return tile[:: -1 if frame.flips & FLIP_Y else 1, :: -1 if frame.flips & FLIP_X else 1]


def read_samples(
    name: str, maps: Sequence[PaintedMap], above: str = "", without: Sequence[str] = ()
) -> tuple[Theme, Art]:
    """Make a theme whose samples have floor and walls alone.

    `above` names the lowest layer that is drawn over the player, and `without` layers to leave out.
    """
    limits.require_within(len(maps), MOST_SAMPLES, Text("the number of samples"))
    require_few_cells(sum(each.walkable.size for each in maps))
    shown = [_art_layers(each.map, without) for each in maps]
    known = {layer.name for each in maps for layer in each.map.tile_layers}
    if unknown := {above, *without} - known - {""}:
        cause = Text(
            "no sample has a tile layer called {name}; there are: {names}",
            name=repr(min(unknown)),
            names=", ".join(sorted(known)),
        )
        raise DocumentError(cause)
    frames, samples = _Frames(), list[Sample]()
    for each, layers, places in zip(maps, shown, _merged(shown, above), strict=True):
        report(0.7 * len(samples) / len(maps))
        with naming(place=verbatim(each.name)):
            _require_alike(each.map, maps[0].map, layers)
            planes = [layer.gids_in(each.map.bounds) for layer in layers]
            numbers, gids = distinct_cells(planes or [np.zeros(each.walkable.shape, int)])
            found = {gid: frames.of(each.map, gid) for gid in sorted({g for s in gids for g in s})}
        stacks = [
            tuple(
                LaidTile.of(layer, frame)
                for layer, gid in zip(places, cell, strict=False)
                if (frame := found[gid])
            )
            for cell in gids
        ]
        ground = np.where(each.walkable, FLOOR, WALL).astype(np.uint8)
        samples.append(Sample(each.name, StackGrid.of(numbers + 1, stacks), pack(ground)))
    links = TileRules(tilesets=tuple(frames.links))
    return Theme(name, links, cell=maps[0].map.tile_size, samples=tuple(samples)), frames.art


def is_above(layer: str) -> bool:
    """Whether a layer's name says that it is drawn over the player."""
    return bool(_ABOVE.search(spaced(layer)))


def ground_named(name: str, walkable: bool) -> GroundClass:
    """The class for what another program calls so. Any water is ours, and so is lava."""
    if _WATER.search(spaced(name)):
        return SHALLOWS if walkable else WATER
    return LAVA if "lava" in spaced(name) and not walkable else GroundClass(name, walkable)


def _art_layers(tiled: TiledMap, without: Sequence[str]) -> list[TileLayer]:
    shown = [
        layer
        for layer in tiled.tile_layers
        if layer.visible and layer.gids.any()
        if layer.name not in without and not _NOT_ART.match(layer.name)
    ]
    return [*shown[:1], *(layer for layer in shown[1:] if not _is_a_mask(layer))]


def _is_a_mask(layer: TileLayer) -> bool:
    """Whether a layer over the art only marks where one can walk, or cannot."""
    is_named = bool(_MAY_BE_A_MASK.search(spaced(layer.name)))
    return is_named and len(np.unique(layer.gids[layer.gids != 0])) <= _MOST_MARKERS


def _require_alike(tiled: TiledMap, first: TiledMap, layers: Sequence[TileLayer]) -> None:
    limits.require_within(len(layers), TALLEST_STACK, Text("the number of layers"))
    if tiled.tile_size != first.tile_size:
        own, other = ("{}×{}".format(*each.tile_size) for each in (tiled, first))
        cause = Text(
            "its cells are {own} pixels, and the first sample's {other}", own=own, other=other
        )
        raise DocumentError(cause)


def _merged(maps: Sequence[Sequence[TileLayer]], above: str) -> list[list[ArtLayer]]:
    """Give the layers of all maps one order. Those of one name are one, where order allows."""
    order: list[tuple[ArtLayer, int]] = []  # The number tells apart layers that are alike.
    chosen: list[list[tuple[ArtLayer, int]]] = []
    for layers in maps:
        chosen.append([])
        at = 0
        for layer in _described(layers, above):
            same = (k for k in range(at, len(order)) if order[k][0] == layer)
            if (place := next(same, None)) is None:
                place = max(at, sum(not each.above for each, _ in order)) if layer.above else at
                order.insert(place, (layer, len(order)))
            chosen[-1].append(order[place])
            at = place + 1
    return [[each[0]._replace(depth=order.index(each)) for each in own] for own in chosen]


def _described(layers: Sequence[TileLayer], above: str) -> Iterator[ArtLayer]:
    is_over = False
    for index, layer in enumerate(layers):
        guessed = bool(index and is_above(layer.name))
        is_over |= layer.name == above if above else guessed
        x, y = np.clip(layer.offset, -limits.IMAGE_SIDE, limits.IMAGE_SIDE).round().tolist()
        opacity = round(100 * min(max(layer.opacity, 0), 1))
        yield ArtLayer(is_over, 0, layer.name, opacity, (int(x), int(y)))


class _Frames:
    """Finds the frames of the samples' tiles, and gathers the sheets and tilesets of those."""

    def __init__(self) -> None:
        self.art: Art = ()
        self.links: dict[str, None] = {}
        self._tilesets: dict[int, TilesetInArt] = {}
        self._names: dict[object, str] = {}

    def of(self, tiled: TiledMap, gid: int) -> Frame | None:
        if not (found := tiled.tileset_of(gid & GID_BITS)):
            return None
        tileset, number = found
        if id(tileset) not in self._tilesets:
            self._tilesets[id(tileset)] = TilesetInArt(self._as_it_is(tileset), self.art)
            self.art = self._tilesets[id(tileset)].art
            if tileset.path:
                self.links[tileset.path] = None
        frame = self._tilesets[id(tileset)].frame_of(number)
        return frame and replace(frame, flips=flips_of(gid))

    def _as_it_is(self, tileset: TiledTileset) -> TiledTileset:
        """Cut a sheet by its present size, as Tiled does, and give it one name in all samples."""
        if (image := tileset.sheet) is None:
            return tileset
        name = self._names.setdefault((image.path, image.data, tileset.tile_size), tileset.name)
        with suppress(DocumentError):
            width, height = image_size(sheet_bytes(sheets_of(tileset)[0]))
            image = replace(image, width=width, height=height)
        return replace(tileset, name=name, sheet=image)


def with_outside_walled(theme: Theme) -> Theme:
    """Read the land round a cave as wall, where the artist blocked only its rim.

    That land is large, reaches the map's edge, and has the same tiles as much of the rim.
    """

    def walled(sample: Sample) -> Sample:
        numbers, is_floor = sample.art.numbers, theme.walkable(sample.grounds)
        labels, count = regions(is_floor)
        if count < 2 or is_floor.all():
            return sample
        sizes = np.bincount(labels[is_floor])
        edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        land = numbers == np.bincount(numbers[labels == sizes.argmax()]).argmax()
        is_land = np.bincount(labels[is_floor], land[is_floor]) > sizes / 2
        is_outside = (edge == sizes.argmax()).mean() > 0.4 and land[~is_floor].mean() > 0.1
        if not is_outside or sizes[~is_land].sum() < sizes.sum() / 20:
            return sample
        return sample.with_grounds(np.where(is_land[labels], WALL, sample.grounds))

    return replace(theme, samples=tuple(map(walled, theme.samples)))


def with_rooms_understood(theme: Theme) -> Theme:
    """Read indoor samples anew: what has no tiles is wall, and what stands free is furniture."""
    if not are_thin([each.grounds == WALL for each in theme.samples]):
        return theme
    classes = tuple(dict.fromkeys((*theme.grounds, OBSTACLE)))

    def understood(sample: Sample) -> Sample:
        grounds, is_floor = sample.grounds.copy(), sample.grounds == FLOOR
        is_bare = sample.art.blank
        if 2 * np.count_nonzero(is_bare & is_floor) < np.count_nonzero(is_floor):
            grounds[is_bare & is_floor] = WALL
        grounds[_faces_of_walls(sample.art, grounds)] = WALL
        # The map's edge joins the walls that reach it, so the first region is theirs.
        labels = regions(np.pad(grounds == WALL, 1, constant_values=True))[0][1:-1, 1:-1]
        is_small = np.bincount(labels.ravel())[labels] <= _LARGEST_FURNITURE
        grounds[(labels > 1) & is_small] = classes.index(OBSTACLE)
        return sample.with_grounds(grounds)

    return replace(theme, grounds=classes, samples=tuple(map(understood, theme.samples)))


def _faces_of_walls(art: StackGrid, grounds: GroundMap) -> Mask:
    """The shut-off floor that looks more like wall, as where only a wall's foot is blocked."""
    labels, count = regions(grounds == FLOOR)
    if count < 2:
        return np.zeros(labels.shape, bool)
    is_main = labels == np.bincount(labels[labels > 0]).argmax()
    like_wall, like_floor = (
        np.bincount(labels.ravel(), np.isin(art.numbers, art.numbers[cells]).ravel())
        for cells in (grounds == WALL, is_main)
    )
    faces: Mask = (like_wall > like_floor)[labels] & (labels > 0)
    return faces


def with_veils(theme: Theme, pixels: TilePixels) -> Theme:
    """Note the tiles over the player that cover most of their cell."""
    stacks = (stack for sample in theme.samples for stack in sample.art.stacks)
    frames = dict.fromkeys(tile.frame for stack in stacks for tile in stack if tile.layer.above)
    veils = (each for each in frames if _small(pixels.of(each), theme.cell)[..., 3].mean() > 0.7)
    return replace(theme, veils=tuple(veils))


def with_overhangs(theme: Theme, pixels: TilePixels) -> Theme:
    """Note the tall tiles that cover most of the cell above their own."""
    height = theme.cell[1]

    def hangs_over(frame: Frame) -> bool:
        tile = pixels.of(frame)
        if tile is None or len(tile) < 2 * height:
            return False
        return bool(_small(tile[:-height], theme.cell)[..., 3].mean() > _MOSTLY)

    frames = dict.fromkeys(frame for sample in theme.samples for frame in sample.art.frames)
    return replace(theme, overhangs=tuple(filter(hangs_over, frames)))


def with_floorlike(theme: Theme, pixels: TilePixels) -> Theme:
    """Note the cells that have most of the plain floor's pixels, as one with a few bones has."""
    on_floor = Counter[Stack]()
    for sample in theme.samples:
        numbers = sample.art.numbers[(sample.grounds == FLOOR) & ~sample.art.blank]
        on_floor.update(dict(zip(sample.art.stacks, np.bincount(numbers)[1:], strict=False)))
    if not on_floor:
        return theme
    stacks = list(dict.fromkeys(stack for each in theme.samples for stack in each.art.stacks))
    colors = _colors(stacks, pixels, theme.cell)
    floor = colors[stacks.index(on_floor.most_common(1)[0][0])]
    if not floor.any():  # Its picture is missing.
        return theme
    shares = (np.abs(colors - floor).max(axis=3) < _SAME_COLOR).mean(axis=(1, 2))
    found = [stack for stack, share in zip(stacks, shares, strict=True) if share > _MOSTLY]
    return replace(theme, floorlike=tuple(found[:MOST_STACKS]))


def with_walllike(theme: Theme, pixels: TilePixels) -> Theme:
    """Note the cells that mostly have colours which are commoner on walls than on open floor."""
    on_floor, on_wall = Counter[Stack](), Counter[Stack]()
    for sample in theme.samples:
        is_open = ~widened(~theme.walkable(sample.grounds))
        for counts, cells in ((on_floor, is_open), (on_wall, sample.grounds == WALL)):
            numbers = np.bincount(sample.art.numbers[cells])[1:]
            counts.update(dict(zip(sample.art.stacks, numbers, strict=False)))
    if not (on_floor.total() and on_wall.total()):
        return theme
    stacks = list(dict.fromkeys(stack for each in theme.samples for stack in each.art.stacks))
    levels = (_colors(stacks, pixels, theme.cell) * (_SHADES - 1)).round().astype(int)
    colors = levels.reshape(len(stacks), -1, 3) @ (_SHADES**2, _SHADES, 1)

    def shares(counts: Counter[Stack]) -> NDArray[np.float64]:
        weights = np.repeat([counts[each] for each in stacks], _SMALL**2)
        return np.bincount(colors.ravel(), weights) / counts.total()

    is_mostly = (shares(on_wall) > shares(on_floor))[colors].mean(axis=1) > _MOSTLY
    return replace(theme, walllike=tuple(compress(stacks, is_mostly))[:MOST_STACKS])


def with_liquids(theme: Theme, pixels: TilePixels) -> Theme:
    """Read blue as water and glowing red as lava, unless the walls or floors have that colour."""
    looks = [_looks(sample.art, pixels, theme.cell) for sample in theme.samples]
    grounds = [sample.grounds.copy() for sample in theme.samples]
    classes = list(theme.grounds)
    for blocking, walkable, low, high in _LIQUID_HUES:
        wet = [
            _has_hue(look, low, high, glows=blocking is LAVA)[sample.art.numbers]
            for look, sample in zip(looks, theme.samples, strict=True)
        ]
        if _share_of_rim(wet, grounds, WALL) < 0.4 and _share_of_rim(wet, grounds, FLOOR) < 0.3:
            for old, new in ((WALL, blocking), (FLOOR, walkable)):
                if new.walkable == (old == FLOOR):
                    _flood(grounds, wet, old, new, classes)
    samples = (each.with_grounds(g) for each, g in zip(theme.samples, grounds, strict=True))
    return replace(theme, grounds=tuple(classes), samples=tuple(samples))


def _flood(
    grounds: list[GroundMap],
    wet: list[Mask],
    old: int,
    new: GroundClass,
    classes: list[GroundClass],
) -> None:
    """Give the new class to wet cells that lie in a pool. A blue crystal or rug is none."""
    for ground, cells in zip(grounds, wet, strict=True):
        here = cells & (ground == old)
        pool = ~widened(~here)
        for _ in range(4):
            pool = widened(pool) & here
        if pool.any():
            if new not in classes:
                classes.append(new)
            ground[pool] = classes.index(new)


def _share_of_rim(wet: list[Mask], grounds: list[GroundMap], side: int) -> float:
    """The share of wet cells where floor meets wall, on one side."""
    rims = [(each == side) & widened(each == WALL + FLOOR - side) for each in grounds]
    return float(np.concatenate([[0], *(a[b] for a, b in zip(wet, rims, strict=True))]).mean())


def _small(tile: Rgba | None, cell: tuple[int, int]) -> NDArray[np.float32]:
    """A few of the pixels that a tile has in its own cell, from 0 to 1."""
    if tile is None:
        return np.zeros((_SMALL, _SMALL, 4), np.float32)
    own, steps = tile[-cell[1] :, : cell[0]], np.arange(_SMALL) * 2 + 1
    rows, columns = (steps * side // (2 * _SMALL) for side in own.shape[:2])
    return np.asarray(own[np.ix_(rows, columns)] / 255, np.float32)


def _colors(
    stacks: Sequence[Stack], pixels: TilePixels, cell: tuple[int, int]
) -> NDArray[np.float32]:
    """The red, green and blue of a few pixels of each stack, from 0 to 1."""
    small = {frame: _small(pixels.of(frame), cell) for frame in frames_of(stacks)}
    colors = np.zeros((len(stacks), _SMALL, _SMALL, 3), np.float32)
    for color, stack in zip(colors, stacks, strict=True):
        for tile in (small[each.frame] for each in stack):
            color += (tile[..., :3] - color) * tile[..., 3:]
    return colors


def _looks(art: StackGrid, pixels: TilePixels, cell: tuple[int, int]) -> NDArray[np.uint8]:
    """The hue, saturation and value of a few pixels of each stack, by its number."""
    colors = _colors([(), *art.stacks], pixels, cell)
    rows = (colors * 255).astype(np.uint8).reshape(len(colors), -1, 3)
    return np.asarray(Image.fromarray(rows).convert("HSV"))


def _has_hue(looks: NDArray[np.uint8], low: int, high: int, *, glows: bool) -> Mask:
    hue, saturation, value = looks.transpose(2, 0, 1)
    is_strong = (saturation > 190) & (value > 190) if glows else (saturation > 90) & (value > 60)
    found: Mask = ((hue >= low) & (hue <= high) & is_strong).mean(axis=1) > 0.2
    return found
