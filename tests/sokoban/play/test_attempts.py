"""Testers' files, whole and damaged."""

import json
from contextlib import closing

import pytest

from workbench.core import DocumentError
from workbench.grid.turning import CLOCKWISE
from workbench.sokoban import Board, read_attempts, replay
from workbench.sokoban.play.attempts import Playtests
from workbench.sokoban.play.database import GameDatabase

ROWS = "#######|#     #|#@$ . #|#     #|#######"


def file_of(tmp_path, *attempts, **fields):
    usual = {"rows": ROWS, "seconds": 10, "moves": "RR"}
    listed = [usual | {"started": at} | each for at, each in enumerate(attempts)]
    content = {"format": "level-workbench-sokoban-attempts", "version": 1, "tester": "a"}
    path = tmp_path / "pack.attempts.json"
    path.write_text(json.dumps(content | {"attempts": listed} | fields))
    return path


def test_outcomes_come_from_the_moves_and_turn_with_the_board(tmp_path):
    moves = [{"moves": each} for each in ("urD", "Ru", "drU<<<RR")]
    lost, left, won = attempts = read_attempts(file_of(tmp_path, *moves))
    assert [each.outcome for each in attempts] == ["lost", "gave_up", "won"]
    assert (lost.lost_at, left.gave_up_at, won.lost_at) == ([(2, 3)], (2, 1), [(2, 1)])
    turned = Board.parse(ROWS).turned(CLOCKWISE)
    with closing(GameDatabase()) as database:
        playtests = Playtests(database)
        for _ in range(2):
            playtests.add(attempts)
        playtests.add(read_attempts(file_of(tmp_path, {"moves": "R"}, tester="b")))
        assert list(playtests.summaries().values()) == [(2, 1, 30)]
        assert replay(turned, playtests.of(turned)[2].moves).is_solved


def test_an_older_file_does_not_undo_a_newer_one(tmp_path):
    newer = read_attempts(file_of(tmp_path, {}))
    older = read_attempts(file_of(tmp_path, {"moves": "R", "seconds": 4}))
    with closing(GameDatabase()) as database:
        for attempts in (older, newer, older):
            Playtests(database).add(attempts)
        assert Playtests(database).of(Board.parse(ROWS)) == list(newer)


def test_half_a_character_in_a_name_is_kept_as_a_replacement_character(tmp_path):
    attempts = read_attempts(file_of(tmp_path, {}, name="Al\ud83d", tester="\udc00"))
    with closing(GameDatabase()) as database:
        Playtests(database).add(attempts)
        assert [each.name for each in Playtests(database).of(Board.parse(ROWS))] == ["Al\ufffd"]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"moves": "Rl<<<"}, r"attempts\[1\].moves.*move 5 is illegal"),
        ({"moves": "RRu"}, "move 3 is illegal"),
        ({"moves": "<b>"}, "move 1 is illegal"),
        ({"rows": "<img>"}, r"attempts\[1\].rows.*not a level"),
        ({"rows": "#" * 2000}, "the limit is 1,024"),
        ({"seconds": -1}, r"attempts\[1\].seconds"),
        ({"started": 1 << 70}, r"attempts\[1\].started"),
        ({"moves": "ud" * (3 << 20)}, "the limit is 4,194,304"),
    ],
    ids=range(8),
)
def test_a_damaged_attempt_is_refused_with_its_place(tmp_path, fault, message):
    with pytest.raises(DocumentError, match=f"pack.attempts.json.*{message}"):
        read_attempts(file_of(tmp_path, {}, fault))


def test_what_would_take_too_long_to_play_through_is_refused(tmp_path):
    def hall(depth):
        return {"rows": "#@$ ." + " " * 1018 + "#" + "|#" * depth}

    with pytest.raises(DocumentError, match="the limit is 4,194,304"):
        read_attempts(file_of(tmp_path, *map(hall, range(1000, 1005))))
    with pytest.raises(DocumentError, match="the limit is 50,000,000"):
        read_attempts(file_of(tmp_path, hall(1000) | {"moves": "R<" * 20_000}))
