"""Starts and shares, measured again from the exported tiles. The benchmarks try 100 seeds."""

import numpy as np
import pytest

import workbench
from tests.planet.planets import pieces, planet_of, tuned
from workbench.planet import divide_land, move_start, paint, place_starts, tiles
from workbench.planet.edits.layers import merge_layers
from workbench.planet.fairness import standings
from workbench.planet.generation import remarks
from workbench.planet.surface import surface_of


def codes(planet):
    return [problem.code for problem in workbench.check(planet)]


def worths(records, reach=3):
    """By player, the value within reach of the start."""
    found = {}
    for start in (tile for tile in records if tile["start"]):
        near = {start["id"]}
        for _ in range(reach):
            near |= {other for tile in near for other in records[tile]["neighbors"]}
        found[start["start"]] = sum(records[tile]["value"] for tile in near)
    return found


def assert_well_divided(planet, players):
    records = list(tiles(planet))
    owners, values = (np.array([tile[name] for tile in records]) for name in ("owner", "value"))
    shares = np.bincount(owners, values)[1:]
    assert len(shares) == players
    assert shares.max() <= 1.05 * shares.min()
    assert all((tile["biome"] in ("sea", "snow")) == (not tile["owner"]) for tile in records)
    assert all(tile["start"] in (0, tile["owner"]) for tile in records)
    # Equal shares take up to one cut fewer than there are players. Starts may force a few more.
    count = sum(len(pieces(planet.sphere, owners == 1 + each)) for each in range(players))
    assert count - len(pieces(planet.sphere, owners > 0)) <= 1.25 * players


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 4), (3, 4), (4, 8), (5, 8), (6, 16)])
def test_starts_and_shares_are_even(seed, players):
    planet = planet_of(20, world="plates", seed=seed, players=players)
    found = worths(list(tiles(planet)))
    assert sorted(found) == list(range(1, players + 1))
    assert max(found.values()) <= 1.1 * min(found.values())
    assert {each.player: each.worth for each in standings(surface_of(planet))} == found
    divided = divide_land(planet, players, seed)
    assert_well_divided(divided, players)
    assert codes(divided) == []


def test_the_noise_world_that_once_gave_a_player_twelve_scraps():
    assert_well_divided(divide_land(planet_of(24, seed=7, sea_level=0.55), 4), 4)


@pytest.fixture(scope="module")
def board():
    return planet_of(16, world="plates", seed=7, players=4)


def test_painting_makes_a_board_unfair_and_the_fix_mends_it(board):
    tile = board.tile_of(board.starts[1].id)
    near = board.sphere.within(tile, 2)
    spoilt = paint(board, near[board.relief.is_dry[near]], biome="rock")
    (problem,) = workbench.check(spoilt)
    assert (problem.code, problem.ids[0]) == ("unfair-starts", tile)
    assert f"Player 2 has {worths(list(tiles(spoilt)))[2]:g}" in str(problem.text)
    assert codes(problem.fix.apply(spoilt)) == []


def test_a_start_on_an_islet_or_at_sea_is_cut_off(board):
    tile = board.tile_of(board.starts[0].id)
    for sunk in (board.sphere.ring(tile, 2), [tile]):
        planet = paint(board, sunk, biome="sea")
        problem = workbench.check(planet)[0]
        assert (problem.code, problem.ids) == ("start-cut-off", (tile,))
        assert codes(problem.fix.apply(planet)) == []


def test_the_other_starts_match_a_pinned_one(board):
    tile = int(board.sphere.neighbors[board.tile_of(board.starts[0].id), 0])
    planet = place_starts(move_start(board, 3, tile), 4, seed=5)
    found = worths(list(tiles(planet)))
    assert surface_of(planet).starts[tile] == 3
    assert max(found.values()) <= 1.1 * min(found.values())


def test_uneven_shares_and_a_start_on_a_rivals_land_are_problems(board):
    divided = divide_land(board, 4)
    owners = surface_of(divided).owners.copy()
    owners[list(board.start_at)] = 0
    robbed = paint(divided, np.flatnonzero(owners == 2)[:40], owner=1)
    joined = tuned(divided, players=5)
    for planet, code in ((robbed, "unfair-shares"), (joined, "start-on-rival")):
        (problem,) = workbench.check(planet)
        assert problem.code == code
        assert codes(problem.fix.apply(planet)) == []


@pytest.mark.parametrize("sea_level", [0, 0.6, 1])
def test_sixteen_players_on_twelve_tiles_get_what_there_is(sea_level):
    planet = divide_land(planet_of(1, world="plates", sea_level=sea_level, players=16), 16)
    surface = surface_of(planet)
    assert len(planet.starts) == np.count_nonzero(surface.land & (surface.values > 0))
    assert set(surface.holdings().values()) <= {1}
    assert "of 16 players" in str(remarks(planet)[0])


def test_finer_coasts_drown_no_owner_but_a_rising_sea_does():
    divided = divide_land(planet_of(12, world="plates", seed=7), 4)
    finer = tuned(divided, subdivision=16)
    assert (finer.painted("owner")[~surface_of(finer).land] > 0).any()
    assert "drowned-owner" not in codes(finer) + codes(merge_layers(finer))
    assert "drowned-owner" in codes(tuned(divided, sea_level=0.52))
