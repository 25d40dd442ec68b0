"""Watabou's and donjon's JSON. The files here are our own, in their formats."""

import json
import random
import warnings

import pytest

import workbench
from workbench import dungeon as api
from workbench.core import DocumentError
from workbench.dungeon.handouts.room_key import introduction
from workbench.dungeon.model.terrain import rows_of

ONE_PAGE = {
    "title": "Salt Cellar",
    "story": "It drips.",
    "rects": [
        {"x": 0, "y": 0, "w": 1, "h": 1},
        {"x": -3, "y": -1, "w": 3, "h": 3},
        {"x": -4, "y": 0, "w": 1, "h": 1},
        {"x": -9, "y": -2, "w": 5, "h": 5, "rotunda": True},
    ],
    "doors": [
        {"x": -4, "y": 0, "dir": {"x": -1, "y": 0}, "type": 6},
        {"x": 0, "y": 0, "dir": {"x": -1, "y": 0}, "type": 3},
    ],
    "notes": [{"text": "A crown.", "ref": "1", "pos": {"x": -6.5, "y": 0.5}}],
    "columns": [{"x": -2, "y": 0}],
    "water": [{"x": -2, "y": 1}, {"x": 0, "y": 2}],
}
BITS = {"room": 2, "corridor": 4, "room_id": 65472, "locked": 1 << 18, "stair_up": 1 << 23}
ONE, TWO, LOCKED, UP = 2 + (1 << 6), 2 + (2 << 6), 4 + (1 << 18), 4 + (1 << 23)
DONJON = {
    "cell_bit": BITS,
    "settings": {"name": "Two Cells", "bleed": 1},
    "cells": [
        [0] * 8,
        [0, UP, ONE, ONE, LOCKED, TWO, TWO, 16],
        [0, 0, ONE, 0, 0, TWO, TWO, 0],
        [0] * 8,
    ],
    "rooms": [
        None,
        {
            "id": 1,
            "doors": {"east": [{"row": 0, "col": 3, "desc": "Iron", "type": "locked"}]},
            "contents": {"detail": {"room_features": "Damp", "trap": ["Darts", "--"]}},
        },
        {"id": 2, "contents": {"inhabited": "Rats", "detail": {"monster": ["Six rats"]}}},
    ],
}


@pytest.fixture
def load(tmp_path):
    def run(content):
        (tmp_path / "a.json").write_text(json.dumps(content))
        with warnings.catch_warnings(record=True, action="always") as caught:
            return workbench.load(tmp_path / "a.json"), [str(each.message) for each in caught]

    return run


def things(dungeon):
    return {thing.cell: (thing.type, thing.name, thing.text) for thing in dungeon.floors[0].things}


def test_a_one_page_dungeon_has_its_rooms_doors_water_and_notes(load, tmp_path):
    dungeon, warned = load(ONE_PAGE)
    assert [row[2:-2] for row in rows_of(dungeon.floors[0].tiles)[2:-2]] == [
        "#...######",
        ".....#...#",
        ".....,...,",
        ".....#.~.#",
        "#...######",
    ]
    assert things(dungeon) == {
        (11, 4): ("stairs", "", ""),
        (7, 4): ("secret_door", "", ""),
        (4, 4): ("note", "", "A crown."),
        (8, 3): ("Column", "", ""),
    }
    assert (dungeon.title, dungeon.story, warned) == ("Salt Cellar", "It drips.", [])
    assert [room.number for room in dungeon.floors[0].rooms] == [0, 1]
    workbench.save(dungeon, tmp_path / "a.dungeon")
    assert workbench.load(tmp_path / "a.dungeon") == dungeon


def test_a_donjon_keeps_its_numbers_shapes_and_descriptions(load):
    dungeon, warned = load(DONJON)
    assert rows_of(dungeon.floors[0].tiles)[1:3] == ("#,..,..#", "##.##..#")
    assert [(room.number, room.text, int(room.mask.sum())) for room in dungeon.floors[0].rooms] == [
        (1, "Damp", 3),
        (2, "", 4),
    ]
    assert things(dungeon) == {
        (1, 1): ("stairs", "", ""),
        (4, 1): ("locked_door", "", "Iron"),
        (3, 1): ("Trap", "", "Darts"),
        (6, 2): ("monster", "Rats", "Six rats"),
    }
    assert warned == []
    assert all(problem.is_note for problem in workbench.check(dungeon))


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"shape": "polygon", "polygon": 6}, "Shape: 6 sides"),
        ({"shape": "circle"}, "Shape: circle"),
        ({"shape": "square"}, ""),
    ],
)
def test_a_donjon_room_says_what_shape_it_is_drawn_in(load, fields, text):
    dungeon, _ = load({**DONJON, "rooms": [{"id": 2, **fields}]})
    assert dungeon.floors[0].rooms[0].text == text


@pytest.mark.parametrize("content", [ONE_PAGE, DONJON])
def test_the_plan_of_an_import_keeps_its_words_and_numbers_through_rolls(load, content):
    def words(dungeon):
        return sorted(each for each in things(dungeon).values() if each[2])

    dungeon, _ = load(content)
    rolled = api.roll(api.set_plan(dungeon, api.plan_of(dungeon)), 2)
    assert words(rolled) == words(dungeon) != []
    numbers = {room.name: room.number for room in rolled.floors[0].rooms if room.number}
    assert numbers == {f"Room {r.number}": r.number for r in dungeon.floors[0].rooms if r.number}
    assert all(problem.is_note for problem in workbench.check(rolled))


@pytest.mark.parametrize("suffix", [".tmx", ".tmj", ".ldtk"])
def test_the_story_goes_to_an_editor_and_comes_back(load, tmp_path, suffix):
    dungeon, _ = load(ONE_PAGE | {"story": "It drips.\n> *Hush.*"})
    workbench.save(dungeon, tmp_path / f"b{suffix}")
    assert workbench.load(tmp_path / f"b{suffix}").story == "It drips.\n> *Hush.*"
    workbench.save(dungeon, tmp_path / "b.json")
    assert json.loads((tmp_path / "b.json").read_text())["story"] == dungeon.story


@pytest.mark.parametrize(("key_at", "can_be_opened"), [(-2, True), (-7, False)])
def test_a_keyhole_in_the_notes_locks_the_great_door(load, key_at, can_be_opened):
    doors = [ONE_PAGE["doors"][0] | {"type": 5}, ONE_PAGE["doors"][1]]
    notes = [
        {"text": "A gate with a keyhole to the west.", "ref": "7", "pos": {"x": -3, "y": 0}},
        {"text": "A jar with a key.", "ref": "2", "pos": {"x": key_at, "y": 1}},
    ]
    dungeon, _ = load(ONE_PAGE | {"doors": doors, "notes": notes})
    assert [(thing.type, thing.lock) for thing in dungeon.with_role("lock", "key")] == [
        ("locked_door", 1),
        ("key", 1),
    ]
    assert all(problem.is_note for problem in workbench.check(dungeon)) == can_be_opened
    assert (dungeon.floors[0].rooms[0].number, introduction(dungeon, 0)) == (7, "It drips.")


@pytest.mark.parametrize(("second_at", "errors"), [(-1, set()), (-7, {"key-behind-lock"})])
def test_the_great_door_needs_all_of_its_keys(load, second_at, errors):
    doors = [ONE_PAGE["doors"][0] | {"type": 5}, ONE_PAGE["doors"][1]]
    texts = {-3: "A gate with two keyholes.", -2: "A key.", second_at: "Another key."}
    notes = [{"text": text, "pos": {"x": x, "y": 1}} for x, text in texts.items()]
    dungeon, warned = load(ONE_PAGE | {"doors": doors, "notes": notes})
    assert [key.pieces for key in dungeon.with_role("key")] == [2, 2]
    assert {each.code for each in workbench.check(dungeon) if not each.is_note} == errors
    assert warned == []


@pytest.mark.parametrize(("number", "key"), [(1, "A key."), (4, "A key."), (4, "Dust.")])
def test_a_portcullis_is_no_way_round_and_a_missing_key_no_error(load, number, key):
    rects = [*ONE_PAGE["rects"], {"x": -5, "y": 2, "w": 4, "h": 1}]
    doors = [{"x": -4, "y": 0, "type": 5}, {"x": -4, "y": 2, "type": number}, ONE_PAGE["doors"][1]]
    notes = [{"text": text, "pos": {"x": -2, "y": 0}} for text in ("A keyhole.", key)]
    dungeon, _ = load(ONE_PAGE | {"rects": rects, "doors": doors, "notes": notes})
    found = {problem.code for problem in workbench.check(dungeon)} - {"not-checked"}
    assert found == ({"lock-bypassed"} if number == 1 else set())


def test_what_is_not_known_is_named(load):
    _, warned = load(ONE_PAGE | {"moat": [], "doors": [{"x": -4, "y": 0, "type": 12}]})
    assert [each.split(": ")[-1] for each in warned] == ["moat", "12"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (ONE_PAGE | {"rects": [{"x": 0, "y": 0, "w": 9999, "h": 1}]}, "the limit is 1,024"),
        (ONE_PAGE | {"notes": [{"text": "Where?"}]}, r"a.json: field notes\[0\]"),
        (DONJON | {"cells": [[0], [0, 0]]}, "field cells: the rows"),
    ],
    ids=range(3),
)
def test_a_bad_file_is_refused_with_its_place(load, content, why):
    with pytest.raises(DocumentError, match=why):
        load(content)


def mutated(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = mutated(value[key], rng)
        return copy
    return rng.choice([None, -1, 0, 3, 2.5, 10**12, -(10**5), "", "x", [], {}, [[]], True])


@pytest.mark.parametrize("whole", [ONE_PAGE, DONJON], ids=["watabou", "donjon"])
def test_a_mutated_file_opens_whole_or_is_refused(load, whole):
    rng, opened = random.Random(5), 0
    for _ in range(250):
        try:
            dungeon, _ = load(mutated(whole, rng))
        except DocumentError:
            continue
        opened += isinstance(workbench.check(dungeon), list)
    assert 20 < opened < 230


@pytest.mark.parametrize("content", [ONE_PAGE, DONJON])
def test_the_options_that_the_notes_name_set_the_ends(load, tmp_path, content):
    (x, y), (u, v) = cells = [thing.cell for thing in load(content)[0].floors[0].things[:2]]
    dungeon = workbench.load(tmp_path / "a.json", start=f"{u},{v}", goal=f"{x},{y}")
    assert [dungeon.goal.cell, dungeon.start.cell] == cells
