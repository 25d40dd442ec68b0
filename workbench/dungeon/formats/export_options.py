"""The options that a dungeon's exports share, each declared once, and what they choose."""

from dataclasses import dataclass
from typing import NamedTuple

from workbench.core import DocumentError, Parameters, Text, parameter
from workbench.dungeon.handouts.canonical import canonical
from workbench.dungeon.handouts.players import as_players_know, players_warnings, why_undecided
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.furnishings import labels_of
from workbench.dungeon.model.parameters import MOST_FLOORS
from workbench.grid.cells import Mask, Rect, cut_out, enclosing, extent, widened, window

LARGEST_TILE = 256


def floor_parameter(*, or_all: bool = False) -> int:
    label, hint = Text("Floor number"), Text("Which floor, counted from 1 at the top")
    if or_all:
        hint = Text("Which floor, counted from 1 at the top; 0 writes them all")
    first, lowest_means = (0, Text("All")) if or_all else (1, None)
    return parameter(first, label, hint, low=first, high=MOST_FLOORS, lowest_means=lowest_means)


def tile_size_parameter() -> int:
    hint = Text("Pixels along a tile's side; 0 chooses a size that suits the map")
    return parameter(0, Text("Tile size"), hint, high=LARGEST_TILE, lowest_means=Text("Auto"))


def grid_parameter(default: bool) -> bool:
    return parameter(default, Text("Grid"), Text("Draw lines between the cells"))


def players_parameter(default: bool = False) -> bool:
    hint = Text("Only what the players can reach and see without finding a secret")
    return parameter(default, Text("Players' version"), hint)


def names_parameter() -> bool:
    return parameter(
        False,
        Text("Names for players"),
        Text("Number and name the rooms that the players know"),
        applies=lambda options: options.players,
    )


@dataclass(frozen=True)
class FloorOptions(Parameters):
    floor: int = floor_parameter()


class Edition(NamedTuple):
    """What an export draws: the game master's dungeon, or the players'."""

    dungeon: Dungeon
    floors: list[int]
    warnings: tuple[Text, ...] = ()


def chosen_floors(dungeon: Dungeon, number: int) -> list[int]:
    """The index of the floor with this number, or for 0 those of all."""
    if number > len(dungeon.floors):
        raise DocumentError(
            Text(
                "there is no floor {floor}; the last is {last}",
                floor=number,
                last=len(dungeon.floors),
            )
        )
    return [number - 1] if number else list(range(len(dungeon.floors)))


def chosen_floor(dungeon: Dungeon, options: FloorOptions) -> int:
    """The index of the floor that the options name."""
    return chosen_floors(dungeon, options.floor)[0]


def edition(dungeon: Dungeon, floor: int, players: bool, names: bool = False) -> Edition:
    """Choose what to draw. `floor` counts the game master's floors, secret ones too."""
    floors = chosen_floors(dungeon, floor)
    if not players:
        return Edition(dungeon, floors)
    for each in floors:
        if cause := why_undecided(dungeon, each):
            raise DocumentError(cause)
    known, wanted = as_players_know(dungeon, names), {dungeon.floors[each].id for each in floors}
    indices = [index for index, level in enumerate(known.floors) if level.id in wanted]
    if not indices:
        cause = Text("floor {floor} is secret, so it has no players' version", floor=floor)
        raise DocumentError(cause)
    known = canonical(known, range(len(known.floors)))
    return Edition(known, indices, tuple(players_warnings(dungeon, floors)))


def inked_cells(dungeon: Dungeon, floor: int, area: Rect) -> Mask:
    """The cells of an area on which a drawn map has anything: hollows, their walls and labels."""
    inked = widened(cut_out(~dungeon.walls(floor), area))
    for _, rect in labels_of(dungeon, floor):
        inked[window(inked, rect.moved(-area.x, -area.y))] = True
    return inked


def hollow_bounds(dungeon: Dungeon, floor: int) -> Rect:
    """The rectangle round all that is not solid rock, with its walls, and round the labels."""
    hollow = extent(~dungeon.walls(floor))
    whole = hollow.grown(1) if hollow else dungeon.floors[floor].bounds
    return enclosing([whole, *(rect for _, rect in labels_of(dungeon, floor))])
