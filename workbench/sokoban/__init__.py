"""Sokoban: read and write collections without loss, and play, solve and generate levels."""

from workbench.sokoban.api import (
    add,
    generate,
    improve,
    load,
    optimize,
    rate,
    read_attempts,
    remove,
    replay,
    revise,
    save,
    solve,
    structure,
    verify,
)
from workbench.sokoban.board import Board
from workbench.sokoban.intents import Intent
from workbench.sokoban.model import Collection, Level, Solution
from workbench.sokoban.rules import Event, Position

__all__ = [
    "Board",
    "Collection",
    "Event",
    "Intent",
    "Level",
    "Position",
    "Solution",
    "add",
    "generate",
    "improve",
    "load",
    "optimize",
    "rate",
    "read_attempts",
    "remove",
    "replay",
    "revise",
    "save",
    "solve",
    "structure",
    "verify",
]
