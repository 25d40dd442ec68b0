"""Starts and shares, measured again from the exported tiles. The benchmarks try 100 seeds.

What only playing shows is in test_play.py.
"""

import numpy as np
import pytest

import workbench
from tests.planet.planets import pieces, planet_of, tuned
from workbench.planet import (
    Resource,
    divide_land,
    move_start,
    paint,
    place_starts,
    tiles,
    with_tables,
)
from workbench.planet.checks import quick_problems
from workbench.planet.edits.layers import merge_layers
from workbench.planet.fairness import standings
from workbench.planet.generation import remarks
from workbench.planet.surface import surface_of


def codes(planet):
    return [problem.code for problem in quick_problems(planet)]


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
    assert all(
        (tile["biome"] in ("sea", "sea ice", "snow")) == (not tile["owner"]) for tile in records
    )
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
    divided = divide_land(planet, players, seed, whole=False)
    assert_well_divided(divided, players)
    assert codes(divided) == []


def test_the_noise_world_that_once_gave_a_player_twelve_scraps():
    assert_well_divided(divide_land(planet_of(24, seed=7, sea_level=0.55), 4, whole=False), 4)


@pytest.fixture(scope="module")
def board():
    return planet_of(16, world="plates", seed=7, players=4)


def test_painting_makes_a_board_unfair_and_the_fix_mends_it(board):
    tile = board.tile_of(board.starts[1].id)
    near = board.sphere.within(tile, 2)
    spoilt = paint(board, near[board.relief.is_dry[near]], biome="rock")
    problem = next(each for each in quick_problems(spoilt) if each.code.startswith("unfair"))
    assert (problem.code, problem.ids[0]) == ("unfair-starts", tile)
    assert f"Player 2 has {worths(list(tiles(spoilt)))[2]:g}" in str(problem.text)
    assert codes(problem.fix.apply(spoilt)) == []


def test_two_starts_side_by_side_have_less_room_and_nearer_rivals(board):
    near = board.sphere.ring(board.tile_of(board.starts[0].id), 2)
    crowded = move_start(board, 2, int(near[board.relief.is_dry[near]][0]))
    assert {"unfair-room", "unfair-distance"} <= set(codes(crowded))


def test_a_start_on_an_islet_or_at_sea_is_cut_off(board):
    tile = board.tile_of(board.starts[0].id)
    for sunk in (board.sphere.ring(tile, 2), [tile]):
        planet = paint(board, sunk, biome="sea")
        problem = quick_problems(planet)[0]
        assert (problem.code, problem.ids) == ("start-cut-off", (tile,))
        assert codes(problem.fix.apply(planet)) == []


def test_the_other_starts_match_a_pinned_one(board):
    tile = int(board.sphere.neighbors[board.tile_of(board.starts[0].id), 0])
    planet = place_starts(move_start(board, 3, tile), 4, seed=5)
    found = worths(list(tiles(planet)))
    assert surface_of(planet).starts[tile] == 3
    assert max(found.values()) <= 1.1 * min(found.values())


def test_uneven_shares_and_a_start_on_a_rivals_land_are_problems(board):
    divided = divide_land(board, 4, whole=False)
    owners = surface_of(divided).owners.copy()
    owners[list(board.start_at)] = 0
    robbed = paint(divided, np.flatnonzero(owners == 2)[:40], owner=1)
    joined = tuned(divided, players=5)
    for planet, code in ((robbed, "unfair-shares"), (joined, "start-on-rival")):
        (problem,) = quick_problems(planet)
        assert problem.code == code
        assert codes(problem.fix.apply(planet)) == []


def test_uneven_shares_are_a_problem_however_much_land_is_free(board):
    divided = divide_land(board, 4)
    owners = surface_of(divided).owners.copy()
    owners[list(board.start_at)] = 0
    shrunk = paint(divided, np.flatnonzero(owners > 1), owner=0)
    (problem,) = quick_problems(shrunk)
    assert problem.code == "unfair-shares"
    assert codes(problem.fix.apply(shrunk)) == []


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


@pytest.mark.parametrize(
    ("seed", "players", "starts"), [(1, 3, 3), (2, 4, 4), (3, 8, 8), (4, 5, 0)]
)
def test_whole_shares_are_even_compact_and_in_one_piece(seed, players, starts):
    planet = planet_of(16, world="plates", seed=seed, players=starts)
    records = list(tiles(divide_land(planet, players)))
    owners, values = (np.array([tile[name] for tile in records]) for name in ("owner", "value"))
    shares = np.bincount(owners, values)[1:]
    assert (len(shares), np.ptp(shares) <= values.max()) == (players, True)
    assert all(tile["start"] in (0, tile["owner"]) for tile in records)
    assert shares.sum() > 0.4 * sum(tile["value"] for tile in records if tile["terrace"])
    for player in range(1, players + 1):
        (piece,) = pieces(planet.sphere, owners == player)
        centers = planet.sphere.centers[piece]
        width = np.arccos((centers @ centers.T).min()) / planet.sphere.spacing
        assert width < 2.6 * len(piece) ** 0.5  # A disc has 1.05.


@pytest.mark.parametrize(("subdivision", "seed", "players"), [(10, 3, 4), (10, 3, 6), (8, 4, 10)])
def test_whole_shares_use_up_the_most_crowded_landmass(subdivision, seed, players):
    planet = planet_of(subdivision, world="plates", seed=seed, players=players)
    surface = surface_of(divide_land(planet, players))
    used = [
        surface.values[mass][surface.owners[mass] > 0].sum() / surface.values[mass].sum()
        for mass in pieces(planet.sphere, surface.land)
        if surface.owners[mass].any()
    ]
    assert max(used) > 0.8


def test_a_start_alone_on_a_continent_is_reported_if_others_share(board):
    masses = sorted(pieces(board.sphere, surface_of(board).land), key=len)[::-1]
    planet = board
    for player, tile in enumerate((masses[0][0], masses[0][-1], masses[1][0], masses[2][0]), 1):
        planet = move_start(planet, player, tile)
    alone = [each for each in quick_problems(planet) if each.code == "start-alone"]
    assert [each.ids for each in alone] == [(masses[1][0],), (masses[2][0],)]
    assert codes(alone[0].fix.apply(planet)) == []
    assert "start-alone" not in codes(move_start(planet, 2, masses[3][0]))


def test_every_start_needs_iron_within_reach_and_the_fix_brings_it(board):
    def supplied(planet):
        records = list(tiles(planet))
        near = (planet.sphere.within(planet.tile_of(start.id), 3) for start in planet.starts)
        return [any(records[tile]["resource"] == "iron" for tile in each) for each in near]

    tile = board.tile_of(board.starts[2].id)
    bare = paint(board, board.sphere.within(tile, 3), resource="")
    assert (supplied(board), supplied(bare)) == ([True] * 4, [True, True, False, True])
    (problem,) = [each for each in quick_problems(bare) if each.code == "start-lacks-resource"]
    assert (problem.message, problem.ids) == ("Iron is not within reach of Player 3", (tile,))
    assert all(supplied(problem.fix.apply(bare)))


def test_supplied_iron_goes_with_a_new_seed_and_painted_iron_stays(monkeypatch, tmp_path):
    monkeypatch.setattr("workbench.planet.generation.balance", lambda planet, seed: planet)
    new = workbench.new("planet", subdivision=5, players=6, reach=1)
    assert (new.painted("resource") > 0).any()
    workbench.save(paint(new, 0, resource="iron"), tmp_path / "board.planet")
    reseeded = tuned(workbench.load(tmp_path / "board.planet"), seed=2)
    assert np.flatnonzero(reseeded.painted("resource") > 0).tolist() == [0]


def test_yields_add_up_and_uneven_ones_are_reported(board):
    spice = Resource(9, "spice", value=0.0, share=0.0, trade=200.0)
    planet = with_tables(board, resources=[*board.tables.resources, spice])
    tile = board.tile_of(board.starts[0].id)
    planet = paint(planet, [tile], biome="forest", resource="spice")
    records = list(tiles(planet))
    assert [records[tile][name] for name in ("food", "production", "trade")] == [1, 2, 201]
    trade = sum(records[each]["trade"] for each in board.sphere.within(tile, 3))
    (problem,) = [each for each in quick_problems(planet) if each.code == "unfair-yields"]
    assert f"Trade: Player 1 has {trade:g}" in problem.message
