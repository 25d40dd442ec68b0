"""SLC, the XML format. It has no place for solutions or a level's notes."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, indent, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from workbench.core import DocumentError, Output, Text, counted, limits
from workbench.core.errors import at_line, naming
from workbench.sokoban.board import Board, require_size
from workbench.sokoban.formats import grammar
from workbench.sokoban.formats.encoding import decode, is_utf8, known_codec, legible
from workbench.sokoban.formats.slcpatch import patched
from workbench.sokoban.formats.text_reader import NoBoardError
from workbench.sokoban.model import Collection, Level, Provenance, require_level_count
from workbench.sokoban.runlength import Expander

_CONTACTS = ("Email", "Url")
_NAMES = {
    *("SokobanLevels", "Title", "Description", *_CONTACTS, "LevelCollection", "Level", "L"),
    *("Copyright", "MaxWidth", "MaxHeight", "Id", "Width", "Height", "schemaLocation"),
}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["']([\w.-]+)["']""")
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def is_slc(data: bytes) -> bool:
    start = data[:1024].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    is_commented = start.startswith(b"<!--") and b"<SokobanLevels" in data[: 2**16]
    return is_commented or start.startswith((b"<?xml", b"<!DOCTYPE", b"<SokobanLevels"))


def read_slc(data: bytes, encoding: str | None = None) -> Collection:
    text, provenance = _decoded(data, encoding)
    root, expander = _parse(text), Expander(len(text))
    groups = root.findall("{*}LevelCollection")
    author = groups[0].get("Copyright", "") if groups else ""
    found = [(group, each) for group in groups for each in group.iterfind("{*}Level")]
    if not found:
        raise NoBoardError(Text("the XML holds no Level inside a LevelCollection"))
    levels = []
    for number, (group, element) in enumerate(found, 1):
        inherited = group.get("Copyright", "")
        own = element.get("Copyright", "" if inherited == author else inherited)
        levels.append(
            Level(_board(element, number, expander), element.get("Id", ""), own, id=number)
        )
    notes = [_text(root, "Description")]
    notes += [f"{tag}: {_text(root, tag)}" for tag in _CONTACTS if _text(root, tag)]
    source = Provenance(
        provenance.encoding, provenance.is_guess, newline=provenance.newline, xml=data
    )
    title = _text(root, "Title")
    return Collection(tuple(levels), title, author, "\n".join(filter(None, notes)), source)


def write_slc(collection: Collection) -> Output:
    """Write SLC. A file that was SLC keeps its own text wherever that still says the same."""
    source = collection.provenance.xml
    old = read_slc(source, collection.provenance.encoding) if source else None
    if old == collection:
        return Output(source)
    fresh, dropped = _afresh(collection)
    losses = _losses(collection, dropped)
    if old is None:
        return Output(fresh, losses)
    text, provenance = _decoded(source)
    new = read_slc(fresh)
    with suppress(DocumentError, UnicodeError):
        text = patched(legible(text), old, new, provenance.newline)
        kept = provenance.mark + text.encode(provenance.encoding, "xmlcharrefreplace")
        if read_slc(kept) == new and not provenance.is_guess:
            return Output(kept, losses)
    return Output(fresh, (*losses, *lost_extras(source)))


def lost_extras(xml: bytes) -> tuple[Text, ...]:
    """A warning if a file holds comments or names that SLC does not define."""
    text, _ = _decoded(xml)
    names = {name for each in _parse(text).iter() for name in (each.tag, *each.attrib)}
    if "<!--" in text or any(name.rpartition("}")[2] not in _NAMES for name in names):
        return (Text("The XML's comments, and fields that SLC does not define, are left out."),)
    return ()


def _afresh(collection: Collection) -> tuple[bytes, int]:
    """Write new XML, and count the characters that it could not hold."""
    source = collection.provenance
    root = Element("SokobanLevels")
    SubElement(root, "Title").text = collection.title
    _add_notes(root, collection.notes)
    boards = [level.board.plain for level in collection.levels]
    group = SubElement(root, "LevelCollection", Copyright=collection.author)
    group.set("MaxWidth", str(max(board.width for board in boards)))
    group.set("MaxHeight", str(max(board.height for board in boards)))
    for level, board in zip(collection.levels, boards, strict=True):
        size = {"Width": str(board.width), "Height": str(board.height)}
        credit = {"Copyright": level.author} if level.author else {}
        element = SubElement(group, "Level", {"Id": level.title, **size, **credit})
        for row in board.rows:
            SubElement(element, "L").text = row
    indent(root)
    encoding = source.encoding if source.xml and source.encoding.startswith("iso") else "utf-8"
    body, dropped = _NOT_XML.subn("", tostring(root, encoding="unicode"))
    text = f'<?xml version="1.0" encoding="{encoding.upper()}"?>\n{body}\n'
    return text.replace("\n", source.newline).encode(encoding, "xmlcharrefreplace"), dropped


def _decoded(data: bytes, encoding: str | None = None) -> tuple[str, Provenance]:
    """Read XML as text.

    `encoding` is for a file that should be UTF-8 and is not, as after an edit in Notepad.
    """
    declared = _DECLARED.match(data)
    codec = _codec(declared[1].decode()) if declared else "utf-8"
    return decode(data, codec if codec != "utf-8" or is_utf8(data) else encoding)


def _codec(name: str) -> str:
    with naming(place=at_line(1)):
        canonical = known_codec(name)
    # The declaration was legible as ASCII, so a claim of wide characters is false.
    return "utf-8" if canonical.startswith(("utf-16", "utf-32")) else canonical


class _ShallowTree(TreeBuilder):
    """Refuses deep nesting and too many levels as they are met."""

    _depth = _levels = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise limits.too_deep()
        if tag.endswith("Level"):
            self._levels += 1
            require_level_count(self._levels)
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def _parse(text: str) -> Element:
    parser = XMLParser(target=_ShallowTree())
    try:
        parser.feed(legible(text).lstrip())
        root: Element = parser.close()
    except ParseError as error:
        line, column = error.position
        cause = Text("the XML is damaged ({why})", why=ErrorString(error.code))
        raise DocumentError(cause, at_line(line, column + 1)) from error
    except DefusedXmlException as error:
        raise DocumentError(Text("the XML declares entities, which are never expanded")) from error
    return root


def _text(root: Element, tag: str) -> str:
    return root.findtext("{*}" + tag, "").strip()


def _board(element: Element, number: int, expander: Expander) -> Board:
    place = Text("level {number}", number=number)
    rows = [(row.text or "").strip("\n") for row in element.iterfind("{*}L")]
    try:
        rows = [(grammar.looks_like_squares(row) and expander.expand(row)) or row for row in rows]
    except DocumentError as error:
        error.place = place
        raise
    board = Board.parse(rows, strict=False)
    require_size(board.width, board.height, place)
    return board


def _add_notes(root: Element, notes: str) -> None:
    description = SubElement(root, "Description")
    lines = notes.strip().split("\n")
    for tag in reversed(_CONTACTS):
        if lines and (found := re.fullmatch(rf"{tag}: (\S.*)", lines[-1])):
            root.insert(2, contact := Element(tag))
            contact.text = found[1]
            lines.pop()
    description.text = "\n".join(lines)


def _losses(collection: Collection, dropped_characters: int) -> tuple[Text, ...]:
    levels = collection.levels
    losses = []
    if count := sum(len(level.solutions) for level in levels):
        losses.append(
            counted(
                count,
                "SLC has no place for solutions: {count} is left out.",
                "SLC has no place for solutions: {count} are left out.",
            )
        )
    if count := sum(bool(level.notes) for level in levels):
        losses.append(
            counted(
                count,
                "SLC has no place for a level's notes: those of {count} level are left out.",
                "SLC has no place for a level's notes: those of {count} levels are left out.",
            )
        )
    if any(level.board.plain != level.board for level in levels):
        losses.append(Text("SLC has no place for floor outside the walls, which is left out."))
    passages = [level.passage for level in levels if level.passage]
    texts = (collection.provenance.header, *(each.text for each in passages))
    if any(_has_hidden_comment(text) for text in texts):
        losses.append(Text("SLC has no place for hidden “::” comments, which are left out."))
    if any(each.byname for each in passages):
        losses.append(Text("SLC has no place for a level's second title, which is left out."))
    if collection.types or any(level.type or level.properties for level in levels):
        losses.append(Text("SLC has no place for types and their fields, which are left out."))
    if dropped_characters:
        losses.append(Text("XML cannot hold control characters, which are left out."))
    return tuple(losses)


def _has_hidden_comment(text: str) -> bool:
    """Whether the text has a comment, other than our own escapes and marker."""
    lines = map(grammar.content, grammar.split_lines(text)) if grammar.HIDDEN in text else ()
    return any(
        grammar.is_hidden(line) and line != grammar.HIDDEN and not grammar.unescape(line)[0]
        for line in lines
    )
