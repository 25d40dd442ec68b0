"""The plan's editor, above the map. Until it is first changed, it shows the plan of the tiles."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from workbench.core import DocumentError, Fix, Progress, Severity, Text, verbatim
from workbench.core.parameters import Parameter, declared_in
from workbench.dungeon.checks.planned import fix_for
from workbench.dungeon.edits.plans import (
    draw_plan,
    plan_on_show,
    revise_planned_room,
    with_own_plan,
)
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import LAST_LOCK
from workbench.dungeon.model.plan import Plan, PlannedRoom, PlannedWay
from workbench.dungeon.plan.faults import faults
from workbench.dungeon.plan.positions import free_beside, positions
from workbench.grid.cells import Cell
from workbench_ui.dungeon.panels.plan_graph import PlanGraph, PlanPart
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.basics import (
    ScrollPanel,
    action_button,
    label,
    push_button,
    row_of,
    set_role,
)
from workbench_ui.widgets.form import Form, not_applying
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

_LISTS = {
    "keys": Parameter("", Text("Keys"), Text("The numbers of the keys in it, such as 1, 2")),
    "holds": Parameter("", Text("Holds"), Text("Types of thing, such as monster, chest, trap")),
    "templates": Parameter(
        "", Text("Templates"), Text("It is made from one of these room templates")
    ),
}
_ROOM_FIELDS = ("name", "role", "keys", "holds", "floor", "width", "height", "templates", "text")
_CHANGE = Text("Change the plan")


class PlanPane(QWidget):
    def __init__(self, document: Document[Dungeon], actions: Iterable[QAction]) -> None:
        super().__init__()
        self._document = document
        self._positions: dict[str, Cell] = {}
        self._fix: Fix | None = None
        self.graph = PlanGraph()
        declared = declared_in(PlannedRoom) | _LISTS
        self.room_form = Form({name: declared[name] for name in _ROOM_FIELDS})
        self.way_form = Form(declared_in(PlannedWay))
        self.leads_to = QComboBox()
        self.leads_to.setAccessibleName(tr("Add a way to"))
        self.leads_to.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.room_form.add_row(Text("Add a way to"), self.leads_to, at=4)
        self.way_form.layout().addWidget(push_button(tr("Reverse"), self._reverse))  # type: ignore[union-attr]
        self.add_button = push_button(tr("Add Room"), self._add_beside, "plus")
        self.remove_button = push_button(tr("Remove"), self._remove, "delete-outline")
        self.fix_button = push_button("", self._apply_fix)
        self.verdict = label()
        self._hint = label(
            tr(
                "Drag the dot on a room to another room for a way, or into the open for a new room."
            ),
            "muted",
        )
        side = ScrollPanel()
        side.setFixedWidth(250)
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for widget in (self._hint, self.room_form, self.way_form):
            side.column.addWidget(widget)
        side.column.addStretch()
        bar, foot, middle, column = QHBoxLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        bar.addWidget(row_of(self.add_button, self.remove_button, *map(action_button, actions)))
        foot.addWidget(self.verdict, stretch=1)
        foot.addWidget(self.fix_button)
        middle.addWidget(self.graph, stretch=1)
        middle.addWidget(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for layout in (bar, foot):
            layout.setContentsMargins(4, 4, 4, 4)
        column.addLayout(bar)
        column.addLayout(middle, stretch=1)
        column.addLayout(foot)

        self._refresh = Refresh(
            self.graph, self._show, lambda error: self._say(error.text, "error"), pause_ms=0
        )
        self.graph.picked.connect(self._show_picked)
        self.graph.moved.connect(self._move)
        self.graph.joined.connect(self._join)
        self.graph.room_wanted.connect(self._add)
        self.graph.removal_wanted.connect(self._remove)
        self.leads_to.activated.connect(lambda other: self._join(self._at, other))
        self.room_form.proposed.connect(self._revise_room)
        self.way_form.proposed.connect(self._revise_way)
        document.stepped.connect(self._outdate)
        document.abandoned.connect(self._show_picked)
        self._show_picked()
        self.fix_button.hide()
        self._outdate()

    @property
    def _at(self) -> int:
        return self.graph.selection.at if self.graph.selection else 0

    def _outdate(self) -> None:
        self._refresh.request(partial(_survey, self._document.committed))

    def _show(self, found: tuple[Dungeon, Plan]) -> None:
        dungeon, plan = found
        self._positions = positions(dungeon, plan)
        self.graph.faulty = {PlanPart(True, at) for each in faults(plan) for at in each.rooms}
        self.graph.faulty |= {PlanPart(False, at) for each in faults(plan) for at in each.ways}
        self.graph.show_plan(plan, self._positions)
        first, *others = faults(plan) or [None]
        self._fix = fix_for(plan, first) if first else None
        self.fix_button.setText(as_label(tr(self._fix.label)) if self._fix else "")
        self.fix_button.setVisible(self._fix is not None)
        if first:
            more = tr("…and {count} more", count=len(others)) if others else ""
            role = "muted" if first.severity == Severity.NOTE else first.severity
            self._say(verbatim(f"{tr(first.text)} {more}".strip()), role)
            self.verdict.setToolTip(
                as_tooltip("\n".join(tr(each.text) for each in faults(plan)[:20]))
            )
        elif dungeon.plan.rooms:
            self._say(Text("The plan can be finished."), "good")
        else:
            self._say(
                Text("These are the present rooms. Once you change the plan, the map follows it."),
                "muted",
            )
        self._show_picked()

    def _say(self, text: Text, role: str) -> None:
        self.verdict.setText(tr(text))
        self.verdict.setToolTip("")
        set_role(self.verdict, role)

    def _show_picked(self) -> None:
        picked, plan = self.graph.selection, self.graph.plan
        self._hint.setVisible(picked is None)
        self.remove_button.setEnabled(picked is not None)
        self.room_form.setVisible(bool(picked and picked.is_room))
        self.way_form.setVisible(bool(picked and not picked.is_room))
        if picked is None or self._document.computing:
            return
        form, record = (
            (self.room_form, plan.rooms[picked.at])
            if picked.is_room
            else (self.way_form, plan.ways[picked.at])
        )
        for name, field in form.fields.items():
            value = getattr(record, name)
            field.show_value(", ".join(map(str, value)) if name in _LISTS else value)
        form.hide_rows(not_applying(form.declared, record))
        self.leads_to.clear()
        self.leads_to.addItems(list(plan.index))
        self.leads_to.setCurrentIndex(-1)

    def _edit(
        self, step: Text, change: Callable[[Dungeon], Dungeon], picked: PlanPart | None = None
    ) -> None:
        """Change the plan, whose rooms from now on stay where they are shown."""
        shown = dict(self._positions)

        def show() -> None:
            plan = self._document.committed.plan
            self._positions = positions(self._document.committed, plan)
            self.graph.show_plan(plan, self._positions)
            if picked:
                self.graph.select(picked)

        self._document.edit(step, lambda old: change(with_own_plan(old, shown)), then=show)

    def _draw(
        self, step: Text, change: Callable[[Plan], Plan], picked: PlanPart | None = None
    ) -> None:
        self._edit(step, lambda dungeon: draw_plan(dungeon, change(dungeon.plan)), picked)

    def _add(self, position: Cell, source: int | None) -> None:
        shown = self.graph.plan
        # Not translated: stocking and the printed key know a stand-in by its form.
        name = next(name for n in count(1) if (name := f"Room {n}") not in shown.index)
        like = None if source is None else shown.rooms[source]
        room = PlannedRoom(name, floor=like.floor if like else 1, at=position)
        ways = (PlannedWay((like.name, name)),) if like else ()
        self._draw(
            Text("Add room"),
            lambda plan: replace(plan, rooms=(*plan.rooms, room), ways=plan.ways + ways),
            PlanPart(True, len(shown.rooms)),
        )

    def _add_beside(self) -> None:
        plan, picked = self.graph.plan, self.graph.selection
        last = len(plan.rooms) - 1 if plan.rooms else None
        source = picked.at if picked and picked.is_room else last
        near = (0, 0) if source is None else self._positions[plan.rooms[source].name]
        self._add(free_beside(near, self._positions.values()), source)

    def _join(self, one: int, other: int) -> None:
        shown = self.graph.plan
        way = PlannedWay((shown.rooms[one].name, shown.rooms[other].name))
        self._draw(
            Text("Add way"),
            lambda plan: replace(plan, ways=(*plan.ways, way)),
            PlanPart(False, len(shown.ways)),
        )

    def _move(self, room: int, position: Cell) -> None:
        name = self.graph.plan.rooms[room].name
        if position != self._positions[name]:
            self._edit(Text("Move"), lambda old: revise_planned_room(old, name, at=position))

    def _remove(self) -> None:
        if picked := self.graph.selection:
            shown = self.graph.plan
            self.graph.select(None)
            if picked.is_room:
                gone = shown.rooms[picked.at].name
                self._draw(_CHANGE, lambda plan: plan.keeping(plan.index.keys() - {gone}))
            else:
                self._replace_way(picked.at, None, _CHANGE)

    def _replace_way(self, at: int, new: PlannedWay | None, step: Text) -> None:
        old = self.graph.plan.ways[at]

        def changed(plan: Plan) -> Plan:
            is_there = at < len(plan.ways) and set(plan.ways[at].between) == set(old.between)
            ways = (*plan.ways[:at], *filter(None, [new]), *plan.ways[at + 1 :])
            return replace(plan, ways=ways) if is_there else plan

        self._draw(step, changed)

    def _reverse(self) -> None:
        way = self.graph.plan.ways[self._at]
        self._replace_way(self._at, replace(way, between=way.between[::-1]), _CHANGE)

    def _revise_way(self, name: str, value: Any, step: Text | None) -> None:
        if step and self.graph.selection and not self.graph.selection.is_room:
            way = self.graph.plan.ways[self._at]
            self._replace_way(self._at, replace(way, **{name: value}), step)

    def _revise_room(self, name: str, value: Any, step: Text | None) -> None:
        is_half_typed = self.room_form.fields[name].is_interim and name != "text"
        if (
            step is None
            or is_half_typed
            or not (self.graph.selection and self.graph.selection.is_room)
        ):
            return
        try:
            values, at = {name: _listed(name, value) if name in _LISTS else value}, self._at
        except DocumentError as error:
            self.room_form.refuse(error, name)
        else:
            self._edit(
                step, lambda old: revise_planned_room(old, old.plan.rooms[at].name, **values)
            )

    def _apply_fix(self) -> None:
        if fix := self._fix:
            self._edit(fix.label, fix.apply)


def _survey(dungeon: Dungeon, progress: Progress) -> tuple[Dungeon, Plan]:
    plan = plan_on_show(dungeon)
    progress.report()
    faults(plan)
    return dungeon, plan


def _listed(name: str, text: str) -> tuple[str, ...] | tuple[int, ...]:
    if name != "keys":
        return tuple(filter(None, (each.strip() for each in text.split(","))))
    words = re.findall(r"[^\s,]+", text)
    if not all(re.fullmatch("[1-9][0-9]{0,3}", word) for word in words):
        raise DocumentError(Text("keys are numbers from 1 to {last}", last=LAST_LOCK))
    return tuple(map(int, words))
