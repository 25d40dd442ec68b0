"""The JavaScript sorter, under Node."""

import json
import subprocess

import numpy as np
import pytest

from tests.programs import program
from tests.scene import scenes
from workbench.iso import Projection, draw_list
from workbench_resources import resource

SCRIPT = """
import { readFileSync } from "node:fs";
const { drawList } = await import(process.argv[1]);
const answer = ([boxes, projection]) => {
  try { return drawList(boxes, projection); } catch (error) { return `${error}`; }
};
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(answer)));
"""
PROJECTIONS = [Projection(), Projection(64, 32, 32), Projection(40, 30, 7)]


def under_node(cases):
    sent = [
        (boxes, {"tileHeight": each.tile_height, "heightStep": each.height_step})
        for boxes, each in cases
    ]
    module = resource("scene", "scene.mjs").as_uri()
    command = [program("node"), "--input-type=module", "-e", SCRIPT, module]
    done = subprocess.run(command, input=json.dumps(sent), capture_output=True, text=True)
    assert done.stderr == ""
    return json.loads(done.stdout)


def heap(rng):
    return np.hstack([rng.integers(0, 8, (80, 3)), rng.integers(0, 5, (80, 3))]).astype(float)


@pytest.mark.parametrize(
    "make", [scenes.on_the_ground, scenes.stacked, scenes.woven, scenes.with_sheets, heap]
)
def test_it_gives_what_the_library_gives_and_agrees_with_a_ray_cast(make):
    rng = np.random.default_rng(0)
    cases = [(make(rng), PROJECTIONS[index % 3]) for index in range(9)]
    answers = under_node((boxes.tolist(), projection) for boxes, projection in cases)
    for (boxes, projection), answer in zip(cases, answers, strict=True):
        pieces, owners = draw_list(boxes, projection)
        assert answer == {"pieces": pieces.tolist(), "owners": owners.tolist()}
        if make is not heap:
            drawn = np.array(answer["pieces"]), np.array(answer["owners"])
            rays = scenes.sample_rays(boxes, rng, 500)
            assert scenes.wrong_samples(boxes, drawn, rays, projection) == 0


def test_extreme_scenes_come_out_as_in_the_library():
    chain = [(0, 0, z, 1, 1, 1) for z in reversed(range(3, 3000))]
    floor = [(0, 0, 0, 1, 1, 1), (0.5, 0.5, 0, 2, 2, 0), (-1e8, -1e8, -1, 2e8, 2e8, 1)]
    cases = [[], [(1, 2, 3, 0, 0, 0)], floor, chain + scenes.CYCLE.tolist()]
    cases.append(scenes.scaffolding(8).tolist())
    answers = under_node((boxes, Projection()) for boxes in cases)
    for boxes, answer in zip(cases, answers, strict=True):
        pieces, owners = draw_list(boxes)
        assert answer == {"pieces": pieces.tolist(), "owners": owners.tolist()}


def test_bad_boxes_are_refused_by_number():
    good = (0, 0, 0, 1, 1, 1)
    bad = [(0, None, 0, 1, 1, 1), (0, 0, 0, 1, -1, 1), (0, 0, 0, 1, 1)]
    for answer in under_node(([good, each], Projection()) for each in bad):
        assert answer.startswith("RangeError: box 1 ")
