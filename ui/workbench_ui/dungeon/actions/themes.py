"""Learning, opening, saving and changing themes, and their props."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from workbench.art import theme_file
from workbench.art.theme_file import ThemeWithArt
from workbench.art.themes import Prop, Theme
from workbench.core import Progress, Text
from workbench.core.model.sheets import with_sheets
from workbench.core.model.tables import unused_name
from workbench.dungeon.formats.maps.imports import SUFFIXES
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import BUILT_IN_THEMES
from workbench.dungeon.themes import edits, suiting
from workbench.dungeon.themes.dressing import props_of
from workbench.dungeon.themes.learning import LearningOptions, read_theme
from workbench.io import documents
from workbench.kind_table import KINDS
from workbench_resources import resource
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.panels.learning import LEARNING, LearningDialog
from workbench_ui.dungeon.panels.own_tiles import ask_own_tiles
from workbench_ui.dungeon.panels.themes import THEMES, name_in_use, theme_in_use
from workbench_ui.dungeon.tools.toolkit import PLACE_PROP
from workbench_ui.editor.actions import Action, Menu, switch
from workbench_ui.editor.tileset.cutting import Densities, PropDialog
from workbench_ui.widgets.dialogs import ask, choose_file, choose_files, choose_target, run_dialog
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.translate import tr

SEAMS = "dungeon.seams"
_CHANGE = Text("Change theme")


def _new_name(editor: DungeonTab, name: str) -> str:
    own = (each.name for each in editor.document.committed.themes)
    return unused_name(name, [*BUILT_IN_THEMES, *own])


def _named(shared: ThemeWithArt, name: str) -> ThemeWithArt:
    return replace(shared, theme=replace(shared.theme, name=name))


def _take(editor: DungeonTab, shared: ThemeWithArt) -> None:
    """Add a theme and use it: on the selection, or the floor, or on all if it is the first."""
    area = editor.toolkit.area

    def added(old: Dungeon, floor: int) -> Dungeon:
        dungeon, name = edits.add_theme(old, shared), edits.name_for(shared.theme)
        if area or old.themes:
            return edits.set_theme(dungeon, floor, name, area)
        return edits.set_theme_everywhere(edits.set_theme(dungeon, floor, name), name)

    editor.current.edit(Text("Add theme"), added)
    editor.host.bring_forward(THEMES)


def _learn(editor: DungeonTab) -> None:
    filters = {Text("Maps of Tiled and LDtk"): SUFFIXES}
    paths = choose_files(editor, Text("Choose Painted Maps"), editor.document.folder, filters)
    _learn_from(editor, paths)


def _learn_the_example(editor: DungeonTab) -> None:
    _learn_from(editor, sorted(resource("examples", "mossy-cave").glob("*.tmx")), tr("Mossy cave"))


def _learn_from(editor: DungeonTab, paths: list[Path], title: str = "") -> None:
    def learn(progress: Progress) -> tuple[list[Dungeon], ThemeWithArt]:
        sources = [documents.recognise(KINDS, path).open({}, progress).state for path in paths]
        return sources, read_theme(name, sources, LearningOptions())

    if paths and editor.document.settle():
        name, dungeon = _new_name(editor, title or paths[0].stem), editor.document.committed
        if found := editor.document.wait_for(LEARNING, learn):
            dialog = LearningDialog(editor, found[1], dungeon, editor.current.index, found[0])
            if run_dialog(dialog):
                learned = dialog.learned
                _take(editor, _named(learned, _new_name(editor, learned.theme.name)))


def _assigned(editor: DungeonTab, theme: Theme) -> ThemeWithArt | None:
    dungeon = replace(editor.document.committed, tileset=theme.tileset)
    if chosen := ask_own_tiles(editor, dungeon, editor.document.folder, things=False):
        links = tuple(dict.fromkeys((*theme.tileset.tilesets, *chosen[0].tilesets)))
        return ThemeWithArt(replace(theme, tileset=replace(chosen[0], tilesets=links)), chosen[1])
    return None


def _assign(editor: DungeonTab) -> None:
    if editor.document.settle() and (made := _assigned(editor, Theme())) and made.theme.tileset:
        sheet = next(each for each in made.art if each.id in made.theme.sheet_ids)
        name = _new_name(editor, sheet.name.strip() or tr("Theme"))
        _take(editor, _named(made, name))


def _revise(editor: DungeonTab, theme: Theme) -> None:
    dungeon = editor.document.committed
    if not theme.samples:
        revised = _assigned(editor, theme)
    else:
        own = tuple(each for each in dungeon.art if each.id in theme.sheet_ids)
        dialog = LearningDialog(editor, ThemeWithArt(theme, own), dungeon, editor.current.index)
        revised = dialog.learned if run_dialog(dialog) else None
    if not revised:
        return
    name = edits.name_for(revised.theme)
    if name != theme.name:
        name = _new_name(editor, name)
    shared = _named(revised, name)
    editor.document.edit(
        Text("Edit theme"),
        lambda old: edits.add_theme(edits.rename_theme(old, theme.name, name), shared),
    )


def _open(editor: DungeonTab) -> None:
    title = Text("Open a Theme")
    filters = {Text("Theme"): theme_file.SUFFIXES}
    if path := choose_file(editor, title, editor.document.folder, filters):
        shared = editor.document.wait_for(title, lambda _: theme_file.load_theme(path))
        if shared and (name := _name_to_open_by(editor, edits.name_for(shared.theme))):
            _take(editor, _named(shared, name))


def _name_to_open_by(editor: DungeonTab, name: str) -> str | None:
    """Ask whether a theme is to replace the dungeon's own of that name. None cancels."""
    if (free := _new_name(editor, name)) == name:
        return name
    answers = {Text("Keep Both"): free, Text("Replace"): name, Text("Cancel"): None}
    question = Text("This dungeon has a theme called {name} already.", name=name)
    detail = Text("Replacing it drops your corrections to it, and dresses its floors anew.")
    return answers[ask(editor, question, detail, *answers)]


def _save(editor: DungeonTab, theme: Theme) -> None:
    title, document = Text("Save the Theme"), editor.document
    suggestion = document.folder / f"{theme.name.replace('/', ' ')}{theme_file.SUFFIX}"
    if path := choose_target(editor, title, suggestion, {theme_file.SUFFIX: Text("Theme")}):
        shared = ThemeWithArt(theme, document.committed.art)
        document.wait_for(title, lambda _: shared.save(path))


def _cut_prop(editor: DungeonTab, theme: Theme) -> None:
    sheets = [
        pair for key, pair in editor.art_store.pictures.sheets.items() if key in theme.sheet_ids
    ]
    taken = props_of(editor.document.committed)
    dialog = PropDialog(editor, sheets, unused_name(tr("Prop"), taken), editor.document.folder)
    if run_dialog(dialog):
        dungeon = editor.document.committed
        art, ids = with_sheets(dungeon.art, [dialog.sheet], dungeon.next_id)
        prop = dialog.prop(ids[dialog.sheet.id])
        prop = replace(prop, name=unused_name(prop.name, taken))
        more = replace(theme, props=(*theme.props, prop))
        editor.document.edit(Text("Cut prop"), partial(edits.put_theme, theme=more, art=art))
        editor.toolkit.choose(prop=prop.name)
        editor.tools.choose(PLACE_PROP)


def _chosen_prop(editor: DungeonTab) -> Prop | None:
    props = (theme_in_use(editor.toolkit) or Theme()).props
    return next((each for each in props if each.name == editor.toolkit.choices.prop), None)


def _revise_prop(editor: DungeonTab, theme: Theme) -> None:
    if prop := _chosen_prop(editor):
        old = Densities(prop.by_walls, prop.in_the_open)
        if new := ask_parameters(
            editor, Text("How Dense"), Text("OK"), old, "dungeon-themes.md#props"
        ):
            props = (replace(e, **vars(new)) if e is prop else e for e in theme.props)
            revised = replace(theme, props=tuple(props))
            editor.document.edit(Text("Change prop"), partial(edits.put_theme, theme=revised))


def _remove_prop(editor: DungeonTab, theme: Theme) -> None:
    prop = _chosen_prop(editor)
    fewer = replace(theme, props=tuple(each for each in theme.props if each is not prop))
    editor.document.edit(Text("Remove prop"), partial(edits.put_theme, theme=fewer))


def _suit(editor: DungeonTab) -> None:
    editor.current.edit(Text("Generate to Suit the Theme"), suiting.better_suited)


def _scatter(editor: DungeonTab) -> None:
    scatter = partial(edits.scatter_props, seed=secrets.randbelow(2**16))
    editor.current.edit(Text("Scatter props"), scatter, supersedes=True)


_action = partial(Action[DungeonTab], group=Text("Themes"), menu=Menu.NONE, edits=True)


def _on_the_theme(
    name: str, text: Text, hint: Text, run: Callable[[Any, Theme], object], icon: str, **more: Any
) -> Action[DungeonTab]:
    """An action on the own theme of the selection or the floor."""

    def with_theme(editor: DungeonTab) -> None:
        if editor.document.settle() and (theme := theme_in_use(editor.toolkit)):
            run(editor, theme)

    more.setdefault("enabled", lambda editor: theme_in_use(editor.toolkit) is not None)
    return _action(f"dungeon.{name}", text, hint, with_theme, icon=icon, **more)


ACTIONS: tuple[Action[DungeonTab], ...] = (
    _action(
        "dungeon.theme.learn",
        Text("Learn a Theme…"),
        Text("Dress the dungeon like maps that you painted in Tiled or LDtk"),
        _learn,
        icon="auto-fix",
        menu=Menu.KIND,
        submenu=True,
    ),
    _action(
        "dungeon.theme.example",
        Text("Try an Example Theme…"),
        Text("Learn a theme from two maps of a cave that come with the program"),
        _learn_the_example,
        icon="lightbulb-on-outline",
        menu=Menu.KIND,
        submenu=True,
    ),
    _action(
        "dungeon.theme.assign",
        Text("Assign a Theme…"),
        Text("Make a theme by clicking the tiles of each terrain"),
        _assign,
        icon="view-grid-plus-outline",
        menu=Menu.KIND,
        submenu=True,
    ),
    _action(
        "dungeon.theme.open",
        Text("Open a Theme…"),
        Text("Dress the dungeon in a theme that was saved"),
        _open,
        icon="folder-open-outline",
        menu=Menu.KIND,
        submenu=True,
    ),
    _action(
        "dungeon.theme.everywhere",
        Text("Use It on All Floors"),
        Text("Give this theme to every floor that has no art of its own"),
        lambda editor: editor.document.edit(
            _CHANGE, partial(edits.set_theme_everywhere, name=name_in_use(editor.toolkit))
        ),
        icon="layers-triple-outline",
        enabled=lambda editor: editor.current.count > 1,
    ),
    _on_the_theme(
        "theme.revise",
        Text("Edit the Theme…"),
        Text("Correct what its samples were read as, or which tiles are assigned"),
        _revise,
        "pencil-outline",
    ),
    _on_the_theme(
        "theme.save",
        Text("Save the Theme…"),
        Text("Write it as a file that other dungeons can open"),
        _save,
        "content-save-outline",
    ),
    _on_the_theme(
        "theme.remove",
        Text("Remove the Theme"),
        Text("Take it and its props out of this dungeon"),
        lambda editor, theme: editor.document.edit(
            Text("Remove theme"), partial(edits.remove_theme, name=theme.name)
        ),
        "delete-outline",
    ),
    _on_the_theme(
        "theme.suit",
        Text("Generate to Suit the Theme"),
        Text("Choose the parameters that give the passages and walls that the theme needs"),
        lambda editor, _: _suit(editor),
        "arrow-expand-horizontal",
        enabled=lambda editor: (
            editor.current.floor.is_generated
            and (theme_in_use(editor.toolkit) or Theme()).is_learned
        ),
    ),
    _action(
        "dungeon.props.scatter",
        Text("Scatter Props"),
        Text("Strew the rooms with the theme's props, as densely as its artist did"),
        _scatter,
        icon="grain",
        enabled=lambda editor: bool((theme_in_use(editor.toolkit) or Theme()).props),
    ),
    _on_the_theme(
        "props.cut",
        Text("Cut a Prop…"),
        Text("Make a prop of some tiles of a sheet"),
        _cut_prop,
        "content-cut",
    ),
    _on_the_theme(
        "props.revise",
        Text("How Dense…"),
        Text("Say how many of the chosen prop are scattered"),
        _revise_prop,
        "tune-variant",
        enabled=lambda editor: _chosen_prop(editor) is not None,
    ),
    _on_the_theme(
        "props.remove",
        Text("Remove the Prop"),
        Text("Take the chosen prop out of the theme and off the map"),
        _remove_prop,
        "delete-outline",
        enabled=lambda editor: _chosen_prop(editor) is not None,
    ),
    switch(
        SEAMS,
        Text("Seams"),
        Text("Show the tiles that do not fit, the floor that they hide, and those set by hand"),
        group=Text("Overlays"),
        icon="vector-difference",
    ),
)
