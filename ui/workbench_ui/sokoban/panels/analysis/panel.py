"""The Analysis dock: the verdict on top, and pages for the level, the pack and its testers."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from workbench.sokoban.analysis.verdict import Activity, Finding
from workbench_ui.editor.actions import ActionSet
from workbench_ui.sokoban.panels.analysis.cards import VerdictCard
from workbench_ui.sokoban.panels.analysis.collection_page import CollectionPage
from workbench_ui.sokoban.panels.analysis.level_page import LevelPage
from workbench_ui.sokoban.panels.analysis.pack_table import PackTable
from workbench_ui.sokoban.panels.analysis.playtest_page import PlaytestPage
from workbench_ui.sokoban.services.analysis.findings import Findings
from workbench_ui.sokoban.services.analysis.wording import ACTIVITIES, SWITCHED_OFF, headline
from workbench_ui.widgets.basics import action_button
from workbench_ui.widgets.translate import tr

_BLINK_MS = 150
"""Work that ends sooner is never announced, so that the card does not flicker under the brush."""


class VerdictPanel(QWidget):
    def __init__(
        self,
        findings: Findings,
        level_page: LevelPage,
        collection_page: CollectionPage,
        playtest_page: PlaytestPage,
        make_table: Callable[[], PackTable],
        commands: ActionSet,
    ) -> None:
        super().__init__()
        self._findings, self._make_table = findings, make_table
        self.table: PackTable | None = None
        self._is_busy = False
        self.card = VerdictCard()
        self.level_page, self.collection_page = level_page, collection_page
        self.tabs, pages = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setAccessibleName(tr("What is analysed"))
        for title, page in (
            (tr("Level"), self.level_page),
            (tr("Collection"), self.collection_page),
            (tr("Testers"), playtest_page),
        ):
            self.tabs.addTab(title)
            pages.addWidget(page)
        self.playtest_page = playtest_page
        playtest_page.wanted.connect(
            lambda: self.tabs.setCurrentIndex(pages.indexOf(playtest_page))
        )
        commands["sokoban.mark_intent"].triggered.connect(
            lambda: self.tabs.setCurrentIndex(pages.indexOf(level_page))
        )
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        bar = QHBoxLayout()
        bar.setSpacing(0)
        bar.addWidget(self.tabs, stretch=1)
        bar.addWidget(action_button(commands["sokoban.keep_solution"]))
        bar.addWidget(action_button(commands["sokoban.live"]))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 0)
        column.setSpacing(4)
        column.addWidget(self.card)
        column.addLayout(bar)
        column.addWidget(pages, stretch=1)
        policy = self.sizePolicy()
        policy.setVerticalStretch(2)  # It is read after every stroke, and Properties seldom.
        self.setSizePolicy(policy)
        self._delay = QTimer(self, singleShot=True, interval=_BLINK_MS)
        self._delay.timeout.connect(lambda: self._show(self._findings.activity))
        level_page.outdated.connect(self._follow)
        self._show(self._findings.activity)

    def show_table(self) -> None:
        if self.table is None:
            self.table = self._make_table()
        self.table.show()
        self.table.raise_()

    def _follow(self) -> None:
        verdict, activity = self._findings.verdict, self._findings.activity
        if activity is None:
            self._delay.stop()
        elif not self._delay.isActive():
            self._delay.start()
        if activity is None or verdict.finding is not Finding.UNKNOWN:
            self._show(activity if self._is_busy else None)

    def _show(self, activity: Activity | None) -> None:
        findings = self._findings
        verdict, self._is_busy = findings.verdict, activity is not None
        if verdict.finding is Finding.UNKNOWN and not (activity or findings.live.is_on):
            self.card.show_headline(SWITCHED_OFF)
        else:
            has_answer = verdict.moves or verdict.is_unsolvable
            is_needless = activity is Activity.PROVING and verdict.finding is Finding.PROVED
            doing = ACTIVITIES[activity] if activity and has_answer and not is_needless else None
            self.card.show_headline(headline(verdict, findings.activity), doing)
        self.card.gauge.show_rating(verdict.rating)
        self.level_page.refresh()
