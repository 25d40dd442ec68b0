"""Programs written against release 25433ec keep working. Never regenerate `25433ec.json`."""

import csv
import json
import re
from pathlib import Path

import pytest

from tests.release.surface import described, fields_in
from workbench import sokoban

RELEASE = json.loads(Path(__file__).with_name("25433ec.json").read_text("utf-8"))
SAMPLES = Path(__file__).parents[1] / "samples"


def sample(kind):
    return next(SAMPLES.glob(f"{kind}-v1.*"))


def assert_takes_the_same_calls(now, released):
    def by_place(arguments):
        return [name for name, how, _ in arguments if how.startswith("POSITIONAL")]

    assert by_place(now)[: len(by_place(released))] == by_place(released)
    defaults, old = ({name: default for name, _, default in each} for each in (now, released))
    assert old.keys() <= defaults.keys()
    assert [name for name in old if old[name] not in (None, defaults[name])] == []
    required = [name for name, how, default in now if default is None and "VAR" not in how]
    assert set(required) <= old.keys()


@pytest.mark.parametrize("name", RELEASE["names"])
def test_a_public_name_keeps_its_arguments_and_members(name):
    now, released = described(name), RELEASE["names"][name]
    assert now.get("value") == released.get("value")
    assert_takes_the_same_calls(now.get("arguments", []), released.get("arguments", []))
    for member, arguments in released.get("members", {}).items():
        assert member in now["members"]
        if arguments is not None:
            assert_takes_the_same_calls(now["members"][member], arguments)


@pytest.mark.parametrize("command", RELEASE["flags"])
def test_a_command_keeps_its_flags(cli, command):
    _, out, _ = cli(*command.split(), "--help")
    assert set(RELEASE["flags"][command]) <= set(re.findall(r"--?[a-z][\w-]*", out))


@pytest.mark.parametrize("kind", RELEASE["exports"])
def test_the_exports_keep_their_options(cli, tmp_path, kind):
    for suffix, options in RELEASE["exports"][kind].items():
        _, _, err = cli("convert", sample(kind), tmp_path / f"a{suffix}", "--option", "nonsense=1")
        assert set(options) <= set(re.findall(r"\w+", err.split("it has:")[1]))


@pytest.mark.parametrize("kind", RELEASE["fields"])
def test_info_and_the_exports_keep_their_fields(cli, tmp_path, kind):
    for form, released in RELEASE["fields"][kind].items():
        if form == "info":
            text = cli("info", sample(kind), "--json")[1]
        else:
            cli("convert", sample(kind), tmp_path / f"a{form}")
            text = (tmp_path / f"a{form}").read_text("utf-8")
        assert set(released) <= fields_in(json.loads(text))


def test_a_dungeon_file_and_a_seed_give_the_same_maps(cli, tmp_path):
    target = tmp_path / "a.txt"
    cli("convert", sample("dungeon"), target)
    assert target.read_text().splitlines() == RELEASE["results"]["dungeon"]
    cli("new", "dungeon", "--seed", 7, "--locks", 2, "--loops", 3, "-o", target)
    assert target.read_text().splitlines() == RELEASE["results"]["new dungeon"]


def test_a_seed_gives_the_same_planet_in_the_same_columns(cli, tmp_path):
    cli("new", "planet", "--seed", 3, "--subdivision", 1, "-o", tmp_path / "a.csv")
    released = list(csv.reader(RELEASE["results"]["new planet"]))
    rows = csv.reader((tmp_path / "a.csv").read_text().splitlines())
    assert [row[: len(released[0])] for row in rows] == released


def test_a_seed_gives_the_same_sokoban_levels(cli, tmp_path):
    cli("new", "sokoban", "--seed", 7, "--count", 2, "-o", tmp_path / "a.sok")
    boards = [list(level.board.rows) for level in sokoban.load(tmp_path / "a.sok").levels]
    assert boards == RELEASE["results"]["new sokoban"]
