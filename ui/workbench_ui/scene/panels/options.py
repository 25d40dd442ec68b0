"""The small panels: the tools' options, the scene's properties, and the caption on the canvas."""

import math
from dataclasses import astuple, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QWidget,
)

from workbench.core import Text, Tuning, counted
from workbench.scene import edits
from workbench.scene.model import Scene
from workbench.scene.projection import Projection
from workbench.scene.stage import SceneStage
from workbench_ui.editor.document import Document
from workbench_ui.editor.properties import PropertiesPanel
from workbench_ui.scene.tools.base import SNAP_SETTING, SNAPS, STACK_SETTING, PlacingOptions
from workbench_ui.widgets.translate import tr

PRESETS = (Projection(), Projection(32, 16, 16), Projection(64, 32, 32))


class ToolOptions(QWidget):
    def __init__(self, options: PlacingOptions) -> None:
        super().__init__()
        self._options, settings = options, options.settings
        self.snap = QComboBox()
        self.snap.setAccessibleName(tr("Snapping"))
        self.snap.setToolTip(tr("The grid that objects and paths snap to"))
        self.snap.addItems([tr(name) for name in SNAPS.values()])
        self.snap.activated.connect(lambda row: settings.set(SNAP_SETTING, list(SNAPS)[row]))
        self.stack = QCheckBox(tr("Stack"))
        self.stack.setToolTip(tr("Objects come to rest on whatever is under them"))
        self.stack.clicked.connect(lambda: settings.set(STACK_SETTING, self.stack.isChecked()))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.snap, stretch=1)
        row.addWidget(self.stack)
        settings.changed.connect(self._follow_settings)
        self._follow_settings()

    def _follow_settings(self) -> None:
        self.snap.setCurrentIndex(list(SNAPS).index(self._options.snap))
        self.stack.setChecked(self._options.stacks)


class SceneProperties(PropertiesPanel):
    """The layout, with a button for each common projection."""

    def __init__(self, document: Document[Scene], tuning: Tuning[Any]) -> None:
        super().__init__(document, tuning)
        self.presets = []
        row = QHBoxLayout()
        for preset in PRESETS:
            button = QPushButton(f"{preset.tile_width}×{preset.tile_height}")
            button.setToolTip(tr("Use the projection for art of this tile size"))
            change = partial(_with_projection, projection=preset)
            button.clicked.connect(lambda _=False, change=change: document.edit(_PRESET, change))
            self.presets.append(button)
            row.addWidget(button)
        rows = self.form.layout()
        assert isinstance(rows, QFormLayout)
        last = rows.getWidgetPosition(self.form.fields["height_step"])[0]  # type: ignore[index]
        rows.insertRow(last + 1, row)


_PRESET = Text("Change the projection")


def _with_projection(scene: Scene, projection: Projection) -> Scene:
    width, height, step = astuple(projection)
    layout = replace(scene.layout, tile_width=width, tile_height=height, height_step=step)
    return edits.with_layout(scene, layout)


class Caption(QLabel):
    """Says in the corner of the canvas why the scene looks as it does."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.move(12, 12)

    def show_view(
        self, stage: SceneStage, faults: int, *, alternating: bool, walking: bool
    ) -> None:
        lines, color = [], "#1b7a43" if alternating else "#39425f"
        if not stage.exact:
            wrongly = counted(
                faults,
                "x + y order: {count} pair is drawn wrongly",
                "x + y order: {count} pairs are drawn wrongly",
            )
            lines, color = [wrongly], "#c22f35"
        elif alternating:
            lines = [Text("Exact order")]
        if alternating:
            lines.append(
                Text(
                    "Every 3 seconds the usual x + y order is shown for comparison, with its\n"
                    "mistakes outlined. Nothing is broken. The View menu switches this off."
                )
            )
        if stage.ceiling < math.inf:
            lines.append(Text("Cut away from height {height:g}", height=stage.ceiling))
        if walking:
            lines.append(Text("Walk with the arrows, or hold the pointer down. Esc stops."))
        self.setVisible(bool(lines))
        if (text := "\n".join(map(tr, lines))) != self.text():
            self.setText(text)
            self.setStyleSheet(
                f"background: {color}; color: white;"
                " font-weight: 600; border-radius: 12px; padding: 5px 12px"
            )
            self.adjustSize()
