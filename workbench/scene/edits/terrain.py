"""Painting and shaping the ground. What stands on it goes up and down with it."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.art.rules import TileRules
from workbench.core.model.sheets import Art, with_art
from workbench.core.model.tables import TableChanges
from workbench.grid.cells import Cell, Cells
from workbench.scene import footing
from workbench.scene.edits.objects import with_boxes
from workbench.scene.edits.tiles import with_material_shown
from workbench.scene.forms import Solids, slopes_among
from workbench.scene.ground import HIGHEST_LEVEL, LEVEL, SIDES, Ground, Tiles
from workbench.scene.materials import Material, check_materials
from workbench.scene.model import Scene, SceneSettings
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.relation import TOLERANCE


def with_layout(scene: Scene, layout: SceneSettings) -> Scene:
    if layout == scene.layout:
        return scene
    return replace(scene, layout=layout, ground=scene.ground.covering(layout.width, layout.depth))


def paint(scene: Scene, cells: ArrayLike, material: int) -> Scene:
    """Paint cells `(x, y)` with a material, which is counted from 1. 0 is no ground."""
    y, x = at = _on_show(scene, cells)
    materials = _with(scene.ground.materials, at, material)
    painted = reshaped(scene, replace(scene.ground, materials=materials))
    if not scene.tiles:
        return painted
    return with_material_shown(painted, x, y, scene.materials[material - 1] if material else None)


def raise_ground(scene: Scene, cells: ArrayLike, height: float) -> Scene:
    """Raise these tiles. A negative height lowers them, as far as 0."""
    at = _on_show(scene, cells)
    levels = (scene.ground.levels[at] + np.rint(height / LEVEL)).clip(0, HIGHEST_LEVEL)
    return reshaped(scene, replace(scene.ground, levels=_with(scene.ground.levels, at, levels)))


def level_ground(scene: Scene, cells: ArrayLike, height: float) -> Scene:
    """Make these tiles flat, at this height."""
    at, ground = _on_show(scene, cells), scene.ground
    levels = _with(ground.levels, at, min(max(round(height / LEVEL), 0), HIGHEST_LEVEL))
    return reshaped(scene, Ground(ground.materials, levels, _with(ground.ramps, at, 0)))


def lay_ramp(scene: Scene, start: Cell, end: Cell) -> Scene:
    """Slope the rectangle between two tiles evenly, from the lower one up to the higher one.

    The higher tile's row stays flat. A single tile slopes up to its highest neighbour, and a
    level stretch to the higher ground at either of its ends.
    """
    ground, last = scene.terrain, np.subtract(scene.terrain.size, 1)
    ends = [np.clip(each, 0, last) for each in (start, end)]
    if start == end:
        ends += [np.clip(ends[0] + step, 0, last) for step in SIDES]
    elif ground.feet[ends[0][1], ends[0][0]] == ground.feet[ends[1][1], ends[1][0]]:
        ends = _with_hill_beyond(ground, *ends)
    foot = min(ends[:2], key=lambda cell: ground.feet[cell[1], cell[0]])
    top = max(ends, key=lambda cell: ground.feet[cell[1], cell[0]])
    low, high = (int(ground.feet[y, x]) for x, y in (foot, top))
    if low == high:
        return scene
    axis = _axis_of_climb(ground, foot, top)
    (x0, y0), (x1, y1) = np.minimum(foot, top), np.maximum(foot, top)
    y, x = np.mgrid[y0 : y1 + 1, x0 : x1 + 1]
    shares = ((x, y)[axis] - foot[axis]) / (top[axis] - foot[axis])
    at, levels = (y[shares < 1], x[shares < 1]), np.rint(low + (high - low) * shares[shares < 1])
    side = axis + 2 if top[axis] < foot[axis] else axis
    materials, old_levels, old_ramps = scene.ground.arrays
    sloped = Ground(materials, _with(old_levels, at, levels), _with(old_ramps, at, side + 1))
    return reshaped(scene, sloped)


def remove_ramps(scene: Scene, cells: ArrayLike) -> Scene:
    ramps = _with(scene.ground.ramps, _on_show(scene, cells), 0)
    return reshaped(scene, replace(scene.ground, ramps=ramps))


def define_materials(scene: Scene, changes: TableChanges[Material]) -> Scene:
    """Replace the table of materials. Tiles follow their row, or else take the first."""
    check_materials(changes.rows)
    moves, names = changes.moves, changes.names(scene.materials)
    numbers = np.array([0, *(moves.get(old, 0) + 1 for old in range(len(names)))], np.uint8)
    ground = replace(scene.ground, materials=numbers[scene.ground.materials])
    sprites = tuple(
        replace(each, terrain=tuple(names.get(name, "") for name in each.terrain))
        if each.terrain
        else each
        for each in scene.sprites
    )
    subjects = {
        key: new and renamed
        for old, new in names.items()
        for key, renamed in zip(Material(old).subjects, Material(new).subjects, strict=True)
    }
    changed = replace(
        scene,
        sprites=sprites,
        ground=ground,
        materials=changes.rows,
        tileset=scene.tileset.renamed(subjects),
    )
    return scene if changed == scene else changed


def set_tileset(scene: Scene, rules: TileRules, art: Art) -> Scene:
    """`art` is the scene's, with the sheets that the rules need. Unused sheets are dropped."""
    changed = replace(scene, tileset=rules)
    used = changed.sheets_in_use
    changed = with_art(changed, tuple(each for each in art if each.id in used))
    return scene if changed == scene else changed


def _with_hill_beyond(ground: Ground, start: Cells, end: Cells) -> list[Cells]:
    """The ends of a level stretch, with one moved a tile further if the ground is higher there."""
    reach, last = end - start, np.subtract(ground.size, 1)
    for axis in np.argsort(-np.abs(reach)):
        step = np.where(np.arange(2) == axis, np.sign(reach), 0)
        for foot, top in ((start, end + step), (end, start - step)):
            x, y = beyond = np.clip(top, 0, last)
            if ground.feet[y, x] > ground.feet[foot[1], foot[0]]:
                return [foot, beyond]
    return [start, end]


def _axis_of_climb(ground: Ground, foot: Cells, top: Cells) -> int:
    """The axis along which the ground rises more, or else the longer one."""
    (x0, y0), (x1, y1), feet = foot, top, ground.feet.astype(int)
    along_x = feet[y0, x1] - feet[y0, x0] + feet[y1, x1] - feet[y1, x0]
    along_y = feet[y1, x0] - feet[y0, x0] + feet[y1, x1] - feet[y0, x1]
    return int((along_y, abs(y1 - y0)) > (along_x, abs(x1 - x0)))


def _on_show(scene: Scene, cells: ArrayLike) -> tuple[Ints, Ints]:
    """The index into the ground's arrays of those of some cells that lie in the scene."""
    x, y = scene.on_show(cells)
    return y, x


def _with(tiles: Tiles, at: tuple[Ints, Ints], values: ArrayLike) -> Tiles:
    """A copy with these values, or the same array if it has them, which the history shares."""
    if (tiles[at] == values).all():
        return tiles
    changed = tiles.copy()
    changed[at] = values
    return changed


def reshaped(scene: Scene, ground: Ground) -> Scene:
    """Replace the ground. What stands on it goes up and down with it."""
    if all(new is old for new, old in zip(ground.arrays, scene.ground.arrays, strict=True)):
        return scene
    changed = scene.with_ground(ground)
    if not (scene.terrain.peak or changed.terrain.peak):
        return changed
    rows = np.flatnonzero(scene.solid)
    boxes = scene.boxes[rows]
    before, after = (each.terrain.heights_under(boxes) for each in (scene, changed))
    rested = np.abs(boxes[:, 2] - before) < TOLERANCE
    lifts = np.where(rested, after - boxes[:, 2], 0)
    lifts[np.abs(lifts) < TOLERANCE] = 0
    # What was stacked on a thing that moves goes with it, from the bottom up.
    carriers, slopes = np.flatnonzero(lifts), slopes_among(scene.forms[rows])
    while len(carriers):
        below, above = footing.stacked_pairs(boxes[carriers], boxes)
        below = carriers[below]
        tops = Solids(boxes[below], slopes[below], below).tops_under(boxes[above])
        on_top = np.abs(tops - boxes[above, 2]) < TOLERANCE
        carried = on_top & (lifts[above] == 0) & ~rested[above]
        lifts[above[carried]] = lifts[below[carried]]
        carriers = np.unique(above[carried])
    lifts = np.where(after != before, np.maximum(lifts, after - boxes[:, 2]), lifts)
    moved = np.flatnonzero(lifts)
    boxes[:, 2] += lifts
    return with_boxes(changed, rows[moved].tolist(), boxes[moved])
