"""Opening and writing documents for a command: its options in, and the warnings out."""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from workbench.core import DocumentError, Parameters, Text
from workbench.io import documents
from workbench.io.documents import Opened, Source
from workbench.kind_table import KINDS


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="of level text, such as cp1250 or gbk (default: a guess)"
    )


def add_format_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        type=_setting,
        metavar="NAME=VALUE",
        help="set an option of the import or the export; may be repeated",
    )


def add_rules(parser: argparse.ArgumentParser) -> None:
    hint = "read maps by a game's rule file, which says what blocks the way"
    parser.add_argument("--rules", type=Path, metavar="FILE", help=hint)


def add_force(parser: argparse.ArgumentParser) -> None:
    hint = "replace a Tiled or LDtk map that was edited, or is not our export; a backup is kept"
    parser.add_argument("--force", action="store_true", help=hint)


def open_document(
    path: Path,
    encoding: str | None = None,
    settings: Iterable[tuple[str, str]] = (),
    rules: Path | None = None,
) -> Opened:
    source = documents.recognise(KINDS, path, may_draft=rules is not None)
    return open_source(source, encoding, rule_settings(source, rules) | dict(settings))


def rule_settings(source: Source, rules: Path | None) -> dict[str, str]:
    """Return the options of an import that `--rules` stands for."""
    declared = source.options.declared()
    if rules and "rules" in declared:
        return {"rules": str(KINDS.file_for(rules))}
    if rules and "blocking" in declared:
        from workbench.game import blocking

        return {"blocking": blocking(rules, source.path)}
    if rules:
        cause = Text("--rules is for games, and for orthogonal maps of Tiled and LDtk")
        raise DocumentError(cause, path=source.path)
    return {}


def open_source(source: Source, encoding: str | None, settings: Mapping[str, str]) -> Opened:
    """Open a file and print its warnings. `encoding` is passed over unless it is level text."""
    options = _typed(settings, source.options)
    if encoding and "encoding" in source.options.declared():
        options["encoding"] = encoding
    opened = source.open(options)
    warn(source.path, opened.warnings)
    return opened


def write_document(
    opened: Opened,
    target: Path,
    settings: Mapping[str, str],
    source: Path | None = None,
    *,
    force: bool = False,
) -> None:
    options = _typed(settings, documents.output_options(opened.entry, target, source))
    written = documents.write(opened.entry, opened.state, target, options, source, force=force)
    warn(target, written.warnings)
    name_backups(written.backups)


def name_backups(notes: Iterable[Text]) -> None:
    for note in notes:
        print(f"workbench: {note}", file=sys.stderr)


def warn(path: Path, warnings: Iterable[Text]) -> None:
    for warning in warnings:
        print(f"workbench: {path}: warning: {warning}", file=sys.stderr)


def _setting(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    return name.replace("-", "_"), value


def _typed(settings: Mapping[str, str], options: type[Parameters]) -> dict[str, Any]:
    values: dict[str, Any] = dict(settings)
    for name, declared in options.declared().items():
        if name in settings and not isinstance(declared.default, str):
            # What stays text is refused by the parameter, which says what it takes.
            with suppress(ValueError, RecursionError):
                values[name] = json.loads(settings[name])
    return values
