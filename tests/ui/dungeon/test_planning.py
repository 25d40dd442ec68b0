"""Drawing a plan, wishing and stocking, with the mouse and the keys."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from tests.dungeon.plans import assert_honoured
from tests.ui.driver import LEFT
from workbench.dungeon import Plan, PlannedRoom, PlannedWay, figures
from workbench.grid.cells import enclosing
from workbench_ui.dungeon.panels.plan_graph import PlanGraph
from workbench_ui.editor.docks import ANALYSIS, PROPERTIES


def point(pane, name, grip=False):
    at = pane.graph.plan.index[name]
    return (pane.graph.grip_of if grip else pane.graph.point_of)(at).toPoint()


def test_the_graph_is_edited_and_the_map_follows(designer):
    user, before = designer, designer.state
    user.run("dungeon.plan")
    user.settle()
    pane = user.editor.plan_pane
    assert (user.state, len(pane.graph.plan.rooms) >= 16) == (before, True)
    user.drag(pane.graph, point(pane, "Room 1", grip=True), QPoint(4, 4))
    user.settle()
    user.type_into(pane.room_form.fields["name"].line, "Den")
    user.settle()
    assert user.state.plan.ways[-1].between == ("Room 1", "Den")
    assert_honoured(user.state, user.state.plan)
    pane.graph.setFocus()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.state is before


def test_the_rooms_fill_the_view_under_a_plan(designer):
    canvas, bounds = designer.editor.canvas, designer.state.floors[0].bounds
    with designer.answering("Lay It Out"):
        designer.run("dungeon.plan.new")
    designer.settle()
    rooms = canvas.scene_rect(enclosing([room.rect for room in designer.state.floors[0].rooms]))
    assert canvas.visible_scene().contains(rooms)
    assert rooms.height() > 0.7 * canvas.visible_scene().height()
    designer.run("dungeon.plan")
    assert canvas.content == canvas.scene_rect(bounds)
    assert designer.editor.timeline.isVisible()


def test_a_plan_is_checked_as_it_is_drawn(designer, tmp_path):
    user = designer
    with user.answering("Lay It Out"):
        user.run("dungeon.plan.new")
    user.settle()
    pane, laid_out = user.editor.plan_pane, user.state.floors
    assert pane.verdict.text() == "The plan can be finished."
    user.click(pane.graph, point(pane, "Armoury"))
    user.type_into(pane.room_form.fields["keys"].line, "2")
    user.settle()
    assert "Lock 1 has no key" in pane.verdict.text()
    assert user.state.floors == laid_out
    user.type_into(pane.room_form.fields["keys"].line, "1")
    user.settle()
    user.drag(pane.graph, point(pane, "Gate", grip=True), point(pane, "Store"))
    user.settle()
    user.click(pane.way_form.fields["secret"].findChild(QCheckBox), QPoint(6, 8))
    user.settle()
    assert user.state.plan.ways[-1].secret
    assert_honoured(user.state, user.state.plan)
    QTest.mouseDClick(pane.graph, LEFT, pos=QPoint(4, 4))
    user.settle()
    assert "No way leads from the start to: Room 6" in pane.verdict.text()
    pane.graph.setFocus()
    user.press("Delete")
    user.settle()
    assert user.problems == []
    plan = user.state.plan
    with user.answering(tmp_path / "mine.toml"):
        user.run("dungeon.plan.save")
    user.new("dungeon")
    with user.answering(tmp_path / "mine.toml"):
        user.run("dungeon.plan.open")
    user.settle()
    assert user.state.plan == plan


def test_a_room_is_marked_stocked_and_the_route_wished_for(designer):
    user, room = designer, designer.state.floors[0].rooms[5]
    user.draw(room.middle)
    user.run("dungeon.mark_goal")
    user.run("dungeon.stock_room")
    user.settle()
    assert room.holds(user.state.goal.cell)
    assert [each.id for each in user.state.floors[0].rooms if each.name] == [room.id]
    user.panel(PROPERTIES).wishes.fields["route"].changed.emit(60)
    user.settle()
    assert 54 <= figures(user.state).route <= 66
    analysis = user.panel(ANALYSIS)
    user.wait_until(lambda: analysis.pacing_plot is not None)
    user.settle()
    assert analysis.pacing_plot.item.items[0].opts["x1"][-1] == figures(user.state).route + 1


def test_tables_are_edited_and_bad_ones_keep_the_dialog_open(designer):
    def type_tables(dialog):
        dialog.text.setPlainText('names = ["{2x6}"]')
        designer.click(dialog.accept_button)
        assert "neither dice" in dialog.message.text()
        dialog.text.setPlainText('names = ["Cellar"]')
        designer.click(dialog.accept_button)

    with designer.answering(type_tables):
        designer.run("dungeon.tables")
    designer.run("dungeon.stock")
    designer.settle()
    assert {room.name for room in designer.state.floors[0].rooms} == {"Cellar"}


def test_a_label_is_placed_in_rock_and_typed_at_once(designer):
    designer.run("dungeon.furnish.label")
    designer.draw((0, 0))
    designer.settle()
    designer.press("U", "P", "Return")
    designer.settle()
    assert [each.name.upper() for each in designer.state.of_type("Label")] == ["UP"]
    assert designer.problems == []


def test_a_way_bends_round_a_room_that_it_does_not_join(qtbot):
    qtbot.addWidget(graph := PlanGraph())
    graph.resize(500, 300)
    plan = Plan(tuple(map(PlannedRoom, "ABC")), (PlannedWay(("A", "C")),))
    for y, picked in ((0, [None, (False, 0)]), (80, [(False, 0), None])):
        graph.show_plan(plan, {"A": (0, 0), "B": (100, y), "C": (400, 0)})
        middle = ((graph.point_of(0) + graph.point_of(2)) / 2).toPoint()
        for place, expected in zip((middle, middle - QPoint(0, 45)), picked, strict=True):
            QTest.mouseClick(graph, LEFT, pos=place)
            assert graph.selection == expected


def test_the_view_follows_rooms_that_a_roll_moves_unless_it_is_panned(qtbot):
    qtbot.addWidget(graph := PlanGraph())
    graph.resize(500, 300)
    plan = Plan(tuple(map(PlannedRoom, "AB")))
    for x in (700, 1900):
        graph.show_plan(plan, {"A": (0, 0), "B": (x, 0)})
        assert 400 < graph.point_of(1).x() < 500
    QTest.mousePress(graph, LEFT, pos=QPoint(200, 20))
    QTest.mouseMove(graph, QPoint(400, 20))
    QTest.mouseRelease(graph, LEFT, pos=QPoint(400, 20))
    graph.show_plan(plan, {"A": (0, 0), "B": (1900, 0)})
    assert graph.point_of(1).x() > 600
