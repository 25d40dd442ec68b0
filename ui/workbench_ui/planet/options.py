"""Under the tool buttons: the brush's radius and what it paints."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from workbench.core import Text
from workbench.core.parameters import Parameter
from workbench.planet.colors import BIOME_COLORS, PLAYER_COLORS
from workbench.planet.model import PLAYERS
from workbench.planet.world.terrain import BIOME_TITLES, Biome, Bytes
from workbench_ui.planet import tools
from workbench_ui.planet.swatches import player_title, swatch
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.fields import NumberField
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.planet.editor import PlanetEditor

_RADIUS = Parameter(
    0, Text("Radius"), Text("Rings of tiles round the one pointed at"), high=tools.LARGEST_RADIUS
)


class _Swatches(QWidget):
    def __init__(
        self, choices: Iterable[tuple[Bytes, int, Text]], side: int, choose: Callable[[int], object]
    ) -> None:
        super().__init__()
        self.buttons: list[QToolButton] = []
        row = QHBoxLayout(self)
        row.setSpacing(0)
        row.setContentsMargins(0, 0, 0, 0)
        for index, (color, digit, title) in enumerate(choices):
            button = QToolButton()
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.setIcon(swatch(color, str(digit)))
            button.setIconSize(QSize(side - 3, side - 3))
            button.setFixedSize(side, side)
            button.setStyleSheet("padding: 0")
            button.setAccessibleName(tr(title))
            button.setToolTip(f"{tr(title)}  ({digit})")
            button.clicked.connect(lambda _=False, index=index: choose(index))
            row.addWidget(button)
            self.buttons.append(button)
        row.addStretch()


class BrushOptions(QWidget):
    def __init__(self, editor: "PlanetEditor") -> None:
        super().__init__()
        self._editor = editor
        self.radius = NumberField(_RADIUS)
        self.biomes = _Swatches(
            ((BIOME_COLORS[biome], biome + 1, BIOME_TITLES[biome]) for biome in Biome),
            30,
            lambda index: editor.take(tool=tools.BIOME, biome=Biome(index)),
        )
        self.players = _Swatches(
            ((PLAYER_COLORS[who], who, player_title(who)) for who in range(PLAYERS + 1)),
            23,
            lambda index: editor.take(tool=tools.OWNER, player=index),
        )
        self._doing = label(role="muted")
        size = QHBoxLayout()
        size.addWidget(label(tr(_RADIUS.label)))
        size.addWidget(self.radius, stretch=1)
        column = QVBoxLayout(self)
        column.setSpacing(4)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(size)
        for widget in (self.biomes, self.players, self._doing):
            column.addWidget(widget)
        for signal in (self.radius.changing, self.radius.changed):
            signal.connect(lambda radius: editor.take(radius=radius))
        editor.conditions_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        kit = self._editor.kit
        self.radius.show_value(kit.radius)
        self.biomes.setVisible(kit.tool is not tools.OWNER)
        self.players.setVisible(kit.tool is tools.OWNER)
        self.biomes.buttons[kit.biome].setChecked(True)
        self.players.buttons[kit.player].setChecked(True)
        materials = {tools.BIOME: BIOME_TITLES[kit.biome], tools.OWNER: player_title(kit.player)}
        doing = Text("{what}. Right-drag turns.", what=materials.get(kit.tool, kit.tool.title))
        self._doing.setText(tr("Drag turns, click selects.") if not kit.tool.paint else tr(doing))
