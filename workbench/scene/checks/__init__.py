"""What can be wrong with a scene."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from workbench.core import DocumentError, Fix, Problem, Severity, Text, counted
from workbench.core.model.entities import broken_references
from workbench.scene import edits
from workbench.scene.checks.paths import MOST_OF_A_SORT, path_problems
from workbench.scene.checks.reach import TOUCHING, floating, reach_problems
from workbench.scene.forms import Solids
from workbench.scene.model import Scene
from workbench.scene.shapes import title_of
from workbench.scene.sorting.index import Ints, Pairs
from workbench.scene.sorting.order import draw_list, intersecting_pairs
from workbench.scene.sorting.relation import TOLERANCE


def find_problems(scene: Scene) -> list[Problem]:
    found = [
        *_outside(scene),
        *(broken_references(scene.by_id, scene.types) if scene.types else ()),
    ]
    try:
        inside, touching = _contacts(scene)
        found[:0] = [*_intersections(scene, *inside), *_buried(scene), *path_problems(scene)]
        draw_list(scene.boxes[scene.solid], scene.layout.projection)
        found += [*floating(scene, touching), *reach_problems(scene)]
    except DocumentError as error:
        text = Text("The scene is too crowded to sort: {why}", why=error.text)
        found.insert(0, Problem("too-crowded", text))
    return found


def _contacts(scene: Scene) -> tuple[Pairs, Pairs]:
    """The rows of the objects that are in each other, and of those that stand face to face."""
    solids = Solids.of(scene.boxes, scene.forms, np.flatnonzero(scene.solid))
    gap = TOUCHING if solids.boxes[:, 2].any() else 0
    pairs = intersecting_pairs(solids.boxes + np.array([0, 0, 0, gap, gap, gap]))
    one, other = (solids.only(each) for each in pairs)
    ends = [each.boxes[:, :3] + each.boxes[:, 3:] - TOLERANCE for each in (one, other)]
    overlaps = (other.boxes[:, :3] < ends[0]) & (one.boxes[:, :3] < ends[1])
    touches = (overlaps.sum(axis=1) > 1) & scene.standing[one.rows] & scene.standing[other.rows]
    is_inside = overlaps.all(axis=1)
    for upper, under in ((one, other), (other, one)):
        is_inside &= under.tops_under(upper.boxes) > upper.boxes[:, 2] + TOLERANCE
    is_flat = (
        one.boxes[:, 5] + other.boxes[:, 5] + abs(one.boxes[:, 2] - other.boxes[:, 2])
    ) < TOLERANCE
    is_inside |= is_flat & overlaps[:, :2].all(axis=1)
    lower, higher = np.sort([one.rows[is_inside], other.rows[is_inside]], axis=0)
    inside = np.divmod(np.unique(lower * len(scene.objects) + higher), max(len(scene.objects), 1))
    return inside, (one.rows[touches], other.rows[touches])


def _intersections(scene: Scene, lower: Ints, higher: Ints) -> Iterator[Problem]:
    for pair in zip(lower[:MOST_OF_A_SORT].tolist(), higher.tolist(), strict=False):
        first, second = (scene.objects[row] for row in pair)
        names = {"first": title_of(scene, first), "second": title_of(scene, second)}
        stack = partial(edits.settle, ids=[second.id], on_top=True)
        yield Problem(
            "intersection",
            Text("{first} and {second} intersect", **names),
            ids=(first.id, second.id),
            fix=None if first.path else Fix(Text("Stack the newer one on top"), stack),
        )
    if (more := len(lower) - MOST_OF_A_SORT) > 0:
        text = counted(more, "{count} more pair intersects", "{count} more pairs intersect")
        yield Problem("intersection", text)


def _buried(scene: Scene) -> Iterator[Problem]:
    rows = np.flatnonzero(scene.solid)
    heights = scene.terrain.heights_under(scene.boxes[rows])
    buried = rows[heights > scene.boxes[rows, 2].clip(0) + TOLERANCE]
    for thing in (scene.objects[row] for row in buried[:MOST_OF_A_SORT].tolist()):
        text = Text("{title} is inside the ground", title=title_of(scene, thing))
        fix = Fix(Text("Bring to Rest"), partial(edits.settle, ids=[thing.id]))
        yield Problem("buried", text, ids=(thing.id,), fix=fix)


def _outside(scene: Scene) -> Iterator[Problem]:
    low, high = scene.boxes[:, :2], scene.boxes[:, :2] + scene.boxes[:, 3:5]
    size = np.array(scene.terrain.size)
    outside = ((high <= TOLERANCE) | (low >= size - TOLERANCE)).any(axis=1) & scene.solid
    if ids := tuple(scene.objects[row].id for row in np.flatnonzero(outside).tolist()):
        text = counted(
            len(ids), "{count} object is outside the scene", "{count} objects are outside the scene"
        )
        fix = Fix(Text("Delete what is outside"), partial(edits.remove, ids=ids))
        yield Problem("outside", text, Severity.WARNING, ids=ids, fix=fix)
