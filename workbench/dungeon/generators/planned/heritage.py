"""The names and texts that a new layout takes over from the things that it replaces."""

from collections.abc import Collection
from dataclasses import replace

from workbench.core.model import roles
from workbench.dungeon.analysis.secrecy import is_secret
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.plan import PlannedWay
from workbench.dungeon.plan.taking import is_written_on, plan_of


class Heritage:
    """The words on a dungeon's things, such as imported ones. Each thing's are given out once."""

    def __init__(self, old: Dungeon, leaving: Collection[Thing]) -> None:
        self._old = old
        self._things: dict[str, list[Thing]] = {}
        self._doors: list[tuple[PlannedWay, list[Thing]]] = []
        self._worded = {
            each.id
            for each in leaving
            if is_written_on(old, each) or (each.name and not each.text and not each.stocked)
        }
        if self._worded:
            taken = plan_of(old)
            self._things = dict(taken.things)
            self._doors = [(way, self._with_words(doors)) for way, doors in taken.doors]

    def for_thing(self, room: str, thing: Thing) -> Thing:
        """Give a new thing in a room the words of the one that it stands for."""
        old, held = self._old, self._with_words(self._things.get(room, ()))
        if thing.start or thing.goal:
            end = old.start if thing.start else old.goal
            alike = self._with_words([end] if end else [])
        elif thing.lock:
            alike = [each for each in held if old.role_of(each) == roles.KEY]
            alike.sort(key=lambda each: each.lock != thing.lock)
        else:
            alike = [each for each in held if each.type == thing.type]
        if thing.name or not alike:
            return thing
        self._worded.remove(alike[0].id)
        return replace(thing, name=alike[0].name, text=alike[0].text)

    def for_door(self, way: PlannedWay) -> tuple[str, str]:
        """Return the name and the text for a way's door. It has the texts of all former ones."""
        old = self._old
        alike = [each for each in self._doors if set(each[0].between) == set(way.between)]
        if not alike:
            return "", ""
        nearest = min(alike, key=lambda each: _unlikeness(each[0], way))
        self._doors.remove(nearest)
        doors = nearest[1]
        names = [
            each.name
            for each in doors
            if (old.role_of(each) == roles.LOCK) == way.is_locked or is_secret(old, each)
        ]
        texts = dict.fromkeys(each.text for each in doors if each.text)
        return next(filter(None, names), ""), "\n".join(texts)

    def _with_words(self, things: Collection[Thing]) -> list[Thing]:
        return [each for each in things if each.id in self._worded]


def _unlikeness(one: PlannedWay, other: PlannedWay) -> tuple[bool, ...]:
    return tuple(
        getattr(one, name) != getattr(other, name) for name in ("lock", "barred", "secret", "door")
    )
