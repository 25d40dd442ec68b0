"""A game: a rule file, and other people's maps as it reads them."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar

from workbench.core import Text
from workbench.core.derived import derived
from workbench.core.errors import naming
from workbench.game.files import GameFiles, read_files, split_pattern
from workbench.game.rule_text import by_line
from workbench.game.rules import Acceptance, Rules, read_accepted, read_rules
from workbench.game.survey import MapSurvey
from workbench.io import links
from workbench.io.files import exists, read_file
from workbench.io.maps.tiled.selectors import RuleError
from workbench.io.toml import parse_toml, toml_text

RULE_FILE = "workbench.toml"


@dataclass(frozen=True, eq=False)
class Game:
    kind: ClassVar[str] = "game"

    text: str
    """The rule file, with its comments."""
    rules: Rules
    folder: str
    """The fixed folder of the rules' `maps`, as a link."""
    file: str = ""
    """The rule file, where the game has one."""
    files: GameFiles = field(default_factory=GameFiles, repr=False)
    surveys: tuple[MapSurvey, ...] = field(default=(), repr=False)
    recorded: tuple[Acceptance, ...] = ()
    """What `check --accept` has written beside the rule file."""

    @property
    @derived
    def floors(self) -> dict[str, int]:
        """The index of each map, by its name."""
        return {each.name: index for index, each in enumerate(self.surveys)}

    @property
    def maps(self) -> list[str]:
        return list(self.floors)

    def survey(self, name: str) -> MapSurvey:
        return self.surveys[self.floors[name]]

    @property
    def record_file(self) -> Path | None:
        return Path(self.file).with_suffix(".accepted.toml") if self.file else None


def unread_game(text: str) -> Game:
    """Make a game of its rules alone. Its folder is still as they spell it."""
    with by_line(text):
        rules = read_rules(parse_toml(text))
    return Game(text, rules, split_pattern(rules.maps)[0])


def game_at(file: Path, text: str, earlier: Game | None = None) -> Game:
    """Read the game that a rule file at this place would describe."""
    game = unread_game(text)
    folder = links.from_folder(game.folder, file.parent)
    return refreshed(replace(game, folder=folder, file=file.as_posix()), earlier)


def with_text(game: Game, text: str) -> Game:
    """Give a game other rules."""
    if text == game.text:
        return game
    return game_at(Path(game.file or f"{game.folder}/{RULE_FILE}"), text, game)


def refreshed(game: Game, earlier: Game | None = None) -> Game:
    """Read what has changed on disk. What `earlier` has read and worked out is used again."""
    earlier, rules = earlier or game, game.rules.each_map
    files = read_files(game.folder, split_pattern(game.rules.maps)[1], earlier.files)
    if not files.maps:
        with by_line(game.text):
            cause = Text("no map is found by {pattern}", pattern=repr(game.rules.maps))
            raise RuleError(cause, ("maps",))
    recorded = _recorded(game.record_file)
    if files is game.files and recorded == game.recorded:
        return game
    known = {each.map: each for each in earlier.surveys} if earlier.rules.each_map == rules else {}
    surveys = tuple(known.get(each) or MapSurvey(each, rules) for each in files.maps)
    return replace(game, files=files, surveys=surveys, recorded=recorded)


def _recorded(file: Path | None) -> tuple[Acceptance, ...]:
    if not (file and exists(file)):
        return ()
    with naming(file), by_line(text := toml_text(read_file(file))):
        return read_accepted(parse_toml(text))
