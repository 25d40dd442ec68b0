"""Records, games and bookmarks in the database."""

import json
import os
import random
import re
import sqlite3
import sys
import threading
from contextlib import closing, suppress

import pytest

from workbench.core import DocumentError
from workbench.grid.turning import TURNS
from workbench.sokoban import Board, Collection, Level, Solution, lurd, rate, replay
from workbench.sokoban.analysis.difficulty.remembered import Ratings
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.saved_games import Bookmark, SavedGame, SavedGames
from workbench.sokoban.play.scores import Scores, adopt_solutions
from workbench.sokoban.symmetry import canonical_key

ROOM = Board.parse("#######|#     #|#@$ . #|#     #|#    ##|#######")
OTHER = Board.parse("#####|#@$.#|#####")


@pytest.fixture
def database():
    with closing(GameDatabase()) as opened:
        yield opened


def write_progress(home, values):
    (home / "data").mkdir(exist_ok=True)
    content = {"format": "level-workbench-sokoban-progress", "version": 1, "values": values}
    (home / "data" / "sokoban.json").write_text(json.dumps(content))


@pytest.mark.parametrize("kept_as", TURNS)
def test_games_and_solutions_hold_however_the_board_is_turned(database, kept_as):
    scores, games = Scores(database), SavedGames(database)
    scores.record(ROOM.turned(kept_as), lurd.turned("udRR", kept_as))
    games.keep(ROOM.turned(kept_as), SavedGame(lurd.turned("ud*R", kept_as), drags=((0, 2),)))
    for turn in TURNS:
        (solution,) = scores.solutions(ROOM.turned(turn))
        assert replay(ROOM.turned(turn), solution).is_solved
        game = games.in_play(ROOM.turned(turn))
        assert (game.moves, game.drags) == (lurd.turned("ud*R", turn), ((0, 2),))


def test_the_best_by_moves_and_the_best_by_pushes_are_both_kept(database):
    scores, short, thrifty = Scores(database), "RRRurrdL", "udududududRR"
    board = Board.parse("########|#      #|#@$ .  #|########")
    assert not scores.record(board, short)
    assert scores.record(board, thrifty)
    assert not scores.record(board, "ud" + thrifty)
    assert (scores.best(board), scores.solutions(board)) == ((8, 2), (short, thrifty))


def test_old_records_stay_beside_a_worse_win_and_are_taken_over_once(home):
    write_progress(home, {canonical_key(ROOM): {"moves": 2, "pushes": 2}, "odd": [1]})
    before = (home / "data" / "sokoban.json").read_bytes()
    assert not Scores().record(ROOM, "udRR")
    assert (Scores().best(ROOM), Scores().solutions(ROOM)) == ((2, 2), ("udRR",))
    assert (home / "data" / "sokoban.json").read_bytes() == before
    write_progress(home, {canonical_key(OTHER): {"moves": 1, "pushes": 1}})
    assert (Scores().best(ROOM), Scores().best(OTHER)) == ((2, 2), None)


def test_two_copies_that_play_on_from_one_game_keep_both(database):
    with closing(GameDatabase()) as other:
        first, second = SavedGames(database), SavedGames(other)
        ours = theirs = first.keep(ROOM, SavedGame("u*"))
        for moves in ("ur*", "urr*"):
            ours = first.keep(ROOM, SavedGame(moves), ours)
            theirs = second.keep(ROOM, SavedGame(moves.replace("r", "d")), theirs)
    assert [game.moves for game in first.of(ROOM)] == ["urr*", "udd*"]


def test_copies_that_start_and_win_at_the_same_moment_lose_nothing():
    boards = [Board.parse(f"#@$.{' ' * count}#") for count in range(1, 61)]
    together, notices = threading.Barrier(4), []

    def win(share):
        together.wait()
        with closing(GameDatabase()) as database:
            for board in share:
                Scores(database).record(board, "R")
            notices.append(database.notice)

    copies = [threading.Thread(target=win, args=(boards[at::4],)) for at in range(4)]
    for act in (threading.Thread.start, threading.Thread.join):
        for copy in copies:
            act(copy)
    assert notices == [None] * 4
    assert set(map(Scores().best, boards)) == {(1, 1)}


def test_a_bookmark_follows_its_level(database):
    games, pack = SavedGames(database), Collection((Level(OTHER), Level(ROOM)))
    games.set_bookmark("pack\udcff.sok", pack, Bookmark(1, "forward"))
    assert games.bookmark("pack\udcff.sok", pack.with_added([Level()], 0)) == (2, "forward")
    assert games.bookmark("pack\udcff.sok", pack.without([1])) == (0, "")
    assert games.bookmark("other.sok", pack) is None


def test_a_file_that_is_no_database_is_set_aside(home):
    (home / "data").mkdir()
    (home / "data" / "sokoban-games.sqlite").write_text("not a database" * 99)
    with closing(GameDatabase()) as database:
        assert "set aside" in str(database.notice)
        Scores(database).record(OTHER, "R")
    (aside,) = (home / "data").glob("*.damaged-*")
    assert (aside.read_text(), Scores().best(OTHER)) == ("not a database" * 99, (1, 1))


def test_without_a_folder_to_write_in_games_last_for_the_run(home):
    (home / "data").write_text("a file in the folder's place")
    with closing(GameDatabase()) as database:
        assert "cannot be kept" in str(database.notice)
        Scores(database).record(OTHER, "R")
        assert Scores(database).best(OTHER) == (1, 1)


def test_a_database_that_stays_locked_is_a_message(monkeypatch):
    monkeypatch.setattr("workbench.sokoban.play.database._PATIENCE_SECONDS", 0.01)
    with closing(GameDatabase()) as database, closing(sqlite3.connect(database.path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(DocumentError, match="cannot be kept"):
            Scores(database).record(OTHER, "R")


def test_damage_anywhere_in_the_file_is_at_worst_a_message(monkeypatch):
    monkeypatch.setattr("workbench.sokoban.play.database._MOST_ROWS_TO_SKIP", 100)  # Few rows here.
    pack = Collection((Level(ROOM),))

    def use(database):
        scores, games = Scores(database), SavedGames(database)
        scores.solutions(ROOM), scores.best(ROOM), games.bookmark("pack", pack)
        games.keep(ROOM, SavedGame("ud*R", ((0, 2),)), games.in_play(ROOM))
        games.set_bookmark("pack", pack, Bookmark(0, "forward"))
        scores.record(ROOM, "RR")

    with closing(GameDatabase()) as database:
        use(database)
    whole, rng, noticed = database.path.read_bytes(), random.Random(1), 0
    used = [at for at, byte in enumerate(whole) if byte]
    for _ in range(60):
        data = bytearray(whole)
        for at in rng.sample(used, 3):
            data[at] = rng.randrange(256)
        database.path.write_bytes(data)
        with closing(GameDatabase()) as damaged, suppress(DocumentError):
            use(damaged)
        noticed += damaged.notice is not None
    assert noticed > 10


PAGE = 4096


def many_games():
    """A file of many pages, and its bytes."""
    with closing(GameDatabase()) as database:
        Scores(database).record(OTHER, "R")
        for number in range(40):
            SavedGames(database).keep(ROOM, SavedGame("ud" * 200 + "*", name=f"Game {number}"))
    return database.path, database.path.read_bytes()


def test_whichever_page_is_damaged_the_rest_is_kept_and_saving_works():
    (path, whole), kept = many_games(), []
    for at in range(PAGE, len(whole), PAGE):
        page = whole[at : at + PAGE]
        path.write_bytes(damaged := whole[:at] + b"\xff" * PAGE + whole[at + PAGE :])
        with closing(GameDatabase()) as database:
            assert "set aside" in str(database.notice)
            names = {game.name for game in SavedGames(database).of(ROOM)}
            SavedGames(database).keep(OTHER, SavedGame("*R"))
        assert max(path.parent.glob("*.damaged-*[0-9]")).read_bytes() == damaged
        with closing(GameDatabase()) as database:
            assert (database.notice, SavedGames(database).in_play(OTHER).moves) == (None, "*R")
        on_the_page = set(re.findall("Game [0-9]+", page.decode("latin-1")))
        kept.append(len(names | on_the_page) == 40)
    # Only the root of the table of games takes other pages with it.
    assert (kept.count(False), len(kept) > 10) == (1, True)


def test_a_file_that_was_cut_short_keeps_its_first_games():
    path, whole = many_games()
    path.write_bytes(whole[: -PAGE - 100])
    with closing(GameDatabase()) as database:
        assert 20 < len(SavedGames(database).of(ROOM)) < 40
        assert Scores(database).best(OTHER) == (1, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be renamed")
def test_a_tab_that_was_open_goes_on_in_the_new_file():
    path, _ = many_games()
    with closing(GameDatabase()) as first:
        with path.open("r+b") as file:
            file.seek(-PAGE, 2)
            file.write(bytes(PAGE))
        with closing(GameDatabase()) as second:
            Scores(first).record(ROOM, "RR")
            assert "set aside" in str(second.notice) == str(first.notice)
            assert Scores(second).best(ROOM) == (2, 2)


def test_every_page_is_checked_only_when_the_file_is_not_as_it_was_left(monkeypatch):
    path, whole = many_games()
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **named):
        connection = connect(*arguments, **named)
        connection.set_trace_callback(statements.append)
        return connection

    def is_checked():
        statements.clear()
        with closing(GameDatabase()) as database:
            SavedGames(database).keep(OTHER, SavedGame("*R"))
        return any("integrity_check" in each for each in statements)

    monkeypatch.setattr(sqlite3, "connect", traced)
    assert [is_checked(), is_checked()] == [False, False]
    path.write_bytes(whole)
    assert [is_checked(), is_checked()] == [True, False]


@pytest.mark.parametrize("first", ["read", "write"])
def test_damage_that_leaves_the_date_as_it_was_is_mended_when_it_is_met(first):
    path, whole = many_games()
    at, before = whole.index(b"Game 20") // PAGE * PAGE, path.stat()
    path.write_bytes(whole[:at] + b"\xff" * PAGE + whole[at + PAGE :])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with closing(GameDatabase()) as database:
        games = SavedGames(database)
        assert database.notice is None
        if first == "read":
            assert len(games.of(ROOM)) > 30
        games.keep(ROOM, SavedGame("R*", name="New"))
        assert "set aside" in str(database.notice)
        assert {"Game 0", "Game 39", "New"} <= {game.name for game in games.of(ROOM)}


def test_a_game_follows_an_edit_for_as_long_as_its_moves_work():
    walled = Board.parse("#######|#  #  #|#@ $ .#|#######")
    assert SavedGame("urr*r", name="Far").fitted_to(walled) == SavedGame("ur*")
    assert SavedGame("u*rrr", name="Near").fitted_to(walled) == SavedGame("u*r", name="Near")
    assert SavedGame("d*").fitted_to(walled) is None


def test_solutions_and_positions_from_another_program_become_my_own(database):
    stored = Solution("rr"), Solution("r*r", "Halfway"), Solution("lll")
    levels = [Level(ROOM, solutions=stored), Level(OTHER), Level(solutions=stored)]
    for _ in range(2):
        assert adopt_solutions(database, levels) == 1
        assert Scores(database).solutions(ROOM) == ("RR",)
        assert [(x.name, x.moves) for x in SavedGames(database).of(ROOM)] == [("Halfway", "R*R")]


def test_a_position_whose_name_has_a_damaged_byte_is_taken_over(database):
    adopt_solutions(database, [Level(ROOM, solutions=(Solution("r*r", "Caf\udc81"),))])
    assert [each.name for each in SavedGames(database).of(ROOM)] == ["Caf\ufffd"]


def test_ratings_are_remembered_whole_and_only_for_the_model_that_made_them(monkeypatch):
    board = Board.parse("#######|#  .  #|# $$$ #|#.#@#.#|#     #|#######")
    with closing(Ratings()) as ratings:
        ratings.remember(board, rate(board))
    with closing(Ratings()) as ratings:
        assert (ratings.recall(board), ratings.recall(ROOM)) == (rate(board), None)
        ratings.remember(ROOM, rate(board))
        assert ratings.recall(ROOM) is None
        monkeypatch.setattr("workbench.sokoban.analysis.difficulty.remembered._MODEL", "another")
        assert ratings.recall(board) is None


def test_one_damaged_game_hides_no_other(database):
    games = SavedGames(database)
    for moves in ("u*", "[?]\x00*"):
        games.keep(ROOM, SavedGame(moves))
    assert [game.moves for game in games.of(ROOM)] == ["u*"]
    assert "damaged entry" in str(database.notice)
