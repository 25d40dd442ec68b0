"""The rules that can be read off the source, for each kind's code and for the shared code."""

import ast
import inspect
import re
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

import workbench
from workbench.kind_table import KINDS

ROOT = Path(__file__).parents[2]
PACKAGES = (ROOT / "workbench", ROOT / "ui" / "workbench_ui")
MID_THOUGHT = re.compile(
    r"(It|Its|They|Their|With|Without|For|Of|If|In|On|At|By|From|To|As|And|But|Or|So|Also|Only"
    r"|Then|Since|Unless|Until|When|After|Before|Like|Not|None|This|These|Those)\b"
)
DOCUMENT_DATA = re.compile(
    r"\b(Dungeon|Floor|Scene|Planet|Grid|Sphere|Collection|Level|Board|Sheet|TileRules)\b"
)
BUILT_IN_TYPES = {
    *("stairs", "ladder", "pit", "portal", "chest", "door", "locked_door", "secret_door"),
    *("gate", "key", "lever", "item", "torch", "monster", "note"),
}

KIND_NAMES = [entry.name for entry in KINDS.entries]
in_each_part = pytest.mark.parametrize("part", [*KIND_NAMES, "shared"])


@cache
def modules():
    """The nodes of each module's syntax tree, with the module itself first, by its name."""
    return {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): list(ast.walk(ast.parse(path.read_text("utf-8"))))
        for package in PACKAGES
        for path in sorted(package.rglob("*.py"))
    }


@pytest.fixture(scope="module", autouse=True)
def forget_the_trees():
    yield
    modules.cache_clear()


def nodes_in(part, *sorts):
    for module, nodes in modules().items():
        folder = [*module.split("."), ""][1]
        if part == (folder if folder in KIND_NAMES else "shared"):
            yield from ((module, node) for node in nodes if isinstance(node, sorts))


def public_definitions(scope):
    for node in scope.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
            yield node
            if isinstance(node, ast.ClassDef):
                yield from public_definitions(node)


@in_each_part
def test_no_class_name_is_defined_twice(part):
    tops = (node for nodes in modules().values() for node in nodes[0].body)
    counts = Counter(node.name for node in tops if isinstance(node, ast.ClassDef))
    twice = [
        f"{module}.{node.name}"
        for module, tree in nodes_in(part, ast.Module)
        for node in tree.body
        if isinstance(node, ast.ClassDef) and counts[node.name] > 1
    ]
    assert twice == []


@in_each_part
@pytest.mark.parametrize("package", ["workbench", "workbench_ui"])
def test_a_public_docstring_begins_with_what_the_thing_does(part, package):
    unclear = [
        f"{module}.{node.name}"
        for module, tree in nodes_in(part, ast.Module)
        for node in public_definitions(tree)
        if module.split(".")[0] == package and MID_THOUGHT.match(ast.get_docstring(node) or "")
    ]
    assert unclear == []


@in_each_part
def test_no_cache_of_a_module_holds_a_documents_data(part):
    users = {module for module, node in nodes_in(part, ast.alias) if node.name.endswith("cache")}
    holding = [
        f"{module}.{name}"
        for module in sorted(users)
        for name, value in vars(import_module(module)).items()
        if hasattr(value, "cache_info")
        and (signature := inspect.signature(value)).parameters
        and DOCUMENT_DATA.search(str(signature))
    ]
    assert holding == []


@in_each_part
def test_no_panel_takes_the_editor_or_a_bag_of_services(part):
    def takes_it(method):
        hints = (ast.unparse(each.annotation) for each in method.args.args if each.annotation)
        return any(
            re.search(r"\b(\w*Editor\[|(Dungeon|Scene|Planet|Sokoban)Editor|Advisor)", h)
            for h in hints
        )

    greedy = [
        f"{module}.{node.name}"
        for module, node in nodes_in(part, ast.ClassDef)
        if ".panels." in module or node.name.endswith("Panel")
        for method in node.body
        if isinstance(method, ast.FunctionDef) and method.name == "__init__" and takes_it(method)
    ]
    assert greedy == []


@in_each_part
def test_files_are_written_only_by_the_safe_writer(part):
    writers = [
        f"{module}:{node.lineno}"
        for module, node in nodes_in(part, ast.Attribute)
        if node.attr in ("write_bytes", "write_text") and module != "workbench.io.files"
    ]
    assert writers == []


def compared_with_a_type(node):
    """The expressions that this node tests a thing's type against, or looks it up in."""

    def is_a_type(each):
        return getattr(each, "attr", "") == "type" or getattr(each, "id", "") == "thing_type"

    match node:
        case ast.Compare(left, _, [right]) if is_a_type(left) or is_a_type(right):
            return [left, right]
        case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key, *_]):
            return [table] if is_a_type(key) else []
        case ast.Call(ast.Attribute(_, "of_type"), names):
            return names
        case ast.Match(subject, cases) if is_a_type(subject):
            patterns = (each for case in cases for each in ast.walk(case.pattern))
            return [each.value for each in patterns if isinstance(each, ast.MatchValue)]
    return []


def names_in(module, expression):
    """The texts that an expression spells out, or takes from the module's constants."""
    for node in ast.walk(expression):
        match node:
            case ast.Constant(value):
                pass
            case ast.Name(name) if name.isupper():
                value = getattr(import_module(module), name, None)
            case ast.Attribute(ast.Name(owner), name) if name.isupper():
                value = getattr(getattr(import_module(module), owner, None), name, None)
            case _:
                continue
        yield from value if isinstance(value, tuple | set | frozenset | dict) else [value]


@pytest.mark.parametrize("package", ["workbench", "workbench_ui"])
def test_only_the_default_rows_know_a_dungeon_type_by_name(package):
    knowing = [
        f"{module}:{node.lineno}"
        for module, node in nodes_in("dungeon", ast.Compare, ast.Subscript, ast.Call, ast.Match)
        if module.split(".")[0] == package and not module.endswith(".built_in_types")
        for expression in compared_with_a_type(node)
        if any(
            type(each) is str and each in BUILT_IN_TYPES for each in names_in(module, expression)
        )
    ]
    assert knowing == []


def test_the_layout_names_every_folder_and_top_level_module():
    layout = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("```")[1]
    named = set(re.findall(r"\w+(?:/|\.py)", layout)) | {f"{each}/" for each in workbench.kinds()}
    folders = {f"{path.parent.name}/" for each in PACKAGES for path in each.rglob("*.py")}
    tops = {path.name for each in PACKAGES for path in each.glob("*.py")}
    assert (folders | tops) - named == set()
