"""Named records that Python and kernels share, and that cost one pointer to pass.

A subclass of `Record` declares its fields by annotation: `int`, one of the array types below, or
another record. Python sees numpy arrays and kernels see views of them (`views.py`). A kernel may
assign to `int` fields; only Python replaces an array or a record, and never while a kernel runs.
"""

import ctypes
import inspect
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, get_args

import numpy as np
from numba import config, from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)
from numpy.typing import NDArray

from workbench.core.jit.views import View

Bytes = Annotated[NDArray[np.uint8], np.uint8, 1]
Shorts = Annotated[NDArray[np.int16], np.int16, 1]
Ints = Annotated[NDArray[np.int32], np.int32, 1]
Longs = Annotated[NDArray[np.int64], np.int64, 1]
ByteTable = Annotated[NDArray[np.uint8], np.uint8, 2]
ShortTable = Annotated[NDArray[np.int16], np.int16, 2]
LongTable = Annotated[NDArray[np.int64], np.int64, 2]

_WORDS = 3
"""The words of each field, which has room for a view: its address, rows and width."""
_WORD = cgutils.intp_t


class _RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(name)


class _Interpreted(np.ndarray):
    """An array for NUMBA_DISABLE_JIT=1, whose elements read as ints since narrow ones overflow."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        return item if isinstance(item, np.ndarray) else item.item()

    def __iter__(self) -> Any:
        return iter(self.tolist())


class Record:
    """Named numbers, arrays and records that Python and kernels share.

    Numbers start at 0. Arrays and records must be assigned before a kernel reads them.
    """

    _numba_type_: ClassVar[_RecordType]
    _layout: ClassVar[dict[str, tuple[int, Any]]]

    def __init_subclass__(cls) -> None:
        declared = inspect.get_annotations(cls)
        fields = {name: _kernel_type(annotation) for name, annotation in declared.items()}
        cls._numba_type_ = _RecordType(f"{cls.__module__}.{cls.__name__}", fields)
        cls._layout = {
            name: (_WORDS * index, get_args(annotation)[1:] or annotation)
            for index, (name, annotation) in enumerate(declared.items())
        }

    def __new__(cls, *arguments: Any, **named: Any) -> Any:
        record = super().__new__(cls)
        words = (ctypes.c_int64 * (_WORDS * len(cls._layout)))()
        vars(record).update(_words=words, _address=ctypes.addressof(words))
        return record

    if not TYPE_CHECKING:  # So that a misspelt field is still a type error.

        def __getattr__(self, name):
            offset, kind = self._layout.get(name, (0, None))
            if kind is not int:
                raise AttributeError(name)
            return self._words[offset]

        def __setattr__(self, name, value):
            offset, kind = self._layout[name]
            if kind is int:
                self._words[offset] = int(value)
                return
            if isinstance(value, Record):
                self._words[offset] = value._address
            elif (value.dtype, value.ndim) == kind and value.flags.c_contiguous:
                shape = len(value), value.shape[-1]
                self._words[offset : offset + _WORDS] = value.ctypes.data, *shape
                value = value.view(_Interpreted) if config.DISABLE_JIT else value
            else:
                raise TypeError(f"{name} must be a contiguous array of {kind}")
            vars(self)[name] = value


def _kernel_type(annotation: Any) -> Any:
    if annotation is int:
        return types.int64
    if get_args(annotation):
        _, element, ndim = get_args(annotation)
        return View(from_dtype(np.dtype(element)), ndim)
    return annotation._numba_type_


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _RecordType

    def generic_resolve(self, record: _RecordType, name: str) -> Any:
        return record.fields.get(name)


def _field_address(builder: Any, record: _RecordType, value: Any, name: str, word: int = 0) -> Any:
    offset = _WORDS * list(record.fields).index(name) + word
    return builder.gep(builder.bitcast(value, _WORD.as_pointer()), [_WORD(offset)])


def _get_field(context: Any, builder: Any, record: _RecordType, value: Any, name: str) -> Any:
    def constant(word: int) -> Any:
        loaded = builder.load(_field_address(builder, record, value, name, word))
        loaded.set_metadata("invariant.load", builder.module.add_metadata([]))
        return loaded

    field = record.fields[name]
    if isinstance(field, View):
        data = builder.inttoptr(constant(0), context.get_value_type(field.element).as_pointer())
        return cgutils.make_anonymous_struct(builder, [data, constant(1), constant(2)])
    if isinstance(field, _RecordType):
        return builder.inttoptr(constant(0), cgutils.voidptr_t)
    return builder.load(_field_address(builder, record, value, name))


def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    record, given = signature.args
    if record.fields[name] != types.int64:
        raise TypeError(f"a kernel cannot replace {name}")
    number = context.cast(builder, args[1], given, types.int64)
    builder.store(number, _field_address(builder, record, args[0], name))


def _unbox(record: _RecordType, value: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(value, "_address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


register_model(_RecordType)(models.OpaqueModel)
infer_getattr(_Fields)
lower_getattr_generic(_RecordType)(_get_field)
lower_setattr_generic(_RecordType)(_set_field)
unbox(_RecordType)(_unbox)
