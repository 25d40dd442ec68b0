"""Without the steering options, a seed gives the levels that release 1.0 made of it."""

import pytest

from workbench.sokoban import Board, generate

WALLS = Board.parse(" ######|##  @ #|#  #$ #|#   . ###|#     # #|#########")


@pytest.mark.parametrize(
    ("options", "boards"),
    [
        (
            {"seed": 1, "count": 1, "boxes": 2, "width": 7, "height": 6},
            ["#######|#.$@  #|# #  .#|#  $ ##|###  #|  ####"],
        ),
        (
            {"seed": 4, "count": 1, "boxes": 2, "walls": WALLS},
            [" ######|##@.. #|#  #  #|# $$  ###|#     # #|#########"],
        ),
        (
            {"seed": 3, "count": 3, "boxes": 1, "width": 5, "height": 5},
            ["#####|#.$@#|#####", "###|#@###|# $.#|#####", " ###|##@#|# $##|#  .#|#####"],
        ),
    ],
)
def test_a_seed_gives_what_it_gave(options, boards):
    assert [level.board for level in generate(**options).levels] == list(map(Board.parse, boards))
