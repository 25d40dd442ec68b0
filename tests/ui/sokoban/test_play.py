"""Playing, in the real window."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from workbench.sokoban import Board, Collection, Level, Solution
from workbench.sokoban.play.scores import Scores
from workbench_ui.sokoban.panels.solutions import SOLUTIONS

ROOM = Board.parse("########|#      #|#@ $ . #|#      #|########")


@pytest.fixture
def editor(user):
    stored = (Solution("rRR", "Best"), Solution("rR*R", "Halfway"), Solution("ll", "Old"))
    user.open_state("sokoban", Collection((Level(ROOM), Level(ROOM, solutions=stored))))
    user.press("F5")
    return user.editor


def color_at(user, cell):
    point = user.editor.canvas.position_of(cell) * user.editor.devicePixelRatioF()
    return user.pixels(user.editor.canvas)[point.y() + 16, point.x() - 4, :3].astype(int)


def test_keys_are_queued_and_undo_follows_the_game(user, editor, monkeypatch):
    with monkeypatch.context() as patch:  # No time passes, however busy the machine is.
        patch.setattr("workbench_ui.editor.clock.time", SimpleNamespace(monotonic=lambda: 0.0))
        user.press("W", "D", "Right", "Right", "Right", "S", "Down", "A")
        assert (editor.playing.play.done, editor.view.position.moves) == ("urrrrddl", 0)
    user.settle()
    assert editor.view.position == editor.playing.play.position
    assert editor.play_bar.counters.text() == "8 moves, 0 pushes"
    user.press("Ctrl+Z", "Home", "Ctrl+Z")
    assert editor.playing.play.done == "urrrrdd"
    assert not user.document.edited


def test_esc_lets_go_of_a_box_and_then_stops_a_game_that_is_kept(user, editor):
    user.press("Right")
    user.draw((3, 2))
    assert editor.play_tool.routes
    user.press("Esc")
    assert editor.playing.play
    assert not editor.play_tool.routes
    user.press("Esc")
    assert editor.playing.play is None
    user.press("F5")
    assert editor.playing.play.done == "r"


def test_click_swipe_and_drag(user, editor):
    play = editor.playing.play
    user.draw((2, 1))
    user.draw((5, 3), (6, 3))
    assert (play.index, play.position.player) == (3, (3, 1))
    user.draw((3, 2))
    assert editor.play_tool.routes.targets & {(5, 2), (2, 2), (1, 1)} == {(5, 2), (2, 2)}
    user.draw((4, 2))
    assert play.position.boxes == ((4, 2),)
    user.draw((4, 2), (5, 2))
    assert play.solution


def test_a_deadlock_is_red_and_can_be_undone(user, editor):
    red, green, _ = color_at(user, (3, 2))
    assert green > 0.63 * red
    user.press("Down", "Right", "Right", "Up", "Left")
    user.settle()
    red, green, _ = color_at(user, (3, 1))
    assert green < 0.6 * red
    user.click(editor.headline.offers["sokoban.undo_deadlock"])
    assert editor.playing.play.done == "drr"
    plain = user.pixels(editor.canvas)
    user.press("X")
    assert (user.pixels(editor.canvas) != plain).any()


def test_a_win_is_recorded_stored_in_one_click_and_offers_the_next_level(user, editor):
    user.press("Right", "Right", "Right")
    assert Scores().best(ROOM) == (3, 2)
    assert not user.document.edited
    user.click(editor.headline.offers["sokoban.store_solution"])
    assert editor.current.level.solutions == (Solution("rRR", "Solution 3/2"),)
    assert not editor.headline.offers["sokoban.store_solution"].isVisible()
    user.click(editor.headline.offers["sokoban.next_level"])
    assert (editor.current.index, editor.playing.play.done) == (1, "rRR")  # The same board.
    user.press("Home", "Right")
    assert editor.playing.play.done == "r"


def test_stored_moves_are_listed_played_named_copied_and_deleted(user, editor):
    user.press("PgDown")
    panel = user.panel(SOLUTIONS)
    assert [panel.list.item(row).text() for row in range(3)] == [
        "Best\n3 moves, 2 pushes\n1 box line, 1 box change",
        "Halfway\nSaved after 2 moves, 1 push",
        "Old\nIllegal at move 1",
    ]
    user.run("sokoban.watch_solution")
    user.wait_until(lambda: editor.playing.play.solution)
    assert Scores().best(ROOM) is None
    QTest.keyClick(editor.play_bar.scrubber, Qt.Key.Key_Left)
    assert editor.view.position.moves == 2
    user.click_row(panel.list, 1)
    with user.answering(
        lambda dialog: (user.type_into(dialog.findChild(QLineEdit), "Mine"), dialog.accept())
    ):
        user.run("sokoban.name_solution")
    user.run("sokoban.copy_solution")
    assert QApplication.clipboard().text() == "rR*R"
    user.click_row(panel.list, 2)
    user.run("sokoban.delete_solution")
    assert [each.title for each in editor.current.level.solutions] == ["Best", "Mine"]


def test_moves_on_the_clipboard_saved_positions_and_a_new_level(user, editor):
    QApplication.clipboard().setText("2r\n")
    user.press("Ctrl+V", "Ctrl+Shift+C", "Z", "Ctrl+B", "Y")
    assert QApplication.clipboard().text() == "rR"
    assert not user.document.edited
    user.run("sokoban.store_game")
    assert editor.current.level.solutions == (Solution("r*R", "Position 1"),)
    user.run("sokoban.position_as_level")
    assert (editor.current.index, editor.current.level.board.rows[2]) == (1, "#  @$. #")


def test_reverse_play_ends_in_a_forward_solution(user, editor):
    user.press("Shift+F5")
    user.draw((4, 2))
    user.press("Left", "Left", "Ctrl+Return")
    assert editor.current.level.solving_moves == ("rRR",)
