"""One map as the rules read it: its ground, doors, locks, keys, goals and things."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.game.files import GameMap
from workbench.game.rules import (
    SIDES,
    Destination,
    LinkRule,
    MapRules,
    NeedRule,
    OneWayRule,
    sides_in,
)
from workbench.grid.cells import EIGHT_STEPS, STEPS, Cell, Mask, Rect, beside, cut_out, window
from workbench.io.maps.tiled.pieces import MapPiece, cells_astride, cells_covered, gids_of, texts_of
from workbench.io.maps.tiled.records import ListValue, MapObject, ObjectValue
from workbench.io.maps.tiled.selectors import (
    HERE,
    Captures,
    Pattern,
    Picked,
    Selector,
    filled,
    mask_of,
    picks,
)
from workbench.walk.model import Goal, Key, Lock, Need, WalkMap
from workbench.walk.zones import zones_of

Cover = tuple[Cell, ...]
SERIALS = count(1)
"""Ids for the walk model. None depends on other maps, so what is cached on a map stays valid."""


@dataclass(frozen=True, eq=False, slots=True)
class GameDoor:
    """A door with one destination, before that is looked up."""

    destination: Destination
    cells: Cover
    captures: Captures
    written: str
    """The name of the map, as the door spells it."""
    rule: int = -1
    piece: MapPiece | None = None
    side: Cell | None = None
    """The step by which one leaves the map, if the door is a whole side of it."""
    reference: ObjectValue | None = None


@dataclass(frozen=True, eq=False)
class MapSurvey:
    """A map under rules. Its cells may be negative; `walk/` counts from the corner of `bounds`."""

    map: GameMap
    rules: MapRules
    _used: set[Selector | Pattern] = field(default_factory=set, repr=False)

    @property
    def used(self) -> set[Selector | Pattern]:
        """The selectors that pick something on this map."""
        _ = self.ground, self.doors, self.things
        return self._used

    @property
    def name(self) -> str:
        return self.map.name

    @property
    @derived
    def bounds(self) -> Rect:
        return self.map.tiled.bounds

    def local(self, cell: Cell) -> Cell:
        return cell[0] - self.bounds.x, cell[1] - self.bounds.y

    def own(self, local: Cell) -> Cell:
        return local[0] + self.bounds.x, local[1] + self.bounds.y

    def is_open(self, cell: Cell) -> bool:
        return self.ground.cost_at(self.local(cell)) > 0

    @property
    @derived
    def locked(self) -> dict[Cell, bool]:
        """The cells of the locks, which count as open, each with whether it is in a wall."""
        if not (cells := [cell for lock in self.ground.locks for cell in lock.cells]):
            return {}
        blocked = self._blocked()
        return {self.own((x, y)): blocked.item(y, x) for x, y in cells}

    def zone_at(self, cell: Cell) -> int:
        """Return the zone of an open cell, counted within this map."""
        x, y = self.local(cell)
        zone: int = self.labels.item(y, x)
        return zone

    def picked(self, selectors: Iterable[Selector]) -> Iterator[Picked]:
        for selector in selectors:
            for each in picks(selector, self.map.tiled, self.map.pieces, {HERE: self.name}):
                self._used.add(selector)
                yield each

    def cells_of(self, picked: Picked) -> Cover:
        if picked.tiles is None:
            return cells_covered(self.map.tiled, picked.piece)
        return tuple(self.own((x, y)) for y, x in np.argwhere(picked.tiles.any(axis=0)).tolist())

    def touching(self, door: GameDoor) -> Cover:
        """Return the cells on which a player touches a door: a thin one, from both its sides."""
        return (cells_astride(self.map.tiled, door.piece) if door.piece else ()) or door.cells

    def within_reach(self, cells: Cover) -> Cover:
        """Return the open ones of these cells or, if there are none, the open cells beside them."""
        around = (near for cell in cells for near in beside(cell))
        return tuple(filter(self.is_open, cells)) or tuple(
            filter(self.is_open, dict.fromkeys(around, 0))
        )

    @property
    @derived
    def labels(self) -> NDArray[np.int32]:
        return zones_of(self.ground, EIGHT_STEPS if self.rules.diagonal else STEPS)

    @property
    @derived
    def doors(self) -> tuple[GameDoor, ...]:
        found: dict[object, GameDoor] = {}
        for index, rule in enumerate(self.rules.links):
            for door in self.doors_by(rule, self.map.pieces, index):
                to = door.destination
                place = filled(to.cell or to.pixel, door.captures) if not to.to else door.captures
                key = door.piece, door.cells[:1], door.written, door.reference, str(place)
                found.setdefault(key, door)
        return tuple(door for door in found.values() if door.cells)

    @property
    @derived
    def door_at(self) -> dict[Cell, GameDoor]:
        return {cell: door for door in self.doors if door.piece for cell in door.cells}

    def doors_by(
        self, rule: LinkRule, pieces: Iterable[MapPiece], index: int = -1
    ) -> Iterator[GameDoor]:
        """Yield the doors that a rule makes of these pieces, or of the map's sides."""
        to = rule.destination
        if isinstance(rule.doors, Pattern):
            yield from self._sides_by(index, rule.doors, to)
            return
        fields = [name.casefold() for name in to.refs]
        for each in picks(rule.doors, self.map.tiled, pieces, {HERE: self.name}):
            self._used.add(rule.doors)
            cells, written = self.cells_of(each), filled(to.map, each.captures) or self.name
            held = self.references(each.piece) if fields else ()
            references = [reference for name, reference in held if name.casefold() in fields]
            for reference in references if fields else [None]:
                yield GameDoor(
                    to, cells, each.captures, written, index, each.piece, None, reference
                )

    def _sides_by(self, index: int, pattern: Pattern, to: Destination) -> Iterator[GameDoor]:
        names = list(SIDES)
        for name, value in texts_of(self.map.tiled.properties):
            for side, opposite in zip(names, names[2:] + names[:2], strict=True):
                known = {HERE: self.name, "side": side, "opposite": opposite}
                if value.strip() and (found := pattern.match(name, known)) is not None:
                    self._used.add(pattern)
                    captures, step = {**found, "value": value.strip()}, SIDES[side]
                    written = filled(to.map, captures)
                    yield GameDoor(to, self.border(step), captures, written, index, None, step)

    def references(self, piece: MapPiece) -> Iterator[tuple[str, ObjectValue]]:
        """Yield each object that a piece refers to, with the name of the field."""
        for name, value in piece.source.properties.items():
            for item in value if isinstance(value, ListValue) else [value]:
                if isinstance(item, ObjectValue) and item:
                    yield name, item

    def pieces_at(self, cell: Cell) -> list[MapPiece]:
        """List what covers a cell, from the bottom up."""
        tiled, (x, y) = self.map.tiled, self.local(cell)

        def covers(piece: MapPiece) -> bool:
            if isinstance(piece.source, MapObject):
                return bool(mask_of(tiled, [Picked(piece, {})])[y, x])
            return bool(gids_of(tiled, piece)[:, y, x].any())

        return list(filter(covers, self.map.pieces)) if self.bounds.holds(cell) else []

    def border(self, step: Cell) -> Cover:
        """Return the cells from which this step leaves the map."""
        left, top, width, height = self.bounds
        if step[0]:
            return tuple((left + (width - 1) * (step[0] > 0), top + y) for y in range(height))
        return tuple((left + x, top + (height - 1) * (step[1] > 0)) for x in range(width))

    @property
    @derived
    def things(self) -> tuple[tuple[MapPiece, Cover], ...]:
        """What a player should be able to come to, apart from doors, keys and goals."""
        return tuple({e.piece: self.cells_of(e) for e in self.picked(self.rules.things)}.items())

    @property
    @derived
    def features(self) -> dict[int, tuple[MapPiece, Cover, NeedRule | Selector, str]]:
        """The locks, keys and goals with their rules and needs as they are written, by id."""
        found = []
        rules: list[NeedRule | Selector] = [*self.rules.locks, *self.rules.keys, *self.rules.goals]
        for rule in rules:
            for each in self.picked([rule.at if isinstance(rule, NeedRule) else rule]):
                need = filled(rule.need, each.captures) if isinstance(rule, NeedRule) else ""
                cells = self.cells_of(each)
                # Each painted cell is a lock or a key by itself.
                is_painted = each.tiles is not None and need
                for cover in [(cell,) for cell in cells] if is_painted else [cells]:
                    found.append((each.piece, cover, rule, need))
        return {next(SERIALS): each for each in found}

    @property
    @derived
    def ground(self) -> WalkMap:
        is_open, rules = ~self._blocked(), self.rules
        is_lock = {
            key: any(e[2] is rule for rule in rules.locks) for key, e in self.features.items()
        }
        on_map = Rect(0, 0, *self.bounds[2:]).holds
        covers = {key: [*map(self.local, each[1])] for key, each in self.features.items()}
        for key in filter(is_lock.get, covers):
            for x, y in filter(on_map, covers[key]):
                is_open[y, x] = True
        locks, keys, goals = [], [], []
        for key, (_, _, rule, name) in self.features.items():
            # A key or a goal in a wall, such as a chest or a lever, is used from beside it.
            near = covers[key], {c: 0 for cell in covers[key] for c in beside(cell)}
            on, by = (tuple(c for c in each if on_map(c) and is_open[c[::-1]]) for each in near)
            need = Need("", name.casefold())
            if is_lock[key]:
                locks.append(Lock((key,), on, need))
            elif isinstance(rule, NeedRule):
                keys.append(Key(key, on or by, need, rule.used_up))
            else:
                goals.append(Goal(key, on or by))
        costs = is_open.view(np.uint8)
        return WalkMap(costs, {}, self._barred(is_open), tuple(locks), tuple(keys), tuple(goals))

    def _blocked(self) -> Mask:
        blocked = mask_of(self.map.tiled, self.picked(self.rules.blocks))
        if self.rules.ground:
            blocked |= ~mask_of(self.map.tiled, self.picked(self.rules.ground))
        for rule in self.rules.opens:
            if rule.map.match(self.name, {}) is None:
                continue
            if isinstance(rule.where, Rect):
                blocked[window(blocked, rule.where.moved(*self.local((0, 0))))] = False
            else:
                blocked &= ~mask_of(self.map.tiled, self.picked([rule.where]))
        return blocked

    def _barred(self, is_open: Mask) -> NDArray[np.uint8] | None:
        barred = np.zeros(is_open.shape, np.uint8)
        for rule in self.rules.one_way:
            for each in self.picked([rule.at]):
                cells = mask_of(self.map.tiled, [each]) & is_open
                for bit, step in enumerate(EIGHT_STEPS if self.rules.diagonal else STEPS):
                    may_enter, may_leave = _allowed(rule, each.captures, step)
                    if not may_leave:
                        barred[cells] |= 1 << bit
                    if not may_enter:
                        barred[cut_out(cells, Rect(*step, *self.bounds[2:])) & is_open] |= 1 << bit
        return barred if barred.any() else None


def _allowed(rule: OneWayRule, captures: Captures, step: Cell) -> tuple[bool, bool]:
    """Return whether a step may go onto a one-way cell, and whether it may go off one."""
    parts = {part for part in ((step[0], 0), (0, step[1])) if any(part)}
    backs = {(-x, -y) for x, y in parts}
    towards, sources, targets = (
        None if each is None else set(sides_in(filled(each, captures)))
        for each in (rule.towards, rule.enter_from, rule.leave_to)
    )
    is_with = not (towards and towards & backs)
    return (
        is_with and (sources is None or backs <= sources),
        is_with and (targets is None or parts <= targets),
    )
