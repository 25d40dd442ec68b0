"""The editor of a game: its world, its rules and its findings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.core import Problem, Text, verbatim
from workbench.game.checks.problems import problems
from workbench.game.kind import DRAFTED
from workbench.game.linking import links_from
from workbench.game.model import Game
from workbench_ui.canvas.tools import Pointer
from workbench_ui.editor.actions import Action, Key, Menu, play_action, switch
from workbench_ui.editor.base import Host
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS, CanvasEditor
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.tools import tool_actions
from workbench_ui.game.panels.rules import RulesPanel
from workbench_ui.game.panels.search import WorldSearch
from workbench_ui.game.services.live_game import LiveGame, sight_of
from workbench_ui.game.services.play_test import GameTester
from workbench_ui.game.services.view import SHOWS_DOORS, SHOWS_WALLS, WorldView
from workbench_ui.game.tools.pointing import TOOLS, GameToolParts
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.launching import open_in_its_editor
from workbench_ui.widgets.manual.asking import show_manual
from workbench_ui.widgets.translate import tr

RULES = Dock("game.rules", Text("Rules"), beside=PROPERTIES)


class GameEditor(CanvasEditor[Game]):
    reports_cell = False
    SECTION = "game.md"
    ACTIONS = (
        play_action(
            Text("Walk through the doors, from the selected cell or else from the start"),
            lambda editor: editor.tester.toggle(),
            lambda editor: editor.play_mode.active,
        ),
        *CANVAS_ACTIONS,
        *(replace(each, group=None) for each in tool_actions(TOOLS)),
        Action(
            "game.find",
            Text("Find in the World"),
            Text("Find a map, an object or a property"),
            lambda editor: editor.search.begin(),
            Menu.EDIT,
            shortcut=Key.Find,
            icon="magnify",
        ),
        Action(
            "game.open_map",
            Text("Open in Tiled"),
            Text("Open the selected map in Tiled, or its project in LDtk"),
            lambda editor: editor.open_map(),
            shortcut="Ctrl+T",
            icon="open-in-new",
            toolbar=True,
            labelled=True,
            enabled=lambda editor: editor.view.selected is not None,
        ),
        Action(
            "game.ci",
            Text("Check in CI…"),
            Text("Read how to have these checks run at every push or commit"),
            lambda editor: show_manual(editor, "game.md#in-ci"),
            icon="source-branch-check",
        ),
        switch(
            SHOWS_DOORS,
            Text("Doors"),
            Text("Draw an arrow for each door"),
            True,
            icon="arrow-top-right",
            toolbar=True,
        ),
        switch(
            SHOWS_WALLS, Text("Walls"), Text("Tint what blocks the way"), icon="wall", toolbar=True
        ),
    )

    def __init__(self, document: Document[Game], host: Host) -> None:
        super().__init__(document, host)
        self.live = LiveGame(document, self)
        self.view = WorldView(self.canvas, self.live, self.settings)
        self.search = WorldSearch(self.view)
        self.column.insertWidget(0, self.search)
        self.rules = RulesPanel(document, self.live)
        parts = GameToolParts(document, self.view, self.settings, host.show_message)
        self.tools = self.use_tools(TOOLS, parts)
        self.tester = GameTester(document, self.view, self.play_mode, host.show_message)
        self._walking = Job(self)
        self.live.changed.connect(self._walking.cancel)
        self.live.changed.connect(self.subject_changed)
        self.view.selected_changed.connect(self.conditions_changed)
        document.file_changed.connect(self._drop_advice_to_save)

    def _drop_advice_to_save(self) -> None:
        if not self.document.modified and tr(DRAFTED) in self.notice.text():
            self.notice.show_text("")

    @staticmethod
    def prepare(state: Game) -> None:
        sight_of(state)

    def panels(self) -> dict[Dock, QWidget]:
        return {RULES: self.rules}

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        return partial(problems, self.live.game)

    def is_settled(self) -> bool:
        return self.live.is_settled

    def reveal(self, problem: Problem | None) -> None:
        self._walking.cancel()
        self.view.show_way(())
        self.canvas.highlight(())
        if problem and problem.map in self.live.game.floors:
            self.view.go_to(problem.map, problem.cells)
            self._walking.start(lambda _: problem.walk(), self.view.show_way)
        elif problem and (source := problem.source()) and source[0].suffix == ".toml":
            self.host.bring_forward(RULES)
            self.rules.show_line(source[1])

    def describe(self, pointer: Pointer) -> Text | None:
        if (place := self.view.place_at(pointer.cell)) is None:
            return None
        game, (x, y) = self.live.game, place.cell
        doors = (e.to_map for e in links_from(game, place.map) if e.door and place.cell in e.cells)
        where = verbatim(f"{place.map} ({x}, {y})")
        if names := ", ".join(doors):
            return Text("{where}, a door to {map}", where=where, map=names)
        return (
            where
            if game.survey(place.map).is_open(place.cell)
            else Text("{where}, a wall", where=where)
        )

    def open_map(self) -> None:
        if place := self.view.selected:
            game_map, files = self.live.game.survey(place.map).map, self.live.game.files
            file = "/".join(files.source) if game_map.iid else game_map.file
            if not open_in_its_editor(Path(file)):
                self.host.show_message(
                    Text("No program was found that opens {name}", name=Path(file).name)
                )
