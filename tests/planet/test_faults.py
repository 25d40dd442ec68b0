"""Boards that must be clean, checks that must fire, and what imports and exports must tell."""

import csv
import json
import struct
from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.planet.planets import codes
from tests.release.stored import SAMPLES, SECOND
from workbench import planet as planets
from workbench.planet import Resource
from workbench.planet.kind import KIND


@pytest.fixture(scope="module")
def board():
    return workbench.new("planet", subdivision=12, players=4, balance=False)


@pytest.fixture(scope="module")
def rich():
    return workbench.load(SAMPLES / SECOND / "plates.planet")


@pytest.mark.parametrize("players", [8, 16])
@pytest.mark.parametrize("seed", range(1, 6))
def test_dividing_the_land_makes_no_problem(seed, players):
    planet = workbench.new("planet", subdivision=14, seed=seed, players=players)
    assert codes(planets.divide_land(planet, players, seed)) == codes(planet)


def test_the_starts_stay_with_their_land_at_another_subdivision(board):
    divided = planets.divide_land(board, 4)
    assert planets.tune(divided, subdivision=16).starts == divided.starts
    assert planets.tune(board, subdivision=16).starts != board.starts


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_sea_at_the_poles_is_frozen_and_exported_as_ice(seed):
    tiles = list(planets.tiles(workbench.new("planet", subdivision=12, seed=seed)))
    sea = [(abs(t["latitude"]), (t["biome"], t["ice"])) for t in tiles if not t["terrace"]]
    assert {what for latitude, what in sea if latitude > 82} == {("sea ice", 1)}
    assert {what for latitude, what in sea if latitude < 60} == {("sea", 0)}


def test_two_starts_on_one_tile_are_reported(board):
    assert "shared-start" not in codes(board)
    assert "shared-start" in codes(planets.move_start(board, 2, board.tile_of(board.starts[0].id)))
    assert "shared-start" in codes(planets.revise(board, board.starts[0].id, player=2))


def test_a_rule_that_names_no_biome_is_reported(board):
    peat = Resource(9, "peat", biomes="Grass")
    assert "unknown-biome" not in codes(planets.with_tables(board, resources=[peat]))
    bog = replace(peat, biomes="grass, bog")
    assert "unknown-biome" in codes(planets.with_tables(board, resources=[bog]))


def test_a_reference_to_a_deleted_place_stays_broken(rich):
    planet = planets.add(rich, 9, name="Port")
    city = next(each for each in rich.places if each.type == "City")
    planet = planets.revise(planet, city.id, properties={"trades": rich.fresh_id})
    assert "broken-reference" not in codes(planet)
    planet = KIND.read(KIND.write(planets.remove(planet, [rich.fresh_id]), "").data, "")
    assert "broken-reference" in codes(planets.name_tile(planet, 10, "Stranger"))


@pytest.mark.parametrize("column", ["value", "river", "cost", "terrace", "climate", "rainfall"])
def test_an_edit_to_a_worked_out_column_is_warned_of(board, tmp_path, column):
    workbench.save(board, path := tmp_path / "tiles.csv")
    rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    rows[40][column] = "77777"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    with pytest.warns(UserWarning, match=f"column {column} .* on 1 of .* such as 40") as told:
        assert planets.import_tiles(board, path) is board
    assert len(told) == 1


def test_the_sheet_of_another_seed_is_warned_of(board, tmp_path):
    workbench.save(planets.tune(board, seed=2), tmp_path / "other.csv")
    with pytest.warns(UserWarning, match="another planet's|was left out") as told:
        planets.import_tiles(board, tmp_path / "other.csv")
    assert "may be another planet's" in str(told[0].message)


def test_what_stands_on_a_planet_is_exported_or_named(board, tmp_path):
    planet = planets.revise(board, board.starts[0].id, name="Home")
    planet = planets.paint(planets.name_tile(planet, 7, "Cape"), [7, 8], region="South")
    told = {
        suffix: " ".join(map(str, workbench.save(planet, tmp_path / f"a.{suffix}")))
        for suffix in ("json", "glb", "obj", "csv", "geojson")
    }
    data = (tmp_path / "a.glb").read_bytes()
    extras = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["nodes"][0]["extras"]
    texts = (json.loads((tmp_path / name).read_bytes()) for name in ("a.json", "a.geojson"))
    for held in (extras, *texts):
        assert held["starts"][0]["name"] == "Home"
        assert [(each["name"], each["tile"]) for each in held["places"]] == [("Cape", 7)]
    assert extras["regions"] == [{"id": 1, "name": "South", "tiles": [7, 8], "neighbors": []}]
    rivers = np.flatnonzero([tile["river"] for tile in planets.tiles(planet)])
    assert extras["river_tiles"] == rivers.tolist()
    assert told["json"] == told["geojson"] == told["glb"] == ""
    assert all(what in told["obj"] for what in ("places and starts", "regions", "resources"))
    assert "names and fields of starts" in told["csv"]
