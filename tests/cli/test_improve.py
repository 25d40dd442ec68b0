import json

from workbench.sokoban import Board, replay

LEVELS = "#######\n#@$ #.#\n#######\n\n#####\n#@$.#\n#####\n"


def test_repairs_are_printed_best_first_and_a_level_that_needs_none_is_told(cli, tmp_path):
    path = tmp_path / "levels.xsb"
    path.write_text(LEVELS)
    status, out, err = cli("improve", path, "--goal", "solvable", "--json")
    records = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert {key: records[0][key] for key in ("level", "rows", "moves", "cells")} == {
        "level": 1,
        "rows": ["#######", "#@$  .#", "#######"],
        "moves": "RRR",
        "cells": [[4, 1]],
    }
    assert all(replay(Board.parse(each["rows"]), each["moves"]).is_solved for each in records)
    assert "level 2: the level is solvable already" in err
    assert "#@$  .#\n" in cli("improve", path, "--levels", 1, "--goal", "solvable")[1]


def test_a_target_needs_no_goal_and_the_nearest_comes_first(cli, tmp_path):
    path = tmp_path / "level.xsb"
    path.write_text(
        "########|#      #|#@$  . #|#      #|#      #|########\nIntent: a box passes 3,2\n"
    )
    _, out, _ = cli(
        "improve", path, "--target", 12, "--within", "1,1,5,2", "--time-limit", 60, "--json"
    )
    records = [json.loads(line) for line in out.splitlines()]
    misses = [abs(each["difficulty"] - 12) for each in records]
    assert misses
    assert misses == sorted(misses)
    assert all(x < 6 and y < 3 and [x, y] != [3, 2] for each in records for x, y in each["cells"])
    assert "give --goal, --target or both" in cli("improve", path)[2]
