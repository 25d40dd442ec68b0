from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QTreeWidgetItemIterator

from tests.ui.driver import LEFT, PLAIN, SHIFT
from tests.ui.scene.gestures import choose, drag, picture
from workbench_ui.scene.editor import OUTLINE
from workbench_ui.scene.panels.objects import HIDDEN, LOCKED, NAME

HEDGE, CRATE = 3, 5
ON_HEDGE, ON_CRATE = (4.5, 5.5, 0.75), (6.5, 2.5, 0.75)


def rows(user):
    tree = user.panel(OUTLINE).tree
    user.settle()
    return {each.value().text(NAME): each.value() for each in QTreeWidgetItemIterator(tree)}


def place_of(user, title, column=NAME):
    row, tree = rows(user)[title], user.panel(OUTLINE).tree
    tree.scrollToItem(row)
    return tree.visualRect(tree.indexFromItem(row, column)).center()


def click(user, title, column=NAME):
    user.click(user.panel(OUTLINE).tree.viewport(), place_of(user, title, column))


def test_what_is_hidden_or_locked_cannot_be_picked_or_deleted(town):
    shown = picture(town)
    click(town, "Hedge", HIDDEN)
    click(town, "Crate", LOCKED)
    for point in (ON_HEDGE, ON_CRATE):
        drag(town, point)
        assert town.editor.selection.ids == ()
    assert (picture(town) != shown).any()
    town.press("Ctrl+A", "Del")
    assert list(town.state.rows) == [HEDGE, CRATE]
    town.press(*["Ctrl+Z"] * 3)
    assert (picture(town) == shown).all()


def test_a_group_moves_as_one_and_is_renamed_and_found(town):
    drag(town, ON_HEDGE)
    drag(town, ON_CRATE, modifiers=SHIFT)
    town.press("Ctrl+J", "Esc")
    drag(town, ON_HEDGE, (4.5, 6.5, 0.75))
    assert town.state.find(CRATE).box[:2] == (6, 3)
    panel = town.panel(OUTLINE)
    click(town, "Group")
    QTest.mouseDClick(panel.tree.viewport(), LEFT, PLAIN, place_of(town, "Group"))
    town.type_into(panel.tree.findChild(QLineEdit), "Yard")
    town.settle()
    town.type_into(panel.search, "yard cra")
    assert list(rows(town)) == ["Objects", "Yard", "Crate"]
    click(town, "Crate")
    assert town.editor.selection.ids == (CRATE,)


def test_a_layer_takes_new_and_dropped_objects_and_hides_them(town):
    town.run("scene.add_layer")
    choose(town, "barrel")
    drag(town, (3.5, 2.5))
    click(town, "Crate")
    tree, target = town.panel(OUTLINE).tree, QPointF(place_of(town, "Layer 2"))
    data = tree.mimeData(tree.selectedItems())
    tree.dropEvent(QDropEvent(target, Qt.DropAction.MoveAction, data, LEFT, PLAIN))
    click(town, "Layer 2", HIDDEN)
    assert town.state.shown.tolist() == [True] * 4 + [False, True, False]
    town.run("scene.remove_layer")
    assert (town.state.shown.all(), len(town.state.layers)) == (True, 1)
