"""Which of a game's maps a file is."""

import shutil

import pytest

import workbench
from tests.dungeon.maps.samples import FAULTS, load
from tests.tiled_maps import layer, tileset, write_tmx
from workbench import game
from workbench.dungeon.formats.maps.imports import reloaded

OPENS = """maps = "*.tmx"
blocks = { layer = "Ground" }
opens = [
    { at = { class = "Boulder" } },
    { map = "map", area = "3,0,2,1" },
    { map = "other", area = "0,1,2,1" },
]"""


def test_a_single_map_is_open_where_the_game_opens_it(tmp_path):
    boulder = '<objectgroup><object id="1" type="Boulder" width="8" height="8"/></objectgroup>'
    path = write_tmx(tmp_path, tileset(), layer(), boulder)
    (rules := tmp_path / "workbench.toml").write_text(OPENS)
    walkable = load(path, blocking=game.blocking(rules, path))[0].walkable(0)
    assert walkable[:2].tolist() == [[1, 0, 1, 1, 1], [0, 0, 0, 0, 1]]
    assert (walkable == workbench.load(rules).survey("map").ground.costs).all()
    assert load(path, blocking=game.blocking(rules))[0].walkable(0)[0].tolist() == [1, 0, 1, 0, 0]


def test_maps_that_differ_only_in_extension_are_both_read(tmp_path):
    shutil.copy(write_tmx(tmp_path, tileset(), layer()), tmp_path / "map.xml")
    (rules := tmp_path / "workbench.toml").write_text('maps = "map.*"')
    assert workbench.load(rules).maps == ["map", "map.xml"]


@pytest.mark.parametrize("maps", ["neighbours.ldtk", "others/*.ldtk"])
@pytest.mark.parametrize("where", ['area = "0,0,5,1"', 'at = { layer = "Collisions" }'])
def test_only_the_levels_that_a_rule_names_are_opened(tmp_path, where, maps):
    path = tmp_path / "neighbours.ldtk"
    shutil.copy(FAULTS / path.name, path)
    (rules := tmp_path / "workbench.toml").write_text(
        f'maps = "{maps}"\nblocks = {{ layer = "Collisions" }}\n[[opens]]\nmap = "E*"\n{where}'
    )
    dungeon = load(path, blocking=game.blocking(rules, path))[0]
    for each in (dungeon, reloaded(dungeon, path.as_posix(), [])):
        assert [each.walkable(floor)[0].sum() for floor in (0, 1)] == [0, 5]
        assert not any(floor.doubts for floor in each.floors)
