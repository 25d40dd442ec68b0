from PySide6.QtTest import QTest

from tests.dungeon.drawing import drawn, first
from tests.ui.dungeon.helpers import reopened, walk
from workbench.core.model import roles
from workbench.dungeon import Rect, route
from workbench_ui.editor.docks import PROPERTIES, SELECTION


def shown(form):
    return {name for name, field in form.fields.items() if field.isVisibleTo(form)}


def test_a_lock_and_a_key_of_your_own_are_checked_played_saved_and_reopened(user, tmp_path):
    user.window.settings.set("reduced_motion", True)
    user.open_state("dungeon", drawn("<....... ........ .......$"))

    def defining(name, role, width):
        def define(dialog):
            form = dialog.details.form
            user.click(dialog.editor.add_button)
            assert "series" not in shown(form)
            QTest.keyClicks(form.fields["name"].focusProxy(), name)
            # With no window manager the dialog may lack the focus, whose loss ends the typing.
            form.fields["name"].finish_typing()
            form.fields["role"].focusProxy().setFocus()
            QTest.keyClicks(form.fields["role"].focusProxy(), role)
            assert "series" in shown(form)
            assert dialog.details.role_hint.text() == str(roles.HINTS[role.lower()])
            QTest.keyClicks(form.fields["series"].focusProxy(), "boss")
            form.fields["series"].finish_typing()
            form.fields["width"].focusProxy().setFocus()
            form.fields["width"].focusProxy().selectAll()
            QTest.keyClicks(form.fields["width"].focusProxy(), width)
            user.click(dialog.accept_button)

        return user.answering(define)

    def codes():
        user.settle()
        return [problem.code for problem in user.problems]

    with defining("Boss gate", "Lock", "3"):
        user.run("dungeon.types")
    user.draw((4, 2))
    assert user.state.rect_of(first(user.state, "Boss gate")) == Rect(4, 1, 1, 3)
    assert "no-key" in codes()
    inspector = user.panel(SELECTION)
    assert shown(inspector.declared.form) & {"lock", "single_use", "item", "leads_to"} == {"lock"}
    assert inspector.size_form.isVisibleTo(inspector)

    with defining("Boss key", "Key", "1"):
        user.run("dungeon.types")
    user.draw((6, 2))
    assert "key-behind-lock" in codes()
    assert {"lock", "single_use"} <= shown(inspector.declared.form)
    palette = user.editor.tool_bar.types
    assert [each.isChecked() for each in palette.buttons.values()] == [False, True]
    user.click(palette.buttons[0])
    assert user.editor.toolkit.placing == "Boss gate"
    user.press("V")
    user.draw((6, 2), (2, 3))
    assert codes() == []
    user.draw((4, 3))
    user.press("T")
    assert user.state.rect_of(first(user.state, "Boss gate")) == Rect(3, 2, 3, 1)
    user.press("Ctrl+Z", "F5")
    walk(user, route(user.state))
    assert "You reached the goal" in user.editor.play_bar.news.text()
    assert "Boss key 1" in user.editor.play_bar.tally.text()
    user.press("Esc")

    user.type_into(user.panel(PROPERTIES).title.focusProxy(), "The Gatehouse")
    state = user.state
    assert state.title == "The Gatehouse"
    assert reopened(user, tmp_path / "own.dungeon") == state
    assert codes() == []


def test_a_duplicate_lands_on_free_floor_beside_its_original(user):
    user.open_state("dungeon", dungeon := drawn("<....... .....$.. ........"))
    chest = first(dungeon, "chest")
    user.press("V")
    user.draw(chest.cell)
    user.press("Ctrl+D", "Ctrl+D", "Ctrl+D", "Esc")
    assert user.state.parts[chest.id] == chest
    cells = [each.cell for each in user.state.of_type("chest")]
    assert len(set(cells)) == 4
    assert all(user.state.is_passable(0, cell) for cell in cells)
    user.press("Ctrl+A", "Ctrl+D")
    assert len(user.document.history.steps) == 4


def test_properties_has_each_heading_once_and_the_palette_chooses_a_terrain(designer):
    headings = [each.text() for each in designer.panel(PROPERTIES).form._headings]
    assert headings.count("Contents") == 1
    designer.press("B")
    designer.click(designer.editor.tool_bar.terrains.buttons[5])
    designer.draw((0, 0))
    assert designer.state.terrain_at(0, (0, 0)).name == "lava"
