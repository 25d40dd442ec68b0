import numpy as np
import pytest

from workbench.art.autotile import AROUND, NO_TILE, cases_of, pick_tiles, plain_case
from workbench.art.layouts import LAYOUTS
from workbench.art.rules import TileChoice, TileRule, TileRules
from workbench.art.theme_file import ThemeWithArt, load_theme
from workbench.art.themes import Theme
from workbench.art.tiled import TilesetInArt, wang_set_of
from workbench.core import DocumentError
from workbench.core.model.sheets import Frame, Sheet
from workbench.grid.cells import Rect
from workbench.io.maps.tiled.records import TiledImage, TiledTileset, WangColor, WangSet

SUBJECTS = ["rock", "water", "bridge"]
CODES = np.random.default_rng(3).choice(3, (30, 40), p=[0.2, 0.7, 0.1])
WHOLE = Rect(0, 0, 40, 30)
BOX, SIDES, _, BLOB, _, CORNERS, _ = LAYOUTS


def block(layout, **fields):
    return TileRule("water", layout.tiles_at(Frame(1), 12, 8), layout.edges, **fields)


def cases_picked(rule, codes=CODES):
    rules = TileRules((rule,))
    case_by_frame = {tile.frame: tile.case for tile in rule.tiles}
    top = pick_tiles(rules, SUBJECTS, codes, Rect(0, 0, *codes.shape[::-1])).top
    assert np.array_equal(top == NO_TILE, codes != 1)
    return {(x, y): case_by_frame[rules.frames[top[y, x]]] for y, x in np.argwhere(codes == 1)}


@pytest.mark.parametrize("layout", LAYOUTS[1:], ids=lambda layout: str(layout.title))
def test_each_cell_gets_the_tile_that_fits_its_neighbours(layout):
    rule = block(layout, joins=("bridge",))
    assert sorted(tile.case for tile in rule.tiles) == cases_of(layout.edges)
    same = np.pad(CODES != 0, 1, mode="edge")
    for (x, y), case in cases_picked(rule).items():
        goes_on = [
            same[y + 1 + dy, x + 1 + dx] and same[y + 1 + dy, x + 1] and same[y + 1, x + 1 + dx]
            for dx, dy in AROUND
        ]
        if layout.edges == "corners" and not any(goes_on[1::2]):
            goes_on = [True] * 8
        bits = {"sides": range(0, 8, 2), "corners": range(1, 8, 2), "blob": range(8)}[layout.edges]
        assert [bool(case >> bit & 1) for bit in bits] == [goes_on[bit] for bit in bits]


@pytest.mark.parametrize("layout", [BOX, SIDES, CORNERS], ids=range(3))
def test_the_tiles_of_a_drawn_layout_meet_on_the_sheet(layout):
    cases = np.array(layout.rows)
    for here, there, bits in (
        (cases[:, :-1], cases[:, 1:], ((1, 7), (2, 6), (3, 5))),
        (cases[:-1], cases[1:], ((3, 1), (4, 0), (5, 7))),
    ):
        for own, other in bits:
            assert np.array_equal(here >> own & 1, there >> other & 1)


def test_a_missing_case_takes_the_nearest():
    tiles = tuple(tile for tile in block(BLOB).tiles if tile.case in (255, 124, 0))
    pond = np.pad(np.ones((3, 3), int), 1)
    picked = cases_picked(TileRule("water", tiles, "blob"), pond)
    assert (picked[2, 2], picked[2, 1], picked[1, 1], picked[1, 2]) == (255, 124, 124, 255)


def test_variants_follow_their_weights_and_stay_in_their_places():
    tiles = tuple(TileChoice(Frame(1, n), weight=weight) for n, weight in enumerate((3, 1, 0)))
    rules, codes = TileRules((TileRule("rock", tiles),)), np.zeros((100, 100), int)
    top = pick_tiles(rules, SUBJECTS, codes, Rect(0, 0, 100, 100)).top
    assert np.bincount(top.ravel(), minlength=3) / top.size == pytest.approx(
        [0.75, 0.25, 0], abs=0.02
    )
    part = Rect(17, 40, 9, 5)
    assert np.array_equal(pick_tiles(rules, SUBJECTS, codes, part).top, top[part.slices])


def test_what_a_rule_lies_on_is_drawn_under_it_and_follows_a_new_name():
    rules = TileRules((TileRule("rock", (TileChoice(Frame(2)),)), block(BOX, lies_on="rock")))
    rules = rules.renamed({"rock": "stone"})
    under = pick_tiles(rules, ["stone", *SUBJECTS[1:]], CODES, WHOLE).under
    assert np.array_equal(under == rules.frames.index(Frame(2)), CODES == 1)
    assert rules.renamed({"stone": ""}).rules == (block(BOX),)


def test_a_block_must_fit_on_the_sheet():
    with pytest.raises(DocumentError, match="12×4"):
        BLOB.tiles_at(Frame(1, 1), 12, 8)


@pytest.mark.parametrize("layout", [SIDES, BLOB, CORNERS], ids=range(3))
def test_a_rule_survives_being_a_wang_set(layout):
    rule = block(layout)
    wang_set = wang_set_of(
        rule, WangColor("water"), {t.frame: t.frame.row * 12 + t.frame.column for t in rule.tiles}
    )
    tiled = TilesetInArt(TiledTileset("t", (8, 8), TiledImage("/a.png", 96, 64)), ())
    back = tiled.wang_rule(TileRule("water"), wang_set, 1)
    # Tiled has no id for the tile on which nothing goes on.
    assert set(back.tiles) == {t for t in rule.tiles if t.case != plain_case(0, layout.edges)}
    assert back.edges == layout.edges


def test_of_two_wang_colours_only_the_later_has_the_edges():
    ids = {0: (0, 1) * 4, 1: (0, 2) * 4, 2: (0, 1, 0, 1, 0, 2, 0, 2)}
    wang_set = WangSet("ground", "corner", (WangColor("sand"), WangColor("brick")), ids)
    tiled = TilesetInArt(TiledTileset("t", (8, 8), TiledImage("/a.png", 96, 64)), ())
    sand, brick = (tiled.wang_rule(TileRule(""), wang_set, color) for color in (1, 2))
    assert (sand.edges, [tile.frame.column for tile in sand.tiles]) == ("none", [0])
    assert (brick.edges, [tile.frame.column for tile in brick.tiles]) == ("corners", [1, 2])


def test_saved_rules_bring_their_art_into_another_document(tmp_path):
    sheet = Sheet(1, "tiles", (tmp_path / "art" / "a.png").as_posix(), frame_size=(8, 8))
    theme = Theme("a", TileRules((block(BOX),)))
    ThemeWithArt(theme, (sheet, Sheet(2, "unused"))).save(tmp_path / "a.theme")
    assert '"art/a.png"' in (tmp_path / "a.theme").read_text()
    theme, art = load_theme(tmp_path / "a.theme").added_to((Sheet(1, "theirs"),))
    assert [(each.id, each.path) for each in art] == [(1, ""), (2, sheet.path)]
    assert {frame.sheet for frame in theme.tileset.frames} == {2}
