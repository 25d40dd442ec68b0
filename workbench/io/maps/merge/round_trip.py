"""What an export records of itself, and the merge that it comes back as.

An export carries its own base, so exporting never changes the document. Once a map has been
merged, the document remembers it as it then was, and that is the base of the next merge.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Any, Generic

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.core.kind import State
from workbench.core.model.lineage import MOST_REMEMBERED, Definitions, Lineage, TakenMap
from workbench.core.records import Id, Unknown
from workbench.io import seals
from workbench.io.files import digest
from workbench.io.maps.merge.changes import Change, applied, change_of_map, compare, differs
from workbench.io.maps.merge.snapshots import DEFINITION, PLACE, Snapshot

_REMEMBERED_OF_A_MAP = 4
"""Tiled may still have an earlier export open, and a document may be exported to several files."""
_FEWEST_TO_JUDGE, _LEAST_LIKENESS = 4, 0.4


@dataclass(frozen=True)
class ExportBase:
    """What the legend of an exported map holds for the merge. Release 2.0 wrote none."""

    identity: str = ""
    """The document's."""
    turn: str = ""
    """Differs after each merge, so that an export is not taken for an earlier one like it."""
    snapshot: str = field(default="", repr=False)
    maps: Mapping[Id, str] = field(default_factory=dict, hash=False)
    """Where one file holds several maps, the digest of each, so that a deleted one is missed."""
    details: str = field(default="", repr=False)
    """A packed record of what the snapshot does not hold."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, lineage: Lineage, snapshot: Snapshot) -> "ExportBase":
        turn = "".join(each.key + each.snapshot for each in lineage.taken)
        return cls(lineage.identity, turn and _short_digest(turn), snapshot.packed)

    def with_maps(self, snapshots: Mapping[int, Snapshot]) -> "ExportBase":
        """Record all the maps that share its file, by their ids."""
        return replace(self, maps={key: _short_digest(e.packed) for key, e in snapshots.items()})


@dataclass(frozen=True)
class MapFile:
    """Where an exported map was read from, and what it says of its export."""

    path: Path
    data: bytes = field(repr=False)
    base: ExportBase = ExportBase()
    level: str = ""
    """Tells it from the other maps of its file."""
    lost: tuple[Text, ...] = ()
    """What was edited there, and would be missing from the next export even after a merge."""

    @property
    def key(self) -> str:
        """Copies of an export that are edited in different places have different keys."""
        base, place = self.base, self.path.absolute().parts[-2:]
        return _short_digest(repr((base.turn, base.snapshot, base.maps, place, self.level)))

    def taken_in(self, lineage: Lineage) -> TakenMap | None:
        """What the document remembers of its last merge with this map."""
        key = self.key
        return next((each for each in lineage.taken if each.key == key), None)


@dataclass(frozen=True, eq=False)
class ReturnedMap:
    """One map of an export, on both sides. A side that has no such map has None."""

    id: int
    title: Text
    file: MapFile
    ours: Snapshot | None
    theirs: Snapshot | None
    _: KW_ONLY
    ids: Mapping[int, int] = field(default_factory=dict)
    """The id in `theirs` of each object that was added there."""
    guessed_base: Snapshot | None = None
    """Stands in where the file has no base. With neither, the map was added there."""
    definitions: Definitions | None = None
    """The definitions that the file has, if this stands for those and not for a map."""

    def remembered(self, file_digest: str) -> TakenMap:
        packed = self.theirs.packed if self.theirs else ""
        return TakenMap(self.file.key, self.id, packed, self.ids, file_digest)


class Merge(Generic[State]):
    """The changes that an export holds for a state, which has a field `lineage`.

    `apply` gives the state with these snapshots, by the ids of their maps. None deletes a map.
    """

    def __init__(
        self,
        state: State,
        maps: Sequence[ReturnedMap],
        apply: Callable[[Mapping[int, Snapshot | None]], State],
    ) -> None:
        holder: Any = state
        self.state, self.maps = state, maps
        self._lineage: Lineage = holder.lineage
        self._apply = apply
        self._edited: list[ReturnedMap] = []
        self.changes: dict[Change, ReturnedMap] = {}
        """Each change, with its map. Conflicts are among them."""
        self._require_own_export()
        files = {each.file.path: each.file.data for each in maps}
        untouched = [path for path, data in files.items() if seals.is_untouched(data)]
        for each in maps:
            if each.file.path not in untouched:
                with naming(each.file.path):
                    self.changes |= dict.fromkeys(self._changes_of(each), each)

    @property
    def warnings(self) -> Iterator[Text]:
        """Name the edits that cannot be taken."""
        for file in (each.file for each in self.maps):
            for edit in file.lost:
                yield Text(
                    "Not taken: {edit}. An export asks before it replaces {name}",
                    edit=edit,
                    name=file.path.name,
                )

    @property
    def replaceable(self) -> set[Path]:
        """The files that an export may replace once these changes are taken."""
        files = [each.file for each in self.maps]
        return {each.path for each in files} - {each.path for each in files if each.lost}

    @property
    def unedited(self) -> set[Path]:
        """The files that an export may replace as it is, since they were at most saved again."""
        doubtful = {each.file.path for each in self._edited}
        for each in self.maps:
            taken = each.file.taken_in(self._lineage)
            if not each.file.base.details or (taken and not taken.digest):
                doubtful.add(each.file.path)
        return self.replaceable - doubtful

    @property
    def conflicts(self) -> list[Change]:
        return [each for each in self.changes if each.is_conflict]

    def told(self, change: Change) -> Text:
        """Describe a change, with its map where there are several."""
        is_alone = sum(each.definitions is None for each in self.maps) == 1
        if is_alone or change.subject == "map" or self.changes[change].definitions is not None:
            return change.text
        return Text("{where}: {what}", where=self.changes[change].title, what=change.text)

    def result(self, declined: Collection[Change] = ()) -> State:
        """The state with all the changes but these. It is the same object if nothing was edited."""
        if not self._edited:
            return self.state
        taken: dict[ReturnedMap, list[Change]] = {}
        left_out = set(declined)
        definitions = dict(self._lineage.definitions)
        for change, each in self.changes.items():
            if change in left_out:
                continue
            if each.definitions is None:
                taken.setdefault(each, []).append(change)
            elif (name := change.name.removeprefix(DEFINITION)) in each.definitions:
                definitions[name] = each.definitions[name]
            else:
                definitions.pop(name, None)
        merged = {
            each.id: applied(each.ours, each.theirs, found)
            if each.ours and each.theirs
            else each.theirs
            for each, found in taken.items()
        }
        changed: Any = self._apply(merged) if merged else self.state
        remembered = remembering(self._lineage, self._edited, self.replaceable)
        lineage = replace(remembered, definitions=definitions)
        state: State = replace(changed, lineage=lineage)
        return state

    def _changes_of(self, each: ReturnedMap) -> Iterator[Change]:
        ours, theirs, taken = each.ours, each.theirs, each.file.taken_in(self._lineage)
        base = _base_of(each, taken)
        if theirs is None:
            if ours and not taken:
                self._edited.append(each)
                is_changed = _short_digest(ours.packed) != each.file.base.maps.get(each.id)
                yield change_of_map(each.title, None, is_conflict=is_changed)
            return
        if base and not differs(base, theirs):
            return
        if ours is None:
            changes = [change_of_map(each.title, theirs, is_conflict=base is not None)]
        else:
            changes = compare(base or Snapshot(), ours, theirs)
        if changes or base is not each.guessed_base:
            self._edited.append(each)
        yield from changes

    def _require_own_export(self) -> None:
        """Where either side has no identity, the entities that share an id must be alike."""
        identity, judged = self._lineage.identity, []
        for each in self.maps:
            if identity and each.file.base.identity:
                if identity != each.file.base.identity:
                    raise _of_another_document(each)
            elif not each.file.taken_in(self._lineage):
                judged.append(each)
        shifts = [Counter(_shifts(each)) for each in judged]
        shared = sum(each.total() for each in shifts)
        # All that is on a map may have been moved at once.
        alike = sum(
            max(each[0, 0], *(n for n in each.values() if 2 * n > each.total()), 0)
            for each in shifts
        )
        if shared >= _FEWEST_TO_JUDGE and alike < shared * _LEAST_LIKENESS:
            raise _of_another_document(judged[0])


def remembering(
    lineage: Lineage, maps: Sequence[ReturnedMap], replaceable: Collection[Path]
) -> Lineage:
    """Note that these maps have been taken as they now are, and forget the oldest."""
    files = {each.file.path: each.file.data for each in maps}
    digests = {path: digest(data) if path in replaceable else "" for path, data in files.items()}
    new = {each.file.key: each.remembered(digests[each.file.path]) for each in maps}
    kept, seen = [], Counter[int]()
    for each in reversed([*(old for old in lineage.taken if old.key not in new), *new.values()]):
        seen[each.map] += 1
        if seen[each.map] <= _REMEMBERED_OF_A_MAP:
            kept.append(each)
    return replace(lineage, taken=tuple(reversed(kept[:MOST_REMEMBERED])))


def opened_as(maps: Sequence[ReturnedMap]) -> Lineage:
    """Make the lineage of a document that is made of these maps. It does not yet replace them."""
    return remembering(Lineage(maps[0].file.base.identity), maps, ())


def _base_of(each: ReturnedMap, taken: TakenMap | None) -> Snapshot | None:
    packed = (taken and taken.snapshot) or each.file.base.snapshot
    return Snapshot.unpacked(packed) if packed else each.guessed_base


def _shifts(each: ReturnedMap) -> Iterator[tuple[float, ...]]:
    """How far each entity that both sides have lies from where it was exported."""
    packed = each.file.base.snapshot
    exported = Snapshot.unpacked(packed) if packed else each.theirs
    for key, fields in exported.entities.items() if exported and each.ours else ():
        match each.ours and each.ours.entities.get(key, {}).get(PLACE), fields.get(PLACE):
            case [float() | int() as x, y, *_], [
                float() | int() as left,
                float() | int() as top,
                *_,
            ]:
                yield round(x - left, 3), round(y - top, 3)


def _of_another_document(each: ReturnedMap) -> DocumentError:
    cause = Text("this map was exported from another document; open it as one of its own")
    return DocumentError(cause, path=each.file.path)


def _short_digest(text: str) -> str:
    return digest(text.encode(errors="replace"))[:16]
