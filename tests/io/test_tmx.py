import numpy as np
import pytmx

from workbench.io.tiled import tmx

AWKWARD = '<b a="1">&amp; 한글\n\ttwo\r\nlines'


def read_back(tmp_path, tiled):
    (tmp_path / "map.tmx").write_bytes(tmx.write_tmx(tiled))
    return pytmx.TiledMap(str(tmp_path / "map.tmx"))


def test_tiles_of_both_sorts_of_tileset_read_back(tmp_path):
    sheet = tmx.Tileset("sheet", (8, 8), tmx.Image("sheet.png", 24, 16), {4: tmx.Tile("door")})
    single = tmx.Tileset("single", (5, 9), tiles={0: tmx.Tile(image=tmx.Image("a.png", 5, 9))})
    gids = np.array([[0, 1, 6], [7, 5, 0]])
    tiled = tmx.TiledMap((3, 2), (8, 8), [sheet, single], [tmx.TileLayer("floor", gids)])
    read = read_back(tmp_path, tiled)
    assert [each.firstgid for each in read.tilesets] == tmx.first_gids([sheet, single]) == [1, 7]
    stored = [[read.tiledgidmap.get(gid, 0) for gid in row] for row in read.layers[0].data]
    assert stored == gids.tolist()
    assert read.get_tile_image(0, 1, 0)[0].endswith("a.png")
    assert read.get_tile_properties(1, 1, 0)["type"] == "door"


def test_objects_keep_their_order_ids_types_and_text(tmp_path):
    values = {"note": AWKWARD, "locked": True, "keys": 3, "weight": 0.25, "bell": "\a\ud800"}
    objects = [
        tmx.MapObject(1, 2, point=True, name=AWKWARD, properties=values),
        tmx.MapObject(3, 4, polyline=[(0, 0), (1.5, 2)], id=7),
    ]
    tiled = tmx.TiledMap((1, 1), (8, 4), [], [tmx.ObjectLayer("things", objects)], isometric=True)
    read = read_back(tmp_path, tiled)
    first, second = read.layers[0]
    assert (read.orientation, first.id, second.id, first.name) == ("isometric", 8, 7, AWKWARD)
    assert first.properties == values | {"bell": "\ufffd\ufffd"}
    assert [tuple(point) for point in second.points] == [(3, 4), (4.5, 6)]
