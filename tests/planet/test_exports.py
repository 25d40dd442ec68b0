import csv
import io
import json
import struct
from pathlib import Path

import numpy as np
import pytest
import shapely
import trimesh
from shapely.geometry import Point, shape

from tests.planet.planets import planet_of
from workbench.core import CancelledError, ExportRequest, Progress
from workbench.planet import name_tile
from workbench.planet.edits.players import divide_land
from workbench.planet.geometry import sphere
from workbench.planet.kind import KIND
from workbench.planet.surface import surface_of


def exported(planet, suffix, **options):
    (export,) = [each for each in KIND.exports if each.suffix == suffix]
    return export.write(planet, ExportRequest(export.options(**options), Path("x"))).data


def model(planet, suffix, **options):
    data = io.BytesIO(exported(planet, suffix, **options))
    loaded = next(iter(trimesh.load_scene(data, suffix[1:], process=False).geometry.values()))
    return trimesh.Trimesh(loaded.vertices, loaded.faces)


@pytest.mark.parametrize("suffix", [".glb", ".obj"])
@pytest.mark.parametrize(("m", "n"), [(1, 0), (3, 3), (7, 2)])
def test_a_model_is_closed_and_has_the_volume_of_its_pillars(suffix, m, n):
    planet = planet_of(m, twist=n)
    surface, mesh = surface_of(planet), model(planet, suffix)
    assert mesh.is_watertight
    assert mesh.is_winding_consistent
    volume = 0
    for row, terrace in zip(surface.sphere.tile_corners, surface.terraces, strict=True):
        rim = surface.sphere.corners[row[row >= 0]] * (1 + int(terrace) * surface.terrace_height)
        volume += (np.cross(rim, np.roll(rim, -1, axis=0)) @ rim.mean(axis=0)).sum() / 6
    assert mesh.volume == pytest.approx(volume, rel=1e-5)
    assert 0 < model(planet, suffix, pillars=False).volume < min(mesh.volume, 4 / 3 * np.pi)


@pytest.mark.parametrize("asked", [{}, {"pink_pentagons": True}])
def test_glb_is_matt_with_linear_colours_and_a_pink_pole_if_asked(asked):
    data = exported(planet_of(), ".glb", **asked)
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + length])
    assert document["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] == 0
    mesh = trimesh.load(io.BytesIO(data), "glb", process=False).geometry["Planet"]
    pole = np.hypot(mesh.vertices[:, 0], mesh.vertices[:, 2]).argmin()
    color = mesh.visual.vertex_attributes["color"][pole] / 65535
    assert (color == pytest.approx([1, 0.1413, 0.4564, 1], abs=1e-3)) == bool(asked)


@pytest.mark.parametrize("grid", [(1, 0), (1, 1), (2, 0), (2, 1), (1, 3), (3, 0), (4, 4), (9, 2)])
def test_geojson_covers_the_map_exactly_once(grid):
    features = json.loads(exported(planet_of(grid[0], twist=grid[1]), ".geojson"))["features"]
    shapes = [shape(feature["geometry"]) for feature in features]
    assert all(each.is_valid for each in shapes)
    assert all(part.exterior.is_ccw for part in shapely.get_parts(shapes))
    assert sum(each.area for each in shapes) == pytest.approx(360 * 180, abs=1e-4)
    assert shapely.union_all(shapes).area == pytest.approx(360 * 180, abs=1e-4)
    assert shapely.total_bounds(shapes).tolist() == [-180, -90, 180, 90]
    for each, feature in zip(shapes, features, strict=True):
        assert each.covers(Point(map(feature["properties"].get, ("longitude", "latitude"))))


def test_json_and_csv_describe_every_tile():
    planet = name_tile(divide_land(planet_of(), 3, 1, whole=False), 5, '=SUM(1,"2") 섬')
    surface, content = surface_of(planet), json.loads(exported(planet, ".json"))
    rows = list(csv.DictReader(io.StringIO(exported(planet, ".csv").decode("utf-8-sig"))))
    assert np.allclose(content["corners"], surface.sphere.corners)
    assert len(rows) == 162
    for tile, (record, row) in enumerate(zip(content["tiles"], rows, strict=True)):
        sides = 5 if tile < 12 else 6
        assert record["id"] == int(row["id"]) == tile
        assert record["neighbors"] == surface.sphere.neighbors[tile, :sides].tolist()
        assert record["neighbors"] == list(map(int, row["neighbors"].split()))
        assert record["corners"] == surface.sphere.tile_corners[tile, :sides].tolist()
        assert record["center"] == [float(row[axis]) for axis in "xyz"]
        assert record["center"] == pytest.approx(surface.sphere.centers[tile], abs=1e-8)
        assert record["owner"] == int(row["owner"]) == surface.owners[tile]
        assert record["height"] == float(row["height"]) == surface.heights[tile] / 1000
        assert (record["biome"] in ("sea", "snow")) == (record["owner"] == 0)
    assert content["tiles"][5]["name"] == '=SUM(1,"2") 섬'
    assert rows[5]["name"] == """'=SUM(1,"2") 섬"""


def test_batches_leave_no_seam(monkeypatch):
    planet, tables = planet_of(), (".json", ".csv", ".geojson")
    whole = [exported(planet, suffix) for suffix in tables], model(planet, ".glb").volume
    monkeypatch.setattr(sphere, "_BATCH", 7)
    assert [exported(planet, suffix) for suffix in tables] == whole[0]
    for suffix in (".glb", ".obj"):
        assert model(planet, suffix).volume == pytest.approx(whole[1], rel=1e-5)


@pytest.mark.parametrize("export", KIND.exports, ids=lambda export: export.suffix)
def test_an_export_can_be_cancelled(export):
    progress = Progress()
    progress.cancel()
    with pytest.raises(CancelledError):
        export.write(planet_of(), ExportRequest(export.options(), Path("x"), progress=progress))


@pytest.mark.parametrize("export", KIND.exports, ids=lambda export: export.suffix)
def test_progress_climbs_to_the_end_in_small_steps(export):
    reported = [0]

    class Watched(Progress):
        def report(self, fraction=None):
            reported.append(fraction)

    export.write(planet_of(20), ExportRequest(export.options(), Path("x"), progress=Watched()))
    steps = np.diff([*reported, 1])
    assert 0 <= steps.min() <= steps.max() < 0.3
