"""The tables of a planet, which the user can change: biomes, resources, players and regions."""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.core import DocumentError, Text, limits, parameter, verbatim
from workbench.core.derived import derived
from workbench.core.model.ids import next_id_after, require_unique_ids
from workbench.core.model.tables import Row, check_names, check_table
from workbench.planet.parameters import PLAYERS

LAST_ROW = 255


class Natural(IntEnum):
    """The ids of the biomes that worlds are generated with. A planet always has these rows."""

    SEA = 0
    SAND = 1
    GRASS = 2
    FOREST = 3
    ROCK = 4
    SNOW = 5
    LAKE = 6
    DESERT = 7
    STEPPE = 8
    SAVANNA = 9
    RAIN_FOREST = 10
    TAIGA = 11
    TUNDRA = 12


_TITLES = {
    "sea": Text("Sea"),
    "sand": Text("Sand"),
    "grass": Text("Grass"),
    "forest": Text("Forest"),
    "rock": Text("Rock"),
    "snow": Text("Snow"),
    "lake": Text("Lake"),
    "desert": Text("Desert"),
    "steppe": Text("Steppe"),
    "savanna": Text("Savanna"),
    "rain forest": Text("Rain forest"),
    "taiga": Text("Taiga"),
    "tundra": Text("Tundra"),
    "sea ice": Text("Sea ice"),
    "grain": Text("Grain"),
    "fish": Text("Fish"),
    "iron": Text("Iron"),
    "gold": Text("Gold"),
}


@dataclass(frozen=True)
class _Numbered:
    id: Annotated[int, Meta(ge=0, le=LAST_ROW)]
    """What a tile holds. It stays when the row is renamed."""


@dataclass(frozen=True)
class TileRow(Row, _Numbered):
    """A row that is painted on tiles. Its fields begin with the id, the name and the colour."""

    TITLES = _TITLES

    color: str = parameter("#cccccc", Text("Colour"), Text("How it is shown"), is_color=True)


YIELDS = {"food": Text("Food"), "production": Text("Production"), "trade": Text("Trade")}
"""What biomes and resources give besides their value, for the rules of the user's own game."""
_SITES = {
    "anywhere": Text("Anywhere"),
    "coast": Text("Along a coast"),
    "river": Text("On a river"),
    "lowland": Text("In the lowlands"),
    "highland": Text("In the highlands"),
}
_PROPS = {
    "none": Text("Nothing"),
    "trees": Text("Trees"),
    "pines": Text("Pines"),
    "palms": Text("Palms"),
    "acacia": Text("Acacia"),
    "tufts": Text("Tufts"),
    "dunes": Text("Dunes"),
    "peak": Text("Peak"),
    "floes": Text("Floes"),
    "sheaf": Text("Sheaf"),
    "fish": Text("Fish"),
    "ore": Text("Ore"),
    "crystal": Text("Crystal"),
}
_IF_OWN: dict[str, Any] = {"applies": lambda biome: not biome.is_built_in}
_IF_RULED: dict[str, Any] = {"applies": lambda biome: biome.has_rule and not biome.is_built_in}


def _value(default: float, hint: Text) -> float:
    return parameter(default, Text("Value"), hint, high=1000, step=0.5)


def _yield(name: str) -> float:
    hint = Text("What a tile gives. Analysis compares the starts, and the exports carry it")
    return parameter(0.0, YIELDS[name], hint, high=1000, step=0.5)


def _prop(default: str) -> str:
    return parameter(default, Text("Prop"), Text("The small model on its tiles"), choices=_PROPS)


def _site(**details: Any) -> str:
    hint = Text("What else a tile needs to suit it")
    return parameter("anywhere", Text("Site"), hint, choices=_SITES, **details)


def _degrees(default: float, label: Text) -> float:
    hint = Text("The year's mean, in degrees Celsius")
    return parameter(default, label, hint, low=-100, high=100, step=0.5, **_IF_RULED)


def _millimetres(default: int, label: Text) -> int:
    return parameter(default, label, Text("Millimetres of rain a year"), high=50_000, **_IF_RULED)


@dataclass(frozen=True)
class Biome(TileRow):
    value: float = _value(1.0, Text("What a tile of it is worth to a player"))
    cost: float = parameter(
        1.0,
        Text("Cost of travel"),
        Text("Of a step onto it; at 0 nobody can cross it"),
        high=1000,
        step=0.5,
        lowest_means=Text("Impassable"),
    )
    river_value: float = parameter(
        1.0, Text("With a river"), Text("What a river adds to its value"), high=1000, step=0.5
    )
    food: float = _yield("food")
    production: float = _yield("production")
    trade: float = _yield("trade")
    prop: str = _prop("none")
    ground: str = parameter(
        "land",
        Text("Ground"),
        Text("Water and ice lie below the sea level"),
        choices={"land": Text("Land"), "sea": Text("Sea"), "ice": Text("Sea ice")},
        **_IF_OWN,
    )
    has_rule: bool = parameter(
        False,
        Text("Follows the climate"),
        Text("It grows by itself wherever the climate suits it. A noise world has no climate"),
        **_IF_OWN,
    )
    coldest: float = _degrees(-100.0, Text("Coldest, °C"))
    warmest: float = _degrees(100.0, Text("Warmest, °C"))
    driest: int = _millimetres(0, Text("Driest, mm"))
    wettest: int = _millimetres(50_000, Text("Wettest, mm"))
    site: str = _site(**_IF_RULED)

    @property
    def is_built_in(self) -> bool:
        return self.id < len(Natural)

    @property
    def is_sea(self) -> bool:
        return self.id == Natural.SEA if self.is_built_in else self.ground != "land"


class ClimateRule(NamedTuple):
    """Where a biome grows by itself: all of its row that the ground depends on."""

    biome: int
    is_sea: bool
    temperatures: tuple[float, float]
    rainfalls: tuple[int, int]
    site: str


@dataclass(frozen=True)
class Resource(TileRow):
    value: float = _value(2.0, Text("What it adds to the value of its tile"))
    share: float = parameter(
        0.02,
        Text("Share"),
        Text("It is scattered on this share of the tiles that suit it"),
        high=1,
        step=0.01,
    )
    biomes: str = parameter(
        "", Text("Biomes"), Text("The biomes that suit it, with commas between; empty for all land")
    )
    site: str = _site()
    food: float = _yield("food")
    production: float = _yield("production")
    trade: float = _yield("trade")
    prop: str = _prop("crystal")
    needed: bool = parameter(
        False, Text("Every start needs it"), Text("A start without it within Reach is a problem")
    )

    def drawn(self, seed: int, tiles: int) -> NDArray[np.intp]:
        """The tiles that have it if they suit it. Each tile's luck stays as the planet changes."""
        luck = np.random.PCG64([seed, self.id]).random_raw(tiles)
        return np.flatnonzero(luck < self.share * 2.0**64)

    @property
    def biome_names(self) -> list[str]:
        return [name for each in self.biomes.split(",") if (name := each.strip())]


@dataclass(frozen=True)
class Player(TileRow):
    """A player, whose number is the row's id."""

    @property
    def title(self) -> Text:
        return verbatim(self.name) if self.name else Text("Player {number}", number=self.id)


@dataclass(frozen=True)
class Region(TileRow):
    pass


# After the colour come the value, the cost, what a river adds, and food, production and trade.
BIOMES = (
    Biome(Natural.SEA.value, "sea", "#2b9be0", 0.0, 2.0, 0.0, 1.0, 0.0, 1.0),
    Biome(Natural.SAND.value, "sand", "#f7dd94", 1.0, 1.0, 1.0, 0.0, 1.0, 1.0),
    Biome(Natural.GRASS.value, "grass", "#9bdc52", 3.0, 1.0, 1.0, 2.0, 1.0, 1.0, "tufts"),
    Biome(Natural.FOREST.value, "forest", "#43b556", 2.5, 2.0, 1.0, 1.0, 2.0, 1.0, "trees"),
    Biome(Natural.ROCK.value, "rock", "#b9a290", 0.5, 3.0, 0.5, 0.0, 2.0, 0.0, "peak"),
    Biome(Natural.SNOW.value, "snow", "#f6faff", 0.0, 4.0, 0.0),
    Biome(Natural.LAKE.value, "lake", "#45b8ee", 2.0, 2.0, 0.0, 2.0, 0.0, 2.0),
    Biome(Natural.DESERT.value, "desert", "#f0cf8a", 0.5, 2.0, 2.0, 0.0, 1.0, 1.0, "dunes"),
    Biome(Natural.STEPPE.value, "steppe", "#cdc670", 1.5, 1.0, 1.0, 1.0, 1.0, 1.0, "tufts"),
    Biome(Natural.SAVANNA.value, "savanna", "#aec74a", 2.0, 1.0, 1.0, 1.5, 1.0, 1.0, "acacia"),
    Biome(
        Natural.RAIN_FOREST.value, "rain forest", "#1a9148", 2.0, 3.0, 1.0, 1.0, 1.0, 2.0, "palms"
    ),
    Biome(Natural.TAIGA.value, "taiga", "#3d8c6c", 1.5, 2.0, 1.0, 0.5, 2.0, 1.0, "pines"),
    Biome(Natural.TUNDRA.value, "tundra", "#aebba2", 0.5, 2.0, 0.5, 0.5, 1.0, 0.0),
)
SEA_ICE = Biome(
    LAST_ROW,
    "sea ice",
    "#eaf4fd",
    0.0,
    4.0,
    0.0,
    prop="floes",
    ground="ice",
    has_rule=True,
    warmest=-8.0,
)
"""New planets have this row too. Its id leaves 13 and up to the user's own."""
RESOURCES = (
    Resource(
        1,
        "grain",
        "#ffe14d",
        2.0,
        0.05,
        "grass, steppe, savanna",
        "lowland",
        food=2.0,
        prop="sheaf",
    ),
    Resource(2, "fish", "#d9f6ff", 2.0, 0.03, "sea", "coast", food=2.0, prop="fish"),
    Resource(3, "iron", "#5b6270", 2.0, 0.06, production=3.0, prop="ore", needed=True),
    Resource(4, "gold", "#ff9d1c", 3.0, 0.03, "", "river", trade=3.0),
)
_PLAYER_COLORS = """#ee4035 #8046e0 #ff9214 #1f3fb5 #ffe81f #00cfb4 #8a4b26 #525b70
    #ff8fd0 #0c7a3b #8f1238 #7fd4ff #b6f542 #c9a8ff #8a8a1a #1b1b22"""
DEFAULT_PLAYERS = tuple(Player(i, "", color) for i, color in enumerate(_PLAYER_COLORS.split(), 1))

ROW_TYPES: dict[str, type[TileRow]] = {
    "biomes": Biome,
    "resources": Resource,
    "players": Player,
    "regions": Region,
}


@dataclass(frozen=True)
class Tables:
    """A planet's four tables. Among resources, players and regions, the id 0 stands for none."""

    biomes: tuple[Biome, ...] = BIOMES
    resources: tuple[Resource, ...] = ()
    players: tuple[Player, ...] = DEFAULT_PLAYERS
    regions: tuple[Region, ...] = ()
    next_ids: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The id that each table gives next."""

    def __post_init__(self) -> None:
        next_ids = {}
        for table in ROW_TYPES:
            _check_rows(rows := getattr(self, table), first_id=int(table != "biomes"))
            next_ids[table] = _next_id(rows, self.next_ids.get(table, 1))
        object.__setattr__(self, "next_ids", next_ids)
        if lost := set(Natural) - {biome.id for biome in self.biomes}:
            cause = Text("{name} is built in, and cannot be removed", name=BIOMES[min(lost)].title)
            raise DocumentError(cause)
        if [player.id for player in self.players] != list(range(1, PLAYERS + 1)):
            raise DocumentError(Text("the players must be numbered from 1 to 16"))
        for biome in self.biomes:
            if biome.has_rule and (biome.coldest > biome.warmest or biome.driest > biome.wettest):
                cause = Text("Coldest must not be above Warmest, nor Driest above Wettest")
                raise DocumentError(cause, biome.title)

    @derived
    def by_id(self, table: str) -> dict[int, Any]:
        return {row.id: row for row in getattr(self, table)}

    @derived
    def column(self, table: str, name: str) -> NDArray[Any]:
        """One field of a table, indexed by id; 0 or empty where there is no such row."""
        rows, blank = self.by_id(table), "" if name == "name" else 0.0
        values = [getattr(rows[i], name) if i in rows else blank for i in range(LAST_ROW + 1)]
        return np.array(values, object if name == "name" else float)

    @property
    @derived
    def is_sea(self) -> NDArray[np.bool]:
        """Whether each biome, by id, lies below the sea level."""
        return self.column("biomes", "is_sea") > 0

    @property
    @derived
    def ice_biomes(self) -> list[int]:
        """The ids of the biomes that are sea ice."""
        return [row.id for row in self.biomes if row.ground == "ice" and not row.is_built_in]

    @property
    @derived
    def climate_rules(self) -> tuple[ClimateRule, ...]:
        return tuple(
            ClimateRule(b.id, b.is_sea, (b.coldest, b.warmest), (b.driest, b.wettest), b.site)
            for b in self.biomes
            if b.has_rule and not b.is_built_in
        )

    def with_rows(self, table: str, rows: Sequence[TileRow]) -> "Tables":
        change: dict[str, Any] = {table: tuple(rows)}
        return replace(self, **change)

    def new_row(self, table: str, rows: Sequence[TileRow]) -> Any:
        """Make a row to add to `rows`, the table as it is being edited, in a colour of its own.

        The id of a removed row is given again only once all 255 have been used.
        """
        free = _next_id(rows, self.next_ids[table])
        if free >= LAST_ROW:
            taken = {row.id for row in (*rows, *getattr(self, table))}
            free = min(set(range(1, LAST_ROW + 2)) - taken)
        limits.require_within(free, LAST_ROW, Text("the number of rows"))
        parts = colorsys.hsv_to_rgb(free * 0.382 % 1, 0.5, 0.92)
        color = "#" + bytes(round(255 * each) for each in parts).hex()
        return ROW_TYPES[table](free, ROW_TYPES[table].__name__.lower(), color)


def _next_id(rows: Sequence[TileRow], next_id: int) -> int:
    """The id after those of the rows, apart from the last, which `SEA_ICE` has from the start."""
    return next_id_after((row.id for row in rows if row.id != LAST_ROW), next_id)


def _check_rows(rows: Sequence[TileRow], first_id: int) -> None:
    require_unique_ids(row.id for row in rows)
    if not all(first_id <= row.id <= LAST_ROW for row in rows):
        raise DocumentError(Text("a row's id is from {low} to {high}", low=first_id, high=LAST_ROW))
    # A player needs no name.
    named = [
        replace(row, name=f"#{row.id}") if isinstance(row, Player) and not row.name.strip() else row
        for row in rows
    ]
    check_table(named, LAST_ROW + 1)
    check_names([row.name.casefold() for row in named])
