"""What the colours and the marks mean, and their small pictures for legends and buttons."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)

from workbench.core import Text
from workbench.planet.colors import COLORINGS, PINK, REGION_INK, RIVER, PlanetStyle, rgb
from workbench.planet.model import Planet
from workbench.planet.props.models import PROP_MODELS
from workbench.planet.props.placing import ROOF
from workbench.planet.surface import Surface
from workbench.planet.tables import LAST_ROW
from workbench.planet.world.terrain import Bytes
from workbench_ui.planet.render.labels import ink_on, qcolor

_ICON_PIXELS = 96
_TILT = np.array([(1, 0, 0), (0, -0.8, 0.6), (0, 0.6, 0.8)])
"""Turns a model into the picture's axes, with y down and z toward the eye."""
_SUN = np.array([-0.48, 0.7, 0.52])


@dataclass(frozen=True, eq=False)
class LegendSign:
    color: Bytes
    """One colour, or a ramp of several."""
    shape: Literal["hexagon", "pentagon", "outline", "dot", "line", "arrow"] = "hexagon"
    prop: str = ""
    """The model that stands on it."""

    def width(self, height: float, of_a_ramp: float) -> float:
        return height if self.color.ndim == 1 else of_a_ramp


LegendLine = tuple[LegendSign | None, Text]


def legend_of(
    planet: Planet,
    surface: Surface,
    style: PlanetStyle,
    has_props: bool,
    with_figures: bool = False,
) -> list[LegendLine]:
    """Explain the colouring, and then each mark that is on this planet.

    `with_figures` adds what a player needs to know of the biomes and the resources.
    """
    coloring, tables = COLORINGS[style.color_by], surface.tables
    lines: list[LegendLine] = [
        (None if color is None else LegendSign(color), words)
        for color, words in coloring.legend(surface)
    ]
    if coloring.has_scenery:
        biomes = {row.title: row for row in tables.biomes}
        for index, (_, title) in enumerate(lines):
            row = biomes[title]
            figures = Text(
                "{name}: value {value:g}, cost {cost:g}", name=title, value=row.value, cost=row.cost
            )
            if with_figures and row.river_value and surface.rivers[surface.biomes == row.id].any():
                figures = Text(
                    "{figures}; a river adds {value:g}", figures=figures, value=row.river_value
                )
            lines[index] = (
                LegendSign(rgb(row.color)[0], prop=row.prop),
                figures if with_figures else title,
            )
    if coloring.has_rivers and surface.rivers.any():
        lines.append((LegendSign(RIVER, "line"), Text("River")))
    if coloring.has_resources:
        counts = np.bincount(surface.resources, minlength=LAST_ROW + 1)
        for found in (each for each in tables.resources if counts[each.id]):
            figures = Text("{name}: adds {value:g}", name=found.title, value=found.value)
            sign = LegendSign(rgb(found.color)[0], "dot", found.prop)
            lines.append((sign, figures if with_figures else found.title))
    first_player = rgb(tables.players[0].color)[0]
    marks = (
        (planet.starts, LegendSign(first_player, "dot", "keep"), Text("Start")),
        (
            planet.places,
            LegendSign(rgb(ROOF if has_props else "#ffffff")[0], "dot", "town"),
            Text("Named place"),
        ),
        (surface.owners.any(), LegendSign(first_player, "outline"), Text("Border")),
        (surface.regions.any(), LegendSign(REGION_INK, "outline"), Text("Region")),
        (
            coloring.arrows and style.color_by != "plates",
            LegendSign(REGION_INK, "arrow"),
            Text("Wind"),
        ),
        (style.pink_pentagons, LegendSign(PINK, "pentagon"), Text("Pentagon")),
    )
    lines += [(sign, words) for is_there, sign, words in marks if is_there]
    return (
        lines if has_props else [(sign and replace(sign, prop=""), words) for sign, words in lines]
    )


def paint_sign(painter: QPainter, box: QRectF, sign: LegendSign) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if sign.color.ndim > 1:
        _paint_ramp(painter, box, sign.color)
        return
    color, middle, side = qcolor(sign.color), box.center(), box.height()
    if sign.shape in ("hexagon", "pentagon"):
        paint_tile(painter, box, color, 6 if sign.shape == "hexagon" else 5)
    elif sign.shape == "dot":
        painter.setPen(QPen(color.darker(280), side / 14))
        painter.setBrush(color)
        painter.drawEllipse(middle, 0.3 * side, 0.3 * side)
    else:
        paint_tile(painter, box, QColor("#e9e5d8"))
        painter.strokePath(_stroke(box, sign.shape), QPen(color, side / 7))
    if sign.prop in PROP_MODELS:
        _paint_prop(painter, box, sign.prop, sign.color)


def _stroke(box: QRectF, shape: str) -> QPainterPath:
    strokes: dict[str, list[tuple[float, float]]] = {
        "line": [(-4, -2), (-1, -1), (1, 1), (4, 2)],
        "arrow": [(-3, 0), (3, 0), (1, -2), (3, 0), (1, 2)],
        "outline": [
            (4 * math.sin(k * math.pi / 3), 4 * math.cos(k * math.pi / 3)) for k in range(8)
        ],
    }
    path = QPainterPath()
    path.addPolygon(
        QPolygonF([box.center() + QPointF(*at) * box.height() / 10 for at in strokes[shape]])
    )
    return path


def _paint_prop(painter: QPainter, box: QRectF, name: str, tint: Bytes) -> None:
    model = PROP_MODELS[name]
    triangles, normals = (model.points @ _TILT.T).reshape(-1, 3, 3), model.normals[::3]
    colors = model.colors(tint[None] / 255)[0, ::3] * (0.78 + 0.26 * normals @ _SUN)[:, None]
    flat = triangles[..., :2] - (triangles.min(axis=(0, 1)) + triangles.max(axis=(0, 1)))[:2] / 2
    flat *= box.height() * min(0.5 / np.abs(flat).max(), 0.7)
    for index in np.argsort(triangles[..., 2].sum(axis=1)).tolist():
        if normals[index] @ _TILT[2] > 0:
            color = QColor.fromRgbF(*colors[index].clip(0, 1))
            painter.setPen(QPen(color, 0.3))
            painter.setBrush(color)
            painter.drawPolygon([box.center() + QPointF(*at) for at in flat[index].tolist()])


def _paint_ramp(painter: QPainter, box: QRectF, colors: Bytes) -> None:
    ramp = QLinearGradient(box.topLeft(), box.topRight())
    for share in np.linspace(0, 1, min(len(colors), 65)):
        ramp.setColorAt(share, qcolor(colors[round(share * (len(colors) - 1))]))
    painter.setPen(QColor("gray"))
    painter.setBrush(ramp)
    painter.drawRoundedRect(box, 3, 3)


def paint_tile(painter: QPainter, box: QRectF, color: QColor, sides: int = 6) -> None:
    angles, radius = (2 * math.pi * k / sides for k in range(sides)), 0.47 * box.height()
    corners = [box.center() + QPointF(math.sin(a), -math.cos(a)) * radius for a in angles]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(color.darker(140), box.height() / 18))
    painter.setBrush(color)
    painter.drawPolygon(QPolygonF(corners))


def swatch(rgb: Bytes, digit: str = "") -> QIcon:
    """A hexagon, with the key that chooses it."""
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_tile(painter, QRectF(picture.rect()), qcolor(rgb))
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(_ICON_PIXELS // 2)
        painter.setFont(font)
        painter.setPen(ink_on(qcolor(rgb)))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, digit)
    return QIcon(picture)
