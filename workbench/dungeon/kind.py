"""The dungeon as a kind of document."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from workbench.core import Format, Kind, Output, Text, Tuning
from workbench.dungeon import artpath, model
from workbench.dungeon.checks.figures import figures
from workbench.dungeon.checks.problems import problems
from workbench.dungeon.example import example
from workbench.dungeon.formats.native import read_dungeon, write_dungeon
from workbench.dungeon.formats.plain import EXPORTS
from workbench.dungeon.generators.pipeline import new_dungeon, regenerate
from workbench.dungeon.model import Dungeon
from workbench.dungeon.parameters import Options


def describe(dungeon: Dungeon) -> dict[str, Any]:
    options = dungeon.options
    return {
        "width": options.width,
        "height": options.height,
        **asdict(figures(dungeon)),
        "things": dict(Counter(thing.type for thing in dungeon.things)),
        "parameters": asdict(options),
    }


def remarks(dungeon: Dungeon) -> list[Text]:
    """Where the map is too small for what the parameters ask."""
    options, found = dungeon.options, []
    cuts = len(dungeon.splits)
    deepest = max((split.depth for split in dungeon.splits), default=-1) + 1
    if deepest < options.depth:
        found.append(Text("Cell size caps the depth at {depth}.", depth=deepest))
    elif cuts + 1 < 2**options.depth:
        found.append(
            Text(
                "Cell size caps the depth in places: {count} cells instead of {most}.",
                count=cuts + 1,
                most=2**options.depth,
            )
        )
    if dungeon.loops_fitted < options.loops:
        found.append(
            Text(
                "Extra loops that fit: {count} of {wanted}.",
                count=dungeon.loops_fitted,
                wanted=options.loops,
            )
        )
    locks = len({thing.lock for thing in dungeon.things if thing.type == model.LOCKED_DOOR})
    if locks < options.locks:
        found.append(
            Text(
                "Locks that fit: {count} of {wanted}. Tidy corridors and fewer loops leave room"
                " for more.",
                count=locks,
                wanted=options.locks,
            )
        )
    return found


def _retune(dungeon: Dungeon, options: Options) -> Dungeon:
    return dungeon if options == dungeon.options else regenerate(dungeon, options)


KIND = Kind[Dungeon](
    name="dungeon",
    formats=(Format(".dungeon", Text("Dungeon")),),
    parameters=Options,
    generate=new_dungeon,
    new=lambda: new_dungeon(Options()),
    example=example,
    read=lambda data, suffix: read_dungeon(data),
    write=lambda dungeon, suffix: Output(write_dungeon(dungeon)),
    problems=problems,
    describe=describe,
    exports=EXPORTS,
    tuning=Tuning(lambda dungeon: dungeon.options, _retune, remarks),
    relink=artpath.relink,
)
