"""A new dungeon in a theme."""

from workbench.art.theme_file import load_theme
from workbench.core import DocumentError, Text
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.parameters import DungeonOptions
from workbench.dungeon.themes.dressing import dressed
from workbench.dungeon.themes.edits import add_theme, scatter_props, set_theme_everywhere
from workbench.dungeon.themes.suiting import suited


def themed(dungeon: Dungeon, options: DungeonOptions) -> Dungeon:
    """Dress every floor in the theme that the options name, if they name one."""
    if not options.theme:
        if options.suit or options.props:
            raise DocumentError(Text("suit and props need a theme"))
        return dungeon
    dungeon = add_theme(dungeon, load_theme(options.theme))
    dungeon = set_theme_everywhere(dungeon, dungeon.themes[-1].name)
    if options.suit:
        dungeon = suited(dungeon, 0, range(len(dungeon.floors)))
    if options.props:
        for index in range(len(dungeon.floors)):
            dungeon = scatter_props(dungeon, index)
    return dressed(dungeon)
