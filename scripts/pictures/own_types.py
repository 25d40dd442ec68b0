"""The dialog of types, with a trap and its fields."""

from dataclasses import replace
from typing import Any

from scripts.pictures import save_dialog, settle
from workbench.core.model.types import EntityType, TypedField
from workbench.dungeon.example import example
from workbench_ui.app.window import MainWindow

_FIELDS = (
    TypedField("damage", "integer", 6),
    TypedField("sort", "choice", "spikes", ("spikes", "darts", "gas")),
    TypedField("disarmed by", "reference"),
)
TYPES = (
    EntityType("Trap", "#e0564f", fields=_FIELDS, role="trap"),
    EntityType("Shrine", "#e8c14f"),
)


def take(window: MainWindow) -> None:
    window.settings.set("theme", "light")
    window.open_untitled("dungeon", replace(example(), types=TYPES))
    settle(window)

    editor: Any = window.editor
    save_dialog(window, editor.commands["dungeon.types"].trigger, "types")
