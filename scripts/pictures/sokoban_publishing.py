"""Playing, the skins, and a pack as it is published."""

import io
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import workbench
from scripts.pictures import resize_dock, save, side_by_side
from workbench.sokoban import Collection
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.sokoban.editor import SokobanEditor
from workbench_ui.sokoban.render.skins import SKINS

LEVEL = 6


def take(window: MainWindow) -> None:
    document = window.file_commands.open_example(window.catalog.named("sokoban"))
    window.show_document(document)
    editor = window.editor
    assert isinstance(editor, SokobanEditor)
    editor.current.show(LEVEL - 1)
    editor.playing.start()
    moves = editor.current.level.solving_moves[0]
    for part in (moves[: len(moves) // 3], moves[len(moves) // 3 : 2 * len(moves) // 3]):
        editor.playing.perform(part)
        editor.games.save_position()
    window.settings.set("sokoban.isometric", True)
    resize_dock(window, ANALYSIS, 420)
    save(window, "sokoban-playing")
    with tempfile.TemporaryDirectory() as folder:
        pack, place = document.state, Path(folder)
        skins = [skin_picture(pack, skin, place / f"{skin}.png") for skin in SKINS]
        save(side_by_side(skins), "sokoban-skins")
        save(side_by_side([on_a_phone(pack, place), first_page(pack, place)]), "sokoban-published")


def skin_picture(pack: Collection, skin: str, path: Path) -> Image.Image:
    workbench.save(pack, path, level=LEVEL, square=32, skin=skin)
    return Image.open(path)


def on_a_phone(pack: Collection, folder: Path) -> Image.Image:
    workbench.save(pack, path := folder / "pack.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 700}, has_touch=True)
        page.goto(path.as_uri())
        return Image.open(io.BytesIO(page.screenshot()))


def first_page(pack: Collection, folder: Path) -> Image.Image:
    workbench.save(pack, path := folder / "pack.pdf", columns=3)
    command = ["pdftoppm", "-png", "-singlefile", "-scale-to", "700", str(path)]
    return Image.open(io.BytesIO(subprocess.check_output(command)))
