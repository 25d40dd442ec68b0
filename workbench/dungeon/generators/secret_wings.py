"""Keeping a pinned room secret through a roll.

A wing is the pinned rooms behind a secret door or link, with the passages that lead to them. The
place where a link from there comes out is a wing too, or it would be a way in. The
generators treat each as one sealed room.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.core.model import roles
from workbench.dungeon.analysis.secrecy import is_secret, known_cells, secret_doors
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.terrain import ROCK
from workbench.grid.cells import Cell, Mask, Path
from workbench.grid.flood import regions
from workbench.grid.paths import Ways
from workbench.grid.shapes import corners_of


@dataclass(frozen=True)
class Wing:
    shape: Room
    ways_in: tuple[Thing, ...]
    """The secret doors and links, and the visible links that players cannot know of."""
    passages: tuple[Path, ...]
    """The paths from its ways in, and its other pinned rooms and things, to the first room."""


def secret_wings(dungeon: Dungeon, floor: int, kept: Parts) -> Iterator[Wing]:
    """Find the wings of a floor, of which a roll keeps `kept`."""
    level = dungeon.floors[floor]
    ways = dungeon.with_role(*roles.DOORS, roles.LINK, floor=floor)
    hidden = [each for each in ways if is_secret(dungeon, each)]
    unknown = _unknown_links(dungeon, floor)
    if not (unknown or (hidden and kept.rooms)):
        return
    doors = dungeon.covered(floor, secret_doors(dungeon, floor))
    hollow = dungeon.passable(floor) & ~doors
    labels, count = regions(hollow)

    def label_at(cell: Cell) -> int:
        return int(labels[cell[::-1]]) if level.bounds.holds(cell) else 0

    entered = set(map(label_at, _entrances(dungeon, floor, [*hidden, *unknown]))) - {0}
    likely = hollow & known_cells(dungeon)[floor] if unknown else hollow
    entered = entered or {int(np.bincount(labels.ravel(), likely.ravel(), count + 1).argmax())}
    staying = Floor(parameters=level.parameters, edits=kept, paint=level.paint).tiles != ROCK
    covered = (cell for thing in kept.things for cell in dungeon.cells_of(thing))
    loose = [cell for cell in covered if label_at(cell) and not staying[cell[::-1]]]
    hearts = [*(room.middle for room in kept.rooms), *(link.cell for link in unknown)]
    near = [(way, cell) for way in hidden for cell in dungeon.cells_beside(way)]
    near += ((way, cell) for way in hidden for cell in dungeon.cells_of(way))
    near += ((link, link.cell) for link in unknown)
    for label in sorted(set(map(label_at, hearts)) - entered - {0}):
        if ways_in := {way: cell for way, cell in near if label_at(cell) == label}:
            cells = [cell for cell in (*hearts, *loose) if label_at(cell) == label]
            yield _wing(labels == label, staying, cells, ways_in)


def _unknown_links(dungeon: Dungeon, floor: int) -> list[Thing]:
    """List the links that outlast a roll, and that players reach only through a secret.

    A floor that is secret as a whole has none: its links are its entrances.
    """

    def stays(end: Thing) -> bool:
        room = dungeon.floors[dungeon.floor_of(end.id)].room_at(end.cell)
        return end.pinned or bool(room and room.pinned)

    links = [
        link
        for link in dungeon.with_role(roles.LINK, floor=floor)
        if isinstance(other := dungeon.parts.get(link.leads_to), Thing)
        and (stays(link) or stays(other))
        and dungeon.is_passable(floor, link.cell)
    ]
    if not (links and (known := known_cells(dungeon)[floor]).any()):
        return []
    return [link for link in links if not known[link.cell[::-1]]]


def _entrances(dungeon: Dungeon, floor: int, hidden: list[Thing]) -> list[Cell]:
    """Where players come onto a floor: at the start, or by the links that they see towards it."""
    if dungeon.start is None:
        return []
    home = dungeon.floor_of(dungeon.start.id)
    if home == floor:
        return [dungeon.start.cell]
    links = [each for each in dungeon.with_role(roles.LINK, floor=floor) if each not in hidden]
    ends = ((each, dungeon.destination(each)) for each in links)
    return [each.cell for each, to in ends if to and (to.floor - floor) * (home - floor) > 0]


def _wing(hollow: Mask, staying: Mask, cells: list[Cell], ways_in: dict[Thing, Cell]) -> Wing:
    ways = Ways(hollow.view(np.uint8))
    steps = ways.distances(cells[:1])
    walks = [[cells[0], *ways.back_from(cell, steps)] for cell in (*cells, *ways_in.values())]
    held = hollow & staying
    for x, y in (cell for walk in walks for cell in walk):
        held[y, x] = True
    pieces, _ = regions(held)
    shape = Room.of_mask(pieces == pieces[cells[0][::-1]])
    passages = tuple(corners_of(walk) for walk in walks if len(walk) > 1)
    if not (passages or staying[cells[0][::-1]]):
        passages = ((cells[0], cells[0]),)  # A link that is alone keeps the cell under it.
    return Wing(shape, tuple(ways_in), passages)
