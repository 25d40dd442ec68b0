"""The one codec between JSON values and records, which are frozen dataclasses.

msgspec checks the types and the limits in a record's annotations. This adds what is ours: fields
at their default are left out, `parameter` fields keep their declared range, and fields that we do
not know are kept. A record holds those in its field `unknown`; one that has no such field passes
them up to the record that it is a field of.
"""

from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from workbench.core import DocumentError, Parameters, Text, limits
from workbench.core.freeing import free_gradually
from workbench.core.parameters import Parameter, declared_in
from workbench.core.progress import give_way
from workbench.io.field_errors import at, explained

__all__ = ["Json", "Record", "at", "decode", "encode", "schema_of"]

Json = dict[str, Any]
Record = TypeVar("Record")
_UNKNOWN = "unknown"
_BATCH = 2000
_PLAIN = (str, int, float, bool, type(None))


def decode(content: Json, record_type: type[Record]) -> Record:
    """Make a record of `content`, which is taken apart. A refusal names the field."""
    _prepare(content, record_type, "")
    try:
        return msgspec.convert(content, record_type, str_keys=True)
    except msgspec.ValidationError as error:
        refusal = explained(content, record_type)
        assert refusal is not None
        raise refusal from error
    except UnicodeEncodeError as error:  # A lone surrogate, where msgspec expects no text.
        raise DocumentError(Text("this is not UTF-8 text")) from error


def encode(record: Any) -> Json:
    """The JSON of a record, without the fields that have their default."""
    give_way()
    record_type: type = type(record)
    shape, content = _shape_of(record_type), {}
    for name, default in shape.defaults.items():
        value = getattr(record, name)
        if value == default:
            continue
        if type(value) in _PLAIN:
            content[name] = value
        elif name in shape.records:
            content[name] = encode(value)
        elif name in shape.tables:
            content[name] = [encode(row) for row in value]
        else:
            content[name] = msgspec.to_builtins(value, str_keys=True)
    if shape.keeps_unknown:
        _restore(content, record.unknown)
    return content


def free_encoded(content: Json, record: Any) -> None:
    """Empty the tables that `encode` made, without holding up other threads."""
    record_type: type = type(record)
    kept = getattr(record, _UNKNOWN, {})  # These lists are the record's own.
    made = (name for name in _shape_of(record_type).tables if name in content and name not in kept)
    free_gradually(*(content[name] for name in made))


def schema_of(record_type: type) -> Json:
    """The JSON Schema of a record, with the records that it holds under `$defs`."""
    (root,), definitions = msgspec.json.schema_components([record_type])
    for each in _records_in(record_type):
        properties = definitions[each.__name__]["properties"]
        properties.pop(_UNKNOWN, None)
        for name, declared in declared_in(each).items():
            properties[name] |= declared.schema()
    whole: Json = definitions.pop(root["$ref"].rpartition("/")[2])
    return whole | {"$defs": definitions}


@dataclass(frozen=True)
class _Shape:
    defaults: Json
    """The default of every field but `unknown`; `MISSING` for one that is always written."""
    records: dict[str, type]
    """The fields that hold one record."""
    tables: dict[str, type]
    """The fields that hold a tuple of records."""
    declared: dict[str, Parameter]
    keeps_unknown: bool


@cache
def _shape_of(record_type: type) -> _Shape:
    hints = get_type_hints(record_type)
    # Parameters check themselves, and are written in full: a later default may differ.
    are_parameters = issubclass(record_type, Parameters)
    defaults: Json = {}
    records: dict[str, type] = {}
    tables: dict[str, type] = {}
    for each in fields(record_type):
        default = each.default if each.default_factory is MISSING else each.default_factory()
        defaults[each.name] = (
            MISSING if are_parameters or isinstance(default, Parameters) else default
        )
        hint = hints[each.name]
        for part in (hint, *get_args(hint)):
            if isinstance(part, type) and is_dataclass(part):
                (tables if get_origin(hint) is tuple else records)[each.name] = part
    keeps_unknown = defaults.pop(_UNKNOWN, None) is not None
    declared = {} if are_parameters else declared_in(record_type)
    return _Shape(defaults, records, tables, declared, keeps_unknown)


def _records_in(record_type: type) -> set[type]:
    shape = _shape_of(record_type)
    inner = {*shape.records.values(), *shape.tables.values()}
    return {record_type}.union(*map(_records_in, inner))


def _prepare(content: Any, record_type: type, path: str) -> Json:
    """Check declared fields, and set unknown ones aside. Returns those that are passed up."""
    if not isinstance(content, dict):
        return {}  # msgspec says what is wrong with it.
    shape = _shape_of(record_type)
    unknown = {name: content.pop(name) for name in list(content) if name not in shape.defaults}
    if unknown:
        limits.require_shallow(unknown)  # They have to be written again.
    for name, value in content.items():
        if name in shape.declared:
            try:
                shape.declared[name].checked(name, value)
            except DocumentError as error:
                raise DocumentError(error.cause, at(path + name)) from error
        elif name in shape.records:
            if below := _prepare(value, shape.records[name], f"{path}{name}."):
                unknown[name] = below
        elif name in shape.tables and isinstance(value, list):
            for index, row in enumerate(value):
                _prepare(row, shape.tables[name], f"{path}{name}[{index}].")
            if len(value) > _BATCH:
                _convert_in_batches(value, shape.tables[name])
    if unknown and shape.keeps_unknown:
        content[_UNKNOWN] = unknown
        return {}
    return unknown


def _convert_in_batches(rows: list[Any], row_type: type) -> None:
    """Convert rows in batches, since msgspec holds up all threads. `decode` reports a bad one."""
    batch_type = GenericAlias(list, row_type)
    with suppress(msgspec.ValidationError, UnicodeEncodeError):
        for start in range(0, len(rows), _BATCH):
            batch = slice(start, start + _BATCH)
            rows[batch] = msgspec.convert(rows[batch], batch_type, str_keys=True)


def _restore(content: Json, unknown: Json) -> None:
    for name, value in unknown.items():
        if name not in content:
            content[name] = value
        elif isinstance(content[name], dict) and isinstance(value, dict):
            _restore(content[name], value)
