"""An IntGrid and its auto-layer rules, as a project that we write has them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.io.maps.tiled.records import TileLayer


class GridValue(NamedTuple):
    name: str
    color: str
    group: int = 0
    """The number of its group from 1, or 0."""


def any_of_group(group: int) -> int:
    """The entry of a pattern that any value of a group meets."""
    return (group + 1) * 1000


@dataclass(frozen=True)
class PatternRule:
    pattern: tuple[int, ...]
    """Three rows of three: the value that each cell must have, or negated must not have, or 0."""
    gids: tuple[int, ...]
    """One of them is taken at random."""
    outside: int
    """The value of the cells beyond the level."""


@dataclass(frozen=True, eq=False)
class RuleGroup:
    name: str
    rules: Sequence[PatternRule]
    """The first that matches a cell draws it."""


@dataclass(frozen=True, eq=False)
class RuledLayer(TileLayer):
    """A level's tiles on a layer that LDtk draws anew by these rules, where the IntGrid changes."""

    group: RuleGroup = field(kw_only=True)


@dataclass(frozen=True)
class IntGridValues:
    values: Sequence[GridValue]
    """Counted from 1."""
    groups: Mapping[int, str] = field(default_factory=dict)
    """The name of each group."""
