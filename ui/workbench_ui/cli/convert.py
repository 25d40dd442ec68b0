"""`workbench convert IN OUT`"""

import argparse
from pathlib import Path

from workbench.io import documents
from workbench.kind_table import KINDS
from workbench_ui.cli.files import (
    add_encoding,
    add_force,
    add_format_option,
    add_rules,
    open_source,
    rule_settings,
    write_document,
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN")
    parser.add_argument("target", type=Path, metavar="OUT", help="its extension picks the format")
    add_encoding(parser)
    add_format_option(parser)
    add_rules(parser)
    add_force(parser)


def run(arguments: argparse.Namespace) -> int:
    source, settings = documents.recognise(KINDS, arguments.source), dict(arguments.option)
    importing = {name: settings.pop(name) for name in source.options.declared() if name in settings}
    opened = open_source(
        source, arguments.encoding, rule_settings(source, arguments.rules) | importing
    )
    write_document(opened, arguments.target, settings, source.path, force=arguments.force)
    return 0
