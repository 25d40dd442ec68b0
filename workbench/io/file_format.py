"""The envelope of our own JSON formats: a name and a version round one record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from workbench.core import DocumentError, Text
from workbench.io.codec import Json, Record, at, decode, encode, free_encoded, schema_of
from workbench.io.jsontext import format_json, parse_json


@dataclass(frozen=True)
class FileFormat(Generic[Record]):
    name: str
    record_type: type[Record]
    migrations: Sequence[Callable[[Json], Record]] = ()
    """The function that reads each older version, from 1, as today's record."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @property
    def schema(self) -> Json:
        schema = schema_of(self.record_type)
        envelope = {"format": {"const": self.name}, "version": {"const": self.version}}
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            **schema,
            "title": f"{self.name}, version {self.version}",
            "required": [*envelope, *schema.get("required", ())],
            "properties": envelope | schema["properties"],
        }

    def read(self, data: bytes) -> Record:
        content = parse_json(data)
        version = self._take_version(content)
        if version < self.version:
            return self.migrations[version - 1](content)
        return decode(content, self.record_type)

    def write(self, record: Record) -> bytes:
        content = encode(record)
        data = format_json({"format": self.name, "version": self.version, **content})
        free_encoded(content, record)
        return data

    def _take_version(self, content: Any) -> int:
        if not isinstance(content, dict) or content.pop("format", None) != self.name:
            raise DocumentError(Text("this is not a {name} file", name=self.name), at("format"))
        version = content.pop("version", None)
        if type(version) is not int or version < 1:
            raise DocumentError(Text("the version is missing or unknown"), at("version"))
        if version > self.version:
            cause = Text(
                "this is version {version} of {name}, from a newer Level Workbench;"
                " this one reads up to version {known}",
                version=version,
                name=self.name,
                known=self.version,
            )
            raise DocumentError(cause, at("version"))
        return version
