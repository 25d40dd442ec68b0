"""The exported page, played in Chromium."""

import base64
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.scene import scenes
from tests.ui.scene.shots import shot
from workbench.scene import edits, routes
from workbench.scene.example import toy_town
from workbench.scene.materials import Material
from workbench.scene.model import Box, Scene, SceneSettings, box_array
from workbench.scene.shapes import built_in
from workbench_resources import resource

PAINT = """([x, y, width, height]) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  scene.player.hidden = true;
  context.translate(-x, -y);
  paint(context, scene.drawList([x, y, x + width, y + height]));
  return canvas.toDataURL().split(",")[1];
}"""
A_SECOND_LATER = """() => {
  scene.advance(1);
  return scene.objects.filter((thing) => thing.path).map((thing) => thing.box);
}"""
WALK = """([dx, dy, seconds]) => {
  for (let frame = 0; frame < seconds * 50; frame++) scene.walk(scene.player, dx, dy, 0.02);
  return scene.player.box;
}"""


@pytest.fixture
def publish(qapp, browser, tmp_path):
    """Opens a scene's page, paused. It may fetch nothing, and may report no error."""
    path, faults = tmp_path / "town.html", []

    def open_page(scene, device=None, **options):
        for context in browser.contexts:
            context.close()
        workbench.save(scene, path, **options)
        size = {"width": 400, "height": 300}
        page = browser.new_page(
            offline=True, reduced_motion="reduce", viewport=size, **device or {}
        )
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        page.wait_for_selector("text=Exact order")
        return page

    yield open_page
    assert faults == []


def test_the_town_plays_and_its_figure_walks_over_the_bridge_and_under_it(publish, tmp_path):
    town = toy_town()
    page = publish(town, scale=1, player="Walker")
    for end in ("mjs", "d.mts"):
        assert (tmp_path / f"town.sort.{end}").read_text() == resource(
            "scene", f"scene.{end}"
        ).read_text()
    page.keyboard.down("ArrowUp")
    page.wait_for_function("scene.player.box[2] === 1.5")
    page.keyboard.up("ArrowUp")
    assert page.evaluate(WALK, [0, -1, 1])[1] == pytest.approx(2, abs=0.05)  # At the house.
    assert page.evaluate(WALK, [1, 0, 1.6])[:3] == pytest.approx([5.3, 2, 1.5], abs=0.05)
    assert page.evaluate(WALK, [0, 1, 1])[2] == 1.5  # It does not step off the edge.
    for leg in ([-1, 0, 1.6], [0, 1, 1.7], [1, 0, 1.6]):
        page.evaluate(WALK, leg)
    assert page.evaluate(WALK, [0, -1, 2])[:3] == pytest.approx([5.3, 2.2, 0], abs=0.15)
    page.check("#sum")
    page.wait_for_function("scene.advance(0.1) ?? /: [1-9]/.test(order.textContent)")
    page.check("#play")
    page.wait_for_function(f"scene.seconds > {page.evaluate('scene.seconds')}")


def test_the_page_moves_and_paints_as_the_library_does(publish):
    town = edits.set_fields(toy_town(), [1], name="</script><b>{{title}}")
    page = publish(town, scale=1, turn=1)
    assert page.evaluate("scene.objects[0].name") == town.find(1).name
    for seconds in range(1, 24):
        boxes = page.evaluate(A_SECOND_LATER)
        posed = box_array(each.box for each in routes.posed(town, seconds))
        assert np.allclose(boxes, town.layout.camera(1).view_boxes(posed))
    rng = np.random.default_rng(3)
    for turn, scene in enumerate([inked(scenes.hilly(rng)), woven(), inked(scenes.formed(rng))]):
        ours, frame = shot(scene, 4, turn)
        png = publish(scene, scale=4, turn=turn).evaluate(PAINT, list(frame.getRect()))
        theirs = np.asarray(Image.open(io.BytesIO(base64.b64decode(png))))
        # Edges are smoothed, so only a pixel with one ink all round it counts.
        inks = np.where(ours[..., 3] == 255, ours[..., :3].argmax(axis=2), -1)
        around = np.lib.stride_tricks.sliding_window_view(np.pad(inks, 2), (5, 5))
        clear = (around == inks[..., None, None]).all(axis=(2, 3)) & (inks >= 0)
        assert min(np.bincount(inks[clear])) > 5000
        assert (theirs[..., :3].argmax(axis=2) != inks)[clear].mean() < 1e-3


def test_on_a_phone_a_finger_walks_and_a_tap_after_a_swipe_counts(publish):
    page = publish(Scene.empty(), {"has_touch": True, "is_mobile": True})
    screen = page.context.new_cdp_session(page)

    def touch(kind, *ys):
        points = [{"x": 200, "y": y} for y in ys]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    x, y = page.evaluate("scene.player.box")[:2]
    bottom = page.viewport_size["height"] - 5
    touch("touchStart", bottom)
    page.wait_for_function(f"(([x, y]) => x > {x} && y > {y})(scene.player.box)")
    for swiped in (30, 60, 90):
        touch("touchMove", bottom - swiped)
    touch("touchEnd")
    page.tap("#sum")
    page.wait_for_selector("text=x + y order:")


def inked(scene):
    colors = ["#ff0000", "#00ff00", "#0000ff"]
    things = [replace(each, color=colors[each.id % 3]) for each in scene.objects]
    green = Material("green", colors[1], cliff_color=colors[1])
    return replace(edits.revise(scene, things), materials=(green,))


def woven():
    boxes = scenes.woven(np.random.default_rng(0), 60).tolist()
    rods = (replace(built_in("block"), box=Box(*each)) for each in boxes)
    return inked(edits.add(Scene.empty(SceneSettings(7, 7, shadows=False)), rods))


def test_on_a_phone_the_help_speaks_of_fingers_and_two_of_them_zoom(publish):
    page = publish(toy_town(), {"has_touch": True, "is_mobile": True})
    assert (
        page.inner_text("#help").strip() == "Hold a finger where you want to walk. Pinch to zoom."
    )
    scale = "document.querySelector('canvas').getContext('2d').getTransform().a"
    page.wait_for_function(f"{scale} !== 1")
    before, touch = page.evaluate(scale), page.context.new_cdp_session(page)
    for kind, xs in (("touchStart", (150, 250)), ("touchMove", (100, 300)), ("touchEnd", ())):
        points = [{"x": x, "y": 250, "id": number} for number, x in enumerate(xs)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function(f"Math.abs({scale} / {before} - 2) < 0.01")
