"""The results that a search can end with, in the same words whichever search it is."""

from workbench.core.text import Text, counted
from workbench.sokoban.solver.result import Cell, Mode, Result, Status
from workbench.sokoban.solver.warehouse import Warehouse

OUT_OF_MEMORY = Text("Gave up at the memory limit")


def verdict_at_sight(warehouse: Warehouse, stuck: tuple[Cell, ...]) -> Result | None:
    """The result if it needs no search, given the boxes that are plainly stuck. Otherwise None."""
    if stuck := (*warehouse.boxes_out_of_reach, *stuck):
        reason = counted(
            len(stuck), "{count} box can reach no goal", "{count} boxes can reach no goal"
        )
        return Result(Status.UNSOLVABLE, reason, stuck=stuck)
    if warehouse.goals_out_of_reach:
        return Result(Status.UNSOLVABLE, Text("A goal is walled off"))
    if not warehouse.boxes:
        return Result(Status.UNSOLVABLE, Text("No box can be pushed"))
    return None


def exhausted(nodes: int, stuck: tuple[Cell, ...] = ()) -> Result:
    return Result(Status.UNSOLVABLE, Text("No order of pushes solves it"), nodes=nodes, stuck=stuck)


def solved(mode: Mode, moves: str, nodes: int) -> Result:
    reason = {
        "fast": Text("A solution, perhaps not the shortest"),
        "pushes": Text("Fewest pushes, proved"),
        "moves": Text("Fewest moves, proved"),
    }[mode]
    return Result(Status.SOLVED, reason, moves, None if mode == "fast" else mode, nodes=nodes)
