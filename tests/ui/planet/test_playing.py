"""The land-grab in a real window, and what the bots tell the docks."""

import numpy as np
import pytest

from tests.planet.planets import planet_of
from tests.ui.planet.globe_driver import facing_tiles, hover, on_map, open_planet, place_of
from workbench.core import Text
from workbench.planet import simulate
from workbench_ui.editor.docks import ANALYSIS, PROBLEMS
from workbench_ui.planet.panels.game import GAME
from workbench_ui.planet.render.drawing import Mark


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setattr("workbench_ui.planet.services.game.TURN_MS", 1)


def begin(user, planet, **settings):
    user.window.settings.set("reduced_motion", True)
    view = open_planet(user, planet, **settings)
    user.press("F5")
    user.settle()
    return view, user.editor.playing


def test_a_whole_game_with_undo_and_a_replay_leaves_the_document_alone(user):
    planet = planet_of(5, world="plates", land=0.6, players=3, rounds=3, coins=5)
    view, playing = begin(user, planet, pillars=False)
    match, display, panel = playing.match, user.editor.display, user.panel(GAME)
    assert panel.status.text() == "Round 1 of 3. Player 1, coins: 5"
    assert not user.editor.commands["planet.divide"].isEnabled()
    tile = int(min(display.marked[Mark.BESIDE_SELECTED], key=match.surface.costs.__getitem__))
    hover(view, place_of(view, tile))
    assert display.marked[Mark.PATH].tolist() == [tile]
    user.click(view, place_of(view, tile))
    assert (display.drawing.surface.owners[tile], match.coins) == (1, 5 - match.surface.costs[tile])
    user.press("T")
    user.wait_until(lambda: playing.is_persons_turn)
    later = display.drawing.surface.owners.copy()
    assert (match.round, np.bincount(later)[1:].min() > 1) == (2, True)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert np.count_nonzero(display.drawing.surface.owners) == 3
    user.press("Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert np.array_equal(display.drawing.surface.owners, later)
    while match.winner is None:
        free = facing_tiles(view, np.isin(range(252), match.affordable()))
        user.click(view, place_of(view, free[0])) if free else user.press("T")
        user.wait_until(lambda: playing.is_persons_turn or match.winner is not None)
    assert panel.status.text() == f"Player {1 + match.winner} has won"
    scores, plot = match.now.scores, user.panel(ANALYSIS).score_plot
    assert [each.text() for each in panel.scores.values()] == [f"{each:g}" for each in scores]
    assert tuple(curve.yData[-1] for curve in plot.curves) == scores
    shown = []
    playing.changed.connect(lambda: shown.append(match.at))
    user.click(plot.replay)
    user.wait_until(lambda: not playing.is_replaying)
    assert shown == list(range(len(match.record)))
    plot.replay.setFocus()
    user.press("Esc")
    assert not display.drawing.surface.owners.any()
    assert not user.editor.play_mode.active
    assert (user.state is planet, len(user.document.history.steps)) == (True, 1)


def test_two_people_play_on_the_flat_map_of_a_planet_without_starts(user):
    planet = planet_of(5, world="plates", coins=6)
    _, playing = begin(user, planet, flat_map=True)
    match, chart, sitter = playing.match, user.editor.map_view, user.panel(GAME).sitters[2]
    user.qtbot.keyClicks(sitter, "P")
    for player in (1, 2):
        tile = int(match.affordable()[0])
        user.click(chart, on_map(chart, tile))
        assert match.owners[tile] == player
        user.run("planet.end_turn")
    user.wait_until(lambda: playing.is_persons_turn)
    user.press("F5", "F5")
    assert (playing.match is match, match.round, user.state.starts) == (True, 2, ())
    user.set_parameter("seed", 5)
    assert playing.match is None
    user.press("F5")
    assert playing.match.round == 1


def test_a_tile_that_the_coins_cannot_buy_says_so(user):
    _, playing = begin(user, planet_of(5, world="plates", land=0.6, players=3, coins=1))
    surface, start = playing.match.surface, playing.match.starts[0]
    near = surface.sphere.ring(start, 1)
    said = {surface.costs[tile] > 1: str(playing.point_at(tile)) for tile in near.tolist()}
    assert "Too few coins" in said[True]
    assert "Too few coins" not in said[False]


def test_a_bot_that_takes_a_persons_seat_after_an_undo_plays_on(user):
    _, playing = begin(user, planet_of(5, world="plates", land=0.6, players=3, rounds=3, coins=5))
    user.press("T")
    user.wait_until(lambda: playing.is_persons_turn)
    user.press("Ctrl+Z")
    user.qtbot.keyClicks(user.panel(GAME).sitters[1], "E")
    user.wait_until(lambda: playing.match.winner is not None)
    assert playing.match.round == 3


def test_analysis_and_problems_follow_the_bots_and_balance_is_one_step(user):
    planet = planet_of(5, world="plates", seed=4, players=2)
    open_planet(user, planet)
    games, wins = simulate(planet), user.panel(ANALYSIS).wins
    assert wins.accessibleDescription().startswith(f"{100 * games.shares[0]:.0f} ± ")
    assert [problem.code for problem in user.problems] == ["lopsided"]
    user.run("planet.color_by.likely_owner")
    user.settle()
    colors = user.editor.display.drawing.looks[list(planet.start_at), :3]
    assert [f"#{bytes(each).hex()}" for each in colors] == ["#ee4035", "#8046e0"]
    user.panel(PROBLEMS)
    user.run("planet.balance")
    assert all(problem.is_note for problem in user.problems)
    assert user.editor.forecast.latest.games.wins == simulate(user.state).wins
    user.press("Ctrl+Z")
    assert user.state is planet


def test_problems_is_not_empty_until_the_bots_have_played(user):
    planet = planet_of(5, world="plates", seed=4, players=2)
    open_planet(user, planet_of(5))
    panel, shown = user.window.page.problems, []
    panel.checked.connect(lambda: shown.append([each.code for each in panel.problems]))
    user.editor.document.edit(Text("Seat two players"), lambda _: planet)
    user.settle()
    assert shown[-1] == ["lopsided"]
    assert all(codes in (["not-checked"], ["lopsided"]) for codes in shown)
