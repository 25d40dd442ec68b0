import json
import subprocess
import sys

import pytest
from PIL import Image

import workbench


@pytest.fixture
def isle(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("init", "--example", "an isle")[0] == 0
    return tmp_path / "an isle"


def test_info_lists_maps_and_links(cli, isle):
    facts = json.loads(cli("info", isle / "workbench.toml", "--json")[1])
    assert (facts["kind"], facts["maps"][:2]) == ("game", ["cave", "cellar"])
    link = {"from_map": "shop", "cells": [[4, 5]], "to_map": "harbour", "landings": [[13, 3]]}
    assert link | {"fault": "blocked"} in facts["links"]


def test_each_format_points_at_the_object(cli, isle):
    file = "an isle/maps/meadow.tmx"
    lines = (isle / "maps" / "meadow.tmx").read_text().splitlines()
    (line,) = (number for number, text in enumerate(lines, 1) if "Cave mouth" in text)
    status, out, _ = cli("check", isle)
    assert status == 1
    assert f"{file}:{line}: meadow (17, 8): error: The door “Cave mouth”" in out
    locked, problem, *_ = json.loads(cli("check", isle, "--json")[1])["problems"]
    assert (problem["map"], problem["file"], problem["line"]) == ("meadow", file, line)
    assert [leg["map"] for leg in locked["walk"]] == ["harbour", "meadow", "lighthouse"]
    assert (
        f"::error file={file},line={line},title=link-missing-map::meadow"
        in cli("check", isle, "--format", "github")[1]
    )
    (run,) = json.loads(cli("check", isle, isle / "maps/isle.world", "--format", "sarif")[1])[
        "runs"
    ]
    assert run["results"][1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "an%20isle/maps/meadow.tmx"},
        "region": {"startLine": line},
    }


def test_a_mistake_in_the_rules_is_annotated(cli, isle):
    (isle / "workbench.toml").write_text('maps = "maps/*.tmx"\n"50%,\\n" = 1')
    status, out, err = cli("check", isle, "--format", "github")
    assert (status, out.count("\n")) == (2, 1)
    assert out.startswith(
        "::error file=an isle/workbench.toml,line=2,title=unreadable::line 2: 50%25,%0A"
    )
    assert "workbench.toml: line 2" in err


def test_after_accepting_only_new_findings_fail(cli, isle):
    before = {path: path.read_bytes() for path in isle.rglob("*.*")}
    assert cli("check", isle, "--accept", "--reason", "Known")[0] == 0
    assert cli("check", isle, "--strict")[:2] == (0, f"{isle}: no problems\n")
    assert all(path.read_bytes() == data for path, data in before.items())
    inn = isle / "maps" / "inn.tmx"
    inn.write_text(inn.read_text().replace('"harbour"', '"harbor"'))
    status, out, _ = cli("check", isle)
    assert (status, out.count(": error: ")) == (1, 1)


def test_init_drafts_and_never_replaces(cli, isle):
    status, _, err = cli("init", isle)
    assert (status, "never replaced" in err) == (2, True)
    links = json.loads(cli("info", isle, "--json")[1])["links"]
    (isle / "workbench.toml").unlink()
    assert "`workbench init` drafts one" in cli("check", isle)[2]
    assert cli("init", isle, "--start", "harbour:0,0")[0] == 2
    assert "7 of 9 doors resolve" in cli("init", isle, "--start", "harbour:9,11")[1]
    assert json.loads(cli("info", isle, "--json")[1])["links"] == links


def test_a_single_map_is_read_by_a_games_rules(cli, isle):
    (isle / "other.toml").write_text(
        'maps = "*"\nblocks = [{ layer = "Walls", not = { id = [5, 7] } }, { class = "chest" }]'
    )
    for name, rules in (("own", isle), ("other", isle / "other.toml")):
        assert cli("convert", isle / "maps/cellar.tmx", f"{name}.dungeon", "--rules", rules)[0] == 0
    walls = [(~workbench.load(f"{name}.dungeon").walkable(0)).sum() for name in ("own", "other")]
    assert walls == [33, 6]


def test_the_world_exports_as_a_picture_and_never_over_its_art(cli, isle):
    assert cli("convert", isle, "world.png")[0] == 0
    colors = {color for _, color in Image.open("world.png").convert("RGB").getcolors(2**20)}
    assert colors >= {(0x6A, 0xA8, 0x4F), (0xFF, 0x4D, 0x5E)}
    assert cli("convert", isle, isle / "maps" / "tiles.png")[0] == 2


def test_no_qt_is_loaded(isle):
    program = """import sys
from workbench_ui.cli import main
for command in (["check", "--format", "sarif"], ["info"], ["init"]):
    main([*command, sys.argv[1]])
sys.exit(any(name.startswith(("PySide6", "numba")) for name in sys.modules))"""
    assert (
        subprocess.run([sys.executable, "-c", program, isle], capture_output=True).returncode == 0
    )
