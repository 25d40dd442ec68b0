"""What `check` says of real games' maps with no option, and of faults that are planted in them.

The folder has one of its own for each game, and an `index.tsv` with the columns `game` and `use`.
The guesses were tuned on the games whose use is `tune`, and not on those with `report`. Faults are
planted in the opened dungeon, so they are judged with the walls and the doubts that its file gave.
"""

import csv
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import workbench
from benchmarks.harness import Figure, Setup
from workbench.core import DocumentError, Severity
from workbench.core.model import roles
from workbench.dungeon import ROCK, Dungeon, Thing, add, paint, revise
from workbench.dungeon.model.built_in_types import default_type
from workbench.grid.cells import Cell, Mask, Rect, cells_of, cut_out
from workbench.grid.flood import regions

USES = {"report": "games not tuned on", "tune": "games tuned on"}
UNUSED_LOCK = 9000


def measure(setup: Setup) -> Iterator[Figure]:
    if setup.corpus is None:
        return
    warnings.simplefilter("ignore", UserWarning)
    with (setup.corpus / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    for use, title in USES.items():
        games = [setup.corpus / row["game"] for row in rows if row["use"] == use]
        yield from figures(
            [path for game in games for path in maps_in(game)], f"{len(games)} {title}"
        )


def maps_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_tiled_json = path.suffix == ".json" and b'"layers"' in path.read_bytes()
        if is_tiled_json or path.suffix in (".tmx", ".tmj", ".ldtk"):
            yield path


def figures(paths: list[Path], title: str) -> Iterator[Figure]:
    faulted, walked, outcomes = [], 0, Counter[str]()
    for path in paths:
        try:
            dungeon = workbench.load(path)
        except DocumentError:
            faulted.append(path.name)
            continue
        if any(each.severity == Severity.ERROR for each in workbench.check(dungeon)):
            faulted.append(path.name)
        if isinstance(dungeon, Dungeon):
            walked += bool(dungeon.start) and not any(floor.doubts for floor in dungeon.floors)
            outcomes.update(outcome(*planted) for planted in with_faults(dungeon))
    clean, planted = len(paths) - len(faulted), outcomes.total()
    yield Figure(
        f"Map files of {title} that open with no error",
        f"{clean} of {len(paths)}" + "".join(f"; not {name}" for name in faulted),
        "95%",
        clean >= 0.95 * len(paths),
    )
    yield Figure(
        "…that have a start and no doubt, so that reach is checked", f"{walked} of {len(paths)}"
    )
    for name in ("reported", "noted as not checked"):
        yield Figure(f"Faults planted in them that are {name}", f"{outcomes[name]} of {planted}")
    yield Figure("…that pass in silence", str(outcomes["missed"]), "none", not outcomes["missed"])


def outcome(dungeon: Dungeon, culprit: int) -> str:
    """What the check makes of a planted fault. Only a note that bears on it excuses it.

    That is one about its floor's doubts, or about a way that may lead past the fault.
    """
    problems = workbench.check(dungeon)
    if any(each.severity == Severity.ERROR and culprit in each.ids for each in problems):
        return "reported"
    notes, floor = [e for e in problems if e.code == "not-checked"], dungeon.floor_of(culprit)
    is_in_doubt = dungeon.floors[floor].doubts and any(note.fix for note in notes)
    ways = {link.id for link in dungeon.with_role(roles.LINK, floor=floor)}
    is_passed = any(ways.intersection(note.ids) for note in notes)
    return "noted as not checked" if is_in_doubt or is_passed else "missed"


def with_faults(dungeon: Dungeon) -> Iterator[tuple[Dungeon, int]]:
    """Yield the dungeon with each fault in turn, and the id of the thing that is at fault.

    They go in the area of the start. A map with no start is given one, as its designer would.
    """
    floor = dungeon.floor_of(dungeon.start.id) if dungeon.start else 0
    is_free = dungeon.walkable(floor).copy()
    for thing in dungeon.floors[floor].things:
        if dungeon.role_of(thing) != roles.DECORATION:
            is_free[dungeon.rect_of(thing).slices] = False
    labels, count = regions(dungeon.walkable(floor))
    if not count:
        return
    entered = labels[dungeon.start.cell[::-1]] if dungeon.start else 0
    area = is_free & (labels == (entered or np.bincount(labels[labels > 0]).argmax()))
    if not area.any():
        return
    if dungeon.start is None:
        x, y = cells_of(area)[0].tolist()
        dungeon, _ = with_thing(dungeon, floor, (x, y), roles.TREASURE, start=True)
        area[y, x] = False
    assert dungeon.start is not None
    if (spot := clearing(area)) is None:
        return
    x, y = spot
    in_rock = revise(paint(dungeon, floor, [spot], ROCK), dungeon.start.id, cell=spot, size=(1, 1))
    yield in_rock, dungeon.start.id
    ring = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    yield with_thing(paint(dungeon, floor, ring, ROCK), floor, spot, roles.TREASURE, goal=True)
    door = ring.pop(1)
    locked, _ = with_thing(
        paint(dungeon, floor, ring, ROCK), floor, door, roles.LOCK, lock=UNUSED_LOCK
    )
    yield with_thing(locked, floor, spot, roles.KEY, lock=UNUSED_LOCK)


def clearing(area: Mask) -> Cell | None:
    """The last cell of an area that has room for a wall round it, and a way round that."""
    cells = ((x, y) for x, y in cells_of(area)[::-1].tolist())
    return next(((x, y) for x, y in cells if cut_out(area, Rect(x - 2, y - 2, 5, 5)).all()), None)


def with_thing(
    dungeon: Dungeon,
    floor: int,
    cell: Cell,
    role: str,
    *,
    lock: int = 0,
    start: bool = False,
    goal: bool = False,
) -> tuple[Dungeon, int]:
    row = default_type(role)
    assert row is not None
    added = add(dungeon, floor, Thing(0, cell, lock, type=row.name, start=start, goal=goal))
    (new,) = added.parts.keys() - dungeon.parts.keys()
    return added, new
