"""Finding a kit's tile in its pictures, and the box and the form that each picture fills."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.scene.forms import Form
from workbench.scene.ground import MIRRORED_SIDES
from workbench.scene.model import Size
from workbench.scene.projection import Floats, Point

Rgba = NDArray[np.uint8]
_HEIGHTS = np.arange(0, 8.01, 0.25)
_SLOPE_HEIGHTS = np.array([0.25, 0.5, 1, 1.5, 2])
_LIKE_A_BOX, _LIKE_A_SLOPE = 0.9, 0.86
_LEAST_LEAN = 0.06
WALL = 0.25
"""The thickness that a fence or a thin wall is given, in tiles."""
_MOST_RIM = 0.1


class Silhouette(NamedTuple):
    """The first opaque row of each column, and the row past the last. Both are 0 for none."""

    tops: Floats
    bottoms: Floats

    @classmethod
    def of(cls, opaque: NDArray[np.bool_]) -> "Silhouette":
        seen = opaque.any(axis=0).astype(np.float64)
        return cls(opaque.argmax(axis=0) * seen, (len(opaque) - opaque[::-1].argmax(axis=0)) * seen)

    @classmethod
    def of_pixels(cls, pixels: Rgba) -> "Silhouette":
        return cls.of(opaque_in(pixels))

    @property
    def span(self) -> tuple[int, int]:
        columns = np.flatnonzero(self.bottoms)
        return (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 0)


class Prism(NamedTuple):
    """A picture of a block or a flat tile, in pixels."""

    width: float
    depth: float
    """The height of its diamond."""
    side: float
    anchor: Point


class Fitted(NamedTuple):
    size: Size
    form: Form = "box"
    facing: int = 0
    """Where the picture of a slope or an arch looks."""
    has_flat_top: bool = False


class Wall(NamedTuple):
    """A picture of something that is thin, and one tile long."""

    axis: int
    """0 if it is thin along x, and 1 if along y."""
    edge: int | None
    """The side of the tile that it stands on; None for the middle."""
    height: float


def opaque_in(pixels: Rgba) -> NDArray[np.bool_]:
    return pixels[..., 3] > 127


def prism_of(outline: Silhouette) -> Prism | None:
    """The largest prism that a picture covers, or None if it does not look like one.

    A hand-drawn outline then lies outside the box, where it covers the seam to the next.
    """
    left, right = outline.span
    width, middle = right - left, (left + right) / 2
    if width < 8:
        return None
    away = np.abs(np.arange(left, right) + 0.5 - middle)
    tops, bottoms = (each[left:right] for each in outline)
    straight = (away > 0.05 * width) & (away < 0.43 * width)
    edges = np.column_stack([tops, bottoms])[straight]
    (falls, rises), (peak, foot) = lines = np.polyfit(away[straight], edges, 1)
    error = np.abs(np.outer(away[straight], lines[0]) + lines[1] - edges).mean()
    if error > 0.5 + 0.008 * width or not 0.3 < falls < 0.9 or abs(falls + rises) > 0.12:
        return None
    slope = float(falls - rises) / 2
    slope = 0.5 if abs(slope - 0.5) < 0.035 else slope
    peak, foot = np.mean(edges + np.outer(away[straight], (-slope, slope)), axis=0).tolist()
    if foot - peak < (slope + 0.06) * width:  # A diamond's tips are too thin to be drawn.
        width = 2 * round((foot - peak) / slope / 2)
        width = min(len(outline.tops), width) if width > 0.92 * len(outline.tops) else width
        return Prism(width, width * slope, 0, (middle, (peak + foot) / 2))
    rim = 0
    while rim < _MOST_RIM * width / 2:
        inside = away < width / 2 - rim - 0.5
        bare = np.maximum(tops - peak - slope * away, foot - slope * away - bottoms) - rim
        if bare[inside].max() <= 1:
            break
        rim += 1
    width -= 2 * rim
    anchor = middle, foot - rim - slope * width / 2
    return Prism(width, slope * width, foot - peak - 2 * rim - slope * width, anchor)


def tile_of(prisms: Sequence[Prism]) -> Prism:
    """The prism that stands for one tile and one unit of height, in whole pixels."""
    widths = np.array([each.width for each in prisms])
    usual = max(widths, key=lambda width: (np.abs(widths / width - 1) < 0.05).sum() - width / 1e6)
    alike = [each for each in prisms if abs(each.width / usual - 1) < 0.05]
    width, depth, _ = np.median([each[:3] for each in alike], axis=0).tolist()
    cubes = [each.side for each in alike if 0.7 * depth < each.side < 1.4 * depth]
    side = float(np.median(cubes)) if cubes else depth
    depth = max(2 * math.floor(depth / 2 + 0.25), 2)
    side = depth if depth - 1 <= side <= 1.06 * depth else math.floor(side + 0.25)
    anchor = Counter(tuple(np.round(each.anchor).tolist()) for each in alike).most_common(1)[0][0]
    return Prism(2 * math.floor(width / 2 + 0.25), depth, side, anchor)


def fitted(name: str, pixels: Rgba, outline: Silhouette, tile: Prism) -> Fitted:
    """Find what stands on the tile's anchor in a picture. The name tells what outlines cannot."""
    words = " ".join(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    across = _across(outline, tile)
    boxes, slopes = _likenesses(outline, tile)
    is_stairs = re.search(r"\b(stair|step)", words)
    is_named = is_stairs or re.search(r"\b(slope|ramp)", words)
    if is_named or (_leans(slopes) and slopes.max() > max(_LIKE_A_SLOPE, boxes.max() + 0.03)):
        return _best_slope(outline, tile, slopes)._replace(form="stairs" if is_stairs else "slope")
    height = float(_HEIGHTS[boxes.argmax()])
    if re.search(r"\b(arch|arches|archway|gate|tunnel)\b", words):
        size = 1, 1, max(height, 1)
        return Fitted(
            size, "arch", _open_side(pixels, tile, size[2]), bool(boxes.max() > _LIKE_A_BOX)
        )
    if boxes.max() > _LIKE_A_BOX:
        return Fitted((1, 1, height), has_flat_top=True)
    left, right = outline.span
    share = (right - left) / tile.width
    is_small = share < 0.6 and abs(left + right - 2 * tile.anchor[0]) < 0.3 * tile.width
    side = max(round(20 * share), 4) / 20 if is_small else 1
    lid = tile.anchor[1] - (0 if is_small else (1 - np.abs(across)).clip(0) * tile.depth / 2)
    highest = float((lid - outline.tops)[outline.bottoms > 0].max(initial=0))
    return Fitted((side, side, max(math.ceil(4 * highest / tile.side - 0.25), 1) / 4))


def slope_of(outline: Silhouette, tile: Prism) -> Fitted | None:
    """The slope that a picture shows, or None if it is level, as a block or a flat tile is."""
    _, slopes = _likenesses(outline, tile)
    return _best_slope(outline, tile, slopes) if _leans(slopes) else None


def wall_of(outline: Silhouette, tile: Prism) -> Wall | None:
    """The fence or thin wall that a picture shows, along its tile's edge or through its middle."""
    left, right = outline.span
    thickness = 2 * (right - left) / tile.width - 1
    if not -0.2 < thickness < 0.45:
        return None
    across, bottoms = _across(outline, tile)[left:right], outline.bottoms[left:right]
    down = (bottoms - tile.anchor[1]) / (tile.depth / 2)
    x, y = (down + across) / 2, (down - across) / 2
    tallest = (bottoms - outline.tops[left:right]).max() - max(thickness, 0) * tile.depth
    height = max(round(4 * tallest / tile.side), 1) / 4
    for axis, (through, along) in enumerate([(x, y), (y, x)]):
        # What is off the ground seems to lie further back, so these are the points of its foot.
        foot = along[through > through.max() - 0.1]
        middle = through.max() - max(thickness, 0) / 2
        if foot.min() < -0.3 and foot.max() > 0.3 and abs(middle) < 0.6:
            side = axis if middle > 0 else axis + 2
            return Wall(axis, side if abs(middle) > 0.2 else None, height)
    return None


def _leans(slopes: Floats) -> bool:
    """Whether a picture is more like one slope than like that slope's mirror image."""
    best = slopes.max(axis=1)
    return bool(best.max() > best[MIRRORED_SIDES[best.argmax()]] + _LEAST_LEAN)


def _across(outline: Silhouette, tile: Prism) -> Floats:
    """Where each column of pixels lies: -1 at the tile's left corner, and 1 at its right."""
    return (np.arange(len(outline.tops)) + 0.5 - tile.anchor[0]) / (tile.width / 2)


def _likenesses(outline: Silhouette, tile: Prism) -> tuple[Floats, Floats]:
    """How like a box of each height a picture is, and a slope of each facing and height."""
    boxes = _likeness(outline, tile, np.outer(_HEIGHTS, (1, 1, 1, 1)))
    return boxes, np.array([_likeness(outline, tile, _corners(each)) for each in range(4)])


def _best_slope(outline: Silhouette, tile: Prism, slopes: Floats) -> Fitted:
    facing = int(slopes.max(axis=1).argmax())
    # Rails rise above a slope, so it is better that the picture be too high than too low.
    at = _likeness(outline, tile, _corners(facing), lack=4).argmax()
    return Fitted((1, 1, float(_SLOPE_HEIGHTS[at])), "slope", facing)


def _corners(facing: int) -> Floats:
    """The heights of a slope's left, far and right corner, and of its near one, for each size."""
    risen = ((1, 1, 0, 0), (0, 1, 1, 0), (0, 0, 1, 1), (1, 0, 0, 1))[facing]
    return np.outer(_SLOPE_HEIGHTS, risen)


def _likeness(outline: Silhouette, tile: Prism, corners: Floats, lack: float = 1) -> Floats:
    """How like each of some solids a picture is, from 0 to 1. A drawn outline does not count."""
    left, far, right, near = corners.T[:, :, None] * tile.side
    middle = np.maximum.reduce([far + tile.depth / 2, near - tile.depth / 2, (left + right) / 2])
    across = _across(outline, tile)
    away = np.abs(across)
    tops = tile.anchor[1] - middle * (1 - away) - np.where(across < 0, left, right) * away
    bottoms = tile.anchor[1] + (1 - away) * tile.depth / 2

    def shared(rim: float) -> Floats:
        lengths = np.minimum(bottoms + rim, outline.bottoms) - np.maximum(tops - rim, outline.tops)
        return np.asarray((lengths.clip(0) * (away < 1 + 2 * rim / tile.width)).sum(axis=1))

    common, own = shared(0), ((bottoms - tops) * (away < 1)).sum(axis=1)
    beyond = (outline.bottoms - outline.tops).sum() - shared(_MOST_RIM / 2 * tile.width)
    return np.asarray(common / np.maximum(common + lack * (own - common) + beyond, 1))


def _open_side(pixels: Rgba, tile: Prism, height: float) -> int:
    """0 if an arch opens to the right, else 1: there its middle looks least like its piers."""

    def contrast(sign: int) -> float:
        away, up = np.meshgrid((0.08, 0.35, 0.5, 0.65, 0.92), np.linspace(0.1, 0.5, 5) * height)
        x = tile.anchor[0] + sign * away * tile.width / 2
        y = tile.anchor[1] + (1 - away) * tile.depth / 2 - up * tile.side
        at = (
            each.astype(int).clip(0, side - 1)
            for each, side in zip((y, x), pixels.shape, strict=False)
        )
        seen = pixels[tuple(at)].astype(float)
        return float(np.abs(seen[:, 1:-1] - seen[:, ::4].mean(axis=1, keepdims=True)).mean())

    return int(contrast(-1) > contrast(1))


def mean_color(pixels: Rgba) -> str:
    """The colour of a picture from afar, as `#rrggbb`."""
    mean = np.average(pixels[..., :3].reshape(-1, 3), axis=0, weights=pixels[..., 3].ravel() + 1e-9)
    return "#" + mean.astype(np.uint8).tobytes().hex()
