"""Take Changes, with changes and conflicts on the example dungeon."""

import tempfile
from pathlib import Path
from typing import Any

import workbench
from benchmarks.maps import edit_like
from scripts.pictures import save_dialog, settle
from workbench import dungeon as api
from workbench.dungeon.example import example
from workbench.io import documents
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.merge_dialog import MergeDialog


def take(window: MainWindow) -> None:
    window.settings.set("theme", "light")
    first = example()
    hall, other = sorted(first.floors[0].rooms, key=lambda room: -room.rect.w * room.rect.h)[:2]
    x, y = hall.middle
    ours = api.paint(api.revise(first, other.id, name="Armoury"), 0, [(x, y)], "rubble")
    pool = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (0, 1)]
    theirs = api.paint(api.revise(first, other.id, name="Guardroom"), 0, pool, "shallow_water")
    theirs = api.remove(theirs, [first.of_type("monster")[0].id])
    theirs = api.place(theirs, 0, "chest", (x - 2, y - 2))
    window.open_untitled("dungeon", ours)
    settle(window)
    editor: Any = window.editor
    with tempfile.TemporaryDirectory() as folder:
        workbench.save(first, path := Path(folder, "keep.tmx"))
        edit_like(theirs, path)
        merge, warnings = documents.compare(editor.document.entry, ours, path)
    dialog = MergeDialog(editor, merge, warnings, editor.draw_map)

    save_dialog(window, dialog.exec, "merge")
