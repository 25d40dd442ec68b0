"""What the analysis has to remark on the level on show, a note for each thing."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from workbench.core import Text, counted
from workbench.sokoban import lurd, solver
from workbench.sokoban.analysis.measures import Metric
from workbench.sokoban.analysis.verdict import Finding
from workbench_ui.editor.actions import ActionSet
from workbench_ui.sokoban.panels.analysis.cards import Note
from workbench_ui.sokoban.services.analysis.blame import Blame
from workbench_ui.sokoban.services.analysis.findings import Findings
from workbench_ui.sokoban.services.analysis.hinting import Hinting
from workbench_ui.sokoban.services.analysis.pulling import Pulling
from workbench_ui.sokoban.services.analysis.studies import Build
from workbench_ui.sokoban.services.analysis.wall_map import WallMap
from workbench_ui.sokoban.services.analysis.wording import (
    commonest_mistake,
    count_of,
    difficulty_of,
    headline,
    size_of,
    uniqueness,
    why_difficult,
)
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.widgets.basics import ScrollPanel, action_button, explain, more_button
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

_SAMPLES_FOR_A_CHART = 4
_MOST_LETTERS = 12
_MORE = (
    ("suggest_solvable", "suggest_tighter", "wall_map", "show_build"),
    ("suggest_start", "pull_by_hand"),
    ("solve_deeper",),
)
_DIFFICULTY = Text(
    "An estimate from simulated players, who try pushes much as people do. The more pushes they"
    " need, and the more often they lose, the harder the level."
)
_MISTAKE = Text(
    "A losing push leaves no way to finish. The percentage is this push’s share of all the losing"
    " pushes that the simulated players made."
)
_UNIQUENESS = Text(
    "Whether different pushes solve it as quickly. The same pushes in another order count as one"
    " solution."
)
_UNUSED = Text("Floor and boxes that the solution leaves alone can go, unless they are decoys.")
_PROGRESS = Text("A position is one placing of the boxes and the player that the solver has met.")


class LevelPage(ScrollPanel):
    outdated = Signal()
    """Something that it shows has changed. The panel chooses when to `refresh` it."""

    def __init__(
        self,
        findings: Findings,
        playing: GameSession,
        hinting: Hinting,
        blame: Blame,
        pulling: Pulling,
        wall_map: WallMap,
        build: Build,
        ideas: QWidget,
        commands: ActionSet,
    ) -> None:
        super().__init__()
        self._findings, self._playing, self._hinting = findings, playing, hinting
        self._blame, self._pulling, self._wall_map = blame, pulling, wall_map
        self._build, self.ideas = build, ideas
        for model in (findings, playing, hinting, blame, pulling, wall_map, build):
            model.changed.connect(self.outdated)

        def action(name: str) -> QAction:
            return commands[f"sokoban.{name}"]

        self.hint = Note("lightbulb-on-outline", "accent", action("hint"))
        self.culprit = Note("history", "error", action("undo_culprit"))
        self.repair = Note("auto-fix", "accent", action("suggest_solvable"))
        self.pulling = Note("hand-back-left-outline", "accent", action("start_here"))
        self.walls = Note("wall", "accent", action("wall_map"))
        self.build = Note("floor-plan", "accent", action("show_build"))
        self.shortcut = Note("alert", "warning", action("play_solution"))
        self.deeper = Note("magnify-scan", "accent", action("show_snapshot"), action("end_deeper"))
        self.difficulty = Note("account-group-outline", "muted", action("show_build"))
        self.mistake = Note("fire", "muted", action("watch_mistake"), action("show_mistakes"))
        self.uniqueness = Note("source-branch", "muted", action("play_other"))
        self.unused = Note("selection-remove", "muted", action("show_unused"))
        self.advice = Note("information-outline", "muted", action("solve_deeper"))
        self.progress = Note("chart-line", "accent", action("show_best"))
        for figure, meaning in (
            (self.difficulty, _DIFFICULTY),
            (self.mistake, _MISTAKE),
            (self.uniqueness, _UNIQUENESS),
            (self.unused, _UNUSED),
            (self.progress, _PROGRESS),
        ):
            explain(figure, tr(meaning))
        self.chart: Any = None
        self._importing = Job(self)
        self.column.setContentsMargins(0, 0, 0, 4)
        self.column.setSpacing(8)
        self.column.addLayout(_buttons(action))
        urgent = self.hint, self.pulling, self.walls, self.culprit, self.repair, self.shortcut
        searching = self.advice, self.deeper, self.progress
        remarks = self.difficulty, self.mistake, self.uniqueness, self.unused
        for note in (*urgent, ideas, self.build, *searching, *remarks):
            self.column.addWidget(note)
        self.column.addStretch()
        for search in (findings.live, findings.deeper):
            search.progressed.connect(self._show_progress)

    def refresh(self) -> None:
        findings = self._findings
        self.hint.say(self._hinting.hint.text if self._hinting.hint else None)
        self.culprit.say(self._culprit())
        self.culprit.buttons[0].setVisible(self._blame.can_take_back)
        is_unsolvable = findings.verdict.is_unsolvable and not self._playing.play
        self.repair.say(Text("Make Solvable offers small repairs.") if is_unsolvable else None)
        self.pulling.say(self._pulled())
        self.walls.say(self._walls())
        self.build.say(self._built())
        self.shortcut.say(self._shortcut())
        self.deeper.say(self._deeper())
        self.deeper.buttons[0].setVisible(not findings.deeper.is_on_show)
        self.unused.say(self._unused())
        self.unused.buttons[0].setVisible(any(findings.slack or ()))
        rating = None if self._playing.play else findings.verdict.rating
        self.difficulty.say(why_difficult(rating) if rating else None)
        is_big = rating is not None and rating.is_rough
        self.difficulty.buttons[0].setVisible(is_big and not self._build.is_on)
        self.mistake.say(commonest_mistake(rating) if rating and not self._wall_map.is_on else None)
        self.uniqueness.say(uniqueness(findings.verdict.rating))
        self.uniqueness.buttons[0].setVisible(bool(findings.other_solution))
        self.advice.say(self._advice())
        self.advice.buttons[0].setVisible(findings.verdict.finding is Finding.GAVE_UP)
        self._show_progress()

    def _culprit(self) -> Text | None:
        if (culprit := self._blame.culprit) is None:
            return None
        if culprit.is_sure:
            return Text(
                "It was solvable until “{edit}”, marked in History.", edit=culprit.step.label
            )
        return Text("It has been unsolvable since “{edit}” or earlier.", edit=culprit.step.label)

    def _pulled(self) -> Text | None:
        pulling = self._pulling
        if not pulling.is_on:
            return None
        if rating := pulling.verdict.rating:
            return Text(
                "Started here, the level would take {pushes} and have difficulty {value}.",
                pushes=count_of(lurd.count_pushes(rating.moves), "pushes"),
                value=difficulty_of(rating.difficulty or 0, rating.is_rough),
            )
        return Text("Pull the boxes to where they should start, and then choose Start Here.")

    def _walls(self) -> Text | None:
        wall_map = self._wall_map
        if not wall_map.is_on:
            return None
        if wall_map.failure:
            return Text("No walls can be tried: {why}.", why=wall_map.failure)
        if (rating := self._findings.verdict.rating) and rating.is_rough:
            return Text(
                "A wall on a red cross would make it unsolvable. It is too big to say more."
            )
        return Text(
            "A wall would make it unsolvable (red cross), harder (orange, up), easier (blue, down)"
            " or no different (grey dash)."
        )

    def _built(self) -> Text | None:
        build = self._build
        if not build.is_on:
            return None
        if build.failure:
            return Text("It cannot be taken apart: {why}.", why=build.failure)
        if not build.answer:
            return Text("Its rooms and steps are shown once a solution is known.")
        return Text(
            "Tints mark its {rooms}, and numbers the order in which this solution fills the goals."
            " Arrows mark {forced} that every solution makes.",
            rooms=counted(len(build.answer.rooms), "{count} room", "{count} rooms"),
            forced=count_of(len(build.answer.forced), "pushes"),
        )

    def _shortcut(self) -> Text | None:
        if not (own := self._findings.beaten):
            return None
        found = self._findings.verdict.moves
        return Text(
            "A shorter solution exists: {moves} ({short}). Yours takes {own}.",
            moves=found if len(found) <= _MOST_LETTERS else f"{found[:_MOST_LETTERS]}…",
            short=size_of(found),
            own=size_of(own),
        )

    def _deeper(self) -> Text | None:
        deeper = self._findings.deeper
        if not deeper.has_snapshot:
            return None
        if deeper.is_on_show and deeper.activity:
            return Text("Searching deeper. You can go on editing.")
        if deeper is self._findings.search:
            return Text("This verdict is from the deeper search.")
        return Text(
            "Deeper search of “{name}”: {what}",
            name=deeper.level.title,
            what=headline(deeper.verdict, deeper.activity).title,
        )

    def _unused(self) -> Text | None:
        if (slack := self._findings.slack) is None or self._playing.play:
            return None
        floor, boxes = map(len, slack)
        first = counted(
            floor,
            "The solution never uses {count} square of floor.",
            "The solution never uses {count} squares of floor.",
        )
        second = counted(boxes, "It never moves {count} box.", "It never moves {count} boxes.")
        return Text(
            "{first} {second}",
            first=first if floor else Text("The solution uses all the floor."),
            second=second if boxes else Text("It moves every box."),
        )

    def _advice(self) -> Text | None:
        findings = self._findings
        if findings.verdict.finding is Finding.INVALID:
            return Text("A level needs one player, and as many boxes as goals.")
        if findings.verdict.finding is Finding.GAVE_UP and not findings.activity:
            return Text("Solve Deeper searches for as long as you choose.")
        return None

    def _show_progress(self) -> None:
        search = self._findings.search if self._findings.search.activity else self._findings.deeper
        is_shown = bool(search.activity) and len(search.samples) >= _SAMPLES_FOR_A_CHART
        self.progress.say(
            _progress(search.samples[-1], search.verdict.metric) if is_shown else None
        )
        self.progress.buttons[0].setVisible(search is self._findings.search)
        if is_shown and self.chart is None and self.isVisible() and not self._importing.busy:
            # The designer may be drawing, and this import takes a second.
            self._importing.start(lambda _: import_module("pyqtgraph"), self._add_chart)
        if self.chart is not None:
            self.chart.setVisible(is_shown)
            self.chart.show_samples(search.samples if is_shown else ())

    def _add_chart(self, _module: object) -> None:
        from workbench_ui.sokoban.panels.analysis.charts import ProgressChart

        self.chart = ProgressChart()
        self.column.insertWidget(self.column.indexOf(self.difficulty), self.chart)
        self._show_progress()


def _buttons(action: Callable[[str], QAction]) -> QHBoxLayout:
    """The commonest commands, and a menu of the others."""
    row = QHBoxLayout()
    row.setSpacing(0)
    for name in ("suggest_harder", "suggest_easier"):
        row.addWidget(action_button(action(name), labelled=True))
    row.addStretch()
    for name in ("mark_intent", "play_solution"):
        row.addWidget(action_button(action(name)))
    row.addWidget(more_button(*(map(action, names) for names in _MORE)))
    return row


def _progress(sample: solver.SearchProgress, metric: Metric) -> Text:
    if sample.lower_bound is not None:
        return Text(
            "No solution has fewer than {bound}, after {nodes:,} positions.",
            bound=count_of(sample.lower_bound, metric),
            nodes=sample.nodes,
        )
    return Text(
        "At best {packed} of {boxes} boxes on goals, after {nodes:,} positions.",
        packed=sample.packed,
        boxes=len(sample.boxes),
        nodes=sample.nodes,
    )
