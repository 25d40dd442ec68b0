import random
from dataclasses import replace

import numpy as np
import pytest

from tests.planet.planets import codes, pieces, planet_of, tuned
from workbench.core import DocumentError, Text
from workbench.core.history import History
from workbench.planet import draw_river, move_start, name_tile, paint
from workbench.planet.edits.brushes import (
    erase,
    fill_biome,
    level_land,
    lower_land,
    paint_biome,
    paint_owner,
    raise_land,
    smooth_land,
)
from workbench.planet.edits.layers import merge_layers
from workbench.planet.edits.players import clear_owners, divide_land
from workbench.planet.kind import KIND
from workbench.planet.surface import surface_of
from workbench.planet.tables import Natural
from workbench.planet.world.terrain import TERRACES


def tiles_of(planet, biome):
    return np.flatnonzero(surface_of(planet).biomes == biome)


def test_a_seed_gives_the_same_continents_at_every_subdivision():
    coarse, fine = planet_of(4, seed=5), planet_of(12, seed=5)
    same_places = fine.sphere.tiles_at(coarse.sphere.centers)
    assert np.abs(fine.terrain.heights[same_places] - coarse.terrain.heights).max() <= 1
    assert planet_of(4, seed=6).terrain != coarse.terrain
    assert planet_of().terrain.heights[:4].tolist() == pytest.approx([383, 212, 778, 435], abs=1)


@pytest.mark.parametrize("seed", [0, 1, 2, 2**32 - 1])
def test_a_fresh_planet_has_every_biome_and_no_problems(seed):
    planet = planet_of(12, seed=seed)
    assert set(planet.terrain.biomes.tolist()) == set(range(Natural.SNOW + 1))
    assert 0.35 < surface_of(planet).land.mean() < 0.65
    assert codes(planet) == []


def test_each_parameter_does_what_it_says():
    def coast(planet):
        land = surface_of(planet).land
        return (land[planet.sphere.neighbors[12:]] != land[12:, None]).sum()

    planet = planet_of(16, polar_ice=0)
    seas = [len(tiles_of(tuned(planet, sea_level=level), Natural.SEA)) for level in (0, 0.3, 0.7)]
    assert 0 == seas[0] < seas[1] < seas[2]
    assert coast(tuned(planet, roughness=1)) > 1.5 * coast(tuned(planet, roughness=0))
    assert planet.terrain.biomes[0] == Natural.SEA
    assert tuned(planet, polar_ice=0.2).terrain.biomes[[0, 11]].tolist() == [Natural.SNOW] * 2
    taller = tuned(planet, pillar_height=1)
    assert taller.terrain is planet.terrain
    assert surface_of(taller).terrace_height == 2 * surface_of(planet).terrace_height
    surface = surface_of(planet)
    assert (np.diff(surface.terraces[surface.heights.argsort()].astype(int)) >= 0).all()


def test_raising_and_lowering_move_one_terrace():
    planet = planet_of(9, polar_ice=0)
    before, everything = surface_of(planet).terraces.astype(int), np.arange(812)
    raised, lowered = raise_land(planet, everything), lower_land(planet, everything)
    assert np.array_equal(surface_of(raised).terraces, (before + 1).clip(0, TERRACES))
    assert np.array_equal(surface_of(lowered).terraces, (before - 1).clip(0))
    assert erase(raised, everything) == planet


@pytest.mark.parametrize("biome", Natural)
def test_a_biome_shows_wherever_it_is_painted(biome):
    planet = paint_biome(divide_land(planet_of(), 2, 1), np.arange(162), biome)
    assert len(tiles_of(planet, biome)) == 162
    assert codes(planet) == []
    assert paint_biome(planet, np.arange(162), biome) is planet


def test_an_edit_that_changes_nothing_returns_the_same_planet():
    planet = planet_of()
    assert paint_owner(planet, tiles_of(planet, Natural.SEA), 2) is planet
    assert erase(planet, np.arange(20)) is planet
    assert name_tile(planet, 3, "  ") is planet
    assert clear_owners(planet) is planet


def test_a_layer_after_one_with_the_largest_id_can_be_saved():
    old = raise_land(planet_of(3), np.array([20]))
    old = replace(old, layers=(replace(old.layers[0], id=2**53),))
    planet = lower_land(tuned(old, subdivision=5), np.array([0]))
    assert KIND.read(KIND.write(planet, ".planet").data, ".planet") == planet


def test_nine_to_one_to_nine_loses_nothing():
    planet = paint_biome(planet_of(9), np.arange(300, 320), Natural.ROCK)
    planet = name_tile(name_tile(planet, 0, "One"), 12, "Two")
    coarse = KIND.read(KIND.write(tuned(planet, subdivision=1), ".planet").data, ".planet")
    assert codes(coarse) == ["shared-name", "too-fine"]
    assert tuned(coarse, subdivision=9) == planet


def test_edits_are_carried_by_place_and_later_ones_win():
    coarse = name_tile(planet_of(3, sea_level=0), 40, "Here")
    coarse = paint_owner(coarse, np.array([40]), 2)
    fine = tuned(coarse, subdivision=11, twist=2)
    inside = np.flatnonzero(coarse.sphere.tiles_at(fine.sphere.centers) == 40)
    assert np.array_equal(np.flatnonzero(surface_of(fine).owners == 2), inside)
    (middle,) = surface_of(fine).names
    assert middle in inside
    erased = name_tile(erase(fine, np.array([middle])), middle, "")
    assert surface_of(erased).holdings() == {2: len(inside) - 1}
    assert surface_of(erased).names == {}
    merged = merge_layers(erased)
    assert (len(erased.layers), len(merged.layers)) == (2, 1)
    assert np.array_equal(surface_of(merged).owners, surface_of(erased).owners)


def test_edits_that_the_sea_has_covered_are_reported_and_can_be_fixed():
    planet = planet_of(polar_ice=0)
    beach = tiles_of(planet, Natural.SAND)
    planet = paint_owner(paint_biome(planet, beach, Natural.ROCK), beach, 1)
    flooded = tuned(planet, sea_level=0.7)
    biome, owner = KIND.problems(flooded)
    assert (biome.code, owner.code) == ("misplaced-biome", "drowned-owner")
    assert biome.ids == owner.ids == tuple(beach)
    assert codes(owner.fix.apply(flooded)) == ["misplaced-biome"]
    assert codes(biome.fix.apply(flooded)) == []
    assert tuned(flooded, sea_level=0.5) == planet


def test_a_dry_planet_cannot_have_sea():
    dry = tuned(paint_biome(planet_of(), np.arange(30), Natural.SEA), sea_level=0)
    assert codes(KIND.problems(dry)[0].fix.apply(dry)) == []
    with pytest.raises(DocumentError, match="sea level is 0"):
        paint_biome(dry, np.arange(30), Natural.SEA)


def test_the_layers_stop_where_a_file_would():
    planet = planet_of(1)
    for layer in range(64):
        planet = tuned(planet, subdivision=2 + layer % 2)
        planet = paint_biome(planet, np.array([5]), Natural(2 + layer % 2))
    assert KIND.read(KIND.write(planet, ".planet").data, ".planet") == planet
    with pytest.raises(DocumentError, match="layers of edits is 65"):
        raise_land(tuned(planet, subdivision=4), np.array([5]))


def random_edit(planet, dice):
    tile = dice.randrange(planet.grid.tiles)
    tiles = planet.sphere.within(tile, dice.randrange(3))
    region = dice.choice(["", "North", "=South"])
    choices = [
        lambda: raise_land(planet, tiles),
        lambda: lower_land(planet, tiles),
        lambda: erase(planet, tiles),
        lambda: paint_biome(planet, tiles, dice.choice(list(Natural))),
        lambda: paint_owner(planet, tiles, dice.randrange(9)),
        lambda: name_tile(planet, tile, dice.choice(["", "Ö", '"\\', "=1+1"])),
        lambda: divide_land(planet, dice.randint(1, 4), tile),
        lambda: merge_layers(planet),
        lambda: paint(planet, tiles, region=region, resource=""),
        lambda: draw_river(planet, [tile, *dice.choices(tiles.tolist(), k=3)]),
        lambda: move_start(planet, dice.randint(1, 3), tile),
        lambda: tuned(planet, world=dice.choice(["noise", "plates"]), players=dice.randrange(3)),
        lambda: tuned(planet, subdivision=dice.randint(1, 6), twist=dice.randrange(3)),
        lambda: tuned(planet, sea_level=dice.randint(1, 100) / 100, seed=dice.randrange(3)),
    ]
    return dice.choice(choices)()


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_undos_saves_and_reopens(seed):
    dice, history = random.Random(seed), History(Text("Created"), planet_of())
    written = {0: KIND.write(history.state, ".planet").data}
    for _ in range(40):
        if dice.random() < 0.2:
            history.go_to(history.index - dice.randint(-1, 2))
            assert KIND.write(history.state, ".planet").data == written[history.index]
        edited = random_edit(history.state, dice)
        data = KIND.write(edited, ".planet").data
        reopened = KIND.read(data, ".planet")
        assert reopened == edited
        history.push(Text("Edit"), dice.choice([edited, reopened]))
        written[history.index] = data
        for problem in KIND.problems(edited)[:1]:
            # So small a planet may have no fair board.
            if not problem.code.startswith(("unfair", "start")):
                assert problem not in KIND.problems(problem.fix.apply(edited))
    history.go_to(0)
    assert history.state == planet_of()


def test_fill_level_and_smooth():
    planet = planet_of(9, polar_ice=0)
    before, everything = surface_of(planet), np.arange(812)
    meadow = max(pieces(planet.sphere, before.biomes == Natural.GRASS), key=len)
    filled = fill_biome(planet, meadow[3], Natural.TAIGA)
    assert tiles_of(filled, Natural.TAIGA).tolist() == sorted(meadow)
    assert fill_biome(planet, meadow[0], Natural.GRASS) is planet
    levelled = surface_of(level_land(planet, np.array([meadow[0], 5, 6])))
    assert set(levelled.heights[[5, 6]].tolist()) == {before.heights[meadow[0]]}
    smooth = surface_of(smooth_land(planet, everything))
    assert np.array_equal(smooth.land, before.land)
    inland = [t for t in meadow if t >= 12 and before.land[planet.sphere.neighbors[t]].all()]
    means = [before.heights[planet.sphere.within(tile, 1)].mean() for tile in inland]
    assert smooth.heights[inland].tolist() == pytest.approx(means, abs=0.51)
