"""The options under the tool buttons: the brush's radius and what it paints."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from workbench.core import Text
from workbench.core.parameters import Parameter
from workbench.planet.colors import NOBODY, rgb
from workbench.planet.model import Planet
from workbench.planet.tables import Natural
from workbench_ui.editor.document import Document
from workbench_ui.editor.table_palette import Swatch, TablePalette
from workbench_ui.editor.tools import POINTER
from workbench_ui.planet.render.legend import swatch
from workbench_ui.planet.tools.brushes import LARGEST_RADIUS, Kit
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.fields import NumberField
from workbench_ui.widgets.translate import tr

_RADIUS = Parameter(
    0, Text("Radius"), Text("Rings of tiles round the one pointed at"), high=LARGEST_RADIUS
)
_SWATCH_SIDE, _COLUMNS, _LINES = 26, 8, 3


def _digit(table: str, row: int) -> str:
    """A player's number, or the key that chooses a biome."""
    if table == "players":
        return str(row)
    return str(row + 1) if table == "biomes" and row <= Natural.SNOW else ""


class BrushOptions(QWidget):
    def __init__(
        self, document: Document[Planet], kit: Kit, edit_table: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._document, self._kit = document, kit
        self.radius, self._sizing = NumberField(_RADIUS), QWidget()
        self.swatches = TablePalette(Text("Edit the table"), _COLUMNS, _LINES)
        self._shown: object = None
        self._doing = label(role="muted")
        size = QHBoxLayout(self._sizing)
        size.setContentsMargins(0, 0, 0, 0)
        size.addWidget(label(tr(_RADIUS.label)))
        size.addWidget(self.radius, stretch=1)
        column = QVBoxLayout(self)
        column.setSpacing(4)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._sizing)
        column.addWidget(self.swatches)
        column.addWidget(self._doing)
        column.addStretch()
        # The dock takes its height once, and must have room for two rows of swatches.
        self.setMinimumHeight(column.sizeHint().height() + 2 * _SWATCH_SIDE)
        for signal in (self.radius.changing, self.radius.changed):
            signal.connect(kit.resize)
        self.swatches.chosen.connect(lambda row: kit.choose_row(kit.table, row))
        self.swatches.edit_requested.connect(lambda: edit_table(kit.table))
        kit.changed.connect(self._refresh)
        document.stepped.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        """A little over the least, which the dock would otherwise just miss and have to scroll."""
        return QSize(super().sizeHint().width(), self.minimumHeight() + 6)

    def _refresh(self) -> None:
        kit, tables = self._kit, self._document.committed.tables
        tool, pigment, table = kit.tools.current, kit.pigment, kit.table
        rows = getattr(tables, table) if table else ()
        self.radius.show_value(kit.radius)
        self._sizing.setEnabled(kit.has_radius)
        if (tool, rows) != self._shown:
            self._shown = tool, rows
            choices = [(0, NOBODY, pigment.nothing)] if pigment and pigment.nothing else []
            choices += [(row.id, rgb(row.color)[0], row.title) for row in rows]
            self.swatches.show_swatches(
                [
                    Swatch(key, title, swatch(color, _digit(table, key)))
                    for key, color, title in choices
                ]
            )
        self.swatches.show_choice(kit.row)
        self.swatches.setEnabled(bool(table))
        self.swatches.setVisible(bool(table))
        row = tables.by_id(table).get(kit.row) if table else None
        what = row.title if row else (pigment and pigment.nothing) or tool.name
        doing = Text("{what}. Right-drag turns.", what=what)
        if table and not rows:
            doing = Text("Click the table button to add one.")
        self._doing.setText(tr(Text("Drag turns, click selects.") if tool == POINTER else doing))
