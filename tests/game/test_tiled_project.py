"""A game is read with the classes that its Tiled project has now."""

import json

import pytest

import workbench
from tests.tiled_maps import layer, tileset, write_tmx
from workbench.game import refresh


@pytest.mark.parametrize("is_new", [False, True])
def test_a_game_follows_a_change_to_its_tiled_project(tmp_path, is_new):
    def define(value):
        members = [{"name": "to", "type": "string", "value": value}]
        types = [{"type": "class", "name": "Door", "members": members}]
        (tmp_path / "a.tiled-project").write_text(json.dumps({"propertyTypes": types}))

    write_tmx(
        tmp_path, tileset(), layer(), '<objectgroup><object id="1" type="Door"/></objectgroup>'
    )
    (tmp_path / "workbench.toml").write_text('maps = "*.tmx"')
    if not is_new:
        define("inn")
    before = workbench.load(tmp_path / "workbench.toml")
    assert refresh(before) is before
    define("cellar")
    assert refresh(before).survey("map").map.pieces[-1].texts == (("to", "cellar"),)
