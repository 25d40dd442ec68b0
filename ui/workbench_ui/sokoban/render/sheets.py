"""Levels with their numbers, titles and authors: as one picture, or on pages."""

import math
import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QImage, QPainter

from workbench.core import ExportRequest, Output, Progress, Text, verbatim
from workbench.grid.cells import Rect
from workbench.sokoban import Board, Collection, lurd
from workbench_ui.editor.pages import Pages
from workbench_ui.sokoban.render.options import BookletOptions, Entry, PictureOptions
from workbench_ui.sokoban.render.skins import Skin
from workbench_ui.sokoban.render.tiles import board_codes, render
from workbench_ui.widgets.images import blank_image, png_bytes
from workbench_ui.widgets.translate import tr

_LARGEST_PICTURE = 6000
_SMALLEST_LETTERS = 7
_TITLE, _CAPTION = 3, 2
"""Their heights on a sheet, in squares."""
_INK, _FAINT = QColor("#20242e"), QColor("#666d7c")
_LEFT, _MIDDLE, _RIGHT = (
    Qt.AlignmentFlag.AlignLeft,
    Qt.AlignmentFlag.AlignHCenter,
    Qt.AlignmentFlag.AlignRight,
)

# Of a page, in points.
_MARGIN, _GAP, _LETTERS, _LINE = 44, 18, 10, 12
_PIXELS_PER_POINT = 2.5


def write_png(collection: Collection, request: ExportRequest) -> Output:
    options: PictureOptions = request.options
    entries, skin = options.entries(collection), options.load_skin()
    if len(entries) > 1:
        return _sheet(collection, entries, skin, options, request.progress)
    board = entries[0].board
    square = min(options.square, _LARGEST_PICTURE // max(board.width, board.height))
    return Output(png_bytes(render(board_codes(board), square, skin)))


def _sheet(
    collection: Collection,
    entries: Sequence[Entry],
    skin: Skin,
    options: PictureOptions,
    progress: Progress,
) -> Output:
    places = _arranged([entry.board for entry in entries], _CAPTION * options.captions)
    across = max(place.x + place.w for place in places)
    down = places[-1].y + places[-1].h + 1 + _CAPTION * options.captions
    square = max(1, min(options.square, _LARGEST_PICTURE // max(across, down + _TITLE)))
    letters = min(max(square * 0.45, 11), square * 0.7) * options.captions
    warnings = []
    if 0 < letters < _SMALLEST_LETTERS:
        letters = 0
        warnings.append(Text("The levels are too small for their titles; a PDF has room for them."))
    top = _TITLE * square if letters and (collection.title or collection.author) else 0
    sheet = blank_image(across * square, top + down * square)
    with QPainter(sheet) as painter:
        if letters:
            painter.fillRect(sheet.rect(), Qt.GlobalColor.white)
            heading = QRectF(0, square * 0.8, sheet.width(), top)
            _write_pair(painter, heading, letters * 1.7, collection.title, collection.author)
        for done, (entry, place) in enumerate(zip(entries, places, strict=True)):
            progress.report(done / len(entries))
            image = render(board_codes(entry.board), square, skin)
            left, width = place.x * square, place.w * square
            bottom = top + (place.y + place.h) * square
            painter.drawImage(left + (width - image.width()) // 2, bottom - image.height(), image)
            if letters:
                caption = QRectF(left + 4, bottom + letters / 2, width - 8, square * _CAPTION)
                _write_caption(painter, caption, letters, entry)
    return Output(png_bytes(sheet), tuple(warnings))


def _arranged(boards: Sequence[Board], caption: int) -> list[Rect]:
    """A place for each board, in squares. A board that is wider than most takes several columns."""
    widths = sorted(board.width for board in boards)
    column = max(widths[len(widths) * 9 // 10], 3 * caption) + 1
    spans = [math.ceil((board.width + 1) / column) for board in boards]
    columns = max(math.ceil(math.sqrt(sum(spans))), *spans)
    rows: list[list[Rect]] = [[]]
    x = 0
    for board, span in zip(boards, spans, strict=True):
        if x + span > columns:
            rows.append([])
            x = 0
        rows[-1].append(Rect(x * column, 0, span * column, board.height))
        x += span
    places, y = [], 1
    for row in rows:
        height = max(place.h for place in row)
        places += [place._replace(y=y, h=height) for place in row]
        y += height + caption + 1
    return places


def paint_booklet(collection: Collection, request: ExportRequest, pages: Pages) -> list[Text]:
    options: BookletOptions = request.options
    entries = options.entries(collection, solutions=options.solutions)
    skin = options.load_skin()
    booklet = _Booklet(pages, collection, options.paper)
    booklet.add_levels(entries, min(options.columns, len(entries)), skin, request.progress)
    booklet.add_notes(collection.notes, request.progress)
    if not options.solutions:
        return []
    booklet.add_solutions([entry for entry in entries if entry.solutions], request.progress)
    return missing_solutions(entries)


def missing_solutions(entries: Sequence[Entry]) -> list[Text]:
    numbers = [entry.number for entry in entries if not entry.solutions]
    text = Text("These levels have no stored solution: {numbers}", numbers=listed(numbers))
    return [text] if numbers else []


def listed(numbers: Sequence[int]) -> Text:
    return verbatim(", ".join(map(str, numbers[:20])) + "…" * (len(numbers) > 20))


class _Booklet:
    """Fills pages from top to bottom."""

    def __init__(self, pages: Pages, collection: Collection, paper: str) -> None:
        self._pages, self._paper, self._title = pages, paper, collection.title
        self._painter = pages.painter
        self._count = 0
        pages.title = collection.title
        self._room = self._new_page()
        self._page_height = self._room.height()
        if collection.title or collection.author:
            _write_pair(self._painter, self._take(66), 20, collection.title, collection.author)

    def add_levels(
        self, entries: Sequence[Entry], columns: int, skin: Skin, progress: Progress
    ) -> None:
        width, caption = (self._room.width() + _GAP) / columns - _GAP, 3 * _LETTERS + _GAP
        highest = min(1.2 * width, self._page_height - 70 - caption)
        for first in range(0, len(entries), columns):
            progress.report(first / len(entries))
            row = entries[first : first + columns]
            boards = [entry.board for entry in row]
            squares = [min(width / max(b.width, 11), highest / b.height) for b in boards]
            height = max(b.height * square for b, square in zip(boards, squares, strict=True))
            strip = self._take(height + caption)
            for column, (entry, square) in enumerate(zip(row, squares, strict=True)):
                left, bottom = strip.left() + column * (width + _GAP), strip.top() + height
                place = QRectF(0, 0, entry.board.width * square, entry.board.height * square)
                place.moveTo(left + (width - place.width()) / 2, bottom - place.height())
                side = min(math.ceil(square * _PIXELS_PER_POINT), 96)
                self._painter.drawImage(
                    place, on_white(render(board_codes(entry.board), side, skin))
                )
                _write_caption(self._painter, QRectF(left, bottom + 5, width, 30), _LETTERS, entry)

    def add_notes(self, notes: str, progress: Progress) -> None:
        """They hold the credits and the terms, which should travel with the levels."""
        font, lines = _font(9), notes.splitlines()
        across = int(self._room.width() / QFontMetricsF(font).horizontalAdvance("n"))
        for done, line in enumerate(lines):
            progress.report(done / len(lines))
            for part in textwrap.wrap(line, across if line.isascii() else across // 2) or [""]:
                _write(self._painter, self._take(_LINE), font, part, _LEFT, _FAINT)

    def add_solutions(self, entries: Sequence[Entry], progress: Progress) -> None:
        if not entries:
            return
        self._room = self._new_page()
        _write(self._painter, self._take(32), _font(16, bold=True), tr("Solutions"), _LEFT)
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed.setPixelSize(9)
        fixed.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        across = int(self._room.width() / QFontMetricsF(fixed).horizontalAdvance("R")) - 2
        for done, entry in enumerate(entries):
            progress.report(done / len(entries))
            moves = entry.solutions[0]
            heading = self._take(_LINE + 3, keeping=_LINE)
            counts = tr(lurd.lengths(len(moves), lurd.count_pushes(moves)))
            _write(self._painter, heading, _font(9), counts, _RIGHT, _FAINT)
            heading.setWidth(heading.width() - 150)
            _write(self._painter, heading, _font(_LETTERS, bold=True), _heading(entry), _LEFT)
            for line in textwrap.wrap(moves, across):
                _write(self._painter, self._take(_LINE), fixed, line, _LEFT)
            self._room.setTop(self._room.top() + _LINE)

    def _take(self, height: float, keeping: float = 0) -> QRectF:
        """A strip across the page. It goes on a new page unless `keeping` fits under it too."""
        if height + keeping > self._room.height():
            self._room = self._new_page()
        strip = QRectF(self._room)
        strip.setHeight(height)
        self._room.setTop(strip.bottom())
        return strip

    def _new_page(self) -> QRectF:
        room = self._pages.new_page(self._paper).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self._painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self._count += 1
        foot = QRectF(room.left(), room.bottom() + 6, room.width(), _LINE)
        _write(self._painter, foot, _font(8), str(self._count), _RIGHT, _FAINT)
        _write(self._painter, foot.adjusted(0, 0, -40, 0), _font(8), self._title, _LEFT, _FAINT)
        return room


def on_white(image: QImage) -> QImage:
    opaque = QImage(image.size(), QImage.Format.Format_RGB32)
    opaque.fill(Qt.GlobalColor.white)
    with QPainter(opaque) as painter:
        painter.drawImage(0, 0, image)
    return opaque


def _heading(entry: Entry) -> str:
    has_own_title = entry.title not in ("", str(entry.number))
    return f"{entry.number}. {entry.title}" if has_own_title else str(entry.number)


def _write_caption(painter: QPainter, place: QRectF, letters: float, entry: Entry) -> None:
    _write_pair(painter, place, letters, _heading(entry), entry.author)


def _write_pair(painter: QPainter, place: QRectF, letters: float, title: str, author: str) -> None:
    _write(painter, place, _font(letters, bold=True), title, _MIDDLE)
    below = place.adjusted(0, letters * 1.35, 0, 0)
    _write(painter, below, _font(letters * min(0.85, 0.4 + 8 / letters)), author, _MIDDLE, _FAINT)


def _font(size: float, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(round(size))
    font.setBold(bold)
    # Hinted letters would be spaced for a screen, and look uneven on paper.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _write(
    painter: QPainter,
    place: QRectF,
    font: QFont,
    text: str,
    alignment: Qt.AlignmentFlag,
    color: QColor = _INK,
) -> None:
    """One line, cut short if it is too long."""
    painter.setFont(font)
    painter.setPen(color)
    line = " ".join(text[:400].split())
    line = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, place.width())
    painter.drawText(place, alignment | Qt.TextFlag.TextDontClip, line)
