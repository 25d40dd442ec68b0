"""Where the designer's own tiles take the place of the built-in ones."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from workbench.core.art import Frame
from workbench.core.autotile import NO_TILE, Picks, pick_tiles
from workbench.core.derived import derived
from workbench.core.tile_rules import TileRules
from workbench.dungeon import sheet
from workbench.dungeon.floor import Floor
from workbench.dungeon.model import Dungeon
from workbench.dungeon.terrain import CORRIDOR, NOTHING, ROCK, ROOM, Tiles, covering
from workbench.grid.cells import Mask, Rect

Size = tuple[int, int]


class OwnLayers(NamedTuple):
    """From the bottom up. The first two hold indices into `TileRules.frames`."""

    under: Picks
    ground: Picks
    built_in: sheet.Layers


def terrain_subject(name: str) -> str:
    return f"terrain:{name}"


def type_subject(name: str) -> str:
    return f"type:{name}"


def commonest_size(rules: TileRules, sizes: Mapping[Frame, Size]) -> Size | None:
    """Of the terrains' tiles. It is the size of a cell."""
    grounds = (
        rule for key, rule in rules.by_subject.items() if key.startswith(terrain_subject(""))
    )
    found = Counter(sizes[tile.frame] for rule in grounds for tile in rule.tiles)
    return next((size for size, _ in found.most_common() if all(size)), None)


def own_layers(dungeon: Dungeon, floor: int, area: Rect, rules: TileRules) -> OwnLayers:
    """A terrain that has no rule keeps the built-in art, which lies on the designer's floor."""
    level, built_in = dungeon.floors[floor], sheet.layers(dungeon, floor, area)
    subjects = [terrain_subject(each.name) for each in dungeon.terrains]
    has_rule = np.array([each in rules.by_subject for each in subjects])
    lies_on_floor = ~has_rule & [not each.is_wall for each in dungeon.terrains]
    lies_on_floor[: CORRIDOR + 1] = False
    shown_as = np.where(lies_on_floor, ROOM, np.arange(len(subjects))).astype(np.uint8)
    picked = pick_tiles(rules, subjects, _recoded(level, shown_as.tobytes()), area)
    for layer in built_in:
        layer[has_rule.take(level.tiles[area.slices])] = NO_TILE
    for layer in (built_in.ground, built_in.shadows):
        layer[picked.top != NO_TILE] = NO_TILE
    return OwnLayers(*picked, built_in)


@derived
def _recoded(floor: Floor, table: bytes) -> Tiles:
    return np.frombuffer(table, np.uint8).take(floor.tiles)


@derived
def repainted(floor: Floor) -> Mask:
    """On a floor whose art is someone's map, the cells whose terrain was changed here. They are
    drawn in our tiles, over that art."""
    ground = covering(floor.ground, floor.bounds.w, floor.bounds.h)[floor.bounds.slices]
    changed: Mask = floor.tiles != np.where(ground == NOTHING, ROCK, ground)
    return changed
