"""The bars beside the canvas: the choices for the tool in hand, and what happens in play."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QSizePolicy, QToolButton, QWidget

from workbench.core import Text, counted, verbatim
from workbench.dungeon.analysis.play import Walk
from workbench.dungeon.edits.terrain import UNPAINTED
from workbench.dungeon.handouts.players import why_undecided
from workbench.dungeon.model.built_in_templates import templates_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench_ui.dungeon.render.thumbnails import template_picture
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.tools.toolkit import PLACE_PROP, SET_TILE, Toolkit
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.sheets import image_icon
from workbench_ui.editor.table_palette import Swatch, TablePalette
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import action_button, line, row_of, set_role
from workbench_ui.widgets.translate import as_tooltip, tr

_HEIGHT = 36
_SWATCHES = 15
_BRUSH_SIZES = (1, 2, 3, 5, 7)
_SHAPES = {
    "rectangle": (Text("Rectangle"), "rectangle-outline"),
    "round": (Text("Round"), "circle-outline"),
    "L": (Text("L-shaped"), "vector-polygon"),
}


def _line(role: str = "") -> QLabel:
    """A label of one line, which is cut short before it widens the window."""
    made = line(role=role)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def _choice_button(name: str, icon: QIcon, run: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setCheckable(True)
    button.setToolTip(name)
    button.setAccessibleName(name)
    button.setIcon(icon)
    button.setIconSize(QSize(20, 20))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: run())
    return button


def _combo(name: str) -> QComboBox:
    combo = QComboBox()
    combo.setToolTip(name)
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(6)
    combo.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return combo


class ToolBar(QWidget):
    """The options of the tool in hand. Its height never changes, so the map stays put."""

    def __init__(
        self, toolkit: Toolkit, commands: ActionSet, tileset: Callable[[], Tileset]
    ) -> None:
        super().__init__()
        self.setFixedHeight(_HEIGHT)
        self._toolkit, self._tileset = toolkit, tileset
        self._listed: dict[QWidget, object] = {}
        self.title = _line("muted")
        self.terrains = TablePalette(Text("Define Terrains…"), _SWATCHES)
        self.terrains.chosen.connect(toolkit.choose_terrain)
        self.terrains.edit_requested.connect(commands["dungeon.terrains"].trigger)
        self.types = TablePalette(Text("Define Types…"), _SWATCHES)
        self.types.chosen.connect(self._choose_type)
        self.types.edit_requested.connect(commands["dungeon.types"].trigger)
        self.shapes = {
            shape: _choice_button(tr(title), theme.icon(icon), partial(toolkit.choose, shape=shape))
            for shape, (title, icon) in _SHAPES.items()
        }
        self.brush_size = _combo(tr("Brush size"))
        self.brush_size.setMinimumContentsLength(2)
        self.brush_size.addItems([f"{size}×{size}" for size in _BRUSH_SIZES])
        self.brush_size.activated.connect(lambda row: toolkit.choose(brush_size=_BRUSH_SIZES[row]))
        self.template = _combo(tr("Room template"))
        self.template.setMinimumContentsLength(14)
        self.template.setIconSize(QSize(22, 22))
        self.template.textActivated.connect(lambda name: toolkit.choose(template=name))

        def buttons(*ids: str, labelled: bool = False) -> list[QWidget]:
            return [action_button(commands[each], labelled=labelled) for each in ids]

        self._options: Mapping[str, QWidget] = {
            "terrain": self.terrains,
            "size": self.brush_size,
            "shape": row_of(*self.shapes.values()),
            "template": row_of(self.template, *buttons("dungeon.templates", "dungeon.library")),
            "area": row_of(
                *buttons("dungeon.regenerate_area", labelled=True), *buttons("dungeon.make_room")
            ),
            "types": self.types,
            "turn": row_of(
                *buttons("edit.turn_left", "edit.turn_right", "edit.mirror", "edit.flip")
            ),
        }
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 0, 6, 0)
        row.addWidget(self.title, stretch=1)
        for group in self._options.values():
            row.addWidget(group)
        self.setMinimumWidth(1)

    def refresh(self, playing: bool, for_players: bool) -> None:
        kit, choices = self._toolkit, self._toolkit.choices
        dungeon, options = kit.document.committed, () if playing else kit.tools.current.options
        title, tool = dungeon.floor_title(kit.current.index_in(dungeon)), kit.tools.current
        if for_players and why_undecided(dungeon, kit.current.index_in(dungeon)):
            title = Text("Players' View: tick Start for a thing on the players' side")
        elif for_players:
            title = Text("Players' View")
        # The tools that have no button say here what they do.
        self.title.setText(tr(tool.hint if tool in (SET_TILE, PLACE_PROP) else title))
        for name, group in self._options.items():
            group.setVisible(name in options)
        for shape, button in self.shapes.items():
            button.setChecked(shape == choices.shape)
        if "terrain" in options:
            self._show_terrains(dungeon, choices.terrain)
        if "types" in options:
            self._show_types(dungeon, kit.place.type)
        if "template" in options:
            self._show_templates(dungeon, choices.template)

    def _is_stale(self, widget: QWidget, content: object) -> bool:
        old, self._listed[widget] = self._listed.get(widget), content
        return old != content

    def _show_terrains(self, dungeon: Dungeon, chosen: int) -> None:
        tileset = self._tileset()
        if self._is_stale(self.terrains, (dungeon.terrains, tileset)):
            swatches = [
                Swatch(index, terrain.title, image_icon(tileset.swatch(index, 32)))
                for index, terrain in enumerate(dungeon.terrains)
            ]
            no_paint = Swatch(UNPAINTED, Text("No Paint"), theme.icon("water-off-outline"))
            self.terrains.show_swatches([no_paint, *swatches])
        self.terrains.show_choice(chosen)

    def _show_types(self, dungeon: Dungeon, chosen: str) -> None:
        tileset, names = self._tileset(), [row.name for row in dungeon.types]
        if self._is_stale(self.types, (dungeon.types, tileset)):
            swatches = [
                Swatch(index, verbatim(row.name), image_icon(tileset.icon(row, 32)))
                for index, row in enumerate(dungeon.types)
            ]
            self.types.show_swatches(swatches)
        self.types.show_choice(names.index(chosen) if chosen in names else None)

    def _choose_type(self, index: int) -> None:
        self._toolkit.choose_thing(self._toolkit.document.committed.types[index].name)

    def _show_templates(self, dungeon: Dungeon, chosen: str) -> None:
        tileset = self._tileset()
        if self._is_stale(self.template, (dungeon.templates, tileset)):
            self.template.clear()
            for template in templates_of(dungeon):
                picture = template_picture(dungeon, template, tileset)
                self.template.addItem(image_icon(picture), template.name)
        self.template.setCurrentIndex(max(self.template.findText(chosen), 0))


class PlayBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.news, self.tally = _line(), _line("muted")
        self.tally.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 3, 10, 3)
        row.addWidget(self.news, stretch=3)
        row.addWidget(self.tally, stretch=2)

    def show_walk(self, walk: Walk) -> None:
        hint = Text("Walk with the arrows. Enter takes stairs, Esc stops.")
        self.news.setText(tr(walk.news or hint))
        self.news.setToolTip(as_tooltip(self.news.text()))
        set_role(self.news, "good" if walk.won else "")
        carried = ", ".join(tr(thing.title) for thing in walk.inventory)
        steps = tr(counted(walk.steps, "{count} step", "{count} steps"))
        self.tally.setText(f"{carried or tr('Empty hands')}  ·  {steps}")
        self.tally.setToolTip(as_tooltip(carried))
