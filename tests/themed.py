"""A theme that is learned from the sample cave, and the means to judge what it dresses."""

import warnings

import numpy as np

import workbench
from scripts.sample_cave import write_sample
from workbench import dungeon as api
from workbench.dungeon.themes.dressing import dressed, shown_art


def learned(*paths, name="moss", **options):
    with warnings.catch_warnings(action="ignore"):  # What blocks the way is guessed.
        return workbench.learn(*paths, name=name, **options)


def moss(folder):
    return learned(write_sample(folder, 1), write_sample(folder, 2))


def cave_in(theme, **options):
    made = workbench.new("dungeon", **{"generator": "cave", "width": 44, "height": 30, **options})
    return api.set_theme(api.add_theme(made, theme), 0, theme.theme.name)


def cells_of_art(art):
    """Each cell's tiles, as an array of tuples. There is one sheet, whatever its id."""
    table = np.empty(len(art.stacks) + 1, object)
    for number, stack in enumerate(art.stacks, 1):
        table[number] = tuple((1, *tile[2:]) for tile in stack)
    return table[art.numbers]


def tiles_on(dungeon, floor=0):
    return cells_of_art(shown_art(dressed(dungeon), floor))


def neighbours_in(cells):
    across = zip(cells[:, :-1].flat, cells[:, 1:].flat, strict=True)
    down = zip(cells[:-1].flat, cells[1:].flat, strict=True)
    return [("across", *pair) for pair in across] + [("down", *pair) for pair in down]
