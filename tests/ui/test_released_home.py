"""What release 25433ec left in a user's folders still opens whole."""

import shutil
from pathlib import Path

import pytest

from workbench import sokoban
from workbench.sokoban.play.scores import Scores
from workbench_ui.app.session import Session

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(SAMPLES / "home-v1", home, dirs_exist_ok=True, copy_function=shutil.copy)


def test_settings_tabs_and_recovery_copies_come_back(start):
    user = start(Session)
    with user.answering("Recover"):
        user.window.findChild(Session).begin([])
    user.settle()
    documents = {each.name: each for each in user.window.documents()}
    for kind in ("dungeon", "scene", "planet", "sokoban"):
        recovered = documents[f"Unsaved {kind}"]
        assert recovered.modified
        sample = next(SAMPLES.glob(f"{kind}-v1.*"))
        assert recovered.state == recovered.kind.read(sample.read_bytes(), sample.suffix)
        assert f"{kind.title()} example" in documents
    assert user.window.settings.get("theme", "") == "dark"
    assert user.window.commands["file.save"].shortcut().toString() == "Ctrl+Shift+F9"


def test_sokoban_records_stay():
    assert Scores().best(sokoban.Board.parse("#####|#@$.#|#####")) == (1, 1)


def test_workbench_lines_read_the_same():
    assert b"::workbench board" in (SAMPLES / "sokoban-v1.sok").read_bytes()
    finished, draft = sokoban.load(SAMPLES / "sokoban-v1.sok").levels
    assert (finished.title, finished.author, finished.notes) == ("#####", "Ann", "Title: not a key")
    assert finished.solutions == (sokoban.Solution("R", "lurd"),)
    assert (draft.board, draft.title) == (sokoban.Board.parse("-$-|@-."), "Draft")
