"""Things that happen while something else is under way."""

import threading
import time
from dataclasses import replace

import pytest
import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDoubleSpinBox, QLabel

from tests.ui.driver import LEFT
from tests.ui.toy import DotsEditor, paint
from workbench.core import Text
from workbench.core.parameters import Parameter
from workbench.core.progress import report
from workbench.grid.cells import Rect
from workbench_ui.editor.docks import PROPERTIES, TOOLS
from workbench_ui.editor.selection import SelectTool
from workbench_ui.widgets import text_input
from workbench_ui.widgets.dialogs import is_waiting, wait_for
from workbench_ui.widgets.form import field_for
from workbench_ui.widgets.jobs import Job, board
from workbench_ui.widgets.keyvalues import KeyValueEditor


@pytest.fixture
def gate(impatient):
    """Slow work waits for this."""
    event = threading.Event()
    yield event
    event.set()


def adding(cell, gate):
    def change(dots):
        gate.wait()
        return replace(dots, cells=dots.cells | {cell})

    return change


def steps(user):
    return [str(step.label) for step in user.document.history.steps[1:]]


def test_a_slow_edit_is_not_lost_to_the_next(dots, gate):
    for x, name in enumerate(["Doors", "Roll", "Roll", None, "Keys"]):
        dots.document.edit(name and Text(name), adding((x, 0), gate), supersedes=True)
    gate.set()
    dots.document.settle()
    assert steps(dots) == ["Doors", "Roll", "Keys"]
    assert dots.state.cells == {(0, 0), (2, 0), (4, 0)}


def test_two_slow_edits_of_one_name_are_both_made(dots, gate):
    for x in range(2):
        dots.document.edit(Text("Place"), adding((x, 0), gate))
    gate.set()
    dots.settle()
    assert (steps(dots), dots.state.cells) == (["Place", "Place"], {(0, 0), (1, 0)})


def test_a_slow_stroke_never_holds_the_pointer_and_is_one_whole_step(dots, gate, monkeypatch):
    brush, canvas = dots.editor.canvas.tool, dots.editor.canvas
    monkeypatch.setattr(brush, "_paint", lambda *given: gate.wait() and paint(*given))
    dots.draw((3, 3), (4, 3), (5, 3), release=False)
    assert (dots.state.cells, dots.document.computing) == (set(), True)
    # The release waits, and its progress takes the keyboard from the canvas.
    opening = QTimer(interval=10)
    opening.timeout.connect(lambda: canvas.hasFocus() or gate.set())
    opening.timeout.connect(lambda: QApplication.activeModalWidget() and canvas.clearFocus())
    opening.start()
    dots.qtbot.mouseRelease(canvas.viewport(), LEFT, pos=canvas.position_of((6, 3)))
    opening.stop()
    assert (steps(dots), dots.state.cells) == (["Paint"], {(x, 3) for x in range(3, 7)})


@pytest.mark.parametrize("patient", [True, False])
def test_a_caller_can_wait_for_a_slow_edit_and_cancel_drops_it(dots, gate, patient):
    def decide():
        if dialog := QApplication.activeModalWidget():
            gate.set() if patient else dots.qtbot.keyClick(dialog, Qt.Key.Key_Escape)

    deciding = QTimer(interval=10)
    deciding.timeout.connect(decide)
    deciding.start()
    assert dots.document.edit(Text("Doors"), adding((0, 0), gate), wait=True) == patient
    deciding.stop()
    gate.set()
    dots.settle()
    assert steps(dots) == ["Doors"] * patient


def test_cancelling_drops_the_edits_that_wait_too(dots, gate):
    for name in ("Doors", "Keys"):
        dots.document.edit(Text(name), adding((0, 0), gate))
    dots.wait_until(dots.window.status.job_cancel.isVisible)
    dots.click(dots.window.status.job_cancel)
    gate.set()
    dots.document.edit(Text("Roll"), adding((1, 0), gate))
    dots.settle()
    assert steps(dots) == ["Roll"]


def test_a_slow_edit_reports_its_progress_and_stops_when_cancelled(dots, impatient):
    def endless(state):
        while True:
            report(0.4)
            time.sleep(0.005)

    dots.document.edit(Text("Doors"), endless)
    dots.wait_until(lambda: dots.window.status.job_progress.value() == 40)
    dots.click(dots.window.status.job_cancel)
    dots.settle()
    assert steps(dots) == []


def test_quitting_outlasts_a_job_whose_tab_has_closed(dots):
    owner, results = QObject(), []
    Job(owner).start(lambda _: "late", results.append)
    shiboken6.delete(owner)
    board().shut_down()
    QApplication.processEvents()
    assert (board().runs, results) == ([], [])


def test_a_stroke_survives_a_slow_edit_that_lands_under_it(dots, gate):
    canvas = dots.editor.canvas
    dots.document.edit(Text("Doors"), adding((0, 0), gate))
    dots.draw((3, 3), (4, 3), release=False)
    gate.set()
    dots.settle()
    dots.qtbot.mouseRelease(canvas.viewport(), LEFT, pos=canvas.position_of((4, 3)))
    assert dots.state.cells == {(0, 0), (3, 3), (4, 3)}
    assert steps(dots) == ["Doors", "Paint"]


def test_the_window_stays_blocked_while_a_file_is_being_written(user, gate):
    blocked = []

    def try_to_get_out():
        if dialog := QApplication.activeModalWidget():
            user.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
            dialog.close()
            blocked.append(dialog.isVisible())
            gate.set()

    trying = QTimer(interval=10)
    trying.timeout.connect(try_to_get_out)
    trying.start()
    wait_for(user.window, Text("Saving"), lambda _: gate.wait(), cancellable=False)
    trying.stop()
    assert set(blocked) == {True}


def test_every_command_sees_what_is_being_typed(dots):
    line = dots.panel(PROPERTIES).form.fields["title"].line
    line.setFocus()
    dots.qtbot.keyClicks(line, "Crypt")
    dots.run("tool.brush")
    dots.settle()
    assert dots.state.options.title == "Crypt"


def test_a_save_confirms_a_number_in_any_spin_box(dots, saved):
    spin = QDoubleSpinBox(keyboardTracking=False)
    dots.editor.column.addWidget(spin)
    spin.show()
    spin.setFocus()
    spin.selectAll()
    dots.qtbot.keyClicks(spin, "7")
    dots.press("Ctrl+S")
    assert spin.value() == 7


def test_undo_drops_a_slow_edit_without_waiting_for_it(dots, gate):
    dots.document.edit(Text("Doors"), adding((0, 0), gate))
    dots.press("Ctrl+Z")
    gate.set()
    dots.settle()
    assert steps(dots) == []


@pytest.mark.parametrize("patient", [True, False])
def test_a_save_shows_progress_for_a_slow_edit_and_can_be_cancelled(dots, saved, gate, patient):
    def decide():
        if dialog := QApplication.activeModalWidget():
            gate.set() if patient else dots.qtbot.keyClick(dialog, Qt.Key.Key_Escape)

    dots.document.edit(Text("Doors"), adding((0, 0), gate))
    deciding = QTimer(interval=10)
    deciding.timeout.connect(decide)
    deciding.start()
    dots.press("Ctrl+S")
    deciding.stop()
    gate.set()
    dots.settle()
    assert (steps(dots)[-1], dots.document.modified) == ("Doors", not patient)


def test_quitting_asks_at_once_while_a_slow_edit_runs(dots, gate):
    dots.document.edit(Text("Doors"), adding((0, 0), gate))
    with dots.answering("Discard"):
        dots.press("Ctrl+Q")
    assert not dots.window.isVisible()
    gate.set()


def paragraph(user):
    notes = field_for(Parameter("", Text("Notes"), Text("Notes"), multiline=True))
    notes.changed.connect(lambda text: notes.show_value(text.strip()))
    user.editor.column.addWidget(notes)
    return notes, notes.text


def line(user):
    field = user.panel(PROPERTIES).form.fields["title"]
    return field, field.line


def property_value(user):
    editor = KeyValueEditor()
    editor.show_pairs([("key", "")])
    user.editor.column.addWidget(editor)
    return editor, editor.rows[0][1]


@pytest.mark.parametrize("make", [paragraph, line, property_value])
def test_typing_without_a_pause_is_committed_and_not_disturbed(dots, make, monkeypatch):
    monkeypatch.setattr(text_input, "_LONGEST_UNCOMMITTED_MS", 100)
    dots.new("dots")
    (owner, box), heard, typed = make(dots), [], ""
    owner.changed.connect(heard.append)
    owner.show()
    box.setFocus()
    while len(heard) < 3:
        assert len(typed) < 600
        dots.qtbot.keyClicks(box, "a ")
        typed += "a "
        dots.qtbot.wait(10)
    assert (box.toPlainText() if make is paragraph else box.text()) == typed


@pytest.mark.parametrize("part", ["_show", "panels"])
def test_a_document_whose_editor_fails_can_still_be_saved(dots, tmp_path, monkeypatch, part):
    with monkeypatch.context() as patch, dots.qtbot.captureExceptions() as raised:
        patch.setattr(DotsEditor, part, lambda *_: 1 / 0)
        dots.new("dots")
        dots.press("Ctrl+Tab", "Ctrl+Tab")
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]
    assert dots.window.windowTitle().startswith("Dots 2")
    assert dots.window.docks.widgets[TOOLS].isHidden()
    assert "can still be saved" in dots.window.page.findChild(QLabel).text()
    dots.save_as(tmp_path / "kept.dots")
    dots.press("Ctrl+W")
    assert (tmp_path / "kept.dots").exists()
    assert dots.window.docks.widgets[TOOLS].isVisible()


def test_any_preview_is_made_again_on_a_slow_edit_that_lands_under_it(dots, gate):
    dots.document.edit(Text("Doors"), adding((0, 0), gate))
    dots.document.edit(None, lambda old: replace(old, cells=old.cells | {(3, 3)}), wait=True)
    gate.set()
    dots.document.settle()
    dots.document.commit(Text("Resize"))
    assert (steps(dots), dots.state.cells) == (["Doors", "Resize"], {(0, 0), (3, 3)})
    dots.press("Ctrl+Z")
    dots.document.edit(Text("Keys"), adding((1, 0), gate))
    dots.settle()
    assert dots.state.cells == {(0, 0), (1, 0)}


def test_a_paste_does_not_take_back_a_slow_edit_that_lands_under_it(dots, gate):
    def put(state, cell):
        gate.set()
        while dots.document.computing and not dots.document.committed.cells:
            time.sleep(0.005)
        return replace(state, cells=state.cells | {cell})

    dots.document.edit(Text("Doors"), adding((0, 0), gate))
    QTimer.singleShot(20, gate.set)
    SelectTool(dots.document, None, lambda: None).paste(Rect(3, 3, 1, 1), put)
    dots.settle()
    assert (steps(dots), dots.state.cells) == (["Doors", "Paste"], {(0, 0), (3, 3)})


def test_no_verdict_is_shown_before_the_first_check_has_ended(user, gate, monkeypatch):
    monkeypatch.setattr("workbench_ui.app.problems.picture_problems", lambda *_: gate.wait() and [])
    user.window.commands["file.new.dots"].trigger()
    assert user.window.status.problems.isHidden()
    assert "No problems" not in user.window.page.problems.list.placeholder
    gate.set()
    user.settle()
    assert user.window.status.problems.isVisible()


@pytest.mark.parametrize(
    ("progress", "waits"), [(None, [2, 1]), (0.01, [1, 1]), (0.9, [2, 1])], ids=str
)
def test_the_window_does_not_wait_for_an_edit_known_to_be_slow(dots, monkeypatch, progress, waits):
    monkeypatch.setattr("workbench_ui.editor.document.PREVIEW_SECONDS", 0.0002)
    monkeypatch.setattr("workbench_ui.editor.document.STEP_SECONDS", 0.001)
    monkeypatch.setattr(Job, "fraction", progress)
    found = []
    for x in range(2):
        gate, asked = threading.Event(), []
        with monkeypatch.context() as patch:
            patch.setattr(Job, "wait", lambda job, seconds, asked=asked: asked.append(seconds))
            dots.document.edit(Text("Roll"), adding((x, 0), gate))
        time.sleep(0.05)
        gate.set()
        dots.settle()
        found.append(len(asked))
    assert found == waits


def test_a_command_counts_as_waiting_until_its_wait_has_returned(user, gate):
    """Qt still handles some events after the work is delivered. None may start a question."""
    seen = []

    def note():
        seen.append(is_waiting())

    def look_after_the_wait_does():
        board().changed.connect(note, Qt.ConnectionType.QueuedConnection)
        gate.set()

    QTimer.singleShot(0, look_after_the_wait_does)
    wait_for(user.window, Text("Work"), lambda _: gate.wait())
    board().changed.disconnect(note)
    assert (seen, is_waiting()) == ([True], False)
