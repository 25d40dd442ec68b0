"""The commands for the collection and its list of levels."""

from functools import partial

from workbench.core import Text
from workbench_ui.editor.actions import Action, Menu, types_action
from workbench_ui.sokoban.panels.levels import LevelsPanel
from workbench_ui.sokoban.panels.properties import CreditsPanel

_LEVELS = Text("Levels")
_levels = partial(Action[LevelsPanel], group=_LEVELS, menu=Menu.NONE)
_editing = partial(_levels, edits=True)
_collection = partial(Action[CreditsPanel], group=_LEVELS, menu=Menu.NONE, edits=True)

LEVEL_ACTIONS = (
    _levels(
        "sokoban.previous_level",
        Text("Previous Level"),
        Text("Show the level before this one"),
        lambda panel: panel.current.show(panel.current.index - 1),
        shortcut="PgUp",
        icon="chevron-up",
        enabled=lambda panel: panel.current.index > 0,
    ),
    _levels(
        "sokoban.next_level",
        Text("Next Level"),
        Text("Show the level after this one"),
        lambda panel: panel.current.show(panel.current.index + 1),
        shortcut="PgDown",
        icon="chevron-down",
        enabled=lambda panel: not panel.current.is_last,
    ),
    _editing(
        "sokoban.add_level",
        Text("Add Level"),
        Text("Start a new level after this one"),
        lambda panel: panel.add(),
        shortcut="Ctrl+L",
        icon="plus",
    ),
    _editing(
        "sokoban.delete_level",
        Text("Delete Level"),
        Text("Remove the selected levels"),
        lambda panel: panel.delete(),
        icon="delete-outline",
    ),
    _editing(
        "sokoban.level_up",
        Text("Move Level Up"),
        Text("Put the selected levels earlier"),
        lambda panel: panel.shift(-1),
        shortcut="Alt+Up",
        icon="arrow-up",
    ),
    _editing(
        "sokoban.level_down",
        Text("Move Level Down"),
        Text("Put the selected levels later"),
        lambda panel: panel.shift(1),
        shortcut="Alt+Down",
        icon="arrow-down",
    ),
    _levels(
        "sokoban.search",
        Text("Search Levels"),
        Text("Find levels by title, author, notes or number"),
        lambda panel: panel.focus_search(),
        shortcut="Ctrl+F",
        icon="magnify",
    ),
    _levels(
        "sokoban.duplicates",
        Text("Show Duplicates"),
        Text("List levels that differ only by turning, mirroring or decoration"),
        lambda panel: panel.toggle_duplicates(),
        icon="compare",
        checked=lambda panel: panel.shows_duplicates,
    ),
)

COLLECTION_ACTIONS = (
    types_action(
        "sokoban.types",
        Text("Define your own types of level, each with fields that its levels then have"),
        CreditsPanel.define_types,
    ),
    _collection(
        "sokoban.encoding",
        Text("Text Encoding…"),
        Text("Read the file's titles and notes in another encoding"),
        CreditsPanel.choose_encoding,
        icon="translate",
        enabled=lambda panel: panel.can_choose_encoding,
    ),
)
