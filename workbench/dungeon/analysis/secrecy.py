"""What is secret: the things that players do not see, and the hollows that they cannot know of."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.types import DROP, JUMP
from workbench.dungeon.analysis.walk_model import borders
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.grid.cells import Mask, Rect, cut_out, widened
from workbench.grid.flood import regions, touching
from workbench.grid.graphs import spread
from workbench.io.maps.concealment import concealed_cells, says_secret
from workbench.walk.model import Place

Labels = list[NDArray[np.int32]]
"""A number for each cell of each floor: above 0 for a hollow, and below for a secret door."""
Region = tuple[int, int]
"""A floor's index, and the label of a hollow on it."""
Graph = defaultdict[Region, set[Region]]


class _Joins(NamedTuple):
    """Where each hollow leads."""

    plain: Graph
    """The ways by links that players see, and across the borders of floors."""
    open: Graph
    """The plain ways in either direction, less the links whose other end is secret."""
    every: Graph
    """The ways by any link or secret door, in either direction."""


class _Clues(NamedTuple):
    """The hollows that tell where players come in, when no start does."""

    links: set[Region]
    """Those with a link that players see."""
    ways_in: set[Region]
    """Those where such a link comes from outside the dungeon."""
    rivals: set[Region]
    """Those with a guessed start, or at an imported map's edge. They only cast doubt on others."""
    called_secret: set[Region]
    """Those whose floor, or all of whose rooms, have a name such as `Secret vault`."""


class _Knowledge(NamedTuple):
    """The hollows that players know, those that are in doubt, and those behind a secret."""

    labels: Labels
    known: set[Region]
    undecided: set[Region]
    beyond: set[Region]

    def cells(self, chosen: set[Region], floor: int) -> Mask:
        return np.isin(self.labels[floor], [label for at, label in chosen if at == floor])


def is_secret(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether the players' maps leave a thing out, wherever it stands."""
    return thing.secret or not dungeon.type_of(thing).visible


def secret_doors(dungeon: Dungeon, floor: int) -> list[Thing]:
    """The doors of a floor that look like wall."""
    doors = dungeon.with_role(*roles.DOORS, floor=floor)
    return [door for door in doors if is_secret(dungeon, door)]


@derived
def known_cells(dungeon: Dungeon) -> tuple[Mask, ...]:
    """The hollows of each floor that players are sure to reach without finding a secret."""
    found = _knowledge(dungeon)
    return tuple(found.cells(found.known, floor) for floor in range(len(dungeon.floors)))


def undecided_cells(dungeon: Dungeon, floor: int) -> Mask:
    """The hollows on both sides of a secret, where nothing says which side the players are on."""
    found = _knowledge(dungeon)
    return found.cells(found.undecided, floor)


def behind_secrets(dungeon: Dungeon, floor: int) -> Mask:
    """The hollows that a secret door or link leads to, unlike those that nothing leads to."""
    found = _knowledge(dungeon)
    return found.cells(found.beyond, floor)


@derived
def _knowledge(dungeon: Dungeon) -> _Knowledge:
    """Follow the players from the starts, and into each part that nothing joins to a start.

    Such a part is entered if its floor has no other way in and is not called secret. On a map
    from Tiled or LDtk any link may be a way in, from another map.
    """
    labels = [_labelled(dungeon, floor) for floor in range(len(dungeon.floors))]
    ways, clues = _ways(dungeon, labels), _clues(dungeon, labels)
    starts = _hollows_at(dungeon, labels, dungeon.starts)
    sure = _hollows_at(dungeon, labels, (it for it in dungeon.starts if _is_sure(dungeon, it)))
    entered = {floor for floor, _ in _reached(starts, ways.every)}
    known, joined = _reached(sure, ways.plain), _reached(sure, ways.every)

    def may_be_entered(region: Region) -> bool:
        level = dungeon.floors[region[0]]
        if region[0] in entered:
            return level.layers is not None and region in clues.links
        return not (joined and says_secret(level.name))

    undecided: set[Region] = set()
    others = ((at, label) for at, each in enumerate(labels) for label in range(1, each.max() + 1))
    for region in chain(starts, filter(may_be_entered, others)):
        if region not in joined:
            joined |= (part := _reached([region], ways.every))
            if side := _players_side(dungeon, _sides(part, ways), clues):
                known |= _reached(side & starts or side, ways.plain)
            else:
                undecided |= part
    return _Knowledge(labels, known, undecided, _reached(known, ways.every) - known)


def _is_sure(dungeon: Dungeon, start: Thing) -> bool:
    """Whether a start was chosen as one, and is not just the first stairs or an import's guess."""
    level = dungeon.floors[dungeon.floor_of(start.id)]
    if dungeon.role_of(start) == roles.START:
        return start.start or not any(doubt.about == "start" for doubt in level.doubts)
    return start.start or (level.is_generated and start in level.base.things)


def _sides(part: set[Region], ways: _Joins) -> list[set[Region]]:
    """Split the hollows of a part into those that no secret divides."""
    sides, left = [], {region for region in part if region[1] > 0}
    while left:
        sides.append(_reached([left.pop()], ways.open))
        left -= sides[-1]
    return sides


def _players_side(dungeon: Dungeon, sides: list[set[Region]], clues: _Clues) -> set[Region]:
    """The one side that the map shows to be the players', or no hollow if that is in doubt."""
    if len(sides) == 1:
        return sides[0]
    likely = [side for side in sides if not side <= clues.called_secret] or sides
    top = min(floor for side in sides for floor, _ in side)
    if entered := [side for side in sides if side & clues.ways_in]:
        likely = [side for side in likely if side & (clues.ways_in | clues.rivals)]
        likely = likely if any(side in entered for side in likely) else []
    elif dungeon.floors[top].layers is None:
        # A top floor with no secret of its own is the way in to the floors that it leads to.
        first, *others = (side for side in sides if min(side)[0] == top)
        if not others and max(first)[0] > top and first in likely:
            return first
    return likely[0] if len(likely) == 1 else set()


def _clues(dungeon: Dungeon, labels: Labels) -> _Clues:
    def is_way_in(link: Thing) -> bool:
        if dungeon.destination(link):
            return False
        row, level = dungeon.type_of(link), dungeon.floors[dungeon.floor_of(link.id)]
        return row.entrance or (row.travel != DROP and (row.travel != JUMP or bool(level.layers)))

    links = [each for each in dungeon.with_role(roles.LINK) if not is_secret(dungeon, each)]
    rivals = _hollows_at(dungeon, labels, dungeon.with_role(roles.START))
    called_secret: set[Region] = set()
    for floor, (level, each) in enumerate(zip(dungeon.floors, labels, strict=True)):
        if level.layers:
            rivals |= _regions_of(floor, np.r_[each[0], each[-1], each[:, 0], each[:, -1]])
        if says_secret(level.name):
            called_secret |= _regions_of(floor, each)
        elif any(says_secret(room.name) for room in level.rooms):
            held: dict[bool, set[Region]] = {True: set(), False: set()}
            for room in level.rooms:
                inside = cut_out(each, room.rect)[room.mask]
                held[says_secret(room.name)] |= _regions_of(floor, inside)
            called_secret |= held[True] - held[False]
    return _Clues(
        _hollows_at(dungeon, labels, links),
        _hollows_at(dungeon, labels, filter(is_way_in, links)),
        rivals,
        called_secret,
    )


def _regions_of(floor: int, labels: NDArray[np.int32]) -> set[Region]:
    return {(floor, label) for label in np.unique(labels[labels > 0]).tolist()}


def _reached(starts: Iterable[Region], ways: Graph) -> set[Region]:
    return set(spread(starts, ways.__getitem__))


def hollows(dungeon: Dungeon, floor: int) -> Mask:
    """The cells that are no wall. A door in a wall is a way through it."""
    doors = dungeon.with_role(*roles.DOORS, floor=floor)
    return ~dungeon.walls(floor) | dungeon.covered(floor, doors) | _secret_tiles(dungeon, floor)


def secret_cells(dungeon: Dungeon, floor: int) -> Mask:
    """The cells of secret doors. One that touches no wall hides nothing, and is not walled up."""
    cells = dungeon.covered(floor, secret_doors(dungeon, floor)) | _secret_tiles(dungeon, floor)
    if not cells.any():
        return cells
    doors, _ = regions(cells)
    by_a_wall = widened(np.pad(~dungeon.passable(floor), 1, constant_values=True))[1:-1, 1:-1]
    return np.isin(doors, doors[cells & by_a_wall])


def _secret_tiles(dungeon: Dungeon, floor: int) -> Mask:
    """The cells that a floor's own map calls secret, where they have not been painted over."""
    level = dungeon.floors[floor]
    if level.layers is None:
        return np.zeros(level.tiles.shape, bool)
    secret = cut_out(concealed_cells(level.layers), level.bounds)
    return np.where(level.tiles == level.bare_ground, secret, False)


def _labelled(dungeon: Dungeon, floor: int) -> NDArray[np.int32]:
    secret = secret_cells(dungeon, floor)
    labels = regions(hollows(dungeon, floor) & ~secret)[0]
    return labels - regions(secret)[0] if secret.any() else labels


def _hollow_at(dungeon: Dungeon, labels: Labels, where: Thing | Place) -> list[Region]:
    """The hollow that holds a thing or a place or, for one in a wall, the first beside it."""
    if isinstance(where, Thing):
        floor, rect = dungeon.floor_of(where.id), dungeon.rect_of(where)
    else:
        floor, rect = where.floor, Rect(*where.cell, 1, 1)
    x, y, w, h = rect
    for area in (rect, Rect(x, y - 1, w, h + 2), Rect(x - 1, y, w + 2, h)):
        found = cut_out(labels[floor], area)
        if (found > 0).any():
            return [(floor, int(found[found > 0][0]))]
    return []


def _hollows_at(dungeon: Dungeon, labels: Labels, things: Iterable[Thing]) -> set[Region]:
    return {region for each in things for region in _hollow_at(dungeon, labels, each)}


def _ways(dungeon: Dungeon, labels: Labels) -> _Joins:
    plain: set[tuple[Region, Region]] = set()
    secret: set[tuple[Region, Region]] = set()
    for floor, each in enumerate(labels):
        if lowest := min(int(each.min()), 0):
            shift = 1 - lowest
            shifted = np.where(each, each + shift, 0).astype(np.int32)
            secret |= {((floor, a - shift), (floor, b - shift)) for a, b in touching(shifted)}
    for link in dungeon.with_role(roles.LINK):
        if end := dungeon.destination(link):
            pairs = product(_hollow_at(dungeon, labels, link), _hollow_at(dungeon, labels, end))
            (secret if is_secret(dungeon, link) else plain).update(pairs)
    for floor, beyond, _, cells in borders(dungeon):
        meeting = {(labels[floor].item(a[::-1]), labels[beyond].item(b[::-1])) for a, b in cells}
        for ours, theirs in filter(all, meeting):
            (plain if min(ours, theirs) > 0 else secret).add(((floor, ours), (beyond, theirs)))
    ways = _Joins(defaultdict(set), defaultdict(set), defaultdict(set))
    for one, other in plain | secret:
        ways.every[one].add(other)
        ways.every[other].add(one)
    for one, other in plain:
        ways.plain[one].add(other)
        if (other, one) in plain or (other, one) not in secret:
            ways.open[one].add(other)
            ways.open[other].add(one)
    return ways
