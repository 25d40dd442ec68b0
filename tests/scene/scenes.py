"""Seeded boxes to sort, and a ray cast that knows nothing of the sorter."""

from dataclasses import replace

import numpy as np

from workbench.core.model.sheets import Sheet
from workbench.io.images import png_of
from workbench.iso import Projection
from workbench.scene import edits
from workbench.scene.formats.letters import tiles_from_rows
from workbench.scene.ground import LEVEL, Ground
from workbench.scene.materials import LETTERS
from workbench.scene.model import Box, Route, Scene, SceneSettings, Sprite
from workbench.scene.shapes import built_in, of_sprite

CYCLE = np.array([(1, 0, 1, 1, 2, 1), (0, 0, 2, 2, 1, 1), (0, 1, 0, 1, 1, 3)], float)


def apart(candidates):
    """Those boxes that intersect no earlier one."""
    kept = np.empty((0, 6))
    for box in candidates:
        gaps = np.maximum(kept[:, :3] - box[:3] - box[3:], box[:3] - kept[:, :3] - kept[:, 3:])
        if (gaps.max(axis=1) > -1e-9).all():
            kept = np.vstack([kept, box])
    return kept


def on_the_ground(rng):
    boxes = np.hstack([rng.uniform(0, 12, (120, 3)), rng.uniform(0.2, 4, (120, 3))])
    boxes[:, 2] = 0
    return apart(boxes)


def stacked(rng):
    """Dropped one by one. Tenths make many touch by sums such as 0.1 + 0.2."""
    boxes = np.hstack([rng.integers(0, 60, (60, 3)), rng.integers(2, 25, (60, 3))]) * 0.1
    for row, box in enumerate(boxes):
        earlier = boxes[:row]
        low, high = earlier[:, :2], earlier[:, :2] + earlier[:, 3:5]
        under = ((low < box[:2] + box[3:5] - 1e-9) & (box[:2] < high - 1e-9)).all(axis=1)
        box[2] = (earlier[under, 2] + earlier[under, 5]).max(initial=0)
    return boxes


def woven(rng, count=150, side=7):
    """Rods along all three axes, which hide each other in many cycles."""
    boxes = np.hstack([rng.integers(0, side, (count, 3)), np.ones((count, 3))])
    boxes[np.arange(count), rng.integers(3, 6, count)] = rng.integers(2, 7, count)
    return apart(boxes)


def scaffolding(side):
    """Long rods along all three axes, nearly all in one knot of cycles."""
    length = 2 * side
    rods = [
        [(0, i, j, length, 1, 1), (i, 0, j + 1, 1, length, 1), (i + 1, j + 1, 0, 1, 1, length)]
        for i in range(0, length, 2)
        for j in range(0, length, 2)
    ]
    return np.array(rods, float).reshape(-1, 6)


def with_sheets(rng):
    """Rods, and boxes with no thickness that lie between them."""
    sheets = np.hstack([rng.uniform(0, 7, (150, 3)), rng.uniform(0.5, 3, (150, 3))])
    sheets[np.arange(150), rng.integers(3, 6, 150)] = 0
    return apart(np.vstack([woven(rng, 40), sheets]))


def sample_rays(boxes, rng, count=3000):
    """A point of each ray: all inside some box, so that few rays are wasted."""
    chosen = boxes[rng.integers(0, len(boxes), count)]
    return chosen[:, :3] + chosen[:, 3:] * rng.random((count, 3))


def hits(boxes, points, projection):
    """`[ray, box]`: how far towards the eye the ray's middle in the box is, or -inf."""
    towards_eye = np.array([1, 1, projection.tile_height / projection.height_step])
    enters = ((boxes[:, :3] - points[:, None]) / towards_eye).max(axis=2)
    leaves = ((boxes[:, :3] + boxes[:, 3:] - points[:, None]) / towards_eye).min(axis=2)
    return np.where(enters <= leaves + 1e-12, (enters + leaves) / 2, -np.inf)


def wrong_samples(boxes, drawn, points, projection=Projection()):  # noqa: B008
    """How many rays see another box than the one that was painted last on them."""
    pieces, owners = drawn
    seen = hits(boxes, points, projection).argmax(axis=1)
    covered = hits(pieces, points, projection) > -np.inf
    assert covered.any(axis=1).all()
    painted = owners[len(pieces) - 1 - covered[:, ::-1].argmax(axis=1)]
    return int((seen != painted).sum())


def signpost():
    """A red board with a blue left end, on a post: 16 × 24 pixels."""
    pixels = np.zeros((24, 16, 4), np.uint8)
    pixels[8:, 7:9] = (120, 80, 40, 255)
    pixels[:8] = (230, 30, 30, 255)
    pixels[:8, :4] = (30, 30, 230, 255)
    return pixels


SIGN_SHEET = Sheet(1, "Sign", data=png_of(signpost()))
SIGN = Sprite(90, "Sign", 1, (1, 1, 1.5), (8, 24), 30)


def with_sprite(scene, sprite=SIGN, sheet=SIGN_SHEET, at=(0, 0)):
    return edits.add(edits.put_sprite(scene, sprite, sheet), [of_sprite(sprite, *at)])


def flat_town():
    """A house, a tower, a hedge, a tree, a crate, and a bus that passes behind the hedge."""
    rows = ["ggggggg", "ggggggg", "ggsgggg", "rrrrrrr", "rrrrrrr", "ggggggs", "ggggsww"]
    ground = Ground.flat(tiles_from_rows(rows, LETTERS, "ground"))
    things = (
        replace(built_in("house", 1, 0), name="House", facing=1),
        replace(built_in("tower", 5, 0), name="Tower", facing=1),
        replace(built_in("hedge", 1, 5), name="Hedge"),
        replace(built_in("tree", 0, 2), name="Tree"),
        replace(built_in("crate", 6, 2), name="Crate"),
        replace(built_in("bus", 0, 4), name="Bus", path=Route(((5, 0, 0),), speed=1.25)),
    )
    return edits.add(Scene(SceneSettings(7, 7, compare_orders=True), ground), things)


def hilly(rng, side=7, count=40):
    """Rough ground with ramps of every slope, and blocks that rest on it or float just above."""
    levels = (rng.integers(0, 5, (side, side)) * 0.5 / LEVEL).astype(np.uint16)
    ramps = rng.integers(0, 5, (side, side)).astype(np.uint8)
    ground = Ground(np.ones_like(ramps), levels, ramps)
    sizes = rng.uniform(0.2, 0.6, (count, 3))
    sizes[np.arange(count), rng.integers(0, 3, count)] *= rng.integers(1, 6, count)
    boxes = np.hstack([rng.random((count, 3)) * (side - sizes), sizes])
    boxes[:, 2] = ground.heights_under(boxes) + rng.choice([0, 0, 0.1, 0.5], count)
    things = [replace(built_in("block"), box=Box(*each)) for each in apart(boxes).tolist()]
    return edits.add(Scene(SceneSettings(side, side, shadows=False), ground), things)


def ground_hits(ground, points, projection):
    """`[ray, tile]`, as `hits`, for each tile's true solid: a box with a slanted lid."""
    y, x = (each.ravel() for each in np.indices(ground.levels.shape))
    steps = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])[ground.ramps.ravel()]
    foot = ground.levels.ravel() * LEVEL
    rise = np.maximum(
        np.pad(ground.levels, 1)[y + steps[:, 1] + 1, x + steps[:, 0] + 1] * LEVEL - foot, 0
    )
    up = projection.tile_height / projection.height_step
    px, py, pz = points.T[..., None]
    enters = np.maximum(np.maximum(x - px, y - py), -pz / up)
    leaves = np.minimum(x + 1 - px, y + 1 - py)
    share = 0.5 + steps[:, 0] * (px - x - 0.5) + steps[:, 1] * (py - y - 0.5)
    gap, closing = foot + rise * share - pz, up - rise * steps.sum(axis=1)
    leaves = np.where(closing > 0, np.minimum(leaves, gap / closing), leaves)
    enters = np.where(closing < 0, np.maximum(enters, gap / closing), enters)
    return np.where(enters < leaves, (enters + leaves) / 2, -np.inf)


def formed(rng, side=7, count=40):
    """Slopes and arches that face every way, with blocks on them, in them and between them."""
    scene = Scene.empty(SceneSettings(side, side, shadows=False))
    for x, y in rng.permutation(np.argwhere(np.ones((3, 3))))[:7] * side / 3:
        box = Box(x, y, 0, *rng.uniform(1, side / 3, 2), rng.uniform(0.4, 2.6))
        shape, facing = ["slope", "arch"][rng.integers(2)], int(rng.integers(4))
        scene = edits.add(scene, [replace(built_in(shape), box=box, facing=facing)])
    for _ in range(count):
        size = rng.uniform(0.2, 0.6, 3)
        size[rng.integers(3)] *= rng.integers(1, 5)
        box = Box(*rng.random(2) * (side - size[:2]), 0, *size)
        scene = edits.add(scene, [edits.rested(scene, replace(built_in("block"), box=box))])
    return scene


def true_hits(scene, turn, points):
    """`[ray, object]`, as `hits`, for each object's true solid in a turned view."""
    projection, found = scene.layout.projection, []
    up = projection.tile_height / projection.height_step
    for thing, box in zip(
        scene.objects, scene.layout.camera(turn).view_boxes(scene.boxes), strict=True
    ):
        facing, parts = (thing.facing + turn) % 4, box[None]
        if thing.shape == "arch":
            shares = np.array(
                [(0, 0, 0, 1, 0.15, 1), (0, 0.85, 0, 1, 0.15, 1), (0, 0, 0.85, 1, 1, 0.15)]
            )
            parts = (shares[:, [1, 0, 2, 4, 3, 5]] if facing % 2 else shares) * np.tile(box[3:], 2)
            parts[:, :3] += box[:3]
        depths = hits(parts, points, projection).max(axis=1)
        if thing.shape == "slope":
            # In the box's own units, the solid is where height + distance to the back <= 1.
            start, way = (points - box[:3]) / box[3:], np.array([1, 1, up]) / box[3:]
            normal = np.array([*[(1, 0), (0, 1), (-1, 0), (0, -1)][facing], 1])
            gap, closing = int(facing < 2) - start @ normal, way @ normal
            enters, leaves = (-start / way).max(axis=1), ((1 - start) / way).min(axis=1)
            leaves = np.minimum(leaves, gap / closing) if closing > 0 else leaves
            enters = np.maximum(enters, gap / closing) if closing < 0 else enters
            depths = np.where(enters < leaves, (enters + leaves) / 2, -np.inf)
        found.append(depths)
    return np.column_stack(found)


def terraces(rng, side=6):
    """Ground, water, ramps, stairs, arches and decks, mostly on whole tiles, and a player."""
    levels = (rng.choice([0, 0, 0, 0.5, 1, 2], (side, side)) / LEVEL).astype(np.uint16)
    ramps = (rng.integers(1, 5, (side, side)) * (rng.random((side, side)) < 0.3)).astype(np.uint8)
    materials = rng.choice([1, 1, 1, 1, 1, 1, 3], (side, side)).astype(np.uint8)
    scene = Scene(SceneSettings(side, side), Ground(materials, levels, ramps))
    for x, y in rng.integers(0, side, (10, 2)).tolist():
        shape = ["stairs", "arch", "bridge", "block", "lamp"][rng.integers(5)]
        box = Box(x, y, rng.choice([0, 1.75]), 1, 1, 0.25 if shape == "bridge" else 1)
        thing = replace(built_in(shape), box=box, facing=int(rng.integers(4)))
        scene = edits.add(
            scene, [thing if box.z and shape == "bridge" else edits.rested(scene, thing)]
        )
    return scene
