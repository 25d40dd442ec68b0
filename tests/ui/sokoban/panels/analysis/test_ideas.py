"""Marking what a level is about, and seeing how it is built, in the real window."""

from dataclasses import replace

from tests.ui.sokoban.panels.analysis.looking import button, note, square
from workbench.sokoban import Board, Intent, Level
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.verdict import Finding, Verdict
from workbench.sokoban.solver import Status
from workbench_ui.sokoban.services.analysis import suggesting
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts

HALL = "########|#      #|# $  . #|#@     #|#      #|########"


def ideas(user):
    user.settle()
    return [each.text.text() for each in user.editor.analysis.level_page.ideas.notes]


def test_an_idea_is_marked_its_bypass_is_played_and_then_fixed(user, open_levels, monkeypatch):
    monkeypatch.setattr(suggesting, "_SECONDS", 600)
    editor = open_levels(HALL)
    user.press("K")
    user.draw((3, 3))
    assert ideas(user) == ["A box must pass (3, 3). Bypassed in 3 pushes, 4 moves."]
    assert [problem.code for problem in user.problems] == ["intent-bypassed"]
    user.click(button(editor.analysis, "Play the bypass"))
    assert editor.playing.play.line == "uRRR"
    user.click(button(editor.analysis, "Fix the Bypass"))
    user.wait_until(lambda: editor.suggestions.shown)
    user.click_row(editor.suggestions.gallery, 0)
    assert ideas(user) == ["A box must pass (3, 3). Proved: every solution needs it."]
    user.click(button(editor.analysis.level_page.ideas.notes[0], "Remove the intent"))
    assert (ideas(user), editor.current.level.notes) == ([], "")


def test_each_gesture_marks_its_idea_and_marks_go_with_a_dragged_piece(user, open_levels):
    editor = open_levels("#######|#@    #|# $ . #|#  *  #|#     #|#######")
    user.press("K")
    for cells in ([(3, 3)], [(2, 2), (4, 2)], [(4, 2), (3, 3)], [(0, 0)], [(1, 1), (2, 2)]):
        user.draw(*cells)
    leaves, goes, before = editor.current.level.intents
    assert (leaves.kind, goes.kind, before.kind) == ("leaves", "goes", "before")
    user.draw((3, 3))
    user.press("1")
    user.draw((4, 2), (4, 1), (5, 1))
    assert editor.current.level.intents == (
        Intent("goes", (2, 2), (5, 1)),
        Intent("before", (5, 1), (3, 3)),
    )


def test_how_it_is_built_is_drawn_on_the_board(user, open_levels):
    editor = open_levels("##########|#    #   #|#@$    ..#|#  $ #   #|#    #####|######")
    plain = square(user, (6, 1))
    user.run("sokoban.show_build")
    user.wait_until(lambda: editor.advisor.build.answer)
    user.settle()
    assert note(user, "build").startswith("Tints mark its 2 rooms")
    assert (square(user, (6, 1)) != plain).any()


def test_a_rating_is_there_at_once_when_the_level_is_opened_again(user, open_levels):
    figure = open_levels(HALL).advisor.findings.verdict.difficulty
    user.window.settings.set("sokoban.live", False)
    user.open_state("sokoban", user.state)
    assert user.editor.advisor.findings.verdict.difficulty == figure > 0


def test_the_shortest_solution_is_remembered_with_the_rating(user):
    level = Level(Board.parse(HALL))
    first, second = Verdicts(user.window), Verdicts(user.window)
    rating = Rating(Status.SOLVED, 60.0, "duuRRR")
    first.learn(level.board, Verdict().with_rating(rating))
    first.learn(level.board, Verdict(Finding.SHORTENED, "uRRR"))
    assert (second.of(level).moves, second.of(level).difficulty) == ("uRRR", 60.0)
    first.close()
    second.close()


def test_a_remembered_proof_keeps_the_solution_that_it_is_about(user, open_levels):
    rating = open_levels(HALL).advisor.findings.verdict.rating
    level = Level(Board.parse(HALL.replace("#@ ", "# @")))
    first, second = Verdicts(user.window), Verdicts(user.window)
    proof = replace(rating, moves="luRRR", other_moves="")
    first.learn(level.board, Verdict(Finding.FOUND, "luRRRRurrdL", "moves", rating=proof))
    assert (second.of(level).finding, second.of(level).moves) == (Finding.PROVED, "luRRR")
    first.close()
    second.close()


def test_marking_shows_the_verdicts_with_the_bypassed_first(user, open_levels):
    editor = open_levels(HALL)
    editor.analysis.tabs.setCurrentIndex(2)
    user.press("K")
    assert editor.analysis.level_page.isVisible()
    user.draw((2, 2), (5, 2))
    user.draw((3, 3))
    assert [text.split(". ")[1].split()[0] for text in ideas(user)] == ["Bypassed", "Proved:"]


def test_marks_turn_with_a_selection_and_go_on_with_it(user, open_levels):
    editor = open_levels("#######|#@    #|# $   #|#     #|#    .#|#######")
    user.press("K")
    user.draw((2, 2), (5, 4))
    user.press("S")
    user.draw((2, 2), (3, 3))
    for key, box in [("T", (3, 2)), ("T", (3, 3)), ("Right", (4, 3)), ("Shift+H", (3, 3))]:
        user.press(key)
        level = editor.current.level
        assert (level.board.boxes, level.intents) == ((box,), (Intent("goes", box, (5, 4)),))
