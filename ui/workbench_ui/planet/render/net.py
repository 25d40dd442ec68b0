"""The board as a net of twenty triangles to cut out and fold, with its key and the rules."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF

from workbench.core import ExportRequest, Text
from workbench.core.progress import part, report
from workbench.grid.cells import Mask
from workbench.planet.colors import PlanetStyle, pink_parameter
from workbench.planet.geometry.icosahedron import FACE_CENTERS, FACES, TO_WEIGHTS, VERTICES, Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.model import Planet
from workbench.planet.play.terms import is_playable, rule_card
from workbench.planet.solid import Solid
from workbench.planet.surface import Surface, surface_of
from workbench_ui.editor.pages import (
    MIDDLE,
    PageFlow,
    Pages,
    Paragraph,
    paper_parameter,
    write_line,
)
from workbench_ui.planet.render.chart import paint_chart
from workbench_ui.planet.render.drawing import looks_of
from workbench_ui.planet.render.labels import INK, LabelView, paint_labels
from workbench_ui.planet.render.legend import legend_of, paint_sign
from workbench_ui.widgets.images import blank_image
from workbench_ui.widgets.translate import tr

_HEIGHT = math.sqrt(3) / 2
_STRIP = (
    ((0.5, 0), (0, 1), (1, 1)),
    ((0, 1), (0.5, 2), (1, 1)),
    ((1, 1), (0.5, 2), (1.5, 2)),
    ((0.5, 2), (1, 3), (1.5, 2)),
)
NET = np.array([np.add(face, (strip, 0)) for strip in range(5) for face in _STRIP]) * (1, _HEIGHT)
"""`[face, vertex]`: where the `FACES` lie on the paper, in sides, with y down."""
_TAB, _MARGIN, _PIXELS_TO_A_POINT, _BLEED = 0.09, 28, 3.5, 3

_LETTERING = 0.55
"""The size of names on paper, beside that on screen."""


@dataclass(frozen=True)
class NetOptions(PlanetStyle):
    pink_pentagons: bool = pink_parameter(False)
    paper: str = paper_parameter()


class _FaceChart:
    """One face as seen from the planet's centre, in a picture just larger than its triangle."""

    def __init__(self, face: int, side: float) -> None:
        self._face, self._side = face, side
        self._corners = (NET[face] - NET[face].min(axis=0)) * side + _BLEED
        self.size = math.ceil(side) + 2 * _BLEED, math.ceil(side * _HEIGHT) + 2 * _BLEED

    def tile_pixels(self, sphere: Sphere) -> float:
        return self._side / math.sqrt((len(sphere) - 2) / 10)

    def project(self, points: Floats) -> tuple[Floats, Mask]:
        weights = points @ TO_WEIGHTS[self._face]
        totals = weights.sum(axis=-1, keepdims=True)
        return weights / totals.clip(0.01) @ self._corners, totals[..., 0] > 0.3

    def project_near(self, points: Floats, centers: Floats) -> Floats:
        return self.project(points)[0]

    def tiles(self, sphere: Sphere) -> Ints:
        """The tile under each pixel, `[y, x]`."""
        x, y = np.meshgrid(*(np.arange(side) + 0.5 for side in self.size))
        to_weights = np.linalg.inv(np.column_stack([self._corners, np.ones(3)]))
        pixels = np.stack([x, y, np.ones_like(x)], axis=-1)
        return sphere.tiles_at(pixels @ (to_weights @ VERTICES[FACES[self._face]]))


def paint_net(planet: Planet, request: ExportRequest, pages: Pages) -> list[Text]:
    style = request.options
    pages.title = request.target.stem
    with request.progress.active():
        with part(0, 0.1):
            surface = surface_of(planet)
        flow = PageFlow(pages, _MARGIN, lambda room: room)
        room = flow.whole_page(landscape=True)
        size = NET.max(axis=(0, 1)) + _TAB
        side = min(room.width() / size[0], room.height() / size[1])
        net = (NET - size / 2) * side + room.center().toTuple()
        _paint_tabs(pages.painter, net)
        with part(0.1, 1):
            _paint_faces(pages.painter, surface, style, net, side)
        _write_names(pages.painter, planet, style, net, side)
    _write_key(flow, planet, surface, style)
    return []


def _paint_faces(
    painter: QPainter, surface: Surface, style: PlanetStyle, net: Floats, side: float
) -> None:
    with part(0, 0):
        looks = looks_of(surface, style, np.arange(len(surface.sphere)))
    for face, corners in enumerate(net):
        report(face / len(net))
        chart = _FaceChart(face, side * _PIXELS_TO_A_POINT)
        tiles = chart.tiles(surface.sphere)
        image = paint_chart(surface, style, looks, chart, tiles, outlines=True, borders=True)
        outline, origin = QPainterPath(), corners.min(axis=0) - _BLEED / _PIXELS_TO_A_POINT
        outline.addPolygon(_polygon(np.vstack([corners, corners[0]])))
        painter.setClipPath(outline)
        painter.drawImage(QRectF(*origin, *np.divide(chart.size, _PIXELS_TO_A_POINT)), image)
        painter.setClipping(False)
        painter.strokePath(outline, QPen(QColor(31, 36, 48, 110), 0.25))


def _write_names(
    painter: QPainter, planet: Planet, style: PlanetStyle, net: Floats, side: float
) -> None:
    """Write the names over all the faces at once, so that no fold breaks one."""

    def project(points: Floats) -> tuple[Floats, Mask]:
        faces = (points @ FACE_CENTERS.T).argmax(axis=1)
        weights = np.einsum("ni,nij->nj", points, TO_WEIGHTS[faces])
        places = np.einsum("nj,njk->nk", weights / weights.sum(axis=1, keepdims=True), net[faces])
        return places / _LETTERING, np.ones(len(points), bool)

    width, height = (net.max(axis=(0, 1)) + _MARGIN).tolist()
    pixels = _FaceChart(0, side / _LETTERING).tile_pixels(planet.sphere)
    sight = LabelView(
        Solid(surface_of(planet), 0),
        project,
        (width / _LETTERING, height / _LETTERING),
        pixels,
        most_labels=len(planet.sphere),
        has_rings=False,
        can_zoom=False,
    )
    size = (QSizeF(width, height) * _PIXELS_TO_A_POINT).toSize()
    image = blank_image(size.width(), size.height())
    image.setDevicePixelRatio(_PIXELS_TO_A_POINT * _LETTERING)
    paint_labels(planet, style, sight, lambda: image)
    painter.drawImage(QRectF(0, 0, width, height), image)


def cuts() -> list[list[tuple[int, int]]]:
    """The edges that the net parts. Each is a face and a side of it, twice."""
    edges: dict[frozenset[int], dict[frozenset[tuple[float, ...]], tuple[int, int]]] = {}
    for face, side in np.ndindex(len(FACES), 3):
        ends = [side, (side + 1) % 3]
        on_paper = frozenset(map(tuple, NET[face, ends].round(6).tolist()))
        edges.setdefault(frozenset(FACES[face, ends].tolist()), {})[on_paper] = face, side
    return [list(copies.values()) for copies in edges.values() if len(copies) > 1]


def _paint_tabs(painter: QPainter, net: Floats) -> None:
    """Give one copy of each cut edge a tab for glue, and both of them its number."""
    for number, copies in enumerate(cuts(), 1):
        for has_tab, (face, side) in enumerate(copies):
            start, end = net[face, side], net[face, (side + 1) % 3]
            along = end - start
            out = _TAB * np.array([-along[1], along[0]])
            if has_tab:
                painter.setPen(QPen(INK, 0.4))
                painter.setBrush(QColor("#f0f0f0"))
                shoulders = start + 0.2 * along + out, end - 0.2 * along + out
                painter.drawPolygon(_polygon(np.array([start, *shoulders, end])))
            x, y = (start + end) / 2 + 0.55 * out
            write_line(painter, QRectF(x - 10, y - 4, 20, 8), str(number), _font(7), INK, MIDDLE)


def _write_key(flow: PageFlow, planet: Planet, surface: Surface, style: PlanetStyle) -> None:
    write = partial(flow.write, color=INK)
    folding = Text(
        "Cut round the net and its tabs, and fold along the sides of every triangle. Glue each tab"
        " under the edge that has its number."
    )
    flow.begin_section(columns=2)
    write([Paragraph(tr("Folding"), _font(13, bold=True)), Paragraph(tr(folding), _font(10))])
    if is_playable(surface):
        flow.skip(14)
        card = rule_card(surface, len(set(surface.starts.values())))
        lines = (Paragraph(tr(rule), _font(10), f"{n}. ") for n, rule in enumerate(card, 1))
        write([Paragraph(tr("Land-grab"), _font(13, bold=True)), *lines])
    flow.skip(14)
    write([Paragraph(tr("Legend"), _font(13, bold=True))])
    for sign, words in legend_of(planet, surface, style, has_props=False, with_figures=True):
        line, width = flow.take(16), sign.width(13, 90) if sign else 0
        if sign:
            paint_sign(flow.painter, QRectF(line.left(), line.top(), width, 13), sign)
        write_line(flow.painter, line.adjusted(width + 5, 0, 0, 0), tr(words), _font(10), INK)


def _polygon(points: Floats) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points.tolist()])


def _font(points: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(points)
    font.setBold(bold)
    return font
