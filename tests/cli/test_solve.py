import json
import time
from pathlib import Path

import numpy as np
import pytest

from workbench.core import CancelledError, Progress, Text
from workbench.core.workers import Link, Worker, WorkerLostError
from workbench.sokoban import Board, load, replay
from workbench.sokoban.analysis import batch

LEVELS = """\
#######
#    .#
#   $ #
#  @###
#######

######
#$  .#
# @  #
######

######
#@$$.#
######

#######
#@    #
# $ . #
#     #
#######
Solution
rrrrddlllluRR
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "levels.sok"
    path.write_text(LEVELS)
    return path


@pytest.fixture
def in_process(monkeypatch):
    """For tests that are not about the processes, which are slow to start."""

    def run(worker, task, memory, progress, on_report=None):
        return task(Link(np.zeros(1, np.uint8), memory, on_report))

    monkeypatch.setattr(Worker, "run", run)


def solve(cli, *arguments):
    status, out, _ = cli("solve", "--json", "--time-limit", 600, *arguments)
    assert status == 0
    return {record["level"]: record for record in map(json.loads, out.splitlines())}


def test_two_jobs_give_every_status_and_write_the_solutions(cli, path, tmp_path):
    records = solve(cli, path, "--mode", "pushes", "--jobs", 2, "-o", tmp_path / "out.sok")
    statuses = [records[number]["status"] for number in range(1, 5)]
    assert statuses == ["solved", "unsolvable", "invalid", "solved"]
    assert list(records[1]) == ["level", "status", "moves", "optimal", "seconds"]
    assert (records[1]["optimal"], records[2]["optimal"]) == ("pushes", None)
    assert records[3]["reason"] == "2 boxes, 1 goal"
    written = [level.solving_moves for level in load(tmp_path / "out.sok").levels]
    assert written == [(records[1]["moves"],), (), (), ("rrrrddlllluRR", "dRR")]


@pytest.mark.usefixtures("in_process")
class TestOptions:
    @pytest.mark.parametrize(
        ("options", "moves", "pushes", "optimal"),
        [
            (["--mode", "moves"], 15, 6, "moves"),
            (["--mode", "pushes", "--optimize"], 17, 4, "pushes"),
            (["--mode", "pushes", "--optimize-by", "moves"], 15, 6, None),
            (["--optimize"], 17, 4, None),
        ],
    )
    def test_the_answer_says_what_is_proved(self, cli, path, options, moves, pushes, optimal):
        (record,) = solve(cli, path, "--levels", 1, *options).values()
        played = replay(load(path).levels[0].board, record["moves"])
        assert (len(played.moves), played.pushes, record["optimal"]) == (moves, pushes, optimal)

    def test_a_stored_solution_is_optimised_in_place_and_only_once(self, cli, path):
        for _ in range(2):
            assert solve(cli, path, "--levels", 4, "--optimize", "-o", path)[4]["moves"] == "dRR"
            assert load(path).levels[3].solving_moves == ("rrrrddlllluRR", "dRR")

    def test_plain_results_go_to_the_output_and_the_tally_beside_it(self, cli, path):
        _, out, err = cli("solve", path, "--levels", "4,2-2,4", "--mode", "moves")
        assert [line.split(" (")[0] for line in out.splitlines()] == [
            "level 4: solved",
            "level 2: unsolvable",
        ]
        assert "3/2 moves/pushes, fewest moves: dRR" in out
        assert err == "1 solved, 1 unsolvable\n"

    def test_a_tiny_budget_gives_up(self, cli, path):
        record = solve(cli, path, "--levels", 1, "--time-limit", "1e-9")[1]
        assert (record["status"], record["reason"]) == ("gave_up", "Gave up at the time limit")

    def test_a_cornered_box_is_named(self, cli, path):
        path.write_text("######\n#$  .#\n# @  #\n######\n")
        record = solve(cli, path)[1]
        assert (record["status"], record["cells"]) == ("unsolvable", [[1, 1]])
        assert record["reason"].endswith(". Boxes to blame: (1, 1)")

    def test_ctrl_c_keeps_the_solutions_found_so_far(self, cli, path, tmp_path, monkeypatch):
        def solve_level(board, *rest, real=batch.solve_level):
            if board == load(path).levels[3].board:
                raise KeyboardInterrupt
            return real(board, *rest)

        monkeypatch.setattr(batch, "solve_level", solve_level)
        status, _, err = cli("solve", path, "-o", tmp_path / "out.sok")
        assert (status, "found so far" in err) == (130, True)
        assert [len(each.solving_moves) for each in load(tmp_path / "out.sok").levels] == [
            1,
            0,
            0,
            1,
        ]

    def test_ctrl_c_keeps_a_solution_that_is_being_shortened(self, cli, path, monkeypatch):
        def shorten(*arguments):
            raise KeyboardInterrupt

        batch.optimizer.warm_up()
        monkeypatch.setattr(batch.optimizer, "shorten", shorten)
        assert cli("solve", path, "--levels", 1, "--optimize", "-o", path)[0] == 130
        assert len(load(path).levels[0].solving_moves) == 1

    def test_a_lost_worker_costs_one_level(self, cli, path, monkeypatch):
        def solve_level(board, *rest, real=batch.solve_level):
            if board == Board.parse(LEVELS.split("\n\n")[0]):
                raise WorkerLostError(Text("it died"))
            return real(board, *rest)

        monkeypatch.setattr(batch, "solve_level", solve_level)
        records = solve(cli, path)
        assert (records[1]["status"], records[4]["status"]) == ("gave_up", "solved")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--levels", "3-9"], "levels.sok: there is no level 9; the file has 4 levels"),
        (["--levels", "0"], "expected levels such as"),
        (["--levels", "3-1"], "expected levels such as"),
        (["--levels", ""], "expected levels such as"),
        (["--time-limit", "nan"], "seconds above 0"),
        (["--jobs", "0"], "whole number above 0"),
        (["-o", "out.dungeon"], "out.dungeon: a sokoban document cannot"),
        (["-o", "missing/out.sok"], "the folder missing does not exist"),
    ],
)
def test_bad_usage_is_refused_before_any_solving(cli, path, monkeypatch, options, message):
    monkeypatch.chdir(path.parent)
    status, out, err = cli("solve", path, *options)
    assert (status, out) == (2, "")
    assert message in err
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("make", [Path.mkdir, lambda target: target.touch(0o444)])
def test_an_output_that_cannot_be_written_is_refused_before_any_solving(cli, path, make):
    make(target := path.with_name("out.sok"))
    status, out, err = cli("solve", path, "-o", target)
    assert (status, out, "out.sok" in err) == (2, "", True)


def test_a_waiter_can_cancel_a_level_that_is_under_way():
    waiter = Progress()
    answers = batch.run_on_levels(
        {0: wait_for_ever}, None, 1, 1, str, lambda *_: waiter.cancel(), waiter
    )
    with pytest.raises(CancelledError):
        next(answers)


def wait_for_ever(link):
    link.report("begun")
    time.sleep(3600)
