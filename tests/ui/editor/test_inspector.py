import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.toy import SELECTION, Dots, Flag
from workbench.core.model.sheets import Frame, Sheet
from workbench.core.model.types import FIELD_TYPES, EntityType, TypedField
from workbench.io.images import png_of

TRAP = EntityType(
    "trap", fields=tuple(TypedField(name, name, choices=("a", "b")) for name in FIELD_TYPES)
)
FLAGS = (
    Flag(1, 1, type="trap", name="one", properties={"note": "x", "own": 5}),
    Flag(2, 2, type="trap", name="two", properties={"note": "x", "integer": 7}),
)


@pytest.fixture
def inspector(user):
    user.open_state("dots", Dots(flags=FLAGS, types=(TRAP,)))
    user.editor.selection.select([1])
    return user.panel(SELECTION)


def sheet_png(*reds):
    """One frame of 4×4 for each red."""
    return png_of(np.array([[(red, 0, 0) for red in reds for _ in range(4)]] * 4, np.uint8))


def test_f2_renames_and_enter_gives_the_keyboard_back(user, inspector):
    user.press("F2", "S", "B", "Return")
    assert (user.state.flags[0].name, user.editor.tools.current.id) == ("sb", "tool.brush")
    assert user.editor.canvas.hasFocus()


def test_typed_fields_keep_their_types(user, inspector):
    for name, text in {"text": "12", "integer": "-3", "real": "0.125", "color": "#102030"}.items():
        user.type_into(inspector.field(name), text)
    QTest.keyClick(inspector.field("switch"), Qt.Key.Key_Space)
    QTest.keyClick(inspector.field("choice"), Qt.Key.Key_Down)

    def choose_two(dialog):
        user.type_into(dialog.search, "TWO")

    with user.answering(choose_two):
        user.click(inspector.field("reference"))
    assert user.state.flags[0].properties == {
        **FLAGS[0].properties,
        "text": "12",
        "integer": -3,
        "real": 0.125,
        "color": "#102030",
        "switch": True,
        "choice": "b",
        "reference": 2,
    }
    assert inspector.field("reference").text() == "two"


def test_a_bad_colour_is_refused_in_place(user, inspector):
    user.type_into(inspector.field("color"), "red")
    assert user.state.flags == FLAGS
    assert "#rrggbb" in inspector.typed.form.refusal.text()


def test_several_entities_change_only_in_the_field_that_is_edited(user, inspector):
    user.editor.selection.select([1, 2])
    assert (inspector.field("name").text(), inspector.properties.pairs) == ("", (("note", "x"),))
    user.type_into(inspector.field("integer"), 9)
    user.type_into(inspector.properties.rows[0][1], "y")
    assert [(flag.name, flag.properties) for flag in user.state.flags] == [
        ("one", {"note": "y", "own": 5, "integer": 9}),
        ("two", {"note": "y", "integer": 9}),
    ]


def test_what_is_being_typed_goes_to_the_entity_that_was_selected(user, inspector):
    user.press("F2", "Q")
    user.editor.selection.select([2])
    assert [flag.name for flag in user.state.flags] == ["q", "two"]


def test_advanced_fields_are_folded_away(user, inspector):
    assert not inspector.field("y").isVisible()
    user.click(inspector.declared.form.more)
    assert inspector.field("y").isVisible()


def test_renaming_a_type_and_a_field_keeps_the_values(user, inspector):
    def rename(dialog):
        details = dialog.details
        details.form.fields["name"].line.selectAll()
        QTest.keyClicks(details.form.fields["name"].line, "pit")
        details.form.finish_typing()
        user.click_row(details.fields.list, 1)
        line = details.fields.details.fields["name"].line
        line.selectAll()
        user.type_into(line, "depth")

    with user.answering(rename):
        user.run("dots.types")
    assert (user.state.flags[1].type, user.state.flags[1].properties["depth"]) == ("pit", 7)


def test_adding_a_type_keeps_the_empty_choice_of_an_imported_field(user):
    door = EntityType("door", fields=(TypedField("key", "choice", choices=("", "Wood ", "Gold")),))
    user.open_state("dots", Dots(types=(door,)))

    def add(dialog):
        user.click(dialog.editor.add_button)
        user.click(dialog.accept_button)

    with user.answering(add):
        user.run("dots.types")
    assert (user.state.types[0], len(user.state.types)) == (door, 2)


@pytest.mark.parametrize("embedded", [False, True])
def test_a_new_type_takes_a_frame_of_a_sheet(dots, tmp_path, embedded):
    picture = tmp_path / "sheet.png"
    picture.write_bytes(sheet_png(10, 20, 30))

    def cut(dialog):
        dialog.form.fields["width"].spin.setValue(4)
        if embedded:
            dialog.form.fields["embedded"].box.click()
        QApplication.processEvents()
        dots.click(dialog.view.viewport(), dialog.view.position_of((2, 0)))
        dots.click(dialog.accept_button)

    def define(dialog):
        dots.click(dialog.editor.add_button)
        dialog.details.sprite.choose_file()
        dots.click(dialog.accept_button)

    with dots.answering(define, picture, cut):
        dots.run("dots.types")
    dots.settle()
    sprite = dots.state.types[0].sprite
    assert (sprite.column, bool(dots.state.art[0].data)) == (2, embedded)
    assert dots.editor.art_store.pictures.frame(sprite).pixelColor(0, 0).red() == 30


def test_linked_art_reloads_and_its_loss_moves_nothing(user, tmp_path):
    picture = tmp_path / "sheet.png"
    picture.write_bytes(sheet_png(10))
    user.open_state("dots", Dots(art=(Sheet(1, path=picture.as_posix()),)))
    store, place = user.editor.art_store, user.editor.canvas.geometry()
    picture.write_bytes(sheet_png(99, 0))
    user.wait_until(lambda: store.pictures.frame(Frame(1)).pixelColor(0, 0).red() == 99)
    picture.unlink()
    user.wait_until(store.notice.isVisible)
    assert "sheet.png" in store.notice.text()
    assert user.editor.canvas.geometry() == place


def test_an_edit_adds_no_other_property_to_entities_too_many_to_compare(user, monkeypatch):
    monkeypatch.setattr("workbench_ui.editor.inspector._MOST_COMPARED", 1)
    user.open_state("dots", Dots(flags=(Flag(1, 1, properties={"note": "x"}), Flag(2, 2))))
    user.editor.selection.select([1, 2])
    user.panel(SELECTION).properties.changed.emit((("note", "x"), ("new", "y")))
    assert [each.properties for each in user.state.flags] == [
        {"note": "x", "new": "y"},
        {"new": "y"},
    ]
