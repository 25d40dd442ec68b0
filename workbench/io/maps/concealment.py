"""What someone's map keeps from its players, as far as its names and properties tell."""

import re

import numpy as np

from workbench.core.derived import derived
from workbench.grid.cells import Mask
from workbench.io.maps.guessing import any_word, spaced
from workbench.io.maps.tiled.blocking import blocked_cells, offered_terms
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.records import MapLayer, MapObject, TiledProperties

_SECRET = r"secret hidden concealed gm dm"
_OF_SECRETS = any_word(_SECRET)
_OF_SPOILERS = any_word(f"{_SECRET} trap")
_OF_COVERS = any_word("wall cover roof fake")
_OF_WALLS = any_word("wall")
_FLAG = re.compile("(?:is )?(?:secret|hidden|concealed|[gd]m(?: ?only)?)")
_SEEN_FLAG = re.compile("(?:is |players? )?visible(?: to players?)?|revealed|discovered")
SECRECY = re.compile(f"{_FLAG.pattern}|{_SEEN_FLAG.pattern}")
"""Matches the name of a property that says whether something is secret."""
_SORTING = any_word("tag type kind class variant state")
GIVES_WAY = (
    r"(?:secret|hidden|concealed|fake|false|illusory|illusion"
    r"|breakable|destructible|cracked|bombable)"
)
"""Matches a word that makes a wall a secret way."""
_OF_FALSE_WALLS = any_word(GIVES_WAY)
_SECRET_PART = re.compile(
    r"\b(?:secret|hidden|concealed|fake|false|illusory) (?:door|room|area)"
    rf"|\b{GIVES_WAY} (?:wall|passage)|\bsecrets? (?:cover|roof)"
)
_SECRET_TILE = re.compile(rf"^secrets?$|{_SECRET_PART.pattern}")
_SECRET_AREA = re.compile(r"(?:secret|hidden) (?:room|area)[ \d]*$")


def says_secret(name: str) -> bool:
    """Whether a name has a word such as `secret` or `hidden`."""
    return bool(_OF_SECRETS.search(spaced(name)))


def is_concealed(each: MapObject, layer: MapLayer) -> bool:
    """Whether a property of an object says that it is secret or, with none, a name or tag does."""
    if flags := _flags(each.properties) or _flags(layer.properties):
        return any(flags)
    sorts = (str(value) for name, value in each.properties.items() if _SORTING.search(spaced(name)))
    return any(map(says_secret, (each.type, each.name, layer.name, *layer.groups, *sorts)))


def says_in_sight(each: MapObject, layer: MapLayer) -> bool:
    """Whether a property of an object, or of its layer, says that it is no secret."""
    flags = _flags(each.properties) or _flags(layer.properties)
    return bool(flags) and not any(flags)


@derived
def concealed_cells(link: LinkedMap) -> Mask:
    """The cells that a map hides, with whatever lies behind them.

    Those are the tiles of a class, an IntGrid value or a layer such as `secret_wall`, those with
    the property `secret`, an object such as `Secret room`, and the tiles that look like the map's
    walls on a layer such as `Secrets` or `Breakable`.
    """
    tiled = link.read()
    hiding = (each.name for each in tiled.tile_layers if _is_called(_SECRET_PART, each))
    terms = [*hiding, *filter(_hides, offered_terms(tiled))]
    cells = blocked_cells(tiled, terms)
    walls = [each.gids for each in tiled.tile_layers if _OF_WALLS.search(spaced(each.name))]
    for layer in filter(_may_hold_false_walls, tiled.tile_layers):
        gids = layer.gids_in(tiled.bounds)
        for wall in walls:
            cells |= (gids != 0) & np.isin(gids, wall)
    return cells


def shows_secrets(layer: MapLayer) -> bool:
    """Whether a layer is marked for secrets or traps. One such as `Secret walls` covers them."""
    is_named = any(_OF_SPOILERS.search(spaced(name)) for name in layer.groups)
    is_marked = is_named or _is_called(_OF_SPOILERS, layer) or any(_flags(layer.properties))
    return is_marked and not _is_called(_OF_COVERS, layer)


def _may_hold_false_walls(layer: MapLayer) -> bool:
    return shows_secrets(layer) or _is_called(_OF_FALSE_WALLS, layer)


def _is_called(pattern: re.Pattern[str], layer: MapLayer) -> bool:
    """Whether a layer's name or class has these words."""
    return any(pattern.search(spaced(name)) for name in (layer.name, layer.type))


def _flags(properties: TiledProperties) -> list[bool]:
    """What each property about secrecy says. One such as `visible` counts only if it is off."""
    flags = []
    for name, value in properties.items():
        is_off = str(value).lower() in ("false", "no", "0")
        if _FLAG.fullmatch(spaced(name)):
            flags.append(bool(value) and not is_off)
        elif is_off and _SEEN_FLAG.fullmatch(spaced(name)):
            flags.append(True)
    return flags


def _hides(term: str) -> bool:
    sort, _, name = term.partition(":")
    if sort == "objects":
        return bool(_SECRET_AREA.match(spaced(name)))
    words = spaced(name.rpartition("=")[2]).removeprefix("is ")
    return sort in ("class", "property") and bool(_SECRET_TILE.search(words))
