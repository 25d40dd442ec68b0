"""The user's own tables, and tiles that come back from a spreadsheet."""

import csv
import io
import json
import random
from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.planet.planets import pieces, planet_of
from workbench.core import DocumentError
from workbench.core.model.types import EntityType, TypedField
from workbench.planet import (
    Biome,
    Resource,
    divide_land,
    import_tiles,
    make_provinces,
    paint,
    tiles,
    with_tables,
)
from workbench.planet.edits.places import place_on, put_places
from workbench.planet.formats.tile_import import read_tiles
from workbench.planet.surface import surface_of

SWAMP = Biome(13, "swamp", "#55704a", value=7.0, cost=3.0, river_value=0.0)
FIELDS = TypedField("people", "integer"), TypedField("walled", "switch"), TypedField("tax", "real")


@pytest.fixture(scope="module")
def base():
    planet = planet_of(5, world="plates", seed=3, players=2)
    planet = with_tables(planet, biomes=[*planet.tables.biomes, SWAMP])
    return replace(planet, types=(EntityType("town", fields=FIELDS),))


@pytest.fixture(scope="module")
def edited(base):
    land = np.flatnonzero(base.relief.is_dry)
    planet = paint(divide_land(base, 2), land[:4], biome="swamp", region="Marécage; 늪")
    planet = paint(planet, land[10:12], height=0.9, resource="gold")
    properties = {"people": 1200, "walled": True, "tax": 0.5, "motto": '=1,"2"'}
    town = replace(place_on(planet, int(land[5])), name="Île", type="town", properties=properties)
    return put_places(planet, [town])


def rows_of(planet, folder):
    workbench.save(planet, folder / "tiles.csv")
    return list(csv.reader(io.StringIO((folder / "tiles.csv").read_text("utf-8"))))


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def test_own_rows_and_fields_reach_the_file_and_every_export(edited, tmp_path):
    first = replace(edited.tables.players[0], name="Ada", color="#010203")
    planet = with_tables(edited, players=[first, *edited.tables.players[1:]])
    for suffix in ("planet", "json", "geojson"):
        assert workbench.save(planet, tmp_path / f"a.{suffix}") == []
    assert workbench.load(tmp_path / "a.planet") == planet
    content = json.loads((tmp_path / "a.json").read_bytes())
    assert content["players"][0] == {"id": 1, "name": "Ada", "color": "#010203"}
    features = json.loads((tmp_path / "a.geojson").read_bytes())["features"]
    for records in (content["tiles"], [each["properties"] for each in features]):
        swamps = [tile for tile in records if tile["biome"] == "swamp" and not tile["resource"]]
        assert {(t["value"], t["cost"], t["region"]) for t in swamps} == {(7, 3, "Marécage; 늪")}
        (town,) = [tile["fields"] for tile in records if tile["type"] == "town"]
        assert (town["people"], town["walled"], town["tax"]) == (1200, True, 0.5)
        assert all((tile["terrace"] == 0) == (tile["climate"] == "") for tile in records)
        assert {tile["climate"] for tile in records} == {"", *"ABCDE"}


def test_a_noise_world_has_no_climate_class():
    assert {tile["climate"] for tile in tiles(planet_of())} == {""}


@pytest.mark.parametrize(
    ("site", "suits"),
    [
        ("anywhere", lambda tile, around: True),
        ("coast", lambda tile, around: any(other["terrace"] == 0 for other in around)),
        ("river", lambda tile, around: tile["river"] > 0),
        ("highland", lambda tile, around: tile["terrace"] > 2),
    ],
)
def test_a_resource_is_scattered_by_its_rule(site, suits):
    rule = Resource(1, "honey", share=0.5, biomes="Grass, forest, savanna", site=site)
    records = list(tiles(with_tables(planet_of(16, world="plates"), resources=[rule])))
    suited = {
        tile["id"]
        for tile in records
        if tile["biome"] in ("grass", "forest", "savanna")
        and suits(tile, [records[other] for other in tile["neighbors"]])
    }
    found = {tile["id"] for tile in records if tile["resource"] == "honey"}
    assert found < suited
    assert len(found) / len(suited) == pytest.approx(0.5, abs=0.2)


def test_removing_a_row_erases_its_paint_and_a_rule_follows_a_new_name(edited):
    *natural, _ = edited.tables.biomes
    natural[2] = replace(natural[2], name="meadow")
    planet = with_tables(edited, biomes=natural, regions=[])
    assert np.array_equal(surface_of(planet).biomes, edited.relief.biomes)
    assert not surface_of(planet).regions.any()
    assert planet.tables.resources[0].biomes == "meadow, steppe, savanna"
    with pytest.raises(DocumentError, match="Sea is built in"):
        with_tables(planet, biomes=natural[1:])


def continental(rows):
    """Semicolons, decimal commas, capitals, a title and a blank line."""
    body = [[cell.replace(".", ",") for cell in row] for row in rows[1:]]
    body = [["TRUE" if cell == "True" else cell for cell in row] for row in body]
    head = [name if ":" in name else name.title() for name in rows[0]]
    return as_csv([["My planet"], [], head, *body, [""] * len(head)], "utf-8-sig", delimiter=";")


@pytest.mark.parametrize(
    "saved",
    [
        as_csv,
        continental,
        lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
        lambda rows: as_csv([row[::-1] for row in [rows[0], *rows[:0:-1]]], quoting=csv.QUOTE_ALL),
        lambda rows: as_csv([row[1:] for row in rows], lineterminator="\r"),
    ],
)
def test_our_csv_comes_back_as_a_spreadsheet_saves_it(base, edited, tmp_path, saved):
    (tmp_path / "back.csv").write_bytes(saved(rows_of(edited, tmp_path)))
    assert list(tiles(import_tiles(base, tmp_path / "back.csv"))) == list(tiles(edited))
    assert import_tiles(edited, tmp_path / "back.csv") == edited


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,biome\n3,grass\n4,lava", r"t\.csv.*line 3, column biome.*lava is not in the table"),
        ("id,height\n3,high", "line 2, column height.*not a number"),
        ("id,height\n3,1.5", "1.5 is not from 0 to 1"),
        ("id,owner\n252,1", "252 is not from 0 to 251"),
        ("id,latitude,longitude,owner\n0,10,10,1", "another subdivision"),
        ("id,start\n3,1\n4,1", "player 1 has several starts"),
        ("id,biome\n3,grass\n3,rock", "line 3.*tile 3 has a different row on line 2"),
        ("id,type,field:people\n3,town,many", "Tile 3.*not a number"),
        ("a,b\n1,2", "no row names the columns"),
    ],
)
def test_a_bad_cell_is_named(base, tmp_path, text, message):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(DocumentError, match=message):
        import_tiles(base, tmp_path / "t.csv")


def test_a_column_that_is_left_out_is_warned_of(base, tmp_path):
    (tmp_path / "t.csv").write_text("id,name,mood\n3,Fen,sad")
    with pytest.warns(UserWarning, match="left out: mood"):
        assert surface_of(import_tiles(base, tmp_path / "t.csv")).names == {3: "Fen"}


def test_a_damaged_csv_is_refused_cleanly_or_can_be_saved(base, edited, tmp_path):
    rows, dice, refused = rows_of(edited, tmp_path), random.Random(2), 0
    rows = [rows[0], *(row for row in rows[1:] if "town" in row), rows[20]]
    for attempt in range(120):
        changed = [row.copy() for row in rows]
        cell = dice.choice(["", "-1", "1e99", "nan", "x" * 300, "\0", "id", "field:", "2", "٣"])
        dice.choice(changed)[dice.randrange(len(rows[0]))] = cell
        data = as_csv(changed)
        try:
            planet = read_tiles(
                base, data if attempt % 4 else data[: dice.randrange(len(data))], []
            )
        except DocumentError:
            refused += 1
        else:
            workbench.save(planet, tmp_path / "a.planet")
            assert workbench.load(tmp_path / "a.planet") == planet
    assert 15 < refused < 100


def test_a_biome_of_ones_own_grows_by_its_rule_and_is_stored(tmp_path):
    before = planet_of(12, world="plates", seed=3)
    swamp = replace(SWAMP, has_rule=True, coldest=10.0, driest=900, site="lowland")
    reef = Biome(14, "reef", ground="sea", has_rule=True, coldest=22.0, site="coast")
    planet = with_tables(before, biomes=[*before.tables.biomes, swamp, reef])
    olds, climate, found = list(tiles(before)), before.relief.climate, list(tiles(planet))
    for old, new, warmth, rain in zip(
        olds, found, climate.temperature, climate.rainfall, strict=True
    ):
        is_swamp = old["terrace"] in (1, 2) and old["biome"] != "lake" and warmth >= 10 <= rain / 90
        is_reef = not old["terrace"] and warmth >= 22
        is_reef &= any(olds[other]["terrace"] for other in old["neighbors"])
        assert new["biome"] == ("swamp" if is_swamp else "reef" if is_reef else old["biome"])
        assert new["terrace"] == old["terrace"]
    assert {"swamp", "reef"} < {tile["biome"] for tile in found}
    workbench.save(planet, tmp_path / "a.planet")
    opened = workbench.load(tmp_path / "a.planet")
    assert list(tiles(opened)) == found
    assert list(tiles(with_tables(opened, biomes=before.tables.biomes))) == olds
    with pytest.raises(DocumentError, match="swamp: Coldest must not be above Warmest"):
        with_tables(before, biomes=[*before.tables.biomes, replace(swamp, warmest=5.0)])


def test_sea_ice_is_painted_and_melted_like_any_biome():
    planet = planet_of(6, world="plates")
    pole = next(tile["id"] for tile in tiles(planet) if tile["ice"])
    land = next(tile["id"] for tile in tiles(planet) if tile["biome"] == "savanna")
    records = list(tiles(paint(paint(planet, [pole], biome="sea"), [land], biome="sea ice")))
    found = [
        [records[t][name] for name in ("biome", "ice", "terrace", "cost")] for t in (pole, land)
    ]
    assert found == [["sea", 0, 0, 2], ["sea ice", 1, 0, 4]]
    assert planet.tables.new_row("biomes", planet.tables.biomes).id == 13


def test_provinces_are_named_whole_follow_rivers_and_export_their_neighbours(tmp_path):
    planet = planet_of(24, world="plates", seed=7)
    kept = np.flatnonzero(planet.relief.is_dry)[:3]
    planet = make_provinces(paint(planet, kept, region="Mine"), 30)
    workbench.save(planet, tmp_path / "a.json")
    content = json.loads((tmp_path / "a.json").read_bytes())
    records, ids = content["tiles"], {row["name"]: row["id"] for row in content["regions"]}
    held = np.array([ids.get(tile["region"], 0) for tile in records])
    assert (len(ids), np.flatnonzero(held == 1).tolist()) == (31, kept.tolist())
    assert np.array_equal(held > 0, [tile["terrace"] > 0 for tile in records])
    for row in content["regions"]:
        own = held == row["id"]
        around = {int(held[o]) for t in np.flatnonzero(own) for o in records[t]["neighbors"]}
        assert row["neighbors"] == sorted(around - {0, row["id"]})
        assert row["id"] == 1 or max(map(len, pieces(planet.sphere, own))) > own.sum() / 2
    land = [tile for tile in records if tile["terrace"]]
    on_border = np.array([any(0 < held[o] != held[t["id"]] for o in t["neighbors"]) for t in land])
    on_river = np.array([tile["river"] > 0 for tile in land])
    assert on_border[on_river].mean() > 1.5 * on_border[~on_river].mean()
    with pytest.raises(DocumentError, match="no land outside the regions"):
        make_provinces(planet, 3)


def test_another_world_has_other_names_for_its_provinces():
    first, second = (make_provinces(planet_of(3, seed=seed), 5).tables.regions for seed in (1, 2))
    assert {row.name for row in first} != {row.name for row in second}


@pytest.mark.parametrize("subdivision", [1, 2, 9])
def test_provinces_fill_the_table_or_the_land(subdivision):
    planet = make_provinces(planet_of(subdivision), 255)
    regions = surface_of(planet).regions
    assert (
        len(planet.tables.regions)
        == len(set(regions[regions > 0]))
        == min(255, (regions > 0).sum())
    )


def test_a_rule_follows_a_new_name_whatever_its_capitals():
    planet = with_tables(planet_of(), resources=[Resource(1, "hay", biomes="GRASS, Sand")])
    biomes = [replace(b, name="meadow") if b.name == "grass" else b for b in planet.tables.biomes]
    assert with_tables(planet, biomes=biomes).tables.resources[0].biomes == "meadow, Sand"


@pytest.mark.parametrize(
    ("columns", "lines", "limit"), [(2, 2_200_001, "2,200,000"), (1000, 70_000, "67,108,864")]
)
def test_a_sheet_that_is_too_large_is_refused(base, tmp_path, columns, lines, limit):
    (path := tmp_path / "tiles.csv").write_text("id" + ",x" * (columns - 1) + "\n" * lines)
    with pytest.raises(DocumentError, match=f"the limit is {limit}"):
        import_tiles(base, path)
