"""The dungeon editor: it joins the view, the tools and the panels, and knows which mode is on."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QColor, QHideEvent, QIcon, QImage, QPixmap, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.core import DocumentError, Problem, Text, verbatim
from workbench.dungeon import edits, model
from workbench.dungeon.checks.problems import problems
from workbench.dungeon.model import Dungeon
from workbench.dungeon.sheet import WALL_MASKS, Slot, slot_of_type
from workbench.dungeon.tiles import ROCK, ROOM
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.dungeon import actions
from workbench_ui.dungeon.analysis import AnalysisPanel
from workbench_ui.dungeon.art import ROCK_COLOR
from workbench_ui.dungeon.gallery import SEEDS, Gallery, with_seed
from workbench_ui.dungeon.inspector import SELECTION, Inspector
from workbench_ui.dungeon.isometric import IsometricView, as_scene
from workbench_ui.dungeon.overlays import Overlays
from workbench_ui.dungeon.ownart import OwnArt
from workbench_ui.dungeon.owntypes import TypesDialog, type_icon
from workbench_ui.dungeon.playing import PlayBar, PlayTest, WalkTool
from workbench_ui.dungeon.render.drawing import Look
from workbench_ui.dungeon.timeline import Timeline
from workbench_ui.dungeon.toolkit import Toolkit
from workbench_ui.dungeon.view import MapView
from workbench_ui.editor.base import Host
from workbench_ui.editor.canvas_editor import CanvasEditor
from workbench_ui.editor.docks import ANALYSIS, Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.play_mode import Undoable
from workbench_ui.widgets import theme
from workbench_ui.widgets.dialogs import run_dialog
from workbench_ui.widgets.jobs import Job

_ROLLED_SEEDS = 1_000_000
_PLAY_ZOOM = 32
_MOST_TILES_CHECKED_IN_A_DRAG = 256 * 256
_SWATCHES = {
    "material.room": Slot.ROOM,
    "material.corridor": Slot.CORRIDOR,
    "material.rock": WALL_MASKS.index(0b01010101),
    **{f"place.{name}": Slot[name.upper()] for name in model.BUILT_IN_TYPES},
}


class DungeonEditor(CanvasEditor[Dungeon]):
    ACTIONS = actions.ACTIONS

    def __init__(self, document: Document[Dungeon], host: Host) -> None:
        super().__init__(document, host)
        self.play_test: PlayTest | None = None
        self.isometric: bool = False
        self._walk_tool = self._looking = Tool()
        self._looking.marks_cell = False
        self._was_fitted = True
        self._copying = Job(self, Text("Making the scene"))
        self.canvas.background = QColor(ROCK_COLOR).darker(150)
        self.view = MapView(self.canvas, document.state)
        self.isometric_view = IsometricView(self.canvas, self._leave_isometric)
        self.overlays = Overlays(self.canvas)
        self.art: OwnArt = OwnArt(document, self)
        self.toolkit: Toolkit = Toolkit(document, self.canvas, self._sprite)
        replay = (self.commands[f"dungeon.{name}"] for name in ("step_back", "replay", "step_on"))
        self.timeline: Timeline = Timeline(document.state, replay)
        self.play_bar = PlayBar()
        self._bars = QStackedWidget()
        for bar in (self.timeline, self.play_bar):
            self._bars.addWidget(bar)
        self.column.insertWidget(0, self.art.notice)
        self.column.addWidget(self._bars)
        room_actions = (self.commands["dungeon.pin"], self.commands["dungeon.lock"])
        self.inspector = Inspector(document, self.toolkit.arrange, room_actions)
        self.gallery = Gallery(document)
        self.analysis = AnalysisPanel(document)

        document.changed.connect(self._document_changed)
        document.stepped.connect(self._stepped)
        self.settings.changed.connect(self._show)
        self.timeline.changed.connect(self._timeline_changed)
        self.toolkit.changed.connect(self._toolkit_changed)
        self.toolkit.note_placed.connect(partial(self.type_into, "text"))
        self.inspector.escaped.connect(self.canvas.setFocus)
        self.art.changed.connect(self._art_changed)
        self._art_changed()

    @property
    def editing(self) -> bool:
        return self.play_test is None and not self.isometric

    def panels(self) -> dict[Dock, QWidget]:
        return {SEEDS: self.gallery, ANALYSIS: self.analysis, SELECTION: self.inspector}

    def undo_target(self) -> Undoable:
        return self.play_test or self.document

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        # On a large map, a check at each move of the pointer would slow the stroke down.
        small = self.document.state.tiles.size <= _MOST_TILES_CHECKED_IN_A_DRAG
        return partial(problems, self.document.state if small else self.document.committed)

    def reveal(self, problem: Problem | None) -> None:
        if problem:
            self.resume_editing()
        super().reveal(problem)

    def is_settled(self) -> bool:
        return not any(
            part.follower.waiting for part in (self.overlays, self.gallery, self.analysis)
        )

    def describe(self, pointer: Pointer) -> Text | None:
        dungeon, cell = self.view.dungeon, pointer.cell
        if self.play_test or not dungeon.bounds.holds(cell):
            return None
        tile = dungeon.tiles[cell[1], cell[0]]
        if found := dungeon.thing_at(cell) or (tile == ROOM and dungeon.room_at(cell)):
            return found.title
        return Text("Rock") if tile == ROCK else Text("Room") if tile == ROOM else Text("Corridor")

    def showEvent(self, event: QShowEvent) -> None:
        self.view.set_awake(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.view.set_awake(False)

    def resume_editing(self) -> Toolkit:
        """Leave play, the isometric view and the timeline."""
        self.stop_playing()
        self.set_isometric(False)
        self.timeline.reset(self.document.state)
        self._timeline_changed()
        return self.toolkit

    def roll(self) -> None:
        seed = self.document.committed.options.seed + 1 + secrets.randbelow(_ROLLED_SEEDS - 1)
        self.document.edit_in_background(
            Text("Roll"), partial(with_seed, seed=seed % _ROLLED_SEEDS)
        )

    def type_into(self, name: str) -> None:
        """Give the keyboard to one of the picked item's fields."""
        self.host.bring_forward(SELECTION)
        if field := self.inspector.field(name):
            field.setFocus()

    def define_types(self) -> None:
        dialog = TypesDialog(self, self.document.committed, self.art.folder)
        if run_dialog(dialog):
            self.document.edit(
                Text("Define types"), partial(edits.define_types, types=dialog.types)
            )
            if (row := dialog.list.currentRow()) >= 0:
                self._place(dialog.types[row][1].name)

    def place_own_type(self) -> None:
        names, placing = [each.name for each in self.document.committed.types], self.toolkit.placing
        if not names:
            self.define_types()
        elif placing in names:
            self._place(names[(names.index(placing) + 1) % len(names)])
        else:
            self._place(self.toolkit.place.type if self.toolkit.place.type in names else names[0])

    def start_playing(self) -> None:
        self.document.settle()
        self.resume_editing()
        try:
            test = self.play_test = PlayTest(self.document.committed)
        except DocumentError as error:
            self.host.show_message(error.text)
            return
        tool = self._walk_tool = WalkTool(test, self.canvas, lambda: self.art.tileset)
        test.moved.connect(self._mode_changed)
        test.ended.connect(self.stop_playing)
        self._was_fitted = self.canvas.fitted
        if self.canvas.zoom < _PLAY_ZOOM:
            self.canvas.zoom_by(_PLAY_ZOOM / self.canvas.zoom)
        tool.follow()
        self.canvas.highlight(())
        self.canvas.setFocus()
        self._mode_changed()

    def stop_playing(self) -> None:
        if self.play_test:
            self.play_test = None
            if self._was_fitted:
                self.canvas.fit()
            self._mode_changed()

    def set_isometric(self, wanted: bool) -> None:
        if wanted != self.isometric:
            self.stop_playing()
            self.isometric = wanted
            self.canvas.highlight(())
            self.view.set_visible(not wanted)
            self.canvas.fit()
            self._mode_changed()

    def copy_as_scene(self) -> None:
        self.document.settle()
        self._copying.start(
            partial(as_scene, self.document.committed, self.art.tileset),
            partial(self.host.open_untitled, "scene"),
            lambda error: self.host.show_message(error.text),
        )

    def _leave_isometric(self, error: DocumentError) -> None:
        self.set_isometric(False)
        self.host.show_message(error.text)

    def _place(self, name: str) -> None:
        if defined := self.document.committed.type_named(name):
            self.resume_editing().choose_thing(name)
            self.commands["dungeon.place.own"].setIcon(type_icon(defined))
            self.host.show_message(Text("Place: {thing}", thing=verbatim(name)))

    def _sprite(self, thing_type: str) -> QImage:
        dungeon = self.document.state
        return self.art.tileset.sprite(slot_of_type(dungeon, thing_type), 64, dungeon.types)

    def _document_changed(self, old: Dungeon, new: Dungeon) -> None:
        placing = self.toolkit.placing
        if placing and placing not in model.BUILT_IN_TYPES and not new.type_named(placing):
            self.toolkit.choose("arrange")
        if old.base is not new.base and (item := self.toolkit.arrange.item) and not item.pinned:
            self.toolkit.arrange.pick(0)  # Its id now names something else.
        self.timeline.reset(new)
        self.stop_playing()
        self._show()

    def _stepped(self) -> None:
        if self.document.state.tiles.size > _MOST_TILES_CHECKED_IN_A_DRAG:
            self.subject_changed.emit()
        self._timeline_changed()

    def _timeline_changed(self) -> None:
        self.commands["dungeon.replay"].setIcon(
            theme.icon("pause" if self.timeline.running else "play")
        )
        self._mode_changed()

    def _toolkit_changed(self) -> None:
        self.inspector.refresh()
        if self.toolkit.arrange.item and self.toolkit.tool is self.toolkit.arrange:
            self.host.bring_forward(SELECTION)
        self._mode_changed()

    def _art_changed(self) -> None:
        for name, slot in _SWATCHES.items():
            sizes = QIcon()
            for size in (16, 32, 64):
                sizes.addPixmap(QPixmap.fromImage(self.art.tileset.tile(slot, size)))
            self.commands[f"dungeon.{name}"].setIcon(sizes)
        self._mode_changed()

    def _mode_changed(self) -> None:
        self._bars.setCurrentWidget(self.play_bar if self.play_test else self.timeline)
        if self.play_test:
            self.play_bar.show_walk(self.play_test.walk)
        resting = self._walk_tool if self.play_test else self._looking
        self.canvas.set_tool(self.toolkit.tool if self.editing else resting)
        self._show()
        self.conditions_changed.emit()

    def _show(self) -> None:
        test, on = self.play_test, self.settings.get
        shown = test.shown if test else self.timeline.shown
        lit = on(actions.TORCHLIGHT, True)
        still = self.settings.reduced_motion or not lit
        look = Look(self.art.tileset, lit, still, test.walk.used if test else frozenset())
        self.view.set_look(look, on(actions.SPLITS, True) and not test)
        self.view.show(shown)
        self.isometric_view.show(shown if self.isometric else None, self.art.tileset)
        plain = self.editing and self.timeline.finished
        self.overlays.show(
            shown if plain else None, on(actions.ROUTE, False), on(actions.DISTANCE, False)
        )
        self.canvas.viewport().update()
