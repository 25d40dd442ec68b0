"""Drafting a whole rule file for a folder, and saying how well rules fit."""

import glob
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from workbench.core import DocumentError, Text, counted, limits
from workbench.core.derived import derived
from workbench.core.progress import part, report
from workbench.game.drafting.doors import Row, guess_links
from workbench.game.drafting.walls import guess_walls, walls_by_landings, with_exceptions
from workbench.game.files import LDTK
from workbench.game.linking import MISSING_MAP, links_of, touching_maps
from workbench.game.model import Game, game_at, with_text
from workbench.game.rule_text import HINTS, inline, row_text
from workbench.game.walking import start_of
from workbench.grid.graphs import spread
from workbench.io.files import read_file, stamp_of
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.tiled.reader import MAP_SUFFIXES
from workbench.io.maps.tiled.records import MapObject

_NOT_OURS = {"node_modules", "build", "dist", "target", "bin", "obj", "backup", "backups", "venv"}
_START = any_word(r"(player|hero)(\s(start|spawn)\w*(\s\w+)?)? (start|spawn)(\s?(point|pos\w*))?")
_MOST_FILES = 500_000


def drafted(file: Path) -> Game:
    """Infer the rules for the maps below the folder of a rule file."""
    settings: Row = {"maps": _maps_pattern(file.parent), "lookup": "near"}
    with part(0, 0.6):
        game = game_at(file, _spelt(settings, []))
    settings["blocks"] = guess_walls(game)
    game = with_text(game, _spelt(settings, []))
    with part(0.6, 0.8):
        links = guess_links(game)
    with part(0.8, 1):
        game = with_text(game, _spelt(settings, links))
        settings["blocks"] = with_exceptions(game, settings["blocks"])
        settings |= {} if settings["blocks"] else walls_by_landings(game)
        by_path = with_text(game, _spelt(settings | {"lookup": "path"}, links))
        if _unknown(by_path).total() <= _unknown(game).total():
            del settings["lookup"]
        settings["alias"] = _aliases(game)
        game = with_text(game, _spelt(settings, links))
        if _is_walked_across(game):
            settings["edges"] = "walk"
        settings["start"] = _standable_start(game, settings, links)
        return with_text(game, _spelt(settings, links, list(dict(_unknown(game).most_common(8)))))


def of_world(file: Path) -> Game:
    """Make a game of a bare `.world`, whose maps are joined by their edges."""
    settings: Row = {"maps": glob.escape(file.name)}
    game = game_at(file, _spelt(settings, []))
    settings["blocks"] = guess_walls(game)
    settings |= {"edges": "walk"} if any(touching_maps(game)) else {}
    return with_text(game, _spelt(settings, []))


@derived
def fit_of(game: Game) -> list[Text]:
    """Say how well the rules fit the maps."""
    doors = [link for link in links_of(game) if link.door]
    edges = len(links_of(game)) - len(doors)
    walled = sum(not each.ground.costs.all() for each in game.surveys)
    resolved = sum(link.fault is None for link in doors)
    lines = [counted(len(game.surveys), "{count:,} map", "{count:,} maps")]
    if doors:
        lines.append(
            Text("{resolved:,} of {count:,} doors resolve", resolved=resolved, count=len(doors))
        )
    if edges:
        lines.append(counted(edges // 2, "{count:,} shared edge", "{count:,} shared edges"))
    if not (doors or edges):
        lines.append(Text("no door is known"))
    lines.append(Text("walls in {count:,} of the maps", count=walled))
    return lines + ([] if game.rules.start else [Text("the start is not known")])


def _spelt(settings: Row, links: list[Row], unknown: list[str] | None = None) -> str:
    def setting(key: str) -> Iterator[str]:
        if settings.get(key):
            yield f"{key} = {inline(settings[key])}"
        elif key in HINTS:
            yield HINTS[key]

    lines = [
        "# How this game reads its maps. Level Workbench drafted it, so look it over.",
        *setting("maps"),
        *setting("lookup"),
        *setting("alias"),
        *setting("blocks"),
        *setting("ground"),
        *setting("edges"),
        *setting("start"),
    ]
    if unknown:
        lines.append("# Doors name these, which are no maps. If that is no fault:")
        lines.append(f"# external = {inline(unknown)}")
    return "\n".join([*lines, "", *(row_text("link", row) for row in links)])


def _maps_pattern(folder: Path) -> str:
    """Return a glob for the sort of map that the folder has most of."""
    found: dict[str, list[Path]] = defaultdict(list)
    for path in _files_below(folder):
        suffix = path.suffix
        if suffix.lower() in (*MAP_SUFFIXES, LDTK) and (suffix.lower() != ".json" or _is_map(path)):
            found[suffix].append(path)
    if not found:
        raise DocumentError(Text("this folder has no map of Tiled or LDtk"), path=folder)
    if LDTK in found:
        project = max(found.pop(LDTK), key=_weight)
        if not found or _weight(project) > max(sum(map(_weight, own)) for own in found.values()):
            return glob.escape(project.relative_to(folder).as_posix())
    # JSON beside as many .tmx is what was exported from them.
    suffix = max(found, key=lambda each: len(found[each]) * (1.2 if each == ".tmx" else 1))
    folders = Counter(path.parent for path in found[suffix])
    largest, _ = folders.most_common(1)[0]
    base = Path(os.path.commonpath(list(folders)))
    # A few maps far from the rest are those of tools, tests or automapping.
    for inner in (largest, *largest.parents)[::-1]:
        held = sum(n for each, n in folders.items() if each.is_relative_to(inner))
        if inner.parent == base and held >= 0.9 * folders.total() and base not in folders:
            base = inner
    is_deep = any(each != base and each.is_relative_to(base) for each in folders)
    fixed = "" if base == folder else f"{glob.escape(base.relative_to(folder).as_posix())}/"
    return f"{fixed}**/*{suffix}" if is_deep else f"{fixed}*{suffix}"


def _files_below(folder: Path) -> Iterator[Path]:
    count = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            e for e in folders if not e.startswith(".") and e.lower() not in _NOT_OURS
        )
        limits.require_within(count := count + len(names), _MOST_FILES, Text("the number of files"))
        report(0)
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _is_map(path: Path) -> bool:
    """Whether JSON looks like a map of Tiled."""
    with suppress(DocumentError):
        data = read_file(path)
        return b'"tilewidth"' in data and b'"layers"' in data and b'"orientation"' in data
    return False


def _weight(path: Path) -> int:
    """Return the bytes of a map, or of a project with the levels that it keeps apart."""
    stamps = map(stamp_of, (path, *path.with_suffix("").glob("*.ldtkl")))
    return sum(stamp[1] for stamp in stamps if stamp)


def _unknown(game: Game) -> Counter[str]:
    return Counter(link.to_map for link in links_of(game) if link.fault == MISSING_MAP)


def _aliases(game: Game) -> dict[str, str]:
    """Pair each map that no door names as it is with the name that differs only in punctuation."""

    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name.rpartition("/")[2].casefold()))

    named = {link.to_map for link in links_of(game)}
    unnamed = {letters(name): name for name in game.floors if name not in named}
    return {name: unnamed[letters(name)] for name in _unknown(game) if letters(name) in unnamed}


def _is_walked_across(game: Game) -> bool:
    """Whether doors fail to join many of the maps that touch, so that their edges must."""
    doors = defaultdict(set)
    for link in links_of(game):
        doors[link.from_map].add(link.to_map)
        doors[link.to_map].add(link.from_map)
    group: dict[str, str] = {}
    for name in game.floors:
        group |= {} if name in group else dict.fromkeys(spread([name], doors.__getitem__), name)
    apart = [group[one] != group[other] for one, other, _ in touching_maps(game)]
    return 3 * sum(apart) > len(apart)


def _standable_start(game: Game, settings: Row, links: list[Row]) -> Row | None:
    """Return the start. If it is in a wall, the player lands on it as from the game's doors."""
    if not (start := _start(game)):
        return None
    lands = dict.fromkeys(row["land"] for row in links if "land" in row)
    for row in (start, *({**start, "land": land} for land in lands)):
        if start_of(with_text(game, _spelt(settings | {"start": row}, links))):
            return row
    return start


def _start(game: Game) -> Row | None:
    """Return the one object in the game that is called the player's start, if there is one."""
    found: list[Row] = [
        {"map": survey.name, "to": {key: text}}
        for survey in game.surveys
        for piece in survey.map.pieces
        if isinstance(piece.source, MapObject)
        for key, text in [
            pair
            for pair in (("class", piece.type), ("name", piece.name), ("layer", piece.layers[0]))
            if _START.fullmatch(spaced(pair[1]))
        ][:1]
    ]
    return found[0] if len(found) == 1 else None
