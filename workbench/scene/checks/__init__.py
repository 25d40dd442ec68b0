"""What can be wrong with a scene."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from workbench.core import DocumentError, Fix, Problem, Severity, Text, counted
from workbench.core.model.entities import broken_references
from workbench.core.progress import checkpoint
from workbench.scene import edits
from workbench.scene.checks.paths import MOST_OF_A_SORT, path_problems
from workbench.scene.checks.reach import floating, reach_problems
from workbench.scene.contacts import contacts
from workbench.scene.model import Scene
from workbench.scene.shapes import title_of
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.order import draw_list
from workbench.scene.sorting.relation import TOLERANCE


def find_problems(scene: Scene) -> list[Problem]:
    found = [
        *_outside(scene),
        *(broken_references(scene.by_id, scene.types) if scene.types else ()),
    ]
    try:
        inside, touching = contacts(scene)
        checkpoint()
        found[:0] = [*_intersections(scene, *inside), *_buried(scene), *path_problems(scene)]
        draw_list(scene.boxes[scene.solid], scene.layout.projection)
        checkpoint()
        found += [*floating(scene, touching), *reach_problems(scene)]
    except DocumentError as error:
        text = Text("The scene is too crowded to sort: {why}", why=error.text)
        found.insert(0, Problem("too-crowded", text))
    return found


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
