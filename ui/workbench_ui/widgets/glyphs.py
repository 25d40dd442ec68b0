"""Material Design icons, drawn from the font that QtAwesome ships.

QtAwesome's own icons would load all its twelve fonts, and could not follow the theme.
"""

import json
from functools import cache
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPainterPath, QPixmap, QRawFont

_EM = 512
_CENTRE = QPointF(256, -192)
"""Of every glyph. The font's ascent is a little off, so it cannot tell."""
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
    """Centred on the origin."""
    font = QRawFont(str(_font_file("ttf")), _EM)
    (glyph,) = font.glyphIndexesForString(chr(int(_code_points()[name], 16)))
    return font.pathForGlyph(glyph).translated(-_CENTRE)


@cache
def _code_points() -> dict[str, str]:
    return dict(json.loads(_font_file("json").read_bytes()))


@cache
def _font_file(suffix: str) -> Path:
    # Imported late: an export from the command line draws no icon.
    import qtawesome  # type: ignore[import-untyped]

    folder, _ = qtawesome.get_fonts_info()
    return next(Path(folder).glob(f"materialdesignicons6-*.{suffix}"))
