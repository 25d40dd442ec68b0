import itertools
import subprocess
import sys

import numpy as np
import pytest

from tests.scene import scenes
from tests.scene.scenes import CYCLE, sample_rays, wrong_samples
from workbench.iso import Projection, draw_list
from workbench.scene import routes
from workbench.scene.model import box_array
from workbench.scene.sorting import components, cycles, index, planes
from workbench.scene.sorting.order import intersecting_pairs, sum_order, wrong_pairs

PROJECTIONS = [Projection(), Projection(64, 32, 32), Projection(40, 30, 7)]


def assert_pieces_fill_their_boxes(boxes, pieces, owners):
    assert set(owners.tolist()) == set(range(len(boxes)))
    volumes = np.bincount(owners, pieces[:, 3:].prod(axis=1))
    assert volumes == pytest.approx(boxes[:, 3:].prod(axis=1))
    whole = boxes[owners]
    assert (pieces[:, :3] >= whole[:, :3]).all()
    assert (pieces[:, :3] + pieces[:, 3:] <= whole[:, :3] + whole[:, 3:] + 1e-9).all()


def rows_on_cycles(boxes, projection):
    """From all pairs, by sliding one box along the line of sight into the other."""
    step = np.array([1, 1, projection.tile_height / projection.height_step])
    low, high = boxes[:, :3], boxes[:, :3] + boxes[:, 3:]
    enters = ((low[None] - high[:, None]) / step).max(axis=2)
    leaves = ((high[None] - low[:, None]) / step).min(axis=2)
    reach = (enters < leaves - 1e-7) & (enters > -1e-7)
    for _ in range(8):
        reach |= reach @ reach
    return set(np.flatnonzero(reach.diagonal()).tolist())


@pytest.mark.parametrize(
    "make", [scenes.on_the_ground, scenes.stacked, scenes.woven, scenes.with_sheets]
)
def test_painting_agrees_with_a_ray_cast(make):
    cuts = naive_faults = 0
    for seed in range(15):
        rng, projection = np.random.default_rng(seed), PROJECTIONS[seed % 3]
        boxes = make(rng)
        drawn, rays = draw_list(boxes, projection), sample_rays(boxes, rng, 1500)
        assert wrong_samples(boxes, drawn, rays, projection) == 0
        assert not len(wrong_pairs(drawn, projection)[0])
        assert_pieces_fill_their_boxes(boxes, *drawn)
        cut = set(np.flatnonzero(np.bincount(drawn.owners) > 1).tolist())
        if make is not scenes.with_sheets:
            assert cut <= rows_on_cycles(boxes, projection)
        cuts += len(cut)
        naive_faults += seed < 3 and wrong_samples(boxes, sum_order(boxes), rays, projection)
    assert naive_faults > 0
    assert (cuts > 0) == (make is not scenes.on_the_ground)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_a_cycle_of_three_takes_one_cut(order):
    boxes = CYCLE[list(order)]
    drawn, rays = draw_list(boxes), sample_rays(boxes, np.random.default_rng(0))
    assert len(drawn.pieces) == 4
    assert wrong_samples(boxes, drawn, rays) == 0
    assert wrong_samples(boxes, (boxes, np.arange(3)), rays) > 0


def test_the_bus_is_right_everywhere_in_our_order_and_not_by_x_plus_y():
    town, rng = scenes.flat_town(), np.random.default_rng(0)
    naive_faults = 0
    for turn, seconds in itertools.product(range(4), np.arange(0, 8, 0.1)):
        boxes = box_array(each.box for each in (*town.objects[:-1], *routes.posed(town, seconds)))
        boxes = town.layout.camera(turn).view_boxes(boxes)
        rays = sample_rays(boxes[[2, 5]], rng, 500)
        assert wrong_samples(boxes, draw_list(boxes), rays) == 0
        if turn == 0 and wrong_samples(boxes, sum_order(boxes), rays):
            naive_faults += 1
            assert (5, 2) in zip(*wrong_pairs(sum_order(boxes)), strict=True)
    assert naive_faults > 10


def test_touching_counts_as_apart_despite_rounding():
    boxes = np.array([(0.3, 0, 0, 1, 5, 1), (0.1, 3, 0, 0.2, 1, 1)])
    assert draw_list(boxes).owners.tolist() == [1, 0]
    assert not len(intersecting_pairs(boxes)[0])


def test_a_moving_box_leaves_the_order_of_distant_ones_alone():
    standing = scenes.stacked(np.random.default_rng(1))
    expected = draw_list(standing).owners.tolist()
    visitors = [[(x, -30, 0, 2, 1, 1)] for x in (-40, 20, 45)] + [CYCLE + np.eye(6)[1] * 40]
    for visitor in visitors:
        owners = draw_list(np.vstack([standing, visitor])).owners
        assert owners[owners < len(standing)].tolist() == expected


def test_intersecting_boxes_keep_one_order_while_another_passes():
    pair = [(0, 2, 0, 4, 1, 1), (2, 2.5, 0, 1, 1, 2)]
    for x in np.arange(-4, 8, 0.25):
        owners = draw_list([*pair, (x, 1, 0, 2, 1, 3)]).owners.tolist()
        assert owners.index(0) < owners.index(1)


@pytest.mark.parametrize("seed", range(5))
def test_a_heap_of_intersecting_boxes_loses_none(seed):
    rng = np.random.default_rng(seed)
    boxes = np.hstack([rng.integers(0, 8, (200, 3)), rng.integers(0, 5, (200, 3))]).astype(float)
    drawn = draw_list(boxes)
    assert_pieces_fill_their_boxes(boxes, *drawn)
    assert all(map(np.array_equal, drawn, draw_list(boxes.copy())))


def test_the_index_finds_each_overlap_once_and_far_fewer_than_all_pairs():
    rng = np.random.default_rng(0)
    low, size = rng.integers(0, 150, (2, 1000)).astype(float), rng.integers(1, 6, (2, 1000))
    high = low + size
    low[:, 0], high[:, 0] = -1e9, 1e9
    built = index.SpatialIndex(*low, *high)
    found = np.sort(built.order[np.hstack([np.array(batch) for batch in built.pairs()])], axis=0)
    pairs = set(zip(*found.tolist(), strict=True))
    meets = (low[:, :, None] < high[:, None]).all(axis=0)
    assert pairs >= set(zip(*np.nonzero(np.triu(meets & meets.T, 1)), strict=True))
    assert len(pairs) == found.shape[1] < 4000


def test_a_long_chain_needs_no_recursion():
    chain = [(0, 0, z, 1, 1, 1) for z in reversed(range(3, 3000))]
    boxes = np.vstack([chain, CYCLE, CYCLE + np.eye(6)[2] * 3000])
    pieces, owners = draw_list(boxes)
    assert_pieces_fill_their_boxes(boxes, pieces, owners)
    assert (np.diff(pieces[owners < len(chain), 2]) >= 0).all()


def test_no_boxes_and_one_box():
    for nothing in ([], np.empty((0, 6))):
        pieces, owners = draw_list(nothing)
        assert (pieces.shape, owners.shape, owners.dtype.kind) == ((0, 6), (0,), "i")
    assert draw_list([(1, 2, 3, 0, 0, 0)]).pieces.tolist() == [[1, 2, 3, 0, 0, 0]]


def test_a_rug_lies_on_a_huge_floor_and_under_a_table():
    table, rug, floor = (0, 0, 0, 1, 1, 1), (0.5, 0.5, 0, 2, 2, 0), (-1e8, -1e8, -1, 2e8, 2e8, 1)
    assert draw_list([table, rug, floor]).owners.tolist() == [2, 1, 0]


@pytest.mark.parametrize(
    ("boxes", "message"),
    [
        ([(0, 0, 0, 1, 1, 1), (0, np.nan, 0, 1, 1, 1)], "box 1.*not finite"),
        ([(0, 0, 0, np.inf, 1, 1)], "box 0.*not finite"),
        ([(0, 0, 0, 1, -1, 1)], "box 0.*negative"),
        ([(0, 0, 0, 1, 1)], r"\(n, 6\), not \(1, 5\)"),
        ([(0, 0), (0,)], "six numbers"),
    ],
)
def test_bad_boxes_are_refused_by_name(boxes, message):
    with pytest.raises(ValueError, match=message):
        draw_list(boxes)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "make", [scenes.woven, scenes.with_sheets, lambda _: scenes.scaffolding(4)]
)
def test_slicing_tight_knots_is_exact_and_cuts_only_boxes_on_cycles(monkeypatch, make, seed):
    monkeypatch.setattr(components, "_TIGHT_PAIRS_A_BOX", 1)
    rng = np.random.default_rng(seed)
    boxes = make(rng)
    drawn = draw_list(boxes)
    assert_pieces_fill_their_boxes(boxes, *drawn)
    assert wrong_samples(boxes, drawn, sample_rays(boxes, rng, 600)) == 0
    cut = np.flatnonzero(np.bincount(drawn.owners) > 1)
    assert set(cut) <= set(rows_on_cycles(boxes, Projection()))


def test_scaffolding_is_sliced_before_its_cycles_are_walked(monkeypatch):
    boxes, sliced, slice_up = scenes.scaffolding(8), [], planes.sliced
    monkeypatch.setattr(planes, "sliced", lambda knot: sliced.append(len(knot)) or slice_up(knot))
    drawn = draw_list(boxes)
    assert sliced[0] > 0.8 * len(boxes)
    assert wrong_samples(boxes, drawn, sample_rays(boxes, np.random.default_rng(0), 600)) == 0


def test_a_block_of_voxels_past_the_limit_is_sorted_in_parts(monkeypatch):
    rng = np.random.default_rng(0)
    corners = np.indices((8, 8, 8)).reshape(3, -1).T
    boxes = rng.permutation(np.hstack([corners, np.ones_like(corners)]).astype(float))
    monkeypatch.setattr(index, "MOST_PAIRS", 5000)
    drawn = draw_list(boxes)
    with pytest.raises(ValueError, match="the limit is"):
        wrong_pairs(drawn)
    assert sorted(drawn.owners) == list(range(512))
    assert wrong_samples(boxes, drawn, sample_rays(boxes, rng, 600)) == 0
    assert np.ravel(intersecting_pairs(np.vstack([boxes, boxes[7]]))).tolist() == [7, 512]


def test_a_hopeless_crowd_is_refused_and_does_not_hang(monkeypatch):
    with pytest.raises(ValueError, match=r"pairs of boxes.*the limit is"):
        draw_list(np.ones((20_000, 6)))
    monkeypatch.setattr(cycles, "MOST_CUTS", 0)
    with pytest.raises(ValueError, match=r"cuts.*the limit is"):
        draw_list(CYCLE)


def test_importing_the_package_loads_no_qt():
    check = "import sys, workbench.scene; assert not {'PySide6', 'numba'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
