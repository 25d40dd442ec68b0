"""The co-designer's walk-through: from a bare room to five levels."""

from dataclasses import replace

from scripts.pictures import resize_dock, save, settle
from workbench.core import Text
from workbench.sokoban import Board, Collection, Intent, Level, solve
from workbench.sokoban.play.attempts import Attempt
from workbench_ui.app.launch import wait_until
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.sokoban.editor import SokobanEditor
from workbench_ui.sokoban.panels.analysis.generating import GeneratorDialog
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool

ROOM = Board.parse("########|##    ##|#  #.  #|# @$ . #|#  #.# #|##     #|########")
IDEA = Board.parse("########|#   #  #|#      #|# $ *  #|#@  #$.#|#  .   #|########")
INTENTS = Intent("leaves", (4, 3)), Intent("passes", (6, 3))
DEPOT = Board.parse(
    """
###############
#     #       #
# $ $ #  $ #  #
#  #     $    #
#  $  #    # ##
## ###### ## ###
#     #        #
# $ $      ... #
#  @  #  # ... #
#     ####   . #
#######  #######
"""
)


def take(window: MainWindow) -> None:
    window.settings.set("theme", "light")
    window.file_commands.open_untitled(window.catalog.named("sokoban"), Collection((Level(ROOM),)))
    editor = window.editor
    assert isinstance(editor, SokobanEditor)
    suggesting = editor.advisor.suggesting
    solver_pool().prepare()
    wait_until(lambda: solver_pool().has_portfolio, patience=300)
    resize_dock(window, ANALYSIS, 545)

    def run(command: str) -> None:
        editor.commands[f"sokoban.{command}"].trigger()
        settle(window)

    run("suggest_start")
    suggesting.take(suggesting.offers[0])
    settle(window)
    run("suggest_harder")
    save(window, "sokoban-suggestions")
    harder = suggesting.offers[0]
    run("close_suggestions")
    run("wall_map")
    save(editor.canvas, "sokoban-walls")
    run("wall_map")
    editor.current.edit(Text("Make harder"), lambda level: level.with_board(harder.board))

    dialog = GeneratorDialog(editor, replace(editor.advisor.generator_options, count=4), ROOM)
    dialog.show()
    settle(window)
    save(dialog, "sokoban-generator")
    editor.current.add(Text("Generate levels"), dialog.chosen)
    dialog.reject()

    run("sort")
    wait_until(lambda: not editor.advisor.survey.running)
    for index in range(2):
        editor.current.show(index)
        settle(window)
        editor.playing.start()
        editor.playing.perform(editor.advisor.findings.verdict.moves)
        editor.playing.stop()
    run("pack_table")
    table = editor.analysis.table
    assert table is not None
    table.resize(900, 290)
    settle(window)
    save(table, "sokoban-table")
    table.hide()

    editor.current.add(Text("Add level"), [Level(IDEA).with_intents(INTENTS)])
    settle(window)
    save(window, "sokoban-intents")

    editor.current.add(Text("Add level"), [Level(DEPOT)])
    settle(window)
    run("show_build")
    save(window, "sokoban-build")
    run("show_build")

    editor.current.add(Text("Add level"), [Level(IDEA)])
    editor.testers.playtests.add(_attempts())
    editor.analysis.playtest_page.wanted.emit()
    settle(window)
    save(window, "sokoban-testers")


def _attempts() -> list[Attempt]:
    """Made-up attempts: a deadlock, a win, and a game that is given up."""
    best, lost = solve(IDEA, "pushes").moves, "uurrdL"
    return [
        Attempt(IDEA, "a", 1, "", 41, "lost", lost, (lost,)),
        Attempt(IDEA, "a", 2, "", 95, "won", best, ()),
        Attempt(IDEA, "b", 3, "", 130, "gave_up", best[:9], ("uurrdL",)),
    ]
