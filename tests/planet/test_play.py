"""The land-grab against a plain oracle, its bots, and what their games say of a board."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.planet.planets import pieces, planet_of, tuned
from workbench.core import CancelledError, Progress
from workbench.planet import balance, move_start, paint, remove, simulate, tiles, with_tables
from workbench.planet.kind import example
from workbench.planet.play import rules
from workbench.planet.play.match import Match
from workbench.planet.play.simulation import Simulation, play_out
from workbench.planet.play.terms import END_TURN, TEMPERAMENTS, seats_of
from workbench.planet.surface import surface_of


class Oracle:
    """The rule card, written out from the exported tiles."""

    def __init__(self, planet, first=0):
        self.planet, self.tiles = planet, list(tiles(planet))
        self.owners = {tile["id"]: tile["start"] for tile in self.tiles if tile["start"]}
        players = sorted(self.owners.values())
        self.order, self.turn = players[first:] + players[:first], 0
        self.coins = dict.fromkeys(players, 0) | {self.player: planet.parameters.coins}
        self.enclose()

    @property
    def player(self):
        return self.order[self.turn % len(self.order)]

    def free(self):
        return [t["id"] for t in self.tiles if t["cost"] and t["id"] not in self.owners]

    def beside(self, area):
        around = (other for tile in area for other in self.tiles[tile]["neighbors"])
        return {self.owners[other] for other in around if other in self.owners}

    def enclose(self):
        is_free = np.isin(range(len(self.tiles)), self.free()) & self.planet.parameters.enclosing
        for piece in pieces(self.planet.sphere, is_free):
            if len(players := self.beside(piece)) == 1:
                self.owners |= dict.fromkeys(piece, *players)

    def moves(self):
        is_late = self.turn == self.planet.parameters.rounds * len(self.order)
        if is_late or not any(self.tiles[tile]["value"] for tile in self.free()):
            return []
        near = (tile for tile in self.free() if self.player in self.beside([tile]))
        return [END_TURN, *(t for t in near if self.tiles[t]["cost"] <= self.coins[self.player])]

    def move(self, move):
        assert move in self.moves()
        if move == END_TURN:
            self.turn += 1
            self.coins[self.player] += self.planet.parameters.coins
        else:
            self.coins[self.player] -= self.tiles[move]["cost"]
            self.owners[move] = self.player
            self.enclose()

    def score(self, player):
        return sum(self.tiles[tile]["value"] for tile, who in self.owners.items() if who == player)

    def winner(self):
        return max(reversed(self.order), key=self.score)

    def board(self):
        return [self.owners.get(tile, 0) for tile in range(len(self.tiles))]


def with_biome(planet, name, **values):
    rows = (replace(row, **values) if row.name == name else row for row in planet.tables.biomes)
    return with_tables(planet, biomes=rows)


def small_board(seed):
    """Boards of all sorts: with walls, with a sea that nobody crosses, and without enclosing."""
    planet = planet_of(3, twist=seed % 2, world="plates", land=0.6, seed=seed, players=2 + seed % 3)
    planet = tuned(planet, coins=5 + seed % 7, rounds=8, enclosing=seed % 5 > 0)
    return with_biome(planet, ("sea", "forest", "sand")[seed % 3], cost=0.0)


@pytest.mark.parametrize("seed", range(10))
def test_random_games_go_as_the_rule_card_says(seed):
    planet, dice = small_board(seed), random.Random(seed)
    players, starts = seats_of(surface_of(planet))
    game, first = rules.LandGrab(surface_of(planet), starts), seed % len(players)
    oracle = Oracle(planet, first)
    rules.begin(game, first)
    while allowed := oracle.moves():
        for move in set(range(len(oracle.tiles))) - set(allowed):
            assert not rules.make_move(game, move)
        oracle.move(move := dice.choice(allowed))
        assert rules.make_move(game, move)
        owners = [0 if seat == rules.FREE else players[seat] for seat in game.holders]
        assert owners == oracle.board()
    assert not rules.make_move(game, END_TURN)
    assert (game.scores / 100).tolist() == list(map(oracle.score, players))
    assert players[rules.winner(game)] == oracle.winner()


@pytest.mark.parametrize("first", range(3))
def test_a_tie_goes_to_the_later_player(first):
    planet = paint(planet_of(2, sea_level=0, rounds=1), range(42), biome="grass")
    for player in (1, 2, 3):
        planet = move_start(planet, player, player)
    game = rules.LandGrab(surface_of(planet), np.array([1, 2, 3]))
    rules.begin(game, first)
    while rules.make_move(game, END_TURN):
        assert rules.winner(game) == (first + 2) % 3


@pytest.mark.parametrize(("seed", "bot"), list(enumerate(TEMPERAMENTS, 1)))
def test_bots_keep_the_rules_and_a_game_can_be_taken_back(seed, bot):
    planet = small_board(seed)
    match, oracle, boards = Match(surface_of(planet), seed), Oracle(planet), []
    while match.winner is None:
        boards.append(match.owners.tolist())
        match.let_bot_play(bot)
    for move in match.moves:
        oracle.move(move)
    assert (oracle.moves(), oracle.board()) == ([], match.owners.tolist())
    assert match.players[match.winner] == oracle.winner()
    for at, board in enumerate(boards):
        match.go_to(at)
        assert match.owners.tolist() == board


def test_a_claim_buys_the_cheapest_way_as_far_as_the_coins_go():
    planet = paint(planet_of(6, sea_level=0, coins=4), range(362), biome="grass")
    planet = move_start(move_start(planet, 1, 0), 2, 11)
    gate, goal = planet.sphere.path(0, 1)[1], 1
    planet = paint(planet, np.setdiff1d(planet.sphere.ring(0, 1), gate), biome="rock")
    match = Match(surface_of(planet))
    assert match.way_to(goal) == (planet.sphere.path(0, 1)[1:], 4)
    assert not match.claim(11)
    assert match.claim(goal)
    assert (match.now.scores, match.now.seat, match.owners[gate]) == ((15, 3), 1, 1)
    match.go_to(0)
    match.end_turn()
    match.end_turn()
    assert (match.coins, len(match.record)) == (8, 3)


def test_bots_cross_the_sea_when_their_island_is_theirs():
    planet = paint(planet_of(6, sea_level=0.99, polar_ice=0, coins=6), range(362), biome="sea")
    planet = paint(planet, [0, 11, *planet.sphere.within(1, 1)], biome="grass")
    surface = surface_of(move_start(move_start(planet, 1, 0), 2, 11))
    games = play_out(surface, *seats_of(surface), 10, np.random.PCG64(1), ["farmer", "farmer"])
    assert (games.wins, games.held[0, 1]) == ((10, 0), 10)


def test_the_best_bot_beats_a_random_one_nine_times_in_ten():
    wins = 0
    for seed in range(1, 6):
        surface = surface_of(planet_of(10, world="plates", seed=seed, players=2))
        for seat, bots in enumerate((["fencer", "random"], ["random", "fencer"])):
            wins += play_out(surface, *seats_of(surface), 20, np.random.PCG64(1), bots).wins[seat]
    assert wins >= 180


@pytest.fixture(scope="module")
def even():
    """Grass all over, with starts on pentagons that the planet's symmetry makes alike."""
    planet = paint(planet_of(5, sea_level=0), range(252), biome="grass")
    for player, tile in enumerate((0, 11), 1):
        planet = move_start(planet, player, tile)
    return planet


def test_a_symmetric_board_is_even_and_a_planted_advantage_is_reported(even):
    assert workbench.check(even) == []
    assert simulate(even, 2000).shares == pytest.approx([0.5, 0.5], abs=0.035)
    # Beyond the start's reach, so that only playing shows it.
    lush = with_biome(paint(even, even.sphere.ring(11, 5), biome="savanna"), "savanna", value=12.0)
    (problem,) = workbench.check(lush)
    assert (problem.code, problem.ids, problem.fix) == ("lopsided", (11, 0), None)
    assert f"Player 2 wins {simulate(lush).shares[1]:.0%}" in problem.message


def test_the_uncertainty_is_wilsons():
    games = Simulation((1, 2, 3), (81, 182, 0), np.empty(0), np.empty(0))
    # The first is an example of Newcombe's (Statistics in Medicine, 1998).
    assert np.round(games.intervals, 4).tolist() == [
        [0.2553, 0.3662],
        [0.6338, 0.7447],
        [0, 0.0144],
    ]


@pytest.mark.parametrize(
    ("wins", "is_lopsided"),
    [((132, 68, 100, 100), False), ((148, 84, 84, 84), True), ((60, 114, 113, 113), True)],
)
def test_a_seat_far_outside_17_to_33_percent_makes_a_board_lopsided(wins, is_lopsided):
    assert Simulation((1, 2, 3, 4), wins, np.empty(0), np.empty(0)).is_lopsided == is_lopsided


def test_a_new_small_planet_is_fair_unless_balancing_is_declined(cli, tmp_path):
    fair, placed = tmp_path / "fair.planet", tmp_path / "placed.planet"
    options = ("--subdivision", 5, "--seed", 4, "--players", 2)
    cli("new", "planet", *options, "-o", fair)
    cli("new", "planet", *options, "--no-balance", "-o", placed)
    assert "lopsided" in cli("check", placed)[1]
    planet = workbench.load(fair)
    assert all(problem.is_note for problem in workbench.check(planet))


def test_balance_evens_the_games_and_leaves_a_pinned_start():
    planet = planet_of(6, world="plates", land=0.5, seed=2, players=3)
    planet = move_start(planet, 1, planet.tile_of(planet.starts[0].id))
    (problem,) = [each for each in workbench.check(planet) if each.code == "lopsided"]
    balanced = problem.fix.apply(planet)
    assert balanced.starts[0] == planet.starts[0]
    assert [start.id for start in balanced.starts] == [start.id for start in planet.starts]
    assert simulate(balanced, 800, seed=9).shares == pytest.approx([1 / 3] * 3, abs=0.08)


def test_balance_can_be_cancelled_and_needs_a_start_to_move(even):
    with pytest.raises(ValueError, match="every start is pinned"):
        balance(even)
    progress = Progress()
    progress.cancel()
    planet = planet_of(6, players=2)
    with progress.active(), pytest.raises(CancelledError):
        balance(planet)


def test_the_commands_give_the_librarys_figures(cli, tmp_path):
    path = tmp_path / "a.planet"
    assert cli("new", "planet", "--subdivision", 5, "--players", 2, "--balance", "-o", path)[0] == 0
    planet = workbench.load(path)
    found = json.loads(cli("simulate", path, "--json")[1])
    assert found == {"games": 400, "wins": list(simulate(planet).wins)}
    assert min(found["wins"]) > 150
    assert (
        f"Player 2: {simulate(planet, 50, 3).wins[1]} of 50"
        in cli("simulate", path, "--games", 50, "--seed", 3)[1]
    )
    workbench.save(remove(move_start(planet, 3, 0), [planet.starts[0].id]), path)
    assert json.loads(cli("simulate", path, "--json")[1])["wins"][::3] == [0]
    workbench.save(tuned(planet, players=1), path)
    status, _, error = cli("simulate", path)
    assert (status, "a.planet: the land-grab needs starts for two" in error) == (2, True)
    assert "two players" in cli("new", "planet", "--balance", "-o", path)[2]


def test_a_board_too_large_to_play_gets_a_note():
    planet = move_start(move_start(planet_of(71), 1, 0), 2, 11)
    assert [each.code for each in workbench.check(planet) if each.is_note] == ["not-checked"]
    with pytest.raises(ValueError, match="50,000"):
        simulate(planet)


def test_even_games_make_a_note_of_what_the_sums_only_guess(even):
    # Each start has the same riches, but only the first has them within its reach.
    rich = np.append(even.sphere.ring(0, 1)[:2], even.sphere.ring(11, 2)[:4:2])
    planet = with_biome(paint(tuned(even, reach=1), rich, biome="savanna"), "savanna", value=6.0)
    (problem,) = workbench.check(planet)
    assert (problem.code, problem.is_note, problem.fix) == ("unfair-starts", True, None)
    assert str(problem.text).startswith("The bots' games are not lopsided")


def test_the_example_is_even():
    assert workbench.check(example()) == []
