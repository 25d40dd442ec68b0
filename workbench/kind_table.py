"""The one table of kinds. Each is imported when first used, which keeps the start quick."""

from functools import partial
from pkgutil import resolve_name

from workbench.core import Text
from workbench.io.catalog import Catalog, Example, KindEntry, Purpose

_GAME = Purpose(
    "game",
    1,
    Text("Check the maps of my game"),
    Text("Find broken doors and places with no way back in Tiled or LDtk maps, here and in CI."),
    "game.md",
)
_PLAN = Purpose(
    "plan",
    2,
    Text("Plan a dungeon for my game"),
    Text(
        "Draw rooms, locks and keys. Dress it in your style, edit it in Tiled and play it"
        " in an engine."
    ),
    "dungeon-plans.md",
    Example(
        "planned",
        Text("Planned dungeon"),
        lambda: resolve_name("workbench.dungeon.example:planned_example")(),
    ),
    switches={"dungeon.plan": True},
    first_command="dungeon.plan.new",
)
_TABLE = Purpose(
    "table",
    3,
    Text("Stock and print a dungeon"),
    Text("Fill the rooms from tables, and print a page to run from, with a map for the players."),
    "dungeon-table.md",
    Example(
        "stocked",
        Text("Stocked dungeon"),
        lambda: resolve_name("workbench.dungeon.example:stocked_example")(),
    ),
    switches={"dungeon.drawn": True},
    first_command="dungeon.stock",
)
_SCENE = Purpose(
    "scene",
    4,
    Text("Build an isometric street from a kit"),
    Text(
        "Place your own pictures, always drawn in the right order. Walk it and take it"
        " into your game."
    ),
    "scene.md",
    Example(
        "street",
        Text("Street from a kit"),
        lambda: resolve_name("workbench.scene.example:kit_street")(),
    ),
)
_SOKOBAN = Purpose(
    "sokoban",
    5,
    Text("Make and playtest a Sokoban pack"),
    Text(
        "See at each stroke whether a level can be solved and how hard it is. Publish it"
        " for testers."
    ),
    "sokoban.md",
)
_PLANET = Purpose(
    "planet",
    6,
    Text("Balance and play a planet"),
    Text("Shape a world of hexagons, let bots even out the starts, and play a land-grab on it."),
    "planet.md",
)

KINDS = Catalog(
    (
        KindEntry(
            "sokoban",
            Text("Sokoban"),
            Text("Puzzles that are solved while you draw them"),
            "package-variant-closed",
            (".xsb", ".sok", ".txt", ".slc"),
            partial(resolve_name, "workbench.sokoban.kind:KIND"),
            partial(resolve_name, "workbench_ui.sokoban.editor:SokobanEditor"),
            import_suffixes=(".gz", ".zip", ".html", ".htm"),
            takes_other_suffixes=True,
            purposes=(_SOKOBAN,),
        ),
        KindEntry(
            "dungeon",
            Text("Dungeon"),
            Text("Generated rooms and corridors, finished by hand"),
            "castle",
            (".dungeon",),
            partial(resolve_name, "workbench.dungeon.kind:KIND"),
            partial(resolve_name, "workbench_ui.dungeon.editor:DungeonEditor"),
            import_suffixes=(".tmx", ".tmj", ".ldtk", ".json"),
            purposes=(_PLAN, _TABLE),
        ),
        KindEntry(
            "scene",
            Text("Scene"),
            Text("Isometric objects that always overlap correctly"),
            "home-city-outline",
            (".scene",),
            partial(resolve_name, "workbench.scene.kind:KIND"),
            partial(resolve_name, "workbench_ui.scene.editor:SceneEditor"),
            import_suffixes=(".tmx", ".tmj", ".json"),
            purposes=(_SCENE,),
        ),
        KindEntry(
            "planet",
            Text("Planet"),
            Text("A globe of hexagons to inspect and paint"),
            "earth",
            (".planet",),
            partial(resolve_name, "workbench.planet.kind:KIND"),
            partial(resolve_name, "workbench_ui.planet.editor:PlanetEditor"),
            purposes=(_PLANET,),
        ),
        KindEntry(
            "game",
            Text("Game"),
            Text("Your own Tiled or LDtk maps, checked as a whole"),
            "map-search-outline",
            (".toml",),
            partial(resolve_name, "workbench.game.kind:KIND"),
            partial(resolve_name, "workbench_ui.game.editor:GameEditor"),
            import_suffixes=(".world",),
            folder_file="workbench.toml",
            purposes=(_GAME,),
        ),
    )
)
