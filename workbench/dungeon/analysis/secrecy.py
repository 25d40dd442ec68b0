"""What is secret: the things that players do not see, and the hollows that they cannot know of."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.model import roles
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


def is_secret(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether the players' maps leave a thing out, wherever it stands."""
    return thing.secret or not dungeon.type_of(thing).visible


def secret_doors(dungeon: Dungeon, floor: int) -> list[Thing]:
    """The doors of a floor that look like wall."""
    doors = dungeon.with_role(*roles.DOORS, floor=floor)
    return [door for door in doors if is_secret(dungeon, door)]


@derived
def known_cells(dungeon: Dungeon) -> tuple[Mask, ...]:
    """The hollows of each floor that players reach without finding a secret.

    A part of the dungeon that nothing joins to a start is entered at its largest hollow, if its
    floor has no other way in and is not called secret. On a map from Tiled or LDtk any link may
    be a way in, from another map.
    """
    labels = [_labelled(dungeon, floor) for floor in range(len(dungeon.floors))]
    plain, any_way = _ways(dungeon, labels)
    starts = [region for each in dungeon.starts for region in _hollow_at(dungeon, labels, each)]
    known, joined = spread(starts, plain.__getitem__), spread(starts, any_way.__getitem__)
    links = (each for each in dungeon.with_role(roles.LINK) if not is_secret(dungeon, each))
    linked = {region for link in links for region in _hollow_at(dungeon, labels, link)}
    linked = {region for region in linked if dungeon.floors[region[0]].layers}
    entered = {floor for floor, _ in joined}
    for region in _likely_entrances(dungeon, labels):
        if known and region[0] not in entered and says_secret(dungeon.floors[region[0]].name):
            continue
        if region not in joined and (region[0] not in entered or region in linked):
            known |= spread([region], plain.__getitem__)
            joined |= spread([region], any_way.__getitem__)
    return tuple(
        np.isin(each, [label for at, label in known if at == floor])
        for floor, each in enumerate(labels)
    )


def behind_secrets(dungeon: Dungeon, floor: int) -> Mask:
    """The hollows that a secret door or link leads to, unlike those that nothing leads to."""
    labels, beyond = _beyond_the_known(dungeon)
    return np.isin(labels[floor], [label for at, label in beyond if at == floor])


@derived
def _beyond_the_known(dungeon: Dungeon) -> tuple[Labels, set[Region]]:
    labels = [_labelled(dungeon, floor) for floor in range(len(dungeon.floors))]
    known = {
        (floor, label)
        for floor, cells in enumerate(known_cells(dungeon))
        for label in np.unique(labels[floor][cells]).tolist()
    }
    return labels, spread(known, _ways(dungeon, labels)[1].__getitem__).keys() - known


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


def _ways(
    dungeon: Dungeon, labels: Labels
) -> tuple[dict[Region, set[Region]], dict[Region, set[Region]]]:
    """Where each hollow leads: by links that players see, and by any link or door either way."""
    plain: dict[Region, set[Region]] = defaultdict(set)
    pairs = []
    for floor, each in enumerate(labels):
        if lowest := min(int(each.min()), 0):
            shift = 1 - lowest
            shifted = np.where(each, each + shift, 0).astype(np.int32)
            pairs += [((floor, a - shift), (floor, b - shift)) for a, b in touching(shifted)]
    for link in dungeon.with_role(roles.LINK):
        end = dungeon.destination(link)
        ends = _hollow_at(dungeon, labels, end) if end else []
        for here in _hollow_at(dungeon, labels, link):
            pairs += [(here, there) for there in ends]
            if not is_secret(dungeon, link):
                plain[here].update(ends)
    for floor, beyond, _, cells in borders(dungeon):
        meeting = {(labels[floor].item(a[::-1]), labels[beyond].item(b[::-1])) for a, b in cells}
        for ours, theirs in filter(all, meeting):
            pairs.append(((floor, ours), (beyond, theirs)))
            if min(ours, theirs) > 0:
                plain[floor, ours].add((beyond, theirs))
    any_way: dict[Region, set[Region]] = defaultdict(set)
    for one, other in pairs:
        any_way[one].add(other)
        any_way[other].add(one)
    return plain, any_way


def _likely_entrances(dungeon: Dungeon, labels: Labels) -> Iterator[Region]:
    """All hollows, from the top floor and the largest. One with treasure counts as a quarter."""
    for floor, each in enumerate(labels):
        whole = np.bincount(each[each > 0])
        sizes = whole.astype(float)
        for treasure in dungeon.with_role(roles.TREASURE, roles.GOAL, floor=floor):
            for _, label in _hollow_at(dungeon, labels, treasure):
                sizes[label] = whole[label] / 4
        order = np.argsort(-sizes, kind="stable").tolist()
        yield from ((floor, label) for label in order if label)
