"""The option of every export that holds one floor."""

from dataclasses import dataclass

from workbench.core import DocumentError, Parameters, Text, parameter
from workbench.dungeon.model import Dungeon
from workbench.dungeon.parameters import MOST_FLOORS


@dataclass(frozen=True)
class FloorOptions(Parameters):
    floor: int = parameter(
        1,
        Text("Floor number"),
        Text("Which floor, counted from 1 at the top"),
        low=1,
        high=MOST_FLOORS,
    )


def chosen_floor(dungeon: Dungeon, options: FloorOptions) -> int:
    """Its index."""
    if options.floor > len(dungeon.floors):
        raise DocumentError(
            Text(
                "there is no floor {floor}; the last is {last}",
                floor=options.floor,
                last=len(dungeon.floors),
            )
        )
    return options.floor - 1
