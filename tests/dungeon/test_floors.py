"""Floors, the four generators, areas and templates, through the package's public names."""

import json
from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.dungeon.adventures import GENERATORS, adventure
from workbench import dungeon as edit
from workbench.dungeon import ROCK, Options, Rect, Terrain
from workbench.dungeon.analysis.walk_model import borders
from workbench.dungeon.example import example
from workbench.dungeon.model.floor import Origin


@pytest.mark.parametrize("generator", GENERATORS)
def test_generated_floors_and_locks_have_no_problem_and_their_stairs_line_up(generator):
    keys_on_another_floor = 0
    for seed in range(12):
        made = adventure(generator, seed)
        assert workbench.check(made) == [], seed
        stairs = [each for each in made.of_type("stairs") if each.leads_to]
        assert len(stairs) == 2 * (len(made.floors) - 1)
        assert all(made.destination(each).cell == each.cell for each in stairs)
        doors = {each.lock: made.floor_of(each.id) for each in made.of_type("locked_door")}
        keys = made.of_type("key")
        keys_on_another_floor += sum(made.floor_of(key.id) < doors[key.lock] for key in keys)
    assert keys_on_another_floor


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_room_drawn_over_anything_is_kept_and_joined_by_a_roll(generator):
    for seed in range(8):
        made = workbench.new("dungeon", generator=generator, seed=seed, floors=2, doors=True)
        drawn = edit.add_room(made, 1, Rect(10 + 4 * seed, 12, 13, 11), "round")
        (room,) = drawn.floors[1].edits.rooms
        rolled = edit.roll(drawn, seed + 100)
        assert rolled.parts[room.id] == room
        assert workbench.check(rolled) == [], seed


@pytest.mark.parametrize("generator", GENERATORS)
def test_an_area_is_dug_afresh_and_the_rooms_outside_it_stay(generator):
    area = Rect(20, 6, 30, 26)
    for seed in range(5):
        before = workbench.new("dungeon", seed=seed)
        after = edit.regenerate_area(before, 0, area, Options(seed + 9, generator=generator))
        old, new = before.floors[0], after.floors[0]
        assert not np.array_equal(old.tiles[area.slices], new.tiles[area.slices])
        outside = [room for room in old.rooms if room.rect.x + room.rect.w < area.x]
        assert outside
        assert all(room in new.rooms for room in outside)
        assert workbench.check(after) == workbench.check(edit.roll(after, 77)) == [], seed


def test_floors_stay_joined_when_they_are_added_copied_moved_and_deleted():
    made = edit.add_floor(workbench.new("dungeon", floors=2), 1, "Cave", generator="cave")
    for change in (
        lambda each: edit.duplicate_floor(each, 1),
        lambda each: edit.move_floor(each, 1, 0),
        lambda each: edit.delete_floor(each, 1),
    ):
        made = change(made)
        assert workbench.check(made) == []
        assert {place.floor for place in edit.route(made)} == set(range(len(made.floors)))
    assert made.floors[0].name == "Cave"


def test_a_template_is_placed_once_and_far_from_the_start():
    made = edit.add_room(workbench.new("dungeon"), 0, Rect(12, 1, 5, 4), "L")
    template = edit.template_of(made, made.floors[0].edits.rooms[0], "Vault")
    made = edit.save_template(made, replace(template, least=1, most=1, where="far"))
    made = edit.remove(made, [made.floors[0].edits.rooms[0].id])
    for seed in range(5):
        floor = (rolled := edit.tune(made, 0, generator="templates", seed=seed)).floors[0]
        (vault,) = (room for room in floor.rooms if room.name == "Vault")
        assert vault.mask.sum() == template.room.mask.sum()
        away = {r.id: np.abs(np.subtract(r.middle, rolled.start.cell)).sum() for r in floor.rooms}
        assert away[vault.id] > np.median(list(away.values()))


def test_a_terrain_of_ones_own_is_crossed_only_with_its_item():
    made = workbench.new("dungeon")
    made = edit.add_terrain(made, Terrain("tar", walkable=False, crossed_with="stilts"))
    x, y = made.goal.cell
    ring = [(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    stuck = edit.paint(made, 0, ring, "tar")
    assert "chest-unreachable" in [problem.code for problem in workbench.check(stuck)]
    equipped = edit.place(stuck, 0, "item", made.floors[0].rooms[0].middle)
    assert [thing.item for thing in equipped.of_type("item")] == ["stilts"]
    assert workbench.check(equipped) == []


def test_the_json_export_has_the_floors_and_where_their_links_lead(tmp_path):
    workbench.save(made := example(), tmp_path / "a.json")
    exported = json.loads((tmp_path / "a.json").read_bytes())
    assert [floor["name"] for floor in exported["floors"]] == [each.name for each in made.floors]
    assert exported["terrains"][ROCK]["walkable"] is False
    ends = [t["leads_to"] for f in exported["floors"] for t in f["things"] if t["leads_to"]]
    assert sorted(end["floor"] for end in ends) == [0, 1, 1, 2]
    for floor, x, y in (end.values() for end in (exported["start"], *ends)):
        assert exported["terrains"][exported["floors"][floor]["terrain"][y][x]]["walkable"]


def test_the_example_has_its_key_two_floors_above_its_tomb_and_survives_rolls():
    made = example()
    (key,) = made.of_type("key")
    assert (made.floor_of(key.id), made.floor_of(made.goal.id)) == (0, 2)
    for rolled in (made, *(edit.roll(made, seed) for seed in range(8))):
        assert workbench.check(rolled) == []
        assert rolled.place_of(key) in edit.route(rolled)


def test_the_copy_of_a_level_does_not_share_its_neighbours():
    levels = [replace(edit.build_floor([[1, 1]]), origin=Origin(x, 0)) for x in (0, 2)]
    copied = edit.duplicate_floor(edit.build_dungeon(levels), 1)
    assert {(each.floor, each.other) for each in borders(copied)} == {(0, 1), (1, 0)}
