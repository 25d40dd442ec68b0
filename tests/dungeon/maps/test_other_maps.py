import json
import random
import re
from contextlib import suppress

import numpy as np
import pytest

import workbench
from tests.dungeon.maps.samples import (
    DOOR,
    GOAL,
    HERO,
    WALLS,
    assert_alike,
    key_at,
    load,
    someones_map,
)
from tests.tiled_maps import (
    FLIPPED,
    layer,
    pixels_in,
    rasterized,
    saved_by_tiled,
    tileset,
    write_tmx,
)
from workbench.core import DocumentError
from workbench.dungeon import duplicate_floor, paint, revise, route
from workbench.dungeon.formats.maps.imports import reloaded

MUTATIONS = 30


def test_the_walls_are_guessed_and_objects_become_things_that_are_checked(tmp_path):
    path = someones_map(tmp_path)
    before = {each: each.read_bytes() for each in tmp_path.iterdir() if each.is_file()}
    dungeon, (warning,) = load(path)
    assert "was guessed" in warning
    assert dungeon.walkable(0).tolist() == (WALLS == 0).tolist()
    assert (dungeon.start.cell, dungeon.goal.cell) == ((1, 1), (7, 2))
    (door,), (key,) = dungeon.with_role("lock"), dungeon.of_type("key")
    assert (door.cell, key.cell, door.lock) == ((4, 2), (2, 3), key.lock)
    assert list(workbench.check(dungeon)) == []
    assert (0, 2, 3) in route(dungeon)
    assert before == {each: each.read_bytes() for each in before}
    shut_in, _ = load(someones_map(tmp_path, HERO, DOOR, key_at(6, 3), GOAL))
    assert workbench.check(shut_in)


@pytest.mark.parametrize(
    ("blocking", "blocked"),
    [("Walls", WALLS), ("property:solid", WALLS), ("outside:Walls", WALLS == 0), ("nothing", 0)],
)
def test_the_user_says_what_blocks(tmp_path, blocking, blocked):
    dungeon = workbench.load(someones_map(tmp_path), blocking=blocking)
    assert (dungeon.walkable(0) == (blocked == 0)).all()


def test_shapes_block_as_a_layer_or_on_tiles(tmp_path):
    shaped = '<tile id="1"><objectgroup><object width="8" height="8"/></objectgroup></tile>'
    shapes = (
        '<objectgroup name="Collisions"><object x="0" y="0" width="16" height="8"/>'
        '<object x="4" y="28"><polyline points="0,0 16,0"/></object></objectgroup>'
    )
    path = write_tmx(tmp_path, tileset(shaped), layer([[1, 1, 1, 1, 2]] * 4), shapes)
    guessed, _ = load(path)
    assert np.argwhere(~guessed.walkable(0)).tolist() == [[0, 0], [0, 1], [3, 0], [3, 1], [3, 2]]
    assert not guessed.floors[0].things
    assert workbench.load(path, blocking="shapes").walkable(0).tolist() == [[1, 1, 1, 1, 0]] * 4
    with pytest.raises(DocumentError, match=r"nothing called 'walls'.*'Collisions', 'shapes'"):
        workbench.load(path, blocking="walls")


def test_the_picture_without_things_is_that_of_tmxrasterizer(tmp_path):
    parts = tileset(size=(8, 14)), layer(FLIPPED, 'offsety="5" offsetx="0"')
    things = '<objectgroup name="o"><object gid="1" x="8" y="16"/></objectgroup>'
    path = write_tmx(tmp_path, *parts, things, cell=(8, 6))
    workbench.save(load(path)[0], kept := tmp_path / "kept.dungeon")
    workbench.save(workbench.load(kept), picture := tmp_path / "ours.png", things=False)
    assert np.abs(pixels_in(picture) - rasterized(path)).max() <= 1


def test_a_thing_keeps_its_picture_where_it_is_moved_and_paint_lies_over_the_art(tmp_path):
    dungeon, _ = load(path := someones_map(tmp_path, GOAL))
    expected = rasterized(someones_map(tmp_path, GOAL.replace('x="56"', 'x="8"')))
    dungeon = paint(revise(dungeon, dungeon.goal.id, cell=(1, 2)), 0, [(6, 1)], "lava")
    workbench.save(dungeon, picture := tmp_path / "ours.png")
    differs = np.abs(pixels_in(picture) - expected).max(axis=2) > 2
    assert np.argwhere(differs.reshape(5, 8, 9, 8).any(axis=(1, 3))).tolist() == [[1, 6]]
    workbench.save(dungeon, exported := path.with_name("out.tmx"))
    assert np.abs(pixels_in(picture) - rasterized(exported)).max() <= 2
    assert_alike(load(saved_by_tiled(exported, exported.name))[0], dungeon)


def test_the_tabletop_gets_its_walls_and_its_door(tmp_path):
    workbench.save(load(someones_map(tmp_path))[0], path := tmp_path / "map.dd2vtt")
    content = json.loads(path.read_text())
    assert [each["position"] for each in content["portals"]] == [{"x": 4.5, "y": 2.5}]
    assert {point["x"] for wall in content["line_of_sight"] for point in wall} == {1, 4, 5, 8}


def test_a_reload_takes_what_changed_there_and_keeps_what_changed_here(tmp_path):
    dungeon, _ = load(path := someones_map(tmp_path))
    (key,) = dungeon.of_type("key")
    dungeon = duplicate_floor(paint(revise(dungeon, key.id, name="Mine"), 0, [(6, 1)], "lava"), 0)
    workbench.save(dungeon, kept := tmp_path / "kept.dungeon")
    dungeon = workbench.load(kept)
    assert reloaded(dungeon, path.as_posix(), []) is dungeon
    walls = WALLS.copy()
    walls[1, 3] = 2
    ghost = '<object id="9" type="ghost" x="44" y="12"/>'
    someones_map(tmp_path, HERO, key_at(3, 3), GOAL, ghost, walls=walls)
    new = reloaded(dungeon, path.as_posix(), [])
    assert [(each.name, each.cell) for each in new.of_type("key")] == [("Mine", (3, 3))] * 2
    assert (len(new.of_type("ghost")), new.with_role("lock")) == (2, [])
    assert [new.terrain_at(0, (x, 1)).name for x in (3, 6)] == ["rock", "lava"]


def test_an_infinite_map_that_grows_leaves_the_work_in_place(tmp_path):
    def write(*corners):
        chunks = (f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in corners)
        tiles = f'<layer name="g"><data encoding="csv">{"".join(chunks)}</data></layer>'
        things = f'<objectgroup name="o">{HERO}</objectgroup>'
        return write_tmx(tmp_path, tileset(), tiles, things, attributes='infinite="1"')

    dungeon = paint(load(write(0))[0], 0, [(2, 2)], "lava")
    new = reloaded(dungeon, write(0, -16).as_posix(), [])
    assert (new.start.cell, new.terrain_at(0, (18, 2)).name) == ((17, 1), "lava")


@pytest.mark.parametrize("orientation", ["hexagonal", "oblique"])
def test_other_orientations_are_refused_by_name(tmp_path, orientation):
    with pytest.raises(DocumentError, match=f"map.tmx.*this is an? {orientation} map"):
        workbench.load(write_tmx(tmp_path, orientation=orientation))


def test_a_missing_picture_is_named(tmp_path):
    path = someones_map(tmp_path)
    (tmp_path / "noise.png").unlink()
    _, (warning,) = load(path, blocking="Walls")
    assert re.match(r"A picture is missing: .*noise\.png", warning)


@pytest.mark.parametrize("name", ["map.tmx", "ours.tmx", "ours.ldtk"])
def test_a_mutated_map_opens_whole_or_is_refused(tmp_path, name):
    dungeon, _ = load(someones_map(tmp_path))
    if name != "map.tmx":
        workbench.save(workbench.new("dungeon", width=18, height=14, depth=1), tmp_path / name)
    path, chance, opened = tmp_path / name, random.Random(0), 0
    text = path.read_text("utf-8")
    text = re.sub("<tile .*</tile>", "", text, flags=re.DOTALL) if name == "ours.tmx" else text
    pieces = re.split(r'(-?\d+|(?<=")[A-Za-z_ ]+(?="))', text)
    by_key = {}
    for index in range(1, len(pieces), 2):
        by_key.setdefault("".join(pieces[max(index - 2, 0) : index]), []).append(index)
    for _ in range(MUTATIONS):
        mutated = list(pieces)
        for places in chance.sample(list(by_key.values()), 3):
            odd = ("0", "-1", "7", "4294967296", "1e99", "0.5")
            is_number = pieces[places[0]].lstrip("-").isdigit()
            mutated[chance.choice(places)] = chance.choice(odd if is_number else ("", "room", "x"))
        path.write_text("".join(mutated), "utf-8")
        with suppress(DocumentError):
            dungeon, _ = load(path)
            opened += 1
            workbench.check(dungeon)
            workbench.save(dungeon, tmp_path / "out.png", tile_size=4)
    assert opened
