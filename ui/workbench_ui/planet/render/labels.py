"""What is written over a globe or a map: names, starts, arrows, and rings round tiny tiles."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from workbench.core.model.types import type_named
from workbench.grid.cells import Mask
from workbench.planet.colors import COLORINGS, PINK, Arrows, PlanetStyle
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.model import Planet
from workbench.planet.solid import Solid
from workbench.planet.surface import Surface
from workbench.planet.world.noise import survey_points
from workbench.planet.world.terrain import Bytes
from workbench_ui.planet.render.drawing import hearts

_WIDEST_NAME = 160
_HARD_TO_SEE = 7
_PIXELS_BETWEEN_ARROWS = 34
_PIN_RADIUS = 0.62
"""The radius of a pin's head, in lines of text."""
_TITLE_SHIFTS = (0, 0.6, -0.6, 1.1, -1.1, 1.6, -1.6)
"""How many lines down a title may move, in order of preference."""
INK = QColor("#1f2430")


@dataclass(frozen=True)
class LabelView:
    """How the planet is seen, in logical pixels."""

    solid: Solid
    project: Callable[[Floats], tuple[Floats, Mask]]
    """The pixels of points, and which of them are not hidden."""
    size: tuple[float, float]
    tile_pixels: float
    selected: int | None = None
    most_labels: int = 80
    has_rings: bool = True
    can_zoom: bool = True
    """Whether one can look closer. Only then are crowded titles left out."""

    def pixels(self, points: Floats) -> tuple[Floats, Mask]:
        pixels, seen = self.project(points)
        return pixels, seen & ((pixels >= 0) & (pixels <= self.size)).all(axis=1)

    def places(self, wanted: Iterable[int]) -> dict[int, QPointF]:
        """The places on screen of those of the tiles that are in view."""
        if not len(tiles := np.fromiter(wanted, np.int32)):
            return {}
        pixels, seen = self.pixels(self.solid.middles(tiles))
        found = islice(zip(tiles[seen], pixels[seen], strict=True), self.most_labels)
        return {int(tile): QPointF(*pixel) for tile, pixel in found}


def qcolor(rgb: Bytes) -> QColor:
    return QColor(*rgb.tolist())


def ink_on(color: QColor) -> QColor:
    brightness = 0.3 * color.redF() + 0.59 * color.greenF() + 0.11 * color.blueF()
    return INK if brightness > 0.55 else QColor("white")


def paint_labels(
    planet: Planet, style: PlanetStyle, sight: LabelView, make_device: Callable[[], QPaintDevice]
) -> None:
    """Paint all the labels. `make_device` is called only if there are any."""
    surface, players = sight.solid.surface, planet.tables.by_id("players")
    titles, starts = _titles(planet, surface), surface.starts
    starters = set(starts.values())
    numbers = {tile: who for who, tile in hearts(surface, "owners").items() if who not in starters}
    rings, names = sight.places(_ringed(style, sight)), sight.places(planet.place_at)
    players_at, titles_at = sight.places(numbers | starts), sight.places(titles)
    arrows = COLORINGS[style.color_by].arrows
    if not (rings or names or players_at or titles_at or arrows):
        return
    device = make_device()
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        if arrows:
            _paint_arrows(painter, sight, arrows)
        for tile, place in rings.items():
            _paint_ring(painter, place, QColor("gold") if tile == sight.selected else qcolor(PINK))
        metrics = painter.fontMetrics()
        pins = [_pin_box(metrics, place) for tile, place in players_at.items() if tile in starts]
        wanted = [(titles[tile], place) for tile, place in titles_at.items()]
        for text, box in lay_out_titles(metrics, wanted, pins, keep_all=not sight.can_zoom):
            _paint_title(painter, box, text)
        for tile, place in players_at.items():
            player = players[starts.get(tile) or numbers[tile]]
            paint_player(painter, place, player.id, QColor(player.color), tile in starts)
        taken: list[QRectF] = []
        for tile, place in names.items():
            defined = type_named(planet.types, planet.place_at[tile].type)
            _paint_name(painter, place, planet.place_at[tile].name, taken)
            painter.setBrush(QColor(defined.color if defined else "white"))
            radius = 4.5 if defined else 2.5
            painter.drawEllipse(place, radius, radius)


def _titles(planet: Planet, surface: Surface) -> dict[int, str]:
    regions = planet.tables.by_id("regions")
    titles = {tile: regions[region].name for region, tile in hearts(surface, "regions").items()}
    for river in planet.rivers:
        if river.name:
            tiles = river.tiles(planet.grid)
            titles[int(tiles[len(tiles) // 2])] = river.name
    return titles


def lay_out_titles(
    metrics: QFontMetrics, titles: list[tuple[str, QPointF]], pins: list[QRectF], keep_all: bool
) -> list[tuple[str, QRectF]]:
    """Give each title a box at its place, or a little lower or higher if that is clearer.

    One that would still cover another title is left out, unless `keep_all` is set.
    """
    texts: list[str] = []
    taken: list[QRectF] = []
    for title, place in titles:
        text = metrics.elidedText(title, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
        middle = QRectF(0, 0, metrics.horizontalAdvance(text), metrics.ascent())
        middle.moveCenter(place)
        boxes = [middle.translated(0, lines * middle.height()) for lines in _TITLE_SHIFTS]
        boxes.sort(key=lambda box: any(map(box.intersects, pins)))
        clear = next((box for box in boxes if not any(map(box.intersects, taken))), None)
        if clear is not None or keep_all:
            texts.append(text)
            taken.append(middle if clear is None else clear)
    return list(zip(texts, taken, strict=True))


def _pin_box(metrics: QFontMetrics, place: QPointF) -> QRectF:
    radius = _PIN_RADIUS * metrics.height()
    return QRectF(place.x() - radius, place.y() - 2.7 * radius, 2 * radius, 2.7 * radius)


def _ringed(style: PlanetStyle, sight: LabelView) -> list[int]:
    if sight.tile_pixels >= _HARD_TO_SEE or not sight.has_rings:
        return []
    pentagons = range(PENTAGONS if style.pink_pentagons else 0)
    return [*pentagons, *([] if sight.selected is None else [sight.selected])]


def _paint_arrows(painter: QPainter, sight: LabelView, arrows: Arrows) -> None:
    surface = sight.solid.surface
    gap = _PIXELS_BETWEEN_ARROWS / sight.tile_pixels * surface.sphere.spacing
    points = survey_points(min(2 ** round(np.log2(4 * np.pi / gap**2)), 2**14))
    points = points[sight.pixels(points)[1] & (np.abs(points[:, 1]) < 0.98)]
    if not len(points):
        return
    vectors = arrows(surface, points)
    tails, tips = (sight.project(points + way * 0.36 * gap * vectors)[0] for way in (-1, 1))
    shafts = (tips - tails) @ (1, 1j)
    lines = []
    for tip, shaft in zip((tips @ (1, 1j)).tolist(), shafts.tolist(), strict=True):
        if 0 < abs(shaft) < 2 * _PIXELS_BETWEEN_ARROWS:  # Not across the edge of a map.
            ends = (tip - shaft * turn for turn in (1, 0.28 + 0.17j, 0.28 - 0.17j))
            lines += [QLineF(tip.real, tip.imag, end.real, end.imag) for end in ends]
    painter.setPen(QPen(QColor(20, 24, 40, 190), 1.2))
    painter.drawLines(lines)


def _paint_ring(painter: QPainter, place: QPointF, color: QColor) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor("white"), 4), QPen(color, 2.4)):
        painter.setPen(pen)
        painter.drawEllipse(place, 6, 6)


def paint_player(
    painter: QPainter, place: QPointF, number: int, color: QColor, is_start: bool
) -> None:
    """A start is a pin that stands on its tile. Land without one has a plain disc."""
    radius = _PIN_RADIUS * painter.fontMetrics().height()
    middle, shape = place - QPointF(0, 1.7 * radius if is_start else 0), QPainterPath()
    shape.addEllipse(middle, radius, radius)
    if is_start:
        point = QPainterPath()
        point.addPolygon(
            QPolygonF([place, *(middle + QPointF(x, 0.6) * radius for x in (-0.8, 0.8))])
        )
        shape = shape.united(point)
    painter.setPen(QPen(QColor("white"), 1.5))
    painter.setBrush(color)
    painter.drawPath(shape)
    painter.setPen(ink_on(color))
    box = QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(number))


def _paint_title(painter: QPainter, box: QRectF, text: str) -> None:
    """Letter a name across a region or a river, in italics with a pale edge."""
    font, letters = painter.font(), QPainterPath()
    font.setItalic(True)
    letters.addText(box.left(), box.center().y() + 4, font, text)
    painter.strokePath(letters, QPen(QColor(255, 255, 255, 210), 3))
    painter.fillPath(letters, INK)


def _paint_name(painter: QPainter, place: QPointF, name: str, taken: list[QRectF]) -> None:
    """Paint a name on a sign above its tile, unless another sign is in the way."""
    metrics = painter.fontMetrics()
    text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
    width, height = metrics.horizontalAdvance(text) + 14, metrics.height() + 4
    box = QRectF(round(place.x() - width / 2), round(place.y()) - height - 11, width, height)
    painter.setPen(QPen(INK, 1.5))
    painter.setBrush(QColor("white"))
    if name and not any(box.intersects(other) for other in taken):
        taken.append(box)
        painter.drawLine(place, QPointF(place.x(), box.bottom()))
        painter.drawRoundedRect(box, 6, 6)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
