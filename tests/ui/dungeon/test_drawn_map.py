"""The drawn map and its key, read back by poppler, Pillow and Qt's SVG reader."""

import re
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QImageReader, QPainter

import workbench
from tests.programs import program
from workbench.dungeon import edits
from workbench.dungeon.handouts.room_key import key_of, number_rooms, outside_rooms, room_numbers
from workbench.dungeon.model.by_hand import build_dungeon, build_floor
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.terrain import tiles_of
from workbench.grid.cells import Rect
from workbench_ui.dungeon.render.drawn.style import DrawnStyle
from workbench_ui.dungeon.render.style import ThingDisplay
from workbench_ui.widgets.images import blank_image, pixels_of

ROWS = ("#" * 18, *["#...#......#...###", "#...,......,...###", "#...#......#...###"], "#" * 18)
pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def cellar():
    rooms = [
        Room(1, Rect(12, 1, 3, 3), name="Vault"),
        Room(2, Rect(5, 1, 6, 3), name="<b>Hall</b> & 창고", text="It smells of tar."),
        Room(3, Rect(1, 1, 3, 3), name="Porch"),
    ]
    things = [
        Thing(4, (1, 1), type="stairs"),
        Thing(5, (4, 2), type="door"),
        Thing(6, (11, 2), type="secret_door"),
        Thing(7, (5, 1), type="monster", name="Ogre"),
        Thing(8, (10, 3), type="chest"),
    ]
    return build_dungeon([build_floor(tiles_of(ROWS), rooms, things)], title="Salt Cellar")


def poppler(name, *arguments):
    done = subprocess.run([program(name), *map(str, arguments)], capture_output=True, check=True)
    return done.stdout.decode()


def test_numbers_follow_the_way_in_and_stay_once_set(cellar):
    assert room_numbers(cellar) == {3: 1, 2: 2, 1: 3}
    moved = [replace(cellar.parts[4], cell=(14, 1))]
    assert room_numbers(edits.revise_parts(cellar, moved)) == {1: 1, 2: 2, 3: 3}
    assert room_numbers(edits.revise_parts(number_rooms(cellar), moved)) == {3: 1, 2: 2, 1: 3}


def test_the_key_has_each_rooms_contents_and_exits(cellar):
    hall = key_of(cellar, 0)[1]
    assert list(map(str, hall.contents)) == ["Ogre", "Chest"]
    assert list(map(str, hall.exits)) == ["East: Secret door → 3", "West: Door → 1"]


def test_poppler_finds_the_key_and_the_players_version_keeps_its_secrets(cellar, tmp_path):
    workbench.save(cellar, tmp_path / "a.pdf")
    text = poppler("pdftotext", tmp_path / "a.pdf", "-")
    wanted = (
        "Salt Cellar",
        "1. Porch",
        "<b>Hall</b> &",
        "창고",
        "3. Vault (secret)",
        "smells of tar",
        "Ogre",
    )
    assert [each for each in wanted if each not in text] == []
    workbench.save(cellar, tmp_path / "a.pdf", players=True, names=True)
    text = poppler("pdftotext", tmp_path / "a.pdf", "-")
    assert "Porch" in text
    assert re.findall("Vault|Ogre|Monster|Secret|Chest|tar\\b", text) == []


@pytest.mark.parametrize("generator", ["plan", "bsp", "cave"])
def test_a_stocked_floor_is_one_page_on_which_no_words_overlap(tmp_path, generator):
    made = workbench.new("dungeon", generator=generator, stock=True)
    made = replace(made, title="Low Hall", story="> Read *this* out.\nKeep **that** back: 2*3*4.")
    workbench.save(made, tmp_path / "a.pdf", square="1.5 m")
    assert re.search(r"Pages: +1\n", poppler("pdfinfo", tmp_path / "a.pdf"))
    found = re.findall(
        r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<',
        poppler("pdftotext", "-bbox", tmp_path / "a.pdf", "-"),
    )
    text = " ".join(poppler("pdftotext", "-raw", tmp_path / "a.pdf", "-").split())
    assert all(each in text for each in ("Read this out.", "Keep that back: 2*3*4.", "= 1.5 m"))
    assert all(f"{entry.number}. {entry.room.name}" in text for entry in key_of(made, 0))
    boxes = np.array([each[:4] for each in found], float) + np.array([1, 2, -1, -2])
    meet = (boxes[:, None, :2] < boxes[None, :, 2:]).all(axis=2)
    assert (meet & meet.T).sum() == len(boxes)


def test_a_thing_in_a_passage_has_a_letter_and_a_place():
    rows = ("#" * 14, "#...#####...##", "#...,,,,,...,#", "#...#####...##", "#" * 14)
    rooms = [Room(1, Rect(1, 1, 3, 3)), Room(2, Rect(9, 1, 3, 3))]
    things = [
        Thing(3, (1, 1), type="stairs"),
        Thing(4, (6, 2), type="monster"),
        Thing(5, (12, 2), type="chest"),
    ]
    found = outside_rooms(build_dungeon([build_floor(tiles_of(rows), rooms, things)]), 0)
    assert [f"{e.letter} {e.place} {e.what}" for e in found] == [
        "A Between 1 and 2 Monster",
        "B East of 2 Chest",
    ]


def test_an_open_cavern_is_one_entry_until_its_chambers_are_named():
    cave = workbench.new("dungeon", generator="cave", openness=100)
    assert len(cave.floors[0].rooms) > len(key_of(cave, 0)) == 1
    for room, name in zip(cave.floors[0].rooms, "AB", strict=False):
        cave = edits.revise(cave, room.id, name=name)
    assert sorted(entry.room.name for entry in key_of(number_rooms(cave), 0)) == ["A", "B"]


def test_the_preview_follows_the_options(designer):
    def look(dialog):
        designer.wait_until(lambda: len(dialog.pages) == 1)
        dialog.form.fields["rooms"].changed.emit("99")
        designer.wait_until(lambda: "no room has the number" in dialog.message.text())
        dialog.form.fields["rooms"].changed.emit("1, 2")
        designer.wait_until(lambda: len(dialog.pages) >= 2)
        assert designer.pixels(dialog.pages[0])[..., :3].min() < 50
        dialog.reject()

    with designer.answering(look):
        designer.run("file.print")


def test_a_long_key_runs_on_over_pages_and_loses_no_word(cellar, tmp_path):
    words = [f"w{number}" for number in range(2500)]
    workbench.save(edits.revise(cellar, 2, text=" ".join(words)), tmp_path / "a.pdf")
    assert sorted(re.findall(r"w\d+", poppler("pdftotext", tmp_path / "a.pdf", "-"))) == sorted(
        words
    )


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", "595 x 842"), ("a3", "842 x 1191"), ("letter", "612 x 792")]
)
def test_a_square_measures_one_inch(cellar, tmp_path, paper, size):
    workbench.save(cellar, tmp_path / "a.pdf", scale="inch", paper=paper)
    assert size in poppler("pdfinfo", tmp_path / "a.pdf")
    poppler("pdftoppm", "-r", 100, "-gray", "-singlefile", tmp_path / "a.pdf", tmp_path / "a")
    dark = np.asarray(Image.open(tmp_path / "a.pgm")) < 80
    # The porch's left and right walls are the first two long upright lines, three squares apart.
    walls = np.flatnonzero(dark.sum(axis=0) > 200)
    starts = walls[np.diff(walls, prepend=-99) > 30]
    assert abs(starts[1] - starts[0] - 300) <= 1


def test_the_svg_is_all_vectors_and_shows_what_the_png_does(cellar, tmp_path):
    workbench.save(cellar, tmp_path / "a.svg", numbers=False)
    assert not ElementTree.parse(tmp_path / "a.svg").findall(".//{*}image")
    workbench.save(cellar, tmp_path / "a.png", style="drawn", tile_size=24, grid=True)
    picture, reader = QImage(str(tmp_path / "a.png")), QImageReader(str(tmp_path / "a.svg"))
    reader.setScaledSize(picture.size())
    svg, png = (pixels_of(each).astype(int) for each in (reader.read(), picture))
    assert png.std() > 30
    assert np.abs(svg - png).mean() < 3


@pytest.mark.parametrize("generator", ["cave", "templates"])
def test_a_map_drawn_in_pieces_has_no_seams_and_no_floor_in_the_rock(generator):
    dungeon, tile = workbench.new("dungeon", generator=generator, seed=2, water=40), 12
    bounds = dungeon.floors[0].bounds

    def drawn(areas):
        image = blank_image(bounds.w * tile, bounds.h * tile)
        with QPainter(image) as painter:
            painter.scale(tile, tile)
            for area in areas:
                painter.setClipRect(QRectF(*area))
                DrawnStyle().paint(painter, dungeon, 0, area, ThingDisplay())
        return pixels_of(image).astype(int)

    whole = drawn([bounds])
    pieces = drawn(Rect(x, y, 9, 7) for x in range(0, bounds.w, 9) for y in range(0, bounds.h, 7))
    assert (np.abs(whole - pieces).max(axis=2) > 60).mean() < 0.0005
    cells = whole.reshape(bounds.h, tile, bounds.w, tile, 4)[..., 0].min(axis=(1, 3))
    hollow = np.argwhere(~dungeon.walls(0))
    far = np.abs(np.indices(cells.shape).T[:, :, None] - hollow).max(axis=3).min(axis=2).T > 2
    assert far.any()
    assert (cells[far] == 255).all()
