"""Stocking rooms from tables, and the dice in them."""

import random
import re
from collections import Counter

import pytest

import workbench
from workbench import dungeon as api
from workbench.core import DocumentError
from workbench.dungeon.analysis.caverns import caverns
from workbench.dungeon.stocking.tables import roll_dice

TABLES = """
names = [{ text = "Cellar", depth = 1, furniture = ["barrel"] }, { text = "Vault", depth = [2, 9] }]
descriptions = ["It is {cold|hot}, with {{braces}}."]
encounters = ["{2d6+depth*100} {beasts}"]
beasts = ["rats", { text = "never", weight = 0 }]
[chance]
encounters = 100
treasure = 0
"""


def told(dungeon):
    return {
        room.rect: (room.name, room.text, [(t.type, t.text) for t in dungeon.contents(k, room)])
        for k, floor in enumerate(dungeon.floors)
        for room in floor.rooms
    }


def test_dice_have_the_spread_of_real_ones():
    dice = random.Random(1).random
    rolls = Counter(roll_dice("2d6 - 1", 1, dice) for _ in range(3600))
    for total in range(2, 13):
        assert rolls[total - 1] == pytest.approx(100 * (6 - abs(7 - total)), abs=60)
    assert {roll_dice("d2 × 10 + 2*depth", 3, dice) for _ in range(40)} == {16, 26}


def test_the_users_tables_are_rolled_by_depth_and_go_with_the_dungeon(tmp_path):
    (path := tmp_path / "mine.toml").write_text(TABLES, "utf-8-sig", newline="\r\n")
    workbench.save(workbench.new("dungeon", floors=2, tables=path), tmp_path / "a.dungeon")
    path.unlink()
    made = api.stock(workbench.load(tmp_path / "a.dungeon"), 5)
    for depth, (floor, name) in enumerate(zip(made.floors, ("Cellar", "Vault"), strict=True), 1):
        assert {room.name for room in floor.rooms} == {name}
        assert {room.text for room in floor.rooms} == {
            f"It is {x}, with {{braces}}." for x in ("cold", "hot")
        }
        counts = [
            int(re.fullmatch(r"(\d+) rats", each.text)[1]) for each in floor.of_type("monster")
        ]
        assert len(counts) == len(floor.rooms) - (depth == 1)
        assert all(2 <= count - 100 * depth <= 12 for count in counts)
        assert bool(floor.of_type("Barrel")) == (depth == 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('names = ["{2x6}"]', r"names\[0\]: \{2x6\} is neither dice"),
        ('names = ["{99999d6}"]', "neither dice"),
        ('names = ["{a}"]\na = ["{names}"]', "leads back to itself"),
        ('names = [{ txt = "a" }]', "no field txt"),
        ('names = [{ text = "a", depth = "deep" }]', r"names\[0\]: field depth"),
        ('names = "a"', "names: this must be a list"),
        ("[chance]\ntraps = 200", "chance: field traps: .* from 0 to 100"),
        ('encounter = ["a"]', "encounter: no entry calls for this table"),
        ('names = ["{a|{b}}"]\nb = []', r"names\[0\]: \{a\|\{b\}\} has braces within"),
        ('names = [{ text = "{2d6", description = "}" }]', r"\{2d6 has a brace without"),
        ('names = ["2d6}"]', r"2d6\} has a brace without"),
        ('names = [{ text = "a", depth = [5, 2] }]', r"names\[0\]: no floor lies from 5 to 2"),
        ('names = [{ text = "a", depth = 7, furniture = ["cofin"] }]', "cofin is not.*Coffin"),
        ('traps = ["a", { text = "b", type = "door" }]', r"traps\[1\]: door is not a type"),
        ('traps = [{ text = "a", description = "b" }]', "no field description"),
        ("chance = 3", "chance"),
        ('names = ["{a}{a}"]\na = ["{999d6+d4*d4}"]', r"names\[0\]: the number of dice is 2,002"),
        pytest.param(
            f'names = ["{"{a}" * 6}"]\na = ["{"x" * 4000}"]', "length is 24,018", id="long"
        ),
        ("names = [", "not valid TOML"),
        ("".join(f't{k} = ["{f"{{t{k + 1}}}" * 9}"]\n' for k in range(6)) + "t6 = []", "limit"),
    ],
)
def test_bad_tables_are_refused_when_they_are_read(text, message, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(DocumentError, match=rf"mine\.toml: .*{message}"):
        api.set_tables(workbench.new("dungeon", generator="none"), path)


@pytest.mark.parametrize("generator", ["bsp", "cave", "maze", "templates", "plan"])
def test_stocking_fills_rooms_and_changes_no_verdict(generator):
    bare = workbench.new("dungeon", generator=generator, floors=2, monsters=30, doors=True)
    made = api.stock(api.stock(bare, 1), 2)
    assert workbench.check(made) == []
    assert (made.goal.id, api.route(made)) == (bare.goal.id, api.route(bare))
    assert not any(part.pinned for part in made.parts.values())
    assert all(group[0].name for floor in (0, 1) for group in caverns(made, floor))
    assert all(each.text for each in made.with_role("monster", "trap", "treasure"))
    assert told(made) == told(api.stock(bare, 2)) != told(api.stock(bare, 1))


def test_one_room_is_rolled_again_and_what_was_written_by_hand_stays():
    made = api.stock(workbench.new("dungeon"), 3)
    monster = made.with_role("monster")[0]
    room = made.floors[0].room_at(monster.cell)
    made = api.revise(api.revise(made, room.id, name="Mine"), monster.id, text="My wolf")
    again = api.stock(made, 4, [room.id])
    assert (again.room(room.id).name, again.thing(monster.id).text) == ("Mine", "My wolf")
    assert again.room(room.id).text != room.text
    assert {rect for rect, each in told(again).items() if each != told(made)[rect]} == {room.rect}
    written = api.revise(again, room.id, text="My words")
    assert api.roll(api.stock(written, 5), 6).room(room.id).text == "My words"


def test_a_stocked_floor_stays_stocked():
    made = workbench.new("dungeon", stock=True, torches=False)
    assert told(api.tune(made, 0, chest="last", liquid="lava")) == told(made)
    assert all(room.name for room in api.roll(made, 9).floors[0].rooms)


def test_a_plans_numbered_rooms_get_names_that_the_plan_keeps():
    made = workbench.new("dungeon", generator="plan", stock=True)
    words = {room.name: room.text for room in made.floors[0].rooms}
    assert made.plan.index.keys() == words.keys() > {"Gate", "Lair"}
    assert not any(name.startswith("Room") for name in words)
    rolled = api.roll(made, 2)
    assert {room.name: room.text for room in rolled.floors[0].rooms} == words
    again = api.stock(rolled, 8)
    assert words.keys() != again.plan.index.keys() > {"Gate", "Lair"}
    assert workbench.check(again) == []


def test_furniture_is_ready_made_and_a_label_may_stand_in_rock():
    made = workbench.new("dungeon")
    made = api.place(
        api.place(made, 0, "column", made.floors[0].rooms[2].middle), 0, "label", (0, 0)
    )
    assert [row.name for row in made.types] == ["Column", "Label"]
    assert workbench.check(made) == workbench.check(api.roll(made, 2)) == []


def test_tables_follow_a_type_that_is_renamed_or_removed(tmp_path):
    (path := tmp_path / "tables.toml").write_text(
        'names = [{ text = "Den", furniture = ["rug", "bed"] }]  # Mine\n'
        '[[encounters]]\ntext = "Orc"\ntype = "orc"\n[chance]\nencounters = 100\n'
    )
    dungeon = api.add_type(workbench.new("dungeon"), api.EntityType("Orc", role="monster"))
    dungeon = api.set_tables(api.add_type(dungeon, api.EntityType("Rug")), path)
    dungeon = api.remove_type(api.revise_type(dungeon, "Orc", name="Ogre"), "Rug")
    stocked = api.stock(dungeon, 1)
    assert {thing.text for thing in stocked.of_type("Ogre")} == {"Orc"}
    assert stocked.of_type("Bed")
    assert "# Mine" in stocked.tables


def test_a_plans_name_that_the_tables_have_too_stays_with_its_room_alone(tmp_path):
    (path := tmp_path / "mine.toml").write_text('names = ["Gallery", "Cellar"]')
    rooms = (api.PlannedRoom("Room 1"), api.PlannedRoom("Gallery"))
    plan = api.Plan(rooms, (api.PlannedWay(("Room 1", "Gallery")),))
    stocked = api.stock(workbench.new("dungeon", tables=path), 1)
    made = api.set_plan(stocked, plan)
    for seed in range(6):
        made = api.stock(made, seed)
        assert list(made.plan.index) == ["Cellar", "Gallery"]
