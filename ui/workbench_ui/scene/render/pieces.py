"""A draw list made ready for painting: each piece with its art, its clips and its shadows."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTransform

from workbench.scene.ground import LEVEL
from workbench.scene.projection import Area
from workbench.scene.stage import SceneStage
from workbench_ui.scene.render.art import Art, clip_to, joined
from workbench_ui.scene.render.cliffs import ColumnForm
from workbench_ui.scene.render.models.modelling import polygon
from workbench_ui.scene.render.stamps import Stamp, Stamps
from workbench_ui.widgets.images import blank_image

SHADOW = QColor("#48202a55")
FLOOR = -1
_LEAST_GAP = 0.05

Outlines = list[QPolygonF]


class Piece(NamedTuple):
    owner: int
    """What the piece belongs to, as in a `Drawing`."""
    spot: list[int]
    art: Callable[..., Art]
    key: tuple[Hashable, ...]
    """The arguments that the piece is painted with."""
    clips: tuple[Outlines, ...] = ()
    """The outlines on screen inside all of which the piece shows."""
    shadows: Outlines | None = None

    def paint(self, painter: QPainter, stamps: Stamps) -> None:
        """Draw the picture, with a painter that counts pixels."""
        if not (self.clips or self.shadows):
            stamps.paint(painter, self.spot, self.art, *self.key)
            return
        unscaled = painter.transform()
        painter.save()
        painter.scale(stamps.scale, stamps.scale)
        for outlines in self.clips:
            clip_to(painter, outlines)
        painter.setTransform(unscaled)
        stamps.paint(painter, self.spot, self.art, *self.key)
        if self.shadows:
            paint_shadows(painter, self.shadows, stamps.scale, smooth=False)
        painter.restore()

    def stamp(self, stamps: Stamps) -> Stamp:
        """The piece's picture alone, with its clips and its shadows."""
        whole = stamps.make(self.art(*self.key), *self.spot[2:])
        if self.clips or self.shadows:
            whole.image.fill(Qt.GlobalColor.transparent)
            with QPainter(whole.image) as painter:
                painter.translate(-self.spot[0] - whole.left, -self.spot[1] - whole.top)
                self.paint(painter, stamps)
        return whole


def shadow_stamp(outlines: Outlines, scale: float) -> Stamp:
    """Draw shadows into one stamp, which is placed about the origin of the screen."""
    frame = (
        QTransform.fromScale(scale, scale).mapRect(joined(outlines).boundingRect()).toAlignedRect()
    )
    image = blank_image(frame.width() + frame.width() % 2, frame.height())
    with QPainter(image) as painter:
        painter.translate(-frame.topLeft())
        paint_shadows(painter, outlines, scale)
    return Stamp(image, frame.x(), frame.y())


def paint_shadows(
    painter: QPainter, outlines: Outlines, scale: float, *, smooth: bool = True
) -> None:
    """Paint shadows as one shape. Those that go on in another piece must not be `smooth`."""
    painter.save()
    painter.scale(scale, scale)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    painter.fillPath(joined(outlines), SHADOW)
    painter.restore()


def shadows_in(stage: SceneStage, area: Area) -> dict[int, Outlines]:
    """The shadows in an area, by the number of the raised tile that they fall on, or `FLOOR`."""
    shadows: dict[int, Outlines] = defaultdict(list)
    if not stage.has_shadows:
        return shadows
    rows, ground = stage.rows_in(area), stage.ground
    boxes = stage.boxes[rows[stage.scene.solid[rows] & (stage.boxes[rows, 2] > _LEAST_GAP)]]
    if not len(boxes):
        return shadows
    covered = rows, x, y = ground.tiles_under(boxes)
    below = ground.heights_at(covered, ground.uphill_shares(boxes, covered))
    falls = boxes[rows, 2] > below + _LEAST_GAP
    falls &= ground.materials[y, x] > 0
    for box, x0, y0 in zip(
        boxes[rows[falls]].tolist(), x[falls].tolist(), y[falls].tolist(), strict=True
    ):
        foot, top = (int(each[y0, x0]) * LEVEL for each in (ground.feet, ground.tops))
        form = ColumnForm(foot, top, max(int(ground.ramps[y0, x0]) - 1, 0), (0, 0))
        u0, v0 = max(box[0] - x0, 0), max(box[1] - y0, 0)
        u1, v1 = min(box[0] + box[3] - x0, 1), min(box[1] + box[4] - y0, 1)
        corners = [
            (x0 + u, y0 + v, form.height(u, v)) for u, v in ((u0, v0), (u1, v0), (u1, v1), (u0, v1))
        ]
        if form.shows_top(stage.camera.projection):
            outline = polygon([stage.camera.projection.to_screen(*each) for each in corners])
            shadows[y0 * ground.size[0] + x0 if top else FLOOR].append(outline)
    return shadows


def is_inside(outlines: Outlines, point: QPointF) -> bool:
    return any(each.containsPoint(point, Qt.FillRule.WindingFill) for each in outlines)
