"""Parameters are declared once; forms, command options, schemas and validation follow from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeVar, cast

from workbench.core.errors import DocumentError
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
    multiline: bool = False
    lowest_means: Text | None = None
    """Shown in place of `low`, where that stands for something other than a number."""

    def checked(self, name: str, value: Any) -> Any:
        """`value` as this parameter's type, or a refusal that names the parameter."""
        wanted = type(self.default)
        if hasattr(value, "item"):  # A numpy scalar.
            value = value.item()
        fits = type(value) is wanted or (wanted is float and type(value) is int)
        if fits and wanted in (int, float):
            fits = self.low <= value <= self.high
        if fits and self.choices is not None:
            fits = value in self.choices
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
            return Text("one of {choices}", choices=", ".join(self.choices))
        if isinstance(self.default, bool):
            return Text("true or false")
        if isinstance(self.default, int):
            return Text("a whole number from {low} to {high}", low=self.low, high=self.high)
        if isinstance(self.default, float):
            return Text("a number from {low} to {high}", low=self.low, high=self.high)
        return Text("text")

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
    declaration = Parameter(default, label, help, **details)
    return field(default=default, metadata={"parameter": declaration})


def seed_parameter(default: int = 1) -> int:
    hint = Text("The same seed always gives the same result")
    return parameter(default, Text("Seed"), hint, low=0, high=LARGEST_SEED, is_seed=True)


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
        return {each.name: cast(Parameter, each.metadata["parameter"]) for each in fields(cls)}

    @classmethod
    def from_mapping(cls, values: Mapping[str, Any]) -> Self:
        """Missing names take their defaults, and names that are not declared are ignored."""
        return cls(**{name: values[name] for name in cls.declared() if name in values})

    @classmethod
    def schema(cls) -> dict[str, Any]:
        properties = {name: each.schema() for name, each in cls.declared().items()}
        return {"type": "object", "properties": properties}
