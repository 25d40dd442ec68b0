"""The user's corrections to what a theme's samples were read as."""

from dataclasses import replace

import numpy as np

from workbench.art.stacks import Stack
from workbench.art.style import key_of
from workbench.art.themes import LEFT_OUT, MOST_GROUNDS, GroundClass, Sample, Theme
from workbench.core import Text, limits
from workbench.core.model.sheets import Frame
from workbench.grid.cells import Mask, Rect


def reread(theme: Theme, index: int, box: Rect, alike: bool, ground: GroundClass | None) -> Theme:
    """Read a rectangle of a sample as this ground, or with None leave it out.

    With `alike`, so is every cell of any sample that has the same tiles as one of those.
    """
    classes = theme.grounds
    if ground and ground not in classes:
        classes = (*classes, ground)
    limits.require_within(len(classes), MOST_GROUNDS, Text("the number of rows"))
    looks = {key_of(each) for each in _stacks_in(theme.samples[index], box)} if alike else set()

    def changed(at: int, sample: Sample) -> Sample:
        grounds = sample.grounds.copy()
        cells = np.array([False, *(key_of(each) in looks for each in sample.art.stacks)])
        cells = cells[sample.art.numbers] & (grounds != LEFT_OUT)
        cells[box.slices] |= at == index
        grounds[cells] = classes.index(ground) if ground else LEFT_OUT
        return sample.with_grounds(grounds)

    samples = tuple(changed(at, each) for at, each in enumerate(theme.samples))
    return replace(theme, grounds=classes, samples=samples)


def cropped(theme: Theme, index: int, box: Rect) -> Theme:
    """Leave out all of a sample but a rectangle."""
    samples, grounds = list(theme.samples), np.full_like(theme.samples[index].grounds, LEFT_OUT)
    grounds[box.slices] = samples[index].grounds[box.slices]
    samples[index] = samples[index].with_grounds(grounds)
    return replace(theme, samples=tuple(samples))


def with_exclusion_toggled(theme: Theme, index: int, box: Rect) -> Theme:
    """Exclude the top tiles in a rectangle of a sample. If any tile there is excluded, allow it."""
    stacks = [each for each in _stacks_in(theme.samples[index], box) if each]
    there = {Frame(*tile[1:4]) for stack in stacks for tile in stack}
    kept = tuple(each for each in theme.excluded if each not in there)
    if kept == theme.excluded:
        kept += tuple(dict.fromkeys(Frame(*stack[-1][1:4]) for stack in stacks))
    return replace(theme, excluded=kept)


def excluded_cells(theme: Theme, sample: Sample) -> Mask:
    table = [False, *(not theme.allows(stack) for stack in sample.art.stacks)]
    return np.array(table).take(sample.art.numbers)


def _stacks_in(sample: Sample, box: Rect) -> list[Stack]:
    numbers = np.unique(sample.art.numbers[box.slices]).tolist()
    return [sample.art.stacks[number - 1] for number in numbers if number]
