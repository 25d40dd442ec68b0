"""Undo for every kind: an index into a list of immutable states."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from itertools import takewhile
from operator import is_
from typing import Generic, TypeVar

from workbench.core.derived import derived_from, forget_derived
from workbench.core.kind import State
from workbench.core.text import Text

MEMORY_BUDGET = 512 * 2**20
_MOST_SOUGHT = 2048
"""The longest sequence that is looked for whole in the one before it. Others are sampled."""
_PLAIN = (int, float, str, type(None))

Item = TypeVar("Item")


@dataclass(eq=False)
class Step(Generic[State]):
    label: Text
    state: State
    cost: int = 0
    derived_cost: int = 0
    is_bare: bool = False
    """Whether what was derived from its state has been dropped, to keep to the budget."""


class History(Generic[State]):
    """The steps of a document, and which of them is on show.

    Past the budget, what was derived from the oldest steps goes first, and then the steps.
    The latest edit can always be undone.
    """

    def __init__(self, label: Text, state: State, budget: int = MEMORY_BUDGET) -> None:
        self.steps = [Step(label, state)]
        self.index = 0
        self._budget = budget

    @property
    def state(self) -> State:
        return self.steps[self.index].state

    @property
    def can_undo(self) -> bool:
        return self.index > 0

    @property
    def can_redo(self) -> bool:
        return self.index < len(self.steps) - 1

    def push(self, label: Text, state: State) -> None:
        left = self.steps[self.index]
        # Only now has all been derived from it that views and checks wanted.
        left.derived_cost = _derived_bytes(left.state, state)
        self.steps[self.index + 1 :] = [Step(label, state, unshared_bytes(state, left.state))]
        total = sum(step.cost + step.derived_cost for step in self.steps)
        # The views still compare with the state that is left.
        for step in self.steps[:-2]:
            if total > self._budget and step.derived_cost:
                _forget_derived(step.state, state)
                total -= step.derived_cost
                step.derived_cost, step.is_bare = 0, True
        while total - left.derived_cost > self._budget and len(self.steps) > 2:
            total -= self.steps.pop(0).cost
        self.index = len(self.steps) - 1

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.steps) - 1))


def unshared(new: Sequence[object], old: Sequence[object]) -> Sequence[int]:
    """The indices of the very objects that `new` has and `old` lacks, between their common ends."""
    return _lacking(new, old, *_between_common_ends(new, old))


def _between_common_ends(new: Sequence[object], old: Sequence[object]) -> tuple[range, slice]:
    start = sum(takewhile(bool, map(is_, new, old)))
    tail = sum(takewhile(bool, map(is_, reversed(new), reversed(old))))
    tail = min(tail, len(new) - start, len(old) - start)
    return range(start, len(new) - tail), slice(start, len(old) - tail)


def _lacking(
    new: Sequence[object], old: Sequence[object], indices: range, among: slice
) -> Sequence[int]:
    if not (indices and (others := old[among])):
        return indices
    shared = {id(new[at]) for at in indices}.intersection(map(id, others))
    return [at for at in indices if id(new[at]) not in shared]


def unshared_bytes(new: object, old: object) -> int:
    """An estimate of the memory that `new` holds and `old` does not."""
    if new is old:
        return 0
    if isinstance(new, _PLAIN):
        return sys.getsizeof(new)
    if is_dataclass(new):
        return sys.getsizeof(new) + sum(
            unshared_bytes(getattr(new, each.name), getattr(old, each.name, None))
            for each in fields(new)
        )
    if isinstance(new, tuple | list | frozenset | Mapping):
        members, others = _members(new), _members(old)
        indices, among = _between_common_ends(members, others)
        stride = 1 + len(indices) // _MOST_SOUGHT
        fresh = _lacking(members, others, indices[::stride], among)
        return sys.getsizeof(new) + stride * _total(
            fresh, lambda at: unshared_bytes(members[at], None)
        )
    return getattr(new, "nbytes", None) or sys.getsizeof(new)


def _derived_bytes(old: object, new: object) -> int:
    """An estimate of the memory of what was derived from the records that only `old` has."""
    pairs = _pairs_within(old, new)
    if isinstance(old, tuple):
        return _total(pairs, lambda pair: _derived_bytes(*pair))
    held = derived_from(old) if old is not new else ()
    own = unshared_bytes(held, None) if held else 0
    return own + sum(_derived_bytes(*pair) for pair in pairs)


def _forget_derived(old: object, new: object) -> None:
    """Drop what was derived from the records that only `old` has."""
    if old is not new and is_dataclass(old):
        forget_derived(old)
    for pair in _pairs_within(old, new):
        _forget_derived(*pair)


def _pairs_within(old: object, new: object) -> list[tuple[object, object]]:
    """The parts of `old` that may hold derived data, each with what `new` has in its place."""
    if old is not new and is_dataclass(old) and hasattr(old, "__dict__"):
        parts = list(vars(old).items())
        return [(part, getattr(new, key, None)) for key, part in parts if type(part) not in _PLAIN]
    if old is not new and isinstance(old, tuple) and old and hasattr(old[0], "__dict__"):
        others = _members(new)
        return [(old[at], others[at] if at < len(others) else None) for at in unshared(old, others)]
    return []


def _total(items: Sequence[Item], weigh: Callable[[Item], int]) -> int:
    """Estimate a sum from a sample, which keeps an edit to every one of 100,000 objects quick."""
    sample = items[:: 1 + len(items) // 16]
    return sum(map(weigh, sample)) * len(items) // max(len(sample), 1)


def _members(value: object) -> tuple[object, ...]:
    if isinstance(value, Mapping):
        return tuple(value.values())
    return tuple(value) if isinstance(value, tuple | list | frozenset) else ()
