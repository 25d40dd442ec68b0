"""`workbench info FILE [--json]`"""

import argparse
import json
from pathlib import Path

from workbench_ui.cli.files import add_encoding, add_format_option, add_rules, open_document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a document, or a game's folder")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_encoding(parser)
    add_format_option(parser)
    add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    opened = open_document(arguments.file, arguments.encoding, arguments.option, arguments.rules)
    kind = opened.entry.kind()
    facts = {"kind": kind.name, **kind.describe(opened.state)}
    if arguments.json:
        print(json.dumps(facts))
    else:
        for name, value in facts.items():
            print(f"{name.replace('_', ' ')}: {_summary(value)}")
    return 0


def _summary(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_summary(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        are_records = not value or isinstance(value[0], dict | list | tuple)
        return str(len(value)) if are_records else ", ".join(map(str, value))
    return str(value)
