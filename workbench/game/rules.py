"""What a rule file says, and the mistakes that it may have. `docs/game-rules.md` lists the keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from workbench.core import Text
from workbench.grid.cells import Cell, Rect
from workbench.io.maps.tiled.selectors import (
    HERE,
    KeyPath,
    Pattern,
    RuleError,
    Selector,
    needed_by,
    plain_name,
    read_pattern,
    read_selector,
    read_selectors,
    read_switch,
    read_table,
)

Row = TypeVar("Row")
_PLACES = ("cell", "pixel", "to")
_LANDS = ("centre", "center", "corner", "offset", "any", "beside")
_WAYS = ("towards", "enter_from", "leave_to")
_KEYS = (
    *("maps", "blocks", "start", "edges", "external", "alias", "link", "lookup", "diagonal"),
    *("ground", "entrance", "opens", "one_way", "things", "lock", "key", "goals", "accept"),
)


@dataclass(frozen=True)
class Destination:
    """A map and a place on it. All of its texts are templates."""

    map: str = "{here}"
    cell: str = ""
    pixel: str = ""
    to: Selector | None = None
    refs: tuple[str, ...] = ()
    land: str = "centre"
    facing: str = ""
    """The property of the target that names the side to land on."""

    @property
    def has_place(self) -> bool:
        return bool(self.cell or self.pixel or self.to or self.refs)


@dataclass(frozen=True)
class LinkRule:
    doors: Selector | Pattern
    """A pattern is for the name of the map's property that stands for a side."""
    destination: Destination
    enter: str = ""
    """`on` or `beside`, or empty to follow what most of its doors do."""


@dataclass(frozen=True)
class NeedRule:
    """What is a lock or a key, and the template for what it needs or gives."""

    at: Selector
    need: str
    used_up: bool = False


@dataclass(frozen=True)
class OneWayRule:
    at: Selector
    towards: str | None = None
    enter_from: str | None = None
    leave_to: str | None = None


@dataclass(frozen=True)
class OpensRule:
    """Walls that the story takes away."""

    map: Pattern
    where: Selector | Rect


@dataclass(frozen=True)
class Acceptance:
    """A finding that the authors know of."""

    code: str
    map: str = ""
    about: str = ""
    name: str = ""
    id: int = 0
    cell: Cell | None = None
    reason: str = ""


@dataclass(frozen=True)
class MapRules:
    """The rules that say what each map holds."""

    blocks: tuple[Selector, ...] = ()
    links: tuple[LinkRule, ...] = ()
    opens: tuple[OpensRule, ...] = ()
    one_way: tuple[OneWayRule, ...] = ()
    things: tuple[Selector, ...] = ()
    locks: tuple[NeedRule, ...] = ()
    keys: tuple[NeedRule, ...] = ()
    goals: tuple[Selector, ...] = ()
    diagonal: bool = False
    ground: tuple[Selector, ...] = ()
    """Where there are any, all that they do not pick blocks the way."""

    @property
    def has_walls(self) -> bool:
        return bool(self.blocks or self.ground)

    @property
    def selectors(self) -> dict[KeyPath, Selector | Pattern]:
        """All that should pick something, by its place in the file."""
        listed = {
            "blocks": self.blocks,
            "ground": self.ground,
            "things": self.things,
            "goals": self.goals,
        }
        rows: dict[tuple[str, str], Sequence[Selector | Pattern | Rect]] = {
            ("link", "from"): [each.doors for each in self.links],
            ("opens", "at"): [each.where for each in self.opens],
            ("one_way", "at"): [each.at for each in self.one_way],
            ("lock", "at"): [each.at for each in self.locks],
            ("key", "at"): [each.at for each in self.keys],
        }
        found: dict[KeyPath, Selector | Pattern] = {
            (key, index): each for key, own in listed.items() for index, each in enumerate(own)
        }
        for (key, inner), row in rows.items():
            found |= {(key, k, inner): e for k, e in enumerate(row) if not isinstance(e, Rect)}
        return found


@dataclass(frozen=True)
class Rules:
    maps: str
    each_map: MapRules = MapRules()
    start: Destination | None = None
    entrances: tuple[Destination, ...] = ()
    edges: str = ""
    external: Pattern | None = None
    alias: Mapping[str, str] = field(default_factory=dict)
    looks_near: bool = False
    """Whether a name may also mean a map in the door's own folder, or else in any other."""
    accepted: tuple[Acceptance, ...] = ()


def read_rules(content: Mapping[str, Any]) -> Rules:
    """Make rules of what a TOML file holds. A mistake is a `RuleError`."""
    table = read_table(content, (), _KEYS)
    if not (maps := _text(table, "maps", ())):
        cause = Text('say which maps belong to the game, as in maps = "maps/*.tmx"')
        raise RuleError(cause, ("maps",))
    blocks, things, goals = (
        read_selectors(table.get(key, []), (key,)) for key in ("blocks", "things", "goals")
    )
    each_map = MapRules(
        blocks,
        _rows(table, "link", read_link),
        _rows(table, "opens", _opens),
        _rows(table, "one_way", _one_way),
        things,
        _rows(table, "lock", lambda row, at: _need(row, at, "needs")),
        _rows(table, "key", lambda row, at: _need(row, at, "gives", "used_up")),
        goals,
        read_switch(table, "diagonal", ()),
        read_selectors(table.get("ground", []), ("ground",)),
    )
    return Rules(
        maps.replace("\\", "/"),
        each_map,
        _arrival(table["start"], ("start",)) if "start" in table else None,
        _rows(table, "entrance", _arrival),
        _choice(table, "edges", (), ("walk", "jump")),
        read_pattern(table["external"], ("external",)) if table.get("external") else None,
        _aliases(table.get("alias", {})),
        _choice(table, "lookup", (), ("path", "near")) == "near",
        read_accepted(table),
    )


def read_accepted(table: Mapping[str, Any]) -> tuple[Acceptance, ...]:
    def acceptance(value: Any, at: KeyPath) -> Acceptance:
        row = read_table(value, at, ("code", "map", "about", "name", "id", "cell", "reason"))
        _require(row, at, "code")
        code, where, about, name, reason = (
            _text(row, key, at) for key in ("code", "map", "about", "name", "reason")
        )
        (number,) = _numbers(row, "id", at, 1) or (0,)
        x, y = _numbers(row, "cell", at, 2) or (0, 0)
        return Acceptance(
            code, where, about, name, number, (x, y) if "cell" in row else None, reason
        )

    return _rows(table, "accept", acceptance)


def _rows(
    table: Mapping[str, Any], key: str, read: Callable[[Any, KeyPath], Row]
) -> tuple[Row, ...]:
    rows = table.get(key, [])
    if not isinstance(rows, list):
        return (read(rows, (key,)),)
    try:
        return tuple(read(row, (key, index)) for index, row in enumerate(rows))
    except RuleError as error:
        # TOML takes a line at the end of the file for a part of the last table.
        if len(error.at) == 3 and error.at[2] in _KEYS and error.at[2] != "maps":
            cause = Text("{key} must stand above the first [[table]]", key=str(error.at[2]))
            raise RuleError(cause, error.at) from error
        raise


def read_link(value: Any, at: KeyPath) -> LinkRule:
    row = read_table(value, at, ("from", "map", *_PLACES, "ref", "land", "enter"))
    _require(row, at, "from")
    source = (*at, "from")
    doors: Selector | Pattern
    if isinstance(row["from"], dict) and "edge" in row["from"]:
        doors = read_pattern(read_table(row["from"], source, ("edge",))["edge"], (*source, "edge"))
        if "side" not in doors.names:
            raise RuleError(Text("edge must hold {what}", what="{side}"), (*source, "edge"))
        captured = {"side", "opposite", "value", *doors.names}
    else:
        doors = read_selector(row["from"], source)
        captured = _captured_by(doors)
    destination = _destination(row, at, captured)
    if "map" not in row and not destination.has_place:
        raise RuleError(Text("a link needs map and a place, or ref"), at)
    return LinkRule(doors, destination, _choice(row, "enter", at, ("on", "beside")))


def _arrival(value: Any, at: KeyPath) -> Destination:
    row = read_table(value, at, ("map", *_PLACES, "land"))
    _require(row, at, "map")
    return _destination(row, at, set())


def _destination(row: Mapping[str, Any], at: KeyPath, captured: set[str]) -> Destination:
    if len(given := [key for key in (*_PLACES, "ref") if key in row]) > 1:
        cause = Text("give {one} or {other}, not both", one=given[0], other=given[1])
        raise RuleError(cause, (*at, given[1]))
    name, cell, pixel = (_text(row, key, at) for key in ("map", "cell", "pixel"))
    to = read_selector(row["to"], (*at, "to")) if "to" in row else None
    for key, template in (("map", name), ("cell", cell), ("pixel", pixel)):
        _require_captured([template], captured, (*at, key))
        if key != "map" and key in row and "{" not in template:
            _numbers(row, key, at, 2)
    _require_captured(_options_of(to) if to else (), captured, (*at, "to"))
    land, _, facing = _text(row, "land", at).partition(":")
    if "land" in row and (land not in _LANDS or (facing and land != "beside")):
        raise _not_one_of(
            "land", at, ["centre", "corner", "offset", "any", "beside", "beside:PROPERTY"]
        )
    refs = read_pattern(row["ref"], (*at, "ref")).options if "ref" in row else ()
    land = land.replace("center", "") or "centre"
    return Destination(name or "{here}", cell, pixel, to, refs, land, facing)


def _opens(value: Any, at: KeyPath) -> OpensRule:
    row = read_table(value, at, ("map", "at", "area"))
    maps = read_pattern(row.get("map", "*"), (*at, "map"))
    if area := _numbers(row, "area", at, 4):
        _require(row, at, "map")
        return OpensRule(maps, Rect(*area))
    return OpensRule(maps, _selector_at(row, at))


def _one_way(value: Any, at: KeyPath) -> OneWayRule:
    row = read_table(value, at, ("at", *_WAYS))
    selector = _selector_at(row, at)
    if len(row) == 1:
        _require(row, at, "towards")
    ways = {key: _text(row, key, at) for key in _WAYS if key in row}
    for key, template in ways.items():
        _require_captured([template], _captured_by(selector), (*at, key))
        if "{" not in template and len(sides_in(template)) != len(template.split(",")):
            raise _not_one_of(key, at, SIDES)
    return OneWayRule(selector, **ways)


SIDES: Mapping[str, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_SIDE_NAMES = {
    name: step
    for step, names in zip(
        SIDES.values(),
        ("north up top n", "east right e", "south down bottom s", "west left w"),
        strict=True,
    )
    for name in names.split()
}


def sides_in(text: str) -> list[Cell]:
    """Return the steps that a text names, with commas between them.

    >>> sides_in("Up, east")
    [(0, -1), (1, 0)]
    """
    names = (each.strip().lower() for each in text.split(","))
    return [_SIDE_NAMES[name] for name in names if name in _SIDE_NAMES]


def _need(value: Any, at: KeyPath, key: str, *others: str) -> NeedRule:
    row = read_table(value, at, ("at", key, *others))
    selector, need = _selector_at(row, at), _text(row, key, at) or "key"
    _require_captured([need], _captured_by(selector), (*at, key))
    return NeedRule(selector, need, read_switch(row, "used_up", at))


def _aliases(value: Any) -> dict[str, str]:
    table = read_table(value, ("alias",), list(value) if isinstance(value, dict) else ())
    return {plain_name(key).casefold(): _text(table, key, ("alias",)) for key in table}


def _selector_at(row: Mapping[str, Any], at: KeyPath) -> Selector:
    _require(row, at, "at")
    return read_selector(row["at"], (*at, "at"))


def _options_of(selector: Selector) -> list[str]:
    return [option for pattern in selector.patterns for option in pattern.options]


def _captured_by(selector: Selector) -> set[str]:
    return {name for pattern in selector.patterns for name in pattern.names}


def _require_captured(templates: Iterable[str], captured: set[str], at: KeyPath) -> None:
    if unknown := sorted(needed_by(templates) - captured - {HERE}):
        raise RuleError(Text("nothing captures {name}", name=f"{{{unknown[0]}}}"), at)


def _require(row: Mapping[str, Any], at: KeyPath, key: str) -> None:
    if key not in row:
        raise RuleError(Text("{key} is missing here", key=key), at)


def _text(row: Mapping[str, Any], key: str, at: KeyPath) -> str:
    value = row.get(key, "")
    if key in ("cell", "pixel", "area") and isinstance(value, list):
        return ",".join(map(str, value))
    if type(value) not in (str, int):
        raise RuleError(Text("{key} must be text in quotes", key=key), (*at, key))
    return str(value)


def numbers_in(text: str, count: int) -> list[float] | None:
    """Return so many numbers with commas between them, or None if the text is something else."""
    try:
        numbers = [float(part) for part in text.split(",")]
    except ValueError:
        return None
    return numbers if len(numbers) == count and all(abs(n) < 2**32 for n in numbers) else None


def _numbers(row: Mapping[str, Any], key: str, at: KeyPath, count: int) -> list[int]:
    if key not in row:
        return []
    if (numbers := numbers_in(_text(row, key, at), count)) is None:
        like = ",".join("4732"[:count])
        raise RuleError(
            Text('{key} must be numbers, such as "{like}"', key=key, like=like), (*at, key)
        )
    return list(map(int, numbers))


def _choice(row: Mapping[str, Any], key: str, at: KeyPath, choices: tuple[str, ...]) -> str:
    if key in row and row[key] not in choices:
        raise _not_one_of(key, at, choices)
    return _text(row, key, at)


def _not_one_of(key: str, at: KeyPath, choices: Iterable[str]) -> RuleError:
    cause = Text("{key} must be one of {choices}", key=key, choices=", ".join(choices))
    return RuleError(cause, (*at, key))
