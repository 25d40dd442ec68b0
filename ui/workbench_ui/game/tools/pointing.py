"""The tools of the world view. Each acts on a click, so that a drag always pans."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from workbench.core import Text, counted
from workbench.game.api import route, start_at
from workbench.game.drafting.doors import Row
from workbench.game.drafting.draft import fit_of
from workbench.game.drafting.teaching import wall_choices, with_door_taught, with_wall_taught
from workbench.game.linking import links_from
from workbench.game.model import Game, refreshed
from workbench.game.rule_text import inline
from workbench.game.walking import GamePlace
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.editor.document import Document
from workbench_ui.editor.tools import POINTER, ToolEntry
from workbench_ui.game.services.view import SHOWS_DOORS, SHOWS_WALLS, WorldView
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.translate import as_label, tr


@dataclass(frozen=True)
class GameToolParts:
    document: Document[Game]
    view: WorldView
    settings: Settings
    say: Callable[[Text], object]


class _PlaceTool(Tool):
    def __init__(self, parts: GameToolParts) -> None:
        self._parts = parts
        self._view = parts.view

    def takes(self, pointer: Pointer) -> bool:
        return False

    def click(self, pointer: Pointer) -> None:
        if place := self._view.place_at(pointer.cell):
            self.use(place, pointer)
        else:
            self.cancel()

    def use(self, place: GamePlace, pointer: Pointer) -> None:
        raise NotImplementedError

    def _teach(
        self, label: Text, change: Callable[[Game], Game], then: Callable[[], object] | None = None
    ) -> None:
        # The document's state has the maps as they were at its last step.
        seen = self._view.live.game
        self._parts.document.edit(label, lambda game: change(refreshed(game, seen)), then=then)


class _Look(_PlaceTool):
    cursor = Qt.CursorShape.ArrowCursor

    def use(self, place: GamePlace, pointer: Pointer) -> None:
        """Select a cell. A second click on a door follows it."""
        game = self._view.live.game
        doors = (e for e in links_from(game, place.map) if e.door and place.cell in e.cells)
        link = next((each for each in doors if each.to_map in game.floors), None)
        if link and place == self._view.selected:
            self._view.go_to(link.to_map, link.usable or link.landings)
        else:
            self._view.select(place)

    def cancel(self) -> None:
        if self._view.canvas.tool is self:
            self._view.show_way(())


class _TeachDoor(_PlaceTool):
    def use(self, place: GamePlace, pointer: Pointer) -> None:
        def tell() -> None:
            self._parts.settings.set(SHOWS_DOORS, True)
            self._parts.say(fit_of(self._parts.document.state)[1])

        self._teach(Text("Teach a door"), lambda game: _fitted(with_door_taught(game, place)), tell)


class _TeachWall(_PlaceTool):
    def use(self, place: GamePlace, pointer: Pointer) -> None:
        game, canvas = self._view.live.game, self._view.canvas
        choices = self._parts.document.wait_for(
            Text("Teach a wall"), lambda _: wall_choices(game, place)
        )
        if choices == []:
            self._parts.say(Text("Nothing is on this cell"))
        elif choices:
            menu = QMenu(canvas)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for row, cells, maps in choices:
                text = counted(
                    maps,
                    "{cells:,} cells in {count:,} map",
                    "{cells:,} cells in {count:,} maps",
                    cells=cells,
                )
                menu.addAction(as_label(f"{inline(row)}\t{tr(text)}"), partial(self._choose, row))
            menu.popup(canvas.viewport().mapToGlobal(pointer.position.toPoint()))

    def _choose(self, row: Row) -> None:
        self._parts.settings.set(SHOWS_WALLS, True)
        self._teach(Text("Teach a wall"), partial(with_wall_taught, row=row))


class _SetStart(_PlaceTool):
    def use(self, place: GamePlace, pointer: Pointer) -> None:
        self._teach(Text("Set the start"), lambda game: start_at(game, *place))


class _Route(_PlaceTool):
    _first: GamePlace | None = None

    def use(self, place: GamePlace, pointer: Pointer) -> None:
        first, game, say = self._first, self._view.live.game, self._parts.say
        self._view.select(place)
        self._view.show_way(())
        self._first = None if first else place
        if first is None:
            say(Text("Now click where the route ends"))
            return
        way = self._parts.document.wait_for(Text("Route"), lambda _: route(game, first, place))
        if way and game is self._view.live.game:
            self._view.show_way(way)
            maps = " → ".join(name for name, _ in groupby(step.map for step in way))
            say(Text("{count:,} steps: {maps}", count=len(way) - 1, maps=maps))
        elif way == []:
            say(Text("No way leads from there to here"))

    def cancel(self) -> None:
        self._first = None


def _fitted(game: Game) -> Game:
    """Work out the fit while still on the edit's thread."""
    fit_of(game)
    return game


TOOLS = (
    POINTER.of(Text("Select a map or a door. Click a door again to follow it"), _Look),
    ToolEntry(
        "game.route",
        Text("Route"),
        "M",
        "map-marker-path",
        Text("Click two places, to see the way between them"),
        _Route,
    ),
    ToolEntry(
        "game.teach_door",
        Text("Teach a Door"),
        "O",
        "door-open",
        Text("Click one door, and the rules learn all that are like it"),
        _TeachDoor,
    ),
    ToolEntry(
        "game.teach_wall",
        Text("Teach a Wall"),
        "W",
        "wall",
        Text("Click one wall, and the rules learn all that are like it"),
        _TeachWall,
    ),
    ToolEntry(
        "game.start",
        Text("Set the Start"),
        "N",
        "flag-variant-outline",
        Text("Click the cell where play starts"),
        _SetStart,
    ),
)
