"""Making ground and storeys of a map whose layers are stacks of blocks."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.model.ids import fresh_ids
from workbench.core.progress import report
from workbench.grid.cells import Mask
from workbench.scene import edits
from workbench.scene.edits.sprites import following
from workbench.scene.edits.storeys import grounded, stacked_by_layer, with_zones_on_top
from workbench.scene.edits.tiles import with_ground_under, with_tiles
from workbench.scene.fitting import Prism, Rgba, Silhouette, fitted, prism_of, tile_of
from workbench.scene.footing import tiled_cells
from workbench.scene.kits.pictures import frames_of
from workbench.scene.kits.terraces import ground_cells
from workbench.scene.materials import is_walkable
from workbench.scene.model import Scene, Sprite
from workbench.scene.projection import Point
from workbench.scene.tiles import LayerTiles


def in_storeys(scene: Scene) -> Scene:
    """Make the lowest blocks the ground, and solid objects of the tiles above it.

    Everything is still seen where it was, though the whole picture moves.
    """
    layers = [own for each in scene.layers if (own := scene.tiles_of(each.id)) and own.used]
    used = {each.sprite for each in scene.objects}.union(*(each.used for each in layers))
    tiles = {
        each.id: each for each in scene.sprites if each.id in used and each.tile and not each.solid
    }
    pictures = frames_of(tiles.values(), scene.art)
    blocks = {
        key: found for key, each in pictures.items() if (found := _block_of(tiles[key], each))
    }
    floors = [
        each
        for each in layers
        if 2 * np.isin(each.sprites, list(blocks)).sum() > np.count_nonzero(each.sprites)
    ]
    if not floors:
        raise DocumentError(Text("no tile layer is made of blocks"))
    upper = layers[[each.layer for each in layers].index(floors[0].layer) + 1 :]
    block = tile_of([blocks[each] for each in floors[0].used & blocks.keys()])
    rises = Counter(
        round(low.offset[1] - high.offset[1]) for low, high in pairwise([floors[0], *upper])
    )
    step = next(
        (each for each, _ in rises.most_common() if 2 <= each <= 512), scene.layout.tile_height
    )
    is_a_cube = abs(block.side / step - 1) < 0.15
    x, y = np.add(floors[0].offset, block.anchor).tolist()
    shift = x, y - (step if is_a_cube else block.side)
    may_be_terraces = upper if is_a_cube and step == scene.layout.tile_height else []
    ground = ground_cells(floors[0], may_be_terraces, blocks, scene.terrain.size)
    scene = _shifted(_with_objects_but_for(scene, [floors[0], *upper], ground), shift)
    scene = replace(scene, layout=replace(scene.layout, height_step=step))
    y, x = np.nonzero((scene.terrain.materials > 0) | tiled_cells(scene))
    scene = _with_solids(
        with_ground_under(scene, x, y),
        tiles,
        pictures,
        block if is_a_cube else block._replace(side=step),
    )
    return with_zones_on_top(grounded(stacked_by_layer(scene, 1)))


def solid_of(tile: Sprite, pixels: Rgba, block: Prism) -> Sprite:
    """Fit a box to a tile. The block's anchor is counted from the tile's."""
    anchor = tile.anchor[0] + block.anchor[0], tile.anchor[1] + block.anchor[1]
    outline = Silhouette.of_pixels(pixels)
    size, form, facing, is_flat = fitted(tile.name, pixels, outline, block._replace(anchor=anchor))
    return replace(
        tile,
        size=size,
        anchor=anchor,
        solid=True,
        form=form,
        facings=(2 * facing,) if facing else (),
        walkable=is_flat and is_walkable(tile.name),
        terrain=(),
        group=f"{tile.group} (solid)",
    )


def _block_of(tile: Sprite, pixels: Rgba) -> Prism | None:
    """The block in a tile, with its anchor counted from the tile's own."""
    found = prism_of(Silhouette.of_pixels(pixels))
    if not found or found.side < found.depth / 4 or abs(found.width / tile.tile_pixels - 1) > 0.2:
        return None
    return found._replace(
        anchor=(found.anchor[0] - tile.anchor[0], found.anchor[1] - tile.anchor[1])
    )


def _with_objects_but_for(scene: Scene, layers: list[LayerTiles], ground: dict[int, Mask]) -> Scene:
    """Make objects of these layers' tiles, but for those in the cells of the ground."""
    staying, leaving = [], []
    for tiles in layers:
        is_ground = ground.get(tiles.layer, np.zeros_like(tiled_cells(scene)))
        y, x = np.nonzero(is_ground)
        leaving.append(tiles.painted(x, y, 0))
        y, x = np.nonzero(~is_ground)
        staying.append(tiles.painted(x, y, 0))
    loosened = edits.tiles_to_objects(with_tiles(scene, leaving), {each.layer for each in layers})
    return with_tiles(loosened, staying)


def _shifted(scene: Scene, by: Point) -> Scene:
    """Move the scene's origin by so many pixels."""

    def moved(tiles: LayerTiles) -> LayerTiles:
        return replace(tiles, offset=(tiles.offset[0] - by[0], tiles.offset[1] - by[1]))

    dx, dy = scene.layout.projection.to_ground(*by)
    source = scene.source and replace(
        scene.source, shift=(scene.source.shift[0] + by[0], scene.source.shift[1] + by[1])
    )
    return replace(
        edits.move(scene, scene.rows, -dx, -dy), tiles=tuple(map(moved, scene.tiles)), source=source
    )


def _with_solids(
    scene: Scene, tiles: dict[int, Sprite], pictures: dict[int, Rgba], block: Prism
) -> Scene:
    """Give the objects that show tiles solid copies of their sprites."""
    shown = sorted(pictures.keys() & {each.sprite for each in scene.objects})
    solids = {}
    for done, (key, number) in enumerate(
        zip(shown, fresh_ids(scene.next_id, len(shown)), strict=True)
    ):
        report(done / len(shown))
        solids[key] = replace(solid_of(tiles[key], pictures[key], block), id=number)
    things = [
        replace(
            following(scene, each, tiles[each.sprite or 0], new),
            sprite=new.id,
            facing=new.drawn_facing,
        )
        for each in scene.objects
        if (new := solids.get(each.sprite or 0))
    ]
    return edits.revise(replace(scene, sprites=(*scene.sprites, *solids.values())), things)
