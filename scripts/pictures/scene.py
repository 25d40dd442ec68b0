"""The pictures of docs/scene.md: the example kit, and a street in sheets that are drawn here."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageColor
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from scripts.pictures import resize_dock, save, save_dialog, settle
from workbench.art.layouts import LAYOUTS
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.core import Text
from workbench.core.model.sheets import Frame, Sheet
from workbench.grid.cells import Rect
from workbench.grid.shapes import rectangle
from workbench.scene import edits
from workbench.scene.materials import SAND, STONE, WATER
from workbench.scene.model import Box, Route, Scene, SceneSettings, Sprite
from workbench.scene.shapes import built_in, of_sprite
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.art_store import load_pictures
from workbench_ui.editor.docks import SELECTION
from workbench_ui.scene.editor import OUTLINE, SceneEditor
from workbench_ui.scene.panels.sprite_dialog import SpriteDialog
from workbench_ui.scene.render.art import Look, art_for
from workbench_ui.widgets.images import blank_image

LAYOUT = SceneSettings(11, 11, 64, 32, 32)
TILE = 16
WALKER = Sprite(1, "Walker", 2, (0.5, 0.5, 1), (20, 44), 64, facings=(0, 2, 4, 6), frames=8)
WALK = ((0, -5), (8, -5), (0, -5), (0, 0), (4, 0), (4, -8))


def take(window: MainWindow) -> None:
    window.settings.set("theme", "light")
    window.settings.set("reduced_motion", True)
    entry = window.catalog.named("scene")
    window.file_commands.show_example(entry, entry.purposes[0])
    settle(window)
    save(window, "scene-kit")
    with tempfile.TemporaryDirectory() as folder:
        scene = street(draw_tiles(Path(folder)), draw_walker(Path(folder)))
        window.open_untitled("scene", scene)
        editor = window.editor
        assert isinstance(editor, SceneEditor)
        window.bring_forward(OUTLINE)
        editor.selection.select([scene.objects[-1].id])
        editor.commands["scene.path"].trigger()
        editor.playback.go_to(5.8)
        resize_dock(window, SELECTION, 435)
        save(window, "scene-street")

        def choose_water(dialog: Any) -> None:
            (water,) = dialog.subject_list.findItems("Water", Qt.MatchFlag.MatchExactly)
            dialog.subject_list.setCurrentItem(water)

        save_dialog(window, editor.commands["scene.tileset"].trigger, "scene-tiles", choose_water)
        pictures = load_pictures(scene.art)
        sprite = SpriteDialog(
            window, Text("Import Sprite"), WALKER, pictures, LAYOUT.projection, is_new=True
        )
        save_dialog(window, sprite.exec, "scene-sprite")


def draw_tiles(folder: Path) -> Sheet:
    """Seen from above: three variants each of grass, stone and sand, beside a pond."""
    rng = np.random.default_rng(1)

    def speckled(*colors: str) -> np.typing.NDArray[np.uint8]:
        inks = np.array([ImageColor.getrgb(each) for each in colors], np.uint8)
        return inks[rng.choice(3, (3 * TILE, 3 * TILE), p=(0.86, 0.09, 0.05))]

    grass, pond = (speckled("#6fb857", "#63aa50", "#8acb67") for _ in range(2))
    stone = speckled("#c3b9ae", "#b8ada3", "#cfc6bb")
    sand = speckled("#e6c88d", "#dbba7e", "#f0d9a6")
    y, x = np.indices(grass.shape[:2])
    stone[(y % 4 == 0) | ((x + y // 4 * 4) % 8 == 0)] = ImageColor.getrgb("#9c918b")
    # How far each pixel is outside a square in the middle: that rounds the pond's corners.
    away = np.hypot(*(np.maximum(abs(each - 23.5) - 12, 0) for each in (x, y)))
    pond[away < 10.5] = ImageColor.getrgb("#e6c88d")
    pond[away < 8] = speckled("#4aa6d8", "#439bd0", "#86cdee")[away < 8]
    variants = np.vstack([each[:TILE] for each in (grass, stone, sand)])
    Image.fromarray(np.hstack([variants, pond])).save(path := folder / "ground.png")
    return Sheet(1, "ground", path.as_posix(), frame_size=(TILE, TILE))


def draw_walker(folder: Path) -> Sheet:
    image = blank_image(8 * 40, 4 * 56)
    with QPainter(image) as painter:
        for facing, step in np.ndindex(4, 8):
            painter.resetTransform()
            painter.translate(step * 40 + 20, facing * 56 + 36)
            look = Look("figure", WALKER.size, "#b04fd0", facing, LAYOUT.projection, None, step)
            art_for(look).paint(painter)
    image.save(str(path := folder / "walker.png"))
    return Sheet(2, "walker", path.as_posix(), frame_size=(40, 56))


def street(tiles: Sheet, walker: Sheet) -> Scene:
    rules = [
        TileRule(f"material:{name}", tuple(TileChoice(Frame(1, at, row)) for at in range(3)))
        for row, name in enumerate(("grass", "stone", "sand"))
    ]
    rules.append(TileRule("material:water", LAYOUTS[0].tiles_at(Frame(1, 3), 6, 3), "sides"))
    scene = replace(Scene.empty(LAYOUT), tileset=TileRules(tuple(rules)), art=(tiles, walker))
    for area, material in (
        (Rect(5, 0, 1, 11), SAND),
        (Rect(0, 8, 5, 1), SAND),
        (Rect(1, 3, 1, 5), STONE),
        (Rect(1, 3, 3, 1), STONE),
        (Rect(7, 3, 3, 1), STONE),
        (Rect(7, 7, 3, 3), WATER),
    ):
        scene = edits.paint(scene, rectangle(area, filled=True), material)
    for hill in (Rect(0, 0, 4, 4), Rect(7, 0, 4, 4)):
        scene = edits.raise_ground(scene, rectangle(hill, filled=True), 1.5)
    scene = edits.put_sprite(edits.lay_ramp(scene, (1, 7), (1, 3)), WALKER)
    for thing in (
        replace(built_in("house", 1, 0.5), facing=1),
        built_in("tree", 9, 1),
        built_in("pine", 0, 10),
        replace(built_in("bridge"), box=Box(4, 3, 0, 3, 1, 0.25)),
        replace(of_sprite(WALKER, 1.25, 8.25), path=Route(tuple((x, y, 0) for x, y in WALK))),
    ):
        scene = edits.add(scene, [edits.rested(scene, thing)])
    return scene
