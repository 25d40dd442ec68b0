"""Themes in the window: learning one, painting in it, setting tiles, and its props."""

import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

import workbench
from scripts import sample_cave
from tests.themed import cave_in, tiles_on
from tests.ui.driver import RIGHT, SHIFT
from workbench import dungeon as api
from workbench.art.layouts import LAYOUTS
from workbench.art.rules import TileRule, TileRules
from workbench.art.stacks import ArtLayer, LaidTile, StackGrid
from workbench.art.theme_file import ThemeWithArt
from workbench.art.themes import LEFT_OUT, Theme
from workbench.core.model.sheets import Frame, Sheet
from workbench.dungeon.themes import suiting
from workbench.dungeon.themes.dressing import covered, dressed, is_dressed
from workbench.grid.cells import Rect
from workbench.io.images import read_pixels
from workbench_ui.dungeon.panels.floors import FLOORS
from workbench_ui.dungeon.panels.themes import THEMES
from workbench_ui.dungeon.tools.toolkit import SET_TILE
from workbench_ui.editor.art_store import Pictures
from workbench_ui.editor.sheets import SheetView
from workbench_ui.editor.tile_painter import TilePainter
from workbench_ui.widgets.images import pixels_of

FLOOR_GREEN, POOL_BLUE = (0x66, 0x70, 0x5A), (0x2F, 0x6F, 0xA8)


@pytest.fixture
def dresser(user, moss):
    user.window.settings.set("reduced_motion", True)
    user.window.settings.set("dungeon.torchlight", False)
    user.open_state("dungeon", dressed(api.add_room(cave_in(moss), 0, (14, 8, 14, 12))))
    user.settle()
    return user


def colour_at(user, cell):
    canvas = user.editor.canvas
    spot = canvas.position_of(cell) * canvas.devicePixelRatioF()
    near = user.pixels(canvas.viewport())[spot.y() - 4 : spot.y() + 5, spot.x() - 4 : spot.x() + 5]
    return np.median(near[..., :3], axis=(0, 1))


def drag_cells(user, view, *cells, **how):
    user.drag(view.viewport(), *map(view.position_of, cells), **how)


def test_the_example_theme_is_offered_until_there_is_a_theme(designer):
    button = designer.panel(THEMES).example
    with designer.answering("OK"):
        designer.click(button)
    designer.settle()
    (theme,) = designer.state.themes
    assert (designer.state.floors[0].theme, len(theme.samples)) == ("Mossy cave", 2)
    assert button.isHidden()


def test_a_theme_is_learned_corrected_saved_and_opened_elsewhere(designer, tmp_path):
    def correct(dialog):
        designer.wait_until(lambda: "Seams here" in dialog.facts.text())
        rows = {dialog.brushes.item(row).text(): row for row in range(dialog.brushes.count())}
        before = dialog.learned.theme
        designer.click_row(dialog.brushes, rows["Floor"])
        drag_cells(designer, dialog.view, (1, 1), modifiers=SHIFT)
        assert (dialog.learned.theme.samples[0].grounds[-1] == 1).all()
        designer.click(dialog.undo_button)
        assert dialog.learned.theme == before
        designer.click_row(dialog.brushes, rows["Crop to"])
        drag_cells(designer, dialog.view, (0, 0), (49, 43))
        designer.click_row(dialog.brushes, rows["Exclude tiles"])
        art = before.samples[0].art
        number = next(k for k, s in enumerate(art.stacks, 1) if s[-1][2:4] == (3, 3))
        drag_cells(designer, dialog.view, np.argwhere(art.numbers == number)[0, ::-1].tolist())
        dialog.name.setText("Moss")
        designer.click(dialog.accept_button)

    with designer.answering(sample_cave.write_sample(tmp_path), correct):
        designer.run("dungeon.theme.learn")
    designer.settle()
    (theme,) = designer.state.themes
    assert (theme.name, [(each.column, each.row) for each in theme.excluded]) == ("Moss", [(3, 3)])
    assert ((theme.samples[0].grounds == LEFT_OUT).all(axis=0) == (np.arange(60) >= 50)).all()
    assert covered(designer.state, 0).all()
    looks = tiles_on(designer.state)
    with designer.answering(tmp_path / "shared.theme"):
        designer.run("dungeon.theme.save")
    designer.new("dungeon")
    with designer.answering(tmp_path / "shared.theme"):
        designer.run("dungeon.theme.open")
    designer.settle()
    assert (tiles_on(designer.state) == looks).all()
    with designer.answering(tmp_path / "shared.theme", "Keep Both"):
        designer.run("dungeon.theme.open")
    designer.settle()
    assert [each.name for each in designer.state.themes] == ["Moss", "Moss 2"]


def test_the_art_follows_the_brush_and_is_undone_with_it(dresser):
    assert colour_at(dresser, (20, 13)) == pytest.approx(FLOOR_GREEN, abs=12)
    dresser.run("dungeon.material.deep_water")
    dresser.run("tool.rectangle")
    dresser.draw((19, 12), (21, 14))
    dresser.settle()
    assert is_dressed(dresser.state, 0)
    assert colour_at(dresser, (20, 13)) == pytest.approx(POOL_BLUE, abs=12)
    dresser.press("Ctrl+Z")
    assert colour_at(dresser, (20, 13)) == pytest.approx(FLOOR_GREEN, abs=12)


def test_the_dock_dresses_a_selection_sets_tiles_and_places_props(dresser):
    panel, kit = dresser.panel(THEMES), dresser.editor.toolkit
    dresser.wait_until(lambda: panel.tiles.count())
    dresser.click_row(panel.tiles, panel.tiles.count() - 1)
    assert kit.tools.current == SET_TILE
    dresser.draw((16, 10), (17, 10))
    dresser.draw((16, 10), button=RIGHT)
    dresser.settle()
    assert [each[:2] for each in dresser.state.floors[0].set_tiles] == [
        ((17, 10), kit.choices.stack)
    ]

    panel.tabs.setCurrentIndex(1)
    props = dresser.state.themes[0].props
    dresser.click_row(panel.props, [each.solid for each in props].index(("..", "##")))
    dresser.draw((22, 16))
    dresser.settle()
    assert not dresser.state.walkable(0)[16, 22:24].any()
    dresser.run("dungeon.props.scatter")
    dresser.settle()
    assert sum(not each.pinned for each in dresser.state.floors[0].props) > 1
    dresser.run("dungeon.props.remove")
    dresser.settle()
    assert ("..", "##") not in {each.solid for each in dresser.state.floors[0].props}

    kit.select_area(Rect(0, 0, 10, 30))
    QTest.keyClick(panel.choice, Qt.Key.Key_Up)
    dresser.settle()
    assert [(e.rect, e.theme) for e in dresser.state.floors[0].theme_areas] == [
        ((0, 0, 10, 30), "crypt")
    ]


def test_a_floors_thumbnail_is_in_its_theme(dresser):
    panel = dresser.panel(FLOORS)
    dresser.settle()
    picture = pixels_of(panel.list.item(0).icon().pixmap(54, 36).toImage())[..., :3]
    assert (np.abs(picture - np.array(FLOOR_GREEN)) < 12).all(axis=2).sum() > 100


def test_a_prop_is_cut_from_a_sheet(dresser):
    def cut(dialog):
        drag_cells(dresser, dialog.view, (0, 3), (2, 4))
        dresser.click(dialog.accept_button)

    with dresser.answering(cut):
        dresser.run("dungeon.props.cut")
    dresser.settle()
    assert str(dresser.document.history.steps[-1].label) == "Cut prop"
    dresser.draw((20, 14))
    dresser.settle()
    (thing,) = dresser.state.floors[0].props
    assert (thing.prop, thing.cell, thing.solid) == ("Prop", (19, 13), ("...", "###"))


def test_seams_are_shown_on_request(dresser):
    def red():
        pixels = dresser.pixels(dresser.editor.canvas.viewport())
        return (pixels[..., :3] == (0xFF, 0x4D, 0x5E)).all(axis=2).sum()

    dresser.run("dungeon.material.rock")
    dresser.draw((16, 14), (25, 14))  # Thinner than any wall of the samples.
    dresser.settle()
    assert red() == 0
    dresser.run("dungeon.seams")
    assert red() > 100


def test_a_picture_shows_the_theme_and_what_was_edited_since(qapp, moss, tmp_path):
    dungeon = api.add_room(cave_in(moss), 0, (14, 8, 14, 12))
    pool = [(x, y) for x in range(19, 22) for y in range(12, 15)]
    workbench.save(api.paint(dungeon, 0, pool, "deep_water"), tmp_path / "a.png", torchlight=False)
    pixels = read_pixels((tmp_path / "a.png").read_bytes())
    assert pixels.shape == (30 * 16, 44 * 16, 4)
    assert tuple(pixels[13 * 16 + 3, 20 * 16 + 3]) == (*POOL_BLUE, 255)


def test_the_samples_are_read_again_by_another_choice_of_what_blocks(designer, tmp_path):
    def tick_the_props_too(dialog):
        (item,) = dialog.list.findItems("The tiles of the layer Props", Qt.MatchFlag.MatchExactly)
        item.setCheckState(Qt.CheckState.Checked)
        dialog.accept()

    def read_again(dialog):
        designer.click_row(dialog.brushes, dialog.brushes.count() - 2)  # Crop to
        drag_cells(designer, dialog.view, (0, 0), (49, 43))
        before = dialog.learned.theme
        (button,) = [e for e in dialog.findChildren(QPushButton) if "Blocks" in e.text()]
        designer.click(button)
        assert not all(each.solid for each in before.props)
        assert all(each.solid for each in dialog.learned.theme.props)
        assert (dialog.learned.theme.samples[0].grounds[:, 50:] == LEFT_OUT).all()
        dialog.reject()

    with designer.answering(sample_cave.write_sample(tmp_path), read_again, tick_the_props_too):
        designer.run("dungeon.theme.learn")
    assert designer.state.themes == ()


def test_a_theme_is_renamed_and_another_is_assigned_by_clicking(dresser, tmp_path):
    def rename(dialog):
        dialog.name.setText("Grotto")
        dialog.accept()

    def assign(dialog):
        dresser.click(dialog.open_button)
        dresser.click_row(dialog.subject_list, 1)
        drag_cells(dresser, dialog.findChild(SheetView), (0, 2))
        dresser.click(dialog.accept_button)

    art, dressing = dresser.state.art, dresser.state.floors[0].dressing
    with dresser.answering(rename):
        dresser.run("dungeon.theme.revise")
    dresser.settle()
    assert (dresser.state.floors[0].theme, dresser.state.art) == ("Grotto", art)
    assert dresser.state.floors[0].dressing.art == dressing.art
    assert covered(dresser.state, 0).all()
    dresser.editor.toolkit.select_area(Rect(14, 8, 7, 12))
    with dresser.answering(assign, Path(dresser.state.themes[0].tileset.tilesets[0])):
        dresser.run("dungeon.theme.assign")
    dresser.settle()
    dresser.editor.toolkit.select.select(None)
    assert colour_at(dresser, (17, 13)) == pytest.approx(POOL_BLUE, abs=12)
    assert colour_at(dresser, (24, 13)) == pytest.approx(FLOOR_GREEN, abs=12)


@pytest.mark.parametrize("action", ["dungeon.players", "play"])
def test_the_players_view_and_the_play_test_dress_a_secret_door_as_wall(user, moss, action):
    terrain = np.zeros((16, 24), int)
    terrain[4:12, 2:10], terrain[7, 10], terrain[4:12, 11:20] = 1, 2, 1
    things = [api.Thing(1, (8, 7), type="stairs"), api.Thing(2, (10, 7), type="secret_door")]
    made = api.add_theme(api.build_dungeon([api.build_floor(terrain, things=things)]), moss)
    user.open_state("dungeon", api.set_theme(made, 0, "moss"))
    user.run(action)
    user.wait_until(lambda: covered(user.editor.view.dungeon, 0).all())
    assert not user.editor.view.dungeon.walkable(0)[7, 10]
    user.pixels(user.editor.canvas.viewport())


def test_walls_can_be_marked_by_hand_where_none_were_found(designer, tmp_path):
    def mark_the_walls(dialog):
        designer.wait_until(lambda: "usually blocks" in dialog.message.text())
        assert not dialog.accept_button.isEnabled()
        drag_cells(designer, dialog.view, (0, 0), modifiers=SHIFT)
        designer.wait_until(dialog.accept_button.isEnabled)
        dialog.accept()

    sample = sample_cave.write_sample(tmp_path)
    sample.write_text(
        re.sub(r'<layer [^>]*"Collision".*?</layer>', "", sample.read_text(), flags=re.S)
        .replace('"Walls"', '"Second"')
        .replace('"Props"', '"Third"')
    )
    with designer.answering(sample, mark_the_walls):
        designer.run("dungeon.theme.learn")
    designer.settle()
    assert covered(designer.state, 0).all()


def picture_of(dungeon, path):
    workbench.save(dungeon, path, tile_size=16, things=False, force=True)
    return read_pixels(path.read_bytes()).astype(int)


def test_an_export_with_props_opens_looking_the_same(qapp, moss, tmp_path):
    dungeon = api.scatter_props(cave_in(moss), 0)
    workbench.save(dungeon, tmp_path / "a.tmx")
    with warnings.catch_warnings(action="ignore"):  # Its tileset lies in another folder.
        opened = workbench.load(tmp_path / "a.tmx")
    assert (opened.walkable(0) == dungeon.walkable(0)).all()
    assert (
        np.abs(
            picture_of(opened, tmp_path / "a.png") - picture_of(dungeon, tmp_path / "b.png")
        ).max()
        <= 2
    )


def test_an_imported_map_takes_props_and_a_theme_too(qapp, moss, tmp_path):
    with warnings.catch_warnings(action="ignore"):
        plain = api.add_theme(workbench.load(sample_cave.write_sample(tmp_path)), moss)
    boulder = next(each for each in moss.theme.props if each.solid == ("..", "##"))
    before = picture_of(plain, tmp_path / "a.png")
    changed = (
        picture_of(api.place_prop(plain, 0, boulder.name, (0, 0)), tmp_path / "a.png") != before
    ).any(axis=2)
    assert 200 < changed[:32, :32].sum() == changed.sum() < 800
    assert (picture_of(api.set_theme(plain, 0, "moss"), tmp_path / "a.png") != before).any()


def test_a_corner_set_is_drawn_in_a_theme_as_in_the_dungeons_tileset(qapp, moss, tmp_path):
    (layout,) = [each for each in LAYOUTS if str(each.title) == "Corners: 16 tiles"]
    water = TileRule("terrain:deep_water", layout.tiles_at(Frame(1, 0, 0), 16, 5), "corners")
    plain = api.build_dungeon([api.build_floor(np.pad(np.full((3, 4), 4), 3, constant_values=1))])
    assigned = replace(plain, tileset=TileRules((water,)), art=moss.art)
    themed = api.add_theme(plain, ThemeWithArt(Theme("Pool", assigned.tileset), moss.art))
    themed = api.set_theme(api.paint(themed, 0, [(1, 1)], "deep_water"), 0, "Pool")
    themed = api.paint(themed, 0, [(1, 1)], "floor")
    assert (
        picture_of(themed, tmp_path / "a.png") == picture_of(assigned, tmp_path / "b.png")
    ).all()


def test_a_layer_is_shifted_by_the_pixels_of_its_own_sheet(qapp):
    pictures = Pictures(
        {n: (Sheet(n), QImage(8 * n, 8 * n, QImage.Format.Format_RGB32)) for n in (1, 2)}
    )
    for _, picture in pictures.sheets.values():
        picture.fill(Qt.GlobalColor.white)
    layers = ArtLayer(False, 0, "Ground"), ArtLayer(False, 1, "Edges", offset=(-8, 0))
    stacks = [(LaidTile.of(layer, Frame(n)),) for n, layer in enumerate(layers, 1)]
    art = StackGrid.of(np.array([[1, 0, 2]]), stacks)
    image = TilePainter(pictures, {1: (8, 8), 2: (16, 16)}).image(art, 16)
    painted = [x for x in range(48) if image.pixelColor(x, 8).alpha()]
    assert painted == [*range(16), *range(24, 40)]


def test_suiting_says_so_when_it_finds_nothing_better(dresser, monkeypatch):
    monkeypatch.setattr(suiting, "suitable", lambda _dungeon, _theme, options: options)
    before = dresser.state
    dresser.run("dungeon.theme.suit")
    dresser.wait_until(lambda: "No other parameters" in dresser.window.status.currentMessage())
    assert dresser.state is before
