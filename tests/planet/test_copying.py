"""Copying and pasting on a sphere."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from tests.planet.planets import planet_of
from workbench.core import DocumentError
from workbench.core.model.sheets import Frame, Sheet
from workbench.core.model.types import EntityType
from workbench.planet import add, name_tile, remove
from workbench.planet.edits import brushes, copying
from workbench.planet.edits.players import move_start
from workbench.planet.edits.rows import with_region
from workbench.planet.paint import GENERATED


def through_the_clipboard(clip):
    return copying.CLIP_FORMAT.read(copying.CLIP_FORMAT.write(clip))


def with_a_region(planet, name, tiles):
    planet, region = with_region(planet, name)
    return brushes.paint_region(planet, np.asarray(tiles), region)


@pytest.mark.parametrize("goal", [(0, 0), (50, -170), (-35, 90), (90, 0), (-90, 0)])
def test_places_keep_their_distances_and_north_stays_up(goal):
    planet = planet_of(12)
    for name, place in {"middle": (10, 20), "north": (30, 20), "east": (10, 45)}.items():
        planet = name_tile(planet, planet.sphere.tile_at_lat_lon(*place), name)
    clip = through_the_clipboard(copying.copy(planet, list(planet.entities)))
    tile = planet.sphere.tile_at_lat_lon(*goal)
    pasted = copying.paste(planet_of(12), clip, tile)
    assert pasted.place_at[tile].name == "middle"
    old, new = ([np.array(each.center) for each in it.places] for it in (planet, pasted))
    assert [a @ b for a, b in combinations(new, 2)] == pytest.approx(
        [a @ b for a, b in combinations(old, 2)]
    )
    assert np.linalg.det(new) == pytest.approx(np.linalg.det(old))  # Not mirrored.
    if abs(goal[0]) < 90:
        latitudes, _ = pasted.sphere.lat_lon([pasted.tile_of(each.id) for each in pasted.places])
        assert latitudes[1] - latitudes[0] == pytest.approx(20, abs=8)


@pytest.mark.parametrize("subdivision", [12, 24])
def test_paint_keeps_its_size_and_brings_its_row_to_another_planet(subdivision):
    source = planet_of(12)
    area = source.sphere.within(500, 3)
    source = with_a_region(source, "Marches", area)
    clip = through_the_clipboard(copying.copy(source, (), source.sphere.within(500, 5)))
    target = with_a_region(planet_of(subdivision), "Downs", [0])
    goal = target.sphere.tile_at_lat_lon(-20, 100)
    pasted = copying.paste(target, clip, goal)
    downs, marches = pasted.tables.regions
    tiles = np.flatnonzero(pasted.painted("region") == marches.id)
    assert (marches.name, pasted.painted("region")[0]) == ("Marches", downs.id)
    assert pasted.sphere.areas[tiles].sum() == pytest.approx(source.sphere.areas[area].sum(), 0.15)
    assert set(pasted.sphere.within(goal, subdivision // 6)) <= set(tiles)
    assert (pasted.painted("height") == GENERATED).all()


def test_paint_that_is_erased_and_pasted_back_is_the_same():
    planet = planet_of(6)
    area = planet.sphere.within(200, 2)
    planet = brushes.paint_owner(brushes.raise_land(planet, area), area[:7], 3)
    again = copying.paste(brushes.erase(planet, area), copying.copy(planet, (), area))
    for channel in ("height", "owner"):
        assert np.array_equal(again.painted(channel), planet.painted(channel))


def test_copies_hide_nothing_and_no_player_has_two_starts():
    planet = move_start(name_tile(planet_of(), 40, "Quay"), 1, 40)
    twice = copying.paste(planet, copying.copy(planet, list(planet.entities)), 40, at_home=True)
    assert [start.player for start in twice.starts] == [1, 2]
    assert twice.parameters.players == 2
    for standing in (twice.place_at, twice.start_at):
        (other,) = standing.keys() - {40}
        assert other in planet.sphere.neighbors[40]


@pytest.mark.parametrize(
    "damage", [{"tiles": (10**6,)}, {"values": {"region": (1, 1)}}, {"subdivision": 10**6}]
)
def test_a_damaged_clip_is_refused(damage):
    planet = with_a_region(planet_of(), "Downs", [40])
    clip = copying.copy(planet, (), [40])
    with pytest.raises(DocumentError):
        copying.paste(planet, replace(clip, paint=replace(clip.paint, **damage)))


def test_the_id_of_a_removed_picture_is_not_given_again():
    def with_type(name, sheet):
        planet = replace(planet_of(), types=(EntityType(name, sprite=Frame(sheet.id)),))
        return add(replace(planet, art=(sheet,)), 20, type=name)

    ours, theirs = with_type("inn", Sheet(7, data=b"a")), with_type("mill", Sheet(1, data=b"b"))
    bare = replace(remove(ours, ours.entities), types=(), art=())
    pasted = copying.paste(bare, copying.copy(theirs, list(theirs.entities)))
    assert (list(ours.entities), pasted.art[0].id, list(pasted.entities)) == ([8], 9, [10])


def test_an_area_without_paint_is_refused_instead_of_pasting_nothing():
    with pytest.raises(DocumentError, match="nothing to copy"):
        copying.copy(planet_of(), (), [3, 4])
