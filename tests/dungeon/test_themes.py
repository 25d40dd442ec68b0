"""Learning a theme, dressing floors in it, and its props."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import workbench
from scripts import sample_cave
from tests.themed import cave_in, cells_of_art, learned, neighbours_in, tiles_on
from workbench import dungeon as api
from workbench.art.props import cut_prop
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.art.samples import TilePixels, with_overhangs
from workbench.art.stacks import ArtLayer, LaidTile
from workbench.art.style import style_of
from workbench.art.theme_file import ThemeWithArt
from workbench.art.themes import LEFT_OUT, WATER, Theme
from workbench.core import DocumentError
from workbench.core.model.sheets import Frame, cell_of
from workbench.dungeon import Thing
from workbench.dungeon.handouts.players import as_players_know
from workbench.dungeon.themes import edits
from workbench.dungeon.themes.dressing import REACH, covered, dressed, shown_art, symbols_of
from workbench.dungeon.themes.maps import dressed_map, with_hand_tiles
from workbench.dungeon.themes.suiting import flaws
from workbench.grid.cells import Rect, cells_of, widened_by
from workbench.grid.flood import regions
from workbench.io.images import read_pixels, sheet_pixels
from workbench.io.maps.tiled.reader import read_map

pytestmark = pytest.mark.filterwarnings("ignore:.*Cell size caps")


def numbers_in(cells):
    return {row * sample_cave.COLUMNS + column for each in cells for _, column, row, _ in each}


def test_the_samples_are_read_with_their_layers_water_and_props(moss):
    theme = moss.theme
    layers = sorted({tile.layer for stack in theme.samples[0].art.stacks for tile in stack})
    assert [(each.name, each.above) for each in layers] == [
        *[("Ground", False), ("Walls", False), ("Props", False), ("Over", True)]
    ]
    for sample in theme.samples:
        is_pool = np.vectorize(lambda cell: cell[-1][2] == 2, [bool])(cells_of_art(sample.art))
        assert is_pool.any()
        assert ((sample.grounds == theme.grounds.index(WATER)) == is_pool).all()
    shapes = {(each.art.width, each.art.height, each.solid) for each in theme.props}
    assert shapes >= {(2, 2, ("..", "##")), (1, 2, (".", "#")), (1, 1, ()), (2, 1, ())}
    assert style_of(theme).measures.wall_down >= 3


@pytest.mark.parametrize("generator", ["cave", "bsp"])
def test_a_floor_is_dressed_like_the_samples_and_as_walkable_as_before(moss, generator):
    dungeon = cave_in(moss, generator=generator, seed=5)
    plain = workbench.new("dungeon", generator=generator, seed=5, width=44, height=30)
    assert (dungeon.walkable(0) == plain.walkable(0)).all()
    seen, walked = set(), Counter()
    for sample in moss.theme.samples:
        seen.update(neighbours_in(cells := cells_of_art(sample.art)))
        for cell, free in zip(cells.flat, moss.theme.walkable(sample.grounds).flat, strict=True):
            walked[cell] += 1 if free else -1
    cells = tiles_on(dungeon)
    assert [walked[each] > 0 for each in cells.flat] == dungeon.walkable(0).ravel().tolist()
    seams = sum(pair not in seen for pair in neighbours_in(cells))
    assert seams == np.sum(flaws(dungeon, 0)[:2]) < 0.015 * 2 * cells.size
    assert numbers_in(cells.flat) & {sample_cave.MUSHROOMS, sample_cave.BONES}


def test_water_is_dressed_as_water_and_what_the_theme_lacks_is_noted(moss):
    pool = [(x, y) for x in range(20, 24) for y in range(12, 16)]
    dungeon = api.add_room(cave_in(moss), 0, (14, 7, 16, 14))
    wet = api.paint(dungeon, 0, pool, "deep_water")
    assert all(tiles_on(wet)[y, x][-1][2] == 2 for x, y in pool)
    assert "no-art" not in [each.code for each in workbench.check(wet)]
    burning = workbench.check(api.paint(dungeon, 0, pool, "lava"))
    assert [set(each.cells) for each in burning if each.code == "no-art"] == [set(pool)]


def test_an_edit_dresses_only_its_surroundings(moss):
    dungeon = cave_in(moss)
    stroke = np.zeros((30, 44), bool)
    stroke[14:17, 8:20] = True
    painted = api.paint(dungeon, 0, cells_of(stroke), "rock")
    assert not covered(painted, 0)[stroke & dungeon.walkable(0)].any()
    changed = tiles_on(painted) != tiles_on(dungeon)
    assert changed[stroke & dungeon.walkable(0)].all()
    assert not changed[~widened_by(stroke, REACH)].any()
    assert dressed(dungeon) is dungeon


def test_a_large_floor_has_no_more_seams_where_its_blocks_meet(moss):
    across, down, *_ = flaws(cave_in(moss, width=170, height=30), 0)
    assert (across | down)[:, 78:90].mean() <= 2 * (across | down).mean() + 0.005


def test_a_tile_that_is_set_by_hand_stays_until_it_is_freed(moss):
    dungeon = cave_in(moss)
    x, y = dungeon.start.cell
    crystal = next(each for each in dungeon.themes[0].props if each.solid == (".", "#")).art.at(
        0, 1
    )
    by_hand = edits.set_tiles(dungeon, 0, {(x, y): crystal})
    assert cells_of(tiles_on(by_hand) != tiles_on(dungeon)).tolist() == [[x, y]]
    beside = dressed(api.paint(by_hand, 0, [(x + 1, y)], "pillar"))
    assert shown_art(beside, 0).at(x, y) == crystal
    walled = dressed(api.paint(by_hand, 0, [(x, y)], "rock"))
    assert shown_art(walled, 0).at(x, y) != crystal
    assert shown_art(dressed(api.paint(walled, 0, [(x, y)], "floor")), 0).at(x, y) == crystal
    assert shown_art(dressed(edits.free_tiles(by_hand, 0, [(x, y)])), 0).at(x, y) != crystal


def test_excluded_tiles_and_cropped_cells_teach_nothing(moss):
    banned = tuple(Frame(1, *cell_of(n, 16)) for n in (sample_cave.FLOORS + 1, sample_cave.BONES))
    fewer = replace(moss, theme=replace(moss.theme, excluded=banned))
    assert numbers_in(tiles_on(cave_in(fewer)).flat).isdisjoint({1, sample_cave.BONES})
    gone = [each.with_grounds(np.full_like(each.grounds, LEFT_OUT)) for each in moss.theme.samples]
    with pytest.raises(DocumentError, match="no tile that is usually walked on"):
        cave_in(replace(moss, theme=replace(moss.theme, samples=tuple(gone))))


def test_areas_have_themes_of_their_own_assigned_or_built_in(moss):
    rule = TileRule("terrain:floor", (TileChoice(Frame(1, 3, 3)),))
    assigned = ThemeWithArt(Theme("plain", TileRules((rule,))), moss.art)
    dungeon = api.add_theme(cave_in(moss), assigned)
    dungeon = api.set_theme(dungeon, 0, "PLAIN", (0, 0, 20, 30))
    dungeon = api.set_theme(dungeon, 0, "crypt", (34, 0, 99, 99))
    floor, cells = dungeon.walkable(0), covered(dungeon, 0)
    assert (cells[:, :20] == floor[:, :20]).all()
    assert cells[:, 20:34].all()
    assert set(tiles_on(dungeon)[:, :20][floor[:, :20]]) == {((1, 3, 3, 0),)}
    assert not cells[:, 34:].any()
    assert (dungeon.floors[0].looks[:, 34:] == 2).all()
    bare = api.remove_theme(api.remove_theme(dungeon, "plain"), "moss")
    assert (bare.art, bare.floors[0].dressing, bare.floors[0].theme) == ((), None, "auto")
    with pytest.raises(DocumentError, match="sand is not in the table"):
        api.set_theme(dungeon, 0, "sand")


def test_a_saved_dungeon_looks_the_same_after_its_samples_and_theme_are_gone(tmp_path):
    sample = sample_cave.write_sample(tmp_path)
    learned(sample).save(tmp_path / "moss.theme")
    made = workbench.new("dungeon", theme=tmp_path / "moss.theme", floors=2, width=30, height=20)
    made = api.paint(made, 1, [(4, 4), (5, 4)], "floor")
    workbench.save(made, tmp_path / "a.dungeon")
    sample.unlink()
    (tmp_path / "moss.theme").unlink()
    opened = workbench.load(tmp_path / "a.dungeon")
    assert dressed(opened) is opened
    assert opened == dressed(made)
    assert covered(opened, 0).all()
    assert covered(opened, 1).all()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda theme: theme["samples"][0]["art"].update(width=7), "wrong length"),
        (lambda theme: theme["samples"][0]["art"].update(stacks=[]), "damaged"),
        (lambda theme: theme["samples"][0].update(ground="?"), "wrong length"),
        (lambda theme: theme.pop("grounds"), "damaged"),
        (lambda theme: theme["props"][0].update(art={}), "a prop is 1 to 16"),
        (lambda theme: theme["props"][0]["art"].update(width=2048), "a prop is 1 to 16"),
        (lambda theme: theme["samples"][0]["art"].update(width=2048, height=999), "all samples"),
        (lambda theme: theme["props"][0].update(solid=["x"]), "solid"),
    ],
)
def test_a_damaged_theme_is_refused_by_name(moss, tmp_path, damage, cause):
    moss.save(path := tmp_path / "a.theme")
    content = json.loads(path.read_text())
    damage(content["theme"])
    path.write_text(json.dumps(content))
    with pytest.raises(DocumentError, match=f"a.theme.*{cause}"):
        api.load_theme(path)


def test_the_players_tiles_do_not_depend_on_a_secret_room(moss):
    def known(secret):
        terrain = np.zeros((16, 24), int)
        terrain[4:12, 2:10], terrain[7, 10], terrain[secret] = 1, 2, 1
        things = [Thing(1, (3, 5), type="stairs"), Thing(2, (10, 7), type="secret_door")]
        made = api.add_theme(api.build_dungeon([api.build_floor(terrain, things=things)]), moss)
        return tiles_on(as_players_know(api.set_theme(made, 0, "moss")))

    assert (known(np.s_[3:13, 11:20]) == known(np.s_[7:9, 11:14])).all()


@pytest.mark.parametrize(("generator", "share"), [("maze", 1 / 3), ("plan", 2 / 3)])
def test_suiting_the_layout_leaves_fewer_flaws(moss, generator, share):
    tight = cave_in(moss, generator=generator)
    suited = dressed(api.suit_theme(tight, 0))
    assert np.sum(flaws(suited, 0)) < share * np.sum(flaws(tight, 0))
    assert suited.plan == tight.plan
    assert suited.floors[0].is_planned == tight.floors[0].is_planned


def test_floor_behind_the_art_is_noted_with_a_fix(moss):
    lip = Frame(1, sample_cave.LIP, 0)
    tall = cave_in(replace(moss, theme=replace(moss.theme, veils=(lip,))), generator="bsp")
    (note,) = [each for each in workbench.check(tall) if each.code == "hidden-floor"]
    assert note.is_note
    assert all((1, lip.column, 0, 0) in tiles_on(tall)[y, x] for x, y in note.cells)
    assert flaws(dressed(note.fix.apply(tall)), 0).hidden.sum() < len(note.cells)


def test_learning_tells_which_cells_show_mostly_floor(moss):
    tops = {
        stack[-1].row * sample_cave.COLUMNS + stack[-1].column for stack in moss.theme.floorlike
    }
    assert {sample_cave.FLOORS, sample_cave.BONES} <= tops
    assert tops.isdisjoint(range(sample_cave.FACES, sample_cave.LIP))
    assert tops.isdisjoint(range(sample_cave.TOPS, sample_cave.BOULDER))


def test_learning_tells_which_cells_show_mostly_wall(moss):
    tops = numbers_in([[stack[-1][1:]] for stack in moss.theme.walllike])
    assert sample_cave.FACES in tops
    assert tops.isdisjoint({sample_cave.FLOORS, sample_cave.BONES})


def test_a_way_that_shows_mostly_wall_is_a_sliver(tmp_path):
    rows = ["DDDDDDDDDDD", "DaaaDDDaaaD", "DaaabbbaaaD", "DaaaDDDaaaD", "DDDDDDDDDDD"]
    theme = learned_from_a_plan(tmp_path, *rows).theme
    style = style_of(replace(theme, walllike=()))
    symbols, walkable = style.maps[0], theme.walkable(style.grounds[0])
    assert not style.slivers(symbols, walkable).any()
    dark = tuple(stack for stack in style.stacks if stack and stack[-1].column in (2, 4))
    style = style_of(replace(theme, walllike=dark))
    found = style.slivers(symbols, walkable)
    assert [style.stacks[each][-1].column for each in symbols[found]] == [2, 2, 2]


def test_a_way_under_a_tall_tile_looks_shut(tmp_path):
    rows = ["DDDDDDDDDDD", "DaaaDDDaaaD", "DaaaaaaaaaD", "DaaaDEDaaaD", "DDEDDDDDDDD"]
    learnt = learned_from_a_plan(tmp_path, *rows)
    assert learnt.theme.overhangs == ()
    # To cells of half the height, every tile is two cells tall.
    flat = with_overhangs(replace(learnt.theme, cell=(16, 8)), TilePixels(learnt.art))
    assert learnt.theme.samples[0].art.at(0, 0)[0].frame in flat.overhangs
    tall = learnt.theme.samples[0].art.at(5, 3)[0].frame
    style = style_of(replace(learnt.theme, overhangs=(tall,)))
    symbols, walkable = style.maps[0], style.theme.walkable(style.grounds[0])
    x, y = cells_of(walkable).min(axis=0) - 1
    assert cells_of(style.closed_ways(symbols, walkable)).tolist() == [[x + 5, y + 2]]


def test_a_prop_is_seen_on_a_tile_whose_layer_is_higher_than_its_own(moss):
    dungeon = api.add_room(cave_in(moss), 0, (14, 7, 16, 14))
    rug = LaidTile.of(ArtLayer(False, 50, "Rug"), dungeon.themes[0].samples[0].art.frames[0])
    crystal = next(each for each in dungeon.themes[0].props if each.solid == (".", "#"))
    dungeon = edits.set_tiles(dressed(dungeon), 0, {(20, 12): (rug,)})
    art = shown_art(dressed(api.place_prop(dungeon, 0, crystal.name, (20, 11))), 0)
    assert [each.frame for each in art.at(20, 12)] == [rug.frame, crystal.art.at(0, 1)[0].frame]


def test_a_prop_whose_tiles_are_excluded_is_not_scattered(moss):
    def strewn(theme):
        dungeon = edits.scatter_props(cave_in(replace(moss, theme=theme)), 0, amount=5)
        return {each.prop for each in dungeon.floors[0].props}

    before = strewn(moss.theme)
    prop = next(each for each in moss.theme.props if each.name in before)
    assert strewn(replace(moss.theme, excluded=prop.art.frames)) == before - {prop.name}


def test_a_thin_wall_is_not_drawn_like_floor_and_one_that_is_gets_a_note(moss):
    maze = dressed(cave_in(moss, generator="maze"))
    level, (theme,), free = maze.floors[0], maze.themes, maze.walkable(0)
    thin = np.zeros_like(free)
    thin[1:-1, 1:-1] = free[:-2, 1:-1] & free[2:, 1:-1] & ~free[1:-1, :-2]
    thin &= ~free
    usual = np.bincount(symbols_of(maze, level, theme)[thin]).argmax()
    theme = replace(theme, floorlike=(*theme.floorlike, style_of(theme).stacks[usual]))
    as_it_was = replace(maze, themes=(theme,))
    (note,) = [each for each in workbench.check(as_it_was) if each.code == "hidden-wall"]
    wanted = cells_of(thin & (symbols_of(maze, level, theme) == usual)).tolist()
    assert {(x, y) for x, y in wanted} <= set(note.cells)
    assert not any(free[y, x] for x, y in note.cells)
    afresh = dressed(replace(as_it_was, floors=(level.dressed_in(None),)))
    assert not flaws(afresh, 0).open_walls[thin].any()


@pytest.mark.parametrize("generator", ["cave", "bsp", "maze"])
def test_scattered_props_cut_no_way_however_many_there_are(moss, generator):
    dungeon = cave_in(moss, generator=generator, locks=1, doors=True)
    crowded = edits.scatter_props(dungeon, 0, amount=40)
    assert crowded.walkable(0).sum() < 0.95 * dungeon.walkable(0).sum()
    assert regions(crowded.walkable(0))[1] == regions(dungeon.walkable(0))[1]
    assert [each for each in workbench.check(crowded) if not each.is_note] == []
    assert dressed(crowded) is crowded


def test_props_are_as_dense_as_in_the_samples_and_go_with_a_roll(moss):
    dungeon = api.scatter_props(cave_in(moss, width=70, height=50), 0)
    cells = np.concatenate([cells_of_art(each.art).ravel() for each in moss.theme.samples])
    theirs = sum(
        bool(numbers_in([each]) & {sample_cave.BOULDER, sample_cave.CRYSTAL}) for each in cells
    )
    floor = sum(moss.theme.walkable(each.grounds).sum() for each in moss.theme.samples)
    expected = theirs / floor * dungeon.walkable(0).sum()
    assert len(dungeon.floors[0].props) == pytest.approx(expected, rel=0.35)
    assert api.roll(dungeon, 9).floors[0].props == ()


def test_a_stamped_prop_blocks_its_foot_and_travels_in_a_template(moss):
    dungeon = api.add_theme(workbench.new("dungeon", generator="none", width=30, height=14), moss)
    dungeon = api.set_theme(api.add_room(dungeon, 0, (2, 4, 7, 7)), 0, "moss")
    boulder = next(each for each in moss.theme.props if each.solid == ("..", "##"))
    placed = api.place_prop(dungeon, 0, boulder.name, (4, 6))
    assert cells_of(placed.walkable(0) != dungeon.walkable(0)).tolist() == [[4, 7], [5, 7]]
    template = api.template_of(placed, placed.floors[0].rooms[0], "Quarry")
    stamped = api.stamp(placed, 0, template, (16, 3))
    for x in (4, 19):
        assert sample_cave.BOULDER in numbers_in([tiles_on(stamped)[6, x]])
        assert not stamped.walkable(0)[7, x]
    rolled = api.save_template(placed, replace(template, least=2))
    rolled = api.tune(rolled, 0, generator="templates", width=60, height=40)
    assert len(rolled.floors[0].props) >= 3
    assert [each for each in workbench.check(rolled) if not each.is_note] == []
    cleared = api.remove(stamped, [each.id for each in stamped.floors[0].props])
    assert cleared.walkable(0).sum() == 2 * dungeon.walkable(0).sum()


def test_a_theme_that_is_learned_again_leaves_the_placed_props_as_they_are(moss):
    boulder = next(each for each in moss.theme.props if each.solid == ("..", "##"))
    crystal = next(each for each in moss.theme.props if each.solid == (".", "#"))
    cut = cut_prop("Cut", 1, Rect(0, 2, 2, 1))
    first = replace(moss, theme=replace(moss.theme, props=(*moss.theme.props, cut)))
    dungeon = api.place_prop(cave_in(first), 0, boulder.name, (4, 6))
    dungeon = api.place_prop(dungeon, 0, crystal.name, (14, 6))
    # Now the boulder is not found, and the crystal has its name.
    fewer = replace(moss.theme, props=(replace(crystal, name=boulder.name),))
    again = api.add_theme(dungeon, replace(moss, theme=fewer))
    assert again.floors[0].props == dungeon.floors[0].props
    assert (tiles_on(again) == tiles_on(dungeon)).all()
    kept = {each.name: each.in_the_open for each in again.themes[0].props}
    assert kept == {crystal.name: crystal.in_the_open, boulder.name: 0, "Cut": cut.in_the_open}


def test_a_prop_has_the_same_name_from_whatever_samples_it_is_learned(moss, tmp_path):
    other = learned(sample_cave.write_sample(tmp_path, 3), name="other").theme
    names = {each.picture: each.name for each in moss.theme.props}
    shared = [each for each in other.props if each.picture in names]
    assert len(shared) >= 3
    assert [each.name for each in shared] == [names[each.picture] for each in shared]


def test_a_renamed_theme_keeps_every_tile(moss):
    dungeon = dressed(api.paint(cave_in(moss), 0, [(x, 14) for x in range(8, 30)], "rock"))
    renamed = edits.rename_theme(dungeon, "moss", "Grotto")
    assert dressed(renamed) is renamed
    assert (tiles_on(renamed) == tiles_on(dungeon)).all()


def test_no_rim_is_drawn_across_a_way_and_one_set_by_hand_is_noted(tmp_path):
    # The room's last row is a rim, r. The artist let it run over one passage.
    rows = [
        "DDDDDDDDDDDDDDDDDDDDDD",
        *["DaaaaaaaaaaaaaaaaaaaaD"] * 3,
        "DrrrrrrrrrrrrrraaarrrD",
        *["DDDDDDDpDDDDDDDaaaDDDD"] * 3,
        *["DDDDDDDDDDDDDDDDDDDDDD"] * 6,
    ]
    floor = api.build_floor([[letter.islower() for letter in row] for row in rows])
    dungeon = api.add_theme(api.build_dungeon([floor]), learned_from_a_plan(tmp_path, *rows))
    dungeon = api.set_theme(dungeon, 0, "moss")
    assert numbers_in(tiles_on(dungeon)[4, 2:3]) == {ord("r") % 32}
    assert numbers_in(tiles_on(dungeon)[4, 7:8]) == {ord("a") % 32}
    assert not flaws(dungeon, 0).hidden.any()
    shut = edits.set_tiles(dungeon, 0, {(7, 4): shown_art(dungeon, 0).at(2, 4)})
    assert cells_of(flaws(shut, 0).hidden).tolist() == [[7, 4]]


def test_the_layers_of_a_map_refer_to_the_samples_tileset_and_come_back_as_set_tiles(moss):
    dungeon = cave_in(moss)
    tiled, cells = dressed_map(dungeon, 0, moss.theme.cell)
    assert cells.all()
    assert [each.path for each in tiled.tilesets] == [*moss.theme.tileset.tilesets]
    assert ["above" in each.properties for each in tiled.layers][-2:] == [False, True]
    x, y = dungeon.start.cell
    tiled.layers[1].gids[y, x] = 1 + sample_cave.CRYSTAL
    back = with_hand_tiles(dungeon, 0, tiled, np.pad([[True]], ((y, 29 - y), (x, 43 - x))))
    assert [each.cell for each in back.floors[0].set_tiles] == [(x, y)]
    again = dressed_map(back, 0, moss.theme.cell)[0]
    assert [each.gids.tolist() for each in again.layers] == [e.gids.tolist() for e in tiled.layers]


def test_a_theme_with_smaller_cells_is_enlarged_in_a_map_and_comes_back_as_it_was(moss):
    dungeon = cave_in(moss)
    small, large = (dressed_map(dungeon, 0, (side, side))[0] for side in (16, 24))
    (own,), (scaled,) = small.tilesets, large.tilesets
    assert (scaled.tile_size, scaled.columns, scaled.count) == ((24, 24), own.columns, own.count)
    pixels = sheet_pixels(dungeon.art[0])
    assert (read_pixels(scaled.sheet.data)[::3, ::3] == pixels[::2, ::2]).all()
    for each in (small, large):
        each.layers[1].gids[0, 0] = 1 + sample_cave.CRYSTAL
    corner = np.pad([[True]], ((0, 29), (0, 43)))
    assert with_hand_tiles(dungeon, 0, large, corner) == with_hand_tiles(dungeon, 0, small, corner)


def test_ldtk_refers_to_the_themes_picture_and_comes_back_unchanged(moss, tmp_path):
    dungeon, path = dressed(cave_in(moss)), tmp_path / "a.ldtk"
    workbench.save(dungeon, path)
    layers = json.loads(path.read_text())["levels"][0]["layerInstances"][::-1]
    assert [each["__identifier"] for each in layers[-2:]] == ["Things", "Over"]
    found = {}
    for layer in (each for each in layers if each["gridTiles"]):
        assert (tmp_path / layer["__tilesetRelPath"]).samefile(moss.art[0].path)
        for tile in layer["gridTiles"]:
            (x, y), (column, row) = np.array([tile["px"], tile["src"]]) // 16
            assert tile["t"] == row * sample_cave.COLUMNS + column
            found[y, x] = (*found.get((y, x), ()), (1, column, row, 0))
    assert found == dict(np.ndenumerate(tiles_on(dungeon)))
    assert workbench.merge(dungeon, path).floors == dungeon.floors


def layers_in(path):
    """The name, the opacity and the tiles of each layer of art, and whether it is above."""
    tiled = read_map(path.read_bytes(), path.parent, [])
    layers = (it for it in tiled.tile_layers if it.visible and "Details" not in it.name)
    return [(it.name, it.opacity, "above" in it.properties, it.gids.tolist()) for it in layers]


def test_the_layers_of_two_themes_stay_apart_in_ldtk_and_after_its_merge(moss, tmp_path):
    path = sample_cave.write_sample(tmp_path, width=24, height=20)
    path.write_text(path.read_text().replace('name="Ground"', 'name="Ground" opacity="0.5"'))
    dungeon = api.add_theme(cave_in(moss, floors=2), learned(path, name="pale"))
    dungeon = api.set_theme(api.set_theme(dungeon, 0, "moss"), 1, "pale")
    workbench.save(dungeon, path := tmp_path / "a.ldtk")
    project = json.loads(path.read_text())
    grounds = [
        next(it for it in level["layerInstances"][::-1] if it["gridTiles"])
        for level in project["levels"]
    ]
    assert [each["__opacity"] for each in grounds] == [1, 0.5]
    grounds[0]["gridTiles"][0].update(t=sample_cave.BONES, f=1)
    path.write_text(json.dumps(project))
    with pytest.warns(UserWarning, match="kept as art"):
        merged = workbench.merge(dungeon, path)
    assert merged.floors[1].layers is None
    for name, each in (("before.tmx", dungeon), ("after.tmx", merged)):
        workbench.save(api.set_theme(each, 0, "pale", (0, 0, 20, 20)), tmp_path / name)
    before, after = layers_in(tmp_path / "before.tmx"), layers_in(tmp_path / "after.tmx")
    assert [each[1:] for each in after] == [each[1:] for each in before]


def edited_in_ldtk(dungeon, path, edit):
    """Export, and let `edit` change the tiles of the layers, which it gets by their names."""
    workbench.save(dungeon, path)
    project = json.loads(path.read_text())
    layers = project["levels"][0]["layerInstances"]
    found = edit({each["__identifier"]: each["gridTiles"] for each in layers})
    path.write_text(json.dumps(project))
    return found


def test_a_tile_that_is_erased_in_ldtk_stays_erased(moss, tmp_path):
    dungeon, path = dressed(cave_in(moss)), tmp_path / "a.ldtk"
    tile = edited_in_ldtk(dungeon, path, lambda layers: layers["Over"].pop())
    x, y = np.array(tile["px"]) // 16
    merged, expected = workbench.merge(dungeon, path), tiles_on(dungeon)
    expected[y, x] = expected[y, x][:-1]
    assert tiles_on(merged).tolist() == expected.tolist()
    assert merged.floors[0].layers is None
    assert (merged.walkable(0) == dungeon.walkable(0)).all()
    assert workbench.merge(merged, path).floors == merged.floors


def test_a_props_tile_that_is_erased_in_ldtk_is_named_and_leaves_no_copy(moss, tmp_path):
    plain, path = dressed(cave_in(moss)), tmp_path / "a.ldtk"
    dungeon = api.scatter_props(plain, 0)
    area = dungeon.rect_of(dungeon.floors[0].props[0])

    def erase(layers):
        tiles = layers["Props"]
        tiles[:] = [it for it in tiles if not area.holds(tuple(np.array(it["px"]) // 16))]

    edited_in_ldtk(dungeon, path, erase)
    with pytest.warns(UserWarning, match=f"the tiles at {area.x}, {area.y}"):
        merged = workbench.merge(dungeon, path)
    assert tiles_on(merged).tolist() == tiles_on(dungeon).tolist()
    assert all(len(each.stack) == 1 for each in merged.floors[0].set_tiles)


def test_art_from_ldtk_keeps_its_side_of_the_things_in_tiled(moss, tmp_path):
    def paint(layers):
        for name in ("Ground", "Over"):
            layers[name][0].update(t=sample_cave.BONES, f=1)

    edited_in_ldtk(dungeon := cave_in(moss), path := tmp_path / "a.ldtk", paint)
    with pytest.warns(UserWarning, match="kept as art"):
        merged = workbench.merge(dungeon, path)
    workbench.save(merged, path := tmp_path / "a.tmx")
    layers = read_map(path.read_bytes(), tmp_path, []).layers
    shown = [each.name for each in layers if each.visible]
    assert shown[shown.index("Things") :] == ["Things", "Over", "Details above"]
    assert shown[shown.index("Things") - 1].startswith("Details")
    assert not any(each.type for each in layers)
    assert workbench.merge(merged, path).floors == merged.floors


def test_ldtk_keeps_the_offset_of_a_themes_layer(tmp_path):
    path = sample_cave.write_sample(tmp_path, width=24, height=20)
    path.write_text(path.read_text().replace('name="Walls"', 'name="Walls" offsetx="5"'))
    workbench.save(cave_in(learned(path)), tmp_path / "a.ldtk")
    layers = json.loads((tmp_path / "a.ldtk").read_text())["levels"][0]["layerInstances"]
    assert {it["__identifier"]: it["pxOffsetX"] for it in layers if it["pxOffsetX"]} == {"Walls": 5}


def test_an_export_has_the_largest_cell_of_its_themes(moss, tmp_path):
    coarse = replace(moss.theme, name="coarse", cell=(32, 32))
    dungeon = api.add_theme(cave_in(moss), ThemeWithArt(coarse, moss.art))
    workbench.save(api.set_theme(dungeon, 0, "coarse", (0, 0, 9, 9)), tmp_path / "a.tmx")
    assert 'tilewidth="32"' in (tmp_path / "a.tmx").read_text().partition("<tileset")[0]


def learned_from_a_plan(folder, *rows, mask="Collision"):
    """Learn from a map with a tile for each letter, of which the capitals block the way."""
    sample_cave.write_sample(folder, width=24, height=20)
    letters = np.array([list(map(ord, row)) for row in rows])
    gids = np.where(letters == ord(" "), 0, letters % 32 + 1)
    blocked = (letters < ord("a")) & (gids > 0)
    layers = (
        f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}"><data encoding="csv">'
        f"{','.join(map(str, cells.astype(int).flat))}</data></layer>"
        for name, cells in (("Tiles", gids), (mask, blocked))
    )
    (folder / "plan.tmx").write_text(
        f'<map orientation="orthogonal" width="{len(rows[0])}" height="{len(rows)}" tilewidth="16"'
        f' tileheight="16"><tileset firstgid="1" source="cave.tsx"/>{"".join(layers)}</map>'
    )
    return learned(folder / "plan.tmx")


def test_the_land_round_a_cave_is_wall_even_if_only_its_rim_blocks(tmp_path):
    rows = ["q" * 9] * 2 + ["qqQQQQQqq", *["qqQaaaQqq"] * 3, "qqQQQQQqq"] + ["q" * 9] * 2
    theme = learned_from_a_plan(tmp_path, *rows).theme
    assert theme.walkable(theme.samples[0].grounds).tolist() == [
        [c == "a" for c in r] for r in rows
    ]


@pytest.mark.parametrize("mask", ["Walkable", "Player collisions", "NoWalk"])
def test_a_layer_that_only_marks_the_walls_is_no_art(tmp_path, mask):
    rows = ["DDDDD", "DaaaD", "DaaaD", "DDDDD"]
    theme = learned_from_a_plan(tmp_path, *rows, mask=mask).theme
    assert [each.layer.name for each in theme.samples[0].art.layers()] == ["Tiles"]
    assert theme.walkable(theme.samples[0].grounds).tolist() == [
        [c == "a" for c in r] for r in rows
    ]


def test_the_face_of_a_wall_is_wall_even_if_only_its_foot_blocks(tmp_path):
    rows = ["eeeeeeee", "dddddddd", "DDDDDDDD", *["DaaaaDbD"] * 5, "DDDDDDDD"]
    theme = learned_from_a_plan(tmp_path, *rows).theme
    assert theme.walkable(theme.samples[0].grounds).tolist() == [
        [c in "ab" for c in r] for r in rows
    ]


def test_rooms_with_thin_walls_have_nothing_behind_them_and_no_wall_of_furniture(tmp_path):
    rows = ["DDDDDDDD  ", "DaaaaaaD  ", "DaEEaaaD  ", *["DaaaaaaD  "] * 2, "DDDDDDDD  "]
    dungeon = cave_in(learned_from_a_plan(tmp_path, *rows), generator="bsp", depth=1)
    cells, floor = tiles_on(dungeon), dungeon.walkable(0)
    assert numbers_in(cells[floor]) == {1}
    assert numbers_in(cells[~floor]) == {4}
    assert numbers_in(cells[~widened_by(floor, 2)]) == set()
