"""Painting tile layers, with single tiles or with the terrain of a Wang set."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.art.autotile import AROUND
from workbench.core import DocumentError, Text, limits
from workbench.core.model.ids import fresh_ids
from workbench.grid.cells import Rect, cells_of, cut_out, widened
from workbench.scene.edits.objects import tidy_boxes
from workbench.scene.footing import tiled_cells
from workbench.scene.ground import LEVEL, MOST_LUCK, luck_of
from workbench.scene.materials import MOST_MATERIALS, NO_GROUND, PLAIN_GROUND, TILED, Material
from workbench.scene.model import Scene, Sprite
from workbench.scene.shapes import of_sprite
from workbench.scene.sorting.index import Ints
from workbench.scene.tiles import MOST_TILES, LayerTiles


def paint_tiles(scene: Scene, layer_id: int, cells: ArrayLike, sprite_id: int) -> Scene:
    """Put a tile in cells `(x, y)` of a layer, or with 0 erase. The ground under them follows."""
    x, y = scene.on_show(cells)
    if any(each.id == layer_id and (each.locked or each.hidden) for each in scene.layers):
        raise DocumentError(Text("this layer is locked or hidden"))
    old = scene.tiles_of(layer_id) or LayerTiles.blank(layer_id)
    if (tiles := old.painted(x, y, sprite_id)) is old:
        return scene
    return with_ground_under(with_tiles(scene, [tiles]), x, y)


def with_tiles(scene: Scene, changed: Iterable[LayerTiles]) -> Scene:
    tiles = tuple({each.layer: each for each in (*scene.tiles, *changed)}.values())
    if len(tiles) == len(scene.tiles) and all(
        a is b for a, b in zip(tiles, scene.tiles, strict=True)
    ):
        return scene
    cells = sum(each.sprites.size for each in tiles)
    limits.require_within(cells, MOST_TILES, Text("the number of tiles"))
    return scene.with_ground(scene.ground, tiles)


def with_ground_under(scene: Scene, x: Ints, y: Ints) -> Scene:
    """Give cells the ground that their tiles show. Where you painted another, that stays."""
    names = {each.name for each in scene.materials}
    if PLAIN_GROUND.name not in names and len(names) < MOST_MATERIALS:
        scene = replace(scene, materials=(*scene.materials, PLAIN_GROUND))
    own = [each for each in scene.materials if each.pattern == TILED]
    numbers = {each.name: number for number, each in enumerate(scene.materials, 1)}
    found = np.where(tiled_cells(scene)[y, x], numbers.get(PLAIN_GROUND.name, 1), NO_GROUND)
    for tiles in filter(None, (scene.tiles_of(each.id) for each in scene.layers)):
        ids, places = np.unique(tiles.view(*scene.terrain.size)[y, x], return_inverse=True)
        terrains = np.array(
            [numbers.get(_main_terrain(scene.sprite(each)), 0) for each in ids.tolist()]
        )
        found = np.where(terrains[places], terrains[places], found) if len(ids) else found
    materials = scene.ground.materials.copy()
    follows = np.isin(materials[y, x], [NO_GROUND, *(numbers[each.name] for each in own)])
    materials[y[follows], x[follows]] = found[follows]
    return scene.with_ground(replace(scene.ground, materials=materials))


def with_material_shown(scene: Scene, x: Ints, y: Ints, material: Material | None) -> Scene:
    """Make the tile layers show a material: by its Wang set, or by making way for its own art."""
    layers = scene.free_tiles
    if material is None or material.pattern != TILED:
        return with_tiles(scene, [each.painted(x, y, 0) for each in layers])
    flat = [each for each in scene.sprites if len(each.terrain) == 8 and not each.solid]
    having = next((each for each in flat if material.name in each.terrain), None)
    if not (having and layers and len(x)):
        return scene
    wang = [each for each in flat if each.group == having.group]
    tiles = max(layers, key=lambda each: np.isin(each.sprites, [tile.id for tile in wang]).sum())
    return with_tiles(scene, [_with_terrain(scene, tiles, wang, x, y, material.name)])


def tiles_to_objects(
    scene: Scene,
    layer_ids: Collection[int] | None = None,
    sprite_ids: Collection[int] | None = None,
) -> Scene:
    """Make an object of each tile of these layers that shows one of these sprites."""
    things, left, ground = list(scene.objects), [], scene.terrain
    for tiles in (each for each in scene.tiles if layer_ids is None or each.layer in layer_ids):
        shown = tiles.view(*ground.size)
        y, x = np.nonzero(shown if sprite_ids is None else np.isin(shown, list(sprite_ids)))
        limits.require_within(
            len(things) + len(x), limits.SCENE_OBJECTS, Text("the number of objects")
        )
        dx, dy = scene.layout.projection.to_ground(*tiles.offset)
        places = np.column_stack(
            [x + dx, y + dy, ground.feet[y, x] * LEVEL, np.outer(np.ones(len(x)), (1, 1, 0))]
        )
        models = {
            each.id: replace(of_sprite(each), layer=tiles.layer, color=tiles.color)
            for each in scene.sprites
            if each.id in tiles.used
        }
        ids = fresh_ids(scene.next_id + len(things) - len(scene.objects), len(x))
        things += (
            replace(models[sprite], id=number, box=box)
            for sprite, number, box in zip(
                shown[y, x].tolist(), ids, tidy_boxes(places), strict=True
            )
        )
        left.append(tiles.painted(x, y, 0))
    if len(things) == len(scene.objects):
        return scene
    bared = with_tiles(scene, left)
    y, x = np.nonzero(tiled_cells(scene) & (ground.tops == 0))
    return replace(with_ground_under(bared, x, y), objects=tuple(things))


def without_tiles(scene: Scene, sprite_ids: Collection[int]) -> Scene:
    found = ((each, np.nonzero(np.isin(each.sprites, list(sprite_ids)))) for each in scene.tiles)
    return with_tiles(scene, [each.painted(x, y, 0) for each, (y, x) in found])


def _main_terrain(sprite: Sprite | None) -> str:
    """The material that covers most of a tile, or the first of two that cover half each."""
    names = sorted(filter(None, sprite.terrain)) if sprite else []
    return max(names, key=names.count, default="")


def _with_terrain(
    scene: Scene, tiles: LayerTiles, wang: list[Sprite], x: Ints, y: Ints, name: str
) -> LayerTiles:
    """Give cells a terrain all round, and their neighbours the tiles that fit."""
    names = ["", *{each for tile in wang for each in tile.terrain} - {""}]
    table = np.array([[names.index(each) for each in tile.terrain] for tile in wang])
    shown = tiles.view(*scene.terrain.size)
    painted = np.zeros(scene.terrain.materials.shape, np.bool_)
    painted[y, x] = True
    rows = {tile.id: row for row, tile in enumerate(wang)}
    x, y = cells_of(widened(painted) & (painted | np.isin(shown, list(rows)))).T
    wanted = table[[rows.get(each, 0) for each in shown[y, x].tolist()]]
    around = cut_out(painted, Rect(0, 0, *scene.terrain.size).grown(1))
    touched = np.column_stack(
        [
            painted[y, x]
            | around[y + 1 + dy, x + 1]
            | around[y + 1, x + 1 + dx]
            | around[y + 1 + dy, x + 1 + dx]
            for dx, dy in AROUND
        ]
    ) & table.any(axis=0)
    before, wanted = wanted, np.where(touched, names.index(name), wanted)
    changes = (before != wanted).any(axis=1) | ~np.isin(shown[y, x], list(rows))
    cases, which = np.unique(np.hstack([wanted, touched])[changes], axis=0, return_inverse=True)
    x, y, chosen = x[changes], y[changes], np.zeros(changes.sum(), np.uint32)
    draws = luck_of(x, y) / MOST_LUCK
    for number, case in enumerate(cases):
        # What was just painted matters more than what was there.
        misses = ((table != case[:8]) * (1 + 8 * case[8:])).sum(axis=1)
        fitting = [
            tile for tile, missed in zip(wang, misses, strict=True) if missed == misses.min()
        ]
        ends = np.cumsum([tile.weight + 1e-9 for tile in fitting])
        here = which.ravel() == number
        ids = np.array([tile.id for tile in fitting])
        chosen[here] = ids[ends.searchsorted(draws[here] * ends[-1])]
    return tiles.painted(x, y, chosen)
