"""Shaders, icons, themes, translations and example documents."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """The path of a file shipped with the program."""
    return Path(__file__).parent.joinpath(*parts)


def manual() -> Path:
    """The folder that holds README.md and docs/: the installed copy, or else the checkout."""
    installed = resource("manual")
    return installed if installed.is_dir() else Path(__file__).parents[2]
