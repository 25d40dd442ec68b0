"""The commands that change how boards look."""

from functools import partial

from workbench.core import Text
from workbench_ui.editor.actions import Action, Menu, switch
from workbench_ui.sokoban.render.appearance import DEAD_SQUARES, ISOMETRIC, Appearance
from workbench_ui.sokoban.render.skins import SKINS

_skin = partial(Action[Appearance], menu=Menu.VIEW, group=Text("Skin"), submenu=True)


def _own_skin(name: str) -> Action[Appearance]:
    return _skin(
        f"sokoban.skin_{name}",
        SKINS[name],
        Text("Show and export boards in this skin"),
        lambda appearance: appearance.choose_skin(name),
        checked=lambda appearance: appearance.skin_name == name,
    )


SWITCHES = (
    switch(
        DEAD_SQUARES,
        Text("Dead Squares"),
        Text("Hatch the squares from which a box can reach no goal"),
        group=Text("Zoom"),
        shortcut="X",
        icon="texture-box",
        toolbar=True,
    ),
    switch(
        ISOMETRIC,
        Text("Play in Isometric View"),
        Text("Show games from a corner, on boards of up to 10,000 squares"),
        group=Text("Zoom"),
        shortcut="I",
        icon="cube-outline",
    ),
)

SKIN_ACTIONS = (
    *map(_own_skin, SKINS),
    _skin(
        "sokoban.skin_file",
        Text("Skin from a File…"),
        Text("Use a picture in the common four-column format"),
        Appearance.choose_skin_file,
        checked=lambda appearance: appearance.skin_name not in SKINS,
    ),
)
