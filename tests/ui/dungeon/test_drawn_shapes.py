"""The shapes of rooms on the drawn map."""

import json

import numpy as np

import workbench
from workbench.dungeon import add_room, build_dungeon, build_floor


def test_round_rooms_do_not_make_a_cave_of_a_floor_that_was_drawn_by_hand(qapp, tmp_path):
    dungeon = add_room(build_dungeon([build_floor([[0] * 18] * 14)]), 0, (3, 3, 7, 7), "round")
    workbench.save(dungeon, tmp_path / "a.dd2vtt", style="drawn", tile_size=8)
    (wall,) = json.loads((tmp_path / "a.dd2vtt").read_bytes())["line_of_sight"]
    assert np.allclose(
        [np.hypot(each["x"] - 6.5, each["y"] - 6.5) for each in wall], 3.5, atol=0.04
    )
