"""What a designer can ask of the generator."""

from dataclasses import dataclass

from workbench.core import DocumentError, Parameters, Text, limits, parameter, seed_parameter

WIDEST_CORRIDOR = 3
MOST_LOOPS = 100

_CORRIDORS = Text("Corridors")
_CONTENTS = Text("Contents")
_CELLS = Text("Cells and rooms")


def _percent(default: int, label: Text, hint: Text, high: int) -> int:
    return parameter(default, label, hint, low=10, high=high, group=_CELLS)


@dataclass(frozen=True)
class Options(Parameters):
    seed: int = seed_parameter()
    depth: int = parameter(
        4, Text("Depth"), Text("How many times the map is cut in two"), low=1, high=12
    )
    width: int = parameter(64, Text("Width"), Text("Tiles across"), low=18, high=limits.BOARD_SIDE)
    height: int = parameter(40, Text("Height"), Text("Tiles down"), low=14, high=limits.BOARD_SIDE)
    loops: int = parameter(
        0,
        Text("Extra loops"),
        Text("Further corridors between neighbouring rooms"),
        low=0,
        high=MOST_LOOPS,
        group=_CORRIDORS,
    )
    corridor_width: int = parameter(
        1,
        Text("Corridor width"),
        Text("In tiles; a tidy corridor narrows where this does not fit"),
        low=1,
        high=WIDEST_CORRIDOR,
        group=_CORRIDORS,
    )
    tidy: bool = parameter(
        False,
        Text("Tidy corridors"),
        Text("No corridor grazes a room or runs beside another"),
        group=_CORRIDORS,
    )
    chest: str = parameter(
        "last",
        Text("Chest"),
        Text("Which room holds the chest"),
        choices={"last": Text("In the last room"), "farthest": Text("In the farthest room")},
        group=_CONTENTS,
    )
    locks: int = parameter(
        0,
        Text("Locks"),
        Text("Locks on the way to the chest, each with a key that can be reached first"),
        low=0,
        high=6,
        group=_CONTENTS,
    )
    monsters: int = parameter(
        0,
        Text("Monsters %"),
        Text("The share of rooms that hold a monster"),
        low=0,
        high=100,
        group=_CONTENTS,
    )
    doors: bool = parameter(
        False, Text("Doors"), Text("Put a door in every true doorway"), group=_CONTENTS
    )
    torches: bool = parameter(
        True, Text("Torches"), Text("Hang torches on the rooms' far walls"), group=_CONTENTS
    )
    split_low: int = _percent(
        38, Text("Split from %"), Text("The least share of a cell that its first part gets"), 90
    )
    split_high: int = _percent(
        62, Text("Split to %"), Text("The greatest share of a cell that its first part gets"), 90
    )
    cell_width: int = parameter(
        16,
        Text("Cell width"),
        Text("The smallest cell that is still cut across its width"),
        low=12,
        high=256,
        group=_CELLS,
    )
    cell_height: int = parameter(
        12,
        Text("Cell height"),
        Text("The smallest cell that is still cut across its height"),
        low=10,
        high=256,
        group=_CELLS,
    )
    fill_low: int = _percent(
        40, Text("Fill from %"), Text("The least share of its cell's side that a room takes"), 100
    )
    fill_high: int = _percent(
        78, Text("Fill to %"), Text("The greatest share of its cell's side that a room takes"), 100
    )

    def check_together(self) -> None:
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
        if self.width - 2 < self.cell_width and self.height - 2 < self.cell_height:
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
