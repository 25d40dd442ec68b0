"""What a game engine gets: a model whose triangles name their tiles, and pictures to go with it."""

import json
import subprocess

import numpy as np
import pytest
import trimesh
from PIL import Image

import workbench
from tests.planet.planets import planet_of
from tests.programs import node_modules, program
from workbench.core.parameters import declared_in
from workbench.planet import divide_land, make_provinces, name_tile, place_starts, tiles
from workbench.planet.props.models import PROP_MODELS
from workbench.planet.surface import surface_of
from workbench.planet.tables import Biome, Natural


@pytest.fixture(scope="module")
def planet():
    return planet_of(6, twist=1, world="plates", seed=7, pillar_height=1)


def picture(planet, path, **options):
    workbench.save(planet, path, width=512, **options)
    with Image.open(path) as image:
        return np.array(image)


def test_a_ray_cast_in_three_js_names_the_right_tile(planet, tmp_path):
    planet = make_provinces(divide_land(place_starts(planet, 3), 3), 8)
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
    assert found["nodes"] == ["Planet", "rivers", "borders", "props"]
    assert {hit["node"] for hit in found["hits"]} == set(found["nodes"])
    named, points, facing, uvs = (
        np.array([hit[name] for hit in found["hits"]])
        for name in ("tiles", "point", "facing", "uv")
    )
    assert (named == named[:, :1]).all()
    assert [round(hit["uv1"][0]) for hit in found["hits"]] == named[:, 0].tolist()
    assert named[: len(sphere), 0].tolist() == list(range(len(sphere)))
    # Just behind the surface lies the pillar that was hit, or the tile under the prop or ribbon.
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


def nodes_of(planet, path, **options):
    """The tiles that each node's triangles name."""
    workbench.save(planet, path, **options)
    meshes = trimesh.load(path, process=False).geometry
    ids = {name: mesh.vertex_attributes["_TILE_ID"] for name, mesh in meshes.items()}
    return {name: set(each.astype(int).ravel().tolist()) for name, each in ids.items()}, meshes


def test_the_models_rivers_borders_and_props_are_where_the_tiles_say(tmp_path):
    planet = divide_land(planet_of(12, world="plates", seed=7, players=3), 3)
    town = int(np.flatnonzero(surface_of(planet).biomes == Natural.SAVANNA)[0])
    planet = name_tile(planet, town, "Quay")
    records, (held, meshes) = list(tiles(planet)), nodes_of(planet, tmp_path / "a.glb")
    rivers = [t for t in records if t["river"] and t["biome"] not in ("lake", "snow")]
    assert {each for t in rivers for each in (t["id"], t["flows_to"])} <= held["rivers"]
    beside_rivers = planet.sphere.within([tile["id"] for tile in rivers], 1)
    assert held["rivers"] <= set(beside_rivers.tolist())
    falls = sum(t["terrace"] > records[t["flows_to"]]["terrace"] for t in rivers)
    upward = np.einsum("ij,ij->i", meshes["rivers"].face_normals, meshes["rivers"].triangles_center)
    assert ((np.abs(upward) < 0.2).sum() >= 2 * falls > 0, upward.min() > -0.2) == (True, True)
    assert held["borders"] == {
        t["id"]
        for t in records
        if t["owner"] and any(records[other]["owner"] != t["owner"] for other in t["neighbors"])
    }
    woods = {t["id"] for t in records if t["biome"] == "forest" and not t["river"]}
    assert {town, *woods, *(t["id"] for t in records if t["resource"] or t["start"])} <= held[
        "props"
    ]
    assert all(records[t]["resource"] for t in held["props"] if records[t]["biome"] == "sea")
    assert list(nodes_of(planet_of(), tmp_path / "a.glb", props=False)[0]) == ["Planet"]


def test_too_many_props_are_left_out_with_a_warning(planet, tmp_path, monkeypatch):
    monkeypatch.setattr("workbench.planet.formats.meshes.MOST_PROPS", 5)
    assert "more than 5" in workbench.save(planet, tmp_path / "a.glb")[0]
    assert "props" not in trimesh.load(tmp_path / "a.glb").geometry


@pytest.mark.parametrize("name", PROP_MODELS)
def test_a_prop_stays_on_its_tile(name):
    x, y, z = PROP_MODELS[name].points.T
    assert (y.min() >= 0, np.hypot(x, z).max() < 0.79) == (True, True)


def test_every_prop_that_a_row_can_choose_has_a_model():
    assert set(declared_in(Biome)["prop"].choices) - set(PROP_MODELS) == {"none"}
