"""`workbench learn`, and `new dungeon --theme`."""

import json

import pytest

import workbench
from scripts.sample_cave import write_sample
from workbench import dungeon as api


def test_a_theme_is_learned_by_a_games_rules_and_dresses_every_floor(cli, tmp_path):
    sample, theme, rules = write_sample(tmp_path), tmp_path / "moss.theme", tmp_path / "game.toml"
    rules.write_text('maps = "*.tmx"\nblocks = [{ layer = "Collision" }]')
    status, out, err = cli(
        "learn", sample, "--rules", rules, "--option", "above=Props", "-o", theme
    )
    assert (status, err) == (0, "")
    assert "Terrains: Rock, Room floor, Deep water, Pillar" in out
    layers = api.load_theme(theme).theme.samples[0].art.layers()
    assert [each.layer.name for each in layers if each.layer.above] == ["Props", "Over"]
    for name, more in (("plain", []), ("dressed", ["--theme", theme])):
        assert cli("new", "dungeon", "--floors", 2, *more, "-o", tmp_path / f"{name}.json")[0] == 0
    plain, dressed = (
        json.loads((tmp_path / f"{n}.json").read_text()) for n in ("plain", "dressed")
    )
    assert [each["terrain"] for each in plain["floors"]] == [
        e["terrain"] for e in dressed["floors"]
    ]
    made = tmp_path / "a.dungeon"
    assert cli("new", "dungeon", "--floors", 2, "--theme", theme, "--props", "-o", made)[0] == 0
    assert all(each.dressing and each.props for each in workbench.load(made).floors)
    assert cli("check", made)[0] == 0


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--option", "blocking=nothing"], "no tile that usually blocks the way"),
        (["--option", "without=Sky"], "no sample has a tile layer called 'Sky'"),
        (["--option", "without=Ground,Walls,Props,Over"], "cave1 shows no tiles"),
        (["--option", "method=rules"], "one project of LDtk"),
        (["-o", "{folder}/cave.png"], "must end in .theme"),
    ],
)
def test_what_cannot_be_learned_is_refused_with_its_cause(cli, tmp_path, more, cause):
    more = [each.format(folder=tmp_path) for each in more]
    status, _, err = cli("learn", write_sample(tmp_path), "-o", tmp_path / "a.theme", *more)
    assert status == 2
    assert cause in err
    assert not (tmp_path / "a.theme").exists()
