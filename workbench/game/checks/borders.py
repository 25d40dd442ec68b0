"""Edges that do not line up, and holes through which a player leaves the map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from workbench.core import Severity, Text, counted
from workbench.core.derived import derived
from workbench.game.checks.reach import door_title, reach_of
from workbench.game.findings import GameProblem, on_map, unless_a_habit
from workbench.game.linking import GameLink, links_of, neighbours
from workbench.game.model import Game
from workbench.game.survey import Cover, MapSurvey
from workbench.game.walking import start_of
from workbench.grid.cells import STEPS, Cell, Mask, Rect, cells_of, cut_out, widened
from workbench.grid.flood import joined_to, regions
from workbench.io.maps.tiled.pieces import gids_of
from workbench.io.maps.tiled.records import TileLayer

_MISMATCH = "edge-mismatch"
_WIDEST_HOLE, _MOST_HOLES = 2, 2
"""A wider gap, or more of them, means that the game itself stops the player at the edge."""


def border_problems(game: Game) -> Iterator[GameProblem]:
    yield from _edges(game)
    yield from unless_a_habit(_holes(game), len(game.surveys))


def _edges(game: Game) -> Iterator[GameProblem]:
    if not game.rules.edges:
        return
    reach, jumps = reach_of(game), game.rules.edges == "jump"
    for one, other, _, gap in neighbours(game):
        if gap:
            text = Text(
                "This map misses the edge of {map} by {gap} px, so they are not joined",
                map=other,
                gap=abs(gap),
            )
            yield on_map(game, one, _MISMATCH, text, Severity.WARNING, about=other)
    for link in links_of(game):
        if link.door or link.fault or (link.crossings and not jumps):
            continue
        survey = game.survey(link.from_map)
        stopped = tuple(c for c in link.stopped if reach.is_met(reach.zones_at(survey, (c,))))
        if stopped and jumps:
            text = counted(
                len(stopped),
                "{door} lands in a wall from {count} cell",
                "{door} lands in a wall from {count} cells",
                door=door_title(link),
            )
            yield on_map(game, survey.name, _MISMATCH, text, cells=stopped, about=link.to_map)
        elif stopped:
            # Only where both sides have an opening were they evidently meant to meet.
            far = game.survey(link.to_map)
            opening = tuple(filter(far.is_open, link.landings))
            is_narrow = opening and 2 * max(len(stopped), len(opening)) < len(link.cells)
            text = Text("{door} is open only where that map has a wall", door=door_title(link))
            severity = Severity.WARNING if is_narrow else Severity.NOTE
            yield on_map(
                game, survey.name, _MISMATCH, text, severity, cells=stopped, about=link.to_map
            )


def _holes(game: Game) -> Iterator[GameProblem]:
    if not game.rules.each_map.has_walls:
        return
    reach, start = reach_of(game), start_of(game)
    landings: dict[str, list[Cell]] = defaultdict(list)
    sides: dict[str, list[GameLink]] = defaultdict(list)
    if start:
        landings[start.map].append(start.cell)
    for link in links_of(game):
        if link.landings and (not start or link in reach.met):
            landings[link.to_map] += link.usable
        if link.step:
            sides[link.from_map].append(link)
    for name, own in landings.items():
        for hole in _holes_in(game.survey(name), tuple(own), tuple(sides[name])):
            text = Text("A hole in the wall leads out of the map")
            yield on_map(game, name, "hole-in-wall", text, Severity.WARNING, cells=hole)


@derived
def _holes_in(survey: MapSurvey, landings: Cover, sides: tuple[GameLink, ...]) -> list[Cover]:
    """Find the few narrow gaps by which an area that is otherwise walled in is left."""
    corners = survey.rules.diagonal
    doors = _mask(survey, (cell for e in survey.doors if e.piece for cell in survey.touching(e)))
    is_open = (survey.ground.costs > 0) & ~doors
    rim = np.ones(is_open.shape, bool)
    rim[1:-1, 1:-1] = False
    # Beside a door on the edge, a player evidently leaves by that door.
    rim &= ~widened(doors & rim) & ~_mask(survey, (cell for link in sides for cell in link.cells))
    if not (is_open & rim).any():
        return []
    seeds = _mask(survey, landings)
    seeds = (seeds | widened(seeds & doors, corners=False)) & is_open
    area = joined_to(is_open, seeds, corners=corners)
    gaps = area & rim
    if np.count_nonzero(gaps) > _WIDEST_HOLE * _MOST_HOLES:
        # The player may have got out through a neck, into the nothing that lies round the rooms.
        necks = _necks(is_open) & ~rim
        outside = joined_to(area & ~necks, gaps, corners=corners)
        is_everywhere = 2 * np.count_nonzero(gaps) > np.count_nonzero(rim)
        if (outside & (seeds | widened(doors))).any() or not (
            is_everywhere or _is_bare(survey, gaps)
        ):
            return []
        gaps = widened(outside, corners=False) & necks & area
        if (widened(gaps) & doors).any():  # That neck is the way in.
            return []
    labels, count = regions(gaps, corners=True)
    holes = [
        cells_of(labels == label).tolist() for label in range(1, count + 1) if count <= _MOST_HOLES
    ]
    if any(len(hole) > _WIDEST_HOLE for hole in holes):
        return []
    return [tuple(survey.own((x, y)) for x, y in hole) for hole in holes]


def _mask(survey: MapSurvey, cells: Iterable[Cell]) -> Mask:
    mask = np.zeros(survey.labels.shape, bool)
    for x, y in map(survey.local, filter(survey.bounds.holds, cells)):
        mask[y, x] = True
    return mask


def _necks(is_open: Mask) -> Mask:
    """Return the open cells that have walls close by on two opposite sides."""
    height, width = is_open.shape

    def wall(step: Cell, far: int) -> Mask:
        return cut_out(~is_open, Rect(step[0] * far, step[1] * far, width, height))

    necks = np.zeros(is_open.shape, bool)
    for step in STEPS:
        necks |= wall(step, -1) & (wall(step, 1) | wall(step, _WIDEST_HOLE))
    return necks & is_open


def _is_bare(survey: MapSurvey, cells: Mask) -> bool:
    """Whether no layer has a tile on any of these cells."""
    layers = (each for each in survey.map.pieces if isinstance(each.source, TileLayer))
    return not any(gids_of(survey.map.tiled, each)[0][cells].any() for each in layers)
