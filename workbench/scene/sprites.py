"""Sprites: which frame an object shows, and finding the box that holds a picture."""

import math
from dataclasses import replace

import numpy as np

from workbench.art.numbered import Grid, counted_grids, with_frames_placed
from workbench.core.model.sheets import Frame, cell_of
from workbench.grid.cells import Cell, Mask
from workbench.scene.edits import snapped
from workbench.scene.fitting import Silhouette, prism_of
from workbench.scene.model import ANCHOR_REACH, LONGEST, Scene, Sprite
from workbench.scene.projection import Point, Projection

_RIM = 1.5
"""Pixels by which a flat tile's outline may stray from the diamond."""


def frame_cell(sprite: Sprite, row: int, step: int, grid: Grid) -> Cell:
    """The column and row of a facing's frame. `grid` is the sheet's, for a sprite that has none.

    Facings that have no row each follow end to end.
    """
    columns, rows = sprite.grid if all(sprite.grid) else grid
    if sprite.by_columns:
        return cell_of(sprite.first + row + step * columns, columns)
    has_rows = sprite.first // max(columns, 1) + len(sprite.facings) <= rows
    stride = columns if has_rows and sprite.frames <= columns else sprite.frames
    return cell_of(sprite.first + row * stride + step, columns)


def frame_of(sprite: Sprite, row: int, step: int, grid: Grid) -> Frame:
    """A facing's frame, which is in a picture of its own if the sprite has several."""
    if row < len(sprite.sheets):
        return Frame(sprite.sheets[row], *frame_cell(sprite, 0, step, grid))
    return Frame(sprite.sheet, *frame_cell(sprite, row, step, grid))


def starting_at(sprite: Sprite, cell: Cell, grid: Grid) -> Sprite:
    """The sprite with its first frame in this column and row of a sheet that has `grid`."""
    return replace(sprite, first=cell[1] * grid[0] + cell[0], grid=grid)


def recounted(sprite: Sprite, grid: Grid) -> Sprite:
    """Count a sprite's frames in another grid, unless that would change which they are."""
    other = starting_at(sprite, frame_cell(sprite, 0, 0, grid), grid)
    is_same = all(
        frame_cell(other, row, step, grid) == frame_cell(sprite, row, step, grid)
        for row in range(len(sprite.facings) or 1)
        for step in range(sprite.frames)
    )
    return other if is_same else sprite


def with_sprites_placed(scene: Scene) -> Scene:
    """Note the grid of each sprite that is cut from a linked sheet, and place the other frames."""
    growing = {sheet.id for sheet in scene.art if sheet.path and any(sheet.frame_size)}
    numbers: dict[int, set[int]] = {}
    for sprite in scene.sprites:
        if sprite.sheet in growing and not all(sprite.grid):
            numbers.setdefault(sprite.sheet, set()).add(sprite.first)
    if grids := counted_grids(scene.art, numbers):
        sprites = (
            each if all(each.grid) else replace(each, grid=grids.get(each.sheet, each.grid))
            for each in scene.sprites
        )
        scene = replace(scene, sprites=tuple(sprites))
    return with_frames_placed(scene)


def fitted(sprite: Sprite, opaque: Mask, projection: Projection) -> Sprite:
    """Give a sprite the anchor and the height that stand its picture on its footprint."""
    sprite = replace(sprite, edges=())
    w, d, _ = sprite.size
    prism = prism_of(Silhouette.of(opaque))
    if prism and prism.side and w == d and abs(prism.width / w / sprite.tile_pixels - 1) < 0.12:
        unit = projection.height_step * sprite.tile_pixels / projection.tile_width
        x, y = prism.anchor
        height = min(round(4 * prism.side / unit) / 4, LONGEST)
        return replace(sprite, size=(w, d, height), anchor=(x, round(y)))
    (x, y), height = fit(opaque, w, d, sprite.tile_pixels, projection)
    return replace(
        sprite, size=(w, d, height), anchor=(x, min(max(y, -ANCHOR_REACH), ANCHOR_REACH))
    )


def on_whole_tiles(sprite: Sprite, tile: Sprite, projection: Projection) -> Sprite:
    """Move the footprint of a Tiled `tile` that has just been fitted onto the map's grid."""
    (w, d, h), scale = sprite.size, projection.tile_width / sprite.tile_pixels
    shift = (scale * (now - was) for now, was in zip(sprite.anchor, tile.anchor, strict=True))
    middle = [
        snapped(0.5 + along - side / 2, side, 1) + side / 2 - 0.5
        for along, side in zip(projection.to_ground(*shift), (w, d), strict=True)
    ]
    across, down = projection.to_screen(middle[0], middle[1], 0)
    anchor = tile.anchor[0] + across / scale, tile.anchor[1] + down / scale
    h += (anchor[1] - sprite.anchor[1]) * scale / projection.height_step
    h = max(math.floor(4 * h + 0.25) / 4, 0)
    storey = projection.tile_height / projection.height_step
    # A block that is drawn with a rim must still carry the tile one cell behind it.
    rim = h % storey if h > storey and h % storey < 0.3 * storey else 0
    return replace(sprite, anchor=anchor, size=(w, d, h - rim))


def shrunk_to_fit(opaque: Mask, w: float, d: float, projection: Projection) -> float:
    """The `tile_pixels` at which a picture is no wider than a footprint. It is never enlarged."""
    columns = np.flatnonzero(opaque.any(axis=0))
    width = int(np.ptp(columns)) + 1 if len(columns) else opaque.shape[1]
    return min(max(math.ceil(2 * width / (w + d)), projection.tile_width), ANCHOR_REACH)


def fit(
    opaque: Mask, w: float, d: float, tile_pixels: float, projection: Projection
) -> tuple[Point, float]:
    """The anchor and the height that stand a picture on a footprint.

    A picture of a box is lowered until it meets the footprint's near edges. One that would then
    leave the footprint mostly bare, such as a figure or a post, stands on its middle. One that is
    wider than the footprint, such as a tree, stands with its foot there and overhangs.
    """
    rows, columns = np.nonzero(opaque if opaque.any() else ~opaque)
    slope = projection.tile_height / projection.tile_width
    half_width, half_height = (w + d) * tile_pixels / 4, (w + d) * tile_pixels * slope / 4
    if np.ptp(columns) + 1 > 2 * (half_width + _RIM):
        foot = columns[rows >= rows.max() - half_height]
    else:
        foot = columns
    anchor_x = float(foot.min() + foot.max() + 1) / 2
    across, down = columns + 0.5 - anchor_x, rows + 0.5
    within = np.abs(across) <= max(half_width + _RIM, np.abs(across).min())
    across, down = across[within], down[within]
    near_corner = (w - d) * tile_pixels / 4
    floor = np.maximum(half_height - np.abs(across - near_corner) * slope, -half_height)
    far_edge = np.minimum(np.abs(across + near_corner) * slope - half_height, half_height)
    lowest, highest = float((down - floor).max()), float((down - far_edge).min())
    near_half = w * d * tile_pixels**2 * slope / 4
    if lowest - highest <= 2 * _RIM and len(down) > near_half:
        return (anchor_x, round((lowest + highest) / 2)), 0
    anchor_y = math.ceil(lowest - 0.25)
    if np.count_nonzero(down > anchor_y) < 0.6 * near_half:
        anchor_y = max(anchor_y, int(rows.max()) + 1)
    unit = projection.height_step * tile_pixels / projection.tile_width
    height = math.ceil(4 * (anchor_y - highest - 0.25) / unit) / 4
    return (anchor_x, anchor_y), min(max(height, 0), LONGEST)
