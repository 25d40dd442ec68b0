"""One floor in the Universal VTT format, which virtual tabletops import."""

import base64
import json
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text, counted
from workbench.core.model import roles
from workbench.dungeon.analysis.doorways import lies_along_a_row
from workbench.dungeon.analysis.secrecy import is_secret, known_cells, secret_doors
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.grid.cells import Mask, cut_out, widened
from workbench.grid.outlines import outlines
from workbench.io.codec import Json

_LIGHT = {"range": 5, "intensity": 1, "color": "ffffb45a"}
_OUT_OF_THE_WALL = 0.9
"""How far a light in a wall moves into the open, in tiles. A drawn wall may bulge by 0.36."""

Line = NDArray[np.float64]
"""Rows of `x, y`, in tiles."""


def write_vtt(
    seen: Dungeon,
    floor: int,
    png: bytes,
    pixels_per_tile: int,
    whole: Dungeon | None = None,
    drawn_walls: Callable[[Mask], Sequence[Line]] | None = None,
) -> bytes:
    """Write a floor as players see it.

    `whole` gives its doors and lights their names and locks.
    `drawn_walls` gives the picture's walls round some open cells, if they are not the cells' edges.
    """
    doors = seen.with_role(*roles.DOORS, floor=floor)
    opaque = seen.blocks_sight(floor) & ~seen.covered(floor, doors)
    if drawn_walls:
        rock = opaque & seen.walls(floor)
        walls = [*drawn_walls(~rock), *_edges(opaque & ~rock)]
    else:
        walls = _edges(~opaque)
    crossings = _crossings(walls)
    portals = [_portal(seen, floor, door, crossings) | _identity(whole, door) for door in doors]
    lights = [
        _light(seen, opaque, light) | _identity(whole, light)
        for light in seen.with_role(roles.LIGHT, floor=floor)
    ]
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(*seen.floors[floor].bounds[2:]),
            "pixels_per_grid": pixels_per_tile,
        },
        "line_of_sight": [[_point(*at) for at in wall.tolist()] for wall in walls],
        "objects_line_of_sight": [],
        "portals": portals,
        "lights": lights,
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "image": base64.b64encode(png).decode("ascii"),
    }
    return json.dumps(content).encode("ascii")


def vtt_warnings(dungeon: Dungeon, floor: int, *, players: bool) -> Iterator[Text]:
    """What the format cannot hold, and what the players' version leaves out."""
    level, known = dungeon.floors[floor], known_cells(dungeon)[floor]
    in_plain_sight = [thing for thing in level.things if not is_secret(dungeon, thing)]
    unseen = ~dungeon.walls(floor) & ~known
    unseen |= dungeon.covered(floor, in_plain_sight) & ~widened(known)
    if players and unseen.any():
        yield Text(
            "What the players cannot reach without finding a secret is left out. Turn the "
            "players' version off (players=false) to have it all, behind walls."
        )
    if secret := secret_doors(dungeon, floor):
        yield counted(
            len(secret),
            "{count} secret door is written as wall. Add it in the tabletop.",
            "{count} secret doors are written as wall. Add them in the tabletop.",
        )
    if locked := [thing for thing in in_plain_sight if dungeon.role_of(thing) == roles.LOCK]:
        yield counted(
            len(locked),
            "{count} locked door or gate becomes a plain door. Lock it in the tabletop.",
            "{count} locked doors and gates become plain doors. Lock them in the tabletop.",
        )
    if hidden := len(level.things) - len(in_plain_sight) - len(secret):
        yield counted(
            hidden,
            "{count} thing that players do not see is left out. The PDF's key has it.",
            "{count} things that players do not see are left out. The PDF's key has them.",
        )
    if any(room.name or room.text for room in level.rooms):
        yield Text("A tabletop's map has no names or texts of rooms. The PDF's key has them.")
    if any(map(dungeon.destination, in_plain_sight)):
        yield Text("Stairs, ladders, pits and portals are in the picture, but lead nowhere.")
    if (~dungeon.walkable(floor) & ~dungeon.blocks_sight(floor)).any():
        yield Text("Only terrain that blocks sight gets a wall. Tokens can cross all the rest.")


def _edges(cells: Mask) -> list[Line]:
    return [np.array(line) for line in outlines(cells)]


def _crossings(walls: Sequence[Line]) -> Callable[[int, float], Line]:
    """Give a function that says where along an axis the walls cross a line, such as y = 3.5."""
    nothing = np.empty((0, 2))
    starts = np.vstack([nothing, *(wall[:-1] for wall in walls)])
    ends = np.vstack([nothing, *(wall[1:] for wall in walls)])

    @cache
    def along(axis: int, level: float) -> Line:
        cut = (starts[:, 1 - axis] < level) != (ends[:, 1 - axis] < level)
        first, step = starts[cut], ends[cut] - starts[cut]
        found: Line = (
            first[:, axis] + step[:, axis] * (level - first[:, 1 - axis]) / step[:, 1 - axis]
        )
        return found

    return along


def _portal(
    dungeon: Dungeon, floor: int, door: Thing, crossings: Callable[[int, float], Line]
) -> Json:
    """Describe a door. Its ends lie on the walls, so that no light gets round it."""
    rect, middle = dungeon.rect_of(door), _middle(dungeon, door)
    axis = 0 if lies_along_a_row(dungeon, floor, door) else 1
    walls, level, bounds = crossings(axis, middle[1 - axis]), middle[1 - axis], []
    for end in (rect[axis], rect[axis] + rect[axis + 2]):
        near = walls[abs(walls - end) <= 0.5].tolist()
        on_the_wall = min(near, key=lambda each: abs(each - end), default=end)
        bounds.append(_point(level, on_the_wall) if axis else _point(on_the_wall, level))
    return {
        "position": _point(*middle),
        "bounds": bounds,
        "rotation": axis * math.pi / 2,
        "closed": True,
        "freestanding": False,
    }


def _light(dungeon: Dungeon, opaque: Mask, light: Thing) -> Json:
    """Describe a light. One in a wall is put before it, or shines through if it is deep in."""
    (x, y), rect = _middle(dungeon, light), dungeon.rect_of(light)
    shadows = True
    if cut_out(opaque, rect, True).all():
        level = dungeon.floors[dungeon.floor_of(light.id)]
        around = dungeon.cells_beside(light)
        clear = [at for at in around if level.bounds.holds(at) and not opaque[at[::-1]]]
        shadows = bool(clear)
        if clear:
            front = max(clear, key=lambda cell: cell[1])
            x += (front[0] + 0.5 - x) * _OUT_OF_THE_WALL
            y += (front[1] + 0.5 - y) * _OUT_OF_THE_WALL
    return {"position": _point(x, y), **_LIGHT, "shadows": shadows}


def _identity(whole: Dungeon | None, seen: Thing) -> Json:
    """Fields for the game master's scripts. Tabletops pass over them."""
    thing = whole and whole.parts[seen.id]
    if whole is None or not isinstance(thing, Thing):
        return {}
    named = {name: getattr(thing, name) for name in ("id", "name", "type", "lock")}
    return named | {"properties": dict(whole.properties_of(thing))}


def _middle(dungeon: Dungeon, thing: Thing) -> tuple[float, float]:
    x, y, w, h = dungeon.rect_of(thing)
    return x + w / 2, y + h / 2


def _point(x: float, y: float) -> Json:
    return {"x": x, "y": y}
