"""Searches of any graph whose nodes are numbered: squares, hexagons, or the zones of a map."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Nodes = NDArray[np.integer[Any]]
_Node = TypeVar("_Node")


def components(count: int, one: Nodes, other: Nodes) -> NDArray[np.int32]:
    """Return for each node the lowest one that it is joined to. Edges join `one[k]` to `other[k]`.

    >>> components(5, np.array([3, 1]), np.array([4, 4])).tolist()
    [0, 1, 2, 1, 1]
    """
    root = np.arange(count, dtype=np.int32)
    while (apart := root[one] != root[other]).any():
        one, other = one[apart], other[apart]
        first, second = root[one], root[other]
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while ((jumped := root[root]) != root).any():
            root = jumped
    return root


def neighbours_of(edges: Iterable[tuple[_Node, _Node]]) -> defaultdict[_Node, list[_Node]]:
    """List the nodes that each is joined to, in the order of the edges. Any other has none.

    >>> dict(neighbours_of([(1, 2), (2, 3)]))
    {1: [2], 2: [1, 3], 3: [2]}
    """
    neighbours = defaultdict(list)
    for one, other in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


def spread(
    starts: Iterable[_Node], onward: Callable[[_Node], Iterable[_Node]]
) -> dict[_Node, _Node]:
    """Search breadth first, and return each node found with the one before it, the nearest first.

    >>> spread([1], lambda node: [node * 2 % 7])
    {1: 1, 2: 1, 4: 2}
    """
    came_from = {start: start for start in starts}
    for here in (ahead := list(came_from)):
        for node in onward(here):
            if node not in came_from:
                came_from[node] = here
                ahead.append(node)
    return came_from


def strong_components(
    starts: Iterable[int], onward: Callable[[int], Iterable[int]]
) -> list[list[int]]:
    """Group the nodes that are reached into those that lead to each other (Tarjan).

    A group comes after every group that it leads to.

    >>> strong_components([0], [[1], [2], [1]].__getitem__)
    [[1, 2], [0]]
    """
    low: dict[int, float] = {}
    open_nodes: list[int] = []
    groups = []
    path = [(-1, -1, iter(starts))]
    while path:
        here, depth, ahead = path[-1]
        for node in ahead:
            if node not in low:
                low[node] = len(open_nodes)
                path.append((node, len(open_nodes), iter(onward(node))))
                open_nodes.append(node)
                break
            if depth >= 0 and low[node] < low[here]:
                low[here] = low[node]
        else:
            path.pop()
            if depth >= 0 and low[here] == depth:
                groups.append(open_nodes[depth:])
                low |= dict.fromkeys(groups[-1], math.inf)
                del open_nodes[depth:]
            elif depth >= 0:
                low[path[-1][0]] = min(low[path[-1][0]], low[here])
    return groups


def way_to(end: int, came_from: Mapping[int, int]) -> list[int]:
    """Return the nodes after the start of a `spread`, up to `end`."""
    way = []
    while came_from[end] != end:
        way.append(end)
        end = came_from[end]
    return way[::-1]


def least_costs(
    starts: Nodes,
    costs: NDArray[Any],
    onward: Callable[[Nodes], Nodes],
    ends: NDArray[np.bool_] | None = None,
) -> NDArray[Any]:
    """Return the least cost of reaching each node, or -1 where there is no way (Dijkstra).

    `costs` is that of entering each node, and 0 bars it. `onward` gives the neighbours of many
    nodes at once. The search stops once the nearest of `ends` is known.

    >>> least_costs(np.array([0]), np.array([1, 3, 1, 0]), lambda nodes: nodes + 1).tolist()
    [0, 3, 4, -1]
    """
    found = np.full(costs.size, -1, np.promote_types(costs.dtype, np.int32))
    costs, waiting = costs.copy(), starts  # A cost is cleared when its node is reached.
    found[starts], costs[starts] = 0, 0
    while waiting.size:
        # A node costs the same from every side, so the first way to reach it is the cheapest.
        spent = found[waiting]
        due = spent == (now := spent[spent.argmin()])
        front, waiting = waiting[due], waiting[~due]
        if ends is not None and ends[front].any():
            break
        ahead = onward(front)
        ahead = ahead[costs[ahead] > 0]
        found[ahead] = order = np.arange(ahead.size)  # Quicker than np.unique.
        ahead = ahead[found[ahead] == order]
        found[ahead] = costs[ahead] + now
        costs[ahead] = 0
        waiting = np.concatenate([waiting, ahead])
    return found
