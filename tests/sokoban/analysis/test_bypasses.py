"""Intents and forced pushes, against a search of every game that shares no code with them."""

import random
from collections import Counter

import numpy as np
import pytest

import workbench
from tests.sokoban.oracle import best_solution, moves_from, parts, random_board, random_level
from workbench.grid.turning import TURNS
from workbench.sokoban import (
    Board,
    Collection,
    Intent,
    Level,
    Solution,
    replay,
    revise,
    structure,
    verify,
)
from workbench.sokoban.analysis.bypasses import is_plainly_needed, judge_intents
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.checks import collection_problems, level_problems
from workbench.sokoban.edits import SquareKind, painted
from workbench.sokoban.formats import files

BOARDS = [*map(random_board, range(15)), *(Board(tuple(random_level(n))) for n in range(30))]


def solvable():
    return [board for board in BOARDS if best_solution(board)]


def start_of(board):
    """The player, each box in its own place, and the squares in the order of their last arrival."""
    return board.players[0], board.boxes, ()


def steps_from(floor, state, watched):
    player, boxes, arrivals = state
    for letter, ahead, after in moves_from(floor, player, frozenset(boxes)):
        if letter.islower():
            yield letter, (ahead, boxes, arrivals)
        else:
            (target,) = after - set(boxes)
            moved = tuple(target if box == ahead else box for box in boxes)
            events = [each for each in (("left", ahead), ("came", target)) if each[1] in watched]
            yield letter, (ahead, moved, (*(x for x in arrivals if x not in events), *events))


def obeys(board, intent, state):
    _, boxes, events = state
    came = [cell for what, cell in events if what == "came"]
    return {
        "leaves": lambda: ("left", intent.cell) in events,
        "passes": lambda: intent.cell in (*came, *board.boxes),
        "goes": lambda: boxes[board.boxes.index(intent.cell)] == intent.other,
        "before": lambda: came[-1:] == [intent.other],
    }[intent.kind]()


def has_a_bypass(board, intent):
    floor, _, goals, _ = parts(board.rows)
    watched = () if intent.kind == "goes" else intent.cells
    found = [start_of(board)]
    seen = set(found)
    for state in found:
        for letter, after in steps_from(floor, state, watched):
            if letter.isupper() and set(after[1]) == goals:
                if not obeys(board, intent, after):
                    return True
            elif after not in seen:
                seen.add(after)
                found.append(after)
    return False


def is_a_bypass(board, intent, moves):
    floor, state = parts(board.rows)[0], start_of(board)
    for letter in moves:
        state = dict(steps_from(floor, state, intent.cells))[letter]
    return replay(board, moves).is_solved and not obeys(board, intent, state)


def random_intents(board, chance):
    floor = sorted(parts(board.rows)[0])
    yield Intent("passes", chance.choice(floor))
    yield Intent("goes", chance.choice(board.boxes), chance.choice(board.goals))
    yield from (Intent("leaves", cell) for cell in board.cells("*"))
    if len(board.goals) > 1:
        yield Intent("before", *chance.sample(board.goals, 2))


def test_verdicts_agree_with_an_exhaustive_search_and_those_for_big_levels_never_err():
    chance, seen = random.Random(1), Counter()
    for board in solvable():
        intents = list(random_intents(board, chance))
        roughly = judge_intents(board, intents, SearchClock(), in_full=False)
        for intent, exact, rough in zip(intents, verify(board, intents), roughly, strict=True):
            truth = "bypassed" if has_a_bypass(board, intent) else "needed"
            assert exact.status == truth, (board, intent)
            assert rough.status in (truth, "unknown"), (board, intent)
            for each in (exact, rough):
                assert (each.status == "bypassed") == is_a_bypass(board, intent, each.moves)
            seen.update([(intent.kind, truth), rough.status, is_plainly_needed(board, intent)])
    kinds = ("passes", "goes", "leaves", "before")
    assert all(seen[kind, truth] for kind in kinds for truth in ("needed", "bypassed")), seen
    assert seen[True] > 10
    assert seen["unknown"] > 0


def test_an_intent_without_its_box_or_without_a_solution_is_not_called_needed():
    board = Board.parse("######|#@$ .#|######")
    wrong = [Intent("leaves", (2, 1)), Intent("passes", (99, -1)), Intent("before", (4, 1), (4, 1))]
    assert {each.status for each in verify(board, wrong)} == {"misplaced"}
    stuck = Board.parse("######|#@. $#|######")
    assert verify(stuck, [Intent("passes", (3, 1))])[0].status == "unsolvable"
    assert verify(board, [Intent("passes", (3, 1))], time_limit=0)[0].status == "unknown"
    with pytest.raises(ValueError, match="other"):
        Intent("goes", (2, 1))


def test_no_solution_does_without_a_forced_push():
    count = 0
    for board in solvable()[:8]:
        floor, boxes, goals, player = parts(board.rows)
        for push in structure(board, best_solution(board)).forced:
            found, count = [(player, boxes)], count + 1
            seen = set(found)
            for state in found:
                for letter, *after in moves_from(floor, *state):
                    if (letter, after[0]) != (push.letter, push.source) and (*after,) not in seen:
                        assert after[1] != goals
                        seen.add((*after,))
                        found.append((*after,))
    assert count > 10


def test_rooms_end_at_doors_and_goals_are_listed_as_they_are_packed():
    board = Board.parse("##########|#    #   #|#@$    ..#|#  $ #   #|#    #####|######")
    built = structure(board, workbench.sokoban.solve(board).moves)
    assert sorted(map(len, built.rooms)) == [9, 16]
    assert set(built.packing) == set(board.goals)
    assert ((5, 2), "R") in {(push.source, push.letter) for push in built.forced}
    corridor = Board.parse("########|#..$ $@#|###    #|########")
    assert structure(corridor, "dlluLLrdrrruLLL").packing == ((1, 1), (2, 1))


def test_intents_are_notes_that_outlast_saving_growing_and_turning(tmp_path):
    board = Board.parse("######|#@$ .#|#  * #|#    #|######")
    intents = Intent("goes", (2, 1), (4, 1)), Intent("leaves", (3, 2))
    pack = revise(Collection((Level(board, notes="Mind."), Level(board))), 1, intents=intents)
    workbench.save(pack, path := tmp_path / "pack.sok")
    assert "Mind.\nIntent: the box at 2,1 goes to the goal at 4,1\n" in path.read_text()
    level = files.read(path.read_bytes()).levels[0]
    assert level.intents == intents
    grown = level.with_board(painted(board, np.array([[-2, -1]]), SquareKind.WALL))
    assert grown.intents == (Intent("goes", (4, 2), (6, 2)), Intent("leaves", (5, 3)))
    for turn in TURNS:
        turned = grown.turned(turn)
        assert turned.intents[1].cell == turned.board.cells("*")[0]
        assert turned.intents[0].cells == (*turned.board.cells("$"), *turned.board.cells("."))


def test_a_stored_bypass_and_a_misplaced_intent_are_problems():
    level = Level(Board.parse("######|#@$ .#|#  * #|######"), solutions=(Solution("RR"),))
    level = level.with_intents([Intent("leaves", (3, 2)), Intent("leaves", (2, 1))])
    bypassed, misplaced = level_problems(level)
    assert (bypassed.code, misplaced.code) == ("intent-bypassed", "intent-misplaced")
    assert misplaced.fix.apply(Collection((level,))).levels[0].intents == level.intents[:1]


@pytest.mark.parametrize(
    ("rows", "line", "codes"),
    [
        ("######|#    #|#@$ .#|######", "a box passes 3,1", ["intent-bypassed"]),
        ("######|#    #|#@$ .#|######", "a box passes 3,2", []),
        ("######|#    #|#@$ .#|######", "a box pases 3,2", ["not-checked"]),
    ],
)
def test_check_searches_for_a_bypass_that_no_stored_solution_shows(rows, line, codes):
    pack = Collection((Level(Board.parse(rows), notes=f"Intent: {line}"),))
    assert [(x.code, x.level) for x in collection_problems(pack)] == [(x, 0) for x in codes]


def test_check_says_so_if_a_level_is_too_big_to_settle_an_intent():
    rows = ["#" * 12, "#@         #", *["#  $    .  #", "#          #"] * 5, "#" * 12]
    level = Level(Board(tuple(rows)), notes="Intent: a box passes 5,3")
    (note,) = collection_problems(Collection((level,)))
    assert (note.code, note.level, note.cells) == ("not-checked", 0, ((5, 3),))
