"""Which style draws a floor."""

from workbench.dungeon.model import Dungeon
from workbench_ui.dungeon.render.linked_style import LinkedStyle, linked_art
from workbench_ui.dungeon.render.own_style import OwnStyle, own_tiles
from workbench_ui.dungeon.render.tile_style import TileStyle
from workbench_ui.dungeon.render.tileset import tileset_for
from workbench_ui.editor.art_store import Pictures


def style_for(
    dungeon: Dungeon, floor: int, pictures: Pictures
) -> TileStyle | OwnStyle | LinkedStyle:
    """The view asks at each change, so this must be quick."""
    built_in, link = TileStyle(tileset_for(dungeon, pictures)), dungeon.floors[floor].layers
    if not (dungeon.tileset or link):
        return built_in
    own = OwnStyle(built_in, own_tiles(dungeon.tileset, pictures))
    return LinkedStyle(own, linked_art(link)) if link else own
