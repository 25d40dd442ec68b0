"""Which style draws a floor."""

from workbench.dungeon.model import Dungeon
from workbench_ui.dungeon.render.style import Style
from workbench_ui.dungeon.render.tile_style import TileStyle
from workbench_ui.dungeon.render.tileset import tileset_for
from workbench_ui.editor.art_store import Pictures


def style_for(dungeon: Dungeon, floor: int, pictures: Pictures) -> Style:
    """The view asks at each change, so this must be quick."""
    return TileStyle(tileset_for(dungeon, pictures))
