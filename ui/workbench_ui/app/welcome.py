"""What the window shows while no document is open."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from workbench.io.catalog import Catalog
from workbench_resources import resource
from workbench_ui.editor.actions import ActionSet
from workbench_ui.widgets.basics import action_button, label
from workbench_ui.widgets.translate import tr

_CENTERED = Qt.AlignmentFlag.AlignCenter
_CARD = QSize(176, 104)


class Welcome(QWidget):
    def __init__(self, commands: ActionSet, catalog: Catalog) -> None:
        super().__init__()
        # Or it would take room from the docks even while it is hidden behind the tabs.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        logo = QLabel()
        logo.setPixmap(QIcon(str(resource("icons", "workbench.svg"))).pixmap(72))
        cards = QGridLayout()
        cards.setSpacing(12)
        for place, entry in enumerate(catalog.entries, start=1):
            card = action_button(commands[f"file.new.{entry.name}"])
            card.setObjectName("card")
            card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            card.setIconSize(QSize(44, 44))
            card.setFixedSize(_CARD)
            summary = label(tr(entry.summary), "muted")
            summary.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            summary.setFixedWidth(_CARD.width())
            cards.addWidget(card, 0, place)
            cards.addWidget(summary, 1, place)
        for edge in (0, len(catalog.entries) + 1):
            cards.setColumnStretch(edge, 1)
        others = QHBoxLayout()
        others.setAlignment(_CENTERED)
        for action_id in ("file.open", "help.examples"):
            others.addWidget(action_button(commands[action_id], labelled=True))
        column = QVBoxLayout(self)
        column.setSpacing(14)
        column.addStretch(2)
        hint = label(tr("Start a level, or drop a file here to open it."), "muted")
        for line in (logo, label("Level Workbench", "title"), hint):
            line.setAlignment(_CENTERED)
            column.addWidget(line)
        column.addLayout(cards)
        column.addLayout(others)
        column.addStretch(3)
