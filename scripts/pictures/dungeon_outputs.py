"""The pictures of the pages on dungeons in a game and on the table. They need poppler."""

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

import workbench
from scripts.pictures import save, save_dialog, settle
from scripts.pictures.scene import draw_tiles
from workbench.art.layouts import LAYOUTS
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.core.model.sheets import Frame
from workbench.dungeon.example import example
from workbench_ui.app.window import MainWindow

_STORY = """> The river has run backwards for a week.
The village will pay **300 silver** to whoever learns why."""


def take(window: MainWindow) -> None:
    window.settings.set("theme", "light")
    with tempfile.TemporaryDirectory() as folder:
        _printed(Path(folder))
        _tileset(window, Path(folder))


def _printed(folder: Path) -> None:
    made = workbench.new("dungeon", generator="plan", seed=3, doors=True, stock=True)
    workbench.save(replace(made, title="The Ferryman's Due", story=_STORY), folder / "a.pdf")
    command = ["pdftoppm", "-r", "100", "-png", "-singlefile", "a.pdf", "page"]
    subprocess.run(command, cwd=folder, check=True)
    save(Image.open(folder / "page.png"), "dungeon-printed")


def _tileset(window: MainWindow, folder: Path) -> None:
    """A garden: lawns for rock, with paved rooms, sandy paths and ponds."""
    rules = [
        TileRule(f"terrain:{name}", tuple(TileChoice(Frame(1, at, row)) for at in range(3)))
        for row, name in enumerate(("rock", "floor", "corridor"))
    ]
    rules.append(TileRule("terrain:shallow_water", LAYOUTS[0].tiles_at(Frame(1, 3), 6, 3), "sides"))
    garden = replace(example(), tileset=TileRules(tuple(rules)), art=(draw_tiles(folder),))
    window.open_untitled("dungeon", garden)
    settle(window)

    editor: Any = window.editor
    show = editor.commands["dungeon.own_tiles"].trigger
    save_dialog(window, show, "dungeon-tileset", lambda it: it.subject_list.setCurrentRow(3))
