"""Drawing levels and keeping a collection, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from tests.ui.driver import RIGHT
from workbench.core.model.types import EntityType, TypedField
from workbench.sokoban import Board, Collection, Intent, Level, Solution, load
from workbench_ui.editor import docks
from workbench_ui.sokoban.panels.board_text import BOARD_TEXT

ROOM = Board.parse("#######|#@$ . #|#     #|#######")
PACK = (
    "; One\n#####\n#@$.#\n#####\n\n"
    "; Two\n--######\n--#@$-.#\n--######\n\n"
    "; Three\n###\n#@#\n#$#\n#.#\n###\n"
)


@pytest.fixture
def pack(user, tmp_path):
    path = tmp_path / "pack.xsb"
    path.write_text(PACK)
    user.open(path)
    return path


def titles(user):
    return [level.title for level in user.state.levels]


def rows(user):
    return "|".join(user.editor.current.level.board.rows)


def test_open_pick_paint_play_and_save(user, pack):
    editor = user.editor
    user.click_row(user.panel(docks.LEVELS).list, 1)
    before = user.pixels(editor.canvas)
    user.press("3")
    user.draw((3, 1))
    assert not np.array_equal(user.pixels(editor.canvas), before)
    assert [str(problem.text) for problem in user.problems] == ["1 box, 2 goals"]
    user.press("F5")
    assert editor.playing.play is None
    user.draw((4, 1), button=RIGHT)
    user.press("F5", "Right")
    assert editor.playing.play.solution == "R"
    user.press("Ctrl+S")
    user.settle()
    assert pack.read_text() == PACK.replace(
        "--######\n--#@$-.#\n--######", "######\n#@$. #\n######"
    )


def test_a_pack_from_nothing_saved_twice_and_played_through(user, tmp_path):
    user.new("sokoban")
    for number in range(1, 6):
        if number > 1:
            user.press("Ctrl+L")
        user.press("Ctrl+A", "Del", "2", "R")
        user.draw((0, 1), (7 - number, 2))
        user.press("B", "5")
        user.draw((0, 1))
        user.press("4")
        user.draw((1, 1))
        user.press("3")
        user.draw((7 - number, 1))
        user.press("O")
        user.type_into(user.panel(docks.PROPERTIES).field("name"), f"{6 - number} pushes")
        user.press(*["Alt+Up"] * (number - 1))
        user.press(*["PgDown"] * 4)
    made = user.state
    assert titles(user) == [f"{count} pushes" for count in range(1, 6)]
    for name in ("pack.sok", "pack.slc"):
        user.save_as(tmp_path / name)
        assert load(tmp_path / name) == made
    user.press("Ctrl+W")
    user.open(tmp_path / "pack.slc")
    user.press(*["PgUp"] * 4, "F5")
    for count in range(1, 6):
        user.press(*["Right"] * count, "Return")
    assert [user.editor.scores.best(each.board) for each in made.levels] == [
        (count, count) for count in range(1, 6)
    ]


def test_a_fast_stroke_grows_the_board_and_the_view_holds_still(user):
    user.open_state("sokoban", Collection((Level(ROOM),)))
    canvas = user.editor.canvas
    place = canvas.position_of((1, 1))
    user.draw((-1, -1), (5, -1), release=False)
    assert canvas.position_of((1, 1)) == place
    user.press("Esc")
    assert user.editor.current.level.board == ROOM
    user.draw((-1, -1), (5, -1))
    assert rows(user).startswith("#######| #######| #@$")
    assert canvas.position_of((1, 1)) == place
    user.press("Ctrl+Z")
    assert not user.document.can_undo


def test_shapes_selection_and_turning(user):
    user.open_state("sokoban", Collection((Level(ROOM, solutions=(Solution("RR"),)),)))
    user.press("Shift+H")
    assert user.editor.current.level.solving_moves == ("LL",)
    user.press("Shift+H", "3", "L")
    user.draw((1, 2), (3, 2))
    user.press("4", "G")
    user.draw((2, 2))
    assert rows(user) == "#######|#@$ . #|#***  #|#######"
    user.press("S")
    user.draw((1, 2), (2, 2))
    user.draw((1, 2), (4, 2))
    assert rows(user) == "#######|#@$ . #|#  ***#|#######"
    user.press("Ctrl+X")
    assert QApplication.clipboard().text() == "**\n"
    user.draw((1, 2))
    user.press("Ctrl+V", "E")
    user.draw((3, 2))
    assert rows(user) == "#######|#@$ . #|#**   #|#######"


def test_the_text_dock_and_the_canvas_keep_in_step(user):
    user.open_state("sokoban", Collection((Level(ROOM),)))
    panel = user.panel(BOARD_TEXT)
    user.draw((5, 2))
    assert panel.text.toPlainText().split("\n")[2] == "#    ##"
    panel.text.setFocus()
    QTest.keyClicks(panel.text, "*")
    assert rows(user).startswith("*#######|#@$")
    QTest.keyClicks(panel.text, "?")
    assert "line 1, column 2" in panel.remark.text()
    assert rows(user).startswith("*#######|#@$")


@pytest.mark.parametrize(
    ("place", "keys", "box", "square"),
    [
        (0, "###\r", (2, 2), (3, 3)),  # A row on top.
        (16, "#  # ##\r", (2, 1), (3, 3)),  # A row between the marks.
        (9, " ", (3, 1), (3, 2)),  # A square before the box.
        (8, "###\r#", (3, 2), (3, 3)),  # Both.
        (18, "\b#", (2, 1), (3, 2)),  # A square retyped before the mark.
        (11, "\b$", (2, 1), (3, 2)),  # The box retyped.
        (8, "\b" * 8, (2, 0), (3, 1)),  # The top row deleted.
    ],
)
def test_intents_keep_their_squares_as_the_board_is_typed_in(user, place, keys, box, square):
    level = Level(ROOM).with_intents([Intent("passes", (2, 1)), Intent("passes", (3, 2))])
    user.open_state("sokoban", Collection((level,)))
    text = user.panel(BOARD_TEXT).text
    cursor = text.textCursor()
    cursor.setPosition(place)
    text.setTextCursor(cursor)
    QTest.keyClicks(text, keys)
    assert [intent.cell for intent in user.state.levels[0].intents] == [box, square]


def test_a_problem_lights_its_cells_on_a_board_that_has_grown(user):
    user.open_state("sokoban", Collection((Level(Board.parse("######|#$  .#|# @  #|######")),)))
    user.draw((-1, 0))
    assert [problem.code for problem in user.problems] == ["dead-box"]
    user.click_row(user.panel(docks.PROBLEMS).list, 0)
    assert user.editor.canvas.highlighted == [(1, 1)]


def test_mending_the_chosen_problem_of_several_lights_no_other(user):
    user.open_state("sokoban", Collection((Level(Board.parse("######|#@  @#|# $  #|######")),)))
    assert [problem.code for problem in user.problems] == ["several-players", "box-count"]
    user.click_row(user.panel(docks.PROBLEMS).list, 0)
    user.draw((1, 1), button=RIGHT)
    assert [problem.code for problem in user.problems] == ["box-count"]
    assert not user.editor.canvas.highlighted


def test_reordering_searching_and_duplicates(user, pack):
    panel = user.panel(docks.LEVELS)
    first, last = (panel.list.visualRect(panel.model.index(row)) for row in (0, 2))
    user.drag(
        panel.list.viewport(), first.center(), last.center(), last.bottomLeft() + QPoint(9, -2)
    )
    assert (titles(user), user.editor.current.index) == (["Two", "Three", "One"], 2)
    user.run("sokoban.duplicates")
    user.settle()
    assert panel.model.shown == [1, 2]
    user.run("sokoban.duplicates")
    user.press("Ctrl+F")
    user.type_into(panel.search, "thr")
    assert (panel.model.shown, user.editor.current.level.title) == ([1], "Three")
    user.press("Ctrl+D")
    assert titles(user) == ["Two", "Three", "Three (copy)", "One"]


def test_levels_are_copied_between_collections_and_undo_shows_its_level(user, pack):
    user.click_row(user.panel(docks.LEVELS).list, 0)
    user.press("Ctrl+A", "Ctrl+X")
    assert user.state.levels == (Level(),)
    user.new("sokoban")
    user.press("Ctrl+V")
    assert (titles(user), user.editor.current.index) == (["", "One", "Two", "Three"], 1)
    user.press("T", "PgDown", "PgDown", "Ctrl+Z")
    assert (user.editor.current.index, rows(user)) == (1, "#####|#@$.#|#####")
    user.press("PgDown", "PgDown", "Ctrl+Z")
    assert (titles(user), user.editor.current.index) == ([""], 0)


def test_a_guessed_encoding_is_named_and_can_be_overridden(user, tmp_path):
    path = tmp_path / "polish.txt"
    path.write_bytes(f"{ROOM}\nTitle: Łąka\n".encode("cp1250"))
    user.open(path)
    assert "Windows-1252" in user.panel(docks.PROPERTIES).guess.text()

    def choose(dialog):
        box = dialog.findChild(QComboBox)
        box.setFocus()
        QTest.keyClicks(box, "Central")
        dialog.accept()

    with user.answering(choose):
        user.run("sokoban.encoding")
    user.settle()
    assert titles(user) == ["Łąka"]


def test_the_picture_export(cli, tmp_path):
    source, picture = tmp_path / "pack.xsb", tmp_path / "pack.png"
    source.write_text(PACK)
    assert cli("convert", source, picture)[0] == 0
    image = QImage(str(picture))
    assert (image.width(), image.height()) == (5 * 48, 3 * 48)
    wall, box = image.pixelColor(24, 24), image.pixelColor(120, 70)
    assert wall.blue() > wall.red()
    assert box.red() > box.blue()


def test_enter_in_the_title_hands_the_keys_back_to_the_board(user, pack):
    line = user.editor.credits.field("name")
    user.click(line)
    user.press("End", "X", "Return", "4")
    assert titles(user)[0].lower() == "onex"
    assert user.editor.drawing.material == "box"


def test_a_selection_floats_over_what_it_passes_and_turns_without_a_trace(user):
    board = Board.parse("#######|#@    #|# $.  #|#     #|#######")
    user.open_state("sokoban", Collection((Level(board),)))
    user.press("S")
    user.draw((2, 2))
    user.press("Right", "T", "Right")
    assert rows(user) == "#######|#@    #|#  .$ #|#     #|#######"


def test_a_copied_level_keeps_the_author_of_its_collection(user):
    user.open_state("sokoban", Collection((Level(ROOM, "One"),), author="Ann"))
    user.press("Ctrl+C")
    assert "Author: Ann" in QApplication.clipboard().text()
    user.new("sokoban")
    user.press("Ctrl+V")
    assert user.state.levels[1] == Level(ROOM, "One", "Ann")


def test_notes_are_committed_while_they_are_typed_and_stay_with_their_level(user, pack):
    notes = user.panel(docks.PROPERTIES).field("notes")
    user.click(notes.viewport())
    user.wait_until(lambda: QTest.keyClicks(notes, "a ") or user.document.can_undo)
    QTest.keyClicks(notes, "end")
    typed = notes.toPlainText()
    user.click_row(user.panel(docks.LEVELS).list, 1)
    assert [level.notes for level in user.state.levels] == [typed, "", ""]
    assert typed == "a " * (len(typed) // 2 - 1) + "end"


def test_selected_levels_share_the_inspector_and_a_type_s_fields(user):
    types = (EntityType("Timed", fields=(TypedField("seconds", "integer", 60),)),)
    levels = (Level(ROOM, type="Timed"), Level(ROOM, type="Timed"), Level(ROOM))
    user.open_state("sokoban", Collection(levels, types=types))
    user.click_row(user.panel(docks.LEVELS).list, 0)
    user.press("Shift+Down")
    user.type_into(user.panel(docks.PROPERTIES).field("seconds"), 90)
    assert [level.properties for level in user.state.levels] == [{"seconds": 90}] * 2 + [{}]


def test_a_duplicate_that_is_moved_leaves_its_original(user):
    user.new("sokoban")
    user.press("S")
    user.draw((3, 3))
    user.press("Ctrl+D", "Down", "Esc")
    assert str(user.editor.current.level.board).count("$") == 2


@pytest.mark.parametrize("brush", "12345")
def test_a_piece_is_dragged_with_any_brush_and_shift_paints_from_it(user, brush):
    start = Board.parse("#######|#@    #|# $ . #|#     #|#######")
    user.open_state("sokoban", Collection((Level(start),)))
    user.press(brush)
    user.draw((2, 2), (3, 2), (4, 2))
    user.draw((1, 1), (1, 3), (0, 3))
    assert user.state.levels[0].board == Board.parse("#######|#     #|#   * #|#@    #|#######")
    user.press("Ctrl+Z", "Ctrl+Z", "1")
    user.draw((2, 2), (3, 2), modifiers=Qt.KeyboardModifier.ShiftModifier)
    assert user.state.levels[0].board.rows[2] == "# ##. #"


def test_the_pointer_moves_a_piece_and_selects_from_any_other_square(user):
    user.open_state("sokoban", Collection((Level(ROOM),)))
    user.press("V")
    user.draw((2, 1), (3, 2))
    assert rows(user) == "#######|#@  . #|#  $  #|#######"
    user.draw((5, 2), (4, 1))
    user.press("Right", "Left", "Del")
    assert rows(user) == "#######|#@    #|#  $  #|#######"
    user.draw((3, 2))
    user.press("Left")
    assert rows(user) == "#######|#@    #|# $   #|#######"
