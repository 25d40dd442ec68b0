"""A scene as one view sees it at one moment. Only the boxes that are asked about get sorted."""

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError
from workbench.scene import routes
from workbench.scene.model import Scene, box_array
from workbench.scene.projection import Floats, screen_bounds
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.order import DrawList, draw_list, sum_order

Area = tuple[float, float, float, float]
"""Left, top, right and bottom on the screen."""


class Stage:
    """The order among the boxes that reach into an area is all that its picture depends on."""

    def __init__(self, scene: Scene, turn: int = 0, seconds: float = 0, exact: bool = True) -> None:
        self.scene = scene
        self.camera = scene.layout.camera(turn)
        self.exact = exact
        self.refusal: DocumentError | None = None
        """Why some part could not be put in the exact order."""
        self.seconds = 0.0
        self.things = list(scene.objects)
        """Each as it stands now."""
        self.boxes = self.camera.view_boxes(scene.boxes)
        self.bounds = screen_bounds(self.boxes, self.camera.projection)
        self._sorted_rows = np.zeros(len(self.boxes), np.bool_)
        self._sorted = sum_order(self.boxes[:0])
        self.advance(seconds)

    def advance(self, seconds: float) -> Floats:
        """Move what has a path. Returns, as four rows, the areas whose picture may change."""
        self.seconds = seconds
        rows = self.scene.moving_rows
        before = self.bounds[:, rows]
        for row in rows:
            self.things[row] = routes.posed(self.scene.objects[row], seconds)
        self.boxes[rows] = self.camera.view_boxes(box_array(self.things[row].box for row in rows))
        self.bounds[:, rows] = after = screen_bounds(self.boxes[rows], self.camera.projection)
        self._sorted_rows[:] = False
        return np.vstack([np.minimum(before[:2], after[:2]), np.maximum(before[2:], after[2:])])

    def reaching(self, area: Area) -> NDArray[np.bool_]:
        left, top, right, bottom = self.bounds
        return np.asarray(
            (left < area[2]) & (right > area[0]) & (top < area[3]) & (bottom > area[1])
        )

    def prepare(self, areas: list[Area]) -> None:
        """Sort for several areas at once, which is quicker than for each in turn."""
        wanted = np.zeros_like(self._sorted_rows)
        for area in areas:
            wanted |= self.reaching(area)
        self._sorted_rows, self._sorted = wanted, self._sort(wanted)

    def pieces_in(self, area: Area) -> DrawList:
        wanted = self.reaching(area)
        if (wanted > self._sorted_rows).any():
            return self._sort(wanted)
        pieces, owners = self._sorted
        kept = np.flatnonzero(wanted[owners])
        return DrawList(pieces[kept], owners[kept])

    def all_pieces(self) -> DrawList:
        if not self._sorted_rows.all():
            self._sorted_rows = np.ones_like(self._sorted_rows)
            self._sorted = self._sort(self._sorted_rows)
        return self._sorted

    def _sort(self, wanted: NDArray[np.bool_]) -> DrawList:
        rows: Ints = np.flatnonzero(wanted)
        boxes = self.boxes[rows]
        try:
            drawn = draw_list(boxes, self.camera.projection) if self.exact else sum_order(boxes)
        except DocumentError as error:
            self.refusal = error
            # Past the sorter's limits, which Problems reports, a rough picture beats none.
            drawn = sum_order(boxes)
        return DrawList(drawn.pieces, rows[drawn.owners])
