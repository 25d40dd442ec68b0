"""The layout as it passes between the real kinds, which have docks of their own."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from workbench.kind_table import KINDS
from workbench_ui.app.session import Session
from workbench_ui.editor.docks import HISTORY, PROBLEMS, TOOLS
from workbench_ui.widgets.settings import Settings


@pytest.fixture
def catalog():
    return KINDS


def in_front(user):
    user.settle()
    widgets = user.window.docks.widgets
    # Qt keeps a dock that is behind another's tab outside the window.
    shown = {dock: each for dock, each in widgets.items() if each.isVisible() and each.x() >= 0}
    return {dock.id: each.geometry().getRect() for dock, each in shown.items()}


def test_each_kind_gets_its_docks_back_as_it_left_them(start):
    def launch():
        user = start(Session)
        user.window.findChild(Session).begin([])
        return user

    Settings().set("reduced_motion", True)
    user = launch()
    user.window.file_commands.open_examples()
    docks = user.window.docks.widgets
    assert {"tools", "levels", "properties", "analysis"} == in_front(user).keys()
    solutions = next(dock for dock in docks if dock.id == "sokoban.solutions")
    user.panel(solutions)
    user.panel(HISTORY)
    user.window.resizeDocks([docks[TOOLS]], [240], Qt.Orientation.Vertical)
    views = []
    for _ in KINDS.generated:
        views.append(in_front(user))
        user.press("Ctrl+Tab")
    assert [HISTORY.id in view for view in views] == [True, False, False, False]
    for _ in range(2):
        for view in views:
            assert in_front(user) == view
            user.press("Ctrl+Tab")
        user.window.close()
        user = launch()


@pytest.mark.parametrize("entry", KINDS.generated, ids=lambda entry: entry.name)
def test_a_dock_is_named_once_and_the_lists_get_the_room(user, entry):
    user.new(entry.name)
    bars = [bar for bar in user.window.children() if isinstance(bar, QTabBar) and bar.isVisible()]
    bars = [bar for bar in bars if bar.x() >= 0]  # Qt parks a lone dock's bar outside the window.
    groups = [[bar.tabText(at) for at in range(bar.count())] for bar in bars]
    for dock in user.window.page.panels:
        widget = user.window.docks.widgets[dock]
        has_a_tab = any(widget.windowTitle() in titles for titles in groups)
        assert widget.title_bar.content.isHidden() == has_a_tab
    (left,) = [titles for titles in groups if "History" in titles]
    assert left[-1].startswith("Problems")
    assert user.panel(PROBLEMS).height() >= 230
