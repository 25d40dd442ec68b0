"""A theme that is learned from the sample cave: the dialog, and the window with a dressed floor."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import workbench
from scripts.pictures import save, settle
from scripts.sample_cave import write_sample
from workbench import dungeon as api
from workbench.dungeon.themes.learning import LearningOptions, learn_theme
from workbench_ui.app.window import MainWindow
from workbench_ui.dungeon.panels.learning import LearningDialog
from workbench_ui.dungeon.panels.themes import THEMES


def take(window: MainWindow) -> None:
    window.settings.set("dungeon.splits", False)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        sources = [workbench.load(write_sample(Path(folder), seed)) for seed in (1, 2)]
        theme = learn_theme("Mossy cave", sources, LearningOptions())
        plain = workbench.new("dungeon", generator="cave", seed=7, width=52, height=38)
        dressed = api.set_theme(api.add_theme(plain, theme), 0, theme.theme.name)
        window.open_untitled("dungeon", api.scatter_props(dressed, 0))
        editor: Any = window.editor
        editor.host.bring_forward(THEMES)
        settle(window)
        save(window, "dungeon-themes", palette=False)
        dialog = LearningDialog(window, theme, plain, 0, sources)
        dialog.show()
        settle(window)
        save(dialog, "dungeon-learning")
        dialog.reject()
