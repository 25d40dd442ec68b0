"""What a document knows of its exports: that they are its own, and what it has taken from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from workbench.core.records import Id, Unknown

State = TypeVar("State")
MOST_REMEMBERED = 4096
Definitions = Mapping[str, str]


@dataclass(frozen=True)
class TakenMap:
    """An exported map as it was when it was last merged. The next merge starts from here."""

    key: str
    """Tells this export, in this file, from any other."""
    map: Id
    """The id of the floor, or 1 in a document of one map."""
    snapshot: str = field(default="", repr=False)
    """The map's snapshot, which is empty if the map had been deleted."""
    ids: Mapping[int, Id] = field(default_factory=dict, hash=False)
    """The id of the entity that each object added there became."""
    digest: str = ""
    """The digest of the file, which an export may now replace."""
    unknown: Unknown = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Lineage:
    identity: str = ""
    """Given when the document is made, and shared by its copies. Older documents have none."""
    taken: Annotated[tuple[TakenMap, ...], Meta(max_length=MOST_REMEMBERED)] = ()
    """The newest last."""
    definitions: Definitions = field(default_factory=dict, hash=False, repr=False)
    """What was defined in its exports, and is only written to later ones: JSON, by its name."""
    unknown: Unknown = field(default_factory=dict, hash=False)


def identified(state: State, identity: str) -> State:
    """Give a state this identity, if it is of a kind that has one and it has none yet."""
    holder: Any = state
    if not hasattr(state, "lineage") or holder.lineage.identity:
        return state
    named: State = replace(holder, lineage=replace(holder.lineage, identity=identity[:16]))
    return named


def merged_files(state: object) -> set[str]:
    """The digests of the edited exports whose changes a state has taken."""
    return {each.digest for each in getattr(state, "lineage", Lineage()).taken}
