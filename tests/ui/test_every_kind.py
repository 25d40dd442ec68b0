"""What must hold for each kind in the real window."""

import subprocess
import sys

import pytest
import shiboken6
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from workbench.core import Text
from workbench.kind_table import KINDS
from workbench_ui.app.session import Session
from workbench_ui.app.shortcuts import rivals, scopes_of
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.actions import Menu
from workbench_ui.widgets.settings import Settings

INPUTS = QAbstractButton | QAbstractItemView | QAbstractSlider | QAbstractSpinBox | QComboBox
each_kind = pytest.mark.parametrize("entry", KINDS.entries, ids=lambda entry: entry.name)
each_drawn_kind = pytest.mark.parametrize("entry", KINDS.generated, ids=lambda entry: entry.name)


def test_no_two_commands_share_a_key_and_each_explains_itself(user):
    scopes, settings = scopes_of(user.window), user.window.settings
    for actions in scopes.values():
        assert len({action.id for action in actions}) == len(actions)
        for action in actions:
            assert str(action.hint) not in ("", str(action.text))
            is_button = action.toolbar or (action.menu is Menu.TOOLS and not action.submenu)
            assert action.icon or not is_button
            for keys in action.default_keys():
                assert keys.toString(), action.id
                assert list(rivals(action, keys, scopes, settings)) == [], action.id


@each_kind
def test_every_input_has_a_name_and_takes_the_keyboard(user, entry):
    user.show_example(entry)
    for root in (user.editor, *user.window.page.panels.values()):
        for widget in (root, *root.findChildren(QWidget)):
            is_input = isinstance(widget, INPUTS | QLineEdit | QPlainTextEdit)
            if is_input and not is_part_of_another(widget):
                caption = widget.text() if isinstance(widget, QAbstractButton) else ""
                assert widget.accessibleName() or caption, widget
                in_group = isinstance(widget, QAbstractButton) and widget.group()
                assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus or in_group, widget


def is_part_of_another(widget):
    parent = widget.parentWidget()
    while parent is not None and not isinstance(parent, INPUTS | QLineEdit):
        parent = parent.parentWidget()
    return parent is not None or isinstance(widget, QScrollBar | QHeaderView)


@each_drawn_kind
def test_the_example_has_no_problems_and_rests_when_motion_is_reduced(user, entry):
    user.window.settings.set("reduced_motion", True)
    user.show_example(entry)
    assert list(user.problems) == []
    user.wait_until(lambda: not any(each.isActive() for each in user.window.findChildren(QTimer)))


@each_drawn_kind
def test_every_command_and_button_can_be_used_and_undone(user, entry):
    """An exception in any of their slots fails this too."""
    user.window.settings.set("reduced_motion", True)
    user.show_example(entry)
    document, example = user.document, user.state
    commands = [bound for _, bound in user.editor.commands.pairs]
    panels = user.window.page.panels.values()
    buttons = [button for panel in panels for button in panel.findChildren(QAbstractButton)]
    refusing = QTimer(interval=15)
    refusing.timeout.connect(
        lambda: (dialog := QApplication.activeModalWidget()) and dialog.close()
    )
    refusing.start()
    for use in [*(each.trigger for each in commands), *(each.click for each in buttons)]:
        if not shiboken6.isValid(use.__self__):
            continue  # The inspector makes its forms anew for each selection.
        user.window.show_document(document)
        use()
        user.window.finish_editing(document)
    refusing.stop()
    assert document.committed != example
    document.go_to(0)
    assert document.state == example


@each_drawn_kind
def test_a_refusal_leaves_the_status_bar_at_the_next_step(user, entry):
    user.new(entry.name)
    QApplication.clipboard().setText("?")
    user.run("edit.paste")
    assert "clipboard holds" in user.window.status.currentMessage()
    user.document.commit(Text("Paste"), entry.kind().example())
    assert user.window.status.currentMessage() == ""


@pytest.mark.parametrize("kind", ["dungeon", "scene"])
def test_history_names_a_stroke_after_its_tool(user, kind):
    user.new(kind)
    view = user.editor.findChild(Canvas).viewport()
    for row, (tool, name) in enumerate((("brush", "Brush"), ("rectangle", "Rectangle"))):
        user.run(f"tool.{tool}")
        start = view.rect().center() + QPoint(-60, 50 * row)
        user.drag(view, start, start + QPoint(120, 10))
        user.settle()
        assert str(user.document.history.steps[-1].label) == name


EDIT_AND_WAIT = """
import sys
from pathlib import Path
from workbench.core import Text
from workbench_ui.cli import main
from workbench_ui.app.session import Session

def edit_each(session, files, begin=Session.begin):
    begin(session, files)
    session.parent().file_commands.open_examples()
    for document in session.parent().documents():
        document.commit(Text("Edit"), document.kind.new())
        written = document.kind.write(document.state, document.kind.formats[0].suffix)
        Path(sys.argv[1], document.kind.name).write_bytes(written.data)

Session.begin = edit_each
main([])
"""


def test_work_of_each_kind_survives_a_kill(start, qtbot, home, tmp_path):
    Settings().set("sokoban.live", False)
    with subprocess.Popen([sys.executable, "-c", EDIT_AND_WAIT, tmp_path]) as program:
        try:
            qtbot.waitUntil(
                lambda: (
                    len(list(home.glob("data/recovery/*/*.draft"))) == len(KINDS.generated)
                    and not list(home.glob("data/recovery/*/starting"))
                ),
                timeout=60_000,
            )
        finally:
            program.kill()
    user = start(Session)
    with user.answering("Recover"):
        user.window.findChild(Session).begin([])
    documents = user.window.documents()
    assert sorted(each.kind.name for each in documents) == ["dungeon", "planet", "scene", "sokoban"]
    for document in documents:
        written = document.kind.write(document.state, document.kind.formats[0].suffix)
        assert written.data == (tmp_path / document.kind.name).read_bytes()
        assert document.modified


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_no_key_collides_with_altgr_or_with_macos(user, monkeypatch, platform):
    actions = [action for each in scopes_of(user.window).values() for action in each]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        keys = {keys.toString() for action in actions for keys in action.default_keys()}
    assert [each for each in keys if "Ctrl+Alt" in each] == []
    if platform == "darwin":
        taken = ["Tab", "Shift+Tab", "Space", "H", "M", "`", "Shift+3", "Shift+4", "Shift+5"]
        assert keys & {f"Ctrl+{each}" for each in taken} == set()
