"""Version 2 of the `.dungeon` file."""

from dataclasses import replace
from typing import Any

from workbench.art.rules import TileRules
from workbench.art.themes import Theme
from workbench.core.model.entities import references_of
from workbench.core.model.ids import next_id_after
from workbench.core.model.sheets import State, sheet_of
from workbench.core.model.tables import unused_name
from workbench.dungeon.drawing.tiling import terrain_subject
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import BUILT_IN_THEMES
from workbench.io.codec import Json, decode


def upgrade(old: Json) -> Dungeon:
    dungeon = with_preset(decode(old, Dungeon))
    unknown = dict(dungeon.unknown)
    last = unknown.pop("last_id", 0)
    # Generated ids were not counted, so a broken reference may lie past the last one.
    parts = dungeon.parts.values()
    targets = [each for part in parts for each in references_of(part, dungeon.types).values()]
    used = [last if isinstance(last, int) else 0, *targets]
    next_id = next_id_after(used)
    return _with_assignment_as_theme(replace(dungeon, next_id=next_id, unknown=unknown))


def _with_assignment_as_theme(dungeon: Dungeon) -> Dungeon:
    """List the tiles that are assigned to terrains as a theme, with the name of their sheet.

    The floors go on using the dungeon's tileset, so they look and are exported as before.
    """
    assigned = dungeon.tileset.by_subject.values()
    rules = tuple(each for each in assigned if each.subject.startswith(terrain_subject("")))
    sheet = sheet_of(dungeon.art, rules[0].tiles[0].frame.sheet) if rules else None
    if sheet is None:
        return dungeon
    name = unused_name(sheet.name.strip() or "Tileset", BUILT_IN_THEMES)
    return replace(dungeon, themes=(Theme(name, TileRules(rules, dungeon.tileset.tilesets)),))


def with_preset(record: State) -> State:
    """Make the painted-over template, which was the field `sheet`, the tile rules' preset."""
    holder: Any = record
    unknown = dict(holder.unknown)
    sheet = sheet_of(holder.art, unknown.pop("sheet", 0))
    rules = replace(holder.tileset, preset=sheet.id) if sheet else holder.tileset
    upgraded: State = replace(holder, tileset=rules, unknown=unknown)
    return upgraded
