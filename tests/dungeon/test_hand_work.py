import random
from dataclasses import replace

import numpy as np
import pytest

from workbench.core import DocumentError, Text
from workbench.core.history import History
from workbench.dungeon import CORRIDOR, ROCK, ROOM, Options, edits
from workbench.dungeon.edits import clips, rooms
from workbench.dungeon.generators.pins import contents
from workbench.dungeon.generators.pipeline import new_dungeon, regenerate
from workbench.dungeon.kind import KIND
from workbench.dungeon.model import BUILT_IN_TYPES, ThingType
from workbench.dungeon.tiles import middle
from workbench.grid.cells import Rect
from workbench.grid.shapes import rectangle


def retuned(dungeon, **values):
    return regenerate(dungeon, replace(dungeon.options, **values))


def codes(dungeon):
    return [problem.code for problem in KIND.problems(dungeon)]


@pytest.mark.parametrize("tidy", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_locked_room_that_is_pinned_survives_any_roll(seed, tidy):
    dungeon = new_dungeon(Options(seed, tidy=True))
    room = dungeon.room_at(dungeon.first("chest").cell)
    dungeon = rooms.lock_room(dungeon, room)
    rolled = dungeon
    for other in range(100, 104):
        rolled = retuned(rolled, seed=seed + other, tidy=tidy, corridor_width=1 + other % 3)
        assert rolled.item(room.id) == dungeon.item(room.id)
        assert contents(rolled, room.rect) == contents(dungeon, room.rect)
        wall = room.rect.grown(1).slices
        assert np.array_equal(rolled.tiles[wall], dungeon.tiles[wall])
        assert codes(rolled) == []


@pytest.mark.parametrize("seed", range(10))
def test_pinned_and_added_rooms_end_up_connected(seed):
    dungeon = new_dungeon(Options(seed, doors=bool(seed % 2)))
    for room in dungeon.rooms[3::4]:
        dungeon = edits.revise(dungeon, room.id, pinned=True)
    rolled = retuned(dungeon, seed=seed + 50, depth=2 + seed % 4)
    assert set(map(repr, dungeon.edits.rooms)) <= set(map(repr, rolled.rooms))
    assert "unreachable" not in codes(rolled)


def test_a_change_of_parameters_keeps_every_sort_of_hand_work():
    dungeon = new_dungeon(Options())
    gone, moved = dungeon.rooms[2], dungeon.rooms[7]
    dungeon = rooms.delete_room(dungeon, gone)
    dungeon = rooms.reshape_room(dungeon, moved.id, moved.rect.moved(1, -1))
    dungeon = edits.paint(dungeon, np.array([[62, 38]]), ROOM)
    dungeon = edits.place(dungeon, "note", (5, 15))
    wider = retuned(dungeon, corridor_width=2)
    assert wider.rooms == dungeon.rooms
    assert wider.thing_at((5, 15)) == dungeon.thing_at((5, 15))
    small = retuned(dungeon, width=18, height=14, seed=9)
    assert "off-the-map" in codes(small)
    back = retuned(small, width=64, height=40, seed=1)
    assert (back.rooms, back.tiles[38, 62]) == (dungeon.rooms, ROOM)
    assert edits.discard_hand_work(back).base == new_dungeon(Options()).base


def test_corridors_and_doors_follow_a_room():
    dungeon = new_dungeon(Options(3, depth=2, tidy=True, doors=True))
    room = dungeon.rooms[0]
    for rect in (room.rect.moved(1, 1), room.rect.moved(-1, 0), room.rect.grown(-1)):
        after = rooms.reshape_room(dungeon, room.id, rect)
        assert len(rooms.corridors_of(after, rect)) == len(rooms.corridors_of(dungeon, room.rect))
        assert [t.id for t in contents(after, rect)] == [t.id for t in contents(dungeon, room.rect)]
        assert codes(after) == []


def test_an_id_is_never_given_twice():
    dungeon = edits.place(new_dungeon(Options()), "monster", (5, 15))
    first = dungeon.thing_at((5, 15))
    again = edits.place(edits.change(dungeon, remove=[first]), "monster", (5, 15))
    assert again.thing_at((5, 15)).id > first.id


def test_things_follow_their_type():
    trap = ThingType("trap", fields={"damage": "2"})
    dungeon = edits.place(edits.define_types(KIND.new(), [("", trap)]), "trap", (5, 15))
    renamed = edits.define_types(dungeon, [("trap", replace(trap, name="pit"))])
    assert renamed.properties_of(renamed.first("pit")) == {"damage": "2"}
    assert edits.define_types(dungeon, []).thing_at((5, 15)) is None
    with pytest.raises(DocumentError, match="already a type called key"):
        edits.define_types(dungeon, [("", ThingType("key"))])


def random_edit(dungeon, dice):
    def cell():
        return dice.randrange(-2, dungeon.bounds.w + 2), dice.randrange(-2, dungeon.bounds.h + 2)

    area = Rect(*cell(), dice.randint(1, 9), dice.randint(1, 9))
    room = dice.choice(dungeon.rooms or KIND.new().rooms)
    clip = clips.Clip.from_bytes(clips.copy(dungeon, area).to_bytes())
    fixes = [problem.fix.apply for problem in KIND.problems(dungeon) if problem.fix]
    return dice.choice(
        [
            lambda: edits.paint(dungeon, rectangle(area), dice.choice([ROCK, ROOM, CORRIDOR, -1])),
            lambda: edits.erase(dungeon, rectangle(area)),
            lambda: edits.place(dungeon, dice.choice([*BUILT_IN_TYPES]), cell()),
            lambda: edits.place(dungeon, dice.choice([*BUILT_IN_TYPES]), middle(room.rect)),
            lambda: edits.revise(dungeon, room.id, name="<é>\n", properties={"a": "1"}),
            lambda: edits.revise(dungeon, room.id, pinned=not room.pinned),
            lambda: edits.add_doors(dungeon),
            lambda: rooms.add_room(dungeon, area),
            lambda: rooms.reshape_room(dungeon, room.id, area),
            lambda: rooms.reshape_room(dungeon, room.id, Rect(*cell(), *room.rect[2:])),
            lambda: rooms.delete_room(dungeon, room),
            lambda: rooms.lock_room(dungeon, room),
            lambda: rooms.add_corridor(dungeon, cell(), cell()),
            lambda: clips.paste(dungeon, clip, cell()),
            lambda: clips.move(dungeon, area, (dice.randint(-3, 3), dice.randint(-3, 3))),
            lambda: clips.clear(dungeon, area),
            lambda: dice.choice(fixes)(dungeon) if fixes else dungeon,
            lambda: retuned(dungeon, seed=dice.randrange(9), tidy=dice.random() < 0.5, locks=2),
            lambda: retuned(dungeon, width=dice.randint(18, 60), height=dice.randint(14, 40)),
            lambda: retuned(dungeon, loops=dice.randrange(3), chest="farthest"),
        ]
    )()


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
        assert np.array_equal(reopened.tiles, history.state.tiles)
        assert KIND.describe(reopened)["rooms"] == len(reopened.rooms)
    history.go_to(0)
    assert history.state == KIND.example()


def test_automatic_doors_fill_hand_made_doorways_and_go_with_the_roll():
    dungeon = rooms.add_room(new_dungeon(Options()), Rect(13, 4, 3, 3))
    dungeon = edits.add_doors(rooms.add_corridor(dungeon, (8, 5), (14, 5)))
    assert [dungeon.thing_at((x, 5)).type for x in (10, 12)] == ["door", "door"]
    assert edits.add_doors(dungeon) is dungeon
    assert "in-rock" not in codes(retuned(dungeon, seed=2))


def test_the_example_has_no_problems_however_it_is_rolled():
    example = KIND.example()
    assert {thing.type for thing in example.things} == set(BUILT_IN_TYPES) - {"note"}
    for dungeon in (example, *(retuned(example, seed=seed) for seed in range(25))):
        assert codes(dungeon) == []


def test_a_key_in_a_pinned_room_gets_a_new_lock():
    dungeon = new_dungeon(Options(4, tidy=True, locks=1))
    key = dungeon.first("key")
    rolled = retuned(edits.revise(dungeon, dungeon.room_at(key.cell).id, pinned=True), seed=5)
    assert [thing for thing in rolled.things if thing.type == "key"] == [key]
    assert codes(rolled) == []


@pytest.mark.parametrize("seed", [0, 1, 5, 7, 23, 49, 214])
def test_generated_locks_stay_sound_whichever_rooms_are_pinned(seed):
    dice = random.Random(seed)
    tidy, locks, doors = dice.random() < 0.7, dice.randint(1, 4), dice.random() < 0.5
    shape = {"loops": dice.randrange(3), "corridor_width": dice.choice([1, 1, 2])}
    dungeon = new_dungeon(Options(seed, tidy=tidy, locks=locks, doors=doors, **shape))
    for room in dice.sample(dungeon.rooms, dice.randint(1, 5)):
        dungeon = edits.revise(dungeon, room.id, pinned=True)
    for roll in (500, 1500, 2500):
        dungeon = retuned(dungeon, seed=seed + roll)
        assert codes(dungeon) == []


def test_a_pinned_room_keeps_a_generated_lock_that_works_and_any_made_by_hand():
    dungeon = new_dungeon(Options(4, tidy=True, locks=1))
    vault, door = dungeon.room_at(dungeon.first("chest").cell), dungeon.first("locked_door")
    assert door in contents(dungeon, vault.rect)
    dungeon = edits.revise(dungeon, vault.id, pinned=True)
    assert retuned(dungeon, seed=5).item(door.id) == door
    dungeon = edits.place(dungeon, "locked_door", middle(vault.rect))
    rolled = retuned(dungeon, seed=5)
    assert rolled.thing_at(middle(vault.rect)).type == "locked_door"
    assert codes(rolled) == ["lock-bypassed"]


@pytest.mark.parametrize("tidy", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_deleting_rooms_leaves_the_rest_joined(seed, tidy):
    dungeon = new_dungeon(Options(seed, tidy=tidy, doors=True, corridor_width=1 + seed % 3))
    between = list(dungeon.rooms[1:-1])
    random.Random(seed).shuffle(between)
    for room in between:
        dungeon = rooms.delete_room(dungeon, room)
        assert not (dungeon.tiles[room.rect.slices] == ROOM).any()
        assert codes(dungeon) == []


def test_properties_says_when_fewer_loops_fit():
    dungeon = new_dungeon(Options(depth=2, tidy=True, loops=30))
    (remark,) = KIND.tuning.remarks(KIND.read(KIND.write(dungeon, "").data, ""))
    assert str(remark) == f"Extra loops that fit: {KIND.describe(dungeon)['loops']} of 30."
    assert KIND.tuning.remarks(retuned(dungeon, loops=1)) == []


def test_locking_a_room_keeps_its_doors_ids_and_names():
    dungeon = new_dungeon(Options(4, tidy=True, doors=True))
    vault = dungeon.room_at(dungeon.first("chest").cell)
    door = next(thing for thing in contents(dungeon, vault.rect) if thing.type == "door")
    locked = rooms.lock_room(edits.revise(dungeon, door.id, name="Oak"), vault).item(door.id)
    assert (locked.type, locked.name) == ("locked_door", "Oak")


def test_two_locked_doors_on_one_tile_are_a_problem_and_not_a_crash():
    dungeon = edits.place(new_dungeon(Options()), "locked_door", (5, 15))
    twin = replace(dungeon.first("locked_door"), id=edits.fresh_id(dungeon))
    assert "same-tile" in codes(edits.change(dungeon, [twin]))
