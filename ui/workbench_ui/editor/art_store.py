"""A document's art as Qt images, for the window and for painted exports."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage, QTransform
from PySide6.QtWidgets import QWidget

from workbench.art.missing import linked_pictures
from workbench.core import DocumentError, Progress, Text, limits
from workbench.core.model.sheets import FLIP_X, FLIP_Y, TRANSPOSE, Art, Frame, Sheet
from workbench.io.files import stamp_of
from workbench.io.links import is_followed
from workbench_ui.editor.document import Document
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.notice import Notice
from workbench_ui.widgets.path_watch import PathWatch
from workbench_ui.widgets.translate import tr

_MOST_PIXELS = 2 * limits.IMAGE_PIXELS


@dataclass(frozen=True, eq=False)
class Pictures:
    """The decoded sheets as they were at one time. Any thread may read them."""

    sheets: dict[int, tuple[Sheet, QImage]] = field(default_factory=dict)
    warnings: tuple[Text, ...] = ()
    """One for each picture that could not be read."""
    sources: dict[object, QImage] = field(default_factory=dict)
    _frames: dict[Frame, QImage | None] = field(default_factory=dict)

    def sheet(self, sheet_id: int) -> QImage | None:
        return self.sheets[sheet_id][1] if sheet_id in self.sheets else None

    def frame(self, frame: Frame | None) -> QImage | None:
        """A frame's image, or None if the picture is missing or has no such frame."""
        if frame is None or frame.sheet not in self.sheets:
            return None
        if frame not in self._frames:
            sheet, image = self.sheets[frame.sheet]
            size = image.width(), image.height()
            rect = sheet.frame_rect(frame.cell_in(sheet.grid(*size)[0]), *size)
            self._frames[frame] = _flipped(image.copy(*rect), frame.flips) if rect else None
        return self._frames[frame]


def _flipped(image: QImage, flips: int) -> QImage:
    across, down = (-1 if flips & flip else 1 for flip in (FLIP_X, FLIP_Y))
    turn = QTransform(0, 1, 1, 0, 0, 0) if flips & TRANSPOSE else QTransform()
    return image.transformed(turn * QTransform.fromScale(across, down)) if flips else image


def load_pictures(
    art: Art, progress: Progress | None = None, known: Pictures | None = None
) -> Pictures:
    """Decode the sheets, but for those that `known` holds of files that have not changed."""
    sheets, warnings, pixels = {}, [], 0
    sources: dict[object, QImage] = {}
    for done, sheet in enumerate(art):
        if progress:
            progress.report(done / len(art))
        source = (sheet.path, stamp_of(Path(sheet.path))) if is_followed(sheet.path) else sheet.data
        try:
            if source not in sources:
                limits.require_within(pixels, _MOST_PIXELS, Text("the art's number of pixels"))
                image = known.sources.get(source) if known else None
                image = sources[source] = decode_sheet(sheet) if image is None else image
                pixels += image.width() * image.height()
            sheets[sheet.id] = (sheet, sources[source])
        except DocumentError as error:
            warnings.append(Text("A picture cannot be shown. {why}", why=error.text))
    return Pictures(sheets, tuple(dict.fromkeys(warnings)), sources)


def decode_sheet(sheet: Sheet) -> QImage:
    # Imported late: most documents have no art, and the first paint should not wait for Pillow.
    from workbench.io.images import sheet_pixels
    from workbench_ui.widgets.images import image_from_pixels

    image = image_from_pixels(sheet_pixels(sheet))
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


class ArtStore(QObject):
    """Keeps `pictures` in step with `Kind.art` and with the linked files."""

    changed = Signal()

    def __init__(self, document: Document[Any], host: QWidget) -> None:
        super().__init__(host)
        self.pictures = Pictures()
        self.notice = Notice(host)
        self._document = document
        self._art: Art = ()
        self._job = Job(self, Text("Reading pictures"))
        self._watch = PathWatch(self)
        self._watch.changed.connect(self._load)
        document.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        art = self._document.kind.art(self._document.state)
        if art != self._art:
            self._art = art
            self._watch.watch(*map(Path, linked_pictures(art)))
            self._load()

    def _load(self) -> None:
        self._job.start(partial(load_pictures, self._art, known=self.pictures), self._take)

    def _take(self, pictures: Pictures) -> None:
        self.pictures = pictures
        lines = [tr(warning) for warning in pictures.warnings[:1]]
        if len(pictures.warnings) > 1:
            lines.append(tr("…and {count} more", count=len(pictures.warnings) - 1))
        self.notice.show_text("\n".join(lines))
        self.changed.emit()
