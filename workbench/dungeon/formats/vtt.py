"""A dungeon in the Universal VTT format, which virtual tabletops import."""

import base64
import json
import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from workbench.dungeon import model
from workbench.dungeon.checks.doorways import spans_a_row
from workbench.dungeon.checks.reach import on_the_floor
from workbench.dungeon.model import Dungeon, Thing
from workbench.dungeon.tiles import ROCK, Mask, Path, corners_of
from workbench.grid.cells import Cell, cells_of
from workbench.io.ownformat import Json

_TORCH = {"range": 5, "intensity": 1, "color": "ffffb45a", "shadows": True}


def write_vtt(dungeon: Dungeon, png: bytes, pixels_per_tile: int) -> bytes:
    doors = [door for name in model.DOORS for door in on_the_floor(dungeon, name)]
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(*dungeon.bounds[2:]),
            "pixels_per_grid": pixels_per_tile,
        },
        "line_of_sight": [[_point(*at) for at in wall] for wall in outlines(dungeon.tiles != ROCK)],
        "objects_line_of_sight": [],
        "portals": [_portal(dungeon, door) for door in doors],
        "lights": [
            {"position": _middle(torch), **_TORCH, **_identity(dungeon, torch)}
            for torch in on_the_floor(dungeon, model.TORCH)
        ],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "image": base64.b64encode(png).decode("ascii"),
    }
    return json.dumps(content).encode("ascii")


def outlines(floor: Mask) -> Iterator[Path]:
    """The closed lines between floor and rock. A door spans a gap between two of their sides.

    >>> list(outlines(np.array([[True, True]])))
    [((0, 0), (2, 0), (2, 1), (0, 1), (0, 0))]
    """
    padded = np.pad(floor, 1)
    onward: dict[Cell, list[Cell]] = defaultdict(list)
    for beyond, (x1, y1), (x2, y2) in (
        (padded[:-2, 1:-1], (0, 0), (1, 0)),
        (padded[1:-1, 2:], (1, 0), (1, 1)),
        (padded[2:, 1:-1], (1, 1), (0, 1)),
        (padded[1:-1, :-2], (0, 1), (0, 0)),
    ):
        for x, y in cells_of(floor & ~beyond).tolist():
            onward[x + x1, y + y1].append((x + x2, y + y2))
    for start, ways in onward.items():
        while ways:
            points = [start, ways.pop()]
            while points[-1] != start:
                points.append(onward[points[-1]].pop())
            yield corners_of(points)


def _point(x: float, y: float) -> Json:
    return {"x": x, "y": y}


def _middle(thing: Thing) -> Json:
    return _point(thing.cell[0] + 0.5, thing.cell[1] + 0.5)


def _identity(dungeon: Dungeon, thing: Thing) -> Json:
    """Not part of the format, and passed over by importers; for scripts."""
    return {"id": thing.id, "name": thing.name, "properties": dungeon.properties_of(thing)}


def _portal(dungeon: Dungeon, door: Thing) -> Json:
    (x, y), level = door.cell, spans_a_row(dungeon, door.cell)
    ends = ((x, y + 0.5), (x + 1, y + 0.5)) if level else ((x + 0.5, y), (x + 0.5, y + 1))
    return {
        "position": _middle(door),
        "bounds": [_point(*end) for end in ends],
        "rotation": 0 if level else math.pi / 2,
        "closed": True,
        "freestanding": False,
        "type": door.type,
        "lock": door.lock,
        **_identity(dungeon, door),
    }
