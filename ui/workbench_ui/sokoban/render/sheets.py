"""Levels with their numbers, titles and authors: as one picture, or on pages."""

import math
from collections.abc import Sequence
from itertools import count

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QImage, QPainter

from workbench.core import ExportRequest, Output, Progress, Text, verbatim
from workbench.grid.cells import Rect
from workbench.sokoban import Board, Collection, lurd
from workbench_ui.editor.pages import MIDDLE, RIGHT, PageFlow, Pages, Paragraph, write_line
from workbench_ui.sokoban.render.options import Entry, LevelPictureOptions, PackBookletOptions
from workbench_ui.sokoban.render.skins import Skin
from workbench_ui.sokoban.render.tiles import board_codes, render
from workbench_ui.widgets.images import blank_image, png_bytes
from workbench_ui.widgets.translate import tr

_LARGEST_PICTURE = 6000
_SMALLEST_LETTERS = 7
_TITLE, _CAPTION = 3, 2
"""The heights of the title and a caption on a sheet, in squares."""
_INK, _FAINT = QColor("#20242e"), QColor("#666d7c")

# Of a page, in points.
_MARGIN, _GAP, _LETTERS, _LINE = 44, 18, 10, 12
_PIXELS_PER_POINT = 2.5


def write_png(collection: Collection, request: ExportRequest) -> Output:
    options: LevelPictureOptions = request.options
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
    options: LevelPictureOptions,
    progress: Progress,
) -> Output:
    below = _CAPTION if options.captions else 0
    places = _arranged([entry.board for entry in entries], below)
    across = max(place.x + place.w for place in places)
    down = places[-1].y + places[-1].h + 1 + below
    square = max(1, min(options.square, _LARGEST_PICTURE // max(across, down + _TITLE)))
    letters = min(max(square * 0.45, 11), square * 0.7) if options.captions else 0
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
    options: PackBookletOptions = request.options
    entries = options.entries(collection, solutions=options.solutions)
    skin, numbers = options.load_skin(), count(1)
    pages.title = collection.title

    def with_foot(room: QRectF) -> QRectF:
        foot = QRectF(room.left(), room.bottom() + 6, room.width(), _LINE)
        write_line(pages.painter, foot, str(next(numbers)), _font(8), _FAINT, RIGHT)
        write_line(pages.painter, foot.adjusted(0, 0, -40, 0), pages.title, _font(8), _FAINT)
        return room

    flow = PageFlow(pages, _MARGIN, with_foot)
    if collection.title or collection.author:
        heading = flow.take(66)
        _write_pair(flow.painter, heading, 20, collection.title, collection.author)
    _add_levels(flow, entries, min(options.columns, len(entries)), skin, request.progress)
    # The notes hold the credits and the terms, which should travel with the levels.
    for done, line in enumerate(lines := collection.notes.splitlines()):
        request.progress.report(done / len(lines))
        flow.write([Paragraph(line, _font(9))], _FAINT)
    if not options.solutions:
        return []
    if solved := [entry for entry in entries if entry.solutions]:
        _add_solutions(flow, solved, request.progress)
    return missing_solutions(entries)


def missing_solutions(entries: Sequence[Entry]) -> list[Text]:
    numbers = [entry.number for entry in entries if not entry.solutions]
    text = Text("These levels have no stored solution: {numbers}", numbers=listed(numbers))
    return [text] if numbers else []


def listed(numbers: Sequence[int]) -> Text:
    return verbatim(", ".join(map(str, numbers[:20])) + ("…" if len(numbers) > 20 else ""))


def _add_levels(
    flow: PageFlow, entries: Sequence[Entry], columns: int, skin: Skin, progress: Progress
) -> None:
    width, caption = (flow.room.width() + _GAP) / columns - _GAP, 3 * _LETTERS + _GAP
    highest = min(1.2 * width, flow.room.height() - caption - 1)
    for first in range(0, len(entries), columns):
        progress.report(first / len(entries))
        row = entries[first : first + columns]
        boards = [entry.board for entry in row]
        squares = [min(width / max(b.width, 11), highest / b.height) for b in boards]
        height = max(b.height * square for b, square in zip(boards, squares, strict=True))
        strip = flow.take(height + caption)
        for column, (entry, square) in enumerate(zip(row, squares, strict=True)):
            left, bottom = strip.left() + column * (width + _GAP), strip.top() + height
            place = QRectF(0, 0, entry.board.width * square, entry.board.height * square)
            place.moveTo(left + (width - place.width()) / 2, bottom - place.height())
            side = min(math.ceil(square * _PIXELS_PER_POINT), 96)
            flow.painter.drawImage(place, on_white(render(board_codes(entry.board), side, skin)))
            _write_caption(flow.painter, QRectF(left, bottom + 5, width, 30), _LETTERS, entry)


def _add_solutions(flow: PageFlow, entries: Sequence[Entry], progress: Progress) -> None:
    flow.begin_section()
    write_line(flow.painter, flow.take(32), tr("Solutions"), _font(16, bold=True), _INK)
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    fixed.setPixelSize(9)
    fixed.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for done, entry in enumerate(entries):
        progress.report(done / len(entries))
        moves = entry.solutions[0]
        heading = flow.take(_LINE + 3, keeping=8 * _LINE)
        counts = tr(lurd.lengths_of(moves))
        write_line(flow.painter, heading, counts, _font(9), _FAINT, RIGHT)
        heading.setWidth(heading.width() - 150)
        write_line(flow.painter, heading, _heading(entry), _font(_LETTERS, bold=True), _INK)
        flow.write([Paragraph(moves, fixed)], _INK)
        flow.skip(_LINE)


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
    write_line(painter, place, title, _font(letters, bold=True), _INK, MIDDLE)
    below = place.adjusted(0, letters * 1.35, 0, 0)
    smaller = _font(letters * min(0.85, 0.4 + 8 / letters))
    write_line(painter, below, author, smaller, _FAINT, MIDDLE)


def _font(size: float, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(round(size))
    font.setBold(bold)
    # Hinted letters would be spaced for a screen, and look uneven on paper.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
