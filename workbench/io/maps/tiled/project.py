"""The classes and enums of the `.tiled-project` that a map belongs to."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.io import links
from workbench.io.maps.tiled.elements import link_in, read_properties, rgb_of
from workbench.io.maps.tiled.nodes import Node, parse_node
from workbench.io.maps.tiled.records import TiledClass

_FOLDERS_UP = 6
ProjectTypes = tuple[dict[str, TiledClass], dict[str, tuple[str, ...]]]


def project_types(folder: Path, warnings: list[Text]) -> ProjectTypes:
    """Read what the nearest project defines that lies in the map's folder, or lists it."""
    for path in projects_above(folder):
        try:
            with naming(path):
                project = parse_node(links.read_linked(path.as_posix()))
                listed = (link_in(str(each), path.parent) for each in project.items("folders"))
                if path.parent == folder or any(map(folder.is_relative_to, listed)):
                    return _types_in(project, path.parent)
        except DocumentError as error:
            warnings.append(Text("The classes of a project are missing: {why}", why=error.text))
    return {}, {}


def projects_above(*folders: Path) -> Iterator[Path]:
    """Yield the projects that maps in these folders may belong to, the nearest first."""
    followed = (folder for folder in folders if links.is_followed(str(folder)))
    above = (each for folder in followed for each in (folder, *folder.parents)[:_FOLDERS_UP])
    for each in dict.fromkeys(above):
        with suppress(OSError):
            yield from sorted(each.glob("*.tiled-project"))


def _types_in(project: Node, folder: Path) -> ProjectTypes:
    classes, enums = {}, {}
    for each in project.children("propertyTypes"):
        if each.text("type") == "class":
            defaults = read_properties(Node({"properties": each.items("members")}), folder)
            classes[each.text("name")] = TiledClass(defaults, rgb_of(each.text("color")))
        elif not each.flag("valuesAsFlags"):
            enums[each.text("name")] = tuple(map(str, each.items("values")))
    return classes, enums
