import os
import sys
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication

from tests.ui.toy import KIND, Dots
from workbench.core import Text
from workbench.io import storage
from workbench.io.drafts import read_draft
from workbench.kind_table import KINDS
from workbench_ui.app import crashes
from workbench_ui.app.launch import Launch
from workbench_ui.app.session import Session
from workbench_ui.editor.docks import PROPERTIES, TOOLS
from workbench_ui.widgets.settings import Settings, wait_until_written


@pytest.fixture
def launch(start):
    """Starts the program as `workbench` does, answering whatever it asks.

    The first start without files goes on to open the example.
    """
    users = []

    def run(*answers, files=()):
        user = start(Session)
        user.session = user.window.findChild(Session)
        with user.answering(*answers) as user.seen:
            user.session.begin(files)
        if not (users or files or user.window.documents()):
            user.run("help.examples")
        users.append(user)
        user.settle()
        return user

    return run


def names(user):
    return [document.name for document in user.window.documents()]


def drafts(home):
    return list(home.glob("data/recovery/*/*.draft"))


def die(user):
    """Leave what a killed process leaves: its drafts, and a lock that nobody holds."""
    user.session.recovery._lock.unlock()
    for timer in user.session.findChildren(QTimer) + user.session.recovery.findChildren(QTimer):
        timer.stop()
    user.window.hide()


def leave_unsaved_work(launch, home):
    user = launch()
    user.draw((4, 4))
    user.wait_until(lambda: drafts(home))
    user.session.recovery.mark_starting(False)
    return user


def test_a_launch_shows_the_last_tabs_and_layout(launch, tmp_path):
    first = launch()
    first.run("help.examples")
    assert names(first) == ["Dots example"]
    first.new("dots")
    first.save_as(tmp_path / "a.dots")
    first.window.docks.widgets[TOOLS].close()
    first.window.docks.widgets[PROPERTIES].setFloating(True)
    first.window.close()
    second = launch()
    assert (names(second), second.document.name) == (["Dots example", "a.dots"], "a.dots")
    assert second.window.docks.widgets[TOOLS].isHidden()
    assert second.window.docks.widgets[PROPERTIES].isFloating()


def test_a_tab_whose_file_has_gone_is_reported(launch, tmp_path):
    first = launch()
    first.save_as(tmp_path / "a.dots")
    first.window.close()
    (tmp_path / "a.dots").unlink()
    assert "a.dots: there is no such file" in launch("OK").seen[0]


def test_unsaved_work_comes_back_as_modified(launch, home):
    die(leave_unsaved_work(launch, home))
    second = launch("Recover")
    assert (second.state.cells, second.document.modified) == ({(1, 1), (4, 4)}, True)
    assert [file.parent for file in drafts(home)] == [second.session.recovery.folder]


def test_work_that_is_not_recovered_now_is_offered_again(launch, home):
    die(leave_unsaved_work(launch, home))
    launch("Not Now").window.close()
    launch("Discard").window.close()
    assert drafts(home) == []


def test_a_running_copy_keeps_its_drafts_and_its_tabs(launch, home):
    leave_unsaved_work(launch, home)
    before = drafts(home)
    second = launch()
    assert names(second) == []
    second.window.close()
    assert drafts(home) == before


def test_a_saved_document_has_no_draft(launch, home, tmp_path):
    user = leave_unsaved_work(launch, home)
    user.save_as(tmp_path / "a.dots")
    user.wait_until(lambda: not drafts(home))
    assert not user.document.modified


def test_a_damaged_draft_is_set_aside(launch, home):
    die(leave_unsaved_work(launch, home))
    drafts(home)[0].write_text("damaged")
    assert "could not be recovered" in launch("OK").seen[0]
    assert [file.read_text() for file in home.glob("data/*.damaged")] == ["damaged"]


def test_a_start_that_died_is_not_repeated(launch, tmp_path):
    first = launch()
    first.save_as(tmp_path / "a.dots")
    first.session.recovery.mark_starting(True)
    die(first)
    second = launch("OK")
    assert names(second) == []
    assert second.window.file_commands.recent() == [tmp_path / "a.dots"]


def test_damaged_settings_do_not_stop_the_start(launch, home):
    (home / "config").mkdir()
    (home / "config" / "settings.json").write_text("{oops")
    user = launch()
    assert names(user) == ["Dots example"]
    assert "set aside" in user.window.status.currentMessage()
    assert [file.read_text() for file in home.glob("config/*.damaged-*")] == ["{oops"]


def test_a_bug_rescues_the_work_is_logged_and_is_told_once(launch, home, monkeypatch, caplog):
    user = launch()
    user.draw((4, 4))
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(crashes, "start_log", lambda path: None)
    crashes.CrashGuard(user.window, user.session.recovery).install()
    with user.answering("OK") as seen:
        for _ in range(2):
            QTimer.singleShot(0, lambda: 1 / 0)
    assert "unsaved work is safe" in seen[0]
    assert len(drafts(home)) == 1
    assert caplog.text.count("ZeroDivisionError") == 1


def test_closing_twice_keeps_the_tabs(launch):
    first = launch()
    first.window.close()
    QApplication.sendEvent(first.window, QCloseEvent())
    assert names(launch()) == ["Dots example"]


def test_the_current_tab_is_remembered_through_a_kill(launch, tmp_path):
    first = launch()
    first.new("dots")
    first.save_as(tmp_path / "a.dots")
    first.session.recovery.mark_starting(False)
    die(first)
    assert launch().document.name == "a.dots"


def test_recovered_work_says_that_its_file_has_changed_since(launch, home, tmp_path):
    first = launch()
    first.save_as(tmp_path / "a.dots")
    first.draw((4, 4))
    first.session.recovery.rescue()
    first.session.recovery.mark_starting(False)
    die(first)
    first.window.dispose()
    storage.save(KIND, Dots(), tmp_path / "a.dots")
    second = launch("Recover", "Keep Mine")
    assert "changed by another program" in second.seen[1]
    assert (second.state.cells, second.document.modified) == ({(1, 1), (4, 4)}, True)


def test_a_draft_follows_its_document_to_a_new_file(launch, home, tmp_path):
    user = launch()
    user.draw((4, 4))
    user.session.recovery.rescue()
    user.document.mark_saved(None, tmp_path / "a.dots", "digest")
    user.session.recovery.rescue()
    assert read_draft(drafts(home)[0]).path == tmp_path / "a.dots"


def test_a_reader_with_a_bug_does_not_stop_the_start(launch, tmp_path, monkeypatch, caplog):
    for name in ("a.dots", "b.dots"):
        storage.save(KIND, Dots(), tmp_path / name)
    monkeypatch.setattr(storage, "parse", lambda _, __, path: {"b.dots": Dots()}[path.name])
    user = launch("OK", files=[tmp_path / "a.dots", tmp_path / "b.dots"])
    assert names(user) == ["b.dots"]
    assert "met a bug" in user.seen[0]
    assert "KeyError" in caplog.text


SLC = b"""<?xml version="1.0" encoding="ISO-8859-1"?>
<SokobanLevels><Title>Caf\xe9</Title><Url>kept</Url><LevelCollection>
<Level Id="1"><L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>"""
XSB = b"; Caf\xe9\r\n\r\n#####\r\n#@$.#\r\n#####\r\n"


@pytest.mark.parametrize("catalog", [KINDS])
@pytest.mark.parametrize(("name", "data"), [("a.slc", SLC), ("a.xsb", XSB)], ids=["slc", "xsb"])
def test_recovered_work_saves_as_the_original_would_have(launch, tmp_path, name, data):
    path = tmp_path / name
    path.write_bytes(data)
    first = launch(files=[path])
    first.document.edit(Text("Rename"), lambda state: replace(state, title="Thé"))
    expected = first.document.kind.write(first.state, path.suffix).data
    first.session.recovery.rescue()
    first.session.recovery.mark_starting(False)
    die(first)
    first.window.dispose()
    launch("Recover").press("Ctrl+S")
    assert path.read_bytes() == expected


def test_work_is_offered_though_the_dead_copys_process_id_is_in_use_again(launch, home):
    first = leave_unsaved_work(launch, home)
    lock = first.session.recovery.folder / "lock"
    naming_this_process = lock.read_bytes()
    die(first)
    lock.write_bytes(naming_this_process)
    assert launch("Recover").state.cells == {(1, 1), (4, 4)}


@pytest.mark.parametrize("replaced", [True, False])
def test_a_kill_during_our_own_save_is_not_blamed_on_another_program(launch, tmp_path, replaced):
    first = launch()
    first.save_as(path := tmp_path / "a.dots")
    before = path.read_bytes()
    first.draw((4, 4))
    first.session.recovery.rescue()
    first.session.recovery.mark_starting(False)
    first.window.documents_changed.disconnect(first.session.recovery._schedule)
    first.session.recovery._delay.stop()
    first.press("Ctrl+S")
    die(first)
    first.window.dispose()
    if not replaced:
        path.write_bytes(before)
    second = launch() if replaced else launch("Recover")
    with second.answering():
        second.press("Ctrl+S")
    assert storage.load(KIND, path).cells == {(1, 1), (4, 4)}


def test_a_file_from_finder_waits_until_recovery_has_been_offered(launch, start, home, tmp_path):
    die(leave_unsaved_work(launch, home))
    for name in ("early.dots", "late.dots"):
        storage.save(KIND, Dots(), tmp_path / name)

    def hand_over(window, name):
        window.findChild(Launch).eventFilter(window, QFileOpenEvent(str(tmp_path / name)))

    def recover(dialog):
        hand_over(user.window, "late.dots")
        user.qtbot.wait(250)
        assert names(user) == []
        user.click(dialog.defaultButton())

    user = start()
    Launch(user.window, Session(user.window), [])
    hand_over(user.window, "early.dots")
    with user.answering(recover):
        user.window.first_painted.emit()
    user.wait_until(lambda: len(names(user)) == 3)
    assert names(user) == ["Dots example", "early.dots", "late.dots"]


def test_settings_are_not_synced_on_the_interface_thread(user, monkeypatch):
    wait_until_written()
    syncing = set()
    monkeypatch.setattr(os, "fsync", lambda _: syncing.add(threading.current_thread()))
    for number in range(50):
        user.window.settings.set("number", number)
    assert Settings().get("number", 0) == 49
    assert syncing
    assert threading.main_thread() not in syncing
