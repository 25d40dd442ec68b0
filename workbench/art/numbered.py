"""Finding the column and row of the frames that version 2 stored by their numbers.

That takes the picture, so it is done once a document's links are known. While a picture is
missing its frames keep their numbers, and nothing is lost.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from workbench.art.rules import TileRule, TileRules
from workbench.core import DocumentError, limits
from workbench.core.model.sheets import Art, Frame, Sheet, State, cell_of

Grid = tuple[int, int]
_FILLER = (255, 0, 255)
"""Magenta, with which sheets customarily fill what is not painted."""


def with_frames_placed(state: State) -> State:
    """Place the numbered frames of a state's `types`, `tileset` and `themes`, by its `art`."""
    holder: Any = state
    types, rules = getattr(holder, "types", ()), getattr(holder, "tileset", TileRules())
    themes = getattr(holder, "themes", ())
    frames = [*rules.frames, *(row.sprite for row in types if row.sprite)]
    frames += [frame for theme in themes for frame in theme.tileset.frames]
    numbers: dict[int, set[int]] = {}
    for frame in frames:
        if frame.index:
            numbers.setdefault(frame.sheet, set()).add(frame.index)
    if not (grids := counted_grids(holder.art, numbers)):
        return state

    def placed(frame: Frame) -> Frame:
        if not (frame.index and frame.sheet in grids):
            return frame
        column, row = cell_of(frame.index, grids[frame.sheet][0])
        return Frame(frame.sheet, column, min(row, limits.IMAGE_SIDE))

    def placed_rule(rule: TileRule, tilesets: Collection[str]) -> TileRule:
        tiles = tuple(replace(tile, frame=placed(tile.frame)) for tile in rule.tiles)
        if tiles == rule.tiles:
            return rule
        return _with_turned_tiles(replace(rule, tiles=tiles), tilesets, holder.art)

    def placed_rules(own: TileRules) -> TileRules:
        return replace(own, rules=tuple(placed_rule(rule, own.tilesets) for rule in own.rules))

    if types:
        rows = (replace(row, sprite=row.sprite and placed(row.sprite)) for row in types)
        holder = replace(holder, types=tuple(rows))
    if rules:
        holder = replace(holder, tileset=placed_rules(rules))
    if themes:
        themes = tuple(replace(each, tileset=placed_rules(each.tileset)) for each in themes)
        holder = replace(holder, themes=themes)
    done: State = holder
    return done


def counted_grids(art: Art, numbers: dict[int, set[int]]) -> dict[int, Grid]:
    """The columns and rows in which each sheet's numbers were counted, where it can be read."""
    grids = {}
    for sheet in art:
        if sheet.id in numbers:
            with suppress(DocumentError):
                grids[sheet.id] = _counted_grid(sheet, numbers[sheet.id])
    return {key: grid for key, grid in grids.items() if all(grid)}


def _counted_grid(sheet: Sheet, numbers: Collection[int]) -> Grid:
    """The sheet's own grid, unless it has plainly been widened since the numbers were stored.

    The file does not say how wide it was. But if a number now lies in blank columns at the right,
    and without those every number lies on paint, they were added later.
    """
    from workbench.io.images import sheet_pixels  # Most documents need not wait for Pillow.

    pixels = sheet_pixels(sheet)
    height, width, _ = pixels.shape
    columns, rows = sheet.grid(width, height)

    def is_painted(column: int, row: int) -> bool:
        rect = sheet.frame_rect((column, row), width, height)
        tile = pixels[rect.slices] if rect else pixels[:0]
        return bool(tile[..., 3][(tile[..., :3] != _FILLER).any(axis=2)].any())

    painted = columns
    while sheet.path and painted and not any(is_painted(painted - 1, row) for row in range(rows)):
        painted -= 1
    if any(number % max(columns, 1) >= painted for number in numbers):
        for former in range(painted, columns):
            if all(is_painted(*cell_of(number, former)) for number in numbers):
                return former, rows
    return columns, rows


def _with_turned_tiles(rule: TileRule, tilesets: Collection[str], art: Art) -> TileRule:
    """Add the turned tiles of a Wang set, which version 2 could not hold."""
    from workbench.art.tiled import TilesetInArt
    from workbench.io.maps.tiled.tilesets import load_tileset

    for link in tilesets if rule.edges != "none" else ():
        with suppress(DocumentError):
            rule = TilesetInArt(load_tileset(link), art).with_turned_tiles(rule)
    return rule
