"""The findings that the random games do not cover, their rank, and accepting them."""

import pytest
from PIL import Image

import workbench
from tests.game.games import (
    BY_CELL,
    ROOM,
    WALLS,
    door,
    found,
    load,
    start,
    thing,
    write_map,
    write_world,
)
from workbench import game as games
from workbench.game import playing

RULES = WALLS + start() + BY_CELL


def test_the_example_has_its_planted_faults(tmp_path):
    assert found(games.copy_example(tmp_path / "isle")) == [
        ("key-behind-lock", "error", "lighthouse"),
        ("link-missing-map", "error", "meadow"),
        ("link-blocked", "error", "shop"),
        ("map-unreachable", "warning", "cave"),
        ("no-way-back", "warning", "inn"),
        ("hole-in-wall", "warning", "shop"),
    ]


def test_the_walk_through_of_the_manual_mends_the_example(tmp_path):
    games.copy_example(tmp_path)
    for name, old, new in (
        ("meadow", "caev", "cave"),
        ("shop", 'name="y" type="int" value="3"', 'name="y" type="int" value="5"'),
        ("lighthouse", 'x="128" y="16"', 'x="128" y="64"'),
    ):
        file = tmp_path / "maps" / f"{name}.tmx"
        file.write_text(file.read_text().replace(old, new))
    assert [each[0] for each in found(workbench.load(tmp_path))] == ["no-way-back", "hole-in-wall"]


def test_a_broken_door_is_ranked_by_whether_a_player_gets_to_it(tmp_path):
    doors = (door(x, 1, "gone,1,1") for x in (2, 3, 4))
    write_map(tmp_path, "a", "###### #..#.# ######", *doors)
    write_map(tmp_path, "b", ROOM, door(1, 1, "gone,1,1"))
    broken = [each[1:] for each in found(load(tmp_path, RULES)) if each[0] == "link-missing-map"]
    assert broken == [("error", "a"), ("warning", "b"), ("note", "a"), ("note", "a")]


def test_doors_that_all_stand_in_walls_are_walked_into(tmp_path):
    write_map(tmp_path, "a", ROOM, door(2, 0, "b,2,3"))
    write_map(tmp_path, "b", ROOM, door(2, 4, "a,2,1"))
    assert found(load(tmp_path, RULES)) == []
    assert [each[0] for each in found(load(tmp_path, RULES + 'enter = "on"'))] == [
        "door-unreachable",
        "map-cut-off",
    ]


def test_a_thin_door_is_touched_from_both_its_sides(tmp_path):
    at_the_foot_of_a_wall = door(2, 0.875, "b,2,2", size=(1, 0.0625))
    across_a_gap = door(1.625, 4, "a,2,2", size=(0.75, 0.125))
    write_map(tmp_path, "a", ROOM, at_the_foot_of_a_wall)
    write_map(tmp_path, "b", "##### #...# #...# #...# #..##", across_a_gap)
    game = load(tmp_path, RULES)
    assert found(game) == []
    assert games.route(game, ("a", (2, 2)), ("b", (2, 2)))[1:] == [("a", (2, 1)), ("b", (2, 2))]


def test_a_reference_field_that_no_door_has_is_reported_by_its_line(tmp_path):
    write_map(tmp_path, "a", ROOM, door(1, 1, "a,2,2"))
    game = load(tmp_path, WALLS + '[[link]]\nfrom = { class = "door" }\nref = "traget"')
    (problem,) = (each for each in workbench.check(game) if each.code == "rule-matches-nothing")
    assert problem.source()[1] == 5


def test_a_setting_below_a_table_is_told_where_it_belongs(tmp_path):
    write_map(tmp_path, "a", ROOM)
    with pytest.raises(workbench.DocumentError, match="line 8: start must stand above"):
        load(tmp_path, WALLS + BY_CELL + start())


def test_setting_the_start_takes_away_the_drafts_hint(tmp_path):
    write_map(tmp_path, "a", ROOM)
    draft = games.draft(tmp_path)
    assert "# start" in draft.text
    assert games.start_at(draft, "a", (1, 1)).text.count("start") == 1


def test_a_landing_on_a_door_is_reported_unless_it_is_the_games_habit(tmp_path):
    write_map(tmp_path, "a", ROOM, door(3, 1, "b,1,1"))
    write_map(tmp_path, "b", ROOM, door(1, 1, "a,2,1"))
    assert found(load(tmp_path, RULES)) == [("link-onto-door", "warning", "a")]
    write_map(tmp_path, "a", ROOM, door(3, 1, "b,1,1"), door(3, 3, "b,1,3"))
    write_map(tmp_path, "b", ROOM, door(1, 1, "a,3,1"), door(1, 3, "a,3,3"))
    assert found(load(tmp_path, RULES)) == []


def test_what_the_story_does_is_declared(tmp_path):
    write_map(tmp_path, "a", "####### #.#.#.# #######", thing(2, 1, "boulder"), door(5, 1, "a,1,1"))
    write_map(tmp_path, "dream", ROOM)
    assert [each[0] for each in found(load(tmp_path, RULES))] == [
        "door-unreachable",
        "map-unreachable",
    ]
    story = '[[opens]]\nat = { class = "boulder" }\n[[opens]]\nmap = "a"\narea = "4,1,1,1"\n'
    assert found(load(tmp_path, f'{RULES}{story}[[entrance]]\nmap = "dr*"')) == []


@pytest.mark.parametrize(
    ("drawing", "holes"),
    [
        ("#### #... #..# ####", [((3, 1),)]),
        ("#### #... #... #... ####", []),
        ("..... " * 5, []),
        ("....... .#####. .#...#. .#..... .#####. .......", [((5, 3),)]),
    ],
)
def test_a_hole_is_a_narrow_gap_in_what_is_otherwise_walled_in(tmp_path, drawing, holes):
    write_map(tmp_path, "a", drawing)
    problems = workbench.check(load(tmp_path, WALLS + start("a", "2,2")))
    assert [each.cells for each in problems if each.code == "hole-in-wall"] == holes


@pytest.mark.parametrize(("corner", "words"), [((85, 0), "by 5 px"), ((80, 16), "has a wall")])
def test_edges_that_do_not_line_up(tmp_path, corner, words):
    write_map(tmp_path, "a", "##### #.... #...# #...# #####")
    write_map(tmp_path, "b", "##### ....# #...# #...# #####")
    write_world(tmp_path, a=(0, 0), b=corner)
    problems = workbench.check(load(tmp_path, WALLS + start() + 'edges = "walk"'))
    (problem,) = (each for each in problems if each.code == "edge-mismatch")
    assert (problem.map, problem.severity) == ("a", "warning")
    assert words in problem.message


def test_missing_pictures_and_tiles_and_a_damaged_map(tmp_path):
    Image.new("RGB", (32, 16)).save(tmp_path / "two.png")
    write_map(tmp_path, "a", "#o.v", door(2, 0, "c,0,0"), picture="two.png")
    write_map(tmp_path, "b", "#...", picture="gone.png")
    (tmp_path / "c.tmx").write_text("<map>\n<layer>\n</map>")
    problems = workbench.check(load(tmp_path, WALLS + BY_CELL))
    assert [(each.code, each.map, each.cells) for each in problems if not each.is_note] == [
        ("missing-picture", "b", ()),
        ("map-unreadable", "c", ()),
        ("missing-tile", "a", ((3, 0),)),
    ]
    assert problems[1].source() == (tmp_path / "c.tmx", 3)
    (tmp_path / "all.world").write_text("{")
    assert ("missing-file", "warning", None) in found(workbench.load(tmp_path))


@pytest.mark.parametrize("ids", [(1, 2), (None, None)])
def test_a_finding_stays_accepted_when_its_map_is_edited_around_it(tmp_path, ids):
    write_map(tmp_path, "a", ROOM, door(2, 2, "gone,1,1", id=ids[0]))
    assert found(games.accept(load(tmp_path, RULES), "Not built yet")) == []
    wider = "######## " + "#......# " * 3 + "########"
    write_map(
        tmp_path, "a", wider, door(6, 3, "gone,1,1", id=ids[1]), door(3, 2, "gone,1,1", id=ids[0])
    )
    (new,) = workbench.check(game := workbench.load(tmp_path))
    assert new.cells == ((6, 3),)
    assert [each.reason for each in games.accept(game, "Later").recorded] == [
        "Not built yet",
        "Later",
    ]


def test_only_what_has_changed_is_read_again(tmp_path):
    write_map(tmp_path, "a", ROOM, door(2, 2, "b,1,1"))
    write_map(tmp_path, "b", ROOM, door(2, 2, "a,1,1"))
    game = load(tmp_path, RULES)
    assert (found(game), games.refresh(game)) == ([], game)
    write_map(tmp_path, "b", "## ##")
    after = games.refresh(game)
    assert after.survey("a") is game.survey("a")
    assert found(after)[0] == ("link-blocked", "error", "a")
    (tmp_path / "b.tmx").unlink()
    assert found(games.refresh(after)) == [("link-missing-map", "error", "a")]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('maps = "*.tmx"\nblocks = [', "line 2: this is not valid TOML"),
        ("# nothing", "line 1: say which maps"),
        ('\nmaps = "*.tmj"', "line 2: no map is found"),
        (WALLS + "edge = 1", "line 3: edge is not known here; is edges meant"),
        (WALLS + 'edges = "run"', "line 3: edges must be one of walk, jump"),
        ('maps = "*"\nblocks = [\n{ layer = "a" },\n{ klass = "b" },\n]', "line 4: klass is not"),
        (WALLS + start("a", "1"), "line 3: cell must be numbers"),
        (
            WALLS + BY_CELL + BY_CELL.replace('"{x},{y}"\n', '"{x},{z}"\n'),
            "line 12: nothing captures {z}",
        ),
        (WALLS + BY_CELL + 'land = "near"', "line 8: land must be one of"),
        (WALLS + BY_CELL + 'pixel = "1,1"', "line 8: give cell or pixel"),
        (WALLS + "\n[[link]]\n", "line 4: from is missing"),
        ('maps = "*"\n[blocks]\nlayer = []', "line 3: a pattern"),
        (WALLS + "link = 3", "line 3: a table"),
        (WALLS + 'external = """\na\n"""\nthings = [\n]\nedges = 1', "line 8: edges must be"),
        (WALLS + 'external = "{a}{b}*{c}"', "line 3: a pattern may have 8 stars"),
        pytest.param(WALLS + "a = " + "[" * 150 + "]" * 150, "values are nested", id="lists"),
        pytest.param(WALLS + "a." * 999 + "a = 1", "values are nested", id="dots"),
        pytest.param(WALLS + "edges = 1 #" + "x" * 2**18, "field edges: edges", id="long"),
    ],
)
def test_a_mistake_in_the_rules_has_its_line(tmp_path, rules, message):
    write_map(tmp_path, "a", ROOM)
    with pytest.raises(ValueError, match=rf"workbench\.toml: {message}"):
        load(tmp_path, rules)


@pytest.mark.parametrize("locked", ["b", "*"])
def test_locks_on_doors_in_walls_change_neither_other_doors_nor_landings(tmp_path, locked):
    def row(y, to):
        return [door(x, y, to, f"n{x}") for x in (1, 2, 3)]

    yard = "##### #...# ##### #...# #...# #####"
    write_map(tmp_path, "a", ROOM, *row(4, "b"), thing(2, 2, "key"))
    write_map(tmp_path, "b", yard, *row(2, "a"), door(2, 0, "c", "up"))
    write_map(tmp_path, "c", ROOM, door(2, 4, "b", "up"))
    link = '[[link]]\nfrom = { name = "{n}", has = { to = "{m}" } }\nmap = "{m}"\n'
    rules = WALLS + start() + link + 'to = { name = "{n}" }\nland = "beside"\n'
    landings = [each.usable for each in games.links(load(tmp_path, rules))]
    rules += f'[[lock]]\nat = {{ has = {{ to = "{locked}" }} }}\nneeds = "k"\n'
    game = load(tmp_path, rules + '[[key]]\nat = { class = "key" }\ngives = "k"\n')
    assert [each.usable for each in games.links(game)] == landings
    assert found(game) == []


def test_a_rule_that_matches_nothing_has_its_line(tmp_path):
    write_map(tmp_path, "a", ROOM)
    problems = workbench.check(load(tmp_path, WALLS + start("b") + 'alias = { X = "y" }' + BY_CELL))
    assert {(each.code, each.source()[1]) for each in problems if not each.is_note} == {
        ("start-missing", 3),
        ("rule-matches-nothing", 4),
        ("rule-matches-nothing", 6),
    }


def test_a_single_table_stands_for_a_list_of_one(tmp_path):
    write_map(tmp_path, "a", ROOM)
    (problem, _) = workbench.check(load(tmp_path, 'maps = "*"\n[blocks]\nlayer = "none"'))
    assert (problem.code, problem.source()[1]) == ("rule-matches-nothing", 3)


def test_saving_keeps_comments_and_line_ends_and_still_finds_the_maps(tmp_path):
    write_map(tmp_path, "a", ROOM)
    text = f"# Ours\n{WALLS}# The doors{BY_CELL}".replace("\n", "\r\n")
    (file := tmp_path / "workbench.toml").write_bytes(b"\xef\xbb\xbf" + text.encode())
    game = games.start_at(workbench.load(tmp_path), "a", (2, 2))
    workbench.save(game, file)
    lines = file.read_bytes().decode().split("\r\n")
    assert [line for line in lines if line and not line.startswith("start")] == text.splitlines()
    assert lines[lines.index("[[link]]") - 1] == "# The doors"
    (tmp_path / "other").mkdir()
    workbench.save(game, tmp_path / "other" / "copy.toml")
    with pytest.warns(UserWarning, match="outside its folder"):
        assert workbench.load(tmp_path / "other" / "copy.toml").maps == ["a"]


def test_keys_fit_in_any_case_and_are_named_as_written(tmp_path):
    gates = thing(3, 1, "gate", key="RUBY"), thing(4, 1, "gate", key="OldIron")
    write_map(tmp_path, "a", "####### #.....# #######", thing(2, 1, "key", key="Ruby"), *gates)
    rules = """
[[lock]]
at = { class = "gate", has = { key = "{k}" } }
needs = "{k}"
[[key]]
at = { class = "key", has = { key = "{k}" } }
gives = "{k}"
"""
    game = load(tmp_path, WALLS + start() + rules)
    (problem,) = workbench.check(game)
    assert "the key “OldIron”" in str(problem.message)
    assert problem.about == "oldiron"
    walker, said = playing.begun(game, None), []
    for _ in range(3):
        before, walker = walker, playing.moved(game, walker, (1, 0))
        said.append(str(playing.news(game, before, walker)))
    assert said[0] == "You have the key “Ruby”"
    assert said[2] == "It is locked. It needs the key “OldIron”"


LOCKS = """
[[lock]]
at = { class = "gate", name = "{k}" }
needs = "{k}"
[[key]]
at = { class = "key", name = "{k}" }
gives = "{k}"
used_up = true
"""
GOAL = WALLS + start() + 'goals = [{ class = "exit" }]\n'


def messages(game):
    return "\n".join(each.message for each in workbench.check(game))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('maps = "*.tmx"', "Walls were not checked"),
        (WALLS + 'things = [{ class = "chest" }]', "this rule picks nothing"),
        (WALLS + 'edges = "walk"', "no two maps touch"),
        (WALLS + '[[opens]]\nmap = "b"\narea = "1,1,1,1"', "no map has this name"),
        (WALLS + start("a", "0,0"), "this place is in a wall"),
        (WALLS + start("a", "9,9"), "this place is off the map"),
        (WALLS + 'start = { map = "a", to = { name = "x" } }', "the map has no such place"),
        (WALLS + BY_CELL.replace('cell = "{x},{y}"', 'to = { name = "{x}" }'), "no place “7”"),
        (WALLS + BY_CELL, "lands at (7, 7), off its 5×5 cells"),
        (WALLS, "None of the game's pictures was found"),
    ],
)
def test_what_the_rules_leave_open_or_get_wrong_is_said(tmp_path, rules, words):
    write_map(tmp_path, "a", ROOM, door(2, 2, "a,7,7"), picture="gone.png")
    assert words in messages(load(tmp_path, rules))


def test_a_missing_tileset_is_reported_once(tmp_path):
    for name in "ab":
        path = write_map(tmp_path, name, ROOM)
        lost = '<tileset firstgid="9" source="gone.tsx"/><layer'
        path.write_text(path.read_text().replace("<layer", lost))
    assert found(load(tmp_path, WALLS)) == [("missing-file", "warning", "a")]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("#.kG.Ge#", "No player comes to “a” with the key"),
        ("#..#k.e#", "“a” cannot be walked to"),
    ],
)
def test_keys_that_do_not_serve(tmp_path, row, words):
    write_hall(tmp_path, row)
    assert words in messages(load(tmp_path, GOAL + LOCKS))


def test_a_key_that_can_be_wasted_is_a_dead_end_unless_the_search_gives_up(tmp_path, monkeypatch):
    write_hall(tmp_path, "#.k.G.e#", thing(1, 2, "gate", "a"))
    assert "Using a key on “a” can leave the goal" in messages(load(tmp_path, GOAL + LOCKS))
    monkeypatch.setattr("workbench.walk.orders.MOST_BITS", 0)
    monkeypatch.setattr("workbench.walk.reach.MOST_WORK", 0)
    assert "Dead ends were not all checked" in messages(load(tmp_path, GOAL + LOCKS))


def write_hall(folder, row, *more):
    """Write a row of keys, gates and an exit, with an alcove under its first cell."""
    sorts = {"k": "key", "G": "gate", "e": "exit"}
    things = [thing(x, 1, sorts[sign], "a") for x, sign in enumerate(row) if sign in sorts]
    wall = "#" * len(row)
    write_map(folder, "a", f"{wall} {row} #.{wall[2:]} {wall}", *things, *more)
