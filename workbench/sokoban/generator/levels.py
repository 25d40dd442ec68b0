"""New levels from a seed: in rooms of their own, or inside walls that a designer has drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from workbench.core import DocumentError, Parameters, Text, counted, parameter, seed_parameter
from workbench.core.limits import require_within
from workbench.grid.flood import regions
from workbench.sokoban.analysis.clock import Clock, Flag
from workbench.sokoban.analysis.measures import intricacy
from workbench.sokoban.board import FLOOR, GOAL, WALL, Board, enclosed
from workbench.sokoban.model import Collection, Level
from workbench.sokoban.symmetry import canonical_key

_LONGEST_SIDE = 50
_SQUARES_FOR_A_BOX = 4
_FAILURES_IN_A_ROW = 8


@dataclass(frozen=True)
class GeneratorOptions(Parameters):
    seed: int = seed_parameter()
    count: int = parameter(6, Text("Levels"), Text("How many levels to make"), low=1, high=1000)
    boxes: int = parameter(3, Text("Boxes"), Text("Boxes in each level"), low=1, high=10)
    width: int = parameter(
        9, Text("Width"), Text("The most squares across, walls included"), low=5, high=20
    )
    height: int = parameter(
        9, Text("Height"), Text("The most squares down, walls included"), low=5, high=20
    )


def generate_collection(options: GeneratorOptions, walls: Board | None = None) -> Collection:
    """The easiest level first, each with a solution of the fewest pushes."""
    levels = sorted(candidates(options, walls), key=level_difficulty)
    titled = (replace(level, title=f"Level {number}") for number, level in enumerate(levels, 1))
    return Collection(tuple(titled), title=f"Generated from seed {options.seed}")


def level_difficulty(level: Level) -> float:
    return intricacy(level.board, level.solutions[0].moves)


def candidates(
    options: GeneratorOptions, walls: Board | None = None, cancel: Flag | None = None
) -> Iterator[Level]:
    """Each level as it is made. With `walls`, the width and the height do not count."""
    site = _open_site(options) if walls is None else site_within(walls)
    if (floor := site.count(".")) < (needed := _SQUARES_FOR_A_BOX * options.boxes):
        raise DocumentError(
            Text(
                "this many boxes need {needed} squares of floor, and there is room for {floor}",
                needed=needed,
                floor=floor,
            )
        )
    from workbench.sokoban.generator.evolution import Breeder

    breeder = Breeder(options.seed, options.boxes, site, walls is None, Clock(cancel=cancel))
    seen: set[str] = set()
    failures = 0
    while len(seen) < options.count:
        level = breeder.breed()
        if level and (key := _puzzle_key(level.board)) not in seen:
            seen.add(key)
            failures = 0
            yield level
        elif (failures := failures + 1) == _FAILURES_IN_A_ROW:
            raise DocumentError(
                counted(
                    len(seen),
                    "only {count} level was found in so little room",
                    "only {count} different levels were found in so little room",
                )
            )


def site_within(walls: Board) -> Board:
    """The walls alone, with goals all over the largest room that they enclose."""
    require_within(
        max(walls.width, walls.height), _LONGEST_SIDE, Text("the board's side in squares")
    )
    labels, count = regions(enclosed(walls.grid))
    if not count:
        raise DocumentError(Text("the walls enclose no floor"))
    room = labels == 1 + np.bincount(labels.ravel())[1:].argmax()
    return Board.from_grid(np.where(room, np.uint8(FLOOR | GOAL), walls.grid & WALL), walls.origin)


def _open_site(options: GeneratorOptions) -> Board:
    edge, middle = "#" * options.width, "#" + "." * (options.width - 2) + "#"
    return Board((edge, *[middle] * (options.height - 2), edge))


def _puzzle_key(board: Board) -> str:
    """Levels that differ only in where the player starts count as the same."""
    return canonical_key(
        Board(tuple(row.replace("@", " ").replace("+", ".") for row in board.rows))
    )
