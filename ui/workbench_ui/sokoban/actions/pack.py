"""The commands that work on every level of a pack."""

from collections import Counter
from functools import partial

from workbench.core import Text, counted
from workbench.sokoban import Collection, load
from workbench.sokoban.analysis.merging import Outcome, import_solutions, without_duplicates
from workbench_ui.editor.actions import Action, Menu
from workbench_ui.editor.base import Editor
from workbench_ui.sokoban.panels.analysis.panel import VerdictPanel
from workbench_ui.sokoban.panels.analysis.playtest_page import PlaytestPage
from workbench_ui.sokoban.panels.games import choose_level_files
from workbench_ui.sokoban.services.analysis.advisor import Advisor
from workbench_ui.sokoban.services.analysis.survey import OPTIMIZE, RATE, SOLVE

_GROUP = Text("Whole Pack")
_pack = partial(Action[Advisor], group=_GROUP, menu=Menu.NONE)


def _remove_duplicates(advisor: Advisor) -> None:
    gone = 0

    def remove(pack: Collection) -> Collection:
        nonlocal gone
        kept = without_duplicates(pack)
        gone = len(pack.levels) - len(kept.levels)
        return kept

    if advisor.current.document.edit(Text("Remove duplicates"), remove, wait=True):
        advisor.host.show_message(
            counted(gone, "Removed {count} duplicate", "Removed {count} duplicates")
        )


def _import_solutions(advisor: Advisor) -> None:
    document = advisor.current.document
    paths = choose_level_files(advisor.tab, Text("Import Solutions"), document)
    tally = Counter[Outcome]()

    def merge(pack: Collection) -> Collection:
        tally.clear()
        for path in paths:
            pack, outcomes = import_solutions(pack, load(path))
            tally.update(outcomes)
        return pack

    if paths and document.edit(Text("Import solutions"), merge, wait=True):
        advisor.host.show_message(
            Text(
                "Solutions: {stored} stored, {duplicate} already here, {broken} broken,"
                " {other} for levels that this pack lacks",
                stored=tally[Outcome.STORED],
                duplicate=tally[Outcome.DUPLICATE],
                broken=tally[Outcome.BROKEN],
                other=tally[Outcome.NO_LEVEL],
            )
        )


TABLE_ACTION = Action[VerdictPanel](
    "sokoban.pack_table",
    Text("Pack Table…"),
    Text("List every level with its verdict, length and difficulty"),
    VerdictPanel.show_table,
    group=_GROUP,
    icon="table",
)
PUBLISH_ACTION = Action[Editor[Collection]](
    "sokoban.publish_for_testers",
    Text("Publish for Testers…"),
    Text("Export a web page that plays the levels and records each attempt"),
    lambda editor: editor.host.export(editor.document, ".html", playtest=True),
    group=_GROUP,
    icon="export",
)
PLAYTEST_ACTIONS = (
    Action[PlaytestPage](
        "sokoban.import_attempts",
        Text("Import Attempts…"),
        Text("Read the files that testers saved from your published page"),
        PlaytestPage.import_files,
        group=_GROUP,
        icon="account-arrow-down-outline",
    ),
    Action[PlaytestPage](
        "sokoban.forget_attempts",
        Text("Forget These Attempts…"),
        Text("Remove the testers’ attempts at this level"),
        PlaytestPage.forget,
        group=_GROUP,
        icon="delete-outline",
        enabled=lambda page: page.list.count() > 0,
        menu=Menu.NONE,
    ),
)
PACK_ACTIONS = (
    _pack(
        "sokoban.rate_all",
        Text("Rate All"),
        Text("Estimate the difficulty of every level"),
        lambda advisor: advisor.survey.start(RATE),
        icon="speedometer",
    ),
    _pack(
        "sokoban.solve_all",
        Text("Solve All"),
        Text("Find and store a solution for every level that has none"),
        lambda advisor: advisor.survey.start(SOLVE),
        icon="check-all",
    ),
    _pack(
        "sokoban.optimize_all",
        Text("Optimise All"),
        Text("Find and store a solution with fewer pushes for every level"),
        lambda advisor: advisor.survey.start(OPTIMIZE),
        icon="package-down",
    ),
    _pack(
        "sokoban.sort",
        Text("Sort by Difficulty"),
        Text("Put the easiest level first, by an estimate; unsolved levels go last"),
        lambda advisor: advisor.survey.sort(),
        icon="sort-ascending",
        enabled=lambda advisor: len(advisor.current.collection.levels) > 1,
    ),
    _pack(
        "sokoban.stop_survey",
        Text("Stop"),
        Text("Stop the work on all levels, and keep what it has found"),
        lambda advisor: advisor.survey.stop(),
        icon="stop-circle-outline",
        enabled=lambda advisor: advisor.survey.running is not None,
    ),
    _pack(
        "sokoban.remove_duplicates",
        Text("Remove Duplicates"),
        Text("Keep one of each puzzle, with the best solutions of all its copies"),
        _remove_duplicates,
        icon="layers-remove",
        edits=True,
    ),
    _pack(
        "sokoban.import_solutions",
        Text("Import Solutions…"),
        Text("Add a file’s solutions to the same boards here, even turned or mirrored ones"),
        _import_solutions,
        icon="import",
        edits=True,
    ),
)
