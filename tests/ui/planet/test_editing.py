"""The planet's tab, driven with the mouse and the keys."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from tests.planet.planets import planet_of, tuned
from tests.ui.driver import LEFT, RIGHT, SHIFT
from tests.ui.planet.globe_driver import facing_tiles, hover, is_pink, open_planet, place_of
from workbench.core import ExportRequest, Text
from workbench.planet import edits
from workbench.planet.colors import PLAYER_COLORS
from workbench.planet.surface import surface_of
from workbench.planet.world.terrain import Biome
from workbench_ui.editor.docks import ANALYSIS, PROBLEMS
from workbench_ui.planet import controls
from workbench_ui.planet.inspector import TILE
from workbench_ui.planet.render.exports import MapOptions, write_png
from workbench_ui.planet.scene import Mark, build_scene
from workbench_ui.widgets.images import pixels_of, read_png


def middle_tile(stage):
    return stage.pick(stage.camera.middle)


def test_turn_zoom_and_click_a_tile(user):
    user.window.settings.set("reduced_motion", True)
    stage = open_planet(user, planet_of())
    caption = user.editor.footer.caption.text()
    assert "162 tiles = 150 hexagons + 12 pentagons" in caption
    assert "320 − 480 + 162 = 2" in caption
    tile, before = middle_tile(stage), user.pixels(stage)
    start = place_of(stage, tile)
    user.drag(stage.globe, start, start + QPoint(30, 10), start + QPoint(70, 30))
    assert (place_of(stage, tile) - start - QPoint(70, 30)).manhattanLength() < 30
    assert (user.pixels(stage) != before).any(axis=2).mean() > 0.2
    assert user.editor.selection.tile is None

    user.press("H")
    place = place_of(stage, tile)
    user.wheel(stage, place, 3)
    assert stage.camera.zoom == pytest.approx(1.25**3)
    assert stage.pick(QPointF(place)) == tile
    user.click(stage.globe, place)
    neighbors = stage.scene.surface.sphere.neighbors[tile].tolist()
    assert stage.marked[Mark.SELECTED].tolist() == [tile]
    assert set(stage.marked[Mark.BESIDE_SELECTED]) == set(neighbors)
    inspector = user.panel(TILE)
    assert inspector.number.value() == tile
    assert inspector.facts["height"].text() == f"{user.state.terrain.heights[tile] / 1000:.3f}"
    user.click(inspector.neighbors[2])
    assert user.editor.selection.tile == middle_tile(stage) == neighbors[2]
    assert not user.document.modified


def test_a_planet_opens_on_its_land(user):
    planet = planet_of(sea_level=1, polar_ice=0)
    island = planet.grid.sphere.tile_at_lat_lon(18, -135)
    user.open_state("planet", edits.raise_land(planet, np.array([island])))
    assert middle_tile(user.editor.stage) == island
    assert user.editor.analysis.histogram.isVisible()


def test_a_planet_for_four_players_with_a_repainted_coast(user, tmp_path):
    user.window.settings.set("planet.spin", False)
    user.new("planet")
    user.set_parameter("subdivision", 9)
    with user.answering("Divide"):
        user.press("Ctrl+Shift+D")
    user.settle()
    stage, before = user.editor.stage, surface_of(user.state)
    assert user.panel(ANALYSIS).holdings[4].text() == f"{before.holdings()[4]} tiles"
    coast = ~before.land & before.land[before.sphere.neighbors].any(axis=1)
    tile = facing_tiles(stage, coast & (np.arange(812) >= 12))[0]
    user.press("H", "2")
    user.click(stage.globe, place_of(stage, tile))
    user.press("O", "3")
    user.click(stage.globe, place_of(stage, tile))
    user.press("S")
    user.click(stage.globe, place_of(stage, tile))
    user.press("F2")
    user.type_into(user.editor.inspector.name.line, "<New> Quay")
    assert user.problems == []

    user.save_as(tmp_path / "four.planet")
    with user.answering(tmp_path / "four.geojson"):
        user.press("Ctrl+Shift+E")
    found = json.loads((tmp_path / "four.geojson").read_bytes())["features"][tile]["properties"]
    assert (found["biome"], found["owner"], found["name"]) == ("sand", 3, "<New> Quay")
    saved = user.state
    user.press(*["Ctrl+Z"] * 5)
    assert user.state == planet_of()
    with user.answering("Discard"):
        user.press("Ctrl+W")
    user.open(tmp_path / "four.planet")
    assert user.state == saved


def test_painting_and_turning_never_happen_together(user):
    user.window.settings.set("reduced_motion", True)
    stage = open_planet(user, planet_of(9), pillars=False)
    start, stroke = user.state, [stage.rect().center() + QPoint(x, 0) for x in (-90, 90)]
    ends, turn = [stage.pick(QPointF(place)) for place in stroke], stage.camera.turn
    user.press("6")
    user.drag(stage.globe, *stroke, release=False)
    assert user.state is not start
    user.press("Escape")
    QTest.mouseRelease(stage.globe, LEFT, pos=stroke[-1])
    assert user.state is start

    user.drag(stage.globe, *stroke)
    surface = surface_of(user.state)
    assert surface.sphere.path(*ends, surface.biomes == Biome.SNOW)
    assert (user.document.history.index, stage.camera.turn) == (1, turn)
    painted = user.state
    for places, button in [(stroke, RIGHT), ([QPoint(5, 5), stroke[0]], LEFT)]:
        user.drag(stage.globe, *places, button=button)
        assert user.state is painted
        assert stage.camera.turn != turn
        turn = stage.camera.turn
    QTest.keyPress(stage, Qt.Key.Key_Space)
    user.drag(stage.globe, *stroke)
    assert user.state is painted
    assert stage.camera.turn != turn


def test_brushes_have_a_radius_and_work_from_the_keyboard(user):
    stage = open_planet(user, planet_of(9, polar_ice=0), pillars=False)
    first, start = middle_tile(stage), user.state
    user.press("Left", "Left", "Up", "U", "]", "]", "Return")
    tile, old, new = middle_tile(stage), surface_of(start), surface_of(user.state)
    assert tile != first
    assert set(np.flatnonzero(old.heights != new.heights)) == set(old.sphere.within(tile, 2))
    assert np.array_equal(stage.scene.looks, build_scene(user.state, stage.scene.style).looks)
    user.press("D", "Return")
    assert np.array_equal(surface_of(user.state).terraces, old.terraces)
    user.press("E", "Return")
    assert user.state == start


def test_shift_click_measures_a_path(user):
    stage = open_planet(user, planet_of(9), pillars=False)
    surface, inspector = stage.scene.surface, user.panel(TILE)
    start, goal = facing_tiles(stage, surface.land)[0], facing_tiles(stage, ~surface.land)[-1]
    user.click(stage.globe, place_of(stage, start))
    user.click(stage.globe, place_of(stage, goal), modifiers=SHIFT)
    user.settle()
    steps = surface.sphere.distance(start, goal)
    assert inspector.path.text() == f"{steps} steps to tile {goal}"
    assert len(stage.marked[Mark.PATH]) == steps + 1
    user.click(inspector.over_land, QPoint(8, 8))
    user.settle()
    assert inspector.path.text() == f"No way over land to tile {goal}"


def test_flying_to_a_tile_and_keeping_its_place(user):
    stage = open_planet(user, planet_of(9), pillars=False)
    user.press("Ctrl+L")
    user.type_into(user.editor.inspector.number, 700)
    assert stage.is_moving
    user.settle()
    assert middle_tile(stage) == 700
    user.set_parameter("subdivision", 36)
    assert user.editor.selection.tile == middle_tile(stage) != 700
    user.press("P", "P")
    user.settle()
    assert middle_tile(stage) == 1


def test_it_coasts_and_spins_and_otherwise_draws_nothing(user, qtbot, monkeypatch):
    monkeypatch.setattr(controls, "_FLICK_SECONDS", 100)  # However slow the machine is.
    stage = open_planet(user, planet_of(2))
    user.drag(stage.globe, QPoint(100, 100), QPoint(200, 100), QPoint(300, 100))
    turn = stage.camera.turn
    user.settle()
    assert stage.camera.turn != turn
    hover(stage, QPoint(2, 2))
    qtbot.wait(50)
    drawn = stage.globe.frames_drawn
    qtbot.wait(150)
    assert stage.globe.frames_drawn == drawn

    stage._idle.setInterval(1)
    user.press("F5")
    user.wait_until(lambda: stage.globe.frames_drawn > drawn + 2)
    user.window.settings.set("reduced_motion", True)
    assert not stage.is_moving
    user.window.settings.set("reduced_motion", False)
    user.wait_until(lambda: stage.is_moving)
    user.new("planet")
    assert not stage.is_moving


def test_dragging_the_line_changes_the_sea_level_in_one_step(user):
    open_planet(user, planet_of())
    plot = user.panel(ANALYSIS).histogram
    user.pixels(plot)  # Its axes take their sizes when first painted.
    user.settle()
    assert plot.bars.opts["height"].sum() == 162

    def at(level):
        return plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(level, 3)))

    QTest.mouseMove(plot.view.viewport(), at(0.5))
    QTest.mousePress(plot.view.viewport(), LEFT, pos=at(0.5))
    for level in (0.6, 0.7):
        QTest.qWait(20)  # pyqtgraph drops moves that come faster.
        QTest.mouseMove(plot.view.viewport(), at(level))
    user.settle()
    assert user.state.parameters.sea_level == pytest.approx(0.7, abs=0.011)
    assert user.document.history.index == 0
    QTest.mouseRelease(plot.view.viewport(), LEFT, Qt.KeyboardModifier.NoModifier, at(0.7))
    user.settle()
    assert user.document.history.index == 1


def test_each_colouring_has_its_picture_and_its_legend(user):
    stage = open_planet(user, edits.divide_land(planet_of(), 2, 1))
    pictures = set()
    for digit, word in enumerate(["Forest", "Deepest", "of the mean", "Nobody"], 1):
        user.press(f"Alt+{digit}")
        assert word in user.editor.footer.legend.accessibleDescription()
        pictures.add(user.pixels(stage).tobytes())
    assert len(pictures) == 4


def test_a_narrow_legend_wraps_and_drops_nothing(user):
    open_planet(user, planet_of())
    legend = user.editor.footer.legend
    user.editor.footer.setMaximumWidth(300)
    user.wait_until(lambda: legend.width() < 300)
    places = list(legend.places())
    assert len(places) == 7
    assert all(legend.rect().toRectF().contains(place) for place in places)


def test_a_name_being_typed_is_kept_when_a_neighbour_is_clicked(user):
    open_planet(user, planet_of())
    user.editor.selection.select(40)
    user.press("F2")
    inspector = user.panel(TILE)
    QTest.keyClicks(inspector.name.line, "Harbour")
    inspector.neighbors[0].click()
    assert surface_of(user.state).names == {40: "Harbour"}
    assert inspector.name.line.text() == ""


def test_land_that_nobody_owns_is_counted_beside_the_players(user):
    open_planet(user, edits.divide_land(planet_of(), 2, 1))
    unowned = user.panel(ANALYSIS).holdings[0]
    assert not unowned.isVisible()
    sea = np.flatnonzero(~surface_of(user.state).land)[:3]
    user.document.edit(Text("Raise"), lambda planet: edits.raise_land(planet, sea))
    user.settle()
    assert (unowned.isVisible(), unowned.text()) == (True, "3 tiles")


def test_a_problem_leads_to_its_place(user):
    stage = open_planet(user, tuned(edits.divide_land(planet_of(), 2, 1), sea_level=0.55))
    (problem,) = user.problems
    user.click_row(user.panel(PROBLEMS).list, 0)
    assert tuple(stage.marked[Mark.PROBLEM]) == problem.ids
    user.click(user.panel(PROBLEMS).fix_button)
    assert user.problems == []
    assert not len(stage.marked[Mark.PROBLEM])


def test_the_map_is_equirectangular(qapp, tmp_path):
    planet = edits.divide_land(planet_of(), 3, 1)
    options = MapOptions(color_by="owner", width=720, outlines=False)
    pixels = pixels_of(read_png(write_png(planet, ExportRequest(options, tmp_path)).data))
    assert pixels.shape == (360, 720, 4)
    surface = surface_of(planet)
    latitudes, longitudes = surface.sphere.lat_lon(np.arange(162))
    rows, columns = (2 * (90 - latitudes)).clip(0, 359), 2 * (longitudes + 180) % 720
    found = pixels[rows.astype(int), columns.astype(int), :3]
    assert is_pink(found[:12]).all()
    land = 12 + np.flatnonzero(surface.land[12:])
    assert np.array_equal(found[land], PLAYER_COLORS[surface.owners[land]])
