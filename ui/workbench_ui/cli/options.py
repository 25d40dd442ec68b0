"""Command options made from declared parameters."""

import argparse
import re
from typing import Any

from workbench.core import Parameters


def add_options(parser: argparse.ArgumentParser, parameters: type[Parameters]) -> None:
    """Add an option for each parameter. One that is not typed is left out of the result."""
    for name, declared in parameters.declared().items():
        details: dict[str, Any] = {"type": type(declared.default)}
        allowed = ""
        if isinstance(declared.default, bool):
            details = {"action": argparse.BooleanOptionalAction}
        elif declared.choices is not None:
            details["choices"] = list(declared.choices)
        elif declared.file_suffixes:
            details["metavar"] = "FILE"
        elif not isinstance(declared.default, str):
            details["metavar"] = "N"
            allowed = f"{declared.low} to {declared.high}, "
        hint = f"{declared.help} ({allowed}default {declared.default})".replace("%", "%%")
        parser.add_argument(
            f"--{name.replace('_', '-')}", default=argparse.SUPPRESS, help=hint, **details
        )


def positive_count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]*", text):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)
