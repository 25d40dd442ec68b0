"""Rules that the user teaches by pointing at one door or one wall."""

from workbench.core import DocumentError, Text
from workbench.core.progress import report
from workbench.game.drafting.doors import DoorGuesser, Row
from workbench.game.drafting.walls import selectors_at
from workbench.game.model import Game, with_text
from workbench.game.rule_text import with_item, with_row, with_value
from workbench.game.walking import GamePlace
from workbench.io.maps.tiled.selectors import mask_of, picks, read_selector

_MOST_CHOICES = 8


def with_door_taught(game: Game, place: GamePlace) -> Game:
    """Add the rule that best reads what is at a place as a door."""
    survey = game.survey(place.map)
    if place.cell in survey.door_at:
        raise DocumentError(Text("the rules know this door already"))
    near = with_text(game, with_value(game.text, "lookup", "near"))
    for each in (game, near):
        guesser = DoorGuesser(each)
        for piece in reversed(survey.pieces_at(place.cell)):
            for guess in guesser.guesses(piece)[:1]:
                return with_text(each, with_row(each.text, "link", guess.row))
    raise DocumentError(Text("nothing on this cell names a map, or refers to a door"))


def wall_choices(game: Game, place: GamePlace) -> list[tuple[Row, int, int]]:
    """List the selectors for what is at a place, each with the cells and the maps that it picks."""
    choices = []
    for row in selectors_at(game.survey(place.map), place.cell)[:_MOST_CHOICES]:
        selector, counts = read_selector(row, ()), []
        for index, each in enumerate(game.files.maps):
            report(index / len(game.surveys))
            counts.append(
                int(mask_of(each.tiled, picks(selector, each.tiled, each.pieces, {})).sum())
            )
        choices.append((row, sum(counts), sum(map(bool, counts))))
    return choices


def with_wall_taught(game: Game, row: Row) -> Game:
    return with_text(game, with_item(game.text, "blocks", row))
