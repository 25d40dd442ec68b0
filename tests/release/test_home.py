"""What a release kept outside documents: games, templates, tile assignments, a page's progress."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.release.stored import SAMPLES, SECOND
from tests.tiled_maps import pixels_in
from workbench import dungeon, sokoban
from workbench.art.theme_file import load_theme
from workbench.dungeon.template_library import read_library
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.saved_games import SavedGames
from workbench.sokoban.play.scores import Scores

STORED = SAMPLES / SECOND


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(STORED / "home", home, dirs_exist_ok=True)


def test_records_games_and_bookmarks_stay():
    pack, database = sokoban.load(STORED / "pack.sok"), GameDatabase()
    board, scores, games = pack.levels[0].board, Scores(database), SavedGames(database)
    assert (scores.best(board), scores.solutions(board)) == ((3, 2), ("rRR",))
    kept = [(game.moves, game.drags, game.name) for game in games.of(board)]
    assert kept == [("rR*R", ((0, 2),), ""), ("dr*", (), "Below")]
    assert games.bookmark("pack.sok", pack) == (2, "forward")


def test_the_template_library_keeps_its_rooms_and_their_types():
    library = read_library()
    (template,) = library.templates
    assert template in dungeon.templates_of(workbench.load(STORED / "keep.dungeon"))
    assert {"spike trap", "Boss key"} <= {each.name for each in library.types if each.sprite}


def test_a_tile_assignment_draws_the_same(qapp, tmp_path):
    theme, art = load_theme(STORED / "assigned.tilerules").added_to(())
    assigned = replace(workbench.load(STORED / "assigned.dungeon"), tileset=theme.tileset, art=art)
    workbench.save(assigned, tmp_path / "now.png", torchlight=False)
    released = pixels_in(STORED / "shown" / "assigned.1.png")
    np.testing.assert_array_equal(pixels_in(tmp_path / "now.png"), released)


def test_a_dungeons_assignment_is_listed_as_a_theme():
    opened = workbench.load(STORED / "assigned.dungeon")
    (theme,) = opened.themes
    terrains = [each for each in opened.tileset.rules if each.subject.startswith("terrain:")]
    assert theme.name == opened.art[0].name
    assert list(theme.tileset.rules) == terrains
    assert dungeon.set_theme(opened, 0, theme.name).floors[0].dressing.art.frames


def test_a_new_page_goes_on_from_the_progress_of_an_old_one(qapp, browser, tmp_path):
    rows = ["#####|#@$.#|#####", "#######|#@ $ .#|#######"]
    levels = tuple(sokoban.Level(sokoban.Board.parse(each), "Hall") for each in rows)
    workbench.save(sokoban.Collection(levels, "Mine"), tmp_path / "pack.html")
    page = browser.new_page(offline=True, reduced_motion="reduce")
    page.add_init_script(f"Object.assign(localStorage, {(STORED / 'page.json').read_text()})")
    page.goto((tmp_path / "pack.html").as_uri())
    assert (page.inner_text("#title"), page.text_content("#solved")) == ("2. Hall", "1 of 2 solved")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#message").startswith("Solved in 3 moves")
