"""How the user wants boards to look: the settings, and the skin that they name."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import DocumentError, Text
from workbench.io.images import SUFFIXES
from workbench_ui.sokoban.render.skins import SKINS, WAREHOUSE, load_skin
from workbench_ui.sokoban.render.view import ViewStyle
from workbench_ui.widgets.dialogs import choose_file, tell
from workbench_ui.widgets.path_watch import PathWatch
from workbench_ui.widgets.settings import Settings

DEAD_SQUARES, ISOMETRIC, SKIN = "sokoban.dead_squares", "sokoban.isometric", "sokoban.skin"


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent)
        self._parent, self._settings = parent, settings
        self.skin = WAREHOUSE
        self.skin_name = "warehouse"
        """One of `SKINS`, or the path of a file, which is read again when it changes."""
        self.notice: Text | None = None
        """Why the chosen skin is not the one in use."""
        self._watch = PathWatch(self)
        self._watch.changed.connect(self._load_skin)
        settings.changed.connect(self._setting_changed)
        self._load_skin()

    @property
    def style(self) -> ViewStyle:
        get = self._settings.get
        return ViewStyle(self.skin, get(DEAD_SQUARES, False), get(ISOMETRIC, False))

    def choose_skin(self, name: str) -> None:
        self._settings.set(SKIN, name)

    def choose_skin_file(self) -> None:
        folder = Path.home() if self.skin_name in SKINS else Path(self.skin_name).parent
        filters = {Text("Pictures"): SUFFIXES}
        if path := choose_file(self._parent, Text("Choose a Skin"), folder, filters):
            try:
                load_skin(str(path))
            except DocumentError as error:
                tell(self._parent, Text("This picture cannot be used as a skin."), error.text)
            else:
                self.choose_skin(str(path))

    def _load_skin(self) -> None:
        name = self._settings.get(SKIN, "warehouse")
        self._watch.watch(None if name in SKINS else Path(name))
        try:
            self.skin, self.skin_name, self.notice = load_skin(name), name, None
        except DocumentError as error:
            self.skin, self.skin_name = WAREHOUSE, "warehouse"
            self.notice = Text("The skin cannot be shown. {why}", why=error.text)
        self.changed.emit()

    def _setting_changed(self, key: str) -> None:
        if key == SKIN:
            self._load_skin()
        elif key in (DEAD_SQUARES, ISOMETRIC):
            self.changed.emit()
