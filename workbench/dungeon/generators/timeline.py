"""A generator's work replayed: its sketches, and then the floor's base in the order it was made."""

from dataclasses import replace
from itertools import count

from workbench.core import Text
from workbench.core.derived import derived
from workbench.dungeon.generators.site import Site
from workbench.dungeon.generators.table import find_generator
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.parameters import MAZE
from workbench.dungeon.model.terrain import NOTHING, ROCK, Tiles, covering, rows_of
from workbench.grid.cells import cells_of
from workbench.grid.paths import Distances, distances

_MAZE_EVENTS = 40
_STAGES = ("sketches", "splits", "rooms", "ground", "corridors", "things")


def length(floor: Floor) -> int:
    return sum(_sizes(floor).values())


def after(floor: Floor, events: int) -> Floor:
    """The floor after so many events. After the last, the designer's work is there too."""
    if events >= length(floor):
        return floor
    done, base = _done(floor, events), floor.base
    generated = {room.id for room in base.rooms}
    return replace(
        floor,
        splits=floor.splits[: done["splits"]],
        ground=_ground(floor, done),
        base=Parts(
            base.rooms[: done["rooms"]],
            base.corridors[: done["corridors"]],
            base.things[: done["things"]],
        ),
        edits=Parts(tuple(room for room in floor.edits.rooms if room.id not in generated)),
        claims={},
        paint=(),
    )


def caption(floor: Floor, events: int) -> Text:
    if events >= length(floor):
        return Text("Finished")
    done, sizes = _done(floor, events), _sizes(floor)
    stage = next((name for name in reversed(_STAGES) if done[name]), None)
    if stage is None:
        return Text("Solid rock")
    if stage == "splits":
        return Text("Splitting: depth {depth}", depth=floor.splits[done[stage] - 1].depth + 1)
    titles = {
        "sketches": Text("Growing"),
        "rooms": Text("Rooms"),
        "ground": Text("Passages"),
        "corridors": Text("Corridors"),
        "things": Text("Furnishing"),
    }
    return Text("{stage}: {done} of {all}", stage=titles[stage], done=done[stage], all=sizes[stage])


def _sizes(floor: Floor) -> dict[str, int]:
    if not floor.is_generated:
        return dict.fromkeys(_STAGES, 0)
    base, generator = floor.base, find_generator(floor.parameters.generator)
    sketches = generator.sketch_count if generator else 0
    ground = 0
    if floor.ground:
        ground = _MAZE_EVENTS if floor.parameters.generator == MAZE else 1
    sizes = (len(floor.splits), len(base.rooms), ground, len(base.corridors), len(base.things))
    return dict(zip(_STAGES, (sketches, *sizes), strict=True))


def _done(floor: Floor, events: int) -> dict[str, int]:
    done = {}
    for stage, size in _sizes(floor).items():
        done[stage] = min(events, size)
        events -= done[stage]
    return done


def _ground(floor: Floor, done: dict[str, int]) -> tuple[str, ...]:
    if done["ground"] == _sizes(floor)["ground"] and done["rooms"] == len(floor.base.rooms):
        return floor.ground
    if done["ground"]:
        ground, steps = covering(floor.ground, floor.bounds.w, floor.bounds.h), _steps(floor)
        ground[floor.bounds.slices][steps * _MAZE_EVENTS > steps.max() * done["ground"]] = NOTHING
        return rows_of(ground)
    return rows_of(_sketches(floor)[done["sketches"] - 1]) if done["sketches"] else ()


@derived
def _steps(floor: Floor) -> Distances:
    hollow = floor.carved != ROCK
    x, y = cells_of(hollow)[0].tolist() if hollow.any() else (0, 0)
    return distances(hollow, (x, y))


@derived
def _sketches(floor: Floor) -> list[Tiles]:
    generator = find_generator(floor.parameters.generator)
    site = Site(Dungeon((Floor(parameters=floor.parameters),)), floor.parameters, count(1))
    return list(generator.sketches(site)) if generator else []
