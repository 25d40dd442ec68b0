"""The part of the dungeon's editor that its actions work on."""

from abc import abstractmethod

from workbench.dungeon.model.dungeon import Dungeon
from workbench_ui.dungeon.panels.timeline import Timeline
from workbench_ui.dungeon.render.tileset import Tileset, tileset_for
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.dungeon.services.play_test import PlayTester
from workbench_ui.dungeon.tools.toolkit import ISOMETRIC, Toolkit
from workbench_ui.editor.canvas_editor import CanvasEditor


class DungeonTab(CanvasEditor[Dungeon]):
    """A base class, and not a protocol, since the actions open dialogs over it."""

    current: CurrentFloor
    toolkit: Toolkit
    playing: PlayTester
    timeline: Timeline
    in_ink = False
    """Whether this tab shows the drawn map. It hides a theme, so it is no setting for all tabs."""

    @property
    def isometric(self) -> bool:
        return self.tools.current == ISOMETRIC

    @property
    @abstractmethod
    def shows_plan(self) -> bool: ...

    @abstractmethod
    def show_plan(self, wanted: bool) -> None:
        """Show or hide the plan's editor, above the map."""

    @abstractmethod
    def show_in_ink(self, wanted: bool) -> None: ...

    def tileset(self) -> Tileset:
        return tileset_for(self.document.state, self.art_store.pictures)
