"""LDtk's auto-layer rules, against a plain reading of them one cell at a time."""

import json
from itertools import product

import numpy as np
import pytest
from PIL import Image

import workbench
from tests.themed import learned
from workbench import dungeon as api
from workbench.core import DocumentError
from workbench.dungeon.themes.dressing import dressed, shown_art

SIDE, COLUMNS, WALL, WATER, ANYTHING, WET = 8, 4, 1, 2, 1_000_001, 2000
OPAQUE = (5, 6)
GRID = np.array([[1] * 9, *[[1, 0, 0, 2, 2, 0, 0, 0, 1]] * 2, *[[1] + [0] * 7 + [1]] * 2, [1] * 9])


def project(folder, groups):
    Image.new("RGBA", (COLUMNS * SIDE,) * 2, "teal").save(folder / "tiles.png")
    sheet = {"uid": 2, "relPath": "tiles.png", "tileGridSize": SIDE, "__cWid": COLUMNS}
    sheet["cachedPixelData"] = {"opaqueTiles": "".join("01"[n in OPAQUE] for n in range(16))}
    values = [
        {"value": 1, "identifier": "walls"},
        {"value": 2, "identifier": "water", "groupUid": 1},
    ]
    layer = {"uid": 1, "identifier": "Walls", "gridSize": SIDE, "intGridValues": values}
    shown = {"__type": "IntGrid", "__identifier": "Walls", "layerDefUid": 1, "__gridSize": SIDE}
    shown |= {"__cWid": 9, "__cHei": 6, "intGridCsv": GRID.ravel().tolist(), "__tilesetDefUid": 2}
    shown |= {"optionalRules": [7], "autoLayerTiles": [{"px": [0, 0], "src": [0, 0]}]}
    level = {"identifier": "A", "iid": "a", "pxWid": 72, "pxHei": 48, "layerInstances": [shown]}
    defs = {"tilesets": [sheet], "layers": [layer | {"autoRuleGroups": groups}]}
    path = folder / "a.ldtk"
    path.write_text(json.dumps({"jsonVersion": "1.5.3", "defs": defs, "levels": [level]}))
    return path


def random_rule(dice):
    def one_of(*choices):
        return choices[dice.integers(len(choices))]

    wanted = [0] * 14 + [WALL, -WALL, WATER, ANYTHING, -ANYTHING, WET, -WET]
    first, is_stamp = int(dice.integers(3) + COLUMNS * dice.integers(3)), dice.random() < 0.3
    return {
        "pattern": [one_of(*wanted) for _ in range(9)],
        "tileRectsIds": [[first, first + 1, first + COLUMNS] if is_stamp else [first]],
        "tileMode": "Stamp" if is_stamp else "Single",
        **{name: one_of(False, True) for name in ("flipX", "flipY", "breakOnMatch")},
        **{name: one_of(0, 1) for name in ("pivotX", "pivotY", "xOffset", "yOffset")},
        **{name: one_of(1, 1, 2) for name in ("xModulo", "yModulo")},
        "checker": one_of("None", "None", "Horizontal", "Vertical"),
        "outOfBoundsValue": one_of(None, WALL),
    }


def fits(rule, values, x, y, across, down):
    column = (
        x + y // rule["yModulo"] % 2 if rule["checker"] == "Horizontal" else x - rule["xOffset"]
    )
    row = y + x // rule["xModulo"] % 2 if rule["checker"] == "Vertical" else y - rule["yOffset"]
    for (dy, dx), wanted in zip(product((-1, 0, 1), repeat=2), rule["pattern"], strict=True):
        value = values.get((x + dx * across, y + dy * down), rule["outOfBoundsValue"])
        holds = {ANYTHING: value != 0, WET: value == WATER}.get(abs(wanted), value == abs(wanted))
        if wanted and (value is None or holds != (wanted > 0)):
            return False
    return not (column % rule["xModulo"] or row % rule["yModulo"])


def by_the_book(rules, values):
    laid = {cell: [] for cell in values}
    for x, y in values:
        for rule in rules:
            ids, found = rule["tileRectsIds"][0], False
            for down, across in product((1, -1)[: 1 + rule["flipY"]], (1, -1)[: 1 + rule["flipX"]]):
                if not (found and rule["breakOnMatch"]) and fits(rule, values, x, y, across, down):
                    found, pivot = True, [rule[f"pivot{a}"] * (len(ids) > 1) for a in "XY"]
                    for number in ids:
                        dy, dx = divmod(number - ids[0], COLUMNS)
                        cell = x + (dx - pivot[0]) * across, y + (dy - pivot[1]) * down
                        flips = 4 * (across < 0) + 2 * (down < 0)
                        laid.get(cell, []).append((number % COLUMNS, number // COLUMNS, flips))
            if found and (rule["breakOnMatch"] or set(ids) & set(OPAQUE)):
                break
    return laid


@pytest.mark.parametrize("seed", range(8))
def test_rules_lay_what_a_plain_reading_of_them_gives_also_after_an_edit(tmp_path, seed):
    dice = np.random.default_rng(seed)
    rules = [random_rule(dice) for _ in range(6)]
    idle = {"uid": 8, "isOptional": True, "rules": [{"pattern": [0], "tileRectsIds": [[15]]}]}
    groups = [idle, {"rules": rules[:3]}, {"uid": 7, "isOptional": True, "rules": rules[3:]}]
    theme = learned(project(tmp_path, groups), blocking="Walls")
    floor = api.build_floor(dice.choice([0, 1, 4], (14, 30)))
    dungeon = api.set_theme(api.add_theme(api.build_dungeon([floor]), theme), 0, "moss")
    dungeon = dressed(api.paint(dungeon, 0, [(3, 3), (4, 3)], "deep_water"))
    tiles, art = dungeon.floors[0].tiles, shown_art(dungeon, 0)
    values = {(x, y): {0: WALL, 1: 0, 4: WATER}[each] for (y, x), each in np.ndenumerate(tiles)}
    expected = by_the_book(rules, values)
    assert sum(map(len, expected.values())) > 20
    for cell, own in expected.items():
        assert len(own) > 8 or sorted(tile[2:] for tile in art.at(*cell)) == sorted(own), cell


def test_the_first_rule_is_on_top_and_chance_is_kept_to(tmp_path):
    rules = [
        {
            "pattern": [0],
            "tileRectsIds": [[1]],
            "chance": 0.25,
            "breakOnMatch": False,
            "alpha": 0.5,
        },
        {"pattern": [0], "tileIds": [2, 3]},
    ]
    theme = learned(project(tmp_path, [{"rules": rules}]))
    art = shown_art(api.set_theme(api.add_theme(workbench.new("dungeon"), theme), 0, "moss"), 0)
    assert {tuple((t.column, t.layer.opacity) for t in each) for each in art.stacks} == {
        *[((2, 100),), ((3, 100),), ((2, 100), (1, 50)), ((3, 100), (1, 50))]
    }
    assert (art.layers()[-1].picks >= 0).mean() == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"pattern": [0] * 121}, "pattern"),
        ({"checker": "Diagonal"}, "checker"),
        ({"active": False}, "no auto-layer"),
    ],
)
def test_rules_that_cannot_be_used_are_refused_by_name(tmp_path, rule, cause):
    path = project(tmp_path, [{"rules": [{"pattern": [0], "tileRectsIds": [[1]], **rule}]}])
    with pytest.raises(DocumentError, match=f"a.ldtk.*{cause}"):
        learned(path)
