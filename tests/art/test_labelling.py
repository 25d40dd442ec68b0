"""The search for cheap symbols, against trying them all."""

from itertools import product

import numpy as np
import pytest

from workbench.art.labelling import cheap_labels, pair_table

SYMBOLS, MOST = 4, 12


def total(labels, costs, pairs, beside):
    own = sum(costs[cell, label] for cell, label in enumerate(labels))
    edges = ((cell, way) for cell in range(len(labels)) for way in (2, 3) if beside[cell, way] >= 0)
    return own + sum(pairs[way, labels[cell], labels[beside[cell, way]]] for cell, way in edges)


@pytest.mark.parametrize(("shape", "least_right"), [((1, 6), 20), ((6, 1), 20), ((2, 3), 18)])
def test_it_finds_the_cheapest_labels_of_a_line_and_nearly_always_of_a_grid(shape, least_right):
    numbers = np.pad(np.arange(6).reshape(shape), 1, constant_values=-1)
    sides = numbers[1:-1, :-2], numbers[:-2, 1:-1], numbers[1:-1, 2:], numbers[2:, 1:-1]
    beside, right = np.column_stack([each.ravel() for each in sides]), 0
    for seed in range(20):
        dice = np.random.default_rng(seed)
        forward = np.minimum(dice.integers(0, 80, (2, SYMBOLS, SYMBOLS)) / 4, MOST)
        pairs = np.concatenate([forward.transpose(0, 2, 1), forward])
        costs = dice.integers(0, 200, (6, SYMBOLS)) / 16
        ranges = np.array([(0, 3), (1, 4)])[dice.integers(0, 2, 6)]
        found = cheap_labels(pair_table(pairs, MOST), costs, ranges, beside, 20)
        assert ((ranges[:, 0] <= found) & (found < ranges[:, 1])).all()
        every = product(*(range(*each) for each in ranges))
        least = min(total(each, costs, pairs, beside) for each in every)
        right += total(found, costs, pairs, beside) == least
    assert right >= least_right
