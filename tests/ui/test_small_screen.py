"""On a screen of 1280×720, in each language, everything is in sight and within reach."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QMenu,
    QProgressDialog,
    QScrollArea,
    QWidget,
)

from tests.ui.driver import SMALL_WINDOW, assert_fits
from workbench.kind_table import KINDS
from workbench_ui.editor.actions import Menu
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.editor.document import Document
from workbench_ui.widgets.plots import Plot
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.translate import tr

each_kind = pytest.mark.parametrize("entry", KINDS.entries, ids=lambda entry: entry.name)
MOST_ROWS, MOST_ITEMS = 20, 100
CHOSEN_IN_A_PALETTE = ("dungeon.material.", "planet.color_by.")


@pytest.fixture(params=["en", "ko"])
def small(request, start):
    settings = Settings()
    settings.set("language", request.param)
    settings.set("reduced_motion", True)
    return start(lambda window: window.resize(SMALL_WINDOW))


def rows_of(menu):
    return [each for each in menu.actions() if each.isVisible() and not each.isSeparator()]


def items_in(menu):
    return sum(max(items_in(each.menu()), 1) if each.menu() else 1 for each in rows_of(menu))


def fit_each_dialog(commands):
    """Run the commands, and cancel what they ask. Returns the number of dialogs."""
    faults, seen = [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog and not isinstance(dialog, QProgressDialog):
            try:
                assert_fits(dialog)
            except AssertionError as fault:
                faults.append(fault)
            seen.append(not isinstance(dialog, QFileDialog))
            dialog.reject()

    timer = QTimer(interval=5)
    timer.timeout.connect(look)
    timer.start()
    for action, command in commands:
        if str(action.text).endswith("…") and command.isEnabled():
            command.trigger()
    timer.stop()
    assert faults == []
    return sum(seen)


def test_the_welcome_page_and_the_windows_dialogs_fit(small):
    for card in small.window.welcome.cards:
        assert card.minimumSizeHint().width() <= card.width()
        assert card.picture.height() >= 100
    assert fit_each_dialog(small.window.commands.pairs) == 3


def test_a_tab_for_each_kind_fits(small):
    sokoban = KINDS.named("sokoban")
    small.show_example(sokoban)
    for entry in KINDS.entries[1:]:
        small.window.add_document(
            Document(sokoban, small.state, tr(entry.example.title)), show=False
        )
    small.settle()
    assert_fits(small.window)


@each_kind
def test_no_bar_menu_dock_or_dialog_overflows(small, entry):
    window = small.window
    small.show_example(entry)
    assert window.size() == SMALL_WINDOW
    assert small.editor.width() >= 640
    window.docks.show_count(next(each for each in window.page.panels if each.id == "problems"), 12)
    assert window.menus.toolbar.sizeHint().width() <= window.menus.toolbar.width()
    assert items_in(window.menuBar()) <= MOST_ITEMS
    for dock in window.page.panels:
        panel = small.panel(dock)
        assert_fits(window)
        for area in (panel, *panel.findChildren(QScrollArea)):
            if isinstance(area, QScrollArea) and area.isVisible():
                assert area.widget().width() <= area.viewport().width(), dock.id
    for menu in window.findChildren(QMenu):
        assert len(rows_of(menu)) <= MOST_ROWS, menu.title()
        assert menu.sizeHint().height() <= SMALL_WINDOW.height(), menu.title()
    fit_each_dialog(small.editor.commands.pairs)


@pytest.mark.parametrize("entry", KINDS.generated, ids=lambda entry: entry.name)
def test_each_command_has_a_place_and_each_figure_a_meaning(user, entry):
    user.window.settings.set("reduced_motion", True)
    user.show_example(entry)
    if entry.name == "sokoban":
        user.run("sokoban.pack_table")
    roots = [user.editor, *user.window.page.panels.values()]
    widgets = [each for root in roots for each in root.findChildren(QWidget)]
    placed = {action.objectName() for widget in widgets for action in widget.actions()}
    homeless = [
        action.id
        for action, _ in user.window.available_commands()
        if action.menu is Menu.NONE and not action.shortcut and action.id not in placed
    ]
    assert [each for each in homeless if not each.startswith(CHOSEN_IN_A_PALETTE)] == []
    if ANALYSIS in user.window.page.panels:
        panel = user.panel(ANALYSIS)
        user.settle()
        figures = [each for each in panel.findChildren(QWidget) if is_a_figure(each)]
        assert figures
        assert [each for each in figures if not meaning_of(each)] == []


def is_a_figure(widget):
    """Whether it is on show, and is a plot or holds a number."""
    name, text = type(widget).__name__, widget.property("text") or ""
    is_drawn = name.endswith(("Plot", "Chart", "Gauge", "Histogram", "GraphView", "Card"))
    return widget.isVisible() and (is_drawn or any(map(str.isdigit, text)))


def meaning_of(widget):
    if isinstance(widget, Plot):  # Its view would show no tip but those of its items.
        return widget.item.toolTip()
    return widget.toolTip() or (widget.parentWidget() and meaning_of(widget.parentWidget()))
