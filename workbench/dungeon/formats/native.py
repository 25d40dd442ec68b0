"""The `.dungeon` file: the model's own records, with each floor's base and edits in full."""

from workbench.dungeon.formats import version2
from workbench.dungeon.formats.version1 import DungeonV1, upgrade
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.validation import require_valid
from workbench.dungeon.themes.dressing import dressed
from workbench.io.codec import decode
from workbench.io.file_format import FileFormat

FORMAT = FileFormat(
    "level-workbench-dungeon",
    Dungeon,
    [lambda old: upgrade(decode(old, DungeonV1)), version2.upgrade],
)


def write_dungeon(dungeon: Dungeon) -> bytes:
    require_valid(dungeon)
    return FORMAT.write(dressed(dungeon))


def read_dungeon(data: bytes) -> Dungeon:
    dungeon = FORMAT.read(data)
    require_valid(dungeon)
    return dungeon
