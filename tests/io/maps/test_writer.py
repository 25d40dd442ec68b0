import json

import numpy as np
import pytmx

from tests.tiled_maps import FLIPPED, layer, read, saved_by_tiled, tileset, write_tmx
from workbench.core.model.entities import Entity
from workbench.core.model.types import EntityType, TypedField
from workbench.io.maps.properties import PropertyWriter, entity_properties, take_ours
from workbench.io.maps.tiled.records import (
    MapObject,
    ObjectLayer,
    TiledImage,
    TiledMap,
    TiledTile,
    TiledTileset,
    TileLayer,
    in_sequence,
)
from workbench.io.maps.tiled.writer import export_map, write_map

AWKWARD = '<b a="1">&amp; 한글\n\ttwo\r\nlines'


def read_back(tmp_path, tiled):
    (tmp_path / "map.tmx").write_bytes(write_map(tiled, tmp_path).data)
    return pytmx.TiledMap(str(tmp_path / "map.tmx"))


def test_tiles_of_both_sorts_of_tileset_read_back(tmp_path):
    sheet = TiledTileset("sheet", (8, 8), TiledImage("sheet.png", 24, 16), {4: TiledTile("door")})
    single = TiledTileset("single", (5, 9), tiles={0: TiledTile(image=TiledImage("a.png", 5, 9))})
    gids = np.array([[0, 1, 6], [7, 5, 0]])
    tiled = TiledMap((3, 2), (8, 8), in_sequence([sheet, single]), [TileLayer("floor", gids)])
    read = read_back(tmp_path, tiled)
    assert [each.firstgid for each in read.tilesets] == [1, 7]
    stored = [[read.tiledgidmap.get(gid, 0) for gid in row] for row in read.layers[0].data]
    assert stored == gids.tolist()
    assert read.get_tile_image(0, 1, 0)[0].endswith("a.png")
    assert read.get_tile_properties(1, 1, 0)["type"] == "door"


def test_objects_keep_their_order_ids_types_and_text(tmp_path):
    values = {"note": AWKWARD, "locked": True, "keys": 3, "weight": 0.25, "bell": "\a\ud800"}
    objects = [
        MapObject(1, 2, shape="point", name=AWKWARD, properties=values),
        MapObject(3, 4, shape="polyline", points=((0, 0), (1.5, 2)), id=7),
    ]
    tiled = TiledMap((1, 1), (8, 4), [], [ObjectLayer("things", objects)], isometric=True)
    read = read_back(tmp_path, tiled)
    first, second = read.layers[0]
    assert (read.orientation, first.id, second.id, first.name) == ("isometric", 8, 7, AWKWARD)
    assert first.properties == values | {"bell": "\ufffd\ufffd"}
    assert [tuple(point) for point in second.points] == [(3, 4), (4.5, 6)]
    (warning,) = write_map(tiled, tmp_path).warnings
    assert str(warning).startswith("2 control characters")


def test_fields_keep_their_types_and_a_clash_of_names_loses_nothing(tmp_path):
    fields = (
        TypedField("tint", "color"),
        TypedField("to", "reference"),
        TypedField("hp", "integer"),
    )
    entity = Entity(1, type="orc", properties={"tint": "#102030", "to": 2, "lock": "rusty"})
    writer = PropertyWriter([EntityType("orc", fields=fields)])
    written = writer.properties(entity, {"lock": 4})
    tiled = TiledMap((1, 1), (8, 8), [], [], properties=written)
    text = write_map(tiled, tmp_path).data.decode()
    for expected in ('color" value="#ff102030"', 'object" value="2"', 'int" value="0"'):
        assert expected in text
    assert ["lock" in str(warning) for warning in writer.warnings] == [True]
    assert take_ours(written, "lock") == 4
    assert entity_properties(written) == entity.properties | {"hp": 0}


def test_the_json_is_what_tiled_writes(tmp_path):
    shapes = '<objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup>'
    moving = '<animation><frame tileid="2" duration="90"/></animation>'
    brush = (
        '<wangsets><wangset name="7" type="corner" tile="-1"><wangcolor name="a" color="#ff0000"/>'
        '<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>'
    )
    values = (
        '<properties><property name="a" type="bool" value="true"/><property name="b" value="1"/>'
        '<property name="c" type="float" value="0.5"/></properties>'
    )
    objects = (
        f'<object id="1" name="12" gid="3" x="8" y="8" width="8" height="8">{values}</object>'
        '<object id="2" x="1.5" y="2" visible="0"><polygon points="0,0 4,1 2,5"/></object>'
        '<object id="3" x="0" y="0"><text wrap="1" pixelsize="9">Hi</text></object>'
    )
    path = write_tmx(
        tmp_path,
        tileset(f'<tile id="1">{shapes}{moving}</tile>{brush}', image='width="64" height="64"'),
        "<group>" + layer(FLIPPED, 'opacity="0.5"') + "</group>",
        f'<objectgroup name="o">{objects}</objectgroup>',
        '<imagelayer name="i" offsetx="1"><image source="small.png"/></imagelayer>',
    )
    (ours := tmp_path / "ours.tmj").write_bytes(export_map(read(path), ours, {}).data)
    written, again = (json.loads(e.read_bytes()) for e in (ours, saved_by_tiled(ours, "again.tmj")))
    assert written["layers"][0]["layers"][0]["data"] == FLIPPED.ravel().tolist()
    assert written | {"tiledversion": again["tiledversion"]} == again
