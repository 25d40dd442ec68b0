"""Writing a state to whichever format a file's name asks for."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from workbench.core import DocumentError, ExportRequest, Parameters, Text
from workbench.io import storage
from workbench_ui.catalog import KindEntry, unknown_suffix
from workbench_ui.kinds import KINDS


def add_export_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set an option of the export; may be repeated",
    )


def write_output(
    entry: KindEntry,
    state: object,
    target: Path,
    source: Path | None = None,
    settings: Sequence[str] = (),
) -> None:
    suffix = target.suffix.lower()
    export = None if suffix in entry.suffixes else entry.export_for(suffix)
    if export is None and not KINDS.can_save(entry, target):
        raise unknown_suffix(entry, target)
    options = _options(export.options if export else Parameters, settings, target)
    if export is None:
        warnings = storage.save(entry.kind(), state, target)
    else:
        if export not in entry.kind().exports:
            from workbench_ui.app.application import start_without_display

            start_without_display()
        warnings = storage.export(export, state, ExportRequest(options, target, source))
    for warning in warnings:
        print(f"workbench: {target}: warning: {warning}", file=sys.stderr)


def _options(parameters: type[Parameters], settings: Sequence[str], target: Path) -> Parameters:
    declared = parameters.declared()
    values: dict[str, Any] = {}
    for setting in settings:
        spelling, _, value = setting.partition("=")
        name = spelling.replace("-", "_")
        if name not in declared:
            cause = Text(
                "this format has no option {name}; it has: {names}",
                name=spelling,
                names=", ".join(declared) or Text("none"),
            )
            raise DocumentError(cause, path=target)
        try:
            values[name] = value if isinstance(declared[name].default, str) else json.loads(value)
        except (ValueError, RecursionError):
            values[name] = value  # The parameter refuses it, and says what it takes.
    return parameters(**values)
