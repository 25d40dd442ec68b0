import gc
import sys
import threading
import weakref

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from workbench_ui.app.interpreter import Collector


def test_an_editor_prepares_on_a_thread_and_a_bug_in_that_costs_no_document(
    dots, saved, monkeypatch
):
    threads = []

    def prepare(state):
        threads.append(threading.current_thread())
        raise ZeroDivisionError

    monkeypatch.setattr(type(dots.window.editor), "prepare", prepare)
    dots.press("Ctrl+W")
    dots.window.file_commands.open_path(saved)
    dots.new("dots")
    assert [page.editor is not None for page in dots.window.pages()] == [True, True]
    assert len(threads) == 2
    assert threading.main_thread() not in threads


def test_a_long_collection_waits_for_a_closed_tab_and_an_absent_user_or_for_three_tabs(
    user, monkeypatch
):
    collector, done = Collector(user.window), []

    def collects(blocks, state=Qt.ApplicationState.ApplicationActive):
        user.settle()
        done.clear()
        with monkeypatch.context() as patch:
            patch.setattr(gc, "collect", lambda: done.append(True))
            patch.setattr(sys, "getallocatedblocks", lambda: blocks)
            patch.setattr(QGuiApplication, "applicationState", lambda: state)
            collector.collect()
        return bool(done)

    assert collects(500_000)
    assert not collects(5_000_000)
    assert not collects(5_000_000, Qt.ApplicationState.ApplicationInactive)
    user.new("dots")
    user.press("Ctrl+W")
    user.wait_until(lambda: collector._closed)
    assert not collects(5_000_000)
    assert collects(5_000_000, Qt.ApplicationState.ApplicationInactive)
    for _ in range(3):
        user.new("dots")
        user.press("Ctrl+W")
    user.wait_until(lambda: collects(5_000_000))
    assert not collects(5_000_000)
    collector.stop()


@pytest.mark.parametrize("is_closed_between", [False, True])
def test_an_opened_documents_panels_come_a_turn_after_its_editor(dots, saved, is_closed_between):
    dots.press("Ctrl+W")
    window = dots.window
    window.file_commands.open_path(saved)
    (page,) = window.pages()
    assert (page.editor is not None, page.panels, window.is_settled()) == (True, {}, False)
    if is_closed_between:
        window.remove_document(page.document)
    dots.settle()
    assert [bool(each.panels) for each in window.pages()] == ([] if is_closed_between else [True])


def test_a_closed_documents_steps_are_freed_after_the_collection(user, monkeypatch):
    collector = Collector(user.window)
    user.new("dots")
    step = weakref.ref(user.window.documents()[-1].history.steps[0])
    user.press("Ctrl+W")
    user.settle()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 0)
    user.wait_until(lambda: collector._closed)
    collector.collect()
    assert step() is not None
    user.wait_until(lambda: step() is None)
    collector.stop()
