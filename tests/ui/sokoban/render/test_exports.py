"""The sheet, the booklet and the animation, read back by Pillow and poppler."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

import workbench
from tests.programs import program
from workbench.core import DocumentError
from workbench.sokoban import Board, Collection, Level
from workbench.sokoban.kind import example
from workbench.sokoban.play.game import Play
from workbench_ui.editor import docks

PACK = example()
pytestmark = pytest.mark.usefixtures("qapp")


def pages_of(path):
    text = subprocess.check_output([program("pdftotext"), path, "-"], text=True)
    return text.split("\f")[:-1]


def test_the_booklet_has_numbers_titles_authors_and_solutions_at_the_back(tmp_path):
    odd = replace(PACK.levels[0], title="<b>Jiří & 1</b>", author="Ann Other", solutions=())
    pack = PACK.with_level(0, odd)
    warnings = workbench.save(pack, tmp_path / "pack.pdf", solutions=True, paper="letter")
    assert list(map(str, warnings)) == ["These levels have no stored solution: 1"]
    *front, back = pages_of(tmp_path / "pack.pdf")[:-1]
    back += pages_of(tmp_path / "pack.pdf")[-1]
    assert "Ann Other" in front[0]
    for number, level in enumerate(pack.levels, 1):
        assert f"{number}. {level.title}" in "".join(front) + back
        for moves in level.solving_moves:
            assert moves in "".join(back.split())
            assert moves not in "".join(front)
    workbench.save(pack, tmp_path / "one.pdf", level=3)
    (page,) = pages_of(tmp_path / "one.pdf")
    assert [level.title in page for level in pack.levels[1:4]] == [False, True, False]


def test_a_sheet_has_captions_and_one_large_level_does_not_enlarge_every_cell(tmp_path):
    def sheet(pack, **options):
        workbench.save(pack, tmp_path / "sheet.png", level=0, square=20, **options)
        return np.asarray(Image.open(tmp_path / "sheet.png"))

    plain, bare = sheet(PACK), sheet(PACK, captions=False)
    for change in ({"title": "Other"}, {"author": "Other"}):
        changed = PACK.with_level(4, replace(PACK.levels[4], **change))
        assert (sheet(changed) != plain).any()
        assert (sheet(changed, captions=False) == bare).all()
    giant = Board.parse(["#" * 45, *["#" + " " * 43 + "#"] * 20, "#" * 45])
    assert sheet(PACK.with_added([Level(giant)])).size < 2 * plain.size


@pytest.mark.parametrize("skin", ["warehouse", "garden"])
def test_each_frame_of_the_animation_is_the_picture_of_that_position(tmp_path, skin):
    level, options = PACK.levels[1], {"square": 16, "skin": skin}
    workbench.save(PACK, tmp_path / "level.gif", level=2, speed=10, **options)
    play, pauses = Play(level.board), []
    play.load(level.solving_moves[0])
    with Image.open(tmp_path / "level.gif") as animation:
        assert animation.info["loop"] == 0
        for index, frame in enumerate(ImageSequence.Iterator(animation)):
            position = play.position_at(index)
            still = Collection((Level(position.on(level.board)),))
            workbench.save(still, tmp_path / "still.png", **options)
            wanted = Image.new("RGBA", frame.size, "white")
            wanted.alpha_composite(Image.open(tmp_path / "still.png").convert("RGBA"))
            apart = abs(np.asarray(frame.convert("RGBA"), dtype=int) - np.asarray(wanted))
            squares = apart.reshape(level.board.height, 16, -1, 16, 4).mean(axis=(1, 3, 4))
            assert squares[position.player[::-1]] < 20  # Only the facing may differ.
            squares[position.player[::-1]] = 0
            assert squares.max() < 5
            pauses.append(frame.info["duration"])
    assert pauses == [800, *[100] * (len(play.line) - 1), 2000]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.gif", {}, "level 1: it has no stored solution"),
        ("a.gif", {"moves": "RR"}, "move 2 is illegal"),
        ("a.gif", {"level": 3}, "the level's number is 3"),
        ("a.pdf", {"levels": "2-1"}, "expected levels such as"),
        ("a.png", {"level": 2}, "the board is empty"),
        ("a.html", {"skin_file": "absent.png"}, "absent.png"),
    ],
)
def test_refusals(tmp_path, name, options, cause):
    pack = Collection((Level(Board.parse("#####|#@$.#|#####")), Level()))
    with pytest.raises(DocumentError, match=cause):
        workbench.save(pack, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_dialog_offers_this_level_the_selected_and_all_and_so_does_print(user, tmp_path):
    user.open_state("sokoban", PACK)
    levels = user.panel(docks.LEVELS).list
    user.click_row(levels, 1)
    user.press("Shift+Down")

    def choose(start):
        def answer(dialog):
            box = dialog.findChild(QComboBox)
            offered = [box.itemText(row) for row in range(box.count())]
            assert offered == ["This level", "Selected (2)", "All"]
            box.setFocus()
            QTest.keyClicks(box, start)
            dialog.accept()

        return answer

    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "All.pdf"))
        dialog.done(dialog.DialogCode.Accepted)

    for start in ("This", "Sel"):
        with user.answering(tmp_path / f"{start}.pdf", choose(start)):
            user.press("Ctrl+Shift+E")
    with user.answering(choose("All"), print_to_file):
        user.run("file.print")
    for start, wanted in (("This", [2]), ("Sel", [1, 2]), ("All", list(range(len(PACK.levels))))):
        text = "".join(pages_of(tmp_path / f"{start}.pdf"))
        assert [at for at, level in enumerate(PACK.levels) if level.title in text] == wanted
