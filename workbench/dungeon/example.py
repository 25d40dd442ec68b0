"""The dungeon that a new user sees first."""

from workbench.dungeon.edits.floors import add_floor, describe_floor
from workbench.dungeon.generators.pipeline import new_dungeon
from workbench.dungeon.model import Dungeon
from workbench.dungeon.parameters import Options


def example() -> Dungeon:
    keep = Options(12, width=48, height=32, locks=1, monsters=40, doors=True, generator="templates")
    dungeon = describe_floor(new_dungeon(keep), 0, "The keep")
    dungeon = add_floor(dungeon, 1, "The flooded cave", generator="cave", water=45, doors=False)
    dungeon = add_floor(dungeon, 2, "The crypt", generator="maze", water=0, doors=True)
    return describe_floor(dungeon, 2, "The crypt", "crypt")
