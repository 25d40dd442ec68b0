"""The Analysis dock: counts, the graph of rooms, and contents against distance from the start."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from workbench.core import Progress, Text
from workbench.core.model import roles
from workbench.core.problems import NOT_CHECKED
from workbench.dungeon.analysis.figures import Figures, figures
from workbench.dungeon.analysis.pacing import Stretch, pacing
from workbench.dungeon.analysis.room_graph import RoomGraph, room_graph
from workbench.dungeon.analysis.routes import rooms_by_distance
from workbench.dungeon.checks.problems import problems
from workbench.dungeon.model.dungeon import Dungeon
from workbench_ui.dungeon.panels.room_graph import LINES, MEANING, GraphView
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.basics import ScrollPanel, action_button, explain, label, row_of
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.widgets.plots import Plot

_MARKS = {
    roles.TREASURE: ("star", "#e8862a"),
    roles.KEY: ("d", "#d9a514"),
    roles.MONSTER: ("t1", "#3fa855"),
    roles.DECORATION: ("p", "#a583e0"),
}
_FINDS = {role: _MARKS[role] for role in (roles.KEY, roles.TREASURE)} | {
    roles.LOCK: ("x", "#e85f7d")
}
_SIGNS = {roles.KEY: "◆", roles.LOCK: "✕", roles.TREASURE: "★"}
"""The symbols of `_FINDS`, as the legend writes them."""
_RETRACED = "#8890a0"
_ROOM_MARK = ("s", "#5c8df0")
_MOST_ROWS, _MOST_MARKS, _MOST_NOTES = 8, 500, 3
_LONGEST_NAME = 12
_Row = tuple[Text, tuple[str, str], list[tuple[int, int]]]
"""A row of the plot: its title, its symbol and colour, and each mark's distance and count."""
_Findings = tuple[Dungeon, Figures, RoomGraph, list[_Row], list[Text], list[Stretch]]


class AnalysisPanel(ScrollPanel):
    def __init__(self, document: Document[Dungeon], edit_plan: QAction) -> None:
        super().__init__()
        self._document = document
        self.plot: Plot | None = None
        self.pacing_plot: Plot | None = None
        self.values = [label("–", "title") for _ in range(4)]
        captions = (
            (tr("Rooms"), tr("Rooms that were generated or added; painted floor is not counted")),
            (tr("Loops"), tr("Pieces of rock that one can walk all the way round")),
            (tr("Dead ends"), tr("Rooms with one entrance, and corridors that stop")),
            (tr("Route"), tr("Steps from the start to the goal, fetching keys on the way")),
        )
        counts = QWidget()
        grid = QGridLayout(counts)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        for column, (value, (name, hint)) in enumerate(zip(self.values, captions, strict=True)):
            value.setAccessibleName(name)
            for row, widget in enumerate((value, label(name, "muted"))):
                widget.setWordWrap(False)
                explain(widget, hint)
                grid.addWidget(widget, row, column, Qt.AlignmentFlag.AlignHCenter)
        self.column.addWidget(counts, alignment=Qt.AlignmentFlag.AlignTop)
        self.unchecked = label(role="muted")
        self.unchecked.hide()
        self.column.addWidget(self.unchecked)
        self.graph = GraphView()
        self.column.addWidget(_legend(LINES, tr(MEANING)))
        self.column.addWidget(self.graph)
        self.column.addWidget(row_of(action_button(edit_plan, labelled=True)))
        self._refresh = Refresh(self, self._show)
        document.stepped.connect(self._outdate)
        self._outdate()

    def _outdate(self) -> None:
        self._refresh.request(partial(_measure, self._document.committed))

    def _show(self, found: _Findings) -> None:
        dungeon, counts, graph, rows, unchecked, stretches = found
        self.unchecked.setText("\n".join(map(tr, unchecked[:_MOST_NOTES])))
        self.unchecked.setVisible(bool(unchecked))
        self.graph.show_graph(dungeon, graph)
        numbers = (counts.rooms, counts.loops, counts.dead_ends, counts.route)
        for value, number in zip(self.values, numbers, strict=True):
            value.setText("–" if number is None else str(number))
        if self.plot is None or self.pacing_plot is None:
            self.pacing_plot, self.plot = self._add_plots()
        self._draw(self.plot, rows)
        _draw_pacing(self.pacing_plot, dungeon, stretches[:_MOST_MARKS])

    def _add_plots(self) -> tuple["Plot", "Plot"]:
        from workbench_ui.widgets.plots import Plot

        meaning = tr(
            "The route from the start to the goal, from left to right. A bar is a room or a"
            " corridor, and grows with its monsters and traps. Grey is walked a second time."
        )
        pacing_plot = Plot(tr("Pacing"), meaning, tr("Steps along the route"), tr("Danger"))
        meaning = tr(
            "How far a player walks to each room, and to what the rooms hold. A larger mark is"
            " more of that thing in one room. Marks that bunch up show an uneven spread."
        )
        plot = Plot(tr("Rooms and contents by distance"), meaning, tr("Steps from the stairs"))
        plot.setMinimumHeight(150)
        finds = [(sign, _FINDS[role][1], roles.TITLES[role]) for role, sign in _SIGNS.items()]
        self.column.addWidget(_legend(finds, tr("What a player meets along the route")))
        self.column.addWidget(pacing_plot)
        self.column.addWidget(plot, stretch=1)
        return pacing_plot, plot

    def _draw(self, plot: "Plot", rows: list[_Row]) -> None:
        plot.item.clear()
        for row, (_, (symbol, color), marks) in enumerate(rows):
            points = marks[:: 1 + len(marks) // _MOST_MARKS]
            plot.item.plot(
                [distance for distance, _ in points],
                [-row] * len(points),
                pen=None,
                symbol=symbol,
                symbolPen=None,
                symbolBrush=f"{color}c0",
                symbolSize=[min(7 + 3 * count, 20) for _, count in points],
            )
        names = plot.item.getAxis("left")
        titles = [tr(title)[:_LONGEST_NAME] for title, _, _ in rows]
        names.setTicks([[(-row, title) for row, title in enumerate(titles)]])
        names.setWidth(max(map(self.fontMetrics().horizontalAdvance, titles)) + 14)
        plot.item.setYRange(0.5 - len(rows), 0.5, padding=0)
        plot.item.setXRange(
            0, max((distance for distance, _ in rows[0][2]), default=0) + 1, padding=0.05
        )


def _legend(signs: Iterable[tuple[str, str, Text]], meaning: str) -> QLabel:
    """A line that names signs, each given with its colour and its name."""
    parts = (f'<b style="color:{color}">{sign}</b> {tr(name)}' for sign, color, name in signs)
    line = QLabel("&nbsp; ".join(parts))
    explain(line, meaning)
    return line


def _draw_pacing(plot: "Plot", dungeon: Dungeon, stretches: list[Stretch]) -> None:
    """Draw a bar for each stretch of the route, under marks for what is found there."""
    import pyqtgraph

    met = [[dungeon.role_of(thing) for thing in each.met] for each in stretches]
    heights = [
        (0.5 if each.room else 0.15) + here.count(roles.MONSTER) + here.count(roles.TRAP)
        for each, here in zip(stretches, met, strict=True)
    ]
    plot.item.clear()
    if stretches:
        bars = pyqtgraph.BarGraphItem(
            x0=[each.first for each in stretches],
            x1=[each.last + 1 for each in stretches],
            height=heights,
            pen=pyqtgraph.mkPen(None),
            brushes=[_ROOM_MARK[1] if each.is_new else _RETRACED for each in stretches],
        )
        plot.item.addItem(bars)
    for row, (role, (symbol, color)) in enumerate(_FINDS.items(), 1):
        found = [at for at, here in enumerate(met) if role in here]
        plot.item.plot(
            [(stretches[at].first + stretches[at].last + 1) / 2 for at in found],
            [heights[at] + 0.2 + 0.15 * row for at in found],
            pen=None,
            symbol=symbol,
            symbolPen=None,
            symbolBrush=color,
        )
    plot.item.getAxis("left").setTicks([[]])
    plot.item.setYRange(0, max([1.5, *heights]) + 1, padding=0)


def _measure(dungeon: Dungeon, progress: Progress) -> _Findings:
    import_module("pyqtgraph")  # Here it does not hold up the window.
    counts = figures(dungeon)
    progress.report()
    graph = room_graph(dungeon)
    progress.report()
    unchecked = [each.text for each in problems(dungeon) if each.code == NOT_CHECKED]
    return dungeon, counts, graph, _rows_of(dungeon), unchecked, pacing(dungeon)


def _rows_of(dungeon: Dungeon) -> list[_Row]:
    """One row of marks for the rooms, and one for each type of thing in them."""
    rooms = rooms_by_distance(dungeon)
    rows = [(Text("Room"), _ROOM_MARK, [(room.distance, 1) for room in rooms])]
    for name, each in dungeon.all_types.items():
        mark = ("o", each.color) if each in dungeon.types else _MARKS.get(each.role)
        held = [(room.distance, room.contents[name]) for room in rooms if room.contents[name]]
        if mark and held:
            rows.append((each.title, mark, held))
    return rows[:_MOST_ROWS]
