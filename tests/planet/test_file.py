import gc
import json
import random
import weakref
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import workbench
from workbench import planet as planets
from workbench.core import DocumentError, ExportRequest
from workbench.io.packing import pack
from workbench.planet import relief
from workbench.planet.edits.brushes import raise_land
from workbench.planet.kind import KIND
from workbench.planet.parameters import PlanetParameters
from workbench.planet.surface import surface_of
from workbench.planet.tables import Resource

SAMPLE = (Path(__file__).parents[1] / "samples" / "planet-v1.planet").read_bytes()


def read(data):
    return KIND.read(data, ".planet")


def changed(path, value):
    content = parent = json.loads(SAMPLE)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    return json.dumps(content).encode()


def test_version_1_holds_what_it_always_did():
    planet = read(SAMPLE)
    surface = surface_of(planet)
    assert planet.parameters == PlanetParameters(
        world="noise",
        seed=3,
        subdivision=5,
        sea_level=0.45,
        roughness=0.6,
        polar_ice=0.2,
        pillar_height=0.7,
    )
    assert [layer.grid for layer in planet.layers] == [(4, 1), (5, 0)]
    assert surface.heights[[0, 100, 101]].tolist() == [525, 450, 450]
    assert np.bincount(surface.biomes).tolist() == [103, 30, 53, 36, 16, 14]
    assert surface.holdings() == {1: 46, 2: 38, 3: 43}
    assert surface.names == {34: "Île <b>&</b> 섬", 0: "North Pole"}


def test_unknown_fields_survive_an_edit():
    saved = json.loads(KIND.write(raise_land(read(SAMPLE), np.arange(9)), ".planet").data)
    assert (saved["studio"], saved["edits"][0]["author"]) == ({"note": "kept"}, "Ada")


def test_the_base_comes_from_the_file_and_not_from_the_generator():
    assert read(changed(("parameters", "seed"), 99)).terrain == read(SAMPLE).terrain


def test_the_spelling_of_the_json_makes_no_difference():
    respelt = json.dumps(json.loads(SAMPLE), indent=8, sort_keys=True).replace("\n", "\r\n")
    assert read(respelt.encode("utf-8-sig")) == read(SAMPLE)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 99, "version: this is version 99 of level-workbench-planet"),
        (("parameters", "twist"), 316, "terrain.heights: the packed data has the wrong length"),
        (("parameters",), {"subdivision": 316, "twist": 316}, "parameters: the number of tiles"),
        (("terrain", "biomes"), pack(np.full(252, 6, "u1")), "biomes: .* from 0 to 5, not 6"),
        (("terrain", "heights"), pack(np.full(252, -1, "i2")), "heights: .* 0 to 1000, not -1"),
        (("edits", 1, "id"), 1, "edits: two layers have the same id"),
        (("edits", 1, "names", 0, "id"), 252, r"edits\[1\].names: .* below 252"),
        (
            ("edits", 1, "height", "gaps"),
            pack(np.array([5, 0], "i4")),
            "gaps: tile ids must differ",
        ),
        (("edits", 1, "height", "gaps"), pack(np.array([200, 200], "i4")), "below 252"),
        (("edits", 1, "height", "count"), 10**9, r"edits\[1\].height.count"),
    ],
)
def test_a_bad_field_is_named(path, value, message):
    with pytest.raises(DocumentError, match=message):
        read(changed(path, value))


def test_a_saved_planet_outlasts_another_climate_until_its_ground_is_changed(monkeypatch):
    def shown(planet):
        names = ("biome", "river", "resource", "height", "flows_to")
        return [[tile[name] for name in names] for tile in planets.tiles(planet)]

    def hotter(parameters, *others, find=relief.find_climate):
        return find(replace(parameters, warmth=15), *others)

    made = planets.draw_river(workbench.new("planet", subdivision=12), [0, 300, 700])
    data, before = KIND.write(made, ".planet").data, shown(made)
    assert list(planets.tiles(read(data))) == list(planets.tiles(made))
    monkeypatch.setattr(relief, "find_climate", hotter)
    monkeypatch.setattr(Resource, "drawn", lambda row, seed, tiles: np.arange(0))
    opened = planets.revise(planets.paint(read(data), [5], owner=1), made.rivers[0].id, name="Styx")
    assert shown(read(KIND.write(planets.tune(opened, players=2), ".planet").data)) == before
    raised = shown(planets.paint(opened, [5], height=1))
    assert sum(now[0] != old[0] for now, old in zip(raised, before, strict=True)) > 100
    assert not any(tile[2] for tile in raised)


def test_stored_water_that_runs_in_a_circle_is_refused():
    content = json.loads(KIND.write(workbench.new("planet"), ".planet").data)
    content["nature"]["drains"] = pack(np.zeros(162, "u1"))
    with pytest.raises(DocumentError, match=r"nature\.drains: the water runs in a circle"):
        read(json.dumps(content).encode())


def test_a_sphere_is_shared_by_planets_and_goes_with_the_last():
    planet = workbench.new("planet", subdivision=7, twist=5, players=2, balance=False)
    KIND.problems(planet)
    sphere = weakref.ref(planet.sphere)
    planet = planets.tune(planet, seed=2)
    assert planet.sphere is sphere()
    del planet
    gc.collect()
    assert sphere() is None


def test_the_id_of_a_removed_row_is_not_given_again():
    planet = planets.with_tables(planets.paint(read(SAMPLE), [5], region="Old"), regions=[])
    planet = planets.paint(read(KIND.write(planet, ".planet").data), [6], region="New")
    assert [region.id for region in planet.tables.regions] == [2]


def damaged_files(dice):
    def paths(value, path=()):
        children = value.items() if isinstance(value, dict) else enumerate(value)
        for key, child in children:
            yield (*path, key)
            if isinstance(child, dict | list):
                yield from paths(child, (*path, key))

    yield from (SAMPLE[:length] for length in range(0, len(SAMPLE), 23))
    for _ in range(300):
        place = dice.randrange(len(SAMPLE))
        yield SAMPLE[:place] + bytes([dice.choice(b'019-."{]A\xff')]) + SAMPLE[place + 1 :]
    for path in paths(json.loads(SAMPLE)):
        for value in dice.sample([None, True, -1, 0, 1, 0.5, 1e30, "", "\ud800", [], {}, [{}]], 5):
            yield changed(path, value)


def test_a_damaged_file_is_refused_cleanly_or_is_safe_to_use():
    dice, refused, accepted = random.Random(6), 0, 0
    for data in damaged_files(dice):
        try:
            planet = read(data)
        except DocumentError:
            refused += 1
            continue
        accepted += 1
        assert read(KIND.write(planet, ".planet").data) == planet
        KIND.problems(planet)
        export = dice.choice(KIND.exports)
        assert export.write(planet, ExportRequest(export.options(), Path("x"))).data
    assert refused > 400
    assert accepted > 30
