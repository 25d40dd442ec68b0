"""The public calls on a game."""

import glob
import os
from collections import defaultdict
from os import PathLike
from pathlib import Path

from workbench.core import DocumentError, Output, Text
from workbench.core.arguments import checked
from workbench.core.errors import naming
from workbench.game import model
from workbench.game.checks.problems import open_findings
from workbench.game.drafting.draft import drafted, fit_of
from workbench.game.files import LDTK, GameFiles, read_files, split_pattern
from workbench.game.findings import record_text
from workbench.game.kind import example_folder
from workbench.game.linking import GameLink, links_of
from workbench.game.model import RULE_FILE, Game
from workbench.game.rule_text import inline, with_value
from workbench.game.walking import GamePlace, route_between
from workbench.grid.cells import Rect
from workbench.io.files import exists, read_file, same_file, write_file
from workbench.io.links import from_folder
from workbench.io.maps.tiled.blocking import AREA, EXCEPT, LEVELS, NOTHING, OUTSIDE, RULES
from workbench.io.storage import store_version
from workbench.io.toml import parse_toml, toml_text


@checked
def draft(folder: str | PathLike[str]) -> Game:
    """Infer the rules for the maps in a folder. Nothing is written."""
    if not Path(folder).is_dir():
        raise DocumentError(Text("there is no such folder"), path=Path(folder))
    return drafted(Path(folder).absolute() / RULE_FILE)


@checked
def init(folder: str | PathLike[str], start: tuple[str, tuple[int, int]] | None = None) -> Game:
    """Draft `workbench.toml` in a folder that has none. `start` is a map and a cell."""
    if os.path.lexists(file := Path(folder) / RULE_FILE):
        raise DocumentError(Text("this file is there already, and is never replaced"), path=file)
    game = draft(folder)
    game = start_at(game, *start) if start else game
    write_file(file, game.text.encode(errors="replace"))
    return game


@checked
def copy_example(folder: str | PathLike[str]) -> Game:
    """Put the example game into a folder that is new or empty."""
    source, target = example_folder(), Path(folder).absolute()
    if exists(target) and not (target.is_dir() and not any(target.iterdir())):
        raise DocumentError(Text("choose a folder that is new or empty"), path=Path(folder))
    for file in sorted(filter(Path.is_file, source.rglob("*"))):
        (copy := target / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        write_file(copy, read_file(file))
    return model.game_at(target / RULE_FILE, toml_text(read_file(target / RULE_FILE)))


@checked
def start_at(game: Game, map: str, cell: tuple[int, int]) -> Game:
    """Say in the rules where play starts."""
    x, y = _open_place(game, map, cell).cell
    return model.with_text(game, with_value(game.text, "start", {"map": map, "cell": f"{x},{y}"}))


@checked
def with_rules(game: Game, text: str) -> Game:
    """Read the game by another text of its rule file."""
    return model.with_text(game, text)


@checked
def refresh(game: Game) -> Game:
    """Read again the files that have changed. Only what depends on them is worked out anew."""
    return model.refreshed(game)


@checked
def fit(game: Game) -> list[str]:
    """Say how well the rules fit, in lines such as "3,651 of 3,752 doors resolve"."""
    return list(map(str, fit_of(game)))


@checked
def links(game: Game) -> tuple[GameLink, ...]:
    """List one link for each door and destination, and one each way for maps that touch."""
    return links_of(game)


@checked
def route(
    game: Game, start: tuple[str, tuple[int, int]], end: tuple[str, tuple[int, int]]
) -> list[GamePlace]:
    """Find a way between two places for a player who has every key, or else an empty list."""
    return route_between(game, _open_place(game, *start), _open_place(game, *end))


@checked
def accept(game: Game, reason: str = "") -> Game:
    """Record today's findings beside the rule file, so that `check` lists only new ones."""
    if (file := game.record_file) is None:
        raise DocumentError(Text("save the rules first"))
    store_version(
        Output(record_text(game, open_findings(game), reason).encode(errors="replace")), file
    )
    return model.refreshed(game)


@checked
def blocking(rules: str | PathLike[str], map: str | PathLike[str] | None = None) -> str:
    """Return the option `blocking` that reads a single map by a game's rule file.

    `map` is the map's file. Without it, only the `opens` that name no map apply.
    """
    file = Path(rules, RULE_FILE) if Path(rules).is_dir() else Path(rules)
    with naming(file):
        game = model.unread_game(toml_text(read_file(file)))
        content = parse_toml(game.text)
    prefixes = {"blocks": RULES, "ground": OUTSIDE + RULES}
    terms = [prefix + inline(content[key]) for key, prefix in prefixes.items() if content.get(key)]
    rows, opens = content.get("opens", []), game.rules.each_map.opens
    rows = rows if isinstance(rows, list) else [rows]
    levels = _levels_in(game, file, Path(map)) if map and any("map" in row for row in rows) else {}
    selectors = defaultdict(list)
    for row, rule in zip(rows, opens, strict=True):
        named = [iid for iid, name in levels.items() if rule.map.match(name, {}) is not None]
        if not named and row.get("map", "*") != "*":
            continue
        prefix = EXCEPT if len(named) == len(levels) else f"{LEVELS}{' '.join(named)}:{EXCEPT}"
        if isinstance(rule.where, Rect):
            terms.append(prefix + AREA + " ".join(str(each) for each in rule.where))
        else:
            selectors[prefix].append(row["at"])
    terms += (prefix + RULES + inline(own) for prefix, own in selectors.items())
    return ",".join(terms) or NOTHING


def _levels_in(game: Game, rule_file: Path, file: Path) -> dict[str, str]:
    """Name the maps in a file as a game does, or else as the file does. The keys are their iids."""
    folder = from_folder(game.folder, rule_file.absolute().parent)
    maps = read_files(folder, split_pattern(game.rules.maps)[1], GameFiles()).maps
    if file.suffix.lower() != LDTK:
        return {"": next((e.name for e in maps if same_file(Path(e.file), file)), file.stem)}
    names = {each.iid: each.name for each in maps}
    own = read_files(file.absolute().parent.as_posix(), glob.escape(file.name), GameFiles()).maps
    return {each.iid: names.get(each.iid, each.name) for each in own}


def _open_place(game: Game, name: str, cell: tuple[int, int]) -> GamePlace:
    if name not in game.floors:
        raise DocumentError(Text("the game has no map {name}", name=repr(name)))
    x, y = map(int, cell)
    if not game.survey(name).is_open((x, y)):
        raise DocumentError(Text("nobody can stand at ({x}, {y}) in {name}", x=x, y=y, name=name))
    return GamePlace(name, (x, y))
