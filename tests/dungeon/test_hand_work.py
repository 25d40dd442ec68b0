import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import workbench
from tests.dungeon.drawing import codes, first, top
from workbench.core import DocumentError, Text
from workbench.core.history import History
from workbench.core.model.types import EntityType, TypeChanges, TypedField
from workbench.dungeon import ROOM, Options, edits, paint, place, roll, templates_of, tune
from workbench.dungeon.analysis.secrecy import known_cells
from workbench.dungeon.edits import (
    clips,
    corridors,
    floors,
    locks,
    rooms,
    templates,
    terrain,
    things,
)
from workbench.dungeon.edits.types import define_types
from workbench.dungeon.generators.pipeline import new_dungeon, regenerate_area
from workbench.dungeon.kind import KIND
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.grid.cells import Rect, apart, middle
from workbench.grid.shapes import rectangle
from workbench.grid.turning import TURNS


@pytest.mark.parametrize("tidy", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_locked_room_that_is_pinned_survives_any_roll(seed, tidy):
    dungeon = new_dungeon(Options(seed, tidy=True))
    room = top(dungeon).room_at(first(dungeon, "chest").cell)
    dungeon = locks.lock_room(dungeon, room)
    rolled = dungeon
    for other in range(100, 104):
        rolled = tune(rolled, 0, seed=seed + other, tidy=tidy, corridor_width=1 + other % 3)
        assert rolled.parts[room.id] == dungeon.parts[room.id]
        assert rolled.contents(0, room) == dungeon.contents(0, room)
        wall = room.rect.grown(1).slices
        assert np.array_equal(top(rolled).tiles[wall], top(dungeon).tiles[wall])
        assert codes(rolled) == []


@pytest.mark.parametrize("seed", range(10))
def test_pinned_and_added_rooms_end_up_connected(seed):
    dungeon = new_dungeon(Options(seed, doors=bool(seed % 2)))
    for room in top(dungeon).rooms[3::4]:
        dungeon = edits.revise(dungeon, room.id, pinned=True)
    rolled = tune(dungeon, 0, seed=seed + 50, depth=2 + seed % 4)
    assert set(map(repr, top(dungeon).edits.rooms)) <= set(map(repr, top(rolled).rooms))
    assert "unreachable" not in codes(rolled)


def test_a_deleted_part_does_not_hide_its_twin_on_another_map():
    def paths(dungeon):
        return {corridor.path for corridor in top(dungeon).corridors}

    dungeon, other = new_dungeon(Options()), new_dungeon(Options(seed=268443))
    (twin,) = (each for each in top(dungeon).corridors if each.path in paths(other))
    rolled = tune(edits.change(dungeon, 0, remove=[twin]), 0, seed=268443)
    assert paths(rolled) == paths(other)
    assert twin.path not in paths(tune(tune(rolled, 0, seed=5), 0, seed=1))


def test_a_change_of_parameters_keeps_every_sort_of_hand_work():
    dungeon = new_dungeon(Options())
    gone, moved = top(dungeon).rooms[2], top(dungeon).rooms[7]
    dungeon = rooms.delete_room(dungeon, gone)
    dungeon = rooms.reshape_room(dungeon, moved.id, moved.rect.moved(1, -1))
    dungeon = terrain.paint(dungeon, 0, np.array([[62, 38]]), ROOM)
    dungeon = things.place(dungeon, 0, "note", (5, 15))
    wider = tune(dungeon, 0, corridor_width=2)
    assert top(wider).rooms == top(dungeon).rooms
    assert wider.thing_at(0, (5, 15)) == dungeon.thing_at(0, (5, 15))
    small = tune(dungeon, 0, width=18, height=14, seed=9)
    assert "off-the-map" in codes(small)
    back = tune(small, 0, width=64, height=40, seed=1)
    assert {room.rect for room in top(back).rooms} == {room.rect for room in top(dungeon).rooms}
    assert top(back).tiles[38, 62] == ROOM
    bare, fresh = top(floors.discard_hand_work(back, 0)), top(new_dungeon(Options()))
    assert [part.fingerprint for part in bare.base] == [part.fingerprint for part in fresh.base]


def test_corridors_and_doors_follow_a_room():
    dungeon = new_dungeon(Options(3, depth=2, tidy=True, doors=True))
    room = top(dungeon).rooms[0]
    for rect in (room.rect.moved(1, 1), room.rect.moved(-1, 0), room.rect.grown(-1)):
        after = rooms.reshape_room(dungeon, room.id, rect)
        moved = after.parts[room.id]
        assert len(corridors.corridors_of(top(after), moved)) == len(
            corridors.corridors_of(top(dungeon), room)
        )
        assert [t.id for t in after.contents(0, moved)] == [t.id for t in dungeon.contents(0, room)]
        assert codes(after) == []


def test_an_id_is_never_given_twice():
    dungeon = things.place(new_dungeon(Options()), 0, "monster", (5, 15))
    monster = dungeon.thing_at(0, (5, 15))
    again = things.place(edits.change(dungeon, 0, remove=[monster]), 0, "monster", (5, 15))
    assert again.thing_at(0, (5, 15)).id > monster.id


def test_things_follow_their_type():
    def defined(dungeon, *types, **names):
        return define_types(dungeon, TypeChanges(types, (), names))

    trap = EntityType("trap", fields=(TypedField("damage", "integer", 2),))
    dungeon = things.place(defined(KIND.new(), trap), 0, "trap", (5, 15))
    renamed = defined(dungeon, replace(trap, name="snare"), trap="snare")
    assert renamed.properties_of(first(renamed, "snare")) == {"damage": 2}
    assert defined(dungeon, trap="").thing_at(0, (5, 15)) is None
    with pytest.raises(DocumentError, match="key is used twice"):
        defined(dungeon, EntityType("key"))


def random_edit(dungeon, dice):
    at, other = (dice.randrange(len(dungeon.floors)) for _ in range(2))
    floor = dungeon.floors[at]

    def cell():
        return dice.randrange(-2, floor.bounds.w + 2), dice.randrange(-2, floor.bounds.h + 2)

    area, turn = Rect(*cell(), dice.randint(1, 16), dice.randint(1, 14)), dice.choice(TURNS)
    clip = clips.CLIP_FORMAT.read(clips.CLIP_FORMAT.write(clips.copy(dungeon, at, area)))
    fixes = [problem.fix.apply for problem in KIND.problems(dungeon) if problem.fix]
    generator, thing_type = (
        dice.choice(["bsp", "cave", "maze", "templates"]),
        dice.choice([*BUILT_IN_TYPES]),
    )
    choices = [
        lambda: terrain.paint(dungeon, at, rectangle(area), dice.choice([*range(10), 255])),
        lambda: things.erase(dungeon, at, rectangle(area)),
        lambda: things.place_and_link(dungeon, at, thing_type, cell()),
        lambda: things.add_doors(dungeon, at),
        lambda: rooms.add_room(dungeon, at, area, dice.choice(["rectangle", "round", "L"]), turn),
        lambda: corridors.add_corridor(dungeon, at, cell(), cell()),
        lambda: clips.paste(dungeon, other, clip.turned(turn), cell(), at_home=True),
        lambda: clips.move(dungeon, at, area, (dice.randint(-3, 3), dice.randint(-3, 3))),
        lambda: clips.clear(dungeon, at, area),
        lambda: templates.stamp(dungeon, at, dice.choice(templates_of(dungeon)), cell(), turn),
        lambda: regenerate_area(dungeon, at, area, Options(generator=generator)),
        lambda: dice.choice(fixes)(dungeon) if fixes else dungeon,
        lambda: tune(dungeon, at, seed=dice.randrange(9), generator=generator, locks=2),
        lambda: tune(dungeon, at, width=dice.randint(18, 60), height=dice.randint(14, 40)),
        lambda: floors.add_floor(dungeon, at),
        lambda: floors.duplicate_floor(dungeon, at),
        lambda: floors.delete_floor(dungeon, at),
        lambda: floors.move_floor(dungeon, at, other),
        lambda: floors.discard_hand_work(dungeon, at),
    ]
    for room in dice.sample(floor.rooms, min(len(floor.rooms), 1)):
        choices += [
            lambda r=room: things.place_and_link(dungeon, at, thing_type, r.middle),
            lambda r=room: edits.revise(dungeon, r.id, name="<é>\n", properties={"a": "1"}),
            lambda r=room: edits.revise(dungeon, r.id, pinned=not r.pinned),
            lambda r=room: rooms.reshape_room(dungeon, r.id, area),
            lambda r=room: rooms.reshape_room(dungeon, r.id, Rect(*cell(), *r.rect[2:])),
            lambda r=room: rooms.turn_room(dungeon, r.id, turn),
            lambda r=room: rooms.shape_room(dungeon, r, rectangle(area), dice.random() < 0.5),
            lambda r=room: rooms.delete_room(dungeon, r),
            lambda r=room: locks.lock_room(dungeon, r),
            lambda r=room: templates.save_template(dungeon, templates.template_of(dungeon, r, "A")),
        ]
    return dice.choice(choices)()


@pytest.mark.parametrize("seed", range(6))
def test_a_random_run_of_edits_undos_saves_and_reopens(seed):
    dice = random.Random(seed)
    history = History(Text("Created"), KIND.example())
    for _ in range(50):
        try:
            history.push(Text("Edit"), random_edit(history.state, dice))
        except DocumentError:
            continue
        history.go_to(history.index - (dice.random() < 0.15))
        reopened = KIND.read(KIND.write(history.state, ".dungeon").data, ".dungeon")
        assert reopened == history.state
        assert np.array_equal(top(reopened).tiles, top(history.state).tiles)
        assert KIND.describe(reopened)["rooms"] == sum(len(each.rooms) for each in reopened.floors)
    history.go_to(0)
    assert history.state == KIND.example()


def test_automatic_doors_fill_hand_made_doorways_and_go_with_the_roll():
    dungeon = rooms.add_room(new_dungeon(Options()), 0, Rect(13, 4, 3, 3))
    dungeon = things.add_doors(corridors.add_corridor(dungeon, 0, (8, 5), (14, 5)), 0)
    assert [dungeon.thing_at(0, (x, 5)).type for x in (10, 12)] == ["door", "door"]
    assert things.add_doors(dungeon, 0) is dungeon
    assert "in-rock" not in codes(tune(dungeon, 0, seed=2))


def test_the_example_has_no_problems_however_it_is_rolled():
    example = KIND.example()
    assert {thing.type for thing in top(example).things} >= {"stairs", "door", "key"}
    for dungeon in (example, *(roll(example, seed) for seed in range(25))):
        assert codes(dungeon) == []


def test_a_key_in_a_pinned_room_gets_a_new_lock():
    dungeon = new_dungeon(Options(4, tidy=True, locks=1))
    key = first(dungeon, "key")
    rolled = tune(edits.revise(dungeon, top(dungeon).room_at(key.cell).id, pinned=True), 0, seed=5)
    assert [thing for thing in top(rolled).things if thing.type == "key"] == [key]
    assert codes(rolled) == []


@pytest.mark.parametrize("seed", [0, 1, 5, 7, 23, 49, 214])
def test_generated_locks_stay_sound_whichever_rooms_are_pinned(seed):
    dice = random.Random(seed)
    tidy, count, doors = dice.random() < 0.7, dice.randint(1, 4), dice.random() < 0.5
    shape = {"loops": dice.randrange(3), "corridor_width": dice.choice([1, 1, 2])}
    dungeon = new_dungeon(Options(seed, tidy=tidy, locks=count, doors=doors, **shape))
    for room in dice.sample(top(dungeon).rooms, dice.randint(1, 5)):
        dungeon = edits.revise(dungeon, room.id, pinned=True)
    for more in (500, 1500, 2500):
        dungeon = tune(dungeon, 0, seed=seed + more)
        assert codes(dungeon) == []


def test_a_pinned_room_keeps_a_generated_lock_that_works_and_any_made_by_hand():
    dungeon = new_dungeon(Options(4, tidy=True, locks=1))
    vault, door = top(dungeon).room_at(first(dungeon, "chest").cell), first(dungeon, "locked_door")
    assert door in dungeon.contents(0, vault)
    dungeon = edits.revise(dungeon, vault.id, pinned=True)
    assert tune(dungeon, 0, seed=5).parts[door.id] == door
    dungeon = things.place(dungeon, 0, "locked_door", middle(vault.rect))
    rolled = tune(dungeon, 0, seed=5)
    assert rolled.thing_at(0, middle(vault.rect)).type == "locked_door"
    assert codes(rolled) == ["lock-bypassed", "stray-door"]


@pytest.mark.parametrize("tidy", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_deleting_rooms_leaves_the_rest_joined(seed, tidy):
    dungeon = new_dungeon(Options(seed, tidy=tidy, doors=True, corridor_width=1 + seed % 3))
    between = list(top(dungeon).rooms[1:-1])
    random.Random(seed).shuffle(between)
    for room in between:
        dungeon = rooms.delete_room(dungeon, room)
        assert not (top(dungeon).tiles[room.rect.slices] == ROOM).any()
        assert codes(dungeon) == []


def test_properties_says_when_fewer_loops_fit():
    dungeon = new_dungeon(Options(depth=2, tidy=True, loops=30))
    (remark,) = KIND.tuning.remarks(KIND.read(KIND.write(dungeon, "").data, ""))
    assert str(remark) == f"Extra loops that fit: {KIND.describe(dungeon)['loops']} of 30."
    assert KIND.tuning.remarks(tune(dungeon, 0, loops=1)) == []


def test_locking_a_room_keeps_its_doors_ids_and_names():
    dungeon = new_dungeon(Options(4, tidy=True, doors=True))
    vault = top(dungeon).room_at(first(dungeon, "chest").cell)
    door = next(thing for thing in dungeon.contents(0, vault) if thing.type == "door")
    locked = locks.lock_room(edits.revise(dungeon, door.id, name="Oak"), vault).parts[door.id]
    assert (locked.type, locked.name) == ("locked_door", "Oak")


def test_two_locked_doors_on_one_tile_are_a_problem_and_not_a_crash():
    dungeon = things.place(new_dungeon(Options()), 0, "locked_door", (5, 15))
    twin = replace(first(dungeon, "locked_door"), id=dungeon.fresh_id)
    assert "same-tile" in codes(edits.change(dungeon, 0, [twin]))


@pytest.mark.parametrize("generator", ["bsp", "cave", "maze", "templates"])
def test_a_roll_keeps_a_pinned_secret_room_secret_and_pinned_things_on_floor(generator):
    cave = workbench.load(Path(__file__).parent / "faults" / "cave.dungeon")
    hoard, pinned = cave.parts[2], [thing for thing in top(cave).things if thing.pinned]
    for seed in range(4):
        cave = tune(cave, 0, seed=seed, generator=generator)
        known = known_cells(cave)[0]
        assert not known[hoard.rect.slices][hoard.mask].any()
        assert all(cave.is_passable(0, thing.cell) for thing in pinned)
        assert [each.code for each in workbench.check(cave) if each.level == 0] == []


@pytest.mark.parametrize("generator", ["bsp", "cave", "maze", "templates"])
def test_a_roll_puts_the_start_away_from_a_key_that_was_placed_by_hand(generator):
    keyed = place(new_dungeon(Options(generator=generator)), 0, "key", (41, 19))
    assert min(apart(roll(keyed, seed).start.cell, (41, 19)) for seed in range(6)) > 20


def test_a_pinned_thing_behind_a_secret_door_stays_secret_with_its_room():
    cave = workbench.load(Path(__file__).parent / "faults" / "cave.dungeon")
    cave = place(paint(cave, 0, [(12, 5), (12, 6)], ROOM), 0, "chest", (12, 6))
    rolled = roll(cave, 5)
    assert rolled.is_passable(0, (12, 6))
    assert not known_cells(rolled)[0][6, 12]


@pytest.mark.parametrize(
    ("generator", "foot", "upwards"),
    [
        ("bsp", "cellar", False),
        ("bsp", "alone", True),
        ("cave", "passage", False),
        ("maze", "cellar", True),
        ("maze", "hidden", False),
        ("templates", "passage", True),
    ],
)
def test_a_ladder_in_a_secret_room_never_becomes_a_way_in(generator, foot, upwards):
    here, there = (1, 0) if upwards else (0, 1)
    keep = floors.add_floor(new_dungeon(Options(3, generator=generator, far_keys=0)), 1)
    for floor in (0, 1):  # Both grow, so that there is bare rock to build in.
        level = keep.floors[floor]
        keep = keep.with_floor(
            floor, replace(level, parameters=replace(level.parameters, width=90))
        )
    hoard = keep.fresh_id
    keep = rooms.add_room(keep, here, Rect(72, 10, 5, 5))
    keep = corridors.add_corridor(keep, here, (72, 12), keep.floors[here].rooms[0].middle)
    keep = place(keep, here, "secret_door", (71, 12))
    if foot == "cellar":
        keep = rooms.add_room(keep, there, Rect(72, 10, 5, 5))
    else:
        keep = paint(keep, there, [(74, 12 + k) for k in range(1 if foot == "alone" else 4)], ROOM)
    ladders = [keep.fresh_id, keep.fresh_id + 1]
    keep = place(place(keep, here, "ladder", (74, 12)), there, "ladder", (74, 12))
    keep = things.link(keep, *ladders)
    for ladder in ladders:
        keep = edits.revise(keep, ladder, secret=foot == "hidden")
    assert not any(known[12, 74] for known in known_cells(keep))
    for seed, floor in enumerate((there, None, here, there, None)):
        keep = roll(keep, seed) if floor is None else tune(keep, floor, seed=seed)
        known = known_cells(keep)
        assert not known[here][keep.parts[hoard].rect.slices].any()
        assert not known[there][12, 74]
        assert all(each.sum() > 100 for each in known)
        assert codes(keep) == []


def test_a_stroke_hands_on_the_tiles_that_its_paint_gives():
    dungeon, dice = new_dungeon(Options()), random.Random(1)
    for value in (ROOM, "rock", "lava", terrain.UNPAINTED) * 5:
        area = Rect(dice.randrange(-5, 60), dice.randrange(-5, 35), 20, 15)
        dungeon = terrain.paint(dungeon, 0, rectangle(area, filled=True), value)
        assert np.array_equal(top(dungeon).tiles, replace(top(dungeon)).tiles)
