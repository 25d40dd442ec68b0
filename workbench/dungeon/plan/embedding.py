"""Drawing a graph flat, and an order in which it can be built from the inside out.

Nodes count from 0, and an edge is known by its place in the list of edges.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from workbench.core.progress import checkpoint
from workbench.dungeon.dice import Dice, mulberry32, shuffled
from workbench.grid.graphs import spread, way_to

Edges = Sequence[tuple[int, int]]
_Graph = dict[int, list[int]]
"""Each node's neighbours. Edge `k` is itself the node `~k`, so two may join the same nodes."""
_Face = list[int]
_DRAWINGS_COMPARED = 6


class Chain(NamedTuple):
    """Edges in a row from a node that is built. Those of a loop end at a built node too."""

    nodes: list[int]
    edges: list[int]


def knot(edges: Edges) -> list[int]:
    """Find edges that cannot be drawn flat, of which none could be left out. A flat graph has none.

    >>> five = [(one, other) for one in range(5) for other in range(one)]
    >>> len(knot([*five, (4, 5)])), knot(five[1:])
    (10, [])
    """

    def tangled(chosen: Collection[int]) -> list[int]:
        blocks = _blocks(_graph(edges, chosen))
        stuck = (block for block in blocks if _faces(block, mulberry32(0)) is None)
        return sorted(~node for node in next(stuck, ()) if node < 0)

    found = tangled(range(len(edges)))
    for size in (2**power for power in reversed(range(len(found).bit_length()))):
        for run in [found[first : first + size] for first in range(0, len(found), size)]:
            if not set(run).isdisjoint(found):
                found = tangled(set(found) - set(run)) or found
    return found


def building_order(
    edges: Edges, roots: Collection[int], dice: Dice, whim: float
) -> tuple[int, list[Chain]]:
    """Choose a node among `roots`, and list the chains that build a flat, connected graph from it.

    Each loop is closed round the outside of what is built, and encloses nothing unfinished.
    With no `whim`, as much as can be lies outside all loops; towards 1, any drawing may be taken.
    """
    graph = _graph(edges, range(len(edges)))
    blocks = sorted(shuffled(dice, _blocks(graph)), key=len, reverse=True)
    in_loops = [node for node in (blocks[0] if blocks else ()) if len(blocks[0]) > 3]
    likely = [node for node in roots if node in in_loops] or list(roots)
    builder = _Order(graph, blocks, dice, whim)
    root = min(likely, key=lambda node: builder.heaviest_branch(node) + 2 * dice())
    return root, list(builder.chains_from(root))


class _Order:
    def __init__(self, graph: _Graph, blocks: list[_Graph], dice: Dice, whim: float) -> None:
        self._graph, self._dice, self._whim = graph, dice, whim
        self._blocks: dict[int, list[_Graph]] = defaultdict(list)
        for block in blocks:
            for node in block:
                self._blocks[node].append(block)
        self._built: set[int] = set()

    def heaviest_branch(self, node: int) -> int:
        return max((self._beyond(node, near) for near in self._graph[node]), default=0)

    def chains_from(self, root: int) -> Iterator[Chain]:
        """Build all that hangs on a node, the nearest first."""
        self._built.add(root)
        for node in (ahead := [root]):
            blocks = [each for each in self._blocks[node] if not self._built.issuperset(each)]
            blocks.sort(key=lambda each: (len(each) == 3, -self._beyond(node, each[node][0])))
            for block in blocks:
                if len(block) == 3:
                    yield self._chain(list(spread([node], block.__getitem__)))
                else:
                    yield from self._loops(block, node)
                ahead += (other for other in block if other >= 0 and other != node)

    def _loops(self, block: _Graph, entry: int) -> Iterator[Chain]:
        hanging = {
            node: sum(self._beyond(node, near) for near in self._graph[node] if near not in block)
            for node in block
        }

        def worth(face: _Face) -> float:
            outside = sum(2 + hanging[node] for node in face) if entry in face else 0
            return outside * (1 + self._whim * self._dice()) + self._dice()

        drawings = [_faces(block, self._dice) or [] for _ in range(_DRAWINGS_COMPARED)]
        outer, faces = max(
            ((f, each) for each in drawings for f in each), key=lambda p: worth(p[0])
        )
        faces = shuffled(self._dice, (face for face in faces if face is not outer))
        while faces:
            ears = ((ear, face) for face in faces if (ear := self._ear(face)))
            ear, face = min(ears, key=lambda pair: len(pair[0]))
            faces.remove(face)
            yield self._chain(ear if self._dice() < 0.5 else ear[::-1])
            for node in ear[1:-1]:
                if node >= 0 and node not in outer:
                    yield from self._before_it_is_enclosed(node, block)

    def _before_it_is_enclosed(self, node: int, block: _Graph) -> Iterator[Chain]:
        self._blocks[node] = [each for each in self._blocks[node] if each is not block]
        return self.chains_from(node)

    def _ear(self, face: _Face) -> list[int]:
        """The unbuilt stretch of a face, with its built ends. Empty unless there is just one."""
        built = [node in self._built for node in face]
        starts = [at for at, is_built in enumerate(built) if built[at - 1] and not is_built]
        is_first = sum(built) == 1 and not any(
            near in self._built for near in self._block_of(face)[face[built.index(True)]]
        )
        if len(starts) != 1 or (sum(built) == 1 and not is_first):
            return []
        return [face[(starts[0] + k) % len(face)] for k in range(-1, built.count(False) + 1)]

    def _block_of(self, face: _Face) -> _Graph:
        return self._blocks[min(face)][0]

    def _chain(self, path: list[int]) -> Chain:
        self._built.update(path)
        return Chain(path[::2], [~node for node in path[1::2]])

    def _beyond(self, node: int, near: int) -> int:
        """Count the nodes and edges that are reached from a neighbour without passing `node`."""
        return len(spread([near], lambda at: (each for each in self._graph[at] if each != node)))


def _graph(edges: Edges, chosen: Collection[int]) -> _Graph:
    graph: _Graph = defaultdict(list)
    for edge in sorted(chosen):
        for end in edges[edge]:
            graph[end].append(~edge)
            graph[~edge].append(end)
    return graph


def _blocks(graph: _Graph) -> list[_Graph]:
    """Cut a graph at each node whose loss would part it. An edge in no loop is a block alone."""
    parents: dict[int, int] = {}
    for node in graph:
        if node >= 0 and node not in parents:
            parents |= spread([node], graph.__getitem__)
    groups = {node: {node} for node in graph if node < 0}
    for edge in list(groups):
        one, other = graph[edge]
        if edge not in (parents[one], parents[other]):
            # It closes a loop with the two branches of the spanning tree, up to where they meet.
            loop = set(way_to(one, parents)) ^ set(way_to(other, parents)) | {edge}
            merged = set[int]().union(*(groups[node] for node in loop if node < 0))
            groups |= dict.fromkeys(merged, merged)
    blocks = []
    for edge, group in groups.items():
        if edge == max(group):
            ends = {end for each in group for end in graph[each]}
            own = {end: [near for near in graph[end] if near in group] for end in sorted(ends)}
            blocks.append(own | {each: graph[each] for each in sorted(group)})
    return blocks


def _faces(block: _Graph, dice: Dice) -> list[_Face] | None:
    """Draw a block flat by the method of Demoucron, Malgrange and Pertuiset, if it can be."""
    if len(block) == 3:
        return []
    edge = min(block)
    one, other = block[edge]
    around = spread([one], lambda node: (near for near in block[node] if near != edge))
    loop = [edge, one, *way_to(other, around)]
    faces, drawn = [loop, loop[::-1]], set(loop)
    while len(drawn) < len(block):
        checkpoint()
        faces_at = defaultdict[int, set[int]](set)
        for number, face in enumerate(faces):
            for node in face:
                faces_at[node].add(number)
        choices = [
            (set.intersection(*(faces_at[end] for end in ends)), piece, ends)
            for piece, ends in _pieces(block, drawn)
        ]
        numbers, piece, ends = min(choices, key=lambda choice: len(choice[0]))
        if not numbers:
            return None
        fitting = [faces[number] for number in sorted(numbers)]
        path = _across(block, piece, ends)
        faces.remove(face := fitting[int(dice() * len(fitting))])
        face = face[face.index(path[0]) :] + face[: face.index(path[0])]
        end = face.index(path[-1])
        faces += [face[:end] + path[:0:-1], face[end:] + path[:-1]]
        drawn.update(path)
    return faces


def _pieces(block: _Graph, drawn: set[int]) -> Iterator[tuple[Collection[int], set[int]]]:
    """Yield each connected piece of what is not drawn, with the drawn nodes that it touches."""
    seen = set(drawn)
    for node in block:
        if node not in seen:
            piece = spread([node], lambda at: (near for near in block[at] if near not in drawn))
            seen.update(piece)
            yield piece, {near for at in piece for near in block[at] if near in drawn}


def _across(block: _Graph, piece: Collection[int], ends: set[int]) -> list[int]:
    """Find a path through a piece between two of its ends."""
    start = min(ends)

    def onward(node: int) -> list[int]:
        if node == start:
            return [near for near in block[node] if near in piece]
        return block[node] if node in piece else []

    came_from = spread([start], onward)
    return [start, *way_to(next(node for node in came_from if node in ends - {start}), came_from)]
