"""The game as a kind of document."""

import glob
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any, NoReturn

from workbench.core import (
    DocumentError,
    Format,
    Import,
    ImportRequest,
    Kind,
    Output,
    Parameters,
    Text,
    parameter,
)
from workbench.core.errors import naming
from workbench.game.checks.problems import problems
from workbench.game.drafting.draft import drafted, fit_of, of_world
from workbench.game.files import WORLD, split_pattern
from workbench.game.linking import links_of
from workbench.game.model import RULE_FILE, Game, game_at, refreshed, unread_game
from workbench.game.rule_text import with_value
from workbench.io.files import exists, read_file
from workbench.io.toml import toml_text

EXAMPLE = "workbench_resources", "examples", "lantern-isle"


@dataclass(frozen=True)
class GameOptions(Parameters):
    rules: str = parameter(
        "", Text("Rules"), Text("Another rule file, which is read as if it lay in this folder")
    )


DRAFTED = Text("These rules were drafted from the maps. Look them over, and save them.")


def read_game(request: ImportRequest) -> Game:
    path, is_world = request.path, request.path.suffix.lower() == WORLD
    with request.progress.active():
        if other := request.options.rules:
            with naming(Path(other)):
                text = unread_game(toml_text(read_file(Path(other)))).text
                return game_at(
                    path, with_value(text, "maps", glob.escape(path.name)) if is_world else text
                )
        if not is_world and (request.data or exists(path)):
            return game_at(path, toml_text(request.data))
        game = of_world(path) if is_world else drafted(path)
    if is_world:
        advice = Text("A world has no rules: its walls were guessed, and no door is known")
        request.warnings.append(advice)
    else:
        request.warnings.append(DRAFTED)
    return game


def write(game: Game, suffix: str) -> Output:
    """Write the rules. In another folder, `maps` is made to lead to the same maps."""
    folder, pattern = split_pattern(game.rules.maps)
    if posixpath.normpath(folder) == posixpath.normpath(game.folder):
        return Output(game.text.encode(errors="replace"))
    maps = f"{game.folder}/{pattern}".removeprefix("./")
    return Output(with_value(game.text, "maps", maps).encode(errors="replace"))


def describe(game: Game) -> dict[str, Any]:
    names = ("from_map", "cells", "to_map", "landings", "fault")
    return {
        "maps": game.maps,
        "links": [{name: getattr(link, name) for name in names} for link in links_of(game)],
        "fit": [str(line) for line in fit_of(game)],
    }


def example_folder() -> Path:
    return Path(str(files(EXAMPLE[0]).joinpath(*EXAMPLE[1:])))


def example() -> Game:
    file = example_folder() / RULE_FILE
    return game_at(file, toml_text(read_file(file)))


def relink(game: Game, convert: Callable[[str], str]) -> Game:
    folder = convert(game.folder)
    return game if folder == game.folder else replace(game, folder=folder)


def _refuse_new(*parameters: object) -> NoReturn:
    raise DocumentError(Text("a game is made of your own maps; `workbench init` drafts its rules"))


KIND = Kind[Game](
    name="game",
    formats=(Format(".toml", Text("Rules of a game")),),
    parameters=Parameters,
    generate=_refuse_new,
    new=_refuse_new,
    example=example,
    read=lambda data, suffix: unread_game(toml_text(data)),
    write=write,
    problems=problems,
    describe=describe,
    imports=(
        Import((".toml",), read_game, GameOptions, saves_back=True),
        Import((WORLD,), read_game, GameOptions),
    ),
    relink=relink,
    opened=lambda game: game if game.surveys else refreshed(game),
    map_files=lambda game: (k for k, size in game.files.sizes.items() if isinstance(size, tuple)),
)
