"""Every kind is edited in the same way, with the same names, keys, icons and menus."""

import json
from collections import defaultdict
from typing import NamedTuple

import pytest
from PySide6.QtGui import QKeySequence

import workbench
from workbench.core import Text
from workbench_ui.editor.tools import POINTER, SHARED_TOOLS

# By the ids of release 2.0, which lead to an action however it is called now.
JOBS = {
    "point": ("dungeon.arrange", "scene.select", "planet.inspect"),
    "select cells": ("dungeon.select", "sokoban.select"),
    "brush": ("dungeon.brush", "scene.brush", "sokoban.brush"),
    "raise ground": ("scene.hill", "planet.raise"),
    "turn": ("dungeon.turn_right", "scene.turn", "sokoban.rotate"),
    "rename": ("dungeon.rename", "edit.rename", "planet.name"),
    "define types": ("dungeon.types", "scene.types", "planet.types", "sokoban.types"),
    "assign tiles": ("dungeon.own_tiles", "scene.tileset"),
    "grid": ("view.grid", "planet.outlines"),
    "play": ("dungeon.play", "scene.play", "sokoban.play"),
}
MARKS = {job: f"Ctrl+Alt+F1, {chr(65 + k)}" for k, job in enumerate(JOBS)}


class Shown(NamedTuple):
    text: str
    key: str
    icon: str
    menu: str


@pytest.fixture(scope="module")
def surveyed():
    return {}


@pytest.fixture
def actions(request, home, surveyed):
    """By kind, how each action is shown and the job that it is marked for. It takes one window."""
    if not surveyed:
        shortcuts = {each: MARKS[job] for job, ids in JOBS.items() for each in ids}
        stored = {"format": "level-workbench-settings", "version": 1}
        (home / "config").mkdir()
        text = json.dumps(stored | {"values": {"shortcuts": shortcuts}})
        (home / "config" / "settings.json").write_text(text)
        user = request.getfixturevalue("user")
        surveyed.update({kind: survey(user, kind) for kind in workbench.kinds()})
    return surveyed


def survey(user, kind):
    user.new(kind)
    jobs = {QKeySequence(keys).toString(): job for job, keys in MARKS.items()}
    return [
        (
            Shown(str(data.text), first_key(data), data.icon, data.menu.name),
            jobs.get(bound.shortcut().toString()),
        )
        for data, bound in user.window.available_commands()
    ]


def first_key(action):
    return next((keys.toString() for keys in action.default_keys()), "")


@pytest.mark.parametrize("job", JOBS)
def test_a_job_has_the_same_name_key_icon_and_menu_in_every_kind(actions, job):
    found = {kind: shown for kind in actions for shown, marked in actions[kind] if marked == job}
    assert len(found) >= len(JOBS[job])
    assert len(set(found.values())) == 1, found


def test_actions_of_one_name_have_one_key_icon_and_menu(actions):
    by_name = defaultdict(dict)
    for kind, pairs in actions.items():
        for shown, _ in pairs:
            by_name[shown.text][kind] = shown
    assert [each for each in by_name.values() if len(set(each.values())) > 1] == []


def test_every_kind_has_the_pointer_and_no_other_use_for_a_shared_tools_key(actions, kind):
    names = {tool.key: str(tool.name) for tool in SHARED_TOOLS}
    found = {(shown.key, shown.text) for shown, _ in actions[kind.name] if shown.key in names}
    assert (POINTER.key, "Pointer") in found
    # These two belong to a game of Sokoban, in which the tools are put away.
    assert found <= {*names.items(), ("U", "Undo the Deadlock"), ("P", "Replay")}


def test_f5_plays_and_does_nothing_else(actions, kind):
    on_f5 = [shown for shown, _ in actions[kind.name] if shown.key == "F5"]
    playing = [shown for shown, job in actions[kind.name] if job == "play"]
    assert on_f5 == playing or [shown.text for shown in on_f5] == ["Play"]


def test_cut_and_paste_go_round_and_each_is_one_undo_step(user, kind):
    user.open_state(kind.name, kind.sample)
    states = [user.state]
    for commands in (("edit.select_all", "edit.cut"), ("edit.paste",)):
        for command in commands:
            user.run(command)
            user.settle()
        states.append(user.document.committed)
    whole, cut, pasted = states
    assert kind.content(cut) != kind.content(whole)
    assert kind.content(pasted) == kind.content(whole)
    gone = kind.entities(whole).keys() - kind.entities(cut).keys()
    assert gone.isdisjoint(kind.entities(pasted))
    for keys, expected in (("Ctrl+Z", (cut, whole)), ("Ctrl+Shift+Z", (cut, pasted))):
        for state in expected:
            user.press(keys)
            assert user.state is state


def test_undo_and_saving_keep_the_ids_apart(user, kind, tmp_path):
    user.open_state(kind.name, kind.sample)
    document = user.document
    document.commit(Text("Paste"), kind.add(kind.sample))
    (first,) = kind.entities(user.state).keys() - kind.entities(kind.sample).keys()
    document.commit(Text("Delete"), kind.remove(user.state, first))
    user.press("Ctrl+Z")
    assert first in kind.entities(user.state)
    user.press("Ctrl+Shift+Z")
    document.commit(Text("Paste"), kind.add(user.state))
    user.save_as(tmp_path / kind.file)
    user.settle()
    assert not document.modified
    assert workbench.load(tmp_path / kind.file) == user.state
    assert first not in kind.entities(user.state)
