"""Where a floor falls short of what its parameters ask."""

from collections.abc import Iterator

from workbench.core import Text
from workbench.core.model import roles
from workbench.dungeon.generators.table import find_generator
from workbench.dungeon.generators.wishes import unmet_wishes
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.parameters import BSP, CAVE, MAZE, TEMPLATES


def remarks(dungeon: Dungeon, index: int) -> Iterator[Text]:
    floor = dungeon.floors[index]
    options = floor.parameters
    if not floor.is_generated:
        return
    if find_generator(options.generator) is None:
        yield Text("The generator {name} is not installed.", name=options.generator)
    if index == 0:
        yield from unmet_wishes(dungeon)
    if floor.is_planned:
        return
    if options.generator == BSP and not floor.areas:
        yield from _capped_depth(floor)
    if floor.loops_fitted < options.loops and options.generator in (BSP, CAVE, MAZE, TEMPLATES):
        count, wanted = floor.loops_fitted, options.loops
        yield Text("Extra loops that fit: {count} of {wanted}.", count=count, wanted=wanted)
    locks = len({thing.lock for thing in dungeon.with_role(roles.LOCK, floor=index)})
    if locks < options.locks and options.generator == BSP:
        yield Text(
            "Locks that fit: {count} of {wanted}. Tidy corridors and fewer loops leave room"
            " for more.",
            count=locks,
            wanted=options.locks,
        )
    elif locks < options.locks:
        yield Text("Locks that fit: {count} of {wanted}.", count=locks, wanted=options.locks)


def _capped_depth(floor: Floor) -> Iterator[Text]:
    depth, cuts = floor.parameters.depth, len(floor.splits)
    deepest = max((split.depth for split in floor.splits), default=-1) + 1
    if deepest < depth:
        yield Text("Cell size caps the depth at {depth}.", depth=deepest)
    elif cuts + 1 < 2**depth:
        yield Text(
            "Cell size caps the depth in places: {count} cells instead of {most}.",
            count=cuts + 1,
            most=2**depth,
        )
