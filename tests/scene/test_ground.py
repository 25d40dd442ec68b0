from dataclasses import replace

import numpy as np
import pytest

from tests.scene import scenes
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.core.model.sheets import Frame
from workbench.core.model.tables import TableChanges
from workbench.iso import Projection
from workbench.scene import edits, routes
from workbench.scene.columns import sliced_columns
from workbench.scene.ground import LEVEL, Ground
from workbench.scene.kind import KIND
from workbench.scene.materials import GRASS, NO_GROUND, WATER, Material
from workbench.scene.model import Box, Route, Scene, SceneSettings
from workbench.scene.shapes import built_in
from workbench.scene.sorting.order import intersecting_pairs


def row_of(*heights):
    scene = Scene.empty(SceneSettings(len(heights), 3))
    for x, height in enumerate(heights):
        scene = edits.raise_ground(scene, [(x, y) for y in range(3)], height)
    return scene


def codes(scene):
    return [each.code for each in KIND.problems(scene) if not each.is_note]


def test_a_ramp_climbs_evenly_whichever_way_it_is_dragged():
    scene = edits.lay_ramp(row_of(0, 0, 0, 0, 2), (0, 0), (4, 2))
    assert scene == edits.lay_ramp(row_of(0, 0, 0, 0, 2), (4, 2), (0, 0))
    assert (scene.terrain.feet * LEVEL == [0, 0.5, 1, 1.5, 2]).all()
    assert (scene.terrain.tops * LEVEL == [0.5, 1, 1.5, 2, 2]).all()
    assert edits.rested(scene, built_in("figure", 1.1, 1)).box.z == pytest.approx(0.75)


def test_a_ramp_that_ends_at_the_foot_of_a_hill_climbs_it():
    hill = row_of(0, 0, 0, 0, 2)
    whole = edits.lay_ramp(hill, (0, 0), (4, 2))
    assert edits.lay_ramp(hill, (0, 0), (3, 2)) == edits.lay_ramp(hill, (3, 2), (0, 0)) == whole
    assert edits.lay_ramp(hill, (3, 0), (3, 2)) is hill


def test_a_click_slopes_one_tile_up_to_its_neighbour_and_flat_ground_has_no_ramp():
    scene = row_of(1, 0, 0)
    assert edits.lay_ramp(scene, (1, 1), (1, 1)).terrain.ramps[1].tolist() == [0, 3, 0]
    flat = row_of(1, 0, 0, 0)
    assert edits.lay_ramp(flat, (2, 0), (3, 2)) is flat


def test_what_stands_on_the_ground_goes_up_and_down_with_it():
    things = [built_in("crate", 1, 1), built_in("barrel", 1, 1, 0.75), built_in("block", 1, 1, 6)]
    scene = edits.add(row_of(0, 0, 0), things)
    raised = edits.raise_ground(scene, [(1, 1)], 2)
    assert (raised.boxes[:, 2].tolist(), codes(raised)) == ([2, 2.75, 6], [])
    assert edits.level_ground(raised, [(1, 1)], 0) == scene


def test_an_object_in_a_hill_is_a_problem_that_its_fix_removes():
    scene = edits.add(row_of(0, 2), [built_in("crate", 1, 1)])
    (problem,) = (each for each in KIND.problems(scene) if not each.is_note)
    assert (problem.code, problem.fix.apply(scene).boxes[0, 2]) == ("buried", 2)


def test_a_bridge_lies_level_with_its_banks():
    bridge = edits.rested(row_of(2, 0, 0, 2), built_in("bridge", 1, 1))
    assert bridge.box.z + bridge.box.h == 2


def test_a_path_crosses_a_valley_only_by_a_bridge():
    walker = replace(built_in("figure", 0.3, 1.3, 2), path=Route(((3, 0, 0),), speed=1))
    scene = edits.add(row_of(2, 0, 0, 2), [walker])
    assert codes(scene) == ["cliff"]
    scene = edits.add(scene, [edits.rested(scene, built_in("bridge", 1, 1))])
    assert codes(scene) == []
    assert {routes.posed(scene, tenths / 10)[0].box.z for tenths in range(60)} == {2}


@pytest.mark.parametrize("seed", range(6))
def test_sliced_ramps_are_apart_from_all_that_rests_on_them(seed):
    scene = scenes.hilly(np.random.default_rng(seed))
    tiles = np.flatnonzero(scene.terrain.tops)
    slices, _ = sliced_columns(scene.terrain, tiles, scene.boxes)
    assert len(slices) > len(tiles)
    assert not len(intersecting_pairs(np.vstack([scene.boxes, slices]))[0])


@pytest.mark.parametrize("seed", range(3))
def test_the_tile_under_the_pointer_is_the_one_that_a_ray_meets(seed):
    rng, projection = np.random.default_rng(seed), Projection()
    ground = scenes.hilly(rng).terrain
    points = np.column_stack([rng.uniform(1, 4, (100, 2)), np.full(100, 1e-3)])
    wanted = scenes.ground_hits(ground, points, projection).argmax(axis=1)
    hits = np.array([ground.hit(projection, *projection.to_screen(*each)) for each in points])
    # The line of sight is followed in short steps, so it may skip the very tip of a corner.
    assert (hits[:, 1].astype(int) * 7 + hits[:, 0].astype(int) == wanted).mean() > 0.95


def test_materials_keep_their_tiles_when_they_are_renamed_moved_and_removed():
    rule = TileRule("material:road", (TileChoice(Frame(1)),))
    scene = replace(scenes.flat_town(), tileset=TileRules((rule,)))
    rows = TableChanges((Material("mud"), replace(scene.materials[1], name="lane")), (None, 1))
    changed = edits.define_materials(scene, rows)
    assert np.array_equal(changed.ground.materials == 2, scene.ground.materials == 2)
    assert (changed.ground.materials.max(), list(changed.tileset.by_subject)) == (
        2,
        ["material:lane"],
    )


def test_a_path_that_leaves_the_scene_is_a_problem():
    town = scenes.flat_town()
    assert codes(edits.move(town, [6], 1, -1)) == []
    assert codes(edits.move(town, [6], 2, -1)) == ["path-outside"]


def first_contact(scene, seconds):
    """By looking every fiftieth of a second."""
    for time in np.arange(0.01, seconds, 0.02).tolist():
        first, second = (np.array(each.box) for each in routes.posed(scene, time))
        if (
            np.minimum(first[:3] + first[3:] - second[:3], second[:3] + second[3:] - first[:3])
            > 1e-3
        ).all():
            return time
    return None


def test_two_movers_are_checked_over_their_whole_cycle():
    rng, outcomes = np.random.default_rng(1), set()
    for _ in range(12):
        start, speed = float(rng.integers(0, 4)), float(rng.choice([2, 3, 4, 8]))
        cars = [
            replace(built_in("car", 0, 5), path=Route(((8, 0, 0),), speed=4)),
            replace(built_in("car", 4.25, start), path=Route(((0, 8, 0),), speed=speed)),
        ]
        scene = edits.add(Scene.empty(SceneSettings(14, 14)), cars)
        seen, found = first_contact(scene, 16), [each.message for each in KIND.problems(scene)]
        assert len(found) == (seen is not None)
        if found:
            assert float(found[0].split()[-2]) == pytest.approx(seen, abs=0.1)
        outcomes.add(seen and seen > 4)
    assert outcomes == {None, False, True}


def walker_on(materials, *points, at=(0.3, 0.3), **manner):
    figure = replace(
        built_in("figure", *at), path=Route(tuple((*each, 0) for each in points), **manner)
    )
    ground = Ground.flat(np.array(materials, np.uint8))
    return edits.add(Scene(SceneSettings(*ground.size), ground), [figure])


@pytest.mark.parametrize("between", [WATER, NO_GROUND])
def test_a_path_needs_walkable_ground_or_a_bridge_unless_it_flies(between):
    tiles = [[GRASS, between, GRASS]]
    wading = walker_on(tiles, (2, 0))
    assert codes(wading) == ["unwalkable-path"]
    assert codes(walker_on(tiles, (2, 0), grounded=False)) == []
    for box, expected in (
        (Box(1, 0, 0, 1, 1, 0.25), []),
        (Box(1, 0, 0, 0.25, 1, 0.25), ["unwalkable-path"]),
        (Box(1, 0, 2, 1, 1, 0.25), ["unwalkable-path"]),
    ):
        assert codes(edits.add(wading, [replace(built_in("bridge"), box=box)])) == expected


def test_a_path_is_reported_just_when_its_footprint_touches_water():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(60):
        tiles = np.where(rng.random((6, 6)) < 0.1, WATER, GRASS)
        start, end = rng.integers(0, 6, (2, 2)) + 0.3
        corners = np.linspace(start, end, 999)[:, None] + [(0, 0), (0.4, 0), (0, 0.4), (0.4, 0.4)]
        x, y = corners.reshape(-1, 2).astype(int).T
        verdicts.append((start != end).any() and (tiles[y, x] == WATER).any())
        assert codes(walker_on(tiles, end - start, at=start)) == ["unwalkable-path"] * int(
            verdicts[-1]
        )
    assert 10 < sum(verdicts) < 50
