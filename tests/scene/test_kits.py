"""Kits: what is found in pictures, and the file that scenes share."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.scene import kits
from workbench import scene
from workbench.core.model.sheets import sheet_of
from workbench.scene import edits
from workbench.scene.materials import MOST_MATERIALS, Material
from workbench.scene.model import row_for


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return kits.written(tmp_path_factory.mktemp("art") / "town")


def named(street):
    return {each.name: each for each in street.sprites}


def test_a_folder_gives_the_tile_the_boxes_the_forms_and_the_ground(folder):
    street = scene.add_kit(scene.Scene.empty(), folder)
    layout = street.layout
    assert (layout.tile_width, layout.tile_height, layout.height_step) == pytest.approx(
        (96, 48, 48), abs=2
    )
    assert {
        name: (each.size, each.form, each.walkable) for name, each in named(street).items()
    } == {
        "grass_center": ((1, 1, 1), "box", True),
        "water_center": ((1, 1, 1), "box", False),
        "house": ((1, 1, 1), "box", True),
        "slab": ((1, 1, 0.5), "box", True),
        "post": ((0.25, 0.25, 1.5), "box", False),
        "roof": ((1, 1, 1), "slope", False),
        "stairs_wide": ((1, 1, 1), "stairs", False),
        "town_arch": ((1, 1, 1), "arch", True),
    }
    assert np.allclose([each.anchor for each in street.sprites], kits.ANCHOR, atol=2)
    assert [(each.name, each.walkable) for each in street.materials[5:]] == [
        ("grass_center", True),
        ("water_center", False),
    ]
    assert (street.terrain.materials == 6).all()
    assert scene.add_kit(street, folder) is street


def test_blocks_of_several_sizes_need_not_be_twice_as_wide_as_deep(tmp_path):
    block = kits.solid([1] * 4, "red")
    block.resize((112, 180)).save(tmp_path / "crate.png")
    block.resize((224, 360)).save(tmp_path / "hall.png")
    street = scene.add_kit(scene.Scene.empty(), tmp_path)
    assert [each.size[:2] for each in street.sprites] == [(1, 1), (2, 2)]
    workbench.save(street, tmp_path / "street.scene")
    assert workbench.load(tmp_path / "street.scene") == street


def test_each_facing_shows_the_picture_that_looks_that_way(folder):
    street = scene.add_kit(scene.Scene.empty(), folder)

    def letters(name):
        sprite = named(street)[name]
        rows = (row_for(sprite, eighths)[0] for eighths in (0, 2, 4, 6))
        return "".join(sheet_of(street.art, sprite.sheets[row]).name[-1] for row in rows)

    assert (letters("house"), letters("stairs_wide")) == ("ESWN", "ENWS")
    assert letters("town_arch")[0] in "NS"
    roof = scene.of_sprite(named(street)["roof"])
    assert [street.form_of(replace(roof, facing=each)) for each in (0, 1)] == [3, 4]


def test_a_fence_gets_a_thin_box_and_goes_round_the_edges_of_its_tile(tmp_path):
    kits.solid([1] * 4, "red").save(tmp_path / "block.png")
    kits.fence(1, place=0).save(tmp_path / "railing.png")
    for side, letter in enumerate("ESWN"):
        kits.fence(side).save(tmp_path / f"fence_{letter}.png")
    street = scene.add_kit(scene.Scene.empty(), tmp_path)
    assert (named(street)["railing"].size, named(street)["railing"].edges) == ((1, 0.25, 0.5), ())
    fence = scene.of_sprite(named(street)["fence"], 2.75, 3)
    assert edits.snapped_to(street, fence, (2.4, 3.6), 1) == (2.75, 3)
    street, boxes = scene.add(street, [fence]), []
    for _ in range(4):
        street = edits.turn(street, [street.objects[0].id])
        boxes.append(street.objects[0].box)
    assert boxes == [
        (2, 3.75, 0, 1, 0.25, 0.5),
        (2, 3, 0, 0.25, 1, 0.5),
        (2, 3, 0, 1, 0.25, 0.5),
        (2.75, 3, 0, 0.25, 1, 0.5),
    ]
    workbench.save(street, tmp_path / "street.scene")
    assert workbench.load(tmp_path / "street.scene") == street


def test_a_tileset_of_one_sheet_is_a_kit(tmp_path):
    frames = [kits.solid([1] * 4, "red", rim=0), Image.new("RGBA", kits.FRAME), kits.stairs(0)]
    Image.fromarray(np.hstack(frames)).save(tmp_path / "sheet.png")
    (tmp_path / "set.tsx").write_text(
        '<tileset name="set" tilewidth="112" tileheight="150"><image source="sheet.png"/></tileset>'
    )
    street = scene.add_kit(scene.Scene.empty(), tmp_path / "set.tsx")
    assert [(each.first, each.form, each.size[2]) for each in street.sprites] == [
        (0, "box", 1),
        (2, "slope", 1),
    ]


@pytest.mark.parametrize("height_step", [48, 70])
def test_saving_a_kit_keeps_what_another_scene_saved_to_it(folder, tmp_path, height_step):
    def changed(street, name, **fields):
        return edits.put_sprite(street, replace(named(street)[name], **fields))

    path = tmp_path / "town.kit"
    first = scene.save_kit(scene.add_kit(scene.Scene.empty(), folder), path)
    second = scene.tune(scene.add_kit(scene.Scene.empty(), path), height_step=height_step)
    second = scene.add_kit(replace(second, sprites=(), kits=()), path)
    scene.save_kit(changed(changed(first, "house", walkable=False), "slab", form="slope"), path)
    second = scene.save_kit(changed(second, "slab", form="arch"), path)
    for each in (second, scene.add_kit(scene.Scene.empty(), path)):
        assert (named(each)["house"].walkable, named(each)["slab"].form) == (False, "arch")


def test_scenes_follow_their_kit_and_keep_their_own_changes(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "a" / "art")
    first = scene.add_kit(scene.Scene.empty(), tmp_path / "a" / "art")
    first = scene.save_kit(first, tmp_path / "a" / "town.kit")
    second = scene.add_kit(scene.Scene.empty(), tmp_path / "a" / "town.kit")
    assert (second.layout, second.materials) == (first.layout, first.materials)
    second = scene.add(second, [scene.of_sprite(named(second)["post"])])
    second = edits.put_sprite(second, replace(named(second)["slab"], walkable=False))
    workbench.save(second, tmp_path / "a" / "second.scene")
    assert workbench.load(tmp_path / "a" / "second.scene") == second
    first = edits.put_sprite(first, replace(named(first)["post"], size=(0.5, 0.5, 2)))
    scene.save_kit(first, tmp_path / "a" / "town.kit")
    (tmp_path / "a").rename(tmp_path / "b")
    followed = workbench.load(tmp_path / "b" / "second.scene")
    assert (followed.objects[0].box[3:], named(followed)["slab"].walkable) == ((0.5, 0.5, 2), False)
    assert (len(followed.sprites), len(followed.art)) == (len(second.sprites), len(second.art))
    (tmp_path / "b" / "town.kit").write_text("{")
    with pytest.warns(UserWarning, match=r"not read.*town\.kit: line 1"):
        assert workbench.load(tmp_path / "b" / "second.scene").objects == second.objects
    (tmp_path / "b" / "town.kit").unlink()
    with pytest.warns(UserWarning, match=r"not read.*town\.kit"):
        assert len(workbench.load(tmp_path / "b" / "second.scene").sprites) == len(second.sprites)


def test_a_kit_is_read_with_half_a_surrogate_pair_in_a_name(folder, tmp_path):
    path = tmp_path / "town.kit"
    scene.save_kit(scene.add_kit(scene.Scene.empty(), folder), path)
    path.write_text(path.read_text("utf-8").replace('"post"', r'"post\ud83d"'), "utf-8")
    assert "post\ud83d" in named(scene.add_kit(scene.Scene.empty(), path))


def test_a_material_without_tiles_takes_the_picture_of_its_name(folder, tmp_path):
    for name in ("grass", "sand"):
        shutil.copy(folder / "grass_center.png", tmp_path / f"{name}.png")
    empty = scene.Scene.empty()
    table = tuple(replace(e, walkable=False) if e.name == "sand" else e for e in empty.materials)
    street = scene.add_kit(replace(empty, materials=table), tmp_path)
    assert set(street.tileset.by_subject) == {"material:grass", "material:sand"}
    assert (street.materials[0].pattern, street.materials[3]) == ("plain", table[3])
    assert street.ground == empty.ground
    assert scene.add_kit(street, tmp_path) is street


def test_a_full_table_of_materials_is_told(folder):
    table = tuple(Material(f"m{number}") for number in range(MOST_MATERIALS))
    full = replace(scene.Scene.empty(), materials=table)
    with pytest.warns(UserWarning, match="left out: grass_center, water_center"):
        assert scene.add_kit(full, folder).materials == table
    with pytest.raises(ValueError, match="number of materials"):
        edits.paste_area(full, scene.Scene.empty(), (0, 0))


def test_what_is_no_kit_is_refused_by_name(tmp_path):
    with pytest.raises(ValueError, match="there are no pictures here"):
        scene.add_kit(scene.Scene.empty(), tmp_path)
    (tmp_path / "a.kit").write_text(
        '{"format": "level-workbench-kit", "version": 1, "tile": [64, 32, 32], "sprites": ['
        '{"id": 1, "name": "", "sheet": 7, "size": [1, 1, 1],'
        ' "anchor": [0, 0], "tile_pixels": 64}]}'
    )
    with pytest.raises(ValueError, match=r"a\.kit.*there is no sheet 7"):
        scene.add_kit(scene.Scene.empty(), tmp_path / "a.kit")
