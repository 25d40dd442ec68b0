"""Level files as people write them. Every board here is our own."""

import codecs
import json

import pytest

from workbench.core import DocumentError, limits
from workbench.sokoban import Board
from workbench.sokoban.checks import level_problems
from workbench.sokoban.formats import files
from workbench.sokoban.kind import KIND

BOARD = "######\n#@$ .#\n######\n"
ROWS = ("######", "#@$ .#", "######")


def read(text):
    data = text.replace("BOARD\n", BOARD).encode()
    collection = files.read(data)
    assert files.write(collection).data == data
    return collection


@pytest.mark.parametrize(
    "text",
    [
        "######\n#p$-.#\n######",
        "--######__\r\n--#@b_.#\r\n--######\r\n",
        "\t######\r\t#@$ .#\r\t######\r",
        "> ######\n> #@$ .#\n> ######\n",
        "######\n#@$\N{NO-BREAK SPACE}.#\n######\n",
        "6#|#@$-.#|2(3#)\n",
        "6#\n#@$ .#\n6#|\n",
        "----\nBOARD\n----\n",
        ":: #####\n:: #@$.#\n:: #####\n\n###\n\nBOARD\n",
    ],
)
def test_spellings_of_one_board(text):
    assert [level.board.rows for level in read(text).levels] == [ROWS]


def test_odd_rows_stay_in_their_board():
    (level,) = read("  *\n#####\n-\n#@$.\n#\t  #\n#####\n").levels
    assert level.board.rows == ("  *", "#####", "", "#@$.", "#   #", "#####")
    assert {"tab", "open-row"} <= {problem.code for problem in level_problems(level)}


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("500+\n\nBOARD\n", ["500+"]),
        ("#50 (3)\nBOARD\n\n30-8-55\nBOARD\n", ["#50 (3)", "30-8-55"]),
        ("BOARD\nonly text\nBOARD\n", ["", "only text"]),
        ("BOARD\na note\nand more\nBOARD\n", ["", ""]),
        ("BOARD\n\nAuthor: Ann\n\nBOARD\n", ["", ""]),
        ("Title: Pack\n\nBOARD\ntitle:One\n\n2\nBOARD\nTITLE: Two\n", ["One", "Two"]),
        ("; Pack\n;\n; 1\n\nBOARD\n; 2\n'Quoted'\n\nBOARD\n", ["1", "2 'Quoted'"]),
        ("A\nBOARD\n\nD\nBOARD\n\nDull\nBOARD\n", ["A", "D", "Dull"]),
        ("BOARD\n\nSolution\nRR\nNext\nBOARD\n", ["", "Next"]),
        ("BOARD\n\nRR\n\nBOARD\n", ["", ""]),
        ("A\nBOARD\n\nB\nBOARD\n\n1B\nBOARD\n", ["A", "B", "1B"]),
        ("BOARD\n\n----\n\nBOARD\n----\nThird\nBOARD\n", ["", "", "Third"]),
        ("BOARD\n\nSolution\nRR\nTitle: Late\n", ["Late"]),
        ("BOARD\n\n\N{BYTE ORDER MARK}BOARD\n", ["", ""]),
        ("BOARD\nComment:\nTitle: not one\nComment_end:\n", [""]),
        ("BOARD\nComment: never closed\nTitle: One\nBOARD\n", ["One", ""]),
    ],
)
def test_titles(text, titles):
    assert [level.title for level in read(text).levels] == titles


def test_header_describes_the_collection_and_keeps_its_terms():
    terms = "These levels may be passed on, provided that they stay unchanged and credited."
    collection = read(f"Set: Pack\nAuthor: Ann\n\n{terms}\n\nBOARD\nTitle: One\nID: 7\n")
    assert (collection.title, collection.author, collection.notes) == ("Pack", "Ann", terms)
    assert collection.levels[0].notes == "ID: 7"


def test_only_replay_tells_a_solution():
    (level,) = read(
        "BOARD\nDull\n\nA\nR\n\nB\nRRR\n\nC 9/9\nrr\n\nD.\n2\n\nE\nR*R\n\nF\n[r]L\n"
    ).levels
    assert [each.moves for each in level.solutions] == ["R", "RRR", "rr", "R*R", "[r]L"]
    unfinished, illegal, solving = level.replays[:3]
    assert (unfinished.is_solved, unfinished.illegal_at) == (False, None)
    assert (illegal.is_solved, illegal.illegal_at) == (False, 3)
    assert (solving.is_solved, solving.moves, solving.pushes) == (True, "RR", 2)
    assert level.notes == "Dull"


@pytest.mark.parametrize(
    "moves",
    ["r1\n1R", "r\n11\nR", "r11(R\n)", "12\nr", "1\n12r", "Dull\n12r", "12r\nDull", "2024\n12r"],
)
def test_moves_wrap_anywhere_and_part_from_the_text_that_touches_them(moves):
    (level,) = read(f"16#|#@-$10-.#|16#\n\n{moves}\n").levels
    assert level.solving_moves == ("r" + "R" * 11,)


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1252", "Première étape à Genève ®"),
        ("gbk", "这是一个很简单的关卡，请把所有的箱子推到目标位置上"),
        ("cp932", "これは簡単なレベルです。すべての箱をゴールまで押してください"),
        ("cp949", "이것은 쉬운 단계입니다. 모든 상자를 목표 지점으로 밀어 주세요"),
        ("cp1251", "Это простой уровень, поставьте все ящики на свои места"),
        ("gbk", "推箱子"),
        ("cp932", "倉庫番"),
        ("big5", "簡單的關卡"),
        ("cp1251", "Иван Петров"),
        ("utf-16", "Ünïcode"),
        ("utf-16-be", "Ünïcode"),
        ("utf-8-sig", "Ünïcode"),
    ],
)
def test_encodings(encoding, title):
    data = f"{BOARD}Title: {title}\n".encode(encoding)
    collection = files.read(data)
    assert collection.levels[0].title == title
    assert files.write(collection).data == data


def test_one_damaged_byte_is_still_utf8():
    data = f"{BOARD}Title: café \0\n".encode().replace(b"\0", b"\xff")
    collection = files.read(data)
    assert collection.levels[0].title == "café \N{REPLACEMENT CHARACTER}"
    assert files.write(collection).data == data


def test_a_damaged_byte_in_a_row_does_not_lose_the_level():
    data = BOARD.encode().replace(b" ", b"\xff")
    collection = files.read(data, encoding="utf-8")
    assert (collection.levels[0].board.rows, files.write(collection).data) == (ROWS, data)
    assert [problem.cells for problem in level_problems(collection.levels[0])] == [((3, 1),)]


def test_a_wrong_guess_can_be_overridden():
    guessed = files.read(f"{BOARD}Title: Łąka\n".encode("cp1250"))
    assert guessed.provenance.is_guess
    assert files.reinterpreted(guessed, "cp1250").levels[0].title == "Łąka"


SLC = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE SokobanLevels SYSTEM "absent.dtd">
<SokobanLevels><Title>Café</Title><Description>Two</Description><Email>a@example.org</Email>
<LevelCollection Copyright="Ann">
<Level Id="a"><L> ###</L><L>#@$.#</L><L> ###</L></Level>
<Level Id="b" Copyright="Bo"><L>###</L></Level>
</LevelCollection></SokobanLevels>""".encode("latin-1")


def test_slc():
    collection = files.read(SLC)
    facts = KIND.describe(collection)
    assert (facts["title"], facts["encoding"]) == ("Café", "iso-8859-1")
    assert [(each["title"], each["author"]) for each in facts["levels"]] == [
        ("a", "Ann"),
        ("b", "Bo"),
    ]
    assert collection.levels[0].board == Board((" ###", "#@$.#", " ###"))
    assert files.write(collection, ".slc").data == SLC
    swapped = collection.reordered([1, 0])
    assert files.read(files.write(swapped, ".slc").data) == swapped
    assert files.read(files.write(collection, ".sok").data) == collection


def test_a_bad_slc_level_does_not_reject_its_file():
    data = b"<!-- first -->" + SLC.partition(b"\n")[2].replace(b"@", b"?").replace(b">###", b">3#")
    bad, packed = files.read(data).levels
    assert (bad.board.rows[1], bad.board.strays) == ("# $.#", ((1, 1),))
    assert packed.board.rows == ("###",)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (b"Dear diary\n#####\n", "no Sokoban board"),
        (b"\x89PNG\0\0\0", "not a text file"),
        (codecs.BOM_UTF16_LE + b"#\0#", "not valid utf-16-le"),
        (b"note\n9999(9999(9999#))\n", "line 2: the length of the unpacked text"),
        (BOARD.encode() + b"\n99999999999999999999999r\n", "the length of the unpacked text"),
        (b"(" * 99 + b"#" + b")" * 99, "depth of brackets"),
        (b"2000#|#@$.#|###", f"the limit is {limits.BOARD_SIDE:,}"),
        (b"Tall\n" + b"###\n" * 1025, "line 2: the board's side"),
        (SLC.replace(b"Two", b"<a>" * 99), "nested more than 64 deep"),
        (SLC[:-20], "line 7.*damaged"),
        (SLC.replace(b"@", b"999(999(999#))"), "level 1: the length of the unpacked text"),
        (SLC.replace(b'SYSTEM "absent.dtd"', b'[<!ENTITY a "aa">]'), "entities"),
        (SLC.replace(b"ISO-8859-1", b"rot13"), "rot-13"),
    ],
)
def test_refusals_give_the_reason(data, why):
    with pytest.raises(DocumentError, match=why):
        files.read(data)


def test_too_many_levels_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "LEVELS", 3)
    for board in (BOARD, "6#|#@$-.#|6#\n"):
        assert len(read(f"\n{board}" * 3).levels) == 3
        with pytest.raises(DocumentError, match="number of levels"):
            read(f"\n{board}" * 9)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("board", [BOARD, "5#|#@$.#|5#\n", "2-4#|\n#@$.2(-)#|\n7#|\n"])
def test_one_level_too_many_is_refused(monkeypatch, board, newline):
    text = f"{board}\n{board}Next\n{board}4\n{board}".replace("\n", newline)
    monkeypatch.setattr(limits, "LEVELS", 4)
    assert len(read(text).levels) == 4
    monkeypatch.setattr(limits, "LEVELS", 3)
    with pytest.raises(DocumentError, match="number of levels"):
        read(text)


@pytest.mark.parametrize("between", ["\n", "\r", "|", "|\n"])
@pytest.mark.parametrize("is_tall", [False, True])
def test_one_square_too_many_is_refused(between, is_tall):
    def text(side):
        return "Big\n" + between.join(["###"] * side if is_tall else ["#" * side] * 3)

    board = read(text(limits.BOARD_SIDE)).levels[0].board
    assert max(board.width, board.height) == limits.BOARD_SIDE
    with pytest.raises(DocumentError, match="line 2: the board's side"):
        read(text(limits.BOARD_SIDE + 1))


def test_a_500_square_board_opens():
    (level,) = read("500#|#@$.495-#|497(#498-#|)500#\n").levels
    assert (level.board.width, level.board.height) == (500, 500)
    assert level_problems(level) == []


def test_info_json(cli, tmp_path):
    path = tmp_path / "pack.levels"
    path.write_text(f"Title: Pack\n\n{BOARD}Author: Ann\n\nBest\n2r\n")
    status, out, _ = cli("info", path, "--json")
    level = {"title": "", "author": "Ann", "rows": list(ROWS), "solutions": ["RR"], "problems": []}
    assert status == 0
    assert json.loads(out) == {
        "kind": "sokoban",
        "title": "Pack",
        "encoding": "utf-8",
        "levels": [level],
    }
