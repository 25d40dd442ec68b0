"""A planet's problems: broken invariants, an unfair board, and edits that no longer fit.

The ids of every problem are tiles.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.core.derived import derived
from workbench.core.model.entities import broken_references
from workbench.core.problems import not_checked
from workbench.planet.edits import brushes, places
from workbench.planet.edits.layers import merge_layers
from workbench.planet.edits.players import balance, divide_land, place_starts, supply_starts
from workbench.planet.edits.rivers import cut_bed
from workbench.planet.fairness import Standing, shares, spread, standings
from workbench.planet.geometry.census import badly_joined, take_census, wound_inward
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS, Sphere
from workbench.planet.model import Planet
from workbench.planet.paint import CHANNELS, GENERATED, Layer, tiles_under
from workbench.planet.parameters import Grid
from workbench.planet.play.simulation import Simulation, usual_simulation
from workbench.planet.play.terms import MOST_PLAYED_TILES, seats_of
from workbench.planet.surface import surface_of
from workbench.planet.tables import YIELDS
from workbench.planet.world.starts import ALIKE, FAIR

_MOST_IDS = 2000
_KEEP = Text("Keep only what shows")
_MEASURES: tuple[tuple[str, Callable[[Standing], float], float, Text], ...] = (
    ("unfair-starts", attrgetter("worth"), FAIR, Text("Value within reach")),
    ("unfair-room", attrgetter("room"), ALIKE, Text("Room to grow")),
    ("unfair-distance", attrgetter("rival"), ALIKE, Text("Steps to a rival")),
    *(
        ("unfair-yields", lambda start, name=name: start.yields[name], ALIKE, title)
        for name, title in YIELDS.items()
    ),
)
_GUESSES = ("unfair-starts", "unfair-room", "unfair-distance")
"""The checks that only guess at what playing shows."""
_UNEVEN, _LEFT_OVER = 1.1, 0.05
_GRAIN = 3
"""Shares cannot be trusted to come closer than so many tiles."""


def problems(planet: Planet) -> list[Problem]:
    found = quick_problems(planet)
    if needs_playing(planet):
        games = usual_simulation(surface_of(planet))
        if games.is_lopsided:
            return [*found, _lopsided(planet, games)]
        return [_overruled(each, games) if each.code in _GUESSES else each for each in found]
    if len(planet.starts) > 1 and planet.grid.tiles > MOST_PLAYED_TILES:
        text = Text(
            "The bots did not play this board. Set a subdivision with at most {most:,} tiles",
            most=MOST_PLAYED_TILES,
        )
        found.append(not_checked(text))
    return found


def needs_playing(planet: Planet) -> bool:
    """Whether bots must play before all of `problems` are known, which takes a while."""
    players = {start.player for start in planet.start_at.values()}
    return len(players) > 1 and planet.grid.tiles <= MOST_PLAYED_TILES


def quick_problems(planet: Planet) -> list[Problem]:
    """The problems that can be found without playing."""
    finders = (
        _misfits,
        _lost_detail,
        _unfair,
        _unsupplied,
        _trespasses,
        _uneven_shares,
        _uphill,
        _dangling,
    )
    return [*_grid_problems(planet.sphere), *(each for find in finders for each in find(planet))]


def _lopsided(planet: Planet, games: Simulation) -> Problem:
    players = planet.tables.by_id("players")
    worst, best = np.argmin(games.wins), np.argmax(games.wins)
    text = Text(
        "The board is lopsided. Of {games} games between bots, {best} wins {most:.0%} and"
        " {worst} wins {least:.0%}",
        games=games.games,
        best=players[games.players[best]].title,
        most=games.shares[best],
        worst=players[games.players[worst]].title,
        least=games.shares[worst],
    )
    is_fixable = not all(start.pinned for start in planet.starts)
    fix = Fix(Text("Balance the starts"), balance) if is_fixable else None
    tiles = _ids(seats_of(surface_of(planet))[1][[best, worst]])
    return Problem("lopsided", text, Severity.WARNING, ids=tiles, fix=fix)


def _overruled(problem: Problem, games: Simulation) -> Problem:
    """Make a note of a guess that the games do not bear out. Its fix would undo their balance."""
    text = Text(
        "The bots' games are not lopsided: each wins {least:.0%} to {most:.0%}."
        " The starts still differ. {gap}",
        gap=dict(problem.text.arguments)["gap"],
        least=min(games.shares),
        most=max(games.shares),
    )
    return replace(problem, text=text, severity=Severity.NOTE, fix=None)


def broken_invariants(sphere: Sphere) -> Iterator[Problem]:
    census = take_census(sphere)
    if census.pentagons != PENTAGONS:
        text = Text("The number of pentagons is {count}, not 12", count=census.pentagons)
        yield Problem("pentagons", text)
    if census.euler != 2:
        yield Problem("euler", Text("V − E + F is {value}, not 2", value=census.euler))
    if len(tiles := badly_joined(sphere)):
        yield Problem("neighbors", Text("Some tiles do not meet their neighbours"), ids=_ids(tiles))
    if len(tiles := wound_inward(sphere)):
        yield Problem("winding", Text("Some tiles face inward"), ids=_ids(tiles))


@derived
def _grid_problems(sphere: Sphere) -> tuple[Problem, ...]:
    return tuple(broken_invariants(sphere))


def _misfits(planet: Planet) -> Iterator[Problem]:
    if len(tiles := brushes.misplaced(planet)):
        text = counted(
            len(tiles),
            "{count:,} painted tile is on the wrong side of the sea level",
            "{count:,} painted tiles are on the wrong side of the sea level",
        )
        fix = Fix(Text("Raise or sink them"), brushes.settle_heights)
        yield _warning("misplaced-biome", text, tiles, fix)
    if len(drowned := brushes.drowned(planet)):
        text = counted(
            len(drowned),
            "{count:,} owned tile is under the sea",
            "{count:,} owned tiles are under the sea",
        )
        fix = Fix(Text("Give them up"), brushes.give_up_drowned)
        yield _warning("drowned-owner", text, drowned, fix)
    for tile, hidden in places.hidden_places(planet).items():
        text = Text(
            "{count} names fall on tile {tile}, and only “{name}” shows",
            count=len(hidden) + 1,
            tile=tile,
            name=planet.place_at[tile].title,
        )
        yield _warning("shared-name", text, [tile], Fix(_KEEP, places.remove_hidden_places))


def _unfair(planet: Planet) -> Iterator[Problem]:
    if not planet.starts:
        return
    found, players = standings(surface_of(planet)), planet.tables.by_id("players")
    fix = Fix(Text("Place all the starts again"), _placed_again)
    if min(len(found), len({each.player for each in found})) < len(planet.starts):
        text = Text("Two starts have the same tile or the same player")
        yield Problem("shared-start", text, ids=_ids(list(planet.start_at)), fix=fix)
    for each in found:
        if each.is_cut_off:
            text = Text("The start of {player} is cut off", player=players[each.player].title)
            yield Problem("start-cut-off", text, ids=(each.tile,), fix=fix)
    loners = [each for each in found if each.is_alone]
    for each in loners:
        if len(loners) < len(found) and not each.is_cut_off:
            title = players[each.player].title
            text = Text("{player} is alone on a continent, while others share one", player=title)
            yield _warning("start-alone", text, [each.tile], fix)
    for code, measure, most, words in _MEASURES:
        if spread(map(measure, found)) > most:
            best, worst = max(found, key=measure), min(found, key=measure)
            gap = Text(
                "{what}: {best} has {most:g} and {worst} has {least:g}",
                what=words,
                best=players[best.player].title,
                most=round(measure(best), 1),
                worst=players[worst.player].title,
                least=round(measure(worst), 1),
            )
            text = Text("Unfair starts. {gap}", gap=gap)
            yield _warning(code, text, [worst.tile, best.tile], fix)


def _unsupplied(planet: Planet) -> Iterator[Problem]:
    by_id, fix = planet.tables.by_id, Fix(Text("Put it within reach"), supply_starts)
    for each in standings(surface_of(planet)) if planet.starts else ():
        for resource in each.lacks:
            text = Text(
                "{resource} is not within reach of {player}",
                resource=by_id("resources")[resource].title,
                player=by_id("players")[each.player].title,
            )
            yield _warning("start-lacks-resource", text, [each.tile], fix)


def _placed_again(planet: Planet) -> Planet:
    loose = places.revise(planet, [replace(start, pinned=False) for start in planet.starts])
    players = max(planet.parameters.players, *(start.player for start in planet.starts))
    return place_starts(loose, players, planet.parameters.seed)


def _trespasses(planet: Planet) -> Iterator[Problem]:
    owners = planet.painted("owner")
    tiles = [at for at, start in planet.start_at.items() if 0 < owners[at] != start.player]
    if tiles:
        text = counted(
            len(tiles),
            "{count} start is on another player's land",
            "{count} starts are on other players' land",
        )
        players = max(start.player for start in planet.starts)
        yield _warning("start-on-rival", text, tiles, _dividing(planet, players))


def _free_share(planet: Planet) -> float:
    """The share of the land's value that nobody owns."""
    surface = surface_of(planet)
    values = surface.values[surface.land]
    return float(values[surface.owners[surface.land] == 0].sum() / max(values.sum(), 1e-9))


def _dividing(planet: Planet, players: int) -> Fix:
    divide = partial(divide_land, players=players, whole=_free_share(planet) > _LEFT_OVER)
    return Fix(Text("Divide the land again"), divide)


def _uneven_shares(planet: Planet) -> Iterator[Problem]:
    """Compare the shares once each player has one, or no land is left to give."""
    if not any(layer.owner for layer in planet.layers):
        return
    surface = surface_of(planet)
    found, players = shares(surface), planet.tables.by_id("players")
    all_have_land = 0 < len(planet.starts) <= len(found)
    is_divided = all_have_land or _free_share(planet) < _LEFT_OVER
    if is_divided and spread(share.value for share in found) > _UNEVEN:
        worst, *_, best = sorted(found, key=attrgetter("value"))
        if best.value - worst.value > _GRAIN * surface.values.max():
            text = Text(
                "Unfair shares. {best} has land worth {most:g}, and {worst} has {least:g}",
                best=players[best.player].title,
                most=round(best.value, 1),
                worst=players[worst.player].title,
                least=round(worst.value, 1),
            )
            tiles = np.flatnonzero(surface.owners == worst.player)
            yield _warning("unfair-shares", text, tiles, _dividing(planet, found[-1].player))


def _uphill(planet: Planet) -> Iterator[Problem]:
    for river in planet.rivers:
        if len(tiles := planet.relief.climbs(river)):
            text = Text("The river {title} runs uphill", title=river.name or river.id)
            fix = Fix(Text("Cut a bed for it"), partial(cut_bed, river_id=river.id))
            yield _warning("river-uphill", text, tiles, fix)


def _dangling(planet: Planet) -> Iterator[Problem]:
    for problem in broken_references(planet.entities, planet.types):
        yield replace(problem, ids=(planet.tile_of(problem.ids[0]),))
    names = {biome.name.casefold() for biome in planet.tables.biomes}
    for resource in planet.tables.resources:
        for name in resource.biome_names:
            if name.casefold() not in names:
                text = Text(
                    "The rule of {resource} names the biome {name}, which is not in the table",
                    resource=resource.title,
                    name=name,
                )
                yield Problem("unknown-biome", text, Severity.WARNING)


def _lost_detail(planet: Planet) -> Iterator[Problem]:
    for layer in planet.layers:
        if layer.grid.tiles > planet.grid.tiles and len(tiles := _unseen(layer, planet.grid)):
            text = Text(
                "Some edits made at subdivision {subdivision}, twist {twist} are too small to show"
                " here. They are kept.",
                **layer.grid._asdict(),
            )
            yield _warning("too-fine", text, tiles, Fix(_KEEP, merge_layers))


@derived
def _unseen(layer: Layer, grid: Grid) -> Ints:
    """Tiles that hold paint of a finer layer, while neither they nor any beside them show it."""
    unseen, fine, sphere = np.zeros(grid.tiles, bool), layer.grid.sphere, grid.sphere
    for paint in filter(None, map(layer.paint, CHANNELS)):
        carried = paint.dense(layer.grid.tiles)[tiles_under(sphere, layer.grid)]
        holders = sphere.tiles_at(fine.centers[paint.tiles[paint.values != GENERATED]])
        near = sphere.within(np.flatnonzero(carried > GENERATED), 1)
        unseen[np.setdiff1d(holders, near)] = True
    return np.flatnonzero(unseen)


def _warning(code: str, text: Text, tiles: Ints | Sequence[int], fix: Fix) -> Problem:
    return Problem(code, text, Severity.WARNING, ids=_ids(tiles), fix=fix)


def _ids(tiles: Ints | Sequence[int]) -> tuple[int, ...]:
    return tuple(map(int, tiles[:_MOST_IDS]))
