"""Plans to start from, each of a familiar shape."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from workbench.core import Parameters, Text, parameter, seed_parameter
from workbench.core.model import roles
from workbench.dungeon.dice import Dice, between, mulberry32
from workbench.dungeon.model.plan import BOSS, HUB, Plan, PlannedRoom, PlannedWay

_NAMES = (
    Text("Antechamber"),
    Text("Armoury"),
    Text("Back room"),
    Text("Crossroads"),
    Text("Gallery"),
    Text("Gate"),
    Text("Great hall"),
    Text("Hoard"),
    Text("Lair"),
    Text("Moon shrine"),
    Text("Shrine"),
    Text("Store"),
    Text("Sun shrine"),
)


@dataclass(frozen=True)
class PatternOptions(Parameters):
    pattern: str = parameter(
        "hub",
        Text("Pattern"),
        Text("The shape of the adventure"),
        choices={
            "hub": Text("A hub with wings"),
            "loop": Text("A loop with a shortcut"),
            "two-keys": Text("Two keys for one door"),
        },
    )
    rooms: int = parameter(12, Text("Rooms"), Text("How many in all"), low=8, high=100)
    seed: int = seed_parameter()


def pattern(options: PatternOptions) -> Plan:
    """Make a plan. The rooms that its shape does not need are spread along its stretches."""
    drafter = _Drafter(mulberry32(options.seed))
    drafter.add("Gate", role=roles.START)
    _PATTERNS[options.pattern](drafter)
    return drafter.filled(options.rooms)


def translated(plan: Plan, translate: Callable[[Text], str]) -> Plan:
    """Give a pattern's rooms their names in another language."""
    for name in _NAMES:
        if str(name) in plan.index:
            plan = plan.renamed(str(name), translate(name))
    return plan


class _Drafter:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._rooms: list[PlannedRoom] = []
        self._ways: list[PlannedWay] = []
        self._stretches: list[list[str]] = []

    def add(self, name: str, far_from: str = "", **fields: Any) -> None:
        """Add a room, at the end of a stretch that may grow."""
        self._rooms.append(PlannedRoom(name, **fields))
        if far_from:
            self.stretch(far_from, name)

    def stretch(self, one: str, other: str) -> None:
        self._stretches.append([one, other])

    def join(self, one: str, other: str, **fields: Any) -> None:
        self._ways.append(PlannedWay((one, other), **fields))

    def lair(self, before: str, keys: int = 1) -> None:
        """Add a boss behind a lock, and the goal behind the boss."""
        self.add("Lair", role=BOSS)
        self.add("Hoard", role=roles.GOAL)
        self.join(before, "Lair", lock=1, pieces=keys)
        self.join("Lair", "Hoard")

    def filled(self, total: int) -> Plan:
        plain: list[str] = []
        for count in range(total - len(self._rooms)):
            self.add(name := f"Room {count + 1}")
            if count % 4 == 3:
                is_secret = self._dice() < 0.4
                self.join(plain[between(self._dice, 0, len(plain) - 1)], name, secret=is_secret)
                self._rooms[-1] = replace(self._rooms[-1], role=roles.TREASURE if is_secret else "")
            else:
                min(self._stretches, key=lambda each: len(each) + 2 * self._dice()).insert(-1, name)
                plain.append(name)
        along = (PlannedWay(pair) for each in self._stretches for pair in pairwise(each))
        return Plan(tuple(self._rooms), (*along, *self._ways))


def _hub(plan: _Drafter) -> None:
    plan.add("Great hall", role=HUB)
    plan.join("Gate", "Great hall")
    plan.add("Armoury", "Great hall", keys=(1,))
    plan.add("Store", "Great hall", role=roles.TREASURE)
    plan.add("Antechamber", "Great hall")
    plan.lair("Antechamber")
    plan.join("Hoard", "Gate", one_way=True)


def _loop(plan: _Drafter) -> None:
    plan.add("Crossroads")
    plan.join("Gate", "Crossroads")
    plan.add("Gallery", "Crossroads")
    plan.add("Shrine", "Gallery", keys=(1,))
    plan.stretch("Gallery", "Crossroads")
    plan.add("Back room")
    plan.join("Shrine", "Back room")
    plan.join("Back room", "Crossroads", one_way=True)
    plan.lair("Crossroads")


def _two_keys(plan: _Drafter) -> None:
    plan.add("Great hall", "Gate", role=HUB)
    plan.add("Sun shrine", "Great hall", keys=(1,))
    plan.add("Moon shrine", "Great hall", keys=(1,))
    plan.lair("Great hall", keys=2)


_PATTERNS: dict[str, Callable[[_Drafter], None]] = {
    "hub": _hub,
    "loop": _loop,
    "two-keys": _two_keys,
}
