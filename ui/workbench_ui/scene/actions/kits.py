"""Adding kits to a scene, following their files, and saving its own as one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from workbench.core import Progress, Text, counted
from workbench.scene.kits import sharing
from workbench.scene.model import SPRITE
from workbench_ui.editor.actions import Action
from workbench_ui.scene.panels.palette import ObjectPalette
from workbench_ui.scene.tools.base import ToolParts
from workbench_ui.widgets.dialogs import choose_files, choose_folder, choose_target, list_warnings
from workbench_ui.widgets.notice import Notice
from workbench_ui.widgets.path_watch import PathWatch
from workbench_ui.widgets.translate import tr

_FOLDER_SETTING = "scene.sprite_folder"
_KIT = Text("Kit")


class Kits:
    def __init__(self, parts: ToolParts, palette: ObjectPalette, notice: Notice) -> None:
        self._document, self._parent = parts.document, parts.view.canvas
        self._settings, self._palette, self._notice = parts.options.settings, palette, notice
        self._watch = PathWatch(self._parent)
        self._watch.changed.connect(self._follow)
        self._document.stepped.connect(self._watch_files)
        self._watch_files()

    @property
    def folder(self) -> Path:
        """Where art was last taken from."""
        return Path(self._settings.get(_FOLDER_SETTING, str(self._document.folder)))

    @property
    def has_art(self) -> bool:
        return bool(self._document.state.sprites or self._document.state.tileset)

    def remember(self, path: Path) -> None:
        self._settings.set(_FOLDER_SETTING, str(path.parent))

    def add_folder(self) -> None:
        if folder := choose_folder(self._parent, Text("Choose a Folder of Pictures"), self.folder):
            self.add([folder])

    def add_file(self) -> None:
        filters = {Text("Kits and Tiled tilesets"): (sharing.SUFFIX, ".tsx", ".tsj")}
        for path in choose_files(self._parent, Text("Add a Kit"), self.folder, filters):
            self.add([path])

    def take_dropped(self, paths: Sequence[Path]) -> list[Path]:
        """Add the art among dropped files, and give back the others. A game's folder is not art."""
        from workbench.scene.kits.pictures import SUFFIXES

        def is_art(path: Path) -> bool:
            if path.is_dir():
                return not (path / "workbench.toml").exists()
            return path.suffix.lower() in SUFFIXES

        files = [each for each in paths if each.suffix.lower() == sharing.SUFFIX]
        art = [each for each in paths if each not in files and is_art(each)]
        for file in files:
            self.add([file])
        if art:
            self.add(art)
        return [each for each in paths if each not in (*files, *art)]

    def add(self, paths: Sequence[Path]) -> None:
        # Imported late, so that the window's first paint does not wait for Pillow.
        from workbench.scene.kits.pictures import read_kit

        before, warnings = self._document.committed, list[Text]()
        self.remember(paths[0])

        def read(progress: Progress) -> tuple[sharing.SpriteKit, str]:
            with progress.active():
                return read_kit(paths, before.layout.projection, warnings)

        if found := self._document.wait_for(Text("Reading pictures"), read):
            kit, link = found
            warnings += sharing.room_warnings(before, kit)
            take = partial(sharing.with_kit, kit=kit, link=link)
            if self._document.edit(Text("Add kit"), take, wait=True):
                added = self._document.committed.sprites[len(before.sprites) :]
                if added:
                    self._palette.choose(SPRITE, added[0].id)
                told = counted(
                    len(added), "{count} sprite was added.", "{count} sprites were added."
                )
                self._notice.show_text(
                    f"{tr(told)}\n{list_warnings(warnings)}" if warnings or not added else ""
                )

    def save(self) -> None:
        document = self._document
        links = [each.path for each in document.committed.kits]
        suggestion = (
            Path(links[-1])
            if links
            else document.folder / f"{Path(document.name).stem}{sharing.SUFFIX}"
        )
        if path := choose_target(
            self._parent, Text("Save the Kit"), suggestion, {sharing.SUFFIX: _KIT}
        ):
            document.edit(Text("Save the Kit"), partial(sharing.save_kit, path=path), wait=True)

    def _watch_files(self) -> None:
        self._watch.watch(*sharing.kit_files(self._document.committed))

    def _follow(self) -> None:
        if self._parent.dragging or self._document.computing:
            self._watch.remind_later()
        else:
            self._document.edit(Text("Take the kit's changes"), sharing.with_kits_followed)


_on_kit = partial(Action[Kits], group=Text("Sprites"), submenu=True, edits=True)

KIT_ACTIONS: tuple[Action[Kits], ...] = (
    _on_kit(
        "scene.add_kit",
        Text("Add a Folder…"),
        Text("Make sprites of all the pictures in a folder. You can also drop it on the window"),
        Kits.add_folder,
        shortcut="Ctrl+Shift+I",
        icon="folder-plus-outline",
    ),
    _on_kit(
        "scene.add_kit_file",
        Text("Add a Kit or a Tileset…"),
        Text("Take the sprites of a kit's file, or of a Tiled tileset"),
        Kits.add_file,
        icon="package-variant",
    ),
    _on_kit(
        "scene.save_kit",
        Text("Save as a Kit…"),
        Text("Write the sprites and their boxes to a file that other scenes can share"),
        Kits.save,
        icon="package-variant-closed",
        enabled=lambda it: it.has_art,
    ),
)
