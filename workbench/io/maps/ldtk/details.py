"""What can be set in our definitions of an LDtk project, and is not kept as a setting."""

from collections.abc import Iterator

from workbench.core import Text
from workbench.io.maps.ldtk.names import is_users, marks_of, name_of, unstyled
from workbench.io.maps.ldtk.settings import OUR_TAG
from workbench.io.maps.marks import LAYER_ROLE
from workbench.io.maps.merge.details import Detail
from workbench.io.maps.tiled.nodes import Node

_KEYS = """values intGridValues intGridValuesGroups defaultOverride canBeNull isArray width height
    tileRect renderMode hollow showName lineOpacity displayOpacity inactiveOpacity gridSize
    pxOffsetX pxOffsetY enumTags customData"""


def project_details(root: Node) -> Iterator[Detail]:
    defs = root.child("defs")
    layers = [each for each in defs.children("layers") if LAYER_ROLE in marks_of(each)]
    order = [marks_of(each)[LAYER_ROLE] for each in layers]
    yield Detail("order", Text("the order of the layers"), order)
    for name, each in _ours(defs, layers):
        for key in filter(each.content.__contains__, _KEYS.split()):
            title = Text("{setting} of {name}", setting=key, name=name)
            yield Detail(f"{name} {key}", title, _unstyled(each[key]))


def _ours(defs: Node, layers: list[Node]) -> Iterator[tuple[str, Node]]:
    yield from ((name_of(each), each) for each in layers)
    for each in defs.children("tilesets"):
        if each.text("relPath").endswith(".ldtk.png") or OUR_TAG in each.items("tags"):
            yield each.text("relPath"), each
    for each in defs.children("enums"):
        if OUR_TAG in each.items("tags"):
            yield unstyled(each.text("identifier")), each
    for entity in defs.children("entities"):
        if not is_users(entity):
            yield name_of(entity), entity
        for each in entity.children("fieldDefs"):
            if not is_users(each):
                yield f"{name_of(entity)}.{name_of(each)}", each


def _unstyled(value: object) -> object:
    """Take out of JSON what LDtk may change when it saves: order, nulls and style."""
    if isinstance(value, dict):
        return sorted((key, _unstyled(it)) for key, it in value.items() if it is not None)
    if isinstance(value, list):
        return list(map(_unstyled, value))
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return unstyled(value) if isinstance(value, str) else value
