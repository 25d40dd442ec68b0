"""LDtk's identifiers and iids, and the names and ids that they stand for."""

import json
import re
import zlib
from collections.abc import Mapping

from anyascii import anyascii

from workbench.core.derived import derived
from workbench.core.records import LAST_ID
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.records import MADE_UP_IDS

_OWN_NAME = "Name: "
LOOSE = "workbench_field"
"""Marks a field that not every entity has: it is `plain`, or `mixed` in its types."""
LAST_RULE = "workbench_rules"
"""Marks an auto-layer of ours, with the highest uid of its rules."""
RULES_SUM = "workbench_rules_sum"
"""Marks an auto-layer of ours with a checksum of its rules."""
THEIRS = "workbench_theirs"
"""Marks a definition that the user made, and that we have written again."""
COLOR = "workbench_color"
"""Marks an entity of ours with the colour that we gave it."""
_UID = "workbench_uid"
_MARK = rf"({OWN_PREFIX}\w+): (\w+)\n?"
_OWN_IID = "1e7e1000-0000-4000-8000-"


def identifier_for(name: str, taken: set[str]) -> str:
    """Make a new identifier, of ASCII letters, digits and `_`, and add it to `taken`.

    >>> taken = set()
    >>> [identifier_for(name, taken) for name in ("hit points", "hit-points", "2nd", "보물 상자")]
    ['hit_points', 'hit_points_2', '_2nd', 'BoMul_SangJa']
    """
    stem = re.sub("[^A-Za-z0-9]+", "_", anyascii(name)).strip("_") or "Unnamed"
    identifier = stem = f"_{stem}" if stem[0].isdigit() else stem
    number = 1
    while identifier.lower() in taken:
        number += 1
        identifier = f"{stem}_{number}"
    taken.add(identifier.lower())
    return identifier


def named(
    name: str, uid: int, taken: set[str], marks: Mapping[str, str] | None = None, text: str = ""
) -> dict[str, str | int]:
    """The identifier, uid and description of a definition.

    The description holds the user's `text`, then our marks, one a line, and then its name, which
    outlasts the identifier.
    """
    lines = [f"{mark}: {value}" for mark, value in {_UID: uid, **(marks or {})}.items() if value]
    doc = "\n".join([*filter(None, [text]), *lines, _OWN_NAME + name])
    return {"identifier": identifier_for(name, taken), "uid": uid, "doc": doc}


@derived
def name_of(definition: Node) -> str:
    own = re.match(f"(?:{_MARK})*{_OWN_NAME}(?P<name>(?s:.*))", _split(definition)[1])
    return own["name"] if own and not _is_a_copy(definition) else definition.text("identifier")


@derived
def marks_of(definition: Node) -> dict[str, str]:
    return (
        {} if _is_a_copy(definition) else dict(re.findall(f"(?m)^{_MARK}", definition.text("doc")))
    )


def rules_sum(layer: Node) -> str:
    """A checksum of what a layer's rules draw, and where."""
    rules = [
        (rule.flag("active"), rule.real("chance"), rule["pattern"], rule["tileRectsIds"])
        for group in layer.children("autoRuleGroups")
        for rule in group.children("rules")
    ]
    return f"{zlib.crc32(json.dumps(rules).encode()):x}"


def users_text(definition: Node) -> str:
    """What the user has written in a description, above our lines."""
    return _split(definition)[0]


def is_users(definition: Node) -> bool:
    return _UID not in marks_of(definition) or THEIRS in marks_of(definition)


def _split(definition: Node) -> tuple[str, str]:
    doc = definition.text("doc")
    ours = re.search(f"(?m)^(?:{_UID}: |\\A{_OWN_NAME})", doc)
    return (doc[: ours.start()].removesuffix("\n"), doc[ours.start() :]) if ours else (doc, "")


def _is_a_copy(definition: Node) -> bool:
    """Whether it got our description by being duplicated. A copied field is still ours."""
    written = re.match(f"{_UID}: ([0-9]+)", _split(definition)[1])
    return bool(written and written[1] != definition.text("uid") and "canBeNull" not in definition)


def iid_for(number: int, sort: int = 0) -> str:
    """An iid that is the same at each export. Sort 0 is for entities."""
    return f"{_OWN_IID}{sort:04x}{number:08x}"


def is_own_iid(iid: str) -> bool:
    return iid.startswith(_OWN_IID)


def unstyled(name: str) -> str:
    """What is left of an identifier in any of LDtk's styles."""
    return re.sub(r"[\W_]", "", name).lower()


def id_of(iid: str) -> int:
    """The entity's own id if we wrote it, and else a high one that follows from the iid."""
    if re.fullmatch(f"{_OWN_IID}0000[0-7][0-9a-f]{{7}}", iid):
        return int(iid[-8:], 16)
    return zlib.crc32(iid.encode(errors="replace")) & LAST_ID | MADE_UP_IDS
