"""Where each door leads, and how the maps that touch are joined."""

import math
import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from statistics import median

from workbench.core.derived import derived
from workbench.core.progress import report
from workbench.game.files import Atlas
from workbench.game.model import Game
from workbench.game.rules import Destination, numbers_in, sides_in
from workbench.game.survey import SERIALS, Cover, GameDoor, MapSurvey
from workbench.grid.cells import STEPS, Cell, Rect, apart, beside, rect_around
from workbench.io.maps.tiled.pieces import MapPiece, box_of, cells_covered
from workbench.io.maps.tiled.records import MapObject, ObjectValue
from workbench.io.maps.tiled.selectors import filled, picks, plain_name
from workbench.walk.model import MapLink

MISSING_MAP, MISSING_TARGET = "missing-map", "missing-target"
OUTSIDE, BLOCKED = "outside", "blocked"
Crossing = tuple[Cell, Cell]


@dataclass(frozen=True, eq=False)
class GameLink:
    """A door and its destination, or the border that one map shares with another."""

    from_map: str
    cells: Cover
    to_map: str
    landings: Cover = ()
    fault: str | None = None
    """`missing-map`, `missing-target`, `outside`, `blocked` or None."""
    door: GameDoor | None = None
    usable: Cover = ()
    """The landings on which a player would be put."""
    targets: tuple[MapPiece, ...] = ()
    step: Cell | None = None
    """The direction in which one walks off the map to take it."""
    crossings: tuple[Crossing, ...] = ()
    """The pairs of open cells that face each other, where two maps touch."""
    samples: tuple[Crossing, ...] = ()
    """One of the crossings for each pair of zones that they join."""
    stopped: Cover = ()
    """The open cells that face a wall."""
    id: int = field(default_factory=SERIALS.__next__, repr=False)


@derived
def links_of(game: Game) -> tuple[GameLink, ...]:
    found = list(_door_links(game)[0])
    for one, other, step in touching_maps(game) if game.rules.edges else ():
        boxes = game.files.placed[one].box, game.files.placed[other].box
        found.append(_border(game.survey(one), game.survey(other), step, *boxes, game.rules.edges))
    return tuple(found)


def link_of(game: Game, taken: MapLink) -> GameLink:
    """Return the link that a link of the walk model stands for."""
    return _links_by_id(game)[taken.id]


@derived
def _links_by_id(game: Game) -> dict[int, GameLink]:
    return {link.id: link for link in links_of(game)}


def links_from(game: Game, name: str) -> list[GameLink]:
    return _by_map(game).get(name, [])


@derived
def _by_map(game: Game) -> dict[str, list[GameLink]]:
    found = defaultdict(list)
    for link in links_of(game):
        found[link.from_map].append(link)
    return found


def external_doors(game: Game) -> list[tuple[MapSurvey, GameDoor]]:
    """List the doors that lead out of the maps, as the rules allow."""
    return _door_links(game)[1]


@derived
def _door_links(game: Game) -> tuple[list[GameLink], list[tuple[MapSurvey, GameDoor]]]:
    found, leaving, external = [], [], game.rules.external
    for index, survey in enumerate(game.surveys):
        report(index / len(game.surveys))
        for door in survey.doors:
            if door.reference is None:
                target = map_named(game, door.written, survey.name)
            else:
                target = map_holding(game, door.reference, survey)
            if target:
                found.append(_followed(target, survey.name, door))
                continue
            name = door.reference.level if door.reference else plain_name(door.written)
            if external and any(external.match(e, {}) is not None for e in (door.written, name)):
                leaving.append((survey, door))
            else:
                name = game.rules.alias.get(name.casefold(), name)
                found.append(GameLink(survey.name, door.cells, name, (), MISSING_MAP, door))
    return found, leaving


@derived
def _names(game: Game) -> tuple[dict[str, int], dict[str, int]]:
    """Return the index of each map by its name in lower case, and by that of its file alone."""
    folded = {name.casefold(): floor for name, floor in reversed(game.floors.items())}
    return folded, {name.rpartition("/")[2]: floor for name, floor in folded.items()}


def map_named(game: Game, written: str, here: str = "") -> MapSurvey | None:
    """Find the map that a door on the map `here` means."""
    alias, near = game.rules.alias, game.rules.looks_near
    name = alias.get(plain_name(written).casefold(), written) if alias else written
    if name in game.floors:
        return game.survey(name)
    (folded, by_file), plain = _names(game), plain_name(name)
    tries = [name.removeprefix("./"), plain]
    if near or name.startswith(("./", "../")):
        beside_it = posixpath.normpath(posixpath.join(posixpath.dirname(here), plain))
        tries.insert(0 if near else 2, beside_it)
    # A door may name a map from further up than the glob's fixed folder.
    folders = game.folder.split("/")
    tries += (plain.removeprefix("/".join([*folders[-depth:], ""])) for depth in (1, 2, 3))
    for each in tries:
        if (floor := game.floors.get(each, folded.get(each.casefold()))) is not None:
            return game.surveys[floor]
    floor = by_file.get(plain.casefold().rpartition("/")[2]) if near else None
    return None if floor is None else game.surveys[floor]


def map_holding(game: Game, reference: ObjectValue, here: MapSurvey) -> MapSurvey | None:
    """Find the map of the object that a door on the map `here` refers to."""
    stated = _levels(game).get(reference.level) if reference.level else here
    if not reference.level or (stated and reference in _by_id(stated)):
        return stated
    # The level's iid is out of date if the entity has moved.
    return next((each for each in game.surveys if reference in _by_id(each)), stated)


@derived
def _levels(game: Game) -> dict[str, MapSurvey]:
    return {each.map.iid: each for each in game.surveys}


@derived
def _by_id(survey: MapSurvey) -> dict[int, MapPiece]:
    return {piece.id: piece for piece in survey.map.pieces}


@derived
def _followed(target: MapSurvey, source: str, door: GameDoor) -> GameLink:
    return link_to(target, source, door)


def link_to(target: MapSurvey, source: str, door: GameDoor) -> GameLink:
    """Follow a door to its place on a map."""
    to = door.destination
    if target.map.error:
        return GameLink(source, door.cells, target.name, door=door, step=door.side)
    pieces = _targets(target, door)
    landings = tuple(dict.fromkeys(_landings(target, door, pieces)))
    usable, fault = tuple(filter(target.is_open, landings)), None
    if not (landings or to.has_place):
        usable = widest_place(target)
    elif not landings:
        fault = MISSING_TARGET
    elif not usable:
        fault = BLOCKED if any(map(target.bounds.holds, landings)) else OUTSIDE
    elif to.land == "beside" and not to.facing and len(usable) > 1:
        usable = _on_the_inner_side(target, usable)
    return GameLink(
        source, door.cells, target.name, landings, fault, door, usable, pieces, door.side
    )


@derived
def _zone_sizes(survey: MapSurvey) -> Counter[int]:
    return Counter(survey.labels[survey.labels > 0].tolist())


def widest_place(survey: MapSurvey) -> Cover:
    """Return a cell of the largest zone, which stands for a place that the rules do not give."""
    for zone, _ in _zone_sizes(survey).most_common(1):
        y, x = divmod(int((survey.labels == zone).argmax()), survey.bounds.w)
        return (survey.own((x, y)),)
    return ()


def _on_the_inner_side(target: MapSurvey, cells: Cover) -> Cover:
    """Keep the cells on one side of a door in a wall: that with the most room."""
    cells = tuple(cell for cell in cells if cell not in target.locked) or cells
    zones = {target.zone_at(cell) for cell in cells}
    if len(zones) == 1:
        return cells
    doors: Counter[int] = Counter()
    for door in target.doors:
        # A lock is a zone by itself, so a locked door counts for the zones beside it.
        around = (near for cell in door.cells if cell in target.locked for near in beside(cell))
        doors.update(set(map(target.zone_at, target.within_reach((*door.cells, *around)))))
    best = max(zones, key=lambda zone: (doors[zone], _zone_sizes(target)[zone]))
    return tuple(cell for cell in cells if target.zone_at(cell) == best)


def _targets(target: MapSurvey, door: GameDoor) -> tuple[MapPiece, ...]:
    if door.reference is not None:
        return tuple(filter(None, [_by_id(target).get(door.reference)]))
    if (selector := door.destination.to) is None:
        return ()
    found = picks(selector, target.map.tiled, target.map.pieces, door.captures)
    pieces = list(dict.fromkeys(each.piece for each in found))
    # Doors that are paired by an id on one map both fit, and neither leads to itself.
    return tuple([each for each in pieces if each is not door.piece] or pieces)


def _landings(target: MapSurvey, door: GameDoor, pieces: tuple[MapPiece, ...]) -> Iterator[Cell]:
    to = door.destination
    if to.cell or to.pixel:
        if numbers := numbers_in(filled(to.cell or to.pixel, door.captures), 2):
            across, down = target.map.tiled.tile_size if to.pixel else (1, 1)
            across = down if target.map.tiled.isometric else across
            yield math.floor(numbers[0] / across), math.floor(numbers[1] / down)
    elif door.side and not to.has_place:
        yield from target.border((-door.side[0], -door.side[1]))
    for piece in pieces:
        if cells := cells_covered(target.map.tiled, piece):
            yield from _landings_on(target, piece, cells, to, door.cells)


def _landings_on(
    target: MapSurvey, piece: MapPiece, cells: Cover, to: Destination, door: Cover
) -> Iterator[Cell]:
    bounds, own = rect_around(cells), set(cells)
    is_box = isinstance(piece.source, MapObject)
    x, y, width, height = box_of(target.map.tiled, piece) if is_box else bounds
    named = (text for name, text in piece.texts if name.casefold() == to.facing.casefold())
    sides = sides_in(next(named, "")) if to.facing else STEPS
    if to.land == "any":
        yield from cells
    elif to.land == "corner":
        # Off the grid, a player who is put there stands on both.
        yield from (cells[0], (math.floor(x), math.floor(y))) if is_box else cells[:1]
    elif to.land == "offset" and door:
        left, top, _, _ = rect_around(door)
        for column, row in door:
            yield (
                bounds.x + min(column - left, bounds.w - 1),
                bounds.y + min(row - top, bounds.h - 1),
            )
    elif to.land == "beside" and sides:
        around = (beside(cell)[STEPS.index(side)] for side in sides for cell in cells)
        yield from (cell for cell in around if cell not in own)
    else:
        centre = math.floor(x + width / 2), math.floor(y + height / 2)
        yield centre if is_box else min(cells, key=lambda cell: apart(cell, centre))


def touching_maps(game: Game) -> Iterator[tuple[str, str, Cell]]:
    """Yield each two maps that share a border, in both directions, with the step across it."""
    for one, other, step, gap in neighbours(game):
        if not gap:
            yield one, other, step
            yield other, one, (-step[0], -step[1])


def neighbours(game: Game) -> list[tuple[str, str, Cell, int]]:
    """List the maps that face each other less than a cell apart, with the gap in pixels."""
    cells = tuple(max(game.survey(name).map.tiled.tile_size) for name in game.files.placed)
    return _neighbours(game.files.atlas, max(cells, default=0))


@derived
def _neighbours(atlas: Atlas, slack: int) -> list[tuple[str, str, Cell, int]]:
    placed = atlas.placed
    side = max(int(median([max(each.box[2:]) for each in placed.values()] or [1])), 1)
    buckets: dict[object, list[str]] = defaultdict(list)
    pairs: dict[tuple[str, str], None] = {}
    for name, (plane, box) in placed.items():
        x, y, w, h = box.grown(slack)
        columns, rows = range(x // side, (x + w) // side + 1), range(y // side, (y + h) // side + 1)
        for spot in product(columns, rows):
            pairs |= {(other, name): None for other in buckets[plane, spot]}
            buckets[plane, spot].append(name)
    found = []
    for pair in pairs:
        for (one, other), axis in product((pair, pair[::-1]), (0, 1)):
            first, second, along = placed[one].box, placed[other].box, 1 - axis
            gap = second[axis] - first[axis] - first[axis + 2]
            ends = first[along] + first[along + 2], second[along] + second[along + 2]
            shared = min(ends) - max(first[along], second[along])
            if shared > 0 and (not gap or abs(gap) < slack <= shared):
                found.append((one, other, (1 - axis, axis), gap))
    return found


@derived
def _border(
    one: MapSurvey, other: MapSurvey, step: Cell, here: Rect, there: Rect, edges: str
) -> GameLink:
    along = int(step[0] != 0)
    size, far_size = one.map.tiled.tile_size[along], other.map.tiled.tile_size[along]
    far_side = other.border((-step[0], -step[1]))
    pairs = []
    for index, cell in enumerate(one.border(step)):
        pixel = here[along] + (index + 0.5) * size - there[along]
        if 0 <= pixel < there[along + 2]:
            pairs.append((cell, far_side[int(pixel // far_size)]))
    leaving = [
        pair
        for pair in pairs
        if one.is_open(pair[0]) and one.ground.lets_leave(one.local(pair[0]), step)
    ]
    crossings = tuple(pair for pair in leaving if other.is_open(pair[1]))
    samples = {(one.zone_at(cell), other.zone_at(end)): (cell, end) for cell, end in crossings}
    return GameLink(
        one.name,
        tuple(cell for cell, _ in pairs),
        other.name,
        tuple(end for _, end in pairs),
        BLOCKED if edges == "jump" and leaving and not crossings else None,
        usable=tuple(end for _, end in samples.values()),
        step=step,
        crossings=crossings,
        samples=tuple(samples.values()),
        stopped=tuple(cell for cell, end in leaving if not other.is_open(end)),
    )
