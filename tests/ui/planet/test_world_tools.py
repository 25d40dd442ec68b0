"""A plates world in the window: the flat map, rivers, starts, tables and imports."""

import threading

import numpy as np
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.planet.planets import pieces, planet_of
from tests.ui.driver import LEFT, RIGHT
from tests.ui.planet.globe_driver import on_map, open_planet
from workbench.core import Text
from workbench.core.progress import report
from workbench.planet import add
from workbench.planet.surface import surface_of
from workbench_ui.editor.docks import PROBLEMS


def open_map(user, planet):
    open_planet(user, planet)
    user.press("M")
    user.settle()
    return user.editor.map_view


def heartland(planet):
    """The tile of low latitude that has most land round it."""
    sphere, is_dry = planet.sphere, planet.relief.is_dry
    tiles = np.flatnonzero(is_dry & (np.abs(sphere.centers[:, 1:]) < (0.7, 2)).all(axis=1))
    tiles = tiles[sphere.centers[tiles, 2] > -0.5]
    return int(max(tiles, key=lambda tile: is_dry[sphere.within(tile, 4)].sum()))


def codes_of(user):
    """The problems that need no playing. Starts that were not balanced are lopsided too."""
    return [problem.code for problem in user.problems if problem.code != "lopsided"]


def test_a_designer_makes_a_fair_board_on_the_flat_map(user):
    user.window.settings.set("planet.spin", False)
    user.new("planet")
    assert user.state.parameters.world == "plates"
    user.press("M")
    with user.answering("Place"):
        user.run("planet.place_starts")
    assert codes_of(user) == []
    flat, plot = user.editor.map_view, user.editor.analysis.standings
    user.wait_until(lambda: plot.measures)
    before, (tile, player) = (
        plot.measures[0].amounts,
        min(surface_of(user.state).starts.items()),
    )
    assert len(before) == 4

    user.press("5", "]", "]")
    user.drag(flat, on_map(flat, tile), release=False)
    user.wait_until(lambda: plot.measures[0].amounts[player] < 0.8 * before[player])
    assert plot.isVisible()
    QTest.mouseRelease(flat, LEFT, pos=on_map(flat, tile))
    assert codes_of(user)[0] == "unfair-starts"
    user.click_row(user.panel(PROBLEMS).list, 0)
    user.click(user.panel(PROBLEMS).fix_button)
    assert codes_of(user) == []

    flat.setFocus()
    user.press("A", "2")
    sea = user.state.sphere.tile_at_lat_lon(-5, 110)
    user.click(flat, on_map(flat, sea))
    assert surface_of(user.state).starts[sea] == 2
    assert str(user.problems[0].text) == "The start of Player 2 is cut off"


def test_the_weather_follows_a_stroke_and_a_drawn_river_is_checked(user):
    flat = open_map(user, planet := planet_of(14, world="plates", seed=7))
    middle = heartland(planet)
    west, east = (on_map(flat, middle) + QPoint(x, 0) for x in (-16, 16))
    user.press("W")
    user.drag(flat, west, east)
    user.press("F2")
    user.type_into(user.editor.tile_panel.field("name"), "Ash")
    (river,) = user.state.rivers
    assert river.name == "Ash"
    assert flat.display.drawing.surface.rivers[river.tiles(planet.grid)].all()
    dam = int(river.tiles(planet.grid)[1])
    user.press("U")
    for _ in range(4):
        user.click(flat, on_map(flat, dam))
    shown = flat.display.drawing.surface.relief.climate
    assert shown.temperature[dam] < planet.relief.climate.temperature[dam] - 5
    assert dam in user.problems[0].ids
    assert str(user.problems[0].text) == "The river Ash runs uphill"


def test_the_flat_map_shows_what_it_picks_after_it_is_moved_and_zoomed(user):
    flat = open_map(user, planet_of(5))
    user.press("Alt+4")
    user.wheel(flat, flat.rect().center(), 3)
    user.drag(flat, QPoint(60, 100), QPoint(460, 120), button=RIGHT)
    assert abs(flat.extent.longitude) > 90
    user.settle()
    tile = flat.pick(flat.middle + QPoint(70, 20))
    place = on_map(flat, tile)
    user.press("6")
    user.click(flat, place)
    user.press("O", "2")
    user.click(flat, place)
    QTest.mouseMove(flat, QPoint(1, 1))
    assert surface_of(user.state).holdings() == {2: 1}
    assert surface_of(user.state).owners[tile] == 2
    assert user.pixels(flat)[place.y(), place.x() + 13, :3].tolist() == [0x80, 0x46, 0xE0]


def test_a_new_biome_is_painted_and_heights_and_tiles_are_imported(user, tmp_path):
    flat = open_map(user, planet_of(5, world="plates"))

    def add_swamp(dialog):
        user.click(dialog.editor.add_button)
        name = dialog.editor.details.fields["name"]
        name = name.focusProxy() or name
        name.selectAll()
        QTest.keyClicks(name, "swamp")
        form = dialog.editor.details
        for _ in range(2):
            QTest.keyClick(form.fields["has_rule"].focusProxy() or form.fields["has_rule"], " ")
            user.wait_until(lambda: form.height() >= form.minimumSizeHint().height())
        dialog.accept()

    user.press("B")
    with user.answering(add_swamp):
        user.click(user.editor.options.swatches.edit_button)
    tile = flat.pick(flat.middle)
    user.click(flat, on_map(flat, tile))
    assert "swamp" in user.editor.footer.legend.accessibleDescription()

    Image.new("I;16", (16, 8), 13_107).save(tmp_path / "flat.png")
    (tmp_path / "t.csv").write_text("id;name;mood\n7;Fen;sad")
    with user.answering(tmp_path / "flat.png"):
        user.run("planet.import_heights")
    user.settle()
    with user.answering(tmp_path / "t.csv", "OK") as seen:
        user.run("planet.import_tiles")
    assert "left out: mood" in seen[1]
    surface = surface_of(user.state)
    assert (np.median(surface.heights), surface.names) == (599, {7: "Fen"})
    assert surface.biomes[tile] == user.state.tables.biomes[-1].id


def test_importing_heights_with_no_black_tells_of_the_proposed_sea(user, tmp_path):
    user.new("planet")
    Image.fromarray(np.arange(100, 228, dtype=np.uint8).reshape(16, 8).T).save(tmp_path / "a.png")
    with user.answering(tmp_path / "a.png", "OK") as seen:
        user.run("planet.import_heights")
        user.settle()
    assert "Sea's grey was set" in seen[1]


def test_a_stroke_survives_an_edit_that_lands_under_it(user, impatient):
    flat, released = open_map(user, planet_of(6)), threading.Event()
    start, end = flat.rect().center(), flat.rect().center() + QPoint(40, 0)
    user.document.edit(Text("Edit"), lambda old: released.wait(60) and add(old, 3, name="Late"))
    user.press("U")
    user.drag(flat, start, end, release=False)
    released.set()
    user.settle()
    QTest.mouseRelease(flat, LEFT, pos=end)
    assert [str(each.label) for each in user.document.history.steps[1:]] == ["Edit", "Raise Ground"]
    assert "Late" in [each.name for each in user.state.places]


def test_a_slow_copy_is_selected_before_the_next_key(user, impatient):
    open_planet(user, planet := add(planet_of(6), 3, name="Home"))
    user.press("Ctrl+A")
    user.editor.edit_commands.duplicate()
    user.editor.edit_commands.delete()
    user.settle()
    assert user.state.places == planet.places


def test_undo_drops_a_planet_that_is_still_being_made_and_does_not_wait(user, impatient):
    open_planet(user, planet := planet_of(2))
    started, released = threading.Event(), threading.Event()

    def slow(old):
        started.set()
        released.wait(60)
        report(0.5)
        return planet_of(3)

    user.document.edit(Text("Edit"), slow)
    user.wait_until(started.is_set)
    user.press("Ctrl+Z")
    assert not user.document.computing
    released.set()
    user.settle()
    assert user.state is planet


def test_fill_level_smooth_and_provinces(user):
    flat = open_map(user, planet := planet_of(8, world="plates", seed=7))
    middle, before = heartland(planet), surface_of(planet)
    user.press("G", "5")
    user.click(flat, on_map(flat, middle))
    (area,) = (
        p for p in pieces(planet.sphere, before.biomes == before.biomes[middle]) if middle in p
    )
    assert np.flatnonzero(user.state.painted("biome") == 4).tolist() == sorted(area)
    near = planet.sphere.within(middle, 1)
    user.press("K", "]")
    user.click(flat, on_map(flat, middle))
    assert 0 < np.ptp(user.state.relief.heights[near]) < np.ptp(planet.relief.heights[near])
    height = user.state.relief.heights[middle]
    user.press("F")
    user.drag(flat, on_map(flat, middle), on_map(flat, near[1]))
    assert set(user.state.relief.heights[planet.sphere.within(near[:2], 1)]) == {height}
    with user.answering("Make"):
        user.run("planet.provinces")
    assert len(user.state.tables.regions) == 24
    assert "Region" in user.editor.footer.legend.accessibleDescription()
