"""Props: finding them in the samples, cutting them from a sheet, and scattering them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from workbench.art.autotile import place_hashes
from workbench.art.samples import TilePixels
from workbench.art.stacks import BARE, ArtLayer, LaidTile, Stack, StackGrid
from workbench.art.style import Key, key_of, style_of
from workbench.art.themes import (
    FLOOR,
    LARGEST_PROP,
    MOST_PROPS,
    OBSTACLE,
    WALL,
    Prop,
    Sample,
    Theme,
    solid_cells,
    solid_rows,
)
from workbench.core import Text, limits
from workbench.core.model.sheets import Frame
from workbench.core.model.tables import unused_name
from workbench.core.progress import report
from workbench.grid.cells import (
    STEPS,
    Cell,
    Mask,
    Rect,
    bounds_of,
    cells_of,
    cut_out,
    enclosing,
    widened,
)
from workbench.grid.flood import regions

_LARGEST_FOUND = 6
_UNDER_THE_PLAYER = ArtLayer(False, 999, "Props")
_OVER_THE_PLAYER = ArtLayer(True, 999, "Prop tops")
_USUAL_DENSITY = 4.0
_TRIES_A_PROP = 20

Piece = dict[Cell, LaidTile]


class _Sighting(NamedTuple):
    sample: int
    piece: Piece
    box: Rect
    blocked: Mask
    """The cells that block the way, in a mask as large as `box`."""
    by_a_wall: bool


def with_props_found(theme: Theme, pixels: TilePixels) -> Theme:
    """Add the pieces that stand on the samples' floors. Their cells are no longer read as wall.

    A piece is tiles that lie together as they do in their sheet. It is a prop if it has an outline
    of its own, which the tiles of walls and shores lack, or if it blocks the way in the open.
    """
    style, shapes = style_of(theme), defaultdict[object, list[tuple[int, Piece]]](list)
    on_floor = zip(style.stacks, style.seen_on[:, FLOOR], style.leaning, strict=True)
    floors = {key_of(stack) for stack, count, leaning in on_floor if count > 3 and leaning > 0}
    for index, sample in enumerate(theme.samples):
        for piece in _pieces(sample, floors):
            # Its tiles lie as in their sheet, so they tell its shape.
            shapes[frozenset(tile[1:] for tile in piece.values())].append((index, piece))
    kept = [
        [_sighting(theme, *each) for each in pieces]
        for pieces in shapes.values()
        if _is_a_prop(
            [_sighting(theme, *each) for each in pieces[:: len(pieces) // 20 + 1]], pixels
        )
    ]
    kept = sorted(kept, key=len, reverse=True)[:MOST_PROPS]
    floor = [theme.walkable(each.grounds) for each in theme.samples]
    rim = sum(int((each & widened(~each)).sum()) for each in floor)
    room = rim, sum(int(each.sum()) for each in floor) - rim
    props: dict[str, Prop] = {}
    for seen in kept:
        # A name that comes from the sheet means the same prop whenever it is learned.
        first = seen[0].piece[min(seen[0].piece)]
        name = unused_name(pixels.name_of(first.frame), props)
        props[name] = _prop(name, seen, room)
    return _with_obstacles(replace(theme, props=tuple(props.values())), kept, floors)


def allowed_props(theme: Theme) -> list[Prop]:
    """The props, less those that were found only in what has been left out or excluded since."""
    if not theme.is_learned:
        return list(theme.props)
    taught = {tile.frame for stack in style_of(theme).stacks for tile in stack}
    return [it for it in theme.props if not it.is_found or taught.issuperset(it.art.frames)]


def _pieces(sample: Sample, floors: set[Key]) -> Iterator[Piece]:
    stacks: list[Stack] = [(), *sample.art.stacks]
    numbers, taken = sample.art.numbers, set[tuple[Cell, LaidTile]]()
    is_seed = np.array([len(each) > 1 and key_of(each[:-1]) in floors for each in stacks])
    for x, y in cells_of(is_seed[numbers]).tolist():
        piece = {(x, y): stacks[numbers[y, x]][-1]}
        if ((x, y), piece[x, y]) in taken:
            continue
        waiting = [(x, y)]
        while waiting:
            x, y = waiting.pop()
            _, sheet, column, row, flips = piece[x, y]
            for dx, dy in STEPS:
                cell = x + dx, y + dy
                if cell not in piece and bounds_of(numbers).holds(cell):
                    for tile in stacks[numbers[cell[::-1]]][1:]:
                        if tile[1:] == (sheet, column + dx, row + dy, 0) and not flips:
                            piece[cell] = tile
                            waiting.append(cell)
        taken.update(piece.items())
        if len(piece) <= _LARGEST_FOUND**2:
            yield piece


def _sighting(theme: Theme, sample: int, piece: Piece) -> _Sighting:
    box = enclosing([Rect(*cell, 1, 1) for cell in piece])
    own = np.zeros((box.h + 2, box.w + 2), bool)
    for x, y in piece:
        own[y - box.y + 1, x - box.x + 1] = True
    blocked = ~theme.walkable(cut_out(theme.samples[sample].grounds, box.grown(1), WALL))
    by_a_wall = bool((widened(own) & ~own & blocked).any())
    return _Sighting(sample, piece, box, (own & blocked)[1:-1, 1:-1], by_a_wall)


def _is_a_prop(sightings: Sequence[_Sighting], pixels: TilePixels) -> bool:
    piece, edges, paint = sightings[0].piece, [], 0.0
    for (x, y), tile in piece.items():
        if (picture := pixels.of(tile.frame)) is None:
            return False
        shown = picture[..., 3] > 0
        paint = max(paint, shown.mean())
        sides = zip(STEPS, (shown[0], shown[:, -1], shown[-1], shown[:, 0]), strict=True)
        edges += [side for (dx, dy), side in sides if (x + dx, y + dy) not in piece]
    has_outline = all(edge.mean() < 0.45 and not (edge[0] or edge[-1]) for edge in edges)
    alone = sum(bool(each.blocked.any()) and not each.by_a_wall for each in sightings)
    is_small = max(sightings[0].box[2:]) <= _LARGEST_FOUND
    return is_small and paint > 0.03 and (has_outline or 4 * alone >= len(sightings))


def _prop(name: str, sightings: Sequence[_Sighting], room: tuple[int, int]) -> Prop:
    _, piece, box, _, _ = sightings[0]
    numbers = np.full((box.h, box.w), BARE)
    for number, (x, y) in enumerate(piece, 1):
        numbers[y - box.y, x - box.x] = number
    art = StackGrid.of(numbers, [(tile,) for tile in piece.values()])
    solid = np.mean([each.blocked for each in sightings], axis=0) > 0.5
    by_walls = sum(each.by_a_wall for each in sightings)
    counts = zip((by_walls, len(sightings) - by_walls), room, strict=True)
    near, far = (min(round(1000 * count / max(cells, 1), 3), 1000) for count, cells in counts)
    return Prop(name, art, solid_rows(solid), near, far, is_found=True)


def _with_obstacles(theme: Theme, props: Sequence[Sequence[_Sighting]], floors: set[Key]) -> Theme:
    classes = tuple(dict.fromkeys((*theme.grounds, OBSTACLE)))
    grounds, is_changed = [each.grounds.copy() for each in theme.samples], False
    for seen in (sighting for sightings in props for sighting in sightings):
        ground, art = grounds[seen.sample], theme.samples[seen.sample].art
        for x, y in seen.piece:
            if ground[y, x] == WALL and key_of((art.at(x, y) or ())[:-1]) in floors:
                ground[y, x], is_changed = classes.index(OBSTACLE), True
    samples = (each.with_grounds(g) for each, g in zip(theme.samples, grounds, strict=True))
    return replace(theme, grounds=classes, samples=tuple(samples)) if is_changed else theme


def cut_prop(name: str, sheet: int, frames: Rect, solid_height: int = 1) -> Prop:
    """Make a prop of a block of a sheet's frames.

    Its lowest so many rows block the way, and the player walks behind the rest. With none it lies
    flat on the floor.
    """
    limits.require_within(max(frames[2:]), LARGEST_PROP, Text("a prop's side in tiles"))
    left, top, width, height = frames
    solid = np.zeros((height, width), bool)
    solid[max(height - solid_height, 0) :] = True
    stacks: list[Stack] = []
    for y, x in np.ndindex(height, width):
        layer = _OVER_THE_PLAYER if solid_height and not solid[y, x] else _UNDER_THE_PLAYER
        stacks.append((LaidTile.of(layer, Frame(sheet, left + x, top + y)),))
    art = StackGrid.of(np.arange(1, len(stacks) + 1).reshape(height, width), stacks)
    return Prop(name, art, solid_rows(solid), _USUAL_DENSITY, _USUAL_DENSITY)


def scattered(
    props: Sequence[Prop], room: Mask, walkable: Mask, seed: int, amount: float = 1
) -> Iterator[tuple[Prop, Cell]]:
    """Choose places within `room` for props, `amount` times as densely as they ask.

    What blocks the way is put only where one can walk round it, so no way is cut.
    """
    room, left, by_walls = room.copy(), walkable.copy(), walkable & widened(~walkable)
    order = place_hashes(np.arange(room.shape[1]) + seed * 7919, np.arange(len(room))[:, None])
    for zone, densities in (
        (walkable & ~by_walls, [each.in_the_open for each in props]),
        (by_walls, [each.by_walls for each in props]),
    ):
        places = cells_of(zone & room)[np.argsort(order[zone & room])]
        ends = np.cumsum([0, *densities]) * amount * np.count_nonzero(zone) / 1000
        counts = np.diff(np.floor(ends + order[0, 0] / 2**32)).astype(int).tolist()
        queue = iter(places.tolist())
        for prop, count in zip(props, counts, strict=True):
            solid = solid_cells(prop.solid, prop.art.width, prop.art.height)
            for _ in range(min(count, len(places))):
                report(0.5)
                spots = (bounds_of(solid).moved(x, y) for x, y in islice(queue, _TRIES_A_PROP))
                if rect := next((at for at in spots if _fits(at, solid, room, left)), None):
                    left[rect.slices] &= ~solid
                    room[rect.slices] = False
                    yield prop, rect[:2]


def _fits(rect: Rect, solid: Mask, room: Mask, walkable: Mask) -> bool:
    if not cut_out(room, rect).all():
        return False
    blocked = np.pad(solid, 1)
    around = cut_out(walkable, rect.grown(1)) & ~blocked
    touched = regions(around)[0][widened(blocked, corners=False) & around]
    return len(np.unique(touched)) <= 1
