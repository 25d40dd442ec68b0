"""The dungeons that a new user sees first."""

from dataclasses import replace

from workbench.core.model import roles
from workbench.dungeon import edits
from workbench.dungeon.analysis.routes import rooms_by_distance
from workbench.dungeon.edits.floors import add_floor, describe_floor, roll
from workbench.dungeon.edits.locks import lock_room
from workbench.dungeon.edits.things import move_to_floor
from workbench.dungeon.generators.pipeline import new_dungeon
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.parameters import Options
from workbench.dungeon.model.terrain import tiles_of
from workbench.dungeon.stocking.stock import stock

_SEED = 12
_TOMB = (
    "    .......    ",
    "  ...........  ",
    " .O..^^^^^..O. ",
    "....^^...^^....",
    "....^.....^....",
    ".O..^.....^..O.",
    "....^^...^^....",
    ".....^^_^^.....",
    " .O.........O. ",
    "  ...........  ",
    "    .......    ",
)


def example() -> Dungeon:
    """Three floors, and a locked tomb at the bottom."""
    keep = Options(_SEED, width=48, height=32, monsters=40, doors=True, generator="templates")
    dungeon = describe_floor(replace(new_dungeon(keep), title="The Drowned Keep"), 0, "The keep")
    dungeon = add_floor(dungeon, 1, "The flooded cave", generator="cave", water=45, doors=False)
    dungeon = add_floor(dungeon, 2, "The crypt", generator="maze", water=0, doors=True)
    dungeon = roll(_with_the_tomb(describe_floor(dungeon, 2, "The crypt", "crypt")), _SEED)
    dungeon = lock_room(dungeon, next(room for room in dungeon.floors[2].rooms if room.pinned))
    (key,) = dungeon.with_role(roles.KEY)
    rooms = (each.room for each in rooms_by_distance(dungeon))
    upstairs = [room for room in rooms if dungeon.floor_of(room.id) == 0]
    named = edits.revise(dungeon, key.id, name="Bone key")
    return move_to_floor(named, key.id, 0, upstairs[-3].middle)


def stocked_example() -> Dungeon:
    """The same dungeon with its rooms stocked, ready to print."""
    return stock(example(), _SEED)


def planned_example() -> Dungeon:
    """One floor that is laid out from a plan."""
    return new_dungeon(Options(3, height=14, doors=True, generator="plan"))


def _with_the_tomb(dungeon: Dungeon) -> Dungeon:
    tomb = replace(
        Room.of_tiles(0, tiles_of(_TOMB), (30, 3)),
        name="The warden's tomb",
        text="A ring of fire keeps the damp from the warden's bones.",
    )
    things = (
        Thing(0, (37, 6), type="chest", name="The warden's hoard", goal=True),
        Thing(0, (37, 8), type="monster", name="The warden"),
        Thing(0, (35, 3), type="torch"),
        Thing(0, (39, 3), type="torch"),
    )
    return edits.add(dungeon, 2, tomb, *things)
