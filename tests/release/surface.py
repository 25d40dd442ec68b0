"""What a program can rely on, read off the running code in the form of `25433ec.json`."""

import dataclasses
import enum
import inspect
from importlib import import_module


def arguments_of(function):
    """Each as `[name, how it is passed, its default]`."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else _spelt(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _spelt(default):
    return repr(default) if isinstance(default, bool | int | float | str | None) else "..."


def members_of(cls):
    names = {name for name in dir(cls) if not name.startswith("_")}
    if dataclasses.is_dataclass(cls):
        names |= {each.name for each in dataclasses.fields(cls) if not each.name.startswith("_")}
    return names - {name for base in (int, str, tuple) for name in dir(base)}


def describe(value):
    if not callable(value):
        return {"value": value}
    if not inspect.isclass(value):
        return {"arguments": arguments_of(value)}
    members = {name: getattr(value, name, None) for name in sorted(members_of(value))}
    return {
        "arguments": [] if issubclass(value, enum.Enum) else arguments_of(value),
        "members": {
            name: arguments_of(member) if callable(member) else None
            for name, member in members.items()
        },
    }


def described(dotted_name):
    package, _, name = dotted_name.rpartition(".")
    return describe(getattr(import_module(package), name))


def fields_in(value, prefix=""):
    """The path of every field in a JSON value, such as `rooms[].x`."""
    if isinstance(value, list):
        return {path for each in value for path in fields_in(each, f"{prefix}[]")}
    if isinstance(value, dict):
        below = (fields_in(each, f"{prefix}.{name}") for name, each in value.items())
        return {f"{prefix}.{name}" for name in value}.union(*below)
    return set()
