"""The dungeon editor: it joins the view, the tools and the panels."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.core import DocumentError, Parameters, Problem, Text, Tuning
from workbench.dungeon.analysis.play import Sight
from workbench.dungeon.checks.problems import problems
from workbench.dungeon.edits.floors import retune
from workbench.dungeon.formats.export_options import FloorOptions
from workbench.dungeon.generators.remarks import remarks
from workbench.dungeon.handouts.players import floor_as_players_know
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.parameters import GENERATOR_TITLES
from workbench.dungeon.themes.dressing import dressed, is_dressed, warm_up
from workbench_ui.canvas.tools import Pointer
from workbench_ui.dungeon import actions
from workbench_ui.dungeon.actions.selecting import DungeonCommands
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.actions.themes import SEAMS
from workbench_ui.dungeon.actions.viewing import (
    DISTANCE,
    FLOOR_BELOW,
    PLAYERS,
    ROUTE,
    SPLITS,
    TORCHLIGHT,
)
from workbench_ui.dungeon.panels.analysis import AnalysisPanel
from workbench_ui.dungeon.panels.bars import PlayBar, ToolBar
from workbench_ui.dungeon.panels.floors import FLOORS, FloorsPanel
from workbench_ui.dungeon.panels.inspector import PartInspector
from workbench_ui.dungeon.panels.plan import PlanPane
from workbench_ui.dungeon.panels.properties import DungeonProperties
from workbench_ui.dungeon.panels.seeds import SEEDS, SeedsPanel
from workbench_ui.dungeon.panels.themes import THEMES, ThemesPanel
from workbench_ui.dungeon.panels.timeline import Timeline
from workbench_ui.dungeon.render.art.pixels import ROCK_COLOR
from workbench_ui.dungeon.render.drawn.style import DrawnStyle
from workbench_ui.dungeon.render.isometric import IsometricView
from workbench_ui.dungeon.render.linked_style import style_for
from workbench_ui.dungeon.render.overlays import Overlays
from workbench_ui.dungeon.render.style import ThingDisplay
from workbench_ui.dungeon.render.theme_marks import ThemeMarks
from workbench_ui.dungeon.render.thumbnails import floor_view
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.render.view import Manner, MapView
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.dungeon.services.linked_maps import LinkedMaps
from workbench_ui.dungeon.services.play_test import PlayTester
from workbench_ui.dungeon.services.walk_replay import WalkReplay
from workbench_ui.dungeon.tools.toolkit import Toolkit
from workbench_ui.editor.base import Host
from workbench_ui.editor.docks import ANALYSIS, PROPERTIES, SELECTION, Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.sheets import image_icon
from workbench_ui.editor.tools import POINTER
from workbench_ui.widgets import theme
from workbench_ui.widgets.jobs import Job

_MOST_TILES_CHECKED_IN_A_DRAG = 256 * 256
_PLAN_BUTTONS = ("plan.new", "plan.take", "plan.open", "plan.save", "plan")
_FLOOR_BUTTONS = (
    "floor.add",
    "floor.describe",
    "floor.duplicate",
    "floor.delete",
    "floor.up",
    "floor.down",
    "floor_below",
)


class DungeonEditor(DungeonTab):
    SECTION = "dungeon.md"
    EXPORTS_SECTION = "dungeon.md#exports"
    ACTIONS = actions.ACTIONS

    def __init__(self, document: Document[Dungeon], host: Host) -> None:
        super().__init__(document, host)
        canvas, commands = self.canvas, self.commands
        canvas.background = QColor(ROCK_COLOR).darker(150)
        self.plan_pane: PlanPane | None = None
        """Made when it is first shown."""
        self.current = current = CurrentFloor(document)
        self.playing = PlayTester(current, canvas, self.play_mode, self.tileset)
        self.view = MapView(canvas, document.state, self._manner(document.state, 0))
        self.isometric_view = IsometricView(canvas, self._leave_isometric)
        self.overlays = Overlays(canvas)
        self.theme_marks, self._dressing = ThemeMarks(canvas), Job(self)
        self.toolkit = Toolkit(current, canvas, self.tileset, self.use_tools)
        self.tools = self.toolkit.tools
        self.edit_commands = DungeonCommands(self.toolkit, partial(self.type_into, "name"))
        self.replay = WalkReplay(current, canvas, self.settings, self.tileset)
        self.tool_bar, self.play_bar = ToolBar(self.toolkit, commands, self.tileset), PlayBar()
        replay = (commands[f"dungeon.{name}"] for name in ("step_back", "replay", "step_on"))
        self.timeline = Timeline(current.floor, replay)
        self._bars = QStackedWidget()
        for bar in (self.timeline, self.play_bar):
            self._bars.addWidget(bar)
        self.column.insertWidget(0, self.tool_bar)
        self.column.addWidget(self._bars)
        self.inspector = PartInspector(self.toolkit, commands)
        self.linked_maps = LinkedMaps(current, self.notice)
        self._icons_from: Tileset | None = None
        self._players = document.state, -1, document.state
        """What the players know, the floor of it that is on show, and the same once dressed."""

        document.changed.connect(self._rewind)
        document.stepped.connect(self._stepped)
        current.switched.connect(self._floor_switched)
        self.tools.changed.connect(self._tool_changed)
        self.play_mode.changed.connect(self._tool_changed)
        self.settings.changed.connect(self._refresh)
        for part in (self.timeline, self.toolkit, self.playing, self.art_store, self.linked_maps):
            part.changed.connect(self._refresh)
        self.toolkit.selection.changed.connect(self._show_selection)
        self.toolkit.words_wanted.connect(self.type_into)
        self.isometric_view.appeared.connect(self.playing.frame_the_walker)
        self.inspector.escaped.connect(canvas.setFocus)
        self._refresh()

    @staticmethod
    def prepare(state: Dungeon) -> None:
        _ = state.floors[0].tiles, state.floors[0].split_table, list(GENERATOR_TITLES)
        warm_up(state)

    draw_map = staticmethod(floor_view)

    @property
    def shows_plan(self) -> bool:
        return self.plan_pane is not None and not self.plan_pane.isHidden()

    def show_plan(self, wanted: bool) -> None:
        if self.plan_pane is None:
            buttons = (self.commands[f"dungeon.{name}"] for name in _PLAN_BUTTONS)
            self.plan_pane = PlanPane(self.document, buttons)
            self.column.insertWidget(0, self.plan_pane, stretch=1)
        self.plan_pane.setVisible(wanted)
        self._refresh()
        self.column.activate()
        self.canvas.fit()

    def show_in_ink(self, wanted: bool) -> None:
        self.in_ink = wanted
        self._refresh()

    def panels(self) -> dict[Dock, QWidget]:
        buttons = (self.commands[f"dungeon.{name}"] for name in _FLOOR_BUTTONS)
        analysis = AnalysisPanel(self.document, self.commands["dungeon.plan"])
        analysis.graph.room_clicked.connect(self._go_to_room)
        properties = DungeonProperties(self.document, self.tuning())
        self.subject_changed.connect(lambda: properties.set_tuning(self.tuning()))
        themes = ThemesPanel(self.toolkit, self.commands)
        self.conditions_changed.connect(themes.refresh)
        return {
            PROPERTIES: properties,
            THEMES: themes,
            FLOORS: FloorsPanel(
                self.current, self.art_store, buttons, self.commands["dungeon.floor.describe"]
            ),
            SEEDS: SeedsPanel(self.current),
            ANALYSIS: analysis,
            SELECTION: self.inspector,
        }

    def tuning(self) -> Tuning[Dungeon]:
        at = self.current.index_in
        return Tuning(
            lambda dungeon: dungeon.floors[at(dungeon)].parameters,
            self.current.later(retune),
            lambda dungeon: list(remarks(dungeon, at(dungeon))),
        )

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        # On a large map, a check at each move of the pointer would slow the stroke down.
        return partial(
            problems, self.document.committed if self._is_large() else self.document.state
        )

    def reveal(self, problem: Problem | None) -> None:
        if problem:
            self._resume_editing()
        self.replay.reveal(None if self._for_players else problem)

    def suggest_export_options(self, options: Parameters) -> Parameters:
        if self._for_players and hasattr(options, "players"):
            options = options.from_mapping(asdict(options) | {"players": True})
        if isinstance(options, FloorOptions):
            return replace(options, floor=self.current.index + 1)
        return options

    def describe(self, pointer: Pointer) -> Text | None:
        floor, cell = self.view.floor, pointer.cell
        if self.play_mode.active or not floor.bounds.holds(cell):
            return None
        if thing := self.view.dungeon.thing_at(self.view.index, cell):
            return thing.title
        terrain, room = self.view.dungeon.terrain_at(self.view.index, cell), floor.room_at(cell)
        return (
            Text("{where}: {what}", where=room.title, what=terrain.title) if room else terrain.title
        )

    def type_into(self, name: str) -> None:
        """Give the keyboard to one of the selection's fields."""
        self.host.bring_forward(SELECTION)
        self.inspector.type_into(name)

    def _is_large(self) -> bool:
        return (
            self.current.floor.bounds.w * self.current.floor.bounds.h
            > _MOST_TILES_CHECKED_IN_A_DRAG
        )

    def _resume_editing(self) -> None:
        self.playing.stop()
        if self.isometric:
            self.tools.choose(POINTER)
        self._rewind()

    def _go_to_room(self, room_id: int) -> None:
        """The graph stays in front, so that the next room can be clicked."""
        self._resume_editing()
        self.toolkit.show_part(room_id)
        self.host.bring_forward(ANALYSIS)

    def _leave_isometric(self, error: DocumentError) -> None:
        self.tools.choose(POINTER)
        self.host.show_message(error.text)

    def _show_selection(self) -> None:
        if self.toolkit.selection.ids and self.tools.current == POINTER:
            self.host.bring_forward(SELECTION)

    def _stepped(self) -> None:
        if self._is_large():
            self.subject_changed.emit()
        self._refresh()

    def _floor_switched(self) -> None:
        self.canvas.highlight(())
        self._rewind()
        self._refresh()
        self.subject_changed.emit()

    def _tool_changed(self) -> None:
        self.replay.stop()
        if self.isometric == self.view.visible:
            self.canvas.highlight(())
            self.view.set_visible(not self.isometric)
            self.canvas.fit()
            self.playing.frame_the_walker()
        self._rewind()
        self._refresh()

    def _rewind(self) -> None:
        """Leave the timeline, and show the floor as it is."""
        self.timeline.reset(self.current.floor)
        self._show()

    def _refresh(self) -> None:
        test = self.playing.test
        self._bars.setCurrentWidget(self.play_bar if test else self.timeline)
        # Under a plan the map needs the space, unless the timeline is in use.
        self._bars.setVisible(bool(test) or not (self.shows_plan and self.timeline.finished))
        if test:
            self.play_bar.show_walk(test.walk)
        self.tool_bar.refresh(playing=test is not None, for_players=self._for_players)
        self.commands["dungeon.replay"].setIcon(
            theme.icon("pause" if self.timeline.running else "play")
        )
        if (tileset := self.tileset()) is not self._icons_from:
            self._icons_from = tileset
            for name in BUILT_IN_TYPES:
                sprite = tileset.icon(self.document.state.all_types[name], 32)
                self.commands[f"dungeon.place.{name}"].setIcon(image_icon(sprite))
        self._show()
        self.conditions_changed.emit()

    @property
    def _for_players(self) -> bool:
        return self.settings.get(PLAYERS, False) and not self.playing.test

    def _manner(self, dungeon: Dungeon, floor: int) -> Manner:
        test, on = self.playing.test, self.settings.get
        lit, drawn = on(TORCHLIGHT, True), self.in_ink
        tiles = style_for(dungeon, floor, self.art_store.pictures)
        return Manner(
            DrawnStyle(numbers=not (test or self._for_players)) if drawn else tiles,
            ThingDisplay(glow=lit, used=test.walk.used if test else frozenset()),
            flickers=lit and not self.settings.reduced_motion,
            splits=on(SPLITS, True) and not (test or drawn),
            floor_below=on(FLOOR_BELOW, False) and not test,
            fits_rooms=self.shows_plan,
        )

    def _show(self) -> None:
        test, on, floor = self.playing.test, self.settings.get, self.current.index
        shown = test.shown if test else self.document.state.with_floor(floor, self.timeline.shown)
        # The marks of a selection or a problem would outline what is secret.
        self.toolkit.pointer.shows_selection = not self._for_players
        if self._for_players:
            self.replay.reveal(None)
            state = self.document.committed if self._is_large() else self.document.state
            shown, floor = floor_as_players_know(state, floor)
            shown = self._dressed_for_players(shown, floor)
        manner = self._manner(shown, floor)
        self.view.show(shown, floor, manner)
        if self.isometric:
            sight = Sight(test.walk, test.seen(shown.floors[floor].bounds)) if test else None
            self.isometric_view.show(shown, floor, self.tileset(), manner.floor_below, sight)
        else:
            self.isometric_view.hide()
        plain = not (test or self.isometric or self._for_players) and self.timeline.finished
        self.overlays.show(shown if plain else None, floor, on(ROUTE, False), on(DISTANCE, False))
        has_art = not (test or self.isometric or self.in_ink)
        self.theme_marks.show(shown if has_art else None, floor, plain and on(SEAMS, False))
        self.canvas.update_marks()

    def _dressed_for_players(self, known: Dungeon, floor: int) -> Dungeon:
        """Dress what the players know in the background. Until then it has the built-in art."""
        if is_dressed(known, floor):
            return known
        if self._players[0] is not known or self._players[1] != floor:
            self._players = known, floor, known

            def take(done: Dungeon) -> None:
                self._players = known, floor, done
                self._show()

            self._dressing.start(lambda _: dressed(known, floor), take)
        return self._players[2]
