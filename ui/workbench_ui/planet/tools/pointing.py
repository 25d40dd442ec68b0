"""The tools that select tiles and what stands on them, and the base of the planet's tools."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from workbench.planet.edits.copying import move
from workbench.planet.model import Planet
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.editor.pointer import Measure, PointerTool
from workbench_ui.planet.tools.selection import TileSelection


class TileTool(Tool):
    """The right button, and a drag from the sky, turn the planet. A Shift-click measures."""

    cursor = Qt.CursorShape.OpenHandCursor

    def __init__(self, tiles: TileSelection) -> None:
        self.tiles, self.document = tiles, tiles.document

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        return self.cursor if pointer.cell is None else Qt.CursorShape.CrossCursor

    def takes(self, pointer: Pointer) -> bool:
        is_plain = not (pointer.secondary or pointer.shift)
        return is_plain and pointer.cell is not None and self.tiles.display.shows_committed_grid

    def click(self, pointer: Pointer) -> None:
        if pointer.shift and pointer.cell is not None:
            self.tiles.measure_to(pointer.cell)
        elif not pointer.secondary:
            self.tiles.select(pointer.cell)

    def cancel(self) -> None:
        self.document.cancel_preview()

    def wants_key(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape

    def press_key(self, event: QKeyEvent) -> None:
        self.tiles.select(None)


class TilePointer(TileTool, PointerTool[Planet]):
    """Moves what is selected, if it is dragged. Any other drag turns the planet."""

    def __init__(self, tiles: TileSelection) -> None:
        TileTool.__init__(self, tiles)
        PointerTool.__init__(self, tiles.entities)
        self._held = 0

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.SizeAllCursor if self.takes(pointer) else self.cursor

    def takes(self, pointer: Pointer) -> bool:
        return super().takes(pointer) and bool(self.pick(pointer))

    def pick(self, pointer: Pointer) -> Sequence[int]:
        ids = self.selection.ids
        return [each for each in self.tiles.standing_on(pointer.cell) if each in ids] if ids else []

    def drag(self, pointer: Pointer) -> Drag:
        before = self.document.committed
        yield from super().drag(pointer)
        if self.document.committed is before:
            self.tiles.select(pointer.cell)
        elif len(self.selection.ids) > 1 or self.tiles.rings is not None:
            self.tiles.select_entities(self.selection.ids)

    def hold(self, entity_id: int, start: Pointer) -> Measure:
        """Hold by a tile. Steps on a sphere do not add up, so each drag lifts afresh."""
        self.selection.floating.put_down()
        self._held = last = start.cell

        def offset_at(pointer: Pointer) -> tuple[int, int]:
            nonlocal last
            last = last if pointer.cell is None else pointer.cell
            return last - start.cell, 0

        return offset_at

    def mover(self) -> Callable[[Planet, tuple[int, int]], Planet]:
        """The edit for an offset, which is the difference of two tiles' ids."""
        ids, held = self.selection.ids, self._held
        return lambda planet, by: move(planet, ids, held, held + by[0])


class AreaTool(TileTool):
    """Selects the rings of tiles from where a drag began out to the pointer."""

    def drag(self, pointer: Pointer) -> Drag:
        middle, planet, shown = pointer.cell, self.document.committed, None
        while pointer.down and self.document.committed is planet:
            if pointer.cell not in (None, shown):
                shown = pointer.cell
                self.tiles.select_area(middle, planet.sphere.distance(middle, pointer.cell))
            pointer = yield


class ClaimTool(Tool):
    """The pointer in a game: a click claims the way to a tile, a drag turns, and Esc leaves."""

    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, claim: Callable[[int], object], leave: Callable[[], object]) -> None:
        self._claim, self._leave = claim, leave

    def takes(self, pointer: Pointer) -> bool:
        return False

    def click(self, pointer: Pointer) -> None:
        if pointer.cell is not None and not pointer.secondary:
            self._claim(pointer.cell)

    def wants_key(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape

    def press_key(self, event: QKeyEvent) -> None:
        self._leave()
