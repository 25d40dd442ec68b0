"""Following the maps of Tiled and LDtk that floors take their art from."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Text
from workbench.dungeon.formats.maps.imports import reloaded
from workbench.dungeon.model.dungeon import Dungeon
from workbench.io.links import is_followed
from workbench_ui.dungeon.render.linked_style import linked_art
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.widgets.dialogs import list_warnings
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.notice import Notice
from workbench_ui.widgets.path_watch import PathWatch

_RELOAD = Text("Reload the map")


class LinkedMaps(QObject):
    """Reads a map again when it is saved, as one undo step, and redraws changed pictures."""

    changed = Signal()
    """A tileset or a picture of the floor on show has changed."""

    def __init__(self, current: CurrentFloor, notice: Notice) -> None:
        super().__init__(notice)
        self._current, self._document, self._notice = current, current.document, notice
        self._said = ""
        self._reading = Job(self, _RELOAD)
        self._maps, self._pictures = PathWatch(self), PathWatch(self)
        self._maps.changed.connect(self._reload)
        self._pictures.changed.connect(self._redraw)
        self._document.stepped.connect(self._follow)
        current.switched.connect(self._follow)
        self._follow()
        if self._document.path:  # The maps may have changed while it was closed.
            self._reload()

    def _follow(self) -> None:
        paths = filter(is_followed, _map_files(self._document.committed))
        self._maps.watch(*map(Path, paths))
        shown = self._current.floor.layers
        self._pictures.watch(*(linked_art(shown).files if shown else ()))

    def _redraw(self) -> None:
        self._follow()
        self._say(self._of_the_pictures())
        self.changed.emit()
        if (shown := self._current.floor.layers) and shown.level:
            self._reload()  # LDtk's tiles keep their places in a sheet that has grown.

    def _of_the_pictures(self) -> Sequence[Text]:
        shown = self._current.floor.layers
        return linked_art(shown).warnings if shown else ()

    def _reload(self) -> None:
        before = self._document.committed

        def take(found: tuple[Dungeon, list[Text]]) -> None:
            if self._document.state is not before or self._document.computing:
                self._maps.remind_later()  # The user is at work.
                return
            self._document.commit(_RELOAD, found[0])
            self._say(found[1] or self._of_the_pictures())

        if _map_files(before):
            self._reading.start(lambda _: _with_maps_as_they_are(before), take)

    def _say(self, warnings: Sequence[Text]) -> None:
        """Show the warnings. With none, take back the earlier ones, and leave any other notice."""
        if warnings or self._notice.text() == self._said:
            self._said = list_warnings(warnings)
            self._notice.show_text(self._said)


def _map_files(dungeon: Dungeon) -> list[str]:
    """The maps that floors were imported from. What came back in an export waits for a merge."""
    links = (floor.layers for floor in dungeon.floors)
    return list(dict.fromkeys(each.path for each in links if each and each.blocking))


def _with_maps_as_they_are(dungeon: Dungeon) -> tuple[Dungeon, list[Text]]:
    warnings: list[Text] = []
    for path in _map_files(dungeon):
        try:
            dungeon = reloaded(dungeon, path, warnings)
        except DocumentError as error:
            warnings.append(Text("The map is shown as it was last read. {why}", why=error.text))
    return dungeon, warnings
