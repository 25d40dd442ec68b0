"""Which tiles show each terrain, material or type: the user's rules, over a kind's preset."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from msgspec import Meta

from workbench.core import limits
from workbench.core.derived import derived
from workbench.core.model.sheets import Frame
from workbench.core.records import LAST_ID, Unknown

Edges = Literal["none", "sides", "blob", "corners"]
"""What a tile depends on: nothing, four sides (16 tiles), sides and corners (47), or corners."""
SURROUNDED = 255
MOST_RULES = 1024
MOST_TILES = 4096
"""The most tiles of one rule."""


@dataclass(frozen=True)
class TileChoice:
    """A tile of a rule, and where it is used."""

    frame: Frame
    case: Annotated[int, Meta(ge=0, le=SURROUNDED)] = SURROUNDED
    """Where the same ground goes on: 1 for north, and twice that for each step clockwise."""
    weight: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    """The tile's share among those of the same case."""


@dataclass(frozen=True)
class TileRule:
    """The tiles of one terrain, material or type."""

    subject: str
    """The kind's key for what is shown, such as `terrain:water`."""
    tiles: Annotated[tuple[TileChoice, ...], Meta(max_length=MOST_TILES)] = ()
    edges: Edges = "none"
    joins: Annotated[tuple[str, ...], Meta(max_length=MOST_RULES)] = ()
    """Other subjects toward which it shows no edge."""
    lies_on: str = ""
    """The subject that shows through where its tiles are transparent."""
    unknown: Unknown = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class TileRules:
    """All that says how a document is drawn in tiles. It is true if any rule has a tile."""

    rules: Annotated[tuple[TileRule, ...], Meta(max_length=MOST_RULES)] = ()
    tilesets: Annotated[tuple[str, ...], Meta(max_length=limits.SHEETS)] = ()
    """Links to the Tiled tilesets that the sheets came from, for exports to refer to."""
    preset: Annotated[int, Meta(ge=0, le=LAST_ID)] = 0
    """What has no rule is drawn by the kind's preset, from the sheet that has this id and the
    layout of the kind's template. With 0, it is drawn from the built-in art."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    def __bool__(self) -> bool:
        return bool(self.by_subject)

    @property
    @derived
    def by_subject(self) -> Mapping[str, TileRule]:
        """The rules that have a tile."""
        return {rule.subject: rule for rule in self.rules if rule.tiles}

    @property
    @derived
    def frames(self) -> tuple[Frame, ...]:
        """Every frame that is used, once."""
        return tuple(dict.fromkeys(tile.frame for rule in self.rules for tile in rule.tiles))

    @property
    def sheet_ids(self) -> set[int]:
        """The ids of the sheets that are used."""
        return {self.preset, *(frame.sheet for frame in self.frames)} - {0}

    def with_rule(self, rule: TileRule) -> "TileRules":
        """Put a rule in place of the one for its subject."""
        rules = {each.subject: each for each in (*self.rules, rule)}
        return replace(self, rules=tuple(rules.values()))

    def renamed(self, subjects: Mapping[str, str]) -> "TileRules":
        """Give these subjects their new keys. An empty key removes one."""

        def kept(keys: Iterable[str]) -> tuple[str, ...]:
            return tuple(filter(None, (subjects.get(key, key) for key in keys)))

        rules = tuple(
            replace(
                rule,
                subject=subject,
                joins=kept(rule.joins),
                lies_on=subjects.get(rule.lies_on, rule.lies_on),
            )
            for rule in self.rules
            for subject in kept([rule.subject])
        )
        return self if rules == self.rules else replace(self, rules=rules)

    def with_sheet_ids(self, ids: Mapping[int, int]) -> "TileRules":
        """Give the sheets these other ids. Tiles of any sheet that is not named are dropped."""
        kept = (frame for frame in self.frames if frame.sheet in ids)
        moved = self.with_frames({frame: replace(frame, sheet=ids[frame.sheet]) for frame in kept})
        return replace(moved, preset=ids.get(self.preset, 0))

    def with_frames(self, frames: Mapping[Frame, Frame]) -> "TileRules":
        """Replace each frame by its entry in `frames`. Tiles that have none are dropped."""

        def moved(rule: TileRule) -> TileRule:
            kept = (tile for tile in rule.tiles if tile.frame in frames)
            return replace(rule, tiles=tuple(replace(t, frame=frames[t.frame]) for t in kept))

        return replace(self, rules=tuple(map(moved, self.rules)))

    def relinked(self, convert: Callable[[str], str]) -> "TileRules":
        """Convert the links to tilesets, as `Kind.relink` does."""
        tilesets = tuple(map(convert, self.tilesets))
        return self if tilesets == self.tilesets else replace(self, tilesets=tilesets)
