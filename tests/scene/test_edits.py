import random
import sys
from dataclasses import replace

import numpy as np
import pytest

from tests.scene.scenes import CYCLE, SIGN, SIGN_SHEET, flat_town, signpost, with_sprite
from workbench.core import DocumentError, Text, limits
from workbench.core.history import History
from workbench.core.model.tables import TableChanges
from workbench.core.model.types import EntityType, TypedField
from workbench.io import storage
from workbench.iso import Projection
from workbench.scene import edits, routes, sprites
from workbench.scene.example import toy_town
from workbench.scene.footing import lift_to_rest, share_footprint
from workbench.scene.forms import Solids
from workbench.scene.kind import KIND
from workbench.scene.materials import GRASS, Material
from workbench.scene.model import Box, Route, Scene, SceneLayer, SceneSettings, box_array
from workbench.scene.shapes import SHAPES, built_in
from workbench.scene.sorting import cycles


def scene_of(*things):
    return edits.add(Scene.empty(), things)


def test_the_example_has_no_problems_and_its_walker_goes_over_the_bridge_and_under_it():
    town = toy_town()
    assert KIND.problems(town) == KIND.problems(KIND.new()) == []
    (bridge,) = town.decks.boxes
    walker = box_array(routes.posed(town, tenths / 10)[-1].box for tenths in range(250))
    assert set(walker[share_footprint(Box(*bridge), walker), 2]) == {0, bridge[2] + bridge[5]}


def test_shrinking_and_growing_the_ground_loses_no_paint():
    town = flat_town()
    small = edits.with_layout(town, replace(town.layout, width=2, depth=2))
    assert [(each.code, len(each.ids)) for each in KIND.problems(small)] == [
        ("path-outside", 1),
        ("outside", 5),
    ]
    assert edits.with_layout(small, town.layout) == town
    wide = edits.with_layout(small, SceneSettings(9, 7))
    assert (wide.terrain.materials[:, :7] == town.terrain.materials).all()
    assert (wide.terrain.materials[:, 7:] == GRASS).all()


def test_an_id_is_never_used_twice():
    scene = edits.remove(scene_of(built_in("tree"), built_in("tree", 2)), [2])
    reopened = KIND.read(KIND.write(scene, ".scene").data, ".scene")
    assert [each.id for each in edits.add(reopened, [built_in("car", 4)]).objects] == [1, 3]


def test_turning_keeps_to_whole_tiles_and_four_turns_come_back():
    start = scene = flat_town()
    for _ in range(4):
        scene = edits.turn(edits.turn(scene, [3]), [1, 6])
        assert (scene.boxes[:, :2] % 1 == 0).all()
    assert scene == start
    bus = edits.turn(start, [6]).find(6)
    assert (bus.box[3:5], bus.facing, bus.path.points) == ((1, 2), 1, ((0, 5, 0),))


def test_an_object_with_diagonals_turns_by_eighths_either_way(monkeypatch):
    monkeypatch.setattr("workbench.scene.edits.objects.has_diagonals", lambda *_: True)
    scene = flat_town()
    for step in (1, -1):
        start = thing = scene.find(3)
        for turns in range(1, 9):
            thing = edits.next_facing(scene, thing, step)
            assert 2 * thing.facing + thing.veer == (2 * start.facing + step * turns) % 8
        assert thing == start


def test_settling_stacks_drops_and_fits_under_a_bridge():
    scene = scene_of(built_in("block"), built_in("block", 0, 0, 3), built_in("crate"))
    assert edits.settle(scene, [3]).find(3).box.z == 1
    assert edits.settle(scene, [3], on_top=True).find(3).box.z == 4
    assert edits.settle(edits.move(scene, [3], 0, 0, 9), [3]).find(3).box.z == 4
    assert edits.settle(edits.move(scene, [3], 1, 0, 9), [3]).find(3).box.z == 0


def test_copies_never_intersect_their_originals():
    scene = edits.with_layout(scene_of(built_in("crate")), SceneSettings(2, 1))
    for _ in range(3):
        scene = edits.duplicate(scene, [1])
    assert scene.boxes[:, :3].tolist() == [[0, 0, 0], [1, 0, 0], [0, 0, 0.75], [0, 0, 1.5]]


def test_pasting_brings_a_sprite_along_once():
    source = with_sprite(Scene.empty())
    target = edits.paste(edits.paste(flat_town(), source), source)
    (sprite,) = target.sprites
    assert target.art == (replace(SIGN_SHEET, id=sprite.sheet),)
    assert len(edits.users_of(target, sprite.id)) == 2
    without = edits.remove_sprites(target, [sprite.id])
    assert (without.objects, without.art) == (flat_town().objects, ())


def posed(thing, seconds):
    return routes.posed(scene_of(thing), seconds)[0]


def test_an_object_follows_its_path_there_and_back_or_round():
    bus = replace(built_in("bus"), path=Route(((4, 0, 0), (4, 3, 0)), speed=2))
    poses = [posed(bus, seconds) for seconds in (1, 3, 4, 6, 8)]
    assert [each.box.middle[:2] for each in poses] == [
        (3, 0.5),
        (5, 2.5),
        (5, 2.5),
        (3, 0.5),
        (3, 0.5),
    ]
    assert [(each.facing, each.box.w) for each in poses] == [(0, 2), (1, 1), (3, 1), (2, 2), (0, 2)]
    looping = replace(bus, path=replace(bus.path, loop=True, steer=False))
    assert posed(looping, 4.75).box == pytest.approx(Box(2, 1.5, 0, 2, 1, 1))
    parked = replace(bus, path=Route(((0, 0, 0),)))
    assert posed(parked, 3).box == parked.box


def test_an_intersection_is_named_and_its_fix_works():
    scene = scene_of(replace(built_in("house"), name="Inn"), built_in("crate", 1.5, 1))
    (problem,) = KIND.problems(scene)
    assert (str(problem.text), problem.ids) == ("Inn and Crate 2 intersect", (1, 2))
    assert KIND.problems(problem.fix.apply(scene)) == []


@pytest.mark.parametrize(("crate", "blocked"), [((3, 3), True), ((5, 0), False), ((0, 1), True)])
def test_a_slanting_path_is_blocked_only_by_what_it_meets(crate, blocked):
    car = replace(built_in("car"), path=Route(((6, 6, 0),)))
    codes = [each.code for each in KIND.problems(scene_of(car, built_in("crate", *crate)))]
    assert codes == ["blocked-path"] * blocked


def test_a_crowd_past_the_limits_is_reported(monkeypatch):
    heap = Scene.empty()
    heap = replace(heap, objects=tuple(replace(built_in("block"), id=n) for n in range(1, 9000)))
    assert [each.code for each in KIND.problems(heap)] == ["too-crowded"]
    monkeypatch.setattr(limits, "SCENE_OBJECTS", 6)
    with pytest.raises(DocumentError, match="number of objects is 7"):
        edits.duplicate(flat_town(), [1])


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


@pytest.mark.parametrize("stray", [0, 1])
def test_a_flat_tile_is_fitted_as_flat(stray):
    y, x = np.mgrid[:64, :64] + 0.5
    diamond = np.abs(y - 48) <= 16 + stray - np.abs(x - 32) / 2
    (_, anchor_y), height = sprites.fit(diamond, 1, 1, 64, Projection(64, 32, 32))
    assert (anchor_y, height) == (48, 0)


def test_a_leaning_crown_stands_on_its_trunk():
    tree = np.zeros((120, 160), bool)
    tree[:60], tree[60:, 46:54] = True, True
    assert sprites.fit(tree, 1, 1, 64, Projection(64, 32, 32))[0] == (50, 120)


def test_a_copy_of_a_group_is_a_group_of_its_own_and_its_references_follow():
    guard = EntityType("Guard", fields=(TypedField("post", "reference"),))
    figure = replace(built_in("figure", 1), type="Guard", properties={"post": 1})
    scene = edits.group(replace(scene_of(built_in("tree"), figure), types=(guard,)), [1, 2], "Post")
    copied = edits.duplicate(scene, edits.with_their_groups(scene, [2]))
    assert [each.group for each in copied.objects] == ["Post", "Post", "Post 2", "Post 2"]
    assert copied.find(4).properties == {"post": 3}
    assert [each.code for each in KIND.problems(edits.remove(copied, [3]))] == ["broken-reference"]


@pytest.mark.parametrize("seed", range(5))
def test_a_large_group_settles_where_trying_every_height_says(seed):
    rng = np.random.default_rng(seed)
    boxes = np.hstack([rng.integers(0, 12, (70, 3)), rng.integers(1, 3, (70, 3))]).astype(float)
    group, others = boxes[:20], boxes[20:]

    def is_free(lift):
        low = group[:, None, :3] + (0, 0, lift)
        apart = (low >= others[:, :3] + others[:, 3:]) | (low + group[:, None, 3:] <= others[:, :3])
        return apart.any(axis=2).all() and low[..., 2].min() >= 0

    rests = [lift for lift in range(-20, 20) if is_free(lift) and not is_free(lift - 0.5)]
    wanted = max((each for each in rests if each <= 0), default=rests[0])
    solids = Solids.of(others, np.zeros(50, np.uint8), np.arange(50))
    assert lift_to_rest(group, np.zeros(20), solids) == wanted
    assert lift_to_rest(group, np.zeros(20), solids, on_top=True) == rests[-1]


def test_what_is_derived_from_a_step_is_charged_to_the_undo_budget():
    scene = scene_of(*(built_in("crate", x, y) for x in range(50) for y in range(40)))
    history = History(Text("Created"), scene.prepared())
    history.push(Text("Move"), edits.move(scene, [1], 0, 0, 1))
    assert history.steps[0].derived_cost > scene.boxes.nbytes + sys.getsizeof(scene.rows)


def random_edit(scene, rng):
    ids = rng.sample(list(scene.rows), min(len(scene.objects), rng.randint(1, 3)))
    x, y, z = (rng.choice([rng.randint(-2, 9), rng.uniform(-3, 9), 1e6]) for _ in range(3))
    words = rng.choice(["", '<b>"&', "한글\n", "\ud800"])
    sprite = replace(SIGN, id=scene.next_id, name=words)
    choices = [
        lambda: edits.add(scene, [built_in(rng.choice(list(SHAPES)[:-1]), x, y, z)]),
        lambda: with_sprite(scene, sprite),
        lambda: edits.remove_sprites(scene, [scene.sprites[0].id]) if scene.sprites else scene,
        lambda: edits.paint(
            scene, np.array([[int(x), int(y)]]), rng.randint(0, len(scene.materials))
        ),
        lambda: edits.with_layout(
            scene, SceneSettings(rng.randint(1, 12), rng.randint(1, 12), 64, 32)
        ),
        lambda: edits.move(scene, ids, x, y, z),
        lambda: edits.raise_ground(scene, [(int(x), int(y))], z),
        lambda: edits.level_ground(scene, [(int(x), int(y))], z),
        lambda: edits.lay_ramp(scene, (int(x), int(y)), (int(z), int(y))),
        lambda: edits.group(scene, ids, words),
        lambda: edits.add_layer(scene, words),
        lambda: edits.remove_layer(scene, scene.layers[0].id),
        lambda: edits.define_materials(
            scene, TableChanges((Material("mud"), Material("moss")), (None, 0))
        ),
        lambda: edits.revise_each(scene, ids, lambda t: replace(t, box=Box(*t.box[:3], x, y, z))),
        lambda: edits.revise_each(
            scene, ids, lambda t: replace(t, name=words, properties={words: words})
        ),
        lambda: edits.revise_each(scene, ids, lambda t: edits.with_points(t, [(x, y, z)])),
        *(
            lambda edit=edit: edit(scene, ids)
            for edit in (edits.turn, edits.settle, edits.duplicate, edits.remove)
        ),
    ]
    return rng.choice(choices)()


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_undos_saves_and_reopens(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "random.scene"
    history = History(Text("Created"), flat_town())
    for _ in range(150):
        if rng.random() < 0.15:
            history.go_to(history.index - rng.randint(1, 3))
        else:
            history.push(Text("Edit"), random_edit(history.state, rng))
        if rng.random() < 0.1:
            storage.save(KIND, history.state, path)
            assert storage.load(KIND, path) == history.state
            KIND.problems(history.state)
    assert history.state != flat_town()
    history.go_to(0)
    assert history.state == flat_town()


@pytest.mark.parametrize("removed", [2, 3])
def test_a_layers_id_is_never_used_twice(removed):
    scene = replace(Scene.empty(), layers=tuple(map(SceneLayer, (1, 2, 3))))
    for _ in range(2):
        scene = edits.add_layer(edits.remove_layer(scene, removed), "New")
        assert scene.layers[-1].id > max(removed, 3)
        removed = scene.layers[-1].id
