"""The tileset dialog for a dungeon: what can be given tiles, and a sample floor to see them on."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from workbench.art.rules import TileRules
from workbench.core import Progress
from workbench.core.model import roles
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityType
from workbench.dungeon.drawing.tiling import terrain_subject, type_subject
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES
from workbench.dungeon.model.by_hand import build_floor
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import CORRIDOR, ROCK, ROOM, SHALLOW_WATER, Terrain
from workbench_ui.dungeon.render.linked_style import style_for
from workbench_ui.dungeon.render.style import ThingDisplay, picture
from workbench_ui.editor.art_store import Pictures
from workbench_ui.editor.tileset.dialog import Subject, ask_tileset

_THING_COLOR = "#9697a2"
_WIDTH, _ACROSS, _PATCH = 21, 4, 4
_MOST_THINGS, _LARGEST_TILE = 48, 32


def ask_own_tiles(
    parent: QWidget, dungeon: Dungeon, folder: Path, *, things: bool = True
) -> tuple[TileRules, Art] | None:
    """Run the tileset dialog, and return the rules and the art that it leaves."""
    subjects = [each for each in _subjects(dungeon) if things or each.is_ground]
    preview = partial(_preview, replace(dungeon, floors=(_sample(dungeon),)))
    return ask_tileset(
        parent, dungeon.tileset, dungeon.art, subjects, preview, folder, dungeon.next_id
    )


def _subjects(dungeon: Dungeon) -> list[Subject]:
    def ground(terrain: Terrain) -> Subject:
        joins = (each for each in dungeon.terrains if each != terrain and _meet(terrain, each))
        keys = tuple(terrain_subject(each.name) for each in joins)
        return Subject(terrain_subject(terrain.name), terrain.title, terrain.color, joins=keys)

    def thing(row: EntityType) -> Subject:
        color = row.color if row in dungeon.types else _THING_COLOR
        return Subject(type_subject(row.name), row.title, color, is_ground=False)

    return [*map(ground, dungeon.terrains), *map(thing, dungeon.all_types.values())]


def _meet(terrain: Terrain, other: Terrain) -> bool:
    """Whether it shows no edge toward the other, until the user says otherwise."""
    if terrain.look in ("floor", "corridor"):
        return not other.is_wall
    if terrain.look == "shallow_water":
        return other.look in ("deep_water", "bridge")
    return other.is_wall if terrain.is_wall else other.look == "bridge"


def _sample(dungeon: Dungeon) -> Floor:
    """A room with one of each thing, and a hall with a patch of each terrain."""
    others = range(SHALLOW_WATER, len(dungeon.terrains))
    doors = [row.name for row in DEFAULT_TYPES if row.role in roles.DOORS]
    loose = [name for name in dungeon.all_types if name not in doors][:_MOST_THINGS]
    hall = 8 + 2 * math.ceil(len(loose) / 8)
    tiles = np.full((hall + _PATCH * math.ceil(len(others) / _ACROSS) + 3, _WIDTH), ROCK)
    tiles[2 : hall - 5, 2:-2] = tiles[hall:-2, 2:-2] = ROOM
    tiles[hall - 5 : hall, 4:-4:4] = tiles[hall - 3, 4:9] = CORRIDOR
    for place, terrain in enumerate(others):
        y, x = hall + 1 + place // _ACROSS * _PATCH, 3 + place % _ACROSS * _PATCH
        tiles[y : y + 3, x : x + 3] = terrain
    cells = [(4 + 4 * place, hall - 5) for place in range(len(doors))]
    cells += [(3 + place % 8 * 2, 3 + place // 8 * 2) for place in range(len(loose))]
    placed = enumerate(zip(cells, (*doors, *loose), strict=True), 1)
    things = [Thing(key, cell, size=(1, 1), type=name) for key, (cell, name) in placed]
    return build_floor(tiles, things=things)


def _preview(sample: Dungeon, rules: TileRules, art: Art, pictures: Pictures) -> QImage:
    sample = replace(sample, tileset=rules, art=art)
    style = style_for(sample, 0, pictures)
    return picture(
        style, sample, 0, min(style.side, _LARGEST_TILE), ThingDisplay(glow=False), Progress()
    )
