"""Work that must not vanish or change without a word, and checks that must stay true."""

import json

import numpy as np
import pytest
import pytmx

import workbench
from tests.dungeon.drawing import first, top
from workbench import dungeon as edit
from workbench.dungeon import ROCK
from workbench_ui.dungeon.panels.seeds import SEEDS


def locked_vault():
    made = workbench.new("dungeon", doors=True, tidy=True)
    vault = top(made).room_at(made.goal.cell)
    return edit.lock_room(made, vault)


def test_a_room_is_copied_into_another_dungeon_with_its_name_and_text(designer):
    room = top(designer.state).room_at((5, 15))
    designer.open_state("dungeon", edit.revise(designer.state, room.id, name="Den", text="Damp."))
    designer.draw((5, 15))
    designer.press("Ctrl+C")
    designer.open_state("dungeon", workbench.new("dungeon", seed=9))
    designer.press("Ctrl+V")
    (copy,) = (each for each in top(designer.state).rooms if each.name == "Den")
    assert (copy.text, copy.rect[2:]) == ("Damp.", room.rect[2:])


def test_deleting_everything_and_rolling_gives_a_clean_map(designer):
    designer.press("Ctrl+A", "Del")
    assert (top(designer.state).tiles == ROCK).all()
    designer.press("Ctrl+R")
    designer.settle()
    clean = workbench.new("dungeon", seed=top(designer.state).parameters.seed)
    assert np.array_equal(top(designer.state).tiles, top(clean).tiles)


def test_the_seeds_figures_follow_a_key(designer):
    designer.open_state("dungeon", locked_vault())
    gallery = designer.panel(SEEDS)

    def captions():
        designer.wait_until(lambda: gallery.count() and designer.window.is_settled())
        return [gallery.item(row).text() for row in range(gallery.count())]

    before = captions()
    designer.editor.setFocus()
    designer.press("K")
    designer.draw(top(designer.state).rooms[5].middle)
    assert len(designer.state.of_type("key")) == 2
    assert captions() != before


@pytest.mark.usefixtures("qapp")
def test_properties_that_have_our_names_go_to_tiled_and_come_back(tmp_path):
    made = locked_vault()
    own = {"lock": "brass", "text": "mine"}
    made = edit.revise(made, (key := first(made, "key")).id, properties=own, text="Ours\x07")
    warnings = workbench.save(made, tmp_path / "a.tmx")
    assert any("control" in each for each in warnings)
    exported = pytmx.TiledMap(str(tmp_path / "a.tmx")).get_object_by_id(key.id).properties
    assert own.items() <= exported.items()
    back = workbench.load(tmp_path / "a.tmx").parts[key.id]
    assert (dict(back.properties), back.lock) == (own, key.lock)


@pytest.mark.usefixtures("qapp")
def test_a_tabletop_shows_no_secret_door_and_is_warned_of_locks(tmp_path):
    made = locked_vault()
    door = first(made, "door")
    made = edit.revise(made, door.id, type="secret_door")
    warnings = " ".join(workbench.save(made, tmp_path / "a.dd2vtt", tile_size=8))
    portals = json.loads((tmp_path / "a.dd2vtt").read_bytes())["portals"]
    assert door.cell not in [(int(p["position"]["x"]), int(p["position"]["y"])) for p in portals]
    assert "secret" in warnings
    assert "lock" in warnings


def test_a_door_into_rock_or_in_the_open_is_a_problem():
    made = workbench.new("dungeon", doors=True, tidy=True)
    door, room = first(made, "door"), top(made).rooms[3]
    x, y = door.cell
    sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    behind = [cell for cell in sides if made.is_passable(0, cell)][:1]
    for faulty in (
        edit.paint(made, 0, behind, ROCK),
        edit.place(made, 0, "secret_door", room.middle),
    ):
        assert "stray-door" in [problem.code for problem in workbench.check(faulty)]


def test_locks_and_loops_that_do_not_fit_are_warned_of(cli, tmp_path):
    small = ("--width", 18, "--height", 14, "--locks", 6, "--loops", 50)
    status, _, err = cli("new", "dungeon", *small, "-o", tmp_path / "a.dungeon")
    assert (status, "Locks that fit" in err, "loops that fit" in err) == (0, True, True)
