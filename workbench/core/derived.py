"""The one cache of derived data. A result lives on the immutable value that it describes, so it
goes when that value goes, and the history charges it to the undo budget."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_SLOT = "_derived"


def derived(function: Function) -> Function:
    """Remember `function(value, *arguments)` on `value`, a frozen dataclass without slots.

    Put `@property` above it for an attribute. What depends on only a part of a state belongs on
    that part, where edits to the rest leave it valid.
    """

    @wraps(function)
    def remembering(value: object, *arguments: Hashable) -> Any:
        key = (function, *arguments)
        cache = value.__dict__.get(_SLOT)
        if cache is None:
            cache = value.__dict__.setdefault(_SLOT, _Cache())
        elif key in cache:
            return cache[key]
        cache[key] = found = function(value, *arguments)
        return found

    return cast(Function, remembering)


class _Cache(dict[Hashable, Any]):
    def __reduce__(self) -> tuple[type["_Cache"], tuple[()]]:
        """Pickle as empty, so that a value goes to a worker without what was derived from it."""
        return _Cache, ()


def share_derived(old: object, new: object, *names: str) -> None:
    """Let `new` reuse what the functions of these names derived from `old`."""
    known = list(getattr(old, _SLOT, {}).items())
    vars(new)[_SLOT] = _Cache((key, result) for key, result in known if key[0].__name__ in names)


def set_derived(value: object, name: str, result: object) -> None:
    """Give the derived property of this name its result, where an edit has it more cheaply."""
    function = getattr(type(value), name).fget.__wrapped__
    vars(value).setdefault(_SLOT, _Cache())[(function,)] = result


def derived_from(value: object) -> tuple[object, ...]:
    return tuple(getattr(value, _SLOT, {}).values())


def forget_derived(value: object) -> None:
    getattr(value, "__dict__", {}).pop(_SLOT, None)
