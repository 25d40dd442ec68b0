"""The manual's walk-throughs, done in the window."""

import subprocess

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.programs import program
from tests.ui.dungeon.helpers import color_at, reopened, walk
from workbench.dungeon import route
from workbench_ui.dungeon.panels.floors import FLOORS
from workbench_ui.editor.docks import PROPERTIES


def choose(user, combo, row):
    while combo.currentIndex() != row:
        QTest.keyClick(combo, Qt.Key.Key_Down if combo.currentIndex() < row else Qt.Key.Key_Up)
        user.settle()
    user.editor.setFocus()


def generate_with(user, name):
    combo = user.panel(PROPERTIES).form.fields["generator"].focusProxy()
    choose(user, combo, combo.findData(name))


def test_a_keep_above_a_cave_above_a_crypt_with_its_key_two_floors_up(designer, tmp_path):
    generate_with(designer, "templates")
    for generator, water in (("cave", 40), ("maze", 0)):
        designer.run("dungeon.floor.add")
        designer.settle()
        generate_with(designer, generator)
        designer.set_parameter("water", water)
    designer.press("A")
    designer.click(designer.editor.tool_bar.shapes["round"])
    designer.draw((40, 20), (52, 32))
    designer.press("F2")
    designer.type_into(designer.editor.inspector.field("name"), "Tomb")
    designer.editor.setFocus()
    designer.press("Ctrl+R")
    designer.settle()
    designer.press("C")
    designer.draw((46, 26))
    QTest.keyClick(designer.editor.inspector.field("goal"), Qt.Key.Key_Space)
    designer.editor.setFocus()
    designer.press("V")
    designer.draw((45, 24))
    designer.press("Ctrl+L")
    (key,) = designer.state.of_type("key")
    designer.click_row(designer.panel(FLOORS).list, designer.state.floor_of(key.id))
    designer.draw(key.cell)
    choose(designer, designer.editor.inspector.floor, 0)
    designer.press("Ctrl+Shift+R")
    designer.settle()

    made = designer.state
    assert [floor.parameters.generator for floor in made.floors] == ["templates", "cave", "maze"]
    assert (made.floor_of(key.id), made.floors[2].room_at(made.goal.cell).name) == (0, "Tomb")
    assert list(designer.problems) == []
    designer.press("F5")
    walk(designer, route(made))
    assert "You reached the goal" in designer.editor.play_bar.news.text()
    designer.press("Esc")
    assert reopened(designer, tmp_path / "a.dungeon") == made


def test_a_cave_is_shown_in_ink_numbered_and_printed(designer, tmp_path):
    generate_with(designer, "cave")
    designer.press("Shift+M")
    chamber = designer.state.floors[0].rooms[0]
    assert min(color_at(designer, corner).min() for corner in ((0, 0), (63, 39))) > 100
    designer.draw((chamber.middle[0] + 1, chamber.middle[1]))
    designer.press("F2")
    designer.type_into(designer.editor.inspector.field("name"), "Bat roost")
    designer.run("dungeon.number_rooms")
    number = designer.state.parts[chamber.id].number
    with designer.answering(tmp_path / "a.pdf", "Export"):
        designer.press("Ctrl+Shift+E")
    text = subprocess.check_output([program("pdftotext"), tmp_path / "a.pdf", "-"], text=True)
    assert f"{number}. Bat roost" in text
