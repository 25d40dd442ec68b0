"""Update the Korean catalogue from the source, and compile it.

Run `python -m scripts.translations`, translate what is unfinished (in Qt Linguist, or as text), and
run it again. Qt's own lupdate cannot do the first step, since the library's texts are not Qt calls.
"""

import ast
import subprocess
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from workbench_resources import resource
from workbench_ui.widgets.translate import CONTEXT

ROOT = Path(__file__).parents[1]
CATALOGUE = resource("translations", f"{CONTEXT}_ko.ts")
_TEMPLATE_ARGUMENTS = {"Text": slice(0, 1), "tr": slice(0, 1), "counted": slice(1, 3)}


def template_arguments() -> Iterator[tuple[Path, str, ast.expr]]:
    """Each file, function name and expression where the source gives a template."""
    for path in sorted([*ROOT.glob("workbench/**/*.py"), *ROOT.glob("ui/**/*.py")]):
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            if isinstance(call.func, ast.Name) and call.func.id in _TEMPLATE_ARGUMENTS:
                for argument in call.args[_TEMPLATE_ARGUMENTS[call.func.id]]:
                    yield path, call.func.id, argument


@cache
def templates() -> dict[str, Path]:
    """Every template, with the first file that uses it."""
    found: dict[str, Path] = {}
    for path, _, argument in template_arguments():
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
            found.setdefault(argument.value, path)
    return found


def read_catalogue() -> dict[str, str]:
    messages = ElementTree.parse(CATALOGUE).iter("message") if CATALOGUE.exists() else ()
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write_catalogue(translations: Mapping[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="ko", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for template in sorted(templates()):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = template
        translation = ElementTree.SubElement(message, "translation")
        translation.text = translations.get(template)
        if not translation.text:
            translation.set("type", "unfinished")
    ElementTree.indent(root)
    CATALOGUE.write_bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")


if __name__ == "__main__":
    write_catalogue(read_catalogue())
    sys.exit(subprocess.call([Path(sys.executable).with_name("pyside6-lrelease"), CATALOGUE]))
