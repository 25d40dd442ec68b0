"""The generator's dialog: options on one side, and candidates on the other."""

from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from workbench.core import DocumentError, Text, counted
from workbench.sokoban import Board, Level, worker_tasks
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.verdict import Activity
from workbench.sokoban.generator.levels import shortfall
from workbench.sokoban.generator.options import GeneratorOptions
from workbench_ui.sokoban.panels.analysis.gallery import Gallery
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool, work_on
from workbench_ui.sokoban.services.analysis.wording import ACTIVITIES, difficulty_of
from workbench_ui.widgets.basics import label, set_role
from workbench_ui.widgets.dialogs import FormDialog
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

_PICTURE = 144


class GeneratorDialog(FormDialog):
    def __init__(self, parent: QWidget, options: GeneratorOptions, walls: Board) -> None:
        body = QWidget()
        super().__init__(
            parent,
            Text("Generate Levels"),
            Text("Add"),
            body,
            section="sokoban-analysis.md#the-generator",
        )
        self._walls = walls
        self._levels: list[tuple[float, Level]] = []
        """The levels with their difficulties, in the order of the gallery."""
        self._worker, self._job = solver_pool().hire(), Job(self)
        self.form = ParameterForm(options)
        self.inside = QCheckBox(tr("Inside this level’s walls"))
        self.inside.setToolTip(
            tr("Keep the walls as drawn, and place only boxes, goals and player")
        )
        self.status = label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedHeight(6)
        self._bar.setAccessibleName(tr("Progress"))
        self.list = Gallery(
            tr("Candidates"), tr("Candidates appear here as they are made."), _PICTURE
        )
        self.list.setSelectionMode(Gallery.SelectionMode.ExtendedSelection)
        tile = self.list.tile
        self.list.setMinimumSize(3 * (tile.width() + 6) + 20, 2 * (tile.height() + 6) + 6)
        self._lay_out(body)
        self.form.changed.connect(self._generate)
        self.inside.toggled.connect(self._generate)
        self.list.itemSelectionChanged.connect(self._selection_changed)
        self.list.itemDoubleClicked.connect(self.accept)
        self.list.setFocus()  # Else Cancel has it, and Enter throws the candidates away.
        self._generate()

    @property
    def chosen(self) -> list[Level]:
        """The selected levels, the easiest first."""
        chosen = [self._levels[index.row()] for index in self.list.selectedIndexes()]
        return [level for _, level in sorted(chosen, key=lambda each: each[0])]

    def done(self, result: int) -> None:
        self._job.cancel()
        self._worker.close()
        super().done(result)

    def _lay_out(self, body: QWidget) -> None:
        side = QWidget()
        side.setFixedWidth(270)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.form)
        column.addWidget(self.inside)
        column.addStretch()
        column.addWidget(self.status)
        column.addWidget(self._bar)
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(14)
        row.addWidget(side)
        row.addWidget(self.list, stretch=1)

    def _generate(self) -> None:
        options, walls = self.form.values, self._walls if self.inside.isChecked() else None
        for name in ("width", "height"):
            self.form.fields[name].setEnabled(walls is None)
        self.list.clear()
        self._levels.clear()
        self._selection_changed()
        self._bar.setRange(0, options.count)
        self._bar.setValue(0)
        self._bar.show()
        self._say(Text("Pulling boxes away from their goals…"))
        work = work_on(self._worker, partial(worker_tasks.generate, options, walls))
        self._job.start(work, self._finish, self._fail, self._hear)

    def _hear(self, news: tuple[Level, Rating] | Activity) -> None:
        if isinstance(news, Activity):
            self._say(ACTIVITIES[news])
            return
        level, rating = news
        difficulty = rating.difficulty or 0
        caption = tr("Difficulty {value}", value=difficulty_of(difficulty, rating.is_rough))
        self._levels.append((difficulty, level))
        takes_all = len(self.list.selectedIndexes()) == self.list.count()
        self.list.addItem(self.list.item_for(level.board, level.solutions[0].moves, caption))
        if takes_all:
            self.list.selectAll()
        self._bar.setValue(len(self._levels))
        self._say(Text("Pulling boxes away from their goals…"))

    def _finish(self, _nothing: None) -> None:
        self._bar.hide()
        if missed := shortfall([difficulty for difficulty, _ in self._levels], self.form.values):
            self._say(Text("Not quite as asked: {why}.", why=missed[0]), "warning")
        else:
            self._say(Text("Select the levels that you want."))

    def _fail(self, error: DocumentError) -> None:
        self._bar.hide()
        self._say(Text("Stopped because {why}", why=error.cause), "warning")

    def _say(self, text: Text, role: str = "muted") -> None:
        self.status.setText(tr(text))
        set_role(self.status, role)

    def _selection_changed(self) -> None:
        count = len(self.list.selectedIndexes())
        self.accept_button.setEnabled(count > 0)
        self.accept_button.setDefault(True)
        self.accept_button.setText(tr(counted(count or 1, "Add Level", "Add {count} Levels")))
