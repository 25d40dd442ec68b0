from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import QPoint, QTimer

from tests.ui.sokoban.panels.analysis.looking import ROOM, TWO_BOXES, button
from workbench.core import Text
from workbench.grid.turning import TURNS
from workbench.sokoban import Board, Collection, Level, Solution, save
from workbench_ui.sokoban.actions import pack as pack_actions
from workbench_ui.sokoban.services.analysis.survey import SOLVE

STUCK = "########|#@$ $..#|########"


def open_table(user):
    user.run("sokoban.pack_table")
    return user.editor.analysis.table


def wait_for_column(user, model, column, wanted):
    rows = range(len(wanted))
    user.wait_until(
        lambda: (
            model.rowCount() == len(wanted)
            and [model.index(row, column).data() for row in rows] == wanted
        )
    )


def test_the_table_is_filled_sorted_and_opens_levels(user, open_levels):
    editor = open_levels(ROOM, STUCK, TWO_BOXES)
    user.press("F5", "Down", "Right", "Right", "F5")
    table = open_table(user)
    user.click(button(table, "Rate All"))
    wait_for_column(user, table.model, 2, ["Fewest pushes", "Unsolvable", "Fewest pushes"])
    wait_for_column(user, table.model, 9, ["Yes", "", ""])
    assert editor.levels.model.is_unsolvable(user.state.levels[1])
    header = table.view.horizontalHeader()
    for pushes in (["2", "4", ""], ["4", "2", ""]):
        user.click(header.viewport(), QPoint(header.sectionViewportPosition(4) + 30, 10))
        wait_for_column(user, table.model, 4, pushes)
    user.click_row(table.view, 0)
    assert editor.current.index == 2


def test_solve_all_and_optimise_all_each_store_their_solutions_as_one_step(user, open_levels):
    detour = Level(Board.parse(ROOM), solutions=(Solution("rrrrddlllluRR"),))
    open_levels(STUCK, detour, TWO_BOXES)
    for command, steps, counts in (("solve_all", 2, [0, 1, 1]), ("optimize_all", 3, [0, 2])):
        user.run(f"sokoban.{command}")
        user.wait_until(lambda: not user.editor.advisor.survey.running)
        assert len(user.document.history.steps) == steps
        assert [len(level.solving_moves) for level in user.state.levels][: len(counts)] == counts


def test_solutions_are_imported_and_duplicates_removed(user, open_levels, tmp_path):
    solved = Level(Board.parse(ROOM), solutions=(Solution("dRR"),))
    save(Collection((solved.turned(TURNS[5]),)), tmp_path / "theirs.sok")
    open_levels(ROOM, TWO_BOXES, Level(Board.parse(ROOM)).turned(TURNS[1]))
    with user.answering(tmp_path / "theirs.sok"):
        user.run("sokoban.import_solutions")
    assert [len(level.solving_moves) for level in user.state.levels] == [1, 0, 1]
    user.run("sokoban.remove_duplicates")
    assert [level.solving_moves for level in user.state.levels] == [("dRR",), ()]


@pytest.mark.parametrize("command", ["solve_all", "sort"])
def test_work_on_all_levels_keeps_a_step_that_is_still_under_way(
    user, open_levels, impatient, command
):
    open_levels(TWO_BOXES, ROOM, STUCK)
    go_on, late = Event(), Level(Board.parse(STUCK), "Late")
    user.document.edit(Text("Add level"), lambda pack: go_on.wait(30) and pack.with_added([late]))
    survey = user.editor.advisor.survey
    survey.sort() if command == "sort" else survey.start(SOLVE)
    user.wait_until(lambda: not survey.running)
    go_on.set()
    user.wait_until(lambda: not user.document.computing)
    assert len(user.document.history.steps) == 3
    assert [level.title for level in user.state.levels] == ["", "", "", "Late"]


@pytest.mark.parametrize("command", ["remove_duplicates", "import_solutions", "store_my_solutions"])
def test_a_command_on_the_pack_keeps_a_step_that_lands_meanwhile(
    user, open_levels, impatient, tmp_path, monkeypatch, command
):
    solved = Level(Board.parse(ROOM), solutions=(Solution("dRR"),))
    save(Collection((solved,)), tmp_path / "theirs.sok")
    editor = open_levels(ROOM, ROOM)
    editor.scores.record(solved.board, "dRR")
    monkeypatch.setattr(pack_actions, "choose_level_files", lambda *_: [tmp_path / "theirs.sok"])
    document, title = user.document, Text("Title")
    late = QTimer(editor, singleShot=True, interval=0)
    late.timeout.connect(lambda: document.commit(title, replace(document.committed, title="Late")))
    late.start()
    editor.commands[f"sokoban.{command}"].trigger()
    user.wait_until(lambda: not (late.isActive() or document.computing))
    assert (len(document.history.steps), user.state.title) == (3, "Late")
