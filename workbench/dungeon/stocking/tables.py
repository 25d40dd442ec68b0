"""The tables that rooms are stocked from, and the dice in their entries.

In an entry, `{2d6+1}` is rolled, `{north|south}` is one of its choices, and `{smells}` is an entry
of that table.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, NamedTuple

import tomlkit
from msgspec import Meta

from workbench.core import DocumentError, Text, limits
from workbench.core.derived import derived
from workbench.core.errors import naming
from workbench.core.model import roles
from workbench.dungeon.dice import Dice, between
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.furnishings import type_for_a_room
from workbench.dungeon.model.parameters import MOST_FLOORS
from workbench.io.codec import at, decode
from workbench.io.files import read_file
from workbench.io.toml import parse_toml, require_known, toml_text

MOST_ENTRIES, LONGEST_ENTRY = 10_000, 4000
MOST_NESTING, MOST_BRACES, MOST_DICE, LONGEST_ROLLED = 8, 200, 2000, 20_000
"""The limits of one entry, together with all that it draws from other tables."""
STOCKED_ROLES = (roles.MONSTER, roles.TRAP, roles.TREASURE, roles.DECORATION, roles.LIGHT)
"""The roles of the types that tables may put down."""
_USUAL_FIELDS = ("text", "weight", "depth")
_FURTHER_FIELDS = {
    "names": ("description", "furniture"),
    "caves": ("description", "furniture"),
    "descriptions": (),
    "encounters": ("type",),
    "bosses": ("type",),
    "traps": ("type",),
    "treasure": ("type",),
}
"""The tables that stocking draws from, and the further fields that their entries may have."""
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_FACTOR = r"(?:(?:[1-9]\d{0,2})?d[1-9]\d{0,5}|\d{1,9}|depth)"
_SUM = re.compile(rf"{_FACTOR}(?:[-+*]{_FACTOR}){{0,15}}")
_Words = Annotated[str, Meta(max_length=LONGEST_ENTRY)]
_Depth = Annotated[int, Meta(ge=1, le=MOST_FLOORS)]
_Percent = Annotated[int, Meta(ge=0, le=100)]


@dataclass(frozen=True)
class TableEntry:
    text: _Words
    weight: Annotated[int, Meta(ge=0, le=1000)] = 1
    depth: tuple[_Depth, _Depth] = (1, MOST_FLOORS)
    """The first and the last floor on which it comes up."""
    type: str = ""
    """The type of thing that an encounter, a trap or a treasure is put down as."""
    description: _Words = ""
    furniture: Annotated[tuple[str, ...], Meta(max_length=16)] = ()
    """The description and the furniture that go with a room's name."""


_Tables = Mapping[str, tuple[TableEntry, ...]]


@dataclass(frozen=True)
class Chances:
    """The share of rooms that get each, in percent."""

    encounters: _Percent = 35
    traps: _Percent = 15
    treasure: _Percent = 25


@dataclass(frozen=True)
class StockTables:
    tables: _Tables
    chance: Chances

    def entries(self, name: str, depth: int) -> list[TableEntry]:
        """List a table's entries that can come up on a floor."""
        every = self.tables.get(name, ())
        return [each for each in every if each.weight and each.depth[0] <= depth <= each.depth[1]]

    def rolled(self, text: str, depth: int, dice: Dice) -> str:
        """Replace all that is in braces."""

        def value(found: re.Match[str]) -> str:
            if (inner := found[1]) is None:
                return found[0][0]
            if "|" in inner:
                choices = inner.split("|")
                return choices[between(dice, 0, len(choices) - 1)]
            if inner.strip() not in self.tables:
                return str(roll_dice(inner, depth, dice))
            entry = drawn(self.entries(inner.strip(), depth), dice)
            return self.rolled(entry.text, depth, dice) if entry else ""

        return _BRACES.sub(value, text)


def drawn(entries: list[TableEntry], dice: Dice) -> TableEntry | None:
    """Draw an entry by its weight."""
    left = dice() * sum(each.weight for each in entries)
    return next((each for each in entries if (left := left - each.weight) < 0), None)


def roll_dice(expression: str, depth: int, dice: Dice) -> int:
    """Roll a sum of products of dice, numbers and `depth`. It is never below 0.

    >>> roll_dice("3d6 * 10 + depth - 1", 2, lambda: 0.99)
    181
    """

    def factor(text: str) -> int:
        if text == "depth":
            return depth
        count, is_dice, sides = text.partition("d")
        if not is_dice:
            return int(text)
        return sum(between(dice, 1, int(sides)) for _ in range(int(count or 1)))

    total = 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", _spelt(expression)):
        product = math.prod(map(factor, term.split("*")))
        total += -product if sign == "-" else product
    return max(total, 0)


@cache
def built_in_tables(language: str = "en") -> str:
    name = "stocking.toml" if language == "en" else f"stocking_{language}.toml"
    return (files("workbench_resources") / "tables" / name).read_text("utf-8")


@derived
def tables_of(dungeon: Dungeon) -> StockTables:
    return read_tables(dungeon.tables or built_in_tables())


def load_tables(dungeon: Dungeon, path: Path) -> str:
    """Return the text of a file of tables, once it has been found sound for a dungeon."""
    with naming(path):
        text = toml_text(read_file(path)).replace("\r\n", "\n")
        check_tables(dungeon, text)
    return text


def with_tables(dungeon: Dungeon, text: str) -> Dungeon:
    """Keep tables in a dungeon. No text, or that of the built-in ones, stands for those."""
    check_tables(dungeon, text)
    text = "" if text == built_in_tables() or not text.strip() else text
    return dungeon if text == dungeon.tables else replace(dungeon, tables=text)


def retyped_tables(text: str, names: Mapping[str, str]) -> str:
    """Give the types that tables name their new names. An empty name removes one."""
    changed = {old.casefold(): new for old, new in names.items() if old != new}
    if not (text and changed):
        return text
    document = tomlkit.parse(text)
    tables = (rows for rows in document.values() if isinstance(rows, list))
    for row in (row for rows in tables for row in rows if isinstance(row, dict)):
        if (name := row.get("type", "").casefold()) in changed:
            row["type"] = changed[name]
        if any(each.casefold() in changed for each in row.get("furniture", ())):
            pieces = (changed.get(each.casefold(), each) for each in row["furniture"])
            row["furniture"] = list(filter(None, pieces))
    return tomlkit.dumps(document)


def check_tables(dungeon: Dungeon, text: str) -> None:
    """Refuse tables that cannot be read, or that name a type which the dungeon lacks."""
    for name, entries in read_tables(text).tables.items():
        for index, entry in enumerate(entries):
            with naming(place=at(f"{name}[{index}]")):
                for wanted in filter(None, (entry.type, *entry.furniture)):
                    type_for_a_room(dungeon, wanted, STOCKED_ROLES)


def read_tables(text: str) -> StockTables:
    """Read tables. What could fail when it is rolled is refused now."""
    content = parse_toml(text)
    chance = content.pop("chance", {})
    require_known(chance, [each.name for each in fields(Chances)], at("chance"))
    try:
        chances = decode(chance, Chances)
    except DocumentError as error:  # Its fields have the names of tables.
        raise DocumentError(error.text, at("chance")) from error
    tables, total = {}, 0
    for name, rows in content.items():
        if not isinstance(rows, list):
            raise DocumentError(Text("this must be {sort}", sort=Text("a list")), at(name))
        limits.require_within(total := total + len(rows), MOST_ENTRIES, Text("the number of rows"))
        tables[name] = tuple(_entry(row, name, index) for index, row in enumerate(rows))
    sizes: dict[str, _Size] = {}
    for name in tables:
        _table_size(tables, (name,), sizes)
    _require_used(tables)
    return StockTables(tables, chances)


def _entry(row: object, table: str, index: int) -> TableEntry:
    content = row if isinstance(row, dict) else {"text": row}
    place = at(f"{table}[{index}]")
    # A table of another name may be misspelt, and `_require_used` says so better.
    further = _FURTHER_FIELDS.get(table, ("type", "description", "furniture"))
    require_known(content, [*_USUAL_FIELDS, *further], place)
    if isinstance(depth := content.get("depth"), int):
        content["depth"] = [depth, depth]
    try:
        entry = decode(content, TableEntry)
    except DocumentError as error:
        raise DocumentError(error.text, place) from error
    first, last = entry.depth
    if first > last:
        cause = Text(
            "no floor lies from {first} to {last}; put the smaller depth first",
            first=first,
            last=last,
        )
        raise DocumentError(cause, place)
    for found in _braces_in(entry):
        if found[0] in ("{", "}"):
            raise DocumentError(_lone_brace(found), place)
    return entry


def _braces_in(entry: TableEntry) -> Iterator[re.Match[str]]:
    yield from _BRACES.finditer(entry.text)
    yield from _BRACES.finditer(entry.description)


def _lone_brace(found: re.Match[str]) -> Text:
    """Say what is wrong with a brace that is neither doubled nor one of a plain pair."""
    rest = found.string[found.start() :]
    if found[0] == "{" and rest.count("{") <= rest.count("}"):
        return Text(
            "{words} has braces within braces; make the choices a table of their own",
            words=rest[:60],
        )
    return Text(
        "{words} has a brace without its partner; write it twice to print it",
        words=(rest if found[0] == "{" else found.string)[:60],
    )


def _require_used(tables: _Tables) -> None:
    """Refuse a table that nothing draws from, since its name is most likely misspelt."""
    entries = (entry for each in tables.values() for entry in each)
    called = {found[1].strip() for entry in entries for found in _braces_in(entry) if found[1]}
    for name in tables:
        if name not in _FURTHER_FIELDS and name not in called:
            cause = Text(
                "no entry calls for this table in braces, and it is none of: {names}",
                names=", ".join(_FURTHER_FIELDS),
            )
            raise DocumentError(cause, at(name))


def _spelt(expression: str) -> str:
    return "".join(expression.lower().replace("×", "*").replace("d%", "d100").split())


class _Size(NamedTuple):
    """The most that rolling one entry can take, with all that it draws from other tables."""

    rolls: int = 0
    dice: int = 0
    characters: int = 0
    nesting: int = 1


def _table_size(tables: _Tables, within: tuple[str, ...], sizes: dict[str, _Size]) -> _Size:
    """Check and measure the last table `within`, which those before it have called for."""
    name = within[-1]
    if name not in sizes:
        largest = _Size()
        for index, entry in enumerate(tables[name]):
            with naming(place=at(f"{name}[{index}]")):
                largest = _Size(*map(max, largest, _entry_size(entry, tables, within, sizes)))
        sizes[name] = largest
    return sizes[name]


def _entry_size(
    entry: TableEntry, tables: _Tables, within: tuple[str, ...], sizes: dict[str, _Size]
) -> _Size:
    rolls, dice, nesting = 0, 0, 1
    characters = len(entry.text) + len(entry.description)
    for found in _braces_in(entry):
        inner = (found[1] or "").strip()
        rolls += 1
        if inner in within:
            raise DocumentError(Text("the table {name} leads back to itself", name=inner))
        if inner in tables:
            limits.require_within(len(within) + 1, MOST_NESTING, Text("the nesting"))
            called = _table_size(tables, (*within, inner), sizes)
            rolls += called.rolls
            dice += called.dice
            characters += called.characters
            nesting = max(nesting, called.nesting + 1)
        elif found[1] is not None and "|" not in inner:
            if not _SUM.fullmatch(_spelt(inner)):
                cause = Text("{name} is neither dice such as 2d6+1 nor a table", name=found[0][:60])
                raise DocumentError(cause)
            dice += sum(int(count or 1) for count in re.findall(r"(\d*)d\d", _spelt(inner)))
    limits.require_within(rolls, MOST_BRACES, Text("the number of rolls"))
    limits.require_within(dice, MOST_DICE, Text("the number of dice"))
    limits.require_within(characters, LONGEST_ROLLED, Text("the length"))
    limits.require_within(nesting, MOST_NESTING, Text("the nesting"))
    return _Size(rolls, dice, characters, nesting)
