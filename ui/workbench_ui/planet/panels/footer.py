"""The bar under the globe: what the colours mean, and the counts that prove the mesh."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QWidget

from workbench.core import Text
from workbench.planet import colors
from workbench.planet.geometry.census import Census
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.drawing import Mark
from workbench_ui.planet.render.legend import LegendSign, legend_of, paint_sign
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.translate import tr

Entry = tuple[LegendSign | None, str]

_SWATCH = 17
_GAP = 4
_RAMP_WIDTH = 150
_MOST_ENTRIES = 36
_MARKS = (
    (Mark.SELECTED, "#ffeb4d", Text("Selected"), Text("Selected")),
    (Mark.BESIDE_SELECTED, "#ffffcc", Text("Next to it"), Text("Can be claimed")),
    (Mark.PATH, "#ffd940", Text("Path"), Text("Path")),
    (Mark.PROBLEM, "#ff4033", Text("Problem"), Text("Too dear")),
)
"""Each mark with its colour, and what it means while editing and in a game."""


def caption(census: Census) -> Text:
    return Text(
        "{faces:,} tiles = {hexagons:,} hexagons + {pentagons} pentagons   ·   "
        "V − E + F = {vertices:,} − {edges:,} + {faces:,} = {euler}",
        euler=census.euler,
        **vars(census),
    )


class ColorLegend(QWidget):
    """What the colours mean, in as many lines as its width calls for."""

    def __init__(self, one_line: bool = False) -> None:
        super().__init__()
        self._one_line = one_line
        self.entries: list[Entry] = []
        self.setAccessibleName(tr("Legend"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_entries(self, entries: list[Entry], may_resize: bool) -> None:
        """During a stroke it keeps its height, or the planet would move under the brush."""
        self.entries = entries
        self.setAccessibleDescription(", ".join(text for _, text in entries))
        if may_resize:
            self._fit_height()
        self.update()

    def places(self) -> Iterator[QRectF]:
        """The rectangle of each entry."""
        left, top, metrics = 0.0, 0.0, self.fontMetrics()
        height = max(metrics.height(), _SWATCH) + 1
        for sign, text in self.entries:
            width = self._width_of(sign) + _GAP + metrics.horizontalAdvance(text)
            if left and left + width > self.width():
                left, top = 0, top + height
            yield QRectF(left, top, width, height)
            left += width + 10

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for (sign, text), place in zip(self.entries, self.places(), strict=True):
                width = self._width_of(sign)
                if sign:
                    top = place.center().y() - _SWATCH / 2
                    paint_sign(painter, QRectF(place.left(), top, width, _SWATCH), sign)
                painter.setPen(theme.color("text"))
                words = place.adjusted(width + _GAP, 0, _GAP, 0)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, text)

    def _width_of(self, sign: LegendSign | None) -> float:
        return sign.width(_SWATCH, min(_RAMP_WIDTH, self.width() // 3)) if sign else 0

    def _fit_height(self) -> None:
        bottom = max((place.bottom() for place in self.places()), default=0)
        self.setFixedHeight(_SWATCH + 1 if self._one_line else int(bottom))


class Footer(QWidget):
    def __init__(self, display: Display) -> None:
        super().__init__()
        self._display = display
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.coloring = QComboBox()
        self.coloring.setAccessibleName(tr("Colour by"))
        self.coloring.setToolTip(tr("What the tiles' colours show"))
        for name, coloring in colors.COLORINGS.items():
            self.coloring.addItem(tr(coloring.title), name)
        self.coloring.activated.connect(lambda: display.color_by(self.coloring.currentData()))
        self.coloring.setMaxVisibleItems(len(colors.COLORINGS))
        self.legend, self.marks = ColorLegend(), ColorLegend(one_line=True)
        self.marks.setAccessibleName(tr("Lit tiles"))
        self.caption = label(role="muted")
        grid = QGridLayout(self)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(10)
        grid.setContentsMargins(10, 5, 10, 5)
        grid.addWidget(self.coloring, 0, 0)
        grid.addWidget(self.legend, 0, 1)
        grid.addWidget(self.caption, 1, 0, 1, 2)
        self.marks.setParent(self)
        grid.setColumnStretch(1, 1)
        display.changed.connect(self._refresh)
        display.marks_changed.connect(self._show_marks)
        display.settings.changed.connect(self._refresh)

    def _show_marks(self) -> None:
        marked, in_play = self._display.marked, bool(self._display.game)
        entries: list[Entry] = [
            (LegendSign(colors.rgb(color)[0]), tr(meanings[in_play]))
            for mark, color, *meanings in _MARKS
            if len(marked.get(mark, ()))
        ]
        # They take what room the caption leaves, so that a click never moves the planet.
        used = self.caption.fontMetrics().horizontalAdvance(self.caption.text()) + 16
        room = self.caption.geometry().adjusted(min(used, self.caption.width()), -1, 0, 0)
        self.marks.setGeometry(room)
        self.marks.show_entries(entries, may_resize=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_marks()

    def _refresh(self) -> None:
        if (drawing := self._display.drawing) is None:
            return
        self.coloring.setCurrentIndex(self.coloring.findData(drawing.style.color_by))
        self.caption.setText(tr(caption(drawing.mesh.census)))
        has_props = self._display.settings.get("planet.props", True)
        keys = legend_of(drawing.planet, drawing.surface, drawing.style, has_props)
        entries = [(sign, tr(words)) for sign, words in keys[:_MOST_ENTRIES]]
        if more := len(keys) - len(entries):
            entries.append((None, tr("and {count} more", count=more)))
        self.legend.show_entries(entries, may_resize=not self._display.is_painting)
        self.layout().activate()  # type: ignore[union-attr]
        self._show_marks()
