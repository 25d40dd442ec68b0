"""Trying for a layout until one is good, with more room and more patience each time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from workbench.core.progress import part
from workbench.dungeon.dice import Dice
from workbench.dungeon.generators.layout.search import (
    Brief,
    Connection,
    Layout,
    LayoutSearch,
    StuckError,
)
from workbench.dungeon.plan.embedding import Chain, building_order
from workbench.grid.graphs import spread

_GOOD, _LONG = 5.0, 12
"""The cost for each passage, and the extra tiles of any, within which no better is looked for."""
_TRIES_FOR_A_BETTER, _WORK_FOR_A_BETTER, _MOST_SLACK = 3, 200, 5


def solve(brief: Brief, dice: Dice, tries: int, pockets: Sequence[int] = ()) -> Layout:
    """Lay out a flat graph, or raise the commonest `StuckError`. Pocket `k` gets path `~k`."""
    wanted, (brief, groups) = len(brief.passages), _joined_up(brief, pockets)
    found: list[Layout] = []
    stuck = Counter[int]()
    for attempt in range(tries):
        root, chains = _order(brief, groups, dice, min(attempt / 10, 1))
        # Longer passages leave wider gaps for those that come later.
        slack = 0 if found else min(stuck.total() // 2, _MOST_SLACK)
        passages = [each._replace(liked=each.liked + slack) for each in brief.passages]
        search = LayoutSearch(replace(brief, passages=passages), root, dice, 1 + stuck.total() / 10)
        try:
            with part(1 - 0.5**attempt, 1 - 0.5 ** (attempt + 1)):
                found.append(search.run(chains, pockets))
        except StuckError as error:
            stuck[error.passage] += 1
        is_tired = attempt + 1 >= min(_TRIES_FOR_A_BETTER, _WORK_FOR_A_BETTER / (len(passages) + 1))
        if found and (is_tired or _is_good(found[-1], passages)):
            break
    if not found:
        raise StuckError(min(stuck.most_common(1)[0][0], wanted - 1))
    best = min(found, key=lambda layout: layout.cost)
    return best._replace(paths={at: path for at, path in best.paths.items() if at < wanted})


def _is_good(layout: Layout, passages: Sequence[Connection]) -> bool:
    excess = (len(layout.paths[at]) - each.liked for at, each in enumerate(passages))
    return layout.cost <= _GOOD * len(passages) and max(excess, default=0) <= _LONG


def _joined_up(brief: Brief, pockets: Sequence[int]) -> tuple[Brief, list[list[int]]]:
    """Tie each loose part of the graph to another by a passage that will not be dug.

    The rooms are then in one group, or in several that each have a fixed room.
    """
    near: list[list[int]] = [[] for _ in brief.outlines]
    for one, other, *_ in brief.passages:
        near[one].append(other)
        near[other].append(one)
    groups: list[list[int]] = []
    ties, seen = [], set[int]()
    rooms = (room for room in range(len(near)) if room not in pockets and room not in brief.fixed)
    for room in (*(room for room in brief.fixed if room not in pockets), *rooms):
        if room in seen:
            continue
        seen.update(group := list(spread([room], near.__getitem__)))
        if room in brief.fixed or not (groups or pockets):
            groups.append(group)
            continue
        groups = groups or [[pockets[0]]]
        one, other = (
            max(
                each,
                key=lambda at: (brief.outlines[at][0].most_ways > len(near[at]), -len(near[at])),
            )
            for each in (groups[0], group)
        )
        near[one].append(other)
        near[other].append(one)
        ties.append(Connection(one, other))
        groups[0] += group
    return replace(brief, passages=(*brief.passages, *ties)), groups


def _order(
    brief: Brief, groups: list[list[int]], dice: Dice, whim: float
) -> tuple[int, list[Chain]]:
    root, chains = 0, list[Chain]()
    for group in groups:
        own = [at for at, each in enumerate(brief.passages) if each.one in group]
        roots = [room for room in group if room in brief.fixed] or group
        root, found = building_order([brief.passages[at][:2] for at in own], roots, dice, whim)
        chains += (Chain(nodes, [own[edge] for edge in edges]) for nodes, edges in found)
    return root, chains
