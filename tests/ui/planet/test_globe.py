"""What the OpenGL widget really shows, and what is picked on it."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF

from tests.planet.planets import planet_of, tuned
from tests.ui.planet.globe_driver import (
    RayCaster,
    facing_tiles,
    hover,
    is_pink,
    open_planet,
    place_of,
)
from workbench.core import Text
from workbench.planet import name_tile
from workbench.planet.edits.brushes import paint_biome, raise_land
from workbench.planet.props.models import PROP_MODELS
from workbench.planet.props.placing import place_props
from workbench.planet.tables import Natural
from workbench_ui.planet.render import opengl, renderer
from workbench_ui.planet.render.camera import facing, facing_direction
from workbench_ui.widgets.images import pixels_of


def show(user, planet):
    user.document.commit(Text("Edit"), planet)
    user.settle()


def test_picking_agrees_with_a_ray_cast_and_with_the_pixels(user):
    view = open_planet(user, planet_of(4, twist=1, pillar_height=1), pentagons_only=True)
    random, ratio = np.random.default_rng(4), view.devicePixelRatioF()
    assert ratio == float(os.environ.get("QT_SCALE_FACTOR", 1))
    for latitude, zoom, pillars in [(20, 1, True), (-80, 1.8, True), (40, 1, False)]:
        user.window.settings.set("planet.pillars", pillars)
        view.steer(replace(view.camera, turn=facing(latitude, 11), zoom=zoom))
        caster = RayCaster(view, view.display.drawing.surface.terrace_height * pillars)
        pixels = user.pixels(view)
        # Half of the points are near the rim, where pillars stand against the sky.
        angles = random.uniform(0, 2 * np.pi, 160)
        radii = np.append(random.uniform(0, 0.4, 80), random.uniform(0.36, 0.48, 80))
        offsets = radii * min(view.width(), view.height()) * [np.cos(angles), np.sin(angles)]
        found = set()
        for x, y in (offsets.T + view.camera.middle.toTuple()).round().astype(int).tolist():
            if (tile := caster.sure_tile_at(x, y)) != "edge":
                assert view.pick(QPointF(x, y)) == tile
                found.add(tile)
            if (tile := caster.sure_tile_at(x, y, margin=2)) != "edge":
                pixel = pixels[int(y * ratio), int(x * ratio)]
                assert is_pink(pixel) == (tile is not None and tile < 12)
        assert len(found) > 15
        for tile in facing_tiles(view)[:3]:
            place = place_of(view, tile)
            user.click(view.globe, place)
            assert user.editor.selection.tile == caster.tile_at(place.x(), place.y())
        user.press("Escape")
        hover(view, QPoint(2, 2))


def test_picking_on_a_high_density_screen():
    test = f"{__file__}::test_picking_agrees_with_a_ray_cast_and_with_the_pixels"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    run = subprocess.run(command, env=os.environ | {"QT_SCALE_FACTOR": "1.5"}, capture_output=True)
    assert run.returncode == 0, run.stdout.decode()


def test_pentagons_are_pink_and_pillars_follow_height_at_subdivisions_1_to_9(user):
    view = open_planet(user, planet_of(1))
    for subdivision in range(1, 10):
        planet = planet_of(subdivision, polar_ice=0)
        show(user, planet)
        view.steer(replace(view.camera, turn=facing(26, 5), zoom=1))
        pixels = user.pixels(view)
        for tile in facing_tiles(view):
            place = place_of(view, tile)
            assert is_pink(pixels[place.y(), place.x()]) == (tile < 12)
        # Seen from the equator, the north pole's pillar is the top of the outline.
        view.steer(replace(view.camera, turn=facing(0, 0), zoom=0.85))
        planet = paint_biome(planet, np.arange(planet.grid.tiles), Natural.SEA)
        tops = []
        for _ in range(3):
            for _ in range(2):
                planet = raise_land(planet, np.array([0]))
            user.document.commit(Text("Edit"), planet)
            tops.append(is_pink(user.pixels(view)).any(axis=1).argmax())
        assert tops[0] > tops[1] + 3 > tops[2] + 6


def test_a_distant_planet_shows_the_tiles_that_are_picked_and_gains_pillars_up_close(user):
    view = open_planet(user, planet_of(70, twist=23, polar_ice=0))
    surface = view.display.drawing.surface
    assert view.frame().is_distant
    for zoom in (1, 6):
        view.steer(replace(view.camera, zoom=zoom))
        pixels, agreed = user.pixels(view).astype(int), []
        for offset in np.random.default_rng(1).integers(-150, 150, (150, 2)).tolist():
            x, y = (view.rect().center() + QPoint(*offset)).toTuple()
            is_blue = pixels[y, x, 2] > max(pixels[y, x, 1] - 10, pixels[y, x, 0] + 60)
            agreed.append(is_blue != surface.land[view.pick(QPointF(x + 0.5, y + 0.5))])
        assert np.mean(agreed) > 0.96
    assert view.frame().solid.step == surface.terrace_height
    in_view = view.display.drawing.mesh.tiles_near(view.camera.matrix[2], view.camera.reach)
    assert len(in_view) < len(surface.sphere) / 10
    corners = (view.rect().topLeft(), view.rect().bottomRight())
    assert all(view.pick(QPointF(corner)) in in_view for corner in corners)


def test_a_hover_lights_a_tile_and_its_neighbours_and_uploads_little(user):
    view = open_planet(user, planet_of(20))
    tile, before = facing_tiles(view)[0], user.pixels(view).astype(int)
    sent, sphere = view.globe.renderer.uploaded, view.display.drawing.surface.sphere
    hover(view, place_of(view, tile))
    gain = (user.pixels(view) - before).sum(axis=2)
    places = {each: place_of(view, each) for each in sphere.within(tile, 3).tolist()}
    lit = {each for each, place in places.items() if gain[place.y(), place.x()] > 20}
    assert lit == {tile, *sphere.neighbors[tile].tolist()}
    assert f"Tile {tile}" in user.window.status.position.text()
    show(user, paint_biome(user.state, np.array([tile]), Natural.SNOW))
    assert 0 < view.globe.renderer.uploaded - sent < view.display.drawing.looks.nbytes / 8


def test_the_globe_is_drawn_into_the_window_and_has_none_of_its_own(user):
    view = open_planet(user, name_tile(planet_of(), 1, "<b>Name</b>"))
    assert (view.windowHandle(), view.globe.windowHandle()) == (None, None)
    place = view.mapTo(user.window, place_of(view, 1))
    pixels = user.pixels(user.window)
    assert is_pink(pixels[place.y() + 7, place.x()])
    assert (pixels[place.y() - 14, place.x() - 20 : place.x() + 20, :3] == 255).mean() > 0.7


def test_the_screen_shows_the_globe_where_the_stage_is(user):
    view = open_planet(user, planet_of())

    def is_in_place():
        corner = view.mapToGlobal(QPoint())
        shot = view.screen().grabWindow(0, corner.x(), corner.y(), view.width(), view.height())
        return np.abs(pixels_of(shot.toImage()) - user.pixels(view).astype(int)).mean() < 1

    user.wait_until(is_in_place)
    user.window.menus.toolbar.hide()
    user.settle()
    user.wait_until(is_in_place)


def test_the_globe_can_be_initialised_again(user):
    view = open_planet(user, planet_of())
    before = user.pixels(view)
    view.globe.makeCurrent()
    view.globe.initializeGL()
    assert np.array_equal(user.pixels(view), before)


def test_a_real_gpu_would_get_multisampling_and_the_same_picture(user, monkeypatch):
    plain = open_planet(user, name_tile(planet_of(), 1, "Name"))
    before = user.pixels(plain).astype(int)
    monkeypatch.setattr(opengl, "_SOFTWARE", ())
    smooth = open_planet(user, user.state)
    difference = np.abs(user.pixels(smooth) - before)
    assert difference.max() > 30
    assert difference.mean() < 1


def no_library(name):
    raise OSError("libGL.so.1: cannot open shared object file")


@pytest.mark.parametrize(
    ("module", "name", "value", "reason"),
    [
        (opengl, "VERSION", (9, 9), "not 3.3|no OpenGL 3.3"),
        (renderer, "shader_source", lambda name: "nonsense", "refused the shader screen.vert"),
    ],
)
def test_a_driver_that_will_not_do_is_explained(user, monkeypatch, module, name, value, reason):
    monkeypatch.setattr(module, name, value)
    user.open_state("planet", planet_of(1))
    assert user.editor.map_view.isVisible()
    assert any(words in user.editor.why_no_globe.text() for words in reason.split("|"))


def test_without_opengl_the_tab_says_why_and_the_rest_works(user, monkeypatch, tmp_path):
    monkeypatch.setattr(opengl, "import_module", no_library)
    user.open_state("planet", planet_of())
    why, flat = user.editor.why_no_globe, user.editor.map_view
    assert why.isVisible()
    assert "libGL.so.1" in why.text()
    user.set_parameter("subdivision", 2)
    assert user.editor.footer.caption.text().startswith("42 tiles")
    user.click(flat)
    user.press("6", "Return", ".")
    assert user.editor.tile_panel.facts["shape"].text() == "Pentagon"
    user.save_as(tmp_path / "a.planet")
    with user.answering(tmp_path / "a.glb", "Export"):
        user.press("Ctrl+Shift+E")
    assert (tmp_path / "a.glb").read_bytes().startswith(b"glTF")
    middle = np.array([flat.pick(flat.middle)])
    painted = paint_biome(tuned(planet_of(), subdivision=2), middle, Natural.SNOW)
    assert painted.layers
    assert user.document.kind.read((tmp_path / "a.planet").read_bytes(), "") == painted


def test_the_offscreen_platform_gets_a_message(user, monkeypatch):
    monkeypatch.setattr(opengl.QGuiApplication, "platformName", lambda: "offscreen")
    user.new("planet")
    assert "offscreen platform has no OpenGL" in user.editor.globe_view.message()


def test_props_stand_where_the_model_has_them_and_sink_with_distance(user):
    view = open_planet(user, planet := planet_of(8, world="plates", land=0.7, players=2))
    tile = planet.tile_of(planet.starts[0].id)
    view.steer(replace(view.camera, turn=facing_direction(planet.sphere.centers[tile]), zoom=1.5))

    def changed_by_props():
        pictures = []
        for shown in (False, True):
            user.window.settings.set("planet.props", shown)
            pictures.append(user.pixels(view).astype(int))
        return np.abs(pictures[0] - pictures[1]).max(axis=2) > 8

    changed, drawing = changed_by_props(), view.display.drawing
    props = place_props(planet, drawing.surface, drawing.style, np.array(facing_tiles(view)[:90]))
    origins, axes = props.frames(view.frame().solid)
    spots = [
        origins[run] + PROP_MODELS[name].points[-3:].mean(axis=0) @ axes[run]
        for name, run in props.by_model().items()
    ]
    x, y = view.camera.project(np.vstack(spots)).astype(int).T
    seen = (y > 0) & (y < len(changed))
    assert (seen.sum() > 15, changed[y[seen], x[seen]].mean() > 0.8) == (True, True)
    assert changed.mean() < 0.2
    user.set_parameter("subdivision", 32)
    view.steer(replace(view.camera, zoom=0.6))
    assert not changed_by_props().any()
