"""A tile is the one in its column and row, however its sheet grows and wherever it is stored."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import pytmx
from PIL import Image

import workbench
from tests.scene.scenes import with_sprite
from tests.tiled_maps import pixels_in
from workbench.art.autotile import AROUND, cases_of
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.core.model.sheets import Frame, Sheet
from workbench.core.model.types import EntityType
from workbench.dungeon.edits import remove
from workbench.kind_table import KINDS
from workbench.scene.edits.sprites import put_sprite, remove_sprites
from workbench.scene.model import Scene, SceneSettings, Sprite
from workbench.scene.sprites import frame_cell
from workbench_ui.editor.art_store import load_pictures

SUFFIXES = {"dungeon": ".dungeon", "scene": ".scene", "planet": ".planet", "sokoban": ".sok"}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "samples" / "pictures", tmp_path / "art")


def four(folder):
    return Sheet(1, "four", (folder / "four.png").as_posix(), frame_size=(8, 8))


def widen(path):
    with Image.open(path) as image:
        wider = Image.new("RGBA", (image.width + 8, image.height), "white")
        wider.paste(image)
    wider.save(path)


def drawn(document, path, **options):
    workbench.save(document, path, **options)
    return pixels_in(path)


def test_a_version_2_sheet_that_has_gained_a_blank_column_shows_the_same_floor(qapp, folder):
    dungeon = workbench.load(folder / "own.dungeon")
    assert dungeon.tileset.frames == (Frame(1, 0, 1),)
    x, y = dungeon.floors[0].rooms[0].middle
    pixel = drawn(dungeon, folder / "a.png", things=False)[8 * y + 4, 8 * x + 4]
    assert pixel[:3].tolist() == [0, 0, 220]
    Image.new("RGB", (24, 16), "tan").save(folder / "tiles.png")  # Three painted columns.
    assert workbench.load(folder / "own.dungeon").tileset.frames == (Frame(1, 2, 0),)


@pytest.mark.parametrize("kind", SUFFIXES)
def test_a_numbered_sprite_is_placed_when_its_picture_is_there(folder, kind):
    typed = (EntityType("Mine", sprite=Frame(1, index=3)),)
    path = folder / f"old{SUFFIXES[kind]}"
    workbench.save(replace(KINDS.named(kind).kind().new(), art=(four(folder),), types=typed), path)
    (folder / "four.png").rename(folder / "away.png")
    workbench.save(workbench.load(path), path)
    (folder / "away.png").rename(folder / "four.png")
    workbench.save(workbench.load(path), path)
    widen(folder / "four.png")
    assert workbench.load(path).types[0].sprite == Frame(1, 1, 1)


def test_a_widened_sheet_draws_and_exports_the_same(qapp, folder):
    rules = TileRules((TileRule("terrain:floor", (TileChoice(Frame(1, 1, 1)),)),))
    dungeon = replace(workbench.new("dungeon", depth=2), tileset=rules)
    dungeon = replace(dungeon, art=(four(folder),))
    before = drawn(dungeon, folder / "a.png")
    widen(folder / "four.png")
    assert np.array_equal(drawn(dungeon, folder / "b.png"), before)
    workbench.save(dungeon, folder / "a.tmx")
    exported = pytmx.TiledMap(str(folder / "a.tmx"))
    (ours,) = (each for each in exported.tilesets if each.source.endswith("four.png"))
    used = {gid - ours.firstgid for gid in exported.tiledgidmap.values()}
    assert used & set(range(ours.tilecount)) == {4}


def test_a_scene_s_sprite_keeps_its_frames(folder):
    sprite = Sprite(1, "Walker", 1, (1, 1, 1), (4, 8), 8, first=2, frames=2)
    path = folder / "a.scene"
    workbench.save(with_sprite(Scene.empty(SceneSettings(4, 4)), sprite, four(folder)), path)
    scene = workbench.load(path)
    widen(folder / "four.png")
    assert [frame_cell(scene.sprites[0], 0, step, (3, 2)) for step in (0, 1)] == [(0, 1), (1, 1)]
    workbench.save(scene, folder / "a.json")
    assert json.loads((folder / "a.json").read_text())["sprites"][0]["first"] == 3


def test_a_wang_set_that_allows_turning_gives_every_case(qapp, folder):
    dungeon = workbench.load(folder / "rotating.dungeon")
    (rule,), pictures = dungeon.tileset.rules, load_pictures(dungeon.art)
    assert sorted(tile.case for tile in rule.tiles) == cases_of("corners")[1:]
    for tile in rule.tiles:
        image = pictures.frame(tile.frame)
        grass = [image.pixelColor(4 + 2 * x, 4 + 2 * y).green() > 99 for x, y in AROUND[1::2]]
        assert grass == [bool(tile.case >> bit & 1) for bit in (1, 3, 5, 7)]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("suffix", [".tmx", ".ldtk"])
def test_turned_tiles_are_exported_turned(qapp, folder, suffix):
    dungeon = workbench.load(folder / "rotating.dungeon")
    dungeon = remove(dungeon, [thing.id for thing in dungeon.floors[0].things])
    workbench.save(dungeon, path := folder / f"turned{suffix}")
    # Without our mark it is someone's map, which is drawn from its own layers.
    path.write_text(path.read_text().replace("level-workbench-legend", "other"))
    floor = np.kron(dungeon.floors[0].tiles == 1, np.ones((8, 8), bool))
    ours, theirs = (
        drawn(each, folder / name, things=False, tile_size=8)
        for each, name in ((dungeon, "a.png"), (workbench.load(path), "b.png"))
    )
    assert np.array_equal(ours[floor, 1] > 99, theirs[floor, 1] > 99)


def test_a_removed_sheet_s_id_is_not_given_again(folder):
    scene = replace(Scene.empty(SceneSettings(4, 4)), art=(replace(four(folder), id=50),))
    sprite = Sprite(1, "Sign", 50, (1, 1, 1), (4, 8), 8)
    emptied = remove_sprites(put_sprite(scene, sprite), [sprite.id])
    assert emptied.art == ()
    assert put_sprite(emptied, sprite, four(folder)).art[0].id > 50
