import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from workbench.grid.cells import Rect, changed_region
from workbench.grid.flood import flood, regions
from workbench.grid.shapes import line, rectangle

cells = st.tuples(st.integers(-30, 30), st.integers(-30, 30))


def regions_by_walking(mask):
    labels, count = np.zeros(mask.shape, int), 0
    for start in map(tuple, np.argwhere(mask)):
        count += labels[start] == 0
        stack = [start]
        while stack:
            y, x = stack.pop()
            if 0 <= y < len(mask) and 0 <= x < mask.shape[1] and mask[y, x] and not labels[y, x]:
                labels[y, x] = count
                stack += [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)]
    return labels, count


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=14), fill=st.nothing()))
def test_regions_agree_with_a_plain_walk(mask):
    (labels, count), (expected, expected_count) = regions(mask), regions_by_walking(mask)
    assert np.array_equal(labels, expected)
    assert count == expected_count


@given(cells, cells, st.booleans())
def test_a_line_joins_its_ends_without_a_gap(start, end, diagonal):
    drawn = line(start, end, diagonal=diagonal)
    steps = np.abs(np.diff(drawn, axis=0))
    assert (tuple(drawn[0]), tuple(drawn[-1])) == (start, end)
    assert ((steps.max(axis=1) if diagonal else steps.sum(axis=1)) == 1).all()


def test_a_flood_stops_at_other_values_and_at_corners():
    values = np.array([[0, 0, 1], [1, 1, 0]])
    assert flood(values, (0, 0)).tolist() == [[0, 0], [1, 0]]
    assert len(flood(values, (-1, 0))) == 0


def test_a_hollow_rectangle_is_its_border():
    assert len(rectangle(Rect(2, 3, 5, 4), filled=False)) == 14
    assert rectangle(Rect(2, 3, 1, 1), filled=False).tolist() == [[2, 3]]


def test_the_changed_region_is_tight():
    old = np.zeros((6, 8))
    new = old.copy()
    assert changed_region(old, new) is None
    new[1, 5] = new[3, 2] = 1
    assert changed_region(old, new) == Rect(2, 1, 4, 3)
