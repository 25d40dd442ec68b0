"""Saving rooms as templates, and stamping them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.core.model import roles
from workbench.dungeon.analysis.doorways import entrances
from workbench.dungeon.edits import clips
from workbench.dungeon.edits.clips import Clip
from workbench.dungeon.model.built_in_templates import built_in
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room
from workbench.dungeon.model.floor import Parts
from workbench.dungeon.model.room_templates import MOST_TEMPLATES, RoomTemplate
from workbench.dungeon.model.terrain import CORRIDOR, NOTHING, lay, rows_of
from workbench.dungeon.model.validation import check_template
from workbench.grid.cells import Cell, Rect, cut_out
from workbench.grid.turning import UNTURNED, Turn


def template_of(dungeon: Dungeon, room: Room, name: str) -> RoomTemplate:
    """Make a template of a room as it looks now, with its contents and its entrances."""
    floor = dungeon.floor_of(room.id)
    level, (x, y, _, _) = dungeon.floors[floor], room.rect.grown(1)
    tiles = np.where(room.mask, cut_out(level.unobstructed, room.rect, NOTHING), np.uint8(NOTHING))
    things = (
        replace(thing.moved(-x, -y), leads_to=0, start=False, goal=False, pinned=False)
        for thing in dungeon.contents(floor, room)
        if thing.cell[0] >= x and thing.cell[1] >= y
    )
    doorways = tuple((cx - x, cy - y) for cx, cy in entrances(dungeon, floor, room))
    made = RoomTemplate(name, rows_of(tiles), tuple(things), doorways, room.text, room.properties)
    return replace(made, files=room.files).sized(dungeon.all_types)


def save_template(dungeon: Dungeon, template: RoomTemplate) -> Dungeon:
    """Add a template, in place of one of the same name."""
    if not template.name.strip():
        raise DocumentError(Text("a template needs a name"))
    others = [each for each in dungeon.templates if each.name != template.name]
    return define_templates(dungeon, [*others, template], keep_built_in=True)


def define_templates(
    dungeon: Dungeon, templates: Sequence[RoomTemplate], keep_built_in: bool = False
) -> Dungeon:
    """Replace the templates. Built-in ones that are as they were made are not stored."""
    own = tuple(each for each in templates if keep_built_in or each not in built_in())
    limits.require_within(len(own), MOST_TEMPLATES, Text("the number of templates"))
    for template in own:
        check_template(template, dungeon.terrains, dungeon.types)
    own = tuple(each.sized(dungeon.all_types) for each in own)
    return dungeon if own == dungeon.templates else replace(dungeon, templates=own)


def take_template(dungeon: Dungeon, source: Dungeon, template: RoomTemplate) -> Dungeon:
    """Copy a template from another dungeon, with the terrains and types that it needs."""
    clip = replace(_as_clip(source, template), rows=template.rows)
    dungeon, clip = clips.received(dungeon, clip)
    return save_template(dungeon, replace(template, rows=clip.rows))


def stamp(
    dungeon: Dungeon, floor: int, template: RoomTemplate, corner: Cell, turn: Turn = UNTURNED
) -> Dungeon:
    """Add a template as a pinned room. `corner` is the top left of its wall."""
    clip = _as_clip(dungeon, template.sized(dungeon.all_types).turned(turn))
    bounds = dungeon.floors[floor].bounds
    rect = clip.parts.rooms[0].rect.moved(*corner)
    if not bounds.contains(rect):
        raise DocumentError(Text("the room would not fit on the map"))
    return clips.paste(dungeon, floor, clip, corner)


def _as_clip(dungeon: Dungeon, template: RoomTemplate) -> Clip:
    room = template.room
    area = Rect(0, 0, room.rect.x + room.rect.w + 1, room.rect.y + room.rect.h + 1)
    things = [thing for thing in template.things if area.holds(thing.cell)]
    tiles = np.full((area.h, area.w), NOTHING, np.uint8)
    for door in (thing for thing in things if dungeon.role_of(thing) in roles.DOORS):
        tiles[dungeon.rect_of(door).slices] = CORRIDOR
    lay(tiles, room.tiles, *room.rect[:2])
    last = max([0, *(thing.id for thing in things)])
    return clips.clip_of(
        dungeon, area, tiles, Parts((replace(room, id=last + 1),), (), tuple(things))
    )
