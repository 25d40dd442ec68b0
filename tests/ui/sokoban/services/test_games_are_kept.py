"""Each way of leaving a game and coming back, with real keys and clicks."""

import os
import subprocess
import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.ui.driver import LEFT
from workbench import sokoban
from workbench.grid.turning import CLOCKWISE
from workbench.sokoban import Board, Collection, Level, Solution
from workbench_ui.app.session import Session
from workbench_ui.editor import docks
from workbench_ui.sokoban.panels.games import GAMES

HALL = Board.parse("#########|#       #|#@ $   .#|#       #|#########")
CELL = Board.parse("#####|#@$.#|#####")
PACK = Collection((Level(CELL, "Cell"), Level(HALL, "Hall", solutions=(Solution("rRRRR"),))))
BEGUN = "ur*d"
KILLED_IN_PLAY = """
import os, sys
from pathlib import Path
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from benchmarks.harness import real_window, run_until
with real_window() as window:
    window.file_commands.open_path(Path(sys.argv[1]))
    window.activateWindow()
    run_until(lambda: window.editor and window.is_settled() and window.isActiveWindow())
    for key in ("PageDown", "F5", "Up", "Right", "Down", "Backspace"):
        QTest.keyClick(window.windowHandle(), getattr(Qt.Key, f"Key_{key}"))
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def path(tmp_path):
    sokoban.save(PACK, tmp_path / "pack.sok")
    return tmp_path / "pack.sok"


def begin(user, path):
    user.open(path)
    user.press("PgDown", "F5", "Up", "Right", "Down", "Ctrl+Z")
    assert game(user) == BEGUN
    return user


@pytest.fixture
def player(user, path):
    return begin(user, path)


def game(user):
    return user.editor.playing.play.saved


def cards(user):
    view = user.panel(GAMES).list
    return [view.item(row).text() for row in range(view.count())]


def double_click(user, row):
    view = user.panel(GAMES).list
    user.click_row(view, row)
    QTest.mouseDClick(view.viewport(), LEFT, pos=view.visualItemRect(view.item(row)).center())


def test_changing_level_editing_reverse_play_and_watching(player):
    for keys in (("PgUp", "PgDown"), ("F5", "F5"), ("Shift+F5", "Left", "F5", "F5")):
        player.press(*keys)
        assert game(player) == BEGUN
    for row in (0, 1):
        player.click_row(player.panel(docks.LEVELS).list, row)
    player.press("Ctrl+Y", "Ctrl+Z", "F5")
    player.draw((5, 1))
    player.press("F5")
    assert game(player) == BEGUN
    player.press("F5", "Ctrl+Z", "F5")
    assert game(player) == BEGUN
    player.run("sokoban.watch_solution")
    player.press("]", "]", "]")
    player.wait_until(lambda: player.editor.playing.play.solution)
    player.click(player.editor.headline.offers["sokoban.my_game"])
    assert (game(player), player.editor.playing.speed) == (BEGUN, 8)
    assert player.editor.scores.best(HALL) is None


def test_closing_the_tab_and_a_restart(start, path):
    first = begin(start(lambda window: Session(window).begin([path])), path)
    first.press("Ctrl+W")
    first.open(path)
    assert game(first) == BEGUN
    first.window.close()
    second = start(lambda window: Session(window).begin([]))
    second.settle()
    assert (second.editor.current.index, game(second)) == (1, BEGUN)


def test_a_kill(user, path):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_PLAY, path], env=environment)
    assert abs(killed.returncode) == 9
    user.open(path)
    assert (user.editor.current.index, game(user)) == (1, BEGUN)


def test_two_windows_keep_both_games(start, player, path):
    other = start()
    other.open(path)
    other.press("Left")
    player.press("Right")
    lines = {each.line for each in other.editor.keeper.games.of(HALL)}
    assert lines == {"urd", "url", "urr"}
    assert cards(player)[:2] == ["In play\n3 / 0", "Branch at move 3\n3 / 0"]


def test_play_never_edits_and_turning_turns_the_view(player):
    editor = player.editor
    QApplication.clipboard().setText(str(CELL))
    player.press(*"EBLRGOC12345", "Shift+O", "Ctrl+A", "Ctrl+X", "Ctrl+V", "Ctrl+D", "Ctrl+L")
    player.press("Alt+Up", "T")
    assert (game(player), editor.drawing.tools.current.id) == (BEGUN, "tool.brush")
    player.press("Down", "Shift+H", "Down")
    assert game(player) == "urrr*"
    player.draw(editor.view.to_surface((7, 1)))
    assert editor.view.to_surface((7, 1)) == (1, 7)
    assert game(player) == "urrrrrr*"
    assert not player.document.can_undo


def test_a_drag_is_undone_whole_even_after_leaving(player):
    player.draw((3, 2), (6, 2))
    player.press("PgUp", "PgDown", "Ctrl+Z")
    assert game(player) == "ur*dRRR"
    player.press("Ctrl+Y", ",")
    assert game(player) == "urdRR*R"
    assert player.editor.play_bar.box_counters.text() == "1 box line, 1 change"


def test_named_positions_stand_side_by_side_and_never_change(player):
    player.press("Ctrl+B", "Down", "Right", "Ctrl+B")
    with player.answering(
        lambda dialog: (player.type_into(dialog.findChild(QLineEdit), "Pushed"), dialog.accept())
    ):
        player.run("sokoban.name_game")
    assert cards(player) == ["In play\n4 / 1", "Position 1\n2 / 0", "Pushed\n4 / 1"]
    double_click(player, 1)
    assert game(player) == BEGUN
    player.press("Right")
    double_click(player, 2)
    assert cards(player) == [
        "In play\n4 / 1",
        "Position 1\n2 / 0",
        "Pushed\n4 / 1",
        "Branch at move 3\n3 / 0",
        "Branch at move 4\n3 / 0",
    ]
    player.click_row(player.panel(GAMES).list, 3)
    with player.answering("Delete"):
        player.press("Del")
    assert len(cards(player)) == 4


def test_my_solutions_are_exported_stored_and_posted(player, path):
    player.press("Down", *["Right"] * 4, "Home", "Down", "PgUp", "Right")
    with player.answering(path):
        player.run("sokoban.export_my_solutions")
    assert sokoban.load(path) == PACK
    with player.answering(path.with_name("mine.sok")):
        player.run("sokoban.export_my_solutions")
    mine = sokoban.load(path.with_name("mine.sok"))
    assert [level.solving_moves for level in mine.levels] == [("R",), ("urdRRRR",)]
    player.run("sokoban.copy_for_forum")
    player.run("sokoban.store_my_solutions")
    assert [x.solving_moves for x in player.state.levels] == [("R",), ("rRRRR", "urdRRRR")]
    stored = player.state
    player.run("sokoban.store_my_solutions")
    assert player.state is stored
    player.press("F5", "Ctrl+Z", "Ctrl+V")
    assert (player.state.levels[1].title, player.state.levels[1].solving_moves) == ("Cell", ("R",))


def test_a_line_that_is_left_stays_and_is_found_again(player):
    player.press("Down", "Right", "Right", "Home", "P")
    player.wait_until(lambda: player.editor.playing.play.index)
    player.press("P", "Home", "Down")
    assert (game(player), cards(player)) == ("d*", ["In play\n1 / 0", "Another game\n5 / 2"])
    double_click(player, 1)
    assert game(player) == "urdRR*"
    player.press("Home", "Down")
    assert game(player) == "d*"
    player.press("Backspace", "Up")
    assert (game(player), len(cards(player))) == ("u*rdRR", 2)


def test_an_arrow_during_a_replay_keeps_the_moves_on_show(player):
    QApplication.clipboard().setText("drruL")
    player.press("F5", "Ctrl+V", "Home", "Right")
    assert game(player) == "r*"
    assert "drrUl*" in [each.moves for each in player.editor.keeper.games.of(HALL)]


def test_leaving_a_reverse_line_keeps_it(player):
    player.press("Shift+F5", "Right", "Home", "Up")
    lines = [each.line.partition("]")[2] for each in player.editor.keeper.games.of(HALL)]
    assert [line.lower() for line in lines] == ["", "r", "u"]


def test_games_and_wins_follow_a_level_through_edits_where_they_work(player, path):
    def kept():
        board = player.editor.current.level.board
        games = {(each.name, each.moves) for each in player.editor.keeper.games.of(board)}
        return games, player.editor.scores.solutions(board)

    player.press("Ctrl+B", "Down", *["Right"] * 4, "F5")
    everything = ({("Position 1", BEGUN), ("", "urdRRRR*")}, ("urdRRRR",))
    player.press("1")
    player.draw((5, 3))
    assert kept() == everything
    player.draw((5, 2))
    assert kept() == ({("Position 1", BEGUN), ("", "urdR*")}, ())
    player.press("4")
    player.draw((7, 3))
    player.press("2")
    player.draw((5, 2))
    player.press("1")
    player.draw((7, 3))
    assert kept() == everything
    player.press("Ctrl+S", "Ctrl+W")
    player.open(path)
    assert kept() == everything


def test_every_branch_is_taken_up_again_from_its_fork(user, path):
    begin(user, path)
    user.press("Right", "Right", "Ctrl+Z", "Ctrl+Z", "Left", "Down")
    reached = []
    for _ in range(3):
        user.press("/")
        reached.append(game(user))
    assert sorted(reached) == ["ur*d", "ur*ld", "ur*rr"]
    assert len(user.editor.keeper.games.of(HALL)) == 3
    assert user.panel(GAMES).list.item(1).text().startswith("Branch at move 3")


def test_a_player_from_another_program_keeps_their_progress(user, path, tmp_path):
    theirs = Level(HALL, solutions=(Solution("rRRRR"), Solution("ur*d", "Snapshot"))).turned(
        CLOCKWISE
    )
    sokoban.save(Collection((theirs,)), other := tmp_path / "theirs.sok")
    user.open(path)
    before = user.state
    with user.answering(other):
        user.run("sokoban.import_my_solutions")
    assert (user.editor.scores.solutions(HALL), user.state) == (("rRRRR",), before)
    assert user.window.statusBar().currentMessage().endswith("Solved in this pack: 1 of 2")
    assert [(x.name, x.moves) for x in user.editor.keeper.games.of(HALL)] == [("Snapshot", BEGUN)]


def test_my_own_win_is_a_solution_that_the_analysis_knows(user):
    user.open_state("sokoban", Collection((Level(CELL), Level(HALL))))
    user.editor.scores.record(HALL, "udrRRRR")
    user.press("F5", "Right")
    assert user.editor.advisor.findings.verdict.moves == "R"
    user.press("PgDown")
    assert user.editor.advisor.findings.verdict.moves == "udrRRRR"
