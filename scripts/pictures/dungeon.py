"""The pictures of the page on dungeons."""

from typing import Any

from scripts.pictures import picture_of, save, save_dialog, settle, side_by_side
from workbench.core import Progress
from workbench.dungeon import route
from workbench.dungeon.kind import KIND
from workbench_ui.app.window import MainWindow
from workbench_ui.dungeon.render.style import ThingDisplay, picture
from workbench_ui.editor.docks import ANALYSIS


def take(window: MainWindow) -> None:
    window.settings.set("theme", "dark")
    window.open_untitled("dungeon", dungeon := KIND.example())
    settle(window)
    editor: Any = window.editor
    floors = (
        picture(editor.view.manner.style, dungeon, index, 16, ThingDisplay(), Progress())
        for index in range(len(dungeon.floors))
    )
    row = side_by_side([picture_of(floor) for floor in floors], gap=8)
    save(row, "dungeon-floors", palette=False)

    window.bring_forward(ANALYSIS)
    settle(window)
    page: Any = window.page
    save(page.panels[ANALYSIS].widget(), "dungeon-graph")

    def choose_the_last(dialog: Any) -> None:
        dialog.editor.list.setCurrentRow(dialog.editor.list.count() - 1)

    save_dialog(
        window, editor.commands["dungeon.templates"].trigger, "dungeon-templates", choose_the_last
    )

    for name in ("play", "dungeon.isometric"):
        editor.commands[name].trigger()
    test = editor.playing.test
    for place in [each for each in route(dungeon) if each.floor == 0][1:41]:
        test.step((place.x - test.walk.place.x, place.y - test.walk.place.y))
    settle(window)
    save(editor, "dungeon-isometric")
