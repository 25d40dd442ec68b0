"""The figure's strides, and the checks on where they lead."""

from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.scene import scenes
from tests.tiled_maps import layer, tileset, write_tmx
from workbench.core import CancelledError, Progress
from workbench.scene import edits, routes, walking, walkways
from workbench.scene.example import toy_town
from workbench.scene.model import Box, Route, Scene, SceneSettings
from workbench.scene.shapes import built_in

NOBODY = np.empty((0, 6))
PLAYER = replace(built_in("figure", 0.3, 0.3), name="Player")


def field(*things, side=6):
    return edits.add(Scene.empty(SceneSettings(side, side)), things)


def walked(scene, thing, *legs):
    for dx, dy in legs:
        seconds = np.hypot(dx, dy) / walking.SPEED
        solids = walking.obstacles(scene, walking.player_row(scene))
        thing = walking.walk(scene, solids, NOBODY, thing, dx, dy, seconds)
    return thing.box


def found(scene):
    return [(each.code, str(each.severity)) for each in workbench.check(scene)]


def test_the_figure_climbs_stairs_from_their_foot_and_passes_only_through_an_arch():
    deck = replace(built_in("block", 3, 0), platform=True)
    scene = field(replace(built_in("stairs", 2, 0), facing=2), deck, built_in("arch", 2, 3))
    assert walked(scene, PLAYER, (3, 0))[:3] == pytest.approx((3.3, 0.3, 1))
    assert walked(scene, PLAYER, (0, 1.5), (2.2, 0), (0, -2)).y == pytest.approx(1, abs=0.05)
    assert walked(scene, PLAYER, (0, 3.5), (4, 0))[:3] == pytest.approx((4.3, 3.8, 0))
    assert walked(scene, PLAYER, (0, 2.7), (4, 0)).x == pytest.approx(1.6, abs=0.05)


def test_a_path_goes_up_stairs_and_through_an_arch():
    climber = replace(PLAYER, path=Route(((3, 0, 0),), speed=1))
    passer = replace(built_in("figure", 0.3, 3.8), path=Route(((4, 0, 0),)))
    stairs, deck = replace(built_in("stairs", 2, 0), facing=2), built_in("block", 3, 0)
    scene = field(climber, passer, stairs, replace(deck, platform=True), built_in("arch", 2, 3))
    assert found(scene) == []
    assert [routes.posed(scene, at)[0].box.z for at in (1, 1.8, 3)] == pytest.approx([0, 0.5, 1])
    assert ("blocked-path", "warning") in found(edits.turn(scene, [3], 2))


@pytest.mark.parametrize("seed", range(4))
def test_the_walk_model_reaches_what_the_figure_reaches(seed):
    scene = scenes.terraces(np.random.default_rng(seed), 5)
    ways = walkways.Walkways(scene, None)
    figure, ahead = walkways.added_figure(scene), [ways.box_at(ways.start)]
    seen = {tuple(np.round(ahead[0][:3], 4))}
    for box in ahead:
        for dx, dy in ((0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5)):
            end = walked(scene, replace(figure, box=box), (dx, dy))
            has_arrived = np.allclose(end[:2], (box.x + dx, box.y + dy))
            if has_arrived and (place := tuple(np.round(end[:3], 4))) not in seen:
                seen.add(place)
                ahead.append(end)
    reached = np.isin(ways.zone_of, list(ways.zones.joined([ways.zone_of[ways.start]], bool)))
    assert {tuple(np.round(ways.box_at(at)[:3], 4)) for at in np.flatnonzero(reached)} == seen
    assert len(seen) > 10


def test_a_hill_without_a_way_up_is_a_note_and_with_a_player_a_warning():
    hill = edits.raise_ground(field(), [(4, 4), (5, 4), (4, 5), (5, 5)], 1.5)
    assert found(hill) == [("unreachable", "note")]
    (problem,) = workbench.check(edits.add(hill, [PLAYER]))
    assert (problem.message, problem.is_note) == ("4 tiles from 4, 4 cannot be reached", False)
    assert found(edits.lay_ramp(edits.add(hill, [PLAYER]), (3, 4), (4, 4))) == []
    assert found(toy_town()) == []


def test_a_drop_is_a_problem_until_there_is_a_way_back():
    plateau = edits.raise_ground(field(PLAYER), [(x, y) for x in range(3) for y in range(6)], 1)
    (problem,) = workbench.check(plateau)
    assert (problem.code, len(problem.cells)) == ("no-way-back", 18)
    assert found(edits.add(plateau, [built_in("stairs", 3, 2)])) == []
    assert found(edits.add(plateau, [replace(built_in("stairs", 3, 2), facing=2)]))
    assert found(edits.raise_ground(plateau, np.argwhere(plateau.ground.levels.T), 1)) == [
        ("unreachable", "warning")
    ]


def test_the_drops_that_are_not_listed_are_counted():
    land = [(x, y) for x in range(16) for y in range(16) if not (x % 3 and y % 3)]
    problems = workbench.check(edits.raise_ground(field(PLAYER, side=16), land, 1))
    assert [each.code for each in problems] == ["no-way-back"] * 21
    assert str(problems[-1].message) == "5 more drops have no way back"


def test_what_nothing_holds_up_floats():
    span = [replace(built_in("block"), box=Box(x, 3, 1, 1, 1, 1)) for x in (2, 3, 4)]
    (problem,) = workbench.check(adrift := field(PLAYER, *span))
    assert (problem.code, problem.ids) == ("floating", (2, 3, 4))
    assert found(problem.fix.apply(adrift)) == []
    assert found(edits.set_fields(adrift, [3], floats=True)) == []
    assert found(edits.add(adrift, [built_in("block", 2, 3)])) == []
    assert found(edits.add(adrift, [built_in("block", 1, 3)])) == [("floating", "warning")]
    assert found(edits.raise_ground(adrift, [(5, 3)], 2)) == []


def test_floating_objects_and_islands_that_are_not_listed_are_counted():
    places = [(x, y) for x in range(1, 16, 3) for y in range(1, 16, 3)]
    adrift = field(PLAYER, *(built_in("block", x, y, 2) for x, y in places), side=16)
    assert workbench.check(adrift)[-1].message == "5 more objects float"
    islands = [(x + dx, y) for x, y in places for dx in (0, 1)]
    raised = edits.raise_ground(field(PLAYER, side=16), islands, 2)
    assert workbench.check(raised)[-1].message == "5 more places cannot be reached"


def test_intersections_that_are_not_listed_are_counted():
    problems = workbench.check(field(*[built_in("block", 2, 2)] * 33))
    assert (len(problems), problems[-1].message) == (501, "28 more pairs intersect")


def test_paths_that_cross_too_often_to_be_checked_say_so(monkeypatch):
    monkeypatch.setattr("workbench.scene.checks.paths._MOST_PAIRS_OF_LEGS", 0)
    cars = (replace(built_in("car", x, 0), path=Route(((2, 0, 0),))) for x in (0, 2))
    (problem,) = workbench.check(field(*cars))
    assert problem.message == "Paths cross in 4 places; only some were checked"


def test_a_check_that_cannot_be_made_says_so(monkeypatch):
    assert found(edits.paint(field(PLAYER), np.argwhere(np.ones((3, 3))), 3)) == [
        ("no-footing", "warning")
    ]
    monkeypatch.setattr(walkways, "MOST_SPOTS", 100)
    assert found(field()) == [("not-checked", "note")]
    assert walkways.added_figure(field()).box[:3] == (3.3, 3.3, 0)


@pytest.mark.parametrize(
    ("name", "solids", "is_noted"),
    [("Land", [], True), ("Collision", [PLAYER], True), ("Land", [PLAYER], False)],
)
def test_a_map_whose_walls_stop_nobody_gets_no_clean_bill(tmp_path, name, solids, is_noted):
    path = write_tmx(tmp_path, tileset(), layer(name=name), orientation="isometric")
    problems = workbench.check(edits.add(workbench.load(path), solids))
    assert any(each.code == "not-checked" for each in problems) == is_noted


@pytest.mark.parametrize("work", [workbench.check, lambda scene: walkways.Walkways(scene, None)])
def test_an_outdated_check_stops(work):
    scene, progress = toy_town(), Progress()
    progress.cancel()
    with progress.active(), pytest.raises(CancelledError):
        work(scene)
