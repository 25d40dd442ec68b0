"""`workbench learn MAP… -o NAME.theme`"""

import argparse
from pathlib import Path

from workbench.dungeon.themes.learning import LearningOptions, learn_theme, summary
from workbench.io.files import require_writable
from workbench_ui.cli.files import add_format_option, add_rules, open_document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maps", nargs="+", type=Path, metavar="MAP", help="of Tiled or LDtk")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="NAME.theme")
    add_rules(parser)
    add_format_option(parser)
    hints = (f"{name}: {each.help}." for name, each in LearningOptions.declared().items())
    parser.epilog = " ".join(["--option takes the options of reading a map, and these.", *hints])


def run(arguments: argparse.Namespace) -> int:
    reading = dict(arguments.option)
    own = {name: reading.pop(name) for name in LearningOptions.declared() if name in reading}
    options = LearningOptions.from_options(own)
    require_writable(arguments.output)
    opened = (
        open_document(each, None, reading.items(), arguments.rules) for each in arguments.maps
    )
    learned = learn_theme(arguments.output.stem, [each.state for each in opened], options)
    learned.save(arguments.output)
    print(*summary(learned.theme), sep="\n")
    return 0
