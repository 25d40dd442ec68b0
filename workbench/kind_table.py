"""The one table of kinds. Each is imported when first used, which keeps the start quick."""

from functools import partial
from pkgutil import resolve_name

from workbench.core import Text
from workbench.io.catalog import Catalog, KindEntry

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
        ),
        KindEntry(
            "planet",
            Text("Planet"),
            Text("A globe of hexagons to inspect and paint"),
            "earth",
            (".planet",),
            partial(resolve_name, "workbench.planet.kind:KIND"),
            partial(resolve_name, "workbench_ui.planet.editor:PlanetEditor"),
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
        ),
    )
)
