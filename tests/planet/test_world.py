"""Plates, heightmaps, the climate and the water."""

import struct
import zlib
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.planet.planets import pieces, planet_of, tuned
from workbench.core import DocumentError, Progress
from workbench.planet import draw_river, paint, tiles
from workbench.planet.generation import remarks, with_heightmap
from workbench.planet.geometry.icosahedron import direction
from workbench.planet.surface import surface_of
from workbench.planet.tables import SEA_ICE, Natural
from workbench.planet.world.drainage import drain


def plates(subdivision=16, **parameters):
    return planet_of(subdivision, world="plates", **parameters)


def from_picture(path, greys, subdivision=16, **parameters):
    Image.fromarray(greys).save(path)
    return workbench.new("planet", heightmap=path, subdivision=subdivision, **parameters)


def between(planet, south, north, west, east):
    latitudes, longitudes = planet.sphere.lat_lon(np.arange(len(planet.sphere)))
    inside = (south < latitudes) & (latitudes < north) & (west < longitudes) & (longitudes < east)
    return np.flatnonzero(inside)


@pytest.fixture
def plain(tmp_path):
    """One low continent from 50° W to 50° E, which reaches 75° from the equator."""
    greys = np.zeros((180, 360), np.uint8)
    greys[15:165, 130:230] = 6
    return from_picture(tmp_path / "plain.png", greys, 20)


def test_a_seed_gives_the_same_world_at_every_subdivision():
    coarse, fine = plates(12, seed=3), plates(36, seed=3)
    same = fine.sphere.tiles_at(coarse.sphere.centers)
    assert (fine.relief.is_dry[same] == coarse.relief.is_dry).mean() > 0.97
    assert (fine.relief.plates[same] == coarse.relief.plates).mean() > 0.97
    assert (fine.relief.climate.classes[same] == coarse.relief.climate.classes).mean() > 0.9
    assert (plates(12, seed=4).relief.is_dry == coarse.relief.is_dry).mean() < 0.8


@pytest.mark.parametrize(("land", "continents"), [(0.1, 3), (0.25, 1), (0.3, 2), (0.3, 6)])
def test_the_share_of_land_and_the_number_of_continents_are_the_users(land, continents):
    counts = []
    for seed in range(5):
        planet = plates(land=land, continents=continents, seed=seed)
        is_dry = planet.relief.is_dry
        assert planet.sphere.areas[is_dry].sum() / (4 * np.pi) == pytest.approx(land, abs=0.02)
        least = 0.2 * is_dry.sum() / continents
        counts.append(sum(len(piece) > least for piece in pieces(planet.sphere, is_dry)))
    assert np.median(counts) == continents


def test_ranges_stand_where_plates_meet_head_on():
    meeting, parting = [], []
    for seed in range(4):
        planet = plates(seed=seed, land=0.7)
        centers, relief = planet.sphere.centers, planet.relief
        here = np.flatnonzero(relief.is_dry[12:]).repeat(6) + 12
        there = planet.sphere.neighbors[here[::6]].ravel()
        drift = relief.tectonics.drift_at(centers)
        closing = ((drift[here] - drift[there]) * (centers[there] - centers[here])).sum(axis=1)
        meeting += relief.heights[here[closing > 0.4 * planet.sphere.spacing]].tolist()
        parting += relief.heights[here[closing < -0.4 * planet.sphere.spacing]].tolist()
    assert np.mean(meeting) > np.mean(parting) + 100


def test_the_biomes_lie_in_belts_and_all_occur(plain):
    def commonest(*box):
        return np.bincount(surface_of(plain).biomes[between(plain, *box)]).argmax()

    assert commonest(-4, 4, -40, 40) == Natural.RAIN_FOREST
    assert commonest(20, 30, -45, 0) == commonest(-30, -20, -45, 0) == Natural.DESERT
    assert commonest(55, 62, -20, 40) == Natural.TAIGA
    assert commonest(71, 75, -40, 40) in (Natural.TUNDRA, Natural.SNOW)
    assert set(surface_of(plates(24)).biomes.tolist()) == {*Natural, SEA_ICE.id} - {Natural.SAND}


def test_seasons_come_from_the_tilt_and_are_harsher_inland(plain):
    def swing(planet, *box):
        climate = planet.relief.climate
        return (climate.summer - climate.winter)[between(planet, *box)].mean()

    inland, at_sea = (45, 55, -10, 30), (45, 55, 120, 170)
    assert swing(plain, *inland) > 2 * swing(plain, *at_sea) > 5
    assert swing(tuned(plain, tilt=40), *inland) > 1.3 * swing(plain, *inland)
    assert swing(tuned(plain, tilt=0), *inland) == pytest.approx(0, abs=0.01)
    before, after = plain.relief.climate, tuned(plain, wetness=2).relief.climate
    assert after.rainfall == pytest.approx(2 * before.rainfall)
    assert (tuned(plain, warmth=5).relief.climate.temperature > before.temperature + 4).all()


def test_a_raised_range_dries_its_lee_and_turns_the_rivers_while_paint_stays(plain):
    windward, lee = between(plain, 40, 52, -33, -25), between(plain, 40, 52, -14, 5)
    ridge = between(plain, 25, 65, -27, -17)
    planet = paint(plain, lee[:3], biome="rain forest")
    ranged = paint(planet, ridge, height=0.85)
    before, after = planet.relief.climate, ranged.relief.climate
    assert after.rainfall[lee].mean() < 0.6 * before.rainfall[lee].mean()
    assert after.rainfall[windward].mean() > before.rainfall[windward].mean()
    assert (after.temperature[ridge] < before.temperature[ridge] - 15).all()
    dry = [
        np.isin(surface_of(each).biomes[lee], (Natural.DESERT, Natural.STEPPE)).mean()
        for each in (planet, ranged)
    ]
    assert dry[0] < 1 / 3 < 1 / 2 < dry[1]
    assert (surface_of(ranged).biomes[lee[:3]] == Natural.RAIN_FOREST).all()
    assert not np.isin(np.delete(ranged.relief.drainage.flows_to, ridge), ridge).any()
    assert np.isin(np.delete(planet.relief.drainage.flows_to, ridge), ridge).any()


def test_the_climate_turns_with_the_picture_and_flips_with_it(tmp_path):
    world = plates(seed=2)
    latitudes, longitudes = np.mgrid[89.5:-90:-1, -179.5:180]
    under = world.sphere.tiles_at(direction(latitudes, longitudes))
    greys = (world.relief.heights[under] - 499).clip(0).astype(np.uint16) * 130
    first = from_picture(tmp_path / "a.png", greys)
    land = np.flatnonzero(first.relief.is_dry)
    north, east = first.sphere.lat_lon(land)
    # A fifth of a turn, or a flip and a tenth, brings tiles onto tiles.
    for picture, sign, turn in ((greys, 1, 144), (greys[::-1], -1, 36)):
        other = from_picture(tmp_path / "b.png", np.roll(picture, turn, axis=1))
        moved = other.sphere.tiles_at(direction(sign * north, east + turn))
        same = other.relief.climate.classes[moved] == first.relief.climate.classes[land]
        assert same.mean() > 0.95


@pytest.mark.parametrize("seed", range(12))
def test_every_river_ends_in_the_sea_or_a_lake_and_widens_on_its_way(seed):
    dice = np.random.default_rng(seed)
    planet = plates(
        int(dice.integers(2, 13)),
        twist=int(dice.integers(3)),
        seed=seed,
        sea_level=float(dice.choice([0, 0.5, 0.5, 0.55])),
        wetness=float(dice.choice([0.1, 1, 3])),
    )
    dents = dice.choice(len(planet.sphere), 20, replace=False)
    planet = paint(planet, dents, height=dice.random(20))
    for _ in range(drawn := seed % 3):
        planet = draw_river(planet, dice.integers(len(planet.sphere), size=3).tolist())
    records = list(tiles(planet))
    arriving = np.zeros(len(records))
    for tile in records:
        if tile["flows_to"] >= 0:
            below = records[tile["flows_to"]]
            arriving[below["id"]] += tile["flow"]
            assert below["id"] in tile["neighbors"]
            assert drawn or below["height"] <= tile["height"]
            assert not below["terrace"] or below["river"] >= tile["river"]
        seen = set()
        while tile["flows_to"] >= 0:
            assert tile["id"] not in seen
            seen.add(tile["id"])
            tile = records[tile["flows_to"]]
        assert tile["biome"] in ("sea", "sea ice", "lake", "snow")  # A lake may freeze over.
        assert not tile["terrace"] or planet.relief.drainage.lakes[tile["id"]]
    for tile in records:
        # What a tile adds is a part of its own rain, in m³/s.
        rain = (tile["rainfall"] + 1) / 1000 * 4 * np.pi * 6.4e6**2 / len(records) / 31_557_600
        assert not tile["terrace"] or -1e-6 < tile["flow"] - arriving[tile["id"]] <= rain


@pytest.mark.parametrize("seed", range(12))
def test_water_is_conserved(seed):
    dice, sphere = np.random.default_rng(seed), planet_of(6).sphere
    heights = dice.integers(1000, size=len(sphere)).astype(np.int16)
    runoff, shore = dice.integers(50, size=len(sphere)).astype(float), seed % 4 * 100
    courses = [np.array(sphere.path(*dice.integers(len(sphere), size=2))) for _ in range(seed % 3)]
    water = drain(sphere, heights, shore, runoff, np.full(len(sphere), 10.0 + 20 * seed), courses)
    expected, land = np.zeros(len(sphere)), heights >= shore
    for source in np.flatnonzero(land):
        tile = source
        while tile >= 0 and land[tile]:
            expected[tile] += runoff[source]
            tile = water.flows_to[tile]
    assert np.array_equal(water.flow, expected)
    ends = land & ((water.flows_to < 0) | ~land[water.flows_to])
    assert water.flow[ends].sum() == runoff[land].sum()


def test_a_drawn_river_carries_the_water_and_one_that_climbs_gets_a_bed(plain):
    course = plain.sphere.path(*(plain.sphere.tile_at_lat_lon(25, east) for east in (-10, -56)))
    planet = draw_river(paint(plain, course[:1], height=0.6), course[::-1], "Ash")
    on_land = [tile for tile in course if planet.relief.is_dry[tile]]
    assert surface_of(planet).rivers[on_land].all()
    assert all(planet.relief.drainage.flows_to[a] == b for a, b in pairwise(on_land))
    assert workbench.check(planet) == []
    dammed = paint(planet, course[4:5], height=0.9)
    (problem,) = workbench.check(dammed)
    assert (str(problem.text), problem.ids) == ("The river Ash runs uphill", (course[4],))
    assert workbench.check(problem.fix.apply(dammed)) == []


@pytest.mark.parametrize(
    ("name", "grey", "height"),
    [
        ("a.png", np.uint8(51), 599),
        ("a.png", np.uint16(13_107), 599),
        ("a.png", np.uint16(130), 500),
        ("a.png", np.array([255, 255, 255], np.uint8), 1000),
    ],
)
def test_a_heightmap_has_longitude_0_in_its_middle_and_black_for_sea(tmp_path, name, grey, height):
    greys = np.zeros((90, 180, *grey.shape), grey.dtype)
    greys[10:45, 90:135] = grey
    planet = from_picture(tmp_path / name, greys, 8)
    assert (planet.relief.heights[between(planet, 5, 65, 5, 85)] == height).all()
    assert set(np.flatnonzero(planet.relief.is_dry)) <= set(between(planet, -5, 75, -5, 95))
    turned = tuned(planet, heightmap_longitude=-120)
    assert turned.relief.is_dry[between(planet, 5, 65, -115, -35)].all()


@pytest.mark.parametrize(("color_type", "channels"), [(2, "ggg"), (4, "ga"), (6, "ggga")])
def test_a_heightmap_keeps_its_16_bits_in_colour_too(tmp_path, color_type, channels):
    greys = np.zeros((16, 32), np.uint16)
    greys[2:12, 4:12], greys[2:12, 16:26] = 200, 4000
    pixels = np.dstack([greys if each == "g" else greys | 0xFFFF for each in channels])
    chunks = (
        b"IHDR" + struct.pack(">2I5B", 32, 16, 16, color_type, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels.astype(">u2"))),
        b"IEND",
    )
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    (tmp_path / "colour.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    planet = workbench.new("planet", heightmap=tmp_path / "colour.png", subdivision=6)
    assert planet.terrain == from_picture(tmp_path / "grey.png", greys, 6).terrain


@pytest.mark.parametrize("dtype", [np.int32, np.float32])
def test_an_elevation_model_holds_metres_above_and_below_the_sea(tmp_path, dtype):
    metres = np.repeat([[-4000, -800, 4000, 8000]], 2, axis=0).astype(dtype)
    planet = from_picture(tmp_path / "dem.tif", metres, 6)
    assert planet.parameters.heightmap_peak == 8000
    for west, height in zip(range(-170, 180, 90), (249, 449, 749, 1000), strict=True):
        assert set(planet.relief.heights[between(planet, -30, 30, west, west + 70)]) == {height}


def test_a_heightmap_with_no_black_is_given_a_sea_and_says_so(tmp_path):
    greys = np.repeat([np.arange(60, 240)], 90, axis=0).astype(np.uint8)
    with pytest.warns(UserWarning, match=r"Sea's grey was set to 0\.7"):
        planet = from_picture(tmp_path / "ramp.png", greys, 8)
    assert planet.relief.is_dry.mean() == pytest.approx(0.33, abs=0.03)
    assert tuned(planet, heightmap_sea=0).relief.is_dry.all()


def test_a_planet_outlives_its_heightmap_and_reads_a_changed_one_when_asked(plain, tmp_path):
    picture = tmp_path / "plain.png"
    workbench.save(plain, tmp_path / "a.planet")
    picture.unlink()
    assert workbench.load(tmp_path / "a.planet") == plain
    with pytest.raises(DocumentError, match=r"plain\.png"):
        tuned(plain, subdivision=3)
    Image.new("L", (8, 4), 255).save(picture)
    assert (with_heightmap(plain, picture).relief.heights == 1000).all()


def test_a_damaged_heightmap_is_refused_by_name_or_read(plain, tmp_path):
    picture, dice = tmp_path / "plain.png", np.random.default_rng(1)
    whole, refusals = picture.read_bytes(), []
    for place in dice.integers(len(whole), size=60).tolist():
        rest = dice.bytes(1) + whole[place + 1 :] if place % 2 else b""
        picture.write_bytes(whole[:place] + rest)
        try:
            assert 0 <= tuned(plain, subdivision=2).relief.heights.min() <= 1000
        except DocumentError as error:
            refusals.append(str(error))
    assert len(refusals) > 30
    assert all("plain.png" in each for each in refusals)


def test_making_a_world_reports_progress_that_only_climbs():
    reported = [0]

    class Watched(Progress):
        def report(self, fraction=None):
            reported.append(fraction)

    with Watched().active():
        plates(players=4)
    steps = np.diff([*reported, 1])
    assert -1e-9 < steps.min() <= steps.max() < 0.4


@pytest.mark.parametrize("grey", [0, 77, 255])
def test_a_picture_of_one_color_is_remarked_on(tmp_path, plain, grey):
    with pytest.warns(UserWarning, match="the same height"):
        flat = from_picture(tmp_path / "flat.png", np.full((18, 36), grey, np.uint8), 4)
    assert "the same height" in str(remarks(flat)[0])
    assert not remarks(plain)
