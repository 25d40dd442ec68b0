"""Material Design icons, drawn from the font that QtAwesome ships.

QtAwesome itself is never imported. That would delay the first paint by a tenth of a second, and its
own icons would load all its twelve fonts and could not follow the theme.
"""

import atexit
import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPainterPath, QPixmap, QRawFont

_EM = 512
_CENTRE = QPointF(256, -192)
"""The centre of every glyph. The font's ascent is a little off, so it cannot tell."""
_SHARE_OF_THE_HEIGHT = 0.875


class GlyphEngine(QIconEngine):
    """Reads its colours each time that it paints, so they may be changed in place."""

    def __init__(self, name: str, ink: QColor, disabled_ink: QColor) -> None:
        super().__init__()
        self._name, self._ink, self._disabled_ink = name, ink, disabled_ink
        self._outline = _outline(name)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, _: QIcon.State) -> None:
        scale = round(_SHARE_OF_THE_HEIGHT * rect.height()) / _EM
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.toRectF().center())
        painter.scale(scale, scale)
        is_disabled = mode is QIcon.Mode.Disabled
        painter.fillPath(self._outline, self._disabled_ink if is_disabled else self._ink)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        if not size.isEmpty():
            with QPainter(pixmap) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return GlyphEngine(self._name, self._ink, self._disabled_ink)


@cache
def _outline(name: str) -> QPainterPath:
    """A glyph's outline, centred on the origin."""
    (glyph,) = _font().glyphIndexesForString(chr(int(_code_points()[name], 16)))
    return _font().pathForGlyph(glyph).translated(-_CENTRE)


@cache
def _font() -> QRawFont:
    atexit.register(_font.cache_clear)  # It must go before the application does.
    return QRawFont(str(_font_file("ttf")), _EM)


@cache
def _code_points() -> dict[str, str]:
    return dict(json.loads(_font_file("json").read_bytes()))


@cache
def _font_file(suffix: str) -> Path:
    package = find_spec("qtawesome")
    assert package
    assert package.submodule_search_locations
    folder = Path(package.submodule_search_locations[0], "fonts")
    return next(folder.glob(f"materialdesignicons6-*.{suffix}"))
