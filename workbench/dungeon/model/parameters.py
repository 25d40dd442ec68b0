"""What a designer can ask of the generators."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from workbench.core import (
    DocumentError,
    Parameters,
    Text,
    limits,
    parameter,
    seed_parameter,
    verbatim,
)
from workbench.core.parameters import Parameter
from workbench.core.plugins import registered

BSP, CAVE, MAZE, TEMPLATES, NO_GENERATOR = "bsp", "cave", "maze", "templates", "none"
PLAN = "plan"
PLUGIN_GROUP = "dungeon_generators"
LARGEST_SIDE = 2048
"""The largest side of a floor that is drawn by hand or imported."""
SMALLEST_GENERATED = {"width": 18, "height": 14}
MOST_FLOORS = 1000
WIDEST_CORRIDOR = 3
MOST_LOOPS = 100

_CORRIDORS = Text("Corridors")
_CONTENTS = Text("Contents")
_CELLS = Text("Cells and rooms")
_WATER = Text("Water")
_FLOORS = Text("Between floors")
_WISHES = Text("Wishes")


class _GeneratorTitles(Mapping[str, Text]):
    """Ours, and those that installed packages add."""

    _OURS: Mapping[str, Text] = {
        BSP: Text("Rooms and corridors"),
        CAVE: Text("Cave"),
        MAZE: Text("Rooms in a maze"),
        TEMPLATES: Text("Room templates"),
        PLAN: Text("From the plan"),
        NO_GENERATOR: Text("None: drawn by hand"),
    }

    def __contains__(self, name: object) -> bool:
        """Any name will do until it has to generate, so that a file opens without its package."""
        return True

    def __getitem__(self, name: str) -> Text:
        return self._OURS.get(name) or self._all().get(name) or verbatim(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def _all(self) -> dict[str, Text]:
        return {**self._OURS, **{each.name: each.title for each in registered(PLUGIN_GROUP)}}


GENERATOR_TITLES = _GeneratorTitles()


def _with(*generators: str) -> Callable[["Options"], bool]:
    return lambda options: options.generator in generators


def _generated(options: "Options") -> bool:
    return options.generator != NO_GENERATOR


def _unplanned(options: "Options") -> bool:
    return options.generator not in (NO_GENERATOR, PLAN)


def _of_cells(default: int, label: Text, hint: Text, low: int, high: int) -> int:
    return parameter(default, label, hint, low=low, high=high, group=_CELLS, applies=_with(BSP))


def _percent(
    default: int,
    label: Text,
    hint: Text,
    group: Text | None,
    applies: Callable[["Options"], bool] = _generated,
) -> int:
    return parameter(default, label, hint, high=100, group=group, applies=applies)


def _side(default: int, label: Text, hint: Text) -> int:
    return parameter(default, label, hint, low=1, high=LARGEST_SIDE)


@dataclass(frozen=True)
class Options(Parameters):
    """The parameters of one floor."""

    seed: int = seed_parameter()
    generator: str = field(
        default=BSP,
        kw_only=True,
        metadata={
            "parameter": Parameter(
                BSP, Text("Generator"), Text("How the floor is laid out"), choices=GENERATOR_TITLES
            )
        },
    )
    depth: int = parameter(
        4,
        Text("Depth"),
        Text("How many times the map is cut in two"),
        low=1,
        high=12,
        applies=_with(BSP),
    )
    width: int = _side(64, Text("Width"), Text("Tiles across; 18 to 1024 for a generator"))
    height: int = _side(40, Text("Height"), Text("Tiles down; 14 to 1024 for a generator"))
    loops: int = parameter(
        0,
        Text("Extra loops"),
        Text("Further corridors between neighbouring rooms"),
        low=0,
        high=MOST_LOOPS,
        group=_CORRIDORS,
        applies=_with(BSP, CAVE, MAZE, TEMPLATES),
    )
    corridor_width: int = parameter(
        1,
        Text("Corridor width"),
        Text("In tiles; a tidy or planned corridor narrows where this does not fit"),
        low=1,
        high=WIDEST_CORRIDOR,
        group=_CORRIDORS,
        applies=_with(BSP, PLAN),
    )
    tidy: bool = parameter(
        False,
        Text("Tidy corridors"),
        Text("No corridor grazes a room or runs beside another"),
        group=_CORRIDORS,
        applies=_with(BSP),
    )
    chest: str = parameter(
        "last",
        Text("Chest"),
        Text("Which room holds the chest"),
        choices={"last": Text("In the last room"), "farthest": Text("In the farthest room")},
        group=_CONTENTS,
        applies=_unplanned,
    )
    locks: int = parameter(
        0,
        Text("Locks"),
        Text("Locks on the way down or to the chest, each with a key that can be reached first"),
        low=0,
        high=6,
        group=_CONTENTS,
        applies=_unplanned,
    )
    monsters: int = parameter(
        0,
        Text("Monsters %"),
        Text("The share of rooms that hold a monster"),
        low=0,
        high=100,
        group=_CONTENTS,
        applies=_generated,
    )
    doors: bool = parameter(
        False,
        Text("Doors"),
        Text("Put a door in every true doorway"),
        group=_CONTENTS,
        applies=_generated,
    )
    torches: bool = parameter(
        True,
        Text("Torches"),
        Text("Hang torches on the rooms' far walls"),
        group=_CONTENTS,
        applies=_generated,
    )
    split_low: int = _of_cells(
        38, Text("Split from %"), Text("The least share of a cell that its first part gets"), 10, 90
    )
    split_high: int = _of_cells(
        62,
        Text("Split to %"),
        Text("The greatest share of a cell that its first part gets"),
        10,
        90,
    )
    cell_width: int = _of_cells(
        16,
        Text("Cell width"),
        Text("The smallest cell that is still cut across its width"),
        12,
        256,
    )
    cell_height: int = _of_cells(
        12,
        Text("Cell height"),
        Text("The smallest cell that is still cut across its height"),
        10,
        256,
    )
    fill_low: int = _of_cells(
        40,
        Text("Fill from %"),
        Text("The least share of its cell's side that a room takes"),
        10,
        100,
    )
    fill_high: int = _of_cells(
        78,
        Text("Fill to %"),
        Text("The greatest share of its cell's side that a room takes"),
        10,
        100,
    )
    room_size: int = parameter(
        11,
        Text("Room size"),
        Text("About how many tiles a chamber or a large room measures across"),
        low=7,
        high=40,
        applies=_with(CAVE, MAZE),
    )
    openness: int = _percent(
        25,
        Text("Openness %"),
        Text("The share of neighbouring chambers that run together"),
        None,
        _with(CAVE),
    )
    round_rooms: int = _percent(
        30, Text("Round rooms %"), Text("The share of rooms that are round"), None, _with(MAZE)
    )
    winding: int = _percent(
        40, Text("Winding %"), Text("How often the maze turns"), _CORRIDORS, _with(MAZE)
    )
    dead_ends: int = _percent(
        20,
        Text("Dead ends %"),
        Text("The share of the maze's dead ends that stay"),
        _CORRIDORS,
        _with(MAZE),
    )
    levers: int = _percent(
        0,
        Text("Gates %"),
        Text("The share of locks that are gates with a lever"),
        _CONTENTS,
        _unplanned,
    )
    water: int = _percent(
        0, Text("Flooded %"), Text("The share of the floor that is flooded"), _WATER
    )
    liquid: str = parameter(
        "water",
        Text("Flooded with"),
        Text("Bridges keep everything within reach"),
        choices={"water": Text("Water"), "lava": Text("Lava"), "chasm": Text("Chasm")},
        group=_WATER,
        applies=_generated,
    )
    stairs_down: bool = parameter(
        True,
        Text("Stairs down"),
        Text("Generate stairs to the floor below, unless a way there and back is pinned"),
        group=_FLOORS,
    )
    far_keys: int = _percent(
        30,
        Text("Keys above %"),
        Text("The share of this floor's keys that lie one or two floors up"),
        _FLOORS,
        _unplanned,
    )

    def check_together(self) -> None:
        for name, least in SMALLEST_GENERATED.items():
            if _generated(self) and not least <= getattr(self, name) <= limits.BOARD_SIDE:
                stricter = replace(self.declared()[name], low=least, high=limits.BOARD_SIDE)
                stricter.checked(name, getattr(self, name))
        for low, high in (("split_low", "split_high"), ("fill_low", "fill_high")):
            if getattr(self, low) > getattr(self, high):
                raise DocumentError(
                    Text(
                        "{low} ({least}) must not be more than {high} ({most})",
                        low=low,
                        least=getattr(self, low),
                        high=high,
                        most=getattr(self, high),
                    )
                )
        uncut = self.width - 2 < self.cell_width and self.height - 2 < self.cell_height
        if uncut and self.generator == BSP:
            raise DocumentError(
                Text(
                    "a {width}×{height} map cannot be cut into two rooms: cell_width must be at"
                    " most {across}, or cell_height at most {down}",
                    width=self.width,
                    height=self.height,
                    across=self.width - 2,
                    down=self.height - 2,
                )
            )


@dataclass(frozen=True)
class Wishes(Parameters):
    """What a roll of the whole dungeon aims for."""

    route: int = parameter(
        0,
        Text("Route"),
        Text("The steps from the start to the goal, give or take a tenth; 0 for any"),
        high=100_000,
        lowest_means=Text("Any"),
        group=_WISHES,
    )
    key_distance: int = parameter(
        0,
        Text("Key distance"),
        Text("The least steps from a key to its lock, and from each of them to the start"),
        high=10_000,
        lowest_means=Text("Any"),
        group=_WISHES,
    )


@dataclass(frozen=True)
class DungeonOptions(Wishes, Options):
    """The parameters of a new dungeon. Each floor gets them, and a seed of its own."""

    floors: int = parameter(
        1, Text("Floors"), Text("How many floors, joined by stairs"), low=1, high=MOST_FLOORS
    )
    theme: str = parameter(
        "",
        Text("Theme"),
        Text("A .theme file to dress every floor in"),
        file_suffixes=(".theme", ".tilerules"),
    )
    suit: bool = parameter(
        False,
        Text("Suit the theme"),
        Text("Choose the parameters that give the passages and walls that the theme needs"),
    )
    props: bool = parameter(
        False, Text("Props"), Text("Scatter the theme's props, some of which block their cells")
    )
    plan: str = parameter(
        "", Text("Plan"), Text("A file of rooms and ways to lay out"), file_suffixes=(".toml",)
    )
    stock: bool = parameter(
        False, Text("Stock"), Text("Give the rooms names, encounters, traps and treasure")
    )
    tables: str = parameter(
        "",
        Text("Tables"),
        Text("A file of tables to stock the rooms from, in place of the built-in ones"),
        file_suffixes=(".toml",),
    )
