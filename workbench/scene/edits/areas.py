"""Rectangles of ground, with their heights, their tiles and what stands on them."""

from dataclasses import replace

import numpy as np

from workbench.core import Text, limits
from workbench.core.model.sheets import with_sheets
from workbench.grid.cells import Cell, Rect, cells_of, cut_out
from workbench.scene.edits.copying import excerpt, with_art_of, with_copies
from workbench.scene.edits.objects import move, remove
from workbench.scene.edits.terrain import reshaped
from workbench.scene.edits.tiles import with_ground_under, with_tiles
from workbench.scene.ground import Ground
from workbench.scene.materials import MOST_MATERIALS
from workbench.scene.model import Scene
from workbench.scene.sorting.index import Ints
from workbench.scene.tiles import LayerTiles


def standing_on(scene: Scene, area: Rect) -> list[int]:
    """The ids of the objects that can be picked and have their middle in an area."""
    middles = scene.boxes[:, :2] + scene.boxes[:, 3:5] / 2 - area[:2]
    within = ((middles >= 0) & (middles < area[2:])).all(axis=1) & scene.within_reach
    return [scene.objects[row].id for row in np.flatnonzero(within).tolist()]


def copy_area(scene: Scene, area: Rect, *, with_objects: bool = True) -> Scene:
    """Make a scene of an area. Hidden and locked layers stay behind."""
    area = area.clipped(Rect(0, 0, *scene.terrain.size))
    area = area._replace(w=max(area.w, 1), h=max(area.h, 1))
    tiles = tuple(replace(each, sprites=cut_out(each.sprites, area)) for each in scene.free_tiles)
    copied = excerpt(
        scene,
        standing_on(scene, area) if with_objects else (),
        {sprite for each in tiles for sprite in each.used},
    )
    of_ground = (each for each in scene.art if each.id in scene.tileset.sheet_ids)
    art = {each.id: each for each in (*copied.art, *of_ground)}
    return replace(
        move(copied, copied.rows, -area.x, -area.y),
        layout=replace(scene.layout, width=area.w, depth=area.h),
        ground=Ground(*(cut_out(each, area) for each in scene.terrain.arrays)),
        materials=scene.materials,
        tileset=replace(scene.tileset, tilesets=()),
        art=tuple(art.values()),
        tiles=tiles,
    )


def clear_area(scene: Scene, area: Rect) -> Scene:
    """Remove what stands on an area, and its tiles. Its ground becomes flat, like that round it."""
    return _flattened(remove(scene, standing_on(scene, area)), area)


def paste_area(scene: Scene, copied: Scene, corner: Cell, *, at_home: bool = False) -> Scene:
    """Lay a copied area with its far corner on a cell. What stood there rides on the new ground."""
    laid = _laid(scene, copied, corner)
    places = copied.boxes + np.array([*corner, 0, 0, 0, 0])
    return with_copies(laid, copied, places, at_home=at_home) if copied.objects else laid


def move_area(scene: Scene, area: Rect, by: Cell) -> Scene:
    """Move an area. Its objects keep their ids."""
    area, ids = area.clipped(Rect(0, 0, *scene.terrain.size)), standing_on(scene, area)
    if not (area.w and area.h):
        return scene
    bare = _flattened(remove(scene, ids), area)
    laid = _laid(bare, copy_area(scene, area, with_objects=False), area.moved(*by)[:2])
    riders = move(scene, ids, *by).by_id
    return replace(
        laid, objects=tuple(laid.by_id.get(each.id) or riders[each.id] for each in scene.objects)
    )


def _with_ground_under_fixed_tiles(scene: Scene, x: Ints, y: Ints) -> Scene:
    """Put the ground back under the tiles of hidden and locked layers, which never move."""
    fixed = {each.id for each in scene.layers if each.hidden or each.locked}
    stays = np.zeros(len(x), np.bool_)
    for each in (each for each in scene.tiles if each.layer in fixed):
        stays |= each.view(*scene.terrain.size)[y, x] > 0
    return with_ground_under(scene, x[stays], y[stays]) if stays.any() else scene


def _flattened(scene: Scene, area: Rect) -> Scene:
    whole, ground = Rect(0, 0, *scene.terrain.size), scene.ground
    area = area.clipped(whole)
    rim = np.zeros(ground.materials.shape, np.bool_)
    rim[area.grown(1).clipped(whole).slices] = True
    rim[area.slices] = False
    materials, levels, ramps = (each.copy() for each in ground.arrays)
    for array in (materials, levels):
        array[area.slices] = np.bincount(array[rim], minlength=1).argmax()
    ramps[area.slices] = 0
    if any(each.used for each in scene.tiles):
        materials[area.slices] = 0
    y, x = (each.ravel() for each in np.mgrid[area.slices])
    tiles = [each.painted(x, y, 0) for each in scene.free_tiles]
    flat = Ground(materials, levels, ramps)
    bare = with_tiles(scene if flat == ground else reshaped(scene, flat), tiles)
    return _with_ground_under_fixed_tiles(bare, x, y)


def _laid(scene: Scene, copied: Scene, corner: Cell) -> Scene:
    """Lay a copy's ground and tiles. Where it has no ground, the scene keeps its own."""
    u, v = cells_of(copied.ground.materials > 0).T
    x, y = u + corner[0], v + corner[1]
    kept = (x >= 0) & (y >= 0) & (x < scene.layout.width) & (y < scene.layout.depth)
    x, y, u, v = (each[kept] for each in (x, y, u, v))
    scene, numbers = _with_materials_of(scene, copied)
    arrays = [each.copy() for each in scene.ground.arrays]
    for array, new in zip(
        arrays, (numbers[copied.ground.materials], *copied.ground.arrays[1:]), strict=True
    ):
        array[y, x] = new[v, u]
    scene, sprites = with_art_of(reshaped(scene, Ground(*arrays)), copied)
    own = {each.name: each.id for each in scene.layers}
    names = {each.id: each.name for each in copied.layers}
    for each in copied.tiles:
        is_same = any(
            (layer.id, layer.name) == (each.layer, names[each.layer]) for layer in scene.layers
        )
        layer = each.layer if is_same else own.get(names[each.layer], scene.layers[-1].id)
        blank = replace(LayerTiles.blank(layer), offset=each.offset, color=each.color)
        under = scene.tiles_of(layer) or blank
        ids = np.array(
            [sprites.get(sprite, 0) for sprite in each.sprites[v, u].tolist()], np.uint32
        )
        drawn = (ids > 0) | (is_same or names[each.layer] in own)
        scene = with_tiles(scene, [under.painted(x[drawn], y[drawn], ids[drawn])])
    return _with_ground_under_fixed_tiles(scene, x, y)


def _with_materials_of(scene: Scene, copied: Scene) -> tuple[Scene, np.typing.NDArray[np.uint8]]:
    """Add the materials that the scene lacks, with their tiles, and give each one's number."""
    known = {each.name for each in scene.materials}
    used = (
        copied.materials[each - 1] for each in np.unique(copied.ground.materials).tolist() if each
    )
    if new := [each for each in used if each.name not in known]:
        limits.require_within(
            len(known) + len(new), MOST_MATERIALS, Text("the number of materials")
        )
        subjects = {subject for each in new for subject in each.subjects}
        theirs = replace(
            copied.tileset,
            rules=tuple(each for each in copied.tileset.rules if each.subject in subjects),
        )
        art, sheets = with_sheets(
            scene.art, (each for each in copied.art if each.id in theirs.sheet_ids), scene.next_id
        )
        rules = replace(
            scene.tileset, rules=scene.tileset.rules + theirs.with_sheet_ids(sheets).rules
        )
        scene = replace(scene, materials=(*scene.materials, *new), tileset=rules, art=art)
    numbers = {each.name: number for number, each in enumerate(scene.materials, 1)}
    return scene, np.array([0, *(numbers.get(each.name, 0) for each in copied.materials)], np.uint8)
