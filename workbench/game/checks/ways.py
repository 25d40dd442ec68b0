"""Maps and things that cannot be reached, places with no way back, and keys behind their locks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from workbench.core import Severity, Text
from workbench.core.problems import NOT_CHECKED
from workbench.game.checks.reach import GameReach, door_title, reach_of
from workbench.game.findings import GameProblem, on_map, unless_a_habit
from workbench.game.linking import external_doors, link_of, links_of
from workbench.game.model import Game
from workbench.game.walking import SCRIPTED, footing, walk_along
from workbench.grid.cells import Cell, beside, cells_of
from workbench.grid.graphs import spread, strong_components, way_to
from workbench.walk.model import Lock, MapLink
from workbench.walk.review import Review
from workbench.walk.zones import Move

_MOST_NAMED = 6
_Walk = Callable[[], Sequence[tuple[str, Cell]]]


def way_problems(game: Game) -> Iterator[GameProblem]:
    reach = reach_of(game)
    if not game.rules.each_map.has_walls:
        text = Text("Walls were not checked: say what blocks the way, with blocks")
        yield GameProblem(NOT_CHECKED, text, Severity.NOTE, about="blocks")
    if not reach.has_start:
        text = Text("Reach was not checked: say where play starts, with start")
        yield GameProblem(NOT_CHECKED, text, Severity.NOTE, about="start")
        return
    yield from _unreached_maps(game, reach)
    yield from _unreached_things(game, reach)
    if reach.review:
        yield from _lock_problems(game, reach, reach.review)
    if not (reach.review and reach.review.reached & reach.zones.goals):
        yield from unless_a_habit(_no_way_back(game, reach), len(links_of(game)))


def _unreached_maps(game: Game, reach: GameReach) -> Iterator[GameProblem]:
    onward = defaultdict(list)
    for link in links_of(game):
        onward[link.from_map].append(link.to_map)
    reached = [game.surveys[floor].name for floor in sorted(reach.floors_reached)]
    linked = spread(reached, onward.__getitem__)
    for floor, survey in enumerate(game.surveys):
        if floor in reach.floors_reached or survey.map.error:
            continue
        if (before := linked.get(survey.name)) is None:
            text = Text("No chain of links leads to this map from the start")
            yield on_map(game, survey.name, "map-unreachable", text, Severity.WARNING)
        else:
            # Only the first map behind a fault is news.
            is_first = game.floors[before] in reach.floors_reached
            text = Text("Links lead to this map, as from {map}, but no walk does", map=before)
            severity = Severity.WARNING if is_first else Severity.NOTE
            yield on_map(game, survey.name, "map-cut-off", text, severity)


def _unreached_things(game: Game, reach: GameReach) -> Iterator[GameProblem]:
    for survey in map(game.surveys.__getitem__, sorted(reach.floors_reached)):
        for piece, cells in survey.things:
            around = (*cells, *(near for cell in cells for near in beside(cell)))
            if not reach.is_met(reach.zones_at(survey, tuple(filter(survey.is_open, around)))):
                text = Text("“{name}” cannot be walked to", name=piece.label)
                yield on_map(
                    game,
                    survey.name,
                    "thing-unreachable",
                    text,
                    Severity.WARNING,
                    cells=cells,
                    piece=piece,
                )


def _lock_problems(game: Game, reach: GameReach, review: Review) -> Iterator[GameProblem]:
    zones = reach.zones
    owners = {key: survey for survey in game.surveys for key in survey.features}

    def at(key: int, code: str, text: Text, severity: Severity, walk: _Walk = tuple) -> GameProblem:
        piece, cells, _, need = owners[key].features[key]
        return on_map(
            game,
            owners[key].name,
            code,
            text,
            severity,
            cells=cells,
            piece=piece,
            about=need,
            walk=walk,
        )

    def label(key: int) -> str:
        return owners[key].features[key][0].label

    found = zones.joined(zones.starts.values(), review.reached.__contains__)
    shut = {
        lock: (here, zone)
        for here in reversed(found)
        for zone in zones.onward[here]
        if zone not in found and (lock := zones[zone].lock)
    }
    behind = {each.need for each in review.lost_keys() if each.behind_their_own}
    for lock, (here, _) in shut.items():
        walk, need = (
            partial(walk_along, game, [*zones.starts.values(), *way_to(here, found)]),
            lock.need.which,
        )
        keys = [key.id for key in zones.keys.get(lock.need, ())]
        if lock.need in behind:
            text = Text(
                "The key to “{name}” lies behind its own lock, in {map}",
                name=label(lock.id),
                map=owners[keys[0]].name,
            )
            yield at(lock.id, "key-behind-lock", text, Severity.ERROR, walk)
        elif keys:
            text = Text(
                "No player comes to “{name}” with the key “{key}”", name=label(lock.id), key=need
            )
            yield at(lock.id, "lock-never-opens", text, Severity.ERROR, walk)
        else:
            text = Text(
                "“{name}” needs the key “{key}”, which no map has", name=label(lock.id), key=need
            )
            yield at(lock.id, "lock-without-key", text, Severity.WARNING, walk)
    taken = {key.id for zone in reach.joined for key in zones[zone].keys}
    won = {goal for zone in review.reached for goal in zones[zone].goals}
    for survey in game.surveys:
        for key in (each.id for each in survey.ground.keys if each.id not in taken):
            text = Text("“{name}” cannot be walked to", name=label(key))
            yield at(key, "thing-unreachable", text, Severity.WARNING)
        for goal in (each.id for each in survey.ground.goals if each.id not in won):
            text = Text("The goal “{name}” cannot be reached", name=label(goal))
            yield at(goal, "goal-unreachable", text, Severity.WARNING if won else Severity.ERROR)
    for each in review.dead_ends() if zones.goals else ():
        culprit, visited = each.culprit, each.walk()
        walk, via = partial(walk_along, game, visited), _via(game, reach, visited)
        if isinstance(culprit, Lock):
            for lock in (culprit, *each.alike):
                text = Text(
                    "Using a key on “{name}” can leave the goal out of reach ({via})",
                    name=label(lock.id),
                    via=via,
                )
                yield at(lock.id, "dead-end", text, Severity.ERROR, walk)
        elif not (isinstance(culprit, MapLink) and culprit.id == SCRIPTED):
            move = Move(*visited[-2:])
            text = Text(
                "{door} can leave the goal out of reach ({via})",
                door=_title(game, reach, move),
                via=via,
            )
            yield _at_move(game, reach, move, "dead-end", text, Severity.ERROR, walk)
    if not review.complete:
        text = Text("Dead ends were not all checked: the keys can be used in too many orders")
        yield GameProblem(NOT_CHECKED, text, Severity.NOTE, about="key")


def _no_way_back(game: Game, reach: GameReach) -> Iterator[GameProblem]:
    zones, (start,) = reach.zones, reach.zones.starts.values()

    def moves_from(here: int) -> list[int]:
        if here != start:
            return list(zones.onward[here])
        return [zone for zone, by in zones.onward[here].items() if not by or by.id != SCRIPTED]

    groups = strong_components(reach.joined, moves_from)
    group_of = {zone: index for index, group in enumerate(groups) for zone in group}
    sizes = [len({zones[zone].floor for zone in group}) for group in groups]
    home = group_of[start]
    # A game whose opening is left for good has its largest part further on.
    main = max(range(len(groups)), key=lambda index: (sizes[index], index == home))
    main = main if sizes[main] > 2 * sizes[home] else home
    # A door with a fault may be the way back, and is reported by itself.
    doubtful = [link for link in links_of(game) if link.door and not link.usable]
    mended = {zone for link in doubtful for zone in reach.zones_before(link)}
    leaving = {
        z for on, door in external_doors(game) for z in reach.zones_at(on, footing(game, on, door))
    }
    returns, goes_on, unsure = set[int](), set[int](), set[int]()
    for index, group in enumerate(groups):
        ahead = {group_of[zone] for here in group for zone in moves_from(here)}
        for known, is_so in (
            (returns, index == home or mended.intersection(group)),
            (goes_on, index == main),
            (unsure, leaving.intersection(group)),
        ):
            if is_so or not known.isdisjoint(ahead):
                known.add(index)
    told = returns | (goes_on - {main})
    for here in reach.joined:
        for zone in moves_from(here):
            index, link = group_of[zone], zones.onward[here][zone]
            if index in told or index == group_of[here] or _is_passed_over(game, reach, zone):
                continue
            ends = {group_of[zones.at(end)] for end in link.landings} if link else set()
            if group_of[here] in ends or not returns.isdisjoint(ends):
                continue
            told.add(index)
            move, visited = Move(here, zone), [start, *way_to(here, reach.joined), zone]
            text = Text(
                "{door} leads to a place with no way back ({via})",
                door=_title(game, reach, move),
                via=_via(game, reach, visited),
            )
            severity = Severity.NOTE if index in goes_on | unsure else Severity.WARNING
            yield _at_move(
                game, reach, move, "no-way-back", text, severity, reach.walk_to(here, zone)
            )


def _is_passed_over(game: Game, reach: GameReach, zone: int) -> bool:
    """Whether a zone is only a one-way cell on the way to somewhere else."""
    barred = game.surveys[reach.zones[zone].floor].ground.barred
    if barred is None or not reach.zones.onward[zone]:
        return False
    x, y = _local_cells(game, reach, zone)[0]
    return bool(barred[y, x]) and not any(
        map(reach.zones.can_return, [zone] * 9, reach.zones.onward[zone])
    )


def _local_cells(game: Game, reach: GameReach, zone: int) -> list[list[int]]:
    cells: list[list[int]] = cells_of(reach.zones.cells(reach.zones[zone].floor, [zone])).tolist()
    return cells


def _title(game: Game, reach: GameReach, move: Move) -> Text:
    link = reach.zones.onward[move.source][move.target]
    return door_title(link_of(game, link)) if link else Text("This one-way step")


def _at_move(
    game: Game, reach: GameReach, move: Move, code: str, text: Text, severity: Severity, walk: _Walk
) -> GameProblem:
    survey = game.surveys[reach.zones[move.source].floor]
    if taken := reach.zones.onward[move.source][move.target]:
        link = link_of(game, taken)
        piece = link.door.piece if link.door else None
        return on_map(
            game,
            survey.name,
            code,
            text,
            severity,
            cells=link.cells,
            piece=piece,
            about=link.to_map,
            walk=walk,
        )
    # One of the two zones is the one-way cell.
    cells = min((_local_cells(game, reach, zone) for zone in move), key=len)
    return on_map(
        game,
        survey.name,
        code,
        text,
        severity,
        cells=tuple(survey.own((x, y)) for x, y in cells),
        walk=walk,
    )


def _via(game: Game, reach: GameReach, visited: Sequence[int]) -> str:
    """Name the maps of a walk."""
    floors = groupby(reach.zones[zone].floor for zone in visited)
    names = [game.surveys[floor].name for floor, _ in floors]
    if len(names) > _MOST_NAMED:
        names[2 : 3 - _MOST_NAMED] = ["…"]
    return " → ".join(names)
