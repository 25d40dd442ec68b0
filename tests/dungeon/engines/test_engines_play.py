"""The exports in real engines, with no options, and the starter games played to their end."""

import io
import json
import mimetypes
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.dungeon.maps import samples
from tests.programs import arcade_python, node_modules
from tests.themed import cave_in
from tests.tiled_maps import pixels_in
from workbench import dungeon as dg
from workbench.dungeon.analysis.walk_model import world_of
from workbench.walk import play

pytestmark = pytest.mark.usefixtures("qapp")
KEYS = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}
SITE = "http://127.0.0.1:1/"
"""Nothing listens there: the test answers each request itself."""
PAGE = "<link rel=icon href=data:,><body style='margin: 0'>"
PHASER_PLACE = """async () => {
  while (game.scene._queue.length) await new Promise(requestAnimationFrame);  // A new floor.
  return [[player.floor - 1, player.x, player.y], player.won];
}"""
LOAD_IN_EXCALIBUR = """async () => {
  const { Tiled, Ldtk } = ex.Plugin;
  window.game = new ex.Engine({ width: 640, height: 400, antialiasing: false });
  window.maps = [new Tiled.TiledResource("keep.tmx"), new Ldtk.LdtkResource("keep.ldtk")];
  const layerConfig = { Collision: { useTileCollidersWhenInvisible: true } };
  const solid = new Tiled.TiledResource("keep.tmx", { layerConfig });
  await Promise.all([...maps, solid].map((each) => each.load()));
  await game.start();
  return {
    walls: solid.getTileLayers("Collision")[0].tilemap.tiles.map((tile) => tile.solid),
    starts: maps[0].getObjectsByProperty("start").map((each) => each.id),
    covered: maps[0].getObjectLayers("Things")[0].entities.filter(
      (thing) => maps[0].getTileLayers().some((layer) => layer.tilemap.z > thing.z)
    ).length,
  };
}"""
SHOW_IN_EXCALIBUR = """async (index) => {
  const scene = new ex.Scene();
  maps[index].addToScene(scene);
  game.add(`${index}`, scene);
  await game.goToScene(`${index}`);
  scene.camera.pos = ex.vec(200, 60);
  await new Promise((drawn) => scene.once("postdraw", () => requestAnimationFrame(drawn)));
}"""
PLAN = (
    ("########", "#...#..#", "#......#", "#.#.#..#", "########"),
    ("########", "#......#", "########"),
    ("########", "#......#", "########"),
)


@pytest.fixture
def keep(tmp_path):
    """Three floors in own tiles: a door, a lock for two keys, stairs, two grates and a pit."""
    floors = [dg.build_floor([[each == "." for each in row] for row in rows]) for rows in PLAN]
    made = dg.build_dungeon(floors)
    made = dg.add_type(made, dg.EntityType("winch", role="key", series="chain", look="lever"))
    made = dg.add_type(made, dg.EntityType("grate", role="lock", series="chain"))
    for floor, cell, name, lock in (
        (0, (1, 1), "stairs", 0),
        (0, (2, 1), "key", 1),
        (0, (1, 3), "key", 1),
        (0, (3, 2), "door", 0),
        (0, (4, 2), "locked_door", 1),
        (0, (6, 3), "stairs", 0),
        (1, (1, 1), "stairs", 0),
        (1, (2, 1), "winch", 2),
        (1, (3, 1), "grate", 2),
        (1, (5, 1), "grate", 2),
        (1, (6, 1), "pit", 0),
        (2, (1, 1), "chest", 0),
    ):
        more = {"key": {"pieces": 2}, "winch": {"single_use": True}}.get(name, {})
        made = dg.add(made, floor, dg.Thing(0, cell, lock, type=name, **more))
    return samples.with_a_png(
        dg.link(made, *(each.id for each in made.of_type("stairs")[1:])), tmp_path
    )


def moves_through(dungeon):
    """Into a wall, up to the lock and back, and then along the route. With each comes its place."""
    up, right, down, left = KEYS.values()
    moves = [up, left, right, right, right, down, right, right, up, left, left]
    way = dg.route(dungeon)
    for here, there in pairwise(way):
        if here.floor == there.floor:
            moves.append(KEYS[there.x - here.x, there.y - here.y])
        elif dungeon.thing_at(here.floor, here.cell).type != "pit":
            moves.append("Space")
    world, steps, places = world_of(dungeon), {key: step for step, key in KEYS.items()}, []
    walker = play.begin(world, way[0])
    for move in moves:
        walker = (
            play.step(world, walker, steps[move])
            if move in steps
            else play.take_link(world, walker)
        )
        places.append(list(walker.place))
    assert walker.won
    assert places[:2] == [[0, 1, 1]] * 2  # The wall stops the player,
    assert places[5:8] == [[0, 3, 2]] * 3  # and so does the lock, with one key of two.
    return moves, places


def unpacked(dungeon, folder, engine):
    assert workbench.save(dungeon, folder / "game.zip", engine=engine) == []
    shutil.unpack_archive(folder / "game.zip", folder / "game")
    return folder / "game"


def assert_shows_the_floor(pixels, dungeon, folder):
    """Most colours of our own picture of the first floor are on the screen."""
    workbench.save(dungeon, picture := folder / "ours.png", things=False)
    ours, shown = (
        {*map(tuple, each[..., :3].reshape(-1, 3))} for each in (pixels_in(picture), pixels)
    )
    assert len(ours & shown) > 0.8 * len(ours)


@pytest.fixture
def visit(browser):
    """Opens a folder as a site that has our Node packages. Errors and warnings fail the test."""
    packages = node_modules()  # A skip while serving a file would leave the page waiting.
    faults = []

    def open_site(folder):
        def serve(route):
            name = unquote(urlsplit(route.request.url).path[1:])
            path = (packages.parent if name.startswith("node_modules") else folder) / name
            if route.request.url.startswith(SITE) and path.is_file():
                route.fulfill(path=path, content_type=mimetypes.guess_type(name)[0])
            else:
                faults.append(route.request.url)
                route.abort()

        def note(message):
            if message.type in ("error", "warning") and "GL" not in message.text:
                faults.append(message.text)

        page = browser.new_page(viewport={"width": 640, "height": 400})
        # Software rendering at full speed would leave the tests little of the processor.
        page.add_init_script(
            "requestAnimationFrame = (run) => setTimeout(() => run(performance.now()), 100)"
        )
        page.route("**/*", serve)
        page.on("pageerror", faults.append)
        page.on("console", note)
        page.goto(f"{SITE}index.html")
        return page

    yield open_site
    assert faults == []


def on_screen(page):
    return np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))


def test_phaser_plays_its_starter_game(keep, visit, tmp_path):
    page, (moves, places) = visit(unpacked(keep, tmp_path, "phaser")), moves_through(keep)
    page.wait_for_function("floor.hero")
    assert_shows_the_floor(on_screen(page), keep, tmp_path)
    for move, place in zip(moves, places, strict=True):
        page.keyboard.press(move)
        assert page.evaluate(PHASER_PLACE) == [place, place is places[-1]]
    assert page.inner_text("#message") == "You have reached the goal!"

    generated = samples.with_a_tsx(samples.rich_dungeon(), tmp_path / "game")
    workbench.save(generated, tmp_path / "game" / "plain.tmj", floor=2)
    walls = page.evaluate("""() => new Promise((done) => {
      floor.load.setPath("").tilemapTiledJSON("plain", "plain.tmj").once("complete", () => {
        const map = floor.make.tilemap({ key: "plain" });
        done(map.getLayer("Collision").data.map((row) => row.map((tile) => tile.index > 0)));
      }).start();
    })""")
    assert walls == (~generated.walkable(1)).tolist()


def test_arcade_plays_its_starter_game(keep, moss, tmp_path):
    folder, (moves, places) = unpacked(keep, tmp_path, "arcade"), moves_through(keep)
    generated = samples.with_a_tsx(samples.rich_dungeon(), folder)
    workbench.save(generated, plain := folder / "plain.tmx", floor=2)
    workbench.save(themed := cave_in(moss), cave := folder / "cave.tmx")  # Its .tsx is an old one.
    command = [arcade_python(), Path(__file__).with_name("drive_arcade.py"), plain, cave]
    output = subprocess.check_output(command, cwd=folder, input=json.dumps(moves), text=True)
    walls = [np.count_nonzero(~each) for each in (generated.walkable(1), themed.walkable(0))]
    assert json.loads(output) == {"places": places, "won": True, "walls": walls}
    assert_shows_the_floor(pixels_in(folder / "first.png"), keep, tmp_path)


def test_excalibur_draws_both_formats_and_finds_the_walls(keep, visit, tmp_path):
    for name in ("keep.tmx", "keep.ldtk"):
        workbench.save(keep, tmp_path / name)
    scripts = (
        "excalibur/build/dist/excalibur.min.js",
        "@excaliburjs/plugin-tiled/build/umd/excalibur-tiled.min.js",
        "@excaliburjs/plugin-ldtk/build/umd/excalibur-ldtk.min.js",
    )
    (tmp_path / "index.html").write_text(
        PAGE + "".join(f"<script src=node_modules/{each}></script>" for each in scripts)
    )
    page = visit(tmp_path)
    found = page.evaluate(LOAD_IN_EXCALIBUR)
    assert found.pop("covered") == 0
    assert found == {"walls": (~keep.walkable(0)).ravel().tolist(), "starts": [keep.start.id]}
    for index in (0, 1):
        page.evaluate(SHOW_IN_EXCALIBUR, index)
        assert_shows_the_floor(on_screen(page), keep, tmp_path)
