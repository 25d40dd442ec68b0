"""Parameters are declared once; forms, command options, schemas and validation follow from that."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, make_dataclass, replace
from functools import cache
from typing import Any, Self, TypeVar

from workbench.core.errors import DocumentError
from workbench.core.records import COLOR_PATTERN
from workbench.core.text import Text

LARGEST_SEED = 2**32 - 1

Value = TypeVar("Value", bool, int, float, str)


@dataclass(frozen=True)
class Parameter:
    """One declaration. The type of `default` is the parameter's type."""

    default: bool | int | float | str
    label: Text
    help: Text
    low: float = 0
    high: float = 0
    step: float | None = None
    choices: Mapping[str, Text] | None = None
    group: Text | None = None
    is_seed: bool = False
    is_color: bool = False
    """Text in the form `#rrggbb`."""
    is_reference: bool = False
    """The id of an entity, or 0 for none."""
    file_suffixes: tuple[str, ...] = ()
    """The suffixes of a file, if the text is the path of one."""
    multiline: bool = False
    advanced: bool = False
    """A form keeps it folded away until it is asked for."""
    applies: Callable[[Any], bool] | None = None
    """Given the whole record, whether this field matters. A form hides one that does not."""
    lowest_means: Text | None = None
    """Shown in place of `low`, where that stands for something other than a number."""

    def checked(self, name: str, value: Any) -> Any:
        """Return `value` as this parameter's type, or refuse it by the parameter's `name`."""
        wanted = type(self.default)
        if hasattr(value, "item"):  # A numpy scalar.
            value = value.item()
        if self.file_suffixes and isinstance(value, os.PathLike):
            value = os.fspath(value)
        fits = type(value) is wanted or (wanted is float and type(value) is int)
        if fits and wanted in (int, float):
            fits = self.low <= value <= self.high
        if fits and self.choices is not None:
            fits = value in self.choices
        if fits and self.is_color:
            fits = re.fullmatch(COLOR_PATTERN, value) is not None
        if not fits:
            raise DocumentError(
                Text(
                    "{name} must be {allowed}, not {value}",
                    name=name,
                    allowed=self._allowed(),
                    value=repr(value),
                )
            )
        return wanted(value)

    def _allowed(self) -> Text:
        if self.choices is not None:
            return Text(
                "one of {choices}", choices=", ".join(each or '""' for each in self.choices)
            )
        if isinstance(self.default, bool):
            return Text("true or false")
        if isinstance(self.default, int):
            return Text("a whole number from {low} to {high}", low=self.low, high=self.high)
        if isinstance(self.default, float):
            return Text("a number from {low} to {high}", low=self.low, high=self.high)
        return Text("a colour as #rrggbb") if self.is_color else Text("text")

    def schema(self) -> dict[str, Any]:
        names = {bool: "boolean", int: "integer", float: "number", str: "string"}
        schema: dict[str, Any] = {"type": names[type(self.default)], "description": str(self.help)}
        if self.choices is not None:
            schema["enum"] = list(self.choices)
        elif type(self.default) in (int, float):
            schema.update(minimum=self.low, maximum=self.high)
        return schema


def parameter(default: Value, label: Text, help: Text, **details: Any) -> Value:
    """Declare a field of a `Parameters` dataclass; `details` are the fields of `Parameter`."""
    declared: Value = _field_of(Parameter(default, label, help, **details))
    return declared


def _field_of(declaration: Parameter) -> Any:
    return field(default=declaration.default, metadata={"parameter": declaration})


_SEED = Parameter(
    1,
    Text("Seed"),
    Text("The same seed always gives the same result"),
    high=LARGEST_SEED,
    is_seed=True,
)


def seed_parameter(default: int = 1) -> int:
    declared: int = _field_of(replace(_SEED, default=default))
    return declared


def checked_seed(seed: int) -> int:
    return int(_SEED.checked("seed", seed))


def declared_in(record_type: type) -> dict[str, Parameter]:
    """The `parameter` fields of any dataclass."""
    return _declared_in(record_type)


@cache
def _declared_in(record_type: type) -> dict[str, Parameter]:
    declared = ((each.name, each.metadata.get("parameter")) for each in fields(record_type))
    return {name: each for name, each in declared if each is not None}


@dataclass(frozen=True)
class Parameters:
    """Base of frozen dataclasses of `parameter` fields. An instance is always valid."""

    def __post_init__(self) -> None:
        for name, declaration in self.declared().items():
            object.__setattr__(self, name, declaration.checked(name, getattr(self, name)))
        self.check_together()

    def check_together(self) -> None:
        """Override to raise `DocumentError` for limits that span several parameters."""

    @classmethod
    def declared(cls) -> dict[str, Parameter]:
        return declared_in(cls)

    @classmethod
    def from_mapping(cls, values: Mapping[str, Any]) -> Self:
        """Make an instance. Missing names take their defaults, and undeclared ones are ignored."""
        return cls(**{name: values[name] for name in cls.declared() if name in values})

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        """Make an instance from what a person has typed. An undeclared name is refused."""
        for name in values:
            if name not in cls.declared():
                names = ", ".join(cls.declared()) or Text("none")
                raise DocumentError(
                    Text("this has no option {name}; it has: {names}", name=name, names=names)
                )
        return cls(**values)

    @classmethod
    def offering(cls, choices: Mapping[str, Mapping[str, Text]]) -> "Parameters":
        """Make a record of these text parameters, each a choice that starts at its first value."""
        offered = []
        for name, values in choices.items():
            declared = replace(cls.declared()[name], default=next(iter(values)), choices=values)
            offered.append((name, str, _field_of(declared)))
        made: Parameters = make_dataclass("Offer", offered, bases=(Parameters,), frozen=True)()
        return made

    @classmethod
    def schema(cls) -> dict[str, Any]:
        properties = {name: each.schema() for name, each in cls.declared().items()}
        return {"type": "object", "properties": properties}
