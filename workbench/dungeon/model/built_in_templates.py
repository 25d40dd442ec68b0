"""The room templates that every dungeon has."""

from dataclasses import replace
from functools import cache
from typing import Any

from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.room_templates import RoomTemplate

_THINGS = {"t": "torch", "M": "monster", "$": "chest"}
_AS_ROWS = str.maketrans("#+tM$", "  ...")


def templates_of(dungeon: Dungeon) -> list[RoomTemplate]:
    """List the dungeon's own templates, and the built-in ones whose names those have not taken."""
    names = {template.name for template in dungeon.templates}
    return [*dungeon.templates, *(each for each in built_in() if each.name not in names)]


def _drawn(name: str, picture: str, **rules: Any) -> RoomTemplate:
    """Read a template from a picture, in which `#` is wall and `+` a doorway."""
    lines = picture.split()
    letters = [((x, y), letter) for y, line in enumerate(lines) for x, letter in enumerate(line)]
    things = [Thing(0, cell, type=_THINGS[letter]) for cell, letter in letters if letter in _THINGS]
    return RoomTemplate(
        name,
        tuple(line[1:].translate(_AS_ROWS).rstrip() for line in lines[1:-1]),
        tuple(replace(thing, id=number) for number, thing in enumerate(things, 1)),
        tuple(cell for cell, letter in letters if letter == "+"),
        **rules,
    )


@cache
def built_in() -> tuple[RoomTemplate, ...]:
    return (
        _drawn(
            "Entrance hall",
            """
            ####+####
            ##t...t##
            #.......#
            #.O...O.#
            +.......+
            #.O...O.#
            #.......#
            ##.....##
            ####+####
            """,
            least=1,
            most=1,
            where="near",
        ),
        _drawn(
            "Guardroom",
            """
            ###+###
            #t...t#
            +..M..+
            #....%#
            ###+###
            """,
            weight=8,
        ),
        _drawn(
            "Pillared hall",
            """
            ######+######
            #..t.....t..#
            #.O.O...O.O.#
            +...........+
            #.O.O...O.O.#
            #...........#
            ######+######
            """,
            weight=14,
            most=3,
        ),
        _drawn(
            "Rotunda",
            """
            #####+#####
            ####...####
            ##t.....t##
            ##.O...O.##
            #.........#
            +.........+
            #.........#
            ##.O...O.##
            ##.......##
            ####...####
            #####+#####
            """,
            weight=16,
            most=2,
        ),
        _drawn(
            "Fountain court",
            """
            ####+####
            ##.....##
            #t.~~~.t#
            #.~~~~~.#
            +.~~O~~.+
            #.~~~~~.#
            #..~~~..#
            ##.....##
            ####+####
            """,
            weight=14,
            most=1,
        ),
        _drawn(
            "Cistern",
            """
            #####+#####
            #t.......t#
            #.=======.#
            #.=O===O=.#
            +._______.+
            #.=======.#
            #.........#
            ###########
            """,
            weight=14,
            most=1,
        ),
        _drawn(
            "Broken gallery",
            """
            ##+########
            #..%::::.t#
            #...:::...#
            +...___...+
            #..::::%..#
            #..:::::..#
            ########+##
            """,
            weight=14,
            most=1,
        ),
        _drawn(
            "Forge",
            """
            #########
            #^^^^^^^#
            #^O^^^O^#
            #...^...#
            +..%....+
            #....M..#
            ####+####
            """,
            weight=12,
            most=1,
        ),
        _drawn(
            "Chapel",
            """
            #########
            ###...###
            ###t.t###
            #.......#
            +.......+
            #.......#
            ###...###
            ###...###
            ###...###
            ####+####
            """,
            weight=12,
            most=2,
        ),
        _drawn(
            "Ossuary",
            """
            ###########
            #%#.#.#%#.#
            #.........#
            +....M....+
            #.........#
            #.#%#.#.#%#
            #####+#####
            """,
            most=2,
        ),
        _drawn(
            "Storeroom",
            """
            ##+#####
            #...####
            #...####
            #.....t#
            +......+
            #%%....#
            #####+##
            """,
            weight=7,
        ),
        _drawn(
            "Cell",
            """
            ##+##
            #...#
            #...+
            #%..#
            #####
            """,
            weight=3,
        ),
        _drawn(
            "Throne room",
            """
            #############
            ####t.$.t####
            #^^.......^^#
            #^O...M...O^#
            #...........#
            #.O.......O.#
            #...........#
            #.O.......O.#
            ##.........##
            ######+######
            """,
            least=1,
            most=1,
            where="far",
        ),
    )
