"""The generator's work replayed: its base lists the cuts, rooms, corridors and things in order."""

from dataclasses import replace

from workbench.core import Text
from workbench.dungeon.model import Dungeon, Layout, Paint


def length(dungeon: Dungeon) -> int:
    return sum(_stage_sizes(dungeon))


def after(dungeon: Dungeon, events: int) -> Dungeon:
    """The dungeon after so many events. After the last, the designer's work is there too."""
    if events >= length(dungeon):
        return dungeon
    splits, rooms, corridors, things = _done(dungeon, events)
    base = dungeon.base
    generated = {room.id for room in base.rooms}
    return replace(
        dungeon,
        splits=dungeon.splits[:splits],
        base=Layout(base.rooms[:rooms], base.corridors[:corridors], base.things[:things]),
        edits=Layout(tuple(room for room in dungeon.edits.rooms if room.id not in generated)),
        claims={},
        paint=Paint(),
    )


def caption(dungeon: Dungeon, events: int) -> Text:
    if events >= length(dungeon):
        return Text("Finished")
    splits, rooms, corridors, things = _done(dungeon, events)
    _, all_rooms, all_corridors, all_things = _stage_sizes(dungeon)
    if things:
        return Text("Furnishing: {done} of {all}", done=things, all=all_things)
    if corridors:
        return Text("Corridors: {done} of {all}", done=corridors, all=all_corridors)
    if rooms:
        return Text("Rooms: {done} of {all}", done=rooms, all=all_rooms)
    if splits:
        return Text("Splitting: depth {depth}", depth=dungeon.splits[splits - 1].depth + 1)
    return Text("Solid rock")


def _stage_sizes(dungeon: Dungeon) -> list[int]:
    base = dungeon.base
    return [len(stage) for stage in (dungeon.splits, base.rooms, base.corridors, base.things)]


def _done(dungeon: Dungeon, events: int) -> list[int]:
    done = []
    for size in _stage_sizes(dungeon):
        done.append(min(events, size))
        events -= done[-1]
    return done
