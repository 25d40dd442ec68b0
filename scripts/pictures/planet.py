"""The pictures of the planet's pages: a board is made, played and printed, and ten other seeds."""

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image

import workbench
from scripts.pictures import FOLDER, picture_of, resize_dock, save, settle
from workbench.core import Text
from workbench.planet import Planet, divide_land, paint, tune
from workbench.planet.colors import PlanetStyle
from workbench.planet.kind import example
from workbench.planet.surface import surface_of
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.docks import ANALYSIS, PROBLEMS
from workbench_ui.planet.editor import PlanetEditor
from workbench_ui.planet.render.camera import facing_direction
from workbench_ui.planet.render.chart import paint_flat

_CELL = 272
_CLOSE_UP = 2, 116


def take(window: MainWindow) -> None:
    window.settings.set("theme", "light")
    window.settings.set("planet.spin", False)
    window.settings.set("planet.flat_map", True)
    board = example()
    window.file_commands.open_untitled(window.catalog.named("planet"), board)
    editor = window.editor
    assert isinstance(editor, PlanetEditor)

    def show(planet: Planet) -> None:
        editor.document.commit(Text("Edit"), planet)
        settle(window)

    around = board.sphere.within(board.tile_of(board.starts[2].id), 5)
    editor.kit.choose_row("biomes", 4)
    show(paint(board, around[board.relief.is_dry[around]], biome="rock"))
    window.bring_forward(PROBLEMS)
    resize_dock(window, ANALYSIS, 398)
    save(window, "planet-unfair", palette=False)

    editor.commands["tool.pointer"].trigger()
    editor.display.color_by("owner")
    show(divide_land(board, 4))
    save(window, "planet-divided", palette=False)

    editor.display.color_by("rainfall")
    show(tune(board, players=0))
    save(editor, "planet-map", palette=False)

    editor.display.color_by("biome")
    show(board)
    _play(window, editor)
    window.settings.set("planet.flat_map", False)
    _close_up(window, editor, divide_land(board, 4))
    _net(board)
    window.settings.set("planet.pink_pentagons", False)
    sheet = Image.new("RGB", (5 * _CELL, 3 * _CELL))
    for index in range(10):
        show(planet := tune(replace(board, places=()), players=0, seed=index + 1, subdivision=32))
        assert editor.display.drawing is not None
        view, side = editor.globe_view, editor.display.drawing.best_side()
        view.steer(replace(view.camera, turn=facing_direction(side)))
        globe = picture_of(editor.globe_view)
        corner = (globe.width - globe.height) // 2
        globe = globe.crop((corner, 0, corner + globe.height, globe.height))
        x, y = index % 5 * _CELL, index // 5 * 3 * _CELL // 2
        sheet.paste(globe.resize((_CELL, _CELL), Image.Resampling.LANCZOS), (x, y))
        flat = paint_flat(surface_of(planet), PlanetStyle(pink_pentagons=False), 3 * _CELL)
        sheet.paste(picture_of(flat).reduce(3), (x, y + _CELL))
    sheet.save(FOLDER / "planet-seeds.jpg", quality=90, subsampling=0, optimize=True)


def _play(window: MainWindow, editor: PlanetEditor) -> None:
    editor.playing.start()
    match = editor.playing.match
    assert match is not None
    while match.round < 7:
        match.let_bot_play("fencer")
    editor.playing.go_to(match.at)
    settle(window)
    editor.globe_view.steer(replace(editor.globe_view.camera, zoom=1))
    settle(window)
    save(window, "planet-play", palette=False)
    editor.playing.stop()


def _close_up(window: MainWindow, editor: PlanetEditor, planet: Planet) -> None:
    editor.document.commit(Text("Edit"), planet)
    view = editor.globe_view
    place = planet.sphere.centers[planet.sphere.tile_at_lat_lon(*_CLOSE_UP)]
    view.steer(replace(view.camera, turn=facing_direction(place), zoom=2.4))
    settle(window)
    save(view, "planet-close", palette=False)
    view.steer(replace(view.camera, zoom=1))


def _net(planet: Planet) -> None:
    with tempfile.TemporaryDirectory() as folder:
        workbench.save(planet, path := Path(folder, "net.pdf"))
        page = ["-r", "90", "-singlefile", "-y", "110", "-H", "520", "-png"]
        subprocess.run(["pdftoppm", *page, path, Path(folder, "net")], check=True)
        save(Image.open(Path(folder, "net.png")), "planet-net")
