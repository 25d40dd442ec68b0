"""A thing is drawn by its type's row, and over its whole footprint."""

from dataclasses import replace

import numpy as np
import pytest

from workbench.core import Progress
from workbench.core.model import roles
from workbench.core.model.sheets import Frame, Sheet
from workbench.core.model.types import EntityType
from workbench.dungeon.drawing.tiling import LOOKS
from workbench.dungeon.model.by_hand import build_dungeon, build_floor
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.grid.cells import Rect
from workbench.io.images import png_of
from workbench_ui.dungeon.render.isometric import as_scene
from workbench_ui.dungeon.render.linked_style import style_for
from workbench_ui.dungeon.render.style import ThingDisplay, picture
from workbench_ui.dungeon.render.tileset import tileset_for
from workbench_ui.editor.art_store import load_pictures
from workbench_ui.widgets.images import pixels_of

GATE = EntityType("Wide gate", "#ff0000", role=roles.LOCK, series="lever", width=3)


def hall(row=None, art=(), **fields) -> Dungeon:
    things = [Thing(1, (2, 2), **{"type": row and row.name, **fields})] if row or fields else []
    empty = build_dungeon([build_floor(np.ones((8, 8), int))])
    floors = (build_floor(np.ones((8, 8), int), things=things),)
    return replace(empty, floors=floors, types=(row,) if row else (), art=art)


def drawn(dungeon, area=None, **look):
    style = style_for(dungeon, 0, load_pictures(dungeon.art))
    look = ThingDisplay(**{"glow": False, **look})
    return pixels_of(picture(style, dungeon, 0, 16, look, Progress(), area=area))


def outline(dungeon, **look):
    return (drawn(dungeon, **look) != drawn(hall())).any(axis=2)


def cells(dungeon, **look):
    touched = outline(dungeon, **look).reshape(8, 16, 8, 16).any(axis=(1, 3))
    return [(x, y) for y, x in np.argwhere(touched).tolist()]


def test_an_own_key_has_a_key_s_shape_in_its_own_colour_and_is_picked_up(qapp):
    boss = hall(EntityType("Boss key", "#ff0000", role=roles.KEY))
    assert np.array_equal(outline(boss), outline(hall(type="key")))
    red, green, _, _ = drawn(boss)[outline(boss)].T.astype(int)
    assert (red - green).max() > 200
    assert cells(boss, used=frozenset({1})) == []


@pytest.mark.parametrize("used", [frozenset(), frozenset({1})])
def test_a_wide_gate_is_our_gate_on_each_cell(qapp, used):
    ours = outline(hall(type="gate"), used=used)[32:48, 32:48]
    assert np.array_equal(outline(hall(GATE), used=used)[32:48, 32:80], np.tile(ours, 3))
    assert cells(hall(GATE, size=(1, 3)), used=used) == [(2, 2), (2, 3), (2, 4)]


def test_every_role_and_every_look_has_art_of_its_own(qapp):
    for field, values in (("role", roles.TITLES), ("look", LOOKS)):
        pictures = {drawn(hall(EntityType("X", **{field: each}))).tobytes() for each in values}
        assert len(pictures - {drawn(hall()).tobytes()}) == len(values)


def test_an_own_light_glows(qapp):
    assert len(cells(hall(EntityType("Brazier", role=roles.LIGHT)), glow=True)) > 20


@pytest.mark.parametrize("shape", [(8, 8), (8, 24)])
def test_a_sprite_fills_the_footprint_and_any_part_of_it_is_drawn(qapp, shape):
    art = (Sheet(1, data=png_of(np.full((*shape, 3), (0, 0, 255), np.uint8))),)
    dungeon = hall(replace(GATE, sprite=Frame(1), width=6, height=2), art)
    assert (drawn(dungeon)[32:64, 32:] == (0, 0, 255, 255)).all()
    assert (drawn(dungeon, Rect(7, 3, 1, 1)) == (0, 0, 255, 255)).all()


def test_the_isometric_view_has_the_footprints_too(qapp):
    def box_of(dungeon):
        return as_scene(dungeon, 0, tileset_for(dungeon)).objects[-1].box

    assert box_of(hall(GATE))[:5] == (2, 2.375, 0, 3, 0.25)
    ogre = box_of(hall(EntityType("Ogre", role=roles.MONSTER, width=2, height=2)))
    assert (ogre.middle[:2], ogre.h) == ((3, 3), 2.5)


def test_a_large_token_is_an_area_that_leaves_its_floor_in_sight(qapp):
    zone = hall(EntityType("Zone", "#0000ff"), size=(5, 5))
    change = np.abs(drawn(zone).astype(int) - drawn(hall())).max(axis=2)
    assert len(cells(zone)) == 25
    assert change[48:96, 48:96].max() < 40 < change[32:48, 32:48].max()


@pytest.mark.parametrize("name", ["door", "locked_door", "gate"])
def test_a_door_that_is_marked_secret_shows_it_until_it_is_found(qapp, name):
    plain, secret = hall(type=name), hall(type=name, secret=True)
    assert not np.array_equal(drawn(plain), drawn(secret))
    found = frozenset({1})
    assert np.array_equal(drawn(plain, used=found), drawn(secret, used=found))
