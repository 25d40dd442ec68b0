"""The pictures of docs/game.md."""

from scripts.pictures import save, settle
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.docks import PROBLEMS


def take(window: MainWindow) -> None:
    window.show_document(window.file_commands.open_example(window.catalog.named("game")))
    window.bring_forward(PROBLEMS)
    settle(window)
    save(window, "game-world")
    assert window.page is not None
    panel = window.page.problems
    codes = [problem.code for problem in panel.problems or ()]
    panel.list.setCurrentRow(codes.index("no-way-back"))
    settle(window)
    save(window, "game-finding")
