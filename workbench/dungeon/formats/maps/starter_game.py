"""A dungeon as a small game: its maps, its art, and a program that plays them."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.core import (
    DocumentError,
    ExportRequest,
    Output,
    Parameters,
    Text,
    parameter,
    verbatim,
)
from workbench.dungeon.drawing.tiling import Slot
from workbench.dungeon.formats.export_options import tile_size_parameter
from workbench.dungeon.formats.maps.tiled_export import BuiltInArt, MapExport
from workbench.dungeon.model.dungeon import Dungeon
from workbench.io.images import png_of
from workbench.io.maps.starters import starter_zip

_MAPS = {"phaser": "dungeon.tmj", "arcade": "dungeon.tmx"}


@dataclass(frozen=True)
class StarterOptions(Parameters):
    engine: str = parameter(
        "phaser",
        Text("Engine"),
        Text("Adds a small game that runs on this engine"),
        choices={"phaser": verbatim("Phaser (JavaScript)"), "arcade": verbatim("arcade (Python)")},
    )
    tile_size: int = tile_size_parameter()


def write_starter(dungeon: Dungeon, request: ExportRequest, art: BuiltInArt) -> Output:
    """Write the `.zip`. Its maps need no file outside it."""
    if dungeon.start is None:
        raise DocumentError(Text("a game needs a start; tick Start on a thing"))
    engine, floors = request.options.engine, range(len(dungeon.floors))
    export = MapExport(
        dungeon, floors, request.target.with_name(_MAPS[engine]), art, is_portable=True
    )
    maps = export.as_tiled(request.progress)
    files = {
        _MAPS[engine]: maps.data,
        **maps.companions,
        "hero.png": png_of(export.built_in[Slot.HERO]),
    }
    packed = starter_zip(engine, {f"maps/{name}": data for name, data in files.items()})
    return Output(packed, (*maps.warnings, *_unplayed(dungeon)))


def _unplayed(dungeon: Dungeon) -> Sequence[Text]:
    if any(floor.side_view or floor.origin for floor in dungeon.floors):
        return [Text("The starter game has no jumping, and does not cross the edges of levels")]
    return []
