"""Opening the maps of Tiled and LDtk, and reading them again into a dungeon that is open."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.core import DocumentError, Import, ImportRequest, Text, parameter
from workbench.core.errors import naming
from workbench.core.model.lineage import Lineage
from workbench.dungeon.formats.maps.ends import EndOptions, cell_warnings, with_ends
from workbench.dungeon.formats.maps.files import (
    LDTK,
    FloorMap,
    maps_at,
    maps_in,
    with_the_other_floors,
)
from workbench.dungeon.formats.maps.foreign_maps import (
    with_change_tested,
    with_doubt,
    with_guess_tested,
    with_maps,
    with_view_in_doubt,
)
from workbench.dungeon.formats.maps.merging import open_export
from workbench.dungeon.formats.maps.objects import class_name_of
from workbench.dungeon.formats.maps.own_maps import blank_floor
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.validation import require_valid
from workbench.io.maps.guessing import blocking_choices, guess_blocking
from workbench.io.maps.ldtk.settings import field_title, read_settings, title_of
from workbench.io.maps.marks import LEGEND
from workbench.io.maps.merge.definitions import as_kept
from workbench.io.maps.tiled.blocking import require_offered
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.pictures import picture_warnings
from workbench.io.maps.tiled.reader import MAP_SUFFIXES, orientation_of

SUFFIXES = (*MAP_SUFFIXES, LDTK)


@dataclass(frozen=True)
class MapOptions(EndOptions):
    blocking: str = parameter(
        "",
        Text("What blocks the way"),
        Text(
            "A layer's name, outside:LAYER, shapes, property:NAME, class:NAME, objects:NAME or"
            " nothing. Several have commas between them, and except:LAYER opens what is on a layer"
        ),
    )
    side_view: bool = parameter(
        False, Text("Side view"), Text("The map is seen from the side, so no route is checked")
    )
    top_down: bool = parameter(
        False, Text("Top down"), Text("The map is seen from above, even if it has ladders or a sky")
    )

    def check_together(self) -> None:
        if self.side_view and self.top_down:
            raise DocumentError(Text("a map cannot be both side_view and top_down"))


def read_maps(request: ImportRequest) -> Dungeon:
    options, warnings = request.options, request.warnings
    maps = maps_in(request) if options.blocking else with_the_other_floors(request)
    if any(each.legend for each in maps) and not options.blocking:
        dungeon = open_export(maps, warnings)
        dungeon = with_ends(dungeon, options.start, options.goal)
    else:
        dungeon = _of_foreign_maps(request, maps)
    if options.side_view or options.top_down:
        floors = (replace(each, side_view=options.side_view) for each in dungeon.floors)
        dungeon = replace(dungeon, floors=tuple(with_doubt(each, "view", None) for each in floors))
    warnings += cell_warnings(dungeon, options.start, options.goal)
    warnings += dict.fromkeys(text for each in maps for text in picture_warnings(each.map))
    require_valid(dungeon)
    return dungeon


def reloaded(dungeon: Dungeon, link: str, warnings: list[Text], blocking: str = "") -> Dungeon:
    """Read again the floors that were imported from this file, perhaps with another `blocking`."""
    maps = {each.level: each for each in maps_at(link, warnings)}
    changed, seen, is_chosen = dungeon, Counter[str](), bool(blocking)
    # The levels of a project are read together, since they refer to each other. Copies come after.
    rounds: defaultdict[int, dict[int, FloorMap]] = defaultdict(dict)
    for index, floor in enumerate(dungeon.floors):
        old = floor.layers
        if old is None or old.path != link or (new := maps.get(old.level)) is None:
            continue
        is_exported_over = new.legend and LEGEND not in old.read().properties
        if old.blocking and not is_exported_over:
            rounds[seen[old.level]][index] = new
            blocking = blocking or old.blocking
            seen[old.level] += 1
            if is_chosen:
                changed = changed.with_floor(index, with_doubt(floor, "blocking", None))
    with naming(Path(link)):
        for foreign in rounds.values():
            changed = with_change_tested(changed, with_maps(changed, foreign, blocking), foreign)
        require_valid(changed)
    return dungeon if changed == dungeon else changed


def _of_foreign_maps(request: ImportRequest, maps: Sequence[FloorMap]) -> Dungeon:
    tiled_maps, blocking, in_doubt = [each.map for each in maps], request.options.blocking, None
    if blocking:
        require_offered(tiled_maps, blocking)
    else:
        terms, in_doubt = guess_blocking(tiled_maps)
        blocking = ",".join(terms)
        if "blocking" not in request.answered:
            request.warnings.append(
                Text(
                    "What blocks the way was guessed: {what}. The option blocking sets it",
                    what=blocking,
                )
            )
    floors = (replace(blank_floor(k), name=each.name) for k, each in enumerate(maps, 1))
    stated = tiled_maps[0].properties.get("title") if len(maps) == 1 else None
    title = stated if stated and type(stated) is str else request.path.stem
    blank = Dungeon(tuple(with_doubt(each, "blocking", in_doubt) for each in floors), title)
    dungeon = with_maps(blank, dict(enumerate(maps)), blocking)
    dungeon = replace(dungeon, lineage=_with_definitions(dungeon, maps[0]))
    dungeon = with_ends(dungeon, request.options.start, request.options.goal)
    if in_doubt is None and not request.options.blocking:
        dungeon = with_guess_tested(dungeon, tiled_maps, terms)
    return with_view_in_doubt(dungeon, maps)


def _with_definitions(dungeon: Dungeon, first: FloorMap) -> Lineage:
    """Keep what an LDtk project defines. A variant such as `Door (lock)` has its class's fields."""
    settings = read_settings(Node(first.project), is_ours=False)
    for row in dungeon.types:
        of_class, own = (
            field_title(title_of("Entity", name), "") for name in (class_name_of(row), row.name)
        )
        settings |= {
            own + title.removeprefix(of_class): each
            for title, each in settings.items()
            if title.startswith(of_class)
        }
    return replace(dungeon.lineage, definitions=as_kept(settings, first.path))


def _questions(request: ImportRequest) -> Mapping[str, Mapping[str, Text]]:
    maps = maps_in(replace(request, warnings=[]))
    if any(each.legend for each in maps):
        return {}
    return {"blocking": blocking_choices([each.map for each in maps])}


def _is_orthogonal(request: ImportRequest) -> bool:
    return orientation_of(request) == "orthogonal"


IMPORTS = (
    Import(MAP_SUFFIXES, read_maps, MapOptions, _is_orthogonal, _questions),
    Import((LDTK,), read_maps, MapOptions, questions=_questions),
)
