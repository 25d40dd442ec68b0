import json

from tests.cli.test_solve import LEVELS
from workbench.sokoban import load, rate


def test_each_level_gets_its_status_and_the_librarys_figure(cli, tmp_path):
    path = tmp_path / "levels.sok"
    path.write_text(LEVELS)
    status, out, _ = cli("rate", path, "--json", "--encoding", "ascii")
    records = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [each["level"] for each in records] == [1, 2, 3, 4]
    assert [each["status"] for each in records] == ["solved", "unsolvable", "invalid", "solved"]
    figures = [rate(level.board).difficulty for level in load(path).levels]
    assert [each["difficulty"] for each in records] == figures
    assert [figure is None for figure in figures] == [False, True, True, False]
    assert "there is no level 9" in cli("rate", path, "--levels", 9)[2]
