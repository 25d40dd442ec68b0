"""The one table of kinds. Each part is imported when first used, which keeps the start quick."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from workbench.core import Text
from workbench_ui.catalog import Catalog, KindEntry


def _parts(package: str, editor: str) -> dict[str, Callable[[], Any]]:
    return {
        "kind": partial(resolve_name, f"workbench.{package}.kind:KIND"),
        "editor": partial(resolve_name, f"workbench_ui.{package}.editor:{editor}"),
        "pictures": partial(resolve_name, f"workbench_ui.{package}.render.exports:EXPORTS"),
    }


KINDS = Catalog(
    (
        KindEntry(
            "sokoban",
            Text("Sokoban"),
            Text("Puzzles that are solved while you draw them"),
            "package-variant-closed",
            (".xsb", ".sok", ".txt", ".slc"),
            takes_other_suffixes=True,
            **_parts("sokoban", "SokobanEditor"),
        ),
        KindEntry(
            "dungeon",
            Text("Dungeon"),
            Text("Generated rooms and corridors, finished by hand"),
            "castle",
            (".dungeon",),
            takes_other_suffixes=False,
            **_parts("dungeon", "DungeonEditor"),
        ),
        KindEntry(
            "scene",
            Text("Scene"),
            Text("Isometric objects that always overlap correctly"),
            "home-city-outline",
            (".scene",),
            takes_other_suffixes=False,
            **_parts("scene", "SceneEditor"),
        ),
        KindEntry(
            "planet",
            Text("Planet"),
            Text("A globe of hexagons to inspect and paint"),
            "earth",
            (".planet",),
            takes_other_suffixes=False,
            **_parts("planet", "PlanetEditor"),
        ),
    )
)
