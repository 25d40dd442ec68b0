"""What the releases left in a user's folders still opens whole."""

import json
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDockWidget

import workbench
from tests.release.stored import SAMPLES, SECOND, pins_of
from workbench import sokoban
from workbench.sokoban.play.scores import Scores
from workbench_ui.app.session import Session

ACTIONS = pins_of(SECOND)["actions"]


def move_in(folder, home):
    shutil.copytree(folder, home, dirs_exist_ok=True)


def assert_comes_back(start, samples):
    user = start(Session)
    with user.answering("Recover"):
        user.window.findChild(Session).begin([])
    user.settle()
    documents = {each.name: each for each in user.window.documents()}
    for sample in samples:
        kind = workbench.load(sample).kind
        recovered = documents[f"Unsaved {kind}"]
        assert recovered.modified
        stored = recovered.kind.read(sample.read_bytes(), sample.suffix)
        assert recovered.state == recovered.kind.opened(stored)
        assert f"{kind.title()} example" in documents
    assert user.window.settings.get("theme", "") == "dark"
    assert user.window.commands["file.save"].shortcut().toString() == "Ctrl+Shift+F9"
    return user.window


def test_the_first_releases_settings_tabs_and_recovery_copies_come_back(start, home):
    move_in(SAMPLES / "home-v1", home)
    assert_comes_back(start, [next(SAMPLES.glob(f"{kind}-v1.*")) for kind in workbench.kinds()])


def test_the_second_releases_come_back_with_its_docks(start, home):
    move_in(SAMPLES / SECOND / "home", home)
    rich = [SAMPLES / SECOND / name for name in ("keep.dungeon", "plates.planet", "pack.sok")]
    window = assert_comes_back(start, [*rich, SAMPLES / "scene-v2.scene"])
    problems = window.findChild(QDockWidget, "problems")
    assert window.dockWidgetArea(problems) == Qt.DockWidgetArea.BottomDockWidgetArea
    assert window.findChild(QDockWidget, "history").isHidden()


@pytest.mark.parametrize("kind", workbench.kinds())
def test_a_shortcut_that_the_user_chose_for_any_action_stays(start, home, kind):
    ids = ACTIONS["window"] + ACTIONS[kind]
    chosen = {each: f"Ctrl+Alt+F{k // 26 + 1}, {chr(65 + k % 26)}" for k, each in enumerate(ids)}
    stored = {"format": "level-workbench-settings", "version": 1, "values": {"shortcuts": chosen}}
    (home / "config").mkdir()
    (home / "config" / "settings.json").write_text(json.dumps(stored))
    user = start()
    user.new(kind)
    bound = [keys for _, action in user.window.available_commands() for keys in action.shortcuts()]
    assert [each for each, keys in chosen.items() if QKeySequence(keys) not in bound] == []


def test_sokoban_records_stay(home):
    move_in(SAMPLES / "home-v1", home)
    assert Scores().best(sokoban.Board.parse("#####|#@$.#|#####")) == (1, 1)


def test_workbench_lines_read_the_same():
    assert b"::workbench board" in (SAMPLES / "sokoban-v1.sok").read_bytes()
    finished, draft = sokoban.load(SAMPLES / "sokoban-v1.sok").levels
    assert (finished.title, finished.author, finished.notes) == ("#####", "Ann", "Title: not a key")
    assert finished.solutions == (sokoban.Solution("R", "lurd"),)
    assert (draft.board, draft.title) == (sokoban.Board.parse("-$-|@-."), "Draft")
