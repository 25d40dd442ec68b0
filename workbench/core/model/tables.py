"""The one kind of table: named rows in a document, such as terrains, biomes or types."""

import itertools
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from workbench.core import limits
from workbench.core.errors import DocumentError, naming
from workbench.core.parameters import declared_in, parameter
from workbench.core.records import Unknown
from workbench.core.text import Text, verbatim


@dataclass(frozen=True)
class Row:
    """One row of a table. A kind subclasses it with `parameter` fields."""

    TITLES: ClassVar[Mapping[str, Text]] = {}
    """The built-in rows' names, as people read them."""

    name: str = parameter("", Text("Name"), Text("The exports carry this name"))
    _: KW_ONLY
    unknown: Unknown = field(default_factory=dict, hash=False)

    @property
    def title(self) -> Text:
        return self.TITLES.get(self.name) or verbatim(self.name)


class Named(Protocol):
    """A row, or what stands for one in a dialog."""

    @property
    def name(self) -> str: ...


AnyRow = TypeVar("AnyRow", bound=Named)


@dataclass(frozen=True)
class TableChanges(Generic[AnyRow]):
    """A table after an edit, with what is needed to let cells and entities follow their rows."""

    rows: tuple[AnyRow, ...]
    origins: tuple[int | None, ...]
    """The index that each row had before; None for a new one."""

    @classmethod
    def adding(cls, rows: Sequence[AnyRow], *new: AnyRow) -> "TableChanges[AnyRow]":
        return cls((*rows, *new), (*range(len(rows)), *(None for _ in new)))

    @classmethod
    def revising(
        cls, rows: Sequence[AnyRow], name: str, /, **values: Any
    ) -> "TableChanges[AnyRow]":
        changed: list[Any] = list(rows)
        at = index_named(rows, name)
        changed[at] = replace(changed[at], **values)
        return cls(tuple(changed), tuple(range(len(rows))))

    @classmethod
    def removing(cls, rows: Sequence[AnyRow], name: str) -> "TableChanges[AnyRow]":
        gone = index_named(rows, name)
        kept = tuple(at for at in range(len(rows)) if at != gone)
        return cls(tuple(rows[at] for at in kept), kept)

    @property
    def moves(self) -> dict[int, int]:
        """The new index of each row that was kept, by its former one."""
        return {old: new for new, old in enumerate(self.origins) if old is not None}

    def names(self, former: Sequence[Named]) -> dict[str, str]:
        """The new name of each former row; empty for one that was removed.

        >>> TableChanges((Row("mud"),), (1,)).names([Row("sand"), Row("dirt")])
        {'sand': '', 'dirt': 'mud'}
        """
        kept = {old: self.rows[new].name for old, new in self.moves.items()}
        return {row.name: kept.get(old, "") for old, row in enumerate(former)}


def index_named(rows: Sequence[Named], name: str) -> int:
    """Find a row by its name, in other capitals if need be, or refuse with the table's names."""
    names = [row.name for row in rows]
    if name in names:
        return names.index(name)
    if (folded := str(name).casefold()) in (others := [each.casefold() for each in names]):
        return others.index(folded)
    known = ", ".join(filter(None, names)) or Text("none")
    raise DocumentError(
        Text("{name} is not in the table, which has: {names}", name=name, names=known)
    )


def row_named(rows: Sequence[AnyRow], name: str) -> AnyRow:
    """The row that `index_named` finds."""
    return rows[index_named(rows, name)]


def unused_name(name: str, taken: Collection[str]) -> str:
    """Number a name if it is taken.

    >>> unused_name("Farm 2", {"Farm", "Farm 2"})
    'Farm 3'
    """
    stem = name.rstrip("0123456789").strip()
    numbered = (f"{stem} {number}" for number in itertools.count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def check_table(rows: Sequence[Row], most: int, taken: Collection[str] = ()) -> None:
    """Refuse too many rows, a field out of its range, and a name that is empty or used twice."""
    limits.require_within(len(rows), most, Text("the number of rows"))
    check_names([*taken, *(row.name for row in rows)])
    for row in rows:
        with naming(place=row.title):
            for name, declared in declared_in(type(row)).items():
                declared.checked(name, getattr(row, name))


def check_names(names: Sequence[str], place: Text | None = None) -> None:
    for name, count in Counter(names).items():
        if not name.strip():
            raise DocumentError(Text("every row needs a name"), place)
        if count > 1:
            raise DocumentError(Text("the name {name} is used twice", name=name), place)
