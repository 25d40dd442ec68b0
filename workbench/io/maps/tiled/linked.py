"""A map of another editor, as a document keeps it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from workbench.core import Text
from workbench.core.records import Id, Unknown
from workbench.io.maps.tiled.reader import read_map
from workbench.io.maps.tiled.records import TiledMap
from workbench.io.maps.tiled.writer import write_map


@dataclass(frozen=True)
class LinkedMap:
    """A map's layers as they were last read, so that they outlast the file and can be undone.

    Tilesets with files of their own, and pictures, are read from beside the map.
    """

    path: Annotated[str, Meta(max_length=4096, description="From the document's folder")]
    layers: Annotated[str, Meta(description="As TMX")] = field(repr=False)
    level: str = ""
    """The `iid` of the level, in an LDtk project."""
    blocking: str = ""
    """What blocks the way, as the option of that name has it."""
    overlay: bool = False
    """Whether the layers lie on the document's own ground, and are not the ground themselves."""
    ids: Mapping[int, Id] = field(default_factory=dict, hash=False)
    """The id of the entity that each object has become."""
    outside: tuple[int, ...] = ()
    """The objects that lie well off the map. Their entities stand on its edge."""
    version: str = ""
    """What the merge tells these layers from others by, if they came back in our export."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, tiled: TiledMap, path: Path) -> "LinkedMap":
        return cls(path.as_posix(), write_map(tiled, path.parent).data.decode())

    def read(self, warnings: list[Text] | None = None) -> TiledMap:
        """The map, with its tilesets as their files are now."""
        data = self.layers.encode(errors="replace")
        return read_map(data, Path(self.path).parent, [] if warnings is None else warnings)

    def holding(self, tiled: TiledMap) -> "LinkedMap":
        """Give it other layers."""
        return replace(self, layers=self.of(tiled, Path(self.path)).layers)

    def renumbered(self, new_ids: Mapping[int, int]) -> "LinkedMap":
        """Point its objects at copies of their entities."""
        return replace(self, ids={key: new_ids.get(old, old) for key, old in self.ids.items()})

    def relinked(self, convert: Callable[[str], str]) -> "LinkedMap":
        """Convert its path, for `Kind.relink`."""
        path = convert(self.path)
        return self if path == self.path else replace(self, path=path)
