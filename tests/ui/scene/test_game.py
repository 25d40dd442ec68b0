"""The export for a game: its module under Node, and its starter game in Chromium."""

import io
import json
import subprocess
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.programs import node_modules, program
from tests.scene import kits, scenes
from workbench import scene
from workbench.scene import edits, routes, walking
from workbench.scene.model import Route, box_array
from workbench.scene.sorting.relation import relate
from workbench.scene.stage import SceneStage
from workbench.scene.walkways import added_figure

pytestmark = pytest.mark.usefixtures("qapp")
PLAY = """
import { readFileSync } from "node:fs";
import { Scene } from "./scene.mjs";
const scene = new Scene(JSON.parse(readFileSync("scene.json")));
const asked = JSON.parse(readFileSync(0));
const heights = asked.points.map(([x, y]) => scene.groundHeight(x, y));
const frames = asked.ways.map(([dx, dy]) => {
  scene.advance(0.2);
  scene.walk(scene.player, dx, dy, 0.2);
  const drawn = scene.drawList().filter(({ box }) => box);
  const owners = drawn.map(({ object, tile }) => object?.id ?? ~(tile[1] * scene.width + tile[0]));
  const faded = owners.filter((_, i) => drawn[i].alpha < 1);
  const { box: player, facing } = scene.player;
  const areas = drawn.map(({ x, y, width, height }) => [x, y, x + width, y + height]);
  return { player, facing, areas, boxes: drawn.map(({ box }) => box), owners, faded };
});
console.log(JSON.stringify({ heights, frames }));
"""
WALK = """([key, axis, goal]) => {
  app.ticker.stop();
  dispatchEvent(new KeyboardEvent("keydown", { key }));
  const side = Math.sign(goal - scene.player.box[axis]), heights = new Set();
  for (let frame = 0; frame < 120 && side * (goal - scene.player.box[axis]) > 0.02; frame++) {
    app.ticker.update(app.ticker.lastTime + 40);
    heights.add(scene.player.box[2]);
  }
  dispatchEvent(new KeyboardEvent("keyup", { key }));
  return [...scene.player.box.slice(0, 2), Math.min(...heights), Math.max(...heights)];
}"""


def unpacked(town, folder, **options):
    workbench.save(town, folder / "town.zip", **options)
    with zipfile.ZipFile(folder / "town.zip") as archive:
        archive.extractall(folder / "game")
        return folder / "game", archive.namelist()


@pytest.mark.parametrize("seed", range(4))
def test_the_module_agrees_with_the_library_on_heights_collisions_and_order(tmp_path, seed):
    rng = np.random.default_rng(seed)
    town = (scenes.terraces, scenes.formed)[seed % 2](rng)
    town = edits.add(town, [added_figure(town)])
    town = edits.set_fields(town, [town.objects[-1].id], path=Route(((0, 0, 0),)))
    town = edits.add(
        town, [replace(scene.built_in("car", 0, 0, 9), path=Route(((4, 4, 0),), grounded=False))]
    )
    row, points = len(town.objects) - 2, rng.uniform(0, 6, (50, 2))
    ways = rng.integers(-1, 2, (12, 2)).repeat(3, axis=0).tolist()
    folder, names = unpacked(town, tmp_path, scale=1)
    assert names == ["atlas.png", "scene.d.mts", "scene.json", "scene.mjs"]
    asked = json.dumps({"points": points.tolist(), "ways": ways})
    command = [program("node"), "--input-type=module", "-e", PLAY]
    told = json.loads(subprocess.check_output(command, input=asked, text=True, cwd=folder))
    specks = np.hstack([points, np.full((50, 4), 1e-5)])
    assert told["heights"] == pytest.approx(town.terrain.heights_under(specks), abs=1e-4)
    figure, solids, stage = town.objects[row], walking.obstacles(town, row), SceneStage(town)
    for count, (way, frame) in enumerate(zip(ways, told["frames"], strict=True), 1):
        movers = box_array([routes.posed(town, 0.2 * count)[1].box])
        figure = stage.steered[row] = walking.walk(town, solids, movers, figure, *way, 0.2)
        assert (frame["player"], frame["facing"]) == (pytest.approx(figure.box), figure.facing)
        stage.advance(0.2 * count)
        boxes, owners = np.array(frame["boxes"]), np.array(frame["owners"])
        back, front, intersect = relate(boxes, town.layout.projection)
        low, high = np.hsplit(np.array(frame["areas"]), 2)
        art_meets = ((low[back] < high[front]) & (low[front] < high[back])).all(axis=1)
        assert not ((back > front) & ~intersect & art_meets).any()
        pieces, ours, *_ = stage.all_pieces()
        ids = np.where(ours < 0, ours, ours + 1)
        for owner in set(ids.tolist()):
            volumes = (
                each[:, 3:].prod(axis=1).sum()
                for each in (boxes[owners == owner], pieces[ids == owner])
            )
            assert next(volumes) == pytest.approx(next(volumes))
        hiding = stage.hiding(row).owners
        # The module leaves a slope alone if its picture, unlike its box, misses the figure's.
        slopes = {
            *~np.flatnonzero(town.ground.tops > town.ground.feet),
            *np.flatnonzero(town.forms) + 1,
        }
        assert {*frame["faded"]} ^ {*np.where(hiding < 0, hiding, hiding + 1)} <= slopes
    assert len({tuple(frame["player"]) for frame in told["frames"]}) > 5


def test_the_types_describe_the_module(tmp_path):
    folder, _ = unpacked(scenes.flat_town(), tmp_path)
    (folder / "use.mts").write_text(
        'import { Scene, drawList } from "./scene.mjs";\n'
        'const scene = await Scene.load("scene.json");\n'
        "scene.walk(scene.player, 1, 0, 0.1);\n"
        "export const x: number = scene.drawList()[0].x + drawList([scene.player.box]).owners[0];\n"
        "// @ts-expect-error\nscene.footing(1);\n"
    )
    compiler = node_modules() / "typescript" / "bin" / "tsc"
    flags = "--strict --noEmit --module nodenext --target es2023 --skipDefaultLibCheck use.mts"
    subprocess.run([program("node"), compiler, *flags.split()], cwd=folder, check=True)


def street(folder):
    """Stairs up to a house, a bridge from its roof to another, and a lane under the bridge."""
    town = scene.add_kit(scene.Scene.empty(scene.SceneSettings(8, 6)), kits.written(folder / "art"))
    sprites = {each.name: each for each in town.sprites}
    houses = [
        scene.of_sprite(sprites["house"], x, y, z)
        for x, y, z in ((2, 2, 0), (4, 2, 0), (3, 0, 0), (4, 1, 0), (4, 1, 1))
    ]
    stairs = replace(scene.of_sprite(sprites["stairs_wide"], 1, 2), facing=2)
    bridge = replace(scene.built_in("bridge"), box=scene.Box(3, 2, 0.9, 1, 1, 0.1))
    player = replace(scene.built_in("figure", 0.3, 2.3), name="Player", color="#0000ff")
    return scene.add(town, [*houses, stairs, bridge, player])


def test_the_starter_game_climbs_crosses_passes_under_and_is_stopped(browser, tmp_path):
    folder, _ = unpacked(street(tmp_path), tmp_path, engine="pixi")
    assert len((folder / "game.mjs").read_text().splitlines()) < 40
    (folder / "node_modules").symlink_to(node_modules())
    page, faults = browser.new_page(viewport={"width": 400, "height": 300}), []
    page.on("pageerror", faults.append)
    page.route(
        "**/*", lambda route: route.fulfill(path=folder / route.request.url.split("/", 3)[3])
    )
    page.goto("http://127.0.0.1/index.html")
    page.wait_for_function("window.app")

    def walk(key, axis, goal):
        return page.evaluate(WALK, [f"Arrow{key}", axis, goal])

    def blue():
        pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB")).astype(int)
        return int((pixels[..., 2] - pixels[..., :2].max(axis=2) > 60).sum())

    assert walk("Right", 0, 2.3) == pytest.approx([2.3, 2.3, 0, 1], abs=0.1)
    assert walk("Right", 0, 4.3) == pytest.approx([4.3, 2.3, 1, 1], abs=0.1)
    assert blue() > 50
    walk("Down", 1, 3.3)
    walk("Left", 0, 3.3)
    assert walk("Up", 1, 2.3) == pytest.approx([3.3, 2.3, 0, 0], abs=0.1)
    assert page.evaluate("scene.drawList().some(({ alpha }) => alpha < 1)")
    assert walk("Up", 1, 0) == pytest.approx([3.3, 1, 0, 0], abs=0.1)
    page.close()
    assert faults == []
