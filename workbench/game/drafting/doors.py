"""Inferring links: the field whose text names maps, and then the reading of it that fits best."""

import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from workbench.core.progress import report
from workbench.game.linking import BLOCKED, GameLink, link_to, map_holding, map_named
from workbench.game.model import Game
from workbench.game.rules import SIDES, numbers_in, read_link, sides_in
from workbench.game.survey import GameDoor, MapSurvey
from workbench.grid.cells import apart
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.tiled.pieces import MapPiece, cells_covered, texts_of
from workbench.io.maps.tiled.records import TileLayer
from workbench.io.maps.tiled.selectors import Captures, Pattern, RuleError, plain_name

Row = dict[str, Any]
"""A table of a rule file."""
_Field = tuple[str, str]
"""`("has", NAME)` for a property, or `class`, `name` or `layer` with no name."""
_DOOR = any_word(
    r"door\w* warp\w* portal tele\w* tp exit transition\w* transfer stair\w* ladder link gate\w*"
    r" dest\w* target goto connect\w* travel passage to next map level room scene"
)
ARRIVAL = any_word(r"start\w* spawn\w* entry entries entrance arriv\w* player hero landing")
_NO_DOOR = any_word(r"from prev\w* origin source music song bgm sound text message dialog\w* label")
_SEPARATOR = re.compile(r"""([\s,#:;|=@()"']+)""")
_SAMPLE, _MOST_GROUPS, _NEAR = 60, 24, 3
_MOST_WORDS = 4
"""A text with more is prose that happens to name a map."""
_CLASS, _NAME, _LAYER, _OBJECT = ((key, "") for key in ("class", "name", "layer", "object"))


@dataclass
class _Mentions:
    """The pieces in which one field names a map, in one way."""

    at: _Field
    patterns: Counter[str] = field(default_factory=Counter)
    pieces: dict[MapPiece, MapSurvey] = field(default_factory=dict)
    away: int = 0
    """How often it names another map than its own."""


class DoorGuess(NamedTuple):
    row: Row
    fit: float
    """About 1 if its doors land on open ground, and up to 1.5 if beside a way back too."""
    weight: float
    is_door_like: bool
    pieces: set[MapPiece]
    targets: set[MapPiece]


def guess_links(game: Game) -> list[Row]:
    """Draft the `[[link]]` tables of a game that has none."""
    guesser, rows = DoorGuesser(game), list[Row]()
    taken: set[MapPiece] = set()
    for guess in guesser.guesses():
        is_placed = guess.row.keys() - {"from", "map"}
        is_exact = guess.row.keys() & {"cell", "pixel", "ref"}
        least = 0.55 if guess.is_door_like else 0.8 if not rows else 1.2 if is_exact else math.inf
        is_likely = guess.fit >= least
        is_all_there_is = guess.is_door_like and not (rows or is_placed)
        is_new = 2 * len(guess.pieces & taken) < len(guess.pieces)
        if is_new and (is_likely or is_all_there_is):
            rows.append(guess.row)
            taken |= guess.pieces | guess.targets
    return _merged(rows) + guesser.side_rules(is_alone=not rows)


def _merged(rows: list[Row]) -> list[Row]:
    """Join the rules that differ only in the patterns of one property."""
    merged: dict[str, Row] = {}
    for row in rows:
        has = row["from"].get("has", {})
        names = [name for name, value in has.items() if "{m}" in str(value)][:1]
        blank = {**row, "from": {**row["from"], "has": has | dict.fromkeys(names)}}
        if (first := merged.setdefault(str(blank), row)) is not row and names:
            own = first["from"]["has"]
            own[names[0]] = [*_listed(own[names[0]]), *_listed(has[names[0]])]
    return list(merged.values())


class DoorGuesser:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._shapes: dict[tuple[str, str], tuple[str, str] | None] = {}
        names = game.maps
        shared = os.path.commonprefix(names) if names[1:] else ""  # noqa: RUF071
        self._prefix = re.sub("[^_/ -]*$", "", shared)
        self._groups: dict[object, _Mentions] = {}
        self._mentioning: dict[tuple[str, str], list[MapPiece]] = defaultdict(list)
        for index, survey in enumerate(game.surveys):
            report(index / len(game.surveys))
            for piece in survey.map.pieces:
                self._note(survey, piece)

    def guesses(self, piece: MapPiece | None = None) -> list[DoorGuess]:
        """List the best rule for each field, or for each of `piece`, the likeliest first."""
        # A field that mostly names its own map is a setting of that map.
        groups = (
            each
            for each in self._groups.values()
            if (
                piece in each.pieces
                if piece
                else 3 * each.away >= len(each.pieces) or each.at[0] == "ref"
            )
        )
        largest = sorted(groups, key=lambda each: -len(each.pieces))[:_MOST_GROUPS]
        found = filter(None, map(self._best, largest))
        return sorted(found, key=lambda guess: -guess.weight)

    def _note(self, survey: MapSurvey, piece: MapPiece) -> None:
        def note(key: object, at: _Field, pattern: str, named: str) -> None:
            group = self._groups.setdefault(key, _Mentions(at))
            group.patterns[pattern] += 1
            group.pieces[piece] = survey
            group.away += named != survey.name
            self._mentioning[survey.name, named].append(piece)

        for name, reference in survey.references(piece):
            if target := map_holding(self._game, reference, survey):
                note(("ref", piece.type.casefold()), ("ref", ""), name, target.name)
        for at, text in _fields(piece):
            # Any number may happen to be in a map's name.
            may_name = at != _LAYER and (not text.isdigit() or _DOOR.search(spaced(at[1])))
            if may_name and (shape := self._shape(text, survey.name)):
                at = at[0], re.sub(r"\d+$", "*", at[1])
                before, _, after = shape[0].partition("{m}")
                # A class or a name means something else on each layer.
                within = "" if at[1] else piece.layers[0].casefold()
                note(
                    (at[0], at[1].casefold(), before.casefold(), "{x}" in after, within), at, *shape
                )

    def _shape(self, text: str, here: str) -> tuple[str, str] | None:
        """Return a pattern for a text that names a map, and the name of that map."""
        key = text, here.rpartition("/")[0]
        if key not in self._shapes:
            self._shapes[key] = self._find_shape(text, here) if 0 < len(text) < 300 else None
        return self._shapes[key]

    def _named(self, text: str, here: str) -> MapSurvey | None:
        found = map_named(self._game, text, here) if text else None
        return found or (map_named(self._game, self._prefix + text) if self._prefix else None)

    def _find_shape(self, text: str, here: str) -> tuple[str, str] | None:
        if found := self._named(text.strip(), here):
            return "{m}", found.name
        parts = _SEPARATOR.split(text.strip())
        for at in range(0, min(len(parts), 24), 2):
            if not numbers_in(parts[at], 1) and (found := self._named(parts[at], here)):
                if sum(not numbers_in(each, 1) for each in parts[::2]) > _MOST_WORDS:
                    return None
                numbers, words = iter("xy"), iter("ef")
                for k in range(0, len(parts), 2):
                    if numbers_in(parts[k], 1) and (name := next(numbers, "")):
                        parts[k] = f"{{{name}}}"
                    elif k > at and parts[k]:
                        parts[k] = f"{{{next(words, f'z{k}')}}}"
                parts[at] = "{m}"
                # What follows a cell, such as a time or a facing, may be left out.
                return re.sub(r"(\{x\}, ?\{y\})(,.*)?$", r"\1*", "".join(parts)), found.name
        return None

    def _best(self, group: _Mentions) -> DoorGuess | None:
        sample = list(group.pieces.items())[:: -(-len(group.pieces) // _SAMPLE)]
        if group.at[0] == "ref":
            rows = list(self._reference_rows(group))
        else:
            rows = list(self._rows(group, sample))
        tried = [(self._fit(row, sample) * trust, row) for row, trust in rows]
        if not tried:
            return None
        fit, row = max(tried, key=lambda pair: pair[0])
        links = self._links(row, group.pieces.items())
        own = " ".join(spaced(text) for text in _names_in(row["from"], row.get("ref", "")))
        around = " ".join(spaced(text) for p, _ in sample[:1] for text in (p.type, p.layers[0]))
        is_door_like = bool(_DOOR.search(f"{own} {around}")) and not _NO_DOOR.search(own)
        weight = fit * len(group.pieces) * (1 + is_door_like) / (1 + bool(ARRIVAL.search(own)))
        targets = {piece for link in links for piece in link.targets}
        return DoorGuess(
            self._with_land(row, links, group),
            fit,
            weight,
            is_door_like,
            set(group.pieces),
            targets,
        )

    def _with_land(self, row: Row, links: Sequence[GameLink], group: _Mentions) -> Row:
        """Say where on its target a player lands: beside a door, and else anywhere on it."""
        found = [(self._game.survey(e.to_map), piece) for e in links for piece in e.targets]
        if not found:
            return row
        covers = [(on, cells_covered(on.map.tiled, piece)) for on, piece in found]
        sides = Counter(
            name
            for _, piece in found
            if piece in group.pieces
            for name, text in piece.texts
            if len(text) > 1 and sides_in(text) and name not in row["from"].get("has", ())
        )
        for name, count in sides.most_common(1):
            facing = {**row, "land": f"beside:{name}"}
            faults = [
                bool(link.fault and link.landings)
                for link in self._links(facing, group.pieces.items())
            ]
            if 4 * count >= len(found) and fmean(faults) < 0.3:
                return facing
        if fmean(not any(map(on.is_open, cells)) for on, cells in covers) > 0.5:
            return {**row, "land": "beside"}
        return {**row, "land": "any"} if any(cells[1:] for _, cells in covers) else row

    def _reference_rows(self, group: _Mentions) -> Iterator[tuple[Row, float]]:
        """Take the fields that lead to other maps or, on what is called a door, to its like."""
        first, fields = next(iter(group.pieces)), dict[str, None]()
        for name in group.patterns:
            links = self._links({"from": {"class": first.type}, "ref": name}, group.pieces.items())
            away = fmean(link.from_map != link.to_map for link in links) if links else 0
            alike = any(each.type == first.type for link in links for each in link.targets)
            is_far_door = any(
                _DOOR.search(spaced(each.type)) or ARRIVAL.search(spaced(each.type))
                for link in links
                for each in link.targets
            )
            is_door = _DOOR.search(spaced(first.type)) and is_far_door
            if is_door or (away > 0.5 and alike):
                fields[name] = None
        if fields:
            yield {"from": {"class": first.type}, "ref": _one_or_all(fields)}, 1

    def _rows(
        self, group: _Mentions, sample: Sequence[tuple[MapPiece, MapSurvey]]
    ) -> Iterator[tuple[Row, float]]:
        """Yield each rule that is worth trying, with how far it is trusted if it fits."""
        patterns = sorted(dict(group.patterns.most_common(4)), key=lambda each: -len(each))
        source = _selector({group.at: _one_or_all(patterns)})
        if group.at[1] == "":
            source |= _in_common(list(group.pieces), but=group.at)
        is_short = any(
            not map_named(self._game, door.written, on.name)
            for on, door in self._doors({"from": source, "map": "{m}"}, sample)
        )
        base = {"from": source, "map": f"{self._prefix if is_short else ''}{{m}}"}
        doors = self._doors(base, sample)
        values = [self._values(door, group.at) for _, door in doors]

        def using(*wanted: _Field | str) -> tuple[Row, list[str]]:
            """Capture these fields too, and return the templates that stand for them."""
            more = {
                at: f"{{{name}}}"
                for at, name in zip(wanted, "xy" if wanted[1:] else "p", strict=True)
                if not isinstance(at, str)
            }
            templates = [f"{{{at}}}" if isinstance(at, str) else more[at] for at in wanted]
            return {**base, "from": _selector(more, source)}, templates

        yield base, 1
        counts = Counter(at for each in values for at in each)
        usual = [at for at, count in counts.items() if 3 * count >= len(values)]
        for x, y in _pairs(usual):
            row, templates = using(x, y)
            yield from (({**row, unit: ",".join(templates)}, 1) for unit in ("cell", "pixel"))
        for at in usual:
            if not isinstance(at, str) and any(numbers_in(each.get(at, ""), 2) for each in values):
                row = {**base, "from": _selector({at: "{x},{y}"}, source)}
                yield from (({**row, unit: "{x},{y}"}, 1) for unit in ("cell", "pixel"))
        ends = [map_named(self._game, door.written, on.name) for on, door in doors]
        for at, there, pieces in islice(_echoes(values, ends), 8):
            row, (template,) = using(at)
            if isinstance(at, str) and counts[at] < len(values):
                template = f"{{{at}|{_usual_arrival(ends, there)}}}"
            to = _selector({there: template}, _in_common(pieces, but=there))
            # What is written right after the map's name is there to name the place.
            trust = _trust(at, there) * (0.6 if "e" in usual and at != "e" else 1)
            yield {**row, "to": to}, trust
            if at != "here" and group.at != there:
                yield {**row, "to": _selector({group.at: "{here}"}, to)}, trust - 0.005
        for there in (_NAME, _CLASS, _LAYER):
            if name := _usual_arrival(ends, there):
                yield {**base, "to": _selector({there: name})}, 0.7

    def _values(self, door: GameDoor, but: _Field) -> dict[_Field | str, str]:
        """Return what a door could say of its landing: its captures by name, and its fields."""
        own = _fields(door.piece) if door.piece else ()
        named = {(a, b.casefold()): text for (a, b), text in own if a != "layer" and text}
        same = Pattern((but[1],))
        named = {k: v for k, v in named.items() if k[0] != but[0] or same.match(k[1], {}) is None}
        spelt = {(a, b.casefold()): (a, b) for (a, b), _ in own}
        captures: Captures = {name: text for name, text in door.captures.items() if name != "m"}
        return dict([*captures.items(), *((spelt[at], text) for at, text in named.items())])

    def _doors(
        self, row: Row, pieces: Iterable[tuple[MapPiece, MapSurvey]]
    ) -> list[tuple[MapSurvey, GameDoor]]:
        try:
            rule = read_link(row, ())
        except RuleError:  # A name in the maps holds braces.
            return []
        return [(on, door) for piece, on in pieces for door in on.doors_by(rule, [piece])]

    def _links(self, row: Row, pieces: Iterable[tuple[MapPiece, MapSurvey]]) -> list[GameLink]:
        found = []
        for on, door in self._doors(row, pieces):
            if door.reference:
                target = map_holding(self._game, door.reference, on)
            else:
                target = map_named(self._game, door.written, on.name)
            found += [link_to(target, on.name, door)] if target else []
        return found

    def _fit(self, row: Row, sample: Sequence[tuple[MapPiece, MapSurvey]]) -> float:
        best: dict[object, float] = {}
        for link in self._links(row, sample):
            piece = link.door and link.door.piece
            best[piece] = max(best.get(piece, 0), self._merit(link))
        return sum(best.values()) / len(sample)

    def _merit(self, link: GameLink) -> float:
        if not link.landings:
            return 0 if link.fault else 0.3
        if link.door and link.door.piece in link.targets:
            return 0
        target = self._game.survey(link.to_map)
        is_found = not link.fault or (link.fault == BLOCKED and link.targets)
        ways_back = (
            cell
            for piece in self._mentioning.get((link.to_map, link.from_map), ())
            for cell in cells_covered(target.map.tiled, piece)
        )
        is_near = any(apart(cell, link.landings[0]) <= _NEAR for cell in ways_back)
        own = 1 if is_found else 0.5 if link.fault == BLOCKED else 0
        return own + 0.5 * is_near - 0.2 * (len(link.targets) > 1)

    def side_rules(self, *, is_alone: bool) -> list[Row]:
        """Draft the rule for maps whose own properties name their neighbours."""
        counts = Counter(
            re.sub("|".join(SIDES), "{side}", name, count=1, flags=re.IGNORECASE)
            for survey in self._game.surveys
            for name, text in texts_of(survey.map.tiled.properties)
            if map_named(self._game, text, survey.name)
        )
        name = next((name for name, _ in counts.most_common() if "{side}" in name), "")
        # Beside doors, a bare `north` is more likely for a signpost.
        if not (name and (is_alone or _DOOR.search(spaced(name)))):
            return []
        base: Row = {"from": {"edge": name}, "map": "{value}"}
        rule = read_link(base, ())
        doors = [(on, door) for on in self._game.surveys for door in on.doors_by(rule, ())][
            :_SAMPLE
        ]
        ends = [map_named(self._game, door.written, on.name) for on, door in doors]
        values: list[dict[_Field | str, str]] = [
            {key: door.captures[key] for key in ("side", "opposite")} for _, door in doors
        ]
        rows = [
            {**base, "to": _selector({there: f"{{{at}}}"}, _in_common(pieces, but=there))}
            for at, there, pieces in _echoes(values, ends)
        ]

        def fit(row: Row) -> float:
            rule = read_link(row, ())
            own = ((on, door) for on, _ in doors for door in on.doors_by(rule, ()))
            pairs = ((map_named(self._game, door.written, on.name), on, door) for on, door in own)
            return sum(_side_merit(to, link_to(to, on.name, door)) for to, on, door in pairs if to)

        return [max(rows, key=fit, default=base)]


def _side_merit(target: MapSurvey, link: GameLink) -> float:
    """Rate a landing by how near it is to the side by which one comes in."""
    if not (link.landings and link.step):
        return 0
    (x, y), (dx, dy) = target.local(link.landings[0]), link.step
    return 1 - dx * (x / target.bounds.w - 0.5) - dy * (y / target.bounds.h - 0.5)


def _fields(piece: MapPiece) -> list[tuple[_Field, str]]:
    own = (
        [(_NAME, piece.name), (_CLASS, piece.type)]
        if not isinstance(piece.source, TileLayer)
        else []
    )
    return [*own, (_LAYER, piece.layers[0]), *((("has", k), text) for k, text in piece.texts)]


def _selector(fields: dict[_Field, Any], base: Row | None = None) -> Row:
    selector = dict(base or {})
    for (sort, name), pattern in fields.items():
        selector[sort] = {**selector.get("has", {}), name: pattern} if name else pattern
    return dict(sorted(selector.items(), key=lambda pair: pair[0] == "has"))


def _in_common(pieces: Sequence[MapPiece], but: _Field) -> Row:
    """Return a selector for the class, or else the name or the layer, that pieces all have."""
    for at in (_CLASS, _NAME, _LAYER) if but not in (_NAME, _LAYER) else (_CLASS, _LAYER):
        texts = [dict(_fields(piece)).get(at, "") for piece in pieces]
        if at != but and texts[0] and len(set(map(str.casefold, texts))) == 1:
            return _selector({at: texts[0]})
    return {}


def _pairs(fields: Sequence[_Field | str]) -> Iterator[tuple[_Field | str, _Field | str]]:
    """Yield the fields whose names differ as x does from y."""
    by_name = {(at if isinstance(at, str) else at[1]).casefold(): at for at in fields}
    for name, at in by_name.items():
        for found in re.finditer("x|col(umn)?", name):
            other = (
                f"{name[: found.start()]}{'y' if found[0] == 'x' else 'row'}{name[found.end() :]}"
            )
            if other in by_name:
                yield at, by_name[other]


def _echoes(
    values: Sequence[dict[_Field | str, str]], ends: Sequence[MapSurvey | None]
) -> Iterator[tuple[_Field | str, _Field, list[MapPiece]]]:
    """Yield each value of doors that a field has again on their maps, the most frequent first."""
    hits: dict[tuple[_Field | str, _Field], dict[int, list[MapPiece]]] = defaultdict(dict)
    for index, (own, end) in enumerate(zip(values, ends, strict=True)):
        wanted = defaultdict(list)
        for at, text in own.items():
            wanted[text.casefold()].append(at)
        for piece in end.map.pieces if end else ():
            for there, text in (*_fields(piece), (_OBJECT, str(piece.id))):
                for at in wanted.get(text.casefold(), ()) or wanted.get(
                    plain_name(text).casefold(), ()
                ):
                    hits[at, there].setdefault(index, []).append(piece)
    for (at, there), found in sorted(
        hits.items(), key=lambda pair: (-len(pair[1]), -_trust(*pair[0]))
    ):
        # A class or a name that all doors share does not tell where one leads.
        if at not in (_CLASS, _NAME) or len({own.get(at) for own in values}) > 1:
            yield at, there, [piece for pieces in found.values() for piece in pieces]


def _trust(at: _Field | str, there: _Field) -> float:
    """Rate a field as the one that names a door's target, by what the two are called."""
    words = "" if isinstance(at, str) else spaced(at[1])
    is_named = isinstance(at, str) or _DOOR.search(words) or ARRIVAL.search(words)
    is_id = there != _OBJECT or "id" in words.split()
    return 1 - 0.03 * (not is_named) - 0.01 * (at == there) - 0.3 * (not is_id)


def _usual_arrival(ends: Iterable[MapSurvey | None], there: _Field) -> str:
    names = Counter(
        text
        for end in filter(None, ends)
        for text in {dict(_fields(piece)).get(there, ""): 0 for piece in end.map.pieces}
        if ARRIVAL.search(spaced(text))
    )
    return next(iter(dict(names.most_common(1))), "")


def _names_in(*values: Any) -> Iterator[str]:
    for value in values:
        if isinstance(value, dict):
            yield from (key for key in value.get("has", ()))
            yield from _names_in(*value.values())
        else:
            yield from _listed(value)


def _listed(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value]


def _one_or_all(texts: Iterable[str]) -> str | list[str]:
    first, *others = texts
    return [first, *others] if others else first
