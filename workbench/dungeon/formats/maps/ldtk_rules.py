"""Auto-layer rules that draw the terrain in LDtk as we do.

They are found by trial: each terrain is laid out with each shape of edge, and then drawn.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from workbench.art.autotile import AROUND, cases_of
from workbench.art.rules import SURROUNDED
from workbench.dungeon.drawing.tiling import LIQUIDS, terrain_subject
from workbench.dungeon.formats.maps.legend import GROUND, SHADOWS, STACK, UNDER
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.parameters import NO_GENERATOR, Options
from workbench.dungeon.model.terrain import CORRIDOR, DEEP_WATER, ROCK, ROOM, Terrain, rows_of
from workbench.io.maps.ldtk.rules import (
    GridValue,
    IntGridValues,
    PatternRule,
    RuleGroup,
    any_of_group,
)
from workbench.io.maps.tiled.records import Gids

RULED = (UNDER, *STACK, SHADOWS)
_WALLS, _GROUNDS, _LIQUIDS = 1, 2, 3
_SIDE, _TRIALS_OF_AN_EDGE = 20, 6
"""A trial is so many patches a side, each of three cells. Those left over have no edge."""
_EDGED = [case for case in cases_of("blob") if case != SURROUNDED]
_CASES = np.array([*_EDGED * _TRIALS_OF_AN_EDGE, *[SURROUNDED] * _SIDE**2][: _SIDE**2])
_MOST_COPIES = 4
"""The most copies of one tile in a rule. Copies keep a common variant common."""

DrawFloor = Callable[[Dungeon], Mapping[str, Gids]]
"""Gives the tile layers of a dungeon's first floor, by their roles."""


class _Edge(NamedTuple):
    goes_on: int
    """The entry of a pattern for a neighbour toward which there is no edge."""
    against: int
    """A terrain toward which there is one."""


def int_grid_of(dungeon: Dungeon) -> IntGridValues:
    values = [GridValue(each.name, each.color, _group_of(each)) for each in dungeon.terrains]
    return IntGridValues(values, {_WALLS: "Walls", _GROUNDS: "Ground", _LIQUIDS: "Liquids"})


def _group_of(terrain: Terrain) -> int:
    """Return a terrain's group. A bridge is in none, since both liquids and ground join it."""
    if terrain.look in LIQUIDS:
        return _LIQUIDS
    if terrain.look == "bridge":
        return 0
    return _WALLS if terrain.is_wall else _GROUNDS


def rule_groups(dungeon: Dungeon, theme: str, draw: DrawFloor) -> dict[str, RuleGroup]:
    """Find the rules of each layer in `RULED`, for floors in one of the built-in themes."""

    @cache
    def trial(terrain: int, against: int) -> dict[str, Gids]:
        options = Options(width=3 * _SIDE, height=3 * _SIDE, generator=NO_GENERATOR)
        ground = rows_of(np.where(_patches(), np.uint8(terrain), np.uint8(against)))
        floor = Floor(parameters=options, theme=theme, ground=ground)
        drawn = draw(replace(dungeon, floors=(floor,)))
        return {role: gids[1::3, 1::3].ravel() for role, gids in drawn.items()}

    groups = {}
    for role in RULED:
        rules: list[PatternRule] = []
        for terrain in range(len(dungeon.terrains)):
            edge = _edge_of(dungeon, terrain, role)
            outside = terrain if _has_rule(dungeon, terrain) else ROCK
            if role != SHADOWS:
                rules += _rules(terrain + 1, edge, trial(terrain, edge.against)[role], outside)
            elif terrain == ROOM:  # They are the same on all that is no wall.
                rules += _rules(edge.goes_on, edge, trial(ROOM, ROCK)[role], ROCK)
        groups[role] = RuleGroup(theme if role == GROUND else role, rules)
    return groups


def _has_rule(dungeon: Dungeon, terrain: int) -> bool:
    return terrain_subject(dungeon.terrains[terrain].name) in dungeon.tileset.by_subject


def _edge_of(dungeon: Dungeon, index: int, role: str) -> _Edge:
    """Choose the edge that is nearest to our rule. LDtk tests only one value or one group."""
    terrain = dungeon.terrains[index]
    rule = dungeon.tileset.by_subject.get(terrain_subject(terrain.name))
    if terrain.is_wall:
        return _Edge(any_of_group(_WALLS), ROOM)
    if role == SHADOWS or (rule.edges == "none" if rule else index <= CORRIDOR):
        return _Edge(-any_of_group(_WALLS), ROCK)
    if rule and index <= CORRIDOR:
        return _Edge(-any_of_group(_WALLS) if rule.joins else index + 1, ROCK)
    if rule:
        return _Edge(-any_of_group(_GROUNDS) if rule.joins else index + 1, ROOM)
    if terrain.look == "bridge":
        return _Edge(-any_of_group(_LIQUIDS), ROCK)
    is_over_shallows = index == DEEP_WATER and role != STACK[1]
    is_a_pool = terrain.look in LIQUIDS and not is_over_shallows
    return _Edge(-any_of_group(_GROUNDS) if is_a_pool else index + 1, ROOM)


@cache
def _patches() -> np.typing.NDArray[np.bool_]:
    """Where the terrain lies in a trial."""
    patches = np.ones((_SIDE, 3, _SIDE, 3), bool)
    for bit, (dx, dy) in enumerate(AROUND):
        patches[:, 1 + dy, :, 1 + dx] = (_CASES >> bit & 1).reshape(_SIDE, _SIDE)
    return patches.reshape(3 * _SIDE, 3 * _SIDE)


def _rules(middle: int, edge: _Edge, drawn: Gids, outside: int) -> Iterator[PatternRule]:
    """Make the rules that give the tiles of a trial. Where no edge shows, one is enough."""
    if not drawn.any():
        return
    inside = drawn[_CASES == SURROUNDED]
    if np.isin(drawn, inside).mean() > 0.9:
        yield PatternRule((0, 0, 0, 0, middle, 0, 0, 0, 0), _variants(drawn), outside + 1)
        return
    for case in (SURROUNDED, *_EDGED):
        if gids := _variants(drawn[case == _CASES]):
            pattern = [0, 0, 0, 0, middle, 0, 0, 0, 0]
            for bit, (dx, dy) in enumerate(AROUND):
                # A corner matters only where both sides next to it go on.
                if bit % 2 == 0 or case >> bit - 1 & case >> (bit + 1) % 8 & 1:
                    pattern[4 + dx + 3 * dy] = edge.goes_on * (1 if case >> bit & 1 else -1)
            yield PatternRule(tuple(pattern), gids, outside + 1)


def _variants(drawn: Gids) -> tuple[int, ...]:
    counts = Counter(drawn[drawn != 0].tolist())
    most = max(counts.values(), default=1)
    copies = _MOST_COPIES if len(counts) > 1 else 1
    return tuple(
        g for g, n in sorted(counts.items()) for _ in range(max(round(copies * n / most), 1))
    )
