"""Keeping each floor's stored tiles in step with its terrain and its themes.

An edit leaves the dressing as it was. `dressed` then does the cells that no longer match, and
their surroundings. The window calls it after each edit, and so do saving and the exports.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.art.auto_layers import FURTHEST_TILE, auto_tiles
from workbench.art.autotile import NO_TILE, pick_corners, pick_tiles
from workbench.art.stacks import BARE, ArtLayer, LaidTile, Stack, StackGrid, distinct_cells, piled
from workbench.art.style import NO_SYMBOL, Symbols, style_of
from workbench.art.themes import FLOOR, WALL, GroundClass, GroundMap, Prop, Theme
from workbench.core.derived import derived
from workbench.core.progress import part
from workbench.dungeon.drawing.tiling import terrain_subject
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Dressing, Floor, SetTile
from workbench.dungeon.model.terrain import CORRIDOR, ROOM, Terrain, Terrains
from workbench.grid.cells import Mask, cells_of, cut_out, extent, read_only, widened_by

REACH = 4
"""How many cells from an edit the tiles may change."""
ASSIGNED_LAYERS = ArtLayer(False, 0, "Base"), ArtLayer(False, 1, "Tiles")
_EDGES = ArtLayer(False, 998, "Edges")

Keys = NDArray[np.uint32]
Canvas = tuple[NDArray[np.intp], list[Stack]]
"""A `StackGrid` in the making: the numbers of its cells, and stacks that are only added to."""


@derived
def _dressed(dungeon: Dungeon, only: int | None) -> Dungeon | None:
    floors = list(dungeon.floors)
    for index, floor in enumerate(floors):
        if (floor.dressing or floor.own_themes) and only in (None, index):
            with part(index / len(floors), (index + 1) / len(floors)):
                floors[index] = _dressed_floor(dungeon, floor)
    is_same = all(new is old for new, old in zip(floors, dungeon.floors, strict=True))
    return None if is_same else replace(dungeon, floors=tuple(floors))


def dressed(dungeon: Dungeon, floor: int | None = None) -> Dungeon:
    """Dress whatever has changed since it was last dressed, on one floor or on all."""
    return _dressed(dungeon, floor) or dungeon


def warm_up(dungeon: Dungeon) -> None:
    """Do beforehand what the first edit in a learned theme would wait for."""
    for theme in (each for each in dungeon.themes if each.is_learned):
        from workbench.art.dressing import dress

        ground = np.array([[FLOOR]], np.uint8)
        dress(style_of(theme), ground, np.full((1, 1), NO_SYMBOL, np.int32), ground == FLOOR, 0)


def is_dressed(dungeon: Dungeon, floor: int) -> bool:
    level = dungeon.floors[floor]
    return not ((level.dressing or level.own_themes) and _stale(level, *_setting(dungeon)).any())


@derived
def shown_art(dungeon: Dungeon, floor: int) -> StackGrid | None:
    """A floor's dressing with its props. Cells that are waiting to be dressed are bare."""
    level, props = dungeon.floors[floor], props_of(dungeon)
    placed = [(thing, props[thing.prop]) for thing in level.props if thing.prop in props]
    if not (level.dressing or placed):
        return None
    art, stale = (level.dressing or Dressing()).art, _stale(level, *_setting(dungeon))
    if not (placed or stale.any()) and art.numbers.shape == stale.shape:
        return art
    numbers, stacks = _canvas(level)
    numbers[stale] = BARE
    for thing, prop in placed:
        for x, y in cells_of(prop.art.numbers != BARE).tolist():
            cell = thing.cell[1] + y, thing.cell[0] + x
            if level.bounds.holds(cell[::-1]):
                under = stacks[numbers[cell] - 1] if numbers[cell] else ()
                stacks.append(piled(under, prop.art.at(x, y) or ()))
                numbers[cell] = len(stacks)
    return StackGrid.of(numbers, stacks)


def covered(dungeon: Dungeon, floor: int) -> Mask:
    """The cells that a theme draws, in place of the dungeon's tileset."""
    return _covered(dungeon.floors[floor], *_setting(dungeon))


def props_of(dungeon: Dungeon) -> dict[str, Prop]:
    """The props of all themes, by name."""
    return {prop.name: prop for theme in reversed(dungeon.themes) for prop in theme.props}


def stacks_of(dungeon: Dungeon, theme: Theme) -> list[Stack]:
    """The stacks that a theme lays. Those of one sheet's neighbouring tiles come together."""
    if theme.is_learned:
        stacks = set(style_of(theme).stacks)
    else:
        stacks = {(LaidTile.of(ASSIGNED_LAYERS[1], frame),) for frame in theme.tileset.frames}
        for floor in (each for each in dungeon.floors if theme.name in each.own_themes):
            numbers, own = _canvas(floor)
            stacks.update(own[k - 1] for k in np.unique(numbers[floor.cells_in(theme.name)]) if k)
    return sorted(stacks, key=lambda each: ([(t.sheet, t.row, t.column) for t in each[::-1]], each))


def themes_on(dungeon: Dungeon, floor: Floor) -> Iterator[tuple[Theme, Mask]]:
    """Yield each own theme of a floor, with its cells."""
    for theme in dungeon.themes:
        if theme.name in floor.own_themes:
            yield theme, floor.cells_in(theme.name)


def ground_for(theme: Theme, terrain: Terrain) -> int:
    """The ground that dresses a terrain: that of its name or its look, or else floor or wall."""
    known = style_of(theme).known_grounds if theme.is_learned else [True] * len(theme.grounds)
    for name in (terrain.name, terrain.look):
        wanted = GroundClass(name, terrain.walkable)
        if wanted in theme.grounds and known[theme.grounds.index(wanted)]:
            return theme.grounds.index(wanted)
    return FLOOR if terrain.walkable else WALL


def stand_ins(theme: Theme, terrains: Terrains) -> list[int]:
    """The terrains, such as water, that a theme has no art for and draws as floor or as wall."""
    return [
        index
        for index, terrain in enumerate(terrains)
        if terrain.look not in ("rock", "floor", "corridor", "pillar") and theme.samples
        if terrain_subject(terrain.name) not in theme.tileset.by_subject
        if ground_for(theme, terrain) in (WALL, FLOOR)
    ]


def symbols_of(dungeon: Dungeon, floor: Floor, theme: Theme) -> Symbols:
    """The symbols of a learned theme that a floor is dressed in."""
    numbers, stacks = _canvas(floor)
    is_current = floor.cells_in(theme.name) & ~_stale(floor, *_setting(dungeon))
    return style_of(theme).symbols_of(numbers * is_current, stacks)


def with_set_tiles(dungeon: Dungeon, floor: Floor, tiles: Sequence[SetTile]) -> Floor:
    """Give a dressed floor these tiles set by hand, and leave all its other cells as they are."""
    floor, canvas = replace(floor, set_tiles=tuple(tiles)), _canvas(floor)
    _lay_set_tiles(floor, dungeon.terrains, canvas)
    art = StackGrid.of(*canvas)
    return floor.dressed_in(replace(floor.dressing or Dressing(), art=art))


def undressed(floor: Floor, cells: Mask) -> Floor:
    """Have these cells dressed afresh."""
    if floor.dressing is None or not cells.any():
        return floor
    numbers, stacks = _canvas(floor)
    keys = cut_out(floor.dressing.keys, floor.bounds) * ~cells
    return floor.dressed_in(Dressing.of(StackGrid.of(numbers * ~cells, stacks), keys))


def marked_as_dressed(dungeon: Dungeon) -> Dungeon:
    """Take every floor's stored tiles as current, after a change that does not bear on them."""

    def marked(floor: Floor) -> Floor:
        if floor.dressing is None:
            return floor
        art = StackGrid.of(*_canvas(floor))
        return floor.dressed_in(Dressing.of(art, _keys(floor, *_setting(dungeon))))

    return replace(dungeon, floors=tuple(map(marked, dungeon.floors)))


def _setting(dungeon: Dungeon) -> tuple[tuple[str, ...], tuple[tuple[str, bool], ...]]:
    """What decides whether a floor's dressing is current, apart from the floor."""
    terrains = tuple((f"{each.name}\n{each.look}", each.walkable) for each in dungeon.terrains)
    return tuple(theme.name for theme in dungeon.themes), terrains


def _keys(floor: Floor, themes: Sequence[str], terrains: Sequence[tuple[str, bool]]) -> Keys:
    """A checksum of each cell's theme and terrain, or 0 where it has no theme of its own."""
    keys = np.zeros(floor.tiles.shape, np.uint32)
    for name in floor.own_themes.intersection(themes):
        table = [zlib.crc32(ascii((name, *each)).encode()) | 1 for each in terrains]
        own = np.array(table, np.uint32).take(floor.unobstructed)
        np.copyto(keys, own, where=floor.cells_in(name))
    return keys


@derived
def _stale(floor: Floor, themes: Sequence[str], terrains: Sequence[tuple[str, bool]]) -> Mask:
    stored = cut_out((floor.dressing or Dressing()).keys, floor.bounds)
    return read_only(np.asarray(stored != _keys(floor, themes, terrains)))


@derived
def _covered(floor: Floor, themes: Sequence[str], terrains: Sequence[tuple[str, bool]]) -> Mask:
    art = (floor.dressing or Dressing()).art
    # A neighbour's edge may be all that a cell has.
    table = [False, *(not stack or stack[0].layer[:3] != _EDGES[:3] for stack in art.stacks)]
    cells: Mask = np.array(table).take(cut_out(art.numbers, floor.bounds))
    cells &= ~_stale(floor, themes, terrains)
    return read_only(cells)


def _canvas(floor: Floor) -> Canvas:
    art = (floor.dressing or Dressing()).art
    return cut_out(art.numbers, floor.bounds).astype(np.intp), list(art.stacks)


def _dressed_floor(dungeon: Dungeon, floor: Floor) -> Floor:
    stale = _stale(floor, *_setting(dungeon))
    if not stale.any():
        return floor
    numbers, stacks = canvas = _canvas(floor)
    numbers[stale] = BARE
    free = ~_lay_set_tiles(floor, dungeon.terrains, canvas)
    for theme, cells in themes_on(dungeon, floor):
        # A rule's stamp reaches far, but rules give the same again where nothing has changed.
        reach = REACH + FURTHEST_TILE if theme.auto_layers else REACH
        near = widened_by(stale, reach) & cells & free
        if near.any():
            _dress(theme, dungeon, floor, near, canvas)
    keys = _keys(floor, *_setting(dungeon))
    return floor.dressed_in(
        Dressing.of(StackGrid.of(numbers, stacks), keys) if keys.any() else None
    )


def _lay_set_tiles(floor: Floor, terrains: Terrains, canvas: Canvas) -> Mask:
    """Lay the tiles that were set by hand, and say where. One waits while its ground differs."""
    (numbers, stacks), tiles = canvas, floor.unobstructed
    laid = np.zeros(numbers.shape, bool)
    for each in floor.set_tiles:
        cell = each.cell[::-1]
        if not floor.bounds.holds(each.cell) or terrains[tiles[cell]].walkable != each.walkable:
            continue
        if any(floor.cells_in(name)[cell] for name in floor.own_themes):
            stacks.append(each.stack)
            numbers[cell], laid[cell] = len(stacks), True
    return laid


def _dress(theme: Theme, dungeon: Dungeon, floor: Floor, cells: Mask, canvas: Canvas) -> None:
    (numbers, stacks), tiles, terrains = canvas, floor.unobstructed, dungeon.terrains
    subjects = [terrain_subject(each.name) for each in terrains]
    if subjects[CORRIDOR] not in theme.tileset.by_subject and not theme.samples:
        subjects[CORRIDOR] = subjects[ROOM]
    has_rule = np.array([each in theme.tileset.by_subject for each in subjects]).take(tiles)
    grounds = np.array([ground_for(theme, each) for each in terrains], np.uint8).take(tiles)

    def lay(where: Mask, own: NDArray[np.integer], own_stacks: Sequence[Stack]) -> None:
        numbers[where] = own + len(stacks) + 1
        stacks.extend(own_stacks)

    unassigned = cells & ~has_rule
    if theme.is_learned:
        symbols = _learned(theme, floor, grounds, unassigned, canvas)
        lay(unassigned, symbols[unassigned], style_of(theme).stacks)
    elif theme.auto_layers and (box := extent(unassigned)):
        own, own_stacks = auto_tiles(theme.auto_layers, grounds, box, floor.parameters.seed)
        lay(unassigned, own[unassigned[box.slices]], own_stacks)
    else:
        numbers[cells] = BARE
    if theme.tileset and (box := extent(cells)):
        half = _half_a_corner_tile(theme, dungeon)
        picked = [*pick_tiles(theme.tileset, subjects, tiles, box, corners_apart=all(half))]
        corners = pick_corners(theme.tileset, subjects, tiles, box) if all(half) else None
        # A cell holds the tile on its top left corner, even if its own terrain has no rule.
        if corners is not None:
            picked.append(corners[:-1, :-1])
        own, rows = distinct_cells([(numbers * ~has_rule)[box.slices], *picked])
        layers = (*ASSIGNED_LAYERS, _EDGES._replace(offset=(-half[0], -half[1])))
        piles = [
            piled(stacks[under - 1] if under else (), _assigned(theme, layers, picks))
            for under, *picks in rows
        ]
        laid = cells[box.slices] & np.any([each != NO_TILE for each in picked], axis=0)
        lay(cut_out(laid, floor.bounds.moved(-box.x, -box.y)), own[laid], piles)


def _assigned(theme: Theme, layers: Sequence[ArtLayer], picks: Sequence[int]) -> Stack:
    pairs = zip(layers, picks, strict=False)
    return tuple(LaidTile.of(on, theme.tileset.frames[k]) for on, k in pairs if k != NO_TILE)


def _half_a_corner_tile(theme: Theme, dungeon: Dungeon) -> tuple[int, int]:
    """The pixels by which a corner set is shifted, so that its edges run between the cells."""
    sets = (rule for rule in theme.tileset.by_subject.values() if rule.edges == "corners")
    sheets = {rule.tiles[0].frame.sheet for rule in sets}
    width, height = next((it.frame_size for it in dungeon.art if it.id in sheets), (0, 0))
    return width // 2, height // 2


def _learned(
    theme: Theme, floor: Floor, grounds: GroundMap, cells: Mask, canvas: Canvas
) -> Symbols:
    from workbench.art.dressing import dress  # It loads numba, which most dungeons do without.

    style = style_of(theme)
    before = np.where(floor.cells_in(theme.name), style.symbols_of(*canvas), np.int32(NO_SYMBOL))
    return dress(style, grounds, before, cells, floor.parameters.seed)
