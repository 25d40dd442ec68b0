"""Suggestions, the wall map and designing backwards, in the real window."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor

from tests.ui.sokoban.panels.analysis.looking import ROOM, button, card, note, square
from workbench.sokoban import Board, Level, Solution, replay
from workbench.sokoban.analysis.suggestions.suggestion import Effect
from workbench_ui.sokoban.services.analysis import suggesting

ONLY_GOALS = "#######|#     #|# .#  #|#  .  #|#     #|#######"


@pytest.fixture(autouse=True)
def long_searches(monkeypatch):
    """A test ends the search itself, however slow the machine is."""
    monkeypatch.setattr(suggesting, "_SECONDS", 600)


def take_first(user):
    strip = user.editor.suggestions
    user.wait_until(lambda: strip.shown)
    offer = strip.shown[0]
    user.click_row(strip.gallery, 0)
    user.settle()
    return offer


def test_a_click_takes_a_harder_level_as_one_step_and_keep_going_climbs(user, open_levels):
    editor = open_levels(Level(Board.parse(ROOM), solutions=(Solution("dRR"),)))
    figures = [editor.advisor.findings.verdict.difficulty]
    for name, parent in (("Harder", editor.analysis), ("Keep Going", editor.suggestions)):
        user.click(button(parent, name))
        offer = take_first(user)
        assert editor.current.level.board == offer.board
        assert (len(editor.current.level.solving_moves), user.problems) == (1, [])
        assert editor.analysis.card.gauge.text == f"{offer.difficulty:.0f}"
        figures.append(offer.difficulty)
    assert editor.canvas.hasFocus()
    assert figures == sorted(set(figures))
    user.press("Ctrl+Z", "Ctrl+Z")
    assert editor.current.level == Level(Board.parse(ROOM), solutions=(Solution("dRR"),))


def test_an_unsolvable_level_is_repaired_around_a_locked_square(user, open_levels):
    editor = open_levels("#######|#@$#. #|#     #|#     #|#######")
    assert card(user)[0] == "Unsolvable"
    user.run("sokoban.lock")
    user.draw((3, 1))
    assert editor.advisor.locks.cells == {(3, 1)}
    user.click(button(editor.analysis, "Make Solvable"))
    take_first(user)
    assert card(user)[0].startswith("Solvable")
    assert editor.current.level.board.rows[1][3] == "#"


def test_after_an_edit_by_hand_old_offers_cannot_be_taken(user, open_levels):
    editor = open_levels(ROOM)
    user.run("sokoban.suggest_harder")
    user.wait_until(lambda: editor.suggestions.shown)
    user.press("1")
    user.draw((5, 1))
    drawn = user.state
    user.click_row(editor.suggestions.gallery, 0)
    assert user.state is drawn
    assert editor.suggestions.status.text().startswith("The level has changed")
    user.click(button(editor.suggestions, "Close Suggestions"))
    assert not editor.suggestions.isVisible()


def test_a_card_previews_on_the_board_and_a_selection_and_a_target_confine(user, open_levels):
    editor = open_levels(ROOM)
    strip, level = editor.suggestions, editor.current.level
    user.press("S")
    user.draw((3, 1), (5, 3))
    user.run("sokoban.suggest_harder")
    user.type_into(strip.target, "18")
    user.wait_until(lambda: strip.shown)
    assert strip.title.text() == "Nearest to 18, in the selection"
    assert all(x >= 3 for offer in strip.shown for x, _ in offer.cells)
    offer, gallery = strip.shown[0], strip.gallery
    user.hover(gallery.viewport(), gallery.visualItemRect(gallery.item(0)).center())
    assert (editor.view.board, editor.current.level) == (offer.board, level)
    user.hover(editor.canvas.viewport(), editor.canvas.position_of((1, 1)))
    user.wait_until(lambda: editor.view.board is level.board)
    user.run("sokoban.close_suggestions")


def test_a_card_that_arrives_under_the_resting_pointer_previews(user, open_levels):
    editor = open_levels(ROOM)
    strip = editor.suggestions
    user.run("sokoban.suggest_harder")
    user.hover(strip.gallery.viewport(), QPoint(40, 40))
    QCursor.setPos(strip.gallery.viewport().mapToGlobal(QPoint(40, 40)))
    user.wait_until(lambda: strip.shown)
    assert editor.view.board == strip.shown[0].board
    user.run("sokoban.close_suggestions")


def test_tighten_cuts_the_board_down(user, open_levels):
    editor = open_levels("########|#@$.  *#|########")
    user.run("sokoban.suggest_tighter")
    user.settle()
    take_first(user)
    assert editor.current.level.board == Board.parse("#####|#@$.#|#####")


def test_the_wall_map_tints_the_board_and_follows_edits(user, open_levels):
    editor = open_levels(ROOM)
    plain = square(user, (1, 2))
    user.run("sokoban.wall_map")
    user.settle()
    assert editor.advisor.wall_map.effects[1, 2] is Effect.UNSOLVABLE
    assert (square(user, (1, 2)) != plain).any()
    user.press("1")
    user.draw((1, 2))
    user.settle()
    assert note(user, "walls") == "No walls can be tried: the level has no solution."


def test_a_room_with_only_goals_gets_its_hardest_start(user, open_levels):
    editor = open_levels(ONLY_GOALS)
    user.run("sokoban.suggest_start")
    offer = take_first(user)
    assert editor.current.level.board.goals == Board.parse(ONLY_GOALS).goals
    assert replay(editor.current.level.board, offer.moves).is_solved


def test_boxes_are_pulled_by_hand_to_their_start(user, open_levels):
    editor = open_levels("########|#.     #|########")
    user.run("sokoban.pull_by_hand")
    user.press("Right", "Right")
    user.wait_until(lambda: "would take 2 pushes" in note(user, "pulling"))
    user.click(button(editor.analysis, "Start Here"))
    assert editor.playing.play is None
    assert editor.current.level.board == Board.parse("########|#. $@  #|########")
