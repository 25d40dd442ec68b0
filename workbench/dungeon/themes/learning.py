"""Learning a theme from the maps that floors were imported from."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

import numpy as np

from workbench.art.ldtk import is_laid_by_rules, with_auto_rules
from workbench.art.props import allowed_props, with_props_found
from workbench.art.samples import (
    PaintedMap,
    TilePixels,
    ground_named,
    read_samples,
    with_floorlike,
    with_liquids,
    with_outside_walled,
    with_overhangs,
    with_rooms_understood,
    with_veils,
    with_walllike,
)
from workbench.art.style import style_of
from workbench.art.theme_file import ThemeWithArt
from workbench.art.themes import LAVA, MOST_GROUNDS, WATER, GroundClass, Theme
from workbench.core import DocumentError, Parameters, Text, counted, parameter, verbatim
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import CORRIDOR, TITLES

_GUESSED_GROUNDS = 4
"""The number of grounds that are kept free for those that learning finds by itself."""


@dataclass(frozen=True)
class LearningOptions(Parameters):
    above: str = parameter(
        "",
        Text("Over the player"),
        Text("The lowest layer that is drawn over the player; with none, the names tell"),
    )
    without: str = parameter(
        "", Text("Leave out layers"), Text("Names of layers, with commas between them")
    )
    levels: str = parameter(
        "", Text("Levels"), Text("The levels of LDtk to learn from, with commas; with none, all")
    )
    method: str = parameter(
        "auto",
        Text("Dress by"),
        Text("The samples' tiles, or the auto-layer rules of an LDtk project"),
        choices={
            "auto": Text("The rules, if they lay most tiles"),
            "tiles": Text("The samples' tiles"),
            "rules": Text("LDtk's rules"),
        },
    )


def learn_theme(name: str, sources: Sequence[Dungeon], options: LearningOptions) -> ThemeWithArt:
    """Learn from the imported floors of these dungeons, as their terrain now is."""
    learned = read_theme(name, sources, options)
    if learned.theme.is_learned:
        style_of(learned.theme)
    return learned


def read_theme(name: str, sources: Sequence[Dungeon], options: LearningOptions) -> ThemeWithArt:
    """Learn a theme, even from samples that lack floor or walls until the user corrects them."""
    if not all(isinstance(each, Dungeon) for each in sources):
        raise DocumentError(Text("a theme is learned from maps of Tiled or LDtk, seen from above"))
    wanted = _listed(options.levels)
    floors = [
        (dungeon, index, link)
        for dungeon in sources
        for index, floor in enumerate(dungeon.floors)
        if (link := floor.layers) and not link.overlay
        if not (wanted and link.level) or floor.name in wanted
    ]
    if unknown := set(wanted) - {dungeon.floors[index].name for dungeon, index, _ in floors}:
        raise DocumentError(Text("no level is called {name}", name=repr(min(unknown))))
    if not floors:
        raise DocumentError(Text("there is no painted map of Tiled or LDtk to learn from"))
    maps = [
        PaintedMap(sample_name(each.floors[at]), link.read(), each.walkable(at))
        for each, at, link in floors
    ]
    theme, art = read_samples(name, maps, options.above, _listed(options.without))
    theme = _with_terrains(theme, [(dungeon, index) for dungeon, index, _ in floors])
    levels = [(link.path, link.level) for _, _, link in floors]
    if options.method == "rules" or (options.method == "auto" and is_laid_by_rules(levels)):
        return ThemeWithArt(*with_auto_rules(theme, art, levels))
    if not (painted := tuple(each for each in theme.samples if each.art.frames)):
        raise DocumentError(Text("{name} shows no tiles to learn from", name=maps[0].name))
    theme, pixels = replace(theme, samples=painted), TilePixels(art)
    theme = with_rooms_understood(with_liquids(with_outside_walled(theme), pixels))
    for noted in (with_veils, with_overhangs, with_floorlike, with_walllike):
        theme = noted(theme, pixels)
    with suppress(DocumentError):  # With no floor or no wall, nothing is known to be a prop.
        theme = with_props_found(theme, pixels)
    return ThemeWithArt(theme, art)


def sample_name(floor: Floor) -> str:
    return floor.name or Path(floor.layers.path if floor.layers else "").stem


def _listed(names: str) -> list[str]:
    return list(filter(None, map(str.strip, names.split(","))))


def _with_terrains(theme: Theme, floors: Sequence[tuple[Dungeon, int]]) -> Theme:
    """Make a class of each terrain that was painted or that LDtk names, but for the plain walls."""
    named: list[tuple[GroundClass, int, int]] = []
    for sample, (dungeon, index) in enumerate(floors):
        counts = np.bincount(dungeon.floors[index].tiles.ravel()).tolist()
        used = (at for at, number in enumerate(counts) if number and at > CORRIDOR)
        for at, terrain in ((at, dungeon.terrains[at]) for at in used):
            ground = ground_named(terrain.name, terrain.walkable)
            if ground in (WATER, LAVA) or not terrain.is_wall:
                named.append((ground, sample, at))
    classes, grounds = list(theme.grounds), [each.grounds.copy() for each in theme.samples]
    for ground, sample, at in named:
        if ground not in classes and len(classes) < MOST_GROUNDS - _GUESSED_GROUNDS:
            classes.append(ground)
        if ground in classes:
            dungeon, index = floors[sample]
            grounds[sample][dungeon.floors[index].tiles == at] = classes.index(ground)
    samples = (each.with_grounds(g) for each, g in zip(theme.samples, grounds, strict=True))
    return replace(theme, grounds=tuple(classes), samples=tuple(samples))


def _joined(first: Text, second: Text) -> Text:
    return Text("{first}, {second}", first=first, second=second)


def summary(theme: Theme) -> list[Text]:
    """Say what a theme knows, a line for each thing."""
    if not theme.is_learned:
        rules = len(theme.tileset.by_subject) + sum(len(each.rules) for each in theme.auto_layers)
        return [counted(rules, "{count} rule", "{count} rules")]
    style = style_of(theme)
    passage, across, down = style.measures
    grounds = zip(theme.grounds, style.known_grounds, strict=True)
    known = [TITLES.get(each.name) or verbatim(each.name) for each, has in grounds if has]
    return [
        Text(
            "Different cells: {count}. Props: {props}",
            count=len(style.stacks),
            props=len(allowed_props(theme)),
        ),
        Text("Terrains: {names}", names=reduce(_joined, known) if known else ""),
        Text(
            "Passages are {passage} wide. Walls are {across} thick across and {down} down",
            passage=passage,
            across=across,
            down=down,
        ),
    ]
