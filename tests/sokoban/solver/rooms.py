"""Levels made for these tests, too big for an exhaustive search, and how tests run them."""

import numpy as np

from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.fess.direction import Direction
from workbench.sokoban.solver.warehouse import read_warehouse

WAREHOUSE = """
####################
#....  #    #      #
#....  # $  # $ $  #
#....    $ $  $    #
#....  #    # $ $  #
######### ##### ####
   #   $   #  $    #
   # $   $ # $  $  #
   #  $        $   #
   #       #   @   #
   #################
""".strip("\n").split("\n")

SCATTERED = """
###########
#    #    #
# $.$.$.$ #
# .  #  . #
# $ .$. $ #
## # @ # ##
# $ .$. $ #
# .  #  . #
# $.$.$.$ #
#    #    #
###########
""".strip("\n").split("\n")

# The goals are a dead end, which must be filled from the back.
DEAD_END = """
#############
#....       #
#####  $ $  #
    # $ $ @ #
    #       #
    #########
""".strip("\n").split("\n")


def open_hall(width, boxes):
    """Boxes on the left of an empty square hall, and their goals on the right."""
    grid = [[" "] * width for _ in range(width)]
    spots = [(x, y) for x in range(2, width // 2, 2) for y in range(2, width - 2, 2)]
    for x, y in spots[:boxes]:
        grid[y][x], grid[y][-x - 1] = "$", "."
    grid[0][0] = "@"
    return ["#" * (width + 2), *(f"#{''.join(row)}#" for row in grid), "#" * (width + 2)]


def directions(rows, exchanges=(None, None)):
    warehouse, cancel = read_warehouse(rows), np.zeros(1, np.uint8)
    return [
        Direction(warehouse, cancel, Memory(1 << 30), pulls, exchanges[pulls])
        for pulls in (False, True)
    ]


def finish(steps):
    try:
        for _ in range(20_000):
            next(steps)
    except StopIteration as end:
        return end.value
    raise AssertionError("the search does not end")
