"""What a game engine gets: a model whose triangles name their tiles, and pictures to go with it."""

import json
import subprocess

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.planet.planets import planet_of
from tests.programs import node_modules, program
from workbench.planet import divide_land, name_tile
from workbench.planet.surface import surface_of


@pytest.fixture(scope="module")
def planet():
    return planet_of(6, twist=1, world="plates", seed=7, pillar_height=1)


def picture(planet, path, **options):
    workbench.save(planet, path, width=512, **options)
    with Image.open(path) as image:
        return np.array(image)


def test_a_ray_cast_in_three_js_names_the_right_tile(planet, tmp_path):
    workbench.save(planet, tmp_path / "a.glb")
    sphere, surface, dice = planet.sphere, surface_of(planet), np.random.default_rng(3)
    # Straight down beside the middle of every tile, and then slanting, to meet walls too.
    down = sphere.centers + dice.normal(0, 0.005, (len(sphere), 3))
    aims = 0.9 * sphere.centers[surface.terraces > 1].repeat(3, axis=0)
    eyes = 2 * aims + dice.normal(0, 1, aims.shape) * 0.5
    eyes *= 3 / np.linalg.norm(eyes, axis=1, keepdims=True)
    rays = np.stack([np.vstack([3 * down, eyes]), np.vstack([-down, aims - eyes])], axis=1)
    command = [program("node"), node_modules().with_name("pick_tiles.mjs"), tmp_path / "a.glb"]
    found = json.loads(subprocess.check_output(command, input=json.dumps(rays.tolist()).encode()))
    assert found["faults"] == []
    named, points, facing, uvs = (
        np.array([hit[name] for hit in found["hits"]])
        for name in ("tiles", "point", "facing", "uv")
    )
    assert (named == named[:, :1]).all()
    assert named[: len(sphere), 0].tolist() == list(range(len(sphere)))
    # Just behind the surface lies the pillar that was hit.
    assert np.array_equal(sphere.tiles_at(points + 1e-5 * rays[:, 1]), named[:, 0])
    tops = 1 + surface.terrace_height * surface.terraces[named[:, 0]]
    assert (np.linalg.norm(points, axis=1) < tops - 0.015).sum() > 5, "no wall was hit"
    assert facing.min() > 0.98
    u, v = uvs[12 : len(sphere)].T
    under = list(map(sphere.tile_at_lat_lon, 90 - 180 * v, 360 * u - 180))
    assert under == list(range(12, len(sphere)))


def test_the_height_picture_has_16_bits_and_reads_back(qapp, planet, tmp_path):
    greys = picture(planet, tmp_path / "h.png", color_by="heightmap")
    assert (tmp_path / "h.png").read_bytes()[24:26] == bytes([16, 0])  # Depth, and grey.
    assert greys.shape == (256, 512)
    back = workbench.new("planet", heightmap=tmp_path / "h.png", subdivision=6, twist=1)
    is_dry = planet.relief.is_dry
    assert np.array_equal(back.relief.is_dry, is_dry)
    assert np.array_equal(surface_of(back).heights[is_dry], surface_of(planet).heights[is_dry])


def test_borders_and_names_are_in_the_picture_only_when_asked_for(qapp, planet, tmp_path):
    marked, path = name_tile(divide_land(planet, 3), 200, "Quay"), tmp_path / "a.png"
    bare = picture(planet, path)
    assert np.array_equal(picture(marked, path), bare)
    for option in ("borders", "names"):
        assert 0.002 < (picture(marked, path, **{option: True}) != bare).any(axis=2).mean() < 0.2
