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
from workbench.grid.graphs import neighbours_of, spread

_GOOD, _LONG = 5.0, 12
"""The cost for each passage, and the extra tiles of any, within which no better is looked for."""
_TRIES_FOR_A_BETTER, _WORK_FOR_A_BETTER, _MOST_SLACK = 3, 64, 5
_LONG_LOOP, _FOR_A_LONG_LOOP = 30, 1.6
"""A loop of more ways reaches far out, and has so many times the usual margin."""


def solve(brief: Brief, dice: Dice, tries: int, pockets: Sequence[int] = ()) -> Layout:
    """Lay out a flat graph, or raise the commonest `StuckError`. Pocket `k` gets path `~k`."""
    found: list[Layout] = []
    stuck = Counter[int]()
    for attempt in range(tries):
        chains = _order(brief, pockets, dice, min(attempt / 10, 1))
        root = chains[0].nodes[0]
        # Longer passages leave wider gaps for those that come later.
        slack = 0 if found else min(stuck.total() // 2, _MOST_SLACK)
        passages = [each._replace(liked=each.liked + slack) for each in brief.passages]
        has_long_loop = any(len(each.edges) > _LONG_LOOP for each in chains)
        margin = (_FOR_A_LONG_LOOP if has_long_loop else 1) + stuck.total() / 10
        # Two arms get stuck less often than one, but may need a long corridor.
        longest_arm = _LONG_LOOP // 2 if has_long_loop and stuck else _LONG_LOOP
        search = LayoutSearch(replace(brief, passages=passages), root, dice, margin)
        try:
            with part(1 - 0.5**attempt, 1 - 0.5 ** (attempt + 1)):
                found.append(search.run(chains, pockets, longest_arm))
        except StuckError as error:
            stuck[error.room] += 1
        is_tired = attempt + 1 >= min(_TRIES_FOR_A_BETTER, _WORK_FOR_A_BETTER / (len(passages) + 1))
        if found and (is_tired or _is_good(found[-1], passages)):
            break
    if not found:
        raise StuckError(stuck.most_common(1)[0][0])
    return min(found, key=lambda layout: layout.cost)


def _is_good(layout: Layout, passages: Sequence[Connection]) -> bool:
    excess = (len(layout.paths[at]) - each.liked for at, each in enumerate(passages))
    return (
        layout.cost <= _GOOD * max(len(passages), len(layout.rooms))
        and max(excess, default=0) <= _LONG
    )


def _order(brief: Brief, pockets: Sequence[int], dice: Dice, whim: float) -> list[Chain]:
    """List the chains of each connected part, after one that is only its first room."""
    near = neighbours_of(each[:2] for each in brief.passages)
    chains, seen = list[Chain](), set(pockets)
    for room in (*brief.fixed, *range(len(brief.outlines))):
        if room not in seen:
            seen.update(group := spread([room], near.__getitem__))
            own = [at for at, each in enumerate(brief.passages) if each.one in group]
            roots = [each for each in group if each in brief.fixed] or list(group)
            root, found = building_order([brief.passages[at][:2] for at in own], roots, dice, whim)
            chains.append(Chain([root], []))
            chains += (Chain(nodes, [own[edge] for edge in edges]) for nodes, edges in found)
    return chains
