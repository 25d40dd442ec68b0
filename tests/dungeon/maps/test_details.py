"""An edit that a dungeon cannot hold is named, and keeps its map from being replaced unasked."""

import numpy as np
import pytest

import workbench
from tests.dungeon.maps.editors import opened
from tests.dungeon.maps.test_merge import small
from workbench.core import DocumentError
from workbench.dungeon import add_floor
from workbench.io.images import png_of


def chest_of(dungeon):
    return next(each for each in dungeon.floors[0].things if each.type == "chest")


def defined(export, sort, name):
    return next(each for each in export.project["defs"][sort] if each["identifier"] == name)


def nudge(export, chest):
    held = export.floor(0).object(chest)
    if export.path.suffix == ".ldtk":
        held["px"][1] += 3
    else:
        held.set("x", str(float(held.get("x")) + 3))


def swap_tile(export, chest):
    export.floor(0).object(chest).set("gid", "70")


def raise_object(export, chest):
    floor = export.floor(0)
    held = floor.object(chest)
    floor.remove(chest)
    floor.layer("Things").append(held)


def erase_shadows(export, _):
    with export.floor(0).tiles("Shadows") as gids:
        gids[:] = 0


def remove_shadows(export, _):
    floor = export.floor(0)
    floor.root.remove(floor.layer("Shadows"))


def raise_things(export, _):
    export.floor(0).layer("Things").find("properties/*[@name='zindex']").set("value", "50")


def dig_and_vary_the_rock(export, _):
    with export.floor(0).tiles("Ground") as gids:
        gids[-1, -1] = 49
        gids[0, 0] = 58 if gids[0, 0] == 57 else 57


def add_choice(export, _):
    defined(export, "enums", "one_way")["values"].append({"id": "up", "color": 0})


def recolour_rock(export, _):
    defined(export, "layers", "Terrain")["intGridValues"][0]["color"] = "#ff0000"


def set_default(export, _):
    field = defined(export, "entities", "chest")["fieldDefs"][0]
    field["defaultOverride"] = {"id": "V_String", "params": ["Box"]}


def reverse_layers(export, _):
    export.project["defs"]["layers"].reverse()


@pytest.mark.parametrize(
    ("suffix", "edit", "words"),
    [
        (".tmx", nudge, "the exact place of chest"),
        (".tmx", swap_tile, "the tile of chest"),
        (".tmx", raise_object, "the order of the objects"),
        (".tmx", erase_shadows, "the tiles of Shadows"),
        (".tmx", remove_shadows, "the removal of Shadows"),
        (".tmx", raise_things, "zindex of Things"),
        (".tmx", dig_and_vary_the_rock, "the tiles at 0, 0"),
        (".ldtk", nudge, "the exact place of chest"),
        (".ldtk", add_choice, "values of one_?way"),
        (".ldtk", recolour_rock, "intGridValues of Terrain"),
        (".ldtk", set_default, "defaultOverride of chest.name"),
        (".ldtk", reverse_layers, "the order of the layers"),
    ],
)
def test_an_edit_that_is_not_taken_is_named_and_guards_its_file(tmp_path, suffix, edit, words):
    workbench.save(dungeon := small(), path := tmp_path / f"keep{suffix}")
    export, chest = opened(path), chest_of(dungeon).id
    edit(export, chest)
    export.floor(0).rename(chest, "Hoard")
    if suffix == ".tmx":
        export.floor(0).save(by_tiled=False)
    else:
        export.save()
    with pytest.warns(UserWarning, match=f"Not taken: {words}") as said:
        merged = workbench.merge(dungeon, path)
    assert (len(said), chest_of(merged).name) == (1, "Hoard")
    with pytest.raises(DocumentError, match="--force"):
        workbench.save(merged, path)


@pytest.mark.parametrize("suffix", [".tmx", ".ldtk"])
def test_a_map_that_was_only_saved_again_is_replaced_by_its_own_dungeon(tmp_path, suffix):
    workbench.save(dungeon := small(), path := tmp_path / f"keep{suffix}")
    (export := opened(path)).floor(0)
    export.save()
    saved = path.read_bytes()
    with pytest.raises(DocumentError, match="--force"):
        workbench.save(small(seed=2), path)
    workbench.save(dungeon, path)
    assert workbench.backups(path)[0].read_bytes() == saved != path.read_bytes()


def test_a_new_order_of_levels_is_named(tmp_path):
    workbench.save(dungeon := add_floor(small(), 1), path := tmp_path / "keep.ldtk")
    (export := opened(path)).project["levels"].reverse()
    export.save()
    with pytest.warns(UserWarning, match="Not taken: the order of the levels"):
        assert workbench.merge(dungeon, path) == dungeon


@pytest.mark.filterwarnings("ignore:.*missing")
def test_what_tiled_fills_in_or_renumbers_is_no_change_of_the_art(tmp_path):
    (tmp_path / "tiles.png").write_bytes(png_of(np.full((16, 16, 4), 255, np.uint8)))
    (source := tmp_path / "old.tmx").write_text(
        """<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="gone.tsx"/>
        <tileset firstgid="2" name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1">
        <image source="tiles.png" width="16" height="16"/></tileset>
        <layer name="Walls" width="2" height="1"><data encoding="csv">2,0</data></layer>
        <objectgroup name="Walls too"><object id="1" name="blocker" gid="2" x="0" y="16"/>
        </objectgroup></map>"""
    )
    dungeon = workbench.load(source, blocking="objects:blocker")
    workbench.save(dungeon, path := tmp_path / "keep.tmx")
    opened(path).floor(0).save(by_tiled=True)
    assert workbench.merge(dungeon, path) == dungeon


def test_a_drag_off_the_grid_and_a_new_order_of_layers_are_taken(tmp_path):
    workbench.save(dungeon := small(), path := tmp_path / "keep.tmx")
    floor, chest = opened(path).floor(0), chest_of(dungeon)
    x, y = chest.cell
    floor.move(chest.id, (x + 1.2, y))
    floor.root.remove(shadows := floor.layer("Shadows"))
    floor.root.append(shadows)
    floor.save(by_tiled=False)
    workbench.save(merged := workbench.merge(dungeon, path), path)
    assert chest_of(merged).cell == (x + 1, y)
    assert opened(path).floor(0).root[-1].get("name") == "Shadows"
