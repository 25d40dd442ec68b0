"""The envelope of our own JSON formats: a name, a version, a schema, and fields we do not know."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from workbench.core.errors import DocumentError
from workbench.core.text import Text, verbatim
from workbench.io.codec import at as at
from workbench.io.jsontext import format_json, parse_json

Json = dict[str, Any]
Unknown = Mapping[Any, Any]
"""Fields that the schema does not name. A state carries them so that a save keeps them."""


@dataclass(frozen=True)
class OwnFormat:
    name: str
    version: int
    properties: Json
    """JSON Schema of each top-level field. Write sub-schemas in place, without `$ref`."""
    required: tuple[str, ...] = ()
    migrations: Mapping[int, Callable[[Json], Json]] = field(default_factory=dict)
    """For each older version, the function that makes the next version of it."""

    @cached_property
    def schema(self) -> Json:
        envelope = {"format": {"const": self.name}, "version": {"const": self.version}}
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": f"{self.name}, version {self.version}",
            "type": "object",
            "required": [*envelope, *self.required],
            "properties": envelope | self.properties,
        }

    def read(self, data: bytes) -> tuple[Json, Unknown]:
        """The content, migrated to this version and valid by the schema, and its unknown fields."""
        content = self._migrated(parse_json(data))
        self._validate(content)
        return content, _find_unknown(content, self.schema)

    def write(self, content: Json, unknown: Unknown) -> bytes:
        whole = {"format": self.name, "version": self.version, **content}
        return format_json(_with_unknown(whole, unknown))

    def _migrated(self, content: Any) -> Json:
        if not isinstance(content, dict) or content.get("format") != self.name:
            raise DocumentError(Text("this is not a {name} file", name=self.name), at("format"))
        version = content.get("version")
        if type(version) is int and version > self.version:
            cause = Text(
                "this is version {version} of {name}, from a newer Level Workbench;"
                " this one reads up to version {known}",
                version=version,
                name=self.name,
                known=self.version,
            )
            raise DocumentError(cause, at("version"))
        if type(version) is not int or version not in (self.version, *self.migrations):
            raise DocumentError(Text("the version is missing or unknown"), at("version"))
        current: Json = content
        for older in range(version, self.version):
            current = self.migrations[older](current) | {"version": older + 1}
        return current

    @cached_property
    def _validate(self) -> Callable[[Json], None]:
        import fastjsonschema

        check = fastjsonschema.compile(self.schema, use_default=False)

        def validate(content: Json) -> None:
            try:
                check(content)
            except fastjsonschema.JsonSchemaValueException as error:
                place = error.name.removeprefix("data").removeprefix(".")
                cause = verbatim(error.message.removeprefix(error.name).strip())
                raise DocumentError(cause, at(place) if place else None) from error

        return validate


@dataclass(frozen=True)
class _Inside:
    """Marks a known field or record that has unknown fields somewhere below it."""

    unknown: Unknown


def _records(items: Any) -> Iterator[tuple[Any, Any]]:
    """Records go by their id where they have one, so that their fields follow them about."""
    for index, item in enumerate(items):
        has_id = isinstance(item, dict) and isinstance(item.get("id"), int | str)
        yield ("id", item["id"]) if has_id else index, item


def _find_unknown(value: Any, schema: Json) -> Unknown:
    found: dict[Any, Any] = {}
    if isinstance(value, dict) and "properties" in schema:
        known = schema["properties"]
        found = {key: child for key, child in value.items() if key not in known}
        children = [(key, child, known[key]) for key, child in value.items() if key in known]
    elif isinstance(value, list) and "properties" in schema.get("items", ()):
        children = [(key, child, schema["items"]) for key, child in _records(value)]
    else:
        return found
    for key, child, child_schema in children:
        if isinstance(child, dict | list) and (below := _find_unknown(child, child_schema)):
            found[key] = _Inside(below)
    return found


def _with_unknown(value: Any, unknown: Unknown) -> Any:
    def restored(key: Any, child: Any) -> Any:
        below = unknown.get(key)
        return _with_unknown(child, below.unknown) if isinstance(below, _Inside) else child

    if isinstance(value, dict):
        own = {key: child for key, child in unknown.items() if not isinstance(child, _Inside)}
        return {key: restored(key, child) for key, child in value.items()} | own
    if isinstance(value, list | tuple):
        return [restored(key, child) for key, child in _records(value)]
    return value
