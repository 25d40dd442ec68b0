"""The picture of the page on plans."""

from typing import Any

import workbench
from scripts.pictures import save, settle
from workbench.dungeon import revise
from workbench_ui.app.window import MainWindow
from workbench_ui.dungeon.panels.plan_graph import PlanPart
from workbench_ui.editor.docks import ANALYSIS

_SHORT_NAMES = {"Antechamber": "Porch", "Shrine of the Quiet Smith": "Shrine"}


def take(window: MainWindow) -> None:
    window.settings.set("theme", "dark")
    made = workbench.new("dungeon", generator="plan", seed=3, doors=True, stock=True, height=14)
    for room in made.floors[0].rooms:  # Longer names would be shortened in the graph.
        if short := _SHORT_NAMES.get(room.name):
            made = revise(made, room.id, name=short)
    window.open_untitled("dungeon", made)
    settle(window)
    editor: Any = window.editor
    editor.show_plan(True)
    window.bring_forward(ANALYSIS)
    settle(window)
    editor.plan_pane.graph.select(PlanPart(True, made.plan.index["Armoury"]))
    settle(window)
    save(window, "dungeon-plan", palette=False)
