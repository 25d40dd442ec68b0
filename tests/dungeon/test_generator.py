import json
from collections import deque
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

from tests.dungeon.drawing import first, top
from workbench.core import DocumentError
from workbench.dungeon import CORRIDOR, Options, figures, generate, route
from workbench.dungeon.analysis.walk_model import world_of
from workbench.dungeon.dice import mulberry32
from workbench.dungeon.generators import bsp, timeline
from workbench.dungeon.generators.pipeline import new_dungeon
from workbench.dungeon.kind import KIND
from workbench.dungeon.kind import all_remarks as remarks
from workbench.grid.cells import Rect
from workbench.walk.play import follow

EXPECTED = json.loads(Path(__file__).with_name("expected.json").read_text())

options = st.builds(
    Options,
    seed=st.integers(0, 2**32 - 1),
    depth=st.integers(1, 12),
    width=st.integers(18, 90),
    height=st.integers(14, 60),
    loops=st.sampled_from([0, 2, 30]),
    corridor_width=st.integers(1, 3),
    tidy=st.booleans(),
    chest=st.sampled_from(["last", "farthest"]),
    locks=st.integers(0, 6),
    monsters=st.integers(0, 100),
    doors=st.booleans(),
    split_low=st.integers(10, 50),
    split_high=st.integers(50, 90),
    cell_width=st.integers(12, 16),
    cell_height=st.integers(10, 30),
    fill_low=st.integers(10, 60),
    fill_high=st.integers(60, 100),
)


def steps_from(tiles, start):
    found, queue = {start: 0}, deque([start])
    while queue:
        x, y = queue.popleft()
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell not in found and tiles[cell[::-1]]:
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


@pytest.mark.parametrize("more", [{}, {"torches": True}], ids=["plain", "as a document"])
@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["seed"])
def test_a_seed_names_the_same_map_for_ever(case, more):
    level = generate(case["seed"], case["depth"], case["width"], case["height"], **more)
    assert level.tiles.dtype == np.uint8
    assert ["".join(map(str, row)) for row in level.tiles] == case["tiles"]
    assert [[r.x, r.y, r.w, r.h] for r in level.rooms] == case["rooms"]
    assert [list(level.stairs), list(level.chest)] == [case["stairs"], case["chest"]]


def test_the_dice_match_the_scalar_algorithm_across_blocks():
    dice, state, low = mulberry32(2**32 - 1), 2**32 - 1, 2**32 - 1
    for _ in range(1200):
        t = state = state + 0x6D2B79F5 & low
        t = (t ^ t >> 15) * (t | 1) & low
        t ^= t + (t ^ t >> 7) * (t | 61) & low
        assert dice() == (t ^ t >> 14) / 2**32


@given(options)
def test_every_dungeon_is_whole_and_has_no_problems(options):
    dungeon = new_dungeon(options)
    stairs, chest = first(dungeon, "stairs").cell, first(dungeon, "chest").cell
    assert len(steps_from(top(dungeon).tiles, stairs)) == np.count_nonzero(top(dungeon).tiles)
    assert top(dungeon).room_at(stairs) != top(dungeon).room_at(chest)
    tree = bsp.split(options, options.width, options.height, mulberry32(options.seed))
    for leaf, room in zip(sorted(tree.leaves()), top(dungeon).rooms, strict=True):
        assert room.rect.clipped(Rect(*tree.cells[leaf][:4]).grown(-1)) == room.rect
    assert KIND.problems(dungeon) == ()


@given(options)
def test_tidy_corridors_neither_graze_nor_run_side_by_side(options):
    side = options.corridor_width + 1
    squares = sliding_window_view(top(new_dungeon(replace(options, tidy=True))).tiles, (side, side))
    assert not (squares.all(axis=(2, 3)) & (squares == CORRIDOR).any(axis=(2, 3))).any()


@given(options)
def test_every_lock_is_needed_and_the_route_wins(options):
    dungeon = new_dungeon(options)
    *_, walk = follow(world_of(dungeon), route(dungeon))
    assert walk.won
    for lock in {thing.lock for thing in top(dungeon).things} - {0}:
        tiles = top(dungeon).tiles.copy()
        for door in (t for t in top(dungeon).things if t.type == "locked_door" and t.lock == lock):
            tiles[door.cell[::-1]] = 0
        assert walk.place.cell not in steps_from(tiles, first(dungeon, "stairs").cell)


@pytest.mark.parametrize("seed", range(8))
def test_options_do_what_they_say(seed):
    few, many = (generate(seed, depth).rooms for depth in (2, 6))
    assert len(few) == 4
    assert len(many) >= 20
    assert np.mean([r.w * r.h for r in few]) > 4 * np.mean([r.w * r.h for r in many])
    level = generate(seed, chest="farthest")
    steps = steps_from(level.tiles, level.stairs)
    assert steps[level.chest] == max(steps[bsp.chest_in(room)] for room in level.rooms[1:])
    assert figures(new_dungeon(Options(seed, tidy=True, loops=3))).loops == 3
    locked = new_dungeon(Options(seed, tidy=True, locks=3))
    assert sorted(thing.lock for thing in top(locked).things if thing.type == "key") == [1, 2, 3]


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"depth": 13}, "depth"),
        ({"width": 17}, "width"),
        ({"split_low": 70}, "split_low .* split_high"),
        ({"fill_high": 20}, "fill_low .* fill_high"),
        ({"cell_width": 100, "cell_height": 100}, "cell_width must be at most 62"),
    ],
)
def test_options_that_cannot_work_are_refused_by_name(values, named):
    with pytest.raises(DocumentError, match=named):
        generate(1, **values)


def test_a_capped_depth_is_remarked_on():
    assert remarks(new_dungeon(Options(depth=4))) == []
    assert "instead of 32" in str(*remarks(new_dungeon(Options(depth=5))))
    assert "caps the depth at" in str(*remarks(new_dungeon(Options(depth=12))))


def test_the_timeline_goes_through_the_stages_in_order():
    dungeon = new_dungeon(Options())
    events = range(timeline.length(top(dungeon)) + 1)
    stages = dict.fromkeys(str(timeline.caption(top(dungeon), n)).split(":")[0] for n in events)
    assert [*stages] == ["Solid rock", "Splitting", "Rooms", "Corridors", "Furnishing", "Finished"]
    depths = [split.depth for split in top(dungeon).splits]
    assert depths == sorted(depths)
    assert timeline.after(top(dungeon), 15 + 3).rooms == top(dungeon).rooms[:3]
    assert CORRIDOR not in timeline.after(top(dungeon), 15 + 16).tiles
