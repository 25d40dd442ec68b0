"""A whole game: other people's maps, read through a rule file and never written."""

from workbench.game.api import (
    accept,
    blocking,
    copy_example,
    draft,
    fit,
    init,
    links,
    refresh,
    route,
    start_at,
    with_rules,
)
from workbench.game.model import Game

__all__ = [
    "Game",
    "accept",
    "blocking",
    "copy_example",
    "draft",
    "fit",
    "init",
    "links",
    "refresh",
    "route",
    "start_at",
    "with_rules",
]
