"""The printed adventure: each floor's map with its notes, and sheets to play on. In points."""

import math
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainterPath, QPen

from workbench.core import (
    DocumentError,
    ExportRequest,
    Parameters,
    Text,
    limits,
    parameter,
)
from workbench.dungeon.formats.export_options import (
    edition,
    floor_parameter,
    hollow_bounds,
    inked_cells,
    names_parameter,
    players_parameter,
)
from workbench.dungeon.handouts.players import left_out_in_doubt, room_as_players_see
from workbench.dungeon.handouts.room_key import introduction, lettered, outside_rooms, rooms_called
from workbench.dungeon.model.dungeon import Dungeon
from workbench.grid.cells import Mask, Rect, cells_of, cut_out, extent
from workbench_ui.dungeon.render.drawn.ink import INK, letter, serif
from workbench_ui.dungeon.render.drawn.legend import MapLegend
from workbench_ui.dungeon.render.drawn.notes import KeyNote, marked, notes_of
from workbench_ui.dungeon.render.drawn.one_page import OnePage, fit_on_one_page
from workbench_ui.dungeon.render.drawn.style import DrawnStyle
from workbench_ui.dungeon.render.style import ThingDisplay
from workbench_ui.editor.pages import (
    LEFT,
    POINTS_PER_INCH,
    RIGHT,
    PageFlow,
    Pages,
    Paragraph,
    TextBlock,
    paper_parameter,
    write_line,
)
from workbench_ui.widgets.translate import tr

MOST_SHEETS = 2000
_MARGIN, _HEAD = 30, 34
_LARGEST_FITTED_TILE = 36
_SHEET_MARGINS = 80
"""The sum of a full-scale sheet's two margins, which hold a caption and strips of other sheets."""
_OVERLAP = 0.25
_MARKS = QColor("#b5482a")
_BODY, _BETWEEN_ROOMS = 9, 9
_LONGEST_STORY = 0.3
"""The share of the map's page that a story may take. A longer one goes before the key."""


def _is_whole(options: "BookletOptions") -> bool:
    return not options.rooms.strip()


@dataclass(frozen=True)
class BookletOptions(Parameters):
    paper: str = paper_parameter()
    layout: str = parameter(
        "page",
        Text("Notes"),
        Text("Where the key goes. Notes that do not fit beside the map follow it"),
        choices={"page": Text("Beside their rooms"), "key": Text("On the pages after the map")},
        applies=_is_whole,
    )
    scale: str = parameter(
        "fit",
        Text("Scale"),
        Text("Each floor on one page, or also over many sheets to play on"),
        choices={"fit": Text("A floor to a page"), "inch": Text("One inch to a square")},
        applies=_is_whole,
    )
    players: bool = players_parameter()
    names: bool = names_parameter()
    floor: int = floor_parameter(or_all=True)
    square: str = parameter(
        "",
        Text("A square is"),
        Text("For the scale, such as 1.5 m; 5 feet if it is empty"),
        applies=_is_whole,
    )
    rooms: str = parameter(
        "",
        Text("Battle maps"),
        Text("Print only these rooms, at an inch to a square: numbers or names, such as 3, 7"),
    )


def paint_booklet(dungeon: Dungeon, request: ExportRequest, pages: Pages) -> tuple[Text, ...]:
    options: BookletOptions = request.options
    if not _is_whole(options):
        _paint_battle_maps(dungeon, request, pages)
        chosen = rooms_called(dungeon, options.rooms)
        return tuple(left_out_in_doubt(dungeon, {dungeon.floor_of(each[0].id) for each in chosen}))
    dungeon, floors, warnings = edition(dungeon, options.floor, options.players, options.names)
    pages.title = title_of(dungeon, request)
    sheets = {
        floor: _sheets(~dungeon.walls(floor), hollow_bounds(dungeon, floor), pages.paper)
        for floor in (floors if options.scale == "inch" else [])
    }
    limits.require_within(sum(map(len, sheets.values())), MOST_SHEETS, Text("the number of sheets"))
    for done, floor in enumerate(floors):
        drawing = _FloorMap(pages, dungeon, floor, options)
        for name, squares in sheets.get(floor, {}).items():
            request.progress.report(done / len(floors))
            drawing.paint_sheet(pages.new_page(), dungeon.floor_title(floor), name, squares)
        request.progress.report(done / len(floors))
        drawing.paint_with_key(sheets.get(floor, {}))
    return warnings


def title_of(dungeon: Dungeon, request: ExportRequest) -> str:
    """The dungeon's title. Only the game master's version falls back on the file's name."""
    return dungeon.title or ("" if request.options.players else request.target.stem)


def _paint_battle_maps(dungeon: Dungeon, request: ExportRequest, pages: Pages) -> None:
    """Paint each room as its players see it, with no number or name, on as few sheets as may be."""
    chosen, total = rooms_called(dungeon, request.options.rooms), 0
    if not chosen:
        raise DocumentError(
            Text("no room has the number or the name {name}", name=request.options.rooms)
        )
    pages.title = dungeon.title
    for number, rooms in enumerate(chosen, 1):
        view, floor = room_as_players_see(dungeon, rooms), dungeon.floor_of(rooms[0].id)
        area = extent(view.seen) or rooms[0].rect
        ways = (_sheets(view.seen, area, each) for each in (pages.paper, pages.paper.transposed()))
        is_turned, sheets = min(enumerate(ways), key=lambda way: len(way[1]))
        limits.require_within(
            total := total + len(sheets), MOST_SHEETS, Text("the number of sheets")
        )
        drawing = _FloorMap(pages, view.dungeon, floor, BookletOptions(players=True), view.blank)
        for name, squares in sheets.items() or [("A1", area)]:
            request.progress.report((number - 1) / len(chosen))
            paper = pages.new_page(landscape=bool(is_turned))
            drawing.paint_sheet(paper, Text("Map {number}", number=number), name, squares)


def _sheets(hollow: Mask, area: Rect, paper: QRectF) -> dict[str, Rect]:
    """The squares of each sheet, by a name such as B3. None is spent on solid rock."""
    x, y, w, h = area
    across, down = (
        max(int(side - _SHEET_MARGINS) // POINTS_PER_INCH, 1)
        for side in (paper.width(), paper.height())
    )
    places = product(range(math.ceil(h / down)), range(math.ceil(w / across)))
    named = {
        f"{lettered(column)}{row + 1}": Rect(x + column * across, y + row * down, across, down)
        for row, column in places
    }
    return {name: at for name, at in named.items() if cut_out(hollow, at).any()}


class _FloorMap:
    def __init__(
        self,
        pages: Pages,
        dungeon: Dungeon,
        floor: int,
        options: BookletOptions,
        blank: Mask | None = None,
    ) -> None:
        self.painter, self.dungeon, self.floor = pages.painter, dungeon, floor
        self._pages, self._options = pages, options
        self._is_keyed = options.names or not options.players
        self._area = hollow_bounds(dungeon, floor)
        self._blank = QPainterPath()
        """The squares that are left white."""
        for x, y in () if blank is None else cells_of(blank).tolist():
            self._blank.addRect(x, y, 1, 1)

    def paint_with_key(self, sheets: dict[str, Rect]) -> None:
        """Paint the floor's page, and the key after it unless all fits there."""
        story, area = marked(introduction(self.dungeon, self.floor), _BODY), self._area
        one_page = self._one_page(story) if self._options.layout == "page" else None
        flow = PageFlow(
            self._pages, _MARGIN, partial(_with_head, self._pages, self.dungeon, self.floor)
        )
        page = flow.whole_page(landscape=one_page.landscape if one_page else area.w > 1.15 * area.h)
        told, legend, room = self._parts(page, story)
        told.paint(self.painter, page.topLeft(), INK)
        tile = min(room.width() / area.w, room.height() / area.h, _LARGEST_FITTED_TILE)
        tile = one_page.tile if one_page else tile
        legend.paint(self.painter, page.left(), page.bottom() - legend.height, tile)
        self._paint_whole(room.center(), tile, sheets)
        if one_page:
            one_page.paint_notes(self.painter, room, area)
            return
        notes = (
            [] if self._options.layout == "page" and not self._news(_BODY) else self._notes(_BODY)
        )
        entries = [note.paragraphs for note in notes]
        if story and not told.height:
            entries.insert(0, story)
        flow.begin_section(columns=2)
        for entry in entries:
            flow.write(entry, INK)
            flow.skip(_BETWEEN_ROOMS)

    def _notes(self, size: int) -> list[KeyNote]:
        found = notes_of(self.dungeon, self.floor, size, for_players=self._options.players)
        return list(found) if self._is_keyed else []

    def _news(self, size: int) -> list[KeyNote]:
        return [note for note in self._notes(size) if note.has_news]

    def _parts(self, page: QRectF, story: list[Paragraph]) -> tuple[TextBlock, MapLegend, QRectF]:
        """Part a page into the story, if it is short enough, the legend, and the room between."""
        told, options = TextBlock(story, page.width()), self._options
        told = told if told.height < _LONGEST_STORY * page.height() else TextBlock([], 0)
        legend = MapLegend(
            self.dungeon, self.floor, page.width(), options.square, for_players=options.players
        )
        return told, legend, page.adjusted(0, told.height + 6, 0, -legend.height - 6)

    def _one_page(self, story: list[Paragraph]) -> OnePage | None:
        paper, rooms = self._pages.paper, {}
        for landscape in (False, True):
            page = (paper.transposed() if landscape else paper) - QMarginsF(
                _MARGIN, _MARGIN + _HEAD, _MARGIN, _MARGIN
            )
            told, _, room = self._parts(page, story)
            if told.height or not story:
                rooms[landscape] = room.size()
        inked, news = inked_cells(self.dungeon, self.floor, self._area), cache(self._news)
        return fit_on_one_page(inked, rooms, news) if news(_BODY) else None

    def _paint_whole(self, middle: QPointF, tile: float, sheets: dict[str, Rect]) -> None:
        """Draw the map with the letters of its passages, and show where each of the sheets goes."""
        painter, area = self.painter, self._area
        painter.save()
        painter.translate(middle)
        painter.scale(tile, tile)
        painter.translate(-QRectF(*area).center())
        self._draw(area, QRectF(*area))
        for each in () if self._options.players else outside_rooms(self.dungeon, self.floor):
            letter(painter, each.letter, QPointF(*each.cell) + QPointF(1.1, 1.1), 0.55, halo=True)
        painter.scale(1 / tile, 1 / tile)
        painter.setFont(serif(7))
        painter.setPen(QPen(_MARKS, 0.5, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for name, squares in sheets.items():
            frame = QRectF(*(each * tile for each in squares.clipped(area)))
            painter.drawRect(frame)
            painter.drawText(frame.adjusted(2, 1, 0, 0), name)
        painter.restore()

    def paint_sheet(self, paper: QRectF, title: Text, name: str, squares: Rect) -> None:
        painter = self.painter
        inner = QRectF(0, 0, squares.w * POINTS_PER_INCH, squares.h * POINTS_PER_INCH)
        inner.moveTopLeft((paper.center() - inner.center()).toPoint())
        painter.save()
        painter.translate(inner.topLeft())
        painter.scale(POINTS_PER_INCH, POINTS_PER_INCH)
        painter.translate(-squares.x, -squares.y)
        strip = QRectF(*squares).adjusted(-_OVERLAP, -_OVERLAP, _OVERLAP, _OVERLAP)
        self._draw(squares.grown(1), strip)
        painter.restore()
        reach = _OVERLAP * POINTS_PER_INCH
        painter.setPen(QPen(_MARKS, 0.6))
        for x, y in product((inner.left(), inner.right()), (inner.top(), inner.bottom())):
            painter.drawLines(
                [QLineF(x - reach, y, x + reach, y), QLineF(x, y - reach, x, y + reach)]
            )
        advice = Text(
            "{floor}, sheet {name}. Print at 100%, and lay the sheets so that the crosses meet.",
            floor=title,
            name=name,
        )
        caption = QRectF(inner.left(), inner.bottom() + reach + 4, inner.width(), 14)
        write_line(painter, caption, tr(advice), serif(8), INK)

    def _draw(self, area: Rect, clip: QRectF) -> None:
        self.painter.save()
        frame = QPainterPath()
        frame.addRect(clip)
        self.painter.setClipPath(frame.subtracted(self._blank))
        DrawnStyle(numbers=self._is_keyed).paint(
            self.painter, self.dungeon, self.floor, area, ThingDisplay()
        )
        self.painter.restore()


def _with_head(pages: Pages, dungeon: Dungeon, floor: int, room: QRectF) -> QRectF:
    """Write the title and the floor's name, and give the room under them."""
    head = QRectF(room.left(), room.top(), room.width(), _HEAD - 8)
    is_named = len(dungeon.floors) > 1 or dungeon.floors[floor].name
    subtitle = tr(dungeon.floor_title(floor)) if is_named else ""
    beside = head.width() * 0.3 if subtitle else 0
    for text, place, size, side in (
        (pages.title, head.adjusted(0, 0, -1.07 * beside, 0), 18, LEFT),
        (subtitle, head.adjusted(head.width() - beside, 0, 0, 0), 12, RIGHT),
    ):
        fonts = [serif(smaller, bold=side == LEFT) for smaller in range(size, 8, -1)]
        fitting = (f for f in fonts if QFontMetricsF(f).horizontalAdvance(text) <= place.width())
        font = next(fitting, fonts[-1])
        write_line(pages.painter, place, text, font, INK, side | Qt.AlignmentFlag.AlignBottom)
    pages.painter.setPen(QPen(INK, 0.8))
    pages.painter.drawLine(QLineF(head.bottomLeft(), head.bottomRight()).translated(0, 2))
    return room.adjusted(0, _HEAD, 0, 0)
