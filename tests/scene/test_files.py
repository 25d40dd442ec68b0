import json
import random
from pathlib import Path

import numpy as np
import pytest

from tests.scene.scenes import png, sample_rays, signpost, wrong_samples
from workbench.core import DocumentError, ExportRequest
from workbench.scene import edits, sprites
from workbench.scene.formats.boxes import write_json
from workbench.scene.formats.native import read_scene, write_scene
from workbench.scene.kind import KIND
from workbench.scene.model import Ground, Layout, Route
from workbench.scene.stage import Stage

SAMPLE = (Path(__file__).parents[1] / "samples" / "scene-v1.scene").read_bytes()


def altered(*path, value):
    content = target = json.loads(SAMPLE)
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    return json.dumps(content).encode()


def test_the_sample_of_version_1_opens():
    scene = read_scene(SAMPLE)
    house, bus, sign, _, barrel, *_ = scene.objects
    assert (scene.layout, scene.next_id) == (Layout(8, 6, 32, 16, 16, True), 12)
    assert scene.terrain[4].tolist() == [1, 1, 4, 4, 3, 3, 0, 0]
    assert (scene.ground.shape, scene.ground[0, 6]) == ((6, 9), Ground.STONE)
    assert (house.name, house.facing, house.color) == ("Café <1> & 한글", 1, "#b277e0")
    assert house.properties == (("owner", "Ada"), ("note", "two\nlines"))
    assert bus.route == Route(((6, 0, 0), (6, -1, 0), (0, -1, 0.5)), 2.5, loop=True, steer=False)
    assert barrel.box == (6, 0.25, 0.75, 1, 1, 0.75)
    sprite = scene.sprite(sign.sprite)
    assert (sprite.anchor, sprite.tile_pixels, sprites.png_size(sprite.png)) == (
        (8, 20.5),
        32,
        (16, 24),
    )
    assert json.loads(write_scene(scene)) == json.loads(SAMPLE)


def test_an_unknown_field_stays_with_its_object():
    scene = edits.delete(read_scene(altered("objects", 1, "sound", value="horn")), [2])
    saved = json.loads(write_scene(scene))
    assert (saved["objects"][0]["sound"], saved["studio"]) == ("horn", {"reviewed": True})


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 2, "field version: .*newer"),
        (("layout", "depth"), 7, "field ground: .*8 × 7"),
        (("ground", 2), "rrrxrrrrr", r"ground\[2\]: 'x' is not"),
        (("ground", 2), "rrr", r"ground\[2\]: .*not as long"),
        (("objects", 1, "id"), 2, r"objects\[1\].id: the id 2 is used twice"),
        (("objects", 2, "sprite"), 5, r"objects\[2\].sprite: there is no such"),
        (("objects", 0, "box", 3), -1, r"objects\[0\].box\[3\]"),
        (("objects", 0, "color"), "#ffffff\n", r"objects\[0\].color"),
        (("objects", 1, "path", "speed"), 0, r"objects\[1\].path.speed"),
        (("sprites", 0, "png"), "AAAA", r"sprites\[0\].png: .*not a readable PNG"),
        (("sprites", 0, "png"), "é", r"sprites\[0\].png: .*damaged"),
        (("objects",), [0] * 250_001, "field objects: .*250000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_place(path, value, message):
    with pytest.raises(DocumentError, match=message):
        read_scene(altered(*path, value=value))


def test_a_damaged_or_huge_png_is_refused_unread():
    with pytest.raises(DocumentError, match="cut short"):
        sprites.png_size(png(signpost())[:-20])
    with pytest.raises(DocumentError, match="side in pixels is 2,049"):
        sprites.png_size(png(np.zeros((1, 2049, 4))))


def places_in(value, path=()):
    children = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places_in(child, (*path, key))


def test_truncated_and_mutated_files_are_refused_cleanly_or_are_usable():
    rng = random.Random(0)
    files = [SAMPLE[:end] for end in range(0, len(SAMPLE) - 2, 23)]
    for at in rng.choices(range(len(SAMPLE)), k=200):
        files.append(SAMPLE[:at] + bytes([rng.choice(b'0159-."[}g\xff')]) + SAMPLE[at + 1 :])
    odd = [None, True, -1, 0, 1e-320, 1024, 1e30, "", [], {}, [[]]]
    for path in places_in(json.loads(SAMPLE)):
        files += [altered(*path, value=value) for value in rng.sample(odd, 3)]
    accepted = 0
    for data in files:
        try:
            scene = read_scene(data)
        except DocumentError:
            continue
        accepted += 1
        assert read_scene(write_scene(scene)) == scene
        assert len(Stage(scene, 1, 2.5).all_pieces().owners) >= len(scene.objects)
        KIND.problems(scene)
    assert 20 < accepted < len(files) / 2


def test_the_json_export_holds_an_exact_draw_list():
    scene = read_scene(SAMPLE)
    content = json.loads(write_json(scene, ExportRequest(None, Path("a.json"))).data)
    ids = [each["id"] for each in content["objects"]]
    boxes = np.array([each["box"] for each in content["objects"]])
    pieces = np.array([each["box"] for each in content["draw_list"]])
    owners = np.array([ids.index(each["object"]) for each in content["draw_list"]])
    rays = sample_rays(boxes, np.random.default_rng(0))
    assert len(pieces) == len(boxes) + 1
    assert wrong_samples(boxes, (pieces, owners), rays, scene.layout.projection) == 0
    assert content["objects"][0]["properties"]["owner"] == "Ada"
    assert content["legend"][content["ground"][2][0]] == "road"


def test_too_many_objects_are_refused_before_the_text_is_parsed():
    cut_short = b'{"objects": [' + b'{"box": []},' * 250_001
    with pytest.raises(DocumentError, match="objects is 250,001; the limit is 250,000"):
        read_scene(cut_short)
