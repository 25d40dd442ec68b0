import random
from dataclasses import replace

import numpy as np
import pytest

from tests.scene.scenes import CYCLE, png, signpost
from workbench.core import DocumentError, Text, limits
from workbench.core.history import History
from workbench.io import storage
from workbench.iso import Projection
from workbench.scene import edits, routes, sprites
from workbench.scene.example import toy_town
from workbench.scene.kind import KIND
from workbench.scene.model import Box, Ground, Layout, Route, Scene, Sprite
from workbench.scene.shapes import SHAPES, built_in, of_sprite
from workbench.scene.sorting import cycles

SIGN = Sprite(90, "Sign", png(signpost()), (1, 1, 1.25), (8, 17), 30)


def scene_of(*things):
    return edits.add(Scene.empty(), things)


def test_the_town_is_as_described_and_has_no_problems():
    town = toy_town()
    footprints = {thing.shape: thing.box[3:5] for thing in town.objects}
    singles = dict.fromkeys(["tower", "tree", "crate"], (1, 1))
    assert footprints == singles | {"house": (2, 2), "hedge": (4, 1), "bus": (2, 1)}
    assert town.terrain.shape == (7, 7)
    assert (town.terrain == Ground.ROAD).all(axis=1).nonzero()[0].tolist() == [3, 4]
    assert KIND.problems(town) == KIND.problems(KIND.new()) == []


def test_shrinking_and_growing_the_ground_loses_no_paint():
    town = toy_town()
    small = edits.with_layout(town, replace(town.layout, width=2, depth=2))
    assert [(each.code, len(each.ids)) for each in KIND.problems(small)] == [("outside", 5)]
    assert edits.with_layout(small, town.layout) == town
    wide = edits.with_layout(small, Layout(9, 7))
    assert (wide.terrain[:, :7] == town.terrain).all()
    assert (wide.terrain[:, 7:] == Ground.GRASS).all()


def test_an_id_is_never_used_twice():
    scene = edits.delete(scene_of(built_in("tree"), built_in("tree", 2)), [2])
    reopened = KIND.read(KIND.write(scene, ".scene").data, ".scene")
    assert [each.id for each in edits.add(reopened, [built_in("car", 4)]).objects] == [1, 3]


def test_turning_keeps_to_whole_tiles_and_four_turns_come_back():
    start = scene = toy_town()
    for _ in range(4):
        scene = edits.turn(edits.turn(scene, [3]), [1, 6])
        assert (scene.boxes[:, :2] % 1 == 0).all()
    assert scene == start
    bus = edits.turn(start, [6]).find(6)
    assert (bus.box[3:5], bus.facing, bus.route.points) == ((1, 2), 1, ((0, 5, 0),))


def test_settling_stacks_drops_and_fits_under_a_bridge():
    scene = scene_of(built_in("block"), built_in("block", 0, 0, 3), built_in("crate"))
    assert edits.settle(scene, [3]).find(3).box.z == 1
    assert edits.settle(scene, [3], on_top=True).find(3).box.z == 4
    assert edits.settle(edits.move(scene, [3], 0, 0, 9), [3]).find(3).box.z == 4
    assert edits.settle(edits.move(scene, [3], 1, 0, 9), [3]).find(3).box.z == 0


def test_copies_never_intersect_their_originals():
    scene = edits.with_layout(scene_of(built_in("crate")), Layout(2, 1))
    for _ in range(3):
        scene = edits.duplicate(scene, [1])
    assert scene.boxes[:, :3].tolist() == [[0, 0, 0], [1, 0, 0], [0, 0, 0.75], [0, 0, 1.5]]


def test_pasting_brings_a_sprite_along_once():
    source = edits.add(edits.put_sprite(Scene.empty(), SIGN), [of_sprite(SIGN)])
    target = edits.paste(edits.paste(toy_town(), source), source)
    (sprite,) = target.sprites
    assert (sprite.png, len(edits.users_of(target, sprite.id))) == (SIGN.png, 2)
    assert edits.remove_sprite(target, sprite.id).objects == toy_town().objects


def test_an_object_follows_its_path_there_and_back_or_round():
    bus = replace(built_in("bus"), route=Route(((4, 0, 0), (4, 3, 0)), speed=2))
    poses = [routes.posed(bus, seconds) for seconds in (1, 3, 4, 6, 8)]
    assert [each.box.middle[:2] for each in poses] == [
        (3, 0.5),
        (5, 2.5),
        (5, 2.5),
        (3, 0.5),
        (3, 0.5),
    ]
    assert [(each.facing, each.box.w) for each in poses] == [(0, 2), (1, 1), (3, 1), (2, 2), (0, 2)]
    looping = replace(bus, route=replace(bus.route, loop=True, steer=False))
    assert routes.posed(looping, 4.75).box == pytest.approx(Box(2, 1.5, 0, 2, 1, 1))
    parked = replace(bus, route=Route(((0, 0, 0),)))
    assert routes.posed(parked, 3) is parked


def test_an_intersection_is_named_and_its_fix_works():
    scene = scene_of(replace(built_in("house"), name="Inn"), built_in("crate", 1.5, 1))
    (problem,) = KIND.problems(scene)
    assert (str(problem.text), problem.ids) == ("Inn and Crate 2 intersect", (1, 2))
    assert KIND.problems(problem.fix.apply(scene)) == []


@pytest.mark.parametrize(("crate", "blocked"), [((3, 3), True), ((5, 0), False), ((0, 1), True)])
def test_a_slanting_path_is_blocked_only_by_what_it_meets(crate, blocked):
    car = replace(built_in("car"), route=Route(((6, 6, 0),)))
    codes = [each.code for each in KIND.problems(scene_of(car, built_in("crate", *crate)))]
    assert codes == ["blocked-path"] * blocked


def test_a_crowd_past_the_limits_is_reported(monkeypatch):
    heap = Scene.empty()
    heap = replace(heap, objects=tuple(replace(built_in("block"), id=n) for n in range(1, 9000)))
    assert [each.code for each in KIND.problems(heap)] == ["too-crowded"]
    monkeypatch.setattr(limits, "SCENE_OBJECTS", 6)
    with pytest.raises(DocumentError, match="number of objects is 7"):
        edits.duplicate(toy_town(), [1])


def test_too_many_cycles_are_reported(monkeypatch):
    ring = scene_of(*(replace(built_in("block"), box=Box(*box)) for box in CYCLE.tolist()))
    assert KIND.problems(ring) == []
    monkeypatch.setattr(cycles, "MOST_CUTS", 0)
    assert [each.code for each in KIND.problems(ring)] == ["too-crowded"]


def test_a_picture_of_a_box_is_fitted_to_exactly_that_box():
    y, x = np.mgrid[:64, :64] + 0.5
    cube = np.abs(y - 32) < 32 - np.abs(x - 32) / 2
    assert sprites.fit(cube, 1, 1, 64, Projection(64, 32, 32)) == ((32, 48), 1)


def test_a_post_is_stood_on_the_middle_of_its_footprint():
    assert sprites.fit(signpost()[..., 3] > 0, 1, 1, 30, Projection()) == ((8, 24), 1.25)


def random_edit(scene, rng):
    ids = rng.sample(list(scene.rows), min(len(scene.objects), rng.randint(1, 3)))
    x, y, z = (rng.choice([rng.randint(-2, 9), rng.uniform(-3, 9), 1e6]) for _ in range(3))
    words = rng.choice(["", '<b>"&', "한글\n", "\ud800"])
    sprite = replace(SIGN, id=scene.next_id, name=words)
    choices = [
        lambda: edits.add(scene, [built_in(rng.choice(list(SHAPES)[:-1]), x, y, z)]),
        lambda: edits.add(edits.put_sprite(scene, sprite), [of_sprite(sprite)]),
        lambda: edits.remove_sprite(scene, scene.sprites[0].id) if scene.sprites else scene,
        lambda: edits.paint(scene, np.array([[int(x), int(y)]]), rng.choice(list(Ground))),
        lambda: edits.with_layout(scene, Layout(rng.randint(1, 12), rng.randint(1, 12), 64, 32)),
        lambda: edits.move(scene, ids, x, y, z),
        lambda: edits.change(scene, ids, lambda t: replace(t, box=Box(*t.box[:3], x, y, z))),
        lambda: edits.change(
            scene, ids, lambda t: replace(t, name=words, properties=((words, words),))
        ),
        lambda: edits.change(scene, ids, lambda t: edits.with_points(t, [(x, y, z)])),
        *(
            lambda edit=edit: edit(scene, ids)
            for edit in (edits.turn, edits.settle, edits.duplicate, edits.delete)
        ),
    ]
    return rng.choice(choices)()


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_undos_saves_and_reopens(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "random.scene"
    history = History(Text("Created"), toy_town())
    for _ in range(150):
        if rng.random() < 0.15:
            history.go_to(history.index - rng.randint(1, 3))
        else:
            history.push(Text("Edit"), random_edit(history.state, rng))
        if rng.random() < 0.1:
            storage.save(KIND, history.state, path)
            assert storage.load(KIND, path) == history.state
            KIND.problems(history.state)
    assert history.state != toy_town()
    history.go_to(0)
    assert history.state == toy_town()
