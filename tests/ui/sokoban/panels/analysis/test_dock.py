"""The Analysis dock and its commands, in the real window and with real worker processes."""

import multiprocessing
import subprocess
import sys
from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from tests.ui.sokoban.panels.analysis.looking import ROOM, TWO_BOXES, button, card, note, square
from workbench.core import Text
from workbench.sokoban import Board, Level, Solution, rate, replay
from workbench.sokoban.analysis.verdict import Activity, Verdict
from workbench.sokoban.solver import SearchProgress
from workbench_ui.editor.docks import ANALYSIS, HISTORY
from workbench_ui.sokoban.panels.analysis.cards import Note
from workbench_ui.sokoban.panels.solutions import SOLUTIONS, OptimizerFooter
from workbench_ui.sokoban.services.analysis.live import LIVE
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.jobs import board

TRAPS = "#######|#  .  #|# $$$ #|#.#@#.#|#     #|#######"
DETOUR = Level(Board.parse(ROOM), solutions=(Solution("rrrrddlllluRR", "Mine"),))
# Easy to solve, but no search will ever prove its fewest moves.
HALL = ["#" * 20, "#@" + " " * 17 + "#", *["# $.  $.  $.  $.   #", f"#{' ' * 18}#"] * 7, "#" * 20]


def solve_deeper(user, mode):
    def choose(dialog):
        (form,) = [each for each in dialog.children() if hasattr(each, "fields")]
        form.fields["mode"].changed.emit(mode)
        form.fields["seconds"].changed.emit(3600)
        user.click(dialog.accept_button)

    with user.answering(choose):
        user.press("F7")


def test_the_verdict_follows_the_brush_and_undo(user, open_levels):
    editor = open_levels(ROOM)
    assert card(user) == ("Solvable in 2 pushes", "Fewest pushes, proved · 3 moves")
    user.press("4")
    user.draw((3, 2))
    assert card(user) == ("Not playable yet", "2 boxes, 1 goal")
    user.press("Ctrl+Z")
    assert editor.advisor.findings.activity is None
    assert editor.analysis.card.title.text() == "Solvable in 2 pushes"


def test_the_solution_plays_on_the_board_and_can_be_stored(user, open_levels):
    editor = open_levels(ROOM)
    user.press("F8")
    user.wait_until(lambda: editor.playing.play.solution == "dRR")
    user.click(button(editor.analysis, "Store the Solver’s Solution"))
    assert editor.current.level.solving_moves == ("dRR",)


def test_a_broken_level_shows_why_and_which_edit_did_it(user, open_levels):
    editor = open_levels(ROOM)
    before = square(user, (2, 2))
    user.press("1")
    for cell in ((5, 1), (1, 2), (5, 3)):
        user.draw(cell)
    user.draw((2, 1))
    assert card(user) == ("Unsolvable", "The marked box can never reach a goal.")
    assert editor.advisor.findings.verdict.cells == ((2, 2),)
    assert np.abs(square(user, (2, 2)) - before).sum() > 15
    model = user.panel(HISTORY).model()
    rows = [model.index(row, 0).data() for row in range(model.rowCount())]
    assert ["made it unsolvable" in row for row in rows] == [False, False, True, False, False]
    assert note(user, "culprit") == "It was solvable until “Brush: Wall”, marked in History."
    user.click(button(editor.analysis, "Undo What Broke It"))
    assert card(user)[0] == "Solvable in 2 pushes"
    assert editor.current.level.board == Board.parse("#######|#@#  ##|# $ . #|#    ##|#######")
    assert (note(user, "culprit"), user.problems) == (None, [])


def test_taking_back_the_culprit_keeps_the_edits_of_other_levels(user, open_levels):
    editor = open_levels(ROOM, TWO_BOXES)
    user.press("1")
    user.draw((1, 2))
    user.press("PgDown")
    user.draw((4, 1))
    other = editor.current.level
    user.press("PgUp")
    user.settle()
    user.run("sokoban.undo_culprit")
    assert [level.board for level in user.state.levels] == [Board.parse(ROOM), other.board]
    assert other.board != Board.parse(TWO_BOXES)


def test_a_level_that_was_never_solvable_as_drawn_gets_no_claim_about_its_past(user, open_levels):
    editor = open_levels(ROOM)
    user.press("3")
    user.draw((5, 3))
    user.press("4")
    user.draw((5, 1))
    assert (card(user)[0], note(user, "culprit")) == ("Unsolvable", None)
    assert not any(editor.history_note(step.state) for step in user.document.history.steps)


@pytest.mark.parametrize("is_live", [True, False])
def test_an_unsolvable_level_is_a_problem(user, open_levels, is_live):
    open_levels(ROOM, "########|#@$ $..#|########")
    user.window.settings.set(LIVE, is_live)
    user.press("PgDown")
    user.settle()
    assert [problem.code for problem in user.problems] == ["unsolvable"]


def test_the_difficulty_stands_beside_the_verdict_with_its_causes(user, open_levels):
    editor = open_levels(TRAPS)
    rating = rate(Board.parse(TRAPS))
    assert editor.analysis.card.gauge.text == f"{rating.difficulty:.0f}"
    assert f"{round(100 * rating.mistakes.share)}%" in note(user, "mistake")
    hottest = max(rating.mistakes.heat, key=rating.mistakes.heat.get)
    tinted = square(user, hottest)
    user.run("sokoban.show_mistakes")
    assert (square(user, hottest) != tinted).any()
    user.click(button(editor.analysis, "Play the Commonest Mistake"))
    user.wait_until(lambda: editor.playing.play.done == rating.mistakes.moves)


def test_a_different_best_solution_can_be_played(user, open_levels):
    editor = open_levels(ROOM, "######|#@   #|# $  #|#  . #|#    #|######")
    assert note(user, "uniqueness").startswith("No other solution")
    user.press("PgDown")
    user.settle()
    user.click(button(editor.analysis, "Play a Different Solution"))
    user.wait_until(lambda: editor.playing.play.solution)
    pushes = [
        [letter for letter in moves if letter.isupper()]
        for moves in (editor.playing.play.solution, editor.advisor.findings.verdict.moves)
    ]
    assert sorted(pushes) == [["D", "R"], ["R", "D"]]


def test_a_level_that_came_broken_blames_no_edit(user, open_levels):
    editor = open_levels("######|#$  .#|# @  #|######")
    user.draw((4, 2))
    assert card(user)[0] == "Unsolvable"
    assert not any(editor.history_note(step.state) for step in user.document.history.steps)


def test_a_shortcut_is_warned_of(user, open_levels):
    open_levels(DETOUR)
    assert note(user, "shortcut") == (
        "A shorter solution exists: dRR (2 pushes, 3 moves). Yours takes 2 pushes, 13 moves."
    )
    user.run("sokoban.keep_solution")
    user.settle()
    assert note(user, "shortcut") is None


def test_what_the_solution_leaves_alone_is_counted_and_marked(user, open_levels):
    open_levels("#######|#@$. *#|#######")
    assert note(user, "unused") == (
        "The solution never uses 1 square of floor. It never moves 1 box."
    )
    marked = square(user, (4, 1)), square(user, (5, 1))
    user.run("sokoban.show_unused")
    assert (square(user, (4, 1)) != marked[0]).any()
    assert (square(user, (5, 1)) != marked[1]).any()


def test_hints_lead_to_the_end_or_back_to_the_mistake(user, open_levels):
    editor = open_levels(ROOM)
    user.press("H")
    user.settle()
    assert note(user, "hint") == "Push the marked box right. 2 pushes to go."
    user.press("H")
    assert (editor.playing.play.done, note(user, "hint")) == ("dR", None)
    user.press("Up", "Right", "Down", "Left", "Down", "Right", "H")
    user.settle()
    assert note(user, "hint") == "No longer solvable since move 5."
    user.press("H")
    assert editor.playing.play.done == "dRur"
    for _ in range(2):
        user.press("H")
        user.settle()
    assert editor.playing.play.solution


def test_switched_off_nothing_is_claimed_and_solve_deeper_still_works(user, open_levels):
    open_levels(ROOM, "#######|#    .#|#   $ #|#  @###|#######")
    user.press("Shift+F7", "PgDown")
    assert card(user)[0] == "Not checked"
    solve_deeper(user, "moves")
    assert card(user) == ("Solvable in 15 moves", "Fewest moves, proved · 6 pushes")


def test_a_deeper_search_carries_on_through_edits(user, open_levels):
    editor = open_levels(ROOM, HALL)
    user.press("PgDown")
    solve_deeper(user, "moves")
    deeper = editor.advisor.deeper
    user.wait_until(lambda: deeper.verdict.moves)
    assert "proved ·" not in editor.analysis.card.detail.text()
    user.press("4")
    user.draw((5, 1))
    assert editor.analysis.card.title.text() == "Not playable yet"
    assert deeper.activity
    assert note(user, "deeper").startswith("Deeper search of “Level 2”: Solvable in")
    user.run("sokoban.end_deeper")
    user.run("sokoban.show_snapshot")
    assert (editor.current.index, editor.current.level.board) == (2, Board.parse(HALL))
    assert editor.current.level.solving_moves


def test_a_long_search_is_plotted_and_can_show_its_best_position(user, open_levels):
    editor = open_levels(ROOM)
    search, page, go_on = editor.advisor.live, editor.analysis.level_page, Event()

    def work(progress):
        for second, packed in enumerate((0, 0, 1, 1)):
            progress.tell(
                SearchProgress(Text("Test"), second, 1000, None, packed, ((4, 2),), (3, 2))
            )
        go_on.wait(120)
        return Verdict()

    search.show(editor.current.level, work, Activity.SEARCHING)
    user.wait_until(lambda: page.chart and page.chart.isVisible())
    assert note(user, "progress") == "At best 1 of 1 boxes on goals, after 1,000 positions."
    assert list(page.chart.curve.getData()[1]) == [0, 0, 1, 1]
    empty = square(user, (3, 2))
    user.run("sokoban.show_best")
    assert (square(user, (3, 2)) != empty).any()
    go_on.set()
    user.settle()
    assert not page.chart.isVisible()
    assert (square(user, (3, 2)) == empty).all()


def test_the_optimiser_adds_a_shorter_solution_as_one_step(user, open_levels):
    editor = open_levels(DETOUR)
    user.click(button(user.panel(SOLUTIONS), "Optimise Moves"))
    user.settle()
    assert editor.current.level.solving_moves == ("rrrrddlllluRR", "dRR")
    assert len(user.document.history.steps) == 2


def test_a_range_of_pushes_is_optimised_and_can_count_as_my_own(user, open_levels):
    board = Board.parse("#########|#       #|#@$    .#|#       #|#########")
    editor = open_levels(Level(board, solutions=(Solution("udR" * 5),)))

    def choose(dialog):
        fields = dialog.findChild(ParameterForm).fields
        assert fields["last"].spin.value() == 5
        fields["first"].spin.setValue(3)
        fields["metric"].focusProxy().setCurrentText("Box lines")
        user.click(dialog.accept_button)

    with user.answering(choose):
        user.click(button(user.panel(SOLUTIONS), "Optimise"))
    user.settle()
    assert editor.current.level.solving_moves[1:] == ("udRudRRRR",)
    assert editor.scores.best(board) is None
    user.click(button(user.panel(SOLUTIONS), "Count as My Own"))
    assert editor.scores.solutions(board) == ("udRudRRRR",)


def test_the_generator_opens_with_the_keyboard_on_its_candidates_and_not_cancel(user, open_levels):
    open_levels(ROOM)

    def look(dialog):
        assert dialog.focusWidget() is dialog.list
        dialog.reject()

    with user.answering(look):
        user.run("sokoban.generate")


def test_the_generator_opens_on_a_fresh_seed(user, open_levels):
    open_levels(ROOM)
    seeds = set()
    for _ in range(3):
        with user.answering(lambda dialog: (seeds.add(dialog.form.values.seed), dialog.reject())):
            user.run("sokoban.generate")
    assert len(seeds) > 1


def test_the_optimiser_keeps_what_it_has_when_stopped(user, open_levels):
    moves = replay(
        Board.parse(HALL), "rl" * 20 + "dd".join(["dRurrr" * 3 + "dRu" + "l" * 13] * 7)
    ).moves
    editor = open_levels(ROOM, Level(Board.parse(HALL), solutions=(Solution(moves),)))
    user.press("Shift+F7", "PgDown")
    user.run("sokoban.optimize_moves")
    status = user.panel(SOLUTIONS).findChild(OptimizerFooter).findChild(Note).text
    user.wait_until(
        lambda: "so far" in status.text() and f"{len(moves)} moves" not in status.text()
    )
    user.run("sokoban.stop_optimizing")
    given, shorter = editor.current.level.solving_moves
    assert len(shorter) < len(given)


def test_the_plots_fill_in_open_levels_and_sort_them_and_then_all_is_idle(user, open_levels):
    editor = open_levels(TWO_BOXES, "######|#$  .#|# @  #|######", ROOM)
    panel = user.panel(ANALYSIS)
    user.click(panel.tabs, panel.tabs.tabRect(1).center())
    user.wait_until(lambda: panel.collection_page.status.text() == "2 of 3 rated")
    pushes = panel.collection_page.charts[0]
    assert [list(each) for each in pushes.points.getData()] == [[1, 3], [4, 2]]
    user.click(pushes.view.viewport(), pushes.position_of(2))
    assert editor.current.index == 2
    levels = user.state.levels
    user.click(button(panel, "Sort by Difficulty"))
    user.wait_until(lambda: user.state.levels == (levels[2], levels[0], levels[1]))
    user.wait_until(
        lambda: not (board().runs or any(map(QTimer.isActive, user.window.findChildren(QTimer))))
    )


def test_sorting_waits_for_the_ratings(user, open_levels):
    open_levels(TWO_BOXES, ROOM)
    user.run("sokoban.sort")
    user.wait_until(lambda: user.state.levels[0].board == Board.parse(ROOM))


def test_the_generator_offers_a_rising_curve_inside_drawn_walls(user, open_levels):
    editor = open_levels("#######|#     #|#  #  #|#     #|#     #|#######")
    ranks = []

    def choose(dialog):
        user.click(
            dialog.inside, dialog.inside.rect().topLeft() + dialog.inside.rect().center() / 9
        )
        for name, value in (("seed", 1), ("count", 2), ("boxes", 2)):
            dialog.form.fields[name].spin.setValue(value)
        user.wait_until(dialog.findChild(QProgressBar).isHidden)
        ranks.extend(float(dialog.list.item(row).text().split()[1]) for row in range(2))
        user.click(dialog.accept_button)

    with user.answering(choose):
        user.press("Ctrl+Shift+G")
    drawn, *made = user.state.levels
    assert [round(rate(level.board).difficulty) for level in made] == sorted(ranks)
    assert [level.board.cells("#") for level in made] == [drawn.board.cells("#")] * 2
    assert card(user)[1].startswith("Fewest pushes, proved")
    assert (editor.current.index, note(user, "shortcut")) == (1, None)


def test_analysis_gets_most_of_its_column(user, open_levels):
    editor = open_levels(ROOM)
    assert editor.analysis.height() > 0.5 * user.window.height()


def test_the_editor_loads_without_the_scene_package():
    check = "import sys, workbench_ui.sokoban.editor; assert 'workbench.scene' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_killed_worker_is_replaced(user, open_levels):
    open_levels(ROOM, TWO_BOXES)
    assert solver_pool().has_portfolio
    for process in multiprocessing.active_children():
        process.kill()
        process.join()
    user.press("PgDown")
    assert card(user)[0] == "Solvable in 4 pushes"
