"""Solve Deeper: a long search of a snapshot, in a worker of its own, while editing goes on."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from workbench.core import Parameters, Text, parameter
from workbench.sokoban import Level
from workbench.sokoban.analysis.batch import usable_cores, with_solution
from workbench.sokoban.analysis.verdict import Activity, Verdict
from workbench.sokoban.analysis.verdict_search import Effort, examine
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.sokoban.panels.analysis.search import Search
from workbench_ui.sokoban.panels.analysis.solver_pool import LARGE_SHARE, solver_pool
from workbench_ui.sokoban.panels.analysis.verdicts import Verdicts
from workbench_ui.sokoban.panels.analysis.wording import headline
from workbench_ui.widgets.form import ask_parameters

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor


@dataclass(frozen=True)
class DeeperOptions(Parameters):
    mode: str = parameter(
        "pushes",
        Text("Look for"),
        Text("A solution is shown as soon as there is one, and the search goes on from there"),
        choices={
            "fast": Text("Any solution, then a shorter one"),
            "pushes": Text("The fewest pushes, with a proof"),
            "moves": Text("The fewest moves, with a proof"),
        },
    )
    seconds: int = parameter(
        60, Text("Seconds"), Text("How long the search may take"), low=1, high=3600
    )


class DeeperSearch(QObject):
    def __init__(self, parent: QObject, editor: "SokobanEditor", verdicts: Verdicts) -> None:
        super().__init__(parent)
        self._editor, self._verdicts = editor, verdicts
        self._options = DeeperOptions()
        self.snapshot: Level | None = None
        self.search = Search(self, verdicts, Text("Solving"))
        self.search.ended.connect(self._announce)

    @property
    def is_on_show(self) -> bool:
        return self.snapshot is not None and self.snapshot.board == self._editor.level.board

    def ask(self) -> None:
        chosen = ask_parameters(self._editor, Text("Solve Deeper"), Text("Solve"), self._options)
        if chosen:
            self._options = chosen
            self._start(chosen)
            self._editor.host.bring_forward(ANALYSIS)

    def dismiss(self) -> None:
        """Stop the search; if it has stopped, put its result away."""
        if self.search.activity:
            self.search.stop()
        else:
            self.snapshot = None
            self.search.changed.emit()

    def show_snapshot(self) -> None:
        """Go to the level that was searched; if edits have changed it, add it as it was."""
        if (snapshot := self.snapshot) is None:
            return
        boards = [level.board for level in self._editor.collection.levels]
        if snapshot.board in boards:
            self._editor.show_level(boards.index(snapshot.board))
        else:
            level = with_solution(snapshot, self.search.verdict.moves)
            self._editor.add_levels(Text("Add the searched level"), [level])

    def _start(self, options: DeeperOptions) -> None:
        level = self.snapshot = replace(self._editor.level, title=self._editor.level_name)
        known = Verdict(metric="moves" if options.mode == "moves" else "pushes")
        known = known.joined(self._verdicts.of(level))
        # One core is left to the window and the live analysis.
        cores = max(1, usable_cores() - 1)
        effort = Effort(options.seconds, proves=options.mode != "fast", cores=cores)
        work = solver_pool().apart(partial(examine, level.board, known, effort), LARGE_SHARE)
        self.search.show(level.board, known, work, Activity.WAITING)

    def _announce(self) -> None:
        if self.snapshot is not None:
            what = headline(self.search.verdict, None).title
            self._editor.host.show_message(
                Text("{where}: {what}", where=self.snapshot.title, what=what)
            )
