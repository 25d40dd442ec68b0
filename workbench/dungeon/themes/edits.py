"""Adding and choosing themes, setting tiles by hand, and placing props."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count

import numpy as np

from workbench.art.props import allowed_props, scattered
from workbench.art.stacks import Stack
from workbench.art.style import style_of
from workbench.art.theme_file import ThemeWithArt
from workbench.art.themes import MOST_PROPS, MOST_THEMES, Prop, Theme, check_theme
from workbench.core import DocumentError, Text, limits
from workbench.core.model import roles
from workbench.core.model.sheets import Art, with_art
from workbench.core.model.tables import check_names, index_named, row_named, unused_name
from workbench.core.model.types import EntityType, TypeChanges, type_named
from workbench.dungeon import edits
from workbench.dungeon.drawing.tiling import type_subject
from workbench.dungeon.edits.types import define_types
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import (
    BUILT_IN_THEMES,
    MOST_SET_TILES,
    MOST_THEME_AREAS,
    Floor,
    SetTile,
    ThemeArea,
)
from workbench.dungeon.model.terrain import ROOM
from workbench.dungeon.themes.dressing import (
    dressed,
    marked_as_dressed,
    props_of,
    themes_on,
    undressed,
    with_set_tiles,
)
from workbench.grid.cells import Cell, Mask, Rect, overlap, widened

PROP_TYPE = EntityType("Prop", "#a8946f", visibility="seen")
"""The type of the things that are props. It is added with the first one."""


def add_theme(dungeon: Dungeon, shared: ThemeWithArt) -> Dungeon:
    """Add a theme with its art, in place of one of the same name, whose floors are dressed anew.

    The props that are placed or were cut by hand stay as they are.
    Things have one look on all floors, so its tiles for types go to the dungeon's tileset.
    """
    theme, art = shared.added_to(dungeon.art, dungeon.next_id)
    theme = _with_props_kept(replace(theme, name=name_for(theme)), dungeon)
    tileset = dungeon.tileset
    for rule in theme.tileset.rules:
        if rule.subject.startswith(type_subject("")) and rule.subject not in tileset.by_subject:
            links = tuple(dict.fromkeys((*tileset.tilesets, *theme.tileset.tilesets)))
            tileset = replace(tileset.with_rule(rule), tilesets=links)
    return put_theme(replace(dungeon, tileset=tileset), theme, art)


def name_for(theme: Theme) -> str:
    """The name that a theme has once it is added. It is never that of a built-in one."""
    return theme.name.capitalize() if theme.name in BUILT_IN_THEMES else theme.name


def _with_props_kept(theme: Theme, dungeon: Dungeon) -> Theme:
    """Fit a theme's props to a dungeon, so that no name there comes to mean another picture.

    A prop takes the name of the same picture in the theme that it replaces, or else a free one.
    The former props that are in use or were cut by hand are added.
    """
    former = [prop for each in dungeon.themes if each.name == theme.name for prop in each.props]
    pictures = {prop.name: prop.picture for prop in former}
    taken, props = set(props_of(dungeon)), list[Prop]()
    for prop in theme.props:
        own = prop.picture
        same = (name for name, picture in pictures.items() if picture == own)
        name = next(same, None) or unused_name(prop.name, taken)
        pictures.pop(name, None)
        taken.add(name)
        props.append(replace(prop, name=name))
    used = {thing.prop for floor in dungeon.floors for thing in floor.props}
    used |= {thing.prop for template in dungeon.templates for thing in template.things}
    for prop in (each for each in former if each.name in pictures):
        if not prop.is_found:
            props.append(prop)
        elif prop.name in used:  # The samples no longer have it, so it is not scattered.
            props.append(replace(prop, by_walls=0, in_the_open=0))
    limits.require_within(len(props), MOST_PROPS, Text("the number of props"))
    return replace(theme, props=tuple(props))


def rename_theme(dungeon: Dungeon, old: str, new: str) -> Dungeon:
    """Give a theme another name. Its floors and areas follow, and keep their tiles."""
    if (new := name_for(Theme(new))) == old:
        return dungeon
    dungeon = dressed(dungeon)
    themes = tuple(replace(e, name=new) if e.name == old else e for e in dungeon.themes)
    check_names([each.name for each in themes])

    def followed(floor: Floor) -> Floor:
        areas = (replace(e, theme=new) if e.theme == old else e for e in floor.theme_areas)
        return replace(
            floor, theme=new if floor.theme == old else floor.theme, theme_areas=tuple(areas)
        )

    floors = tuple(map(followed, dungeon.floors))
    return marked_as_dressed(replace(dungeon, themes=themes, floors=floors))


def put_theme(dungeon: Dungeon, theme: Theme, art: Art | None = None) -> Dungeon:
    """Store a theme whose sheets are in `art`. A change beyond its props dresses it anew."""
    if not theme.name.strip():
        raise DocumentError(Text("a theme needs a name"))
    check_theme(theme)
    if theme.is_learned:
        style_of(theme)
    themes = {each.name: each for each in dungeon.themes}
    old = themes.get(theme.name)
    themes[theme.name] = theme
    if old == theme and art in (None, dungeon.art):
        return dungeon
    limits.require_within(len(themes), MOST_THEMES, Text("the number of themes"))
    floors = dungeon.floors
    if old and replace(old, props=theme.props) != theme:
        floors = tuple(undressed(each, each.cells_in(theme.name)) for each in floors)
    changed = replace(dungeon, themes=tuple(themes.values()), floors=floors, art=art or dungeon.art)
    return _tidied(changed, dungeon)


def remove_theme(dungeon: Dungeon, name: str) -> Dungeon:
    """Remove a theme, with its props. What it dressed goes back to the floor's or the built-in."""
    theme = row_named(dungeon.themes, name)
    others = tuple(each for each in dungeon.themes if each is not theme)

    def without(floor: Floor) -> Floor:
        if theme.name not in floor.own_themes:
            return floor
        return replace(
            _without_set_tiles(floor, floor.cells_in(theme.name)),
            theme="auto" if floor.theme == theme.name else floor.theme,
            theme_areas=tuple(each for each in floor.theme_areas if each.theme != theme.name),
        )

    left = replace(dungeon, themes=others, floors=tuple(map(without, dungeon.floors)))
    return dressed(_tidied(left, dungeon))


def _tidied(dungeon: Dungeon, before: Dungeon) -> Dungeon:
    """Drop the props that their theme has lost, and the sheets that are no longer used."""
    lost = props_of(before).keys() - props_of(dungeon).keys()
    placed = (thing for floor in dungeon.floors for thing in floor.props)
    dungeon = edits.remove(dungeon, [thing.id for thing in placed if thing.prop in lost])
    idle = before.sheet_ids - dungeon.sheet_ids
    return with_art(dungeon, tuple(each for each in dungeon.art if each.id not in idle))


def theme_named(dungeon: Dungeon, name: str) -> str:
    """Spell the name of a built-in or own theme as the dungeon does, and refuse any other."""
    rows = [*map(Theme, BUILT_IN_THEMES), *dungeon.themes]
    return rows[index_named(rows, name)].name


def set_theme(dungeon: Dungeon, floor: int, name: str, rect: Rect | None = None) -> Dungeon:
    """Give a theme to a floor, or to a rectangle of it. A floor's areas keep their own themes."""
    level, name = dungeon.floors[floor], theme_named(dungeon, name)
    if rect is None:
        new = replace(level, theme=name)
    else:
        rect = rect.clipped(level.bounds)
        if not (rect.w > 0 and rect.h > 0):
            raise DocumentError(Text("the area lies off the map"))
        areas = [each for each in level.theme_areas if not rect.contains(each.rect)]
        is_needed = name != level.theme or any(overlap(each.rect, rect) for each in areas)
        if is_needed:
            areas.append(ThemeArea(rect, name))
        limits.require_within(len(areas), MOST_THEME_AREAS, Text("the number of areas"))
        new = replace(level, theme_areas=tuple(areas))
    return dungeon if new == level else dungeon.with_floor(floor, new)


def set_theme_everywhere(dungeon: Dungeon, name: str) -> Dungeon:
    """Give a theme to every floor whose art is not that of an imported map."""
    name = theme_named(dungeon, name)
    floors = tuple(
        each
        if each.theme == name or (each.layers and not each.layers.overlay)
        else replace(each, theme=name)
        for each in dungeon.floors
    )
    return dungeon if floors == dungeon.floors else replace(dungeon, floors=floors)


def set_tiles(dungeon: Dungeon, floor: int, stacks: Mapping[Cell, Stack]) -> Dungeon:
    """Set the tiles of cells that have an own theme. They stay, whatever is edited round them."""
    current = dressed(dungeon)
    level = current.floors[floor]
    themed = np.zeros(level.tiles.shape, bool)
    for _, cells in themes_on(current, level):
        themed |= cells
    tiles = {each.cell: each for each in level.set_tiles}
    for cell, stack in stacks.items():
        if level.bounds.holds(cell) and themed[cell[::-1]]:
            terrain = dungeon.terrains[level.unobstructed[cell[::-1]]]
            tiles[cell] = SetTile(cell, stack, terrain.walkable)
    limits.require_within(len(tiles), MOST_SET_TILES, Text("the number of hand-made items"))
    if tuple(tiles.values()) == level.set_tiles:
        return dungeon
    return current.with_floor(floor, with_set_tiles(current, level, list(tiles.values())))


def free_tiles(dungeon: Dungeon, floor: int, cells: Iterable[Cell]) -> Dungeon:
    """Leave these cells to their theme again, if they were set by hand."""
    level = dungeon.floors[floor]
    freed = np.zeros(level.tiles.shape, bool)
    for cell in filter(level.bounds.holds, {e.cell for e in level.set_tiles}.intersection(cells)):
        freed[cell[::-1]] = True
    return dungeon.with_floor(floor, undressed(_without_set_tiles(level, freed), freed))


def _without_set_tiles(floor: Floor, cells: Mask) -> Floor:
    kept = tuple(
        t for t in floor.set_tiles if not (floor.bounds.holds(t.cell) and cells[t.cell[::-1]])
    )
    return floor if len(kept) == len(floor.set_tiles) else replace(floor, set_tiles=kept)


def place_prop(dungeon: Dungeon, floor: int, name: str, cell: Cell) -> Dungeon:
    """Stand a prop of any theme with its top left on a cell, in place of those that it covers."""
    prop = row_named([each for theme in dungeon.themes for each in theme.props], name)
    rect, level = Rect(*cell, prop.art.width, prop.art.height), dungeon.floors[floor]
    if not level.bounds.contains(rect):
        raise DocumentError(Text("the prop would not fit on the map"))
    covered = [thing.id for thing in dungeon.things_over(floor, rect) if thing.prop]
    return edits.add(_with_prop_type(edits.remove(dungeon, covered)), floor, _thing(0, prop, cell))


def scatter_props(dungeon: Dungeon, floor: int, seed: int = 0, amount: float = 1) -> Dungeon:
    """Strew the props of a floor's themes over its rooms, in place of those strewn before.

    None is put in a corridor, beside a thing or where it cuts a way. Like all that is generated,
    they go at the next roll unless they are pinned.
    """
    strewn = [each.id for each in dungeon.floors[floor].props if not each.pinned]
    dungeon = edits.remove(dungeon, strewn)
    for theme, cells in list(themes_on(dungeon, dungeon.floors[floor])):
        level, ids = dungeon.floors[floor], count(dungeon.fresh_id)
        crossed = dungeon.passable(floor) & (level.tiles != ROOM)
        taken = dungeon.covered(floor, level.things) | crossed | _landings(dungeon, floor)
        room = cells & (level.tiles == ROOM) & dungeon.walkable(floor) & ~widened(taken)
        # Ornaments that lie flat are in the dressing already, unless they were cut by hand.
        props = [each for each in allowed_props(theme) if each.solid or not each.is_found]
        places = scattered(
            props, room, dungeon.walkable(floor), level.parameters.seed + seed, amount
        )
        if things := [_thing(next(ids), prop, cell) for prop, cell in places]:
            dungeon = edits.change(_with_prop_type(dungeon), floor, things)
    return dungeon


def _landings(dungeon: Dungeon, floor: int) -> Mask:
    """The cells on which links from anywhere set the player down."""
    cells = np.zeros(dungeon.floors[floor].tiles.shape, bool)
    for end in filter(None, map(dungeon.destination, dungeon.with_role(roles.LINK))):
        if end.floor == floor:
            cells[Rect(*end.cell, 1, 1).slices] = True
    return cells


def _thing(thing_id: int, prop: Prop, cell: Cell) -> Thing:
    size = prop.art.width, prop.art.height
    return Thing(thing_id, cell, type=PROP_TYPE.name, size=size, prop=prop.name, solid=prop.solid)


def _with_prop_type(dungeon: Dungeon) -> Dungeon:
    if type_named(dungeon.types, PROP_TYPE.name):
        return dungeon
    return define_types(dungeon, TypeChanges((*dungeon.types, PROP_TYPE), dungeon.art))
