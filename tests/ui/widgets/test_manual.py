"""The manual inside the program: its sections, search, links, pictures and F1."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.kind_table import KINDS
from workbench_resources import manual
from workbench_ui.app.shortcuts import scopes_of
from workbench_ui.editor.actions import Menu
from workbench_ui.widgets.manual.asking import set_section
from workbench_ui.widgets.manual.sections import anchor_of, pages, sections_of
from workbench_ui.widgets.manual.window import ManualWindow

ROOT = Path(__file__).parents[3]


@pytest.fixture
def catalog():
    return KINDS


def heading_at_top(view):
    return view.cursorForPosition(QPoint(40, 12)).block().text()


@pytest.fixture
def book(user):
    user.press("Shift+F1")
    window = user.window.findChild(ManualWindow)
    window.activateWindow()
    user.wait_until(window.isActiveWindow)
    return window


def test_every_section_that_the_program_names_is_in_the_manual(qapp):
    known = set()
    for page in pages():
        if page.is_relative_to(manual() / "docs"):
            name = page.relative_to(manual() / "docs").as_posix()
            known |= {name, *(f"{name}#{anchor_of(each.heading)}" for each in sections_of(page))}
    sources = [*ROOT.glob("ui/**/*.py"), ROOT / "workbench" / "kind_table.py"]
    named = {
        name
        for source in sources
        for name in re.findall(r'"([a-z][a-z/.-]*\.md(?:#[^"]*)?)"', source.read_text("utf-8"))
    }
    assert len(named) > 25
    assert named - known == set()


def test_a_search_shows_the_best_section_and_enter_the_next(book):
    QTest.keyClicks(book.search, "work is kept")
    assert (book.view.page.name, heading_at_top(book.view)) == ("window.md", "Your work is kept")
    assert {mark.cursor.selectedText().lower() for mark in book.view.extraSelections()} == {
        "work",
        "is",
        "kept",
    }
    QTest.keyClick(book.search, Qt.Key.Key_Return)
    assert book.isVisible()
    assert book.results.currentRow() == 1
    QTest.keyClicks(book.search, " zzz")
    assert book.results.count() == 0


def test_a_search_does_not_look_inside_words(book):
    book.search.setText("CI")
    assert (book.view.page.name, heading_at_top(book.view)) == ("game.md", "In CI")
    book.search.setText("ungeon")
    assert book.results.count() == 0


def test_a_link_leads_to_its_section_and_back_returns(user, book):
    view = book.view
    link = view.document().find("Live Link")
    link.setPosition(link.selectionStart() + 2)
    view.setTextCursor(link)
    view.ensureCursorVisible()
    user.click(view.viewport(), view.cursorRect(link).center())
    assert (view.page.name, heading_at_top(view)) == ("engines.md", "Live link")
    assert book.contents.currentItem().text(0) == "Live link"
    QTest.keyClick(book.windowHandle(), Qt.Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    user.wait_until(lambda: view.page.name == "window.md")


def test_every_picture_is_on_a_page_and_none_is_missing():
    text = "".join(page.read_text("utf-8") for page in pages())
    stored = {path.name for path in (ROOT / "docs" / "images").iterdir()}
    assert set(re.findall(r"images/([-\w.]+)\)", text)) == stored


def test_pictures_are_drawn_and_fit_the_page(book):
    view = book.view
    view.show_section(manual() / "docs" / "dungeon.md")
    found: QTextCursor = view.document().find("\ufffc")
    picture = found.charFormat().toImageFormat()
    assert view.viewport().width() - 100 < picture.width() < view.viewport().width()
    for name in ("README.md", "docs/sokoban-analysis.md"):  # In a table, and in a list.
        view.show_section(manual() / name)
        assert view.horizontalScrollBar().maximum() == 0


def test_f1_in_a_dialog_opens_its_section_above_it(user):
    def read_and_cancel(dialog):
        dialog.activateWindow()
        assert QTest.qWaitForWindowActive(dialog)
        QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_F1)
        QApplication.processEvents()
        book = dialog.findChild(ManualWindow)
        assert heading_at_top(book.view) == "Keys"
        QTest.keyClick(book.windowHandle(), Qt.Key.Key_Escape)
        assert not any(each.isVisible() for each in dialog.findChildren(ManualWindow))
        assert dialog.isVisible()
        dialog.reject()

    with user.answering(read_and_cancel):
        user.press("F1")


def test_f1_in_a_message_box_opens_the_page_of_the_kind(user):
    def read_and_close(box):
        box.activateWindow()
        assert QTest.qWaitForWindowActive(box)
        QTest.keyClick(box.windowHandle(), Qt.Key.Key_F1)
        assert box.findChild(ManualWindow).view.page.name == "dungeon.md"
        box.reject()

    set_section(user.window, "dungeon.md")
    with user.answering(read_and_close):
        user.run("help.about")


def test_every_menu_path_in_the_manual_is_in_a_menu(user):
    paths = {"File > Open Recent", "File > Revert To", "Window > Docks"}
    paths |= {f"File > New > {entry.title}" for entry in KINDS.generated}
    for scope, actions in scopes_of(user.window).items():
        for action in actions:
            if action.menu not in (Menu.NONE, Menu.TOOLS):
                menu = str(scope) if action.menu is Menu.KIND else action.menu.name.title()
                if action.submenu:
                    paths.add(menu := f"{menu} > {action.group}")
                paths.add(f"{menu} > {str(action.text).rstrip('…')}")
    starts = "|".join({path.split()[0] for path in paths})
    wrong = [
        (page.name, found[0])
        for page in pages()
        if page.name != "CHANGELOG.md"
        for section in sections_of(page)
        for found in re.finditer(rf"\b(?:{starts}) > [A-Z][\w >]{{,40}}", section.text)
        if not is_among(section.text[found.start() :], paths)
    ]
    assert wrong == []


def is_among(text, paths):
    """Whether the text starts with one of the paths, and does not go on into a submenu."""
    return any(re.match(rf"{re.escape(path)}(?![a-z]| >)", text) for path in paths)
