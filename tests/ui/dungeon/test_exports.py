import base64
import json
from pathlib import Path

import numpy as np
import pytest
import pytmx
import shapely
from PySide6.QtGui import QImage

from tests.dungeon.drawing import first, top
from workbench.dungeon.kind import KIND
from workbench_ui.widgets.images import pixels_of

SAMPLE = Path(__file__).parents[2] / "samples" / "dungeon-v1.dungeon"
DUNGEON = KIND.read(SAMPLE.read_bytes(), ".dungeon")


@pytest.fixture
def export(cli, tmp_path):
    def run(name, *options):
        settings = [word for option in options for word in ("--option", option)]
        assert cli("convert", SAMPLE, tmp_path / name, *settings)[0] == 0
        return tmp_path / name

    return run


def picture(path):
    return pixels_of(QImage.fromData(path.read_bytes()))


def tile(pixels, cell, side=16):
    return pixels[cell[1] * side : (cell[1] + 1) * side, cell[0] * side : (cell[0] + 1) * side]


def test_pytmx_reads_the_tiles_and_the_objects(export):
    path = export("a map.tmx", "tile_size=32")
    tiled = pytmx.TiledMap(str(path))
    types = [
        [tiled.get_tile_properties(x, y, 0)["type"] for x in range(tiled.width)]
        for y in range(tiled.height)
    ]
    numbers = {"rock": 0, "wall": 0, "room": 1, "corridor": 2}
    assert [[numbers[name] for name in row] for row in types] == top(DUNGEON).tiles.tolist()
    for thing in top(DUNGEON).things:
        found = tiled.get_object_by_id(thing.id)
        assert (found.type, found.x // 32, (found.y + 31) // 32) == (thing.type, *thing.cell)
    assert tiled.get_object_by_id(first(DUNGEON, "trap").id).properties["damage"] == "3"
    assert tiled.get_object_by_name("Vault <&>").properties["music"] == "hush"
    assert len(list(tiled.objects)) == len(top(DUNGEON).things) + len(top(DUNGEON).rooms)
    assert picture(path.with_name(tiled.tilesets[0].source)).shape[1] == 16 * 32


def test_the_tabletop_gets_walls_doors_and_lights(export):
    content = json.loads(export("a.dd2vtt", "tile_size=20", "players=false").read_text())
    image = QImage.fromData(base64.b64decode(content["image"]))
    assert (image.width(), image.height()) == (
        20 * top(DUNGEON).bounds.w,
        20 * top(DUNGEON).bounds.h,
    )

    def line(points):
        return shapely.LineString([(point["x"], point["y"]) for point in points])

    walls = shapely.union_all([line(wall) for wall in content["line_of_sight"]])
    squares = [shapely.box(x, y, x + 1, y + 1) for y, x in np.argwhere(top(DUNGEON).tiles)]
    assert walls.equals(shapely.union_all(squares).boundary)
    assert len(content["portals"]) == sum("door" in thing.type for thing in top(DUNGEON).things) > 0
    for portal in content["portals"]:
        assert portal["closed"]
        assert line(portal["bounds"]).intersection(walls).equals(line(portal["bounds"]).boundary)
    assert len(content["lights"]) == sum(thing.type == "torch" for thing in top(DUNGEON).things) > 0


def test_the_picture_has_its_options(export):
    plain = picture(export("a.png"))
    assert plain.shape[:2] == (16 * top(DUNGEON).bounds.h, 16 * top(DUNGEON).bounds.w)
    assert picture(export("b.png", "tile_size=5")).shape[1] == 5 * top(DUNGEON).bounds.w
    assert (picture(export("c.png", "grid=true")) != plain)[16].any()
    assert picture(export("d.png", "style=print")).mean() > 220 > plain.mean()


def test_a_missing_tileset_is_a_warning(cli, tmp_path):
    status, _, err = cli("convert", SAMPLE, tmp_path / "a.png")
    assert status == 0
    assert "A picture cannot be shown" in err


def test_a_new_dungeon_passes_the_check(cli, tmp_path):
    path = tmp_path / "a.dungeon"
    assert cli("new", "dungeon", "--seed", 7, "--locks", 2, "--tidy", "-o", path)[0] == 0
    assert cli("check", path)[:2] == (0, f"{path}: no problems\n")
    assert json.loads(cli("info", path, "--json")[1])["things"]["key"] == 2
