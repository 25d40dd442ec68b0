"""The dungeon that a new user sees first."""

from workbench.dungeon import edits, model
from workbench.dungeon.generators.pipeline import new_dungeon
from workbench.dungeon.model import Dungeon
from workbench.dungeon.parameters import Options


def example() -> Dungeon:
    dungeon = new_dungeon(
        Options(
            seed=12,
            width=44,
            height=32,
            loops=1,
            tidy=True,
            chest="farthest",
            locks=2,
            monsters=50,
            doors=True,
            fill_low=55,
        )
    )
    if vault := dungeon.room_at((40, 19)):
        dungeon = edits.revise(dungeon, vault.id, name="Treasury")
    if door := dungeon.thing_at((32, 5)):
        # Not pinned, so that the first roll does not leave it in rock.
        dungeon = edits.revise(dungeon, door.id, type=model.SECRET_DOOR, pinned=False)
    return dungeon
