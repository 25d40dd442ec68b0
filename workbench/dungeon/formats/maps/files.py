"""Reading the maps that are, or become, the floors of a dungeon."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from workbench.core import DocumentError, ImportRequest, Output, Text, limits
from workbench.core.errors import naming
from workbench.core.model.types import EntityTypes
from workbench.dungeon.formats.maps.legend import FLOOR_FILE, Legend, legend_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Origin
from workbench.dungeon.model.parameters import LARGEST_SIDE, MOST_FLOORS
from workbench.io import links
from workbench.io.codec import Json
from workbench.io.files import exists
from workbench.io.maps.ldtk.names import is_own_iid
from workbench.io.maps.ldtk.reader import read_project
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.reader import SharedFiles, import_map
from workbench.io.maps.tiled.records import FileValue, TiledMap

LDTK = ".ldtk"


@dataclass(frozen=True)
class FloorMap:
    map: TiledMap
    path: Path
    legend: Legend | None
    """The legend, if it is one of our exports."""
    name: str = ""
    level: str = ""
    """The `iid` of a level of LDtk."""
    types: EntityTypes = ()
    """The types that its project defines."""
    origin: Origin | None = None
    data: bytes = field(default=b"", repr=False)
    """The file as it was read."""
    additions: tuple[str, ...] = ()
    """What was defined in our LDtk project, and that an export cannot write again."""
    project: Json = field(default_factory=dict, repr=False)
    """The JSON of its LDtk project."""

    def __post_init__(self) -> None:
        side = max(self.map.bounds[2:])
        limits.require_within(side, LARGEST_SIDE, Text("the map's side in tiles"))

    @property
    def is_as_written(self) -> bool:
        """Whether it is no level that LDtk has made."""
        return not self.level or is_own_iid(self.level)

    def linked(self, layers: TiledMap) -> LinkedMap:
        return replace(LinkedMap.of(layers, self.path), level=self.level)


def maps_in(request: ImportRequest, shared: SharedFiles | None = None) -> list[FloorMap]:
    """The levels of an LDtk project, or the one map of a file of Tiled."""
    path, warnings = request.path, request.warnings
    if path.suffix.lower() != LDTK:
        tiled = import_map(request, shared)
        if tiled.isometric:
            raise DocumentError(Text("this is an isometric map, which opens as a scene"))
        return [FloorMap(tiled, path, legend_of(tiled, path.parent, warnings), data=request.data)]
    project = read_project(request.data, path.parent, request.progress, warnings)
    return [
        FloorMap(
            level.map,
            path,
            legend_of(level.map, path.parent, warnings),
            level.name,
            level.iid,
            project.types,
            Origin(*level.origin) if level.origin else None,
            request.data,
            project.additions,
            project.content,
        )
        for level in project.levels
    ]


def maps_at(link: str, warnings: list[Text], shared: SharedFiles | None = None) -> list[FloorMap]:
    request = ImportRequest(Path(link), links.read_linked(link), warnings=warnings)
    with naming(request.path):
        return maps_in(request, shared)


def floor_file(target: Path, number: int) -> str:
    """The name of the file for a floor that is written beside `target`. Floors count from 1."""
    return f"{target.stem}.floor{number}{target.suffix}"


def _floors_beside(target: Path, first: int) -> Iterator[Path]:
    """Yield the files that exist under the names of `target`'s floors, from this floor on."""
    names = (floor_file(target, number) for number in range(first, MOST_FLOORS + 1))
    return filter(exists, map(target.absolute().with_name, names))


def files_of_deleted_floors(dungeon: Dungeon, target: Path) -> Iterator[str]:
    """Name the maps that were exported with `target` while the dungeon had more floors."""
    for path in _floors_beside(target, len(dungeon.floors) + 1):
        with suppress(DocumentError):  # What cannot be read is not known to be ours.
            found = maps_at(path.as_posix(), [])[0]
            is_ours = found.legend and found.legend.base.identity == dungeon.lineage.identity
            main = found.map.properties.get(FLOOR_FILE.format(number=1))
            if is_ours and Path(str(main)).name == target.name:
                yield path.name


def with_old_floors_named(output: Output, target: Path) -> Output:
    """Add a warning that names the files beside `target` that only look like its floors."""
    handled = {*output.companions, *output.obsolete}
    names = [path.name for path in _floors_beside(target, 2) if path.name not in handled]
    if not names:
        return output
    warning = Text("Not part of this export, and left unchanged: {names}", names=", ".join(names))
    return replace(output, warnings=(*output.warnings, warning))


def _is_left_over(floor: FloorMap, main: FloorMap) -> bool:
    """Whether the dungeon's first map has since been exported with fewer floors."""
    link = FLOOR_FILE.format(number=floor.map.properties.get("floor"))
    if main is floor or not (main.legend and floor.legend):
        return False
    is_alike = main.legend.base.identity == floor.legend.base.identity
    return is_alike and link not in main.map.properties


def with_the_other_floors(request: ImportRequest) -> list[FloorMap]:
    """Read a file's maps and, if it is our export, the other floors. A missing one is warned of."""
    maps, warnings = maps_in(request, shared := SharedFiles()), request.warnings
    first, found = maps[0], []
    if first.level or first.legend is None:
        return maps
    for number in range(1, MOST_FLOORS + 1):
        link = first.map.properties.get(FLOOR_FILE.format(number=number))
        if number == first.map.properties.get("floor"):
            found.append(first)
        elif isinstance(link, FileValue):
            try:
                found += maps_at(link, warnings, shared)[:1]
            except DocumentError as error:
                warnings.append(Text("A floor is missing: {why}", why=error.text))
    if found and _is_left_over(first, found[0]):
        warnings.append(
            Text(
                "{name} is left over from an earlier export, and is read alone",
                name=first.path.name,
            )
        )
        return maps
    identity, by_id = first.legend.base.identity, {}
    for each in (*found, first):
        if each.legend and each.legend.base.identity == identity:
            by_id[each.legend.floor_id] = each
        else:
            name = each.path.name
            warnings.append(Text("{name} is of another document, and is left out", name=name))
    return list(by_id.values())
