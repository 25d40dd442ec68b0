"""The planet's tab, driven with the mouse and the keys."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from tests.planet.planets import planet_of, tuned
from tests.ui.driver import LEFT, RIGHT, SHIFT
from tests.ui.planet.globe_driver import facing_tiles, hover, is_pink, open_planet, place_of
from workbench.core import ExportRequest, Text
from workbench.planet.colors import COLORINGS, palette
from workbench.planet.edits.brushes import raise_land
from workbench.planet.edits.players import divide_land
from workbench.planet.surface import surface_of
from workbench.planet.tables import Natural
from workbench_ui.editor.docks import ANALYSIS, PROBLEMS, SELECTION
from workbench_ui.planet.render.drawing import Mark, draw_planet
from workbench_ui.planet.render.exports import ChartOptions, write_png
from workbench_ui.widgets.images import pixels_of


def middle_tile(view):
    return view.pick(view.camera.middle)


def test_turn_zoom_and_click_a_tile(user):
    user.window.settings.set("reduced_motion", True)
    view = open_planet(user, planet_of())
    caption = user.editor.footer.caption.text()
    assert "162 tiles = 150 hexagons + 12 pentagons" in caption
    assert "320 − 480 + 162 = 2" in caption
    tile, before = middle_tile(view), user.pixels(view)
    start = place_of(view, tile)
    user.drag(view.globe, start, start + QPoint(30, 10), start + QPoint(70, 30))
    assert (place_of(view, tile) - start - QPoint(70, 30)).manhattanLength() < 30
    assert (user.pixels(view) != before).any(axis=2).mean() > 0.2
    assert user.editor.selection.tile is None

    user.press("H")
    place = place_of(view, tile)
    user.wheel(view, place, 3)
    assert view.camera.zoom == pytest.approx(1.25**3)
    assert view.pick(QPointF(place)) == tile
    user.click(view.globe, place)
    neighbors = view.display.drawing.surface.sphere.neighbors[tile].tolist()
    assert view.display.marked[Mark.SELECTED].tolist() == [tile]
    assert set(view.display.marked[Mark.BESIDE_SELECTED]) == set(neighbors)
    inspector = user.panel(SELECTION)
    assert inspector.number.value() == tile
    assert inspector.facts["height"].text() == f"{user.state.terrain.heights[tile] / 1000:.3f}"
    user.click(inspector.neighbors[2])
    assert user.editor.selection.tile == middle_tile(view) == neighbors[2]
    assert not user.document.modified


def test_a_planet_opens_on_its_land(user):
    planet = planet_of(sea_level=1, polar_ice=0)
    island = planet.sphere.tile_at_lat_lon(18, -135)
    user.open_state("planet", raise_land(planet, np.array([island])))
    assert middle_tile(user.editor.globe_view) == island
    assert user.editor.analysis.histogram.isVisible()


def test_a_planet_for_four_players_with_a_repainted_coast(user, tmp_path):
    user.window.settings.set("planet.spin", False)
    user.open_state("planet", planet_of())
    user.set_parameter("subdivision", 9)
    with user.answering("Divide"):
        user.press("Ctrl+Shift+D")
    user.settle()
    view, before = user.editor.globe_view, surface_of(user.state)
    assert user.panel(ANALYSIS).standings.measures[1].amounts == before.holdings()
    coast = ~before.land & before.land[before.sphere.neighbors].any(axis=1)
    tile = facing_tiles(view, coast & (np.arange(812) >= 12))[0]
    user.press("H", "2")
    user.click(view.globe, place_of(view, tile))
    user.press("O", "3")
    user.click(view.globe, place_of(view, tile))
    user.press("V")
    user.click(view.globe, place_of(view, tile))
    user.press("F2")
    user.type_into(user.editor.tile_panel.field("name"), "<New> Quay")
    assert user.problems == []

    user.save_as(tmp_path / "four.planet")
    with user.answering(tmp_path / "four.geojson"):
        user.press("Ctrl+Shift+E")
    found = json.loads((tmp_path / "four.geojson").read_bytes())["features"][tile]["properties"]
    assert (found["biome"], found["owner"], found["name"]) == ("sand", 3, "<New> Quay")
    saved = user.state
    user.press(*["Ctrl+Z"] * 6)
    assert user.state == planet_of()
    with user.answering("Discard"):
        user.press("Ctrl+W")
    user.open(tmp_path / "four.planet")
    assert user.state == saved


def test_painting_and_turning_never_happen_together(user):
    user.window.settings.set("reduced_motion", True)
    view = open_planet(user, planet_of(9), pillars=False)
    start, stroke = user.state, [view.rect().center() + QPoint(x, 0) for x in (-90, 90)]
    ends, turn = [view.pick(QPointF(place)) for place in stroke], view.camera.turn
    user.press("6")
    user.drag(view.globe, *stroke, release=False)
    assert user.state is not start
    user.press("Escape")
    QTest.mouseRelease(view.globe, LEFT, pos=stroke[-1])
    assert user.state is start

    user.drag(view.globe, *stroke)
    surface = surface_of(user.state)
    assert surface.sphere.path(*ends, surface.biomes == Natural.SNOW)
    assert (user.document.history.index, view.camera.turn) == (1, turn)
    painted = user.state
    for places, button in [(stroke, RIGHT), ([QPoint(5, 5), stroke[0]], LEFT)]:
        user.drag(view.globe, *places, button=button)
        assert user.state is painted
        assert view.camera.turn != turn
        turn = view.camera.turn
    QTest.keyPress(view, Qt.Key.Key_Space)
    user.drag(view.globe, *stroke)
    assert user.state is painted
    assert view.camera.turn != turn


def test_brushes_have_a_radius_and_work_from_the_keyboard(user):
    view = open_planet(user, planet_of(9, polar_ice=0), pillars=False)
    first, start = middle_tile(view), user.state
    user.press("Left", "Left", "Up", "U", "]", "]", "Return")
    tile, old, new = middle_tile(view), surface_of(start), surface_of(user.state)
    assert tile != first
    assert set(np.flatnonzero(old.heights != new.heights)) == set(old.sphere.within(tile, 2))
    assert np.array_equal(
        view.display.drawing.looks, draw_planet(user.state, view.display.drawing.style).looks
    )
    user.press("D", "Return")
    assert np.array_equal(surface_of(user.state).terraces, old.terraces)
    user.press("E", "Return")
    assert user.state == start


def test_shift_click_measures_a_path(user):
    view = open_planet(user, planet_of(9), pillars=False)
    surface, inspector = view.display.drawing.surface, user.panel(SELECTION)
    start, goal = facing_tiles(view, surface.land)[0], facing_tiles(view, ~surface.land)[-1]
    user.click(view.globe, place_of(view, start))
    user.click(view.globe, place_of(view, goal), modifiers=SHIFT)
    user.settle()
    steps = surface.sphere.distance(start, goal)
    assert inspector.path.text() == f"{steps} steps to tile {goal}"
    assert len(view.display.marked[Mark.PATH]) == steps + 1
    QTest.keyClick(inspector.route, Qt.Key.Key_Down)
    user.settle()
    assert inspector.path.text() == f"No way to tile {goal}"
    QTest.keyClick(inspector.route, Qt.Key.Key_Down)
    user.settle()
    cost = surface.costs[view.display.marked[Mark.PATH][1:]].sum()
    assert inspector.path.text().endswith(f"at a cost of {cost:g}")


def test_flying_to_a_tile_and_keeping_its_place(user):
    view = open_planet(user, planet_of(9), pillars=False)
    user.press("Ctrl+L")
    user.type_into(user.editor.tile_panel.number, 700)
    assert view.is_moving
    user.settle()
    assert middle_tile(view) == 700
    user.set_parameter("subdivision", 36)
    assert user.editor.selection.tile == middle_tile(view) != 700
    user.press(".", ".")
    user.settle()
    assert middle_tile(view) == 1


def test_it_coasts_and_spins_and_otherwise_draws_nothing(user, qtbot, monkeypatch):
    monkeypatch.setattr(
        "workbench_ui.canvas.surface._FLICK_SECONDS", 100
    )  # However slow the machine is.
    view = open_planet(user, planet_of(2))
    user.drag(view.globe, QPoint(100, 100), QPoint(200, 100), QPoint(300, 100))
    turn = view.camera.turn
    user.settle()
    assert view.camera.turn != turn
    hover(view, QPoint(2, 2))
    qtbot.wait(50)
    drawn = view.globe.frames_drawn
    qtbot.wait(150)
    assert view.globe.frames_drawn == drawn

    view._idle.setInterval(1)
    user.activate()
    user.run("planet.spin")
    user.wait_until(lambda: view.globe.frames_drawn > drawn + 2)
    user.window.settings.set("reduced_motion", True)
    assert not view.is_moving
    user.window.settings.set("reduced_motion", False)
    user.wait_until(lambda: view.is_moving)
    user.new("planet")
    assert not view.is_moving


def test_an_edit_ends_the_spin_for_good(user, qtbot):
    view = open_planet(user, planet_of(2))
    view._idle.setInterval(1)
    user.activate()
    user.run("planet.spin")
    user.wait_until(lambda: view.is_moving)
    user.document.edit(Text("Flood"), lambda planet: tuned(planet, sea_level=0.9))
    user.settle()
    view.rest()
    qtbot.wait(50)
    assert not view.is_moving


def test_the_status_bar_names_only_what_is_under_the_pointer_now(user):
    view = open_planet(user, planet_of(2))
    said = []
    user.editor.position_changed.connect(said.append)
    QTest.keyRelease(view, Qt.Key.Key_Return)  # As after the Enter that closed a dialog.
    assert said == []
    hover(view, place_of(view, facing_tiles(view)[0]))
    assert "Sea" in said[-1]
    user.document.edit(Text("Drain"), lambda planet: tuned(planet, sea_level=0))
    user.settle()
    assert said[-1].startswith("Tile")
    assert "Sea" not in said[-1]


def test_a_place_is_put_down_moved_copied_and_cut(user):
    view = open_planet(user, planet_of(6), pillars=False)
    first, second, third = facing_tiles(view)[0:30:10]
    turn = view.camera.turn
    user.press("P")
    user.click(view.globe, place_of(view, first))
    user.press("F2")
    user.type_into(user.editor.tile_panel.field("name"), "Quay")
    user.press("V")
    user.drag(view.globe, place_of(view, first), place_of(view, third), place_of(view, second))
    assert surface_of(user.state).names == {second: "Quay"}
    assert (user.editor.selection.tile, view.camera.turn) == (second, turn)
    user.press("Ctrl+C")
    hover(view, place_of(view, third))
    user.press("Ctrl+V")
    assert surface_of(user.state).names == {second: "Quay", third: "Quay"}
    user.press("Ctrl+X")
    assert surface_of(user.state).names == {second: "Quay"}
    user.press(*["Ctrl+Z"] * 3)
    assert surface_of(user.state).names == {first: "Quay"}


def test_an_island_is_cut_and_pasted_elsewhere(user):
    planet = planet_of(9, sea_level=1, polar_ice=0)
    sphere = planet.sphere
    middle, goal = sphere.tile_at_lat_lon(18, 0), sphere.tile_at_lat_lon(10, 45)
    view = open_planet(user, raise_land(planet, sphere.within(middle, 1)), pillars=False)
    user.press("S")
    user.drag(view.globe, place_of(view, middle), place_of(view, sphere.ring(middle, 2)[0]))
    assert set(view.display.marked[Mark.BESIDE_SELECTED]) == set(sphere.within(middle, 2)[1:])
    user.press("Ctrl+X")
    assert not surface_of(user.state).land.any()
    hover(view, place_of(view, goal))
    user.press("Ctrl+V")
    assert set(np.flatnonzero(surface_of(user.state).land)) == set(sphere.within(goal, 1))


def test_a_measured_path_outlasts_a_coarser_subdivision(user):
    view = open_planet(user, planet_of(12), pillars=False)
    named, *others = facing_tiles(view)
    user.click(view.globe, place_of(view, named))
    user.press("F2")
    user.type_into(user.editor.tile_panel.field("name"), "Quay")
    user.click(view.globe, place_of(view, others[0]))
    user.click(view.globe, place_of(view, others[-1]), modifiers=SHIFT)
    user.settle()
    user.set_parameter("subdivision", 3)
    tiles = user.editor.selection
    assert len(tiles.path) == user.state.sphere.distance(tiles.tile, tiles.goal) + 1
    assert tiles.entities.lone.name == "Quay"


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
    view = open_planet(user, divide_land(planet_of(8, world="plates"), 2, 1))
    pictures = set()
    words = (
        "Desert,Deepest,of the mean,Nobody,°C,mm a year,m³,0,No region,plates,Tropical,two starts"
    )
    for number, (name, word) in enumerate(zip(COLORINGS, words.split(","), strict=True), 1):
        user.press(f"Alt+{number}") if number < 10 else user.run(f"planet.color_by.{name}")
        user.settle()
        assert word in user.editor.footer.legend.accessibleDescription()
        pictures.add(user.pixels(view).tobytes())
    assert len(pictures) == len(COLORINGS)


def test_a_narrow_legend_wraps_and_drops_nothing(user):
    open_planet(user, planet_of(8))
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
    inspector = user.panel(SELECTION)
    QTest.keyClicks(inspector.field("name"), "Harbour")
    inspector.neighbors[0].click()
    assert surface_of(user.state).names == {40: "Harbour"}
    assert inspector.field("name") is None


def test_land_that_nobody_owns_is_counted_beside_the_players(user):
    open_planet(user, divide_land(planet_of(polar_ice=0), 2, 1, whole=False))
    summary = user.panel(ANALYSIS).summary
    assert "not owned" not in summary.text()
    sea = np.flatnonzero(~surface_of(user.state).land)[:3]
    user.document.edit(Text("Raise"), lambda planet: raise_land(planet, sea))
    user.wait_until(lambda: summary.text().endswith("3 not owned"))


def test_a_problem_leads_to_its_place(user):
    view = open_planet(user, tuned(divide_land(planet_of(), 2, 1), sea_level=0.55))
    problem = user.problems[0]
    assert problem.code == "drowned-owner"
    user.click_row(user.panel(PROBLEMS).list, 0)
    assert tuple(view.display.marked[Mark.PROBLEM]) == problem.ids
    user.click(user.panel(PROBLEMS).fix_button)
    assert problem not in user.problems
    assert not len(view.display.marked[Mark.PROBLEM])


def test_the_map_is_equirectangular(qapp, tmp_path):
    planet = divide_land(planet_of(), 3, 1)
    options = ChartOptions(color_by="owner", width=720, outlines=False)
    pixels = pixels_of(QImage.fromData(write_png(planet, ExportRequest(options, tmp_path)).data))
    assert pixels.shape == (360, 720, 4)
    surface = surface_of(planet)
    latitudes, longitudes = surface.sphere.lat_lon(np.arange(162))
    rows, columns = (2 * (90 - latitudes)).clip(0, 359), 2 * (longitudes + 180) % 720
    found = pixels[rows.astype(int), columns.astype(int), :3]
    assert is_pink(found[:12]).all()
    land = 12 + np.flatnonzero(surface.land[12:])
    assert np.array_equal(found[land], palette(planet.tables, "players")[surface.owners[land]])
