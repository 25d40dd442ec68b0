"""The dungeon as a kind of document."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

from workbench.art.numbered import with_frames_placed
from workbench.core import Entities, Format, Kind, Output, Text, Tuning
from workbench.core.derived import derived
from workbench.core.model.sheets import relink_art
from workbench.dungeon import edits
from workbench.dungeon.analysis.figures import figures
from workbench.dungeon.checks.problems import problems
from workbench.dungeon.drawing.tiling import LOOKS
from workbench.dungeon.edits import clips
from workbench.dungeon.edits.floors import retune
from workbench.dungeon.edits.types import define_types
from workbench.dungeon.example import example
from workbench.dungeon.formats.donjon import DONJON
from workbench.dungeon.formats.file_properties import relink_properties, with_files_marked
from workbench.dungeon.formats.maps.imports import IMPORTS
from workbench.dungeon.formats.maps.merging import compare_export
from workbench.dungeon.formats.native import read_dungeon, write_dungeon
from workbench.dungeon.formats.plain import EXPORTS
from workbench.dungeon.formats.watabou import WATABOU
from workbench.dungeon.generators.pipeline import new_dungeon
from workbench.dungeon.generators.remarks import remarks
from workbench.dungeon.generators.wishes import shortfall
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.parameters import DungeonOptions, Options
from workbench.dungeon.plan.faults import faults
from workbench.dungeon.themes.dressing import dressed
from workbench.dungeon.themes.making import themed
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.pictures import linked_files


def describe(dungeon: Dungeon) -> dict[str, Any]:
    """Describe a dungeon. The size and the parameters are those of the first floor."""
    first = dungeon.floors[0].parameters
    return {
        "width": first.width,
        "height": first.height,
        "floors": len(dungeon.floors),
        **asdict(figures(dungeon)),
        "things": dict(Counter(thing.type for floor in dungeon.floors for thing in floor.things)),
        "parameters": asdict(first),
    }


def all_remarks(dungeon: Dungeon) -> list[Text]:
    if len(dungeon.floors) == 1:
        return list(remarks(dungeon, 0))
    return [
        Text("{where}: {what}", where=dungeon.floor_title(index), what=remark)
        for index in range(len(dungeon.floors))
        for remark in remarks(dungeon, index)
    ]


def prepared(dungeon: Dungeon) -> Dungeon:
    """Dress an edit's result, and measure it against the wishes, off the interface thread."""
    shortfall(dungeon := dressed(dungeon))
    return dungeon


def relink(dungeon: Dungeon, convert: Callable[[str], str]) -> Dungeon:
    floors = tuple(
        replace(floor, layers=floor.layers.relinked(convert)) if floor.layers else floor
        for floor in dungeon.floors
    )
    themes = tuple(theme.relinked(convert) for theme in dungeon.themes)
    tileset = dungeon.tileset.relinked(convert)
    relinked = replace(dungeon, floors=floors, tileset=tileset, themes=themes)
    return relink_art(relinked, convert)


def map_files(dungeon: Dungeon) -> Iterator[str]:
    for floor in dungeon.floors:
        if floor.layers:
            yield from _files_of(floor.layers)


@derived
def _files_of(link: LinkedMap) -> list[str]:
    """List the files once. A tileset may name others later, so exports look into each again."""
    return linked_files(link.read())


KIND = Kind[Dungeon](
    name="dungeon",
    formats=(Format(".dungeon", Text("Dungeon")),),
    parameters=DungeonOptions,
    generate=lambda options: themed(new_dungeon(options), options),
    new=lambda: new_dungeon(Options()),
    example=example,
    read=lambda data, suffix: read_dungeon(data),
    write=lambda dungeon, suffix: Output(write_dungeon(dungeon)),
    problems=problems,
    describe=describe,
    imports=(*IMPORTS, WATABOU, DONJON),
    exports=EXPORTS,
    shortfall=lambda dungeon, _: [fault.text for fault in faults(dungeon.plan)],
    tuning=Tuning(
        lambda dungeon: dungeon.floors[0].parameters,
        lambda dungeon, parameters: retune(dungeon, 0, parameters),
        all_remarks,
    ),
    entities=Entities(
        lambda dungeon: dungeon.parts,
        edits.revise_parts,
        lambda dungeon: dungeon.types,
        define_types,
        BUILT_IN_TYPES,
        looks=LOOKS,
        remove=clips.remove_entities,
        copy=clips.copy_entities,
        paste=clips.paste_entities,
    ),
    art=lambda dungeon: dungeon.art,
    relink=relink,
    relink_properties=relink_properties,
    opened=lambda dungeon: with_files_marked(with_frames_placed(dungeon)),
    prepared=prepared,
    merge=compare_export,
    map_files=map_files,
)
